"""Run an answer once, and record the value of each expression and which others it came from."""

import ast
import copy
import numbers
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np

from tutor_svd._engine.patience import OutOfTime
from tutor_svd._engine.steps.answer_copy import AnswerCopy

_MOST_STEPS = 4_000
_LARGEST_COPY = 2_000
# Functions that do the same as an operator, or as another function.
_SYNONYMS = {
    **dict.fromkeys(("dot", "matmul"), "MatMult"),
    **dict.fromkeys(("power", "square", "pow"), "Pow"),
    **dict.fromkeys(("divide", "true_divide", "reciprocal"), "Div"),
    **dict.fromkeys(("around", "rint"), "round"),
    **{"multiply": "Mult", "subtract": "Sub", "add": "Add", "transpose": "T", "average": "mean"},
    **{"amax": "max", "amin": "min", "absolute": "abs", "fabs": "abs", "negative": "USub"},
}


def as_floats(value: Any) -> Any:
    """The value as an array of floats, or None if it is not numeric."""
    if not isinstance(value, np.ndarray | np.generic | numbers.Number | list | tuple):
        return None
    try:
        array = np.asarray(value)
    except Exception:  # rows of different lengths, or entries that refuse to be converted
        return None
    return array.real.astype(float, copy=False) if array.dtype.kind in "biufc" else None


@dataclass(eq=False)
class TraceStep:
    """One evaluation of an expression, with its value and the steps that it came from.

    `op` is the name of the function or attribute, or else the class of the operator or the node
    in `ast` (Mult, Compare, Name…). It is "store" for `A[i] = …`, "part" for an array in a tuple,
    "helper" for a call to the student's own function, and "argument" for what the answer receives.
    """

    node: Any
    op: str
    value: Any = None
    inputs: list["TraceStep"] = field(default_factory=list)  # the operands first, in order
    live: Any = None  # the object itself, which may have changed since
    crashed: bool = False

    @cached_property
    def array(self) -> Any:
        """The value as an array of floats, or None."""
        return as_floats(self.value)

    @property
    def ndim(self) -> int:
        """The number of axes, or -1 if the value is not numeric."""
        return -1 if self.array is None else self.array.ndim

    @property
    def shape(self) -> tuple[int, ...]:
        return () if self.array is None else self.array.shape

    @property
    def size(self) -> int:
        return 0 if self.array is None else self.array.size

    @property
    def dtype(self) -> Any:
        """NumPy's type of the value itself, or that of objects if it has none."""
        is_numpy = isinstance(self.value, np.ndarray | np.generic)
        return self.value.dtype if is_numpy else np.dtype(object)

    @property
    def first(self) -> "TraceStep":
        """The first input, or NO_STEP."""
        return self.inputs[0] if self.inputs else NO_STEP

    @property
    def last(self) -> "TraceStep":
        """The last input, or NO_STEP."""
        return self.inputs[-1] if self.inputs else NO_STEP

    @property
    def pair(self) -> tuple["TraceStep", "TraceStep"]:
        """The two inputs, or NO_STEP twice if there are more or fewer."""
        return (self.first, self.last) if len(self.inputs) == 2 else (NO_STEP, NO_STEP)

    @property
    def text(self) -> str:
        text = self.node.arg if self.op == "argument" else ast.unparse(self.node)
        return f"«{text}»" if len(text) < 60 else f"«{text[:55]}…»"

    @property
    def origin(self) -> "TraceStep":
        """For a variable, the step that gave it its value."""
        return self.inputs[0].origin if self.op == "Name" and self.inputs else self

    @property
    def sources(self) -> list["TraceStep"]:
        """Where the variables written in this step got their values."""
        if self.op == "Name":
            return [self.origin]
        return [source for step in self.inputs for source in step.sources]

    def keyword(self, name: str, position: int = 99) -> Any:
        """The value of a call's argument, or None."""
        nodes = [k.value for k in getattr(self.node, "keywords", ()) if k.arg == name]
        found = [step for step in self.inputs if step.node in nodes]
        plain = len(self.inputs) - len(getattr(self.node, "keywords", ()))
        return next((s.value for s in found or self.inputs[position:plain]), None)


#: Stands for an input that is not there, so that a rule need not count them first.
NO_STEP = TraceStep(ast.Constant(None, lineno=0), "")


class Trace:
    """`steps` are in order. `end` is the result or the operation that raised; None if cut short."""

    def __init__(self, tracer: "Tracer", arguments: tuple[Any, ...]) -> None:
        self.code, self._nodes = tracer.code, tracer.nodes
        self._bound = tracer.bound
        self.steps: list[TraceStep] = []
        self.conditions: list[TraceStep] = []
        self.end: TraceStep | None = None
        self.error: BaseException | None = None
        self._pending: list[TraceStep] = []
        self._opened: list[tuple[int, int]] = []
        self._makers: dict[int | str, TraceStep] = {}  # by the object's id; numbers, by name
        copies = copy.deepcopy(arguments)
        for node, value in zip(tracer.code.definition.args.args, copies, strict=False):
            self._makers[node.arg] = self._add(node, "argument", value, [])
        self.arguments = list(self.steps)
        function = tracer.code.build(tracer.tree, _open_=self._open, _close_=self._close)
        try:
            tracer.code.run(function, copies, 10 * _MOST_STEPS)
            self.end = self._pending[-1] if self._pending else None
        except OutOfTime:
            pass
        except (Exception, SystemExit) as error:
            self.error = error
            if self._opened:
                index, start = self._opened[-1]
                node, inputs = self._nodes[index], self._pending[start:]
                self.end = TraceStep(
                    node, self._operation(node, inputs), None, inputs, crashed=True
                )
                self.steps.append(self.end)

    def _open(self, index: int) -> int:
        if len(self.steps) > _MOST_STEPS:
            raise OutOfTime
        self._opened.append((index, len(self._pending)))
        return index

    def _close(self, index: int, value: Any) -> Any:
        while (opened := self._opened.pop())[0] != index:
            pass  # left open by an error that the answer caught
        node, inputs = self._nodes[index], self._pending[opened[1] :]
        del self._pending[opened[1] :]
        if isinstance(value, ModuleType):
            return value
        parent, op, made = self.code.parents.get(node), self._operation(node, inputs), value
        if op == "Name":
            inputs = self._maker(node.id, value)
        elif op == "Subscript" and inputs and isinstance(inputs[0].value, tuple):  # svd(A)[1]
            inputs += self._maker("", value) if isinstance(value, np.ndarray) else []
        elif isinstance(parent, ast.Expr) and value is None and inputs and op != "print":
            inputs.sort(key=lambda s: not isinstance(s.live, np.ndarray | list))
            made = inputs[0].live  # errores.append(e), w.sort(), rng.shuffle(X)
        step = self._add(node, op, made, inputs)
        if isinstance(node, ast.stmt):
            self._makers[_written(node).id] = step
            if isinstance(made, np.ndarray) and made.base is not None:
                self._makers[id(made.base)] = TraceStep(node, op, made.base, [step], made.base)
            return value
        if node in self._bound:
            self._makers.update(dict.fromkeys(self._bound[node], step))
        if isinstance(parent, ast.If | ast.While | ast.For):
            self.conditions.append(step)
        elif not isinstance(parent, ast.Expr | ast.Assert | ast.Assign) or _written(parent):
            self._pending.append(step)
        return value

    def _add(self, node: ast.AST, op: str, value: Any, inputs: list[TraceStep]) -> TraceStep:
        frozen = value
        if isinstance(value, np.ndarray | list) and getattr(value, "size", 0) <= _LARGEST_COPY:
            frozen = value[:_LARGEST_COPY] if isinstance(value, list) else value.copy()
        step = TraceStep(node, op, frozen, inputs, value)
        self.steps.append(step)
        if op not in ("Name", "Constant"):
            self._makers[id(value)] = step
            for part in value if isinstance(value, tuple) and len(value) < 5 else ():
                if isinstance(part, np.ndarray) and id(part) not in self._makers:
                    self._add(node, "part", part, [step])
        return step

    def _maker(self, name: str, value: Any) -> list[TraceStep]:
        named = self._makers.get(name)
        if named and named.live is value and isinstance(value, numbers.Number):
            return [named]
        if made := self._makers.get(id(value)):
            return [made]
        # What a loop or an unpacking takes from a whole comes from that whole.
        return [TraceStep(named.node, "row", value, [named], value)] if named else []

    def _operation(self, node: Any, inputs: list[TraceStep]) -> str:
        if isinstance(node, ast.stmt) and not isinstance(getattr(node, "target", None), ast.Name):
            return "store"
        named = node.func if isinstance(node, ast.Call) else node
        if isinstance(node, ast.Call | ast.Attribute):
            name = getattr(named, "attr", None) or getattr(named, "id", "")
            return "helper" if name in self.code.functions else _SYNONYMS.get(name, name)
        op = type(getattr(node, "op", node)).__name__
        if op == "Mult" and any(isinstance(step.value, np.matrix) for step in inputs):
            return "MatMult" if all(step.ndim > 0 for step in inputs) else op
        return op


def _written(statement: ast.AST) -> Any:
    """The variable whose value `x += …` or `x[i] = …` changes; None for any other statement."""
    if isinstance(statement, ast.AugAssign):
        target: ast.expr = statement.target
    elif isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript):
        target = statement.targets[0]
    else:
        return None
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return target if isinstance(target, ast.Name) else None


def _stored(node: ast.AST) -> list[str]:
    names = (name for name in ast.walk(node) if isinstance(name, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


class Tracer(ast.NodeTransformer):
    """Rewrites each expression `e` as `_close_(_open_(i), e)`, where `nodes[i]` is `e`."""

    def __init__(self, code: AnswerCopy) -> None:
        self.code = code
        self.nodes: list[Any] = code.nodes
        #: For the value of an assignment, or what a loop goes through, the variables that get it.
        self.bound: dict[ast.AST, list[str]] = {}
        for node in self.nodes:
            if isinstance(node, ast.For | ast.comprehension):
                self.bound[node.iter] = _stored(node.target)
            elif isinstance(node, ast.Assign):
                self.bound[node.value] = _stored(node)
        tree = ast.parse("\n".join(code.lines))
        self._indices = {node: index for index, node in enumerate(ast.walk(tree))}
        self._untouched = {*self._not_values(self._indices)}
        self.tree = self.visit(tree)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr | ast.arguments | ast.pattern):
            return node
        index, written = self._indices[node], _written(node)
        self.generic_visit(node)
        if written:
            at = _location(node)
            number, variable = ast.Constant(index, **at), ast.Name(written.id, ast.Load(), **at)
            before = _recorded(self._indices[written], variable)
            opening = ast.Tuple([_call("_open_", at, number), before], ast.Load(), **at)
            after = _call("_close_", at, number, variable)
            return [ast.Expr(opening, **at), node, ast.Expr(after, **at)]
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.expr) and is_read and node not in self._untouched:
            return _recorded(index, node)
        return node

    @staticmethod
    def _not_values(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
        for node in nodes:
            if isinstance(node, ast.Call):
                yield node.func
            elif isinstance(node, ast.Starred | ast.Yield | ast.YieldFrom):
                yield node


def _recorded(index: int, node: ast.expr) -> ast.expr:
    at = _location(node)
    return _call("_close_", at, _call("_open_", at, ast.Constant(index, **at)), node)


def _call(name: str, at: dict[str, Any], *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load(), **at), list(arguments), [], **at)


def _location(node: ast.AST) -> dict[str, Any]:
    """For the nodes that are put around it. Filling it in afterwards is slow."""
    return {name: getattr(node, name) for name in node._attributes}
