"""Sorting the files of a campus's download into one delivery for each sender."""

from collections.abc import Callable
from datetime import datetime

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import decode
from autograder.campus import blackboard
from autograder.campus.canvas import download as canvas
from autograder.campus.file_names import CampusName
from autograder.campus.moodle import download as moodle
from autograder.intake.deliveries import Delivery, Level, inside, is_folder, with_work
from autograder.intake.entries import Entry
from autograder.model.remarks import Kind, remark

_TYPED_IN_BLACKBOARD = "texto de la entrega.txt"


def is_unmistakable(title: str) -> bool:
    """Whether only Moodle or Blackboard would write this name."""
    return bool(moodle.parse_name(title) or blackboard.parse_name(title))


def is_download(level: Level) -> bool:
    """Whether a campus named this folder's contents, so that other names are nobody's."""
    others = sum(not is_unmistakable(title) for title in with_work(level))
    named = sum(map(is_unmistakable, level))
    return (named > 0 and others <= 2 * named) or bool(_canvas_names(level))


def campus_deliveries(
    level: Level, is_known: Callable[[str], bool]
) -> tuple[list[Delivery], Level]:
    """The deliveries that a campus named, and the rest of the folder."""
    rest = dict(level)
    deliveries = _take_moodle(rest) + _take_blackboard(rest, is_known)
    return deliveries + _take_canvas(rest, _canvas_names(level)), rest


def _take_moodle(rest: Level) -> list[Delivery]:
    deliveries: dict[tuple[str, str], Delivery] = {}
    for title in list(rest):
        if named := moodle.parse_name(title):
            new = Delivery("moodle", named.sender, named.name, anonymous=named.anonymous)
            # Moodle leaves no underscore in a name, so this site has a naming of its own.
            new.doubtful = "_" in named.name
            delivery = deliveries.setdefault((named.sender, fold(named.name)), new)
            delivery.entries += _as_sent(rest.pop(title), named)
    for delivery in deliveries.values():
        dates = (entry.modified for entry in delivery.entries if entry.name and entry.modified)
        delivery.file_date = max(dates, default=None)
    return list(deliveries.values())


def _canvas_names(level: Level) -> dict[str, CampusName]:
    """Of the folder's files, if it is a Canvas download."""
    files = (title for title, entries in level.items() if not is_folder(entries))
    names = {title: named for title in files if (named := canvas.parse_name(title))}
    others = with_work(level).keys() - names.keys()
    return names if canvas.could_name_all(names) and len(others) <= len(names) else {}


def _take_canvas(rest: Level, names: dict[str, CampusName]) -> list[Delivery]:
    deliveries: dict[str, Delivery] = {}
    for title, named in names.items():
        if title in rest:
            new = Delivery("canvas", named.sender, named.name, anonymous=named.anonymous)
            delivery = deliveries.setdefault(named.sender, new)
            delivery.late |= named.late
            delivery.entries += _as_sent(rest.pop(title), named)
    return list(deliveries.values())


def _take_blackboard(rest: Level, is_known: Callable[[str], bool]) -> list[Delivery]:
    attempts: dict[str, dict[datetime, list[Entry]]] = {}
    receipts: dict[str, blackboard.Receipt] = {}
    for title in list(rest):
        named = blackboard.parse_name(title)
        if not named or not named.sent_at:
            continue
        entries = rest.pop(title)
        files = attempts.setdefault(named.sender, {}).setdefault(named.sent_at, [])
        if named.file:
            files += _as_sent(entries, named)
        elif (receipt := _receipt(entries[0])) and named.sender.endswith(f"_{receipt.username}"):
            receipts[named.sender] = receipt
            if receipt.text:
                files.append(Entry.holding(_TYPED_IN_BLACKBOARD, receipt.text.encode()))

    deliveries = []
    for sender, username in blackboard.usernames(attempts, receipts, is_known).items():
        name, latest = receipts[sender].name if sender in receipts else "", max(attempts[sender])
        delivery = Delivery("blackboard", username, name, attempts[sender][latest])
        delivery.submitted_at = delivery.file_date = latest
        if len(attempts[sender]) > 1:
            delivery.notes.append(remark(Kind.SEVERAL_TRIES, str(len(attempts[sender]))))
        deliveries.append(delivery)
    return deliveries


def _receipt(entry: Entry) -> blackboard.Receipt | None:
    try:
        return blackboard.parse_receipt(decode(entry.read()))
    except CourseError:
        return None


def _as_sent(entries: list[Entry], named: CampusName) -> list[Entry]:
    """The entries without the campus's part of their name."""
    return inside(e.at(named.file) if named.file and len(e.path) == 1 else e for e in entries)
