"""What exams and quizzes are drawn from: problems of even difficulty, and reserved questions."""

import secrets
from collections.abc import Iterator
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.model.course import Course
from autograder.model.questions import Question, read_questions
from tutor_svd.practica import Problema
from tutor_svd.practica.declaration import Kind
from tutor_svd.practica.dice import Dice
from tutor_svd.practica.kinds import KINDS

# Far beyond the seeds that students practise with, or could count up to.
SEEDS = 10**15
REPEATS_BEFORE_GIVING_UP = 100


def private_seed() -> int:
    return secrets.randbelow(SEEDS)


def kinds_of(unit: str) -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.unit == unit]


def reserved_questions(course: Course, unit: str) -> list[Question]:
    """Those that no lesson answers."""
    return [question for question in read_questions(course, unit) if question.for_tests]


def variants(kind: Kind, seed: int, seen: set[str]) -> Iterator[Problema]:
    """Problems whose numbers are not in `seen`, until the kind runs out of them.

    A zero or repeated σ, or another size, changes the work, and everyone should have the same.
    """
    dice, repeats = Dice(f"prueba/{seed}/{kind.name}"), 0
    while repeats < REPEATS_BEFORE_GIVING_UP:
        problem = Problema(kind, dice.below(SEEDS))
        if problem.variant.given in seen:
            repeats += 1
        elif not (problem.variant.special or problem.variant.odd_size):
            seen.add(problem.variant.given)
            repeats = 0
            yield problem


def refuse_public(course: Course, path: Path) -> None:
    if path.resolve().is_relative_to(course.released.resolve()):
        raise CourseError(
            f"«{path}» quedaría dentro de course/, que es lo que recibe tu clase, y lleva las "
            "respuestas. Elige otro sitio con --salida."
        )
