"""Random tables, and ways of reading a symptom."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tutor_svd import datos, matrices

Array = np.ndarray
Rng = np.random.Generator

# Loose enough for the covariance route and for iterative methods.
ACCURACY = 1e-6

sea = cache(datos.el_nino)
penguins = cache(datos.pinguinos)


def offsets(rng: Rng, d: int) -> Array:
    """Column means that are far from zero and from one another."""
    return rng.permutation(np.cumsum(rng.uniform(2, 5, d))).round(1)


def cloud(rng: Rng, n: int, d: int, s: Sequence[float] | Array | None = None) -> Array:
    """A table with singular values `s` once centred; by default, well apart and of full rank."""
    if s is None:
        s = 12 * np.cumprod(rng.uniform(0.55, 0.75, min(n - 1, d)))
    noise = rng.normal(size=(n, len(s)))
    U = np.linalg.qr(noise - noise.mean(axis=0))[0]
    return (U * s) @ matrices.ortogonal(rng, d)[: len(s)] + offsets(rng, d)


def integer_cloud(rng: Rng, n: int, d: int) -> Array:
    """Integers, with a first column whose mean is not one."""
    X = (5 * cloud(rng, n, d)).round().astype(int)
    X[0, 0] += X[:, 0].sum() % n == 0
    return X


def slanted(rng: Rng, width: float = 0.5) -> Array:
    """Five points that lie across the line from the origin to their mean: easy to draw."""
    along = np.arange(-2, 3) + rng.uniform(-0.3, 0.3, 5).round(1)
    across = width * np.array([1, -1, 0, -1, 1])
    X = np.outer(along, [2, -1]) + np.outer(across, [1, 2])
    return (X + rng.uniform([5, 8], [7, 10]).round(1)).round(1)


def some_rows(rng: Rng, table: datos.Tabla, n: int) -> Array:
    return table.valores[rng.choice(len(table.valores), n, replace=False)]
