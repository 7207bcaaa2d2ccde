"""Para que lo que imprimen las lecciones coincida en todos los ordenadores."""

from typing import Any

import numpy as np


def ver(decimales: int = 4, **valores: Any) -> None:
    """Imprime cada valor con su nombre, redondeado y sin «-0.»: `ver(U=U, s=s)`."""
    for name, value in valores.items():
        array = np.asarray(value)
        if array.dtype.kind == "f":
            array = array.round(decimales) + 0.0
        label = name.replace("_", " ") + " = "
        print(label + np.array2string(array, 100, decimales, suppress_small=True, prefix=label))


def signos(filas: np.ndarray) -> np.ndarray:
    """Para cada fila, el signo (±1) que hace positiva su mayor entrada en valor absoluto."""
    rows = np.atleast_2d(filas)[:, ::-1]  # a tie goes to the last entry
    largest = np.abs(rows).round(9).argmax(axis=1)
    return np.where(rows[np.arange(len(rows)), largest] < 0, -1.0, 1.0)


def fijar_signos(U: np.ndarray, s: np.ndarray, Vt: np.ndarray) -> tuple[np.ndarray, ...]:
    """La misma SVD, con la mayor entrada de cada fila de Vt positiva y U a juego."""
    right = signos(Vt)
    left = np.concatenate([right[: len(s)], signos(U.T)[len(s) :]])
    return U * left, s, Vt * right[:, None]
