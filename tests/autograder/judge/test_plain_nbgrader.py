"""A unit written as in plain nbgrader: values, assertions, and code that is marked by hand."""

import copy
import re

import pytest

from autograder.base.errors import CourseError
from autograder.model.course import Course
from autograder.model.remarks import sentences
from autograder.model.template import Template
from tests.helpers.classroom import save
from tests.helpers.damage import edited, findings_of, points

STUB = "raise NotImplementedError()"


def cell(name, source, solution=False, points=None, tags=()):
    nbgrader = {"grade_id": name, "solution": solution, "grade": points is not None}
    metadata = {"tags": tags} if tags else {"nbgrader": nbgrader | {"points": points or 0}}
    return {"id": name, "cell_type": "code", "metadata": metadata, "source": source}


def hidden(source):
    return f"\n### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS"


PAIR = "def escalar(x, por=2):\n    return x * por\ndef resumen(x):\n    return {'n': len(x)}"
ROOT = "def raiz(x):\n    if x < 0:\n        raise ValueError\n    return np.sqrt(x)"
DESCENT = "def bajar(g, x):\n    for _ in range(200):\n        x = x - g(x) / 10\n    return x"
PLOT = "import matplotlib.pyplot as plt\nplt.plot(s); plt.show()\nplt.plot(-s)\ns.max()"
CELLS = [
    cell("preparacion", "import numpy as np\ns = np.array([3.0, 2, 1])", tags=["preparacion"]),
    cell("ejercicio-1", "k90 = 3", solution=True),
    cell("prueba-1", "assert isinstance(k90, int)" + hidden("assert k90 == 3"), points=1),
    cell("pareja", PAIR, solution=True),
    cell(
        "prueba-2",
        "A = np.eye(2)\nnp.testing.assert_allclose(escalar(A, por=k90), k90 * np.eye(2))"
        + hidden("assert resumen(A) == {'n': 2}"),
        points=1,
    ),
    cell("demo", "B = np.diag(s)", tags=["demostracion"]),
    cell("raiz", ROOT, solution=True),
    cell(
        "prueba-3",
        "assert raiz(A.sum() + B[1, 1]).round() == 2\n"
        "np.testing.assert_raises(ValueError, raiz, -1)",
        points=1,
    ),
    cell("bajar", DESCENT, solution=True),
    cell("prueba-4", "A = 9\nassert abs(bajar(lambda x: x - raiz(A), x=0.0) - 3) < 1e-6", points=1),
    cell("dibujo", PLOT, solution=True, points=2),
]
RIGHT = {c["id"]: c["source"] for c in CELLS if c["metadata"].get("nbgrader", {}).get("solution")}


def unit_of(cells):
    released = copy.deepcopy(cells)
    for each in released:
        is_answer = each["metadata"].get("nbgrader", {}).get("solution")
        each["source"] = STUB if is_answer else re.sub(r"(?s)\n### BEGIN.*", "", each["source"])
    return Template("04-pca", {"cells": cells}, {"cells": released})


UNIT = unit_of(CELLS)


def answered(**changes):
    nb = copy.deepcopy(UNIT.released)
    for name, source in (RIGHT | changes).items():
        edited(nb, name, source=source)
    return nb


# The tests that each one fails.
FAILING = {
    "bien": (answered(), []),
    "valor": (answered(**{"ejercicio-1": "k90 = 2"}), ["prueba-1"]),
    "valor-reutilizado": (answered(dibujo=f"k90 = 'otro'\n{PLOT}"), []),
    "con-lambda": (answered(pareja=PAIR + "\nescalar = lambda x, por: x * por"), []),
    "modifica": (answered(pareja=PAIR.replace("return x * por", "x *= 0; return x")), ["prueba-2"]),
    "oculta": (answered(pareja=PAIR.replace("len(x)", "x")), ["prueba-2"]),
    "no-lanza": (answered(raiz="def raiz(x):\n    return np.sqrt(x)"), ["prueba-3"]),
    "arrastra": (answered(raiz=STUB), ["prueba-3"]),
    "en-blanco": (UNIT.released, ["prueba-1", "prueba-2", "prueba-3", "prueba-4"]),
}


@pytest.fixture(scope="module")
def found():
    notebooks = {name: case[0] for name, case in FAILING.items()}
    notebooks["objeto"] = answered(pareja=PAIR.replace("{'n': len(x)}", "object()"))
    return findings_of(UNIT, notebooks)


@pytest.mark.slow
@pytest.mark.parametrize("name", FAILING)
def test_assertions_are_marked_like_any_other_test(found, name):
    findings, failed = found[name], FAILING[name][1]
    assert (list(findings.failures), points(findings)) == (failed, 4 - len(failed)), findings
    assert not findings.review and "Se omite" not in str(sentences(findings.notes))


@pytest.mark.slow
def test_a_failure_quotes_the_visible_assertion_and_never_a_hidden_one(found):
    assert "assert_raises(ValueError" in found["no-lanza"].failures["prueba-3"].text
    assert found["valor"].failures["prueba-1"].text == "Falla una prueba oculta."
    assert "k90 == 3" in found["valor"].evidence["prueba-1"]
    assert not any(failure.attempted for failure in found["en-blanco"].failures.values())


@pytest.mark.slow
def test_a_result_that_cannot_reach_the_test_goes_to_a_person(found):
    assert "objeto" in str(found["objeto"].review[0])


@pytest.mark.slow
def test_hand_marked_code_waits_with_its_plots_and_output(found):
    findings = found["bien"]
    assert (findings.scores["dibujo"], findings.answers["dibujo"]) == (None, PLOT)
    assert [uri[:27] for uri in findings.pictures["dibujo"]] == ["data:image/png;base64,iVBOR"] * 2
    assert "3.0" in findings.evidence["dibujo"]
    assert found["en-blanco"].scores["dibujo"] == 0


@pytest.mark.slow
def test_hand_marked_code_that_reads_a_missing_table_shows_what_was_saved():
    nb = answered()
    own = next(each for each in nb["cells"] if each["id"] == "dibujo")
    own["source"] = f"{PLOT}\nprint(open('mi_tabla.csv').read())"
    figure = {"data": {"image/png": "iVBORw0K", "text/plain": "<Figure size 640x480>"}}
    table = {"data": {"text/plain": "error 0.57", "text/html": "<td>error</td><td>0.57</td>"}}
    own["outputs"] = [{"name": "stdout", "text": "fila\n" * 500}, table, figure, figure, figure]
    own["execution_count"] = 1
    findings = findings_of(unit_of(CELLS), {"": nb})[""]
    assert findings.evidence["dibujo"].endswith("fila\nerror 0.57")
    assert findings.pictures["dibujo"] == ["data:image/png;base64,iVBORw0K"] * 3
    assert "Se omite" not in str(sentences(findings.notes))


@pytest.mark.slow
def test_a_test_that_needs_the_students_process_gives_no_mark():
    source = "open('raiz.txt', 'w').close()\nassert existe('raiz.txt')"
    exists = "def existe(name):\n    return __import__('os').path.exists(name)"
    unit = unit_of([*CELLS, cell("existe", exists, solution=True), cell("p", source, points=1)])
    nb = answered()
    nb["cells"].append(cell("existe", exists, solution=True))
    findings = findings_of(unit, {"": nb})[""]
    assert findings.scores["p"] is None and "Ni la solución" in str(findings.review[0])


@pytest.mark.slow
def test_a_test_of_an_earlier_exercise_gives_a_blank_nothing():
    added = [cell("otra", "def otra():\n    return 1", solution=True)]
    added.append(cell("p", "assert callable(otra)" + hidden("assert raiz(4) == 2"), points=1))
    unit = unit_of(CELLS + added)
    assert points(findings_of(unit, {"": unit.released})[""]) == 0


@pytest.mark.slow
def test_the_units_data_reaches_both_and_the_hidden_data_only_the_judge(tmp_path, monkeypatch):
    given, secret = save(tmp_path / "a", b"1 2"), save(tmp_path / "b", b"3")
    monkeypatch.setattr(Course, "data_files", lambda *_: {"datos/tabla.csv": given})
    monkeypatch.setattr(Course, "hidden_data_files", lambda *_: {"suma.csv": secret})
    read = "import numpy as np\nT = np.loadtxt('datos/tabla.csv')"
    unit = unit_of(
        [
            cell("preparacion", read, tags=["preparacion"]),
            cell("suma", "suma = T.sum()", solution=True),
            cell(
                "p", "assert suma > 0" + hidden("assert suma == np.loadtxt('suma.csv')"), points=1
            ),
        ]
    )
    spy = edited(
        {"cells": copy.deepcopy(unit.cells)}, "suma", source="suma = np.loadtxt('suma.csv')"
    )
    right = {"cells": unit.solved_cells, "beside": {"datos/tabla.csv": "5 5"}}
    found = findings_of(unit, {"bien": right, "espia": spy})
    assert (points(found["bien"]), points(found["espia"])) == (1, 0)


def test_the_unit_is_accepted_with_its_points():
    UNIT.validate()
    assert [(item.points, item.written, item.is_code) for item in UNIT.items] == [
        *[(1, False, True)] * 4,
        (2, True, True),
    ]


@pytest.mark.parametrize(
    ("added", "said"),
    [
        ([cell("p", "assert s.size", points=1)], "respuesta automática"),
        ([cell("r", "x = 1", solution=True)], "sin una celda de prueba"),
        ([cell("r", "x = 1", solution=True), cell("p", "assert y", points=1)], "no define"),
    ],
)
def test_what_would_be_marked_otherwise_than_meant_is_refused(added, said):
    with pytest.raises(CourseError, match=said):
        unit_of(CELLS + added).validate()
