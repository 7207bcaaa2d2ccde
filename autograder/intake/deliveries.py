"""Files that came in together, with what their names say about who sent them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from autograder.intake.entries import Entry
from autograder.model.remarks import Remark
from autograder.model.versions import ExchangeReceipt

Level = dict[str, list[Entry]]  # the names in a folder, each with all the entries under it


@dataclass(eq=False)
class Delivery:
    kind: Literal["plain", "moodle", "canvas", "blackboard", "nbgrader"]
    key: str  # the file's name, Moodle's number, Canvas's user id, or a username
    name: str = ""
    entries: list[Entry] = field(default_factory=list)
    anonymous: bool = False
    doubtful: bool = False  # a submission only if it leads to a known student
    dealt_to: str = ""  # a student's id, if it is their exam copy under the file name that we gave
    submitted_at: datetime | None = None
    file_date: datetime | None = None  # of its newest file, if the campus gives one
    late: bool = False
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)
    receipt: ExchangeReceipt | None = None

    @property
    def is_by_username(self) -> bool:
        return self.kind in ("blackboard", "nbgrader")


def level_of(entries: Iterable[Entry]) -> Level:
    """Group entries by the first part of their path."""
    level: Level = {}
    for entry in entries:
        if entry.path[0]:
            level.setdefault(entry.path[0], []).append(entry)
    return level


def inside(entries: Iterable[Entry]) -> list[Entry]:
    """The same entries, seen from within their first folder."""
    return [entry.at(*entry.path[1:]) if len(entry.path) > 1 else entry for entry in entries]


def is_folder(entries: list[Entry]) -> bool:
    return len(entries[0].path) > 1


def with_work(level: Level) -> Level:
    """The names that are, or hold, a notebook or a zip."""
    return {name: entries for name, entries in level.items() if any(e.is_work for e in entries)}
