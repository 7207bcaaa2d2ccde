"""Exercises on the theorem itself: the best approximation, and why no rival beats it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico, Sintoma, sin_argumentos
from tutor_svd.excepciones import actua_como
from tutor_svd.propiedades import cerca, como_array, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, entre, imita, salvo, solo_falla_donde, solo_falla_si

from .common import (
    ACCURACY,
    Array,
    Rng,
    always,
    is_best,
    is_sum_of_layers,
    rank_of,
    require_best,
    sigmas,
)


def _approximation_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una matriz alta", matrices.de_enteros(rng, 3, 2).astype(float), 1)
    yield Caso("una matriz ancha", matrices.de_enteros(rng, 2, 3).astype(float), 1)
    yield Caso("una matriz cuadrada", matrices.de_enteros(rng, 3, 3).astype(float), 2)
    yield Caso("una matriz de enteros", matrices.de_enteros(rng, 4, 3), 2)
    yield Caso("k = 0", matrices.de_enteros(rng, 2, 3).astype(float), 0)
    yield Caso("tantas capas como tiene la matriz", matrices.de_rango(rng, 4, 3), 3)
    yield Caso("una matriz de una sola fila", matrices.de_rango(rng, 1, 3), 1)
    a, b, c = matrices.valores_separados(rng, 3)
    tied = matrices.con_valores_singulares(rng, 5, 4, [a, b, b, c])
    yield Caso("un empate entre la última capa que entra y la primera que no", tied, 2)
    exact = np.diag(rng.permutation([a, b, b]))  # diagonal, so that round-off cannot break the tie
    yield Caso("un empate exacto entre dos valores singulares", exact, 2)
    yield Caso("una matriz de rango deficiente", matrices.de_rango(rng, 4, 6, 3), 2)
    yield Caso("un k mayor que el rango", np.pad(matrices.de_rango(rng, 3, 2, 1), (0, 1)), 3)
    yield Caso("una matriz cuadrada de varias filas", matrices.de_rango(rng, 7, 7), 4)
    sea = rng.permutation(datos.el_nino().valores)[:16]
    yield Caso("unos años de El Niño", sea, int(rng.integers(1, 4)))


def _check_approximation(result: Any, A: Array, k: int) -> None:
    require_best(como_array(result, "la aproximación", A.shape), A, k, "Tu matriz")


def _transposing_vt(A: Array, k: int, full: bool) -> Array:
    U, s, Vt = svd(A, full_matrices=full)
    return U[:, :k] * s[:k] @ Vt[:, :k].T


def _has_unpaired_signs(B: Any, A: Array, k: int) -> bool:
    """Both sets of vectors and all the σ are right, so only the pairing can be wrong."""
    B = np.asarray(B)
    return is_best(B @ B.T, A @ A.T, k) and is_best(B.T @ B, A.T @ A, k)


def _is_truncation(B: Any, A: Array, k: int) -> bool:
    return is_best(B, A, rank_of(B, A))


def _cuts_a_tie(A: Array, k: int) -> bool:
    return 0 < k < rank_of(A, A) and cerca(sigmas(A)[k], sigmas(A)[k - 1])


def _is_ordinary(A: Array, k: int) -> bool:
    return 0 < k < min(A.shape) and not _cuts_a_tie(A, k)


def _with_thin_factors(product: Callable[..., Any]) -> Sintoma:
    return actua_como(lambda A, k: product(*svd(A, full_matrices=False), k))


def _with_either_svd(*products: Callable[..., Any]) -> Sintoma:
    def with_full_factors(product: Callable[..., Any]) -> Sintoma:
        return actua_como(lambda A, k: product(*svd(A), k))

    return alguno(*map(_with_thin_factors, products), *map(with_full_factors, products))


_ONE_LAYER = entre(
    lambda A, k: k > 1 and _is_ordinary(A, k),
    cumple(lambda B, A, k: is_sum_of_layers(B, A) and rank_of(B, A) <= 1 and np.any(B)),
)


def _without_outer(
    product: Callable[..., Any], as_matrix: bool, U: Array, s: Array, Vt: Array, k: int
) -> Any:
    start = np.zeros((len(U), Vt.shape[1])) if as_matrix else 0
    return start + sum(s[i] * product(U[:, i], Vt[i]) for i in range(k))


def _cutting_columns_of_full_vt(A: Array, k: int) -> Array:
    U, s, Vt = svd(A)
    return U[:, :k] * s[:k] @ Vt[:, :k]


APROXIMAR = Ejercicio(
    "aproximar_rango",
    _approximation_cases,
    _check_approximation,
    devuelve=("aproximación",),
    pistas=(
        "El teorema dice cuál es la mejor: la suma de las k primeras capas. ¿Qué parte de U, de s "
        "y de Vt interviene en ellas?",
        "Recorta los tres factores hasta que sus formas sean m × k, k y k × n. Si usas rebanadas, "
        "el caso k = 0 sale solo.",
    ),
    errores=(
        ErrorTipico(
            "Una capa de más",
            "Conservas k + 1 capas. Las k primeras tienen los índices 0, …, k − 1, y la rebanada "
            "[:k] ya se detiene ahí.",
            "3.1",
            entre(_is_ordinary, always(lambda B, A, k: is_best(B, A, k + 1))),
        ),
        ErrorTipico(
            "Una capa de menos",
            "Conservas k − 1 capas. Ni [:k] ni range(k) incluyen el índice k, así que no hay que "
            "restar 1.",
            "3.1",
            entre(_is_ordinary, always(lambda B, A, k: is_best(B, A, k - 1))),
        ),
        ErrorTipico(
            "Una sola capa",
            "Devuelves una capa suelta, y la aproximación es la suma de las k primeras.",
            "3.1",
            _ONE_LAYER,
        ),
        ErrorTipico(
            "Otras capas",
            "Sumas capas de A, pero no las mayores. svd las da ordenadas, desde el índice 0; eigh "
            "las da al revés, y eig, sin ningún orden.",
            "3.1",
            salvo(
                alguno(_ONE_LAYER, entre(_is_ordinary, cumple(_is_truncation))),
                entre(_is_ordinary, cumple(lambda B, A, k: is_sum_of_layers(B, A))),
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado columnas de Vt, pero los vectores vᵢ son sus filas.",
            "1.3",
            alguno(
                _with_thin_factors(lambda U, s, Vt, k: U[:, :k] * s[:k] @ Vt[:, :k]),
                entre(_is_ordinary, imita(lambda A, k: _transposing_vt(A, k, True))),
                entre(
                    lambda A, k: _is_ordinary(A, k) and len(A) >= A.shape[1],
                    imita(lambda A, k: _transposing_vt(A, k, False)),
                ),
            ),
        ),
        ErrorTipico(
            "Faltan los valores singulares",
            "Todas tus capas miden 1: cada una debe ir multiplicada por su σ.",
            "1.4",
            entre(
                _is_ordinary,
                cumple(lambda B, A, k: cerca(sigmas(B), np.arange(min(A.shape)) < k)),
            ),
        ),
        ErrorTipico(
            "σ² en lugar de σ",
            "Cada capa va multiplicada por σᵢ, no por el autovalor σᵢ².",
            "1.4",
            entre(_is_ordinary, always(lambda B, A, k: cerca(sigmas(B)[:k], sigmas(A)[:k] ** 2))),
        ),
        ErrorTipico(
            "s no es Σ",
            "s[:k] es un vector. Para multiplicar con @ necesitas la matriz np.diag(s[:k]).",
            "1.3",
            alguno(
                _with_thin_factors(lambda U, s, Vt, k: U[:, :k] @ s[:k] @ Vt[:k]),
                _with_thin_factors(lambda U, s, Vt, k: U @ (s * (np.arange(len(s)) < k)) @ Vt),
            ),
        ),
        ErrorTipico(
            "Factores sin multiplicar",
            "La aproximación es el producto de los tres factores recortados, y tiene la misma "
            "forma que A. Lo que baja es el rango.",
            "3.1",
            alguno(
                entre(_is_ordinary, always(lambda B, A, k: cerca(sigmas(B), sigmas(A)[:k]))),
                entre(_is_ordinary, always(lambda f, A, k: np.shape(f[0]) == (len(A), k))),
            ),
        ),
        ErrorTipico(
            "Cortar por valor en un empate",
            "Solo fallas cuando σₖ = σₖ₊₁: al comparar valores, las dos capas entran o salen "
            "juntas. Elige las k primeras por su posición.",
            "3.4",
            solo_falla_donde(_cuts_a_tie),
        ),
        ErrorTipico(
            "Signos sin emparejar",
            "Los uᵢ y los vᵢ son correctos por separado, pero alguna capa se resta en lugar de "
            "sumarse. Obtén cada uᵢ como Avᵢ/σᵢ.",
            "1.7",
            entre(_is_ordinary, cumple(_has_unpaired_signs)),
        ),
        ErrorTipico(
            "El caso k = 0",
            "Sin ninguna capa, la aproximación es la matriz m × n de ceros.",
            "3.1",
            solo_falla_si(lambda A, k: k == 0),
        ),
        ErrorTipico(
            "Capas con σ = 0",
            "Solo fallas cuando k supera el rango. Las capas que sobran son nulas: no dividas por "
            "su σ, y el resultado será la propia A.",
            "3.1",
            solo_falla_si(lambda A, k: k > rank_of(A, A)),
        ),
        ErrorTipico(
            "Solo vale con matrices cuadradas",
            "Si A no es cuadrada, en su SVD completa sobran columnas de U o filas de Vt. Pide la "
            "reducida o recorta los tres factores.",
            "1.3",
            entre(lambda A, k: k > 0, solo_falla_si(lambda A, k: len(A) != A.shape[1])),
        ),
        ErrorTipico(
            "* en lugar de @",
            "El signo * multiplica entrada a entrada. El producto de matrices se escribe @.",
            "0.4",
            _with_either_svd(
                lambda U, s, Vt, k: U[:, :k] * np.diag(s[:k]) * Vt[:k],
                lambda U, s, Vt, k: U[:, :k] * s[:k] * Vt[:k],
            ),
        ),
        ErrorTipico(
            "Falta el producto exterior",
            "Entre dos vectores, ni @ ni * dan una matriz, y .T no cambia nada. La capa uvᵀ se "
            "escribe np.outer(u, v).",
            "1.4",
            entre(
                _is_ordinary,
                _with_either_svd(
                    *(
                        partial(_without_outer, product, as_matrix)
                        for product in (np.matmul, np.multiply)
                        for as_matrix in (False, True)
                    )
                ),
            ),
        ),
        ErrorTipico(
            "Sin truncar",
            "Sumas todas las capas, y así vuelve a salir A. Quédate solo con las k primeras.",
            "3.1",
            entre(_is_ordinary, always(lambda B, A, k: cerca(B, A, ACCURACY))),
        ),
        ErrorTipico(
            "U mal recortada",
            "El primer factor debe ser m × k. Los uᵢ son las columnas de U: U[:, i] es uno, y "
            "U[:, :k], los k primeros. Con un solo índice tomas filas.",
            "1.3",
            alguno(
                _with_either_svd(
                    lambda U, s, Vt, k: U[:k] @ np.diag(s[:k]) @ Vt[:k],
                    lambda U, s, Vt, k: U @ np.diag(s[:k]) @ Vt[:k],
                ),
                entre(_is_ordinary, _with_either_svd(lambda U, s, Vt, k: U[:k].T * s[:k] @ Vt[:k])),
            ),
        ),
        ErrorTipico(
            "Vt mal recortada",
            "El tercer factor debe ser k × n: las k primeras filas de Vt. No la traspongas, "
            "porque svd ya devuelve Vᵀ.",
            "1.3",
            alguno(
                _with_either_svd(
                    lambda U, s, Vt, k: U[:, :k] * s[:k] @ Vt[:k].T,
                    lambda U, s, Vt, k: U[:, :k] * s[:k] @ Vt,
                ),
                actua_como(_cutting_columns_of_full_vt),
            ),
        ),
    ),
)

_M = np.array([[4.0, 1.0, 0.0], [3.0, 2.0, 5.0]])
_PENCIL = 0.01  # by hand, roots may have been rounded on the way


def _is_layer_of_m(B: Any, i: int, factor: float = 1) -> bool:
    """Whether B acts on vᵢ as factor · M does, and sends all else to zero."""
    B, v = np.asarray(B) / factor, svd(_M)[2]
    return cerca(B @ v.T, _M @ v.T * (np.arange(3) == i), 2.5 * _PENCIL, 1)


def _check_by_hand(result: Any) -> None:
    B, error = como_array(result[0], "M1", _M.shape), como_numero(result[1], "error")
    exigir(sigmas(B)[1] <= 2.5 * _PENCIL, "M1 no tiene rango uno: sus filas no son proporcionales.")
    exigir(
        _is_layer_of_m(B, 0),
        f"M1 está a distancia {norm(_M - B):.3f} de M, y hay una matriz de rango uno más cercana.",
    )
    exigir(
        cerca(error, sigmas(_M)[1], _PENCIL, 1),
        "M1 es correcta, pero error no es la norma de Frobenius de M − M1.",
    )


def _measures_otherwise(result: Any) -> bool:
    E = _M - result[0]
    measures = (abs(E).sum(), abs(E).max(), norm(E) / norm(_M), norm(E) / E.size**0.5)
    return _is_layer_of_m(result[0], 0) and any(cerca(result[1], x, _PENCIL) for x in measures)


def _has_another_direction(result: Any) -> bool:
    B = como_array(result[0], "M1", _M.shape)
    U, s, _ = svd(B)
    return s[1] < _PENCIL * s[0] and abs(U[:, 0] @ svd(_M)[0]).min() > 5 * _PENCIL


A_MANO = Ejercicio(
    "rango_uno_a_mano",
    sin_argumentos,
    _check_by_hand,
    devuelve=("M1", "error"),
    prohibido=SIN_SVD,
    pistas=(
        "MMᵀ es solo 2 × 2. Sus autovalores son σ₁² y σ₂², y el autovector unitario del mayor "
        "es u₁.",
        "Como Mᵀu₁ = σ₁v₁, la primera capa es u₁(Mᵀu₁)ᵀ: no necesitas calcular v₁ aparte.",
        "Para el error no hace falta restar matrices. ¿Qué capa has dejado fuera y cuánto mide?",
    ),
    errores=(
        ErrorTipico(
            "La capa pequeña",
            "Esa es la segunda capa de M. La mejor aproximación es la del autovalor mayor.",
            "3.1",
            cumple(lambda r: _is_layer_of_m(r[0], 1)),
        ),
        ErrorTipico(
            "Signos sin emparejar",
            "Tu matriz es la opuesta de la primera capa: v₁ debe ser Mᵀu₁/σ₁, con ese signo.",
            "1.7",
            cumple(lambda r: _is_layer_of_m(r[0], 0, -1)),
        ),
        ErrorTipico(
            "Una capa de otro tamaño",
            "Tu matriz es proporcional a la primera capa. Comprueba que u₁ y v₁ miden 1 y que "
            "multiplicas una vez por σ₁, la raíz del autovalor.",
            "1.4",
            cumple(
                lambda r: (
                    np.sum(r[0] * _M) > 0
                    and abs(norm(r[0]) - norm(_M, 2)) > 0.2
                    and _is_layer_of_m(r[0], 0, float(norm(r[0]) / norm(_M, 2)))
                )
            ),
        ),
        ErrorTipico(
            "El error, al cuadrado",
            "Ese número es el autovalor σ₂². El error es su raíz.",
            "3.2",
            cumple(lambda r: _is_layer_of_m(r[0], 0) and cerca(r[1], sigmas(_M)[1] ** 2, _PENCIL)),
        ),
        ErrorTipico(
            "La capa conservada en lugar de la descartada",
            "σ₁ mide la capa que conservas. El error lo pone la que dejas fuera.",
            "3.2",
            cumple(lambda r: _is_layer_of_m(r[0], 0) and cerca(r[1], norm(_M, 2), _PENCIL)),
        ),
        ErrorTipico(
            "La capa, traspuesta",
            "Los números son los correctos, pero M1 tiene la forma de M. El autovector de MMᵀ es "
            "u₁, y va a la izquierda: σ₁u₁v₁ᵀ.",
            "1.4",
            cumple(lambda r: _is_layer_of_m(np.transpose(r[0]), 0)),
        ),
        ErrorTipico(
            "Resultados en otro orden",
            "Va primero la matriz M1 y después el error.",
            "0.1",
            cumple(lambda r: np.ndim(r[0]) == 0 and np.ndim(r[1]) == 2),
        ),
        ErrorTipico(
            "Otra medida del error",
            "La norma de Frobenius eleva al cuadrado cada entrada de M − M1, suma y toma la raíz. "
            "No se promedia ni se divide por la norma de M.",
            "3.2",
            cumple(_measures_otherwise),
        ),
        ErrorTipico(
            "Demasiado redondeo",
            "El error se acerca al correcto, pero le faltan decimales. Puedes dejarlo escrito con "
            "np.sqrt.",
            "3.2",
            cumple(lambda r: _is_layer_of_m(r[0], 0) and cerca(r[1], sigmas(_M)[1], 0.1, 1)),
        ),
        ErrorTipico(
            "No es el autovector",
            "Tu matriz tiene rango uno, pero sus columnas no siguen la dirección de u₁. Comprueba "
            "tu vector: al multiplicarlo por MMᵀ debe salir él mismo por el autovalor mayor.",
            "3.1",
            cumple(_has_another_direction),
        ),
    ),
)


def _rival(rng: Rng, m: int, n: int, rank: int) -> Array:
    while True:
        B = rng.integers(-2, 3, (m, rank)) @ rng.integers(-2, 3, (rank, n))
        s = sigmas(B)
        if s[rank - 1] > 0.05 * s[0]:
            return B


def _witness_cases(rng: Rng) -> Iterator[Caso]:
    for kind, m, n, k in (("ancha", 2, 3, 1), ("cuadrada", 3, 3, 1), ("alta", 4, 3, 2)):
        A, B = matrices.de_enteros(rng, m, n), _rival(rng, m, n, k)
        yield Caso(f"una matriz {kind}", A.astype(float), B.astype(float), k)
    yield Caso("matrices de enteros", matrices.de_enteros(rng, 4, 4), _rival(rng, 4, 4, 2), 2)
    for kind, m, n, k in (("alta de varias columnas", 8, 6, 2), ("ancha de varias filas", 5, 9, 3)):
        A, B = matrices.de_rango(rng, m, n), matrices.de_rango(rng, m, n, k)
        yield Caso(f"una matriz {kind}", A, B, k)
    A, B = matrices.de_rango(rng, 5, 5), matrices.de_rango(rng, 5, 5, 1)
    yield Caso("un rival de rango menor que k", A, B, 2)
    s = matrices.valores_separados(rng, 5)
    left, right = matrices.ortogonal(rng, 6)[:, :5], matrices.ortogonal(rng, 7)[:5]
    A = left * s @ right
    yield Caso("un rival que es la propia SVD truncada", A, left[:, :2] * s[:2] @ right[:2], 2)
    nearby = (left[:, :1] * s[0]) @ (right[:1] + 0.1 * rng.normal(size=7))
    yield Caso("un rival parecido a la SVD truncada", A, nearby, 1)
    tied = matrices.con_valores_singulares(rng, 5, 4, s[[0, 1, 1, 4]])
    yield Caso("valores singulares repetidos", tied, matrices.de_rango(rng, 5, 4, 2), 2)
    A, B = matrices.de_rango(rng, 4, 5, 2), matrices.de_rango(rng, 4, 5, 1)
    yield Caso("una matriz de rango deficiente", A, B, 1)


def _is_unit(x: Any) -> bool:
    return cerca(norm(x), 1, ACCURACY)


def _is_annulled(x: Any, B: Array) -> bool:
    return bool(np.ndim(x) == 1 and norm(B @ x) <= ACCURACY * norm(B) * norm(x))


def _is_stretched(x: Any, A: Array, k: int) -> bool:
    return bool(norm(A @ x) >= (sigmas(A)[k] - ACCURACY * norm(A)) * norm(x))


def _is_right_singular(x: Any, A: Array) -> bool:
    return _is_unit(x) and cerca(A.T @ (A @ x), norm(A @ x) ** 2 * x, ACCURACY, norm(A) ** 2)


def _check_witness(result: Any, A: Array, B: Array, k: int) -> None:
    x = como_array(result, "el vector x", (A.shape[1],))
    exigir(_is_unit(x), f"Tu vector mide {norm(x):.7g}, y debe medir 1.")
    exigir(_is_annulled(x, B), f"B no anula tu vector: ‖Bx‖ = {norm(B @ x):.4g}.")
    exigir(
        _is_stretched(x, A, k),
        f"A estira poco tu vector: ‖Ax‖ = {round(norm(A @ x), 9):.5g}, y debe llegar al valor "
        f"singular s[{k}] = {sigmas(A)[k]:.5g}.",
    )


def _combines(x: Any, A: Array, count: int) -> bool:
    return _is_unit(x) and _is_unit(svd(A)[2][:count] @ x)


_SINGULAR_VECTOR = cumple(lambda x, A, B, k: _is_right_singular(np.asarray(x), A))
_TOO_FEW_VECTORS = entre(lambda A, B, k: k > 1, cumple(lambda x, A, B, k: _combines(x, A, k)))

TESTIGO = Ejercicio(
    "vector_testigo",
    _witness_cases,
    _check_witness,
    devuelve=("x",),
    pistas=(
        "Sigue la demostración: x es una combinación de v₁, …, vₖ₊₁. Si pones esos vectores en las "
        "columnas de una matriz W, entonces x = Wc para un vector c de k + 1 coeficientes.",
        "Bx = 0 se convierte en (BW)c = 0. La matriz BW tiene k + 1 columnas y rango k como mucho, "
        "así que su núcleo no es solo el cero.",
        "Una segunda SVD te da un vector unitario del núcleo de BW (sección 1.6), sin necesidad "
        "de ningún umbral: ¿cuál es el que menos se estira?",
    ),
    errores=(
        ErrorTipico(
            "Estar en el núcleo no basta",
            "B anula muchas direcciones, y A puede estirar poco algunas. Las que tienen garantía "
            "son las combinaciones de los k + 1 primeros vᵢ de A.",
            "3.4",
            cumple(lambda x, A, B, k: _is_unit(x) and _is_annulled(x, B)),
        ),
        ErrorTipico(
            "Un vector singular de A",
            "B no tiene por qué anular ninguno de los vᵢ. Hay que combinar los k + 1 primeros con "
            "unos coeficientes que dependen de B.",
            "3.4",
            _SINGULAR_VECTOR,
        ),
        ErrorTipico(
            "Solo k vectores",
            "Tu vector combina solo los k primeros vᵢ, y B puede no anular ninguna de esas "
            "combinaciones. Hace falta uno más.",
            "3.4",
            salvo(_SINGULAR_VECTOR, _TOO_FEW_VECTORS),
        ),
        ErrorTipico(
            "Unos coeficientes que B no anula",
            "Buscas entre los vectores adecuados. Si W los tiene en sus columnas, los coeficientes "
            "deben estar en el núcleo de B @ W: mira la última fila de su Vt.",
            "1.6",
            salvo(
                alguno(_SINGULAR_VECTOR, _TOO_FEW_VECTORS),
                always(lambda x, A, B, k: _combines(x, A, k + 1)),
            ),
        ),
        ErrorTipico(
            "Los coeficientes en lugar del vector",
            "Devuelves k + 1 números. Falta usarlos para combinar los vᵢ y obtener un vector de n "
            "entradas.",
            "3.4",
            cumple(lambda x, A, B, k: np.shape(x) == (k + 1,)),
        ),
        ErrorTipico(
            "Vector sin normalizar",
            "La dirección es buena; solo falta dividir el vector por su longitud.",
            "3.4",
            cumple(lambda x, A, B, k: np.any(x) and _is_annulled(x, B) and _is_stretched(x, A, k)),
        ),
        ErrorTipico(
            "La dirección de mayor error",
            "Ese es el vector que más estira A − B. Delata al rival, pero se pide uno que B anule, "
            "como en la demostración.",
            "3.4",
            always(lambda x, A, B, k: _is_unit(x) and cerca(norm((A - B) @ x), norm(A - B, 2))),
        ),
        ErrorTipico(
            "La solución nula",
            "Los coeficientes nulos siempre cumplen (BW)c = 0, y son los que dan solve y lstsq. "
            "Hacen falta otros: un vector unitario del núcleo, que sale de una SVD.",
            "1.6",
            cumple(lambda x, A, B, k: not np.any(x)),
        ),
        ErrorTipico(
            "Una matriz en lugar de un vector",
            "Devuelves vectores del núcleo colocados en columnas. Toma uno solo, con [:, 0].",
            "0.2",
            cumple(lambda x, A, B, k: _is_annulled(np.asarray(x)[:, 0], B)),
        ),
        ErrorTipico(
            "Los vᵢ están en filas",
            "Vt[:k + 1] tiene los vectores en sus filas. Para multiplicarlos por B deben ir en "
            "columnas: trasponla.",
            "1.3",
            entre(
                lambda A, B, k: k + 1 < A.shape[1],
                actua_como(lambda A, B, k: B @ svd(A)[2][: k + 1]),
            ),
        ),
    ),
)
