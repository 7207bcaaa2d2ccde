from datetime import datetime

import pytest
from openpyxl import Workbook

from autograder.base.errors import CourseError
from autograder.campus.moodle.dates import parse_date
from autograder.intake.class_list import read_class_list

ANA, LUIS = "Ana Inventada Pérez", "Luis Inventado Muñoz"
BODY = f"{ANA},a@example.edu\n{LUIS},l@example.edu\n"


def read(term, text, *columns):
    rows = read_class_list(term.table(text))
    return [tuple(getattr(row.facts, column) for column in columns) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        f"Nombre,Correo\n{BODY}",
        f"Alumnos\nGrupo A, 25\n\n NOMBRE Y APELLIDOS ,correo electronico\n,\n{BODY}\nTotal: 2,\n",
        f"Estudiante,E-mail\n{BODY}Estudiante,E-mail\n{BODY}",
        "Nº;Primer apellido;Segundo apellido;Nombre;Correo\n"
        "1;Inventada;Pérez;Ana;a@example.edu\n2;Inventado;Muñoz; Luis\u00a0;l@example.edu\n",
        "Nombre,Apellido(s),Dirección de correo\n"
        "Ana,Inventada Pérez,a@example.edu\nLuis,Inventado Muñoz,l@example.edu\n",
        f"Identificador,Nombre,Correo,Calificación\n1,{ANA},a@example.edu,\n2,{LUIS},l@example.edu,",
    ],
)
def test_the_instructors_own_list(term, text):
    assert read(term, text, "name", "email") == [(ANA, "a@example.edu"), (LUIS, "l@example.edu")]


def test_a_single_column_keeps_its_commas(term):
    assert read(term, "Alumnos\nNombre\nInventada, Ana\n", "name") == [("Inventada, Ana",)]


def test_a_blackboard_download(term):
    path = term.path("gc_ALG.xls")
    text = '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"P1 [Total Pts: 10 Score] |12"\r\n'
    path.write_text(text + '"Inventada Pérez"\t"Ana"\t"aperez"\t"A1"\t""\r\n', encoding="utf-16")
    (row,) = read_class_list(path)
    assert (row.facts.name, row.facts.username, row.facts.id_number) == (ANA, "aperez", "A1")


@pytest.mark.parametrize(
    ("header", "prefix"),
    [
        ("Identifier,Full name,Grade,Last modified (submission)", "Participant "),
        ("Identificador,Nombre completo,Calificación,Última modificación (envío)", "Participante"),
        ("Identificador,Nom complet,Qualificació,Darrera modificació (tramesa)", "Participant "),
        ("Identificador,Nome completo,Cualificación,Última modificación (entrega)", "Participante"),
        ("Identifikatzailea,Izen osoa,Kalifikazioa,Azken aldaketa (bidalketa)", "Partaidea "),
    ],
)
def test_a_moodle_worksheet_in_each_language(term, header, prefix):
    (row,) = read_class_list(term.table(f"{header}\n{prefix}4711,{ANA},,fecha\n"))
    assert (row.moodle_id, row.facts.name, row.date) == ("4711", ANA, "fecha")


def test_numbers_as_a_spreadsheet_leaves_them(term):
    text = f"Nombre;NIA\n{ANA};1042.0\n{LUIS};2,02512E+11\nEva;#N/D\n"
    assert read(term, text, "id_number") == [("1042",), ("",), ("",)]


def test_shared_and_filler_values_identify_nobody(term):
    text = f"Nombre,Correo,NIA\n{ANA},x@example.edu,-\n{LUIS},X@example.edu,0\n"
    assert read(term, text, "name", "email", "id_number") == [(ANA, "", ""), (LUIS, "", "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BODY, "cabecera con alguna"),
        ("Nombre,Correo\n", "ningún estudiante"),
        ("Nombre,Correo\nInventada, Ana,a@example.edu\n", "fila 2"),
    ],
)
def test_a_list_that_cannot_be_understood(term, text, cause):
    with pytest.raises(CourseError, match=cause):
        read(term, text)


@pytest.mark.parametrize(
    "text",
    [
        "martes, 1 de abril de 2025, 22:05",
        "martes, 1 de abril de 2025, 10:05 p. m.",
        "Tuesday, 1 April 2025, 10:05 PM",
        "Tuesday, April 1, 2025, 10:05\u202fPM",
        "dimarts, 1 d’abril 2025, 22:05",
        "martes, 01 de abril do 2025, 22:05",
        "asteartea, 2025(e)ko apirilaren 1(e)an, 22:05(e)an",
        "2025-04-01 22:05:00",
    ],
)
def test_dates_in_each_language(text):
    assert parse_date(text) == datetime(2025, 4, 1, 22, 5)


@pytest.mark.parametrize("language", ["en", "es", "ca", "gl", "eu"])
def test_every_month_and_weekday_as_the_unicode_locales_spell_them(language):
    dates = pytest.importorskip("babel.dates")
    for month in range(1, 13):
        moment = datetime(2025, month, 9, 0, 30)
        pattern = "EEEE, d MMMM y, " + ("h:mm a" if language in ("en", "es") else "HH:mm")
        assert parse_date(dates.format_datetime(moment, pattern, locale=language)) == moment


@pytest.mark.parametrize(
    "text", ["01/04/2025 22:05", "1 de abril de 2025", "31 de abril de 2025, 9:00", "1 avril 9:00"]
)
def test_an_uncertain_date_is_not_guessed(text):
    assert parse_date(text) is None


def test_a_list_behind_a_workbooks_cover(tmp_path):
    book = Workbook()
    for line in (["Alumnos"], ["Álgebra"], ["Curso 2027"], ["Secretaría"]):
        book.active.append(line)
    people = book.create_sheet("Lista")
    people.append(["Nombre", "Correo", "Grupo"])
    people.append(["Ana Inventada", "ana@example.edu", "B"])
    book.save(tmp_path / "lista.xlsx")
    (row,) = read_class_list(tmp_path / "lista.xlsx")
    assert (row.facts.name, row.facts.group) == ("Ana Inventada", "B")
