"""What a marker chose for one answer, and the mark that it comes to."""

from dataclasses import dataclass, field
from typing import Any

from autograder.model.hand_mark import HandMark
from autograder.model.marking_questions import MarkingQuestion


@dataclass
class Choice:
    """The criteria, points and comments that a marker gave an answer.

    It names criteria and saved comments without holding their points or text, so changing those
    is no conflict with anyone's work.
    """

    ticks: list[str] | None = None  # the criteria met; None if the rubric has not been used
    typed: float | None = None  # replaces the rubric's sum, or the automatic score
    extra: float = 0
    shared: list[str] = field(default_factory=list)  # ids of reusable comments
    own: str = ""
    by: str = field(default="", compare=False)

    @classmethod
    def of(cls, mark: HandMark, question: MarkingQuestion) -> "Choice":
        """The choice behind a stored mark. Points that its ticks no longer give count as typed."""
        detail = mark.detail
        ticks = _ticks(detail.get("rubric", []), list(question.rubric))
        own = detail.get("own", mark.comment.strip())
        choice = cls(ticks, None, mark.extra, detail.get("shared", []), own, mark.by)
        adds_up = mark.points == choice.rubric_sum(question) or has_criteria_of(mark, question)
        if detail.get("typed") or not adds_up:
            choice.typed = mark.points
        return choice

    def rubric_sum(self, question: MarkingQuestion) -> float | None:
        if self.ticks is None:
            return None
        total = sum(points for text, points in question.rubric.items() if text in self.ticks)
        return round(min(max(total, 0), question.item.points), 6)

    def mark(self, question: MarkingQuestion) -> HandMark:
        """The mark to store. Its `detail` holds the whole rubric, which the report shows."""
        if self == Choice():
            return HandMark()
        typed = self.typed is not None
        detail: dict[str, Any] = {"typed": typed, "shared": self.shared, "own": self.own}
        if self.ticks is not None:
            detail["rubric"] = [
                {"text": text, "points": points, "met": text in self.ticks}
                for text, points in question.rubric.items()
            ]
        texts = [*(question.comments.get(key, "") for key in self.shared), self.own]
        points = self.typed if typed else self.rubric_sum(question)
        return HandMark(points, "\n\n".join(filter(None, texts)), self.by, detail, self.extra)


def has_criteria_of(mark: HandMark, question: MarkingQuestion) -> bool:
    """Whether its marker had these very criteria in view, whatever they were worth then."""
    seen = {line["text"] for line in mark.detail.get("rubric", [])}
    return bool(seen) and seen == question.rubric.keys()


def _ticks(lines: list[dict[str, Any]], texts: list[str]) -> list[str] | None:
    """Which of today's criteria a stored mark meets, or None if the rubric is now another.

    A reworded criterion is known by its place.
    """
    stored = [line["text"] for line in lines]
    if len(stored) == len(texts):
        stored = [
            new if old not in texts and new not in stored else old
            for old, new in zip(stored, texts, strict=True)
        ]
    if not lines or not set(stored) <= set(texts):
        return None
    return sorted(text for text, line in zip(stored, lines, strict=True) if line["met"])
