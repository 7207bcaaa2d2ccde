"""What the page's scripts know of a unit: the `UnitData` of scripts/types.js.

It leaves out the answers themselves, which may hold photos: see `answer_view`.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from autograder.aula.unit_marks import StudentWork
from autograder.base.markup import PHOTO, safe_html
from autograder.marking.alike import alike_order
from autograder.model.choice import Choice
from autograder.model.marking_questions import MarkingQuestion
from autograder.model.template import Template

_CHARACTERS_LISTED = 90
_CHARACTERS_COMPARED = 5_000
_MARKUP = re.compile(r"[$\\*#`{}]|!\[[^]]{0,200}]")


@dataclass(frozen=True)
class WorkRow:
    """One student's hand-in. In an assistant's page there is a row for each ticket."""

    id: str
    alias: str
    person: str  # the same in all the rows of one student
    version: str  # the same for those who handed in the same file
    team: str  # the same for a group that handed in together; empty for anyone else
    name: str = ""
    group: str = ""
    readable: bool = True
    reasons: list[str] = field(default_factory=list)  # why it is in `revisar`
    settled: bool = True
    change: str = ""  # what a resubmission changed
    remedy: str = ""  # what is missing in the settings, if that holds up its mark


@dataclass(frozen=True)
class AnswerRow:
    student: str  # the id of its `WorkRow`
    item: str
    fingerprint: str
    changed: bool  # an earlier answer's mark was set aside
    summary: str
    choice: Choice
    automatic: float | None = None
    failed: bool = False  # it was attempted, and lost automatic points
    doubtful: bool = False  # a reason to review the hand-in is about this answer


def unit_data(
    template: Template,
    asked: Sequence[MarkingQuestion],
    works: Sequence[WorkRow],
    answers: Sequence[AnswerRow],
) -> dict[str, Any]:
    return {
        "title": template.title,
        "questions": [_question(question) for question in asked],
        "works": [asdict(work) for work in works],
        "answers": [
            asdict(replace(row, summary=row.summary[:_CHARACTERS_LISTED])) for row in answers
        ],
    }


def lecturers_data(
    template: Template,
    asked: Sequence[MarkingQuestion],
    works: Sequence[StudentWork],
    remedies: Mapping[str, str],
) -> dict[str, Any]:
    rows = [_work_row(work, remedies.get(work.student.id, "")) for work in works]
    answers = [_answer_row(template, work, question) for question in asked for work in works]
    return unit_data(template, asked, rows, in_marking_order(answers))


def in_marking_order(answers: Sequence[AnswerRow]) -> list[AnswerRow]:
    """By question: first those that await a person, alike ones together; then the worst first."""
    ordered = []
    for item in dict.fromkeys(row.item for row in answers):
        rows = sorted(
            (row for row in answers if row.item == item),
            key=lambda row: (row.automatic or 0, row.summary, row.fingerprint, alias(row.student)),
        )
        by_hand = [row for row in rows if row.automatic is None]
        ordered += [by_hand[place] for place in alike_order([row.summary for row in by_hand])]
        ordered += [row for row in rows if row.automatic is not None]
    return ordered


def awaits_a_mark(work: StudentWork, item: str) -> bool:
    answer = work.answers[item]
    return work.findings.readable and answer.automatic is None and answer.mark.points is None


def alias(name: str) -> str:
    """A short digest, which stands for a name in the address bar and the browser's storage."""
    return hashlib.sha256(name.encode()).hexdigest()[:8]


def opening_words(text: str) -> str:
    """The start of a written answer, without its markup."""
    if not text:
        return "En blanco"
    words = _MARKUP.sub(" ", PHOTO.sub("foto", text)[:_CHARACTERS_COMPARED])
    return " ".join(words.split()) or "…"


def _question(question: MarkingQuestion) -> dict[str, Any]:
    item = question.item
    return {
        "name": item.name,
        "title": item.title,
        "points": item.points,
        "written": item.written,
        "statement": safe_html(question.statement),
        "model": safe_html(question.model),
        "rubric": [
            {"text": text, "html": safe_html(text), "points": points}
            for text, points in question.rubric.items()
        ],
        "comments": question.comments,
    }


def _work_row(work: StudentWork, remedy: str) -> WorkRow:
    student = work.student
    return WorkRow(
        id=student.id,
        alias=alias(student.id),
        person=student.id,
        version=work.version,
        team=work.team,
        name=student.name or student.id,
        group=student.group,
        readable=work.findings.readable,
        reasons=list(map(str, work.reasons)),
        settled=not work.reasons,
        change=work.change,
        remedy=remedy,
    )


def _answer_row(template: Template, work: StudentWork, question: MarkingQuestion) -> AnswerRow:
    item = question.item
    answer = work.answers[item.name]
    attempted = bool(work.findings.answers.get(item.name))
    lost_points = answer.automatic is not None and answer.automatic < item.points
    return AnswerRow(
        student=work.student.id,
        item=item.name,
        fingerprint=answer.fingerprint,
        changed=bool(answer.earlier),
        summary=_summary(template, work, question),
        choice=Choice.of(answer.mark, question),
        automatic=answer.automatic,
        failed=attempted and lost_points,
        doubtful=any(item.name in reason.subjects for reason in work.reasons),
    )


def _summary(template: Template, work: StudentWork, question: MarkingQuestion) -> str:
    """A written answer's words, or what is wrong with an exercise."""
    item, findings = question.item, work.findings
    text = findings.answers.get(item.name, "")
    if not findings.readable:
        return "Entrega ilegible"
    if not text and awaits_a_mark(work, item.name):
        return "Nada en su celda: mira lo demás"
    if item.written or not text:
        return opening_words(text)
    failures = filter(None, map(findings.failures.get, template.graded_cells(item)))
    return next((failure.mistake or "Falla" for failure in failures), "Sin fallos")
