"""What several exercises of the unit need: sparse inputs, and k layers as a result."""

from tutor_svd.taller import *

ACCURACY = 1e-6


LONG_U = SIN_NORMALIZAR.como(
    "u sin normalizar", "A @ v tiene la dirección de u, pero no mide 1.", "7.2"
)
SQUARED = SIGMA_AL_CUADRADO.como(
    SIGMA_AL_CUADRADO.nombre,
    seccion="7.2",
    consejo="Ir por A y volver por Aᵀ estira dos veces, y da σ². El valor singular es lo que A "
    "estira a v.",
)


def dense(A: Any) -> Array:
    return np.asarray(A.toarray() if hasattr(A, "toarray") else A, dtype=float)


def counts(rng: Azar, m: int, n: int) -> Array:
    """Small integers, about half of them zero, with no empty row or column."""
    while True:
        A = rng.integers(1, 6, (m, n)) * (rng.random((m, n)) < 0.55)
        if A.any(axis=0).all() and A.any(axis=1).all() and not A.all():
            return A


def read_factors(result: Resultado, shape: tuple[int, ...], k: int) -> tuple[Array, Array, Array]:
    """(U, s, Vt) of k layers, with orthonormal vectors and values in order."""
    U = como_array(result[0], "U", (shape[0], k))
    s = como_array(result[1], "s", (k,))
    Vt = como_array(result[2], "Vt", (k, shape[1]))
    exigir(
        columnas_ortonormales(U, ACCURACY),
        "Las columnas de U no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )
    exigir(
        columnas_ortonormales(Vt.T, ACCURACY),
        "Las filas de Vt no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )
    exigir(s.min() >= 0, "En s hay un valor negativo.")
    exigir(
        np.all(np.diff(s) <= ACCURACY * s[0]),
        "Los valores de s no van de mayor a menor.",
        Defecto.ORDEN,
    )
    return U, s, Vt
