"""One step of gradient descent for a linear regression."""

from collections.abc import Iterator

import numpy as np

from .dice import Dice
from .document import Formula
from .exact import matrix, number
from .problem import Answer, Part, Problema, step
from .properties import Mistake, diagnosis, wrong_entries
from .reading import as_matrix

# The result has two decimals at most, and a slip of one unit moves it by as little as 0.01.
TOLERANCE = 1e-4


class GradientProblem(Problema):
    titulo = "Un paso de descenso de gradiente"

    def _draw(self, dice: Dice) -> None:
        rows, inputs, outputs = dice.pick([(3, 1, 1), (4, 1, 1), (3, 2, 1), (4, 2, 1), (3, 1, 2)])
        while True:
            X = np.column_stack([dice.integers(-2, 3, rows, inputs), np.ones(rows, dtype=int)])
            W = dice.integers(-2, 2, inputs + 1, outputs)
            residual = dice.integers(-3, 3, rows, outputs)
            distinct = len({tuple(row) for row in X}) == rows and np.ptp(X[:, :-1], axis=0).all()
            if distinct and W.any() and (X.T @ residual).all():
                break
        # The sum of squares of X bounds σ₁², so the step always lowers the error.
        self._eta = dice.pick([n for n in (10, 5, 2, 1) if n * (X**2).sum() < 200][:2]) / 100
        self._X, self._W, self._residual = X, W, residual
        self._Z = X @ W + residual
        self._direction = X.T @ residual
        self._new = W + self._eta * self._direction
        self._givens = {"X": X, "Z": self._Z, "W": W, "eta": np.array(self._eta)}
        self._parts = [Part("W1", as_matrix(W.shape), ("w", "w_1", "w_nuevo", "pesos"))]

    def _statement(self) -> Iterator[str]:
        yield (
            "En el modelo $Z ≈ XW$, cada fila de $X$ es una observación y la última columna, de "
            "unos, corresponde al sesgo. Calcula, sin redondear, los pesos $W₁$ tras un paso de "
            "la regla delta desde $W₀$, es decir, de descenso de gradiente sobre la mitad de la "
            "suma de los cuadrados de los residuos."
        )
        yield Formula(
            f"X = {matrix(self._X)},  Z = {matrix(self._Z)},  W₀ = {matrix(self._W)},  "
            f"η = {number(self._eta)}"
        )

    def _steps(self) -> Iterator[str]:
        X, W, residual = self._X, self._W, self._residual
        yield step("Predicciones", "Son las salidas del modelo con los pesos actuales.")
        yield Formula(f"XW₀ = {matrix(X)} {matrix(W)} = {matrix(X @ W)}")
        yield step("Residuos", "A lo observado le restamos lo predicho, en ese orden.")
        yield Formula(f"Z − XW₀ = {matrix(self._Z)} − {matrix(X @ W)} = {matrix(residual)}")
        yield step(
            "La corrección",
            "Es el gradiente cambiado de signo. Su última fila, la del sesgo, suma los residuos.",
        )
        yield Formula(
            f"ΔW = Xᵀ(Z − XW₀) = {matrix(X.T)} {matrix(residual)} = {matrix(self._direction)}"
        )
        yield step("El paso", "Sumamos la corrección, multiplicada por la tasa de aprendizaje $η$.")
        yield Formula(
            f"W₁ = W₀ + η · ΔW = {matrix(W)} + {number(self._eta)} · {matrix(self._direction)} = "
            f"{matrix(self._new)}"
        )
        after = self._Z - X @ self._new
        yield step(
            "Comprobación",
            f"La suma de los cuadrados de los residuos baja de ${(residual**2).sum()}$ a "
            f"${number((after**2).sum())}$, porque los nuevos residuos son:",
        )
        yield Formula(f"Z − XW₁ = {matrix(after)}")

    def _results(self) -> Iterator[str]:
        yield Formula(
            f"Z − XW₀ = {matrix(self._residual)},  Xᵀ(Z − XW₀) = {matrix(self._direction)},  "
            f"W₁ = {matrix(self._new)}"
        )

    def _faults(self, answer: Answer) -> Iterator[str]:
        given, W, change = answer["W1"].values, self._W, self._eta * self._direction

        def equals(expected: np.ndarray) -> bool:
            return given.shape == expected.shape and np.allclose(given, expected, 0, TOLERANCE)

        if equals(self._new):
            return
        yield diagnosis(
            "5.3",
            wrong_entries("$W₁$", abs(given - self._new) > TOLERANCE),
            [
                Mistake(
                    "5.2",
                    "Has dado el paso con el signo contrario, y así el error sube. Con el residuo "
                    "$Z − XW₀$, el paso se suma: $W₁ = W₀ + η · Xᵀ(Z − XW₀)$.",
                    equals(W - change),
                ),
                Mistake(
                    "5.2",
                    "Eso es solo la corrección, multiplicada por $η$: falta sumarle $W₀$.",
                    equals(change),
                ),
                Mistake(
                    "5.2",
                    "Falta multiplicar la corrección $Xᵀ(Z − XW₀)$ por $η$.",
                    equals(W + self._direction),
                ),
                Mistake(
                    "5.2",
                    "Tu paso es el doble del correcto: el 2 de la derivada se cancela con la "
                    "mitad que lleva el error.",
                    equals(W + 2 * change),
                ),
                Mistake(
                    "5.3",
                    "Has promediado sobre las observaciones. Aquí el error es una suma, así que "
                    "el paso es $η · Xᵀ(Z − XW₀)$, sin dividir.",
                    any(
                        equals(W + factor * change / count)
                        for factor in (1, 2)
                        for count in (len(self._X), self._Z.size)
                    ),
                ),
                Mistake(
                    "5.3",
                    "Has dado la traspuesta: $W$ tiene una columna por salida, y el sesgo en la "
                    "última fila.",
                    equals(self._new.T),
                ),
            ],
        )
