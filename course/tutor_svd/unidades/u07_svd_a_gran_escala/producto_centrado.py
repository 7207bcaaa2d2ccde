"""Multiply by the centred matrix without forming it."""

from tutor_svd.dispersa import Dispersa
from tutor_svd.taller import *

from ._common import counts, dense

SECCION = "7.1"
DEVUELVE = ("y",)
PROHIBIDO = ("toarray", "todense")
PISTAS = (
    "Escribe la entrada i del resultado: es (fila i − media) · v. Aplica la propiedad "
    "distributiva.",
    "Uno de los dos términos es la entrada i de X @ v. El otro no depende de i: es un solo número. "
    "X.mean(axis=0) funciona con matrices dispersas y da un vector corriente.",
)


def casos(rng: Azar) -> Casos:
    # First, because SciPy raises NotImplementedError on subtracting any other number from a sparse
    # matrix, and on the first case that reads as an exercise not yet attempted.
    yield Caso("un vector nulo", Dispersa.de(counts(rng, 3, 2) * 1.0), np.zeros(2))
    for kind, n, d in (("alta", 3, 2), ("ancha", 2, 4), ("cuadrada", 4, 4)):
        X = Dispersa.de(counts(rng, n, d) * 1.0)
        yield Caso(f"una matriz {kind}", X, rng.uniform(1, 4, d).round(1))
    yield Caso(
        "una matriz y un vector de enteros", Dispersa.de(counts(rng, 7, 3)), rng.integers(1, 6, 3)
    )
    padded = np.pad(counts(rng, 5, 4) * rng.normal(size=(5, 4)), (0, 1))
    yield Caso(
        "una matriz con una fila y una columna vacías", Dispersa.de(padded), rng.normal(size=5)
    )
    yield Caso("una sola observación", Dispersa.de(rng.uniform(1, 5, (1, 3))), rng.normal(size=3))


def verificar(result: Resultado, X: Any, v: Array) -> None:
    y = como_array(result, "el resultado", (X.shape[0],))
    scale = float(norm(X.data) * norm(v))
    exigir(
        cerca(y.mean(), 0, escala=scale),
        "La media del resultado no es cero, y la de cualquier combinación de columnas centradas "
        "sí lo es.",
    )
    exigir(
        cerca(np.ptp(X @ v - y), 0, escala=scale),
        "Centrar resta lo mismo a todas las filas, así que el resultado debería diferir de X @ v "
        "en una constante, y no es así.",
    )


VALORES = {"mean": lambda X: X.mean(axis=0), "stored": lambda X: (dense(X) != 0).sum(axis=0)}

ERRORES = (
    SIN_CENTRAR.si(
        imita(lambda X, v: X @ v),
        consejo="Devuelves X @ v: falta descontar lo que aporta la media.",
    ),
    OTRO_EJE.como("Otra media").si(
        imita(lambda X, v: X @ v - X.mean(axis=1) @ v),
        imita(lambda X, v: X @ v - X.mean(axis=1) * v.sum()),
        imita(lambda X, v: X @ v - X.mean() * v.sum()),
        imita(lambda X, v, mean, m: X @ v - m * mean @ v),
        imita(lambda X, v, mean, m, n: X @ v - m * mean @ v / n),
        imita(lambda X, v, mean, stored, m: X @ v - m * mean / stored @ v),
        imita(lambda X, v, mean, stored, m: X @ v - m * mean / stored.clip(1) @ v),
        imita(lambda X, v, mean, n: X @ v - mean @ v / n),
        consejo="Hace falta la media de cada columna, con sus ceros incluidos.",
    ),
    Error("La media no se multiplica por v", id="media-no-se-multiplica-por-v").si(
        imita(lambda X, v, mean: X @ v - mean),
        imita(lambda X, v, mean: X @ v - mean * v),
        imita(lambda X, v: X @ v - X.mean()),
        consejo="En (fila − media) · v, el vector v multiplica a los dos términos, y el segundo es "
        "un producto escalar: un solo número.",
    ),
    MEDIA_SUMADA.como("El signo de la media").si(
        imita(lambda X, v, mean: X @ v + mean @ v),
        consejo="Sumas lo que aporta la media, y centrar es restarlo.",
    ),
    Error("Centrar el vector", id="centrar-el-vector").si(
        imita(lambda X, v, mean: X @ (v - mean)),
        imita(lambda X, v: X @ (v - v.mean())),
        consejo="Has restado la media a v, pero hay que restársela a cada fila de X.",
    ),
    SOLO_DENSAS.como("Operaciones que una matriz dispersa no admite").si(
        entre(lambda v: v.any(), siempre_lanza("sparse|dispersa")),
        consejo="Con X dispersa, ni np.dot ni * dan el vector Xv, y tampoco sirven len ni restarle "
        "un número. El producto de X por un vector sí es un array corriente.",
    ),
    Error("Un vector de unos de otra longitud", id="vector-de-unos-de-otra-longitud").si(
        actua_como(lambda X, v, mean: X @ v - np.ones(len(v)) * (mean @ v)),
        consejo="Lo que aporta la media se resta a cada una de las n filas, no a d. Como es un "
        "solo número, ni siquiera necesitas el vector de unos.",
    ),
    *AL_CALCULAR,
)
