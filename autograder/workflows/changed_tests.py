"""Changed tests lower no mark until the lecturer has seen the list and has accepted it."""

from copy import deepcopy
from dataclasses import dataclass, replace

from autograder.aula.folder import Aula
from autograder.base.progress import Progress
from autograder.judge.pool import Judges
from autograder.model.findings import Findings
from autograder.model.record import Record
from autograder.model.template import Template
from autograder.workflows.jobs import judge_versions

_DOCUMENT = "changed tests"


@dataclass(frozen=True)
class Fall:
    """One student's points with the earlier tests and with the present ones."""

    student: str
    before: float | None
    after: float | None
    maximum_before: float
    maximum_after: float
    items: list[str]  # those that lose points


@dataclass
class Consent:
    """What the lecturer has said of the marks that one state of the tests lowers."""

    aula: Aula
    unit: str
    tests: str  # their digest
    accepted: bool = False

    @classmethod
    def load(cls, aula: Aula, unit: str, tests: str, accepting: bool) -> "Consent":
        """`accepting` counts only if an earlier command listed the falls of these same tests."""
        consent = cls(aula, unit, tests)
        if unit in aula.units():
            with aula.book(unit) as book:
                stored = book.document(_DOCUMENT)
                if stored.get("tests") == tests:
                    consent.accepted = accepting or stored["accepted"]
                    stored["accepted"] = consent.accepted
                else:
                    stored = {}
                book.save_document(_DOCUMENT, stored)
        return consent

    def note_listed(self) -> None:
        with self.aula.book(self.unit) as book:
            book.save_document(_DOCUMENT, {"tests": self.tests, "accepted": self.accepted})


def fall_of(student: str, record: Record, findings: Findings, template: Template) -> Fall | None:
    """What new findings for the hand-in that counts would take from it, if anything."""
    items = record.items_lowered_by(findings, template)
    if not items:
        return None
    before, after = record.total(template), replace(record, findings=findings).total(template)
    return Fall(student, before, after, _maximum(template), _maximum(template), items)


def falls_from_new_points(
    aula: Aula, template: Template, consent: Consent, judges: Judges, progress: Progress
) -> list[Fall] | None:
    """The marks that would fall because the unit has other exercises or points; None if not.

    A class has one scale, so no row can keep its earlier mark alone. This is therefore a trial that
    stores nothing; if no mark falls, the change needs no consent.
    """
    if template.unit not in aula.units():
        return None
    earlier = aula.template(template.unit)
    if _points(earlier) == _points(template):
        return None
    with aula.book(template.unit) as book:
        records = {who: record for who, record in book.records().items() if record.counting}
    versions = {who: record.version for who, record in records.items()}
    falls = []
    for done, (who, findings) in enumerate(judge_versions(aula, template, versions, judges), 1):
        progress("Probando la unidad nueva", done, len(versions))
        record, regraded = records[who], deepcopy(records[who])
        regraded.store(record.counting, findings, consent.tests, template)
        before, after = record.total(earlier), regraded.total(template)
        if _share(after, template) < _share(before, earlier):
            items = record.items_lowered_by(findings, earlier)
            falls.append(Fall(who, before, after, _maximum(earlier), _maximum(template), items))
    if not falls:
        consent.accepted = True
        consent.note_listed()
    return sorted(falls, key=lambda fall: fall.student)


def _points(template: Template) -> dict[str, float]:
    """Of each cell that gives any."""
    written = {item.name: item.points for item in template.items if item.written}
    return written | {test.grade_id: test.points for test in template.tests}


def _maximum(template: Template) -> float:
    return round(sum(item.points for item in template.items), 9)


def _share(points: float | None, template: Template) -> float:
    return round((points or 0) / (_maximum(template) or 1), 9)
