"""One step of the delta rule."""

from tutor_svd.graficos.gradiente import dibujar_paso
from tutor_svd.taller import *

from ._common import FACTOR_ORDER, STAR, is_downhill, problems, rate, stray_factors, undoes_steps

SECCION = "5.3"
DEVUELVE = ("W_nueva",)
HITOS = HITOS_DEL_DESCENSO
PISTAS = (
    "Son tres cuentas: los residuos, la corrección ΔW y los pesos nuevos. Escribe la forma de cada "
    "una antes de programarla.",
    "Los residuos son n × q y ΔW debe ser d × q, como W. ¿Por qué matriz hay que multiplicar a la "
    "izquierda? Al final, crea un array nuevo: W += … modificaría el que recibes.",
)


def casos(rng: Azar) -> Casos:
    for kind, (X, Z, W) in problems(rng):
        yield Caso(kind, X, Z, W, rate(rng, X))


def verificar(result: Resultado, X: Array, Z: Array, W: Array, eta: float) -> None:
    exigir(
        is_downhill((como_array(result, "los pesos nuevos", W.shape) - W) / eta, X, Z, W),
        "El cambio de los pesos no es η veces la corrección ΔW de la regla delta.",
    )


VALORES = {"by_rows": lambda eta, m: [([i], eta) for i in range(m)]}

ERRORES = (
    CUESTA_ARRIBA.si(
        lambda vale, Z, eta: any(vale(eta=-c * eta) for c in {1, *stray_factors(Z)}),
        dibujo=lambda axes, new, X, Z, W, eta: dibujar_paso(axes, new, X, Z, W),
    ),
    FACTOR_DE_MAS.si(lambda vale, Z, eta: any(vale(eta=c * eta) for c in stray_factors(Z))),
    Error("Un paso por cada observación", id="paso-por-cada-observacion").si(
        lambda r, X, Z, W, by_rows: undoes_steps(r, X, Z, W, by_rows),
        consejo="Cambias los pesos después de cada fila, como con minilotes de tamaño 1. Aquí "
        "todos los residuos se calculan con la W que recibes, y se da un solo paso.",
    ),
    SIN_TASA.si(lambda vale: vale(eta=1)),
    SOLO_LA_CORRECCION.si(
        lambda vale, r, W: vale(W + r), lambda vale, r, W, eta: vale(W + eta * r)
    ),
    RESULTADO_PERDIDO.como("Los pesos de partida", seccion="5.2").si(
        lambda r, W: cerca(r, W),
        consejo="Devuelves W tal como llegó. Comprueba qué nombre lleva tu return.",
    ),
    Error("Xᵀ no multiplica al residuo", id="xT-no-multiplica-al-residuo").si(
        choca_por_entradas(lambda Z, W: (W.shape, Z.shape)),
        consejo="Sumas o restas una matriz con la forma de W y otra con la de Z. @ se aplica antes "
        "que la resta: ¿a qué multiplica Xᵀ en tu línea?",
    ),
    TRASPUESTA.como("La corrección, traspuesta").si(
        choca_por_entradas(lambda W: (W.shape, W.T.shape)),
        consejo="RᵀX tiene una fila por salida, y W, una por entrada.",
    ),
    STAR,
    FACTOR_ORDER,
    SALIDAS_POR_RESIDUOS.si(lambda r, X, Z, W, eta: is_downhill((r - W) / eta, X, Z, 0 * W)),
    SIN_EXTERIOR,
    AZAR,
    NO_LINEAL,
    DATOS_TRANSFORMADOS,
    *AL_CALCULAR,
)
