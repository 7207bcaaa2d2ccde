"""What right answers work out on their way, for an exercise's `HITOS`.

A variable that holds one of these values is told as «Lo que va bien», and its line is not blamed.
"""

from collections.abc import Iterator

from tutor_svd.errores.descenso import first_step, step_astray
from tutor_svd.errores.valores_singulares import noise_edge
from tutor_svd.errores.vocabulario import *

Quantities = Iterator[tuple[str, Any]]


def _energy(scene: MatrixScene) -> Quantities:
    squares = scene.given["s"] ** 2
    yield "tiene los cuadrados de los valores singulares", squares
    yield "es la energía total", squares.sum()
    yield "tiene la energía acumulada", squares.cumsum() / squares.sum()


def _gram(scene: MatrixScene) -> Quantities:
    A = scene.table
    yield from ((f"es una matriz de Gram de {scene.table_name}", G) for G in (A.T @ A, A @ A.T))


def _small_gram(scene: MatrixScene) -> Quantities:
    yield min(_gram(scene), key=lambda quantity: len(quantity[1]))


def _noise(scene: MatrixScene) -> Quantities:
    yield "es el umbral", noise_edge(scene)


def _centring(scene: MatrixScene) -> Quantities:
    mean = scene.table.mean(axis=0)
    yield "es la media de cada columna", mean
    yield "es la tabla centrada", scene.centred
    if "X_nuevo" in scene.given:
        yield "tiene los datos nuevos, bien centrados", scene.given["X_nuevo"] - mean


def _standardising(scene: MatrixScene) -> Quantities:
    yield from _centring(scene)
    yield from (("tiene las desviaciones", scene.table.std(axis=0, ddof=d)) for d in (0, 1))


def _pca(scene: MatrixScene) -> Quantities:
    if scene.given.get("estandarizar"):
        yield from _standardising(scene)
    else:
        Xc = scene.centred
        yield from _centring(scene)
        yield "es la matriz de covarianzas", Xc.T @ Xc / (len(Xc) - 1)
        if "X_nuevo" in scene.given:
            components = np.linalg.svd(Xc, full_matrices=False)[2][: int(scene.given["k"])]
            yield "tiene los k primeros componentes", components


def _projection(scene: MatrixScene) -> Quantities:
    yield "es la tabla menos la media", scene.table - scene.given["media"]


def _descent(scene: MatrixScene) -> Quantities:
    W, residual, direction = first_step(scene)
    yield "tiene las predicciones", scene.given["X"][: len(residual)] @ W
    yield "es el residuo", residual
    yield "es el residuo, como XW − Z", -residual
    yield "es el error cuadrático medio", np.mean(residual**2)
    yield "es Xᵀ por el residuo", direction
    yield "es Xᵀ por el residuo, como XW − Z", -direction


def _search(scene: MatrixScene) -> Quantities:
    axes = np.linalg.svd(scene.table, full_matrices=False)[2][: int(scene.given["k"])].T
    yield "tiene los textos reducidos", scene.table @ axes
    yield "tiene los ejes", axes
    yield "es la consulta reducida", scene.given["consulta"] @ axes


def _table(scene: MatrixScene) -> np.ndarray:
    return scene.table


def _prepared_table(scene: MatrixScene) -> np.ndarray:
    spread = scene.centred.std(axis=0) if scene.given.get("estandarizar") else 1
    return scene.centred / np.where(spread > 0, spread, 1)


def _unlike(T: np.ndarray, what: str, step: TraceStep, scene: MatrixScene) -> Finding | None:
    """The first matrix that is decomposed is neither T nor its Gram matrix."""
    M = step.first
    if step is not scene.find(*DECOMPOSITIONS)[0] or scene.find("qr") or M.size < 2 or not T.any():
        return None
    forms = [form for form in (T, T.T, T.T @ T, T @ T.T) if form.shape == M.shape]
    if not forms or any(ratio(M.array, form) for form in forms):
        return None
    makers = (s for s in M.origin.sources if s.ndim == 2 and scene.side(s) is None)
    fact = f"Lo que luego descompones no es {what} ni un múltiplo de su matriz de Gram."
    return Finding(fact, M.origin, *makers)


@rule(*DECOMPOSITIONS, needs=(TABLE,), only_unnamed=True)
def wrong_matrix(step: TraceStep, scene: MatrixScene) -> Finding | None:
    return _unlike(scene.table, str(scene.table_name), step, scene)


@rule(*DECOMPOSITIONS, needs=(TABLE,), only_unnamed=True)
def wrong_table(step: TraceStep, scene: MatrixScene) -> Finding | None:
    return _unlike(_prepared_table(scene), "la tabla, preparada como se pide,", step, scene)


HITOS_DE_LA_SVD = Landmarks(_gram, _table)
HITOS_DEL_METODO = Landmarks(_gram, _table, (wrong_matrix,))
HITOS_DEL_POLINOMIO = Landmarks(_small_gram)
HITOS_DE_LA_ENERGIA = Landmarks(_energy)
HITOS_DEL_RUIDO = Landmarks(_noise, _table)
HITOS_DEL_CENTRADO = Landmarks(_centring)
HITOS_DE_LA_ESCALA = Landmarks(_standardising)
HITOS_DEL_PCA = Landmarks(_pca, _prepared_table, (wrong_table,))
HITOS_DE_LA_PROYECCION = Landmarks(_projection)
HITOS_DEL_DESCENSO = Landmarks(_descent, pointers=(step_astray,))
HITOS_DE_LA_BUSQUEDA = Landmarks(_search, _table)
