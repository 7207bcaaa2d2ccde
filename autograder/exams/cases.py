"""Drawing a variant's examples and tests, and proving that they are fair and tell it apart."""

import copy
import hashlib
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from autograder.exams.chance import Azar
from autograder.exams.families import TaskVariant
from autograder.model.exam import Case, Cases
from autograder.model.exam_check import coincide

_EXAMPLES = 2
_ORDINARY_CASES = 6
_DRAWS_OF_EACH_EDGE = 2
_ATTEMPTS = 1000
_NUDGE = 1e-9  # far above rounding error, and far below the check's margin


def draw_cases(variant: TaskVariant, seed: str) -> Cases:
    digest = hashlib.sha256(f"{seed}/{variant.family.name}/{variant.label}".encode()).digest()
    chance = Azar(np.random.PCG64(int.from_bytes(digest)))
    with variant.family.blamed(), np.errstate(all="ignore"):
        return Cases(
            _telling_cases(variant, chance, "ejemplo", _EXAMPLES),
            _telling_cases(variant, chance, "normal", _ORDINARY_CASES),
            [
                _fair_case(variant, chance, kind)
                for kind in variant.edges
                for _ in range(_DRAWS_OF_EACH_EDGE)
            ],
        )


@np.errstate(all="ignore")
def passes(function: Callable[..., Any], cases: Iterable[Case]) -> bool:
    """Whether a function of the course's own gives the expected result in every case."""
    try:
        return all(coincide(function(*copy.deepcopy(c.arguments)), c.expected) for c in cases)
    except Exception:  # such as a sibling that takes other arguments
        return False


def _telling_cases(variant: TaskVariant, chance: Azar, kind: str, count: int) -> list[Case]:
    """Cases that neither a constant nor the solution of another variant passes."""
    siblings = [other for other in variant.family.variants if other is not variant]
    cases = [_fair_case(variant, chance, kind) for _ in range(count)]
    for _ in range(_ATTEMPTS):
        if all(coincide(case.expected, cases[0].expected) for case in cases):
            problem = f"da siempre el mismo resultado en la variante «{variant.label}»"
        elif twin := next((other for other in siblings if passes(other.solve, cases)), None):
            problem = f"da lo mismo en las variantes «{variant.label}» y «{twin.label}»"
        else:
            return cases
        cases = [*cases[1:], _fair_case(variant, chance, kind)]
    raise variant.family.error(problem)


def _fair_case(variant: TaskVariant, chance: Azar, kind: str) -> Case:
    for _ in range(_ATTEMPTS):
        if (drawn := variant.draw_inputs(chance, kind)) is None:
            continue
        inputs = {name: _tidied(variant, name, value) for name, value in drawn.items()}
        result = variant.solve(*copy.deepcopy(list(inputs.values())))
        if isinstance(result, tuple) or np.asarray(result).dtype.kind not in "biuf":
            raise variant.family.error("tiene que devolver un solo número o un solo array")
        case = Case(re.sub("[`$]", "", variant.edges.get(kind, "")), inputs, np.asarray(result))
        if case.expected.size and _is_stable(variant, case, chance):
            return case
    raise variant.family.error(
        f"no consigue entradas con un resultado claro para el caso «{kind}» de «{variant.label}»"
    )


def _tidied(variant: TaskVariant, name: str, value: Any) -> Any:
    """A number or an array that prints without noise such as 0.30000000000000004."""
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise variant.family.error(f"da en «{name}» algo que no es un número ni un array")
    if array.dtype.kind == "f":
        array = np.where(np.abs(array) > 1e-6, array.round(12), array)
    return array if array.ndim else array.item()


def _is_stable(variant: TaskVariant, case: Case, chance: Azar) -> bool:
    """Whether the result is finite and survives a nudge either way, unlike one that rests on a tie.

    If it did not, two right methods could disagree through their rounding errors.
    """
    nudges = [_NUDGE * chance.uniform(-1, 1, np.shape(value)) for value in case.arguments]
    for sign in (1, -1):
        nudged = [
            value * (1 + sign * nudge) if np.asarray(value).dtype.kind == "f" else copy.copy(value)
            for value, nudge in zip(case.arguments, nudges, strict=True)
        ]
        if not coincide(variant.solve(*nudged), case.expected):
            return False
    return True
