"""The error of a linear regression, and one step of gradient descent."""

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import chain, decimal, exact, squares

UNIT = "05-regresion-gradiente"
MODEL = (
    "En el modelo $Z ≈ XW$, cada fila de $X$ es una observación y la última columna, de unos, "
    "corresponde al sesgo. "
)


def _regression(dice: Dice, rows: int, inputs: int, outputs: int) -> tuple[np.ndarray, ...]:
    while True:
        X = np.column_stack([dice.integers(-2, 3, rows, inputs), np.ones(rows, dtype=int)])
        W = dice.integers(-2, 2, inputs + 1, outputs)
        residual = dice.integers(-dice.bound(3), dice.bound(3), rows, outputs)
        distinct = len({tuple(row) for row in X}) == rows and np.ptp(X[:, :-1], axis=0).all()
        if distinct and W.any() and (X.T @ residual).all():
            return X, X @ W + residual, W, residual


def _residual_steps(X: np.ndarray, Z: np.ndarray, W: np.ndarray, name: str) -> list[Step]:
    return [
        Step(
            "Predicciones",
            "Son las salidas del modelo con los pesos actuales.",
            f"X{name} = {exact(X)} {exact(W)} = {exact(X @ W)}",
        ),
        Step(
            "Residuos",
            "A lo observado le restamos lo predicho, en ese orden.",
            f"Z − X{name} = {exact(Z)} − {exact(X @ W)} = {exact(Z - X @ W)}",
        ),
    ]


def descent(dice: Dice) -> Variant:
    size = dice.pick([(3, 1, 1), (4, 1, 1), (3, 2, 1), (4, 2, 1), (3, 1, 2)])
    X, Z, W, residual = _regression(dice, *size)
    # The sum of squares of X bounds σ₁², so the step always lowers the error.
    eta = dice.pick([n for n in (10, 5, 2, 1) if n * (X**2).sum() < 200][:2]) / 100
    direction = X.T @ residual
    change = eta * direction
    new = W + change
    after = Z - X @ new
    averaged = "Has promediado. Aquí el error es una suma, y la corrección no se divide entre nada."
    return Variant(
        MODEL + "Calcula los pesos $W₁$ tras un paso de la regla delta desde $W₀$, "
        "es decir, de descenso de gradiente sobre la mitad de la suma de los cuadrados de los "
        "residuos.",
        f"X = {exact(X)},  Z = {exact(Z)},  W₀ = {exact(W)},  η = {eta}",
        dict(X=X, Z=Z, W=W, eta=eta),
        [
            Ask("W1", "Pesos $W₁$", new, "5.3", [
                Wrong(W - change, "Has dado el paso con el signo contrario, y así el error sube. "
                      "Con el residuo $Z − XW₀$, el paso se suma.", "5.2"),
                Wrong(change, "Eso es solo la corrección por $η$: falta sumarle $W₀$.", "5.2"),
                Wrong(W + direction, "Falta multiplicar la corrección por $η$.", "5.2"),
                Wrong(W + 2 * change, "Tu paso es el doble del correcto: el 2 de la derivada se "
                      "cancela con la mitad que lleva el error.", "5.2"),
                *(Wrong(W + f * change / n, averaged) for f in (1, 2) for n in (len(X), Z.size)),
                Wrong(new.T, "Has dado la traspuesta: $W$ tiene una columna por salida."),
            ], look=decimal, decimals=3, aliases=("w", "w_1", "w_nuevo", "pesos")),
        ],
        [
            *_residual_steps(X, Z, W, "W₀"),
            Step(
                "La corrección",
                "Es el gradiente cambiado de signo, $ΔW = Xᵀ(Z − XW₀)$. Su última fila, la del "
                "sesgo, suma los residuos.",
                f"ΔW = {exact(X.T)} {exact(residual)} = {exact(direction)}",
            ),
            Step(
                "El paso",
                "Sumamos la corrección, multiplicada por la tasa de aprendizaje $η$.",
                f"W₁ = W₀ + η · ΔW = {exact(W)} + {eta} · {exact(direction)} = {decimal(new)}",
                note=f"La suma de los cuadrados de los residuos baja de ${(residual**2).sum()}$ a "
                f"${decimal((after**2).sum())}$.",
            ),
        ],
        odd_size=size != (3, 2, 1),
    )  # fmt: skip


def mean_error(dice: Dice) -> Variant:
    X, Z, W, residual = _regression(dice, 3, 1, 2)
    while not W.all():
        X, Z, W, residual = _regression(dice, 3, 1, 2)
    total = (residual**2).sum()
    return Variant(
        MODEL + "Calcula los residuos (lo observado menos lo predicho) y el error cuadrático "
        "medio de los pesos $W$, que promedia los cuadrados de todos los residuos.",
        f"X = {exact(X)},  Z = {exact(Z)},  W = {exact(W)}",
        dict(X=X, Z=Z, W=W),
        [
            Ask("residuos", "Residuos", residual, "5.3", [
                Wrong(-residual, "Has restado al revés: el residuo es $Z − XW$.", "5.1"),
                Wrong(residual + W[-1], "Falta el sesgo, que es la última fila de $W$."),
                Wrong(X @ W, "Esas son las predicciones: falta restarlas de $Z$."),
            ]),
            Ask("ecm", "Error cuadrático medio", total / 6, "5.3", [
                Wrong(total, "Esa es la suma de los cuadrados: falta promediar."),
                Wrong(total / 3, "Has dividido entre las 3 observaciones, y hay 6 residuos."),
                Wrong((total / 6) ** 0.5, "Sobra la raíz: el ECM es una media de cuadrados."),
                Wrong(abs(residual).mean(), "Has promediado valores absolutos, no cuadrados."),
            ], aliases=("error",)),
        ],
        [
            *_residual_steps(X, Z, W, "W"),
            Step(
                "La media",
                "Sumamos los cuadrados de los residuos y dividimos entre cuántos son, $nq$.",
                chain("ECM", f"({squares(residual)})/6", f"{total}/6", exact(total / 6)),
            ),
        ],
    )  # fmt: skip


TIPOS = [
    Kind("gradiente", UNIT, "Un paso de descenso de gradiente", descent,
         "gradiente descenso regresion paso"),
    Kind("ecm", UNIT, "Residuos y error cuadrático medio", mean_error, "ecm residuos"),
]  # fmt: skip
