"""Least squares, the pseudoinverse, conditioning and ridge."""

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import SUB, chain, column, decimal, exact, factored, squares, term

UNIT = "06-minimos-cuadrados"


def line(dice: Dice) -> Variant:
    largest = dice.bound(3)
    while True:
        x, e = dice.descending(7, 4)[::-1] - 3, dice.integers(-largest, largest, 3)
        residual = np.append(e, -e.sum())
        if x.sum() and e.any() and not x @ residual and abs(e.sum()) <= largest:
            break
    X, w = np.column_stack([x, np.ones(4, dtype=int)]), dice.signed(dice.bound(4), 2)
    y, total = X @ w + residual, residual @ residual
    G, b = X.T @ X, X.T @ y
    determinant = G[0, 0] * G[1, 1] - G[0, 1] ** 2
    adjugate = np.trace(G) * np.eye(2) - G
    return Variant(
        "Ajusta por mínimos cuadrados la recta $y ≈ w₁x + w₂$ a estos cuatro puntos. Da los pesos "
        "$w = (w₁, w₂)$ y la suma de los cuadrados de los residuos.",
        f"x = {exact(x)},  y = {exact(y)}",
        dict(x=x, y=y),
        [
            Ask("w", "Pesos $w$", w, "6.1", [
                Wrong(w[::-1], "Están al revés: primero la pendiente y después el sesgo."),
                Wrong(b, "Eso es $Xᵀy$: falta resolver el sistema $XᵀXw = Xᵀy$."),
                Wrong(b / np.diag(G), "Has ajustado cada columna por separado, y eso solo vale si "
                      "son perpendiculares. Resuelve el sistema entero."),
            ], aliases=("pesos",)),
            Ask("suma", "Suma de cuadrados", total, "6.1", [
                Wrong(total**0.5, "Esa es la norma del residuo, y se pide su cuadrado."),
                Wrong(total / 4, "Ese es el error cuadrático medio, y se pide la suma."),
                Wrong(0, "Los residuos suman cero, pero sus cuadrados no."),
            ]),
        ],
        [
            Step(
                "Las ecuaciones normales",
                "Con una columna de unos en $X$, el residuo es perpendicular a las columnas cuando "
                "$XᵀXw = Xᵀy$.",
                f"X = {exact(X)},  XᵀX = {exact(G)},  Xᵀy = {column(b)}",
            ),
            Step(
                "Los pesos",
                "Resolvemos el sistema, por ejemplo con la inversa de $XᵀX$.",
                f"w = 1/{determinant} · {exact(adjugate)} {column(b)} = {column(w)}",
            ),
            Step(
                "Los residuos",
                "A lo observado le restamos lo predicho. Como comprobación, deben sumar cero.",
                f"y − Xw = {exact(y)} − {exact(X @ w)} = {exact(residual)}",
                f"‖y − Xw‖² = {squares(residual)} = {total}",
            ),
        ],
    )  # fmt: skip


def pseudoinverse(dice: Dice) -> Variant:
    while True:
        a, b, y = dice.signed(3, 3), dice.signed(3, 2), dice.integers(-5, 6, 3)
        energy = (a @ a) * (b @ b)
        is_neat = energy <= 90 and not a @ y % (a @ a)
        if b[0] > 0 and np.gcd(*b) == 1 and a @ y and (is_neat or dice.wide):
            break
    X, u, v = np.outer(a, b), a / np.linalg.norm(a), b / np.linalg.norm(b)
    P, sigma = X.T / energy, energy**0.5
    w = P @ y
    return Variant(
        "La matriz $X$ tiene rango 1. Calcula su valor singular no nulo, su pseudoinversa $X⁺$ y "
        "la solución de norma mínima del problema de mínimos cuadrados $Xw ≈ y$.",
        f"X = {exact(X)},  y = {exact(y)}",
        dict(X=X, y=y),
        [
            Ask("sigma", "Valor singular $σ₁$", sigma, "1.4", [
                Wrong(energy, "Eso es $σ₁²$: falta la raíz.", "2.2"),
            ], aliases=("s", "σ")),
            Ask("P", "Pseudoinversa $X⁺$", P, "6.2", [
                Wrong(X.T / sigma, "Eso es $v₁u₁ᵀ$: falta dividir entre $σ₁$."),
                Wrong(X.T, "Eso es $Xᵀ$, que multiplica por $σ₁$ en vez de dividir."),
                Wrong(1 / X.T, "La pseudoinversa invierte los $σ$, no las entradas."),
            ], look=factored, decimals=3, aliases=("pseudoinversa",)),
            Ask("w", "Solución $w$", w, "6.2", [
                Wrong(w * sigma, "Falta dividir entre $σ₁$."),
                Wrong(X.T @ y, "Eso es $Xᵀy$, y la solución es $X⁺y$."),
                Wrong([w @ b / b[0], 0], "Ajusta igual de bien, pero no es la de norma mínima, "
                      "que tiene la dirección de $v₁$."),
            ], aliases=("pesos",)),
        ],
        [
            Step(
                "La única capa",
                "$X$ es una columna por una fila. Al normalizarlas salen $u₁$ y $v₁$, y el "
                "producto de sus normas es $σ₁$.",
                f"X = {column(a)} {exact(b[None])},  u₁ = {factored(u)},  v₁ = {factored(v)}",
                f"σ₁ = √{a @ a} · √{b @ b} = {exact(sigma)}",
            ),
            Step(
                "La pseudoinversa",
                "Solo se invierte el valor singular no nulo: $X⁺ = v₁u₁ᵀ/σ₁$.",
                f"X⁺ = {exact(1 / sigma)} · {column(v)} · {factored(u[None])} = {factored(P)}",
            ),
            Step(
                "La solución",
                "De todos los $w$ que ajustan lo mejor posible, $X⁺y$ es el más corto.",
                f"w = X⁺y = {factored(P)} {column(y)} = {column(w)}",
            ),
        ],
    )  # fmt: skip


def conditioning(dice: Dice) -> Variant:
    # With σ₃ = 1, the best rate would be within rounding of the largest.
    while (s := dice.descending(14, 3))[0] < 2 * s[2] or s[2] == 1:
        pass
    top, bottom = s[0] ** 2, s[2] ** 2
    eta = dice.pick([n for n in (100, 50, 20, 10, 5, 2) if n * top < 2000][:3]) / 1000
    kappa, factors = s[0] / s[2], 1 - eta * s**2
    no_squares = "Has usado $σ$ donde va $σ²$."
    return Variant(
        "La matriz $X$ de una regresión tiene tres columnas y los valores singulares $s$. Calcula "
        "su número de condición, la tasa a partir de la cual la regla delta deja de converger, la "
        "tasa óptima y, con la tasa $η$, el factor (con su signo) por el que cada paso multiplica "
        "el fallo en cada dirección $v_i$.",
        f"s = {exact(s)},  η = {eta}",
        dict(s=s, eta=eta),
        [
            Ask("kappa", "Número de condición", kappa, "6.4", [
                Wrong(kappa**2, "Ese es el de $XᵀX$. El de $X$ no lleva cuadrados."),
                Wrong(1 / kappa, "Has dividido al revés: va arriba el mayor $σ$."),
                Wrong(s[0] / s[1], "Abajo va el menor $σ$, no el segundo."),
            ], aliases=("κ", "condicion", "condición")),
            Ask("maxima", "Tasa máxima", 2 / top, "6.3", [
                Wrong(2 / s[0], no_squares),
                Wrong(1 / top, "Con ella el factor de $σ₁$ es 0, y el límite está en −1."),
                Wrong(2 / bottom, "El límite lo pone el mayor $σ$; el menor marca el ritmo."),
            ], decimals=4, aliases=("máxima",)),
            Ask("optima", "Tasa óptima", 2 / (top + bottom), "6.4", [
                Wrong(2 / (s[0] + s[2]), no_squares),
                Wrong(1 / (top + bottom), "Falta el 2: los factores extremos han de ser opuestos."),
            ], decimals=4, aliases=("óptima",)),
            Ask("factores", "Factores", factors, "6.3", [
                Wrong(1 - eta * s, no_squares),
                Wrong(1 - factors, "Eso es lo que el fallo pierde, y se pide lo que conserva."),
            ], look=decimal, decimals=3),
        ],
        [
            Step(
                "Número de condición",
                "Es el mayor valor singular dividido entre el menor.",
                chain("κ = σ₁/σ₃", f"{s[0]}/{s[2]}", exact(kappa)),
            ),
            Step(
                "Tasa máxima",
                "El descenso converge mientras el factor $1 − ησ₁²$ no llegue a $−1$.",
                chain("2/σ₁²", f"2/{top}", exact(2 / top)),
            ),
            Step(
                "Tasa óptima",
                "Es la que hace opuestos los factores del mayor y del menor valor singular.",
                chain("2/(σ₁² + σ₃²)", f"2/({top} + {bottom})", exact(2 / (top + bottom))),
            ),
            Step(
                "Factores",
                "En la dirección $v_i$, cada paso multiplica el fallo por $1 − ησ_i²$.",
                f"(1, 1, 1) − {eta} · {exact(s**2)} = {decimal(factors)}",
            ),
        ],
    )  # fmt: skip


def ridge(dice: Dice) -> Variant:
    s, alpha = dice.descending(6, 3), dice.pick(range(2, 30) if dice.wide else [2, 3, 4, 6, 9])
    plain = dice.signed(3, 3)
    b, filters = s * plain, s**2 / (s**2 + alpha)
    c = filters * plain
    return Variant(
        "La matriz $X$ tiene los valores singulares $s$, y $b$ reúne los productos $u_i · y$. Para "
        "la regresión ridge, que minimiza $‖Xw − y‖² + α‖w‖²$, calcula los filtros $f_i$ y las "
        "coordenadas $c_i$ de la solución $w = c₁v₁ + c₂v₂ + c₃v₃$.",
        f"s = {exact(s)},  b = {exact(b)},  α = {alpha}",
        dict(s=s, b=b, alfa=alpha),
        [
            Ask("filtros", "Filtros $f$", filters, "6.6", [
                Wrong(s / (s + alpha), "Has usado $σ$ donde va $σ²$."),
                Wrong(s**2 / (s**2 + alpha**2), "En el filtro, $α$ no va al cuadrado."),
                Wrong(s / (s**2 + alpha), "Eso es $f_i/σ_i$, lo que multiplica a $u_i · y$."),
                Wrong(1 - filters, "Eso es lo que el filtro quita, y se pide lo que deja pasar."),
            ], aliases=("f",)),
            Ask("c", "Coordenadas $c$", c, "6.6", [
                Wrong(plain, "Esas son las de mínimos cuadrados: falta multiplicar por el filtro."),
                Wrong(filters * b, "Has filtrado $u_i · y$, pero falta dividir entre $σ_i$."),
                Wrong(b / (s + alpha), "La penalización se suma a $σ²$, no a $σ$."),
            ], aliases=("coordenadas",)),
        ],
        [
            Step(
                "Los filtros",
                "Son $f_i = σ_i²/(σ_i² + α)$: cuanto menor es $σ_i$, menos dejan pasar.",
                ",  ".join(
                    chain(f"f{n}", f"{value}/({value} + {alpha})", exact(f))
                    for n, value, f in zip(SUB, s**2, filters, strict=False)
                ),
            ),
            Step(
                "Las coordenadas",
                "Cada filtro multiplica a la coordenada de mínimos cuadrados, $(u_i · y)/σ_i$.",
                ",  ".join(
                    f"c{SUB[i]} = {exact(filters[i])} · {term(b[i])}/{s[i]} = {exact(c[i])}"
                    for i in range(3)
                ),
            ),
        ],
    )  # fmt: skip


TIPOS = [
    Kind("mínimos cuadrados", UNIT, "Una recta de mínimos cuadrados", line, "minimos recta"),
    Kind(
        "pseudoinversa", UNIT, "Pseudoinversa y norma mínima", pseudoinverse, "pseudoinversa pinv"
    ),
    Kind("condición", UNIT, "Condición y tasa de aprendizaje", conditioning, "condicion tasa"),
    Kind("ridge", UNIT, "Los filtros de ridge", ridge, "ridge filtros"),
]
