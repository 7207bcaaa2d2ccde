"""A PCA from the start, its variances, and projecting with one that is given."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import SUB, chain, column, decimal, exact, factored, squares
from ..reading import as_vector
from ..rounding import Numbers
from .bases import Basis, is_image, normalised
from .eigen_steps import eigenvalue_step, eigenvector_step, gram_step
from .factors import Factors, draw_factors
from .u03_low_rank import NO_ROOT, round_spectrum

UNIT = "04-pca"
GRAM = "X_cᵀX_c"
UNCENTRED = "Eso sale de los datos sin centrar. Resta primero la media."


def _variance_mistakes(s: np.ndarray, n: int) -> list[Wrong]:
    return [
        Wrong(s**2 / n, "Has dividido entre $n$, y se divide entre $n − 1$.", "4.1"),
        Wrong(s**2, "Has dado los $σ²$: falta dividir entre $n − 1$."),
        Wrong(s / (n - 1), "Has usado $σ$ donde va $σ²$."),
        Wrong(s, "Has usado $σ$ donde va $σ²$."),
        Wrong(s[::-1] ** 2 / (n - 1), "Son esas, pero van de mayor a menor."),
        Wrong(s**2 / (s @ s), "Esas son las proporciones de la varianza total, no las varianzas."),
    ]


def pca(dice: Dice) -> Variant:
    n = dice.pick([4, 4, 5])
    factors, mean = draw_factors(dice, n, centred=True), dice.integers(1, dice.bound(6), 2)
    # With the mean along a component, forgetting to centre would give the same directions.
    while not (factors.p @ mean).all():
        mean = dice.integers(1, dice.bound(6), 2)
    Xc, Vt, (first, second) = factors.matrix.T, factors.short, factors.eigenvalues
    X, scores, basis = Xc + mean, Xc @ Vt[0], Basis("v", GRAM, factors.p, factors.eigenvalues)
    _, raw_s, raw_Vt = np.linalg.svd(X)
    raw_Vt *= np.sign(raw_Vt[:, :1])
    variances = [
        chain(f"λ{SUB[i]}/(n − 1)", f"{value}/{n - 1}", exact(value / (n - 1)))
        for i, value in enumerate(factors.eigenvalues)
    ]
    return Variant(
        "Cada fila de $X$ es una observación. Calcula la media, los dos componentes principales "
        "(unitarios, uno por fila), sus varianzas (con $n − 1$, de mayor a menor) y las "
        "puntuaciones de las observaciones en el primer componente.",
        f"X = {exact(X)}",
        dict(X=X),
        [
            Ask("media", "Media", mean, "4.1", [
                Wrong(mean * n, "Has sumado cada columna, pero falta dividir entre $n$."),
                Wrong(mean * n / (n - 1), "Se divide entre $n$; el $n − 1$ es para las varianzas."),
            ], aliases=("medias", "mu", "μ")),
            Ask("componentes", "Componentes", Vt, "4.4", [
                *basis.mistakes(False, "Los has puesto en columnas, y van en filas.", "4.3"),
                *(Wrong(raw_Vt * [[a], [b]], UNCENTRED, "4.2") for a in (1, -1) for b in (1, -1)),
            ], look=factored, aliases=("vt",), judge=lambda rows, _: basis.fault(rows)),
            Ask("varianzas", "Varianzas", factors.eigenvalues / (n - 1), "4.3", [
                *_variance_mistakes(np.sqrt(factors.eigenvalues), n),
                Wrong(raw_s**2 / (n - 1), UNCENTRED, "4.2"),
            ], aliases=("varianza",)),
            Ask("puntuaciones", "Puntuaciones", scores, "4.3", [
                Wrong(-scores, "Tienen el signo contrario al que da el primer componente.",
                      undo=lambda given: given.times(-1)),
                *(Wrong(sign * X @ Vt[0], UNCENTRED, "4.2") for sign in (1, -1)),
            ], look=factored, aliases=("t", "t1", "z", "z1", "scores"),
                forms={"puntuaciones": lambda t: t[:, 0] if t.shape == (n, 2) else as_vector(n)(t)},
                judge=partial(_score_fault, factors)),
        ],
        [
            Step(
                "Centrar",
                "Restamos a cada columna su media.",
                f"x̄ = 1/{n} · {exact(X.sum(axis=0))} = {exact(mean)},  X_c = {exact(Xc)}",
            ),
            gram_step(
                factors,
                GRAM,
                f"El PCA es la SVD de $X_c$: los componentes son los autovectores de ${GRAM}$. "
                "Dejamos para el final la división entre $n − 1$, que la convertiría en la matriz "
                "de covarianzas $S$: así trabajamos con enteros, y los $λ$ de abajo son los $σ²$.",
            ),
            eigenvalue_step(factors, GRAM),
            eigenvector_step(factors, GRAM, "v"),
            Step(
                "Varianzas",
                "Dividimos cada autovalor entre $n − 1$.",
                ",  ".join(variances),
                note=f"El primer componente explica ${exact(first / (first + second))}$ del total."
                if second
                else "El primer componente lo explica todo, porque los puntos están alineados.",
            ),
            Step(
                "Puntuaciones",
                "Proyectamos los datos centrados sobre el primer componente.",
                f"T = X_cv₁ = {exact(Xc)} · {column(Vt[0])} = {column(scores)}",
                note="Con varianzas iguales ninguna dirección destaca: vale cualquier base "
                "ortonormal, con las puntuaciones que le correspondan."
                if factors.repeated
                else "Si cambias el signo de un componente, cambia también el de sus puntuaciones.",
            ),
        ],
        strict="Elige cada componente con la primera entrada positiva.",
        special=factors.special,
        odd_size=n == 5,
    )  # fmt: skip


def _score_fault(factors: Factors, given: Numbers, earlier: Mapping[str, Numbers]) -> str:
    """The student's components, if right, fix the sign or the basis."""
    Xc, first, own = factors.matrix.T, factors.short[0], earlier.get("componentes")
    pointed_to = given.values @ Xc  # the direction that these scores go with
    if not factors.repeated:
        side = (pointed_to if own is None else own.values[0]) @ first
        v = Numbers(first if side > 0 else -first, np.zeros(2))
    elif own is not None:
        v = own[0]
    else:
        v = normalised(Numbers(pointed_to, np.full(2, given.slack.max()))[None])[0]
    # A score worked out from a rounded component inherits its error.
    fits = v.values.any() and is_image(
        given, Xc, Numbers(v.values, v.slack + given.slack.max() / 2)
    )
    return "" if fits else "No coinciden con $X_cv₁$."


def explained(dice: Dice) -> Variant:
    s, n, k = round_spectrum(dice, 4), dice.pick([6, 9, 11, 17, 21, 26]), dice.pick([2, 3])
    variances, kept = s**2 / (n - 1), s[:k] @ s[:k]
    share = kept / (s @ s)
    return Variant(
        "Una tabla de $n$ observaciones de cuatro variables tiene, una vez centrada, los valores "
        "singulares $s$. Calcula la varianza de cada componente principal (con $n − 1$) y la "
        "proporción de la varianza total (entre 0 y 1) que explican juntos "
        "los $k$ primeros.",
        f"n = {n},  s = {exact(s)},  k = {k}",
        dict(n=n, s=s, k=k),
        [
            Ask("varianzas", "Varianzas", variances, "4.3", _variance_mistakes(s, n), look=decimal),
            Ask("proporcion", "Proporción explicada", share, "4.3", [
                Wrong(s[:k].sum() / s.sum(), "Has repartido los $σ$, y la varianza va con $σ²$."),
                Wrong(s[k - 1] ** 2 / (s @ s), "Esa es la de un solo componente: falta acumular."),
                Wrong(100 * share, "Has dado el porcentaje, y se pide la proporción."),
            ], look=decimal, decimals=3, aliases=("proporción",)),
        ],
        [
            Step(
                "Varianzas",
                "La varianza de cada componente es $λ_i = σ_i²/(n − 1)$.",
                f"λ = 1/{n - 1} · {exact(s**2)} = {decimal(variances)}",
            ),
            Step(
                "Proporción explicada",
                "Dividimos la suma de las $k$ primeras entre la de todas; el $n − 1$ se cancela.",
                f"({squares(s[:k])})/({squares(s)}) = {kept}/{s @ s} = {decimal(share)}",
            ),
        ],
    )  # fmt: skip


def projecting(dice: Dice) -> Variant:
    Q, mean = dice.orthogonal(3), dice.integers(1, 9, 3)
    c = 3 * dice.signed(dice.bound(3), 3)
    Vt, t, x = Q[:2], c[:2], np.round(mean + c @ Q)
    back, error = mean + t @ Vt, abs(c[2])
    return Variant(
        "Un PCA ya ajustado tiene media $x̄$, y sus dos primeros componentes son las filas de "
        "$V₂ᵀ$. Calcula las puntuaciones $t$ de la observación nueva $x$, la observación $x̂$ que "
        "se recupera con ellas y el error $‖x − x̂‖$.",
        f"x̄ = {exact(mean)},  V₂ᵀ = {factored(Vt)},  x = {exact(x)}",
        dict(media=mean, componentes=Vt, x=x),
        [
            Ask("t", "Puntuaciones $t$", t, "4.6", [
                Wrong(Vt @ x, UNCENTRED),
                Wrong(3 * t, "Has olvidado el factor $1/3$, que hace unitarios los componentes."),
            ], aliases=("puntuaciones",)),
            Ask("recuperada", "Observación recuperada $x̂$", back, "4.6", [
                Wrong(t @ Vt, "Esa es la observación centrada: falta sumar la media."),
                Wrong(mean + Vt @ x @ Vt, UNCENTRED),
                Wrong(Vt @ x @ Vt, "No has usado la media: se resta al ir y se suma al volver."),
            ]),
            Ask("error", "Error", error, "4.6", [
                Wrong(error**2, NO_ROOT),
                Wrong(np.linalg.norm(x - t @ Vt), "Has comparado $x$ con un $x̂$ sin la media."),
            ]),
        ],
        [
            Step(
                "Proyectar",
                "Restamos la media del ajuste y multiplicamos por cada componente.",
                f"t = V₂ᵀ(x − x̄) = {factored(Vt)} {column(x - mean)} = {column(t)}",
            ),
            Step(
                "Recuperar",
                "Combinamos los componentes con esas puntuaciones y devolvemos la media.",
                f"x̂ = x̄ + t₁v₁ + t₂v₂ = {exact(mean)} + {exact(t[0] * Vt[0])} + "
                f"{exact(t[1] * Vt[1])} = {exact(back)}",
            ),
            Step(
                "El error",
                "Lo que se pierde es perpendicular a los dos componentes.",
                f"x − x̂ = {exact(x - back)},  ‖x − x̂‖ = √{error**2} = {error}",
            ),
        ],
    )  # fmt: skip


TIPOS = [
    Kind("pca", UNIT, "PCA de unos pocos puntos", pca, "pca acp componentes"),
    Kind("varianza", UNIT, "Varianza explicada", explained, "varianza"),
    Kind("proyectar", UNIT, "Proyectar y recuperar", projecting, "proyectar proyeccion recuperar"),
]
