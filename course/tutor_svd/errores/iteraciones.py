"""Methods that repeat a step: power iteration, deflation and completing a matrix."""

import re

from tutor_svd.errores.vocabulario import *


@rule(
    *("permutation", "shuffle", "sample", "choice", "randint", "integers"),
    *("rand", "randn", "random", "normal", "standard_normal"),
)
def unasked_chance(step: TraceStep, scene: MatrixScene) -> Finding | None:
    return Finding(f"{step.text} decide al azar.")


AZAR = Error(
    "Azar que no se pide",
    "El enunciado fija el orden y el punto de partida: el resultado no debe depender de un sorteo.",
    id="azar-que-no-se-pide",
    reglas=(unasked_chance,),
)


@rule("MatMult", needs=(TABLE,))
def one_way(step: TraceStep, scene: MatrixScene) -> Finding | None:
    products = scene.find("MatMult")
    repeats = sum(s.node is step.node for s in products) > 1 or step.crashed
    # A vector on the left of the matrix is another way to write its transpose.
    are_forward = all(len(s.inputs) == 2 and s.first.ndim != 1 for s in products if s.ndim != 0)
    transposes = [s for s in ancestors(product.first for product in products) if s.op == "T"]
    is_turned = any(s.shape[::-1] == scene.table.shape for s in transposes)
    is_turned = is_turned or any(hasattr(s.value, "toarray") for s in scene.find("T"))
    unrun = "".join(scene.code.lines[n - 1] for n in scene.skipped_lines)
    may_turn = re.search(r"\.T\b|transpose", unrun) or scene.find("swapaxes", "einsum")
    if repeats and are_forward and not is_turned and not may_turn:
        return Finding("En ningún paso interviene la traspuesta.", products[0])
    return None


SIN_VUELTA = Error(
    "Falta la vuelta por Aᵀ",
    "Multiplicar solo por A busca autovectores, y exige una matriz cuadrada. Cada paso hacia un "
    "vector singular es de ida y vuelta.",
    "7.2",
    id="falta-la-vuelta",
    reglas=(one_way,),
)


@rule("MatMult")
def unbounded_power(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for loop in scene.code.loops(step.node)[:1]:
        inside = set(ast.walk(loop))
        may_normalise = any(s.node in inside for s in scene.find("Div", "qr", "helper"))
        last = next(s for s in reversed(scene.trace.steps) if s.node is step.node)
        if not may_normalise and last.size and not 1e-99 < abs(last.array).max() < 1e99:
            fact = "La longitud del vector se sale de escala, vuelta tras vuelta."
            return Finding(fact, step, *(s for s in last.sources if s.node in inside))
    return None


ITERAR_SIN_NORMALIZAR = Error(
    "Iterar sin normalizar",
    "Cada paso multiplica la longitud del vector por σ₁², y tras muchos ya no cabe en un float.",
    "7.2",
    id="iterar-sin-normalizar",
    reglas=(unbounded_power,),
)


def _is_not_unit(vector: TraceStep) -> bool:
    return vector.ndim == 1 and not same(np.linalg.norm(vector.array), 1, 1e-6)


@rule("Sub", needs=(TABLE,))
def wrong_layer(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if {operand.shape for operand in step.pair} != {scene.table.shape}:
        return None
    rest, layer = (operand.array for operand in step.pair)
    v = layer[abs(layer).sum(axis=1).argmax()]
    if not same(np.outer(layer @ v, v) / (v @ v), layer):
        return None
    size = np.linalg.norm(layer @ v) / np.linalg.norm(rest @ v)
    if abs(size - 1) > 0.01:
        # A factor such as U[:, i] leads to the line that wrote it in its matrix.
        outers = (s for s in (step.last, *step.last.inputs) if s.op == "outer")
        picked = [s for outer in outers for s in outer.inputs if s.op == "Subscript"]
        long = [s for s in step.last.sources if _is_not_unit(s)]
        long += [s.first.origin for s in picked if _is_not_unit(s)]
        return Finding(f"Restas {size:.3g} veces lo que hay en esa dirección.", step, *long)
    return None


OTRA_CAPA_RESTADA = Error(
    "La capa restada no es la hallada",
    "Tras restar σuvᵀ, con u y v unitarios, al resto no debe quedarle nada en la dirección de v.",
    "7.3",
    id="otra-capa-restada",
    reglas=(wrong_layer,),
)


@rule("svd", needs=(TABLE,))
def completed_centred(step: TraceStep, scene: MatrixScene) -> Finding | None:
    known, M = ~np.isnan(scene.table), step.first
    if M.shape != known.shape or same(M.array[known], scene.table[known]):
        return None
    sources = ancestors([M], digits)
    for shift in [s for s in scene.find("Sub") if s in sources and s.ndim == 2][:1]:
        if any("mean" in s.op for s in ancestors([shift.last], digits)):
            return Finding("Lo que descompones ya no tiene las entradas conocidas de A.", shift)
    return None


CENTRAR_AL_COMPLETAR = Error(
    "Centrar antes de completar",
    "El rango k es el de la matriz tal como llega. Al restarle unas medias se aproxima otra, y el "
    "relleno acaba en otros valores.",
    "7.5",
    id="centrar-al-completar",
    reglas=(completed_centred,),
)


@rule("svd", omission=True)
def one_round(step: TraceStep, scene: MatrixScene) -> Finding | None:
    may_repeat = scene.code.loops(step.node) or scene.find("helper") or len(scene.find("svd")) > 1
    return None if may_repeat else Finding("Esta SVD se calcula una sola vez.")


POCAS_VUELTAS = Error(
    "Pocas vueltas",
    "Cada aproximación mejora el relleno, y con él cambia la siguiente.",
    "7.5",
    id="pocas-vueltas",
    reglas=(one_round,),
)
