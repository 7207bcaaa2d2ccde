"""A paper exam: what each of its versions holds, and what each part is worth."""

import itertools
import re
from dataclasses import dataclass, replace

from autograder.base.errors import CourseError
from autograder.exams.drawing import kind_named, kinds_of, reserved_questions, variants
from autograder.model.course import Course, resolve_unit
from autograder.model.questions import Question
from tutor_svd.practica import Problema
from tutor_svd.practica.declaration import Kind
from tutor_svd.practica.dice import Dice

MOST_PROBLEMS = 24
QUESTIONS_A_UNIT = 2


@dataclass(frozen=True)
class Syllabus:
    kinds: list[Kind]
    pools: list[list[Question]]  # by unit
    questions: int


@dataclass(frozen=True)
class Paper:
    """One version of the exam, for one student or for several."""

    number: int
    problems: list[Problema]
    questions: list[Question]


def read_syllabus(course: Course, typed: list[str], questions: int | None) -> Syllabus:
    """A unit stands for all its kinds and some questions; nothing, for one kind of each unit."""
    known, named, kinds = course.all_units(), [], []
    if not typed:
        kinds = [kind for unit in course.published_units() for kind in kinds_of(course, unit)[:1]]
    for word in filter(None, (part.strip() for text in typed for part in _parts(text))):
        if re.fullmatch(r"\d+(-[\w-]+)?[/\\]?", word) and not re.match(r"\d-?(x|por)", word):
            named.append(resolve_unit(word, known))
            kinds += kinds_of(course, named[-1])
        else:
            kinds.append(kind_named(course, word))
    units = dict.fromkeys([*named, *(kind.unit for kind in kinds)])
    if questions is None:
        units = dict.fromkeys(named)
    pools = [pool for unit in units if (pool := reserved_questions(course, unit))]
    available = sum(map(len, pools))
    if questions is None:
        questions = sum(min(QUESTIONS_A_UNIT, len(pool)) for pool in pools)
    if not 0 <= questions <= available:
        raise CourseError(
            f"Esas unidades tienen {available} preguntas de prueba, y has pedido {questions}."
        )
    if len(kinds) > MOST_PROBLEMS:
        raise CourseError(f"Una hoja lleva hasta {MOST_PROBLEMS} problemas, y pides {len(kinds)}.")
    if not kinds and not questions:
        raise CourseError("Con eso no hay ningún problema ni pregunta que poner en la hoja.")
    return Syllabus(kinds, pools, questions)


def _parts(text: str) -> list[str]:
    """ "03,04" is two units, while "Girar, estirar, girar" is one title."""
    return text.split(",") if re.fullmatch(r"[\d, ]+|[^ ]+", text) else [text]


def deal(count: int, syllabus: Syllabus, seed: int) -> list[Paper]:
    """No two papers are alike, and they share a problem only when its kind has run out.

    Asking for more leaves the earlier ones as they were.
    """
    seen: set[str] = set()  # shared, as one matrix for an SVD and a rank-one problem is a repeat
    decks = {kind: itertools.cycle(variants(kind, seed, seen)) for kind in syllabus.kinds}
    papers, hands = [], set()
    for number in range(1, count + 1):
        problems = [next(decks[kind]) for kind in syllabus.kinds]
        hands.add(frozenset(problem.variant.given for problem in problems))
        if problems and len(hands) < number:
            raise CourseError(
                f"Con esos tipos de problema solo salen {len(hands)} hojas distintas; "
                "usa --modelos, o añade otro tipo."
            )
        questions = _questions(syllabus, Dice(f"preguntas/{seed}/{number}"))
        papers.append(Paper(number, problems, questions))
    return papers


def _questions(syllabus: Syllabus, dice: Dice) -> list[Question]:
    """The units take turns, so that every sheet has as many of each."""
    turns = itertools.zip_longest(*map(dice.shuffled, syllabus.pools))
    chosen = [question for turn in turns for question in turn if question][: syllabus.questions]
    return [replace(q, options=tuple(dice.shuffled(q.options))) for q in chosen]
