"""The whole method, as a function."""

from dataclasses import replace

from tutor_svd.taller import *

from ._common import (
    ACCURACY,
    NEGATIVE_ROOT,
    are_eigenvectors,
    are_misread_eigenvectors,
    are_squares,
    are_unsorted,
)
from ._factors import Factors, check_svd, draw_pairs

SECCION = "2.5"
DEVUELVE = ("U", "s", "Vt")
PROHIBIDO = SIN_SVD
HITOS = HITOS_DEL_METODO
PISTAS = (
    "Sigue los pasos de la sección 2.2 con una sola llamada a eigh. Reordena de mayor a menor y "
    "quédate con p autovalores y p columnas.",
    "A @ V tiene en sus columnas todos los Avᵢ. Divide cada una por su σᵢ, y recuerda que se pide "
    "Vt, no V. Con eso ya tienes la parte de rango completo.",
    "Para el rango deficiente, cuenta cuántos σ superan 1e-6 · σ₁ y divide solo esas columnas. Las "
    "que faltan hasta p se obtienen completando la base, como en la sección 2.5.",
)
_FULL, _DEFICIENT = "rango completo", "rango deficiente"


def _full_rank_cases(rng: Azar) -> Iterator[tuple[str, Array]]:
    yield from matrices.de_rango_completo(rng)
    a, b, c = matrices.valores_separados(rng, 3)
    yield "una matriz diagonal", np.diag([b, -a, c])
    tied = matrices.con_valores_singulares(rng, 5, 6, [a, a, a, b, b])
    yield "una matriz ancha con varios empates", tied
    graded = matrices.con_valores_singulares(rng, 4, 3, a * np.array([1, 0.05, 0.0012]))
    yield "una matriz con valores singulares muy desiguales", graded
    yield "una matriz diagonal con dos entradas iguales", np.diag([b, a, b])


def _deficient_cases(rng: Azar) -> Iterator[tuple[str, Array]]:
    # First, as its zero eigenvalue is exact: what an answer does at σ = 0 shows, free of noise.
    padded = np.pad(matrices.de_enteros(rng, 2, 2) * 1.0, (0, 1))
    yield "una matriz con una fila y una columna de ceros", padded
    yield from matrices.de_rango_deficiente(rng)
    yield "una matriz de enteros con filas repetidas", matrices.de_enteros(rng, 2, 3)[[0, 1, 0]]
    corner = np.pad(matrices.de_rango(rng, 2, 2, 1), (1, 0))
    yield "una matriz de rango uno que empieza por ceros", corner
    # With so many zero eigenvalues, round-off makes some negative and some positive.
    yield "una matriz grande de rango pequeño", matrices.de_rango(rng, 12, 10, 2)
    graded = matrices.en_proporcion(rng, 3, 4, 1, 0.0012)
    yield "una matriz con un valor singular pequeño y otro nulo", graded
    yield "una matriz de entradas muy pequeñas", 1e-8 * matrices.de_rango(rng, 4, 3, 2)
    yield "una matriz de entradas muy grandes", 1e8 * matrices.de_rango(rng, 6, 6, 2)
    yield "una matriz de ceros", np.zeros((3, 2))


def casos(rng: Azar) -> Casos:
    yield from (Caso(kind, A, parte=_FULL) for kind, A in _full_rank_cases(rng))
    yield from (Caso(kind, A, parte=_DEFICIENT) for kind, A in _deficient_cases(rng))


def verificar(result: Resultado, A: Array) -> None:
    (m, n), p = A.shape, min(A.shape)
    s = como_array(result[1], "s", (p,))
    U, Vt = como_array(result[0], "U", (m, p)), como_array(result[2], "Vt", (p, n))
    check_svd(U, s, Vt, A, "A", ACCURACY)


def _in_a_large_case(condition: Formula) -> Sintoma:
    """For vectors that are out of place: with only two, several such mistakes look alike."""
    plain = se_ve(lambda thin, gives_v, too_large: thin.right_values and not (gives_v or too_large))
    generic = filtro(lambda A, tied: A.all() and not tied and matrix_rank(A) == min(A.shape) > 2)
    return a_la_vez(plain, generic(alguna_vez(condition)))


def _reads_rows(thin: Factors, A: Array) -> bool:
    multiplies_by_vt = len(thin.V) == len(thin.s) and cerca(thin.U * thin.s, A @ thin.V.T, ACCURACY)
    return multiplies_by_vt or any(are_misread_eigenvectors(*side) for side in thin.sides)


def _gives_v(f: Factors, m: int, n: int) -> bool:
    if len(f.V.T) != n or len(f.V) < min(m, n) or len(f.V) == n and f.first().is_svd():
        return False
    return replace(f, V=f.V.T).first().is_svd()


def _null_lengths(f: Factors) -> Array | None:
    """Of the uᵢ and vᵢ with σᵢ = 0, if the layers before them are right."""
    sound = f.is_thin and f.right_values and f.first(f.rank).is_svd()
    return np.hstack([norm(Q[:, f.rank :], axis=0) for Q in (f.U, f.V)]) if sound else None


def _solves_each_side(f: Factors) -> bool:
    sound = f.is_thin and f.right_values and f.is_orthonormal()
    return sound and all(f.diagonalises(*side) for side in f.sides)


def _has_skew_eigenvectors(f: Factors) -> bool:
    eigen = all(are_eigenvectors(*side) for side in f.sides)
    return eigen and f.right_values and f.rank == len(f.s) and not f.is_orthonormal()


VALORES = {
    "f": lambda U, s, Vt, A: Factors(U * 1.0, s * 1.0, Vt.T * 1.0, A),
    "thin": lambda f: f.first(),
    "gives_v": _gives_v,
    "too_large": lambda f, thin: not f.is_thin and thin.is_thin and thin.right_values,
    "null": _null_lengths,
    "tied": lambda sigmas: any(-np.diff(sigmas) <= ACCURACY * sigmas[0]),
    "exact_zero": lambda A: A.any() and not A[-1].any() and not A[:, -1].any(),
    "off_scale": lambda A: A.any() and not 1e-4 < abs(A).max() < 1e4,
    "p": lambda U, s, Vt: min(len(s), len(U.T), len(Vt)),
}

ERRORES = (
    SIGNOS.si(
        se_ve(lambda f: f.is_thin and f.unpaired()),
        consejo="Cada vector vale por separado, pero Avᵢ da −σᵢuᵢ. Ocurre si U sale de otro "
        "problema de autovectores, o si pasa por QR. Es A quien une cada vᵢ con su uᵢ.",
        dibujo=draw_pairs,
    ),
    Error("Bases distintas en un empate", seccion="2.4", id="bases-distintas-en-un-empate").si(
        se_ve(lambda f, tied: tied and _solves_each_side(f) and not f.unpaired()),
        consejo="Con un σ repetido, U y V calculadas por separado no se corresponden, y no basta "
        "con arreglar los signos. Es A quien une cada vᵢ con su uᵢ.",
    ),
    SIGMA_AL_CUADRADO.si(se_ve(lambda s, sigmas: are_squares(s, sigmas))),
    SIGMAS_SIN_ORDENAR.si(se_ve(are_unsorted)),
    SIGMA_POR_S.si(se_ve(lambda s, sigmas: cerca(np.diag(s), sigmas, ACCURACY))),
    U_Y_V.si(se_ve(lambda A, f, m, n: m != n and f.is_svd(A=A.T))),
    V_POR_VT.si(
        se_ve(lambda thin, gives_v: thin.right_values and gives_v),
        consejo="Tu Vt tiene los vᵢ en las columnas, como los da eigh, y se piden en las filas.",
    ),
    FILAS_DE_AUTOVECTORES.si(_in_a_large_case(_reads_rows)),
    SIN_REORDENAR.si(_in_a_large_case(lambda thin: thin.has_shuffled_vectors()), seccion="2.6"),
    SIN_NORMALIZAR.si(
        se_ve(lambda s, f: f.rank == len(s) and f.lacks_normalising()),
        consejo="Las direcciones son correctas, pero no miden 1. Avᵢ mide σᵢ, que no es lo mismo "
        "que el autovalor.",
    ),
    CAPAS_DESIGUALES.como("No es la SVD reducida", seccion="2.3").si(
        se_ve(lambda gives_v, too_large: too_large and not gives_v),
        consejo="Sobran vectores o valores. La reducida solo tiene p capas: los demás autovalores "
        "de la matriz de Gram grande son ceros de relleno.",
    ),
    OBLICUOS.si(se_ve(lambda f, tied: tied and _has_skew_eigenvectors(f))),
    NEGATIVE_ROOT,
    SIGMA_NULO.si(
        se_ve(lambda A, null: A.any() and not np.isfinite(null).all()),
        consejo="Las capas no nulas están bien, pero Avᵢ/σᵢ no existe si σᵢ = 0. Los vectores de "
        "las capas nulas tienen que salir de otro sitio.",
    ),
    SIGMA_NULO.como("Columnas de ceros").si(
        se_ve(lambda null, exact_zero: exact_zero and null.min() < ACCURACY),
        consejo="El producto es A, pero los vectores que acompañan a σ = 0 también deben medir 1 y "
        "ser perpendiculares a los demás.",
    ),
    FALTAN_LOS_NULOS.como("Faltan los vectores de σ = 0").si(
        se_ve(lambda f, p: p == f.rank < len(f.sigmas) and f.first(p).is_svd()),
        consejo="Te quedas con r vectores, y la SVD reducida tiene p = min(m, n), aunque algunos σ "
        "sean cero. Sus vectores son los que completan la base.",
    ),
    Error("Base mal completada", id="base-mal-completada").si(
        se_ve(lambda null, off_scale: not off_scale and abs(null - 1).max() < ACCURACY),
        consejo="Los vectores que acompañan a σ = 0 miden 1, pero no son perpendiculares a todos "
        "los demás. No sirve un vector cualquiera, ni un Avᵢ diminuto normalizado, que es solo "
        "redondeo.",
    ),
    UMBRAL_ABSOLUTO.como("Un umbral inadecuado", seccion="2.7").si(
        se_ve(lambda s, null, exact_zero: not exact_zero and s[-1] > 0 and null.min() < 1e-3),
        se_ve(lambda s, f, null: s[f.rank] > 0 == s[-1] and null.min() < 1e-3),
        a_la_vez(
            solo_falla_donde(lambda off_scale: off_scale),
            se_ve(lambda U, s: np.isfinite(U * s).all()),
        ),
        consejo="Un σ que debería ser cero puede salir del orden de 1e-8 · σ₁, y su tamaño cambia "
        "con las unidades de A. Ni el cero ni un número fijo sirven de umbral.",
    ),
    MATRIZ_NULA.si(solo_falla_si(lambda A: not A.any())),
    M_N_Y_P.si(a_la_vez(SOLO_SI_ES_CUADRADA, siempre_lanza("^(?!.*square)."))),
    AUTOVALORES_DE_A.si(lanza_justo_si("LinAlgError", lambda m, n: m != n)),
    ORDEN_DE_FACTORES,
    GRAM_REESCALADA,
    DATOS_TRANSFORMADOS,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
