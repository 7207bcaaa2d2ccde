"""All that a judge's process does with one submission: rebuild it, run it and write it up."""

from autograder.aula.record import Record
from autograder.marking_copy import MarkingCopies
from autograder.rebuild import Attempt, Unreadable, find_attempt
from autograder.run.judge import Judge
from autograder.run.launch import Launcher
from autograder.run.pool import Graded, Job
from autograder.template import Template


class Examiner:
    def __init__(self, launcher: Launcher, template: Template) -> None:
        self._template = template
        self._judge = Judge(launcher, template)
        self._copies = MarkingCopies(template)

    def examine(self, job: Job) -> Graded:
        try:
            if job.refusal:
                raise Unreadable(job.refusal.rstrip("."))
            attempt = find_attempt(self._template, job.files, job.student)
        except Unreadable as cause:
            record = Record(readable=False, notes=[f"No se puede calificar: {cause}."])
            return Graded(record, {}, self._copies.write(Attempt(), {}))

        judgement = self._judge.judge(attempt.program)
        outcomes = judgement.outcomes
        record = Record(
            answers=attempt.answers,
            failures={name: o.failure for name, o in outcomes.items() if o.failure},
            notes=attempt.notes + judgement.notes,
            review=attempt.review + judgement.review,
        )
        scores = {name: outcome.score for name, outcome in outcomes.items()}
        faulty = None in scores.values()
        for item in self._template.items:
            if item.written:
                scores[item.name] = None if attempt.answers[item.name] else 0
        evidence = {name: outcome.evidence or "Superada." for name, outcome in outcomes.items()}
        copy = self._copies.write(attempt, evidence)
        return Graded(record, scores, copy, faulty)
