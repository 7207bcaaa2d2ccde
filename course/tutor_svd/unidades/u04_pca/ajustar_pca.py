"""Fit a PCA."""

from tutor_svd.taller import *

from ._common import ACCURACY, cloud, integer_cloud, slanted
from ._fit import FIT_MISTAKES, Fit, are_axes, check_fit

SECCION = "4.3"
DEVUELVE = ("media", "componentes", "varianzas")
PROHIBIDO = ("sklearn",)
HITOS = HITOS_DEL_PCA
PISTAS = (
    "Son tres pasos: centrar, descomponer y quedarte con lo que corresponde a los k primeros.",
    "De los tres factores de la SVD, ¿cuál tiene vectores con una entrada por variable? ¿Los "
    "guarda en filas o en columnas?",
    "Las puntuaciones del componente i son σᵢuᵢ y tienen media cero. ¿Cuánto suman sus cuadrados? "
    "De ahí sale su varianza.",
)


def casos(rng: Azar) -> Casos:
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
    arms = np.diag([1.0, 2, 1]) * rng.integers(2, 9)
    cross = np.vstack([arms, -arms]) + rng.integers(1, 20, 3)
    yield degenerate("seis puntos en cruz, con dos varianzas idénticas", cross, 3)


def verificar(result: Resultado, X: Array, k: int) -> None:
    check_fit(result, X, k, ACCURACY)


def _takes_rows_of_v(f: Fit) -> bool:
    V = np.sort(abs(eigh(f.S)[1]))
    rows = f.rows if f.rows.shape[1] == len(V) else f.rows.T
    return all(any(cerca(row, other, f.accuracy) for other in V) for row in np.sort(abs(rows)))


def _has_another_count(f: Fit, k: int) -> bool:
    miscounted = f.variances.ndim == 1 and (len(f.rows), len(f.variances)) != (k, k)
    return (miscounted and f.leads(f.rows)) or f.leads(f.rows, skip=1)


def _is_oblique(f: Fit, componentes: Array, k: int) -> bool:
    rows = componentes  # round-off may split a repeated eigenvalue into a conjugate pair
    eigen = cerca(rows @ f.S, f.spectrum[:k, None] * rows, f.accuracy, np.trace(f.S))
    unit = cerca(norm(rows, axis=1), np.ones(k), f.accuracy)
    return eigen and unit and not columnas_ortonormales(f.rows.T, f.accuracy)


def _breaks_at_zero_variance(f: Fit, k: int) -> bool:
    rank = matrix_rank(f.S, 1e-9 * np.trace(f.S))
    unit = cerca(norm(f.rows[rank:], axis=1), np.ones(k - rank), f.accuracy)
    return rank < k and f.leads(f.rows[:rank]) and not unit


# In the plane, the rows and the columns of V are too alike to tell apart.
_unique_axes = filtro(
    lambda n, Xc: n > 2 and np.diff(eigvalsh(Xc.T @ Xc)).min() > 1e-9 * norm(Xc) ** 2
)


def _shuffles_the_entries(f: Fit, k: int) -> bool:
    """Each vector has the entries of an axis, and some have them in another order."""
    gaps = abs(np.sort(abs(f.rows))[:, None] - np.sort(abs(eigh(f.S)[1].T))).max(axis=2)
    flipped = are_axes(f.rows[:, ::-1], f.S, f.accuracy) or are_axes(f.rows, f.S, f.accuracy)
    return len(f.rows) == k and gaps.min(axis=1).max() < f.accuracy and not flipped


VALORES = {"f": lambda r, X, k: Fit(r, X, k, 1e-5)}

ERRORES = (
    *FIT_MISTAKES,
    OTRA_MEDIA.si(
        lambda media, X: cerca(media.ravel(), X.mean(axis=1)) or cerca(media, X.mean()),
        lambda X, f: f.comes_from(X - X.mean(), centrada(X.T).T),
    ),
    MEDIA_TRAS_CENTRAR.si(lambda media, f, n: cerca(media, np.zeros(n)) and f.leads(f.rows)),
    MEDIA_COMO_MATRIZ.si(da("media", lambda X: X.mean(axis=0, keepdims=True))),
    Error("Puntuaciones en lugar de componentes", id="puntuaciones-en-lugar-de-componentes").si(
        lambda k, f, m: len(f.rows) == m and cerca(sum(f.rows**2), f.squares[:k], f.accuracy),
        consejo="UΣ son las coordenadas de las observaciones. Los componentes son los ejes sobre "
        "los que se miden, con una entrada por variable.",
    ),
    ESTANDARIZAR.si(lambda X, f, Xc: f.comes_from(Xc / X.std(axis=0))),
    OBSERVACIONES_POR_VARIABLES.si(
        lambda X, f, Xc: f.comes_from(Xc.T, centrada(Xc.T), centrada(X.T)),
        consejo="Tus vectores tienen una entrada por fila de X, y un componente tiene una por "
        "columna. Mira de qué factor los tomas y, si usas np.cov, qué entiende por variable.",
    ),
    V_POR_VT.si(
        _unique_axes(_takes_rows_of_v),
        consejo="Has cortado la matriz por el lado equivocado, y cada vector tuyo mezcla entradas "
        "de varios componentes. Estos son las filas de Vt, o las columnas de lo que da eigh.",
    ),
    Error("No son los k primeros", id="no-son-los-k-primeros").si(
        entre(lambda k, m, n: k < min(m, n) - 1, _has_another_count),
        consejo="Deben salir exactamente k componentes y k varianzas, empezando por el índice 0.",
    ),
    OBLICUOS.si(_is_oblique),
    FALTAN_LOS_NULOS.como("Se pierden los componentes de varianza nula", seccion="4.4").si(
        _breaks_at_zero_variance,
        consejo="También ellos deben estar, medir 1 y ser perpendiculares a los demás, y no se "
        "obtienen dividiendo por σ = 0. La SVD de los datos centrados ya los trae en Vt.",
    ),
    VECTORES_AL_REVES.como("Invertir el eje equivocado", seccion="4.4").si(
        _unique_axes(lambda f: are_axes(f.rows[:, ::-1], f.S, f.accuracy)),
        consejo="Cada vector tuyo tiene sus entradas en orden inverso. Los autovectores de eigh "
        "son columnas, y con [::-1] se invierten las filas.",
    ),
    FILAS_DE_AUTOVECTORES.si(_unique_axes(alguna_vez(_shuffles_the_entries)), seccion="4.4"),
    Error("Un índice en lugar de una rebanada", id="indice-en-lugar-de-una-rebanada").si(
        lambda componentes, n: componentes.shape == (n,),
        consejo="Devuelves un solo vector. Vt[k] es una fila, y se piden las k primeras.",
    ),
    SIN_EXTERIOR,
    SIN_ORDENAR,
    SIGMA_SIN_CUADRADO,
    OTRA_POTENCIA,
    *EN_UN_PCA,
    *AL_CALCULAR,
)
