"""Running the hand-ins that are new, or that were graded with other tests."""

from dataclasses import dataclass, field

from autograder.aula.folder import Aula
from autograder.aula.gradebook import open_book
from autograder.base.progress import Progress
from autograder.judge.pool import Judges
from autograder.model.findings import Findings
from autograder.model.template import Template
from autograder.model.versions import Version
from autograder.workflows.changed_tests import Consent, Fall, fall_of
from autograder.workflows.jobs import judge_versions


@dataclass
class Run:
    done: int = 0
    unchanged: int = 0
    falls: list[Fall] = field(default_factory=list)


def run_what_is_due(
    aula: Aula, template: Template, consent: Consent, judges: Judges, progress: Progress
) -> Run:
    with open_book(aula.gradebook, template) as book:
        everybody = {who: record.due(consent.tests) for who, record in book.records().items()}
    due = {who: version for who, version in everybody.items() if version}
    run = Run(unchanged=len(everybody) - len(due))
    while due:  # a hand-in that cannot count gives way to the one before it
        versions, due = due, {}
        for student, findings in judge_versions(aula, template, versions, judges):
            digest = versions[student].digest
            following, fall = _store(aula, template, consent, student, digest, findings)
            if fall:
                run.falls.append(fall)
            if following:
                due[student] = following
            else:
                run.done += 1
                progress("Calificando", run.done + run.unchanged, len(everybody))
    run.falls.sort(key=lambda fall: fall.student)
    return run


def _store(
    aula: Aula, template: Template, consent: Consent, student: str, digest: str, findings: Findings
) -> tuple[Version | None, Fall | None]:
    """Save one result. Gives the student's version to run next, and the fall of their mark."""
    with open_book(aula.gradebook, template) as book:
        record, following = book.record(student), None
        fall = fall_of(student, record, findings, template) if digest == record.counting else None
        if consent.accepted or not fall:
            record.store(digest, findings, consent.tests, template)
            if not findings.faulty:
                following = record.due(consent.tests)
        if not following:
            record.waiting = False
            if len(record.versions) > 1:
                aula.handed_in(template.unit, student).bring_forward(record.counting)
        book.save(student, record)
    return following, fall
