"""Encoding the labels, and splitting labelled rows in three."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico
from tutor_svd.excepciones import FORMA_SIN_PARENTESIS, choca_por_entradas, lanza
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, solo_falla_si

Array = np.ndarray
Rng = np.random.Generator


def _label_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("más etiquetas que clases", rng.permutation([0, 1, 2, int(rng.integers(3))]), 3)
    yield Caso("tantas etiquetas como clases", np.roll(np.arange(4), rng.choice([1, 3])), 4)
    yield Caso("unas etiquetas sin la última clase", rng.permutation([0, 1, 2, 2, 1]), 4)
    yield Caso("unas etiquetas sin la primera clase", rng.permutation([1, 2, 3, 3, 1]), 4)
    yield Caso("una sola etiqueta", rng.integers(1, 9, 1), 10)
    yield Caso("las diez cifras", rng.permutation(np.arange(25) % 10), 10)


def _marks(Z: Any, columns: Array) -> bool:
    """Whether each row is all zeros but for a one in its column."""
    Z = np.asarray(Z) * 1.0
    return cerca(Z[np.arange(len(Z)), columns.astype(int)], np.ones(len(columns))) and cerca(
        abs(Z).sum(axis=1), np.ones(len(columns))
    )


def _check_indicators(result: Any, y: Array, q: int) -> None:
    Z = como_array(result, "Z", (len(y), q))
    exigir(np.isin(Z, (0, 1)).all(), "En Z hay valores que no son 0 ni 1.")
    exigir(np.all(Z.sum(axis=1) == 1), "Cada fila de Z debe tener exactamente un 1.")
    exigir(_marks(Z, y), "El 1 de alguna fila no está en la columna de su etiqueta.")


INDICADORAS = Ejercicio(
    "indicadoras",
    _label_cases,
    _check_indicators,
    devuelve=("Z",),
    pistas=(
        "Empieza con una matriz de ceros de la forma pedida. En la fila i solo hay que cambiar "
        "una entrada: ¿cuál?",
        "Si quieres evitar el bucle, fíjate en que cada fila de Z es una fila de la identidad.",
    ),
    errores=(
        ErrorTipico(
            "Una columna por imagen",
            "Tienes la traspuesta. Como en X, cada imagen ocupa una fila; las columnas son las "
            "clases.",
            "8.2",
            cumple(lambda Z, y, q: np.shape(Z) == (q, len(y)) and _marks(np.transpose(Z), y)),
        ),
        ErrorTipico(
            "Contar las clases en los datos",
            "En un lote puede faltar alguna clase, y su columna tiene que estar igualmente, llena "
            "de ceros. El número de columnas es q.",
            "8.2",
            alguno(
                solo_falla_si(lambda y, q: y.max() + 1 < q),
                solo_falla_si(lambda y, q: len(set(y)) < q),
            ),
        ),
        ErrorTipico(
            "Columnas enteras de unos",
            "Z[:, y] elige esas columnas en todas las filas. Hay que emparejar cada fila con su "
            "propia etiqueta.",
            "8.2",
            cumple(lambda Z, y, q: cerca(Z, np.tile(np.isin(np.arange(q), y), (len(y), 1)))),
        ),
        ErrorTipico(
            "Índice desplazado",
            "Las etiquetas ya cuentan desde 0: la columna de la cifra 0 es la columna 0.",
            "8.2",
            cumple(lambda Z, y, q: np.shape(Z) == (len(y), q) and _marks(Z, y - 1)),
        ),
        ErrorTipico(
            "Siempre diez columnas",
            "Con las cifras son diez, pero el número de clases lo dice el argumento q.",
            "8.2",
            solo_falla_si(lambda y, q: q != 10),
        ),
        ErrorTipico(
            "Una columna de más",
            "Las etiquetas de 0 a q − 1 son justo q clases.",
            "8.2",
            cumple(lambda Z, y, q: np.shape(Z) == (len(y), q + 1) and _marks(Z, y)),
        ),
        ErrorTipico(
            "Comparar dos vectores",
            "Para comparar cada etiqueta con cada clase, pon las etiquetas en columna: y[:, None].",
            "0.3",
            choca_por_entradas(lambda y, q: (y.shape, (q,))),
        ),
        ErrorTipico(
            "La etiqueta en lugar de un 1",
            "La etiqueta dice en qué columna hay que escribir. Lo que se escribe es siempre un 1.",
            "8.2",
            cumple(lambda Z, y, q: cerca(Z, np.diag(np.arange(q))[y])),
        ),
        ErrorTipico(
            "Solo la primera fila",
            "Las demás filas se quedan en ceros. Comprueba que el return está fuera del bucle.",
            "0.1",
            cumple(lambda Z, y, q: _marks(Z[:1], y[:1]) and len(Z) > 1 and not np.any(Z[1:])),
        ),
        FORMA_SIN_PARENTESIS,
    ),
)

_PILES = ("X_ent", "y_ent", "X_val", "y_val", "X_prueba", "y_prueba")
# Fifty rows drawn at random show five digits or fewer less than once in 10¹² times.
_ENOUGH_TO_MIX = 50


def _distinct_rows(rng: Rng, n: int, d: int) -> Array:
    return 10 + rng.permutation(max(90, n * d))[: n * d].reshape(n, d)


def _split_cases(rng: Rng) -> Iterator[Caso]:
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


def _uses_each_row_once(piles: Any, X: Array) -> bool:
    return sorted(np.concatenate(_origins(piles, X))) == list(range(len(X)))


def _keeps_labels(piles: Any, X: Array, y: Array) -> bool:
    return cerca(np.concatenate(piles[1::2]), y[np.concatenate(_origins(piles, X))])


def _sizes(X: Array, n_validacion: int, n_prueba: int) -> list[int]:
    return [len(X) - n_validacion - n_prueba, n_validacion, n_prueba]


def _check_split(result: Any, X: Array, y: Array, n_validacion: int, n_prueba: int) -> None:
    shapes = [s for n in _sizes(X, n_validacion, n_prueba) for s in ((n, X.shape[1]), (n,))]
    piles = [como_array(*pile) for pile in zip(result, _PILES, shapes, strict=True)]
    exigir(_uses_each_row_once(piles, X), "Cada fila de X debe estar en un montón, y solo en uno.")
    exigir(_keeps_labels(piles, X, y), "Hay filas que han acabado con la etiqueta de otra.")
    for name, labels in zip(_PILES[1::2], piles[1::2], strict=True):
        exigir(
            len(labels) < _ENOUGH_TO_MIX or len(set(labels)) > 5,
            f"En {name} solo aparecen {len(set(labels))} de las diez cifras.",
        )


def _cut_in_order(piles: Any, X: Array, y: Array, *sizes: int) -> bool:
    runs = all(np.all(np.diff(np.sort(rows)) == 1) for rows in _origins(piles, X))
    right_sizes = [len(table) for table in piles[::2]] == _sizes(X, *sizes)
    return runs and right_sizes and _uses_each_row_once(piles, X) and _keeps_labels(piles, X, y)


def _shuffled_apart(piles: Any, X: Array, y: Array, *sizes: int) -> bool:
    same_labels = cerca(np.sort(np.concatenate(piles[1::2])), np.sort(y))
    return same_labels and _uses_each_row_once(piles, X) and not _keeps_labels(piles, X, y)


def _repeats_rows(piles: Any, X: Array, y: Array, *sizes: int) -> bool:
    rows = np.concatenate(_origins(piles, X))
    return rows.min() >= 0 and len(set(rows)) < len(rows)


def _swaps_sizes(piles: Any, X: Array, y: Array, n_validacion: int, n_prueba: int) -> bool:
    return [len(pile) for pile in piles[2:]] == [n_prueba] * 2 + [n_validacion] * 2


def _miscounts(piles: Any, X: Array, y: Array, *sizes: int) -> bool:
    """Whether no row repeats, but the piles have other sizes, and not just exchanged."""
    found = [len(table) for table in piles[::2]]
    tables = all(np.ndim(table) == 2 for table in piles[::2])
    explained = _swaps_sizes(piles, X, y, *sizes) or _repeats_rows(piles, X, y)
    return tables and found != _sizes(X, *sizes) and not explained


PARTIR = Ejercicio(
    "partir_datos",
    _split_cases,
    _check_split,
    devuelve=_PILES,
    prohibido=("sklearn",),
    pistas=(
        "No barajes las tablas: baraja los números de fila, del 0 al n − 1, una sola vez.",
        "Corta esa lista en tres tramos que no se solapen, y usa cada tramo como índice de X y "
        "también de y. ¿En qué posición empieza cada uno?",
    ),
    errores=(
        ErrorTipico(
            "Cortar sin barajar",
            "Tus montones son tramos seguidos de la tabla. Si viene ordenada, entrenas con unas "
            "cifras y te examinas de otras.",
            "8.1",
            cumple(_cut_in_order),
        ),
        ErrorTipico(
            "Imágenes y etiquetas por separado",
            "X e y no han seguido el mismo orden. Baraja una sola lista de índices y úsala para "
            "los dos.",
            "8.1",
            cumple(_shuffled_apart),
        ),
        ErrorTipico(
            "Filas repetidas",
            "Una imagen que está en dos montones es una fuga. Ocurre si los tramos se solapan, si "
            "sorteas con reemplazo o si sorteas cada montón por su cuenta.",
            "8.7",
            cumple(_repeats_rows),
        ),
        ErrorTipico(
            "Validación y prueba intercambiadas",
            "El segundo montón tiene el tamaño del tercero, y al revés.",
            "8.1",
            cumple(_swaps_sizes),
        ),
        ErrorTipico(
            "Los resultados, en otro orden",
            "Devuelves primero las tres tablas. Aquí cada tabla va seguida de sus etiquetas.",
            "8.1",
            cumple(lambda piles, *_: [np.ndim(pile) for pile in piles] == [2, 2, 2, 1, 1, 1]),
        ),
        ErrorTipico(
            "Cortes mal situados",
            "Los montones no tienen el tamaño pedido. Un corte es una posición, no un tamaño: "
            "cada tramo empieza justo donde acaba el anterior, y el entrenamiento recibe lo que "
            "dejan los otros dos.",
            "8.1",
            cumple(_miscounts),
        ),
        ErrorTipico(
            "shuffle no devuelve nada",
            "shuffle baraja el array que recibe y devuelve None. La que devuelve una copia "
            "barajada es permutation.",
            "0.9",
            lanza("NoneType"),
        ),
    ),
)
