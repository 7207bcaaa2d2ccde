"""Find forbidden routines behind the global variables that an answer by hand returns.

`R = np.linalg.pinv(X)` above `def a_mano(): return R` has already run when the answer is called.
So the statements that gave those variables their values are run again, aside and watched.
"""

import ast
import copy
import dis
import linecache
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from tutor_svd._engine.forbidden import watching
from tutor_svd._engine.source import with_inner_code

_HISTORY = "_ih"  # IPython's list of the code that has run
_FILLING = ("append", "extend", "insert", "update", "fill")  # methods that put values in


def replay_globals(function: Any, forbidden: tuple[str, ...], called: set[str]) -> None:
    """Add to `called` the forbidden routines that went into the function's global variables."""
    if not (forbidden and isinstance(function, FunctionType)):
        return
    namespace = function.__globals__
    wanted = _variables(_globals_read(function.__code__), namespace)
    if function.__defaults__:
        wanted.add(function.__name__)
    if not wanted:
        return
    history = namespace.get(_HISTORY) or [
        "".join(linecache.getlines(function.__code__.co_filename))
    ]
    aside = {
        name: copy.copy(value) if isinstance(value, np.ndarray | list | dict) else value
        for name, value in namespace.items()
    }
    for statement in _statements_behind(wanted, history, namespace):
        with suppress(Exception):
            code = compile(ast.Module([statement], []), "<repetida>", "exec")
            with watching(forbidden, called):
                exec(code, aside)


def _statements_behind(
    wanted: set[str], history: list[str], namespace: dict[str, Any]
) -> list[ast.stmt]:
    """The statements that last gave a value to these variables, or to those that they came from."""
    found: list[ast.stmt] = []
    for statement in _latest_first(history):
        assigned, altered, read = _names_in(statement)
        if wanted & (assigned | altered):
            found.insert(0, statement)
            if isinstance(statement, ast.Assign | ast.FunctionDef):
                wanted = wanted - assigned
            wanted |= _variables(read, namespace)
        if not wanted:
            break
    return found


def _latest_first(history: list[str]) -> Iterator[ast.stmt]:
    for source in reversed(history):
        try:
            yield from reversed(ast.parse(source).body)
        except (SyntaxError, ValueError):
            continue


def _names_in(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The names that it assigns, those whose contents it changes, and those that it reads."""
    if isinstance(statement, ast.FunctionDef):
        in_defaults = (node for node in ast.walk(statement.args) if isinstance(node, ast.Name))
        return {statement.name}, set(), {node.id for node in in_defaults}
    assigned, altered, read = set(), set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(id=name, ctx=ast.Store()):
                assigned.add(name)
            case ast.Name(id=name):
                read.add(name)
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                altered.add(name)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)):
                if method in _FILLING:
                    altered.add(name)
    return assigned, altered, read


def _variables(names: Iterable[str], namespace: dict[str, Any]) -> set[str]:
    """Those names that hold data, and the ones read by the notebook's functions among them."""
    seen, variables, pending = set(), set(), list(names)
    while pending:
        name = pending.pop()
        if name in seen or name not in namespace:
            continue
        seen.add(name)
        value = namespace[name]
        if isinstance(value, FunctionType) and value.__globals__ is namespace:
            pending += _globals_read(value.__code__)
        elif not callable(value) and not isinstance(value, ModuleType):
            variables.add(name)
    return variables


def _globals_read(code: CodeType) -> Iterator[str]:
    steps = (step for each in with_inner_code(code) for step in dis.get_instructions(each))
    return (step.argval for step in steps if step.opname == "LOAD_GLOBAL")
