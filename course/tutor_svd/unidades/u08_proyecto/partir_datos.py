"""Split labelled rows in three."""

from tutor_svd.taller import *

SECCION = "8.1"
DEVUELVE = ("X_ent", "y_ent", "X_val", "y_val", "X_prueba", "y_prueba")
PROHIBIDO = ("sklearn",)
PISTAS = (
    "No barajes las tablas: baraja los números de fila, del 0 al n − 1, una sola vez.",
    "Corta esa lista en tres tramos que no se solapen, y usa cada tramo como índice de X y también "
    "de y. ¿En qué posición empieza cada uno?",
)
# Fifty rows drawn at random show five digits or fewer less than once in 10¹² times.
_ENOUGH_TO_MIX = 50


def _distinct_rows(rng: Azar, n: int, d: int) -> Array:
    return 10 + rng.permutation(max(90, n * d))[: n * d].reshape(n, d)


def casos(rng: Azar) -> Casos:
    yield Caso("una tabla pequeña", _distinct_rows(rng, 7, 2) / 10, rng.permutation(7), 2, 1)
    yield Caso("una tabla ancha de enteros", _distinct_rows(rng, 6, 8), rng.permutation(6), 1, 3)
    yield Caso(
        "una tabla de una columna", _distinct_rows(rng, 20, 1) / 10, rng.integers(0, 10, 20), 6, 4
    )
    sizes = int(rng.integers(50, 55)), int(rng.integers(55, 60))
    ordered = np.repeat(np.arange(10), 20)
    yield Caso("200 filas ordenadas por cifra", _distinct_rows(rng, 200, 3) / 10, ordered, *sizes)


def _origins(piles: Any, X: Array) -> list[Array]:
    """For each pile, where its rows were in X; -1 for a row that was not there."""
    position = {tuple(row): i for i, row in enumerate(X.tolist())}
    tables = (np.real(table).tolist() for table in piles[::2])
    return [np.array([position.get(tuple(row), -1) for row in rows], int) for rows in tables]


def verificar(result: Resultado, X: Array, y: Array, n_validacion: int, n_prueba: int) -> None:
    sizes = (len(X) - n_validacion - n_prueba, n_validacion, n_prueba)
    shapes = [shape for n in sizes for shape in ((n, X.shape[1]), (n,))]
    piles = [como_array(*pile) for pile in zip(result, DEVUELVE, shapes, strict=True)]
    rows = np.concatenate(_origins(piles, X))
    exigir(
        sorted(rows) == list(range(len(X))),
        "Cada fila de X debe estar en un montón, y solo en uno.",
    )
    exigir(
        cerca(np.hstack(piles[1::2]), y[rows]), "Hay filas que han acabado con la etiqueta de otra."
    )
    for name, labels in zip(DEVUELVE[1::2], piles[1::2], strict=True):
        exigir(
            len(labels) < _ENOUGH_TO_MIX or len(set(labels)) > 5,
            f"En {name} solo aparecen {len(set(labels))} de las diez cifras.",
        )


VALORES = {
    "rows": lambda r, X: np.concatenate(_origins(r, X)),
    "each_once": lambda rows, m: sorted(rows) == list(range(m)),
    "repeats": lambda rows: rows.min() >= 0 and len(set(rows)) < len(rows),
    "labels": lambda r: np.concatenate(r[1::2]),
    "paired": lambda y, rows, labels: cerca(labels, y[rows]),
    "in_runs": lambda r, X: all(np.all(np.diff(np.sort(pile)) == 1) for pile in _origins(r, X)),
    "sizes": lambda n_validacion, n_prueba, m: [
        m - n_validacion - n_prueba,
        n_validacion,
        n_prueba,
    ],
    "right_sizes": lambda r, sizes: [len(table) for table in r[::2]] == sizes,
    "swapped": lambda r, sizes: [len(pile) for pile in r[2:]] == [sizes[2]] * 2 + [sizes[1]] * 2,
}

ERRORES = (
    Error("Cortar sin barajar", id="cortar-sin-barajar").si(
        caso_limite(
            lambda each_once, paired, in_runs, right_sizes: (
                in_runs and right_sizes and each_once and paired
            )
        ),
        consejo="Tus montones son tramos seguidos de la tabla. Si viene ordenada, entrenas con "
        "unas cifras y te examinas de otras.",
    ),
    DOS_SORTEOS.como("Imágenes y etiquetas por separado").si(
        lambda y, each_once, labels, paired: (
            each_once and not paired and sorted(labels) == sorted(y)
        ),
        consejo="X e y no han seguido el mismo orden. Cada sorteo da un orden distinto, y cada "
        "imagen debe conservar su etiqueta.",
    ),
    FILAS_REPETIDAS.como("Filas repetidas", seccion="8.7").si(
        lambda repeats: repeats,
        consejo="Una imagen que está en dos montones es una fuga. Ocurre si los tramos se solapan, "
        "si sorteas con reemplazo o si sorteas cada montón por su cuenta.",
    ),
    Error("Validación y prueba intercambiadas", id="validacion-y-prueba-intercambiadas").si(
        lambda swapped: swapped,
        consejo="El segundo montón tiene el tamaño del tercero, y al revés.",
    ),
    RESULTADOS_EN_OTRO_ORDEN.como("Los resultados, en otro orden").si(
        lambda r: [np.ndim(pile) for pile in r] == [2, 2, 2, 1, 1, 1],
        consejo="Devuelves primero las tres tablas. Aquí cada tabla va seguida de sus etiquetas.",
    ),
    Error("Cortes mal situados", id="cortes-mal-situados").si(
        lambda repeats, right_sizes, swapped: not (right_sizes or swapped or repeats),
        consejo="Los montones no tienen el tamaño pedido. Un corte es una posición, no un tamaño: "
        "cada tramo empieza justo donde acaba el anterior, y el entrenamiento recibe lo que dejan "
        "los otros dos.",
    ),
    SHUFFLE.si(lanza("NoneType|array of dimension 0")),
    ASTERISCO,
)
