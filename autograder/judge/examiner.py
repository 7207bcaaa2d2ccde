"""All that a judge's process does with one submission: rebuild it, run it and write it up."""

from base64 import b64encode
from contextlib import closing

import numpy as np

from autograder.judge.exam_copies import SatCopy, find_copy
from autograder.judge.job import Job
from autograder.judge.judge import Judge
from autograder.judge.launch import Launcher
from autograder.judge.trial import Judgement
from autograder.model.course import Course
from autograder.model.exam import ExamTemplate
from autograder.model.findings import Findings
from autograder.model.remarks import Kind, remark
from autograder.model.template import Template
from autograder.rebuild import PNG, Attempt, CourseFiles, NotThisUnit, Unreadable, find_attempt
from tutor_svd._engine.entry import CallRecord

_MOST_SAVED_CHARACTERS = 20_000  # of what hand-marked code printed


class Examiner:
    def __init__(self, launcher: Launcher, template: Template) -> None:
        self._launcher, self._template = launcher, template
        self._course_files = CourseFiles(Course(launcher.setup.library.parent))
        self._judge = Judge(launcher, template)

    def examine(self, job: Job) -> Findings:
        try:
            if job.refusal:
                raise Unreadable(job.refusal.rstrip("."))
            if isinstance(self._template, ExamTemplate):
                return self._examine_copy(find_copy(self._template.exam, job, self._course_files))
            attempt = find_attempt(self._template, job.files, job.student, self._course_files)
        except Unreadable as cause:
            other_unit = cause.unit if isinstance(cause, NotThisUnit) else ""
            return Findings(False, other_unit, notes=[remark(Kind.UNREADABLE, detail=str(cause))])
        return self._findings(attempt, self._judge.judge(attempt))

    def _examine_copy(self, sat: SatCopy) -> Findings:
        """In a lab exam each copy has its own statements and tests, and so its own judge."""
        with closing(Judge(self._launcher, sat.template, sat.checks())) as judge:
            findings = self._findings(sat.attempt, judge.judge(sat.attempt))
        findings.copy, findings.tasks = sat.copy.code, sat.tasks()
        for task in sat.exam.tasks:
            if (failure := findings.failures.get(task.test_id)) and failure.other_variant:
                findings.notes.append(remark(Kind.OTHER_VARIANT, task.name, failure.other_variant))
        return findings

    def _findings(self, attempt: Attempt, judgement: Judgement) -> Findings:
        outcomes = judgement.outcomes
        findings = Findings(
            faulty=any(outcome.score is None for outcome in outcomes.values()),
            scores={name: outcome.score for name, outcome in outcomes.items()},
            answers=attempt.answers,
            helpers={name: code for name, code in attempt.helpers.items() if code},
            carried=judgement.carried,
            failures={name: o.failure for name, o in outcomes.items() if o.failure},
            evidence={name: o.evidence or "Superada." for name, o in outcomes.items()},
            rest=attempt.rest,
            attachments=attempt.attachments,
            notes=list(dict.fromkeys(attempt.notes + judgement.notes)),
            review=list(dict.fromkeys(attempt.review + judgement.review)),
        )
        for name, points in ((i.name, i.points) for i in self._template.items if i.written):
            findings.scores[name] = None if attempt.answers[name] and points else 0
            output = judgement.outputs.get(name, CallRecord([]))
            # Our run may lack the student's own table, so what they saved counts if it shows more.
            if pictures := max(_pictures(output), attempt.pictures.get(name, []), key=len):
                findings.pictures[name] = pictures
            if printed := _fuller_text(output.printed, attempt.printed.get(name, "")):
                findings.evidence[name] = printed
        return findings


def _fuller_text(printed: str, saved: str) -> str:
    if len(saved.split()) <= len(printed.split()):
        return printed
    cut = "\n…" if len(saved) > _MOST_SAVED_CHARACTERS else ""
    return f"(Tal como quedó guardado en el cuaderno.)\n{saved[:_MOST_SAVED_CHARACTERS]}{cut}"


def _pictures(output: CallRecord) -> list[str]:
    figures = output.value if isinstance(output.value, list) else []
    return [
        PNG + b64encode(png.tobytes()).decode() for png in figures if isinstance(png, np.ndarray)
    ]
