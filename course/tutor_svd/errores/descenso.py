"""Gradient descent: the step, the error, and when to stop.

The rules read the arguments X, Z, W or W0, eta and, for mini-batches, tam.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tutor_svd.errores.vocabulario import *

_COPIES = ("Name", "argument", "store", "append")
_PROBLEM = ("X", "Z")
_DESCENT = (*_PROBLEM, "eta")


class FirstStep(NamedTuple):
    W: np.ndarray  # the starting weights
    residual: np.ndarray  # theirs, on the first batch
    direction: np.ndarray  # Xᵀ times it


class _Update(NamedTuple):
    step: TraceStep
    size: float | None  # how many right steps it is worth, if it goes along their line


class _Measure(NamedTuple):
    step: TraceStep
    is_of_start: bool  # whether it measures the starting weights
    size: float  # how many times their mean squared error it is


def first_step(scene: MatrixScene) -> FirstStep:
    given = scene.given
    rows = slice(int(given["tam"]) if "tam" in given else None)
    X, Z = given["X"][rows], given["Z"][rows]
    W = given.get("W0", given.get("W", np.zeros((X.shape[1], Z.shape[1]))))
    return FirstStep(W, Z - X @ W, X.T @ (Z - X @ W))


def _first_update(scene: MatrixScene) -> _Update | None:
    """The step that first moves the weights."""
    W, _, direction = first_step(scene)
    moves = [
        _Update(s, ratio(s.array.reshape(W.shape) - W, scene.given["eta"] * direction))
        for s in scene.trace.steps
        if s.op in ("Add", "Sub", "store") and s.size == W.size > 1
    ]
    along = [move for move in moves if move.size]
    exact = [move for move in along if same(move.size, 1, 1e-6)]
    astray = [move for move in moves if any(same(s.array, W) for s in move.step.inputs)]
    return next(iter(exact or along or astray), None)


def _where_factor_enters(
    step: TraceStep, base: np.ndarray, plain: tuple[float, ...], scene: MatrixScene
) -> TraceStep:
    """The first step towards this one that is `base` times something other than ±`plain`."""
    for source in filter(ancestors([step]).__contains__, scene.steps):
        factor = ratio(source.array, base)
        if factor and not any(same(abs(factor), c, 1e-6) for c in plain):
            return source
    return step


def _where_sign_turns(update: TraceStep, scene: MatrixScene) -> list[TraceStep]:
    """The subtraction that makes the residual, whose order is the step's other sign."""
    residual = first_step(scene).residual
    sources = filter(ancestors([update]).__contains__, scene.find("Sub"))
    return [s for s in sources if same(s.array, residual) or same(s.array, -residual)][:1]


@rule(once=True, needs=_DESCENT, digits_only=True)
def uphill(step: TraceStep, scene: MatrixScene) -> Finding | None:
    update = _first_update(scene)
    if update and update.size and update.size < 0:
        fact = "Los pesos se mueven hacia donde el error crece."
        return Finding(fact, update.step, *_where_sign_turns(update.step, scene))
    return None


CUESTA_ARRIBA = Error(
    "Un paso cuesta arriba",
    "Así el error aumenta. El paso debe acercar XW a Z, y su sentido depende de dos signos: el del "
    "residuo y el de la corrección.",
    "5.2",
    id="paso-cuesta-arriba",
    reglas=(uphill,),
)


@rule(once=True, needs=_DESCENT, digits_only=True)
def scaled_step(step: TraceStep, scene: MatrixScene) -> Finding | None:
    update = _first_update(scene)
    if not (update and update.size) or update.size < 0 or same(update.size, 1, 1e-6):
        return None
    plain = (1, float(scene.given["eta"]))
    blamed = _where_factor_enters(update.step, first_step(scene).direction, plain, scene)
    fact = f"Tu paso tiene la dirección correcta, pero mide {update.size:.3g} veces lo que debe."
    return Finding(fact, blamed)


OTRO_PASO = Error(
    "El paso, con otro factor",
    "La regla delta del curso suma sobre las observaciones, y no lleva más factor que η.",
    "5.3",
    id="paso-con-otro-factor",
    reglas=(scaled_step,),
)
SIN_TASA = OTRO_PASO.como(
    "Falta la tasa", "Sumas ΔW entera, y solo se avanza la fracción η.", "5.2"
)
FACTOR_DE_MAS = OTRO_PASO.como(
    "Un factor de más",
    "La dirección es la buena, pero la longitud no: la regla delta no lleva ningún 2 ni se divide "
    "por el número de datos.",
    "5.3",
)
SOLO_LA_CORRECCION = Error(
    "Solo la corrección",
    "Has calculado cuánto cambian los pesos. Se piden los pesos que quedan tras el cambio.",
    "5.2",
    id="solo-la-correccion",
)
SALIDAS_POR_RESIDUOS = Error(
    "Las salidas en lugar de los residuos",
    "Has multiplicado Xᵀ por Z. La corrección se calcula con lo que falta por explicar.",
    "5.3",
    id="salidas-por-residuos",
)


@rule(once=True, needs=_DESCENT, omission=True)
def step_astray(step: TraceStep, scene: MatrixScene) -> Finding | None:
    """Names nothing: it follows a step in the wrong direction back to where it is made."""
    found = _first_update(scene)
    if found is None or found.size:
        return None
    update, (W, residual, _) = found.step, first_step(scene)
    Z = scene.given["Z"][: len(residual)]
    for s in filter(ancestors([update]).__contains__, scene.steps):
        is_known = any(ratio(s.array, form) for form in (residual, Z, Z - residual))
        compares = any(same(o.array, Z) or ratio(o.array, residual) for o in s.inputs)
        if s.shape == Z.shape and s.op != "MatMult" and compares and not is_known:
            return Finding(f"{s.text} no es el residuo de los pesos de partida.", s)
    if update.op == "store":
        others = (s for s in update.sources if s.ndim > 0 and not same(s.array, W))
        fact = "Los pesos que van saliendo no son los de un paso de la regla delta."
        return Finding(fact, update, *others)
    change = next((s for s in update.inputs if not same(s.array, W)), update).origin
    while change.op in ("Mult", "Div", "USub", "helper", "array"):
        inner = [s for s in change.inputs if ratio(s.array, change.array)]
        if not inner:
            break
        change = inner[-1].origin
    fact = "La corrección que sale de aquí no tiene la dirección de la regla delta."
    return Finding(fact, change)


@rule(once=True, needs=(*_PROBLEM, "W"), digits_only=True)
def scaled_gradient(step: TraceStep, scene: MatrixScene) -> Finding | None:
    _, residual, direction = first_step(scene)
    size = ratio(step.array, -2 * direction / residual.size)
    if not size or same(size, 1, 1e-4):
        return None
    blamed = _where_factor_enters(step.origin, direction, (1, 2, 2 / residual.size), scene)
    signs = _where_sign_turns(step, scene) if size < 0 else []
    return Finding(f"Tu resultado es el gradiente multiplicado por {size:.3g}.", blamed, *signs)


OTRO_GRADIENTE = Error(
    "El gradiente, con otro factor",
    "El gradiente apunta hacia donde el error crece. Deriva el cuadrado, y cuenta entre cuántas "
    "entradas se promedia.",
    "5.3",
    id="gradiente-con-otro-factor",
    reglas=(scaled_gradient,),
)


def _measures(scene: MatrixScene) -> Iterator[_Measure]:
    """Each number that measures the residual of some weights that the answer has had."""
    X, Z, W = scene.given["X"], scene.given["Z"], first_step(scene).W
    weights = [W] + [s.array for s in scene.find("Add", "Sub", "store") if s.shape == W.shape]
    means = np.array([np.mean((Z - X @ w) ** 2) for w in weights])[:, None]
    n, q = Z.shape
    sizes = means * [1, q, n, n * q, n * q / X.size, n * q / max(n - 1, 1)]
    forms = np.hstack([sizes, sizes / 2, np.sqrt(sizes)])
    for step in scene.steps:
        if step.op not in _COPIES and step.size == 1 and not isinstance(step.value, list):
            number = step.array.item()
            for which in np.nonzero(abs(forms - number) < 1e-9 * forms)[0][:1]:
                yield _Measure(step, which == 0, number / means[which, 0])


@rule(once=True, needs=_PROBLEM, omission=True, digits_only=True, shown_by=(Defecto.VALOR_INICIAL,))
def other_error(step: TraceStep, scene: MatrixScene) -> Finding | None:
    measures = list(_measures(scene))
    measuring = {measure.step for measure in measures}
    for error, _, size in measures:
        users = [user for user in scene.users[error] if user.op != "Name"]
        goes_on = any(u in measuring or u.op in ("Add", "Div", "Mult", "Pow") for u in users)
        goes_on = goes_on or any(s.op in ("sum", "mean") for s in scene.after(error))
        is_plain_mean = error.op == "mean" and error.first.shape == scene.given["Z"].shape
        if not (goes_on or is_plain_mean or same(size, 1, 1e-6)) and error in scene.flowing:
            while error.op == "helper":
                error = error.last.origin
            return Finding(f"Este número es {size:.3g} veces el error cuadrático medio.", error)
    return None


OTRO_ERROR = Error(
    "Otro error en lugar del medio",
    "El error cuadrático medio es la media de los cuadrados de todas las entradas del residuo, sin "
    "raíces ni otros factores.",
    "5.3",
    id="otro-error-que-el-medio",
    reglas=(other_error,),
)
SOLO_POR_FILAS = OTRO_ERROR.como(
    "Dividir solo por las filas",
    "Con varias salidas hay más residuos que observaciones, y la media es sobre todos ellos.",
    "5.3",
    reglas=(),
)


@rule("sum", "mean", "Add", needs=_PROBLEM)
def signed_sum(step: TraceStep, scene: MatrixScene) -> Finding | None:
    residual = first_step(scene).residual
    added = step.last if step.op == "Add" else step.first
    forms = [sign * r for r in (residual, residual[-1]) for sign in (1, -1)]
    is_signed = any(same(added.array, form) for form in forms) and step.size < residual.size
    is_by_chance = any(s.op == "Pow" for s in ancestors([added]))
    if is_signed and not is_by_chance and step in scene.flowing:
        return Finding(f"Sumas {added.text} con sus signos.")
    return None


SUMAR_CON_SIGNOS = Error(
    "Sumar antes de elevar al cuadrado",
    "Los residuos positivos y negativos se compensan. El cuadrado es de cada entrada.",
    "5.1",
    id="sumar-con-signos",
    reglas=(signed_sum,),
)


@rule("append", "store", needs=(*_DESCENT, "W0"))
def no_initial_error(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if step.ndim != 1 or not scene.fails_by(Defecto.VALOR_INICIAL):
        return None
    kept, update = [m for m in _measures(scene) if m.step in scene.flowing], _first_update(scene)
    if not kept or update is None or any(measure.is_of_start for measure in kept):
        return None
    first, order = kept[0].step, scene.trace.steps.index
    records = any(s.origin in (first, *scene.after(first)) for s in step.inputs)
    opens_the_list = any(same(step.array[:1], measure.step.array) for measure in kept)
    if records and opens_the_list and order(update.step) < order(first):
        return Finding("El primer error que guardas es el de los pesos ya movidos.")
    return None


SIN_ERROR_INICIAL = Error(
    "Falta el error inicial",
    "La lista empieza con el error de W0, antes de dar ningún paso.",
    "5.4",
    id="falta-el-error-inicial",
    reglas=(no_initial_error,),
)


@rule("Compare", needs=(*_PROBLEM, "tol"))
def other_stop(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for limit, other in (step.pair, step.pair[::-1]):
        if limit.origin is scene.arguments["tol"]:
            source = other.origin
            while source.op in ("abs", "max", "float"):
                source = source.first.origin
            is_error = any(same(other.array, measure.step.array) for measure in _measures(scene))
            if source.op == "Sub" or source.op == "norm" and not is_error:
                return Finding(f"Comparas tol con {other.text}.")
    return None


OTRA_PARADA = Error(
    "Otro criterio de parada",
    "Aquí la tolerancia es para el error mismo: no para lo que cambia, ni para el tamaño del paso.",
    "5.4",
    id="otro-criterio-de-parada",
    reglas=(other_stop,),
)


@rule("Add", "Sub", needs=_PROBLEM)
def stale_residual(step: TraceStep, scene: MatrixScene) -> Finding | None:
    turns = [s for s in scene.find(step.op) if s.node is step.node]
    if len(turns) < 2 or step is not turns[0] or step.shape != first_step(scene).W.shape:
        return None
    weights, change = turns[1].pair
    if same(step.array, weights.array) and same(step.last.array, change.array, 1e-13):
        return Finding(f"{step.last.text} vale lo mismo en todas las vueltas.")
    return None


RESIDUO_VIEJO = Error(
    "Un residuo que no se actualiza",
    "Repites siempre el primer paso. El residuo depende de los pesos, y el tuyo sigue siendo el de "
    "los iniciales.",
    "5.4",
    id="residuo-sin-actualizar",
    reglas=(stale_residual,),
)


@rule("Add", "Sub")
def never_reset(step: TraceStep, scene: MatrixScene) -> Finding | None:
    inner, total = scene.parent(step), step.first
    outer, start = scene.code.parents.get(inner), total.origin
    if not (isinstance(inner, ast.For) and isinstance(outer, ast.For | ast.While)):
        return None
    is_zeroed = start.op in ("zeros", "zeros_like", "Constant") and start.node.lineno < outer.lineno
    is_weights = "MatMult" in scene.uses(start) or step.ndim < 1
    names = (node for node in ast.walk(outer) if isinstance(node, ast.Name))
    later = {node.id for node in names if node.lineno > (inner.end_lineno or 0)}
    if is_zeroed and not is_weights and getattr(total.node, "id", None) in later:
        return Finding(f"{total.text} solo se pone a cero aquí.", start)
    return None


SUMA_ARRASTRADA = Error(
    "Una suma que no vuelve a cero",
    "La corrección de cada paso se calcula de nuevo: no debe arrastrar la de los anteriores.",
    "5.4",
    id="suma-que-no-vuelve-a-cero",
    reglas=(never_reset,),
)


@rule("exp", "tanh", "log", "sign", digits_only=True)
def activation(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if step.ndim > 0 and step in scene.flowing:
        return Finding(f"El resultado pasa por {step.text}.")
    return None


NO_LINEAL = Error(
    "Un modelo que no es lineal",
    "Aquí la predicción es XW, sin más: no hay función de activación ni probabilidades.",
    "5.1",
    id="modelo-no-lineal",
    reglas=(activation,),
)
