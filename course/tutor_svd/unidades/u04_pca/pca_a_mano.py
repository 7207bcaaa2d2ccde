"""A PCA of a few points of the plane, with pencil and paper."""

from tutor_svd.taller import *

from ._fit import FIT_MISTAKES, Fit, check_fit

SECCION = "4.3"
DEVUELVE = ("media", "componentes", "varianzas")
PROHIBIDO = (*SIN_SVD, *SIN_AUTOVALORES)
ENUNCIADO = {"puntos": (None, 2)}
PISTAS = (
    "Resta la media a cada punto. Con las dos columnas centradas, calcula sus sumas de cuadrados y "
    "la suma de sus productos: son las entradas de XcᵀXc.",
    "Los autovalores de una matriz 2 × 2 resuelven λ² − (traza)λ + (determinante) = 0. Los de "
    "XcᵀXc son los σ²: todavía no son las varianzas.",
    "Para el mayor λ, una fila de (XcᵀXc − λI)v = 0 te da la dirección de v₁. Divídela por su "
    "longitud; v₂ es perpendicular.",
)


def verificar(result: Resultado, puntos: Array) -> None:
    check_fit(result, puntos, 2, 2e-3)


def _solves_the_system_badly(f: Fit, X: Array) -> bool:
    """The eigenvalues are right, and v₁ is nowhere near an axis, even read as a column."""
    is_off = all(abs(v @ eigh(f.S)[1]).min() > 0.05 * norm(v) for v in (f.rows[0], f.rows[:, 0]))
    return f.has_variances(f.spectrum) and is_off and not f.comes_from(X)


VALORES = {"X": lambda puntos: puntos, "f": lambda r, puntos: Fit(r, puntos, 2, 0.004)}

ERRORES = (
    *FIT_MISTAKES,
    NO_ES_EL_AUTOVECTOR.como("No es el autovector", seccion="4.4").si(
        _solves_the_system_badly,
        consejo="Las varianzas son correctas, pero tu v₁ no cumple Sv₁ = λ₁v₁. Cuidado al "
        "despejar: (a, b) no es solución de ax + by = 0.",
    ),
    Error("El segundo no es perpendicular", seccion="4.4", id="segundo-no-es-perpendicular").si(
        lambda f: f.leads(f.rows[:1]) and abs(f.rows[0] @ f.rows[1]) > 0.05,
        consejo="Tu v₁ es correcto. Su producto escalar con el segundo componente debe dar cero.",
    ),
)
