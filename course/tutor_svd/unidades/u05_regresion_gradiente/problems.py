"""Small regression problems, and what the unit's exercises share."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tutor_svd import matrices
from tutor_svd.ejercicio import ErrorTipico
from tutor_svd.excepciones import choca_en_producto, choca_por_entradas
from tutor_svd.propiedades import cerca
from tutor_svd.sintomas import alguno

Array = np.ndarray
Rng = np.random.Generator


def problem(rng: Rng, X: Array, outputs: int) -> tuple[Array, Array, Array]:
    """X, Z and W of X's type, with no zero weight or residual and a slope in every output."""
    while True:
        W = rng.choice([-2, -1, 1, 2, 3], (X.shape[1], outputs))
        residual = rng.choice([-4, -3, -2, 2, 3, 5], (len(X), outputs))
        if np.all(np.abs(X.T @ residual).max(axis=0) > 0.5):
            return X, X @ W + residual, W.astype(X.dtype)


def with_ones(rng: Rng, n: int, inputs: int) -> Array:
    columns = [rng.choice(np.arange(-3, 6), n, replace=False) for _ in range(inputs)]
    return np.column_stack([*columns, np.ones(n)])


def problems(rng: Rng) -> Iterator[tuple[str, tuple[Array, Array, Array]]]:
    yield "una entrada y una salida", problem(rng, with_ones(rng, 3, 1), 1)
    yield "varias salidas", problem(rng, with_ones(rng, 4, 2), 2)
    yield "matrices cuadradas", problem(rng, matrices.de_enteros(rng, 3, 3) * 1.0, 3)
    yield "matrices de enteros", problem(rng, matrices.de_enteros(rng, 5, 2), 3)
    yield "más pesos que observaciones", problem(rng, matrices.de_rango(rng, 2, 4), 3)
    yield "columnas dependientes", problem(rng, matrices.de_rango(rng, 5, 3, 2), 2)
    yield "una sola observación", problem(rng, with_ones(rng, 1, 2), 2)
    yield "muchas observaciones", problem(rng, rng.normal(1, 2, (14, 4)), 2)


def rate(rng: Rng, X: Array, low: float = 0.3, high: float = 0.8) -> float:
    """A learning rate that reads well, with η·σ₁² between about `low` and `high`."""
    return float(f"{rng.uniform(low, high) / np.linalg.norm(X, 2) ** 2:.2g}")


def stray_factors(Z: Array) -> set[float]:
    """What the delta rule gets multiplied by when it is taken from another book's error."""
    return {top / bottom for top in (0.5, 1, 2) for bottom in (1, len(Z), Z.size)} - {1}


def undoes_batches(
    new: Any,
    X: Array,
    Z: Array,
    W: Array,
    eta: float,
    size: int,
    starts: Any = None,
    factor: Callable[[Array], float] = lambda batch: 1,
) -> bool:
    """Whether taking back each batch's step, the last one first, leads from `new` to W."""
    V = np.asarray(new)
    for start in reversed(range(0, len(X), size) if starts is None else starts):
        inputs, outputs = X[start : start + size], Z[start : start + size]
        pull = eta * factor(outputs) * inputs.T
        V = np.linalg.solve(np.eye(len(W)) - pull @ inputs, V - pull @ outputs)
    return np.shape(new) == W.shape and cerca(V, W)


STAR = ErrorTipico(
    "* en lugar de @",
    "Con * multiplicas entrada a entrada, y aquí hace falta el producto de matrices, @.",
    "0.4",
    alguno(
        choca_por_entradas(lambda X, Z, W, *_: (X.shape, W.shape)),
        choca_por_entradas(lambda X, Z, W, *_: (X.T.shape, Z.shape)),
    ),
)
FACTOR_ORDER = ErrorTipico(
    "Un producto mal montado",
    "Con una observación en cada fila, X va siempre a la izquierda. Para predecir multiplica a W, "
    "sin trasponer ninguna de las dos; para corregir va traspuesta, y multiplica a los residuos.",
    "5.3",
    alguno(
        choca_en_producto(lambda X, Z, W, *_: (W.shape[1], len(X))),
        choca_en_producto(lambda X, Z, W, *_: W.T.shape),
        choca_en_producto(lambda X, Z, W, *_: W.shape),
        choca_en_producto(lambda X, *_: X.T.shape),
    ),
)
