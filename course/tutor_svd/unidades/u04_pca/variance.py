"""Shares of variance, of a centred table or of a standardised one."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import svd

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import actua_como, siempre_lanza
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre, solo_falla_si
from tutor_svd.unidades.u04_pca.common import (
    ACCURACY,
    Array,
    Rng,
    cloud,
    integer_cloud,
    penguins,
    some_rows,
)


def _share_cases(rng: Rng) -> Iterator[Caso]:
    small = cloud(rng, 4, 3).round(1)
    yield Caso("una tabla alta", small, False)
    yield Caso("una tabla con columnas de escalas distintas", small * [1, 10, 100], True)
    yield Caso("una tabla ancha", cloud(rng, 3, 5), False)
    yield Caso("una tabla ancha que hay que estandarizar", cloud(rng, 3, 4), True)
    yield Caso("una tabla cuadrada de enteros", integer_cloud(rng, 4, 4), True)
    yield Caso("una tabla con varianzas repetidas y nulas", cloud(rng, 6, 4, [5, 5, 2]), False)
    yield Caso("las medidas de unos pingüinos", some_rows(rng, penguins(), 12), True)
    constant = np.insert(cloud(rng, 6, 3).round(1), 1, rng.integers(1, 9), axis=1)
    yield Caso("una tabla con una columna constante", constant, True)


def _prepared(X: Array, standardise: bool, power: int = 1) -> Array:
    spread = X.std(axis=0, ddof=1) ** power if standardise else 1
    return (X - X.mean(axis=0)) / np.where(spread, spread, 1)


def _splits(shares: Any, table: Array, power: int = 2) -> bool:
    """Whether the shares are those of the table's singular values raised to that power."""
    values = svd(table, compute_uv=False) ** power
    return cerca(np.asarray(shares) * values.sum(), values, ACCURACY, values.sum())


def _check_shares(result: Any, X: Array, estandarizar: bool) -> None:
    shares = como_array(result, "las proporciones", (min(X.shape),))
    exigir(cerca(shares.sum(), 1, len(shares) * ACCURACY), "Las proporciones no suman 1.")
    exigir(np.all(np.diff(shares) <= 2 * ACCURACY), "Las proporciones no van de mayor a menor.")
    exigir(
        _splits(shares, _prepared(X, estandarizar)),
        "No son las proporciones de varianza de los componentes de la tabla "
        + ("estandarizada." if estandarizar else "centrada."),
    )


def _scales_a_constant(X: Array, standardise: bool) -> bool:
    return standardise and not np.ptp(X, axis=0).all()


def _shows(condition: Callable[[Array, Array, bool], Any]) -> Sintoma:
    # Whoever makes one of these mistakes may not have come to the constant column yet.
    return entre(
        lambda X, standardise: not _scales_a_constant(X, standardise),
        cumple(lambda result, X, standardise: condition(np.real(result), X, standardise)),
    )


def _is_uncentred(shares: Array, X: Array, standardise: bool) -> bool:
    return _splits(shares, X) or (standardise and _splits(shares, X / X.std(axis=0)))


def _is_unsorted(shares: Array, X: Array, standardise: bool) -> bool:
    """Read on tall tables only: on a wide one, cutting an unsorted list also loses values."""
    rises = np.diff(shares).max() > 2 * ACCURACY
    return rises and _splits(np.sort(shares)[::-1], _prepared(X, standardise))


def _is_by_column(shares: Array, X: Array, standardise: bool) -> bool:
    variances = np.sort(_prepared(X, standardise).var(axis=0))
    return cerca(np.sort(shares), variances / variances.sum(), ACCURACY)


def _has_another_mean(shares: Array, X: Array, standardise: bool) -> bool:
    tables = [X - X.mean(), X - X.mean(axis=1, keepdims=True)]
    if standardise:
        tables = [T / by for T in tables for by in (X.std(axis=0), T.std(axis=0))] + tables
    return any(_splits(shares, table) for table in tables)


def _scales_rows(shares: Array, X: Array, standardise: bool) -> bool:
    Xc = _prepared(X, False)
    return any(_splits(shares, Xc / table.std(axis=1, keepdims=True)) for table in (X, Xc))


def _divides_only_the_mean(shares: Array, X: Array, standardise: bool) -> bool:
    return any(_splits(shares, X - X.mean(axis=0) / X.std(axis=0, ddof=i)) for i in (0, 1))


def _compares_observations(shares: Array, X: Array, standardise: bool) -> bool:
    table = _prepared(X, standardise)
    return _splits(shares[: min(X.shape)], table - table.mean(axis=1, keepdims=True))


def _stops_on_rows(only_standardising: bool) -> Sintoma:
    """One number per row cannot be spread over a table that is not square."""

    stops = entre(
        lambda X, standardise: standardise and len(X) != X.shape[1],
        actua_como(lambda X, standardise: X - X.mean(axis=1)),
    )

    def symptom(attempts: Sequence[Intento]) -> bool:
        plain = [a for a in attempts if not a.caso.argumentos[1]]
        return any(a.registro.incident for a in plain) != only_standardising and stops(attempts)

    return symptom


VARIANZA = Ejercicio(
    "varianza_explicada",
    _share_cases,
    _check_shares,
    devuelve=("proporciones",),
    pistas=(
        "Prepara primero la tabla: céntrala siempre y, si se pide, divide cada columna por su "
        "desviación típica. Después solo necesitas sus valores singulares.",
        "La varianza de cada componente es proporcional a σ², y el factor común se cancela al "
        "dividir por el total.",
        "Una columna constante, ya centrada, es de ceros. ¿Por qué número puedes dividirla, en "
        "lugar de su desviación, para que siga igual? Mira np.where.",
    ),
    errores=(
        ErrorTipico(
            "σ en lugar de σ²",
            "Repartes la suma de los valores singulares, pero la varianza va con sus cuadrados.",
            "4.3",
            _shows(lambda r, X, flag: _splits(r, _prepared(X, flag), power=1)),
        ),
        ErrorTipico(
            "Sin centrar",
            "Eso es la energía de la tabla, y la primera capa se lleva casi toda solo por contener "
            "la media. Para que sea varianza hay que centrar, se estandarice o no.",
            "4.2",
            _shows(_is_uncentred),
        ),
        ErrorTipico(
            "Proporciones acumuladas",
            "Cada entrada debe ser lo que aporta un componente por sí solo, sin sumarle los "
            "anteriores, como en explained_variance_ratio_.",
            "4.3",
            _shows(lambda r, X, flag: _splits(np.diff(r, prepend=0), _prepared(X, flag))),
        ),
        ErrorTipico(
            "Falta dividir por el total",
            "El reparto es el correcto, pero se piden fracciones que sumen 1, y no varianzas ni "
            "porcentajes.",
            "4.3",
            _shows(
                lambda r, X, flag: (
                    _splits(r / r.sum(), _prepared(X, flag)) and not cerca(r.sum(), 1, 1e-5)
                )
            ),
        ),
        ErrorTipico(
            "Componentes sin ordenar",
            "Los números son los correctos, pero van de mayor a menor. eigh los da al revés, y "
            "eig, en cualquier orden.",
            "4.4",
            entre(lambda X, flag: len(X) >= X.shape[1], _shows(_is_unsorted)),
        ),
        ErrorTipico(
            "Varianzas de las columnas",
            "Repartes la varianza entre las variables originales. Se pide repartirla entre los "
            "componentes, que son los ejes de la nube.",
            "4.3",
            _shows(_is_by_column),
        ),
        ErrorTipico(
            "No atender a estandarizar",
            "Cada columna se divide por su propia desviación típica cuando estandarizar es True, "
            "y solo entonces. Dividir toda la tabla por un mismo número no cambia nada.",
            "4.7",
            _shows(lambda r, X, flag: _splits(r, _prepared(X, not flag))),
        ),
        ErrorTipico(
            "Dividir por la varianza",
            "Para que una columna quede con varianza 1 se divide por su desviación típica, que es "
            "la raíz de la varianza.",
            "4.7",
            _shows(lambda r, X, flag: _splits(r, _prepared(X, flag, power=2))),
        ),
        ErrorTipico(
            "Sobran valores en las tablas anchas",
            "La matriz de covarianzas tiene d autovalores, pero se piden solo los min(n, d) "
            "primeros: los demás son cero.",
            "4.4",
            _shows(lambda r, X, flag: len(r) > len(X) and _splits(r[: len(X)], _prepared(X, flag))),
        ),
        ErrorTipico(
            "La columna constante",
            "Su desviación típica es cero, y 0/0 da NaN. Debe quedarse como una columna de ceros: "
            "no aporta varianza, pero sigue contando en la longitud del resultado.",
            "4.7",
            solo_falla_si(_scales_a_constant),
        ),
        ErrorTipico(
            "Centrar con otra media",
            "Has usado la media de cada fila, o la de toda la tabla. Cada variable se centra con "
            "la media de su columna: axis=0.",
            "4.2",
            alguno(_shows(_has_another_mean), _stops_on_rows(only_standardising=False)),
        ),
        ErrorTipico(
            "Desviaciones de las filas",
            "Cada variable se divide por la desviación típica de su columna: axis=0, como en la "
            "media.",
            "4.7",
            alguno(_shows(_scales_rows), _stops_on_rows(only_standardising=True)),
        ),
        ErrorTipico(
            "Faltan los paréntesis",
            "La división se hace antes que la resta, así que solo divides la media. Pon la resta "
            "entre paréntesis.",
            "4.7",
            _shows(_divides_only_the_mean),
        ),
        ErrorTipico(
            "Un cuadrado de más",
            "Los autovalores de la matriz de covarianzas ya son varianzas. Solo se elevan al "
            "cuadrado los valores singulares de la tabla.",
            "4.4",
            _shows(lambda r, X, flag: _splits(r, _prepared(X, flag), power=4)),
        ),
        ErrorTipico(
            "Observaciones en lugar de variables",
            "np.cov toma cada fila como una variable, salvo que le indiques rowvar=False.",
            "4.4",
            _shows(_compares_observations),
        ),
        ErrorTipico(
            "Un if para todas las columnas",
            "Hay una desviación por columna, y un if solo decide una cosa. Recorre las columnas, "
            "o cambia los ceros por unos con np.where antes de dividir.",
            "4.7",
            siempre_lanza("truth value of an array"),
        ),
    ),
)
