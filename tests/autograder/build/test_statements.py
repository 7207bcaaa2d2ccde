"""The numbers of a by-hand exercise have one home, its statement."""

import json
import shutil

import jupytext
import numpy as np
import pytest

from autograder.base.errors import CourseError
from autograder.build import building, statements
from autograder.model.course import Course
from tests.helpers.marking import COURSE
from tutor_svd import datos
from tutor_svd._engine.check import check
from tutor_svd._engine.door import LocalDoor
from tutor_svd.unidades import EnunciadoInvalido, de_la_carpeta, ejercicios

ANSWER = """
# %% nbgrader={"grade": false, "grade_id": "f", "locked": false, "schema_version": 3, \
"solution": true}
def f():
    return 1
"""


def numbers_in(statement):
    lines = "".join(f"# {line}\n" for line in statement.splitlines())
    notebook = jupytext.reads(f"# %% [markdown]\n{lines}{ANSWER}", fmt="py:percent")
    text = COURSE.solutions / "10-x" / "10-x-ejercicios.py"
    (content,) = statements.library_file(COURSE, text, notebook).values()
    return json.loads(content)["f"]


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        (r"$$M = \begin{pmatrix} 0 & -5 \\ 2 & 0 \end{pmatrix}.$$", {"M": [[0, -5], [2, 0]]}),
        ("$$\nM=\\begin{bmatrix}\n1&2\\\\\n3&4\\\\\n\\end{bmatrix}\n$$", {"M": [[1, 2], [3, 4]]}),
        (r"$M = \begin{pmatrix} 0{,}5 & −1,5 \end{pmatrix}$", {"M": [[0.5, -1.5]]}),
        (
            r"$y = \begin{pmatrix} \frac{1}{2} \\ -\tfrac14 \\ 3/2 \end{pmatrix}$",
            {"y": [0.5, -0.25, 1.5]},
        ),
        (
            r"con $\eta = 0,25$ y $W_{0} = \begin{pmatrix} 1 & 0 \end{pmatrix}$",
            {"eta": 0.25, "W0": [[1, 0]]},
        ),
        (
            r"$$(1,\ 1), \quad (6.5, -1), \quad (0,5;\ 2).$$",
            {"puntos": [[1, 1], [6.5, -1], [0.5, 2]]},
        ),
        (r"$$M = \begin{pmatrix} a & 1 \\ 0 & 1 \end{pmatrix}$$", {}),
        (r"con $\eta = 0.1$, y no con $\eta = 1$", {}),
        (r"$\eta = \frac{15}{100}$, donde $\eta = a/b$", {"eta": 0.15}),
        (r"$$M = 2 \begin{pmatrix} 1 & 1 \\ 0 & 1 \end{pmatrix}$$", {}),
        (r"$$M = \begin{pmatrix} 1 & 1 \\ 0 & 1 \end{pmatrix}^\top$$", {}),
        (r"$$M = \begin{pmatrix} 1 & 1 \\ 0 \end{pmatrix}$$", {}),
    ],
)
def test_numbers_are_read_as_a_lecturer_writes_them_or_not_at_all(statement, found):
    assert numbers_in(statement) == found


def verdict(monkeypatch, unit, name, given, result):
    stated = {name: {symbol: np.array(value, float) for symbol, value in given.items()}}
    monkeypatch.setattr(datos, "del_enunciado", lambda _: stated)
    package = ejercicios(unit)[0].verificar.__module__.rpartition(".")[0]
    (exercise,) = [e for e in de_la_carpeta(package) if e.nombre == name]
    return check(exercise, LocalDoor(lambda: result))


SWAP, EYE = np.eye(2)[::-1], np.eye(2)
STEP = {"X": [[2, 1], [0, 1]], "Z": [[1, 0], [0, 1]], "W0": [[0, 0], [0, 0]], "eta": 0.5}
DELTA = np.array([[2, 0], [1, 1]])


@pytest.mark.parametrize(
    ("unit", "name", "given", "right", "wrong", "diagnosis"),
    [
        (
            "01",
            "svd_a_mano",
            {"M": [[0, 3], [7, 0]]},
            (SWAP, [7, 3], EYE),
            (SWAP, [49, 9], EYE),
            "σ² en lugar de σ",
        ),
        (
            "02",
            "svd_con_lapiz",
            {"M": [[3, 0], [0, 2], [0, 0]]},
            (np.eye(3), [3, 2], EYE),
            (np.eye(3), [3, 2], -EYE),
            "Signos sin emparejar",
        ),
        (
            "03",
            "rango_uno_a_mano",
            {"M": [[3, 0, 4], [0, 2, 0]]},
            ([[3, 0, 4], [0, 0, 0]], 2),
            ([[3, 0, 4], [0, 0, 0]], 4),
            "El error, al cuadrado",
        ),
        (
            "04",
            "pca_a_mano",
            {"puntos": [[4, 1], [-2, 1], [1, 2], [1, 0]]},
            ([1, 1], EYE, [6, 2 / 3]),
            ([1, 1], EYE, [4.5, 0.5]),
            "n en lugar de n − 1",
        ),
        ("05", "paso_a_mano", STEP, (EYE, DELTA, DELTA / 2), (EYE, DELTA, DELTA), "Falta la tasa"),
        (
            "06",
            "norma_minima_a_mano",
            {"X": [[1, 2], [2, 4]], "y": [5, 10]},
            [1, 2],
            [5, 0],
            "Una solución que no es la más corta",
        ),
    ],
)
def test_check_and_diagnosis_follow(monkeypatch, unit, name, given, right, wrong, diagnosis):
    assert verdict(monkeypatch, unit, name, given, right).solved
    assert verdict(monkeypatch, unit, name, given, wrong).mistake.nombre == diagnosis


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"y": [1, 2]}, "No encuentro X"),
        ({"X": [[1, 2, 3]], "y": [1]}, "forma de X"),
        ({"X": EYE, "y": [1, 2]}, "rango uno"),
    ],
)
def test_numbers_that_do_not_suit_the_exercise_are_refused(monkeypatch, given, said):
    with pytest.raises(EnunciadoInvalido, match=said):
        verdict(monkeypatch, "06", "norma_minima_a_mano", given, [1, 2])


@pytest.mark.slow
def test_the_build_wants_the_solution_to_change_with_the_statement(tmp_path):
    course, unit = Course(tmp_path), "03-eckart-young"
    shutil.copy(COURSE.root / "nbgrader_config.py", tmp_path)
    shutil.copytree(COURSE.released / "tutor_svd", course.released / "tutor_svd")
    text = course.solutions / unit / f"{unit}-ejercicios.py"
    text.parent.mkdir(parents=True)
    cells = (COURSE.solutions / unit / text.name).read_text(encoding="utf-8").split("# %%")
    kept = [cell for cell in cells if 'id="preparacion"' in cell or 'id="rango_uno_a_mano' in cell]
    changed = "# %%".join(["", *kept]).replace(r"4 & 1 & 0 \\ 3 & 2 & 5", r"3 & 0 & 4 \\ 0 & 2 & 0")
    numbers = course.released / "tutor_svd" / "datos" / "enunciados" / "03.json"
    before = numbers.read_bytes()

    text.write_text(changed, encoding="utf-8")
    with pytest.raises(CourseError, match="cambia también los de la solución"):
        building.build(course)
    assert numbers.read_bytes() == before

    solved = changed.replace("[[2, 1, 2], [4, 2, 4]]), np.sqrt(10)", "[[3, 0, 4], [0, 0, 0]]), 2")
    text.write_text(solved, encoding="utf-8")
    building.build(course)
    assert json.loads(numbers.read_bytes())["rango_uno_a_mano"] == {"M": [[3, 0, 4], [0, 2, 0]]}
    assert "image/png" in text.with_suffix(".ipynb").read_text(encoding="utf-8")
