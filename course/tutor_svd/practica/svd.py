"""The SVD of a 2×2, 2×3 or 3×2 matrix: statement and worked solution."""

from collections.abc import Iterator

import numpy as np

from . import eigen_steps, svd_check
from .dice import Dice
from .document import Formula
from .exact import (
    SUB,
    combination,
    fraction_matrix,
    matrix,
    root,
    unit_entries,
    unit_vector,
    vector,
)
from .factors import Factors, draw_factors
from .problem import Answer, Problema, step


class MatrixProblem(Problema):
    """A problem on one matrix A. The hand method starts from its side of length 2."""

    def _draw_matrix(self, dice: Dice, shape: tuple[int, int]) -> None:
        self._factors: Factors = draw_factors(dice, max(shape))
        self.especial = self._factors.special
        self._wide = shape[0] < shape[1]
        self._A = self._upright(self._factors.matrix)
        self._givens = {"A": self._A}
        p, q = self._factors.p, self._factors.q
        self._left, self._right = (p, q) if self._wide else (q, p)
        self._gram, self._letter = ("AAᵀ", "u") if self._wide else ("AᵀA", "v")

    def _upright(self, B: np.ndarray) -> np.ndarray:
        return B if self._wide else B.T

    def _layer(self, i: int) -> str:
        numerator = self._upright(self._factors.layer_numerator(i))
        return fraction_matrix(numerator, self._factors.p_square)

    def _opening_steps(self, vectors: int) -> Iterator[str]:
        if self._A.shape == (2, 2):
            reason = "Como $A$ es cuadrada, da igual empezar por $AᵀA$ que por $AAᵀ$."
        else:
            reason = f"De $AᵀA$ y $AAᵀ$ elegimos la más pequeña, ${self._gram}$, que es de 2×2."
        yield step("La matriz de Gram", reason)
        yield eigen_steps.gram_product(self._factors, self._gram)
        yield from eigen_steps.eigenvalue_step(self._factors, self._gram)
        yield from eigen_steps.singular_value_step(self._factors)
        yield from eigen_steps.eigenvector_step(self._factors, self._gram, self._letter, vectors)
        yield step(
            "Los vectores del otro lado" if vectors == 2 else "El vector del otro lado",
            f"Usamos ${'v = Aᵀu/σ' if self._wide else 'u = Av/σ'}$, que deja los signos "
            "emparejados; resolver otro problema de autovectores no lo garantiza.",
        )
        for i in range(min(vectors, self._factors.rank)):
            yield eigen_steps.partner(self._factors, i, self._letter)

    def _milestones(self) -> Formula:
        return Formula(
            f"A = {matrix(self._A)},  {self._gram} = {matrix(eigen_steps.gram(self._factors))},  "
            f"{eigen_steps.polynomial(self._factors)} = 0"
        )


class SvdProblem(MatrixProblem):
    def _draw(self, dice: Dice) -> None:
        rows, columns = int(self.tipo[-3]), int(self.tipo[-1])
        self.titulo = f"SVD de una matriz de {rows}×{columns}"
        self._draw_matrix(dice, (rows, columns))
        self._parts = svd_check.parts(rows, columns, self._factors.rank)

    def _statement(self) -> Iterator[str]:
        form = "" if self._A.shape == (2, 2) else " Vale la SVD completa o la reducida."
        yield (
            "Calcula una descomposición en valores singulares $A = UΣVᵀ$, con los valores "
            f"singulares de mayor a menor.{form}"
        )
        yield Formula(f"A = {matrix(self._A)}")

    def _steps(self) -> Iterator[str]:
        yield from self._opening_steps(vectors=2)
        yield from self._completion()
        yield step("Resultado", "Los $u$ son las columnas de $U$, y los $v$, las filas de $Vᵀ$.")
        yield self._factorisation()
        yield " ".join(self._freedoms())
        yield step("Comprobación", "Las capas $σuvᵀ$ suman $A$.")
        ranks = range(self._factors.rank)
        symbols = " + ".join("σ#u#v#ᵀ".replace("#", SUB[i]) for i in ranks)
        yield Formula(f"{symbols} = {' + '.join(self._layer(i) for i in ranks)} = A")

    def _completion(self) -> Iterator[str]:
        q, other = self._factors.q, "v" if self._wide else "u"
        if self._factors.rank == 1:
            equation = combination(*zip(q[0] * np.sign(q[0][q[0] != 0][0]), "xyz", strict=False))
            yield step(
                "Un valor singular nulo",
                "Como $σ₂ = 0$, la matriz tiene rango 1 y no podemos dividir entre $σ₂$. Sirve "
                f"cualquier vector unitario ortogonal a ${other}₁$, o sea, con ${equation} = 0$:",
            )
            yield Formula(f"{other}₂ = {unit_vector(q[1])}")
        if len(q) == 3:
            yield step(
                "Completar la base",
                f"La SVD completa necesita un tercer vector, ortogonal a ${other}₁$ y a "
                f"${other}₂$. Su dirección la da el producto vectorial:",
            )
            yield Formula(
                f"{vector(q[0])} × {vector(q[1])} = {vector(np.cross(q[0], q[1]))},  "
                f"{other}₃ = {unit_vector(q[2])}"
            )

    def _factorisation(self) -> Formula:
        sigma = np.full(self._A.shape, "0", dtype=object)
        sigma[0, 0], sigma[1, 1] = map(root, self._factors.eigenvalues)
        return Formula(
            f"U = {matrix(unit_entries(self._left).T)},  Σ = {matrix(sigma)},  "
            f"Vᵀ = {matrix(unit_entries(self._right))}"
        )

    def _freedoms(self) -> Iterator[str]:
        if self._wide:
            yield "La SVD reducida omite la última columna de $Σ$ y la última fila de $Vᵀ$."
        elif len(self._A) == 3:
            yield "La SVD reducida omite la última columna de $U$ y la última fila de $Σ$."
        yield "También vale cambiar de signo a la vez un $u$ y su $v$."
        if self._factors.repeated:
            yield "Como $σ₁ = σ₂$, sirve cualquier otra base ortonormal en el paso 4."
        if self._factors.rank == 1 or self._A.size == 6:
            yield "Los vectores sin un $σ$ positivo solo tienen que completar una base ortonormal."

    def _results(self) -> Iterator[str]:
        yield self._milestones()
        yield self._factorisation()
        if self._factors.repeated:
            yield "Como $σ₁ = σ₂$, vale cualquier otra pareja de bases ortonormales con $Av = σu$."
        if self._factors.rank == 1:
            yield "Como $σ₂ = 0$, tras $u₁$ y $v₁$ vale completar cada base de cualquier modo."

    def _faults(self, answer: Answer) -> Iterator[str]:
        return svd_check.Judge(self._left, self._factors.eigenvalues, self._right).faults(answer)
