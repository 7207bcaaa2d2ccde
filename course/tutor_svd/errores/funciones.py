"""Python: arguments, results and punctuation."""

import re

from tutor_svd.errores.vocabulario import *

_PURE = ("astype", "reshape", "append", "sort", "sorted", "T", "clip", "flip", "hstack", "insert")
_ONLY_SHAPE = {"shape", "len", "size", "zeros_like", "ones_like"}
_MISCOUNTED = (Defecto.NUMERO_DE_RESULTADOS, Defecto.PARTES_DESIGUALES)


def names_read(node: ast.AST) -> set[str]:
    return _names(node, ast.Load)


def names_written(node: ast.AST) -> set[str]:
    return _names(node, ast.Store)


def _names(node: ast.AST, context: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


PRINT_POR_RETURN = Error(
    "print en lugar de return",
    "print solo enseña un valor en la pantalla. Para entregarlo a quien llama, usa return.",
    "0.1",
    id="print-en-lugar-de-return",
)
SIN_RETURN = Error(
    "Falta el return",
    "Comprueba que todos los caminos de tu función terminan en un return con el resultado.",
    "0.1",
    id="falta-el-return",
)


@rule()
def overwritten_argument(step: TraceStep, scene: MatrixScene) -> Finding | None:
    name = scene.overwrites(step) if step.op != "Name" else None
    if name is None:
        return None
    before = scene.trace.steps[: scene.trace.steps.index(step)]
    assigned = (s for s in before if isinstance(scene.parent(s), ast.Assign))
    aliases = [s for s in assigned if s.live is step.live and scene.parent(s).value is s.node]
    return Finding(f"Escribes sobre el array que llega como «{name}».", step, *aliases[-1:])


ARGUMENTO_MODIFICADO = Error(
    "Modificar el argumento",
    "Operaciones como -=, /= o X[i] = … escriben sobre el array de quien llama, también a través "
    "de una rebanada. Lo que recibes debe quedar como estaba.",
    "0.5",
    id="modificar-el-argumento",
    reglas=(overwritten_argument,),
)


@rule("argument", only_unnamed=True)
def unread_argument(step: TraceStep, scene: MatrixScene) -> Finding | None:
    name = step.node.arg
    if any(scene.arguments.get(spare) is step for spare in scene.task.spare):
        return None
    for statement in scene.code.definition.body:
        if name in names_read(statement) or _is_updated(name, statement):
            is_idle = _only_gives_its_shape(step, scene)
            return (
                Finding(f"Los valores de {step.text} no llegan al resultado.") if is_idle else None
            )
        if name in names_written(statement):
            fact = f"Aquí das otro valor a {step.text} sin haber usado el que llega."
            return Finding(fact, TraceStep(statement, ""))
    for read in scene.find("Name"):
        if read.ndim >= 0 and _is_from_another_cell(read.node.id, scene):
            fact = f"Usas {read.text}, que viene de otra celda, y nunca el argumento {step.text}."
            return Finding(fact, read)
    return Finding(f"Tu función recibe {step.text} y no lo usa en ninguna línea.")


def _is_updated(name: str, statement: ast.stmt) -> bool:
    updates = (node for node in ast.walk(statement) if isinstance(node, ast.AugAssign))
    return any(name in names_written(update.target) for update in updates)


def _only_gives_its_shape(argument: TraceStep, scene: MatrixScene) -> bool:
    """Whether every line ran, and the result depends at most on the array's shape."""
    trace = scene.trace
    if argument.ndim < 1 or not trace.end or trace.error or scene.skipped_lines:
        return False

    def by_value(step: TraceStep) -> list[TraceStep]:
        measures = step.op in _ONLY_SHAPE and step.first.origin.op == "argument"
        return [] if measures else step.inputs

    matters = argument in ancestors([trace.end, *trace.conditions], by_value)
    return not matters and not any(map(scene.overwrites, trace.steps))


def _is_from_another_cell(name: str, scene: MatrixScene) -> bool:
    if name not in scene.code.globals:
        return False
    tree = scene.code.tree
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    return name not in names_written(tree) | parameters


ARGUMENTO_SIN_USAR = Error(
    "Un argumento sin usar",
    "El resultado debe depender de todo lo que recibe la función, y no de valores fijos ni de "
    "variables de otras celdas.",
    id="argumento-sin-usar",
    reglas=(unread_argument,),
)


@rule("Name")
def outside_array(step: TraceStep, scene: MatrixScene) -> Finding | None:
    is_array = isinstance(step.value, np.ndarray)
    if is_array and scene.given and _is_from_another_cell(step.node.id, scene):
        return Finding(f"{step.text} no se define en tu función ni llega a ella.")
    return None


VARIABLE_DE_FUERA = Error(
    "Una variable de otra celda",
    "La comprobación llama a tu función con datos nuevos: todo lo que dependa de ellos debe "
    "calcularse dentro, a partir de los argumentos.",
    "0.1",
    id="variable-de-otra-celda",
    reglas=(outside_array,),
)


@rule(once=True, shown_by=_MISCOUNTED, only_unnamed=True)
def miscounted_results(step: TraceStep, scene: MatrixScene) -> Finding | None:
    count = len(scene.results)
    is_shown = scene.fails_by(*_MISCOUNTED)
    if not is_shown or count in (0, len(scene.task.returns)):
        return None
    return Finding(
        f"Aquí devuelves {count} cosas." if count > 1 else "Aquí devuelves una sola cosa."
    )


OTRO_NUMERO_DE_RESULTADOS = Error(
    "Otro número de resultados",
    "El enunciado dice qué hay que devolver, y en qué orden.",
    "0.1",
    id="otro-numero-de-resultados",
    reglas=(miscounted_results,),
)
RESULTADOS_EN_OTRO_ORDEN = Error(
    "Resultados en otro orden",
    "El enunciado dice en qué orden van.",
    "0.1",
    id="resultados-en-otro-orden",
)
TUPLA_SIN_ABRIR = Error(
    "Varios resultados tomados por uno",
    "Muchas rutinas de NumPy devuelven varias cosas a la vez, y hay que elegir la que se necesita.",
    "0.1",
    id="tupla-sin-abrir",
)


@rule(once=True)
def discarded(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for lost in scene.trace.steps:
        is_alone = isinstance(scene.parent(lost), ast.Expr) and lost.ndim >= 0
        is_pure = isinstance(lost.node, ast.BinOp | ast.Compare) or lost.op in _PURE
        if is_alone and is_pure and lost.live is not lost.first.live:
            return Finding(f"{lost.text} se calcula y no se guarda.", lost)
    return None


RESULTADO_PERDIDO = Error(
    "Un resultado que se pierde",
    "Esa operación no cambia nada: da un valor nuevo, que hay que guardar en una variable.",
    "0.5",
    id="resultado-que-se-pierde",
    reglas=(discarded,),
)
SHUFFLE = Error(
    "shuffle no devuelve nada",
    "shuffle desordena el array que recibe y devuelve None. Lo barajado es el array, y no el "
    "resultado de la llamada.",
    "0.9",
    id="metodo-que-no-devuelve-nada",
    cita=("shuffle",),
)


@rule()
def uncalled(step: TraceStep, scene: MatrixScene) -> Finding | None:
    is_method = isinstance(step.node, ast.Attribute) and callable(step.value) and step.inputs
    is_passed = isinstance(scene.parent(step), ast.keyword) or "map" in scene.uses(step)
    if is_method and not is_passed and not isinstance(step.value, type):
        return Finding(f"{step.text} no se llega a calcular.")
    return None


METODO_SIN_LLAMAR = Error(
    "Un método sin llamar",
    "Operas con el método, y no con su resultado: faltan los paréntesis que lo llaman.",
    "0.2",
    id="metodo-sin-llamar",
    reglas=(uncalled,),
)


@rule("Tuple", "List", shown_by=_MISCOUNTED)
def decimal_comma(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not scene.fails_by(*_MISCOUNTED, Defecto.FORMA, Defecto.EXCEPCION):
        return None
    text = ast.get_source_segment("\n".join(scene.code.lines), step.node) or ""
    outer = re.sub(r"(?<=.)[\[(].*?[\])]", "", text)
    found = re.search(r"(?<![\w.])\d+,\d+(?![\w.])", outer)
    # [1,2] is a decimal only beside commas that have their space; 1,8 is one without brackets.
    is_bare = (
        step.op == "Tuple" and text[:1] != "(" and not isinstance(scene.parent(step), ast.expr)
    )
    if found and (", " in outer or is_bare):
        return Finding(f"Python lee «{found[0]}» como dos números.")
    return None


COMA_DECIMAL = Error(
    "Coma en lugar de punto",
    "En Python los decimales se escriben con punto. La coma separa dos valores.",
    "0.1",
    id="coma-decimal",
    reglas=(decimal_comma,),
)


@rule("Subscript", shown_by=tuple(Defecto))
def missing_comma(step: TraceStep, scene: MatrixScene) -> Finding | None:
    text = ast.get_source_segment("\n".join(scene.code.lines), step.node) or ""
    match step.node.slice:
        case ast.Slice(lower=None, upper=None, step=ast.Name() | ast.Call() | ast.BinOp() as jump):
            if step.first.ndim == 2:
                rows = f"una fila de cada {ast.unparse(jump)}"
                return Finding(f"«{text}» no elige columnas: toma {rows}.")
    return None


FALTA_LA_COMA = Error(
    "Falta la coma entre los dos índices",
    "Entre corchetes, la coma separa las filas de las columnas. Sin ella, los dos puntos seguidos "
    "forman una sola rebanada, con salto.",
    "0.2",
    id="falta-la-coma",
    reglas=(missing_comma,),
)


@rule("Mult", "Add")
def list_arithmetic(step: TraceStep, scene: MatrixScene) -> Finding | None:
    rows = [s for s in step.inputs if isinstance(s.value, list) and s.size and s.array.std()]
    repeats = isinstance(step.value, list) and len(rows) == (1 if step.op == "Mult" else 2)
    appends = step.op == "Add" and any(s.op == "List" and len(s.value) == 1 for s in step.inputs)
    if repeats and not appends and scene.fails_by(Defecto.FORMA, Defecto.NUMERO_DE_RESULTADOS):
        return Finding(f"{step.text} da una lista más larga.")
    return None


LISTA_POR_ARRAY = Error(
    "Una lista no es un array",
    "Con listas de Python, + las une y * las repite. Para operar con sus números hace falta un "
    "array.",
    "0.2",
    id="lista-por-array",
    reglas=(list_arithmetic,),
)


@rule("Mult")
def shared_rows(step: TraceStep, scene: MatrixScene) -> Finding | None:
    match step.value:
        case [list() as first, second, *_] if first is second:
            if any(s.live is step.live for s in scene.find("store")):
                return Finding(f"Todas las filas de {step.text} son una sola lista.")
    return None


FILAS_COMPARTIDAS = Error(
    "La misma fila, repetida",
    "Multiplicar una lista de listas no copia la de dentro: al escribir en una fila cambian todas.",
    "0.5",
    id="filas-compartidas",
    reglas=(shared_rows,),
)
PARENTESIS = Error(
    "Faltan los paréntesis",
    "Los productos y las divisiones se hacen antes que la resta, así que solo afectan a la media, "
    "y no a los datos centrados.",
    id="faltan-los-parentesis",
)


@rule("Div")
def bare_denominator(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for product in scene.users[step]:
        is_beside = product.node is scene.parent(step) and isinstance(product.node, ast.BinOp)
        are_lengths = {step.last.origin.op, product.last.origin.op} <= {"norm", "sqrt"}
        if is_beside and product.op == "Mult" and are_lengths:
            return Finding(f"{product.last.text} queda multiplicando.")
    return None


DIVISOR = Error(
    "Un divisor sin paréntesis",
    "En p / a * b, Python divide entre a y después multiplica por b. Así, b no queda en el "
    "denominador.",
    id="divisor-sin-parentesis",
    reglas=(bare_denominator,),
)
MAYOR_O_IGUAL = Error(
    "La igualdad, del lado equivocado",
    "Solo importa cuando los dos valores coinciden: mira si el enunciado admite ese caso.",
    id="mayor-o-igual",
)
