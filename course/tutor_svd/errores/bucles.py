"""Python: loops, indentation and counting from zero."""

import re

from tutor_svd._engine.source import RETURN_IN_LOOP
from tutor_svd.errores.funciones import names_read, names_written
from tutor_svd.errores.vocabulario import *

SANGRIA = Error(
    "La sangría",
    "La sangría decide qué líneas están dentro de un if o de un bucle, y cuáles se ejecutan "
    "después, una sola vez y en todos los casos.",
    "0.1",
    id="sangria",
)


@rule()
def return_in_loop(step: TraceStep, scene: MatrixScene) -> Finding | None:
    statement = scene.parent(step)
    loop = scene.code.parents.get(statement) if isinstance(statement, ast.Return) else None
    if not isinstance(loop, ast.For | ast.While) or statement not in loop.body:
        return None
    skips = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    return None if skips else Finding("El bucle no pasa de su primera vuelta.")


RETURN_EN_EL_BUCLE = Error(
    "return dentro del bucle",
    "return termina la función en el acto, sin dar las vueltas que quedan. La sangría decide qué "
    "líneas están dentro del bucle.",
    "0.1",
    id="return-dentro-del-bucle",
    reglas=(return_in_loop,),
    cita=(RETURN_IN_LOOP,),
)


@rule("Name")
def stale_index(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not isinstance(step.value, int):
        return None
    loops = [node for node in scene.code.nodes if isinstance(node, ast.For)]
    own = [loop for loop in loops if step.node.id in names_written(loop.target)]
    if own and all((loop.end_lineno or 0) < step.node.lineno for loop in own):
        for loop in filter(loops.__contains__, scene.code.loops(step.node)):
            index = getattr(getattr(loop, "target", None), "id", "_")
            if index != "_" and index not in names_read(loop):
                return Finding(f"Este bucle avanza con «{index}», pero dentro usas {step.text}.")
    return None


INDICE_DE_OTRO_BUCLE = Error(
    "El índice de otro bucle",
    "Cuando un bucle termina, su variable se queda con el último valor y ya no cambia.",
    id="indice-de-otro-bucle",
    reglas=(stale_index,),
)


@rule("range", "Name")
def unread_index(step: TraceStep, scene: MatrixScene) -> Finding | None:
    loop = scene.parent(step)
    if not (isinstance(loop, ast.For) and isinstance(loop.target, ast.Name)):
        return None
    index = loop.target.id
    is_over_data = any(s.op in ("len", "shape") for s in ancestors(step.inputs))
    if not is_over_data or index.startswith("_") or index in names_read(loop):
        return None
    around = [other for other in scene.code.loops(loop)[1:] if isinstance(other, ast.For)]
    outer = {name for other in around for name in names_written(other.target)}
    for pick in scene.find("Subscript"):
        if loop in scene.code.loops(pick.node) and outer & names_read(pick.node.slice):
            return Finding(
                f"El bucle avanza con «{index}», pero {pick.text} no cambia.", step, pick
            )
    return None


INDICE_SIN_USAR = Error(
    "Un índice sin usar",
    "Un bucle que recorre los datos solo llega a otros nuevos si lo que hay dentro usa su índice.",
    id="indice-sin-usar",
    reglas=(unread_index,),
)


@rule()
def overwritten_total(step: TraceStep, scene: MatrixScene) -> Finding | None:
    statement = scene.parent(step)
    loop = scene.code.parents.get(statement)
    if not (isinstance(statement, ast.Assign) and isinstance(loop, ast.For)):
        return None
    name = ast.unparse(statement.targets[0])
    if not name.isidentifier() or name in names_read(loop) or step not in scene.flowing:
        return None
    starts = [
        ast.unparse(other.value)
        for other in getattr(scene.code.parents[loop], "body", [])
        if isinstance(other, ast.Assign)
        and other.lineno < loop.lineno
        and ast.unparse(other.targets[0]) == name
    ]
    starts_empty = starts and re.match(r"0(\.0)?$|np\.zeros|\[\]$", starts[-1])
    if starts_empty and names_written(loop.target) & names_read(statement):
        return Finding(f"«{name}» pierde aquí lo que llevaba acumulado.")
    return None


SOLO_LA_ULTIMA_VUELTA = Error(
    "Solo queda la última vuelta",
    "Con =, cada vuelta del bucle borra lo que dejó la anterior. Para acumular, el valor nuevo "
    "debe partir del que había.",
    id="solo-la-ultima-vuelta",
    reglas=(overwritten_total,),
)


@rule("range")
def idle_loop(step: TraceStep, scene: MatrixScene) -> Finding | None:
    loop = scene.parent(step)
    if not isinstance(loop, ast.For) or step.crashed or len(step.value) < 2:
        return None
    fresh: set[str] = set()
    written = names_written(loop)
    for statement in loop.body:
        is_plain = isinstance(statement, ast.Assign) and names_written(statement)
        if not is_plain or names_read(statement) & (written - fresh):
            return None
        fresh |= names_written(statement)
    # Any line of the body may be the one that reads, or writes, the wrong variable.
    body = [s for s in scene.trace.steps if scene.parent(s) in loop.body]
    fact = f"Ninguna vuelta usa lo que calculó la anterior ({', '.join(sorted(fresh))})."
    return Finding(fact, step, *body)


BUCLE_QUE_NO_AVANZA = Error(
    "Un bucle que no avanza",
    "Para que repetir sirva de algo, cada vuelta debe partir de lo que dejó la anterior.",
    id="bucle-que-no-avanza",
    reglas=(idle_loop,),
)


@rule("Slice")
def position_as_count(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for stop in (s.origin for s in step.inputs if s.node is step.node.upper):
        found = stop.first.origin
        while found.op in ("Subscript", "part"):
            found = found.first.origin
        is_last = stop.op == "max" or stop.op == "Subscript" and same(stop.pair[1].array, -1)
        if is_last and found.op in ("where", "nonzero", "flatnonzero") and not step.node.lower:
            return Finding(f"{stop.text} es la posición del último que cumple la condición.", stop)
    return None


DESFASE = Error(
    "Un desfase de una posición",
    "Las posiciones se cuentan desde 0, y una rebanada deja fuera su final.",
    "0.2",
    id="desfase",
    reglas=(position_as_count,),
)


@rule("Add", "Sub", needs=("y",))
def shifted_labels(step: TraceStep, scene: MatrixScene) -> Finding | None:
    y, shift = scene.arguments["y"], step.pair[1]
    if shift.op != "Constant" or shift.value != 1:
        return None
    meets_labels = any(o.origin is y for user in scene.users[step] for o in user.inputs)
    sources = ancestors([step])
    is_label = y in sources and not any(s.op in ("max", "len", "shape", "size") for s in sources)
    if is_label or meets_labels and "Compare" in scene.uses(step):
        return Finding(f"{step.text} corre las clases un lugar.")
    return None


INDICE = DESFASE.como(
    "Índice desplazado",
    "Las clases ya cuentan desde 0, como las filas y las columnas, y tú las desplazas una "
    "posición.",
    reglas=(shifted_labels,),
)
OTRAS_CAPAS = DESFASE.como(
    "Una capa de más o de menos",
    "Python cuenta desde 0, y las rebanadas dejan fuera su final: mira cuántas tomas.",
)
OTROS_COMPONENTES = OTRAS_CAPAS.como("Un componente de más o de menos")
PASO_DE_MAS = DESFASE.como(
    "Un paso de más",
    "Con uno menos ya se cumple. Redondear hacia arriba ya incluye el paso incompleto y, en un "
    "bucle, antes del primer paso llevas 0.",
)
POSICION_POR_VALOR = Error(
    "Confundir una posición con su valor",
    "argmax y argmin dicen dónde está un extremo; max y min, cuánto vale.",
    "0.2",
    id="posicion-por-valor",
)
CONTAR_CON_LEN = Error(
    "Contar con len",
    "len de una máscara cuenta todas sus entradas, y no solo los True.",
    "0.2",
    id="contar-con-len",
    cita=("len", "size"),
)
SUMAR_POR_CONTAR = Error(
    "Sumar en lugar de contar",
    "Sumas los valores que cumplen la condición, y se pide cuántos son.",
    "0.2",
    id="sumar-por-contar",
)
