"""Unidad 01: qué es la SVD y cómo se lee."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import matrix_rank, norm, svd

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico, sin_argumentos
from tutor_svd.propiedades import (
    cerca,
    columnas_ortonormales,
    como_array,
    como_entero,
    exigir,
)
from tutor_svd.sintomas import alguno, cumple, imita, solo_falla_si

Array = np.ndarray
Rng = np.random.Generator


def _one_matrix(rng: Rng) -> Iterator[Caso]:
    return (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))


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


_CAPA = Ejercicio(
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
            "Devuelves la capa anterior: aquí i ya cuenta desde 0, como en Python.",
            "1.4",
            imita(lambda U, s, Vt, i: s[i - 1] * np.outer(U[:, i - 1], Vt[i - 1])),
        ),
        ErrorTipico(
            "Otro producto en lugar del exterior",
            "Un array de un eje no es fila ni columna, así que ni @ ni * dan una matriz.",
            "1.4",
            alguno(
                imita(lambda U, s, Vt, i: s[i] * U[:, i] @ Vt[i]),
                imita(lambda U, s, Vt, i: s[i] * U[:, i] * Vt[i]),
            ),
        ),
    ),
)


def _check_semiaxes(result: Any, A: Array) -> None:
    E = como_array(result, "la matriz de semiejes", (len(A), min(A.shape)))
    gram, scale = E.T @ E, norm(A, 2) ** 2
    lengths = np.diag(gram)
    exigir(cerca(gram, np.diag(lengths), 1e-7, scale), "Las columnas no son perpendiculares.")
    exigir(np.all(np.diff(lengths) <= 1e-7 * scale), "Las columnas no van de mayor a menor.")
    exigir(
        cerca(lengths, svd(A, compute_uv=False) ** 2, 1e-7),
        "Las longitudes de las columnas no son los valores singulares de A.",
    )
    exigir(cerca(E @ E.T, A @ A.T, 1e-7), "Las columnas no apuntan según los ejes de la elipse.")


_SEMIEJES = Ejercicio(
    "semiejes",
    _one_matrix,
    _check_semiaxes,
    devuelve=("semiejes",),
    pistas=(
        "La elipse vive en el espacio de llegada. ¿Qué factor de la SVD guarda direcciones de ese "
        "espacio, y cuál guarda longitudes?",
        "Pide la SVD reducida para tener tantas columnas como valores singulares. Después "
        "multiplica cada columna por su longitud.",
    ),
    errores=(
        ErrorTipico(
            "Direcciones sin estirar",
            "Tus columnas miden 1: marcan los ejes, pero cada semieje mide su σ.",
            "1.2",
            cumple(lambda E, A: len(E) == len(A) and columnas_ortonormales(E)),
        ),
        ErrorTipico(
            "Vectores de partida en lugar de los de llegada",
            "Has estirado los vᵢ, que están sobre el círculo. Los ejes de la elipse son los uᵢ.",
            "1.2",
            cumple(lambda E, A: cerca(E @ E.T, A.T @ A) and cerca(E.T @ E, np.diag(sum(E * E)))),
        ),
        ErrorTipico(
            "Escalar filas en lugar de columnas",
            "Σ a la izquierda multiplica las filas de U; para estirar columnas va a la derecha.",
            "1.3",
            imita(lambda A: np.diag(svd(A)[1]) @ svd(A, full_matrices=False)[0]),
        ),
    ),
)

_BY_HAND = np.array([[0.0, -5.0], [2.0, 0.0]])


def _check_by_hand(result: Any) -> None:
    U, Vt = como_array(result[0], "U", (2, 2)), como_array(result[2], "Vt", (2, 2))
    s = como_array(result[1], "s", (2,))
    exigir(columnas_ortonormales(U), "Las columnas de U no son ortonormales.")
    exigir(columnas_ortonormales(Vt.T), "Las filas de Vt no son ortonormales.")
    exigir(s.min() >= 0, "Hay un valor singular negativo.")
    exigir(s[0] >= s[1], "Los valores singulares no van de mayor a menor.")
    exigir(cerca(U * s @ Vt, _BY_HAND), "U y V son ortogonales, pero UΣVᵀ no es M.")


def _product(factors: Any) -> Array:
    return np.asarray(factors[0]) @ np.diag(factors[1]) @ np.asarray(factors[2])


_A_MANO = Ejercicio(
    "svd_a_mano",
    sin_argumentos,
    _check_by_hand,
    devuelve=("U", "s", "Vt"),
    prohibido=SIN_SVD,
    pistas=(
        "Calcula M·(1, 0) y M·(0, 1). ¿Son perpendiculares los resultados? ¿Cuál es más largo?",
        "v₁ es el vector que más se estira, σ₁ es la longitud de Mv₁, y u₁ es Mv₁ dividido por "
        "esa longitud, con su signo incluido.",
        "Al escribir el resultado, los uᵢ van en las columnas de U y los vᵢ en las filas de Vt.",
    ),
    errores=(
        ErrorTipico(
            "Un signo dentro de Σ",
            "Los valores singulares son longitudes. El signo debe ir en el vector uᵢ.",
            "1.2",
            cumple(lambda f: min(f[1]) < 0 and cerca(_product(f), _BY_HAND)),
        ),
        ErrorTipico(
            "Valores singulares sin ordenar",
            "El producto es M, pero σ₁ debe ser el mayor. Reordena con él los uᵢ y los vᵢ.",
            "1.2",
            cumple(lambda f: 0 <= f[1][0] < f[1][1] and cerca(_product(f), _BY_HAND)),
        ),
        ErrorTipico(
            "Signos sin emparejar",
            "Solo fallan los signos: uᵢ debe ser Mvᵢ/σᵢ, y no su opuesto.",
            "1.7",
            cumple(
                lambda f: (
                    cerca(abs(_product(f)), abs(_BY_HAND)) and not cerca(_product(f), _BY_HAND)
                )
            ),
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


_RECONSTRUIR = Ejercicio(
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
    ),
)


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
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(2, 5)))), 1e-10)


def _check_rank(result: Any, A: Array, rtol: float) -> None:
    rank, s = como_entero(result, "el rango"), svd(A, compute_uv=False)
    exigir(0 <= rank <= len(s), f"El rango de esta matriz tiene que estar entre 0 y {len(s)}.")
    exigir(np.all(s[:rank] > rtol * s[0]), "Cuentas un valor singular que no supera rtol · σ₁.")
    exigir(np.all(s[rank:] <= rtol * s[0]), "Dejas fuera un valor singular mayor que rtol · σ₁.")


_RANGO = Ejercicio(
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
            "Comparar con cero",
            "El redondeo deja valores diminutos donde debería haber ceros: hace falta el umbral.",
            "1.6",
            imita(lambda A, rtol: np.sum(svd(A)[1] > 0)),
        ),
        ErrorTipico(
            "Umbral absoluto",
            "Comparas con rtol a secas, y así el rango cambiaría con las unidades de A.",
            "1.6",
            imita(lambda A, rtol: np.sum(svd(A)[1] > rtol)),
        ),
        ErrorTipico(
            "La matriz nula",
            "Si σ₁ = 0, el umbral también es 0, y ningún valor singular lo supera: usa >, no >=.",
            "1.6",
            imita(lambda A, rtol: np.sum(svd(A)[1] >= rtol * svd(A)[1][0])),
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


_PERFIL = Ejercicio(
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
    errores=(
        ErrorTipico(
            "Factores sin reescalar",
            "La capa es correcta, pero tu perfil mide 1 de longitud, y se pide que su media sea 1.",
            "1.5",
            cumple(lambda r, T: _is_first_layer(np.outer(*r), T) and cerca(norm(r[1]), 1)),
        ),
        ErrorTipico(
            "Reescalar un solo factor",
            "Al dividir v₁ por un número tienes que multiplicar σ₁u₁ por ese mismo número.",
            "1.5",
            cumple(lambda r, T: cerca(np.mean(r[1]), 1) and cerca(norm(r[0]), norm(T, 2))),
        ),
        ErrorTipico(
            "Falta el valor singular",
            "Tu producto es u₁v₁ᵀ: el tamaño de la capa lo pone σ₁.",
            "1.4",
            cumple(lambda r, T: _is_first_layer(norm(T, 2) * np.outer(*r), T)),
        ),
        ErrorTipico(
            "Medias en lugar de la SVD",
            "Las medias por filas y por columnas se parecen a la primera capa, pero no son ella.",
            "1.5",
            imita(lambda T: (T.mean(axis=1), T.mean(axis=0) / T.mean())),
        ),
    ),
)


def _null_space_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una matriz ancha de pocas filas", matrices.de_enteros(rng, 2, 4).astype(float))
    yield from _one_matrix(rng)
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


_NUCLEO = Ejercicio(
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
    errores=(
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
            imita(lambda A: svd(A)[2][:, A.shape[1] - _nullity(A) :]),
        ),
        ErrorTipico(
            "Umbral absoluto",
            "Comparas con 1e-10 a secas, pero el umbral debe ser relativo a σ₁.",
            "1.6",
            imita(lambda A: svd(A)[2][np.sum(svd(A)[1] > 1e-10) :].T),
        ),
    ),
)


def _stretch_ratio(A: Any) -> float:
    return float(norm(A, 2) / norm(A, axis=0).max())


def _check_counterexample(result: Any) -> None:
    A = como_array(result, "la matriz", (None, None))
    exigir(A.any(), "La matriz no puede ser nula.")
    exigir(max(A.shape) <= 20, "La matriz tiene más de 20 filas o columnas.")
    ratio = _stretch_ratio(A / abs(A).max())
    exigir(
        ratio >= 3 - 1e-9,
        f"En tu matriz, σ₁ es {ratio:.3f} veces la columna más larga, y debe ser al menos 3 veces.",
    )


_CONTRAEJEMPLO = Ejercicio(
    "contraejemplo_columnas",
    sin_argumentos,
    _check_counterexample,
    devuelve=("A",),
    pistas=(
        "Las columnas son las imágenes de los ejes. La función falla cuando una dirección oblicua "
        "se estira mucho más que cualquiera de ellos.",
        "Ax es una combinación de las columnas. ¿Cómo deben ser entre sí para que, al combinarlas, "
        "se refuercen al máximo?",
        "Con n columnas de longitud 1, σ₁ nunca pasa de √n. Eso te dice cuántas necesitas.",
    ),
    errores=(
        ErrorTipico(
            "Columnas perpendiculares",
            "Si las columnas son perpendiculares, los ejes ya son los vᵢ y la función acierta.",
            "1.2",
            cumple(
                lambda A: (
                    np.shape(A)[1] > 1
                    and cerca(_stretch_ratio(A), 1)
                    and cerca(np.triu(np.transpose(A) @ A, 1), np.zeros([np.shape(A)[1]] * 2))
                )
            ),
        ),
        ErrorTipico(
            "Pocas columnas",
            "Tus columnas ya se refuerzan todo lo posible, pero con tan pocas no se llega a 3.",
            "1.4",
            cumple(
                lambda A: 1 < np.shape(A)[1] < 9 and cerca(_stretch_ratio(A) ** 2, np.shape(A)[1])
            ),
        ),
    ),
)

EJERCICIOS = (_CAPA, _SEMIEJES, _A_MANO, _RECONSTRUIR, _RANGO, _PERFIL, _NUCLEO, _CONTRAEJEMPLO)
