"""The column of ones."""

from tutor_svd.taller import *

from ._common import with_ones

SECCION = "5.1"
DEVUELVE = ("resultado",)
PISTAS = (
    "Hace falta un uno por cada observación. ¿Cómo obtienes el número de filas de X?",
    "Crea los unos con np.ones y pégalos a la derecha de X. np.hstack une matrices con el mismo "
    "número de filas, así que para usarla los unos deben tener forma (n, 1).",
)


def casos(rng: Azar) -> Casos:
    yield Caso("una matriz alta", rng.uniform(2, 9, (3, 2)).round(1))
    yield Caso("una matriz ancha", rng.uniform(-9, -2, (2, 4)).round(1))
    yield Caso("una matriz cuadrada de enteros", matrices.de_enteros(rng, 3, 3))
    yield Caso("una sola observación", rng.normal(size=(1, 3)))
    yield Caso("una sola variable", rng.normal(size=(int(rng.integers(4, 9)), 1)))
    yield Caso("una matriz que ya acaba en una columna de unos", with_ones(rng, 4, 2))


def verificar(result: Resultado, X: Array) -> None:
    M = como_array(result, "la matriz", (len(X), X.shape[1] + 1))
    exigir(cerca(M[:, -1], np.ones(len(X))), "La última columna no es de unos.")
    exigir(cerca(M[:, :-1], X), "Las primeras columnas no son las de X.")


ERRORES = (
    Error("Los unos, al principio", id="unos-al-principio").si(
        lambda r, X, n: r.shape[1] > n and np.all(r[:, :-n] == 1) and cerca(r[:, -n:], X),
        imita(lambda X: np.insert(X, 0, 1, axis=1)),
        consejo="Muchos libros los ponen delante, pero aquí el sesgo es la última fila de W y sus "
        "unos van en la última columna.",
    ),
    Error("Una fila en lugar de una columna", id="fila-en-lugar-de-una-columna").si(
        imita(lambda X: np.insert(X, len(X), 1, axis=0)),
        consejo="Has añadido una observación. El sesgo es una variable más, que vale 1 en cada "
        "fila.",
    ),
    Error("Ceros en lugar de unos", id="ceros-en-lugar-de-unos").si(
        imita(lambda X: np.pad(X, [(0, 0), (0, 1)])),
        consejo="El sesgo se multiplica por esa columna: con ceros, nunca influiría en la "
        "predicción.",
    ),
    Error("Sustituir en lugar de añadir", id="sustituir-en-lugar-de-anadir").si(
        imita(lambda X: np.where(np.arange(X.shape[1]) < X.shape[1] - 1, X, 1)),
        consejo="Los unos han ocupado el sitio de la última variable. Deben ir en una columna "
        "nueva.",
    ),
    Error("Los unos, como vector", seccion="0.2", id="unos-como-vector").si(
        lanza("same number of dimensions"),
        consejo="X tiene dos ejes y tus unos, solo uno. Para unirlos a ella deben ser una columna.",
    ),
    Error("Unir hacia abajo", seccion="0.2", id="unir-hacia-abajo").si(
        lanza("along dimension 1"),
        consejo="Intentas poner los unos debajo de X. Van a su derecha: mira a lo largo de qué eje "
        "unes.",
    ),
    Error("No hay un uno por fila", seccion="0.2", id="no-hay-un-uno-por-fila").si(
        lanza("along dimension 0"),
        consejo="Tus unos no tienen la altura de X. Deben formar una columna, con un uno por "
        "observación.",
    ),
    Error("Las piezas, sin agrupar", seccion="0.2", id="piezas-sin-agrupar").si(
        lanza("stack\\(\\) takes|only integer scalar arrays"),
        consejo="Las funciones que unen arrays los reciben juntos, en una lista: np.hstack([A, "
        "B]).",
    ),
    Error("La matriz, aplanada", seccion="0.2", id="matriz-aplanada").si(
        lambda r, X: r.ndim == 1 and len(r) > X.size,
        consejo="Sin axis, np.append y np.insert convierten la matriz en un vector.",
    ),
    Error("Demasiados unos", id="demasiados-unos").si(
        imita(lambda X: np.hstack([X, np.ones_like(X)])),
        consejo="Has añadido un uno por cada entrada de X. Basta una sola columna.",
    ),
    Error("Los unos, en penúltimo lugar", id="unos-en-penultimo-lugar").si(
        imita(lambda X: np.insert(X, -1, 1, axis=1)),
        consejo="np.insert coloca los unos antes de la posición que le das, y −1 es la última "
        "variable.",
    ),
    Error("Unos solo si faltan", id="solo-si-faltan").si(
        solo_falla_si(lambda X: np.all(X[:, -1] == 1)),
        consejo="Si X ya acaba en unos no añades nada, y la columna nueva se pide siempre.",
    ),
    FORMA_SIN_PARENTESIS,
    *AL_CALCULAR,
)
