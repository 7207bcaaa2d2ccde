"""Small tables with gaps."""

from tutor_svd.taller import *


def skewed(rng: Azar, n: int, d: int) -> Array:
    """Whole numbers with one large value in each column, so that its mean is not its median."""
    X = np.column_stack([rng.choice(np.arange(1.0, 30), n, replace=False) for _ in range(d)])
    X[X.max(axis=0) == X] += rng.integers(40, 90, d)
    return X + 100 * np.arange(d)


def with_gaps(X: Array, *places: tuple[int, int]) -> Array:
    X = X.astype(float)
    for place in places:
        X[place] = np.nan
    return X
