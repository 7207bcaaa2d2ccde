"""Rules that name no mistake: they point at the line where what ends up wrong is born."""

import re

from tutor_svd._engine.faults import Shape
from tutor_svd.errores.vocabulario import *

ALLOCATIONS = ("zeros", "ones", "empty", "eye", "identity", "zeros_like", "empty_like", "full")
_SIZING = (*ALLOCATIONS, "Subscript", "reshape", "diag", "mean", "sum", "norm", "std", "var")
_ARITHMETIC = (
    *("Div", "Mult", "MatMult", "Pow", "Add", "Sub", "sqrt", "log", "exp", "arccos", "norm"),
    *("mean", "nanmean", "std", "cov", "corrcoef", "inv", "solve"),
)
_SHAPE_ERROR = r"broadcast|mismatch|aligned|out of bounds|must match|same number of dim|boolean ind"


def is_shape_error(error: BaseException | None) -> bool:
    return error is not None and bool(re.search(_SHAPE_ERROR, str(error)))


def _is_broken(step: TraceStep) -> bool:
    if isinstance(step.value, tuple | list) and step.array is None:
        return any(map(_is_broken, step.inputs))
    return step.array is not None and not np.isfinite(step.array).all()


@rule(once=True)
def nan_is_born(step: TraceStep, scene: MatrixScene) -> Finding | None:
    stops_at_one = re.search("NaN|converge|infinity", str(scene.trace.error or ""))
    if not (scene.fails_by(Defecto.NO_FINITO) or stops_at_one):
        return None
    chain = ancestors([step], lambda s: list(filter(_is_broken, s.inputs)))
    # An argument, a marker such as np.nan, or np.empty may hold one that does no harm.
    computed = (s for s in scene.trace.steps if s in chain and s.op in _ARITHMETIC)
    born = next(filter(_is_broken, computed), None)
    if born is None or any(map(_is_broken, born.inputs)):
        return None
    why = ""
    if born.op == "Div" and born.last.size and not born.last.array.all():
        why = ": el divisor vale 0"
    elif born.op in ("sqrt", "Pow", "log", "arccos") and born.first.size:
        least = born.first.array.min()
        why = f": se calcula con el valor {least:.2g}" if least <= 0 else ""
    return Finding(f"En {born.text} aparece el primer NaN o infinito{why}.", born)


@rule("Name")
def never_assigned(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not step.crashed or not isinstance(scene.trace.error, UnboundLocalError):
        return None
    for test in reversed(scene.trace.conditions):
        inside = (node for node in ast.walk(scene.parent(test)) if isinstance(node, ast.Name))
        if any(node.id == step.node.id and isinstance(node.ctx, ast.Store) for node in inside):
            return Finding(f"De esta línea depende que {step.text} reciba un valor.", test)
    return None


def _shaper(step: TraceStep) -> TraceStep:
    """Back through the steps that only pass a shape on."""
    while True:
        operands = step.inputs[:1] if step.op == "Subscript" else step.inputs
        alike = [
            s for s in operands if s.ndim >= 0 and s.shape == step.shape and s.op != "Constant"
        ]
        if not alike or step.op in ("T", "MatMult", "part", "reshape"):
            return step
        step = alike[-1 if step.op == "helper" else 0]


@rule()
def shapes_clash(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not step.crashed or not is_shape_error(scene.trace.error):
        return None
    operands = [p for s in step.inputs for p in (s.inputs if s.op in ("Tuple", "List") else [s])]
    arrays = {s.text: s for s in operands if s.ndim > 0 and isinstance(s.value, np.ndarray)}
    shapes = "; ".join(f"{text} tiene forma {s.shape}" for text, s in arrays.items())
    for born in map(_shaper, arrays.values()):
        if born.op in ALLOCATIONS and born.node.lineno != step.node.lineno:
            there, here = (scene.code.number(s.node.lineno) for s in (born, step))
            has_own_size = step.op == "store" and re.match(r"[^=]*(\w:|:\w)", step.text)
            if has_own_size:
                return Finding(f"{shapes}. El array se crea en la línea {there}.")
            fact = f"O este tamaño, o el uso que le das en la línea {here}, está mal: {shapes}."
            return Finding(fact, born)
    return Finding(f"{shapes}.") if arrays else None


def _misshapen(scene: MatrixScene) -> tuple[TraceStep, Shape] | None:
    """The part of the result that has the wrong shape, and the shape that was asked for."""
    wrong = scene.fault.shape if scene.fault else None
    if wrong is None:
        return None
    parts = dict(zip(scene.task.returns, scene.results, strict=False))
    candidates = [parts[wrong.part]] if wrong.part in parts else scene.results
    return next(
        ((s, wrong.asked) for s in candidates if s.ndim >= 0 and s.shape == wrong.found), None
    )


def _size_of(step: TraceStep) -> str:
    return f"tiene forma {step.shape}" if step.ndim else "es un solo número"


def _needs_only_finishing(wrong: TraceStep, asked: Shape, scene: MatrixScene) -> bool:
    """Whether turning, trimming or swapping what is returned would give it its shape."""
    shape, born = wrong.shape, _shaper(wrong).op
    is_long = len(shape) == len(asked) and all(
        a >= (b or 0) for a, b in zip(shape, asked, strict=True)
    )
    is_uncut = is_long and born in ("part", *DECOMPOSITIONS)
    is_a_square_of_it = shape == asked * 2 and born != "diag"
    others = [part.shape for part in scene.results if part.ndim >= 0]
    return asked in (shape[::-1], *others) or is_a_square_of_it or is_uncut


def _is_size_or_positions(variable: TraceStep, born: TraceStep) -> bool:
    """Whether it is an integer, or the array of positions with which `born` picks its entries."""
    is_index = born.op == "Subscript" and variable is not born.first.origin
    is_positions = is_index and variable.dtype.kind == "i" and variable.op != "argument"
    return isinstance(variable.value, int | np.integer) or is_positions


@rule(once=True)
def shape_is_chosen(step: TraceStep, scene: MatrixScene) -> Finding | None:
    misshapen = _misshapen(scene)
    if not misshapen or _needs_only_finishing(*misshapen, scene):
        return None
    born = _shaper(misshapen[0])
    if born.op not in _SIZING:
        return None
    # Also where the variables that give it its size got their values.
    variables = born.sources if born.op in (*ALLOCATIONS, "Subscript") else []
    sizes = [s for s in variables if _is_size_or_positions(s, born) and s.op != "row"]
    fact = f"Lo que sale de {born.text} {_size_of(born)}, y así llega al resultado."
    return Finding(fact, born, *sizes)


@rule(once=True, only_unnamed=True)
def shape_is_kept(step: TraceStep, scene: MatrixScene) -> Finding | None:
    misshapen = _misshapen(scene)
    if not misshapen or (born := _shaper(misshapen[0])).op == "argument":
        return None
    fact = f"Lo que sale de {born.text} {_size_of(born)}, y lo devuelves con esa forma."
    return Finding(fact, step, born)


@rule(once=True)
def shape_is_unfinished(step: TraceStep, scene: MatrixScene) -> Finding | None:
    misshapen = _misshapen(scene)
    if misshapen and _needs_only_finishing(*misshapen, scene):
        return Finding(f"{misshapen[0].text} {_size_of(misshapen[0])}.")
    return None
