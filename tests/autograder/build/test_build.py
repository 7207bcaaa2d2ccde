"""From text to course/: only what changed is run, and nothing typed is lost."""

import json
import shutil

import pytest

from autograder.base.errors import CourseError
from autograder.build import building
from autograder.model.course import Course
from tests.helpers.marking import COURSE

LESSON = '# %% [markdown] id="titulo"\n# # ¿Cuánto vale σ₁?\n\n# %% id="cuenta"\nprint(6 * 7)\n'
ANSWER = """# %% id="f" nbgrader={"grade": false, "grade_id": "f", "locked": false, \
"schema_version": 3, "solution": true}
def f():
    ### BEGIN SOLUTION
    return 1
    ### END SOLUTION
"""


@pytest.fixture
def course(tmp_path):
    shutil.copy(COURSE.root / "nbgrader_config.py", tmp_path)
    (tmp_path / "solutions" / "10-x").mkdir(parents=True)
    return Course(tmp_path)


def write(course, name, text):
    path = course.solutions / "10-x" / name
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.slow
def test_building_checking_and_keeping_edits(course):
    text = write(course, "10-x-leccion.py", LESSON)
    assert building.stale(course) == [text.with_suffix(".ipynb")]
    building.build(course)
    released = course.released / "10-x" / "10-x-leccion.ipynb"
    cells = json.loads(released.read_bytes())["cells"]
    assert [cell["id"] for cell in cells] == ["titulo", "cuenta"]
    assert cells[1]["outputs"][0]["text"] == ["42\n"]
    assert building.stale(course) == building.build(course).changed == []

    released.write_bytes(released.read_bytes().replace(b"42", b"43"))
    assert building.stale(course) == building.build(course).changed == [released]

    built = text.with_suffix(".ipynb")
    built.write_bytes(built.read_bytes().replace(b"6 * 7", b"7 * 7"))
    with pytest.raises(CourseError, match="cambios que no están"):
        building.build(course)
    assert b"7 * 7" in built.read_bytes()


@pytest.mark.slow
def test_a_cell_that_ends_the_kernel_is_reported(course):
    write(course, "10-x-leccion.py", LESSON + "import os; os._exit(0)\n")
    with pytest.raises(CourseError, match="10-x-leccion.py cierra Python"):
        building.build(course)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LESSON + LESSON, "2 celdas con el id"),
        (LESSON, "necesita la etiqueta"),
        (ANSWER, "sin una celda de prueba"),
        (ANSWER.replace('"solution": true', '"solution": false'), "nbgrader no acepta"),
    ],
)
def test_exercises_that_would_be_misgraded_or_leak_are_refused(course, text, said):
    write(course, "10-x-ejercicios.py", text)
    with pytest.raises(CourseError, match=said):
        building.build(course)
    assert not any(course.released.rglob("*.*"))
