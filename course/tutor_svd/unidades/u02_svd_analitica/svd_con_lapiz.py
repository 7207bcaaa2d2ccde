"""A full SVD with pencil and paper."""

from tutor_svd.taller import *

from ._common import are_squares
from ._factors import Factors, check_svd, draw_pairs

SECCION = "2.2"
DEVUELVE = ("U", "s", "Vt")
PROHIBIDO = (*SIN_SVD, *SIN_AUTOVALORES)
ENUNCIADO = {"M": (3, 2)}
PISTAS = (
    "M es alta, así que la matriz de Gram pequeña es MᵀM. Si sus autovalores no te salen "
    "sencillos, revisa la traza y el determinante.",
    "Los autovectores de MᵀM, normalizados, son v₁ y v₂. No resuelvas otro problema para U: usa uᵢ "
    "= Mvᵢ/σᵢ, y comprueba que cada uno mide 1.",
    "u₃ es perpendicular a las dos columnas de M, y tienen tres coordenadas. Mira cómo se obtuvo "
    "v₃ en la sección 2.5.",
)
_THREE_DECIMALS = 4e-3  # what cutting every entry there can add up to


def verificar(result: Resultado, M: Array) -> None:
    U, s = como_array(result[0], "U", (3, 3)), como_array(result[1], "s", (2,))
    check_svd(U, s, como_array(result[2], "Vt", (2, 2)), M, "M", _THREE_DECIMALS)


VALORES = {
    "f": lambda U, s, Vt, M: Factors(U * 1.0, s * 1.0, Vt.T * 1.0, M, _THREE_DECIMALS),
    "layers": lambda f: f.right_values and f.first().is_svd(),
    "flips": lambda U, Vt: [(U.T, Vt.T), (U, Vt), (U.T, Vt)],
    "transposed": lambda f, flips: any(
        (len(u) == 3 and f.is_svd(U=u[:, :2], V=v) for u, v in flips)
    ),
}

ERRORES = por_orden(
    # First, as too few decimals would pass for a wrong length or direction.
    REDONDEO.si(lambda U, f: U.shape == (3, 3) and f.is_rounded()),
    SIGMA_AL_CUADRADO.si(lambda s, sigmas: are_squares(s, sigmas, _THREE_DECIMALS)),
    SIGMA_1_NO_ES_EL_MAYOR.si(
        lambda s, f, sigmas: cerca(s[::-1], sigmas, _THREE_DECIMALS) and not f.right_values
    ),
    SIGNOS.si(lambda f: f.is_orthonormal() and f.first().unpaired(), dibujo=draw_pairs),
    SIN_NORMALIZAR.si(
        lambda f: f.first().lacks_normalising(),
        lambda vale, U, layers: layers and vale(U=U / norm(U, axis=0)),
    ),
    VECTORES_AL_REVES.como("Filas en lugar de columnas", seccion="1.3").si(
        lambda f, layers, transposed: f.right_values and not layers and transposed,
        consejo="Las cuentas están bien, pero una matriz ha quedado traspuesta. Los uᵢ van en las "
        "columnas de U, y los vᵢ, en las filas de Vt.",
    ),
    SIN_REORDENAR.si(lambda f: f.first().has_shuffled_vectors()),
    SIGMA_POR_S.si(
        lambda s, sigmas: cerca(np.diag(s), sigmas, _THREE_DECIMALS),
        lambda s, sigmas: cerca(s, [*sigmas, 0], _THREE_DECIMALS),
    ),
    Error("Falta completar la base", seccion="2.5", id="falta-completar-la-base").si(
        lambda U, layers: layers and not U[:, 2:].any(),
        consejo="Las dos capas están bien. La SVD completa necesita además una tercera columna en "
        "U, de longitud 1 y perpendicular a las otras dos.",
    ),
    Error("u₃ no es perpendicular", seccion="2.5", id="u3-no-es-perpendicular").si(
        lambda U, layers: layers and U.shape == (3, 3),
        consejo="Las dos capas están bien. Repasa la cuenta de u₃: su producto escalar con cada "
        "columna de M debe ser cero.",
    ),
    U_Y_V.si(
        lambda U, Vt: (len(U), len(Vt.T)) == (2, 3),
        consejo="Los autovectores de MᵀM tienen dos coordenadas y son los vᵢ. Los uᵢ tienen tres.",
    ),
    Error("Un error en los autovalores", seccion="2.1", id="error-en-los-autovalores").si(
        lambda s, f: s.shape == (2,) and not f.right_values,
        consejo="Repasa MᵀM y su polinomio. Los cuadrados de tus σ deben sumar la traza, y su "
        "producto debe ser el determinante.",
    ),
    NO_ES_EL_AUTOVECTOR.como("Un error en los autovectores", seccion="2.1").si(
        lambda f: f.right_values and not columnas_ortonormales(f.V, f.tolerance),
        lambda f: f.right_values and not f.diagonalises(*f.sides[0]),
        consejo="Los valores singulares están bien. Comprueba que cada fila de Vt mide 1 y que MᵀM "
        "la multiplica por su σ².",
    ),
    Error("Un error en los uᵢ", id="error-en-los-ui").si(
        lambda f, layers: f.right_values and not layers,
        consejo="s y Vt están bien. Repasa, entrada a entrada, cómo sale cada uᵢ de su vᵢ.",
    ),
)
