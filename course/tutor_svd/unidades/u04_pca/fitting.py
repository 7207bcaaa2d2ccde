"""Fitting a PCA, by hand and in general: the same properties and the same mistakes."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import eigh, eigvalsh, matrix_rank

from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico, Sintoma, sin_argumentos
from tutor_svd.graficos import pca as graficos
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, exigir
from tutor_svd.sintomas import cumple, entre
from tutor_svd.unidades.u04_pca.common import ACCURACY, Array, Rng, cloud, integer_cloud, slanted

_POINTS = np.array([[1.0, 1], [6, 1], [5, 4], [8, 5], [5, 9]])
_BY_HAND_ACCURACY = 2e-3


def _fitting_cases(rng: Rng) -> Iterator[Caso]:
    def general(kind: str, X: Array, k: int) -> Caso:
        return Caso(kind, X, k, parte="general")

    def degenerate(kind: str, X: Array, k: int) -> Caso:
        return Caso(kind, X, k, parte="empates y ceros")

    yield general("cinco puntos del plano", slanted(rng), 1)
    yield general("una tabla de enteros", integer_cloud(rng, 5, 3), 2)
    yield general("una tabla cuadrada", cloud(rng, 4, 4), 2)
    yield general("una tabla ancha", cloud(rng, 4, 6), 3)
    yield general("una tabla de rango deficiente", cloud(rng, 6, 4, [7, 3]), 2)
    # Variances that rise along the diagonal: `eig` then returns them out of order.
    table = cloud(rng, 7, 3, [4, 4, 4]) * [0.5, 1, 2] @ (np.eye(3) + rng.uniform(0.02, 0.1, (3, 3)))
    yield general("una tabla alta, pidiendo todos los componentes", table, 3)

    a = rng.uniform(4, 9)
    yield degenerate("cinco puntos alineados, pidiendo dos componentes", slanted(rng, 0), 2)
    yield degenerate("una tabla con varianzas repetidas", cloud(rng, 7, 5, [a, a, a, a, 2]), 4)
    yield degenerate("una tabla con varias varianzas nulas", cloud(rng, 6, 5, [a]), 5)
    yield degenerate("una tabla ancha, pidiendo un componente por fila", cloud(rng, 3, 5), 3)


def _covariance(X: Array) -> Array:
    deviations = X - X.mean(axis=0)
    return deviations.T @ deviations / (len(X) - 1)


def _check_fit(result: Any, X: Array, k: int, accuracy: float = ACCURACY) -> None:
    mean = como_array(result[0], "media", X.shape[1:])
    rows = como_array(result[1], "componentes", (k, X.shape[1]))
    variances = como_array(result[2], "varianzas", (k,))
    exigir(cerca(mean, X.mean(axis=0), accuracy), "media no contiene la media de cada columna.")
    exigir(
        columnas_ortonormales(rows.T, 2 * accuracy), "Las filas de componentes no son ortonormales."
    )
    S = _covariance(X)
    scale, along = np.trace(S), np.sum(rows @ S * rows, axis=1)
    exigir(
        cerca(rows @ S, along[:, None] * rows, 2 * accuracy, scale),
        "Las filas de componentes no siguen los ejes de la nube centrada: no son autovectores de "
        "su matriz de covarianzas.",
    )
    exigir(
        cerca(along, eigvalsh(S)[::-1][:k], 2 * accuracy, scale),
        "Tus componentes son ejes de la nube, pero no los de mayor varianza, de mayor a menor.",
    )
    exigir(
        cerca(variances, along, 2 * accuracy, scale),
        "varianzas no contiene la varianza de los datos a lo largo de cada componente.",
    )


class _Fit:
    """A wrong result, and the questions that tell its mistakes apart whatever its signs."""

    def __init__(self, result: Any, X: Array, k: int, accuracy: float) -> None:
        self.mean, self.rows, self.variances = (np.asarray(part).real for part in result)
        self.complex_rows = np.asarray(result[1])
        self.X, self.k, self.accuracy = X, k, accuracy
        self.S = _covariance(X)
        self.spectrum = eigvalsh(self.S)[::-1].clip(0)

    def leads(self, rows: Array, M: Array, skip: int = 0) -> bool:
        """Whether the rows are the leading unit eigenvectors of M, after the first `skip`."""
        if rows.ndim != 2 or rows.shape[1] != len(M):
            return False
        values = eigvalsh(M)[::-1][skip : skip + len(rows), None]
        return columnas_ortonormales(rows.T, self.accuracy) and cerca(
            rows @ M, values * rows, self.accuracy, np.trace(M)
        )

    def comes_from(self, table: Array) -> bool:
        return self.leads(self.rows, table.T @ table) or self.leads(self.rows.T, table.T @ table)

    def has_variances(self, values: Array) -> bool:
        return cerca(self.variances, values[: self.k], self.accuracy, values.max())

    def only_variances_are(self, *candidates: Array) -> bool:
        right_axes = len(self.rows) == self.k and self.leads(self.rows, self.S)
        return right_axes and any(map(self.has_variances, candidates))

    @property
    def squares(self) -> Array:
        return self.spectrum * (len(self.X) - 1)


def _is_uncentred(f: _Fit) -> bool:
    return f.comes_from(f.X) and not f.leads(f.rows, f.S)


def _has_another_mean(f: _Fit) -> bool:
    by_row = f.X.mean(axis=1, keepdims=True)
    tables = (f.X - f.X.mean(), f.X - by_row)
    returned = cerca(f.mean.ravel(), by_row.ravel()) or cerca(f.mean, f.X.mean())
    return returned or any(map(f.comes_from, tables))


def _is_standardised(f: _Fit) -> bool:
    return f.comes_from((f.X - f.X.mean(axis=0)) / f.X.std(axis=0))


def _compares_observations(f: _Fit) -> bool:
    deviations = f.X - f.X.mean(axis=0)
    tables = (deviations, deviations - deviations.mean(axis=1, keepdims=True))
    return any(f.comes_from(t.T) for t in (*tables, f.X - f.X.mean(axis=1, keepdims=True)))


def _takes_rows_of_v(f: _Fit) -> bool:
    V = np.sort(abs(eigh(f.S)[1]))
    rows = f.rows if f.rows.shape[1] == len(V) else f.rows.T
    return all(any(cerca(row, other, f.accuracy) for other in V) for row in np.sort(abs(rows)))


def _is_unsorted(f: _Fit) -> bool:
    def are_other_axes(rows: Array) -> bool:
        if rows.shape != (f.k, len(f.S)) or not columnas_ortonormales(rows.T, f.accuracy):
            return False
        along = np.sum(rows @ f.S * rows, axis=1, keepdims=True)
        axes = cerca(rows @ f.S, along * rows, f.accuracy, np.trace(f.S))
        return axes and not f.leads(rows, f.S)

    only_the_variances = f.only_variances_are(f.spectrum[::-1], f.spectrum[: f.k][::-1])
    # Any 2 × 2 slip can look like unsorted columns.
    in_columns = f.rows.shape != (2, 2) and are_other_axes(f.rows.T)
    return are_other_axes(f.rows) or in_columns or only_the_variances


def _returns_scores(f: _Fit) -> bool:
    lengths = np.sum(f.rows**2, axis=0)
    return len(f.rows) == len(f.X) and cerca(lengths, f.squares[: f.k], f.accuracy)


def _is_rounded(f: _Fit) -> bool:
    _check_fit((f.mean, f.rows, f.variances), f.X, f.k, 0.01)
    return cerca(f.rows, f.rows.round(5), 1e-12) and not f.leads(f.rows, f.S)


def _is_shuffled(result: Any, X: Array, k: int) -> bool:
    return any(cerca(part, X.mean(axis=0)) for part in result[1:]) and any(
        np.shape(part) == (k, X.shape[1]) for part in result
    )


def _has_another_count(f: _Fit) -> bool:
    miscounted = f.variances.ndim == 1 and (len(f.rows), len(f.variances)) != (f.k, f.k)
    return (miscounted and f.leads(f.rows, f.S)) or f.leads(f.rows, f.S, skip=1)


def _is_oblique(f: _Fit) -> bool:
    rows = f.complex_rows  # round-off may split a repeated eigenvalue into a conjugate pair
    return (
        cerca(rows @ f.S, f.spectrum[: f.k, None] * rows, f.accuracy, np.trace(f.S))
        and cerca(np.linalg.norm(rows, axis=1), np.ones(f.k), f.accuracy)
        and not columnas_ortonormales(f.rows.T, f.accuracy)
    )


def _breaks_at_zero_variance(f: _Fit) -> bool:
    rank = matrix_rank(f.S, 1e-9 * np.trace(f.S))
    rest = np.sum(f.rows[rank:] ** 2, axis=1)
    unit = len(f.rows) == f.k and cerca(rest, np.ones(len(rest)), f.accuracy)
    return rank < f.k and f.leads(f.rows[:rank], f.S) and not unit


def _has_long_vectors(f: _Fit) -> bool:
    lengths = np.linalg.norm(f.rows, axis=1, keepdims=True)
    return f.leads(f.rows / lengths, f.S) and abs(lengths[0, 0] - 1) > f.accuracy


Reader = Callable[[Callable[[_Fit], bool]], Sintoma]


def _shared_mistakes(shows: Reader, picture: Callable[..., None]) -> tuple[ErrorTipico, ...]:
    return (
        ErrorTipico(
            "Sin centrar",
            "Tus direcciones son las de X tal cual: la primera apunta del origen hacia la nube, en "
            "vez de seguir su forma. Resta la media de cada columna antes de descomponer.",
            "4.2",
            shows(_is_uncentred),
            picture,
        ),
        ErrorTipico(
            "Componentes en columnas",
            "Los vectores son los correctos, pero cada componente debe ocupar una fila, como en "
            "Vt. Los autovectores de eigh, en cambio, vienen en columnas.",
            "4.4",
            shows(lambda f: f.leads(f.rows.T, f.S) and not f.leads(f.rows, f.S)),
        ),
        ErrorTipico(
            "Componentes sin ordenar",
            "El primer componente es el de mayor varianza. eigh da los autovalores de menor a "
            "mayor, y eig, en cualquier orden: ordénalos, y mueve con ellos sus autovectores.",
            "4.4",
            shows(_is_unsorted),
        ),
        ErrorTipico(
            "Componentes sin normalizar",
            "Las direcciones son las correctas, pero cada componente debe medir 1. Lo que se "
            "extiende la nube ya lo dice su varianza.",
            "4.3",
            shows(_has_long_vectors),
        ),
        ErrorTipico(
            "n en lugar de n − 1",
            "La varianza de una muestra divide la suma de cuadrados por n − 1.",
            "4.3",
            shows(lambda f: f.only_variances_are(f.squares / len(f.X))),
        ),
        ErrorTipico(
            "Faltan los paréntesis",
            "Divides por n y después restas 1. El denominador es (n − 1), entre paréntesis.",
            "4.3",
            shows(lambda f: f.only_variances_are(f.squares / len(f.X) - 1)),
        ),
        ErrorTipico(
            "Falta dividir por n − 1",
            "σ² es la suma de los cuadrados de las puntuaciones. Para que sea una varianza hay que "
            "dividirla por n − 1, donde n es el número de filas.",
            "4.3",
            shows(
                lambda f: f.only_variances_are(
                    f.squares,
                    *(f.squares / (d - 1) for d in (len(f.S), min(f.X.shape), f.k, f.X.size)),
                )
            ),
        ),
        ErrorTipico(
            "σ en lugar de σ²",
            "Los valores singulares son longitudes, y una varianza es un promedio de cuadrados.",
            "4.3",
            shows(
                lambda f: f.only_variances_are(
                    *(f.squares**0.5 / by for by in (1, len(f.X), len(f.X) - 1)), f.spectrum**0.5
                )
            ),
        ),
        ErrorTipico(
            "Varianzas de las columnas",
            "Esas son las varianzas de las variables originales. Se piden las de las puntuaciones, "
            "que se miden a lo largo de cada componente.",
            "4.3",
            shows(lambda f: f.only_variances_are(np.diag(f.S), np.sort(np.diag(f.S))[::-1])),
        ),
        ErrorTipico(
            "Un cuadrado o una división de más",
            "La varianza es σ²/(n − 1), con un solo cuadrado y una sola división. Los autovalores "
            "de la matriz de covarianzas ya llevan hechas las dos cosas.",
            "4.4",
            shows(
                lambda f: f.only_variances_are(
                    f.spectrum**2, f.spectrum**2 / (len(f.X) - 1), f.spectrum / (len(f.X) - 1)
                )
            ),
        ),
        ErrorTipico(
            "Demasiado redondeo",
            "Tu resultado se acerca al correcto, pero le faltan decimales.",
            "4.4",
            shows(_is_rounded),
        ),
        ErrorTipico(
            "Proporciones en lugar de varianzas",
            "Has dividido por el total. Aquí se pide la varianza de cada componente, en las "
            "unidades de los datos al cuadrado.",
            "4.3",
            shows(
                lambda f: f.only_variances_are(
                    f.spectrum / f.spectrum.sum(), f.spectrum / f.spectrum[: f.k].sum()
                )
            ),
        ),
    )


def _in_general(condition: Callable[[_Fit], bool]) -> Sintoma:
    return cumple(lambda result, X, k: condition(_Fit(result, X, k, 1e-5)))


def _by_hand(condition: Callable[[_Fit], bool]) -> Sintoma:
    return cumple(lambda result: condition(_Fit(result, _POINTS, 2, 2 * _BY_HAND_ACCURACY)))


def _has_unique_axes(X: Array, k: int) -> bool:
    """In the plane, the rows and the columns of V are too alike to tell apart."""
    values = eigvalsh(_covariance(X))
    return len(values) > 2 and np.diff(values).min() > 1e-9 * values[-1]


def _reverses_the_entries(f: _Fit) -> bool:
    """The matrix of eigenvectors was flipped upside down instead of left to right."""
    rows = f.rows[:, ::-1]
    along = np.sum(rows @ f.S * rows, axis=1, keepdims=True)
    return cerca(rows @ f.S, along * rows, f.accuracy, np.trace(f.S))


AJUSTAR = Ejercicio(
    "ajustar_pca",
    _fitting_cases,
    lambda result, X, k: _check_fit(result, X, k),
    devuelve=("media", "componentes", "varianzas"),
    prohibido=("sklearn",),
    pistas=(
        "Son tres pasos: centrar, descomponer y quedarte con lo que corresponde a los k primeros.",
        "De los tres factores de la SVD, ¿cuál tiene vectores con una entrada por variable? ¿Los "
        "guarda en filas o en columnas?",
        "Las puntuaciones del componente i son σᵢuᵢ y tienen media cero. ¿Cuánto suman sus "
        "cuadrados? De ahí sale su varianza.",
    ),
    errores=(
        *_shared_mistakes(_in_general, lambda ax, r, X, k: graficos.eje_sin_centrar(ax, X)),
        ErrorTipico(
            "Centrar con otra media",
            "Has usado la media de cada fila, o la de toda la tabla. Cada variable se centra con "
            "la media de su columna.",
            "4.2",
            _in_general(_has_another_mean),
        ),
        ErrorTipico(
            "La media de los datos ya centrados",
            "Esa media siempre es cero. Devuelve la de X, que hará falta con los datos nuevos.",
            "4.6",
            _in_general(lambda f: cerca(f.mean, np.zeros(len(f.S))) and f.leads(f.rows, f.S)),
        ),
        ErrorTipico(
            "La media, como matriz",
            "Los números son los correctos, pero media debe ser un vector de un solo eje, con "
            "forma (d,).",
            "4.2",
            _in_general(lambda f: cerca(f.mean, f.X.mean(axis=0, keepdims=True))),
        ),
        ErrorTipico(
            "Resultados en otro orden",
            "Va primero la media, después los componentes y, al final, las varianzas.",
            "4.3",
            cumple(_is_shuffled),
        ),
        ErrorTipico(
            "Puntuaciones en lugar de componentes",
            "UΣ son las coordenadas de las observaciones. Los componentes son los ejes sobre los "
            "que se miden, con una entrada por variable.",
            "4.3",
            _in_general(_returns_scores),
        ),
        ErrorTipico(
            "Estandarizar sin que se pida",
            "Al dividir cada columna por su desviación típica cambias la forma de la nube, y con "
            "ella sus ejes. Aquí solo hay que centrar.",
            "4.7",
            _in_general(_is_standardised),
        ),
        ErrorTipico(
            "Observaciones en lugar de variables",
            "Tus vectores tienen una entrada por fila de X, y un componente tiene una por columna. "
            "Con la SVD están en Vt, no en U; con np.cov, indica rowvar=False.",
            "4.4",
            _in_general(_compares_observations),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has cortado la matriz por el lado equivocado, y cada vector tuyo mezcla entradas de "
            "varios componentes. Estos son las filas de Vt, o las columnas de lo que da eigh.",
            "4.4",
            entre(_has_unique_axes, _in_general(_takes_rows_of_v)),
        ),
        ErrorTipico(
            "No son los k primeros",
            "Deben salir exactamente k componentes y k varianzas, empezando por el índice 0. La "
            "rebanada [:k] ya tiene k elementos.",
            "4.3",
            entre(lambda X, k: k < min(X.shape) - 1, _in_general(_has_another_count)),
        ),
        ErrorTipico(
            "Autovectores no perpendiculares",
            "Cuando un autovalor se repite, eig da autovectores que no tienen por qué ser "
            "perpendiculares. eigh y la SVD sí lo garantizan.",
            "4.4",
            _in_general(_is_oblique),
        ),
        ErrorTipico(
            "Se pierden los componentes de varianza nula",
            "También ellos deben estar, medir 1 y ser perpendiculares a los demás, y no se "
            "obtienen dividiendo por σ = 0. La SVD de los datos centrados ya los trae en Vt.",
            "4.4",
            _in_general(_breaks_at_zero_variance),
        ),
        ErrorTipico(
            "Invertir el eje equivocado",
            "Cada vector tuyo tiene sus entradas en orden inverso. Los autovectores de eigh son "
            "columnas, y se reordenan con [:, ::-1]; con [::-1] se invierten las filas.",
            "4.4",
            entre(_has_unique_axes, _in_general(_reverses_the_entries)),
        ),
        ErrorTipico(
            "Un índice en lugar de una rebanada",
            "Devuelves un solo vector. Vt[k] es una fila, y Vt[:k], las k primeras.",
            "4.3",
            _in_general(lambda f: f.rows.shape == (len(f.S),)),
        ),
    ),
)


def _solves_the_system_badly(f: _Fit) -> bool:
    """The eigenvalues are right, and v₁ is nowhere near an axis, even read as a column."""
    axes = eigh(f.S)[1]
    is_off = all(abs(v @ axes).min() > 0.05 * np.linalg.norm(v) for v in (f.rows[0], f.rows[:, 0]))
    return f.has_variances(f.spectrum) and is_off and not f.comes_from(f.X)


A_MANO = Ejercicio(
    "pca_a_mano",
    sin_argumentos,
    lambda result: _check_fit(result, _POINTS, 2, _BY_HAND_ACCURACY),
    devuelve=("media", "componentes", "varianzas"),
    prohibido=(*SIN_SVD, "eig", "eigh", "eigvals", "eigvalsh", "eigenvals", "eigenvects"),
    pistas=(
        "Resta la media a cada punto. Con las dos columnas centradas, calcula sus sumas de "
        "cuadrados y la suma de sus productos: son las entradas de XcᵀXc.",
        "Los autovalores de una matriz 2 × 2 resuelven λ² − (traza)λ + (determinante) = 0. Los de "
        "XcᵀXc salen enteros, y son los σ²: todavía no son las varianzas.",
        "Para el mayor λ, una fila de (XcᵀXc − λI)v = 0 te da la dirección de v₁. Divídela por su "
        "longitud; v₂ es perpendicular.",
    ),
    errores=(
        *_shared_mistakes(_by_hand, lambda ax, r: graficos.eje_sin_centrar(ax, _POINTS)),
        ErrorTipico(
            "No es el autovector",
            "Las varianzas son correctas, pero tu v₁ no cumple Sv₁ = λ₁v₁. Cuidado al despejar: "
            "una solución de ax + by = 0 es (b, −a), no (a, b).",
            "4.4",
            _by_hand(_solves_the_system_badly),
        ),
        ErrorTipico(
            "El segundo no es perpendicular",
            "Tu v₁ es correcto. Para obtener un vector perpendicular a (a, b), intercambia sus "
            "entradas y cambia el signo de una: (−b, a).",
            "4.4",
            _by_hand(lambda f: f.leads(f.rows[:1], f.S) and abs(f.rows[0] @ f.rows[1]) > 0.05),
        ),
        ErrorTipico(
            "Resultados en otro orden",
            "Va primero la media, después los componentes y, al final, las varianzas.",
            "4.3",
            cumple(lambda r: len(r) == 3 and np.ndim(r[1]) == 1 and 2 in map(np.ndim, r)),
        ),
    ),
)
