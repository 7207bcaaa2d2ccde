"""The first layers, one after another."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import actua_como
from tutor_svd.propiedades import Fallo, cerca, exigir
from tutor_svd.sintomas import alguno, cumple, entre
from tutor_svd.unidades.u07_svd_a_gran_escala.shared import ACCURACY, Array, Rng, read_factors

_EIGENVALUE_ROUTINES = ("eig", "eigh", "eigvals", "eigvalsh", "eigs", "eigsh", "eigenvects")


def _values(A: Array) -> Array:
    return svd(A, compute_uv=False)


def _cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, A: Array, k: int) -> Caso:
        wanted = svd(A)[2][:k]
        while True:
            starts = rng.normal(size=(A.shape[1], k)).round(2)
            if abs(wanted @ starts).min() > 0.02:
                return Caso(kind, A, starts)

    def graded(m: int, n: int, rank: int) -> Array:
        s = rng.uniform(10, 20) * np.cumprod([1, *rng.uniform(0.4, 0.6, rank - 1)])
        return matrices.con_valores_singulares(rng, m, n, s)

    yield case("una matriz alta", graded(4, 3, 3), 2)
    yield case("una matriz ancha", graded(3, 4, 3), 3)
    while True:
        integers = rng.integers(-3, 10, (3, 3))
        s = _values(integers)
        if s[0] > 10 and 0.1 * s[0] < s[1] < 0.6 * s[0] and s[2] < 0.6 * s[1]:
            break
    yield case("una matriz cuadrada de enteros", integers, 2)
    yield case("una sola capa", graded(2, 3, 2), 1)
    yield case("una matriz de rango deficiente", graded(6, 5, 3), 3)
    tied = matrices.con_valores_singulares(rng, 4, 3, rng.uniform(10, 20) * np.array([1, 1, 0.2]))
    yield case("una matriz con σ₁ = σ₂", tied, 2)
    # The slowest case is equally slow for every seed, so the visible check decides how many
    # steps are enough.
    U, V = matrices.ortogonal(rng, 3), matrices.ortogonal(rng, 3)
    starts = V @ [[0.2, 1], [1, 1], [1, 1]]
    yield Caso("una matriz con σ₂ próximo a σ₁", U * [10, 7, 2] @ V.T, starts)


def _check(result: Any, A: Array, Omega: Array) -> None:
    k, values = Omega.shape[1], _values(A)
    U, s, Vt = read_factors(result, A.shape, k)
    exigir(cerca(s, values[:k], ACCURACY), "En s no están los mayores valores singulares de A.")
    exigir(cerca(A @ Vt.T, U * s, ACCURACY, values[0]), "No se cumple Avᵢ = σᵢuᵢ.")
    exigir(cerca(A.T @ U, Vt.T * s, ACCURACY, values[0]), "No se cumple Aᵀuᵢ = σᵢvᵢ.")


def _passes(result: Any, A: Array, Omega: Array) -> bool:
    try:
        _check(result, A, Omega)
    except Fallo:
        return False
    return True


def _is_transposed(result: Any, A: Array, Omega: Array) -> bool:
    U, s, Vt = map(np.asarray, result)
    return any(_passes(f, A, Omega) for f in ((U.T, s, Vt), (U, s, Vt.T), (U.T, s, Vt.T)))


def _second_value_is(wrong: Callable[[float], float]) -> Sintoma:
    """The first value is right and the second is `wrong(σ₁)`. A tie says nothing either way."""

    def condition(result: Any, A: Array, Omega: Array) -> bool:
        first, second = _values(A)[:2]
        return cerca(second, first) or cerca(result[1][:2], [first, wrong(first)], 1e-3)

    return cumple(condition)


def _is_unfinished(result: Any, A: Array, Omega: Array) -> bool:
    U, s, Vt = map(np.asarray, result)
    first_is_consistent = cerca(A @ Vt[0], s[0] * U[:, 0]) or cerca(A.T @ U[:, 0], s[0] * Vt[0])
    return (
        first_is_consistent
        and cerca(norm(Vt, axis=1), np.ones(len(s)))
        and cerca(norm(U, axis=0), np.ones(len(s)))
        and cerca(s / _values(A)[: Omega.shape[1]], np.ones(len(s)), 0.1)
        and cerca(np.diag(U.T @ A @ Vt.T) / s, np.ones(len(s)), 0.1)
    )


def _on_rectangles(*wrongs: Callable[[Array, Array], Any]) -> Sintoma:
    """A slip after the first layer: it stops the answer, except on a square matrix."""
    stops = entre(lambda A, Omega: len(A) != A.shape[1] and Omega.shape[1] > 1, actua_como(*wrongs))
    finds_the_first = cumple(lambda r, A, Omega: cerca(r[1][0], _values(A)[0], 1e-3))
    return lambda attempts: stops(attempts) and finds_the_first(attempts)


def _repeats_v(result: Any, A: Array, Omega: Array) -> bool:
    first, second = _values(A)[:2]
    return cerca(second, first) or (
        cerca(result[1][0], first, 1e-3) and result[1][1] < 1e-6 * first
    )


def _has_long_u(result: Any, A: Array, Omega: Array) -> bool:
    U, s, Vt = map(np.asarray, result)
    return _passes((U / s, s, Vt), A, Omega)


DEFLACION = Ejercicio(
    "svd_por_deflacion",
    _cases,
    _check,
    devuelve=("U", "s", "Vt"),
    prohibido=(*SIN_SVD, *_EIGENVALUE_ROUTINES),
    pistas=(
        "Lleva una matriz «resto», que al principio es una copia de A con decimales. Necesitas un "
        "bucle que recorra las capas y, dentro, otro con los pasos de potencias sobre el resto.",
        "Al terminar una capa, guarda σ, u y v, y quítale al resto la capa entera: un número por "
        "un producto exterior.",
        "Si guardas los vectores en listas, np.array los coloca en filas. Eso conviene a uno de "
        "los dos factores; el otro hay que trasponerlo.",
    ),
    errores=(
        ErrorTipico(
            "Siempre la misma capa",
            "Vuelves a encontrar σ₁. Cambiar de arranque no basta: resta la capa hallada y haz "
            "los pasos siguientes con lo que queda.",
            "7.3",
            _second_value_is(lambda first: first),
        ),
        ErrorTipico(
            "Restar la capa sin su σ",
            "Restar uvᵀ solo rebaja σ₁ en una unidad. La capa entera es σuvᵀ.",
            "7.3",
            _second_value_is(lambda first: first - 1),
        ),
        ErrorTipico(
            "Sumar la capa",
            "La primera capa se duplica en lugar de desaparecer. Revisa el signo de la resta, y "
            "que u sea Av/σ y no su opuesto.",
            "7.3",
            _second_value_is(lambda first: 2 * first),
        ),
        ErrorTipico(
            "Restar de más",
            "Restas σ²uvᵀ, que es σ veces la capa. Comprueba que u mide 1 y que lo multiplicas "
            "por σ una sola vez.",
            "7.3",
            _second_value_is(lambda first: first**2 - first),
        ),
        ErrorTipico(
            "Restar solo la última capa",
            "En la tercera vuelta reaparece σ₁. Resta cada capa a lo que quedaba, no a la A "
            "original.",
            "7.3",
            cumple(lambda r, A, Omega: cerca(r[1][:3], _values(A)[[0, 1, 0]], 1e-3)),
        ),
        ErrorTipico(
            "σ² en lugar de σ",
            "Ir por A y volver por Aᵀ estira dos veces, y da σ². El valor singular es ‖Av‖.",
            "7.2",
            cumple(lambda r, A, Omega: cerca(r[1][0], _values(A)[0] ** 2, 1e-3)),
        ),
        ErrorTipico(
            "Un factor traspuesto",
            "Los vectores son los correctos, pero los uᵢ van en las columnas de U y los vᵢ, en "
            "las filas de Vt.",
            "1.3",
            cumple(_is_transposed),
        ),
        ErrorTipico(
            "Pocos pasos",
            "Estás cerca, pero los vectores aún no han convergido, y el error de una capa pasa a "
            "las siguientes. Da más pasos en cada una.",
            "7.3",
            cumple(_is_unfinished),
        ),
        ErrorTipico(
            "Falta el producto exterior",
            "La capa es una matriz m × n: σ * np.outer(u, v), con u delante. Entre dos vectores, "
            "ni @ ni * dan una matriz, y .T no cambia nada.",
            "1.4",
            _on_rectangles(
                lambda A, Omega: A[:, 0] @ A[0],
                lambda A, Omega: A[:, 0] * A[0],
                lambda A, Omega: np.dot(A[:, 0], A[0]),
                lambda A, Omega: A - A.T,
                lambda A, Omega: np.subtract(A, A.T, out=A * 1.0),
            ),
        ),
        ErrorTipico(
            "Filas de Omega en lugar de columnas",
            "Hay una capa por cada columna de Omega: k es Omega.shape[1], y el arranque de la "
            "capa i, Omega[:, i].",
            "7.3",
            entre(
                lambda A, Omega: Omega.shape[1] < len(Omega),
                alguno(
                    actua_como(lambda A, Omega: A @ Omega[0]),
                    actua_como(lambda A, Omega: Omega[:, Omega.shape[1]]),
                ),
            ),
        ),
        ErrorTipico(
            "Iterar con A en lugar del resto",
            "Restas la capa, pero los pasos de potencias siguen usando A y vuelven a dar v₁, que "
            "el resto anula. Dalos con el resto.",
            "7.3",
            cumple(_repeats_v),
        ),
        ErrorTipico(
            "u sin normalizar",
            "A @ v es σu: para quedarte con u, divídelo por su longitud.",
            "7.2",
            cumple(_has_long_u),
        ),
        ErrorTipico(
            "Solo la primera capa",
            "Devuelves una capa, y se piden k, tantas como columnas tiene Omega. Comprueba que el "
            "return queda fuera del bucle.",
            "7.3",
            cumple(lambda r, A, Omega: np.size(r[1]) == 1 < Omega.shape[1]),
        ),
    ),
)
