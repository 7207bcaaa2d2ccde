"""The small edits that are tried on a failing answer. None of them is ever told to the student."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tutor_svd._engine.steps.scene import CONVERSIONS, Scene, same
from tutor_svd._engine.steps.trace import TraceStep

# For each operator, those that it is most often written in place of.
_OPERATORS: dict[type, tuple[str, ...]] = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+",),
    ast.Mult: ("@", "/", "**", "+"),
    ast.Div: ("*", "//"),
    ast.MatMult: ("*",),
    ast.FloorDiv: ("/",),
    ast.Mod: ("//",),
    ast.Pow: ("*",),
    ast.BitXor: ("**",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
    ast.Lt: ("<=", ">", ">="),
    ast.LtE: ("<", ">", ">="),
    ast.Gt: (">=", "<", "<="),
    ast.GtE: (">", "<", "<="),
    ast.Eq: ("!=",),
    ast.NotEq: ("==",),
    ast.And: ("or",),
    ast.Or: ("and",),
}
_ALIKE = (
    ("sum", "mean", "cumsum"),
    ("min", "max"),
    ("mean", "max"),
    ("minimum", "maximum"),
    ("argmin", "argmax"),
    ("std", "var"),
    ("zeros", "ones"),
    ("hstack", "vstack", "column_stack"),
    ("dot", "outer"),
    ("floor", "ceil"),
    ("eig", "eigh"),
    ("any", "all"),
    ("tril", "triu"),
    ("mean", "nanmean", "median"),
    ("median", "nanmedian"),
    ("nanmean", "nanmedian"),
)
_ENOUGH_TURNS = 60  # tried in place of a count that may be too small


@dataclass(frozen=True)
class Edit:
    node: Any
    text: str  # what takes its place

    @property
    def is_removal(self) -> bool:
        parts = (p for p in ast.walk(self.node) if isinstance(p, ast.expr) and p is not self.node)
        return self.text == "pass" or any(self.text == _text(part) for part in parts)


@dataclass(frozen=True)
class Reindented:
    lines: list[int]  # where each statement that moves begins
    text: str  # the whole answer

    def frees_return(self, before: ast.AST) -> bool:
        """Whether a return has left its loop."""
        return _returns_in_loops(ast.parse(self.text)) < _returns_in_loops(before)


def applied(lines: list[str], edits: Sequence[Edit]) -> str | None:
    """The text with those edits, or None if they overlap."""
    limit = (len(lines) + 1, 0)
    for edit in sorted(edits, key=lambda e: (e.node.lineno, e.node.col_offset), reverse=True):
        node = edit.node
        if (node.end_lineno, node.end_col_offset) > limit:
            return None
        limit = (node.lineno, node.col_offset)
        head = lines[node.lineno - 1].encode()[: node.col_offset].decode()
        tail = lines[node.end_lineno - 1].encode()[node.end_col_offset :].decode()
        middle = f"({edit.text})" if isinstance(node, ast.expr) else edit.text
        lines = [*lines[: node.lineno - 1], head + middle + tail, *lines[node.end_lineno :]]
    return "\n".join(lines)


def indentations(lines: list[str], nodes: Sequence[ast.AST]) -> Iterator[Reindented]:
    """Each statement, alone or with some that follow it, at each margin that the answer uses."""
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    starting = [s for s in statements if lines[s.lineno - 1][: s.col_offset].isspace()]
    margins = sorted({lines[s.lineno - 1][: s.col_offset] for s in starting}, key=len)
    runs = [run for run in _runs_of_statements(nodes) if run[0] in starting]
    for run in sorted(runs, key=len):
        first, last = run[0], run[-1]
        for margin in (margin for margin in margins if len(margin) != first.col_offset):
            moved = [
                margin + line[first.col_offset :] if line[: first.col_offset].isspace() else line
                for line in lines[first.lineno - 1 : last.end_lineno]
            ]
            text = "\n".join([*lines[: first.lineno - 1], *moved, *lines[last.end_lineno :]])
            if _parsed(text):
                yield Reindented([statement.lineno for statement in run], text)


def _runs_of_statements(nodes: Sequence[ast.AST]) -> Iterator[list[Any]]:
    """Single statements, the end of a block, and what comes right after a block."""
    bodies = (getattr(node, part, None) for node in nodes for part in ("body", "orelse"))
    for body in (body for body in bodies if isinstance(body, list)):
        for start in range(len(body)):
            follows_a_block = start > 0 and hasattr(body[start - 1], "body")
            ends = range(start + 1, len(body) + 1) if follows_a_block else {start + 1, len(body)}
            yield from (body[start:end] for end in ends)


def _parsed(text: str) -> ast.Module | None:
    try:
        return ast.parse(text)
    except SyntaxError:
        return None


def _returns_in_loops(tree: ast.AST) -> int:
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While))
    return sum(isinstance(node, ast.Return) for loop in loops for node in ast.walk(loop))


def operator_changes(nodes: Sequence[ast.AST], written: type, instead: str) -> Iterator[Edit]:
    """Each operator of that class, written another way."""
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, written):
            yield Edit(node, f"{_text(node.left)} {instead} {_text(node.right)}")


def accumulations(nodes: Sequence[ast.AST]) -> Iterator[Edit]:
    """Each assignment in a loop, made to add to what the variable held."""
    for loop in (node for node in nodes if isinstance(node, ast.For | ast.While)):
        for statement in loop.body:
            match statement:
                case ast.Assign([ast.Name(name)], value):
                    yield Edit(statement, f"{name} = {name} + {_text(value)}")


def corrections(scene: Scene) -> list[Edit]:
    """Edits that change or remove something that is written. Signs go first, as the likeliest."""
    steps = _first_steps(scene)
    found = (
        Edit(node, text) for node in _nodes(scene) for text in _corrected(node, steps.get(node))
    )
    return sorted(dict.fromkeys(found), key=lambda edit: not _has_a_sign(edit.node))


def _has_a_sign(node: ast.AST) -> bool:
    return isinstance(getattr(node, "op", None), ast.Add | ast.Sub | ast.USub)


def additions(scene: Scene) -> list[Edit]:
    """Edits that bring in something new. These can also make up for a slip elsewhere."""
    steps = _first_steps(scene)
    read = [steps[node] for node in _nodes(scene) if node in steps and isinstance(node, ast.expr)]
    numeric = [step for step in read if step.ndim >= 0]
    variables = {step.node.id: step for step in numeric if step.op == "Name"}
    variables |= {step.node.arg: step for step in scene.trace.arguments}
    unused = _never_read(scene.code.nodes)
    found = []
    for step in numeric:
        is_index = step.op == "Constant" and isinstance(
            scene.parent(step), ast.Tuple | ast.Subscript
        )
        if step.op == "Name" or is_index:
            alike = (name for name, other in variables.items() if other.ndim == step.ndim)
            found += [Edit(step.node, name) for name in alike if name != ast.unparse(step.node)]
        if step.op == "Name" and step.ndim == 0:  # the wrong one of `n, d = X.shape`
            found += [Edit(step.node, name) for name in unused]
    # A line that only converts an argument could make up for almost anything after it.
    converting = {step.node.lineno for step in read if _converts_an_argument(step, scene)}
    decompositions = scene.find("svd")
    for step in reversed(numeric):
        if step.op != "Constant" and step.node.lineno not in converting:
            # Transposing what goes into an SVD only makes up for taking the wrong factor from it.
            is_decomposed = any(call.first.node is step.node for call in decompositions)
            forms = (form for form in _wrappings(step) if not (is_decomposed and form == "{}.T"))
            found += [Edit(step.node, form.format(_text(step.node))) for form in forms]
    return found


def borrowings(scene: Scene) -> Iterator[Edit]:
    """Edits that bring in a value from elsewhere in the answer, in place of one or beside it."""
    steps = _first_steps(scene)
    read = [steps[node] for node in _nodes(scene) if node in steps and isinstance(node, ast.expr)]
    arrays = [step for step in read if step.ndim > 0 and isinstance(step.value, np.ndarray)]
    values = {_text(step.node): step for step in arrays if step.op != "store"}
    for step in reversed(arrays):
        others = (text for text, other in values.items() if not same(other.array, step.array))
        yield from (Edit(step.node, text) for text in others if values[text].shape == step.shape)
    # A factor or a term that has been left out.
    variables = {
        step.node.id: step for step in scene.trace.steps if step.op == "Name" and step.size
    }
    unused = _never_read(scene.code.nodes)
    for step in reversed(arrays):
        for name, other in variables.items():
            if other.shape in ((), step.shape[-1:]) and not isinstance(other.value, int):
                yield from (Edit(step.node, f"{_text(step.node)} {op} {name}") for op in "-*/+")
        for name in unused:
            yield Edit(step.node, name)
            yield from (Edit(step.node, f"{_text(step.node)} {op} {name}") for op in "-*/+@")
            yield Edit(step.node, f"{_text(step.node)} * {name}[: {_text(step.node)}.shape[-1]]")


def _never_read(nodes: Sequence[ast.AST]) -> list[str]:
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    return sorted({node.id for node in names if not node.id.startswith("_")} - read)


def _first_steps(scene: Scene) -> dict[ast.AST, TraceStep]:
    return {step.node: step for step in reversed(scene.trace.steps) if step.op != "part"}


def _nodes(scene: Scene) -> list[Any]:
    """The expressions that are read and the simple statements, line by line."""
    kinds = ast.expr | ast.AugAssign | ast.Assign | ast.Expr
    nodes: list[Any] = [node for node in scene.code.nodes if isinstance(node, kinds)]
    read = [node for node in nodes if not isinstance(getattr(node, "ctx", None), ast.Store)]
    return sorted(read, key=lambda node: node.lineno)


def _converts_an_argument(step: TraceStep, scene: Scene) -> bool:
    is_assigned = isinstance(scene.parent(step), ast.Assign)
    return step.op in CONVERSIONS and is_assigned and step.first.origin.op == "argument"


def _text(node: ast.AST) -> str:
    return f"({ast.unparse(node)})"


def _corrected(node: ast.AST, step: TraceStep | None) -> Iterator[str]:
    match node:
        case (
            ast.BinOp(left, op, right)
            | ast.Compare(left, [op], [right])
            | ast.BoolOp(op, [left, right])
        ):
            others = _OPERATORS.get(type(op), ())
            yield from (f"{_text(left)} {other} {_text(right)}" for other in others)
            yield from (_text(side) for side in (left, right) if not isinstance(side, ast.Constant))
            if isinstance(node, ast.BinOp):
                yield ast.unparse(ast.BinOp(right, node.op, left))
                yield from _regrouped(node)
        case ast.AugAssign(target, op, value):
            others = ("", *_OPERATORS.get(type(op), ()))
            yield from (f"{ast.unparse(target)} {other}= {_text(value)}" for other in others)
            yield "pass"
        case ast.Assign([target], value):
            yield "pass"
            yield from (f"{ast.unparse(target)} {sign}= {_text(value)}" for sign in "+-")
            if isinstance(target, ast.Subscript):
                yield from (f"{other} = {_text(value)}" for other in _reindexed(target))
        case ast.Expr(ast.Compare(target, [ast.Eq()], [value])):  # == written for =
            yield f"{ast.unparse(target)} = {_text(value)}"
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value)):
            instead = {value + 1, value - 1, -value, _ENOUGH_TURNS if value > 2 else 0} - {value}
            yield from map(str, sorted(instead))
        case ast.Constant(float(value)):
            yield from ("0", "1e-12", str(value * 2), str(1 / (value or 1)))
        case ast.Attribute(_, "float32" | "float16"):
            yield "float"
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield _text(operand)
        case ast.Subscript(value):
            if step and step.first.ndim > 0:
                yield _text(value)
            yield from _reindexed(node)
        case ast.Call() if step and step.inputs:
            yield from _recalled(node, step)


def _regrouped(node: ast.BinOp) -> Iterator[str]:
    """The same operations with the parentheses elsewhere."""
    if isinstance(call := node.left, ast.Call) and call.args:  # f(x) ** 2 for f(x ** 2)
        inside = ast.BinOp(call.args[0], node.op, node.right)
        yield ast.unparse(ast.Call(call.func, [inside, *call.args[1:]], call.keywords))
    if isinstance(left := node.left, ast.BinOp):
        yield ast.unparse(ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, node.right)))
    if isinstance(right := node.right, ast.BinOp):
        yield ast.unparse(
            ast.BinOp(ast.BinOp(node.left, node.op, right.left), right.op, right.right)
        )


def _reindexed(node: ast.Subscript) -> Iterator[str]:
    whole, array, index = ast.unparse(node), _text(node.value), node.slice
    if (other_end := re.sub(r":(\w+)\]$", r"\1:]", whole)) != whole:
        yield other_end
    if (from_start := re.sub(r"-(\w+):\]$", r":\1]", whole)) != whole:
        yield from_start
    if isinstance(index, ast.Tuple):
        yield f"{array}[{', '.join(map(ast.unparse, index.elts[::-1]))}]"
        yield f"{array}[{ast.unparse(index.elts[-1])}]" if index.elts else array
    else:
        yield f"{array}[:, {ast.unparse(index)}]"
        yield f"{array}[:{ast.unparse(index)}]"


def _recalled(node: ast.Call, step: TraceStep) -> Iterator[str]:
    """Without the call, with a function like it, or with other arguments."""
    whole = ast.unparse(node)
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    yield _text(step.first.node)
    for other in (other for group in _ALIKE if name in group for other in group if other != name):
        yield re.sub(rf"\b{name}\(", f"{other}(", whole, count=1)
    if len(node.args) == 2:
        yield ast.unparse(ast.Call(node.func, node.args[::-1], node.keywords))
    if step.first.ndim == 2:
        opened = f"{whole[:-1]}, " if node.args or node.keywords else whole[:-1]
        extras = ["full_matrices=False"] if name == "svd" else ["axis=0", "axis=1"]
        yield from (f"{opened}{extra})" for extra in extras)
    if name in ("sum", "max", "mean"):
        yield f"({_text(step.first.node)} ** 2).sum() ** 0.5"
    if name == "int" and node.args:
        yield f"-int(-{_text(node.args[0])} // 1)"  # rounds up


def _wrappings(step: TraceStep) -> tuple[str, ...]:
    """What may be missing around a value, with {} in its place."""
    kind = getattr(getattr(step.value, "dtype", None), "kind", None)
    if type(step.value) is int or kind in ("i", "u"):
        return ("{} + 1", "{} - 1", "{}[::-1]") if step.ndim == 1 else ("{} + 1", "{} - 1")
    by_axes = {0: ("{} * 2",), 1: ("{}[::-1]", "{}[:, None]", "{}.sum()")}
    for_shape = by_axes.get(step.ndim, ("{}.T", "{}[:, ::-1]", "{}.copy()"))
    return (*for_shape, "{} ** 2", "{} ** 0.5", "abs({})", "-{}")
