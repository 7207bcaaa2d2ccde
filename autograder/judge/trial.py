"""One submission's tests. Each exercise is judged in one reading: the best for its tests together.

The readings are the notebook at each check of that answer and at its end; the same as Jupyter would
have run it, giving up each cell at its first error; and, last, the same with the earlier exercises
that were lost answered by the solution. An imported notebook has one reading, nbgrader's: each test
where it stands.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from autograder.judge import doubts
from autograder.judge.checks import UNATTEMPTED, Outcome
from autograder.judge.program import Program, Reading
from autograder.judge.supervised import Stop
from autograder.model.remarks import Kind, Remark, remark
from autograder.model.template import Template, TestCell
from autograder.model.unit_results import Failure
from autograder.rebuild import Attempt
from autograder.worker import limits
from tutor_svd._engine.entry import CallRecord

_PATIENCE_SECONDS = 4 * limits.NOTEBOOK_SECONDS  # after this, no further readings are tried
_OTHER_VERSION = Failure(
    "El cuaderno tiene varias versiones de esta respuesta. Cuenta la que más puntos da en total, y "
    "esa no pasa esta comprobación."
)


class AnyCheck(Protocol):
    answers: set[str]  # the student's names that it uses
    is_plain: bool  # rather than made only of calls to the tutor

    def run(self, program: Program, reading: Reading) -> Outcome: ...


@dataclass
class Judgement:
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by grade id
    carried: dict[str, list[str]] = field(default_factory=dict)  # by exercise
    outputs: dict[str, CallRecord] = field(default_factory=dict)  # by hand-marked item
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)


class Trial:
    def __init__(
        self,
        template: Template,
        checks: Mapping[tuple[TestCell, bool], AnyCheck],
        unsound: set[TestCell],
        attempt: Attempt,
        program: Program,
    ) -> None:
        """`unsound` are the tests that the solution itself fails."""
        self._template, self._checks, self._unsound = template, checks, unsound
        self._attempt, self._program, self._script = attempt, program, attempt.script
        self._tests = {
            exercise: [test for test in template.tests if test.exercise == exercise]
            for exercise in template.exercises
        }
        self._needs = {
            exercise: self._script.needs(n for test in tests for n in checks[test, True].answers)
            for exercise, tests in self._tests.items()
        }
        self._visible: dict[tuple[TestCell, Reading], Outcome] = {}
        self._timed_out: dict[tuple[str, Reading], Outcome] = {}
        self._reported: dict[TestCell, Outcome] = {}  # visible checks, before any hidden input
        self._best: dict[str, dict[TestCell, Outcome]] = {}  # by exercise, from a single reading
        self._faults: dict[TestCell, Outcome] = {}  # where the grader failed in some reading
        self._records: dict[TestCell, list[CallRecord]] = {test: [] for test in template.tests}
        self._result = Judgement(outputs=program.outputs)

    def conclude(self) -> Judgement:
        program, tests = self._program, self._template.tests
        own = {test: self._own_reading(test) for test in tests}
        in_order = sorted(tests, key=lambda test: own[test].position)
        # All the text for the report is taken first, where the student last saw each check.
        for test in in_order:
            self._reported[test] = self._visible_check(test, own[test])
        program.seal()
        if self._template.is_imported:
            for test in in_order:
                self._best.setdefault(test.exercise, {})[test] = self._both_checks(test, own[test])
        else:
            self._try_every_reading()
        self._result.notes += doubts.skipped(program)
        self._result.review += doubts.about_the_notebook(program)
        for test in tests:
            self._result.outcomes[test.grade_id] = self._final(test)
        return self._result

    def _own_reading(self, test: TestCell) -> Reading:
        """At the first check of the answer's last version; if imported, where the test stands."""
        if self._template.is_imported and test.grade_id in self._script.tests_at:
            return self._program.reading_at(test)
        defined = max(self._script.definitions(self._template.names[test.exercise]), default=-1)
        return Reading(next(at for at in self._positions(test.exercise) if at > defined))

    def _positions(self, exercise: str) -> list[int]:
        return self._script.positions(exercise, self._needs[exercise])

    def _try_every_reading(self) -> None:
        end, exercises = self._program.end, self._template.exercises
        self._try(exercises, end)
        abandoned = doubts.abandoned_by_jupyter(self._program)
        affected = [
            exercise
            for exercise in exercises
            if any(self._script.may_affect(index, self._needs[exercise]) for index in abandoned)
        ]
        self._try(affected, replace(end, without=abandoned))
        if self._program.is_portable:
            self._try(filter(self._may_overflow, exercises), replace(end, wide_integers=True))
        for exercise in exercises:
            self._carry_forward(exercise)

    def _try(self, exercises: Iterable[str], end: Reading) -> None:
        """At the end first, where the worker is most likely to be, and then at each check."""
        turns = [(at, exercise) for exercise in exercises for at in self._positions(exercise)]
        for at, exercise in sorted(turns, key=lambda turn: (turn[0] != end.position, turn[0])):
            reading = replace(end, position=at)
            is_blank = all(map(self._is_blank, self._tests[exercise]))
            if exercise in self._best and (is_blank or self._is_solved(exercise)):
                continue
            if self._program.seconds > _PATIENCE_SECONDS and reading != self._program.end:
                self._result.review.append(remark(Kind.SLOW_NOTEBOOK))
                continue
            outcomes = {test: self._both_checks(test, reading) for test in self._tests[exercise]}
            if exercise not in self._best or _points(outcomes) > _points(self._best[exercise]):
                self._best[exercise] = outcomes

    def _both_checks(self, test: TestCell, reading: Reading) -> Outcome:
        reported = self._reported[test]
        if self._is_blank(test):
            return reported
        outcome = self._visible_check(test, reading)
        if outcome.passed:
            outcome = self._run(test, reading, hidden=True)
        elif outcome.score is not None and outcome is not reported:
            # Its own text may follow a hidden input.
            told = reported if reported.failure else Outcome(0, _OTHER_VERSION, outcome.evidence)
            outcome = replace(told, score=outcome.score)
        if outcome.score is None:
            self._faults[test] = outcome
        return outcome

    def _is_solved(self, exercise: str) -> bool:
        return all(outcome.passed for outcome in self._best[exercise].values())

    def _is_blank(self, test: TestCell) -> bool:
        is_unattempted = self._reported[test].is_unattempted
        return is_unattempted and not self._attempt.answers[test.exercise]

    def _may_overflow(self, exercise: str) -> bool:
        return doubts.may_overflow(self._script.students_code(self._needs[exercise]))

    def _carry_forward(self, exercise: str) -> None:
        """One mistake costs once: try again with right versions of what it calls above."""
        template, program = self._template, self._program
        used_a_forbidden_routine = any(
            record.forbidden for test in self._tests[exercise] for record in self._records[test]
        )
        if self._is_solved(exercise) or not self._attempt.answers[exercise]:
            return
        if used_a_forbidden_routine:  # through whichever function, the statement bars it
            return
        names = template.names[exercise]
        earlier = template.exercises[: template.exercises.index(exercise)]
        wrong = {each for each in earlier if not self._is_solved(each)}
        needed = self._needs[exercise] - names
        stand_ins = frozenset(name for name in needed if template.functions.get(name) in wrong)
        if not stand_ins:
            return
        forbidden = tuple(routine for name in names for routine in program.forbidden.get(name, ()))
        program.consulted.clear()
        before = self._best[exercise]
        self._try([exercise], replace(program.end, stand_ins=stand_ins, forbidden=forbidden))
        if self._best[exercise] is not before:
            owners = {template.functions[name] for name in program.consulted or stand_ins}
            self._result.carried[exercise] = [name for name in earlier if name in owners]

    def _visible_check(self, test: TestCell, reading: Reading) -> Outcome:
        if (test, reading) not in self._visible:
            outcome = self._timed_out.get((test.exercise, reading))
            outcome = outcome or self._run(test, reading, hidden=False)
            if outcome.stopped and outcome.stopped.why is Stop.TIME:
                self._timed_out[test.exercise, reading] = outcome
            self._visible[test, reading] = outcome
        return self._visible[test, reading]

    def _run(self, test: TestCell, reading: Reading, hidden: bool) -> Outcome:
        check = self._checks[test, hidden]
        if reading.stand_ins and not self._uses_its_own_answer(test):
            return self._best[test.exercise][test]  # or the solution alone would pass it
        if self._is_left_blank_in_an_import(test):
            return Outcome(0, UNATTEMPTED, UNATTEMPTED.text)
        outcome = check.run(self._program, reading)
        if not outcome.passed:
            self._records[test] += self._program.records
        if check.is_plain and outcome.failure and not self._attempt.answers[test.exercise]:
            return replace(outcome, failure=UNATTEMPTED, evidence=UNATTEMPTED.text)
        return outcome

    def _is_left_blank_in_an_import(self, test: TestCell) -> bool:
        """Such a test may pass on what the notebook gives, but a blank answer earns nothing."""
        template = self._template
        asks_for_something = template.is_imported and template.names[test.exercise]
        return bool(asks_for_something) and not self._attempt.answers[test.exercise]

    def _uses_its_own_answer(self, test: TestCell) -> bool:
        words = set(re.findall(r"\w+", test.whole))
        is_plain = self._checks[test, True].is_plain
        return not is_plain or not words.isdisjoint(self._template.names[test.exercise])

    def _final(self, test: TestCell) -> Outcome:
        """Its outcome; on the way, the reasons to doubt it if it is lost."""
        outcome, name = self._best[test.exercise][test], test.exercise
        if outcome.passed:
            return outcome
        suspect = doubts.Suspect(self._program, self._needs[name], self._records[test])
        if unmarked := self._why_unmarked(test, outcome, suspect):
            self._result.review.append(unmarked)
            return Outcome(None, evidence=self._faults.get(test, outcome).evidence)
        self._result.review += self._doubts(test, outcome, suspect)
        if outcome.stopped:
            detail = outcome.stopped.sentence
            self._result.notes.append(remark(Kind.ANSWER_STOPPED, name, detail=detail))
        return outcome

    def _why_unmarked(
        self, test: TestCell, outcome: Outcome, suspect: doubts.Suspect
    ) -> Remark | None:
        if test in self._faults:
            return remark(Kind.GRADER_FAILED_ON, test.exercise)
        if suspect.lacks_a_course_library():
            return remark(Kind.NEEDS_DOWNLOAD, test.exercise)
        if not outcome.is_unattempted and test in self._unsound:
            return remark(Kind.SOLUTION_FAILS, test.grade_id)
        return None

    def _doubts(self, test: TestCell, outcome: Outcome, suspect: doubts.Suspect) -> list[Remark]:
        name, found = test.exercise, []
        is_plain = self._checks[test, True].is_plain
        is_blank = is_plain and outcome.is_unattempted
        if not is_blank and (why := suspect.reason(name, self._template.names[name], is_plain)):
            found.append(why)
        code = self._script.students_code(self._needs[name])
        was_not_widened = self._template.is_imported and doubts.may_overflow(code)
        may_differ = was_not_widened or doubts.may_differ_in_the_portable_sandbox(code)
        if self._program.is_portable and may_differ and not outcome.is_unattempted:
            found.append(remark(Kind.SANDBOX_DIFFERS, name))
        passes_here = any(
            visible.passed and not reading.stand_ins
            for (each, reading), visible in self._visible.items()
            if each == test
        )
        if test.grade_id in self._attempt.passed and not passes_here:
            found.append(remark(Kind.PASSED_WHEN_SAVED, name))
        # Without arguments it may be a long search, which the student needed to run only once.
        is_slow = outcome.stopped and outcome.stopped.why is Stop.TIME
        if is_slow and f"def {name}()" in self._template.solution(name):
            found.append(remark(Kind.SLOW_ANSWER, name))
        elif is_slow and self._program.is_portable:  # some code is far slower there than allowed
            found.append(remark(Kind.SANDBOX_DIFFERS, name))
        return found


def _points(outcomes: dict[TestCell, Outcome]) -> tuple[float, int]:
    """Then the tests passed, for those that are worth nothing."""
    results = outcomes.values()
    return sum(outcome.score or 0 for outcome in results), sum(o.passed for o in results)
