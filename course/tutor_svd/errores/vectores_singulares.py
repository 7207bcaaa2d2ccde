"""Singular vectors and eigenvectors: rows or columns, and how they meet in a product."""

from enum import Enum, auto

from tutor_svd.errores.funciones import RESULTADOS_EN_OTRO_ORDEN
from tutor_svd.errores.lineas import ALLOCATIONS
from tutor_svd.errores.vocabulario import *

_DEEPEST_PRODUCT = 6


class _Axis(Enum):
    """What an axis of a matrix runs over."""

    LAYERS = auto()
    ENTRIES = auto()  # of one vector


@rule()
def across_the_vectors(step: TraceStep, scene: MatrixScene) -> Finding | None:
    parent = scene.parent(step)
    is_zipped = getattr(getattr(parent, "func", None), "id", "") in ("zip", "enumerate")
    if getattr(parent, "iter", None) is step.node or is_zipped:
        if isinstance(step.value, np.ndarray) and _strict_layout(step, scene) is Layout.COLUMNS:
            return Finding(
                f"Recorres las filas de {step.text}, que tiene los vectores en columnas."
            )
        return None
    if step.op not in ("Subscript", "sort", *FLIPS) or step.size < 2 or step.ndim > 2:
        return None
    if step.op == "Subscript" and step.last.ndim == 2 and step.last.dtype == bool:
        return None  # a mask picks entries, and is not meant to take vectors
    whole = step.first
    layout = _strict_layout(whole, scene)
    if not layout or whole.origin.op == "store" or step.ndim == 1 and _is_for_entries(step, scene):
        return None
    kept = step.array.T if layout is Layout.ROWS else step.array
    if scene.are_vectors(kept.reshape(len(kept), -1)) or not kept.any():
        return None
    harm = "mezcla sus entradas" if step.shape == whole.shape else "no los toma enteros"
    return Finding(f"{whole.text} tiene los vectores en {layout}, y {step.text} {harm}.")


def _strict_layout(matrix: TraceStep, scene: MatrixScene) -> Layout | None:
    """None too for the U of a table of observations, where a row does stand for one of them."""
    layout = scene.layout(matrix)
    if layout and scene.table_name in ("X", "X_ent"):
        length = matrix.shape[1 if layout is Layout.ROWS else 0]
        return None if length == len(scene.table) else layout
    return layout


def _is_for_entries(row: TraceStep, scene: MatrixScene) -> bool:
    """A row is also read to fix signs, or to write a product out entry by entry."""
    around = [node for loop in scene.code.loops(row.node)[-1:] for node in ast.walk(loop)]
    is_nested = sum(isinstance(node, ast.For) for node in around) > 1
    return is_nested or isinstance(scene.parent(row), ast.Subscript) or row not in scene.flowing


def _axis(step: TraceStep, axis: int, scene: MatrixScene, depth: int = 0) -> _Axis | None:
    """What the first (0) or last (-1) axis runs over, if that is known."""
    step = step.origin
    if step.ndim < 1 or depth > _DEEPEST_PRODUCT:
        return None
    if scene.side(step) is not None or same(step.array, scene.given.get("y")):
        return _Axis.ENTRIES
    if is_diagonal(step):
        made = ancestors([step])
        is_sigma = any(spectrum.step in made for spectrum in scene.spectra)
        return _Axis.LAYERS if is_sigma and min(step.shape) > 1 else None
    if step.op == "MatMult" and any(spectrum.holds(step.last) for spectrum in scene.spectra):
        return None  # U @ s has lost an axis, which is another mistake
    if step.op == "MatMult" and 2 in (step.ndim, step.first.ndim):
        axis = axis if step.ndim == 2 else 0
        return _axis(step.inputs[axis], axis, scene, depth + 1)
    if layout := scene.layout(step):
        return _Axis.ENTRIES if (layout is Layout.COLUMNS) == (axis == 0) else _Axis.LAYERS
    if step.op in ("Mult", "Div"):
        alike = (s for s in step.inputs if s.shape == step.shape)
        return next(filter(None, (_axis(s, axis, scene, depth + 1) for s in alike)), None)
    return None


@rule("MatMult")
def misoriented_product(step: TraceStep, scene: MatrixScene) -> Finding | None:
    left, right = step.pair
    if not scene.bases or {_axis(left, -1, scene), _axis(right, 0, scene)} != set(_Axis):
        return None
    for factor in (right, left):
        if layout := scene.layout(factor):
            where = f"{factor.text} tiene los vectores en {layout}"
            return Finding(f"{where}, y el producto los pide al revés.")
    return None


VECTORES_AL_REVES = Error(
    "Los vectores: ¿en filas o en columnas?",
    "svd da U, con los uᵢ en columnas, y Vᵀ, con los vᵢ en filas; eig y eigh dan cada vector en "
    "una columna. Un índice solo, o un for, recorre filas. Escribe la fórmula en papel y mira cómo "
    "debe ir cada factor.",
    "1.3",
    id="vectores-en-filas-o-columnas",
    reglas=(across_the_vectors, misoriented_product),
)
#: For an exercise in which a right answer may multiply the vectors either way.
VECTORES_CORTADOS = VECTORES_AL_REVES.como(
    VECTORES_AL_REVES.nombre, seccion="1.3", reglas=(across_the_vectors,)
)
V_POR_VT = VECTORES_AL_REVES.como(
    "V en lugar de Vᵀ",
    "Has tomado columnas de Vt, pero los vectores vᵢ son sus filas: svd ya da V traspuesta.",
    "1.3",
)
VT_POR_V = VECTORES_AL_REVES.como(
    "Vᵀ en lugar de V",
    "La fórmula combina los vᵢ, que son las filas de Vt, pero una matriz por un vector combina las "
    "columnas.",
    "1.3",
)
FILAS_DE_U = VECTORES_AL_REVES.como(
    "Filas de U en lugar de columnas",
    "Los vectores uᵢ son las columnas de U. Con un solo índice tomas filas.",
    "1.3",
)
U_POR_UT = VECTORES_AL_REVES.como(
    "U en lugar de Uᵀ",
    "Hacen falta las coordenadas uᵢ · y. Los uᵢ son las columnas de U, pero U por un vector hace "
    "los productos escalares con sus filas.",
    "6.1",
)
FILAS_DE_AUTOVECTORES = VECTORES_AL_REVES.como(
    "Filas en lugar de columnas",
    "Los autovectores son las columnas de la matriz que dan eig y eigh. V[i], V[::-1] y V[orden] "
    "toman o mueven filas, y mezclan las coordenadas de cada vector.",
    "2.6",
)
BASE_EN_FILAS = VECTORES_AL_REVES.como(
    "La base, en filas", "Los vectores son correctos, pero van en columnas."
)


@rule("MatMult")
def uneven_layers(step: TraceStep, scene: MatrixScene) -> Finding | None:
    left, right = step.pair
    if not step.crashed or {_axis(left, -1, scene), _axis(right, 0, scene)} != {_Axis.LAYERS}:
        return None
    sized = [s for s in scene.find(*ALLOCATIONS) if s in scene.flowing]
    sized = sized or [s for s in scene.find("diag") if s in scene.flowing]
    counts = f"{left.text} trae {left.shape[-1]} capas, y {right.text}, {right.shape[0]}"
    return Finding(f"Al multiplicar, {counts}.", *sized[-1:], step)


CAPAS_DESIGUALES = Error(
    "Factores con distinto número de capas",
    "Σ debe tener tantas filas como columnas tiene U, y tantas columnas como filas tiene Vt. Esos "
    "números no son los mismos en la SVD completa, en la reducida y en una truncada.",
    "1.3",
    id="capas-desiguales",
    reglas=(uneven_layers,),
)
SVD_COMPLETA = CAPAS_DESIGUALES.como(
    "Solo vale con matrices cuadradas",
    "Algún array tiene m donde va n, o al revés. Puede ser uno que creas tú, o venir de la SVD "
    "completa, en la que sobran columnas de U o filas de Vt: la reducida no los trae.",
    "1.3",
)
M_N_Y_P = CAPAS_DESIGUALES.como(
    "Confundir m, n y p",
    "Solo fallas cuando A no es cuadrada. Los uᵢ tienen m entradas y los vᵢ, n, pero solo hay p = "
    "min(m, n) capas: p columnas de U y p filas de Vt, completas.",
    "1.3",
)


@rule("Compare", "isclose", needs=(TABLE,))
def short_mask(step: TraceStep, scene: MatrixScene) -> Finding | None:
    n, end = scene.table.shape[1], scene.trace.end
    if step.ndim != 1 or not 0 < step.size < n or end is None:
        return None
    rank = np.linalg.matrix_rank(scene.table)
    marks_null = step.array.sum() <= step.size - rank and not step.array[0]
    is_short = scene.trace.error or end.size < n * (n - rank)
    picks = scene.uses(step) & {"compress", "where", "nonzero", "flatnonzero", "Subscript", "Tuple"}
    if marks_null and is_short and picks:
        return Finding(f"{step.text} tiene {step.size} entradas, y hay {n} vectores vᵢ.")
    return None


@rule("svd")
def thin_for_kernel(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for Vt in scene.parts(step)[2:]:
        is_thin = scene.side(step.first) == 0 and Vt.shape[0] < Vt.shape[1]
        if is_thin and Vt in scene.flowing and not scene.find("qr"):
            return Finding(f"Solo da {Vt.shape[0]} vᵢ.")
    return None


NUCLEO_INCOMPLETO = Error(
    "Falta parte del núcleo en las matrices anchas",
    "Con más columnas que filas hay vectores vᵢ sin valor singular, y A también los anula. Solo "
    "aparecen en la SVD completa.",
    "1.6",
    id="nucleo-incompleto",
    reglas=(short_mask, thin_for_kernel),
)
U_Y_V = Error(
    "U y V intercambiadas",
    "Has descompuesto la traspuesta. Los autovectores de AᵀA son los vᵢ, y los de AAᵀ, los uᵢ.",
    "2.2",
    id="u-por-v",
)
ORDEN_DE_FACTORES = RESULTADOS_EN_OTRO_ORDEN.como(
    "Los factores, en otro orden",
    "El vector de valores singulares va en el centro: U, s, Vt.",
    "1.3",
    sintoma=se_ve(lambda U, s, Vt: [U.ndim, s.ndim, Vt.ndim] in ([1, 2, 2], [2, 2, 1])),
)
