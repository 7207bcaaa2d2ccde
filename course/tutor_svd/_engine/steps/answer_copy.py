"""A private copy of an answer and its helpers, which can be edited and run on a budget."""

import __future__

import ast
import copy
import inspect
import random
import sys
import time
from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from tutor_svd._engine import source
from tutor_svd._engine.incidents import place
from tutor_svd._engine.patience import OutOfTime, processor_time, tracing, watch_self_jumps

# Effort is counted in lines run, not in seconds, so that a busy machine gives the same message.
_EFFORT = 45_000
_EFFORT_TO_COMPILE = 4  # for each line of text
_EFFORT_TO_CALL = 15
_ENTRIES_PER_LINE = 300
_BYTES_A_VARIABLE = 200_000
_WALL_SECONDS = 3


class AnswerCopy:
    """The answer's function and those that it calls, one after another in a single text."""

    @classmethod
    def of(cls, function: FunctionType, seconds: float = 0, times: int = 1) -> "AnswerCopy | None":
        """With `seconds` of processor, and `times` the usual effort. None if it has no source."""
        return cls(function, seconds, times) if source.definition(function.__code__) else None

    def __init__(self, function: FunctionType, processor_seconds: float, times: int) -> None:
        self.name = function.__code__.co_name
        self.lines: list[str] = []
        self._origins: list[tuple[int, str]] = []
        for helper in source.with_helpers(function).values():
            code = helper.__code__
            if node := source.definition(code):
                lines = source.text_of(code).split("\n")[node.lineno - code.co_firstlineno :]
                self.lines += lines
                self._origins += [(node.lineno + i, node.name) for i in range(len(lines))]
        self.tree = ast.parse("\n".join(self.lines))
        self.nodes = list(ast.walk(self.tree))  # walking is slow, and many rules need it
        definitions = [n for n in self.nodes if isinstance(n, ast.FunctionDef)]
        self.functions = {definition.name for definition in definitions}
        self.definition = next(d for d in definitions if d.name == self.name)
        self.parents = {c: node for node in self.nodes for c in ast.iter_child_nodes(node)}
        outside = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
        names = {node.id for node in self.nodes if isinstance(node, ast.Name)}
        self.globals = {name: outside[name] for name in names & outside.keys()}
        self._allowance = self._effort = _EFFORT * times
        self._deadline = time.monotonic() + _WALL_SECONDS
        self._processor_deadline = processor_time() + processor_seconds

    def renew_effort(self) -> None:
        """For each kind of search, so that one that finds nothing does not starve the next."""
        self._effort = self._allowance

    @property
    def has_effort(self) -> bool:
        return self._effort > 0 and time.monotonic() < self._deadline

    @property
    def is_late(self) -> bool:
        return processor_time() > self._processor_deadline or time.monotonic() > self._deadline

    def number(self, line: int) -> int:
        """The number that a line of this text has in the student's cell."""
        return self._origins[line - 1][0]

    def loops(self, node: Any) -> list[ast.For | ast.While]:
        """Those around the node, from the inside out."""
        outer = self.loops(self.parents[node]) if node in self.parents else []
        return [node, *outer] if isinstance(node, ast.For | ast.While) else outer

    def place(self, *lines: int) -> str:
        *others, last = (str(self.number(line)) for line in lines)
        numbers = f"{', la '.join(others)} y la {last}" if others else last
        return place(numbers, self._origins[lines[0] - 1][1])

    def build(self, code: str | ast.Module, **extra: Any) -> FunctionType:
        self._effort -= _EFFORT_TO_COMPILE * len(self.lines)
        # An edited answer must not write on the notebook's own arrays.
        namespace: dict[str, Any] = extra | {
            name: copy.copy(value) if isinstance(value, np.ndarray | list | dict) else value
            for name, value in self.globals.items()
        }
        exec(compile(code, "<copia>", "exec", __future__.annotations.compiler_flag), namespace)
        return namespace[self.name]

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...], lines: int) -> Any:
        """Raises OutOfTime after that many lines, or fewer if the arguments are large."""
        entries = sum(getattr(argument, "size", 0) for argument in arguments)
        weight, largest = 2 + entries // _ENTRIES_PER_LINE, _BYTES_A_VARIABLE + 100 * entries
        spent = 0

        def watch(frame: FrameType, *_: object) -> Any:
            nonlocal spent
            if time.monotonic() > self._deadline or _may_hang(frame):
                raise OutOfTime
            if frame.f_globals is not function.__globals__:
                return None
            watch_self_jumps(frame)
            spent += weight
            # An edit can make a loop double an array, or square an integer, at every turn.
            if (
                spent > lines
                or max(map(sys.getsizeof, frame.f_locals.values()), default=0) > largest
            ):
                raise OutOfTime
            return watch

        np.random.seed(0)
        random.seed(0)
        try:
            with tracing(watch):
                return function(*arguments)
        finally:
            self._effort -= spent + _EFFORT_TO_CALL * weight


def _may_hang(frame: FrameType) -> bool:
    """LAPACK may never return from an infinity, and lstsq writes on the terminal about a NaN."""
    name = frame.f_code.co_name
    if name not in ("svd", "lstsq", "eigh", "eigvalsh"):
        return False
    matrix = frame.f_locals.get("a", 0)
    return bool(np.isinf(matrix).any() or name == "lstsq" and np.isnan(matrix).any())
