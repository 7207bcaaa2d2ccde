"""Run the visible or the hidden check of a test cell, where each answer is a call into a worker."""

import ast
import copy
import ctypes
import inspect
import re
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType
from typing import Any

import numpy as np

from autograder.judge.dependencies import Line, Origin, dependencies, lines_of_test
from autograder.judge.program import Program, Reading
from autograder.judge.references import is_reference, type_of
from autograder.judge.remote import Remote
from autograder.judge.supervised import GraderFault, Stopped
from autograder.model.statements import Statement, statements_of
from autograder.model.template import SEEDING, Template, TestCell, is_code, is_test
from autograder.model.unit_results import Failure
from autograder.rebuild.magics import as_python
from autograder.worker import limits
from tutor_svd._engine.entry import (
    EjercicioSinResolver,
    OutputSink,
    Verdict,
    as_text,
    failure_blocks,
    original_libraries,
)

UNATTEMPTED = Failure("Sin intentar.", attempted=False)
_QUOTED_CHARACTERS = 2_000
_TYPE_OF = "_type_of_"
_FILES = re.compile(r"""\w\.\w{2,4}["']""")  # a file's name
_DRAWS = re.compile(r"rand|shuffle|permutation|\.rvs\(")


@dataclass(frozen=True)
class Outcome:
    """One test cell's result. The score is None if the grader itself failed."""

    score: float | None
    failure: Failure | None = None  # for the student
    evidence: str = ""  # for the instructor: it may show a hidden input
    stopped: Stopped | None = None  # if the answer ended its worker

    @property
    def passed(self) -> bool:
        return self.score is not None and self.failure is None

    @property
    def is_unattempted(self) -> bool:
        return self.failure is not None and not self.failure.attempted


class Check:
    """A test cell as students see it or, if `hidden`, whole; with what it takes from cells above.

    Checks run in any order and more than once, so none relies on what another left behind.
    """

    def __init__(
        self, template: Template, test: TestCell, hidden: bool, opening: dict[str, Any]
    ) -> None:
        """`opening` has what the course's set-up defines."""
        self._template, self._test, self._hidden, self._opening = template, test, hidden, opening
        self._own = lines_of_test(test, hidden)
        if hidden:  # the tutor's visible check has just passed
            self._own = [
                line
                for line in self._own
                if line.origin is Origin.HIDDEN_TEST or line.statement.kind != "check"
            ]
        self.is_plain = any(line.statement.kind != "check" for line in self._own)
        needs = dependencies(template, test, self._own, hidden)
        self.answers, self._above = needs.answers, needs.lines  # the names taken from the student
        self._is_whole = hidden or not test.hidden.strip()
        self._is_a_repetition = hidden and not test.hidden.strip()
        self._object_labels: set[str] = set()

    def rehearse(self, solution: Program) -> Outcome:
        """Run it on the solution, and learn where that gives objects rather than data."""
        return self._run(solution, solution.reading_at(self._test), None)

    def run(self, program: Program, reading: Reading) -> Outcome:
        return self._run(program, reading, self._object_labels)

    def _run(self, program: Program, reading: Reading, labels: set[str] | None) -> Outcome:
        if self._is_a_repetition:
            return Outcome(self._test.points)
        namespace = {name: _private(value) for name, value in self._opening.items()}
        remote = Remote(program, namespace, labels)
        source, value = "", None
        undefined: dict[str, Exception] = {}
        try:
            program.begin(reading, self.answers | self._changed_by_answers)
            with self._surroundings(remote):
                undefined = self._add_answers(remote)
                for line in self._above:
                    with _errors_ignored():  # as in Jupyter, only if this test needs its result
                        self._execute(line, remote)
                for line in self._own:
                    source = line.statement.code
                    value = self._execute(line, remote)
            if program.last_stop:  # the test may have caught it
                raise AssertionError(program.last_stop.sentence)
        except EjercicioSinResolver as error:
            return self._refused_by_the_tutor(error.verdict, program.last_stop)
        except (Exception, SystemExit, _Endless) as error:
            cause = undefined.get(error.name or "") if isinstance(error, NameError) else None
            is_the_tutors = _inside_the_tutor(error) or not (self.is_plain or cause)
            if isinstance(error, GraderFault | _Endless) or is_the_tutors:
                program.close()  # it may be half loaded
                return Outcome(None, evidence=traceback.format_exc())
            said = "".join(traceback.format_exception_only(cause or error)).strip()[
                :_QUOTED_CHARACTERS
            ]
            evidence = f"Falla esta comprobación:\n    {source}\n{said}" if source else said
            failure = Failure("Falla una prueba oculta." if self._hidden else evidence)
            return Outcome(0, failure, evidence, program.last_stop)
        finally:
            if labels is None:
                self._object_labels = remote.labels_seen
        return self._with_partial_credit(value)

    @contextmanager
    def _surroundings(self, remote: Remote) -> Iterator[None]:
        """What a plain test needs in order to behave as in the student's own process."""
        if not self.is_plain:
            with original_libraries():  # once, and not at each step of the tutor's
                yield
            return
        remote.namespace.update({_TYPE_OF: type_of, "display": print})
        remote.read_back = self._changed_by_answers
        remote.shares_random_state = any(_DRAWS.search(f.code) for f in self._solutions_functions)
        _let_tests_read_sources()
        exec(SEEDING.format(0), {})
        mentions_files = any(_FILES.search(line.statement.code) for line in self._own)
        files = remote.written_files() if mentions_files else nullcontext()
        with _time_limited(), redirect_stdout(OutputSink()), files:
            yield

    def _add_answers(self, remote: Remote) -> dict[str, Exception]:
        """Give the test the student's names. Returns why each of those left out has no value."""
        undefined = {}
        for name in sorted(self.answers):
            remote.namespace.pop(name, None)
            if name in self._template.functions:
                remote.namespace[name] = remote.function(name)
                continue
            try:
                remote.namespace[name] = remote.fetch(name)
            except GraderFault:
                raise
            except Exception as error:
                undefined[name] = error
        return undefined

    def _execute(self, line: Line, remote: Remote) -> Any:
        """Run a statement. The answers see the globals that it sets, if they may know of them."""
        statement = line.statement
        if line.origin is Origin.ANSWER and statement.binds & self._template.answer_names:
            # The exercise is this very import. Ours is used, if they have made theirs.
            if statement.code not in (step.statement.code for step in remote.program.script.steps):
                return None
        elif self.is_plain and line.origin is not Origin.GIVEN:
            names = statement.binds | statement.mutates
            # Or `return expected` would pass a hidden `expected = 3; assert f() == expected`.
            may_be_read = self._read_by_solution
            if line.origin is Origin.VISIBLE_TEST:
                may_be_read = may_be_read | remote.program.script.read_by_functions
            remote.shared = remote.shared - names | names & may_be_read
        return eval(_compiled(statement.code), remote.namespace)

    @cached_property
    def _solutions_functions(self) -> list[Statement]:
        """The functions and classes that this check may set running in the worker."""
        cells = [c for c in self._template.source["cells"] if is_code(c) and not is_test(c)]
        statements = [s for cell in cells for s in statements_of(as_python(cell["source"]))]
        reached = set(self.answers)
        while more := {n for s in statements if s.binds & reached for n in s.reads} - reached:
            reached |= more
        return [s for s in statements if s.defines_code and s.binds & reached]

    @cached_property
    def _read_by_solution(self) -> set[str]:
        return {name for function in self._solutions_functions for name in function.reads}

    @cached_property
    def _changed_by_answers(self) -> set[str]:
        """The globals that the test reads and that the solution's functions change."""
        if not self.is_plain:
            return set()
        changed = {name for function in self._solutions_functions for name in function.mutates}
        read = {name for line in self._own for name in line.statement.reads}
        return changed & read - self._template.imported_names

    def _with_partial_credit(self, value: Any) -> Outcome:
        """As in nbgrader, a cell that ends by showing a number earns that many points."""
        points = self._test.points
        if self._is_whole and type(value) in (int, float) and 0 <= value < points:
            text = f"La prueba da {value:g} de sus {points:g} puntos."
            return Outcome(value, Failure(text), text)
        return Outcome(points)

    def _refused_by_the_tutor(self, verdict: Verdict, stopped: Stopped | None) -> Outcome:
        assert verdict.failed
        evidence = as_text(failure_blocks(verdict))
        if self._hidden:
            text = f"Pasa la comprobación visible, pero falla con {verdict.failed.caso.tipo}."
            if stopped:
                text = f"{text} {stopped.sentence}"
            return Outcome(0, Failure(text), f"Caso oculto.\n{evidence}", stopped)
        if not verdict.attempted:
            return Outcome(0, UNATTEMPTED, UNATTEMPTED.text)
        mistake = verdict.mistake
        named = (mistake.nombre, mistake.seccion, mistake.id) if mistake else ("", "", "")
        return Outcome(0, Failure(evidence, True, *named), evidence, stopped)


@cache
def _compiled(statement: str) -> CodeType:
    """An expression gives its value. `type(x)` sees through a reference, as `isinstance` does."""
    tree = ast.parse(statement)
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id="type") as function, args=[_]):
                function.id = _TYPE_OF
    if isinstance(tree.body[0], ast.Expr):
        return compile(ast.Expression(tree.body[0].value), "<prueba>", "eval")
    return compile(tree, "<prueba>", "exec")


@cache
def _let_tests_read_sources() -> None:
    def getsource(object: Any) -> str:
        if is_reference(object):
            return str(object._remote_.operate("source", (object,)))
        return original(object)

    original, inspect.getsource = inspect.getsource, getsource


@contextmanager
def _errors_ignored() -> Iterator[None]:
    try:
        yield
    except GraderFault:
        raise
    except Exception:
        return


class _Endless(BaseException):
    """The test's own code does not end. No `except Exception` in it can catch this."""


@contextmanager
def _time_limited() -> Iterator[None]:
    """The worker's limits do not reach a loop in the test, which a wrong value can make endless."""
    thread = ctypes.c_ulong(threading.get_ident())
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(limits.CHECK_SECONDS, interrupt, [thread, ctypes.py_object(_Endless)])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _private(value: Any) -> Any:
    """A copy, if a test could change it for those that follow."""
    if isinstance(value, np.ndarray | np.random.Generator | list | dict | set):
        with suppress(Exception):
            return copy.deepcopy(value)
    return value.copy() if type(value).__name__ in ("DataFrame", "Series") else value


def _inside_the_tutor(error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(
        frame.f_globals.get("__name__", "").startswith("tutor_svd._engine") for frame, _ in frames
    )
