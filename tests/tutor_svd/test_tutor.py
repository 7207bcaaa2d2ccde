"""What the tutor does for any exercise: the door, its general diagnoses, and how they read."""

import random
import subprocess
import sys
from unittest import mock

import numpy as np
import pytest
import scipy.linalg
from numpy.linalg import svd as descomponer

from tests.helpers.marking import COURSE
from tutor_svd import Tutor
from tutor_svd._engine.check import check
from tutor_svd._engine.door import LocalDoor
from tutor_svd.taller import SIN_SVD
from tutor_svd.unidades import ejercicios

A = np.array([[1.0, 0, 1], [2, 3, 0]])
CENTRAR = ejercicios("04")[0]


def svd(matrix):
    return matrix


def with_sklearn(matrix):
    from sklearn.decomposition import PCA

    return PCA(1).fit(matrix).components_


def only_imports_sklearn(matrix):
    import sklearn.manifold  # noqa: F401


def hiding_the_error(matrix):
    try:
        np.linalg.svd(matrix[0])
    except np.linalg.LinAlgError:
        return None


@pytest.mark.parametrize(
    ("answer", "caught"),
    [
        (descomponer, "svd"),
        (lambda A: getattr(np.linalg, "s" + "vd")(A), "svd"),
        (lambda A: scipy.linalg.svd(A), "svd"),
        (lambda A: scipy.linalg.svdvals(A), "svdvals"),
        (lambda A: np.linalg.pinv(A), "pinv"),
        (lambda A: np.apply_along_axis(lambda row: descomponer([row])[1], 1, A), "svd"),
        (hiding_the_error, "svd"),
        (with_sklearn, "sklearn"),
        (lambda A: np.linalg.norm(A, 2) + np.linalg.matrix_rank(A) + np.linalg.cond(A), None),
        (lambda A: scipy.linalg.null_space(A), "svd"),
        (lambda A: svd(A), None),
        (only_imports_sklearn, None),
    ],
)
@pytest.mark.parametrize("seconds", [None, 600], ids=["in a worker", "in a notebook"])
def test_forbidden_routines_are_known_by_what_is_called(answer, caught, seconds):
    forbidden = LocalDoor(answer, seconds).call((A,), SIN_SVD).forbidden
    assert caught in forbidden if caught else not forbidden


def test_a_check_leaves_every_random_state_alone(capsys):
    namespace = {"np": np, "random": random, "rng": np.random.default_rng(1)}
    exec("def centrar(X): print(rng.random(), np.random.rand(), random.random())", namespace)

    def draws(between):
        np.random.seed(5)
        random.seed(5)
        namespace["rng"] = np.random.default_rng(5)
        between()
        return np.random.rand(), random.random(), namespace["rng"].random()

    assert draws(lambda: Tutor("4").comprobar("centrar", namespace["centrar"])) == draws(dict)
    assert "print en lugar de return" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("answer", "named"),
    [
        (lambda X: (X - X.mean(0), X.mean(0) + 1), "Uno de más"),
        (lambda X: (2 * (X - X.mean(0)), X.mean(0)), "Sobra un factor 2"),
        (lambda X: ((X - X.mean(0)).T, X.mean(0)), "Filas por columnas"),
        (lambda X: ((X - X.mean(0)).round(4), X.mean(0).round(4)), "Resultado redondeado"),
        (lambda X: (2 * (X - X.mean(0)), X.mean(0) + 1), None),
        (lambda X: (np.zeros(X.shape), np.zeros(X.shape[1])), None),
    ],
)
def test_a_result_one_step_from_right_is_named_and_no_other(answer, named):
    verdict = check(CENTRAR, LocalDoor(answer))
    assert not verdict.solved
    assert (verdict.mistake and verdict.mistake.nombre) == named


def test_an_error_shows_the_students_line_and_none_of_ours(capsys):
    def centrar(X):
        return X - mediaa  # noqa: F821

    Tutor("04").comprobar("centrar", centrar)
    said = capsys.readouterr().out
    assert "return X - mediaa" in said and "mediaa no está definido" in said
    assert "tutor_svd" not in said and "Traceback" not in said


def test_progress_and_hints(capsys):
    tutor = Tutor("04")
    tutor.progreso({"centrar": lambda X: (X - X.mean(0), X.mean(0)), "proyectar": 3})
    for number in (1, 9):
        tutor.pista("centrar", number)
    tutor.pista("sentrar")
    said = capsys.readouterr().out
    for text in ("1 de 8", "✔ centrar", "✘ proyectar", "… recuperar", "Pista 1", "de la 1 a la"):
        assert text in said
    assert "ningún ejercicio llamado sentrar" in said


def test_the_library_starts_with_numpy_alone():
    code = (
        "import sys, tutor_svd\n"
        f"for unit in {COURSE.units()}: tutor_svd.Tutor(unit)\n"
        "print({'matplotlib', 'sklearn', 'sympy', 'scipy', 'autograder'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("module", "name"),
    [(np.random, "seed"), (random, "seed"), (np, "asarray"), (np, "abs"), (np, "random")],
)
def test_the_tutor_outlives_a_rebound_library_and_leaves_it_so(module, name, capsys):
    with mock.patch.object(module, name, 42), np.errstate(all="raise"):
        Tutor("04").comprobar("centrar", lambda X: (X - X.mean(0), X.mean(0)))
        Tutor("04").comprobar("centrar", lambda X: (X - X.mean(), X.mean(0)))
        left = getattr(module, name), np.geterr()["divide"]
    said = capsys.readouterr().out
    assert "✔ centrar" in said and "Una sola media" in said
    assert left == (42, "raise")


def test_an_answer_that_rebinds_a_library_harms_nothing():
    def centrar(X):
        np.random.seed = np.asarray = 0
        return X - X.mean(0), X.mean(0)

    assert Tutor("04").resuelto("centrar", centrar) and callable(np.random.seed)


def test_a_remembered_verdict_serves_only_the_very_same_result():
    def right(X):
        return X - X.mean(axis=0), X.mean(axis=0)

    def solves(change):
        return check(CENTRAR, LocalDoor(lambda X: change(X, *right(X))), diagnose=False).solved

    assert solves(lambda X, Xc, mean: (Xc, mean))
    assert not solves(lambda X, Xc, mean: (Xc, mean[None]))
    assert not solves(lambda X, Xc, mean: (Xc, mean.view(np.int64)))
    assert not solves(lambda X, Xc, mean: (X.fill(0), Xc, mean)[1:])
    assert solves(lambda X, Xc, mean: (Xc, mean))
