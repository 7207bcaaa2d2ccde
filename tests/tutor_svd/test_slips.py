"""A beginner's slips, in an answer or in a call to the tutor, get true advice."""

from unittest import mock

import numpy as np
import pytest

from autograder.worker import limits
from tests.helpers.cells import run_cell, said_of
from tutor_svd import Tutor
from tutor_svd._engine import entry, patience

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")
RIGHT = "def centrar(X):\n    return X - X.mean(0), X.mean(0)\n"


def centrar(body):
    return said_of("04", "centrar", "def centrar(X):\n    " + body.replace("\n", "\n    "))


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("return np.array([[2, -1] [2, -2]])", "falta la coma"),
        ("return np.array([[2, -1]\n    [2, -2]])", "falta la coma"),
        ("M = [[2, -1], [2, -2]]\nreturn M[0, 1]", "Una lista de Python"),
        ("for i in X[0] / 2:\n    X[:i]", "llega otra cosa"),
        ("s = X[0]\nfor i in s:\n    return s[:i]", "i toma los valores de s"),
        ("return X[len(X) / 2]", "La división /"),
        ("return np.array([2, -1], [2, -2])", "corchetes exteriores"),
        ("return np.array([2, -1], [2, -2], [1, 1])", "corchetes exteriores"),
        ("return np.array(2, 1)", "corchetes exteriores"),
        ("return np.array([[2 -1], [2, -2]])", "[2 -1] es una resta"),
        ("return X - X.mean, 0", "faltan los paréntesis que la llaman"),
        ("return 0.1 * [[5, -7]]", "Una lista de Python"),
        ("return np.diag[X]", "corchetes tras una función"),
        ("for i in len(X):\n    pass", "está range"),
        ("return np.dot(X.T, X, np.ones((9, 9)))", "solo dos factores"),
        ("sum = 0\nreturn sum(X)", "sum ya no es la función de Python"),
        ("raise NotImplementedError()\nreturn X, X", "Borra la línea raise"),
        ("media = X.mean(0)\nraise NotImplementedError()", "Borra la línea raise"),
        ("return X / norm(X), 0", "nombre completo: np.linalg.norm"),
        ("return X - mean(X, 0), 0", "nombre completo: np.mean"),
    ],
)
def test_a_slip_is_explained(body, advice):
    said = centrar(body)
    assert advice in said and "línea def" not in said and "sin intentar" not in said


def test_a_rebinding_that_breaks_the_answer_is_named():
    with mock.patch.object(np, "mean", 3):
        assert "np.mean ya no es" in centrar("return X - np.mean(X, 0), X.mean(0)")
    with np.errstate(all="raise"):
        assert "np.seterr" in centrar("return X / 0")


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while len(X):\n    for x in X:\n        x + 1",
        "while True:\n    try:\n        X + 1\n    except:\n        pass",
    ],
)
def test_an_endless_loop_is_stopped_at_its_line(loop):
    assert patience.SECONDS == limits.TEST_SECONDS
    with mock.patch("tutor_svd.tutor.SECONDS", 0.05), mock.patch.object(patience, "_GRACE", 30):
        said = centrar(f"print('empiezo')\n{loop}")
    for text in ("sin terminar", "línea 3", loop.splitlines()[0], "    empiezo"):
        assert text in said


def test_the_stop_button_shows_the_line_and_still_stops_the_notebook(capsys):
    answer = run_cell("def centrar(X):\n    print('voy')\n    raise KeyboardInterrupt")["centrar"]
    with pytest.raises(KeyboardInterrupt) as stop:
        Tutor("04").comprobar("centrar", answer)
    said = capsys.readouterr().out
    assert "interrumpido" in said and "línea 3" in said and "voy" in said
    assert stop.value._render_traceback_() == ["Ejecución interrumpida."]


def test_an_unwritten_exercise_is_named_to_the_one_that_calls_it():
    cell = "def centrar(X):\n    raise NotImplementedError()\n"
    assert "sin intentar" in said_of("04", "centrar", cell)
    cell += "def ajustar_pca(X, k):\n    return centrar(X)"
    assert "primero centrar" in said_of("04", "ajustar_pca", cell)


@pytest.mark.parametrize(
    ("call", "help"),
    [
        ("tutor.pista()", 'tutor.pista("centrar", 1)'),
        ("tutor.pista(2)", "Falta el nombre"),
        ("tutor.pista('centrar', '2')", "Pista 2 de"),
        ("tutor.comprobar()", 'tutor.comprobar("centrar", centrar)'),
        ("tutor.comprobar('sentrar', centrar)", "ningún ejercicio llamado sentrar"),
        ("tutor.comprobar('proyectar', centrar)", "con las pruebas de proyectar"),
        ("tutor.comprobar('centrar', centrar, 'a')", "no tiene la parte"),
        ("tutor.comprobar('centrar', centrar(np.eye(2)))", "sin paréntesis"),
        ("tutor.comprobar(centrar)", "✔ centrar"),
        ("tutor.progreso()", "1 de 8"),
        ("tutor.progreso(globals)", "… proyectar: sin ejecutar"),
        ("tutor.progreso({})", "Aún no has ejecutado"),
    ],
)
def test_a_hurried_call_gets_help(call, help, capsys):
    run_cell(RIGHT + call, {"np": np, "tutor": Tutor("04")})
    assert help in capsys.readouterr().out


def test_a_lecturers_tests_count_in_the_summary(capsys):
    namespace = run_cell(RIGHT + "k90, k99 = 3, 4\ndef traza(A):\n    raise NotImplementedError()")
    tests = {name: f"assert {name} == 3" for name in ("k90", "k99", "k50")}
    Tutor("04").progreso(namespace, pruebas=tests | {"traza": "assert traza(np.eye(2)) == 2"})
    said = capsys.readouterr().out
    for text in ("2 de 12", "✔ k90", "✘ k99", "k50: sin ejecutar", "○ traza"):
        assert text in said


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("a = 1\nb = (", "no llega a cerrarse"),
        ("a = 1\n  b = 2", "sangría"),
        ("a = 1\nb < a", "b &lt; a"),
    ],
)
def test_an_error_in_a_cell_is_explained_for_a_page(cell, advice):
    with pytest.raises((SyntaxError, NameError)) as raised:
        run_cell(cell)
    html = entry.error_html(raised.value)
    assert advice in html and "línea 2" in html
