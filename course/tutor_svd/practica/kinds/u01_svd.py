"""Reading and using an SVD that is given."""

import math

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import column, decimal, exact, factored, squares

UNIT = "01-svd"
V_FOR_VT = "Has usado $V$ en lugar de $Vᵀ$: los vectores $v$ son las filas de $Vᵀ$."


def image(dice: Dice) -> Variant:
    U, Vt, s = dice.orthogonal(2), dice.orthogonal(2), dice.descending(6, 2)
    c = 5 * dice.signed(dice.bound(2), 2)
    x, S, y = np.round(Vt.T @ c), np.diag(s), U @ (s * c)
    return Variant(
        "Sea $A = UΣVᵀ$. Sin formar $A$, calcula las coordenadas $c$ de $x$ en la base $v₁, v₂$ "
        "y la imagen $Ax$.",
        f"U = {factored(U)},  Σ = {exact(S)},  Vᵀ = {factored(Vt)},  x = {exact(x)}",
        dict(U=U, s=s, Vt=Vt, x=x),
        [
            Ask("c", "Coordenadas $c$", c, "1.2", [
                Wrong(Vt.T @ x, V_FOR_VT, "1.3"),
                Wrong(U.T @ x, "Esas son las coordenadas en la base de los $u$, la de llegada."),
            ]),
            Ask("Ax", "Imagen $Ax$", y, "1.2", [
                Wrong(U @ S @ Vt.T @ x, V_FOR_VT, "1.3"),
                Wrong(Vt @ S @ U @ x, "Has empezado por $U$, y el primero en actuar es $Vᵀ$."),
                Wrong(U @ c, "Falta estirar: multiplica cada coordenada por su $σ$."),
                Wrong(s * c, "Falta el último giro: multiplica por $U$."),
            ]),
        ],
        [
            Step(
                "Girar",
                "El primer factor que actúa es $Vᵀ$, que da las coordenadas $c_i = v_i · x$.",
                f"c = Vᵀx = {factored(Vt)} {column(x)} = {column(c)}",
            ),
            Step(
                "Estirar",
                "Cada coordenada se multiplica por su valor singular.",
                f"Σc = {exact(S)} {column(c)} = {column(s * c)}",
            ),
            Step(
                "Girar otra vez",
                "El resultado son las coordenadas de $Ax$ en la base de las columnas de $U$.",
                f"Ax = UΣc = {factored(U)} {column(s * c)} = {column(y)}",
            ),
        ],
    )  # fmt: skip


def layers(dice: Dice) -> Variant:
    U, Vt = dice.orthogonal(3)[:, :2], dice.orthogonal(2)
    s = 3 * dice.descending(dice.bound(5), 2)
    first, second = (s[i] * np.outer(U[:, i], Vt[i]) for i in range(2))
    A = first + second
    working = [
        f"σ{n}u{n}v{n}ᵀ = {s[i]} · {column(U[:, i])} · {factored(Vt[[i]])} = {decimal(layer)}"
        for i, n, layer in ((0, "₁", first), (1, "₂", second))
    ]
    return Variant(
        "Esta es la SVD reducida de una matriz $A$. Calcula su primera capa y reconstruye $A$.",
        f"U = {factored(U)},  Σ = {exact(np.diag(s))},  Vᵀ = {factored(Vt)}",
        dict(U=U, s=s, Vt=Vt),
        [
            Ask("capa", "Primera capa", first, "1.4", [
                Wrong(s[0] * np.outer(U[:, 0], Vt[:, 0]), V_FOR_VT, "1.3"),
                Wrong(first / s[0], "Eso es $u₁v₁ᵀ$: falta multiplicar por $σ₁$."),
                Wrong(second, "Esa es la segunda capa. La primera es la del mayor $σ$."),
            ], look=decimal),
            Ask("A", "Matriz $A$", A, "1.4", [
                Wrong(U * s @ Vt.T, V_FOR_VT, "1.3"),
                Wrong(U @ Vt, "Eso es $UVᵀ$: faltan los valores singulares."),
                Wrong(U @ Vt * s, "Has calculado $UVᵀΣ$, y $Σ$ va en medio."),
            ], look=decimal),
        ],
        [
            Step(
                "Las capas",
                "La capa $σ_iu_iv_iᵀ$ multiplica una columna de $U$ por una fila de $Vᵀ$ y por su "
                "valor singular.",
                *working,
            ),
            Step(
                "La suma",
                "La matriz es la suma de sus capas.",
                f"A = {decimal(first)} + {decimal(second)} = {decimal(A)}",
            ),
        ],
    )  # fmt: skip


def norms(dice: Dice) -> Variant:
    while True:
        rank = dice.pick([2, 3, 4, 5] if dice.wide else [3, 4])
        if dice.wide:
            m, n = dice.pick([6, 7]), dice.pick(range(8, 40))
        else:
            m, n = dice.shuffled(range(5, 10))[:2]
        positive = dice.descending(dice.bound(14), rank)
        energy = int(positive @ positive)
        has_whole_root = math.isqrt(energy) ** 2 == energy
        if (has_whole_root or dice.wide) and min(m, n) <= 7 and n != 2 * rank:
            break
    s = np.pad(positive, (0, min(m, n) - rank))
    return Variant(
        "Una matriz $A$ de $m$ filas y $n$ columnas tiene los valores singulares $s$. Halla su "
        "rango, la dimensión de su núcleo, su norma espectral (el mayor $‖Ax‖$ con $x$ unitario) "
        "y su norma de Frobenius (la raíz de la suma de los cuadrados de sus entradas, que no "
        "cambia al multiplicar por matrices ortogonales).",
        f"m = {m},  n = {n},  s = {exact(s)}",
        dict(m=m, n=n, s=s),
        [
            Ask("rango", "Rango", rank, "1.6", [
                Wrong(len(s), "Has contado todos los valores singulares, y los nulos no cuentan."),
            ]),
            Ask("nucleo", "Dimensión del núcleo", n - rank, "1.6", [
                Wrong(m - rank, "Has restado el rango del número de filas. El núcleo está hecho de "
                      "vectores $x$, que tienen tantas entradas como columnas hay."),
            ], aliases=("núcleo",)),
            Ask("espectral", "Norma espectral", s[0], "1.2", [
                Wrong(s[0] ** 2, "Eso es $σ₁²$. El mayor estiramiento es $σ₁$, sin cuadrado."),
                Wrong(s.sum(), "Los estiramientos no se suman: cada uno actúa en su dirección."),
            ]),
            Ask("frobenius", "Norma de Frobenius", energy**0.5, "3.2", [
                Wrong(energy, "Esa es la suma de los cuadrados: falta la raíz."),
                Wrong(s.sum(), "Has sumado los $σ$, y lo que se suma son sus cuadrados."),
            ]),
        ],
        [
            Step(
                "Rango y núcleo",
                "El rango $r$ es el número de valores singulares no nulos. Los otros $n − r$ "
                "vectores $v$ forman una base del núcleo.",
                f"r = {rank},  n − r = {n} − {rank} = {n - rank}",
            ),
            Step(
                "Norma espectral",
                "La dirección que más se estira es $v₁$, y $‖Av₁‖ = σ₁$.",
                f"‖A‖₂ = σ₁ = {s[0]}",
            ),
            Step(
                "Norma de Frobenius",
                "Como $U$ y $V$ son ortogonales, $A$ y $Σ$ tienen la misma suma de cuadrados.",
                f"‖A‖_F = √({squares(positive)}) = √{energy} = {exact(energy**0.5)}",
            ),
        ],
    )  # fmt: skip


TIPOS = [
    Kind("normas", UNIT, "Rango y normas", norms, "normas nucleo"),
    Kind("imagen", UNIT, "Girar, estirar, girar", image, "imagen girar estirar"),
    Kind("capas", UNIT, "Una suma de capas", layers, "capas reconstruir"),
]
