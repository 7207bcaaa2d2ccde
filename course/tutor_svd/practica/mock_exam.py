"""«Simulacro»: a timed paper of problems and concept questions, marked at the end by topic."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from .concept import Question
from .document import listed
from .items import Item, items_of
from .posed import Pregunta, remember
from .problem import Problema, RequestError, Veredicto

SHORTEST, LONGEST = 10, 180  # minutes
_PROBLEM_MINUTES, _QUESTION_MINUTES = 9, 2
_SHARE_FOR_PROBLEMS = 0.65  # of the time
_PROBLEM_POINTS, _QUESTION_POINTS = 3, 1


@dataclass(frozen=True)
class Marked:
    points: float
    sections: tuple[str, ...]  # to reread
    is_blank: bool
    verdict: Veredicto | None = None  # of a problem
    letter: str = ""  # chosen in a question


class Task:
    """One problem or question of a paper. Nothing is remembered until it is marked."""

    def __init__(self, item: Item, seed: int) -> None:
        self.item, self.seed = item, seed
        source = item.source
        self.posed = (
            Pregunta(source, seed) if isinstance(source, Question) else Problema(source, seed)
        )
        self.worth = _QUESTION_POINTS if item.is_question else _PROBLEM_POINTS

    @property
    def title(self) -> str:
        if isinstance(self.posed, Pregunta):
            return f"Pregunta ({self.worth} punto)"
        return f"{self.posed.titulo} ({self.worth} puntos)"

    def mark(self, answer: str | Veredicto | None) -> Marked:
        """`answer` is a question's letter, or the verdict on what was given for a problem."""
        if isinstance(self.posed, Pregunta):
            letter = answer if isinstance(answer, str) and answer in self.posed.options else ""
            if letter == self.posed.right_letter:
                return Marked(self.worth, (), is_blank=False, letter=letter)
            return Marked(0, tuple(self.item.sections), is_blank=not letter, letter=letter)
        verdict = answer if isinstance(answer, Veredicto) else Veredicto([])
        right = set(verdict.corregidas) - set(verdict.fallos)
        asks = self.posed.variant.asks
        sections = tuple(ask.section for ask in asks if ask.name not in right)
        points = self.worth * len(right) / len(asks)
        return Marked(points, sections, not verdict.corregidas, verdict)


@dataclass(frozen=True)
class Topic:
    unit: str
    points: float
    out_of: float
    sections: list[str]  # to reread


@dataclass(frozen=True)
class Result:
    marked: list[Marked]  # for each task
    topics: list[Topic]

    @property
    def out_of_ten(self) -> float:
        return 10 * sum(t.points for t in self.topics) / sum(t.out_of for t in self.topics)


def draw_paper(units: list[str], minutes: object, seed: int) -> list[Task]:
    """As many tasks as fit in the time, spread over the units: the questions, then the problems."""
    if not isinstance(minutes, int | float) or not SHORTEST <= minutes <= LONGEST:
        raise RequestError(f"Un simulacro dura de {SHORTEST} a {LONGEST} minutos: minutos=45.")
    dice = random.Random(seed)
    problems = _in_turns(units, dice, of_questions=False)
    questions = _in_turns(units, dice, of_questions=True)
    if not problems and not questions:
        raise RequestError("Aún no hay nada que practicar de esas unidades.")
    share = _SHARE_FOR_PROBLEMS if questions else 1
    problems = problems[: round(minutes * share / _PROBLEM_MINUTES)]
    left = minutes - _PROBLEM_MINUTES * len(problems)
    # Units that got no problem come first for a question, so that a short paper covers more.
    covered = {item.unit for item in problems}
    questions[: len(units)] = sorted(questions[: len(units)], key=lambda q: q.unit in covered)
    questions = questions[: max(1, int(left // _QUESTION_MINUTES))]
    chosen = sorted(questions + problems, key=lambda i: (not i.is_question, units.index(i.unit)))
    return [Task(item, int(dice.random() * 1_000_000)) for item in chosen]


def mark_paper(tasks: list[Task], answers: Iterable[str | Veredicto | None]) -> Result:
    """Mark the paper, and remember how each task went unless all of it is blank."""
    marked = [task.mark(answer) for task, answer in zip(tasks, answers, strict=True)]
    if not all(mark.is_blank for mark in marked):
        for task, mark in zip(tasks, marked, strict=True):
            remember(task.item.key, task.seed, mark.points == task.worth)
    topics = []
    for unit in sorted({task.item.unit for task in tasks}):
        own = [(t, mark) for t, mark in zip(tasks, marked, strict=True) if t.item.unit == unit]
        sections = {section for _, mark in own for section in mark.sections}
        points, out_of = sum(mark.points for _, mark in own), sum(task.worth for task, _ in own)
        topics.append(Topic(unit, points, out_of, sorted(sections, key=lambda s: (len(s), s))))
    return Result(marked, topics)


def short_number(value: float) -> str:
    return f"{round(value, 1):g}"


def what_to_reread(topic: Topic) -> str:
    if topic.sections:
        return listed(f"sección {section}" for section in topic.sections)
    return "nada" if topic.points == topic.out_of else "la lección"


def _in_turns(units: list[str], dice: random.Random, of_questions: bool) -> list[Item]:
    """The problems or the questions in a random order, one of each unit before any repeats."""
    piles = []
    for unit in sorted(units, key=lambda _: dice.random()):
        pile = [item for item in items_of([unit]) if item.is_question == of_questions]
        piles.append(sorted(pile, key=lambda _: dice.random()))
    return [item for turn in zip_longest(*piles) for item in turn if item]
