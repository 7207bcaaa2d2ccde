"""Singular values from a Gram matrix, and what that route loses."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import eigvals, matrix_rank, norm

from tutor_svd import matrices
from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico, sin_argumentos
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.graficos.estilo import subindice
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, por_orden
from tutor_svd.unidades.u02_svd_analitica.common import (
    ACCURACY,
    Array,
    Rng,
    descending,
    in_shown_case,
    in_some_case,
    is_oblong,
    raises_just_where,
    refuses_a_root,
    sigmas,
)

_LARGEST_ENTRY = 100_000


def _cases(rng: Rng) -> Iterator[Caso]:
    for kind, A in matrices.de_rango_completo(rng):
        if max(A.shape) < 7 or len(A) > A.shape[1]:
            yield Caso(kind, A)
    yield Caso("una matriz diagonal", np.diag(matrices.valores_separados(rng, 3)[[1, 0, 2]]))
    yield Caso("una matriz alta de rango deficiente", matrices.de_rango(rng, 5, 4, 2))
    # With so many zero eigenvalues, round-off makes some of them negative.
    yield Caso("una matriz ancha de rango uno", matrices.de_rango(rng, 12, 14, 1))
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(2, 5)))))
    graded = matrices.con_valores_singulares(rng, 4, 3, rng.uniform(2, 3, 3) * [1, 1e-3, 5e-6])
    yield Caso("una matriz con valores singulares muy desiguales", graded)
    yield Caso("una matriz de entradas muy pequeñas", 1e-8 * matrices.de_rango(rng, 2, 3))
    yield Caso("una imagen de tipo uint8", rng.integers(100, 256, (3, 4), dtype=np.uint8))


def _check_values(result: Any, A: Array) -> None:
    s, true = como_array(result, "s", (min(A.shape),)), sigmas(A)
    exigir(s.min() >= -ACCURACY * true[0], "Hay un valor singular negativo.")
    exigir(cerca(s, descending(s), ACCURACY), "Los valores no van de mayor a menor.")
    for i in range(len(s)):
        exigir(
            cerca(s[i], true[i], ACCURACY, true[0]),
            f"s[{i}] no es σ{subindice(i + 1)}: el error supera 1e-6 · σ₁.",
        )


def _cleaned(s: Any) -> Array:
    """From largest to smallest, with the root of a negative round-off as zero."""
    return descending(np.nan_to_num(np.real(s)))


def _padded(A: Array, length: int) -> Array:
    return np.pad(sigmas(A), (0, length - min(A.shape)))


def _come_from_gram(s: Any, A: Array) -> bool:
    known = np.append(sigmas(A), 0)
    return all(abs(known - value).min() <= ACCURACY * known[0] for value in _cleaned(s))


def are_squares(s: Any, A: Array, tolerance: float = ACCURACY) -> bool:
    squares = _padded(A, len(s)) ** 2
    return cerca(_cleaned(s), squares, tolerance) and not cerca(squares**0.5, squares, 0.01)


def are_unsorted(s: Any, A: Array, tolerance: float = ACCURACY) -> bool:
    """Whether they are the right ones in another order, or were cut to p before sorting."""
    if len(s) != min(A.shape):
        return False
    if cerca(_cleaned(s), sigmas(A), tolerance):
        return not np.isnan(s).any() and not cerca(np.real(s), sigmas(A), tolerance)
    lacks_the_largest = 0.01 < _cleaned(s)[0] / sigmas(A)[0] < 0.999
    return len(A) != A.shape[1] and lacks_the_largest and _come_from_gram(s, A)


def have_negative_roots(s: Any, A: Array) -> bool:
    unreal = np.isnan(s).any() or np.iscomplex(s).any()
    return unreal and len(s) == min(A.shape) and _come_from_gram(s, A) and not are_unsorted(s, A)


def _lost_small_values(s: Any, A: Array) -> bool:
    true = sigmas(A)
    small = true < 0.01 * max(true[0], 1)
    kept = np.abs(s - true) <= ACCURACY * true[0]
    return np.shape(s) == true.shape and not kept.all() and all(kept | small & np.equal(s, 0))


def _come_from_entrywise_product(s: Any, A: Array) -> bool:
    squares = np.linalg.eigvalsh(A * A.T)
    generic = A.shape == (3, 3) and bool(np.triu(A, 1).any())
    return generic and any(
        cerca(_cleaned(s) ** 2, descending(x)) for x in (abs(squares), squares.clip(0))
    )


SINGULAR_VALUES = Ejercicio(
    "valores_singulares",
    _cases,
    _check_values,
    devuelve=("s",),
    prohibido=SIN_SVD,
    pistas=(
        "Son los pasos 1 y 2 del método. Con la matriz de Gram más pequeña salen justo p "
        "autovalores; con la otra, sobran ceros.",
        "La sección 2.6 tiene tres avisos que te afectan: el orden de eigh, la raíz de un "
        "autovalor que debería ser cero y el momento de convertir a float.",
    ),
    errores=(
        ErrorTipico(
            "σ² en lugar de σ",
            "Devuelves los autovalores de la matriz de Gram. Falta sacar sus raíces cuadradas.",
            "2.2",
            in_shown_case(are_squares),
        ),
        ErrorTipico(
            "Valores singulares sin ordenar",
            "eigh da los autovalores de menor a mayor, y eig, sin ningún orden. Ponlos de mayor a "
            "menor antes de quedarte con los p primeros.",
            "2.6",
            in_shown_case(are_unsorted),
        ),
        ErrorTipico(
            "Sobran los ceros de relleno",
            "La matriz de Gram grande tiene más autovalores que valores singulares tiene A. Usa la "
            "pequeña, o quédate con los p = min(m, n) mayores.",
            "2.3",
            in_shown_case(
                lambda s, A: (
                    len(s) > min(A.shape) and cerca(_cleaned(s), _padded(A, len(s)), ACCURACY)
                )
            ),
        ),
        ErrorTipico(
            "Raíz de un autovalor negativo",
            "El redondeo deja algo como −1e-16 donde debería haber un cero. Sube a cero los "
            "autovalores negativos antes de sacar la raíz.",
            "2.6",
            alguno(in_shown_case(have_negative_roots), refuses_a_root),
        ),
        ErrorTipico(
            "Faltan los valores nulos",
            "Siempre hay p = min(m, n) valores singulares. Los que valen cero no se descartan.",
            "2.2",
            in_shown_case(
                lambda s, A: (
                    len(s) < min(A.shape)
                    and cerca(np.pad(s, (0, min(A.shape) - len(s))), sigmas(A), ACCURACY)
                )
            ),
        ),
        ErrorTipico(
            "Valores pequeños convertidos en cero",
            "Al redondear o aplicar un umbral borras valores que no son cero: a σ = 1e-5 le "
            "corresponde λ = 1e-10. Aquí basta con corregir los autovalores negativos.",
            "2.7",
            in_shown_case(_lost_small_values),
        ),
        ErrorTipico(
            "Convertir a enteros",
            "Al pasar A a un tipo entero pierdes sus decimales. Conviértela a float.",
            "2.6",
            in_shown_case(
                lambda s, A: (
                    cerca(s, sigmas(np.trunc(A * 1.0)), ACCURACY)
                    and np.trunc(A * 1.0).any()
                    and (A % 1).any()
                )
            ),
        ),
        ErrorTipico(
            "Autovalores de A",
            "Los valores singulares no salen de los autovalores de A, sino de los de AᵀA.",
            "2.2",
            alguno(
                in_shown_case(
                    lambda s, A: (
                        not cerca(descending(abs(eigvals(A))), sigmas(A))
                        and any(
                            cerca(descending(np.abs(s) ** power), descending(abs(eigvals(A))))
                            for power in (1, 2)
                        )
                    )
                ),
                raises_just_where("LinAlgError", is_oblong),
            ),
        ),
        ErrorTipico(
            "Ceros convertidos en valores pequeños",
            "Los autovalores negativos se suben a 0, no a un número pequeño: ese número puede "
            "superar a todos los de una matriz diminuta.",
            "2.6",
            cumple(
                lambda s, A: (
                    cerca(s, np.maximum(sigmas(A), np.min(s)), ACCURACY) and 0 < np.min(s) < 1e-3
                )
            ),
        ),
        ErrorTipico(
            "max en lugar de maximum",
            "np.max resume un array en un número. La que compara cada entrada con 0 es np.maximum.",
            "2.6",
            alguno(
                in_shown_case(lambda s, A: cerca(s, sigmas(A)[0], ACCURACY)),
                siempre_lanza("invalid index to scalar"),
            ),
        ),
        ErrorTipico(
            "Los dos resultados de eigh",
            "eigh devuelve los autovalores y los autovectores. Recógelos con dos nombres, o usa "
            "eigvalsh.",
            "2.6",
            siempre_lanza("inhomogeneous"),
        ),
        ErrorTipico(
            "* en lugar de @",
            "A.T * A multiplica entrada a entrada. La matriz de Gram se forma con @.",
            "0.4",
            in_some_case(_come_from_entrywise_product),
        ),
        ErrorTipico(
            "Las longitudes de las columnas",
            "Solo son los valores singulares si las columnas son perpendiculares. Hacen falta los "
            "autovalores de la matriz de Gram, y no su diagonal.",
            "2.2",
            in_shown_case(lambda s, A: cerca(descending(s), descending(norm(A, axis=0)))),
        ),
    ),
)


def _is_admitted(A: Any) -> bool:
    return np.array_equal(A, np.round(A)) and np.abs(A).max() <= _LARGEST_ENTRY


def _determinant(A: Any) -> float:
    # Exact for the admitted integers, unlike np.linalg.det.
    (a, b), (c, d) = np.real(A).astype(float)
    return float(a * d - b * c)


def _check_counterexample(result: Any) -> None:
    A = como_array(result, "la matriz", (2, 2))
    exigir(_is_admitted(A), "Las entradas deben ser enteros entre −100 000 y 100 000.")
    exigir(_determinant(A) != 0, "El determinante de tu matriz es 0, así que su rango no es 2.")
    largest = norm(A, 2)
    exigir(
        matrix_rank(A.T @ A) < 2,
        "Con tu matriz, la función da 2, que es lo correcto. En ella, σ₂/σ₁ vale "
        f"{abs(_determinant(A)) / largest**2:.1e}.",
    )


def _cosine(A: Any) -> float:
    first, second = np.real(A).T.astype(float)
    return float(abs(first @ second) / norm(first) / norm(second))


def _is_valid_attempt(A: Any) -> bool:
    return _is_admitted(A) and _determinant(A) != 0


COUNTEREXAMPLE = Ejercicio(
    "contraejemplo_gram",
    sin_argumentos,
    _check_counterexample,
    devuelve=("A",),
    pistas=(
        "El teorema es cierto, así que el fallo tiene que venir del redondeo. Según la sección "
        "2.7, ¿por debajo de qué valor de σ₂/σ₁ desaparece σ₂?",
        "En una matriz 2 × 2, σ₁σ₂ = |det A|, y por tanto σ₂/σ₁ = |det A|/σ₁². ¿Cuál es el menor "
        "determinante no nulo que se consigue con enteros?",
        "Busca entradas grandes con un determinante diminuto. La matriz J del mapa tiene el mismo "
        "determinante, por mucho que se tuerzan los meridianos.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Rango deficiente de verdad",
            "Si las columnas son exactamente proporcionales, la función acierta. Tienen que ser "
            "casi proporcionales, sin llegar a serlo.",
            "2.7",
            cumple(lambda A: _is_admitted(A) and _determinant(A) == 0),
        ),
        ErrorTipico(
            "Columnas perpendiculares",
            "Entonces los σ son las longitudes de las columnas, y con estos enteros su cociente "
            "no baja de 1e-5, más o menos. Prueba con columnas casi paralelas.",
            "2.7",
            cumple(lambda A: _is_valid_attempt(A) and _cosine(A) == 0),
        ),
        ErrorTipico(
            "σ₂ todavía sobrevive",
            "Vas bien: tus columnas son casi paralelas. Pero σ₂ solo se pierde cuando σ₂/σ₁ ronda "
            "1e-8 o menos, y ese cociente es |det A|/σ₁².",
            "2.7",
            cumple(lambda A: _is_valid_attempt(A) and _cosine(A) > 0.99),
        ),
        ErrorTipico(
            "Entradas con decimales",
            "Con un ε diminuto es fácil, pero se piden enteros. Lo que importa es el cociente "
            "σ₂/σ₁, y también baja si σ₁ crece.",
            "2.7",
            cumple(lambda A: not np.array_equal(A, np.round(A))),
        ),
        ErrorTipico(
            "Entradas demasiado grandes",
            "Dentro del límite también se puede: en vez de agrandar las entradas, haz pequeño el "
            "determinante.",
            "2.7",
            cumple(lambda A: np.abs(A).max() > _LARGEST_ENTRY),
        ),
        ErrorTipico(
            "Lejos del rango 1",
            "σ₂/σ₁ es |det A|/σ₁², y debe bajar hasta 1e-8, más o menos. Necesitas entradas "
            "grandes y, a la vez, un determinante pequeño.",
            "2.7",
            cumple(_is_valid_attempt),
        ),
    ),
)
