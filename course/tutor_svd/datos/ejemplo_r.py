"""El ejemplo R de las unidades 05 y 06: una regresión inventada, de solución conocida."""

from typing import NamedTuple

import numpy as np


class Regresion(NamedTuple):
    """Entradas (con la columna de unos), salidas, pesos verdaderos y pesos de partida."""

    X: np.ndarray
    Z: np.ndarray
    W_verdadera: np.ndarray
    W0: np.ndarray


def ejemplo_r(semilla: int = 308) -> Regresion:
    """100 observaciones de 4 entradas entre −9 y 9, y 2 salidas sin ruido.

    La semilla por defecto da el sorteo de las lecciones, elegido por ser un caso típico.
    """
    rng = np.random.default_rng(semilla)
    X = np.column_stack([rng.uniform(-9, 9, (100, 4)), np.ones(100)])
    weights = rng.uniform(-1, 1, (5, 2))
    return Regresion(X, X @ weights, weights, rng.normal(0, 0.1, (5, 2)))
