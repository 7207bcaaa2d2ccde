"""A forbidden routine is noticed by every route, and an honest answer is left alone."""

import pytest

from tests.helpers.cells import run_cell
from tutor_svd._engine.entry import LocalDoor

IMPORTS = "import scipy.linalg as sl\nfrom scipy.linalg.lapack import dgesdd as otra\n"
M = "M = np.array([[3.0, 1], [1, 2]])\n"


def called(source, forbidden=("svd", "pinv")):
    record = LocalDoor(run_cell(IMPORTS + M + source)["f"]).call((), forbidden)
    assert record.incident is None
    return record.forbidden


@pytest.mark.parametrize(
    "route",
    [
        "sl.null_space(M)",
        "sl.orth(M)",
        "sl.polar(M)",
        "sl.lapack.dgesvd(M)",
        "otra(M)",
        "sl.get_lapack_funcs(('gesvd',), (M,))[0](M)",
    ],
)
@pytest.mark.parametrize("where", ["def f():\n    return {}", "R = {}\ndef f():\n    return R"])
def test_every_route_to_the_svd_is_noticed(route, where):
    assert called(where.format(route)) == ("svd",)


@pytest.mark.parametrize(
    "source",
    [
        "P = np.linalg.pinv(M)\nR = P @ M\nR[0] *= -1\ndef f():\n    return R",
        "def g():\n    return np.linalg.pinv(M)\nR = g()\ndef f():\n    return R",
        "def f():\n    return R\nR = np.zeros((2, 2))\nR[:] = np.linalg.pinv(M)",
        "R = []\nfor fila in np.linalg.pinv(M):\n    R.append(fila)\ndef f():\n    return R",
        "def f(R=np.linalg.pinv(M)):\n    return R",
    ],
)
def test_what_was_computed_outside_the_function_is_noticed(source):
    assert "pinv" in called(source)


def test_an_earlier_cell_is_found_in_the_history():
    cells = ["R = np.linalg.pinv(np.eye(2))", "def f():\n    return R"]
    namespace = run_cell(cells[1], run_cell(cells[0]))
    namespace["_ih"] = cells
    assert "pinv" in LocalDoor(namespace["f"]).call((), ("pinv",)).forbidden


@pytest.mark.parametrize(
    "source",
    [
        "def f():\n    return np.linalg.norm(M, 2), np.linalg.matrix_rank(M), sl.norm(M, 2)",
        "def svd():\n    return M\ndef f():\n    return svd()",
        "R = np.linalg.svd(M)[0]\nR = M / 2\ndef f():\n    return R",
        "T = np.linalg.svd(M)[0]\ndef f():\n    return M.T",
        "def f():\n    return M\nprint(np.linalg.svd(f()))",
    ],
)
def test_checking_a_result_or_taking_a_norm_is_allowed(source):
    assert called(source) == ()


def test_the_singular_values_alone_may_be_allowed():
    barred = ("svd con vectores",)
    assert (
        called("def f():\n    return np.linalg.svd(M, compute_uv=False), sl.svdvals(M)", barred)
        == ()
    )
    assert called("def f():\n    return np.linalg.svd(M)", barred) == barred
