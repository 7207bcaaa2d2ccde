"""What several exercises of the unit share."""

from tutor_svd.taller import *

TOLERANCE = 1e-6


BY_COLUMNS = OTRO_EJE.como(
    "El máximo, por columnas",
    "Buscas el máximo de cada columna, que es una clase. Hace falta una clase leída por imagen, y "
    "las imágenes son las filas.",
    "8.2",
)


def pixels(rng: Azar, n: int, d: int) -> Array:
    """Integers from 0 to 16, all different within a column."""
    return np.column_stack([rng.choice(17, n, replace=False) for _ in range(d)])


def varies(X: Array) -> Array:
    return np.ptp(X, axis=0) > 0
