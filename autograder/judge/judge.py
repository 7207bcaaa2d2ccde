"""The judge of one unit: its checks, and the solution that stands in for wrong answers."""

import json
from collections.abc import Mapping
from contextlib import closing, redirect_stdout, suppress
from functools import cached_property
from typing import Any

from autograder.judge.checks import Check
from autograder.judge.exam_checks import ExamCheck
from autograder.judge.launch import Launcher
from autograder.judge.program import Program
from autograder.judge.supervised import TooHeavy
from autograder.judge.trial import Judgement, Trial
from autograder.model.course import exercises_name
from autograder.model.template import Template, TestCell
from autograder.rebuild import Attempt, find_attempt
from autograder.rebuild.magics import as_python
from tutor_svd._engine.entry import OutputSink

Checks = Mapping[tuple[TestCell, bool], Check | ExamCheck]  # by test, and whether it is hidden


class Judge:
    def __init__(
        self, launcher: Launcher, template: Template, checks: Checks | None = None
    ) -> None:
        """`checks` take the place of the template's test cells, as in a lab exam."""
        self._launcher, self._template = launcher, template
        self._checks = checks or _checks_of(template)

    def close(self) -> None:
        self._solution.close()

    def judge(self, attempt: Attempt) -> Judgement:
        """If it proves too heavy for a light worker, it is judged again from the start."""
        template, script, solution = self._template, attempt.script, self._solution
        program = Program(self._launcher, template, script, solution)
        with suppress(TooHeavy):
            judgement = self._tried(attempt, program)
        if program.was_too_heavy:  # even if a test's bare `except:` has caught that
            program = Program(self._launcher.for_heavy_work(), template, script, solution)
            return self._tried(attempt, program)
        return judgement

    def _tried(self, attempt: Attempt, program: Program) -> Judgement:
        with closing(program), redirect_stdout(OutputSink()):
            return Trial(self._template, self._checks, self._unsound, attempt, program).conclude()

    @cached_property
    def _unsound(self) -> set[TestCell]:
        """The plain tests that not even the solution passes, for relying on sharing its process."""
        return {
            test
            for (test, _), check in self._checks.items()
            if isinstance(check, Check) and check.is_plain
            if not check.rehearse(self._solution).passed
        }

    @cached_property
    def _solution(self) -> Program:
        """Under a worker's limits, in a process that no student's code enters."""
        template = self._template
        notebook = json.dumps({"cells": template.solved_cells}).encode()
        solved = find_attempt(template, {exercises_name(template.unit): notebook})
        return Program(Launcher(self._launcher.setup), template, solved.script, None)


def _checks_of(template: Template) -> Checks:
    opening: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(OutputSink()):
        for source in template.opening:
            exec(as_python(source), opening)
    opening.pop("__builtins__", None)  # each check copies the rest
    return {
        (test, hidden): Check(template, test, hidden, opening)
        for test in template.tests
        for hidden in (False, True)
    }
