"""One indicator a class."""

from tutor_svd.taller import *

SECCION = "8.2"
DEVUELVE = ("Z",)
PISTAS = (
    "Empieza con una matriz de ceros de la forma pedida. En la fila i solo hay que cambiar una "
    "entrada: ¿cuál?",
    "Si quieres evitar el bucle, fíjate en que cada fila de Z es una fila de la identidad.",
)


def casos(rng: Azar) -> Casos:
    yield Caso("más etiquetas que clases", rng.permutation([0, 1, 2, int(rng.integers(3))]), 3)
    yield Caso("tantas etiquetas como clases", np.roll(np.arange(4), rng.choice([1, 3])), 4)
    yield Caso("unas etiquetas sin la última clase", rng.permutation([0, 1, 2, 2, 1]), 4)
    yield Caso("unas etiquetas sin la primera clase", rng.permutation([1, 2, 3, 3, 1]), 4)
    yield Caso("una sola etiqueta", rng.integers(1, 9, 1), 10)
    yield Caso("las diez cifras", rng.permutation(np.arange(25) % 10), 10)


def verificar(result: Resultado, y: Array, q: int) -> None:
    Z = como_array(result, "Z", (len(y), q))
    exigir(np.isin(Z, (0, 1)).all(), "En Z hay valores que no son 0 ni 1.")
    exigir(np.all(Z.sum(axis=1) == 1), "Cada fila de Z debe tener exactamente un 1.")
    exigir(all(Z.argmax(axis=1) == y), "El 1 de alguna fila no está en la columna de su etiqueta.")


ERRORES = (
    CLASES_DE_LOS_DATOS.si(
        solo_falla_si(lambda y, q: y.max() + 1 < q), solo_falla_si(lambda y, q: len(set(y)) < q)
    ),
    Error("Columnas enteras de unos", id="columnas-enteras-de-unos").si(
        lambda Z, y, q: cerca(Z, np.tile(np.isin(np.arange(q), y), (len(y), 1))),
        consejo="Z[:, y] elige esas columnas en todas las filas. Hay que emparejar cada fila con "
        "su propia etiqueta.",
    ),
    INDICE.si(lambda vale, y, q: vale(y=(y - 1) % q)),
    TAMANO_FIJO.como("Siempre diez columnas").si(
        solo_falla_si(lambda q: q != 10),
        consejo="Con las cifras son diez, pero el número de clases lo dice el argumento q.",
    ),
    DESFASE.como("Una columna de más").si(
        lambda vale, q: vale(q=q + 1), consejo="Las etiquetas de 0 a q − 1 son justo q clases."
    ),
    Error("Comparar dos vectores", seccion="0.3", id="comparar-dos-vectores").si(
        choca_por_entradas(lambda y, q: (y.shape, (q,))),
        consejo="Para comparar cada etiqueta con cada clase, unas y otras deben ir en ejes "
        "distintos.",
    ),
    Error("La etiqueta en lugar de un 1", id="etiqueta-en-lugar-de-un-1").si(
        lambda Z, y, q: cerca(Z, np.diag(np.arange(q))[y]),
        consejo="La etiqueta dice en qué columna hay que escribir. Lo que se escribe es siempre un "
        "1.",
    ),
    FORMA_SIN_PARENTESIS,
    *AL_CALCULAR,
)
