"""One step of the power iteration, and deflation."""

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import chain, column, exact, factored
from .factors import draw_factors

UNIT = "07-svd-a-gran-escala"
SQUARED = "Ese es el cuadrado de la norma: falta la raíz."


def power_step(dice: Dice) -> Variant:
    start = np.array(dice.pick([(1, 0), (0, 1)]))
    while True:
        A = dice.signed(4, 6).reshape(3, 2)
        w = A.T @ A @ start
        length = np.linalg.norm(w)
        direction = sorted(abs(w) // np.gcd(*w))
        is_neat = direction[1] <= 9 if dice.wide else direction == [3, 4]
        if is_neat and np.linalg.matrix_rank(A) == 2:
            break
    v = w / length
    sigma = np.linalg.norm(A @ v)
    return Variant(
        "Da un paso de la iteración de potencias desde $v₀$: calcula $w = Aᵀ(Av₀)$, el vector "
        "unitario $v$ de su misma dirección y sentido, y la estimación de $σ₁$ que da $‖Av‖$.",
        f"A = {exact(A)},  v₀ = {exact(start)}",
        dict(A=A, v0=start),
        [
            Ask("w", "Vector $w$", w, "7.2", [
                Wrong(v, "Ese ya es $v$: $w$ es el vector antes de normalizar."),
                Wrong(A.T @ A @ start[::-1], "Has partido de la otra columna de $A$."),
            ]),
            Ask("v", "Vector $v$", v, "7.2", [
                Wrong(w, "Falta normalizar: divide $w$ entre su norma."),
                Wrong(w / abs(w).sum(), "Divide entre la norma, no entre la suma sin signos."),
                Wrong(w / abs(w).max(), "Has dividido entre la mayor entrada, no entre la norma."),
            ], look=factored),
            Ask("sigma", "Estimación de $σ₁$", sigma, "7.2", [
                Wrong(length, "Eso es $‖w‖$, que ha pasado por $A$ y por $Aᵀ$ y tiende a $σ₁²$."),
                Wrong(sigma**2, SQUARED),
                Wrong(np.linalg.norm(A @ start), "Has usado el arranque $v₀$, no el nuevo $v$."),
            ], aliases=("s", "σ")),
        ],
        [
            Step(
                "Ida y vuelta",
                "Multiplicamos por $A$ y después por $Aᵀ$, sin formar $AᵀA$.",
                f"Av₀ = {column(A @ start)},  w = {exact(A.T)} {column(A @ start)} = {column(w)}",
            ),
            Step(
                "Normalizar",
                "Dividimos $w$ entre su norma.",
                f"‖w‖ = √{w @ w} = {exact(length)},  v = {factored(v)}",
            ),
            Step(
                "Estimar el valor singular",
                "Como $Av₁ = σ₁u₁$, la norma de $Av$ se acerca a $σ₁$, sin superarlo.",
                f"Av = {exact(A)} · {column(v)} = {column(A @ v)},  ‖Av‖ = {exact(sigma)}",
            ),
        ],
    )  # fmt: skip


def deflation(dice: Dice) -> Variant:
    while (factors := draw_factors(dice, 3)).special:
        pass
    A, s, u, v = factors.matrix.T, np.sqrt(factors.eigenvalues), factors.long[0], factors.short[0]
    layer = s[0] * np.outer(u, v)
    R = A - layer
    return Variant(
        "La iteración de potencias ha dado el primer vector singular derecho $v₁$ de $A$. Calcula "
        "$σ₁$, la matriz $R$ que queda al quitar la primera capa y, a partir de ella, $σ₂$.",
        f"A = {exact(A)},  v₁ = {factored(v)}",
        dict(A=A, v1=v),
        [
            Ask("sigma1", "Valor singular $σ₁$", s[0], "7.2", [
                Wrong(s[0] ** 2, SQUARED),
                Wrong(np.linalg.norm(A @ factors.p[0]), "Falta el factor que normaliza $v₁$."),
            ], aliases=("s1",)),
            Ask("R", "Matriz $R$", R, "7.3", [
                Wrong(A - layer / s[0], "Has restado $u₁v₁ᵀ$ sin multiplicar por $σ₁$."),
                Wrong(A - layer * s[0], "Has contado $σ₁$ dos veces: $Av₁$ ya es $σ₁u₁$."),
                Wrong(layer, "Esa es la primera capa: falta restarla de $A$."),
            ], look=factored),
            Ask("sigma2", "Valor singular $σ₂$", s[1], "7.3", [
                Wrong(s[1] ** 2, "Eso es $σ₂²$: falta la raíz."),
                Wrong(np.linalg.norm(A) - s[0], "Se restan los cuadrados: $σ₂² = ‖A‖_F² − σ₁²$."),
            ], aliases=("s2",)),
        ],
        [
            Step(
                "El primer valor singular",
                "Como $Av₁ = σ₁u₁$ y $u₁$ es unitario, $σ₁ = ‖Av₁‖$.",
                f"Av₁ = {exact(A)} · {column(v)} = {column(A @ v)},  "
                + chain("σ₁", f"√{factors.eigenvalues[0]}", exact(s[0])),
            ),
            Step(
                "Quitar la capa",
                "La primera capa es $σ₁u₁v₁ᵀ = (Av₁)v₁ᵀ$, así que no hace falta calcular $u₁$.",
                f"R = A − (Av₁)v₁ᵀ = {exact(A)} − {factored(layer)} = {factored(R)}",
            ),
            Step(
                "El segundo valor singular",
                "En $R$ solo queda una capa, y su norma de Frobenius es $σ₂$.",
                chain("σ₂ = ‖R‖_F", f"√{factors.eigenvalues[1]}", exact(s[1])),
            ),
        ],
    )  # fmt: skip


TIPOS = [
    Kind("potencias", UNIT, "Un paso de la iteración de potencias", power_step, "potencias"),
    Kind("deflación", UNIT, "Deflación", deflation, "deflacion"),
]
