"""How Moodle, Canvas and Blackboard name the files of a download."""

import os
import re
from collections.abc import Callable
from datetime import datetime

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import decode
from autograder.intake.entries import Entry
from autograder.intake.parcels import Level, Parcel, inside, is_folder, with_work
from autograder.model.remarks import Kind, remark

_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)
_BLIND = ("participant", "participante", "partaidea")
_BLACKBOARD = re.compile(
    r"(?P<head>[^_]*_.+?)_(?:attempt|intento)_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_RECEIPT_NAME = re.compile(r"[^:\n]+: *(?P<name>.*?) *\((?P<username>[^()]+)\)\s*")
_ATTACHMENT = r"(?:(?P<attachment>[1-9]\d{2,})_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
_CANVAS = [
    re.compile(r"(?P<name>)(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)_" + _ATTACHMENT),
    # Long user ids first, so that the 3 of «equipo_3» stays in the name.
    re.compile(r"(?P<name>\w*?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d{2,})_" + _ATTACHMENT),
    re.compile(r"(?P<name>\w*?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d*)_" + _ATTACHMENT),
]


def is_unmistakable(name: str) -> bool:
    """Whether only Moodle or Blackboard would write this name."""
    return bool(_MOODLE.fullmatch(name) or _BLACKBOARD.fullmatch(name))


def is_download(level: Level) -> bool:
    """Whether a campus named this folder's contents, so that other names are nobody's."""
    others = sum(not is_unmistakable(name) for name in with_work(level))
    named = sum(map(is_unmistakable, level))
    return (named > 0 and others <= 2 * named) or _is_canvas(level)


def campus_parcels(level: Level, is_known: Callable[[str], bool]) -> tuple[list[Parcel], Level]:
    """The parcels that a campus named, and the rest of the folder."""
    rest = dict(level)
    parcels = _moodle(rest) + _blackboard(rest, is_known)
    if _is_canvas(level):
        parcels += _canvas(rest)
    return parcels, rest


def _moodle(rest: Level) -> list[Parcel]:
    parcels: dict[tuple[str, str], Parcel] = {}
    for title in list(rest):
        if match := _MOODLE.fullmatch(title):
            name, number = match["name"].strip(), match["number"] or ""
            blind = fold(name) in _BLIND
            # Moodle leaves no underscore in a name: this site has its own naming.
            patched = "_" in name
            new = Parcel("moodle", number, name, anonymous=blind, doubtful=patched)
            parcel = parcels.setdefault((number, fold(name)), new)
            parcel.entries += _renamed(rest.pop(title), match["file"])
    return list(parcels.values())


def _renamed(entries: list[Entry], name: str | None) -> list[Entry]:
    """The entries without the campus's part of their name."""
    return inside(e.at(name) if name and len(e.path) == 1 else e for e in entries)


def _canvas_match(title: str, entries: list[Entry]) -> re.Match[str] | None:
    for pattern in _CANVAS:
        match = pattern.fullmatch(title)
        if match and match["name"] == match["name"].lower() and not is_folder(entries):
            return match
    return None


def _is_canvas(level: Level) -> bool:
    """People too write «practica_1_2025_ana.ipynb», so the folder as a whole has to fit."""
    matches = {
        title: match for title, entries in level.items() if (match := _canvas_match(title, entries))
    }
    others = with_work(level).keys() - matches.keys()
    files = {(match["user"], match["attachment"] or match["text"]) for match in matches.values()}
    users = {match["user"] for match in matches.values()}
    named_users = {(match["user"], match["name"]) for match in matches.values()}
    consistent = len(files) == len(matches) and len(users) == len(named_users)
    return bool(matches) and consistent and len(others) <= len(matches)


def _canvas(rest: Level) -> list[Parcel]:
    parcels: dict[str, Parcel] = {}
    for title in list(rest):
        if match := _canvas_match(title, rest[title]):
            user = match["user"]
            new = Parcel("canvas", user, match["name"], anonymous=user.startswith("anon_"))
            parcel = parcels.setdefault(user, new)
            parcel.late |= bool(match["late"])
            parcel.entries += _renamed(rest.pop(title), match["file"] or match["text"])
    return list(parcels.values())


def _blackboard(rest: Level, is_known: Callable[[str], bool]) -> list[Parcel]:
    attempts: dict[str, dict[datetime, list[Entry]]] = {}  # by «assignment_username»
    receipts: dict[str, tuple[str, str]] = {}
    for title in list(rest):
        if not (match := _BLACKBOARD.fullmatch(title)):
            continue
        try:
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        head, entries = match["head"], rest.pop(title)
        files = attempts.setdefault(head, {}).setdefault(time, [])
        if match["file"]:
            files += _renamed(entries, match["file"])
        elif (receipt := _receipt(entries[0])) and head.endswith(f"_{receipt[1]}"):
            receipts[head] = receipt

    # Both the assignment and the username may hold underscores.
    stated = [head.removesuffix(username) for head, (_, username) in receipts.items()]
    shared = os.path.commonprefix(stated or list(attempts))
    assignment = shared[: shared.rfind("_") + 1]
    parcels = []
    for head, by_time in attempts.items():
        tails = (head[cut.end() :] for cut in re.finditer("_", head))
        known = "" if stated else next(filter(is_known, tails), "")
        name, username = receipts.get(head, ("", known or head.removeprefix(assignment)))
        latest = max(by_time)
        parcel = Parcel("blackboard", username, name, by_time[latest], submitted_at=latest)
        if len(by_time) > 1:
            parcel.notes.append(remark(Kind.SEVERAL_TRIES, str(len(by_time))))
        parcels.append(parcel)
    return parcels


def _receipt(entry: Entry) -> tuple[str, str] | None:
    """Name and username from the first line of an attempt's .txt, in any language."""
    try:
        first_line = decode(entry.read()).lstrip().partition("\n")[0][:300]
    except CourseError:
        return None
    match = _RECEIPT_NAME.fullmatch(first_line)
    return (match["name"], match["username"]) if match else None
