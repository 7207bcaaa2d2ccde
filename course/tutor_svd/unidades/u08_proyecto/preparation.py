"""Preparing new rows with what was learnt from the training rows alone."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import choca_en_producto, choca_por_entradas, lanza
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, imita

Array = np.ndarray
Rng = np.random.Generator

_TOLERANCE = 1e-6


def _pixels(rng: Rng, n: int, d: int) -> Array:
    """Integers from 0 to 16, all different within a column."""
    return np.column_stack([rng.choice(17, n, replace=False) for _ in range(d)])


def _standardising_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("dos tablas pequeñas", _pixels(rng, 4, 2) * 1.0, _pixels(rng, 3, 2) + 0.5)
    blank, inked = _pixels(rng, 4, 3) * [1.0, 0, 1], _pixels(rng, 2, 3) + 1.0
    yield Caso("un píxel que solo tiene tinta en las imágenes nuevas", blank, inked)
    flat = _pixels(rng, 3, 5) * [0, 1, 1, 0, 1] + [rng.integers(1, 9), 0, 0, 0, 0]
    yield Caso("una tabla ancha de enteros con columnas constantes", flat, _pixels(rng, 3, 5))
    yield Caso("una sola fila nueva", _pixels(rng, 5, 3) * 1.0, _pixels(rng, 1, 3) + 0.5)
    units = np.array([0.05, 1, 300])
    tables = (rng.normal(-2, 1, (n, 3)) * units for n in (12, 6))
    yield Caso("unas columnas de escalas muy distintas", *tables)


def _varies(X: Array) -> Array:
    return np.ptp(X, axis=0) > 0


def _undoes(E: Any, X: Array, centre: Array, spread: Array, columns: Array) -> bool:
    """Whether, in those columns, stretching and shifting E gives X back."""
    E = np.asarray(E)
    columns = columns & (spread > 0)
    return E.shape == X.shape and all(
        cerca(E[:, j] * spread[j] + centre[j], X[:, j], _TOLERANCE, spread[j] + abs(X[:, j]).max())
        for j in np.flatnonzero(columns)
    )


def _scaled_with(
    result: Any, X_ent: Array, X_nuevo: Array, known: Array, centred_on: Array, spread_of: Array
) -> bool:
    """Whether the training rows use the statistics of `known`, and the new ones those given."""
    live = _varies(X_ent)
    return any(
        _undoes(result[0], X_ent, known.mean(axis=0), known.std(axis=0, ddof=ddof), live)
        and _undoes(
            result[1], X_nuevo, centred_on.mean(axis=0), spread_of.std(axis=0, ddof=ddof), live
        )
        for ddof in (0, 1)
    )


def _right_where_it_varies(result: Any, X_ent: Array, X_nuevo: Array) -> bool:
    return _scaled_with(result, X_ent, X_nuevo, X_ent, X_ent, X_ent)


def _check_standardised(result: Any, X_ent: Array, X_nuevo: Array) -> None:
    E_ent = como_array(result[0], "E_ent", X_ent.shape)
    E_new = como_array(result[1], "E_nuevo", X_nuevo.shape)
    exigir(
        _right_where_it_varies((E_ent, E_ent), X_ent, X_ent),
        "E_ent no es X_ent con cada columna centrada y dividida por su desviación típica.",
    )
    exigir(
        _right_where_it_varies((E_ent, E_new), X_ent, X_nuevo),
        "A X_nuevo no se le han aplicado la misma media y la misma desviación que a X_ent.",
    )
    for name, E in (("E_ent", E_ent), ("E_nuevo", E_new)):
        exigir(
            abs(E[:, ~_varies(X_ent)]).max(initial=0) <= _TOLERANCE,
            f"Una columna que es constante en X_ent no ha quedado en ceros en {name}.",
        )


def _scaled_with_own(centre: bool, spread: bool) -> Sintoma:
    return cumple(
        lambda E, X, new: _scaled_with(E, X, new, X, new if centre else X, new if spread else X)
    )


def _constant_columns(are_finite: bool) -> Sintoma:
    return cumple(
        lambda E, X, new: (
            _right_where_it_varies(E, X, new) and np.isfinite(np.vstack(E)).all() == are_finite
        )
    )


def _only_divides(E: Any, X: Array, new: Array) -> bool:
    spreads = (X.std(axis=0, ddof=ddof) for ddof in (0, 1))
    return any(_undoes(E[1], new, 0 * spread, spread, _varies(X)) for spread in spreads)


def _forgets_brackets(E: Any, X: Array, new: Array) -> bool:
    live = X[:, _varies(X)]
    shifts = (live.mean(axis=0) / live.std(axis=0, ddof=ddof) for ddof in (0, 1))
    return any(cerca(np.asarray(E[0])[:, _varies(X)], live - shift) for shift in shifts)


ESTANDARIZAR = Ejercicio(
    "estandarizar_tablas",
    _standardising_cases,
    _check_standardised,
    devuelve=("E_ent", "E_nuevo"),
    prohibido=("sklearn",),
    pistas=(
        "Solo hay que calcular una media y una desviación por columna, y las dos salen de X_ent. "
        "A X_nuevo no se le calcula nada: se le aplican.",
        "Con una máscara como desviacion > 0 puedes operar solo en las columnas que varían y "
        "dejar las demás en ceros, en las dos tablas.",
    ),
    errores=(
        ErrorTipico(
            "Las filas nuevas, con sus propias estadísticas",
            "Has usado la media o la desviación de X_nuevo. Así, el resultado de una fila depende "
            "de qué otras lleguen con ella. Usa las del entrenamiento.",
            "8.7",
            alguno(
                *(_scaled_with_own(*own) for own in [(True, True), (True, False), (False, True)])
            ),
        ),
        ErrorTipico(
            "Fuga: las filas nuevas entran en el ajuste",
            "Has calculado la media y la desviación con las dos tablas juntas. Las filas que "
            "sirven para evaluar no deben influir en lo que se aprende.",
            "8.7",
            cumple(lambda E, X, new: _scaled_with(E, X, new, *[np.vstack([X, new])] * 3)),
        ),
        ErrorTipico(
            "Dividir por una desviación nula",
            "Una columna constante tiene desviación cero, y al dividir aparecen NaN o infinitos. "
            "Trátala aparte y déjala en ceros.",
            "8.3",
            _constant_columns(are_finite=False),
        ),
        ErrorTipico(
            "Tinta en una columna constante",
            "Evitas dividir por cero, pero lo que cae en esa columna sigue ahí. El entrenamiento "
            "no enseñó nada sobre ella: debe quedar en ceros, también en las filas nuevas.",
            "8.3",
            _constant_columns(are_finite=True),
        ),
        ErrorTipico(
            "Una sola media y una sola desviación",
            "Las has calculado con toda la tabla. Cada columna tiene las suyas: usa axis=0.",
            "4.7",
            cumple(
                lambda E, X, new: any(cerca(E[0], (X - X.mean()) / X.std(ddof=n)) for n in (0, 1))
            ),
        ),
        ErrorTipico(
            "Quitar las columnas constantes",
            "Es una opción razonable, pero aquí las tablas conservan su forma: déjalas en ceros.",
            "8.3",
            cumple(lambda E, X, new: np.shape(E[0])[1] == _varies(X).sum() < X.shape[1]),
        ),
        ErrorTipico(
            "Varianza en lugar de desviación típica",
            "Has dividido por la varianza. La desviación típica es su raíz cuadrada.",
            "8.3",
            cumple(
                lambda E, X, new: any(
                    _undoes(E[0], X, X.mean(axis=0), X.var(axis=0, ddof=ddof), _varies(X))
                    for ddof in (0, 1)
                )
            ),
        ),
        ErrorTipico(
            "Falta restar la media",
            "Antes de dividir, resta la media del entrenamiento, y hazlo en las dos tablas.",
            "8.3",
            cumple(_only_divides),
        ),
        ErrorTipico(
            "Una resta sin paréntesis",
            "X - media / desviacion solo divide la media. Pon la resta entre paréntesis.",
            "8.3",
            cumple(_forgets_brackets),
        ),
        ErrorTipico(
            "Las filas nuevas, sin tocar",
            "X_nuevo debe pasar por la misma transformación que X_ent.",
            "8.3",
            cumple(lambda E, X, new: cerca(E[1], new)),
        ),
        ErrorTipico(
            "Estadísticas por filas",
            "Con axis=1 sale un número por imagen. Hace falta uno por columna: axis=0.",
            "0.2",
            choca_por_entradas(lambda X, new: (X.shape, (len(X),))),
        ),
        ErrorTipico(
            "Un if para todas las columnas",
            "Hay una desviación por columna, y un if decide una sola vez. Usa una máscara, "
            "np.where o un bucle por columnas.",
            "8.3",
            lanza("truth value"),
        ),
    ),
)


def _centred(X: Array) -> Array:
    return X - X.mean(axis=0)


def _cloud(rng: Rng, n: int, d: int, s: Array) -> Array:
    """Rows away from the origin which, once centred, have those singular values."""
    directions = np.linalg.qr(_centred(rng.normal(size=(n, len(s)))))[0]
    return directions * s @ matrices.ortogonal(rng, d)[: len(s)] + rng.uniform(3, 9, d)


def _reducing_cases(rng: Rng) -> Iterator[Caso]:
    def spread(count: int) -> Array:
        return 3 * matrices.valores_separados(rng, count)

    def new(n: int, d: int) -> Array:
        return rng.uniform(0, 16, (n, d)).round(1)

    yield Caso("dos tablas pequeñas", _cloud(rng, 5, 3, spread(3)).round(1), new(3, 3), 2)
    yield Caso("una tabla ancha", _cloud(rng, 4, 6, spread(3)), new(5, 6), 1)
    yield Caso(
        "una tabla de enteros", _cloud(rng, 8, 4, 9 * spread(4)).astype(int), _pixels(rng, 5, 4), 3
    )
    yield Caso("una sola fila nueva", _cloud(rng, 6, 3, spread(3)), new(1, 3), 1)
    yield Caso("todos los componentes", _cloud(rng, 7, 3, spread(3)), new(5, 3), 3)
    with_blank = np.insert(_cloud(rng, 12, 6, spread(6)), 2, 0, axis=1)
    yield Caso("una columna constante", with_blank, new(9, 7), 4)


def _are_scores(T: Any, table: Array, k: int, last: bool = False) -> bool:
    """Whether the columns of T are σᵢuᵢ for the table's first (or last) k directions."""
    T = np.asarray(T)
    squares = np.zeros(table.shape[1])
    squares[: min(table.shape)] = svd(table, compute_uv=False) ** 2
    wanted, top = (squares[::-1] if last else squares)[:k], squares[0]
    return cerca(T.T @ T, np.diag(wanted), _TOLERANCE, top) and cerca(
        table @ (table.T @ T), T * wanted, _TOLERANCE, top**1.5
    )


def _same_axes(result: Any, X_ent: Array, rows: Array, k: int) -> bool:
    """Whether the second table holds the coordinates of `rows` on the axes of the first."""
    T, Xc = np.asarray(result[0]), _centred(X_ent)
    return _are_scores(T, Xc, k) and cerca(
        result[1], rows @ (Xc.T @ T) / np.sum(T * T, axis=0), _TOLERANCE, float(norm(Xc))
    )


def _check_reduced(result: Any, X_ent: Array, X_nuevo: Array, k: int) -> None:
    T_ent = como_array(result[0], "T_ent", (len(X_ent), k))
    T_new = como_array(result[1], "T_nuevo", (len(X_nuevo), k))
    exigir(
        _are_scores(T_ent, _centred(X_ent), k),
        "T_ent no son las puntuaciones de X_ent en sus k primeros componentes, por orden.",
    )
    exigir(
        _same_axes((T_ent, T_new), X_ent, X_nuevo - X_ent.mean(axis=0), k),
        "T_ent está bien, pero T_nuevo no usa la misma media y los mismos componentes.",
    )


def _on_columns_of_vt(full: bool) -> Callable[..., Any]:
    def project(X: Array, new: Array, k: int) -> tuple[Array, ...]:
        columns = svd(_centred(X), full_matrices=full)[2][:, :k]
        return tuple((rows - X.mean(axis=0)) @ columns for rows in (X, new))

    return project


def _fitted_together(T: Any, X: Array, new: Array, k: int) -> bool:
    return _are_scores(np.vstack(T), _centred(np.vstack([X, new])), k)


def _fitted_apart(T: Any, X: Array, new: Array, k: int) -> bool:
    return any(_are_scores(T[1], rows, k) for rows in (_centred(new), new - X.mean(axis=0)))


def _on_raw_axes(T: Any, X: Array, k: int) -> bool:
    raw_axes = svd(X, full_matrices=False)[2][:k].T
    return cerca(np.abs(T), abs(_centred(X) @ raw_axes), _TOLERANCE)


def _not_centred(T: Any, X: Array, new: Array, k: int) -> bool:
    """The mean was left in for the SVD, for the new rows, or for both projections."""
    if _are_scores(T[0], X, k) or _same_axes(T, X, new, k) or _on_raw_axes(T[0], X, k):
        return True
    return _same_axes((_centred(np.asarray(T[0])), T[0]), X, X, k)


def _is_off_by_one(T: Any, X: Array, k: int) -> bool:
    columns = np.shape(T)[1]
    return abs(columns - k) == 1 and _are_scores(T, _centred(X), columns)


def _standardises(T: Any, X: Array, new: Array, k: int) -> bool:
    live = _centred(X[:, _varies(X)])
    return any(_are_scores(T[0], live / live.std(axis=0, ddof=ddof), k) for ddof in (0, 1))


def _rebuilds(T: Any, X: Array, new: Array, k: int) -> bool:
    shown = _centred(np.asarray(T[0]))
    return cerca(shown.T @ shown, shown.T @ _centred(X), _TOLERANCE) and bool(shown.any())


REDUCIR = Ejercicio(
    "reducir_tablas",
    _reducing_cases,
    _check_reduced,
    devuelve=("T_ent", "T_nuevo"),
    prohibido=("sklearn",),
    pistas=(
        "Del entrenamiento salen dos cosas: un vector de medias y k componentes. Basta una SVD, y "
        "X_nuevo no interviene en ella.",
        "Las dos tablas pasan después por la misma operación: restar esa media y proyectar. Los "
        "componentes son filas de Vt; escribe las formas para ver qué hay que trasponer.",
    ),
    errores=(
        ErrorTipico(
            "Falta restar la media",
            "La media del entrenamiento se resta antes de la SVD, y también a cada tabla antes de "
            "proyectarla.",
            "8.3",
            cumple(_not_centred),
        ),
        ErrorTipico(
            "Las filas nuevas, con su propia media",
            "Así borras lo que las filas nuevas tienen en común, y una fila sola da siempre cero. "
            "Réstales la media del entrenamiento.",
            "8.7",
            cumple(lambda T, X, new, k: _same_axes(T, X, _centred(new), k)),
        ),
        ErrorTipico(
            "Un PCA para cada tabla",
            "Las filas nuevas han quedado en sus propios ejes, que no son aquellos en los que se "
            "aprenden los pesos. Proyéctalas sobre los componentes del entrenamiento.",
            "8.3",
            cumple(_fitted_apart),
        ),
        ErrorTipico(
            "Fuga: las filas nuevas entran en el ajuste",
            "Has hecho el PCA de las dos tablas juntas. Las filas que sirven para evaluar no deben "
            "influir en la media ni en los componentes.",
            "8.7",
            cumple(_fitted_together),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Los componentes son las filas de Vt. Toma primero las k primeras, y después "
            "trasponlas para proyectar.",
            "1.3",
            alguno(
                imita(_on_columns_of_vt(True)),
                imita(_on_columns_of_vt(False)),
                choca_en_producto(lambda X, new, k: (X.shape[1], k)),
            ),
        ),
        ErrorTipico(
            "Un componente de más o de menos",
            "Vt[:k] ya son k filas: las de índices 0 a k − 1.",
            "8.3",
            cumple(lambda T, X, new, k: _is_off_by_one(T[0], X, k)),
        ),
        ErrorTipico(
            "La media de toda la tabla",
            "Has restado un solo número. Cada columna tiene su propia media: usa axis=0.",
            "4.2",
            cumple(lambda T, X, new, k: _are_scores(T[0], X - X.mean(), k)),
        ),
        ErrorTipico(
            "Puntuaciones sin su σ",
            "Tus columnas miden 1: son los uᵢ. Las puntuaciones son σᵢuᵢ.",
            "4.3",
            cumple(lambda T, X, new, k: columnas_ortonormales(T[0], _TOLERANCE)),
        ),
        ErrorTipico(
            "Los componentes de menor varianza",
            "Has tomado los últimos componentes. Recuerda que eigh ordena de menor a mayor.",
            "4.4",
            cumple(lambda T, X, new, k: _are_scores(T[0], _centred(X), k, last=True)),
        ),
        ErrorTipico(
            "Estandarizar antes del PCA",
            "Al dividir por las desviaciones cambian los componentes. Aquí solo se centra.",
            "8.3",
            cumple(_standardises),
        ),
        ErrorTipico(
            "Todos los componentes",
            "Devuelves todas las puntuaciones. Quédate con las k primeras columnas.",
            "8.3",
            cumple(
                lambda T, X, new, k: (
                    _are_scores(T[0], _centred(X), np.shape(T[0])[1])
                    and np.shape(T[0])[1] >= min(X.shape) > k
                )
            ),
        ),
        ErrorTipico(
            "Imágenes en lugar de puntuaciones",
            "Has vuelto de los componentes a los píxeles. Las puntuaciones son el paso "
            "intermedio: k números por fila.",
            "4.6",
            cumple(_rebuilds),
        ),
        ErrorTipico(
            "U en lugar de V",
            "Tus ejes tienen una entrada por imagen, como las columnas de U o los autovectores de "
            "np.cov(X) sin trasponer. Los componentes tienen una por píxel, y están en Vt.",
            "8.3",
            choca_en_producto(lambda X, new, k: X.T.shape),
        ),
    ),
)
