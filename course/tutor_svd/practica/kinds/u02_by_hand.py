"""The SVD of a 2×2, 2×3 or 3×2 matrix."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from ..declaration import Ask, Kind, Step, Variant, Wrong
from ..dice import Dice
from ..exact import SUB, combination, exact, factored
from ..reading import Shaper, WrongShape, as_matrix, as_vector
from ..rounding import Numbers
from .bases import Basis, is_image
from .eigen_steps import singular_steps
from .factors import Factors, draw_factors


def svd(rows: int, columns: int, dice: Dice) -> Variant:
    factors, wide = draw_factors(dice, max(rows, columns)), rows < columns
    A = factors.matrix if wide else factors.matrix.T
    p, q = (factors.p, factors.q) if wide else (factors.q, factors.p)
    left = Basis("u", "AAᵀ", p, factors.eigenvalues)
    right = Basis("v", "AᵀA", q, factors.eigenvalues)
    is_square = rows == columns
    signs = (
        f"Elige cada vector ${'u' if wide else 'v'}$ con la primera entrada positiva; el signo "
        "de su pareja queda determinado."
    )
    return Variant(
        "Calcula una descomposición en valores singulares $A = UΣVᵀ$, con los valores singulares "
        "de mayor a menor.",
        f"A = {exact(A)}",
        dict(A=A),
        _asks(left, right, factors.rank),
        [
            *singular_steps(factors, wide, count=2),
            *_completion(factors, "v" if wide else "u"),
            *_result(left, right, factors),
        ],
        leeway="" if is_square else "Vale la SVD completa o la reducida.",
        strict=signs if is_square else f"Da la SVD reducida. {signs}",
        special=factors.special,
    )


def _completion(factors: Factors, letter: str) -> Iterator[Step]:
    q = factors.q
    if factors.rank == 1:
        equation = combination(*zip(q[0] * np.sign(q[0][q[0] != 0][0]), "xyz", strict=False))
        yield Step(
            "Un valor singular nulo",
            "Como $σ₂ = 0$, la matriz tiene rango 1 y no podemos dividir entre $σ₂$. Sirve "
            f"cualquier vector unitario ortogonal a ${letter}₁$.",
            f"{equation} = 0,  {letter}₂ = {factored(factors.long[1])}",
        )
    if len(q) == 3:
        yield Step(
            "Completar la base",
            f"La SVD completa necesita un tercer vector, ortogonal a ${letter}₁$ y a ${letter}₂$. "
            "Su dirección la da el producto vectorial.",
            f"{exact(q[0])} × {exact(q[1])} = {exact(np.cross(q[0], q[1]))},  "
            f"{letter}₃ = {factored(factors.long[2])}",
            optional=True,
        )


def _result(left: Basis, right: Basis, factors: Factors) -> Iterator[Step]:
    U, s, Vt = left.rows.T, np.sqrt(factors.eigenvalues), right.rows
    S = np.eye(len(U), 2) * s @ np.eye(2, len(Vt))
    freedoms = {
        "La SVD reducida omite la última columna de $Σ$ y la última fila de $Vᵀ$.": len(Vt) == 3,
        "La SVD reducida omite la última columna de $U$ y la última fila de $Σ$.": len(U) == 3,
        "Cambiar de signo a la vez un $u$ y su $v$ da otra SVD de $A$.": True,
        "Como $σ₁ = σ₂$, sirve cualquier otra base ortonormal en el paso 4.": factors.repeated,
    }
    yield Step(
        "Resultado",
        "Los $u$ son las columnas de $U$, y los $v$, las filas de $Vᵀ$.",
        f"U = {exact(U)},  Σ = {exact(S)},  Vᵀ = {exact(Vt)}",
        note=" ".join(text for text, holds in freedoms.items() if holds),
    )
    ranks = range(factors.rank)
    symbols = " + ".join("σ#u#v#ᵀ".replace("#", SUB[i]) for i in ranks)
    layers = " + ".join(factored(s[i] * np.outer(U[:, i], Vt[i])) for i in ranks)
    working = f"{symbols} = {layers} = A"
    yield Step("Comprobación", "Las capas $σuvᵀ$ suman $A$.", working, optional=True)


def _asks(left: Basis, right: Basis, rank: int) -> list[Ask]:
    U, s, Vt = left.rows[:2].T, np.sqrt(left.eigenvalues), right.rows[:2]
    m, n = len(U), len(Vt.T)
    pairing = U[:, :rank] @ Vt[:rank]  # A with each positive σ set to one: v to u, in any basis

    def paired(v: Numbers, earlier: Mapping[str, Numbers]) -> str:
        if (fault := right.fault(v)) or "U" not in earlier:
            return fault
        for i, sub in enumerate(SUB[:rank]):
            if not is_image(earlier["U"][i], pairing, v[i]):
                return f"Es ortonormal, pero $UΣVᵀ$ no da $A$: falla $Av{sub} = σ{sub}u{sub}$."
        return ""

    def unpaired(first: int, second: int, pairs: str) -> Wrong:
        signs = np.array([[first], [second], [1]])
        message = (
            f"No están emparejados los signos de {pairs}. Elige el de un vector y calcula el otro "
            "con $u = Av/σ$ o con $v = Aᵀu/σ$."
        )
        return Wrong(signs[:2] * Vt, message, "2.4", lambda v: v.times(signs[: len(v)]))

    signs = [unpaired(-1, 1, "$u₁$ y $v₁$")]
    if rank == 2:
        signs += [unpaired(1, -1, "$u₂$ y $v₂$"), unpaired(-1, -1, "ninguna pareja")]
    eigenvalues = "Has dado los autovalores $λ$. Los valores singulares son sus raíces: $σ = √λ$."
    negative = "Un valor singular nunca es negativo: pasa ese signo a su vector $u$."
    return [
        Ask("U", "Matriz $U$", U, "2.2",
            left.mistakes(True, "Has dado $Uᵀ$ en lugar de $U$: los $u$ van en columnas.", "1.3"),
            forms={"u": _vectors(m, rank, in_columns=True)}, judge=lambda u, _: left.fault(u)),
        Ask("s", "Valores singulares", s, "2.2", [
            Wrong(s**2, eigenvalues),
            Wrong(s[::-1] ** 2, eigenvalues),
            Wrong(s[::-1], "Son esos, pero van de mayor a menor. Al reordenarlos, mueve con ellos "
                  "las columnas de $U$ y las filas de $Vᵀ$."),
            Wrong(s * [1, -1], negative, "1.7", lambda given: given.times(np.sign(given.values))),
        ], aliases=("σ", "sigma", "sigmas", "d", "valores_singulares"),
            forms={"s": partial(_singular_values, m, n, rank)}),
        Ask("Vt", "Matriz $Vᵀ$", Vt, "2.2", [
            *right.mistakes(False, "Has dado $V$ en lugar de $Vᵀ$, o al revés: los vectores $v$ "
                            "son las columnas de $V$ y las filas de $Vᵀ$.", "1.3"),
            *signs,
        ], aliases=("vh", "v_t"), judge=paired,
            forms={"vt": _vectors(n, rank, False), "v": _vectors(n, rank, True)}),
    ]  # fmt: skip


def _vectors(size: int, rank: int, in_columns: bool) -> Shaper:
    """Full, thin or compact factors, as one vector a row."""
    counts = range(size, rank - 1, -1)
    shapes = [(size, count) if in_columns else (count, size) for count in counts]
    sizes = " o de ".join(f"{r}×{c}" for r, c in shapes if min(r, c) > 1)
    place = "columna" if in_columns else "fila"
    shaper = as_matrix(*shapes, wanted=f"una matriz de {sizes}, con un vector en cada {place},")
    return (lambda given: shaper(given).T) if in_columns else shaper


def _singular_values(rows: int, columns: int, rank: int, given: Numbers) -> Numbers:
    if given.shape in ((2, 2), (rows, columns)):
        if not given[~np.eye(*given.shape, dtype=bool)].equals(0):
            raise WrongShape(given, "una lista de 2 números o una matriz diagonal", most=2)
        return given[[0, 1], [0, 1]]
    if given.shape == (3,) and max(rows, columns) == 3 and given[2].equals(0):
        return given[:2]  # the third eigenvalue of the larger Gram matrix
    values = as_vector(2, rank)(given)
    return values if len(values) == 2 else Numbers.stack([values[0], Numbers.scalar(0, True)])


TIPOS = [
    Kind(f"svd {m}x{n}", "02-svd-analitica", f"SVD de una matriz de {m}×{n}", partial(svd, m, n))
    for m, n in ((2, 2), (2, 3), (3, 2))
]
