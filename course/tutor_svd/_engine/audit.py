"""Find the symptoms and rules of an exercise that cannot work, before a student meets them."""

import ast
import builtins
import inspect
import symtable
from collections.abc import Iterator
from dataclasses import replace
from types import FunctionType, ModuleType

from tutor_svd._engine.door import LocalDoor, notebook_undisturbed
from tutor_svd._engine.exercise import Exercise
from tutor_svd._engine.faults import Defecto, Fault
from tutor_svd._engine.inspection import scene_of
from tutor_svd._engine.judging import VISIBLE_SEED, attempt, cases_for
from tutor_svd._engine.steps.answer_copy import AnswerCopy
from tutor_svd._engine.steps.trace import Tracer
from tutor_svd._engine.strictness import BrokenDiagnosis, strict_diagnosis

_CASES_TRIED = 3
_PRETENDED = Fault(Defecto.VALOR, "(fallo fingido)")


def undefined_names(module: ModuleType) -> list[str]:
    """What the module's functions use and does not exist, such as eigval or np.linalg.eigval."""
    text = inspect.getsource(module)
    known = vars(builtins) | vars(module)
    missing = {name for name in _globals(symtable.symtable(text, "", "exec")) if name not in known}
    nodes = list(ast.walk(ast.parse(text)))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    unshadowed = {name: value for name, value in known.items() if name not in variables}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            owner = _module_named(node.value, unshadowed)
            if owner and not hasattr(owner, node.attr):
                missing.add(ast.unparse(node))
    return sorted(missing)


def _globals(scope: symtable.SymbolTable) -> Iterator[str]:
    used = (symbol for symbol in scope.get_symbols() if symbol.is_referenced())
    yield from (symbol.get_name() for symbol in used if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals(inner)


def _module_named(node: ast.expr, known: dict[str, object]) -> ModuleType | None:
    value = None
    if isinstance(node, ast.Name):
        value = known.get(node.id)
    elif isinstance(node, ast.Attribute):
        value = getattr(_module_named(node.value, known), node.attr, None)
    return value if isinstance(value, ModuleType) else None


@notebook_undisturbed()
@strict_diagnosis()
def broken_recognisers(exercise: Exercise, solution: FunctionType) -> list[str]:
    """A sentence for each symptom or rule that raises on a right answer, taken as failed."""
    cases = cases_for(exercise, VISIBLE_SEED)[:_CASES_TRIED]
    failed = [replace(attempt(exercise, LocalDoor(solution), c), fault=_PRETENDED) for c in cases]
    failed = [replace(a, valores=exercise.values_of(exercise, a)) for a in failed]
    found = []
    for mistake in exercise.errores:
        try:
            if mistake.sintoma:
                mistake.sintoma(failed)
        except BrokenDiagnosis as error:
            found.append(f"El síntoma de «{mistake.nombre}» falla con {error}.")
    if code := AnswerCopy.of(solution):
        scene = scene_of(exercise, Tracer(code), 0, None)
        for rule in exercise.rules.values():
            try:
                rule.apply(scene)
            except BrokenDiagnosis as error:
                found.append(f"La regla {rule.name} falla con {error}.")
    return found
