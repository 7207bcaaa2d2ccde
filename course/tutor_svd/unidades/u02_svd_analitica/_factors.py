"""Judge a triple (U, s, Vt) as an SVD, and tell which part of a wrong one is sound."""

from dataclasses import dataclass, replace
from typing import Self

from tutor_svd.graficos.estilo import AZUL, ROJO, subindice
from tutor_svd.taller import *

from ._common import ACCURACY, are_eigenvectors, descending, unpaired_text


def check_svd(U: Array, s: Array, Vt: Array, A: Array, name: str, tolerance: float) -> None:
    """The definition, in the order in which the method finds things. Shapes are already right."""
    true = valores_singulares_de(A)
    exigir(s.min() >= -tolerance * true[0], "Hay un valor singular negativo.")
    exigir(
        cerca(s, descending(s), tolerance),
        "Los valores singulares no van de mayor a menor.",
        Defecto.ORDEN,
    )
    exigir(cerca(s, true, tolerance), f"Los números de s no son los valores singulares de {name}.")
    exigir(
        columnas_ortonormales(Vt.T, tolerance),
        "Las filas de Vt no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )
    exigir(
        columnas_ortonormales(U, tolerance),
        "Las columnas de U no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )
    f = Factors(U, s, Vt.T, A, tolerance).first()
    if not f.is_svd():
        i = subindice(int(norm(A @ f.V - f.U * s, axis=0).argmax()) + 1)
        reason = unpaired_text(f.unpaired()) if f.unpaired() else f"{name}v{i} no es σ{i}u{i}"
        raise Fallo(f"Los vectores son ortonormales, pero UΣVᵀ no es {name}: {reason}.")


@dataclass
class Factors:
    """An attempt at the SVD of A, with both sets of vectors in columns."""

    U: Array
    s: Array
    V: Array
    A: Array
    tolerance: float = ACCURACY

    def __post_init__(self) -> None:
        self.sigmas = valores_singulares_de(self.A)
        self.rank = int(np.sum(self.sigmas > ACCURACY * self.sigmas[0]))
        self.right_values = cerca(self.s, self.sigmas, self.tolerance)
        (m, n), p = self.A.shape, len(self.sigmas)
        self.is_thin = (self.U.shape, self.s.shape, self.V.shape) == ((m, p), (p,), (n, p))
        # Each set of vectors, with the Gram matrix that it should diagonalise.
        self.sides = (self.V, self.A.T @ self.A), (self.U, self.A @ self.A.T)

    def first(self, count: int | None = None) -> Self:
        layers = slice(len(self.sigmas) if count is None else count)
        return replace(self, U=self.U[:, layers], s=self.s[layers], V=self.V[:, layers])

    def is_orthonormal(self) -> bool:
        return all(columnas_ortonormales(Q, self.tolerance) for Q in (self.U, self.V))

    def is_svd(self, **changes: Any) -> bool:
        f = replace(self, **changes)
        return f.is_orthonormal() and cerca(f.U * f.s @ f.V.T, f.A, f.tolerance, f.sigmas[0])

    def diagonalises(self, vectors: Array, gram: Array) -> bool:
        return cerca(gram @ vectors, vectors * self.s**2, self.tolerance, abs(gram).max())

    def unpaired(self) -> list[int]:
        """The pairs with Av = −σu, if nothing else is wrong."""
        flips = np.where(np.sum(self.U * (self.A @ self.V), axis=0).real < 0, -1, 1)
        mended = self.right_values and self.is_svd(U=self.U * flips)
        return [i for i in range(self.rank) if mended and flips[i] < 0]

    def has_shuffled_vectors(self) -> bool:
        shuffled = (side for side in self.sides if not self.diagonalises(*side))
        return self.right_values and any(are_eigenvectors(*x, self.tolerance) for x in shuffled)

    def lacks_normalising(self) -> bool:
        U, V = (Q / norm(Q, axis=0) for Q in (self.U, self.V))
        return self.right_values and not self.is_orthonormal() and self.is_svd(U=U, V=V)

    def is_rounded(self) -> bool:
        """Whether it is right but for having been cut to a few decimals."""
        short = all(np.array_equal(part, part.round(5)) for part in (self.U, self.s, self.V))
        rough = replace(self, tolerance=0.04)
        return short and rough.right_values and rough.is_orthonormal() and rough.first().is_svd()


def draw_pairs(axes: Any, result: Resultado, M: Array) -> None:
    """Each uᵢ·Avᵢ beside the σᵢ that it should equal."""
    U, s, Vt = map(np.real, result)
    products = np.diag(U.T @ M @ Vt.T)
    names = [f"u{subindice(i)} y v{subindice(i)}" for i in range(1, len(s) + 1)]
    axes.bar(names, products, 0.5, color=np.where(products < 0, ROJO, AZUL), label="Tu uᵢ · Avᵢ")
    axes.plot(names, s, "k_", ms=45, mew=2, label="Lo que debería valer: σᵢ")
    axes.axhline(0, color="black", lw=0.8)
    axes.set(ylabel="Producto escalar", title="Una barra hacia abajo es una capa que se resta")
    axes.legend(markerscale=0.4)
