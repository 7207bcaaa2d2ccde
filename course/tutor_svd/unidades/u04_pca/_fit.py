"""Fitting a PCA, by hand and in general: the same properties and the same mistakes."""

from tutor_svd.graficos import pca as graficos
from tutor_svd.taller import *


def check_fit(result: Resultado, X: Array, k: int, accuracy: float) -> None:
    mean = como_array(result[0], "media", X.shape[1:])
    rows = como_array(result[1], "componentes", (k, X.shape[1]))
    variances = como_array(result[2], "varianzas", (k,))
    exigir(cerca(mean, X.mean(axis=0), accuracy), "media no contiene la media de cada columna.")
    accuracy, S = 2 * accuracy, np.cov(X.T)
    exigir(
        columnas_ortonormales(rows.T, accuracy),
        "Las filas de componentes no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )
    exigir(
        are_axes(rows, S, accuracy),
        "Las filas de componentes no siguen los ejes de la nube centrada: no son autovectores de "
        "su matriz de covarianzas.",
    )
    along = np.sum(rows @ S * rows, axis=1)
    exigir(
        cerca(along, eigvalsh(S)[::-1][:k], accuracy, np.trace(S)),
        "Tus componentes son ejes de la nube, pero no los de mayor varianza, de mayor a menor.",
        Defecto.ORDEN,
    )
    exigir(
        cerca(variances, along, accuracy, np.trace(S)),
        "varianzas no contiene la varianza de los datos a lo largo de cada componente.",
    )


def are_axes(rows: Array, S: Array, accuracy: float) -> bool:
    along = np.sum(rows @ S * rows, axis=1, keepdims=True)
    return cerca(rows @ S, along * rows, accuracy, np.trace(S))


class Fit:
    """A wrong result, and the questions that tell its mistakes apart whatever its signs."""

    def __init__(self, result: Resultado, X: Array, k: int, accuracy: float) -> None:
        _, self.rows, self.variances = (np.asarray(part).real for part in result)
        self.k, self.accuracy, self.S = k, accuracy, np.cov(X.T)
        self.spectrum = eigvalsh(self.S)[::-1].clip(0)
        self.squares = self.spectrum * (len(X) - 1)

    def leads(self, rows: Array, M: Array | None = None, skip: int = 0) -> bool:
        """Whether the rows are the leading unit eigenvectors of M, or S, after the first `skip`."""
        M = self.S if M is None else M
        if rows.shape[1:] != (len(M),) or not columnas_ortonormales(rows.T, self.accuracy):
            return False
        values = eigvalsh(M)[::-1][skip : skip + len(rows), None]
        return cerca(rows @ M, values * rows, self.accuracy, np.trace(M))

    def comes_from(self, *tables: Array) -> bool:
        return any(self.leads(rows, T.T @ T) for T in tables for rows in (self.rows, self.rows.T))

    def has_variances(self, values: Array) -> bool:
        return cerca(self.variances, values[: self.k], self.accuracy, values.max())

    def only_variances(self, *candidates: Array) -> bool:
        right_axes = len(self.rows) == self.k and self.leads(self.rows)
        return right_axes and any(map(self.has_variances, candidates))

    def are_other_axes(self, rows: Array) -> bool:
        unit = rows.shape == (self.k, len(self.S)) and columnas_ortonormales(rows.T, self.accuracy)
        return unit and are_axes(rows, self.S, self.accuracy) and not self.leads(rows)


def _is_unsorted(f: Fit) -> bool:
    # Any 2 × 2 slip can look like unsorted columns.
    axes = f.are_other_axes(f.rows) or f.rows.shape != (2, 2) and f.are_other_axes(f.rows.T)
    return axes or f.only_variances(f.spectrum[::-1], f.spectrum[: f.k][::-1])


def _divides_otherwise(f: Fit, m: int, n: int) -> bool:
    return f.only_variances(*(f.squares / (d - 1) for d in (2, n, min(m, n), f.k, m * n)))


def _is_rounded(f: Fit, r: Resultado, X: Array) -> bool:
    check_fit(r, X, f.k, 0.01)
    return cerca(f.rows, f.rows.round(5), 1e-12) and not f.leads(f.rows)


def _has_long_vectors(f: Fit) -> bool:
    lengths = norm(f.rows, axis=1, keepdims=True)
    return f.leads(f.rows / lengths) and abs(lengths[0, 0] - 1) > f.accuracy


def _draw_uncentred(axes: Any, result: Resultado, *given: Any, **by_hand: Array) -> None:
    graficos.eje_sin_centrar(axes, [*given, *by_hand.values()][0])


FIT_MISTAKES = (
    SIN_CENTRAR.si(lambda f, X: f.comes_from(X) and not f.leads(f.rows), dibujo=_draw_uncentred),
    VECTORES_AL_REVES.como("Componentes en columnas", seccion="4.4").si(
        lambda f: f.leads(f.rows.T) and not f.leads(f.rows),
        consejo="Los vectores son los correctos, pero cada componente debe ocupar una fila, como "
        "en Vt. Los autovectores de eigh, en cambio, vienen en columnas.",
    ),
    COMPONENTES_SIN_ORDENAR.si(_is_unsorted),
    SIN_NORMALIZAR.si(_has_long_vectors),
    N_POR_N_MENOS_1.si(
        lambda m, f: f.only_variances(f.squares / m),
        consejo="La varianza de una muestra divide la suma de cuadrados por n − 1.",
    ),
    PARENTESIS.si(
        lambda m, f: f.only_variances(f.squares / m - 1),
        consejo="En p / n - 1, Python divide solo por n, y resta el 1 después, al cociente.",
    ),
    Error("Falta dividir por n − 1", id="falta-dividir-por-n-1").si(
        _divides_otherwise,
        consejo="σ² es la suma de los cuadrados de las puntuaciones. Crece con el número de filas, "
        "y una varianza no.",
    ),
    SIGMA_SIN_CUADRADO.si(
        lambda m, f: f.only_variances(*(f.squares**0.5 / by for by in (1, m, m - 1))),
        lambda f: f.only_variances(f.spectrum**0.5),
    ),
    VARIANZAS_DE_COLUMNAS.si(lambda f: f.only_variances(np.diag(f.S), np.sort(np.diag(f.S))[::-1])),
    OTRA_POTENCIA.como("Un cuadrado o una división de más", seccion="4.4").si(
        lambda m, f: f.only_variances(f.spectrum**2, f.spectrum**2 / (m - 1)),
        lambda m, f: f.only_variances(f.spectrum / (m - 1)),
        consejo="De σ a la varianza hay un solo cuadrado y una sola división. Los autovalores de "
        "la matriz de covarianzas ya son varianzas.",
    ),
    RESULTADOS_EN_OTRO_ORDEN.si(
        lambda r, X: any(cerca(part, X.mean(0)) for part in r[1:]) and 2 in map(np.ndim, r),
        lambda r: [np.ndim(part) for part in r] == [1, 1, 2],
        consejo="Va primero la media, después los componentes y, al final, las varianzas.",
    ),
    REDONDEO.si(_is_rounded),
    Error("Proporciones en lugar de varianzas", id="proporciones-en-lugar-de-varianzas").si(
        lambda f: f.only_variances(f.spectrum / f.spectrum.sum()),
        lambda f: f.only_variances(f.spectrum / f.spectrum[: f.k].sum()),
        consejo="Has dividido por el total. Aquí se pide la varianza de cada componente, en las "
        "unidades de los datos al cuadrado.",
    ),
)
