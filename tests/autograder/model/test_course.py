"""Which units a course has, in what order, and which of its files students may have."""

import json

import pytest

from autograder.base.errors import CourseError
from autograder.model.course import Course
from tests.helpers.classroom import save

UNITS = ["01-a", "02-b", "10-c"]


@pytest.fixture
def course(tmp_path):
    for unit in UNITS:
        save(tmp_path / "solutions" / unit / f"{unit}-ejercicios.py", b"# %%\n")
    return Course(tmp_path)


def configure(course, text, encoding="utf-8"):
    save(course.root / "curso.toml", text.encode(encoding))


def test_without_a_file_every_unit_is_published_in_the_order_of_its_number(course):
    assert course.units() == course.published_units() == UNITS
    assert course.settings.byline == ""


def test_the_file_as_a_lecturer_saves_it(course):
    lines = ['"Título" = "Álgebra <II>"', 'Docente = "Ana"', 'institucion = "U. Inventada"']
    lines += ['orden = [10, "1"]', 'publicadas = ["01-a", "10"]', 'sitio = "https://a.example/b/"']
    configure(course, "\r\n".join(lines), "utf-8-sig")
    assert course.units() == ["10-c", "01-a", "02-b"]
    assert course.published_units() == course.published_units(["1", "10", "01"]) == ["10-c", "01-a"]
    assert (course.settings.title, course.settings.byline) == ("Álgebra <II>", "U. Inventada · Ana")
    assert course.settings.site == "https://a.example/b"
    with pytest.raises(CourseError, match="02-b no está entre las «publicadas»"):
        course.published_units(["2"])
    configure(course, "publicadas = []")
    assert course.published_units() == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('titlo = "x"', "prueba con titulo"),
        ('docente = "x"\norden = [01, 02]', "línea 2"),
        ("titulo = “x”", "comillas rectas"),
        ('docente = "x"\ndocente = "y"', "una sola vez"),
        ('orden = "01, 02"', "una lista"),
        ('orden = ["03"]', "nombra «03»"),
        ('orden = ["01", 1]', "repite la unidad 01-a"),
        ('sitio = "javascript:x"', "https://"),
    ],
)
def test_a_slip_in_the_file_is_named(course, text, said):
    configure(course, text)
    with pytest.raises(CourseError, match=said):
        course.units()


@pytest.mark.parametrize(
    ("seen", "shipped"),
    [
        ("from tutor_svd import datos  # `datos`: una tabla, con sus notas", []),
        ('np.loadtxt("tabla.csv")', ["tabla.csv"]),
        ("Abre tabla.csv.", ["tabla.csv"]),
        ('"otra-tabla.csv", "tabla.csv.gz", "notas.csv"', []),
        ("![](mi%20foto.png)", ["mi foto.png"]),
        ('open("datos/a.csv")', ["datos/a.csv"]),
        ('glob("datos/*.csv")', ["datos/a.csv", "datos/más/b.csv"]),
        ('Path("datos") / nombre', ["datos/a.csv", "datos/más/b.csv"]),
        ("import numpy as np, ayudas", ["ayudas.py"]),
        ("`10-c-ejercicios.py`, `10-c-preguntas.md`, `examen/`, `examen/familia.py`", []),
    ],
)
def test_a_units_data_is_what_its_students_notebooks_name(course, seen, shipped):
    folder = course.solutions / "10-c"
    names = ["tabla.csv", "notas", "mi foto.png", "ayudas.py", "10-c-preguntas.md"]
    names += ["datos/a.csv", "datos/más/b.csv", "datos/clave.csv", "datos/.DS_Store"]
    for name in [*names, "examen/familia.py"]:
        save(folder / name, b"1")
    hidden = b"# %%\n### BEGIN HIDDEN TESTS\nopen('datos/clave.csv')\n### END HIDDEN TESTS"
    save(folder / "10-c-ejercicios.py", hidden)
    save(course.assignment("10-c"), json.dumps({"cells": [{"source": [seen]}]}).encode())
    assert course.data_files("10-c") == {name: folder / name for name in shipped}
    assert list(course.hidden_data_files("10-c")) == ["datos/clave.csv"]
