"""The student's notebook, run inside a worker one top-level statement at a time.

What the session needs is imported by name, so that no cell can rebind it.
"""

import __future__

import io
import linecache
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from importlib import invalidate_caches
from pathlib import Path
from random import getstate, setstate
from types import ModuleType
from typing import Any
from warnings import catch_warnings

from numpy import frombuffer
from numpy.random import get_state, set_state

from autograder.model.template import SEEDING
from autograder.worker import wire
from autograder.worker.objects import OPERATIONS, Objects, class_names, contents
from autograder.worker.stand_in import StandIn
from autograder.worker.surroundings import imitate_jupyter, widen_integers
from tutor_svd._engine.entry import (
    STOPPED,
    CallRecord,
    Incident,
    Inspection,
    LocalDoor,
    OutputSink,
    describe,
    inspect_answer,
    original_libraries,
)

# Annotations are never evaluated, as in Python 3.14, so that no version's notebook trips on them.
_FLAGS = __future__.annotations.compiler_flag
_MOST_FIGURES = 6
_MOST_PRINTED = 100_000  # characters of one call, for a test that captures them
_LARGEST_FILE = 4 * 2**20  # that a test can read, of those that the notebook writes
_UNSET = object()


class Session:
    """Each public method is a request that the judge can make.

    `consult` sends the judge a message in the middle of a request, and returns its next one.
    """

    def __init__(self, consult: Callable[[Any], Any]) -> None:
        self._consult = consult
        sys.path.append(os.getcwd())  # for the modules beside the notebook
        self._module = ModuleType("__main__")
        self._namespace = vars(self._module)
        self._functions: dict[str, Any] = {}  # the last function that bore each answer's name
        self._stand_ins: dict[str, StandIn] = {}
        self._objects = Objects(self._global, self._tests_function)
        self._replaced: dict[str, Any] = {}  # the notebook's globals that the present test has set
        self._given: set[str] = set()  # what was in its folder at the start
        self._random_states: tuple[Any, Any] | None = None  # the notebook's, while it is checked
        self._printed = OutputSink()
        self._figures: list[bytes] | None = None  # None unless they are being kept

    def write_files(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        self._given = set(os.listdir())

    def written_files(self) -> dict[str, Any]:
        paths = (Path(name) for name in os.listdir() if name not in self._given)
        small = (path for path in paths if path.is_file() and path.stat().st_size < _LARGEST_FILE)
        return wire.encode_record(CallRecord({path.name: path.read_bytes() for path in small}))

    def prepare(
        self,
        opening: list[str],
        cells: list[str],
        functions: list[str],
        stand_ins: dict[str, list[str]],
        wide_integers: bool,
    ) -> None:
        """`stand_ins` are the functions that the solution is to answer, with its parameters."""
        self._functions = dict.fromkeys(functions)
        self._stand_ins = {
            name: StandIn(partial(self._call_judge, name, None), parameters)
            for name, parameters in stand_ins.items()
        }
        for number, cell in enumerate(cells):
            lines = [f"{line}\n" for line in cell.split("\n")]
            linecache.cache[_filename(number)] = (0, None, lines, _filename(number))
        sys.modules["__main__"] = self._module  # dataclasses and pickle look for names there
        imitate_jupyter()
        if wide_integers:
            widen_integers()
        # The same submission must get the same marks, even if it draws unseeded numbers.
        exec(SEEDING.format(0), {})
        for source in opening:
            exec(source, self._namespace)

    def run(self, statements: list[tuple[int, int, str]]) -> list[dict[str, Any]]:
        """Each comes as its cell, its line and its code."""
        self._end_checks()
        return [wire.encode_record(CallRecord(incident=self._run(*each))) for each in statements]

    def call(
        self, name: str, cases: Sequence[tuple[Any, ...]], forbidden: tuple[str, ...]
    ) -> list[dict[str, Any]]:
        """The tutor's calls to an answer. None follows one that settles the verdict."""
        function = self._functions.get(name) or self._namespace.get(name)
        if function is None:
            return [wire.encode_record(_undefined(name))]
        replies = []
        with self._in_a_check():
            for record in LocalDoor(function).call_each(cases, forbidden):
                replies.append(wire.encode_record(record))
                is_stub = record.incident and record.incident.kind == "NotImplementedError"
                if is_stub or record.forbidden:
                    break
        return replies

    def inspect(self, name: str, request: Inspection) -> dict[str, Any]:
        """What the steps of an answer show, for the tutor's diagnosis."""
        with self._in_a_check():
            clue = inspect_answer(self._functions.get(name) or self._namespace.get(name), request)
        return wire.encode_record(CallRecord(clue.as_plain() if clue else None))

    def apply(self, call: wire.Call, forbidden: tuple[str, ...]) -> dict[str, Any]:
        """The solution's reply to a call that a student's code made to a stand-in."""
        self._end_checks()
        result, incident = None, None

        def attempt(*_: Any) -> None:
            nonlocal result, incident
            try:
                result = self._global(call.name)(*call.arguments, **call.keywords)
            except Exception as error:
                incident = describe(error, self._namespace)

        called: tuple[str, ...] = ()
        if forbidden:  # the door watches for them, but it also reseeds NumPy
            called = LocalDoor(attempt).call((call.name,), forbidden).forbidden
        else:
            attempt()
        return wire.encode_record(CallRecord(result, forbidden=called, incident=incident))

    def operate(self, operation: wire.Operation) -> dict[str, Any]:
        """What a plain test does with the notebook's functions, values and objects."""
        self._end_checks()
        printed = io.StringIO()
        result, incident = None, None
        error_classes: tuple[str, ...] = ()
        given: dict[Any, Any] = {}
        before: dict[Any, Any] = {}
        try:
            operands, keywords = self._objects.loads(operation.operands)
            self._set_globals(operation.new_globals)
            if operation.random_state:
                set_state(operation.random_state[0])
                setstate(operation.random_state[1])
            if operation.name == "call":
                given = self._objects.copies_among(dict(enumerate(operands)) | keywords)
                before = {key: wire.encode(contents(value)) for key, value in given.items()}
            with redirect_stdout(printed):
                result = OPERATIONS[operation.name](*operands, **keywords)
        except (Exception, SystemExit) as error:
            incident, error_classes = describe(error, self._namespace), class_names(type(error))
        changed = {
            k: contents(v) for k, v in given.items() if wire.encode(contents(v)) != before.get(k)
        }
        reply = wire.Operated(
            result,
            next((key for key, value in given.items() if value is result), None),
            changed,
            printed.getvalue()[:_MOST_PRINTED],
            list(error_classes),
            (get_state(), getstate()) if operation.random_state else None,
        )
        keep = None if operation.name == "plain" else self._objects.keep
        return wire.encode_record(CallRecord(tuple(reply), incident=incident), keep)

    def forget_test(self) -> dict[str, Any]:
        """Put back the globals that the last test has set."""
        self._bind(self._replaced)
        self._replaced = {}
        return wire.encode_record(CallRecord())

    def output(self, keep: bool) -> dict[str, Any]:
        """What was printed and drawn since the last request, and whether to keep what follows."""
        self._show()
        figures = [frombuffer(png, "uint8") for png in self._figures or []]
        record = CallRecord(figures, printed=self._printed.text)
        self._printed, self._figures = OutputSink(), [] if keep else None
        return wire.encode_record(record)

    @contextmanager
    def _in_a_check(self) -> Iterator[None]:
        """As in a notebook: warnings are ignored, whatever it has set, and no draw is used up."""
        self._random_states = self._random_states or (get_state(legacy=False), getstate())
        with original_libraries(), catch_warnings(action="ignore"):
            yield

    def _end_checks(self) -> None:
        """Put the random states back. That is too slow to do after each of a run of checks."""
        if self._random_states:
            set_state(self._random_states[0])
            setstate(self._random_states[1])
        self._random_states = None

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
        for name, stand_in in self._stand_ins.items():
            stand_in.take_the_place_of(self._namespace.get(name))
            self._namespace[name] = stand_in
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

    def _global(self, name: str) -> Any:
        if function := self._functions.get(name):
            return function
        if name not in self._namespace:
            raise NameError(f"name '{name}' is not defined")
        return self._namespace[name]

    def _set_globals(self, pickled: dict[str, bytes | None]) -> None:
        values = {
            n: _UNSET if data is None else self._objects.loads(data) for n, data in pickled.items()
        }
        for name in values:
            self._replaced.setdefault(name, self._namespace.get(name, _UNSET))
        self._bind(values)

    def _bind(self, values: dict[str, Any]) -> None:
        self._namespace.update(values)
        for name in [name for name, value in values.items() if value is _UNSET]:
            del self._namespace[name]

    def _tests_function(self, name: str) -> Callable[..., Any]:
        def function(*arguments: Any, **keywords: Any) -> Any:
            reply = self._call_judge(name, self._objects.keep, arguments, keywords)
            return self._objects.loads(reply)

        return function

    def _call_judge(
        self,
        name: str,
        keep: wire.Keep | None,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
    ) -> Any:
        method, *rest = self._consult(wire.encode_call(wire.Call(name, arguments, keywords), keep))
        while method != wire.RESULT:  # the judge's function calls one of the student's
            method, *rest = self._consult(getattr(self, method)(*rest))
            self._end_checks()
        return wire.returned(rest[0])


def _filename(cell: int) -> str:
    return f"<celda {cell}>"


def _undefined(name: str) -> CallRecord:
    return CallRecord(incident=Incident(STOPPED, f"El cuaderno no define la función {name}."))
