"""Reading one column of marks from a campus's export or from a sheet that somebody has typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from openpyxl.utils import get_column_letter

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import read_sheets
from autograder.campus.canvas.columns import CANVAS, CANVAS_REQUIRED
from autograder.campus.columns import Header, find_header, title_key
from autograder.campus.moodle.columns import MOODLE
from autograder.intake.class_list import people_header, people_rows
from autograder.model.students import Student

_NUMBER = re.compile(r"([-+]?(?:\d{1,9}(?:[.,'’´]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?)%?", re.ASCII)
# As `title_key` leaves them.
_ABSENT = ("np", "nopresentado", "nopresentada", "nopresentadoa", "ausente")
_MARK_TITLES = ("nota", *map(title_key, MOODLE["grade"]))
_COUNTER_TITLES = ("", "n", "no", "num", "numero", "orden")
_POINTS_POSSIBLE = ("pointspossible", "puntosposibles")  # a row of Canvas's
# «Calificación/20,00», «Nota (sobre 20)», and Blackboard's «[Total Pts: 20 Score]».
_OUT_OF = re.compile(r"(?:/|\bsobre |total pts: )\s*(\d+(?:[.,]\d+)?)", re.IGNORECASE)
# What surrounds an activity's name: «Cuestionario:Parcial (Real)», «Parcial (9021)», «Nota/10».
_AROUND_THE_NAME = re.compile(r"^[^:\[]*:|\s*(?:[(\[/]|\bsobre ).*$")


@dataclass(frozen=True)
class MarkRow:
    number: int  # as a spreadsheet shows it
    who: Student
    cell: str

    @property
    def value(self) -> float | None:
        return _number(self.cell)

    @property
    def is_absent(self) -> bool:
        return not self.cell.strip(" -–—") or title_key(self.cell) in _ABSENT


@dataclass(frozen=True)
class MarkColumn:
    title: str
    rows: list[MarkRow]
    stated_maximum: float | None  # what the table itself says that the marks are out of


class _NoSuchColumn(CourseError):
    """The sheet has nothing to do with these marks, though another in the workbook may."""


def read_mark_columns(path: Path, name: str, typed: str | None) -> list[MarkColumn]:
    """The column `typed`, or the only one that can be that of `name`, in each sheet that has it."""
    columns, problems = [], []
    for table in read_sheets(path):
        try:
            header = _header(table, path.name)
        except CourseError as problem:  # a cover, or a sheet of instructions
            problems.append(problem)
            continue
        try:
            columns.append(_column(table, header, name, typed, path.name))
        except _NoSuchColumn as problem:
            problems.insert(0, problem)
    if not columns:
        raise problems[0]
    return columns


def _header(table: list[list[str]], file_name: str) -> Header:
    canvas = find_header(table, CANVAS, CANVAS_REQUIRED)
    if canvas and canvas.columns.keys() & {"name", "last_name"}:
        return canvas
    return people_header(table, file_name)


def _column(
    table: list[list[str]], header: Header, name: str, typed: str | None, file_name: str
) -> MarkColumn:
    titles = [" ".join(title.split()) for title in table[header.row]]
    lines, points_possible = [], [""] * len(titles)
    for number, who in people_rows(table, header, file_name):
        cells = table[number - 1] + [""] * len(titles)
        if title_key(who.name) in _POINTS_POSSIBLE:
            points_possible = cells
        else:
            lines.append((number, who, cells))
    with_numbers = {
        index: title
        for index, title in enumerate(titles)
        if index not in header.columns.values()
        and any(_number(cells[index]) is not None for _, _, cells in lines)
    }
    if typed:
        index = _typed_column(typed, titles, with_numbers, file_name)
    else:
        index = _only_column(name, with_numbers, file_name)
    rows = [MarkRow(number, who, cells[index].strip()) for number, who, cells in lines]

    stated = [*_OUT_OF.findall(titles[index]), points_possible[index]]
    if maximum := find_header([titles], MOODLE, ("grade", "maximum")):
        stated += [maximum.cell(cells, "maximum") for _, _, cells in lines[:1]]
    if "(%)" in titles[index] or _in_percent(rows):
        stated = ["100"]
    return MarkColumn(titles[index], rows, next(filter(None, map(_number, stated)), None))


def _typed_column(
    typed: str, titles: Sequence[str], with_numbers: dict[int, str], file_name: str
) -> int:
    """By its title, by its letter or by a part of its title, in that order."""
    wanted = fold(typed)
    found = (
        [index for index, title in enumerate(titles) if fold(title) == wanted]
        or [index for index in range(len(titles)) if fold(_letter(index)) == wanted]
        or [index for index, title in with_numbers.items() if wanted in fold(title)]
    )
    if not found:
        hint = f"; tienen números {_listed(with_numbers)}" if with_numbers else ""
        raise _NoSuchColumn(f"«{file_name}» no tiene la columna «{typed}»{hint}.")
    if len(found) > 1:
        rivals = _listed({index: titles[index] for index in found})
        raise CourseError(f"«{typed}» puede ser {rivals}: da a --columna la letra de una.")
    if found[0] not in with_numbers:
        raise _NoSuchColumn(f"La columna «{titles[found[0]]}» de «{file_name}» no tiene notas.")
    return found[0]


def _only_column(name: str, with_numbers: dict[int, str], file_name: str) -> int:
    candidates = {
        index: title
        for index, title in with_numbers.items()
        if title_key(title) not in _COUNTER_TITLES
    }
    if not candidates:
        raise _NoSuchColumn(f"«{file_name}» no tiene ninguna columna con título y con notas.")
    names = {i: title_key(_AROUND_THE_NAME.sub("", title)) for i, title in candidates.items()}
    named = [index for index, own in names.items() if own == title_key(name)]
    # A quiz's export has a «Calificación», and then a column for each question.
    marks = [i for i, own in names.items() if any(t in own for t in (*_MARK_TITLES, "total"))]
    plain = marks if len(marks) == 1 and names[marks[0]] in _MARK_TITLES else []
    found = named or plain or list(candidates)
    if len(found) > 1:
        raise CourseError(
            f"«{file_name}» tiene varias columnas con números: {_listed(candidates)}. Elige una "
            "con --columna y su letra, o parte de su título."
        )
    return found[0]


def _in_percent(rows: Sequence[MarkRow]) -> bool:
    return any(row.cell.endswith("%") and row.value is not None for row in rows)


def _number(cell: str) -> float | None:
    match = _NUMBER.fullmatch(re.sub(r"\s+%", "%", cell.strip()))
    return float(re.sub("[,'’´]", ".", match[1])) if match else None


def _letter(index: int) -> str:
    return get_column_letter(index + 1)


def _listed(titles: dict[int, str]) -> str:
    return ", ".join(f"{_letter(index)} «{title}»" for index, title in titles.items())
