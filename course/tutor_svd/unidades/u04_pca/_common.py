"""Random tables, and the cases of a PCA that is already fitted."""

from tutor_svd.taller import *

_INTEGERS = "unos datos de tipo entero"
# Observations, variables and components.
_SIZES = {
    "varias observaciones y un componente": (3, 2, 1),
    "una sola observación": (1, 3, 2),
    "tantos componentes como variables": (4, 3, 3),
    "tantas observaciones como variables": (3, 3, 2),
    "más variables que observaciones": (2, 5, 3),
    _INTEGERS: (6, 4, 2),
}
ACCURACY = 1e-6  # loose enough for the covariance route and for iterative methods


def cloud(rng: Azar, n: int, d: int, s: Any = None) -> Array:
    """A table with singular values `s` once centred; by default, well apart and of full rank."""
    if s is None:
        s = 12 * np.cumprod(rng.uniform(0.55, 0.75, min(n - 1, d)))
    return matrices.de_una_nube(rng, n, d, s) + offsets(rng, d)


def offsets(rng: Azar, d: int) -> Array:
    """Column means that are far from zero and from one another."""
    return rng.permutation(np.cumsum(rng.uniform(2, 5, d))).round(1)


def integer_cloud(rng: Azar, n: int, d: int) -> Array:
    """Integers, with a first column whose mean is not one."""
    X = (5 * cloud(rng, n, d)).round().astype(int)
    X[0, 0] += X[:, 0].sum() % n == 0
    return X


def slanted(rng: Azar, width: float = 0.5) -> Array:
    """Five points that lie across the line from the origin to their mean: easy to draw."""
    along = np.arange(-2, 3) + rng.uniform(-0.3, 0.3, 5).round(1)
    across = width * np.array([1, -1, 0, -1, 1])
    X = np.outer(along, [2, -1]) + np.outer(across, [1, 2])
    return (X + rng.uniform([5, 8], [7, 10]).round(1)).round(1)


def some_rows(rng: Azar, table: datos.Tabla, n: int) -> Array:
    return table.valores[rng.choice(len(table.valores), n, replace=False)]


def model_cases(rng: Azar, scores: bool) -> Casos:
    for kind, (n, d, k) in _SIZES.items():
        mean = offsets(rng, d)
        data = rng.uniform(-3, 6, (n, k)) if scores else rng.uniform(-3, 6, (n, d)) + mean
        data = data.round().astype(int) if kind == _INTEGERS else data.round(1)
        yield Caso(kind, data, mean, matrices.ortogonal(rng, d)[:k])
