"""Matrices de prueba al azar, con valores singulares bajo control."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tutor_svd import datos
from tutor_svd.taller.propiedades import centrada


def ortogonal(rng: np.random.Generator, n: int) -> np.ndarray:
    Q, R = np.linalg.qr(rng.normal(size=(n, n)))
    return Q * np.sign(np.diag(R))


def con_valores_singulares(
    rng: np.random.Generator, m: int, n: int, s: Sequence[float] | np.ndarray
) -> np.ndarray:
    """Una matriz m × n con esos valores singulares; los que falten son cero."""
    r = len(s)
    return (ortogonal(rng, m)[:, :r] * np.asarray(s)) @ ortogonal(rng, n)[:r]


def en_proporcion(rng: np.random.Generator, m: int, n: int, *proporcion: float) -> np.ndarray:
    """Una matriz m × n cuyos valores singulares son esos, por un mismo factor entre 2 y 9."""
    return con_valores_singulares(rng, m, n, rng.uniform(2, 9) * np.array(proporcion))


def valores_separados(rng: np.random.Generator, cuantos: int) -> np.ndarray:
    """Valores positivos, de mayor a menor y claramente distintos."""
    return np.cumsum(rng.uniform(0.6, 2.5, cuantos))[::-1].round(2)


def de_rango(rng: np.random.Generator, m: int, n: int, rango: int | None = None) -> np.ndarray:
    """Una matriz m × n de ese rango (completo si no se da), con valores singulares separados."""
    r = min(m, n) if rango is None else rango
    return con_valores_singulares(rng, m, n, valores_separados(rng, r))


def de_enteros(rng: np.random.Generator, m: int, n: int) -> np.ndarray:
    """Enteros de una cifra, con rango completo y valores singulares separados."""
    while True:
        A = rng.integers(-5, 10, (m, n))
        s = np.linalg.svd(A, compute_uv=False)
        if s[-1] > 0.02 * s[0] and np.all(-np.diff(s) > 0.01 * s[0]):
            return A


def de_una_nube(rng: np.random.Generator, m: int, n: int, s: Any) -> np.ndarray:
    """Una tabla m × n ya centrada, con esos valores singulares."""
    U = np.linalg.qr(centrada(rng.normal(size=(m, len(s)))))[0]
    return U * s @ ortogonal(rng, n)[: len(s)]


def de_el_nino(rng: np.random.Generator, cuantos: int) -> np.ndarray:
    """Las temperaturas de unos años de El Niño, al azar."""
    return rng.permutation(datos.el_nino().valores)[:cuantos]


def de_rango_completo(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray]]:
    """Una matriz de cada tipo, con su descripción. Las primeras se leen bien en un mensaje."""
    yield "una matriz alta", de_enteros(rng, 3, 2).astype(float)
    yield "una matriz ancha", de_enteros(rng, 2, 3).astype(float)
    yield "una matriz cuadrada", de_enteros(rng, 3, 3).astype(float)
    yield "una matriz de enteros", de_enteros(rng, 4, 3)
    a, b = valores_separados(rng, 2)
    yield (
        "una matriz con valores singulares repetidos",
        con_valores_singulares(rng, 4, 3, [a, a, b]),
    )
    yield "una matriz de una sola fila", de_rango(rng, 1, 3)
    yield "una matriz de una sola columna", de_rango(rng, 3, 1)
    yield "una matriz alta de varias columnas", de_rango(rng, int(rng.integers(7, 10)), 6)
    yield "una matriz ancha de varias filas", de_rango(rng, 5, int(rng.integers(6, 9)))


def de_rango_deficiente(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray]]:
    columna, fila = rng.integers(1, 5, 3), rng.integers(1, 5, 2) * [1, -1]
    yield "una matriz alta de rango uno", np.outer(columna, fila).astype(float)
    yield "una matriz ancha de rango deficiente", de_rango(rng, 3, 5, 2)
    yield "una matriz cuadrada de rango deficiente", de_rango(rng, 4, 4, 2)
    yield "una matriz alta de rango deficiente", de_rango(rng, 6, 4, 3)


def de_todo_tipo(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray]]:
    yield from de_rango_completo(rng)
    yield from de_rango_deficiente(rng)
