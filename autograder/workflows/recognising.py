"""What a file that the lecturer brings is, and which unit it belongs to, told by its content."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.base.tables import read_rows
from autograder.campus.canvas.columns import CANVAS, CANVAS_REQUIRED
from autograder.campus.columns import find_header
from autograder.campus.moodle.columns import MOODLE, MOODLE_REQUIRED
from autograder.intake import limits
from autograder.intake.class_list import read_class_list
from autograder.intake.contents import read_files
from autograder.intake.entries import Entry, file_entry, folder_entries, zip_entries
from autograder.model.course import Course, find_unit
from autograder.model.exam import FILE_NAME as EXAM_FILE
from autograder.model.exam import Exam
from autograder.model.roster import Roster

_SAMPLE = 20
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_OUR_UPLOADS = re.compile(r"(moodle|canvas)-(calificaciones|libro|informes)")
# In a notebook's JSON: the call that starts the tutor, or the title.
_UNIT_NUMBER = re.compile(rb"""\bTutor\(\\?["'](\d\d)|"# (\d\d) (?:\xc2\xb7|\\u00b7) """)


class FileKind(Enum):
    HAND_INS = auto()  # a zip or a folder with notebooks
    NOTEBOOK = auto()
    MOODLE_SHEET = auto()
    CANVAS_GRADEBOOK = auto()
    TABLE = auto()  # of people: a class list, or marks
    ASSISTANT_MARKS = auto()
    OTHER = auto()  # it may be part of a loose hand-in
    UNUSABLE = auto()


@dataclass(frozen=True)
class Recognised:
    path: Path
    kind: FileKind
    unit: str | None = None  # None if it has none, or does not show which
    count: int = 0  # of its notebooks, or of its people
    problem: CourseError | None = None  # why it is unusable


def recognise(paths: Iterable[Path], course: Course, aula: Aula) -> list[Recognised]:
    recogniser = _Recogniser(course, aula)
    return [recogniser.recognise(path) for path in paths]


def most_of(units: Iterable[str | None]) -> str | None:
    """The unit that more than half of those that are known agree on."""
    votes = Counter(filter(None, units))
    return next((unit for unit, count in votes.items() if 2 * count > votes.total()), None)


class _Recogniser:
    def __init__(self, course: Course, aula: Aula) -> None:
        self._aula, self._units = aula, course.units()
        self._exams = [Exam.read(aula.exam_folder(name) / EXAM_FILE) for name in aula.exams()]

    def recognise(self, path: Path) -> Recognised:
        try:
            return self._read(path)
        except CourseError as problem:
            return Recognised(path, FileKind.UNUSABLE, problem=problem)

    def _read(self, path: Path) -> Recognised:
        if path.is_dir():
            return self._hand_ins(path, folder_entries(path, lambda _: False))
        if _OUR_UPLOADS.search(path.name):
            raise CourseError(f"«{path.name}» es para subirlo al campus, y no una descarga suya.")
        entry = file_entry(path)
        if entry.is_zip:
            with path.open("rb") as file:
                entries = zip_entries(file, path.name, limits.MAX_DOWNLOAD_ENTRIES)
                return self._hand_ins(path, entries)
        if entry.is_notebook:
            return Recognised(path, FileKind.NOTEBOOK, self._unit_of([entry]), count=1)
        if path.suffix.lower() == ".json":
            return Recognised(path, FileKind.ASSISTANT_MARKS)
        if path.suffix.lower() in _TABLES:
            return self._table(path)
        return Recognised(path, FileKind.OTHER)

    def _hand_ins(self, path: Path, entries: Sequence[Entry]) -> Recognised:
        work = [entry for entry in entries if entry.is_work]
        if not work:
            raise CourseError(f"«{path.name}» no contiene ningún cuaderno.")
        return Recognised(path, FileKind.HAND_INS, self._unit_of(work), len(work))

    def _unit_of(self, work: Sequence[Entry]) -> str | None:
        units = []
        for entry in work[:_SAMPLE]:
            with suppress(CourseError):  # grading says what is wrong with it
                files = read_files([entry]).every.items()
                units += [
                    self._notebooks_unit(n, data) for n, data in files if ".ipynb" in n.lower()
                ]
        return most_of(units)

    def _notebooks_unit(self, name: str, data: bytes) -> str | None:
        for exam in self._exams:
            if exam.copies_in(data):
                return exam.name
        if number := _UNIT_NUMBER.search(data):
            return find_unit((number[1] or number[2]).decode(), self._units)
        return next((unit for unit in self._units if unit in name), None)

    def _table(self, path: Path) -> Recognised:
        people, rows = read_class_list(path), read_rows(path)
        if find_header(rows, MOODLE, MOODLE_REQUIRED):
            # Moodle numbers the participants anew in each assignment.
            numbers = {person.moodle_id for person in people} - {""}
            unit = most_of(
                unit
                for student in Roster.load(self._aula.root).students.values()
                for unit, handin in student.handins.items()
                if handin.moodle_id in numbers
            )
            return Recognised(path, FileKind.MOODLE_SHEET, unit, len(people))
        if find_header(rows, CANVAS, CANVAS_REQUIRED):
            return Recognised(path, FileKind.CANVAS_GRADEBOOK, count=len(people))
        return Recognised(path, FileKind.TABLE, count=len(people))
