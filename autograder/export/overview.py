"""The figures on the class page."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from autograder.model.final_marks import Mark
from autograder.model.unit_results import Failure, Item, Verdict, usual_wording


@dataclass(frozen=True)
class Bin:
    start: float
    end: float
    students: int


@dataclass(frozen=True)
class Success:
    item: Item
    verdicts: Counter[Verdict]
    mean: float | None  # of the answers that have a score


@dataclass(frozen=True)
class Mistake:
    name: str
    section: str
    items: tuple[str, ...]
    students: int


@dataclass(frozen=True)
class Mean:
    name: str
    count: int
    mean: float


def means(values: Iterable[tuple[str, float]]) -> list[Mean]:
    by_name: dict[str, list[float]] = defaultdict(list)
    for name, value in values:
        by_name[name].append(value)
    return [Mean(name, len(own), sum(own) / len(own)) for name, own in sorted(by_name.items())]


def markers(item: Item, graded: Sequence[Mark]) -> list[Mean]:
    """What each person gave, on average, to the answers that they marked."""
    hands = (mark.result.items[item.name].hand for mark in graded)
    return means((hand.by, hand.points) for hand in hands if hand.points is not None)


def bins(values: Sequence[float], lowest: float, highest: float) -> list[Bin]:
    """One bin a point on a short scale such as 1 to 7, else ten; the last includes its end."""
    count = int(highest - lowest) if highest - lowest in range(4, 11) else 10
    width = (highest - lowest) / count
    tally = Counter(
        min(max(math.floor((value - lowest) / width + 1e-9), 0), count - 1) for value in values
    )
    return [Bin(lowest + i * width, lowest + (i + 1) * width, tally[i]) for i in range(count)]


def success(item: Item, graded: Sequence[Mark]) -> Success:
    scores = [score for mark in graded if (score := mark.score(item)) is not None]
    verdicts = Counter(mark.result.items[item.name].verdict(item) for mark in graded)
    return Success(item, verdicts, sum(scores) / len(scores) if scores else None)


def commonest_mistakes(items: Sequence[Item], graded: Sequence[Mark]) -> list[Mistake]:
    """Named mistakes, by how many students made each; one student counts once."""
    found: dict[str, list[tuple[str, Item, Failure]]] = defaultdict(list)
    for item in items:
        for mark in graded:
            for mistake, failure in mark.result.mistakes([item]).items():
                found[mistake].append((mark.student.id, item, failure))
    mistakes = []
    for cases in found.values():
        students, places, failures = zip(*cases, strict=True)
        name, section = usual_wording(failures)
        names = tuple(dict.fromkeys(item.name for item in places))
        mistakes.append(Mistake(name, section, names, len(set(students))))
    return sorted(mistakes, key=lambda mistake: (-mistake.students, mistake.name))
