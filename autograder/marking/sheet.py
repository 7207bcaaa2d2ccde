"""What the page knows of a unit: the `Sheet` of scripts/types.js."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from autograder.aula.unit_marks import StudentWork
from autograder.base.markup import PHOTO, safe_html
from autograder.marking.alike import alike_order
from autograder.model.choice import Choice
from autograder.model.marking_questions import MarkingQuestion
from autograder.model.template import Template

_GIST = 90  # characters
_COMPARED = 5_000
_MARKUP = re.compile(r"[$\\*#`{}]|!\[[^]]{0,200}]")


def sheet(
    template: Template, asked: Sequence[MarkingQuestion], papers: Sequence[StudentWork]
) -> dict[str, Any]:
    """Without the answers themselves, which may hold photos: see `page.answer_html`."""
    return {
        "unit": template.unit,
        "title": template.title,
        "questions": [_question(question) for question in asked],
        "papers": [_paper(paper) for paper in papers],
        "answers": [
            _answer(template, paper, question)
            for question in asked
            for paper in _in_order(template, papers, question)
        ],
    }


def awaits_a_mark(paper: StudentWork, item: str) -> bool:
    answer = paper.answers[item]
    return paper.findings.readable and answer.automatic is None and answer.mark.points is None


def alias(student: str) -> str:
    """What stands for a student while names are hidden, and in the address bar."""
    return hashlib.sha256(student.encode()).hexdigest()[:8]


def _question(question: MarkingQuestion) -> dict[str, Any]:
    return asdict(question.item) | {
        "statement": safe_html(question.statement),
        "model": safe_html(question.model),
        "rubric": [
            {"text": text, "html": safe_html(text), "points": points}
            for text, points in question.rubric.items()
        ],
        "comments": question.comments,
    }


def _paper(paper: StudentWork) -> dict[str, Any]:
    student, reasons = paper.student, list(paper.reasons)
    return {
        "id": student.id,
        "alias": alias(student.id),
        "name": student.name or student.id,
        "group": student.group,
        "version": paper.version,
        "readable": paper.findings.readable,
        "reasons": reasons,
        "change": paper.change,
        "settled": not reasons,
    }


def _answer(template: Template, paper: StudentWork, question: MarkingQuestion) -> dict[str, Any]:
    item = question.item
    answer = paper.answers[item.name]
    return {
        "student": paper.student.id,
        "item": item.name,
        "fingerprint": answer.fingerprint,
        "automatic": answer.automatic,
        "changed": bool(answer.earlier),
        "gist": _summary(template, paper, question)[:_GIST],
        "choice": asdict(Choice.of(answer.mark, question)),
    }


def _summary(template: Template, paper: StudentWork, question: MarkingQuestion) -> str:
    """A written answer's words, or what is wrong with an exercise."""
    item, findings = question.item, paper.findings
    text = findings.answers.get(item.name, "")
    if not findings.readable:
        return "Entrega ilegible"
    if item.written or not text:
        words = _MARKUP.sub(" ", PHOTO.sub("foto", text)[:_COMPARED])
        return " ".join(words.split()) or ("…" if text else "En blanco")
    failures = filter(None, map(findings.failures.get, template.graded_cells(item)))
    return next((failure.mistake or "Falla" for failure in failures), "Sin fallos")


def _in_order(
    template: Template, papers: Sequence[StudentWork], question: MarkingQuestion
) -> list[StudentWork]:
    name = question.item.name

    def rank(paper: StudentWork) -> tuple[float, str, str, str]:
        answer = paper.answers[name]
        automatic = -1 if answer.automatic is None else answer.automatic
        summary = _summary(template, paper, question)
        return automatic, summary, answer.fingerprint, alias(paper.student.id)

    ranked = sorted((paper for paper in papers if name in paper.answers), key=rank)
    by_hand = [paper for paper in ranked if paper.answers[name].automatic is None]
    order = alike_order([_summary(template, paper, question) for paper in by_hand])
    return [by_hand[position] for position in order] + ranked[len(by_hand) :]
