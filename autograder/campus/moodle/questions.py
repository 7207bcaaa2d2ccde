"""Questions as Moodle holds them. All their text is HTML."""

import re
from dataclasses import dataclass

from autograder.model.questions import Option

TOP_CATEGORY = "Curso de SVD"


@dataclass(frozen=True)
class NumericAnswer:
    value: str
    tolerance: str
    right: bool = False
    feedback: str = ""

    def embedded(self) -> str:
        interval = f"{'=' if self.right else '%0%'}{self.value}:{self.tolerance}"
        feedback = re.sub(r"[}~#]", r"\\\g<0>", self.feedback)  # they would end the answer
        return f"{interval}#{feedback}" if feedback else interval


@dataclass(frozen=True)
class Box:
    weight: int
    answers: list[NumericAnswer]  # the right one first

    def embedded(self) -> str:
        """The box as Moodle's editor spells it inside a question's text."""
        answers = (answer.embedded() for answer in self.answers)
        return f"{{{self.weight}:NUMERICAL:{'~'.join(answers)}}}"


@dataclass(frozen=True)
class Cloze:
    name: str
    text: str  # {#1}, {#2}… stand for the boxes, as in Moodle's database
    solution: str
    boxes: list[Box]

    def with_embedded_answers(self) -> str:
        return re.sub(
            r"\{#(\d+)\}", lambda mark: self.boxes[int(mark[1]) - 1].embedded(), self.text
        )


@dataclass(frozen=True)
class MultipleChoice:
    name: str
    text: str
    solution: str
    options: list[Option]


@dataclass(frozen=True)
class Category:
    """Questions that are alike, so that a quiz may draw any of them."""

    unit: str
    name: str
    questions: list[Cloze] | list[MultipleChoice]
