"""What a rule can ask about one failing case: its data, and what each step is and feeds."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tutor_svd._engine.faults import Defecto, Fault
from tutor_svd._engine.steps.trace import Trace, TraceStep, as_floats

CONVERSIONS = ("array", "asarray", "astype", "copy")
# These choose or count: their operand's digits do not reach the result.
_DISCRETE = ("Compare", "len", "shape", "size", "sign", "argmax", "argmin", "argsort", "isclose")
_TURNS_SEEN = 10


def same(a: Any, b: Any, tolerance: float = 1e-9) -> bool:
    """Equal but for round-off and axes of length 1. Zeros would match by chance, so never do."""
    if a is None or b is None or np.size(a) != np.size(b) or not np.size(b):
        return False
    a, b = np.squeeze(a), np.squeeze(b)
    return a.shape == b.shape and bool(abs(a - b).max() < tolerance * abs(b).max())


def ratio(a: Any, b: Any) -> float | None:
    """The c with a = c·b, if there is one and there are enough entries to tell."""
    if a is None or np.size(b) < 2 or np.squeeze(a).shape != np.squeeze(b).shape:
        return None
    c = float(np.vdot(a, b) / np.vdot(b, b))
    return c if same(a, c * b, 1e-7) else None


def ancestors(
    steps: Iterable[TraceStep], through: Callable[[TraceStep], list[TraceStep]] | None = None
) -> set[TraceStep]:
    """The steps and all that they come from, by any input or by those that `through` gives."""
    found, pending = set(), list(steps)
    while pending:
        if (step := pending.pop()) not in found:
            found.add(step)
            pending += through(step) if through else step.inputs
    return found


def digits(step: TraceStep) -> list[TraceStep]:
    """The inputs whose digits pass into the step."""
    if step.op in _DISCRETE:
        return []
    return step.inputs[:1] if step.op == "Subscript" else step.inputs


@dataclass(frozen=True)
class Task:
    """What an exercise tells its rules."""

    given: dict[str, Any]  # the case's arguments, by name
    returns: tuple[str, ...]  # the names of the result's parts
    spare: tuple[str, ...]  # arguments that a right answer can do without
    mistake_ids: frozenset[str]  # those that it lists


class Scene:
    def __init__(self, task: Task, fault: Fault | None, trace: Trace) -> None:
        self.task, self.fault, self.trace, self.code = task, fault, trace, trace.code
        dense = {
            name: v.toarray() if hasattr(v, "toarray") else v for name, v in task.given.items()
        }
        #: The arguments that are numbers, as arrays of floats.
        self.given = {name: a for name, v in dense.items() if (a := as_floats(v)) is not None}
        #: The step by which each argument comes in.
        self.arguments = dict(zip(task.given, trace.arguments, strict=False))
        #: Whether the run came to its end with no error.
        self.has_returned = trace.end is not None and trace.error is None
        ends = [trace.end] if trace.end else trace.steps
        #: Steps whose digits reach the result.
        self.flowing = ancestors(ends, digits)
        #: Steps that have any bearing on it, in order, without a long loop's later turns.
        self.steps: list[TraceStep] = []
        #: For each step, those that take its value.
        self.users: dict[TraceStep, list[TraceStep]] = defaultdict(list)
        changes = [s for s in trace.steps if s.op != "Name" and self.overwrites(s)]
        relevant = ancestors([*ends, *trace.conditions, *changes, *trace.arguments])
        turns: Counter = Counter()
        for step in filter(relevant.__contains__, trace.steps):
            turns[step.node, step.op] += 1
            if turns[step.node, step.op] <= _TURNS_SEEN:
                self.steps.append(step)
            for operand in step.inputs:
                self.users[operand.origin].append(step)

    def has(self, name: str) -> bool:
        """Whether the answer receives a numeric argument of that name."""
        return name in self.given and name in self.arguments

    def fails_by(self, *kinds: Defecto) -> bool:
        return self.fault is not None and self.fault.kind in kinds

    def find(self, *ops: str) -> list[TraceStep]:
        return [step for step in self.steps if step.op in ops]

    def after(self, *steps: TraceStep) -> list[TraceStep]:
        """The steps that depend on these."""
        found = set(steps)
        for later in self.trace.steps:
            if any(s in found or s.op == "row" and s.first in found for s in later.inputs):
                found.add(later)
        return [later for later in self.trace.steps if later in found and later not in steps]

    def uses(self, step: TraceStep) -> set[str]:
        """The operations applied directly to the step's value."""
        return {user.op for user in self.users[step.origin]} - {"Name"}

    def parts(self, step: TraceStep) -> list[TraceStep]:
        """The arrays in the tuple that the step gives."""
        return [s for s in self.trace.steps if s.op == "part" and s.first is step]

    def parent(self, step: TraceStep) -> Any:
        """The piece of code around the step's own."""
        return self.code.parents.get(step.node)

    def overwrites(self, step: TraceStep) -> str | None:
        """The argument that the step changes in place, if any."""
        before = step.first
        if before.live is step.live and isinstance(step.live, np.ndarray):
            for argument in self.trace.arguments:
                is_array = isinstance(argument.live, np.ndarray)
                shared = is_array and np.may_share_memory(step.live, argument.live)
                if shared and step.value.tobytes() != before.value.tobytes():
                    return argument.node.arg
        return None

    @cached_property
    def results(self) -> list[TraceStep]:
        """The parts of what is returned."""
        if not (self.has_returned and self.trace.end):
            return []
        whole = self.trace.end.origin
        several = ("Tuple", "List") if len(self.task.returns) > 1 else ("Tuple",)
        return whole.inputs if whole.op in several else [whole]

    @cached_property
    def skipped_lines(self) -> set[int]:
        kinds = (ast.Assign, ast.AugAssign, ast.Return)
        written = {node.lineno for node in self.code.nodes if isinstance(node, kinds)}
        return written - {step.node.lineno for step in self.trace.steps}
