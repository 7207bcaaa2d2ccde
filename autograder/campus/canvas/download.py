"""Canvas's zip of submissions, whose files are «name[_LATE]_user_attachment_file»."""

import re
from collections.abc import Iterable

from autograder.campus.file_names import CampusName

_ATTACHMENT = r"(?:(?P<attachment>[1-9]\d{2,})_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
_NAMES = [
    re.compile(r"(?P<name>)(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)_" + _ATTACHMENT),
    # Long user ids first, so that the 3 of «equipo_3» stays in the name.
    re.compile(r"(?P<name>\w*?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d{2,})_" + _ATTACHMENT),
    re.compile(r"(?P<name>\w*?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d*)_" + _ATTACHMENT),
]
_TEAM = re.compile(r"(equipo|grupo|grup|team|group|pareja)_?(\w?|\w*\d+)")


def parse_name(title: str) -> CampusName | None:
    match = _match(title)
    if not match:
        return None
    user, file = match["user"], match["file"] or match["text"]
    return CampusName(user, match["name"], file, user.startswith("anon_"), bool(match["late"]))


def could_name_all(titles: Iterable[str]) -> bool:
    """Whether each user has one name, and each attachment one file.

    People too write «practica_1_2025_ana.ipynb», so the folder has to fit as a whole.
    """
    matches = [match for title in titles if (match := _match(title))]
    files = {(match["user"], match["attachment"] or match["text"]) for match in matches}
    users = {match["user"] for match in matches}
    named_users = {(match["user"], match["name"]) for match in matches}
    return len(files) == len(matches) and len(users) == len(named_users)


def sounds_like_a_team(name: str) -> bool:
    return bool(_TEAM.fullmatch(name))


def _match(title: str) -> re.Match[str] | None:
    matches = (pattern.fullmatch(title) for pattern in _NAMES)
    return next((m for m in matches if m and m["name"] == m["name"].lower()), None)
