"""The judge: each test earns the best that it does in any fair reading of the notebook.

The readings are the notebook at each check of that answer and at its end; the same as Jupyter
would have run it, giving up each cell at its first error; and, last, the same with the earlier
exercises that were lost answered by the reference.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from autograder.judge import doubts
from autograder.judge.exam_checks import ExamCheck
from autograder.judge.halves import UNATTEMPTED, Half, Outcome
from autograder.judge.launch import Launcher
from autograder.judge.program import Program, Reading
from autograder.model.remarks import Kind, Remark, remark
from autograder.model.template import Template, TestCell, is_test
from autograder.rebuild import Attempt, find_attempt
from autograder.worker import limits
from tutor_svd._engine.entry import CallRecord, OutputSink

_OUT_OF_TIME = "límite de tiempo"
_PATIENCE_SECONDS = 4 * limits.NOTEBOOK_SECONDS  # after this, no further readings are tried


@dataclass
class Judgement:
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by grade id
    carried: dict[str, list[str]] = field(default_factory=dict)  # by exercise
    outputs: dict[str, CallRecord] = field(default_factory=dict)  # by hand-marked item
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)


Checks = Mapping[tuple[TestCell, bool], Half | ExamCheck]  # by test, and whether it is hidden


def _halves(template: Template) -> Checks:
    opening: dict[str, Any] = {}
    with redirect_stdout(OutputSink()):
        for source in template.opening:
            exec(source, opening)
    return {
        (test, hidden): Half(template, test, hidden, opening)
        for test in template.tests
        for hidden in (False, True)
    }


class Judge:
    def __init__(
        self, launcher: Launcher, template: Template, checks: Checks | None = None
    ) -> None:
        """`checks` take the place of the template's test cells, as in a lab exam."""
        self._launcher, self.template = launcher, template
        self.halves = checks or _halves(template)
        self._sound: dict[TestCell, bool] = {}

    def close(self) -> None:
        self._reference.close()

    def judge(self, attempt: Attempt) -> Judgement:
        program = Program(self._launcher, self.template, attempt.script, self._reference)
        with closing(program), redirect_stdout(OutputSink()):
            return _Trial(self, attempt, program).conclude()

    def is_sound(self, test: TestCell) -> bool:
        """Plain code may rely on sharing the student's process; then the solution fails it too."""
        half = self.halves[test, True]
        if half.is_plain and test not in self._sound:
            self._sound[test] = half.run(self._reference, self._reference.end).passed
        return self._sound.get(test, True)

    @cached_property
    def _reference(self) -> Program:
        """The solutions, under a worker's limits, in a process that no student's code enters."""
        cells = [cell for cell in self.template.source["cells"] if not is_test(cell)]
        solved = find_attempt(self.template, {"x.ipynb": json.dumps({"cells": cells}).encode()})
        return Program(Launcher(self._launcher.workshop), self.template, solved.script, None)


class _Trial:
    """One submission's tests, in all their readings."""

    def __init__(self, judge: Judge, attempt: Attempt, program: Program) -> None:
        self._judge, self._attempt, self._program = judge, attempt, program
        self._template, self._script = judge.template, attempt.script
        tests = self._tests = judge.template.tests
        self._needs = {t: self._script.needs(judge.halves[t, True].answers) for t in tests}
        self._positions = {t: self._script.positions(t.exercise, self._needs[t]) for t in tests}
        self._visible: dict[tuple[TestCell, Reading], Outcome] = {}
        self._timed_out: dict[tuple[str, Reading], Outcome] = {}
        self._lost: dict[TestCell, Outcome] = {}  # so far
        self._records: dict[TestCell, list[CallRecord]] = {test: [] for test in tests}  # if lost
        self._result = Judgement(outputs=program.outputs)

    def conclude(self) -> Judgement:
        # All the text for the report is taken first, where the student last saw each check.
        for test in sorted(self._tests, key=self._own_position):
            self._lost[test] = self._visible_half(test, Reading(self._own_position(test)))
        self._program.seal()
        self._try(self._tests, self._program.end)
        abandoned = doubts.abandoned_by_jupyter(self._program)
        affected = [
            test
            for test in self._lost
            if any(self._script.may_affect(index, self._needs[test]) for index in abandoned)
        ]
        self._try(affected, replace(self._program.end, without=abandoned))
        for exercise in self._template.exercises:
            self._carry_forward(exercise)
        self._result.notes += doubts.skipped(self._program)
        self._result.review += doubts.about_the_notebook(self._program)
        for test in self._tests:
            self._result.outcomes[test.grade_id] = self._final(test)
        return self._result

    def _own_position(self, test: TestCell) -> int:
        """The first check of the answer's last version."""
        defined = max(self._script.definitions(self._template.names[test.exercise]), default=-1)
        return next(position for position in self._positions[test] if position > defined)

    def _try(self, tests: Iterable[TestCell], end: Reading) -> None:
        """At the end first, where the worker is most likely to be, and then at each check."""
        turns = [(position, test) for test in tests for position in self._positions[test]]
        for position, test in sorted(turns, key=lambda turn: (turn[0] != end.position, turn[0])):
            if test not in self._lost or self._is_blank(test):
                continue
            reading = replace(end, position=position)
            if self._program.seconds > _PATIENCE_SECONDS and reading != self._program.end:
                self._result.review.append(remark(Kind.SLOW_NOTEBOOK))
                continue
            outcome = self._visible_half(test, reading)
            if outcome.passed:
                outcome = self._run(test, reading, hidden=True)
            elif outcome.score is not None:
                continue  # its text may follow a hidden input
            if outcome.passed:
                del self._lost[test]
            elif outcome.score is None or not (end.stand_ins or self._lost[test].score is None):
                self._lost[test] = outcome

    def _is_blank(self, test: TestCell) -> bool:
        return self._lost[test].failure == UNATTEMPTED and not self._attempt.answers[test.exercise]

    def _carry_forward(self, exercise: str) -> None:
        """One mistake costs once: try again with right versions of what it calls above."""
        template, program = self._template, self._program
        names = template.names[exercise]
        earlier = template.exercises[: template.exercises.index(exercise)]
        wrong = {test.exercise for test in self._lost}.intersection(earlier)
        tests = [test for test in self._lost if test.exercise == exercise]
        needed = set().union(*(self._needs[test] for test in tests)) - names
        stand_ins = frozenset(name for name in needed if template.functions.get(name) in wrong)
        if not stand_ins:
            return
        forbidden = tuple(routine for name in names for routine in program.forbidden.get(name, ()))
        program.consulted.clear()
        self._try(tests, replace(program.end, stand_ins=stand_ins, forbidden=forbidden))
        if any(test not in self._lost for test in tests):
            owners = {template.functions[name] for name in program.consulted or stand_ins}
            self._result.carried[exercise] = [name for name in earlier if name in owners]

    def _visible_half(self, test: TestCell, reading: Reading) -> Outcome:
        if (test, reading) not in self._visible:
            outcome = self._timed_out.get((test.exercise, reading))
            outcome = outcome or self._run(test, reading, hidden=False)
            is_plain = self._judge.halves[test, False].is_plain
            if is_plain and outcome.failure and not self._attempt.answers[test.exercise]:
                outcome = Outcome(0, UNATTEMPTED, UNATTEMPTED.text)
            if _OUT_OF_TIME in outcome.stopped:
                self._timed_out[test.exercise, reading] = outcome
            self._visible[test, reading] = outcome
        return self._visible[test, reading]

    def _run(self, test: TestCell, reading: Reading, hidden: bool) -> Outcome:
        outcome = self._judge.halves[test, hidden].run(self._program, reading)
        if not outcome.passed:
            self._records[test] += self._program.records
        return outcome

    def _final(self, test: TestCell) -> Outcome:
        """Its outcome; on the way, the reasons to doubt it if it is lost."""
        if test not in self._lost:
            return Outcome(test.points)
        outcome, name, review = self._lost[test], test.exercise, self._result.review
        suspect = doubts.Suspect(self._program, self._needs[test], self._records[test])
        if outcome.failure is None:
            unmarked = remark(Kind.GRADER_FAILED_ON, name)
        elif suspect.lacks_a_course_library():
            unmarked = remark(Kind.NEEDS_DOWNLOAD, name)
        elif outcome.failure.attempted and not self._judge.is_sound(test):
            unmarked = remark(Kind.SOLUTION_FAILS, test.grade_id)
        else:
            unmarked = None
        if unmarked:
            review.append(unmarked)
            return Outcome(None, evidence=outcome.evidence)
        is_plain = self._judge.halves[test, True].is_plain
        if reason := suspect.reason(name, self._template.names[name], is_plain):
            review.append(reason)
        here = (
            o for (t, reading), o in self._visible.items() if t == test and not reading.stand_ins
        )
        if test.grade_id in self._attempt.passed and not any(o.passed for o in here):
            review.append(remark(Kind.PASSED_WHEN_SAVED, name))
        # Without arguments it may be a long search, which the student needed to run only once.
        if _OUT_OF_TIME in outcome.stopped and f"def {name}()" in self._template.solution(name):
            review.append(remark(Kind.SLOW_ANSWER, name))
        if outcome.stopped:
            self._result.notes.append(remark(Kind.ANSWER_STOPPED, name, detail=outcome.stopped))
        return outcome
