"""The text of a student's functions, as the notebook keeps it in `linecache`."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType

RETURN_IN_LOOP = "ReturnInLoop"


def text_of(code: CodeType) -> str:
    return _first_block(tuple(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]))


@lru_cache(maxsize=32)  # it is slow, and one diagnosis asks several times
def _first_block(lines: tuple[str, ...]) -> str:
    return textwrap.dedent("".join(inspect.getblock(lines))) if lines else ""


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The `def` that made `code`, with the line numbers of its cell."""
    try:
        node = _first_statement("\n" * (code.co_firstlineno - 1) + text_of(code))
    except Exception:
        return None
    return node if isinstance(node, ast.FunctionDef) and node.name == code.co_name else None


@lru_cache(maxsize=32)
def _first_statement(text: str) -> ast.stmt:
    return ast.parse(text).body[0]


def with_helpers(function: FunctionType) -> dict[str, FunctionType]:
    """The function, first, and those of its notebook that it names, directly or not."""
    found = {function.__code__.co_name: function}
    pending = [function]
    while pending:
        codes = with_inner_code(pending.pop().__code__)
        for name in (name for code in codes for name in code.co_names):
            value = function.__globals__.get(name)
            is_own = isinstance(value, FunctionType) and value.__globals__ is function.__globals__
            if isinstance(value, FunctionType) and is_own and name not in found:
                found[name] = value
                pending.append(value)
    return found


def words(nodes: Iterable[ast.AST]) -> set[str]:
    """What the code holds: its names and attributes, its classes in `ast`, and RETURN_IN_LOOP."""
    found = set()
    for node in nodes:
        found.add(getattr(node, "id", None) or getattr(node, "attr", None) or type(node).__name__)
        is_loop = isinstance(node, ast.For | ast.While)
        if is_loop and any(isinstance(inside, ast.Return) for inside in ast.walk(node)):
            found.add(RETURN_IN_LOOP)
    return found


def with_inner_code(code: CodeType) -> Iterator[CodeType]:
    """It, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner_code(constant)
