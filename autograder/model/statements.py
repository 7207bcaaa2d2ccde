"""A cell's top-level statements, and the global names that each one involves."""

import ast
import copy
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from autograder.model.definitions import LONG_STRING, is_stub, parse

Kind = Literal["def", "stub", "import", "constant", "check", "broken", "other"]

_START = re.compile(
    rf"{LONG_STRING}|#.*|(?P<start>\n(?![\s#)\]}}]|$|(?:else|elif|except|finally)\b))"
)
_FUNCTION = re.compile(r"\b(def|lambda)\b")
_SHOWING = re.compile(r"(print|display)\(|(plt|pyplot|pylab|sns|ax\d?|axs|axes|fig)[.\[]")
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Statement:
    code: str
    line: int
    kind: Kind  # a "constant" assigns without calling anything; a "check" only calls the tutor
    reads: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()  # "*" for a star import or an exec
    alters: frozenset[str] = frozenset()  # perhaps, in place; for a function, when it is called
    mutates: frozenset[str] = frozenset()  # those of `alters` that it plainly means to change

    @property
    def defines_code(self) -> bool:
        """Whether it holds a function, which reads its globals only when it is called."""
        return bool(_FUNCTION.search(self.code))

    @property
    def only_shows(self) -> bool:
        """Whether it does nothing but print or draw."""
        return not self.binds and bool(_SHOWING.match(self.code))


@lru_cache(maxsize=512)
def statements_of(source: str) -> tuple[Statement, ...]:
    """One with a syntax error does not take the others with it, nor an import its neighbours."""
    if parse(source):
        return tuple(_statements(source, 0))
    starts = [match.end() for match in _START.finditer(source) if match["start"]]
    found: list[Statement] = []
    lines = 0
    for start, end in pairwise([0, *starts, len(source)]):
        piece = source[start:end]
        if parse(piece):
            found += _statements(piece, lines)
        else:
            name = re.match(r"def +(\w+)|(\w+) *=(?!=)", piece)
            binds = frozenset([name[1] or name[2]] if name else [])
            found.append(Statement(piece, lines + 1, "broken", binds=binds))
        lines += piece.count("\n")
    return tuple(found)


def _statements(source: str, lines_above: int) -> list[Statement]:
    tree = parse(source)
    assert tree
    lines = source.encode().split(b"\n")  # columns count bytes
    found = []
    for node in tree.body:
        if isinstance(node, ast.Pass) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ):
            continue
        parts: list[tuple[ast.stmt, str]]
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        if isinstance(node, ast.Import | ast.ImportFrom):
            singles = [copy.copy(node) for _ in node.names]
            for single, name in zip(singles, node.names, strict=True):
                single.names = [name]
            parts = [(single, ast.unparse(single)) for single in singles]
        else:
            own = lines[first - 1 : node.end_lineno]
            own[-1] = own[-1][: node.end_col_offset]
            parts = [(node, b"\n".join(own)[node.col_offset :].decode())]
        for part, code in parts:
            names = _names([part])
            sets = map(frozenset, (names.reads, names.binds, names.alters, names.mutates))
            found.append(Statement(code, lines_above + first, _kind(part, names), *sets))
    return found


@dataclass
class _Names:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)
    mutates: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    calls: bool = False


def _kind(node: ast.stmt, names: _Names) -> Kind:
    match node:
        case ast.FunctionDef(decorator_list=[]) if not names.calls:
            return "stub" if is_stub(node) else "def"
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.Assign() if not names.calls and not names.alters:
            return "constant"
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id="tutor")))):
            return "check"
    return "other"


def _names(pending: list[ast.AST]) -> _Names:
    names = _Names()
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Store):  # `del x` both needs it and changes it
                names.reads.add(node.id)
            if not isinstance(node.ctx, ast.Load):
                names.binds.add(node.id)
        elif isinstance(node, _SCOPES + _COMPREHENSIONS):
            _add_scope(names, node)
            pending += getattr(node, "decorator_list", [])
            pending += getattr(getattr(node, "args", None), "defaults", [])
        elif not isinstance(node, ast.Constant):
            _add(names, node)
            pending += ast.iter_child_nodes(node)
    return names


def _add_scope(names: _Names, node: ast.AST) -> None:
    inner = _names(list(ast.iter_child_nodes(node)))
    local = inner.binds - inner.declared_global
    names.reads |= inner.reads - local
    names.alters |= (inner.alters | inner.declared_global) - local
    names.mutates |= (inner.mutates | inner.declared_global) - local
    names.calls |= isinstance(node, _COMPREHENSIONS)
    if name := getattr(node, "name", ""):
        names.binds.add(name)


def _add(names: _Names, node: ast.AST) -> None:
    match node:
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            names.alters |= _owner(node)
            names.mutates |= _owner(node)
        case ast.Call(func=called):
            names.calls = True
            if getattr(called, "id", "") == "exec":
                names.binds.add("*")
            if isinstance(called, ast.Attribute):
                names.alters |= _owner(called)
        case ast.Expr(value=ast.Call(func=called, args=arguments)):
            if getattr(called, "id", "") not in ("print", "display"):  # called for its effect
                names.alters.update(*map(_owner, arguments))
            if isinstance(called, ast.Attribute):
                names.mutates |= _owner(called)
        case ast.AugAssign(target=target):
            names.reads |= _owner(target)
            names.alters |= _owner(target)
        case ast.Compare(
            left=ast.Constant(value=str(name)),
            comparators=[
                ast.Call(func=ast.Name(id="dir" | "globals" | "locals" | "vars"), args=[])
            ],
        ):
            names.reads.add(name)
        case ast.arg(arg=name):
            names.binds.add(name)
        case ast.alias(name=module, asname=name):
            names.binds.add(name or module.partition(".")[0])
        case ast.Global(names=declared):
            names.declared_global.update(declared)


def _owner(node: ast.AST) -> set[str]:
    """`T`, for `T[0].flat`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
