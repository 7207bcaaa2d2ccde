"""Running a notebook's cells as the grader does: in order, one top-level statement at a time."""

import ast
import builtins
import contextlib
import io
import linecache
import math
import random
import shutil
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from autograder.model.statements import Statement, statements_of
from autograder.rebuild.magics import as_python
from tutor_svd._engine import entry

MAX_PRINTED = 20_000
STATEMENT_SECONDS = 5  # as the grader allows
# The unit's data files, as site/archives.py packs them.
DATA_FOLDER = Path(__file__).parents[3] / "datos-de-la-unidad"
_SHARED_MODULES = (np, np.linalg, np.random, math, random, builtins)


@dataclass(frozen=True)
class Cell:
    id: str
    role: str  # one of site/outline.py's, or "added" or "try-out" for a student's own
    source: str
    name: str = ""  # of the exercise that it answers

    @cached_property
    def code(self) -> str:
        return as_python(self.source)

    @property
    def statements(self) -> tuple[Statement, ...]:
        return statements_of(self.code)


@dataclass(frozen=True)
class Failure:
    cell: Cell
    statement: Statement
    error: BaseException


class Printed(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        room = MAX_PRINTED - self.tell()
        if room > 0:
            super().write(text if len(text) < room else text[:room] + "\n[…]")
        return len(text)


class Session:
    """One run of the notebook, in a namespace of its own."""

    def __init__(self) -> None:
        self._run_so_far: list[str] = []
        self.names: dict[str, Any] = {"__name__": "__main__", "_ih": self._run_so_far}
        self.failures: list[Failure] = []

    def load(self, cell: Cell, printed: Printed | None = None) -> None:
        """Run a cell for what it defines. A statement that fails is noted, and the rest go on."""
        seconds = None if cell.role == "setup" else STATEMENT_SECONDS
        with entry.captured(), printing_to(printed or Printed()):
            for statement in cell.statements:
                if statement.kind != "check":
                    self._run(cell, statement, seconds)

    def run(self, cell: Cell, seconds: float | None) -> list[Any]:
        """Run a cell as far as its first failure, and give the value of each statement."""
        values, failures = [], len(self.failures)
        for statement in cell.statements:
            values.append(self._run(cell, statement, seconds))
            if len(self.failures) > failures:
                break
        return values

    def _run(self, cell: Cell, statement: Statement, seconds: float | None) -> Any:
        file = f"<celda {cell.id}>"
        linecache.cache[file] = (0, None, cell.code.splitlines(keepends=True), file)
        self._run_so_far.append(statement.code)
        try:
            tree = ast.parse("\n" * (statement.line - 1) + statement.code, file)
            with entry.until(seconds, self.names, entry.stopwatch()):
                if len(tree.body) == 1 and isinstance(only := tree.body[0], ast.Expr):
                    return eval(compile(ast.Expression(only.value), file, "eval"), self.names)
                exec(compile(tree, file, "exec"), self.names)
        except BaseException as error:  # not even exit() may end the worker
            self.failures.append(Failure(cell, statement, error))
        return None


def needed_by(cells: Iterable[Cell], notebook: Iterable[Cell]) -> set[str]:
    """The names that these cells read, and all that go into those elsewhere in the notebook."""
    needed = {name for cell in cells for statement in cell.statements for name in statement.reads}
    statements = [statement for cell in notebook for statement in cell.statements]
    while more := {name for s in statements if s.binds & needed for name in s.reads} - needed:
        needed |= more
    return needed


def bound_by(cells: Iterable[Cell]) -> set[str]:
    return {name for cell in cells for statement in cell.statements for name in statement.binds}


@contextlib.contextmanager
def printing_to(printed: Printed) -> Iterator[None]:
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        yield


@contextlib.contextmanager
def fresh_session() -> Iterator[Session]:
    """A session that leaves nothing behind: no file, module, setting or change to NumPy."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        if DATA_FOLDER.is_dir():
            shutil.copytree(DATA_FOLDER, folder, dirs_exist_ok=True)
        for undoing in (contextlib.chdir(folder), np.errstate(), np.printoptions()):
            stack.enter_context(undoing)
        stack.enter_context(warnings.catch_warnings())
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.callback(setattr, sys, "path", sys.path)
        stack.callback(_forget_modules_in, folder)
        for module in _SHARED_MODULES:
            stack.callback(_restore, vars(module), dict(vars(module)))
        sys.path = [*sys.path, folder]
        random.seed(0)
        np.random.seed(0)
        yield Session()


def _restore(names: dict[str, Any], original: dict[str, Any]) -> None:
    names.update(original)
    for name in names.keys() - original.keys():
        if not isinstance(names[name], ModuleType):  # NumPy imports some on first use
            del names[name]


def _forget_modules_in(folder: str) -> None:
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(folder):
            del sys.modules[name]
