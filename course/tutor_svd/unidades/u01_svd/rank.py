"""The numerical rank and the null space."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import matrix_rank, norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, como_entero, exigir
from tutor_svd.sintomas import alguno, cumple, imita, por_orden, solo_falla_si

from .common import Array, Rng, one_matrix


def _rank_cases(rng: Rng) -> Iterator[Caso]:
    for kind, A in matrices.de_todo_tipo(rng):
        yield Caso(kind, A, 1e-10)
    graded = rng.uniform(1, 2, 4) * [1, 0.05, 1e-4, 1e-7]
    for kind, size in (("moderadas", 1), ("muy grandes", 1e9), ("muy pequeñas", 1e-9)):
        A = matrices.con_valores_singulares(rng, 5, 4, size * graded)
        yield Caso(f"una matriz casi de rango menor, de entradas {kind}", A, 1e-2)
        yield Caso(f"una matriz casi de rango menor, de entradas {kind}", A.T, 1e-5)
    close = matrices.con_valores_singulares(
        rng, 4, 4, rng.uniform(2, 9) * np.array([1, 0.7, 0.55, 0.45])
    )
    yield Caso("una matriz con valores singulares a ambos lados del umbral", close, 0.5)
    # Powers of two on a diagonal, so that the tie is exact by any method.
    tied = np.diag(2.0 ** (rng.integers(0, 6) - np.array([0, 1, 2, 4])))
    yield Caso("una matriz diagonal con un valor singular igual al umbral", tied, 0.25)
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(2, 5)))), 1e-10)


def _check_rank(result: Any, A: Array, rtol: float) -> None:
    rank, s = como_entero(result, "el rango"), svd(A, compute_uv=False)
    exigir(0 <= rank <= len(s), f"El rango de esta matriz tiene que estar entre 0 y {len(s)}.")
    exigir(np.all(s[:rank] > rtol * s[0]), "Cuentas un valor singular que no supera rtol · σ₁.")
    exigir(np.all(s[rank:] <= rtol * s[0]), "Dejas fuera un valor singular mayor que rtol · σ₁.")


def _like(mistaken: Callable[[Array, float], Any]) -> Sintoma:
    """The answer does this with the singular values and rtol."""
    return imita(lambda A, rtol: mistaken(svd(A, compute_uv=False), rtol))


def _ignores_rtol(threshold: float) -> Sintoma:
    return alguno(
        _like(lambda s, rtol: np.sum(s > threshold * s[0])),
        _like(lambda s, rtol: np.sum(s > threshold)),
    )


def _needs_a_square(attempts: Sequence[Intento]) -> bool:
    incidents = [a.registro.incident for a in attempts if a.registro.incident]
    return any("must be square" in incident.message for incident in incidents)


RANGO = Ejercicio(
    "rango_numerico",
    _rank_cases,
    _check_rank,
    devuelve=("rango",),
    prohibido=("matrix_rank",),
    pistas=(
        "Solo necesitas los valores singulares, y el mayor es el primero.",
        "Comparar un array con un número da un array de True y False, y al sumarlo cada True "
        "cuenta como 1.",
    ),
    errores=(
        ErrorTipico(
            "Un umbral que no descarta nada",
            "Cuentas todo lo que no es exactamente cero, y el redondeo deja valores diminutos "
            "donde debería haber ceros. Compara con rtol por el mayor valor singular.",
            "1.6",
            alguno(
                imita(lambda A, rtol: np.sum(svd(A)[1] > 0)),
                _like(lambda s, rtol: np.sum(s > 0)),
                _like(lambda s, rtol: np.sum(s > rtol * s[-1])),
            ),
        ),
        ErrorTipico(
            "Umbral absoluto",
            "Comparas con rtol a secas, y así el rango cambiaría con las unidades de A.",
            "1.6",
            imita(lambda A, rtol: np.sum(svd(A)[1] > rtol)),
        ),
        ErrorTipico(
            "Mayor o igual en lugar de mayor",
            "Un valor igual al umbral no cuenta: usa >, no >=. Así la matriz de ceros, cuyo "
            "umbral es 0, también sale bien.",
            "1.6",
            alguno(
                _like(lambda s, rtol: np.sum(s >= rtol * s[0])),
                _like(lambda s, rtol: np.sum(s / s[0] >= rtol)),
            ),
        ),
        ErrorTipico(
            "No usar rtol",
            "Comparas con una tolerancia escrita en tu código. El umbral es el argumento rtol "
            "multiplicado por σ₁.",
            "1.6",
            alguno(*map(_ignores_rtol, (1e-8, 1e-10, 1e-12, 1e-15))),
        ),
        ErrorTipico(
            "σ₁ es s[0]",
            "Python cuenta desde cero: s[1] es el segundo valor singular, y el mayor es s[0].",
            "1.3",
            _like(lambda s, rtol: np.sum(s > rtol * s[1])),
        ),
        ErrorTipico(
            "Contar también los False",
            "Siempre te sale min(m, n). len de una máscara cuenta todas sus entradas; para contar "
            "solo los True, súmala.",
            "0.2",
            _like(lambda s, rtol: len(s)),
        ),
        ErrorTipico(
            "Sumar en lugar de contar",
            "Sumas los valores singulares que superan el umbral, y se pide cuántos son.",
            "0.2",
            _like(lambda s, rtol: s[s > rtol * s[0]].sum()),
        ),
        ErrorTipico(
            "Falta contar",
            "Devuelves un array, y se pide un número: cuántos valores superan el umbral.",
            "0.2",
            cumple(lambda rank, A, rtol: np.ndim(rank) == 1),
        ),
        ErrorTipico(
            "Contar los que no llegan",
            "La comparación está al revés: el rango cuenta los valores mayores que el umbral.",
            "1.6",
            alguno(
                _like(lambda s, rtol: np.sum(s < rtol * s[0])),
                _like(lambda s, rtol: np.sum(s <= rtol * s[0])),
            ),
        ),
        ErrorTipico(
            "La cuenta no pasa de 1",
            "Si usas un bucle, el return va después de él. Si usas np.where, su resultado es una "
            "tupla con un solo array dentro, y len da 1.",
            "0.2",
            alguno(_like(lambda s, rtol: 1), _like(lambda s, rtol: int(s[0] > 0))),
        ),
        ErrorTipico(
            "Dejar fuera un valor",
            "Te quedas corto en uno. La cuenta incluye todos los valores singulares, también σ₁.",
            "1.6",
            _like(lambda s, rtol: np.sum(s[1:] > rtol * s[0])),
        ),
        ErrorTipico(
            "Los resultados de svd",
            "np.linalg.svd devuelve tres resultados, U, s y Vt; con compute_uv=False devuelve "
            "solo s.",
            "1.3",
            alguno(
                siempre_lanza("values to unpack|inhomogeneous"),
                imita(lambda A, rtol: np.sum((U := svd(A)[0]) > rtol * U[0])),
            ),
        ),
        ErrorTipico(
            "Autovalores en lugar de valores singulares",
            "eig y eigvals calculan otra cosa, y solo para matrices cuadradas. Usa np.linalg.svd.",
            "1.3",
            _needs_a_square,
        ),
    ),
)


def _null_space_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una matriz ancha de pocas filas", matrices.de_enteros(rng, 2, 4).astype(float))
    yield from one_matrix(rng)
    yield Caso("una matriz de entradas muy pequeñas", 1e-12 * matrices.de_rango(rng, 3, 4, 2))
    yield Caso("una matriz de entradas muy grandes", 1e12 * matrices.de_rango(rng, 3, 4, 2))
    yield Caso("una matriz de ceros", np.zeros((2, 3)))
    close = rng.uniform(2, 9) * np.array([1, 1.5e-10, 0.6e-10])
    A = matrices.con_valores_singulares(rng, 4, 3, close)
    yield Caso("una matriz con valores singulares a ambos lados del umbral", A)


def _nullity(A: Array) -> int:
    return A.shape[1] - int(matrix_rank(A, 1e-10 * norm(A, 2)))


def _is_null_basis(N: Any, A: Array) -> bool:
    return np.shape(N) == (A.shape[1], _nullity(A)) and norm(A @ N) <= 1e-7 * norm(A)


def _check_null_space(result: Any, A: Array) -> None:
    N = como_array(result, "la base", (A.shape[1], _nullity(A)))
    exigir(_is_null_basis(N, A), "A no anula las columnas de tu base: A @ N no es cero.")
    exigir(columnas_ortonormales(N, 1e-7), "Las columnas de tu base no son ortonormales.")


def _cuts(mistaken: Callable[[Array, Array, Array, int], Any]) -> Sintoma:
    """The answer does this with the full SVD and the right rank."""
    return imita(lambda A: mistaken(*svd(A), A.shape[1] - _nullity(A)))


def _is_near_threshold(A: Array) -> bool:
    s = svd(A, compute_uv=False)
    return bool(np.any((s > 1e-11 * s[0]) & (s < 1e-9 * s[0])))


NUCLEO = Ejercicio(
    "base_nucleo",
    _null_space_cases,
    _check_null_space,
    devuelve=("N",),
    prohibido=("null_space",),
    pistas=(
        "Si el rango es r, ¿qué vectores vᵢ cumplen Avᵢ = 0?",
        "Una matriz 2 × 4 solo tiene dos valores singulares, pero su núcleo tiene dimensión 2 o "
        "más. ¿Qué versión de la SVD te da los cuatro vᵢ?",
        "Cuenta primero el rango, quédate con las filas de Vt que vienen después y mira qué forma "
        "pide el enunciado.",
    ),
    errores=por_orden(
        ErrorTipico(
            "La base, en filas",
            "Los vectores son los correctos, pero se piden en columnas.",
            "1.3",
            cumple(lambda N, A: _is_null_basis(np.transpose(N), A)),
        ),
        ErrorTipico(
            "Falta parte del núcleo en las matrices anchas",
            "Con más columnas que filas hay vectores vᵢ sin valor singular, y A también los "
            "anula. Solo aparecen en la SVD completa.",
            "1.6",
            solo_falla_si(lambda A: A.shape[1] > len(A)),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado las últimas columnas de Vt, pero los vectores vᵢ son sus filas.",
            "1.3",
            alguno(_cuts(lambda U, s, Vt, r: Vt[:, r:]), _cuts(lambda U, s, Vt, r: Vt[:, r:].T)),
        ),
        ErrorTipico(
            "Umbral absoluto",
            "Comparas con 1e-10 a secas, pero el umbral debe ser relativo a σ₁.",
            "1.6",
            imita(lambda A: svd(A)[2][np.sum(svd(A)[1] > 1e-10) :].T),
        ),
        ErrorTipico(
            "Comparar con cero",
            "El redondeo deja valores diminutos donde debería haber ceros: hace falta el umbral.",
            "1.6",
            _cuts(lambda U, s, Vt, r: Vt[np.sum(s > 0) :].T),
        ),
        ErrorTipico(
            "Otro umbral",
            "Solo fallas con valores singulares próximos al umbral, que debe ser 1e-10 · σ₁. Ojo: "
            "10e-10 es diez veces más, y matrix_rank usa otro si no se lo indicas.",
            "1.6",
            solo_falla_si(_is_near_threshold),
        ),
        ErrorTipico(
            "La matriz nula",
            "Solo fallas con la matriz de ceros. Su umbral es 0 y ningún σ lo supera: el rango es "
            "0, y el núcleo, todo el espacio.",
            "1.6",
            solo_falla_si(lambda A: not A.any()),
        ),
        ErrorTipico(
            "El núcleo sin vectores",
            "Solo fallas cuando r = n, y la base debe tener forma (n, 0). Vt[r:] sirve también "
            "entonces; Vt[-0:], en cambio, es la matriz entera.",
            "1.6",
            solo_falla_si(lambda A: _nullity(A) == 0),
        ),
        ErrorTipico(
            "El núcleo izquierdo",
            "Las últimas columnas de U cumplen Aᵀy = 0. Los x con Ax = 0 están en el espacio de "
            "partida: son los últimos vᵢ.",
            "1.6",
            _cuts(lambda U, s, Vt, r: U[:, r:]),
        ),
        ErrorTipico(
            "El espacio de filas",
            "Los r primeros vᵢ son justo los que A no anula. El núcleo está en los que vienen "
            "después.",
            "1.6",
            _cuts(lambda U, s, Vt, r: Vt[:r].T),
        ),
        ErrorTipico(
            "Cortar Vt por otro sitio",
            "Hay que saltarse exactamente r filas de Vt, tantas como valores singulares superan "
            "el umbral. Como Python cuenta desde cero, vᵣ₊₁ es Vt[r].",
            "1.6",
            alguno(
                _cuts(lambda U, s, Vt, r: Vt[r + 1 :].T),
                _cuts(lambda U, s, Vt, r: Vt[r - 1 :].T),
                _cuts(lambda U, s, Vt, r: Vt[len(s) - r :].T),
                _cuts(lambda U, s, Vt, r: Vt[len(Vt) - r :].T),
            ),
        ),
        ErrorTipico(
            "Suponer que el rango es completo",
            "El rango no siempre es min(m, n): los vᵢ cuyo σ no supera el umbral también están en "
            "el núcleo.",
            "1.6",
            alguno(
                _cuts(lambda U, s, Vt, r: Vt[len(s) :].T), _cuts(lambda U, s, Vt, r: Vt[len(U) :].T)
            ),
        ),
        ErrorTipico(
            "Un solo vector",
            "Devuelves siempre un único vᵢ, pero la base tiene n − r vectores: pueden ser varios "
            "o ninguno.",
            "1.6",
            cumple(lambda N, A: any(cerca(np.ravel(N), v) for v in svd(A)[2])),
        ),
    ),
)
