"""Marks that come from outside the aula, such as a quiz's or a paper exam's."""

from dataclasses import dataclass, field
from enum import StrEnum


class Reading(StrEnum):
    """What a table said of one student. Aulas store these values."""

    MARK = "mark"
    ABSENT = "absent"
    REPEATED = "repeated"  # several rows, with different marks
    AMBIGUOUS = "ambiguous"  # a row may be theirs or somebody else's
    OUT_OF_RANGE = "out_of_range"
    NOT_A_NUMBER = "not_a_number"


@dataclass(frozen=True)
class ImportedMark:
    reading: Reading
    value: float | None = None
    out_of: float | None = None  # None if `value` is a mark on the aula's scale
    aula_highest: float | None = None  # the top of that scale, when it was imported


@dataclass
class Change:
    """One student's imported mark has arrived, changed or gone."""

    when: str
    name: str
    student: str
    source: str  # the file's name
    before: ImportedMark | None
    after: ImportedMark | None


@dataclass
class ImportedMarks:
    marks: dict[str, dict[str, ImportedMark]] = field(default_factory=dict)  # by name, student id
    strangers: dict[str, list[str]] = field(default_factory=dict)  # the last file's, by name
    changes: list[Change] = field(default_factory=list)
