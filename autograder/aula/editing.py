"""Changes to a unit's marks. Each says what its author saw, and never overwrites anything else."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from autograder.aula.unit_marks import UnitMarks
from autograder.model.choice import Choice, has_criteria_of
from autograder.model.hand_mark import HandMark
from autograder.model.marking_questions import MarkingQuestion, price_key, questions


class Refusal(Enum):
    """Why a change was not stored."""

    NEW_HAND_IN = auto()
    ANSWER_CHANGED = auto()
    ALREADY_MARKED = auto()
    RUBRIC_CHANGED = auto()
    COMMENT_CHANGED = auto()
    UNKNOWN_COMMENT = auto()
    UNKNOWN_QUESTION = auto()
    UNKNOWN_TICKET = auto()
    TOO_MANY_POINTS = auto()
    NOT_ALLOWED = auto()
    INVALID = auto()


class Refused(Exception):
    def __init__(self, reason: Refusal, marked_by: str = "") -> None:
        self.reason, self.marked_by = reason, marked_by


class Editor:
    """Makes a change only if the stored value is among those that its author has `seen`.

    A change raises `Refused`, or says whether it altered anything. Repeating one is harmless, so
    the page can resend a change whose reply was lost.
    """

    def __init__(self, marks: UnitMarks) -> None:
        self.marks = marks
        self.questions = questions(marks.template, marks.shared)

    def mark(
        self, student: str, item: str, fingerprint: str, seen: Sequence[Choice], choice: Choice
    ) -> bool:
        question = self._question(item)
        answer = next((work.answers[item] for work in self.marks.works(student)), None)
        if answer is None or answer.fingerprint != fingerprint:
            raise Refused(Refusal.ANSWER_CHANGED)
        stored = Choice.of(answer.mark, question)
        if stored == choice:
            return False
        if stored not in seen:
            raise Refused(Refusal.ALREADY_MARKED, stored.by)
        if not set(choice.ticks or ()) <= set(question.rubric):
            raise Refused(Refusal.RUBRIC_CHANGED)
        if not set(choice.shared) <= set(question.comments):
            raise Refused(Refusal.UNKNOWN_COMMENT)
        if choice.typed != stored.typed and (choice.typed or 0) > question.item.points:
            raise Refused(Refusal.TOO_MANY_POINTS)
        self.marks.put(student, question.item, choice.mark(question))
        return True

    def settle(self, student: str, version: str, settled: bool, by: str) -> None:
        """Say that a hand-in has been looked into, or that it needs a look after all."""
        if not self.marks.settle(student, version, settled, by):
            raise Refused(Refusal.NEW_HAND_IN)

    def reword(self, item: str, key: str, seen: Sequence[str], text: str) -> bool:
        """Add or change a saved comment, in every mark that has it. An empty text deletes it."""
        stored = self._question(item).comments.get(key, "")
        if stored == text:
            return False
        if stored not in seen:
            raise Refused(Refusal.COMMENT_CHANGED)
        self._edit_for_all("comments", item, key, text)
        return True

    def reprice(self, item: str, text: str, seen: Sequence[float], points: float) -> bool:
        """Change what a criterion is worth, in every mark that meets it."""
        question = self._question(item)
        criterion = next((c for c in question.authored if c.text == text), None)
        if criterion and question.rubric[text] == points:
            return False
        if not criterion or question.rubric[text] not in seen:
            raise Refused(Refusal.RUBRIC_CHANGED)
        self._edit_for_all("repriced", item, price_key(criterion), points)
        return True

    def _question(self, item: str) -> MarkingQuestion:
        if item not in self.questions:
            raise Refused(Refusal.UNKNOWN_QUESTION)
        return self.questions[item]

    def _edit_for_all(self, part: str, item: str, key: str, value: str | float) -> None:
        by_item = self.marks.shared.get(part, {})
        by_item.setdefault(item, {})[key] = value
        self.marks.share({part: by_item})
        before = self.questions[item]
        self.questions = questions(self.marks.template, self.marks.shared)
        self.marks.restate(before.item, partial(_edited, before, self.questions[item]))


def follow_rubrics(marks: UnitMarks) -> None:
    """Move the marks whose criteria are now worth other points in solutions/."""
    for question in questions(marks.template, marks.shared).values():
        if question.rubric:
            marks.restate(question.item, partial(_repriced, question))


def _edited(before: MarkingQuestion, after: MarkingQuestion, mark: HandMark) -> HandMark:
    choice = Choice.of(mark, before)
    return mark if choice.mark(after) == choice.mark(before) else choice.mark(after)


def _repriced(question: MarkingQuestion, mark: HandMark) -> HandMark:
    return Choice.of(mark, question).mark(question) if has_criteria_of(mark, question) else mark
