"""Invented results for the export tests."""

import csv
import random

from autograder.export.links import CourseLinks
from autograder.model.course import INSTALLED_ROOT, Course
from autograder.model.hand_mark import HandMark
from autograder.model.settings import load_settings
from autograder.model.students import Handin, Student
from autograder.model.unit_results import Failure, Item, ItemResult, StudentResult, UnitResults

UNIT = "04-pca"
LINKS = CourseLinks(Course(INSTALLED_ROOT))
ITEMS = (
    Item("centrar", "Centrar los datos", 2, False),
    Item("ajustar_pca", "Ajustar un PCA", 4, False),
    Item("proyectar", "Proyectar datos nuevos", 2, False),
    Item("interpretacion", "¿Qué dice la primera componente?", 2, True),
)
WRONG_AXIS = Failure(
    "Las columnas de Xc no tienen media cero.\nX =\n  [ 1  2 ]\n  [ 3  8 ]\n"
    "Restaste la media de cada fila, y cada variable es una columna: usa axis=0 (sección 4.2).",
    mistake="media por filas",
    section="4.2",
    mistake_id="media-por-filas",
)


def student(number, unit=UNIT, handin=None, **fields):
    fields = {
        "name": f"Estudiante Inventada {number:02}",
        "email": f"e{number:02}@example.edu",
        "handins": {unit: handin} if handin else {},
    } | fields
    return Student(f"e{number:02}", **fields)


def graded(who, scores=(2, 4, 2, 2), *, comment="", answer="Una respuesta.", **fields):
    items = {
        item.name: ItemResult(
            score,
            answer,
            failures=(WRONG_AXIS,) if score == 0 and not item.written else (),
            hand=HandMark(comment=comment if item.written else ""),
            automatic=score,
        )
        for item, score in zip(ITEMS, scores, strict=True)
    }
    return StudentResult(who, "graded", items, **fields)


def absent(who):
    return StudentResult(who, "absent")


def unreadable(who):
    notes = ("El archivo es un PDF",)
    return StudentResult(who, "unreadable", notes=notes, file_notes=notes, readable=False)


def unit(*rows, name=UNIT, strays=()):
    return UnitResults(name, "Análisis de componentes principales", ITEMS, rows, strays)


def whole_class(size):
    rng = random.Random(0)
    return unit(
        *(
            graded(
                student(number, handin=Handin(str(4700 + number))),
                [rng.choice([0, item.points, item.points, item.points]) for item in ITEMS],
            )
            for number in range(size)
        )
    )


def settings_from(folder, text):
    (folder / "ajustes.toml").write_text(text, encoding="utf-8")
    return load_settings(folder)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
