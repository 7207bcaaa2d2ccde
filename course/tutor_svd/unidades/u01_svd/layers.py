"""A matrix as a sum of layers: one layer, all of them, and the first in the data's units."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, imita, por_orden, solo_falla_si

from .common import Array, Rng


def _factors(rng: Rng) -> Iterator[tuple[str, tuple[Array, ...]]]:
    for kind, A in matrices.de_todo_tipo(rng):
        yield f"los factores reducidos de {kind}", tuple(svd(A, full_matrices=False))
        if A.shape[0] != A.shape[1]:
            yield f"los factores completos de {kind}", tuple(svd(A))
    U, Vt = (np.eye(3, dtype=int)[rng.permutation(3)] for _ in range(2))
    yield "unos factores de enteros", (U, np.cumsum(rng.integers(1, 5, 3))[::-1], Vt)


def _in_singular_bases(result: Any, name: str, U: Array, Vt: Array, diagonal: Array) -> bool:
    """Whether the result sends each vᵢ to diagonal[i]·uᵢ, and all else to zero."""
    M = como_array(result, name, (len(U), Vt.shape[1]))
    p, scale = len(diagonal), diagonal.max()
    return cerca(M @ Vt[:p].T, U[:, :p] * diagonal, escala=scale or 1) and cerca(
        M @ Vt[:p].T @ Vt[:p], M, escala=scale or 1
    )


def _layer_cases(rng: Rng) -> Iterator[Caso]:
    for turn, (kind, (U, s, Vt)) in enumerate(_factors(rng)):
        yield Caso(kind, U, s, Vt, turn % int(np.sum(s > 1e-9)))


def _check_layer(result: Any, U: Array, s: Array, Vt: Array, i: int) -> None:
    exigir(
        _in_singular_bases(result, "la capa", U, Vt, s * (np.arange(len(s)) == i)),
        f"No es la capa de índice {i}: debería llevar Vt[{i}] a s[{i}] · U[:, {i}] y anular "
        "todas las direcciones perpendiculares.",
    )


def _sums_layers(how_many: Callable[[int], int | None]) -> Sintoma:
    def condition(result: Any, U: Array, s: Array, Vt: Array, i: int) -> bool:
        kept = np.zeros(len(s))
        kept[: how_many(i)] = 1
        # Python's sum of no layers is the number 0.
        return _in_singular_bases(result + np.zeros((len(U), Vt.shape[1])), "", U, Vt, s * kept)

    return cumple(condition)


CAPA = Ejercicio(
    "capa",
    _layer_cases,
    _check_layer,
    devuelve=("capa",),
    pistas=(
        "Necesitas tres piezas: un número de s, un vector de U y un vector de Vt. ¿Cuál está "
        "guardado como columna y cuál como fila?",
        "Con dos vectores, @ da un número y * multiplica entrada a entrada. Tú buscas la tabla de "
        "todos los productos: mira qué función de NumPy la calcula en la sección 1.4.",
    ),
    errores=(
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado una columna de Vt, pero los vectores vᵢ son sus filas.",
            "1.3",
            imita(lambda U, s, Vt, i: s[i] * np.outer(U[:, i], Vt[:, i])),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "U[i] es una fila, y los vectores uᵢ son las columnas de U.",
            "1.3",
            imita(lambda U, s, Vt, i: s[i] * np.outer(U[i], Vt[i])),
        ),
        ErrorTipico(
            "Falta el valor singular",
            "El patrón es el correcto, pero cada capa va multiplicada por su σ.",
            "1.4",
            imita(lambda U, s, Vt, i: np.outer(U[:, i], Vt[i])),
        ),
        ErrorTipico(
            "Índice desplazado",
            "Devuelves la capa de al lado. El índice i ya cuenta desde 0, como en Python: no le "
            "sumes ni le restes 1.",
            "1.4",
            alguno(
                imita(lambda U, s, Vt, i: s[i - 1] * np.outer(U[:, i - 1], Vt[i - 1])),
                imita(lambda U, s, Vt, i: s[i + 1] * np.outer(U[:, i + 1], Vt[i + 1])),
            ),
        ),
        ErrorTipico(
            "Otro producto en lugar del exterior",
            "Un array de un eje no es fila ni columna, ni siquiera con .T, así que ni @ ni * dan "
            "una matriz. Necesitas el producto exterior.",
            "1.4",
            cumple(lambda layer, *_: np.ndim(layer * 1.0) < 2),
        ),
        ErrorTipico(
            "Filas y columnas, al revés",
            "Los uᵢ son las columnas de U y los vᵢ son las filas de Vt. Los has tomado justo al "
            "revés.",
            "1.3",
            imita(lambda U, s, Vt, i: s[i] * np.outer(U[i], Vt[:, i])),
        ),
        ErrorTipico(
            "Otro factor en lugar de σᵢ",
            "Los vectores son los correctos, pero la capa se multiplica por un solo número, s[i], "
            "y una sola vez.",
            "1.4",
            alguno(
                imita(lambda U, s, Vt, i: s[0] * np.outer(U[:, i], Vt[i])),
                imita(lambda U, s, Vt, i: s[i - 1] * np.outer(U[:, i], Vt[i])),
                imita(lambda U, s, Vt, i: s[i] ** 2 * np.outer(U[:, i], Vt[i])),
                imita(lambda U, s, Vt, i: s * np.outer(U[:, i], Vt[i])),
            ),
        ),
        ErrorTipico(
            "Siempre el mismo índice",
            "Solo aciertas con la primera capa. El índice i debe elegir las tres piezas: el valor "
            "singular y los dos vectores.",
            "1.4",
            alguno(
                imita(lambda U, s, Vt, i: s[0] * np.outer(U[:, 0], Vt[0])),
                imita(lambda U, s, Vt, i: s[i] * np.outer(U[:, 0], Vt[0])),
            ),
        ),
        ErrorTipico(
            "Varias capas en lugar de una",
            "Devuelves una suma de capas, y se pide solo la de índice i.",
            "1.4",
            alguno(
                _sums_layers(lambda i: i),
                _sums_layers(lambda i: i + 1),
                _sums_layers(lambda i: None),
            ),
        ),
        ErrorTipico(
            "Matrices enteras en lugar de vectores",
            "Falta elegir la columna i de U y la fila i de Vt: la capa solo usa un vector de cada "
            "factor.",
            "1.4",
            alguno(
                imita(lambda U, s, Vt, i: s[i] * np.outer(U, Vt)),
                imita(lambda U, s, Vt, i: s[i] * U @ Vt),
            ),
        ),
        ErrorTipico(
            "Una rebanada en lugar de un índice",
            "U[:i] son las i primeras filas. La columna i lleva una coma: U[:, i].",
            "0.2",
            imita(lambda U, s, Vt, i: s[i] * np.outer(U[:i], Vt[i])),
        ),
    ),
)


def _check_product(result: Any, U: Array, s: Array, Vt: Array) -> None:
    exigir(
        _in_singular_bases(result, "la matriz", U, Vt, s),
        "El resultado no es UΣVᵀ: no lleva cada vᵢ a σᵢuᵢ.",
    )


def _transposing_vt(U: Array, s: Array, Vt: Array) -> Array:
    return U[:, : len(s)] * s @ Vt.T[: len(s)]


def _padded(s: Array, rows: int, columns: int) -> Array:
    return np.pad(np.diag(s), ((0, rows - len(s)), (0, columns - len(s))))


def _lacks_layers(result: Any, U: Array, s: Array, Vt: Array) -> bool:
    M = result + np.zeros((len(U), Vt.shape[1]))
    kept = np.diag(U.T @ M @ Vt.T)[: len(s)] > s / 2
    return _in_singular_bases(M, "", U, Vt, s * kept)


RECONSTRUIR = Ejercicio(
    "reconstruir",
    lambda rng: (Caso(kind, *factors) for kind, factors in _factors(rng)),
    _check_product,
    devuelve=("A",),
    pistas=(
        "Escribe las formas de U, s y Vt para una matriz 3 × 2 y para una 2 × 3, en la versión "
        "completa y en la reducida. ¿Qué sobra en cada caso?",
        "Hay tantas capas como entradas tiene s. Las columnas de U y las filas de Vt que pasan de "
        "ese número se multiplican por ceros.",
    ),
    errores=(
        ErrorTipico(
            "V en lugar de Vᵀ",
            "El tercer factor ya viene traspuesto: no hay que trasponerlo otra vez.",
            "1.3",
            alguno(
                imita(_transposing_vt),
                imita(lambda U, s, Vt: U @ np.diag(s) @ Vt.T),
                imita(lambda U, s, Vt: U[:, : len(s)] * s @ Vt[: len(s)].T),
                imita(lambda U, s, Vt: U @ _padded(s, U.shape[1], len(Vt)) @ Vt.T),
                imita(lambda U, s, Vt: U @ _padded(s, len(U), Vt.shape[1]) @ Vt.T),
            ),
        ),
        ErrorTipico(
            "Solo vale con factores reducidos",
            "En la SVD completa sobran columnas de U, si A es alta, o filas de Vt, si es ancha.",
            "1.3",
            alguno(
                solo_falla_si(lambda U, s, Vt: max(U.shape[1], len(Vt)) > len(s)),
                solo_falla_si(lambda U, s, Vt: U.shape[1] > len(s)),
                solo_falla_si(lambda U, s, Vt: len(Vt) > len(s)),
            ),
        ),
        ErrorTipico(
            "Falta Σ",
            "Has multiplicado los dos giros sin el estiramiento que va entre ellos.",
            "1.2",
            imita(lambda U, s, Vt: U[:, : len(s)] @ Vt[: len(s)]),
        ),
        ErrorTipico(
            "s no es Σ",
            "s es un vector con la diagonal de Σ: U @ s da otro vector, no una matriz.",
            "1.3",
            alguno(
                imita(lambda U, s, Vt: U @ s @ Vt),
                imita(lambda U, s, Vt: U[:, : len(s)] @ s @ Vt[: len(s)]),
            ),
        ),
        ErrorTipico(
            "Solo vale con factores completos",
            "Con los factores reducidos, Σ no es m × n. Tiene tantas filas como columnas tiene U, "
            "y tantas columnas como filas tiene Vt.",
            "1.3",
            alguno(
                solo_falla_si(lambda U, s, Vt: len(U) > U.shape[1] or Vt.shape[1] > len(Vt)),
                solo_falla_si(lambda U, s, Vt: len(U) > U.shape[1]),
                solo_falla_si(lambda U, s, Vt: Vt.shape[1] > len(Vt)),
            ),
        ),
        ErrorTipico(
            "Confundir m, n y p",
            "Solo fallas cuando A no es cuadrada. Hay p = len(s) capas, que usan las p primeras "
            "columnas de U y las p primeras filas de Vt, enteras.",
            "1.3",
            alguno(
                solo_falla_si(lambda U, s, Vt: len(U) > len(s)),
                solo_falla_si(lambda U, s, Vt: Vt.shape[1] > len(s)),
                solo_falla_si(lambda U, s, Vt: len(U) != Vt.shape[1]),
            ),
        ),
        ErrorTipico(
            "* en lugar de @",
            "Entre dos matrices, * multiplica entrada a entrada. El producto de matrices es @.",
            "0.4",
            alguno(
                imita(lambda U, s, Vt: U * s * Vt),
                imita(lambda U, s, Vt: U * np.diag(s) * Vt),
                imita(lambda U, s, Vt: U[:, : len(s)] * s * Vt[: len(s)]),
                imita(lambda U, s, Vt: U[:, : len(s)] * np.diag(s) * Vt[: len(s)]),
                imita(lambda U, s, Vt: U * _padded(s, U.shape[1], len(Vt)) * Vt),
            ),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "Los vectores uᵢ son las columnas de U, que entra en el producto sin trasponer.",
            "1.3",
            imita(lambda U, s, Vt: U[: len(s)].T * s @ Vt[: len(s)]),
        ),
        ErrorTipico(
            "Σ fuera de su sitio",
            "Σ va entre los dos giros: estira las columnas de U o las filas de Vt. Ten en cuenta "
            "que s * Vt estira las columnas de Vt.",
            "1.3",
            alguno(
                imita(lambda U, s, Vt: U[:, : len(s)] @ (s * Vt[: len(s)])),
                imita(lambda U, s, Vt: np.diag(s) @ U[:, : len(s)] @ Vt[: len(s)]),
            ),
        ),
        ErrorTipico(
            "Faltan capas",
            "Hay que sumar todas las capas, de la 0 a la len(s) − 1. Revisa el range, que "
            "acumulas con += y que el return queda fuera del bucle.",
            "1.4",
            cumple(_lacks_layers),
        ),
        ErrorTipico(
            "Σ de enteros",
            "Los valores singulares pierden sus decimales al entrar en un array de enteros. Crea "
            "Σ con np.zeros, que es de tipo float.",
            "0.8",
            imita(lambda U, s, Vt: U[:, : len(s)] * np.trunc(s * 1.0) @ Vt[: len(s)]),
        ),
        ErrorTipico(
            "s repetido en todas las filas de Σ",
            "Al asignar s a un bloque, el broadcasting lo copia en cada fila. Solo debe ir en la "
            "diagonal: usa np.diag(s).",
            "0.3",
            imita(lambda U, s, Vt: U[:, : len(s)] @ np.tile(s, (len(s), 1)) @ Vt[: len(s)]),
        ),
    ),
)


def _table_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una tabla alta", rng.uniform(15, 30, (3, 2)).round(1))
    yield Caso("una tabla ancha", rng.uniform(15, 30, (2, 4)).round(1))
    yield Caso("una tabla cuadrada de enteros", rng.integers(5, 30, (3, 3)))
    yield Caso("una tabla de rango uno", np.outer(rng.uniform(1, 5, 4), rng.uniform(1, 5, 3)))
    yield Caso("unos años de El Niño", rng.permutation(datos.el_nino().valores)[:20])


def _is_first_layer(layer: Array, T: Array) -> bool:
    # A rank-one matrix is the first layer if it has norm σ₁ and takes σ₁² away from T.
    top = norm(T, 2)
    return cerca(norm(layer), top, 1e-7) and cerca(np.sum(layer * T), top**2, 1e-7)


def _check_profile(result: Any, T: Array) -> None:
    level = como_array(result[0], "nivel", (len(T),))
    profile = como_array(result[1], "perfil", (T.shape[1],))
    exigir(cerca(profile.mean(), 1, 1e-7), "La media de perfil no es 1.")
    exigir(
        _is_first_layer(np.outer(level, profile), T)
        and cerca(T @ profile, level * (profile @ profile), 1e-7),
        "El producto exterior de nivel y perfil no es la primera capa de T.",
    )


def _is_along(x: Any, unit: Array) -> bool:
    return np.shape(x) == unit.shape and cerca(abs(x @ unit), norm(x), 1e-9)


def _takes(part: int, vector: Callable[[Array, Array], Array]) -> Sintoma:
    """That part of the result is a multiple of `vector(U, Vt)`, of the full SVD or the thin."""

    def condition(result: Any, T: Array) -> bool:
        wrong = (vector(*svd(T, full_matrices=full)[::2]) for full in (True, False))
        return any(_is_along(result[part], v / norm(v)) for v in wrong)

    return cumple(condition)


def _right_layer_and(condition: Callable[[Any, Any], Any]) -> Sintoma:
    return cumple(lambda r, T: _is_first_layer(np.outer(*r), T) and condition(*r))


PERFIL = Ejercicio(
    "nivel_y_perfil",
    _table_cases,
    _check_profile,
    devuelve=("nivel", "perfil"),
    pistas=(
        "Parte de σ₁u₁ y v₁. Su producto exterior ya es la primera capa; solo falta repartir la "
        "escala de otra manera.",
        "Si divides un factor por un número y multiplicas el otro por ese mismo número, el "
        "producto no cambia. ¿Qué número deja la media de v₁ en 1? Piensa qué hace con el signo.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Factores sin reescalar",
            "La capa es correcta, pero tu perfil mide 1 de longitud, y se pide que su media sea 1.",
            "1.5",
            _right_layer_and(lambda level, profile: cerca(norm(profile), 1)),
        ),
        ErrorTipico(
            "La suma en lugar de la media",
            "La capa es correcta, pero las entradas de tu perfil suman 1, y es su media la que "
            "debe valer 1.",
            "1.5",
            _right_layer_and(lambda level, profile: cerca(np.sum(profile), 1)),
        ),
        ErrorTipico(
            "El signo que elige NumPy",
            "u₁ y v₁ pueden salir con todas sus entradas negativas. No hace falta abs: la media "
            "de v₁, con su signo, corrige los dos a la vez.",
            "1.7",
            alguno(
                _right_layer_and(lambda level, profile: cerca(np.mean(profile), -1)),
                cumple(lambda r, T: _is_first_layer(-np.outer(*r), T)),
            ),
        ),
        ErrorTipico(
            "Otro reparto de la escala",
            "La capa es correcta. Para que la media del perfil sea 1, divide v₁ entre su propia "
            "media y compénsalo en el nivel.",
            "1.5",
            _right_layer_and(lambda level, profile: not cerca(np.mean(profile), 1, 0.03)),
        ),
        ErrorTipico(
            "Reescalar un solo factor",
            "Al dividir v₁ entre un número tienes que multiplicar σ₁u₁ por ese mismo número: la "
            "media de v₁ antes de dividirlo.",
            "1.5",
            cumple(lambda r, T: cerca(np.mean(r[1]), 1) and cerca(norm(r[0]), norm(T, 2))),
        ),
        ErrorTipico(
            "Falta el valor singular",
            "A tu nivel le falta σ₁, que es lo que da su tamaño a la capa.",
            "1.4",
            cumple(
                lambda r, T: _is_first_layer(norm(T, 2) * np.outer(*r), T) or cerca(norm(r[0]), 1)
            ),
        ),
        ErrorTipico(
            "Medias en lugar de la SVD",
            "Las medias por filas y por columnas se parecen a la primera capa, pero no son ella. "
            "Los dos factores salen de u₁ y v₁.",
            "1.5",
            cumple(
                lambda r, T: cerca(r[0], T.mean(axis=1)) or cerca(r[1], T.mean(axis=0) / T.mean())
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado la primera columna de Vt, pero v₁ es su primera fila.",
            "1.3",
            _takes(1, lambda U, Vt: Vt[:, 0]),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "U[0] es una fila, y u₁ es la primera columna de U.",
            "1.3",
            _takes(0, lambda U, Vt: U[0]),
        ),
        ErrorTipico(
            "La segunda capa",
            "Python cuenta desde cero: la primera capa es la de índice 0.",
            "1.3",
            _takes(1, lambda U, Vt: Vt[1]),
        ),
        ErrorTipico(
            "La escala no se compensa",
            "Tus vectores son múltiplos de u₁ y v₁, pero su producto no tiene el tamaño de la "
            "capa. Parte de σ₁u₁ y v₁: si divides uno entre un número, multiplica el otro por él.",
            "1.5",
            cumple(
                lambda r, T: (
                    _is_along(r[0], svd(T)[0][:, 0])
                    and _is_along(r[1], svd(T)[2][0])
                    and not cerca(norm(np.outer(*r)), norm(T, 2), 0.01)
                )
            ),
        ),
        ErrorTipico(
            "Un eje de más",
            "Se piden dos vectores de un solo eje. U[:, 0] lo es; U[:, :1] tiene dos.",
            "0.2",
            cumple(lambda r, T: max(map(np.ndim, r)) == 2 and _is_first_layer(np.outer(*r), T)),
        ),
    ),
)
