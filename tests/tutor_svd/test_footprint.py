"""The door drops some guards for an answer that only computes with NumPy, and for no other."""

import math
import random

import numpy as np
import pytest
import sklearn.decomposition  # noqa: F401

from tutor_svd._engine.door import LocalDoor
from tutor_svd._engine.footprint import Footprint, footprint

X = np.array([[1.0, 0, 1], [2, 3, 0], [5, 1, 1]])
IMPORT = "from sklearn.decomposition import PCA\n"


def answer(source):
    namespace = {"np": np, "math": math}
    exec(source, namespace)
    return namespace["f"]


@pytest.mark.parametrize(
    "source",
    [
        "def f(X): return np.linalg.svd(X - X.mean(axis=0))[1] / math.sqrt(2)",
        "TOL = 1e-9\ndef g(X, k=None): return X > TOL\ndef f(X): return [g(row) for row in X]",
        "def f(X): return f(X[1:]) if len(X) else 0",
        f"{IMPORT}def other(X): return PCA().fit(X)\ndef f(X): return X.T @ X",
    ],
)
def test_plain_numpy_only_computes(source):
    assert footprint(answer(source)) is Footprint.COMPUTES


def test_numpys_random_numbers_lead_to_no_other_library():
    assert footprint(answer("def f(n): return np.random.normal(size=n)")) is Footprint.DRAWS


@pytest.mark.parametrize(
    "source",
    [
        f"{IMPORT}def f(X): PCA(1).fit(X)",
        f"{IMPORT}model = PCA(1)\ndef f(X): model.fit(X)",
        f"{IMPORT}fit = PCA(1).fit\ndef f(X): [fit(X) for _ in range(1)]",
        f"{IMPORT}models = [PCA(1)]\ndef f(X): models[0].fit(X)",
        f"{IMPORT}def g(X): PCA(1).fit(X)\ndef f(X): g(X)",
        f"{IMPORT}def f(X): PCA(1).fit(X)\nold = f\ndef f(X): old(X)",
        f"{IMPORT}def f(X, kind=PCA): kind(1).fit(X)",
        f"{IMPORT}def f(X, *, kind=PCA): kind(1).fit(X)",
        f"{IMPORT}def make(kind): return lambda X: kind(1).fit(X)\nf = make(PCA)",
        f"{IMPORT}def f(X): f.kind(1).fit(X)\nf.kind = PCA",
        f"{IMPORT}def f(X): globals()['PCA'](1).fit(X)",
        f"{IMPORT}def f(X): eval('PCA')(1).fit(X)",
        "import sklearn as sk\ndef f(X): sk.decomposition.PCA(1).fit(X)",
        "def f(X):\n    import sklearn as sk\n    sk.decomposition.PCA(1).fit(X)",
        "def f(X): __import__('sklearn').decomposition.PCA(1).fit(X)",
        "from sklearn.utils.extmath import randomized_svd\ndef f(X): randomized_svd(X, 1)",
    ],
)
def test_scikit_learn_is_noticed_by_any_route(source):
    assert LocalDoor(answer(source)).call((X,), ("sklearn",)).forbidden == ("sklearn",)


@pytest.mark.parametrize(
    "source",
    [
        "def f(): return np.random.rand()",
        "from numpy.random import rand\ndef f(): return rand()",
        "from random import random as azar\ndef f(): return azar()",
        "def g(): return np.random.rand()\ndef f(): return g()",
        "rng = np.random.default_rng()\ndef f(): return rng.normal()",
        "def f():\n    from random import gauss\n    return gauss(0, 1)",
    ],
)
def test_each_call_draws_the_same_numbers_by_any_route(source):
    door = LocalDoor(answer(source))
    first, second = (record.value for record in door.call_each([(), ()], ()))
    assert first == second and isinstance(first, float)


def test_so_it_does_through_a_rebound_library(monkeypatch):
    monkeypatch.setattr(np, "cbrt", random.random)
    first, second = LocalDoor(answer("def f(): return np.cbrt()")).call_each([(), ()], ())
    assert first.value == second.value and isinstance(first.value, float)


@pytest.mark.parametrize("slip", ["np.mean = m", "del np.mean", "setattr(np, 'mean', m)"])
def test_what_one_call_rebinds_does_not_reach_the_next(slip):
    door = LocalDoor(answer(f"def f(X):\n    m = np.mean(X)\n    {slip}\n    return m"))
    with door.checking():
        assert [record.value for record in door.call_each([(X,), (X,)], ())] == [X.mean()] * 2
