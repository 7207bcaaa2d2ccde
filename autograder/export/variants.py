"""How each variant of a lab exam's tasks turned out, for the class page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from autograder.model.final_marks import Mark
from autograder.model.students import Student
from autograder.model.unit_results import Item

_FALSE_ALARMS = 0.05  # the share of exams with even variants in which one is flagged anyway
_MUCH_HARDER = 0.3  # than the others, in the share of students who solve it


@dataclass(frozen=True)
class VariantResult:
    label: str
    students: int
    solved: int  # those who pass its ordinary cases
    is_harder: bool


@dataclass(frozen=True)
class TaskResult:
    item: Item
    variants: list[VariantResult]  # the hardest first

    @property
    def students(self) -> int:
        return sum(variant.students for variant in self.variants)

    @property
    def solved(self) -> int:
        return sum(variant.solved for variant in self.variants)


@dataclass(frozen=True)
class StrayAnswer:
    """An answer that solves a variant other than its author's."""

    student: Student
    item: Item
    asked: str
    solved: str


def task_results(items: Sequence[Item], graded: Sequence[Mark]) -> list[TaskResult]:
    """By the automatic marks alone. Empty unless the unit is a lab exam."""
    by_item = {item: _outcomes(item, graded) for item in items}
    compared = sum(map(len, by_item.values()))
    tasks = []
    for item, outcomes in by_item.items():
        variants = [
            VariantResult(label, len(own), sum(own), _is_harder(label, outcomes, compared))
            for label, own in outcomes.items()
        ]
        if variants:
            variants.sort(key=lambda variant: (variant.solved / variant.students, variant.label))
            tasks.append(TaskResult(item, variants))
    return tasks


def _outcomes(item: Item, graded: Sequence[Mark]) -> dict[str, list[bool]]:
    """By variant, whether each of its students solved it."""
    outcomes = defaultdict(list)
    for result in (mark.result.items[item.name] for mark in graded):
        if result.variant and result.automatic is not None:
            outcomes[result.variant].append(result.automatic > 0)
    return outcomes


def _is_harder(label: str, outcomes: dict[str, list[bool]], compared: int) -> bool:
    """Whether far fewer solved it than the others, and too few to be put down to chance.

    The chance is Fisher's exact test, multiplied by the number of variants in the whole exam.
    """
    own = outcomes[label]
    others = [solved for other, theirs in outcomes.items() if other != label for solved in theirs]
    if not others or sum(others) / len(others) - sum(own) / len(own) < _MUCH_HARDER:
        return False
    everybody, solvers = len(own) + len(others), sum(own) + sum(others)
    as_bad = sum(
        comb(solvers, count) * comb(everybody - solvers, len(own) - count)
        for count in range(sum(own) + 1)
    )
    return as_bad / comb(everybody, len(own)) * compared < _FALSE_ALARMS


def stray_answers(items: Sequence[Item], graded: Sequence[Mark]) -> list[StrayAnswer]:
    strays = []
    for mark in graded:
        for item in items:
            result = mark.result.items[item.name]
            for label in sorted({failure.other_variant for failure in result.failures} - {""}):
                strays.append(StrayAnswer(mark.student, item, result.variant, label))
    return strays
