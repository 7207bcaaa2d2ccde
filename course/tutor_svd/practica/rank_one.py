"""The best rank-one approximation of a small matrix, and its error."""

from collections.abc import Iterator

import numpy as np

from .dice import Dice
from .document import Formula
from .exact import column, matrix, root, scaled
from .problem import Answer, Part, step
from .properties import Mistake, diagnosis, wrong_entries
from .reading import as_matrix, as_vector
from .rounding import Numbers
from .svd import MatrixProblem

NOT_UNIQUE = (
    "Como $σ₁ = σ₂$, la mejor aproximación no es única: vale $Avvᵀ$ con cualquier $v$ unitario "
    "del espacio de filas de $A$, y todas tienen el mismo error."
)


class RankOneProblem(MatrixProblem):
    titulo = "Mejor aproximación de rango 1"

    def _draw(self, dice: Dice) -> None:
        shape = dice.pick([(2, 2), (2, 3), (3, 2)])
        self._draw_matrix(dice, shape)
        self._parts = [
            Part("A1", as_matrix(shape), ("a_1", "ak", "a", "aproximacion", "aproximación")),
            Part("error", as_vector(1), ("e", "err")),
        ]

    def _statement(self) -> Iterator[str]:
        yield (
            "Encuentra una matriz $A₁$ de rango 1 que esté lo más cerca posible de $A$ en la norma "
            "de Frobenius, y calcula el error $‖A − A₁‖_F$."
        )
        yield Formula(f"A = {matrix(self._A)}")

    def _steps(self) -> Iterator[str]:
        first, second = self._factors.eigenvalues
        u, v = self._left[0], self._right[0]
        yield (
            "Por el teorema de Eckart–Young, la respuesta es la primera capa de la SVD, "
            "$A₁ = σ₁u₁v₁ᵀ$. Solo hace falta el primer par de vectores singulares."
        )
        yield from self._opening_steps(vectors=1)
        yield step("La primera capa", "Al multiplicar desaparecen las raíces.")
        yield Formula(
            f"A₁ = σ₁u₁v₁ᵀ = {root(first)} · {scaled(u @ u, column(u))} · "
            f"{scaled(v @ v, matrix([v]))} = {self._layer(0)}"
        )
        if self._factors.repeated:
            yield NOT_UNIQUE
        if second:
            yield step("El error", "Lo que queda fuera es la segunda capa, cuya norma es $σ₂$.")
            yield Formula(f"A − A₁ = {self._layer(1)},  ‖A − A₁‖_F = σ₂ = {root(second)}")
        else:
            yield step("El error", "La matriz ya tenía rango 1, así que $A₁ = A$.")
            yield Formula("‖A − A₁‖_F = σ₂ = 0")

    def _results(self) -> Iterator[str]:
        yield self._milestones()
        yield Formula(
            f"A₁ = {self._layer(0)},  ‖A − A₁‖_F = σ₂ = {root(self._factors.eigenvalues[1])}"
        )
        if self._factors.repeated:
            yield NOT_UNIQUE

    def _layer_values(self, i: int) -> np.ndarray:
        return self._upright(self._factors.layer_numerator(i)) / self._factors.p_square

    def _is_another_best(self, A1: Numbers) -> bool:
        """With σ₁ = σ₂, projecting A on any direction of its short side is as good."""
        B, typed = self._factors.matrix, self._upright(A1.values)
        projector = typed @ B.T / self._factors.eigenvalues[0]
        longest = projector[:, np.argmax((projector**2).sum(axis=0))]
        if not longest.any():
            return False
        nearest = np.outer(longest, longest) / (longest @ longest) @ B
        # The direction comes from rounded entries too, which doubles their error.
        return bool((abs(typed - nearest) <= 2 * A1.slack.max()).all())

    def _faults(self, answer: Answer) -> Iterator[str]:
        first, second = self._factors.eigenvalues
        best, A1, error = self._layer_values(0), answer.get("A1"), answer.get("error")
        if A1 is not None and not (
            self._is_another_best(A1) if self._factors.repeated else A1.equals(best)
        ):
            yield diagnosis(
                "3.1",
                "$A₁$ no es de la forma $σ₁u₁v₁ᵀ$."
                if self._factors.repeated
                else wrong_entries("$A₁$", A1.differs(best)),
                [
                    Mistake(
                        "2.4",
                        "Tu matriz es $−A₁$: los signos de $u₁$ y $v₁$ no están emparejados. "
                        "Calcula $u₁ = Av₁/σ₁$.",
                        A1.equals(-best),
                    ),
                    Mistake(
                        "2.2",
                        "Has multiplicado $u₁v₁ᵀ$ por el autovalor $λ₁$, y va multiplicado por $σ₁ "
                        "= √λ₁$.",
                        A1.equals(best * first**0.5),
                    ),
                    Mistake(
                        "3.1",
                        "Tu matriz es $u₁v₁ᵀ$: falta multiplicar por $σ₁$.",
                        A1.equals(best / first**0.5),
                    ),
                    Mistake(
                        "3.1",
                        "Esa es la capa del menor valor singular. La mejor aproximación conserva "
                        "la del mayor.",
                        second > 0 and A1.equals(self._layer_values(1)),
                    ),
                    Mistake("3.1", "Esa es la propia $A$, que tiene rango 2.", A1.equals(self._A)),
                    Mistake(
                        "1.4",
                        "Tu matriz es la traspuesta de $A₁$: la capa es $σ₁u₁v₁ᵀ$, con $u₁$ a la "
                        "izquierda.",
                        best.shape == (2, 2) and A1.equals(best.T),
                    ),
                ],
            )
        if error is not None and not error.equals(second**0.5):
            yield diagnosis(
                "3.2",
                "El `error` no coincide con $‖A − A₁‖_F$.",
                [
                    Mistake(
                        "3.2",
                        "Has dado el cuadrado del error, $λ₂$: falta la raíz.",
                        error.equals(second),
                    ),
                    Mistake(
                        "3.2",
                        "Como error has dado $σ₁$, que mide lo que conservas. El error mide lo que "
                        "descartas.",
                        error.equals(first**0.5),
                    ),
                ],
            )
