"""What filling a Moodle worksheet and a Canvas gradebook have in common."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.spreadsheets import plain_number
from autograder.campus.columns import Header
from autograder.model.final_marks import Mark, round_half_up
from autograder.model.settings import Settings
from autograder.model.students import Student

Line = list[str]


class Campus(StrEnum):
    MOODLE = "Moodle"
    CANVAS = "Canvas"


class Incident(Enum):
    """What the instructor should know about one student's line."""

    NO_LINE = auto()  # they handed in, and no line is surely theirs
    PENDING_KEPT = auto()  # our mark is not final, so the campus keeps the one that it has
    EXEMPT = auto()
    EXCUSED_ON_CAMPUS = auto()
    LOCKED = auto()
    CHANGED_ON_CAMPUS = auto()  # after we had sent a mark, so the campus keeps its own
    COMMENT_FLATTENED = auto()  # a comment written on the campus goes back as plain text


@dataclass(frozen=True)
class Replacement:
    """A mark on the campus that the upload changes."""

    unit: str
    student: Student
    before: float
    after: float


@dataclass
class Upload:
    """A file written for a campus, and what happened while filling it."""

    campus: Campus
    target: Path
    filled: int = 0
    pending: int = 0  # `pendiente` or `revisar`
    missing: int = 0  # `sin_entrega`, `ilegible`, or unknown to the aula
    has_comments: bool = False  # they replace those on the campus
    replacements: list[Replacement] = field(default_factory=list)
    incidents: dict[tuple[str, Incident], list[Student]] = field(default_factory=dict)  # by unit
    new_assignments: list[str] = field(default_factory=list)  # units that Canvas does not have

    def note(self, unit: str, incident: Incident, student: Student) -> None:
        self.incidents.setdefault((unit, incident), []).append(student)

    def refuse_as_source(self, source: Path) -> None:
        if self.target.exists() and self.target.samefile(source):
            raise CourseError(
                f"«{source}» es el archivo que escribe esta orden: usa uno recién descargado."
            )


def parse_number(cell: str) -> float | None:
    """A campus writes «10,00» or «10.00», as its language does."""
    text = cell.strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else None


def lines_below(header: Header, rows: Sequence[Line], file_name: str) -> list[Line]:
    """The rows below the header that hold anything, each exactly as wide as the header."""
    width = len(rows[header.row])
    lines = []
    for number, row in enumerate(rows[header.row + 1 :], start=header.row + 2):
        if any(cell.strip() for cell in row[width:]):
            raise CourseError(
                f"La fila {number} de «{file_name}» tiene más celdas que la cabecera: "
                "descarga el archivo otra vez."
            )
        if any(cell.strip() for cell in row):
            lines.append((row + [""] * width)[:width])
    return lines


def folder_name(student: Student) -> str:
    """The id of somebody known only by a folder's name, which may be their e-mail or number."""
    known = student.email or student.id_number or student.username or student.canvas_id
    from_moodle = any(handin.moodle_id for handin in student.handins.values())
    return "" if known or from_moodle else student.id


class Pairing:
    """Pairs a sheet's lines with students, only where a key leaves no doubt."""

    def __init__(self, marks: Iterable[Mark], lines: Sequence[Line], header: Header) -> None:
        self.marks = list(marks)
        self.by_line: dict[int, Mark] = {}
        self._lines = lines
        self._header = header

    @property
    def handed_in(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.state != "sin_entrega"]

    @property
    def fits_anybody(self) -> bool:
        """Whether somebody who handed in has a line."""
        return any(mark.state != "sin_entrega" for mark in self.by_line.values())

    def unpaired(self, marks: Iterable[Mark]) -> list[Mark]:
        paired = {mark.student.id for mark in self.by_line.values()}
        return [mark for mark in marks if mark.student.id not in paired]

    def is_absent(self, index: int) -> bool:
        """Whether the line's owner surely handed nothing in."""
        if mark := self.by_line.get(index):
            return mark.state == "sin_entrega" and not mark.result.review
        # A line that is nobody's may be that of somebody whose work found no line.
        return not self.unpaired(self.handed_in)

    def join(
        self,
        column: str,
        of_student: Callable[[Student], str],
        *,
        key: Callable[[str], str] = str.casefold,
        fits: Callable[[Student, Line], bool] = lambda student, line: True,
        shared: bool = False,
    ) -> None:
        """Pair those still unpaired by one column. If `shared`, one mark may take many lines."""
        lines: dict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(self._lines):
            lines[key(self._header.cell(line, column))].append(index)
        absent: dict[str, list[Mark]] = defaultdict(list)
        present: dict[str, list[Mark]] = defaultdict(list)
        for mark in self.unpaired(self.marks):
            by_key = absent if mark.state == "sin_entrega" else present
            by_key[key(of_student(mark.student).strip())].append(mark)
        # Where both have the same key, work prevails over absence.
        for value, (mark, *rivals) in (absent | present).items():
            if not value or rivals or (len(lines[value]) > 1 and not shared):
                continue
            for index in lines[value]:
                taken = index in self.by_line and self.by_line[index].state != "sin_entrega"
                if not taken and fits(mark.student, self._lines[index]):
                    self.by_line[index] = mark


@dataclass(frozen=True)
class GradeColumn:
    """Decides each cell of one unit's column of marks, and counts it in the upload."""

    unit: str
    settings: Settings
    upload: Upload

    def cell(
        self, mark: Mark | None, present: str, maximum: Callable[[], float], absent: bool
    ) -> str | None:
        """The final mark, or None to leave what the campus has.

        On the aula's own scale the campus gets `nota`; on another, the share of the points.
        """
        upload, before = self.upload, parse_number(present)
        if mark and mark.exempt:
            upload.note(self.unit, Incident.EXEMPT, mark.student)
            return None
        if mark and mark.state == "calificada" and mark.grade is not None:
            grade, share = mark.grade, mark.share or 0
        elif absent and self.settings.absent_is_lowest and before is None:
            grade, share = self.settings.lowest, 0
        elif mark and mark.state in ("pendiente", "revisar"):
            upload.pending += 1
            if before is not None:
                upload.note(self.unit, Incident.PENDING_KEPT, mark.student)
            return None
        else:
            upload.missing += 1
            return None
        most = maximum()
        value = grade if most == self.settings.highest else min(round_half_up(share * most), most)
        if mark and before is not None and before != value:
            upload.replacements.append(Replacement(self.unit, mark.student, before, value))
        upload.filled += 1
        return plain_number(value)

    def note_those_without_a_line(self, pairing: Pairing) -> None:
        for mark in pairing.unpaired(pairing.handed_in):
            if not mark.withdrawn:
                self.upload.note(self.unit, Incident.NO_LINE, mark.student)
