"""Loadings as correlations between the variables and the scores."""

from tutor_svd.taller import *

SECCION = "9.3"
DEVUELVE = ("C",)
PROHIBIDO = ("sklearn",)
PISTAS = (
    "Estandariza y haz la SVD. Después hay dos caminos: calcular las puntuaciones y "
    "correlacionarlas con cada columna, o usar la fórmula de la sección 9.3.",
    "Con la fórmula, cada componente se multiplica por un número suyo, y tiene que quedar en una "
    "columna. Usa el mismo denominador, n o n − 1, al estandarizar y en ese número.",
)
_TOLERANCE = 1e-6


def _with_distinct_variances(draw: Formula, k: int) -> Array:
    while True:
        X = draw()
        variances = np.append(eigvalsh(np.corrcoef(X.T))[::-1], 0)
        if np.all(-np.diff(variances[: k + 1]) > 0.1):
            return X


def casos(rng: Azar) -> Casos:
    def case(kind: str, n: int, units: Sequence[float], k: int, dtype: type = float) -> Caso:
        def draw() -> Array:
            return (rng.normal(3, 1, (n, len(units))) * units).round(1).astype(dtype)

        return Caso(kind, _with_distinct_variances(draw, k), k)

    yield case("columnas de escalas distintas", 5, [1, 10, 100], 2)
    yield case("todos los componentes", 6, [5, 1, 20], 3)
    yield case("un solo componente", 5, [30, 2, 1], 1)
    yield case("una tabla de enteros", 7, [10, 50, 20, 300], 2, int)
    yield case("una tabla ancha", 4, [1, 2, 30, 4, 50], 2)
    birds = _with_distinct_variances(lambda: rng.permutation(datos.pinguinos().valores)[:30], 2)
    yield Caso("las medidas de unos pingüinos", birds, 2)


def _leads(C: Array, S: Array) -> bool:
    """Whether the columns of C, whatever their lengths, are the leading eigenvectors of S."""
    directions = C / norm(C, axis=0)
    return cerca(S @ directions, directions * eigvalsh(S)[::-1][: C.shape[1]], _TOLERANCE)


def verificar(result: Resultado, X: Array, k: int) -> None:
    C, R = como_array(result, "C", (X.shape[1], k)), np.corrcoef(X.T)
    exigir(
        C.any(axis=0).all() and _leads(C, R),
        "Las columnas de C no siguen los primeros componentes de la tabla estandarizada.",
    )
    exigir(
        cerca((C**2).sum(axis=0), eigvalsh(R)[::-1][:k], _TOLERANCE),
        "Cada columna de C sigue a su componente, pero no tiene el tamaño de unas correlaciones.",
    )


VALORES = {
    "spreads": lambda X, k: np.sqrt(eigvalsh(np.corrcoef(X.T))[::-1][:k]),
    "deviations": lambda X: X.std(axis=0, ddof=1)[:, None],
}

ERRORES = (
    SIN_SIGMAS.como("Cargas en lugar de correlaciones", seccion="9.3").si(
        lambda vale, C, spreads: vale(C * spreads),
        consejo="Tus columnas miden 1: son las cargas. Una variable se correlaciona más con un "
        "componente cuanto más varía este.",
    ),
    SIGMA_AL_CUADRADO.como("La varianza en lugar de la desviación típica", seccion="9.3").si(
        lambda vale, C, spreads: vale(C / spreads),
        consejo="Has multiplicado cada componente por la varianza de sus puntuaciones, y salen "
        "números que pueden pasar de 1.",
    ),
    Error("Falta el número de filas", id="falta-el-numero-de-filas").si(
        lambda vale, C, m: vale(C / np.sqrt(m - 1)) or vale(C / np.sqrt(m)),
        consejo="σ crece con el número de filas, y una correlación no pasa de 1.",
    ),
    N_POR_N_MENOS_1.como("n en un sitio y n − 1 en otro", seccion="9.3", reglas=()).si(
        lambda vale, C, m: vale(C * np.sqrt(m / (m - 1))) or vale(C * np.sqrt((m - 1) / m)),
        consejo="Te falta muy poco. np.std divide entre n si no se le dice otra cosa, y los dos "
        "denominadores tienen que coincidir.",
    ),
    Error("Sin estandarizar", id="sin-estandarizar").si(
        lambda C, X, deviations: _leads(C, np.cov(X.T)) or _leads(C * deviations, np.cov(X.T)),
        consejo="Tus componentes son los de la tabla solo centrada, en la que manda la columna de "
        "números más grandes.",
    ),
    TRASPUESTA.si(lambda vale, C: vale(C.T)),
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    SIN_CENTRAR,
    OTRO_EJE,
    REDONDEAR,
)
