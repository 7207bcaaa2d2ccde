"""NumPy: products, shapes and broadcasting."""

import re
from collections.abc import Sequence

from tutor_svd._engine.exercise import Intento
from tutor_svd.errores.lineas import ALLOCATIONS, is_shape_error
from tutor_svd.errores.vocabulario import *


@rule("Mult")
def entrywise_product(step: TraceStep, scene: MatrixScene) -> Finding | None:
    left, right = step.pair
    a, b = left.array, right.array
    if left.ndim != 2 or right.ndim != 2 or scene.uses(step) & {"sum", "mean"} or same(a, b):
        return None
    if same(a.T, b):
        fits = min(a.shape) > 1
    elif step.crashed and a.shape[1] == len(b) and 1 not in (*a.shape, *b.shape):
        fits = a.shape[0] != a.shape[1] or _role(left, scene) is not None  # a square fits by chance
    else:
        roles = {_role(left, scene), _role(right, scene)}
        is_outer = a.shape[1] == 1 == len(b) or len(a) == 1 == b.shape[1]
        fits = len(roles) == 2 and None not in roles and not is_outer
    return Finding(f"{step.text} empareja las entradas de dos matrices.") if fits else None


def _role(operand: TraceStep, scene: MatrixScene) -> object:
    """What the matrix is in the problem, as something that differs between roles; or None."""
    M = operand.array
    if min(M.shape) > 1 and is_diagonal(operand):
        return np.diag if M.diagonal().std() else None
    if scene.side(operand) is not None:
        return TABLE
    given = (name for name, value in scene.given.items() if same(M, value) or same(M.T, value))
    return scene.layout(operand) or next(given, None)


def _stops_at_a_star(attempts: Sequence[Intento]) -> bool:
    """An accumulator of the wrong size stops with the same words, but in a sum."""
    incidents = [a.registro.incident for a in attempts if a.registro.incident]
    return all(
        re.search(r"\*|multiply|^$", i.line) and not re.search(r"shapes( \S+){3}", i.message)
        for i in incidents
        if "broadcast" in i.message
    )


ASTERISCO = Error(
    "* en lugar de @",
    "El signo * multiplica entrada a entrada, sin sumar nada. No es el producto de matrices, ni el "
    "escalar.",
    "0.4",
    id="asterisco-por-arroba",
    reglas=(entrywise_product,),
    requisito=_stops_at_a_star,
    cita=("Mult", "multiply"),
)


@rule("MatMult")
def matrix_star(step: TraceStep, scene: MatrixScene) -> Finding | None:
    left, right = step.pair
    is_star = isinstance(getattr(step.node, "op", None), ast.Mult)
    sides = zip(left.shape[::-1], right.shape[::-1], strict=False)
    if step.crashed and is_star and all(a == b or 1 in (a, b) for a, b in sides):
        return Finding(f"{step.text} no multiplica entrada a entrada.")
    return None


ASTERISCO_CON_MATRIX = Error(
    "* con np.matrix",
    "Con np.matrix, * es el producto de matrices y todo resultado conserva dos ejes. El curso "
    "trabaja con arrays.",
    "0.4",
    id="asterisco-con-matrix",
    reglas=(matrix_star,),
)


@rule("Add", "Sub", "Mult", "MatMult")
def missing_outer(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if step.crashed and _is_of_vectors(step):
        are_singular = all(scene.are_vectors(s.array[:, None]) for s in step.inputs)
        return Finding(f"{step.text} multiplica dos vectores.") if are_singular else None

    def scaling(s: TraceStep) -> list[TraceStep]:
        return s.inputs if s.op in ("Name", "Mult", "Div") and not _is_of_vectors(s) else []

    total, layer = step.pair
    if step.op in ("Add", "Sub") and total.ndim == 2 > layer.ndim:
        for product in filter(_is_of_vectors, ancestors([layer], scaling)):
            return Finding(f"{product.text} no es una matriz.", product)
    return None


def _is_of_vectors(product: TraceStep) -> bool:
    return product.op in ("Mult", "MatMult") and [s.ndim for s in product.inputs] == [1, 1]


SIN_EXTERIOR = Error(
    "Falta el producto exterior",
    "Entre dos vectores, ni @ ni * dan una matriz, y .T no cambia nada. La capa uvᵀ es un producto "
    "exterior, con una fila por cada entrada de u.",
    "1.4",
    id="falta-el-producto-exterior",
    reglas=(missing_outer,),
    descarta=("outer",),
)


@rule("Sub")
def swapped_outer(step: TraceStep, scene: MatrixScene) -> Finding | None:
    matrix, layer = step.pair
    outer = next((s for s in (layer, *layer.inputs) if s.op == "outer"), None)
    if step.crashed and outer and outer.shape == matrix.shape[::-1] != matrix.shape:
        return Finding(f"{outer.text} tiene forma {outer.shape}, y {matrix.text}, {matrix.shape}.")
    return None


EXTERIOR_AL_REVES = Error(
    "El producto exterior, al revés",
    "El primer vector da las filas y el segundo, las columnas. En el otro orden sale la capa "
    "traspuesta.",
    "1.4",
    id="producto-exterior-al-reves",
    reglas=(swapped_outer,),
)


@rule("MatMult")
def three_factors(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if len(getattr(step.node, "args", ())) > 2:
        return Finding(f"«{ast.unparse(step.node.args[2])}» no entra en el producto.")
    return None


TRES_FACTORES = Error(
    "Tres factores en np.dot",
    "np.dot y np.matmul multiplican solo dos factores; un tercer argumento es el array donde "
    "escriben el resultado.",
    "0.4",
    id="tres-factores-en-dot",
    reglas=(three_factors,),
)
SIN_TRASPONER = Error(
    "Falta trasponer",
    "@ multiplica filas por columnas. Aquí hacen falta productos de filas por filas, o de columnas "
    "por columnas.",
    "0.4",
    id="falta-trasponer",
)
TABLA_A_LA_DERECHA = Error(
    "Factores en otro orden",
    "Con las observaciones en filas, la tabla va a la izquierda del producto: así el resultado "
    "conserva sus n filas.",
    "4.6",
    id="factores-en-otro-orden",
)
TRASPUESTA = Error(
    "Filas por columnas", "Tienes la traspuesta de lo que se pide.", "0.2", id="filas-por-columnas"
)
OBSERVACIONES_EN_COLUMNAS = TRASPUESTA.como(
    "Observaciones en columnas",
    "Cada observación debe ocupar una fila, y cada variable, una columna.",
)
FILAS_POR_COLUMNAS = Error(
    "Solo vale con tablas cuadradas",
    "Confundes el número de filas, .shape[0], con el de columnas, .shape[1].",
    "0.2",
    id="un-lado-por-el-otro",
)


@rule("Add", "Sub")
def column_with_vector(step: TraceStep, scene: MatrixScene) -> Finding | None:
    n = step.shape[0] if step.ndim == 2 else 0
    if n < 2 or {operand.shape for operand in step.inputs} != {(n,), (n, 1)}:
        return None
    is_meant = "None" in step.text or "newaxis" in step.text and "Pow" not in scene.uses(step)
    return None if is_meant else Finding(f"{step.text} tiene forma {step.shape}.")


COLUMNA_CON_VECTOR = Error(
    "Una columna con un vector",
    "Al operar una columna (n, 1) con un vector (n,), el broadcasting combina cada entrada con "
    "todas las demás y da una matriz n × n.",
    "0.3",
    id="columna-con-vector",
    reglas=(column_with_vector,),
)
EJE_DE_MAS = Error("Un eje de más", "Al resultado le sobra un eje.", "0.2", id="eje-de-mas")
COLUMNA_POR_VECTOR = EJE_DE_MAS.como(
    "Una columna en lugar de un vector",
    "Los números son correctos, pero sobra un eje: se pide un vector. keepdims y los dobles "
    "corchetes dejan un eje de longitud 1.",
    "0.2",
)
MEDIA_COMO_MATRIZ = EJE_DE_MAS.como(
    "La media, como matriz",
    "Los números son los correctos, pero media debe ser un vector de un solo eje, con forma (d,). "
    "keepdims conserva el eje que se promedia.",
    "4.2",
)


@rule(once=True)
def never_summed(step: TraceStep, scene: MatrixScene) -> Finding | None:
    """A number is asked for, and a loop adds up arrays that nothing reduces."""
    wrong = scene.fault.shape if scene.fault else None
    if wrong is None or wrong.asked != () or len(scene.results) != 1:
        return None
    for total in reversed(scene.find("Add")):
        if total in scene.flowing and total.shape == wrong.found and scene.code.loops(total.node):
            fact = (
                f"Lo que acumulas tiene forma {total.shape}, y sus entradas no se llegan a sumar."
            )
            return Finding(fact, total)
    return None


SIN_RESUMIR = Error(
    "Falta resumir en un número",
    "Se pide un solo número, y te queda un array: falta sumar a lo largo de algún eje.",
    "0.2",
    id="falta-resumir",
    reglas=(never_summed,),
)


@rule(*ALLOCATIONS, "reshape", "random", "rand", "randn")
def fixed_size(step: TraceStep, scene: MatrixScene) -> Finding | None:
    def entries(s: TraceStep) -> list[TraceStep]:
        return s.inputs if s.op in ("Tuple", "List", "Name") else []

    shape = step.inputs[1:] if step.op == "reshape" else step.inputs[:1]
    written = [s.value for s in ancestors(shape, entries) if s.op == "Constant"]
    # Points of the plane, or a 2 × 2 Gram matrix, come with a 2 in the data.
    sizes = {size for value in scene.given.values() for size in value.shape}
    foreign = [n for n in step.shape if n > 1 and n in written and n not in sizes]
    # np.eye(10)[y] encodes ten classes, which says nothing of an error elsewhere.
    is_lookup = step.op == "eye" and isinstance(scene.parent(step), ast.Subscript)
    stops = is_shape_error(scene.trace.error) and not is_lookup
    if sizes and foreign and (stops or scene.fails_by(Defecto.FORMA)):
        return Finding(f"En {step.text}, el {foreign[0]} no depende de los datos.")
    return None


TAMANO_FIJO = Error(
    "Un tamaño fijo",
    "Tu función debe servir para datos de cualquier tamaño, y no solo para los de un ejemplo.",
    "0.2",
    id="tamano-fijo",
    reglas=(fixed_size,),
)
FORMA_SIN_PARENTESIS = Error(
    "La forma, sin sus paréntesis",
    "np.zeros y np.ones reciben la forma en un solo argumento: np.ones((3, 2)), y no "
    "np.ones(3, 2).",
    "0.2",
    lanza(r"Cannot interpret '\d+' as a data type"),
    id="forma-sin-parentesis",
)
VECTOR_EN_UN_IF = Error(
    "Un if para todas las columnas",
    "Hay una desviación por columna, y un if decide una sola vez. Cada columna necesita su propia "
    "decisión.",
    sintoma=lanza("truth value"),
    id="array-en-un-if",
    cita=("If", "IfExp"),
)
SOLO_DENSAS = Error(
    "Solo vale con matrices densas",
    "np.array, np.dot y len no entienden las matrices dispersas. Los operadores y atributos de la "
    "propia matriz sirven para los dos tipos.",
    "7.1",
    solo_falla_si(lambda primero: hasattr(primero, "toarray")),
    id="solo-matrices-densas",
)
