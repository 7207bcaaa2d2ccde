"""Run one half of an instructor's test cell, where each answer is a call into a worker."""

import copy
import random
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from autograder.judge.program import Program, Reading
from autograder.judge.supervised import GraderFault
from autograder.model.statements import Statement, statements_of
from autograder.model.template import Template, TestCell, grade_id, is_answer, is_code, is_test
from autograder.model.unit_results import Failure
from autograder.rebuild.magics import as_python
from autograder.worker import wire
from tutor_svd._engine.entry import (
    CallRecord,
    Clue,
    Door,
    EjercicioSinResolver,
    Inspection,
    Tutor,
    Verdict,
    as_text,
    failure_blocks,
)

UNATTEMPTED = Failure("Sin intentar.", attempted=False)
_QUOTED_CHARACTERS = 2_000


@dataclass(frozen=True)
class Outcome:
    """One test cell's result. The score is None if the grader itself failed."""

    score: float | None
    failure: Failure | None = None  # for the student
    evidence: str = ""  # for the instructor: it may show a hidden input
    stopped: str = ""  # our own words, if the answer ended its worker

    @property
    def passed(self) -> bool:
        return self.score is not None and self.failure is None


class Half:
    """The visible or the hidden half of a test, with all it takes from the cells above.

    Halves run in any order and more than once, so none relies on what another left behind.
    """

    def __init__(
        self, template: Template, test: TestCell, hidden: bool, opening: dict[str, Any]
    ) -> None:
        """`opening` has what the course's set-up defines."""
        self._opening = opening
        self._test, self._hidden, self._functions = test, hidden, template.functions
        own = list(_statements(test.visible))
        if hidden:
            own = [s for s in own if s.kind != "check"] + list(_statements(test.hidden))
        self.is_plain = any(statement.kind != "check" for statement in own)
        self.answers = set(template.names[test.exercise])  # the names that come from the student
        unalterable = {n for n, value in opening.items() if isinstance(value, ModuleType | Tutor)}
        wanted: set[str] = set()
        for statement in reversed(own):
            wanted = wanted - statement.binds | statement.reads
        for statement, is_students in reversed(list(_above(template, test, hidden))):
            if is_students:
                self.answers |= wanted & statement.binds
                wanted -= statement.binds
            elif wanted & (statement.binds | statement.alters - unalterable):
                own.insert(0, statement)
                wanted = wanted - statement.binds | statement.reads
        self._code: list[tuple[str, CodeType]] = [
            (statement.code, compile(statement.code, "<prueba>", "exec")) for statement in own
        ]

    def run(self, program: Program, reading: Reading) -> Outcome:
        namespace = {name: _private(value) for name, value in self._opening.items()}
        source = ""
        try:
            program.begin(reading)
            self._add_answers(program, namespace)
            if self.is_plain:
                random.seed(0)
                np.random.seed(0)
            for source, code in self._code:  # noqa: B007 (a failure quotes it)
                exec(code, namespace)
            assert not program.last_stop, program.last_stop  # the test may have caught it
        except EjercicioSinResolver as error:
            return self._lost(error.verdict, program.last_stop)
        except Exception as error:
            if isinstance(error, GraderFault) or not program.records or _inside_the_tutor(error):
                program.close()  # it may be half loaded
                return Outcome(None, evidence=traceback.format_exc())
            said = "".join(traceback.format_exception_only(error)).strip()[:_QUOTED_CHARACTERS]
            evidence = f"Falla esta comprobación:\n    {source}\n{said}"
            failure = Failure("Falla una prueba oculta." if self._hidden else evidence)
            return Outcome(0, failure, evidence, program.last_stop)
        return Outcome(self._test.points)

    def _add_answers(self, program: Program, namespace: dict[str, Any]) -> None:
        for name in sorted(self.answers):
            namespace.pop(name, None)
            record = CallRecord(wire.FUNCTION) if name in self._functions else program.fetch(name)
            if record.incident is None:
                is_function = (
                    type(record.value) is type(wire.FUNCTION) and record.value == wire.FUNCTION
                )
                namespace[name] = RemoteAnswer(program, name) if is_function else record.value
            elif program.script.definitions([name]):
                wire.returned(record)  # why it has no value

    def _lost(self, verdict: Verdict, stopped: str) -> Outcome:
        assert verdict.failed
        evidence = as_text(failure_blocks(verdict))
        if self._hidden:
            text = f"Pasa la comprobación visible, pero falla con {verdict.failed.caso.tipo}."
            return Outcome(
                0, Failure(f"{text} {stopped}".strip()), f"Caso oculto.\n{evidence}", stopped
            )
        if not verdict.attempted:
            return Outcome(0, UNATTEMPTED, UNATTEMPTED.text)
        mistake = verdict.mistake
        named = (mistake.nombre, mistake.seccion, mistake.id) if mistake else ("", "", "")
        return Outcome(0, Failure(evidence, True, *named), evidence, stopped)


def _statements(source: str) -> tuple[Statement, ...]:
    return statements_of(as_python(source))


def _above(template: Template, test: TestCell, hidden: bool) -> Iterator[tuple[Statement, bool]]:
    """The statements between the set-up and the test, and whether each is the student's."""
    visible = {each.grade_id: each.visible for each in template.tests}
    for cell in filter(is_code, template.source["cells"]):
        if grade_id(cell) == test.grade_id:
            return
        if cell["source"] not in template.opening:
            source = visible[grade_id(cell)] if is_test(cell) and not hidden else cell["source"]
            for statement in _statements(source):
                if statement.kind != "check" and not _asserts(statement):
                    yield statement, is_answer(cell) and statement.kind != "import"


def _asserts(statement: Statement) -> bool:
    return "assert" in statement.code.partition("(")[0] and not statement.binds


def _private(value: Any) -> Any:
    is_data = isinstance(value, np.ndarray | np.random.Generator | list)
    return copy.deepcopy(value) if is_data else value


def _inside_the_tutor(error: Exception) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == "tutor_svd._engine.check" for frame, _ in frames)


class RemoteAnswer(Door):
    """What a function's name stands for in a test cell: a door, and also a function."""

    def __init__(self, program: Program, name: str) -> None:
        self._program, self.__name__ = program, name

    def call(self, arguments: tuple[Any, ...], forbidden: tuple[str, ...]) -> CallRecord:
        return next(self.call_each([arguments], forbidden))

    def call_each(
        self, cases: Sequence[tuple[Any, ...]], forbidden: tuple[str, ...]
    ) -> Iterator[CallRecord]:
        return self._program.call_each(self.__name__, cases, forbidden)

    def inspect(self, request: Inspection) -> Clue | None:
        return self._program.inspect(self.__name__, request)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        given = dict(enumerate(arguments)) | keywords
        offered = {f"<{key}>": value for key, value in given.items() if _stays_here(value)}

        def sent(key: int | str) -> Any:
            return wire.JudgesFunction(f"<{key}>") if f"<{key}>" in offered else given[key]

        positional = tuple(map(sent, range(len(arguments))))
        call = wire.Call(self.__name__, positional, {key: sent(key) for key in keywords})
        result, changed = wire.returned(self._program.apply(call, offered=offered))
        for key, value in changed.items():  # so that a test sees what was changed in place
            if isinstance(given[key], dict | set):
                given[key].clear()
                given[key].update(value)
            elif isinstance(given[key], list | np.ndarray):
                given[key][slice(None) if isinstance(given[key], list) else ...] = value
        return result


def _stays_here(value: Any) -> bool:
    return callable(value) and not isinstance(value, type)
