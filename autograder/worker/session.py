"""The student's notebook, run inside a worker one top-level statement at a time.

What the session needs is imported by name, so that no cell can rebind it.
"""

import __future__

import builtins
import io
import linecache
import os
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from importlib import invalidate_caches
from pathlib import Path
from pickle import dumps
from random import getstate, setstate
from types import ModuleType
from typing import Any
from warnings import catch_warnings

import numpy as np
from numpy import frombuffer
from numpy.random import get_state, set_state

from autograder.worker import wire
from tutor_svd._engine.entry import (
    STOPPED,
    CallRecord,
    Incident,
    Inspection,
    LocalDoor,
    OutputSink,
    Tutor,
    describe,
    inspect_answer,
)

# Annotations are never evaluated, as in Python 3.14, so that no version's notebook trips on them.
_FLAGS = __future__.annotations.compiler_flag
_MOST_FIGURES = 6


class Session:
    """Each public method is a request that the judge can make.

    `consult` sends the judge a message in the middle of a request, and returns its next one.
    """

    def __init__(self, consult: Callable[[Any], Any]) -> None:
        self._consult = consult
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self._functions: dict[str, Any] = {}  # the last function that bore each answer's name
        self._stand_ins: dict[str, Any] = {}
        self._printed = OutputSink()
        self._figures: list[bytes] | None = None  # None unless they are being kept

    def prepare(
        self,
        opening: list[str],
        cells: list[str],
        files: Mapping[str, bytes],
        functions: list[str],
        stand_ins: list[str],
    ) -> None:
        self._functions = dict.fromkeys(functions)
        self._stand_ins = {name: self._judges_function(name) for name in stand_ins}
        for number, cell in enumerate(cells):
            lines = [f"{line}\n" for line in cell.split("\n")]
            linecache.cache[_filename(number)] = (0, None, lines, _filename(number))
        for name, content in files.items():
            Path(name).write_bytes(content)
        _imitate_jupyter()
        # The same submission must get the same marks, even if it draws unseeded numbers.
        random.seed(0)
        np.random.seed(0)
        vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits
        for source in opening:
            exec(source, self._namespace)

    def run(self, statements: list[tuple[int, int, str]]) -> list[dict[str, Any]]:
        """Each comes as its cell, its line and its code."""
        return [wire.encode_record(CallRecord(incident=self._run(*each))) for each in statements]

    def call(
        self, name: str, cases: Sequence[tuple[Any, ...]], forbidden: tuple[str, ...]
    ) -> list[dict[str, Any]]:
        """The tutor's calls to an answer. None follows one that settles the verdict."""
        function = self._functions.get(name) or self._namespace.get(name)
        if function is None:
            return [wire.encode_record(_undefined(name))]
        states = get_state(legacy=False), getstate()
        replies = []
        with catch_warnings(action="ignore"):  # as in a notebook, whatever it has set
            for arguments in cases:
                record = LocalDoor(function).call(arguments, forbidden)
                replies.append(wire.encode_record(record))
                is_stub = record.incident and record.incident.kind == "NotImplementedError"
                if is_stub or record.forbidden:
                    break
        set_state(states[0])
        setstate(states[1])
        return replies

    def inspect(self, name: str, request: Inspection) -> dict[str, Any]:
        """What the steps of an answer show, for the tutor's diagnosis."""
        states = get_state(legacy=False), getstate()
        with catch_warnings(action="ignore"):
            clue = inspect_answer(self._functions.get(name) or self._namespace.get(name), request)
        set_state(states[0])
        setstate(states[1])
        return wire.encode_record(CallRecord(clue.as_plain() if clue else None))

    def fetch(self, name: str) -> dict[str, Any]:
        """A variable's value."""
        found = name in self._namespace
        return wire.encode_record(CallRecord(self._namespace[name]) if found else _undefined(name))

    def apply(self, call: wire.Call, forbidden: tuple[str, ...]) -> dict[str, Any]:
        """An ordinary Python call. Its value is the result and the arguments that it changed."""
        function = self._functions.get(call.name) or self._namespace.get(call.name)
        if function is None:
            return wire.encode_record(_undefined(call.name))
        given = dict(enumerate(call.arguments)) | call.keywords
        before = {key: dumps(value) for key, value in given.items()}
        arguments = [self._local(value) for value in call.arguments]
        keywords = {key: self._local(value) for key, value in call.keywords.items()}
        result, incident = None, None

        def attempt() -> None:
            nonlocal result, incident
            try:
                result = function(*arguments, **keywords)
            except (Exception, SystemExit) as error:
                incident = describe(error, self._namespace)

        called: tuple[str, ...] = ()
        if forbidden:  # the door watches for them, but it also reseeds NumPy
            called = LocalDoor(attempt).call((), forbidden).forbidden
        else:
            attempt()
        changed = {key: value for key, value in given.items() if dumps(value) != before[key]}
        return wire.encode_record(
            CallRecord((result, changed), forbidden=called, incident=incident)
        )

    def output(self, keep: bool) -> dict[str, Any]:
        """What was printed and drawn since the last request, and whether to keep what follows."""
        self._show()
        figures = [frombuffer(png, "uint8") for png in self._figures or []]
        record = CallRecord(figures, printed=self._printed.text)
        self._printed, self._figures = OutputSink(), [] if keep else None
        return wire.encode_record(record)

    def _run(self, cell: int, line: int, code: str) -> Incident | None:
        incident = None
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            vars(pyplot)["show"] = partial(self._show)  # Matplotlib sets attributes on it
        self._namespace.setdefault("_ih", []).append(code)  # IPython's history: the tutor reads it
        if "import" in code:
            invalidate_caches()  # the notebook may have just written the module
        try:
            compiled = compile("\n" * (line - 1) + code, _filename(cell), "exec", _FLAGS, True)
            with redirect_stdout(self._printed):
                exec(compiled, self._namespace)
        except SyntaxError as error:
            number = error.lineno or line
            text = linecache.getline(error.filename or "", number).strip()
            incident = Incident("SyntaxError", str(error.msg), text, f"línea {number} de la celda")
        except BaseException as error:
            incident = describe(error, self._namespace)
        self._namespace.update(self._stand_ins)
        for name in self._functions:
            if callable(value := self._namespace.get(name)):
                self._functions[name] = value
        return incident

    def _show(self, *_: Any, **__: Any) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            with suppress(Exception):  # a figure with bad LaTeX fails only now
                for number in pyplot.get_fignums():
                    if self._figures is not None and len(self._figures) < _MOST_FIGURES:
                        png = io.BytesIO()
                        pyplot.figure(number).savefig(png, format="png", bbox_inches="tight")
                        self._figures.append(png.getvalue())
            with suppress(Exception):
                pyplot.close("all")

    def _local(self, argument: Any) -> Any:
        is_function = isinstance(argument, wire.JudgesFunction)
        return self._judges_function(argument.name) if is_function else argument

    def _judges_function(self, name: str) -> Callable[..., Any]:
        def function(*arguments: Any, **keywords: Any) -> Any:
            method, *rest = self._consult(wire.encode_call(wire.Call(name, arguments, keywords)))
            while method != wire.RESULT:  # the judge's function calls one of the student's
                method, *rest = self._consult(getattr(self, method)(*rest))
            return wire.returned(rest[0])

        return function


def _filename(cell: int) -> str:
    return f"<celda {cell}>"


def _undefined(name: str) -> CallRecord:
    return CallRecord(incident=Incident(STOPPED, f"El cuaderno no define la función {name}."))


def _imitate_jupyter() -> None:
    """Enough of it for a notebook to run, and alike whether or not IPython is installed."""

    class Ignored:
        def __call__(self, *_: Any, **__: Any) -> "Ignored":
            return self

        def __getattr__(self, name: str) -> "Ignored":
            return self

    def display(*shown: Any, **_: Any) -> None:
        print(*shown, sep="\n")

    ignored = Ignored()
    offered = dict.fromkeys(("Markdown", "Math", "Latex", "HTML", "Image", "clear_output"), ignored)
    ipython, displays = ModuleType("IPython"), ModuleType("IPython.display")
    vars(displays).update(offered, display=display)
    vars(ipython).update(display=displays, get_ipython=lambda: None, version_info=(9, 0))
    sys.modules.update({"IPython": ipython, "IPython.display": displays})
    vars(builtins).update(display=display, get_ipython=ignored, exit=sys.exit, quit=sys.exit)
    sys.stdin = io.StringIO()
    sys.dont_write_bytecode = True
    sys.path.append(os.getcwd())
    for method in ("comprobar", "pista", "progreso"):
        setattr(Tutor, method, ignored)
