"""Filling in a Canvas gradebook."""

import re
from collections.abc import Sequence
from pathlib import Path

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.output import save
from autograder.base.spreadsheets import csv_text, inert, plain_number
from autograder.base.tables import read_rows
from autograder.campus.canvas.columns import CANVAS, CANVAS_REQUIRED
from autograder.campus.columns import Header, find_header, title_key
from autograder.campus.upload import (
    Campus,
    GradeColumn,
    Incident,
    Line,
    Pairing,
    Upload,
    folder_name,
    lines_below,
    parse_number,
)
from autograder.model.final_marks import Mark, every_mark
from autograder.model.setting_values import FILE_NAME, setting_key, settings_error, suggestion
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.unit_results import UnitResults

_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_POINTS_POSSIBLE = {"pointspossible", "puntosposibles"}


def fill_canvas(
    units: Sequence[UnitResults], settings: Settings, book: Path, folder: Path
) -> Upload:
    """Write a gradebook to import, with a column for each unit.

    Other assignments are left out, and so are the students with no mark of ours: importing their
    cells would undo marks changed since the download.
    """
    rows = read_rows(book)
    upload = Upload(Campus.CANVAS, folder / "canvas-calificaciones.csv")
    upload.refuse_as_source(book)
    header = find_header(rows, CANVAS, CANVAS_REQUIRED)
    if header is None or not header.columns.keys() & {"name", "last_name"}:
        raise CourseError(
            f"«{book.name}» no es un libro de calificaciones de Canvas, con «Student», «ID» y "
            "«Section»: expórtalo desde Calificaciones."
        )
    titles = [title.strip() for title in rows[header.row]]
    lines = lines_below(header, rows, book.name)
    points = next((line for line in lines if _is_points_possible(line, header)), [""] * len(titles))
    students = [line for line in lines if line is not points and _is_student(line, header)]

    # Canvas wants these columns first, under their English names and in this order.
    identity = [column for column in CANVAS if column in header.columns]
    table = [
        [CANVAS[column][0] for column in identity],
        ["Points Possible"] + [""] * (len(identity) - 1),
        *([_identity_cell(header, line, column) for column in identity] for line in students),
    ]
    pairings = [_pair(every_mark(results, settings), students, header) for results in units]
    if any(p.handed_in for p in pairings) and not any(p.fits_anybody for p in pairings):
        raise CourseError(
            f"Nadie de «{book.name}» coincide con las entregas por ID de Canvas, número de ID ni "
            "usuario: comprueba el curso, o califica con --lista."
        )
    columns = _columns(units, settings, titles)
    with_a_mark: set[int] = set()
    for results, column, pairing in zip(units, columns, pairings, strict=True):
        if column is None:
            title, maximum, cells = results.unit, settings.highest, [""] * len(students)
            upload.new_assignments.append(results.unit)
        else:
            title, cells = titles[column], [line[column].strip() for line in students]
            maximum = _maximum(points[column], title, book)
        ours = _our_cells(cells, maximum, pairing, GradeColumn(results.unit, settings, upload))
        with_a_mark.update(ours)
        # Beside another unit's mark, a cell goes back as it came: an empty one would erase it.
        cells = [ours.get(index, present) for index, present in enumerate(cells)]
        for line, cell in zip(table, [title, plain_number(maximum), *cells], strict=True):
            line.append(cell)
    marked = [line for index, line in enumerate(table[2:]) if index in with_a_mark]
    save(upload.target, csv_text([*table[:2], *marked]))
    return upload


def _is_points_possible(line: Line, header: Header) -> bool:
    return not _is_student(line, header) and any(fold(cell) in _POINTS_POSSIBLE for cell in line)


def _is_student(line: Line, header: Header) -> bool:
    return any(header.cell(line, column) for column in ("canvas_id", "id_number", "username"))


def _identity_cell(header: Header, line: Line, column: str) -> str:
    cell = header.cell(line, column)
    # Canvas matches by ID first, so with one the other cells may be made harmless.
    return inert(cell) if header.cell(line, "canvas_id") or "name" in column else cell


def _maximum(cell: str, title: str, book: Path) -> float:
    if not (maximum := parse_number(cell)):
        raise CourseError(
            f"«{book.name}» no dice cuántos puntos vale «{title}» (fila «Points Possible»): "
            "dale puntos en Canvas y exporta el libro otra vez."
        )
    return maximum


def assignment_setting(unit: str) -> str:
    """The line of the settings that chooses the unit's assignment."""
    return f'tarea_canvas.{setting_key(unit)} = "nombre o número de la tarea"'


def _columns(units: Sequence[UnitResults], settings: Settings, titles: Line) -> list[int | None]:
    columns = [_column(results, settings, titles) for results in units]
    for results, column in zip(units, columns, strict=True):
        if column is not None and columns.count(column) > 1:
            raise CourseError(
                f"La tarea «{titles[column]}» recibiría las notas de dos unidades: escribe en "
                f"{FILE_NAME} «{assignment_setting(results.unit)}» con una distinta para cada una."
            )
    return columns


def _column(results: UnitResults, settings: Settings, titles: Line) -> int | None:
    """The unit's assignment. A number alone proves nothing: «Examen 4» is not unit 4."""
    assignments = {
        column: match
        for column, title in enumerate(titles)
        if (match := _ASSIGNMENT.fullmatch(title))
    }
    if chosen := settings.of_unit(results.unit).canvas_assignment:
        found = [
            column
            for column, match in assignments.items()
            if fold(chosen) in (fold(match[0]), fold(match["title"]), match["id"])
        ]
        if not found:
            hint = suggestion(chosen, (match["title"] for match in assignments.values()))
            raise settings_error(f"la tarea «{chosen}» no está en el libro de Canvas{hint}")
    else:
        found = [
            column
            for column, match in assignments.items()
            if title_key(results.unit) in title_key(match["title"])
            or title_key(results.title) == title_key(match["title"])
        ]
    if len(found) > 1:
        raise CourseError(
            f"Varias tareas de Canvas pueden ser {results.unit} "
            f"({'; '.join(titles[column] for column in found)}): elige una en {FILE_NAME} con "
            f"«{assignment_setting(results.unit)}»."
        )
    return found[0] if found else None


def _pair(marks: Sequence[Mark], lines: Sequence[Line], header: Header) -> Pairing:
    def fits(student: Student, line: Line) -> bool:
        return not (student.canvas_id and header.cell(line, "canvas_id"))

    pairing = Pairing(marks, lines, header)
    pairing.join("canvas_id", lambda student: student.canvas_id)
    pairing.join("id_number", lambda student: student.id_number or folder_name(student), fits=fits)
    pairing.join("username", lambda student: student.username or folder_name(student), fits=fits)
    pairing.join("username", lambda student: student.email, fits=fits)
    return pairing


def _our_cells(
    cells: Line, maximum: float, pairing: Pairing, grades: GradeColumn
) -> dict[int, str]:
    """The final marks and exemptions to write in one column, by line."""
    filled = {}
    for index, present in enumerate(cells):
        mark = pairing.by_line.get(index)
        if mark and mark.withdrawn:
            continue
        if present.upper() == "EX":
            if mark:
                grades.upload.note(grades.unit, Incident.EXCUSED_ON_CAMPUS, mark.student)
        elif mark and mark.exempt:
            filled[index] = "EX"
        elif grade := grades.cell(mark, present, lambda: maximum, pairing.is_absent(index)):
            filled[index] = grade
    grades.note_those_without_a_line(pairing)
    return filled
