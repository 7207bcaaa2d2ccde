"""Finding which copy of a lab exam a hand-in is, and so which variants it answers."""

import json
from contextlib import suppress
from dataclasses import dataclass

from autograder.judge.exam_checks import ExamCheck
from autograder.judge.job import Job
from autograder.model.exam import Copy, Exam
from autograder.model.remarks import Kind, remark
from autograder.model.template import EXAM_KEY, Template, TestCell
from autograder.model.unit_results import DealtTask
from autograder.rebuild import Attempt, CourseFiles, NotThisUnit, Unreadable, find_attempt

_MOST_COPIES = 5  # in one hand-in; beyond it, the student has sent the whole shared folder
_PASSED = "✔"  # the notebook's check prints one for each example


@dataclass(frozen=True)
class SatCopy:
    exam: Exam
    copy: Copy
    template: Template
    attempt: Attempt

    def checks(self) -> dict[tuple[TestCell, bool], ExamCheck]:
        """For the judge: by test, and by whether it is the hidden one."""
        tasks = {task.name: task for task in self.exam.tasks}
        checks = {}
        for test in self.template.tests:
            task = tasks[test.exercise]
            label, with_edges = self.copy.variants[task.name], test.grade_id == task.edge_test_id
            for hidden in (False, True):
                checks[test, hidden] = ExamCheck(task, label, with_edges, hidden)
        return checks

    def tasks(self) -> dict[str, DealtTask]:
        tasks = {}
        for task in self.exam.tasks:
            label = self.copy.variants[task.name]
            variant = task.variants[label]
            tasks[task.name] = DealtTask(label, variant.statement, variant.solution)
        return tasks


def find_copy(exam: Exam, job: Job, course_files: CourseFiles) -> SatCopy:
    """The copy with most answers among the files, read against its own statements."""
    copies = {name: exam.copies_in(data) for name, data in job.files.items()}
    named = {copy.code: copy for found in copies.values() for copy in found}
    own = next((copy for copy in exam.copies if copy.student == job.student), None)
    if not named:
        return _without_a_code(exam, job, own, course_files)
    found, problems = [], []
    for copy in sorted(named.values(), key=lambda copy: copy is not own)[:_MOST_COPIES]:
        files = {n: data for n, data in job.files.items() if copy in copies[n] or not copies[n]}
        template = exam.template(copy)
        try:
            attempt = find_attempt(template, files, job.student, course_files)
            found.append(SatCopy(exam, copy, template, attempt))
        except Unreadable as problem:
            problems.append(problem)
    if not found:
        raise problems[0]
    sat = max(found, key=lambda each: sum(map(bool, each.attempt.answers.values())))
    if len(named) > 1:
        sat.attempt.review.append(remark(Kind.SEVERAL_COPIES, sat.copy.code, sat.copy.name))
    _say_whose(sat, job.student)
    sat.attempt.passed |= _seen_passing(sat)
    return sat


def _without_a_code(exam: Exam, job: Job, own: Copy | None, course_files: CourseFiles) -> SatCopy:
    """Answers pasted into a new notebook are tried as their author's own copy."""
    if other := _other_exam(job):
        raise NotThisUnit(f"es un cuaderno de otro examen, «{other}»", other)
    template = exam.template(own)
    attempt = find_attempt(template, job.files, job.student, course_files)
    if own is None:
        raise Unreadable("el cuaderno no lleva el código de ningún ejemplar de este examen")
    attempt.review.append(remark(Kind.NO_COPY_CODE))
    return SatCopy(exam, own, template, attempt)


def _other_exam(job: Job) -> str | None:
    for data in job.files.values():
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return str(json.loads(data)["metadata"][EXAM_KEY]["nombre"])[:40]
    return None


def _say_whose(sat: SatCopy, student: str) -> None:
    copy = sat.copy
    if not copy.student:
        sat.attempt.notes.append(remark(Kind.SPARE_COPY, copy.file))
    elif copy.student != student:
        sat.attempt.review.append(remark(Kind.SOMEBODY_ELSES_COPY, copy.name))


def _seen_passing(sat: SatCopy) -> set[str]:
    """The tests whose examples had all passed when the notebook was saved."""
    passed = set()
    for task in sat.exam.tasks:
        examples = task.variants[sat.copy.variants[task.name]].cases.examples
        for placed in sat.attempt.script.placed:
            shown = "".join(text for output in placed.cell.saved.outputs for text in output.texts)
            if placed.grade_id == task.test_id and shown.count(_PASSED) >= len(examples):
                passed.add(task.test_id)
    return passed
