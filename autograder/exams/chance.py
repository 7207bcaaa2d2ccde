"""The random generator that a family's `entradas` receives. Lecturers use it, so it is Spanish."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_GAP = 1.1  # the least ratio between neighbouring singular values
_WORST_CONDITION = 30


class Azar(np.random.Generator):
    """Un generador de NumPy que además sortea datos fáciles de leer y bien condicionados."""

    def entero(self, minimo: int, maximo: int) -> int:
        """Un entero entre esos dos, ambos incluidos."""
        return int(self.integers(minimo, maximo + 1))

    def decimal(self, minimo: float, maximo: float) -> float:
        """Un número entre esos dos, con tres cifras significativas."""
        return float(f"{self.uniform(minimo, maximo):.3g}")

    def corte(self, valores: Sequence[float] | NDArray) -> float:
        """Un umbral entre dos valores seguidos de la lista, sin acercarse a ninguno."""
        posicion = self.entero(0, len(valores) - 2)
        uno, otro = valores[posicion], valores[posicion + 1]
        extremos = 0.9 * uno + 0.1 * otro, 0.1 * uno + 0.9 * otro
        return self.decimal(min(extremos), max(extremos))

    def vector(self, caso: str, longitud: int) -> NDArray:
        """Números entre −5 y 5, sin ceros: con un decimal o, en el caso "enteros", sin él."""
        signos = self.choice([-1, 1], longitud)
        if caso == "enteros":
            return signos * self.integers(1, 6, longitud)
        return signos * self.integers(1, 51, longitud) / 10

    def matriz(self, caso: str, filas: int = 0, columnas: int = 0) -> NDArray:
        """Una matriz de rango completo, con los valores singulares bien separados.

        Si no se da su forma, es pequeña en el caso "ejemplo", tiene más columnas que filas en el
        caso "ancha", y en los demás es alta o cuadrada. En el caso "enteros" no lleva decimales.
        """
        if not filas:
            formas = {"ejemplo": (4, 3), "ancha": (self.entero(3, 4), self.entero(5, 6))}
            filas, columnas = formas.get(caso, (self.entero(5, 7), self.entero(4, 5)))
        rango = min(filas, columnas)
        while True:
            U, _, Vt = np.linalg.svd(self.normal(size=(filas, columnas)), full_matrices=False)
            caida = self.uniform(0.5, 0.85, rango) ** min(1, 4 / rango)
            A = U * (self.uniform(15, 30) * np.cumprod(caida)) @ Vt
            A = A.round().astype(np.int64) if caso == "enteros" else A.round(1) + 0.0
            if rango > 6 or self.separados(A):  # tantos valores no caben separados
                return A

    def separados(self, A: NDArray, cuantos: int | None = None) -> bool:
        """Dice si sus primeros valores singulares, o todos, distan entre sí y de cero."""
        s = np.linalg.svd(A, compute_uv=False)[:cuantos]
        return bool(np.all(s[:-1] > _GAP * s[1:]) and s[0] < _WORST_CONDITION * s[-1])
