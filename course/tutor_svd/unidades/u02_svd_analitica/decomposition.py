"""A whole SVD: one by hand, and the method as a function."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.linalg import norm

from tutor_svd import matrices
from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico, Sintoma, sin_argumentos
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array
from tutor_svd.sintomas import alguno, cumple, por_orden, solo_falla_donde, solo_falla_si
from tutor_svd.unidades.u02_svd_analitica.common import (
    ACCURACY,
    Array,
    Rng,
    are_eigenvectors,
    are_misread_eigenvectors,
    both,
    in_shown_case,
    in_some_case,
    is_oblong,
    is_tall,
    is_wide,
    raises_just_where,
    refuses_a_root,
    sigmas,
)
from tutor_svd.unidades.u02_svd_analitica.factors import Factors, check_svd, draw_pairs
from tutor_svd.unidades.u02_svd_analitica.values import (
    are_squares,
    are_unsorted,
    have_negative_roots,
)

_M = np.array([[1.0, 2.0], [2.0, 0.0], [0.0, 2.0]])
_THREE_DECIMALS = 4e-3  # what cutting every entry there can add up to
_TWO_DECIMALS = 10 * _THREE_DECIMALS
_EIGEN_ROUTINES = ("eig", "eigh", "eigvals", "eigvalsh", "eigenvals", "eigenvects", "diagonalize")
_FULL, _DEFICIENT = "rango completo", "rango deficiente"


def _check_by_hand(result: Any) -> None:
    U, s = como_array(result[0], "U", (3, 3)), como_array(result[1], "s", (2,))
    check_svd(U, s, como_array(result[2], "Vt", (2, 2)), _M, "M", _THREE_DECIMALS)


def _is_rounded(f: Factors) -> bool:
    """Whether it is right but for having been cut to a few decimals."""
    short = all(np.array_equal(part, part.round(5)) for part in (f.U, f.s, f.V))
    rough = replace(f, tolerance=_TWO_DECIMALS)
    return short and rough.has_right_values() and rough.is_orthonormal() and rough.thin().is_svd()


def _on_paper(condition: Callable[[Factors], Any]) -> Sintoma:
    def holds(result: Any) -> bool:
        f = Factors.read(result, _M, _THREE_DECIMALS)
        # Too few decimals would pass for a wrong length or direction.
        return not _is_rounded_too_much(f) and bool(condition(f))

    return cumple(holds)


def _is_rounded_too_much(f: Factors) -> bool:
    return f.U.shape == (3, 3) and f.s.shape == (2,) and _is_rounded(f)


def _is_sigma_matrix(s: Array, A: Array, tolerance: float) -> bool:
    return s.ndim == 2 and cerca(np.diag(s), sigmas(A), tolerance)


def _layers_are_right(f: Factors) -> bool:
    return f.has_right_values() and f.thin().is_svd()


def _is_transposed(f: Factors) -> bool:
    sides = ((f.U.T, f.V), (f.U, f.V.T), (f.U.T, f.V.T))
    return not f.thin().is_svd() and any(
        U.shape[0] == 3 and _layers_are_right(replace(f, U=U, V=V)) for U, V in sides
    )


def _third_is_off_length(f: Factors) -> bool:
    unit = f.U / norm(f.U, axis=0)
    return f.U.shape == (3, 3) and columnas_ortonormales(unit, f.tolerance)


def _has_right_v(f: Factors) -> bool:
    return columnas_ortonormales(f.V, f.tolerance) and f.diagonalises(*f.sides[0])


BY_HAND = Ejercicio(
    "svd_con_lapiz",
    sin_argumentos,
    _check_by_hand,
    devuelve=("U", "s", "Vt"),
    prohibido=(*SIN_SVD, *_EIGEN_ROUTINES),
    pistas=(
        "M es alta, así que la matriz de Gram pequeña es MᵀM. Sus autovalores son enteros: si no "
        "te salen, revisa la traza y el determinante.",
        "Los autovectores de MᵀM, normalizados, son v₁ y v₂. No resuelvas otro problema para U: "
        "usa uᵢ = Mvᵢ/σᵢ, y comprueba que cada uno mide 1.",
        "u₃ es perpendicular a las dos columnas de M, y tienen tres coordenadas. Mira cómo se "
        "obtuvo v₃ en la sección 2.5.",
    ),
    errores=por_orden(
        ErrorTipico(
            "σ² en lugar de σ",
            "Has escrito los autovalores de MᵀM. Los valores singulares son sus raíces.",
            "2.2",
            _on_paper(lambda f: are_squares(f.s, _M, f.tolerance)),
        ),
        ErrorTipico(
            "Valores singulares sin ordenar",
            "σ₁ debe ser el mayor. Reordena con él las columnas de U y las filas de Vt.",
            "2.2",
            _on_paper(lambda f: are_unsorted(f.s, _M, f.tolerance)),
        ),
        ErrorTipico(
            "Signos sin emparejar",
            "Cada vector vale por separado, pero su signo depende del de su pareja. Calcula "
            "uᵢ = Mvᵢ/σᵢ.",
            "2.4",
            _on_paper(
                lambda f: f.has_right_values() and f.is_orthonormal() and f.thin().unpaired()
            ),
            lambda axes, result: draw_pairs(axes, result, _M),
        ),
        ErrorTipico(
            "Vectores sin normalizar",
            "Las direcciones son correctas, pero cada vector debe medir 1: divídelo por su "
            "longitud.",
            "2.1",
            _on_paper(
                lambda f: (
                    f.thin().lacks_normalising() or _layers_are_right(f) and _third_is_off_length(f)
                )
            ),
        ),
        ErrorTipico(
            "Filas en lugar de columnas",
            "Las cuentas están bien, pero una matriz ha quedado traspuesta. Los uᵢ van en las "
            "columnas de U, y los vᵢ, en las filas de Vt.",
            "1.3",
            _on_paper(_is_transposed),
        ),
        ErrorTipico(
            "Vectores sin reordenar",
            "Tienes los autovectores, pero no en el orden de sus autovalores: el primero debe ser "
            "el del mayor.",
            "2.2",
            _on_paper(lambda f: f.thin().has_shuffled_vectors()),
        ),
        ErrorTipico(
            "Pocos decimales",
            "Tu resultado está muy cerca. Escribe las raíces con np.sqrt, o revisa los decimales: "
            "hacen falta al menos tres.",
            "2.3",
            cumple(lambda result: _is_rounded_too_much(Factors.read(result, _M))),
        ),
        ErrorTipico(
            "Σ en lugar de s",
            "Se pide solo un vector con los dos valores singulares, sin los ceros de Σ.",
            "1.3",
            _on_paper(
                lambda f: (
                    _is_sigma_matrix(f.s, _M, f.tolerance)
                    or cerca(f.s, [*sigmas(_M), 0], f.tolerance)
                )
            ),
        ),
        ErrorTipico(
            "Falta completar la base",
            "Las dos capas están bien. La SVD completa necesita además una tercera columna en U, "
            "de longitud 1 y perpendicular a las otras dos.",
            "2.5",
            _on_paper(lambda f: _layers_are_right(f) and not f.U[:, 2:].any()),
        ),
        ErrorTipico(
            "u₃ no es perpendicular",
            "Las dos capas están bien. Repasa la cuenta de u₃: su producto escalar con cada "
            "columna de M debe ser cero.",
            "2.5",
            _on_paper(lambda f: _layers_are_right(f) and f.U.shape == (3, 3)),
        ),
        ErrorTipico(
            "U y V intercambiadas",
            "Los autovectores de MᵀM tienen dos coordenadas y son los vᵢ. Los uᵢ tienen tres.",
            "2.2",
            _on_paper(lambda f: (len(f.U), len(f.V)) == (2, 3)),
        ),
        ErrorTipico(
            "Un error en los autovalores",
            "Repasa MᵀM y su polinomio. Los cuadrados de tus σ deben sumar la traza, y su "
            "producto debe ser el determinante.",
            "2.1",
            _on_paper(lambda f: f.s.shape == (2,) and not f.has_right_values()),
        ),
        ErrorTipico(
            "Un error en los autovectores",
            "Los valores singulares están bien. Comprueba que cada fila de Vt mide 1 y que MᵀM la "
            "multiplica por su σ².",
            "2.1",
            _on_paper(lambda f: f.has_right_values() and not _has_right_v(f)),
        ),
        ErrorTipico(
            "Un error en los uᵢ",
            "s y Vt están bien. Repasa uᵢ = Mvᵢ/σᵢ entrada a entrada.",
            "2.2",
            _on_paper(lambda f: f.has_right_values() and not _layers_are_right(f)),
        ),
    ),
)


def _full_rank_cases(rng: Rng) -> Iterator[tuple[str, Array]]:
    yield from matrices.de_rango_completo(rng)
    a, b, c = matrices.valores_separados(rng, 3)
    yield "una matriz diagonal", np.diag([b, -a, c])
    tied = matrices.con_valores_singulares(rng, 5, 6, [a, a, a, b, b])
    yield "una matriz ancha con varios empates", tied
    graded = matrices.con_valores_singulares(rng, 4, 3, a * np.array([1, 0.05, 0.0012]))
    yield "una matriz con valores singulares muy desiguales", graded


def _deficient_cases(rng: Rng) -> Iterator[tuple[str, Array]]:
    # First, as its zero eigenvalue is exact: what an answer does at σ = 0 shows, free of noise.
    padded = np.pad(matrices.de_enteros(rng, 2, 2) * 1.0, (0, 1))
    yield "una matriz con una fila y una columna de ceros", padded
    yield from matrices.de_rango_deficiente(rng)
    yield "una matriz de enteros con filas repetidas", matrices.de_enteros(rng, 2, 3)[[0, 1, 0]]
    corner = np.pad(matrices.de_rango(rng, 2, 2, 1), (1, 0))
    yield "una matriz de rango uno que empieza por ceros", corner
    # With so many zero eigenvalues, round-off makes some negative and some positive.
    yield "una matriz grande de rango pequeño", matrices.de_rango(rng, 12, 10, 2)
    graded = matrices.con_valores_singulares(rng, 3, 4, rng.uniform(2, 9) * np.array([1, 0.0012]))
    yield "una matriz con un valor singular pequeño y otro nulo", graded
    yield "una matriz de entradas muy pequeñas", 1e-8 * matrices.de_rango(rng, 4, 3, 2)
    yield "una matriz de entradas muy grandes", 1e8 * matrices.de_rango(rng, 6, 6, 2)
    yield "una matriz de ceros", np.zeros((3, 2))


def _method_cases(rng: Rng) -> Iterator[Caso]:
    yield from (Caso(kind, A, parte=_FULL) for kind, A in _full_rank_cases(rng))
    yield from (Caso(kind, A, parte=_DEFICIENT) for kind, A in _deficient_cases(rng))


def _check_method(result: Any, A: Array) -> None:
    (m, n), p = A.shape, min(A.shape)
    s = como_array(result[1], "s", (p,))
    U, Vt = como_array(result[0], "U", (m, p)), como_array(result[2], "Vt", (p, n))
    check_svd(U, s, Vt, A, "A", ACCURACY)


def _shown(condition: Callable[[Factors], Any]) -> Sintoma:
    return in_shown_case(lambda result, A: condition(Factors.read(result, A)))


def _in_a_large_case(condition: Callable[[Factors], Any]) -> Sintoma:
    """For vectors that are out of place: with only two, several such mistakes look alike."""
    return both(
        _shown(lambda f: f.thin().has_right_values() and not _gives_v(f) and not _is_too_large(f)),
        in_some_case(lambda r, A: _is_generic(A) and condition(Factors.read(r, A).thin())),
    )


def _is_generic(A: Array) -> bool:
    full_rank = np.linalg.matrix_rank(A) == min(A.shape)
    return bool(min(A.shape) > 2 and A.all() and full_rank and not _has_ties(A))


def _reads_rows(f: Factors) -> bool:
    multiplies_by_vt = len(f.V) == len(f.s) and cerca(f.U * f.s, f.A @ f.V.T, ACCURACY)
    return multiplies_by_vt or any(are_misread_eigenvectors(*side) for side in f.sides)


def _gives_v(f: Factors) -> bool:
    if len(f.V.T) != f.A.shape[1] or len(f.V) < min(f.A.shape):
        return False
    return replace(f, V=f.V.T).thin().is_svd() and not (
        len(f.V) == len(f.V.T) and f.thin().is_svd()
    )


def _is_too_large(f: Factors) -> bool:
    thin = f.thin()
    return not f.has_thin_shapes() and thin.has_thin_shapes() and thin.has_right_values()


def _has_ties(A: Array) -> bool:
    return bool(np.any(-np.diff(sigmas(A)) <= ACCURACY * sigmas(A)[0]))


def _has_exact_zero(A: Array) -> bool:
    return bool(A.any() and not A[-1].any() and not A[:, -1].any())


def _has_skew_eigenvectors(f: Factors) -> bool:
    return (
        f.has_right_values()
        and f.rank == len(f.s)
        and all(are_eigenvectors(*side) for side in f.sides)
        and not f.is_orthonormal()
    )


def _null_lengths(f: Factors) -> Array:
    return np.array([norm(vector) for vector in f.null_vectors()])


def _divides_by_noise(f: Factors) -> bool:
    return not _has_exact_zero(f.A) and f.s[f.rank :].max() > 0 and _null_lengths(f).min() < 1e-3


def _is_far_from_unit_scale(A: Array) -> bool:
    return bool(A.any() and not 1e-4 < abs(A).max() < 1e4)


_MISMATCHED_SHAPES = alguno(
    *(
        both(raises_just_where(kind, shape), solo_falla_si(shape))
        for kind in ("ValueError", "IndexError")
        for shape in (is_tall, is_wide, is_oblong)
    )
)


WHOLE_METHOD = Ejercicio(
    "svd_analitica",
    _method_cases,
    _check_method,
    devuelve=("U", "s", "Vt"),
    prohibido=SIN_SVD,
    pistas=(
        "Sigue los pasos de la sección 2.2 con una sola llamada a eigh. Reordena de mayor a menor "
        "y quédate con p autovalores y p columnas.",
        "A @ V tiene en sus columnas todos los Avᵢ. Divide cada una por su σᵢ, y recuerda que se "
        "pide Vt, no V. Con eso ya tienes la parte de rango completo.",
        "Para el rango deficiente, cuenta cuántos σ superan 1e-6 · σ₁ y divide solo esas columnas. "
        "Las que faltan hasta p se obtienen completando la base, como en la sección 2.5.",
    ),
    errores=(
        ErrorTipico(
            "Signos sin emparejar",
            "Cada vector vale por separado, pero Avᵢ da −σᵢuᵢ. Ocurre si U sale de otro problema "
            "de autovectores, o si pasa por QR. Calcula uᵢ = Avᵢ/σᵢ y no lo cambies después.",
            "2.4",
            _shown(lambda f: f.has_thin_shapes() and f.has_right_values() and f.unpaired()),
            draw_pairs,
        ),
        ErrorTipico(
            "Bases distintas en un empate",
            "Con un σ repetido, U y V calculadas por separado no se corresponden, y no basta con "
            "arreglar los signos. Calcula uᵢ = Avᵢ/σᵢ.",
            "2.4",
            _shown(
                lambda f: (
                    f.has_thin_shapes()
                    and _has_ties(f.A)
                    and f.is_right_side_by_side()
                    and f.has_right_values()
                    and not f.unpaired()
                )
            ),
        ),
        ErrorTipico(
            "σ² en lugar de σ",
            "En s están los autovalores de la matriz de Gram. Falta sacar sus raíces cuadradas.",
            "2.2",
            _shown(lambda f: are_squares(f.s, f.A)),
        ),
        ErrorTipico(
            "Valores singulares sin ordenar",
            "eigh da los autovalores de menor a mayor, y eig, sin ningún orden. Ponlos de mayor a "
            "menor, con sus columnas, antes de quedarte con los p primeros.",
            "2.6",
            _shown(lambda f: are_unsorted(f.s, f.A)),
        ),
        ErrorTipico(
            "Σ en lugar de s",
            "Como en NumPy, el segundo resultado es un vector con la diagonal de Σ, no la matriz.",
            "1.3",
            _shown(lambda f: _is_sigma_matrix(f.s, f.A, ACCURACY)),
        ),
        ErrorTipico(
            "Resultado redondeado",
            "Al redondear pierdes la precisión que se pide. Devuelve los factores tal como salen.",
            "0.8",
            _shown(lambda f: f.has_thin_shapes() and _is_rounded(f)),
        ),
        ErrorTipico(
            "U y V intercambiadas",
            "Has obtenido la SVD de Aᵀ. Los autovectores de AᵀA son los vᵢ, y los de AAᵀ, los uᵢ.",
            "2.2",
            _shown(lambda f: len(f.U) != len(f.V) and replace(f, A=f.A.T).is_svd()),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Tu tercer resultado tiene los vᵢ en las columnas, como los da eigh. Trasponlo.",
            "2.6",
            _shown(lambda f: f.thin().has_right_values() and _gives_v(f)),
        ),
        ErrorTipico(
            "Filas en lugar de columnas",
            "Los autovectores son las columnas de la matriz que da eigh. Toma V[:, i], no V[i]; "
            "reordena con V[:, orden], no con V[orden] ni V[::-1]; y traspón V solo al final.",
            "2.6",
            _in_a_large_case(_reads_rows),
        ),
        ErrorTipico(
            "Vectores sin reordenar",
            "Has ordenado los valores, pero los autovectores no los han seguido. Aplica a las "
            "columnas la misma reordenación.",
            "2.6",
            _in_a_large_case(Factors.has_shuffled_vectors),
        ),
        ErrorTipico(
            "Vectores sin normalizar",
            "Las direcciones son correctas, pero no miden 1. Avᵢ mide σᵢ: hay que dividirlo por "
            "σᵢ, que es la raíz del autovalor.",
            "2.2",
            _shown(lambda f: f.rank == len(f.s) and f.lacks_normalising()),
        ),
        ErrorTipico(
            "No es la SVD reducida",
            "Sobran vectores o valores. Tras ordenar, quédate con los p = min(m, n) primeros: los "
            "demás autovalores de la matriz de Gram grande son ceros de relleno.",
            "2.3",
            _shown(lambda f: _is_too_large(f) and not _gives_v(f)),
        ),
        ErrorTipico(
            "Autovectores no perpendiculares",
            "Con un autovalor repetido, eig no garantiza vectores perpendiculares, ni siquiera "
            "reales. Para una matriz de Gram, usa eigh.",
            "2.6",
            _shown(lambda f: _has_ties(f.A) and _has_skew_eigenvectors(f)),
        ),
        ErrorTipico(
            "Raíz de un autovalor negativo",
            "El redondeo deja algo como −1e-16 donde debería haber un cero. Sube a cero los "
            "autovalores negativos antes de sacar la raíz.",
            "2.6",
            alguno(_shown(lambda f: have_negative_roots(f.s, f.A)), refuses_a_root),
        ),
        ErrorTipico(
            "División entre σ = 0",
            "Las capas no nulas están bien, pero Avᵢ/σᵢ no existe si σᵢ = 0. Divide solo donde σᵢ "
            "supere 1e-6 · σ₁, y obtén los demás vectores completando la base.",
            "2.5",
            _shown(
                lambda f: (
                    f.A.any() and f.has_right_values() and not np.isfinite(_null_lengths(f)).all()
                )
            ),
        ),
        ErrorTipico(
            "Columnas de ceros",
            "El producto es A, pero los vectores que acompañan a σ = 0 también deben medir 1 y "
            "ser perpendiculares a los demás. Completa la base.",
            "2.5",
            _shown(lambda f: _has_exact_zero(f.A) and _null_lengths(f).min() < ACCURACY),
        ),
        ErrorTipico(
            "Faltan los vectores de σ = 0",
            "Te quedas con r vectores, y la SVD reducida tiene p = min(m, n), aunque algunos σ "
            "sean cero. Completa la base.",
            "2.5",
            _shown(
                lambda f: (
                    min(len(f.s), len(f.U.T), len(f.V.T)) == f.rank < min(f.A.shape)
                    and f.first(f.rank).is_svd()
                )
            ),
        ),
        ErrorTipico(
            "Base mal completada",
            "Los vectores que acompañan a σ = 0 miden 1, pero no son perpendiculares a todos los "
            "demás. No sirve un vector cualquiera, ni un Avᵢ diminuto normalizado, que es solo "
            "redondeo.",
            "2.5",
            _shown(
                lambda f: (
                    f.has_right_values()
                    and not _is_far_from_unit_scale(f.A)
                    and abs(_null_lengths(f) - 1).max() < ACCURACY
                )
            ),
        ),
        ErrorTipico(
            "Un umbral inadecuado",
            "Un σ que debería ser cero puede salir del orden de 1e-8 · σ₁, y su tamaño cambia con "
            "las unidades de A. Compara cada σᵢ con 1e-6 · σ₁, no con cero ni con un número fijo.",
            "2.7",
            alguno(
                _shown(_divides_by_noise),
                both(
                    solo_falla_donde(_is_far_from_unit_scale),
                    _shown(lambda f: np.isfinite(f.U).all() and np.isfinite(f.s).all()),
                ),
            ),
        ),
        ErrorTipico(
            "La matriz nula",
            "Solo fallas con la matriz de ceros. En ella el umbral también es 0, ningún σ lo "
            "supera y hay que fabricar la base entera.",
            "2.5",
            solo_falla_si(lambda A: not A.any()),
        ),
        ErrorTipico(
            "Confundir m, n y p",
            "Solo fallas cuando A no es cuadrada. V tiene n filas y U tiene m, pero las dos se "
            "quedan con p = min(m, n) columnas, una por valor singular.",
            "2.2",
            _MISMATCHED_SHAPES,
        ),
        ErrorTipico(
            "Autovalores de A",
            "eigh solo admite matrices cuadradas. Aplícala a la matriz de Gram, no a la propia A.",
            "2.2",
            raises_just_where("LinAlgError", is_oblong),
        ),
        ErrorTipico(
            "Los factores, en otro orden",
            "El vector de valores singulares va en el centro: U, s, Vt.",
            "1.3",
            in_shown_case(lambda r, A: [np.ndim(part) for part in r] in ([1, 2, 2], [2, 2, 1])),
        ),
    ),
)
