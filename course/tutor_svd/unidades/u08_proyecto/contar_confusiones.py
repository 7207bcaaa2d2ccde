"""The confusion matrix."""

from tutor_svd.taller import *

from ._common import BY_COLUMNS

SECCION = "8.8"
DEVUELVE = ("C",)
PROHIBIDO = ("sklearn",)
PISTAS = (
    "Primero convierte cada fila de salidas en una clase leída. El tamaño de C lo da el número de "
    "columnas de salidas.",
    "Empieza con ceros y recorre las imágenes: cada una suma 1 a una sola casilla.",
)


def _outputs_for(rng: Azar, read: Any, q: int) -> Array:
    """Outputs of either sign whose largest entry is clearly in those columns."""
    outputs = rng.uniform(-0.9, 0.3, (len(read), q))
    outputs[np.arange(len(read)), read] = rng.uniform(0.35, 0.8, len(read))
    return outputs.round(2)


def casos(rng: Azar) -> Casos:
    y, read = rng.permutation(3)[[[0, 0, 0, 1, 2], [1, 1, 0, 1, 2]]]
    yield Caso("cinco imágenes de tres clases", y, _outputs_for(rng, read, 3))
    y, read = rng.permutation(3)[[[0, 1, 2, 2], [0, 2, 2, 2]]]
    yield Caso("un lote en el que falta la última clase", y, _outputs_for(rng, read, 4))
    y, read = rng.permutation(3)[[[0, 1, 2], [1, 2, 2]]]
    integers = (100 * _outputs_for(rng, read, 3)).round().astype(int) - 90
    yield Caso("unas salidas enteras y negativas", y, integers)
    yield Caso("una sola imagen", rng.integers(0, 2, 1), _outputs_for(rng, [2], 4))
    y = rng.permutation(np.arange(40) % 10)
    read = np.where(np.arange(40) < 28, y, rng.integers(0, 10, 40))
    yield Caso("las diez cifras", y, _outputs_for(rng, read, 10))
    y = rng.permutation(np.repeat([0, 1], [int(rng.integers(260, 300)), 9]))
    yield Caso("cientos de imágenes de una misma clase", y, _outputs_for(rng, 0 * y, 2))


def _tallies(C: Any, rows: Array, columns: Array) -> bool:
    """Whether taking one away for each image leaves nothing."""
    left = np.array(C, dtype=float)
    np.subtract.at(left, (rows.astype(int), columns.astype(int)), 1)
    return bool(abs(left).max() < 1e-9)


def verificar(result: Resultado, y: Array, salidas: Array) -> None:
    C = como_array(result, "C", (salidas.shape[1],) * 2)
    exigir(cerca(C.sum(), len(y)), f"Las entradas de C suman {C.sum():g}, y deben sumar {len(y)}.")
    exigir(
        _tallies(C, y, salidas.argmax(axis=1)),
        "C[i, j] no es el número de imágenes de la clase i cuya mayor salida es la j.",
    )


def _is_by_columns(attempts: Sequence[Intento]) -> float:
    """Whether it counts row numbers as classes, or raises where those cannot be counted."""
    counted = siempre(lambda C, y, best: _tallies(C, y[: len(best)], best[: len(y)]))
    uncountable = solo_falla_donde(lambda m, q, best: m != q or best.max() >= q)
    returned = [a for a in attempts if not a.registro.incident]
    stopped = [a for a in attempts if a.registro.incident]
    return bool(returned) and counted(returned) and uncountable(stopped)


VALORES = {
    "q": lambda salidas: salidas.shape[1],
    "read": lambda salidas: salidas.argmax(axis=1),
    "best": lambda salidas: salidas.argmax(axis=0),
    "totals": lambda y, q, m: (m, np.bincount(y, minlength=q)[:, None]),
}

ERRORES = (
    Error("Cada casilla cuenta una sola vez", id="cada-casilla-cuenta-una-sola-vez").si(
        lambda C, y, q, read: len(C) == q and _tallies(C, *np.unique([y, read], axis=1)),
        consejo="Tus casillas no pasan de 1. Ocurre al asignar en vez de sumar, y también con C[y, "
        "leidas] += 1, que no acumula los índices repetidos.",
    ),
    Error("No es la mayor salida", seccion="8.2", id="no-es-la-mayor-salida").si(
        lambda vale, salidas: vale(salidas=-salidas),
        lambda vale, salidas: vale(salidas=abs(salidas)),
        consejo="Has leído la menor salida, o la mayor en valor absoluto. Una salida muy negativa "
        "es un «no» rotundo: gana la mayor, con su signo.",
    ),
    CLASES_DE_LOS_DATOS.si(solo_falla_si(lambda y, q: y.max() + 1 < q)),
    PROPORCIONES.si(
        lambda vale, C, totals: any(vale(np.nan_to_num(C) * total) for total in totals),
        consejo="Has dividido por el número de imágenes. Cada casilla debe decir cuántas son.",
    ),
    BY_COLUMNS.si(_is_by_columns),
    OTRO_EJE.como("argmax sin eje", seccion="8.2", cita=("argmax",)).si(
        lanza("int\\d+' object is not iterable|invalid index to scalar"),
        consejo="Sin axis, argmax da una sola posición para toda la matriz. Hace falta una por "
        "fila.",
    ),
    Error("Un índice con decimales", seccion="8.2", id="indice-con-decimales").si(
        lanza("only integers, slices|indices must be|must be of integer"),
        consejo="La clase leída es la posición de la mayor salida, y no su valor. Un array de "
        "decimales tampoco sirve de índice, aunque guarde posiciones.",
    ),
    TAMANO_FIJO.como("Un tamaño que no es q").si(
        lambda C, q: C.shape == (10, 10) != (q, q),
        lambda C, q, m: C.shape == (m, m) != (q, q),
        consejo="C tiene una fila y una columna por clase, y hay tantas clases como columnas tiene "
        "salidas.",
    ),
    Error("Solo los aciertos", id="solo-los-aciertos").si(
        lambda C, y, read: _tallies(C, y[y == read], y[y == read]),
        consejo="Los fallos también se cuentan: van fuera de la diagonal.",
    ),
    INDICE.si(lambda C, y, read: _tallies(C, y - 1, read - 1)),
    FORMA_SIN_PARENTESIS,
    *AL_CALCULAR,
)
