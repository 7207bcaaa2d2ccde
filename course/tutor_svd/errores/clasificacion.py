"""Labelled rows: shuffling them, encoding their classes and counting what is read."""

from tutor_svd.errores.vocabulario import *


@rule("permutation", "shuffle", "sample", "choice", needs=("y",))
def two_draws(step: TraceStep, scene: MatrixScene) -> Finding | None:
    is_second = scene.find(step.op)[1:] == [step]
    shuffles_labels = any(same(s.array, scene.given["y"]) for s in step.inputs)
    seeds = ("seed", "default_rng", "RandomState", "get_state", "state")
    is_reseeded = sum(s.op in seeds for s in scene.trace.steps) > 1
    if is_second and shuffles_labels and not is_reseeded:
        return Finding("Las etiquetas se barajan aparte.")
    return None


DOS_SORTEOS = Error(
    "Dos sorteos distintos",
    "Cada sorteo da un orden nuevo. Para que cada fila siga con su etiqueta, los dos arrays deben "
    "seguir el mismo.",
    "0.9",
    id="dos-sorteos",
    reglas=(two_draws,),
)
FILAS_REPETIDAS = Error(
    "Filas repetidas",
    "Unas filas salen varias veces y otras ninguna, como al sortear con reemplazo.",
    "0.9",
    id="filas-repetidas",
)
ETIQUETA_COMO_CANTIDAD = Error(
    "La etiqueta como cantidad",
    "Las etiquetas son nombres, no cantidades: el lector necesita una salida por clase.",
    "8.2",
    id="etiqueta-como-cantidad",
)
CLASES_DE_LOS_DATOS = Error(
    "Contar las clases en los datos",
    "En un lote puede faltar alguna clase, y tiene que estar igualmente, con ceros. Su número "
    "no sale de las etiquetas.",
    id="clases-de-los-datos",
)


@rule("Div")
def rates(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if step in scene.flowing and step.ndim == 2:
        return Finding(f"Divides los recuentos entre {step.last.text}.")
    return None


PROPORCIONES = Error(
    "Proporciones en lugar de recuentos",
    "Cada casilla debe decir cuántas imágenes son.",
    id="proporciones-por-recuentos",
    reglas=(rates,),
)


@rule("lstsq", "pinv", needs=(TABLE,))
def no_ones(step: TraceStep, scene: MatrixScene) -> Finding | None:
    M = step.first
    if M.ndim == 2 and same(M.array, scene.table[:, : M.shape[1]]):
        return Finding(f"{M.text} solo tiene puntuaciones.")
    return None


SIN_SESGO = Error(
    "Falta el sesgo",
    "El lector lleva, además de las puntuaciones, una columna de unos.",
    "8.2",
    id="falta-el-sesgo",
    reglas=(no_ones,),
)
