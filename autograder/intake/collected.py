"""Sorting what `nbgrader collect` leaves in submitted/ into one delivery for each user."""

from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.tables import decode
from autograder.campus import exchange
from autograder.intake.deliveries import Delivery
from autograder.intake.downloads import is_unmistakable
from autograder.intake.entries import Entry
from autograder.model.remarks import Kind, remark
from autograder.model.versions import ExchangeReceipt

_DEEPEST = 5  # a zip of submitted/ may wrap it in one more folder
_MOST_CHARACTERS = 200  # of nbgrader's own two files


def is_other_assignment(folder: Path, unit: str) -> bool:
    """Whether it was collected for another unit, beside this one's, and need not be listed."""
    collected = (folder / exchange.TIMESTAMP, folder.with_name(unit) / exchange.TIMESTAMP)
    return folder.name != unit and all(path.is_file() for path in collected)


def collected_deliveries(source: Path, entries: list[Entry], unit: str) -> list[Delivery]:
    """The deliveries of this unit, or none if the source is not from the exchange."""
    # The source may itself be one user's folder, or one submission.
    above = source.absolute().parts[-2:] if source.is_dir() else ()
    entries = [entry.at(*above, *entry.path) for entry in entries if entry.name]
    stamps = [entry.path for entry in entries if entry.name == exchange.TIMESTAMP]
    depth = min(map(len, stamps), default=0)
    if not 3 <= depth <= _DEEPEST or any(is_unmistakable(p) for path in stamps for p in path):
        return []

    folders: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        if len(entry.path) >= depth:
            user, assignment = entry.path[depth - 3 : depth - 1]
            folders.setdefault((user, assignment), []).append(entry.at(*entry.path[depth - 1 :]))
        elif entry.is_work:
            return []
    stamped = {path[-3:-1] for path in stamps if len(path) == depth}
    if 2 * len(stamped) <= len(folders):  # or one student could bring a time of their own
        return []
    assignments = sorted({assignment for _, assignment in stamped})
    chosen = exchange.assignment_for(unit, assignments)
    if chosen is None:
        raise CourseError(
            f"«{source}» tiene entregas de {', '.join(assignments)}, y ninguna de {unit}: "
            f"recógelas con «nbgrader collect {unit}»."
        )
    users = {user for user, _ in stamped}
    if any(user not in users and assignment != chosen for user, assignment in folders):
        return []  # not nbgrader's folders, but people's own
    return [
        _delivery(user, assignment, held, unit)
        for (user, assignment), held in folders.items()
        if assignment == chosen
    ]


def _delivery(user: str, assignment: str, entries: list[Entry], unit: str) -> Delivery:
    added = {e.name: e for e in entries if e.path in ((exchange.TIMESTAMP,), (exchange.SECRET,))}
    work = [entry for entry in entries if entry not in added.values() and not _is_library(entry)]
    delivery = Delivery("nbgrader", user, entries=work)
    timestamp, secret = (_text(added.get(name)) for name in (exchange.TIMESTAMP, exchange.SECRET))
    delivery.submitted_at = delivery.file_date = exchange.parse_timestamp(timestamp)
    if exchange.TIMESTAMP in added and not delivery.submitted_at:
        delivery.review.append(remark(Kind.UNCLEAR_TIMESTAMP, timestamp[:40]))
    if secret:
        files = [entry.name for entry in work if len(entry.path) == 1]
        notebook, *others = exchange.notebooks_among(unit, files)
        delivery.receipt = ExchangeReceipt(user, assignment, notebook, timestamp, secret, others)
    return delivery


def _is_library(entry: Entry) -> bool:
    """The course's own code, which goes out with each assignment and comes back with each."""
    return entry.path[0] == "tutor_svd" and entry.name.endswith(".py")


def _text(entry: Entry | None) -> str:
    try:
        return decode(entry.read()[:_MOST_CHARACTERS]) if entry else ""
    except CourseError:
        return ""
