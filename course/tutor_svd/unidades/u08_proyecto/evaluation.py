"""Counting a reader's mistakes, and choosing k on validation rows."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import FORMA_SIN_PARENTESIS, choca_en_producto, choca_por_entradas, lanza
from tutor_svd.propiedades import cerca, como_array, como_entero, exigir
from tutor_svd.sintomas import alguno, cumple, solo_falla_si

Array = np.ndarray
Rng = np.random.Generator


def _outputs_for(rng: Rng, read: Any, q: int) -> Array:
    """Outputs of either sign whose largest entry is clearly in those columns."""
    outputs = rng.uniform(-0.9, 0.3, (len(read), q))
    outputs[np.arange(len(read)), read] = rng.uniform(0.35, 0.8, len(read))
    return outputs.round(2)


def _confusion_cases(rng: Rng) -> Iterator[Caso]:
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


def _tallies(C: Any, rows: Array, columns: Array) -> bool:
    """Whether taking one away for each image leaves nothing."""
    left = np.array(C, dtype=float)
    np.subtract.at(left, (rows.astype(int), columns.astype(int)), 1)
    return bool(abs(left).max() < 1e-9)


def _check_confusion(result: Any, y: Array, salidas: Array) -> None:
    C = como_array(result, "C", (salidas.shape[1],) * 2)
    exigir(cerca(C.sum(), len(y)), f"Las entradas de C suman {C.sum():g}, y deben sumar {len(y)}.")
    exigir(
        _tallies(C, y, salidas.argmax(axis=1)),
        "C[i, j] no es el número de imágenes de la clase i cuya mayor salida es la j.",
    )


def _counts_each_pair_once(C: Any, y: Array, salidas: Array) -> bool:
    return _tallies(C, *np.unique([y, salidas.argmax(axis=1)], axis=1))


def _is_proportions(C: Any, y: Array, salidas: Array) -> bool:
    per_class = np.bincount(y, minlength=salidas.shape[1])[:, None]
    counts = (np.nan_to_num(C) * total for total in (len(y), per_class))
    return any(_tallies(table, y, salidas.argmax(axis=1)) for table in counts)


def _maximum_by_columns(attempts: Sequence[Intento]) -> bool:
    """Whether it counts row numbers as classes, or raises where those cannot be counted."""

    def fits(attempt: Intento) -> bool:
        y, salidas = attempt.caso.argumentos
        rows, n = salidas.argmax(axis=0), min(salidas.shape)
        if attempt.registro.incident:
            return len(y) != len(rows) or rows.max() >= len(rows)
        return _tallies(attempt.registro.value, y[:n], rows[:n])

    return any(not a.registro.incident for a in attempts) and all(map(fits, attempts))


CONFUSIONES = Ejercicio(
    "contar_confusiones",
    _confusion_cases,
    _check_confusion,
    devuelve=("C",),
    prohibido=("sklearn",),
    pistas=(
        "Primero convierte cada fila de salidas en una clase leída. El tamaño de C lo da el "
        "número de columnas de salidas.",
        "Empieza con ceros y recorre las imágenes: cada una suma 1 a una sola casilla.",
    ),
    errores=(
        ErrorTipico(
            "Filas y columnas intercambiadas",
            "Tienes la traspuesta: la fila es la clase verdadera, y la columna, la leída.",
            "8.8",
            cumple(lambda C, y, salidas: _tallies(C, salidas.argmax(axis=1), y)),
        ),
        ErrorTipico(
            "Cada casilla cuenta una sola vez",
            "Tus casillas no pasan de 1. Ocurre al asignar en vez de sumar, y también con "
            "C[y, leidas] += 1, que no acumula los índices repetidos. Usa un bucle o np.add.at.",
            "8.8",
            cumple(_counts_each_pair_once),
        ),
        ErrorTipico(
            "No es la mayor salida",
            "Has leído la menor salida, o la mayor en valor absoluto. Una salida muy negativa es "
            "un «no» rotundo: gana la mayor, con su signo.",
            "8.2",
            alguno(
                cumple(lambda C, y, salidas: _tallies(C, y, salidas.argmin(axis=1))),
                cumple(lambda C, y, salidas: _tallies(C, y, abs(salidas).argmax(axis=1))),
            ),
        ),
        ErrorTipico(
            "Contar las clases en los datos",
            "En un lote puede faltar alguna clase. Hay tantas como columnas tiene salidas.",
            "8.8",
            solo_falla_si(lambda y, salidas: y.max() + 1 < salidas.shape[1]),
        ),
        ErrorTipico(
            "Proporciones en lugar de recuentos",
            "Has dividido por el número de imágenes. Cada casilla debe decir cuántas son.",
            "8.8",
            cumple(_is_proportions),
        ),
        ErrorTipico(
            "El máximo, por columnas",
            "Hace falta una clase leída por imagen: busca la mayor salida de cada fila, con "
            "axis=1.",
            "8.2",
            _maximum_by_columns,
        ),
        ErrorTipico(
            "argmax sin eje",
            "Sin axis, argmax da una sola posición para toda la matriz. Pide una por fila, con "
            "axis=1.",
            "8.2",
            lanza(r"int\d+' object is not iterable|invalid index to scalar"),
        ),
        ErrorTipico(
            "Un índice con decimales",
            "La clase leída es la posición de la mayor salida, argmax, y no su valor, max. Si la "
            "guardas en un array, que sea de enteros.",
            "8.2",
            lanza("only integers, slices|indices must be|must be of integer"),
        ),
        ErrorTipico(
            "Un tamaño que no es q",
            "C tiene una fila y una columna por clase, y hay tantas clases como columnas tiene "
            "salidas.",
            "8.8",
            alguno(
                cumple(lambda C, y, salidas: np.shape(C) == (10, 10) != salidas.shape[1:] * 2),
                cumple(
                    lambda C, y, salidas: np.shape(C) == (len(y), len(y)) != salidas.shape[1:] * 2
                ),
            ),
        ),
        ErrorTipico(
            "Solo los aciertos",
            "Los fallos también se cuentan: van fuera de la diagonal.",
            "8.8",
            cumple(lambda C, y, salidas: _tallies(C, *[y[y == salidas.argmax(axis=1)]] * 2)),
        ),
        ErrorTipico(
            "Índice desplazado",
            "Las clases ya cuentan desde 0, como las filas y las columnas de C.",
            "8.8",
            cumple(lambda C, y, salidas: _tallies(C, y - 1, salidas.argmax(axis=1) - 1)),
        ),
        FORMA_SIN_PARENTESIS,
    ),
)


def _fitted_outputs(T: Array, y: Array, rows: Array, bias: bool = True) -> Array:
    if bias:
        T, rows = (np.column_stack([table, np.ones(len(table))]) for table in (T, rows))
    return rows @ np.linalg.lstsq(T, np.equal.outer(y, range(10)) * 1.0, rcond=None)[0]


def _validation_problem(
    rng: Rng, counts: list[int], d: int, noise: float, checked: int, candidates: list[int]
) -> tuple[Any, ...]:
    """Scores of unequal classes, with no validation row on the border between two of them."""
    q = len(counts)
    centres = np.zeros((q, d))
    centres[:, : q - 1] = np.linalg.svd(np.ones((1, q)))[2][1:].T
    y = rng.permutation(np.repeat(np.arange(q), counts))
    y_val = rng.integers(0, q, 4 * checked + 20)
    X, X_val = (centres[v] + rng.normal(0, noise, (len(v), d)) for v in (y, y_val))
    axes = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2].T
    T, T_val = ((table - X.mean(axis=0)) @ axes for table in (X, X_val))
    outputs = np.sort([_fitted_outputs(T[:, :k], y, T_val[:, :k]) for k in candidates])
    clear = np.flatnonzero(np.all(outputs[..., -1] - outputs[..., -2] > 0.01, axis=0))[:checked]
    return T, y, T_val[clear], y_val[clear], candidates


def _validation_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("unas tablas pequeñas", *_validation_problem(rng, [2, 3, 5], 3, 0.5, 7, [1, 3]))
    few = _validation_problem(rng, [4, 7, 13], 20, 0.3, 60, [1, 3, 6, 20])
    yield Caso("pocas imágenes para tantos componentes", *few)
    tied = _validation_problem(rng, [14, 20, 26], 6, 0.03, 20, [1, 2, 3, 5])
    yield Caso("un empate entre candidatos", *tied)
    yield Caso("un solo candidato", *_validation_problem(rng, [4, 16], 5, 0.7, 50, [3]))
    ten = _validation_problem(rng, list(range(4, 14)), 14, 0.3, 70, [3, 6, 9, 12])
    yield Caso("diez clases", *ten)


def _hit_rate(T: Array, y: Array, rows: Array, labels: Array, k: int, bias: bool = True) -> float:
    outputs = _fitted_outputs(T[:, :k], y, rows[:, :k], bias)
    return float(np.mean(outputs.argmax(axis=1) == labels))


def _check_validation(
    result: Any, T_ent: Array, y_ent: Array, T_val: Array, y_val: Array, candidatos: list[int]
) -> None:
    k, rates = como_entero(result[0], "k"), como_array(result[1], "tasas", (len(candidatos),))
    for candidate, rate in zip(candidatos, rates, strict=True):
        exigir(
            abs(rate - _hit_rate(T_ent, y_ent, T_val, y_val, candidate)) < 1e-6,
            f"Con k = {candidate}, la tasa de aciertos en la validación no es {rate:.4g}.",
        )
    exigir(k in candidatos, f"Tus tasas están bien, pero k = {k} no es uno de los candidatos.")
    position = candidatos.index(k)
    exigir(
        rates[position] > rates.max() - 1e-6,
        f"Tus tasas están bien, pero la de k = {k} no es la mayor.",
    )
    exigir(
        np.all(rates[:position] < rates[position] - 1e-6),
        f"Tus tasas están bien, pero un candidato menor que k = {k} acierta lo mismo.",
    )


def _rates_are(rate: Callable[..., float]) -> Sintoma:
    return cumple(
        lambda result, *data: cerca(result[1], [rate(*data[:4], k) for k in data[4]], 1e-6, 1)
    )


def _picks(choose: Callable[[Array, list[int]], float]) -> Sintoma:
    right_rates = _rates_are(_hit_rate)
    picked = cumple(lambda result, *data: result[0] == choose(np.real(result[1]), data[4]))
    return lambda attempts: right_rates(attempts) and picked(attempts)


def _rounded_hit_rate(T: Array, y: Array, rows: Array, labels: Array, k: int) -> float:
    # Least squares is linear in the outputs, and y is the indicators times 0, 1, …, 9.
    numbers = _fitted_outputs(T[:, :k], y, rows[:, :k]) @ np.arange(10)
    return float(np.mean(numbers.round() == labels))


VALIDAR = Ejercicio(
    "validar_k",
    _validation_cases,
    _check_validation,
    devuelve=("k", "tasas"),
    prohibido=("sklearn",),
    pistas=(
        "Resuélvelo primero para un solo k: recorta las dos tablas a sus k primeras columnas y "
        "añade los unos a las dos.",
        "Los pesos salen de T_ent y de las indicadoras de y_ent. La validación solo se multiplica "
        "por esos pesos y se compara con y_val.",
        "np.argmax da la posición del primer máximo, y eso resuelve los empates. Pero una "
        "posición todavía no es un candidato.",
    ),
    errores=(
        ErrorTipico(
            "Validar con el entrenamiento",
            "Cuentas los aciertos en las mismas filas con las que ajustas, y eso premia el "
            "sobreajuste. Cuéntalos en T_val.",
            "8.5",
            _rates_are(lambda T, y, T_val, y_val, k: _hit_rate(T, y, T, y, k)),
        ),
        ErrorTipico(
            "Fuga: la validación entra en el ajuste",
            "Has usado y_val para calcular los pesos. Solo debe servir para contar los aciertos.",
            "8.7",
            alguno(
                _rates_are(lambda T, y, V, z, k: _hit_rate(V, z, V, z, k)),
                _rates_are(lambda T, y, V, z, k: _hit_rate(np.r_[T, V], np.r_[y, z], V, z, k)),
            ),
        ),
        ErrorTipico(
            "Falta el sesgo",
            "Sin la columna de unos, el modelo no puede aprender que unas clases son más "
            "frecuentes que otras.",
            "8.5",
            _rates_are(lambda T, y, V, z, k: _hit_rate(T, y, V, z, k, bias=False)),
        ),
        ErrorTipico(
            "Las tasas, en otra escala",
            "Has dado porcentajes o recuentos, y se piden fracciones entre 0 y 1.",
            "8.5",
            alguno(
                _rates_are(lambda *data: 100 * _hit_rate(*data)),
                _rates_are(lambda *data: len(data[3]) * _hit_rate(*data)),
            ),
        ),
        ErrorTipico(
            "La posición en lugar del candidato",
            "argmax dice en qué lugar de la lista está el mejor; falta mirar qué k hay ahí.",
            "8.5",
            _picks(lambda rates, candidates: int(rates.argmax())),
        ),
        ErrorTipico(
            "El empate, para el mayor",
            "A igualdad de aciertos gana el modelo más sencillo. Si comparas con >=, cada empate "
            "desbanca al anterior.",
            "8.5",
            _picks(lambda rates, candidates: candidates[-1 - rates[::-1].argmax()]),
        ),
        ErrorTipico(
            "Las etiquetas en lugar de las indicadoras",
            "Con y_ent como salida, el modelo predice un solo número por imagen. Ajusta una "
            "indicadora por clase.",
            "8.2",
            alguno(_rates_are(_rounded_hit_rate), lanza("axis 1 is out of bounds")),
        ),
        ErrorTipico(
            "Filas que no se corresponden",
            "lstsq necesita una fila de salidas por cada fila de entradas. Recorta columnas, T[:, "
            ":k], y no filas, y usa las etiquetas del mismo montón.",
            "8.5",
            lanza("Incompatible dimensions"),
        ),
        ErrorTipico(
            "lstsq devuelve cuatro cosas",
            "Los pesos son solo la primera: añade [0] a la llamada.",
            "6.2",
            lanza("inhomogeneous shape"),
        ),
        ErrorTipico(
            "Los unos, en una sola tabla",
            "La validación necesita las mismas columnas que el entrenamiento, también la de unos.",
            "8.5",
            choca_en_producto(lambda *data: (data[4][0], data[4][0] + 1)),
        ),
        ErrorTipico(
            "Comparar con las etiquetas de entrenamiento",
            "Lo que lees en T_val se compara con y_val.",
            "8.5",
            choca_por_entradas(lambda T, y, V, z, ks: (y.shape, z.shape)),
        ),
        ErrorTipico(
            "El máximo, por columnas",
            "Hace falta una clase leída por imagen: busca la mayor salida de cada fila, con "
            "axis=1.",
            "8.2",
            alguno(
                choca_por_entradas(lambda T, y, V, z, ks: ((10,), z.shape)),
                choca_por_entradas(lambda T, y, V, z, ks: ((int(y.max()) + 1,), z.shape)),
            ),
        ),
        ErrorTipico(
            "Otras columnas",
            "Con el candidato k se usan justo las k primeras puntuaciones: T[:, :k].",
            "8.5",
            alguno(
                _rates_are(lambda T, y, V, z, k: _hit_rate(T, y, V, z, T.shape[1])),
                _rates_are(lambda T, y, V, z, k: _hit_rate(T, y, V, z, k + 1)),
                _rates_are(lambda T, y, V, z, k: _hit_rate(T, y, V, z, k - 1)),
                _rates_are(lambda T, y, V, z, k: _hit_rate(T[:, k - 1 :], y, V[:, k - 1 :], z, 1)),
            ),
        ),
        ErrorTipico(
            "Fallos en lugar de aciertos",
            "Cuentas las imágenes mal leídas, y se pide la fracción de las bien leídas.",
            "8.5",
            _rates_are(lambda *data: 1 - _hit_rate(*data)),
        ),
        ErrorTipico(
            "La tasa en lugar del candidato",
            "El primer resultado es el k que consigue la mejor tasa, y no esa tasa.",
            "8.5",
            _picks(lambda rates, candidates: rates.max()),
        ),
        ErrorTipico(
            "El peor candidato",
            "Las tasas son aciertos, no errores: gana la mayor.",
            "8.5",
            _picks(lambda rates, candidates: candidates[rates.argmin()]),
        ),
        ErrorTipico(
            "Una sola tasa",
            "El segundo resultado lleva la tasa de cada candidato, en el mismo orden.",
            "8.5",
            cumple(lambda result, *data: np.ndim(result[1]) == 0 and result[0] in data[4]),
        ),
    ),
)
