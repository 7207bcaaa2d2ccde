"""Making a new table out of the caller's: shuffling it and repairing it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import cumple, entre, solo_falla_si

from .common import Array, Rng, on_floats, some_years, temperatures

_MISSING = -99


def _shuffle_cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, X: Array, seed: int | None = None) -> Caso:
        years = int(rng.integers(1950, 1990)) + np.arange(len(X))
        return Caso(kind, X, years, int(rng.integers(1, 1000)) if seed is None else seed)

    def distinct(m: int, n: int) -> Array:
        return 150 + rng.permutation(150)[: m * n].reshape(m, n)

    yield case("una tabla alta", distinct(6, 2) / 10)
    yield case("una tabla ancha", distinct(6, 7) / 10)
    yield case("una tabla cuadrada de enteros", distinct(7, 7))
    yield case("una tabla de una sola columna", distinct(8, 1) / 10)
    yield case("una tabla de una sola fila", distinct(1, 3) / 10)
    yield case("la semilla 0", distinct(9, 2) / 10, seed=0)
    yield case("unos años de El Niño", some_years(rng, 15))
    yield Caso("etiquetas con decimales y sin ordenar", distinct(8, 2), distinct(1, 8)[0] / 10, 7)


def _rows(*arrays: Any) -> list[tuple[float, ...]]:
    """The rows of the arrays side by side, in an order that forgets any shuffle."""
    return sorted(map(tuple, np.column_stack(arrays).real.tolist()))


def _check_shuffle(result: Any, X: Array, y: Array, semilla: int) -> None:
    Xb, yb = como_array(result[0], "Xb", X.shape), como_array(result[1], "yb", y.shape)
    exigir(_rows(Xb) == _rows(X), "Xb no tiene las mismas filas que X.")
    exigir(_rows(Xb, yb) == _rows(X, y), "Las filas de Xb no conservan su etiqueta en yb.")
    back = np.random.default_rng(semilla).permutation(len(X)).argsort()
    exigir(cerca(Xb[back], X), "Las filas no están en el orden que corresponde a esa semilla.")


def _in_most_shuffles(condition: Callable[[Any, Any, Array, Array], Any]) -> Sintoma:
    """Chance can hide a mistake in a short table, so a few cases may fail to show it."""

    def symptom(attempts: Sequence[Intento]) -> bool:
        shown = [
            bool(condition(*a.registro.value, *a.caso.argumentos[:2]))
            for a in attempts
            if a.fallo and a.registro.incident is None
        ]
        return sum(shown) >= 0.75 * len(shown) > 0

    return entre(lambda X, y, seed: len(X) > 1, symptom)


def _uses_other_indices(attempts: Sequence[Intento]) -> bool:
    """Indexing the rows fails even in a square table, where counting columns would do."""
    square = [a for a in attempts if len(set(a.caso.argumentos[0].shape)) == 1]
    wording = siempre_lanza("arrays used as indices|out of bounds for axis 0")
    return all(a.fallo for a in square) and wording(attempts)


BARAJAR = Ejercicio(
    "barajar_juntos",
    _shuffle_cases,
    _check_shuffle,
    devuelve=("Xb", "yb"),
    pistas=(
        "Crea el generador dentro de la función, con la semilla que recibes. No barajes los "
        "datos: baraja sus índices, una sola vez, y guárdalos en una variable.",
        "Un array de índices entre corchetes elige esas filas, en ese orden, y da un array "
        "nuevo. Sirve igual para una tabla que para un vector.",
    ),
    errores=(
        ErrorTipico(
            "Cada array por su lado",
            "X e y acaban en órdenes distintos. Cada llamada al generador da una permutación "
            "nueva: pide una sola y úsala con los dos.",
            "0.9",
            _in_most_shuffles(
                lambda Xb, yb, X, y: (
                    (_rows(Xb), _rows(yb)) == (_rows(X), _rows(y)) and _rows(Xb, yb) != _rows(X, y)
                )
            ),
        ),
        ErrorTipico(
            "Otro sorteo",
            "Cada fila conserva su etiqueta, pero el orden no es el pedido. Crea el generador "
            "dentro de la función con np.random.default_rng(semilla), que no sortea igual que "
            "np.random.seed, y toma las filas en el orden de su primera permutación.",
            "0.9",
            _in_most_shuffles(
                lambda Xb, yb, X, y: _rows(Xb, yb) == _rows(X, y) and not cerca(Xb, X)
            ),
        ),
        ErrorTipico(
            "Sin barajar",
            "Devuelves los datos en su orden original. Ni permutation ni los corchetes cambian "
            "el array: dan otro, que hay que guardar o devolver.",
            "0.9",
            _in_most_shuffles(lambda Xb, yb, X, y: cerca(Xb, X) and cerca(yb, y)),
        ),
        ErrorTipico(
            "shuffle no devuelve nada",
            "shuffle desordena el array que recibe y devuelve None. El método que da un resultado "
            "nuevo es permutation.",
            "0.9",
            _in_most_shuffles(lambda Xb, yb, X, y: Xb is None),
        ),
        ErrorTipico(
            "Los resultados, intercambiados",
            "Primero va la tabla y después las etiquetas.",
            "0.1",
            _in_most_shuffles(
                lambda Xb, yb, X, y: (np.shape(yb), np.shape(Xb)) == (X.shape, y.shape)
            ),
        ),
        ErrorTipico(
            "Contar columnas en lugar de filas",
            "Solo aciertas con tablas cuadradas. La permutación debe tener tantos índices como "
            "filas: len(X).",
            "0.2",
            solo_falla_si(lambda X, y, seed: X.shape[0] != X.shape[1]),
        ),
        ErrorTipico(
            "Filas repetidas",
            "Unas filas salen varias veces y otras ninguna. Eso pasa al sortear cada índice por "
            "separado, como hacen integers y choice, o al sobrescribir filas que aún no has leído.",
            "0.9",
            _in_most_shuffles(
                lambda Xb, yb, X, y: len(Xb) == len(X) and set(_rows(Xb)) < set(_rows(X))
            ),
        ),
        ErrorTipico(
            "Índices que no son los de las filas",
            "Entre corchetes deben ir los números de 0 a m − 1, barajados. Para obtenerlos, "
            "pásale a permutation el número de filas, len(X), y no los datos, su forma ni su "
            "tamaño.",
            "0.9",
            _uses_other_indices,
        ),
        ErrorTipico(
            "Barajar las columnas",
            "X[:, orden] reordena las columnas. Las filas van en el primer índice.",
            "0.9",
            entre(
                lambda X, y, seed: X.shape[0] == X.shape[1],
                cumple(
                    lambda r, X, y, seed: _rows(r[0]) != _rows(X) and _rows(r[0].T) == _rows(X.T)
                ),
            ),
        ),
        ErrorTipico(
            "Los índices en lugar de las etiquetas",
            "Devuelves la permutación. Falta usarla, entre corchetes, para elegir las etiquetas "
            "de y.",
            "0.9",
            _in_most_shuffles(lambda Xb, yb, X, y: sorted(yb) == list(range(len(X)))),
        ),
        ErrorTipico(
            "Se pierde una fila",
            "permutation(m) ya da los índices de 0 a m − 1: no le restes 1.",
            "0.9",
            _in_most_shuffles(lambda Xb, yb, X, y: len(Xb) == len(X) - 1),
        ),
    ),
)


def _with_gaps(rng: Rng, T: Array, gaps: int) -> Array:
    """T with that many readings lost, and at least one left in every column."""
    while True:
        lost = rng.permutation(T.size).reshape(T.shape) < gaps
        if not lost.all(axis=0).any():
            return np.where(lost, _MISSING, T)


def _gap_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una tabla alta con un hueco", _with_gaps(rng, temperatures(rng, 3, 2), 1))
    yield Caso("una tabla cuadrada", _with_gaps(rng, temperatures(rng, 3, 3), 2))
    whole = 2 * rng.integers(8, 15, (3, 3))
    whole[:2, 1] = _MISSING, whole[1, 1] + 1  # an odd and an even reading: the mean ends in .5
    yield Caso("una tabla de enteros", whole)
    yield Caso("una tabla ancha", _with_gaps(rng, temperatures(rng, 3, 5), 4))
    yield Caso("una columna con varios huecos", _with_gaps(rng, temperatures(rng, 6, 1), 3))
    cold = (temperatures(rng, 4, 2) - 31).round(1)
    cold[0, 0], cold[rng.integers(1, 4), 0] = 0, _MISSING
    yield Caso("una tabla con lecturas válidas de cero grados y bajo cero", cold)
    lone = temperatures(rng, 2, 3)
    lone[0] = _MISSING
    yield Caso("una tabla con una fila entera de huecos", lone)
    yield Caso("una tabla sin huecos", temperatures(rng, 2, 3))
    yield Caso("unos años de El Niño", _with_gaps(rng, some_years(rng, 8), 12))


def _check_repair(result: Any, T: Array) -> None:
    R, lost = como_array(result, "la tabla reparada", T.shape), T == _MISSING
    exigir(cerca(R[~lost], T[~lost]), "Han cambiado lecturas que eran válidas.")
    exigir(np.all(R[lost] != _MISSING), "Queda algún hueco sin rellenar.")
    # Only the mean of the valid readings is also the mean of the column that it completes.
    exigir(
        cerca((R - R.mean(axis=0)) * lost, np.zeros(T.shape), escala=30),
        "Algún hueco no contiene la media de las lecturas válidas de su columna.",
    )


def _fills_with(filling: Callable[[Array, Array], Any]) -> Sintoma:
    """The first gap of each column holds `filling(T, valid)`; a loop may alter the later ones."""

    def condition(R: Any, T: Array) -> bool:
        lost = T == _MISSING
        first = lost & (lost.cumsum(axis=0) == 1)
        wanted = np.broadcast_to(filling(T, ~lost), T.shape)
        return cerca(np.asarray(R)[first], wanted[first], escala=30) and bool(first.any())

    # A row with no valid reading has no mean, and each answer does something else with it.
    return on_floats(entre(lambda T: (T != _MISSING).any(axis=1).all(), cumple(condition)))


def _one_value_for_all(R: Any, T: Array) -> bool:
    """Every gap holds one mean of valid readings: the whole table's, or a single column's."""
    valid = T != _MISSING
    means = [T[valid].mean(), *T.mean(axis=0, where=valid)[[0, -1]]]
    return any(cerca(R, np.where(valid, T, mean)) for mean in means)


def _repairs_first_column_only(R: Any, T: Array) -> bool:
    R = np.asarray(R)
    gaps_left = (R == _MISSING).any(axis=0)
    return cerca(R[:, 1:], T[:, 1:]) and gaps_left.any() and not gaps_left[0]


def _overwrites_readings(R: Any, T: Array) -> bool:
    valid = T != _MISSING
    filled = cerca(R * valid, T.mean(axis=0, where=valid) * valid)
    in_columns_with_gaps = cerca(R, np.where(valid.all(axis=0), T, T.mean(axis=0, where=valid)))
    return filled or in_columns_with_gaps


def _assigns_means_to_a_mask(attempts: Sequence[Intento]) -> bool:
    # With as many gaps as columns the assignment goes through, so only some cases raise.
    incidents = [a.registro.incident for a in attempts if a.registro.incident]
    return any("boolean array indexing assignment" in incident.message for incident in incidents)


def _mixes_up_sides(attempts: Sequence[Intento]) -> bool:
    square = [a for a in attempts if len(set(a.caso.argumentos[0].shape)) == 1]
    kinds = {a.registro.incident.kind for a in attempts if a.registro.incident}
    return kinds == {"IndexError"} and not any(a.fallo for a in square)


REPARAR = Ejercicio(
    "reparar_lecturas",
    _gap_cases,
    _check_repair,
    devuelve=("reparada",),
    pistas=(
        "Empieza por una copia en coma flotante: la tabla recibida no debe cambiar, y si es de "
        "enteros no puede guardar una media.",
        "Resuélvelo primero para una sola columna. La máscara columna == -99 señala los huecos, "
        "y columna != -99, las lecturas que entran en la media.",
        "Recorre las columnas con un bucle. Una columna de tu copia es una vista: lo que "
        "escribas en ella queda escrito en la copia.",
    ),
    errores=(
        ErrorTipico(
            "El −99 entra en la media",
            "Promedias la columna entera, con sus huecos. Elige antes las lecturas válidas con "
            "una máscara.",
            "0.2",
            _fills_with(lambda T, valid: T.mean(axis=0)),
        ),
        ErrorTipico(
            "Los huecos cuentan como ceros",
            "Sumas solo las lecturas válidas, pero divides entre todas las filas. Divide entre "
            "el número de lecturas válidas de esa columna.",
            "0.2",
            _fills_with(lambda T, valid: (T * valid).mean(axis=0)),
        ),
        ErrorTipico(
            "La media de la fila",
            "Rellenas con los otros meses del mismo año, y se pide el mismo mes de los otros "
            "años: la columna.",
            "0.2",
            _fills_with(lambda T, valid: T.mean(axis=1, where=valid, keepdims=True)),
        ),
        ErrorTipico(
            "Una misma media para toda la tabla",
            "Todos los huecos reciben el mismo número, pero cada columna tiene su propia media. "
            "Una máscara aplicada a la tabla entera no distingue unas columnas de otras.",
            "0.2",
            on_floats(cumple(_one_value_for_all)),
        ),
        ErrorTipico(
            "return dentro del bucle",
            "Solo reparas la primera columna: return termina la función en el acto. Quítale "
            "sangría para que quede después del bucle.",
            "0.1",
            cumple(_repairs_first_column_only),
        ),
        ErrorTipico(
            "Un nan contagia la media",
            "Si marcas los huecos con nan, la media de su columna también es nan. Promedia solo "
            "las lecturas válidas, con una máscara o con np.nanmean.",
            "0.8",
            entre(
                lambda T: np.all(T != 0),
                on_floats(cumple(lambda R, T: np.array_equal(np.isnan(R), T == _MISSING))),
            ),
        ),
        ErrorTipico(
            "Rellenar con ceros",
            "Los huecos se quedan en 0 °C. Falta poner en ellos la media de su columna.",
            "0.2",
            cumple(lambda R, T: cerca(R, T * (T != _MISSING))),
        ),
        ErrorTipico(
            "Los huecos siguen ahí",
            "La tabla sale intacta. Comprueba que buscas el −99, con su signo, y que el array que "
            "rellenas es el que devuelves: astype, np.where y elegir con una máscara dan otro "
            "nuevo.",
            "0.5",
            cumple(lambda R, T: cerca(R, T)),
        ),
        ErrorTipico(
            "Descartar lecturas frías",
            "Solo el −99 es un hueco. El cero y los demás negativos son temperaturas válidas.",
            "0.2",
            on_floats(solo_falla_si(lambda T: np.any(T == 0))),
        ),
        ErrorTipico(
            "Promediar la máscara",
            "La media de una máscara es su proporción de True. Ponla entre corchetes para elegir "
            "las lecturas, y promedia esas.",
            "0.2",
            _fills_with(lambda T, valid: valid.mean(axis=0)),
        ),
        ErrorTipico(
            "Sobrescribir las lecturas válidas",
            "La media es correcta, pero debe ir solo en los huecos. Recuerda que np.where toma su "
            "segundo argumento donde la máscara es True.",
            "0.2",
            on_floats(cumple(_overwrites_readings)),
        ),
        ErrorTipico(
            "Una media por columna, un valor por hueco",
            "Una máscara de la tabla entera pone los huecos en fila, y NumPy ya no sabe de qué "
            "columna es cada uno. Ve columna a columna, o usa np.where.",
            "0.3",
            _assigns_means_to_a_mask,
        ),
        ErrorTipico(
            "Solo vale con tablas cuadradas",
            "Confundes el número de filas, T.shape[0], con el de columnas, T.shape[1].",
            "0.2",
            _mixes_up_sides,
        ),
        ErrorTipico(
            "La suma en lugar de la media",
            "Falta dividir entre el número de lecturas válidas de la columna.",
            "0.2",
            _fills_with(lambda T, valid: T.sum(axis=0, where=valid)),
        ),
    ),
)
