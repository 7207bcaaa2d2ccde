"""A matrix of rank two that seems of rank one through its Gram matrix."""

from tutor_svd.taller import *

SECCION = "2.7"
DEVUELVE = ("A",)
PISTAS = (
    "El teorema es cierto, así que el fallo tiene que venir del redondeo. Según la sección 2.7, "
    "¿por debajo de qué valor de σ₂/σ₁ desaparece σ₂?",
    "En una matriz 2 × 2, σ₁σ₂ = |det A|, y por tanto σ₂/σ₁ = |det A|/σ₁². ¿Cuál es el menor "
    "determinante no nulo que se consigue con enteros?",
    "Busca entradas grandes con un determinante diminuto. La matriz J del mapa tiene el mismo "
    "determinante, por mucho que se tuerzan los meridianos.",
)
_LARGEST_ENTRY = 100_000


def _is_admitted(A: Any) -> bool:
    return np.array_equal(A, np.round(A)) and np.abs(A).max() <= _LARGEST_ENTRY


def _determinant(A: Any) -> float:
    # Exact for the admitted integers, unlike np.linalg.det.
    (a, b), (c, d) = np.real(A).astype(float)
    return float(a * d - b * c)


def verificar(result: Resultado) -> None:
    A = como_array(result, "la matriz", (2, 2))
    exigir(_is_admitted(A), "Las entradas deben ser enteros entre −100 000 y 100 000.")
    exigir(_determinant(A) != 0, "El determinante de tu matriz es 0, así que su rango no es 2.")
    largest = norm(A, 2)
    exigir(
        matrix_rank(A.T @ A) < 2,
        "Con tu matriz, la función da 2, que es lo correcto. En ella, σ₂/σ₁ vale "
        f"{abs(_determinant(A)) / largest**2:.1e}.",
    )


VALORES = {
    "is_valid": lambda A: _is_admitted(A) and _determinant(A) != 0,
    "cosine": lambda A: abs(A[:, 0] * 1.0 @ A[:, 1]) / norm(A, axis=0).prod(),
}

ERRORES = por_orden(
    Error("Rango deficiente de verdad", id="rango-deficiente-de-verdad").si(
        lambda A: _is_admitted(A) and _determinant(A) == 0,
        consejo="Si las columnas son exactamente proporcionales, la función acierta. Tienen que "
        "ser casi proporcionales, sin llegar a serlo.",
    ),
    Error("Columnas perpendiculares", id="columnas-perpendiculares-en-contraejemplo-gram").si(
        lambda is_valid, cosine: is_valid and cosine == 0,
        consejo="Entonces los σ son las longitudes de las columnas, y con estos enteros su "
        "cociente no baja de 1e-5, más o menos. ¿Cómo son las columnas de una matriz que casi "
        "tiene rango 1?",
    ),
    Error("σ₂ todavía sobrevive", id="sigma2-todavia-sobrevive").si(
        lambda is_valid, cosine: is_valid and cosine > 0.99,
        consejo="Vas bien: tus columnas son casi paralelas. Pero σ₂ solo se pierde cuando σ₂/σ₁ "
        "ronda 1e-8 o menos, y ese cociente es |det A|/σ₁².",
    ),
    Error("Entradas con decimales", id="entradas-con-decimales").si(
        lambda A: not np.array_equal(A, np.round(A)),
        consejo="Con un ε diminuto es fácil, pero se piden enteros. Lo que importa es el cociente "
        "σ₂/σ₁, y también baja si σ₁ crece.",
    ),
    Error("Entradas demasiado grandes", id="entradas-demasiado-grandes").si(
        lambda A: np.abs(A).max() > _LARGEST_ENTRY,
        consejo="Dentro del límite también se puede: σ₂/σ₁ no depende solo del tamaño de las "
        "entradas, sino también del determinante.",
    ),
    Error("Lejos del rango 1", id="lejos-del-rango-1").si(
        lambda is_valid: is_valid,
        consejo="σ₂/σ₁ es |det A|/σ₁², y debe bajar hasta 1e-8, más o menos. Necesitas entradas "
        "grandes y, a la vez, un determinante pequeño.",
    ),
)
