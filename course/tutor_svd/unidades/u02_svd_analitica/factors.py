"""Judge a triple (U, s, Vt) as an SVD, and tell which part of a wrong one is sound."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.linalg import norm

from tutor_svd.graficos.estilo import AZUL, ROJO, subindice
from tutor_svd.propiedades import cerca, columnas_ortonormales, exigir
from tutor_svd.unidades.u02_svd_analitica.common import (
    ACCURACY,
    Array,
    are_eigenvectors,
    descending,
    sigmas,
    unpaired_text,
)


def check_svd(U: Array, s: Array, Vt: Array, A: Array, name: str, tolerance: float) -> None:
    """The definition, in the order in which the method finds things. Shapes are already right."""
    true = sigmas(A)
    exigir(s.min() >= -tolerance * true[0], "Hay un valor singular negativo.")
    exigir(cerca(s, descending(s), tolerance), "Los valores singulares no van de mayor a menor.")
    exigir(cerca(s, true, tolerance), f"Los números de s no son los valores singulares de {name}.")
    exigir(columnas_ortonormales(Vt.T, tolerance), "Las filas de Vt no son ortonormales.")
    exigir(columnas_ortonormales(U, tolerance), "Las columnas de U no son ortonormales.")
    factors = Factors(U[:, : len(s)], s, Vt.T, A, tolerance)
    if factors.multiply_back():
        return
    if unpaired := factors.unpaired():
        reason = unpaired_text(unpaired)
    else:
        i = subindice(int(norm(A @ factors.V - factors.U * s, axis=0).argmax()) + 1)
        reason = f"{name}v{i} no es σ{i}u{i}"
    exigir(False, f"Los vectores son ortonormales, pero UΣVᵀ no es {name}: {reason}.")


@dataclass(frozen=True)
class Factors:
    """An attempt at the SVD of A, with both sets of vectors in columns."""

    U: Array
    s: Array
    V: Array
    A: Array
    tolerance: float

    @classmethod
    def read(cls, result: Any, A: Array, tolerance: float = ACCURACY) -> Self:
        U, s, Vt = (np.asarray(part) * 1.0 for part in result)
        return cls(U, s, Vt.T, A, tolerance)

    @property
    def rank(self) -> int:
        return int(np.sum(sigmas(self.A) > ACCURACY * sigmas(self.A)[0]))

    @property
    def sides(self) -> tuple[tuple[Array, Array], ...]:
        """Each set of vectors, with the Gram matrix that it should diagonalise."""
        return (self.V, self.A.T @ self.A), (self.U, self.A @ self.A.T)

    def first(self, count: int) -> Self:
        return replace(self, U=self.U[:, :count], s=self.s[:count], V=self.V[:, :count])

    def thin(self) -> Self:
        return self.first(min(self.A.shape))

    def has_thin_shapes(self) -> bool:
        (m, n), p = self.A.shape, min(self.A.shape)
        return (self.U.shape, self.s.shape, self.V.shape) == ((m, p), (p,), (n, p))

    def has_right_values(self) -> bool:
        return cerca(self.s, sigmas(self.A), self.tolerance)

    def is_orthonormal(self) -> bool:
        return all(columnas_ortonormales(Q, self.tolerance) for Q in (self.U, self.V))

    def multiply_back(self) -> bool:
        return cerca(self.U * self.s @ self.V.T, self.A, self.tolerance, sigmas(self.A)[0])

    def is_svd(self) -> bool:
        return self.is_orthonormal() and self.multiply_back()

    def diagonalises(self, vectors: Array, gram: Array) -> bool:
        return cerca(gram @ vectors, vectors * self.s**2, self.tolerance, abs(gram).max())

    def is_right_side_by_side(self) -> bool:
        """Whether U and V each solve their own eigenproblem, paired or not."""
        return self.is_orthonormal() and all(self.diagonalises(*side) for side in self.sides)

    def unpaired(self) -> list[int]:
        """The pairs with Av = −σu, if nothing else is wrong."""
        flips = np.where(np.sum(self.U * (self.A @ self.V), axis=0).real < 0, -1, 1)
        mended = replace(self, U=self.U * flips).is_svd()
        return [i for i in range(self.rank) if mended and flips[i] < 0]

    def has_shuffled_vectors(self) -> bool:
        return self.has_right_values() and any(
            are_eigenvectors(vectors, gram, self.tolerance) and not self.diagonalises(vectors, gram)
            for vectors, gram in self.sides
        )

    def lacks_normalising(self) -> bool:
        unit = replace(self, U=self.U / norm(self.U, axis=0), V=self.V / norm(self.V, axis=0))
        return self.has_right_values() and not self.is_orthonormal() and unit.is_svd()

    def null_vectors(self) -> list[Array]:
        """The uᵢ and vᵢ with σᵢ = 0, if the layers before them are right."""
        if not self.has_thin_shapes() or not self.first(self.rank).is_svd():
            return []
        return [*self.U.T[self.rank :], *self.V.T[self.rank :]]


def draw_pairs(axes: Any, result: Any, A: Array) -> None:
    """Each uᵢ·Avᵢ beside the σᵢ that it should equal."""
    factors = Factors.read(result, A).thin()
    products = np.sum(factors.U * (A @ factors.V), axis=0).real
    names = [f"u{subindice(i)} y v{subindice(i)}" for i in range(1, len(products) + 1)]
    axes.bar(names, products, 0.5, color=np.where(products < 0, ROJO, AZUL), label="Tu uᵢ · Avᵢ")
    axes.plot(names, sigmas(A), "k_", ms=45, mew=2, label="Lo que debería valer: σᵢ")
    axes.axhline(0, color="black", lw=0.8)
    axes.set(ylabel="Producto escalar", title="Una barra hacia abajo es una capa que se resta")
    axes.legend(markerscale=0.4)
