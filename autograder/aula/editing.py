"""Changes to a unit's marks. Each says what its author saw, and never overwrites anything else."""

from copy import deepcopy
from functools import partial
from typing import Any

from autograder.aula.unit_marks import UnitMarks
from autograder.model.choice import (
    MAX_POINTS,
    Choice,
    checked_points,
    checked_text,
    has_criteria_of,
)
from autograder.model.hand_mark import HandMark
from autograder.model.marking_questions import MarkingQuestion, price_key, questions


class Refused(Exception):
    """Why a change was not stored, in Spanish, to follow a colon."""


class Editor:
    """Repeating a change is harmless, so the page can resend one whose reply was lost."""

    def __init__(self, marks: UnitMarks) -> None:
        self.marks = marks
        self.shared = deepcopy(marks.shared)
        self.questions = questions(marks.template, self.shared)

    def apply(self, change: dict[str, Any]) -> bool:
        """A `Change` of scripts/types.js. False if it was stored already."""
        kind, seen, after = change["kind"], change["seen"], change["after"]
        if kind == "settled":
            if not self.marks.settle(change["student"], change["version"], after, change["by"]):
                raise Refused("ha llegado otra entrega")
            return True
        if kind == "points":
            return self._reprice(change["item"], change["key"], seen, after)
        if kind == "comment":
            return self.reword(change["item"], change["key"], seen, after)
        return self.mark(change["student"], change["item"], change["version"], seen, after)

    def mark(self, student: str, item: str, fingerprint: str, seen: list[Any], after: Any) -> bool:
        question, choice = self._question(item), Choice.from_json(after)
        answer = next((paper.answers[item] for paper in self.marks.works(student)), None)
        if answer is None or answer.fingerprint != fingerprint:
            raise Refused("la respuesta ha cambiado")
        stored = Choice.of(answer.mark, question)
        if stored == choice:
            return False
        if stored not in map(Choice.from_json, seen):
            raise Refused(f"ya tiene otra corrección{f', de {stored.by}' if stored.by else ''}")
        if not set(choice.ticks or ()) <= set(question.rubric):
            raise Refused("la rúbrica ha cambiado")
        if not set(choice.shared) <= set(question.comments):
            raise Refused("usa un comentario que no se ha guardado")
        if choice.typed != stored.typed and (choice.typed or 0) > question.item.points:
            raise Refused("la pregunta vale menos puntos")
        self.marks.put(student, question.item, choice.mark(question))
        return True

    def reword(self, item: str, key: str, seen: list[Any], text: str) -> bool:
        comments = self._question(item).comments
        if comments.get(key, "") == checked_text(text):
            return False
        if comments.get(key, "") not in seen:
            raise Refused("alguien ha cambiado ese comentario")
        return self._edit_for_all(item, comments, checked_text(key), text)

    def _question(self, item: str) -> MarkingQuestion:
        if item not in self.questions:
            raise Refused("esa pregunta ya no está en la unidad")
        return self.questions[item]

    def _reprice(self, item: str, text: str, seen: list[Any], points: float) -> bool:
        question = self._question(item)
        criterion = next((c for c in question.authored if c.text == text), None)
        if criterion and question.rubric[text] == checked_points(points, -MAX_POINTS):
            return False
        if not criterion or question.rubric[text] not in seen:
            raise Refused("la rúbrica ha cambiado")
        return self._edit_for_all(item, question.repriced, price_key(criterion), points)

    def _edit_for_all(self, item: str, part: dict[str, Any], key: str, value: Any) -> bool:
        question, before = self.questions[item], deepcopy(self.questions[item])
        part[key] = value
        self.marks.share(self.shared)
        self.marks.restate(question.item, partial(_edited, before, question))
        return True


def follow_rubrics(marks: UnitMarks) -> None:
    """Points changed in solutions/ move the marks, as they do when changed in the page."""
    for question in questions(marks.template, marks.shared).values():
        if question.rubric:
            marks.restate(question.item, partial(_repriced, question))


def _edited(before: MarkingQuestion, after: MarkingQuestion, mark: HandMark) -> HandMark:
    choice = Choice.of(mark, before)
    return mark if choice.mark(after) == choice.mark(before) else choice.mark(after)


def _repriced(question: MarkingQuestion, mark: HandMark) -> HandMark:
    return Choice.of(mark, question).mark(question) if has_criteria_of(mark, question) else mark
