"""Reading who is in the class from a campus's table or the instructor's own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import read_sheets
from autograder.campus.canvas.columns import CANVAS, CANVAS_REQUIRED
from autograder.campus.columns import Header, find_header, title_key
from autograder.campus.moodle.columns import MOODLE, MOODLE_DRAFT, participant_id
from autograder.campus.moodle.dates import parse_date
from autograder.model.students import Student

IDENTIFIERS = ("email", "id_number", "username", "canvas_id")

_TITLES = {
    "name": "Nombre y apellidos|Apellidos y nombre|Apellidos y nombres|Nombres y apellidos"
    "|Nombre y apellido|Apellido y nombre|Apellidos, nombre|Apellido, nombre|Nombre, apellidos"
    "|Nombre del alumno|Nombre del estudiante|Student name|Nom i cognoms|Cognoms i nom",
    "student": "Estudiante|Estudiantes|Alumno|Alumna|Alumno/a|Alumnos|Alumnado|Student",
    "first_name": "Nombre|Nombres|First name|Name|Nom|Nome|Izena",
    "last_name": "Apellidos|Apellido|Primer apellido|Apellido 1|1er apellido|Apellido paterno"
    "|Last name|Surname|Cognoms|Apelidos|Abizenak",
    "second_last_name": "Segundo apellido|Apellido 2|2º apellido|Apellido materno",
    "email": "Correo|Correo electrónico|Correo institucional|Dirección de correo electrónico"
    "|E-mail|Mail|Correo-e|Correu|Correu electrònic",
    "id_number": "Student ID|ID de estudiante|ID de alumno|ID del estudiante|NIA|NIU|Matrícula"
    "|Número de matrícula|Nº de matrícula|Nº matrícula|Número de cuenta|Expediente|Legajo|Padrón"
    "|Carné|Carnet|Código|DNI|DNI/NIE|NIF|RUT|Cédula|Documento|Identificación|Identificador|ID|user_id",
    "username": "Usuario|Login|User|Usuari|login_id",
    "canvas_id": "canvas_user_id",
    "group": "group_name|Grupos|Equipo|Team|Pareja|Sección|Paralelo|Comisión|Section",
}
_OWN = {column: (*MOODLE.get(column, ()), *titles.split("|")) for column, titles in _TITLES.items()}
_TEST_STUDENTS = ("studenttest", "teststudent", "estudiantedeprueba", "pruebaestudiantede")
_NOT_A_NAME = re.compile(r"#|(total|totales|media|promedio)\b(?!.*,)", re.IGNORECASE)
# A spreadsheet's error, or a long number that it has rounded.
_SPOILT = re.compile(r"#\D.*|\d[.,]\d+e\+\d+", re.IGNORECASE)
_NO_VALUE = ("", "na", "nd", "null", "none", "nan")


@dataclass(eq=False)
class Row:
    """One person on a list. From `moodle_id` to `due`, only a Moodle worksheet says it."""

    facts: Student
    moodle_id: str = ""
    group: str = ""
    date: str = ""
    draft: bool = False
    due: datetime | None = None
    section: str = ""  # Canvas's, which stands for a group if there is no other


def read_class_list(path: Path) -> list[Row]:
    """From a workbook's fullest sheet of people, as the first may be a cover."""
    lists, problems = [], []
    for table in read_sheets(path):
        try:
            lists.append(_rows(table, path.name))
        except CourseError as problem:
            problems.append(problem)
    if not lists:
        raise problems[0]
    return max(lists, key=lambda rows: (any(has_identifier(r.facts) for r in rows), len(rows)))


def _rows(table: list[list[str]], file_name: str) -> list[Row]:
    found = []
    if header := find_header(table, MOODLE, ("identifier", "grade")):
        found = list(_moodle_rows(table, header))
    if not found and (header := find_header(table, CANVAS, CANVAS_REQUIRED)):
        found = list(_canvas_rows(table, header))
    found = found or _own_rows(table, file_name)
    if not found:
        raise CourseError(f"La lista «{file_name}» no tiene ningún estudiante bajo la cabecera.")
    return _without_repeats(found)


def has_identifier(facts: Student) -> bool:
    return any(getattr(facts, kind) for kind in IDENTIFIERS)


def identifier_key(value: str) -> str:
    """Spreadsheets drop leading zeros, and people write 12.345.678-K in many ways."""
    is_number = re.fullmatch(r"[\d.,\s-]*\d[\s-]*[A-Za-z]?", value)
    return title_key(value).lstrip("0") if is_number else fold(value)


def _moodle_rows(table: list[list[str]], header: Header) -> Iterator[Row]:
    for cells in table[header.row + 1 :]:
        if number := participant_id(header.cell(cells, "identifier")):
            facts = _facts(header, cells)
            facts.anonymous = "name" not in header.columns
            date = header.cell(cells, "submitted_at").strip("-")
            status = header.cell(cells, "status")
            draft = fold(status).startswith(MOODLE_DRAFT)
            # The only date that a status holds is that of an extension.
            dates = map(parse_date, [header.cell(cells, "due"), *status.split(" - ")])
            due = max(filter(None, dates), key=datetime.timestamp, default=None)
            team, facts.group = facts.group, ""  # it may change with each assignment
            yield Row(facts, number, team, date, draft, due)


def _canvas_rows(table: list[list[str]], header: Header) -> Iterator[Row]:
    if header.columns.keys().isdisjoint(("name", "last_name")):
        return
    for cells in table[header.row + 1 :]:
        facts = _facts(header, cells)
        if facts.canvas_id and title_key(facts.name) not in _TEST_STUDENTS:
            yield Row(facts, section=header.cell(cells, "section"))


def _own_rows(table: list[list[str]], file_name: str) -> list[Row]:
    header = people_header(table, file_name)
    return [Row(facts) for _, facts in people_rows(table, header, file_name)]


def people_header(table: list[list[str]], file_name: str) -> Header:
    """The header of any table of people, with the columns that say who each one is."""
    # A title such as «Alumnos» looks like a header too, so the fullest one wins.
    headers = [
        Header(number, header.columns)
        for number, cells in enumerate(table[:50])
        if (header := find_header([cells], _OWN, ())) and header.columns.keys() != {"group"}
    ]
    if not headers:
        raise CourseError(
            f"La lista «{file_name}» no tiene una cabecera con alguna de las columnas «Nombre», "
            "«Apellidos», «Correo», «Usuario» o «Número de ID»."
        )
    return max(headers, key=lambda h: (len(h.columns), sum(map(bool, table[h.row]))))


def people_rows(
    table: list[list[str]], header: Header, file_name: str
) -> Iterator[tuple[int, Student]]:
    """Each row that is a person's, with its number as a spreadsheet shows it."""
    width = len(table[header.row])
    titles = {title_key(title) for titles in _OWN.values() for title in titles}
    for number, cells in enumerate(table[header.row + 1 :], header.row + 2):
        if width == 1:  # with one column there is no separator, and «Pérez, Ana» is one cell
            cells = [",".join(cells).strip(",")]
        elif any(cell.strip() for cell in cells[width:]):
            raise CourseError(
                f"La fila {number} de «{file_name}» tiene más columnas que la cabecera: "
                "pon entre comillas los nombres y números que lleven coma."
            )
        filled = [cell.strip() for cell in cells if cell.strip()]
        if not filled or _NOT_A_NAME.match(filled[0]):
            continue
        if all(title_key(header.cell(cells, column)) in titles for column in header.columns):
            continue  # the header again, as on each printed page
        facts = _facts(header, cells)
        if title_key(facts.name) or has_identifier(facts):
            yield number, facts


def _facts(header: Header, cells: list[str]) -> Student:
    def cell(column: str) -> str:
        return " ".join(unicodedata.normalize("NFC", header.cell(cells, column)).split())

    parts = (cell("first_name"), cell("last_name"), cell("second_last_name"))
    name = cell("name") or " ".join(filter(None, parts))
    facts = Student("", name or cell("student"), group=cell("group"))
    if name and cell("student"):  # as in notas.csv, where it is the student's folder
        facts.aliases.append(cell("student"))
    for column in IDENTIFIERS:
        value = cell(column)
        filler = title_key(value).lstrip("0") in _NO_VALUE or _SPOILT.fullmatch(value)
        if not filler and (column != "email" or "@" in value):
            setattr(facts, column, value)
    return facts


def _without_repeats(rows: list[Row]) -> list[Row]:
    """A person listed twice counts once; an identifier that two people share is no identifier."""
    distinct: dict[object, Row] = {}
    for row in rows:
        keys = (row.moodle_id, *(identifier_key(getattr(row.facts, c)) for c in IDENTIFIERS))
        distinct.setdefault((fold(row.facts.name), keys) if any(keys) else row, row)
    rows = list(distinct.values())
    for column in IDENTIFIERS:
        uses = Counter(identifier_key(getattr(row.facts, column)) for row in rows)
        for row in rows:
            if uses[identifier_key(getattr(row.facts, column))] > 1:
                setattr(row.facts, column, "")
    return rows
