"""The best approximation of rank one, with pencil and paper."""

from tutor_svd.taller import *

SECCION = "3.2"
DEVUELVE = ("M1", "error")
PROHIBIDO = SIN_SVD
ENUNCIADO = {"M": (2, 3)}
PISTAS = (
    "MMᵀ es solo 2 × 2. Sus autovalores son σ₁² y σ₂², y el autovector unitario del mayor es u₁.",
    "Como Mᵀu₁ = σ₁v₁, la primera capa es u₁(Mᵀu₁)ᵀ: no necesitas calcular v₁ aparte.",
    "Para el error no hace falta restar matrices. ¿Qué capa has dejado fuera y cuánto mide?",
)
_PENCIL = 0.01  # by hand, roots may have been rounded on the way


def _is_layer(B: Array, M: Array, i: int = 0) -> bool:
    """Whether B acts on vᵢ as M does, and sends all else to zero."""
    V = svd(M)[2].T
    return cerca(B @ V, M @ V * (np.arange(3) == i), 2.5 * _PENCIL, 1)


def verificar(result: Resultado, M: Array) -> None:
    B, error = como_array(result[0], "M1", M.shape), como_numero(result[1], "error")
    exigir(
        valores_singulares_de(B)[1] <= 2.5 * _PENCIL,
        "M1 no tiene rango uno: sus filas no son proporcionales.",
    )
    exigir(
        _is_layer(B, M),
        f"M1 está a distancia {norm(M - B):.3f} de M, y hay una matriz de rango uno más cercana.",
    )
    exigir(
        cerca(error, valores_singulares_de(M)[1], _PENCIL, 1),
        "M1 es correcta, pero error no es la norma de Frobenius de M − M1.",
    )


def admitir(M: Array) -> None:
    first, second = valores_singulares_de(M)
    exigir(
        first > 1.01 * second > _PENCIL, "M debe tener dos valores singulares distintos, no nulos."
    )


def _measures_otherwise(M1: Array, error: Array, M: Array) -> bool:
    E = M - M1
    measures = (abs(E).sum(), abs(E).max(), norm(E) / norm(M), norm(E) / E.size**0.5)
    return _is_layer(M1, M) and any(cerca(error, x, _PENCIL) for x in measures)


def _has_another_direction(M1: Array, U: Array) -> bool:
    found, values, _ = svd(como_array(M1, "M1", (2, 3)))
    return values[1] < _PENCIL * values[0] and abs(found[:, 0] @ U).min() > 5 * _PENCIL


ERRORES = (
    Error("La capa pequeña", seccion="3.1", id="capa-pequena").si(
        lambda M1, M: _is_layer(M1, M, 1),
        consejo="Esa es la segunda capa de M. La mejor aproximación es la del autovalor mayor.",
    ),
    SIGNOS.si(lambda M1, M: _is_layer(-M1, M)),
    Error("Una capa de otro tamaño", seccion="1.4", id="capa-de-otro-tamano").si(
        lambda M1, M, s: abs(norm(M1) - s[0]) > 0.2 and _is_layer(M1 * s[0] / norm(M1), M),
        consejo="Tu matriz es proporcional a la primera capa. Comprueba que u₁ y v₁ miden 1 y que "
        "multiplicas una vez por σ₁, la raíz del autovalor.",
    ),
    SIN_RAIZ.como("El error, al cuadrado").si(
        lambda vale, error: vale(error=error**0.5),
        consejo="Ese número es el autovalor σ₂². El error es su raíz.",
    ),
    Error(
        "La capa conservada en lugar de la descartada",
        id="capa-conservada-en-lugar-de-la-descartada",
    ).si(
        lambda M1, error, M, s: _is_layer(M1, M) and cerca(error, s[0], _PENCIL),
        consejo="σ₁ mide la capa que conservas. El error lo pone la que dejas fuera.",
    ),
    TRASPUESTA.como("La capa, traspuesta", seccion="1.4").si(
        lambda M1, M: _is_layer(M1.T, M),
        consejo="Los números son los correctos, pero M1 tiene la forma de M. El autovector de MMᵀ "
        "es u₁, con una entrada por cada fila de M.",
    ),
    RESULTADOS_EN_OTRO_ORDEN.si(
        lambda M1, error: M1.ndim == 0 and error.ndim == 2,
        consejo="Va primero la matriz M1 y después el error.",
    ),
    Error("Otra medida del error", id="otra-medida-del-error").si(
        _measures_otherwise,
        consejo="La norma de Frobenius eleva al cuadrado cada entrada de M − M1, suma y toma la "
        "raíz. No se promedia ni se divide por la norma de M.",
    ),
    REDONDEO.si(lambda M1, error, M, s: _is_layer(M1, M) and cerca(error, s[1], 0.1, 1)),
    NO_ES_EL_AUTOVECTOR.como("No es el autovector", seccion="3.1").si(
        _has_another_direction,
        consejo="Tu matriz tiene rango uno, pero sus columnas no siguen la dirección de u₁. "
        "Comprueba tu vector: al multiplicarlo por MMᵀ debe salir él mismo por el autovalor mayor.",
    ),
)
