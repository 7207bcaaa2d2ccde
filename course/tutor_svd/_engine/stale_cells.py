"""Notice when the function that is checked is not the one that the student has on screen.

A cell that fails before its `def` leaves the old function in place, and so does one that is
edited and not run. The first shows in IPython's events; the second, in the saved notebook.
"""

import ast
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from tutor_svd._engine import source
from tutor_svd._engine.incidents import Incident, describe, describe_syntax_error

_DEF = re.compile(r"^[ \t]*def +(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class StaleCell:
    name: str  # of the function: the answer, or one that it calls
    incident: Incident | None = None  # None if the cell has not been run
    is_cut_short: bool = False  # IPython ran the def, up to a statement that is outside it


@dataclass(frozen=True)
class _Definition:
    function: Any
    cell_id: str | None
    cell_text: str
    saved_at: int | None  # when the notebook had last been saved


class _Watch:
    def __init__(self, shell: Any, tell: Callable[[StaleCell], None]) -> None:
        self._namespace, self._tell = shell.user_ns, tell
        self._definitions: dict[str, _Definition] = {}
        self._failures: dict[str, tuple[Any, StaleCell]] = {}  # with the function left in place
        self._before: dict[str, Any] = {}
        self.exercises: set[str] = set()
        shell.events.register("pre_run_cell", self._before_a_cell)
        shell.events.register("post_run_cell", self._after_a_cell)

    def stale(self, name: str, function: Any) -> StaleCell | None:
        if name in self._failures and self._failures[name][0] is function:
            return self._failures[name][1]
        known = self._definitions.get(name)
        if known and known.function is function and self._was_edited(name, known):
            return StaleCell(name)
        return None

    def _before_a_cell(self, cell: Any) -> None:
        self._before = {name: self._namespace.get(name) for name in self._names_of(cell)}

    def _after_a_cell(self, result: Any) -> None:
        if result is None or result.info is None:
            return
        cell, error = result.info, result.error_before_exec or result.error_in_exec
        for name in self._names_of(cell):
            function = self._namespace.get(name)
            is_new = function is not self._before.get(name)
            if is_new:
                self._definitions[name] = _Definition(
                    function, getattr(cell, "cell_id", None), cell.raw_cell, self._saved_at()
                )
            if isinstance(error, SyntaxError) or error and not is_new:
                self._failures[name] = function, StaleCell(name, self._described(error), is_new)
        missing = error.name if isinstance(error, NameError) else None
        if missing in self.exercises and "tutor." in cell.raw_cell:
            self._tell(self.stale(missing, None) or StaleCell(missing))

    def _names_of(self, cell: Any) -> set[str]:
        """The functions that the cell defines, or defined before it was edited."""
        cell_id = getattr(cell, "cell_id", None)
        earlier = {n for n, d in self._definitions.items() if cell_id and d.cell_id == cell_id}
        still_there = {name for name in earlier if name in cell.raw_cell}
        return still_there | set(_DEF.findall(cell.raw_cell))

    def _described(self, error: BaseException) -> Incident:
        if isinstance(error, SyntaxError):
            return describe_syntax_error(error)
        return describe(error, self._namespace)

    def _notebook(self) -> Path:
        """JupyterLab tells a kernel its notebook's name, and starts it in the same folder."""
        session = self._namespace.get("__session__") or os.environ.get("JPY_SESSION_NAME", "")
        return Path(Path(str(session)).name)

    def _saved_at(self) -> int | None:
        path = self._notebook()
        return path.stat().st_mtime_ns if path.is_file() else None

    def _was_edited(self, name: str, known: _Definition) -> bool:
        """Whether the notebook was saved after the function's cell ran, with other code in it."""
        if known.cell_id is None or self._saved_at() in (None, known.saved_at):
            return False
        try:
            cells = json.loads(self._notebook().read_bytes())["cells"]
        except (OSError, ValueError, KeyError):
            return False
        texts = ("".join(cell["source"]) for cell in cells if cell.get("id") == known.cell_id)
        return any(name in text and _code(text) != _code(known.cell_text) for text in texts)


def _code(text: str) -> str:
    """The text, leaving out comments and spacing where it can be read as Python."""
    try:
        return ast.dump(ast.parse(text))
    except (SyntaxError, ValueError):
        return text.strip()


_watch: _Watch | None = None


def watch_cells(exercises: Iterable[str], tell: Callable[[StaleCell], None]) -> None:
    """Follow the cells that run from now on. `tell` hears of a check on an undefined answer."""
    global _watch
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell is None or os.environ.get("NBGRADER_EXECUTION"):
        return
    _watch = _watch or _Watch(shell, tell)
    _watch.exercises.update(exercises)


def stale_cell(name: str, answer: Any) -> StaleCell | None:
    """Why the answer, or a function that it calls, is not what its cell says now."""
    if _watch is None:
        return None
    functions = source.with_helpers(answer) if isinstance(answer, FunctionType) else {name: answer}
    return next(filter(None, (_watch.stale(*entry) for entry in functions.items())), None)
