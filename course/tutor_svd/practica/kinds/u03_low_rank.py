"""Best approximations of low rank: the matrix, its errors, and choosing k."""

from functools import partial

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import SUB, chain, column, decimal, exact, factored, squares
from ..rounding import Numbers
from .eigen_steps import singular_steps
from .factors import draw_factors

UNIT = "03-eckart-young"
NO_ROOT = "Has dado el cuadrado del error: falta la raíz."
NO_SQUARES = "Has repartido la suma de los $σ$, y la energía se reparte con sus cuadrados."
NOT_UNIQUE = (
    "Como $σ₁ = σ₂$, no es la única: vale $Avvᵀ$ con cualquier $v$ unitario del espacio de filas "
    "de $A$, y todas tienen el mismo error."
)


def rank_one(dice: Dice) -> Variant:
    rows, columns = dice.pick([(2, 2), (2, 3), (3, 2)])
    factors, wide = draw_factors(dice, max(rows, columns)), rows < columns
    A, s = factors.matrix if wide else factors.matrix.T, np.sqrt(factors.eigenvalues)
    u, v = (factors.short[0], factors.long[0])[:: 1 if wide else -1]
    best = s[0] * np.outer(u, v)
    wrong = [
        Wrong(-best, "Tu matriz es $−A₁$: los signos de $u₁$ y $v₁$ no están emparejados. "
              "Calcula $u₁ = Av₁/σ₁$.", "2.4"),
        Wrong(best * s[0], "Has multiplicado $u₁v₁ᵀ$ por el autovalor $λ₁$, y va multiplicado por "
              "$σ₁ = √λ₁$.", "2.2"),
        Wrong(best / s[0], "Tu matriz es $u₁v₁ᵀ$: falta multiplicar por $σ₁$."),
        Wrong(A, "Esa es la propia $A$, que tiene rango 2."),
        Wrong(best.T, "Has dado la traspuesta: en $σ₁u₁v₁ᵀ$, el vector $u₁$ va a la izquierda.",
              "1.4"),
    ]  # fmt: skip
    if s[1]:
        wrong.append(Wrong(A - best, "Esa es la capa del menor valor singular, no la del mayor."))
    return Variant(
        "Encuentra una matriz $A₁$ de rango 1 que esté lo más cerca posible de $A$ en la norma de "
        "Frobenius, y calcula el error $‖A − A₁‖_F$.",
        f"A = {exact(A)}",
        dict(A=A),
        [
            Ask("A1", "Matriz $A₁$", best, "3.1", wrong, look=factored,
                aliases=("a_1", "ak", "a", "aproximacion", "aproximación"),
                judge=partial(_any_best, A) if factors.repeated else None),
            Ask("error", "Error", s[1], "3.2", [
                Wrong(s[1] ** 2, NO_ROOT),
                Wrong(s[0], "Has dado $σ₁$, que mide lo que conservas, no lo que descartas."),
            ], aliases=("e", "err")),
        ],
        [
            *singular_steps(factors, wide, count=1),
            Step(
                "La primera capa",
                "Por el teorema de Eckart–Young, es la mejor aproximación de rango 1.",
                f"A₁ = σ₁u₁v₁ᵀ = {exact(s[0])} · {column(u)} · {factored(v[None])} = "
                + factored(best),
                note=NOT_UNIQUE if factors.repeated else "",
            ),
            Step(
                "El error",
                "Lo que queda fuera es la segunda capa, cuya norma es $σ₂$.",
                f"A − A₁ = {factored(A - best)},  ‖A − A₁‖_F = σ₂ = {exact(s[1])}",
            ),
        ],
        special=factors.special,
        odd_size=rows == columns,
    )  # fmt: skip


def _any_best(A: np.ndarray, given: Numbers, _: object) -> str:
    """With σ₁ = σ₂, projecting A on any direction of its short side is as good."""
    B, typed = (A, given.values) if len(A) == 2 else (A.T, given.values.T)
    projector = typed @ B.T
    longest = projector[:, np.argmax((projector**2).sum(axis=0))]
    # The direction comes from rounded entries too, which doubles their error.
    allowed = 2 * given.slack.max()
    if longest.any():
        nearest = np.outer(longest, longest) / (longest @ longest) @ B
        if (abs(typed - nearest) <= allowed).all():
            return ""
    return "No es de la forma $σ₁u₁v₁ᵀ$."


def round_spectrum(dice: Dice, count: int) -> np.ndarray:
    """Distinct singular values whose shares of the energy are short decimals."""
    totals = (100, 125, 200, 250, 400, 500, 625, 800, 1000)
    while True:
        rest = dice.descending(16, count - 1)
        first = np.sqrt(np.maximum(np.array(totals) - rest @ rest, 0))
        if len(first := first[(first % 1 == 0) & (first > rest[0])]):
            return np.array([int(dice.pick(list(first))), *rest])


def errors(dice: Dice) -> Variant:
    s, k = round_spectrum(dice, 6), dice.pick([2, 3])
    total, lost, Ak = s @ s, s[k:] @ s[k:], f"A{SUB[k - 1]}"
    energy = 1 - lost / total
    off_by_one = "Has contado una capa de menos: lo que se descarta empieza después de $σ_k$."
    return Variant(
        "Una matriz $A$ tiene los valores singulares $s$, y $A_k$ es su mejor aproximación de "
        "rango $k$. Calcula el error de $A_k$ en la norma espectral y en la de Frobenius, y la "
        "fracción de la energía que conserva (entre 0 y 1).",
        f"s = {exact(s)},  k = {k}",
        dict(s=s, k=k),
        [
            Ask("espectral", "Error espectral", s[k], "3.2", [
                Wrong(s[k - 1], off_by_one),
                Wrong(lost**0.5, "Ese es el de Frobenius; se pide el mayor $σ$ descartado."),
            ]),
            Ask("frobenius", "Error de Frobenius", lost**0.5, "3.2", [
                Wrong(lost, NO_ROOT),
                Wrong(s[k:].sum(), "Has sumado los $σ$ descartados, y se suman sus cuadrados."),
                Wrong(np.linalg.norm(s[k - 1 :]), off_by_one),
            ]),
            Ask("energia", "Energía conservada", energy, "3.5", [
                Wrong(s[:k].sum() / s.sum(), NO_SQUARES),
                Wrong(1 - energy, "Esa es la fracción que se pierde."),
                Wrong(100 * energy, "Has dado el porcentaje, y se pide la fracción."),
            ], look=decimal, decimals=3, aliases=("energía",)),
        ],
        [
            Step(
                "Error espectral",
                "$A − A_k$ es la suma de las capas descartadas, y su norma espectral es el mayor "
                "de sus valores singulares.",
                f"‖A − {Ak}‖₂ = σ{SUB[k]} = {s[k]}",
            ),
            Step(
                "Error de Frobenius",
                "Es la raíz de la suma de los cuadrados de los $σ$ descartados.",
                chain(f"‖A − {Ak}‖_F", f"√({squares(s[k:])})", f"√{lost}", exact(lost**0.5)),
            ),
            Step(
                "Energía",
                "A cada capa le toca $σ_i²$. Dividimos lo que reúnen las $k$ primeras entre el "
                "total.",
                f"({squares(s[:k])})/({total - lost} + {lost}) = {total - lost}/{total} = "
                + decimal(energy),
            ),
        ],
    )  # fmt: skip


def choosing_k(dice: Dice) -> Variant:
    while True:
        s, threshold = round_spectrum(dice, 6), dice.pick([0.8, 0.85, 0.9, 0.95])
        energy, shares = np.cumsum(s**2) / (s @ s), np.cumsum(s) / s.sum()
        k, trap = (int(np.argmax(curve >= threshold)) + 1 for curve in (energy, shares))
        if 2 <= k <= 4 and trap != k and abs(energy - threshold).min() > 0.005:
            break
    m, n = (10 * side for side in dice.shuffled(range(2, 13))[:2])
    most, even = (m * n - 1) // (m + n), m * n / (m + n)
    return Variant(
        "Los valores singulares no nulos de una imagen de $m × n$ píxeles son $s$. Halla el menor "
        "$k$ que conserva al menos la fracción $f$ de la energía, y cuántos números ocupan esas "
        "$k$ capas si guardas $U_kΣ_k$ y $V_kᵀ$. ¿Cuál es el mayor número de capas que, guardadas "
        "así, ocuparían menos que una imagen de ese tamaño?",
        f"m = {m},  n = {n},  s = {exact(s)},  f = {threshold}",
        dict(m=m, n=n, s=s, umbral=threshold),
        [
            Ask("k", "Menor $k$", k, "3.5", [
                Wrong(trap, NO_SQUARES),
                Wrong(k - 1, "Con esas capas aún no se llega al umbral: falta la que lo supera."),
            ]),
            Ask("numeros", "Números guardados", k * (m + n), "3.6", [
                Wrong(k * (m + n + 1), "Has contado los $σ$ aparte, y ya van dentro de $U_kΣ_k$."),
                Wrong(k * m * n, "Una capa no se guarda entera: bastan una columna y una fila."),
                Wrong(trap * (m + n), NO_SQUARES, "3.5"),
            ], aliases=("números",)),
            Ask("maximo", "Máximo de capas con ahorro", most, "3.6", [
                Wrong(most + 1, "Con esas capas ya no se ahorra: hace falta $k(m + n) < mn$."),
                Wrong(min(m, n), "Ese es el mayor rango posible, y el ahorro se acaba antes."),
            ], aliases=("máximo",)),
        ],
        [
            Step(
                "Energía acumulada",
                "Acumulamos los cuadrados de los $σ$ y dividimos entre su suma.",
                f"1/{s @ s} · {exact(np.cumsum(s**2))} = {decimal(energy)}",
                note=f"La primera fracción que alcanza ${threshold}$ es la de $k = {k}$.",
            ),
            Step(
                "Lo que ocupa",
                "Cada capa cuesta una columna de $m$ números y una fila de $n$.",
                f"k(m + n) = {k} · {m + n} = {k * (m + n)}",
            ),
            Step(
                "El punto de equilibrio",
                "Hay ahorro mientras $k(m + n) < mn$.",
                f"mn/(m + n) = {m * n}/{m + n} {'≈' if even % 1 else '='} {round(even, 2):g}",
                note=f"El mayor entero que queda por debajo es ${most}$.",
            ),
        ],
    )  # fmt: skip


TIPOS = [
    Kind(
        "rango 1", UNIT, "Mejor aproximación de rango 1", rank_one, "rango rank aproximacion eckart"
    ),
    Kind("errores", UNIT, "El error de truncar", errors, "errores truncar truncamiento"),
    Kind(
        "elegir k", UNIT, "Elegir k y contar lo que ocupa", choosing_k, "elegir comprimir energia"
    ),
]
