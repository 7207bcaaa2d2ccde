"""The scores of some observations on a fitted PCA."""

from tutor_svd.taller import *

from ._common import model_cases

SECCION = "4.6"
DEVUELVE = ("puntuaciones",)
HITOS = HITOS_DE_LA_PROYECCION
PISTAS = (
    "Piensa en una sola observación. Su puntuación en un componente es un producto escalar: ¿de "
    "qué dos vectores?",
    "Un producto de matrices hace todos esos productos escalares a la vez. Tienes una matriz n × d "
    "y otra k × d, y quieres una n × k.",
)


def casos(rng: Azar) -> Casos:
    return model_cases(rng, scores=False)


def verificar(result: Resultado, X: Array, media: Array, componentes: Array) -> None:
    scores = como_array(result, "las puntuaciones", (len(X), len(componentes)))
    left_over = X - media - scores @ componentes
    exigir(
        cerca(left_over @ componentes.T, 0 * scores, escala=abs(X).max()),
        "No son las coordenadas de cada observación sobre los componentes, desde la media.",
    )


VALORES = {"C": lambda componentes: componentes, "Y": lambda X, media: X - media}

ERRORES = (
    PROYECTAR_SIN_CENTRAR.si(
        imita(lambda X, C: X @ C.T),
        imita(lambda X, C: X @ C),
        consejo="Tus puntuaciones se miden desde el origen, y los ejes del PCA pasan por la media.",
    ),
    MEDIA_DE_LOS_NUEVOS.si(
        imita(lambda C, Xc: Xc @ C.T),
        imita(lambda X, C: (X - X.mean()) @ C.T),
        imita(lambda C, Xc: Xc @ C),
        imita(lambda media, C, Xc: (Xc - media) @ C.T),
    ),
    MEDIA_SUMADA.como("Sumar la media").si(
        lambda vale, media: vale(media=-media),
        consejo="Así alejas la nube del origen. Las puntuaciones miden cuánto se aparta cada "
        "observación de la media.",
    ),
    V_POR_VT.si(
        imita(lambda Y, C: Y @ C),
        consejo="Los componentes están en filas, y el factor derecho de @ actúa por columnas.",
    ),
    Error("Restar la media después de proyectar", id="restar-la-media-despues-de-proyectar").si(
        imita(lambda X, media, C: X @ C.T - media),
        consejo="La media tiene una entrada por variable, no por componente: no se puede comparar "
        "con las puntuaciones.",
    ),
    ASTERISCO.si(actua_como(lambda Y, C: Y * C, lambda Y, C: Y * C.T)),
    Error("Se pierde un eje", id="se-pierde-un-eje").si(
        lambda vale, r, C, m: 1 in (m, len(C)) and r.ndim < 2 and vale(r.reshape(m, -1)),
        consejo="El resultado es una matriz n × k también con una sola observación o un solo "
        "componente.",
    ),
    Error(
        "El punto proyectado en lugar de sus coordenadas",
        id="punto-proyectado-en-lugar-de-sus-coordenadas",
    ).si(
        imita(lambda Y, C: Y @ C.T @ C),
        imita(lambda Y, C, media: Y @ C.T @ C + media),
        consejo="Has hecho también el camino de vuelta, y tienes d números por observación. Se "
        "piden solo sus k puntuaciones.",
    ),
    PARENTESIS.si(actua_como(lambda X, media, C: X - media @ C.T)),
    TABLA_A_LA_DERECHA.si(actua_como(lambda Y, C: C @ Y, lambda Y, C: C.T @ Y)),
    Error("Solo el primer componente", id="solo-el-primer-componente").si(
        actua_como(lambda Y, C: Y @ C[0], lambda Y, C: Y @ C[:1].T),
        consejo="Cada observación tiene k puntuaciones, una por cada fila de componentes.",
    ),
    *CON_VECTORES_SINGULARES,
    *AL_CALCULAR,
)
