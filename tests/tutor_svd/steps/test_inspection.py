"""What a student reads when the tutor has looked at the steps of an answer."""

import numpy as np
import pytest

from tests.helpers.cells import run_cell, said_of
from tests.helpers.damage import UNIT, findings_of, solved
from tests.helpers.marking import template
from tutor_svd import Tutor
from tutor_svd._engine import check
from tutor_svd._engine.clues import Clue
from tutor_svd._engine.door import LocalDoor

SHIPPED_SECONDS = check._SECONDS  # read before tests/conftest.py lifts it
THREE_BUGS = """def ajustar_pca(X, k):
    media = X.mean(axis=0)
    D = X - media
    w, P = np.linalg.eigh(np.cov(D))
    orden = np.argsort(w)
    P = P[orden]
    return media, P.T[:k], w[orden][:k]"""


def test_mending_the_line_named_leads_to_the_next():
    cell = THREE_BUGS
    for line, wrong, right in [
        (4, "cov(D)", "cov(D.T)"),
        (5, "argsort(w)", "argsort(-w)"),
        (6, "P[orden]", "P[:, orden]"),
    ]:
        said = said_of("04", "ajustar_pca", cell)
        assert f"Mira la línea {line} " in said and cell.splitlines()[line - 1].strip() in said
        assert "«D», en la línea 3, es la tabla centrada" in said
        assert "Repasa la sección" in said and right not in said
        cell = cell.replace(wrong, right)
    assert "✔" in said_of("04", "ajustar_pca", cell)


@pytest.mark.parametrize(
    ("ending", "told"), [("L.T @ L", "un cambio"), ("L.T @ L + 1", "dos cambios")]
)
def test_with_no_rule_an_edit_finds_the_line_and_is_not_told(ending, told):
    cell = f"""def polinomio_de_gram(A):
        L = A.T if len(A) == 2 else A
        G = {ending}
        b = -G[0, 0] - G[1, 0]
        return b, np.linalg.det(G)"""
    said = said_of("02", "polinomio_de_gram", cell)
    assert told in said and "G[1, 1]" not in said and "Repasa" not in said
    assert ("línea 4" if ending == "L.T @ L" else "línea 3") in said


def test_a_line_in_another_cell_is_counted_there():
    namespace = run_cell("# mi ayuda\ndef promedio(T):\n    return T.mean()")
    answer = run_cell("def centrar(X):\n    m = promedio(X)\n    return X - m, m", namespace)
    clue = Tutor("04")._check("centrar", answer["centrar"]).clue
    assert (clue.place, clue.line) == ("línea 3 de la celda, en promedio", "return T.mean()")


def test_a_wrong_earlier_exercise_takes_the_blame_and_a_right_one_does_not():
    cell = """def centrar(X):
    return X - {}, X.mean(axis=0)
def ajustar_pca(X, k):
    D, media = centrar(X)
    s, Vt = np.linalg.svd(D)[1:]
    return media, Vt[:k], s[:k]"""
    said = said_of("04", "ajustar_pca", cell.format("0"))
    assert "Arregla primero centrar" in said and "Repasa" not in said
    said = said_of("04", "ajustar_pca", cell.format("X.mean(axis=0)"))
    assert "Arregla" not in said and "línea 6" in said


def test_edits_neither_run_away_nor_touch_the_notebook():
    cell = """vistas = []
def tasa_maxima(X):
    vistas.append(X)
    n, v = 3, np.ones(X.shape[1])
    for _ in range(40):
        n = n * 2
        v = np.dot(X.T, np.dot(X, v)) / n
    return np.linalg.svd(np.c_[v, v] + 7)[1][0]"""
    namespace = run_cell(cell)
    tutor = Tutor("06")
    assert tutor._check("tasa_maxima", namespace["tasa_maxima"]).clue
    with_steps = len(namespace["vistas"])
    tutor._unit = None
    tutor._check("tasa_maxima", namespace["tasa_maxima"])
    assert len(namespace["vistas"]) == 2 * with_steps


@pytest.mark.parametrize(
    "reply",
    [None, 7, {"case": 0}, vars(Clue(999)), vars(Clue(0, "otra")), vars(Clue(0, np.eye(2)))],
)
def test_whatever_a_worker_says_of_the_steps_the_verdict_stands(reply):
    class Lying(LocalDoor):
        def inspect(self, request):
            return Clue.from_plain(reply)

    verdict = Tutor("04")._check("centrar", Lying(lambda X: (X, X[0] * 0 + 9)))
    assert not verdict.solved and verdict.mistake is None


@pytest.mark.slow
def test_the_graders_report_has_the_line_too():
    graded = findings_of(template(UNIT), {"ana": solved(ajustar_pca=THREE_BUGS)})["ana"]
    failure = next(iter(getattr(graded, "findings", graded).failures.values()))
    assert "Mira la línea 4" in failure.text and "Repasa la sección 4." in failure.text


@pytest.mark.parametrize("seconds", [SHIPPED_SECONDS, 0], ids=["as shipped", "already late"])
def test_the_shipped_deadline_leaves_room_for_a_line(monkeypatch, seconds):
    """It counts processor time, so load does not matter. Rules and indentation ignore it."""
    monkeypatch.setattr(check, "_SECONDS", seconds)
    assert "Mira la línea 4 " in said_of("04", "ajustar_pca", THREE_BUGS)
    indented = "def centrar(X):\n    m = X.mean(0)\n    if len(X) > 1:\n        X = X - m\n"
    indented += "    else:\n        X = 0 * X\n        return X, m"
    assert "La sangría" in said_of("04", "centrar", indented)
    edited = "def centrar(X):\n    m = X.mean(0)\n    D = X + m\n    return D + 0, m"
    assert ("un cambio pequeño" in said_of("04", "centrar", edited)) == bool(seconds)
