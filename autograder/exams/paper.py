"""A paper exam: what each student's sheet holds, and what each part is worth."""

import itertools
import re
from dataclasses import dataclass, replace

from autograder.base.errors import CourseError
from autograder.exams.drawing import kinds_of, reserved_questions, variants
from autograder.model.course import Course, resolve_unit
from autograder.model.questions import Question
from tutor_svd.practica import Problema
from tutor_svd.practica.declaration import Kind
from tutor_svd.practica.dice import Dice
from tutor_svd.practica.kinds import kind_named
from tutor_svd.practica.problem import RequestError

MOST_SHEETS = 1000
MOST_PROBLEMS = 24
QUESTIONS_A_UNIT = 2


@dataclass(frozen=True)
class Syllabus:
    kinds: list[Kind]
    pools: list[list[Question]]  # by unit
    questions: int


@dataclass(frozen=True)
class Sheet:
    number: int
    name: str
    problems: list[Problema]
    questions: list[Question]


def read_syllabus(course: Course, typed: list[str], questions: int | None) -> Syllabus:
    """A unit stands for all its kinds and some questions; nothing, for one kind of each unit."""
    known, named = course.units(), []
    kinds = [] if typed else [kind for unit in known for kind in kinds_of(unit)[:1]]
    for word in filter(None, (part.strip() for text in typed for part in _parts(text))):
        if re.fullmatch(r"\d+(-[\w-]+)?[/\\]?", word) and not re.match(r"\d-?(x|por)", word):
            named.append(resolve_unit(word, known))
            kinds += kinds_of(named[-1])
        else:
            kinds.append(_kind(word))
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


def _kind(typed: str) -> Kind:
    try:
        return kind_named(typed)
    except RequestError as error:
        raise CourseError(
            f"{error} También vale una unidad, como 04. Un nombre con espacios va entre comillas."
        ) from error


def deal(names: list[str], syllabus: Syllabus, seed: int) -> list[Sheet]:
    """No two sheets are alike, and they share a problem only when its kind has run out.

    Names added at the end of the list leave the earlier sheets as they were.
    """
    seen: set[str] = set()  # shared, as one matrix for an SVD and a rank-one problem is a repeat
    decks = {kind: itertools.cycle(variants(kind, seed, seen)) for kind in syllabus.kinds}
    sheets, hands = [], set()
    for number, name in enumerate(names, 1):
        problems = [next(decks[kind]) for kind in syllabus.kinds]
        hands.add(frozenset(problem.variant.given for problem in problems))
        if problems and len(hands) < number:
            raise CourseError(
                f"Con esos tipos de problema solo salen {len(hands)} hojas distintas; "
                "pide menos hojas o añade otro tipo."
            )
        questions = _questions(syllabus, Dice(f"preguntas/{seed}/{number}"))
        sheets.append(Sheet(number, name, problems, questions))
    return sheets


def _questions(syllabus: Syllabus, dice: Dice) -> list[Question]:
    """The units take turns, so that every sheet has as many of each."""
    turns = itertools.zip_longest(*map(dice.shuffled, syllabus.pools))
    chosen = [question for turn in turns for question in turn if question][: syllabus.questions]
    return [replace(q, options=tuple(dice.shuffled(q.options))) for q in chosen]


def share_points(typed: str, sheet: Sheet) -> list[float]:
    """What each problem and then each question is worth, from a total or from a list."""
    words = re.split(r"[\s+;]+|,\s+", typed.strip())
    if not all(re.fullmatch(r"\d{1,3}([.,]\d\d?)?", word) for word in words):
        raise CourseError(
            f"No entiendo los puntos «{typed[:40]}». Da el total, como 10 o 2,5, o los de cada "
            "problema, como 3+3+4."
        )
    cents = [round(100 * float(word.replace(",", "."))) for word in words]
    problems, questions = len(sheet.problems), len(sheet.questions)
    if len(cents) == 1:
        cents = _shared(cents[0], [len(p.variant.steps) for p in sheet.problems], questions)
    elif len(cents) == problems + bool(questions):
        cents = cents[:problems] + cents[problems:] * questions
    else:
        raise CourseError(
            f"Has dado {len(cents)} puntuaciones, y hacen falta {problems + bool(questions)}: una "
            f"por problema{', y al final lo que vale cada pregunta' * bool(questions)}."
        )
    if min(cents) <= 0:
        raise CourseError(f"Con «{typed}» puntos, alguna parte de la hoja no valdría nada.")
    return [value / 100 for value in cents]


def _shared(total: int, steps: list[int], questions: int) -> list[int]:
    """A question is worth about one step of a problem. Values are as round as they can be."""
    weights = steps + [1] * questions
    fitting = (g for g in (25, 10, 5) if not total % g and g * sum(weights) <= total)
    grain = next(fitting, 1)
    exact = [total * weight / sum(weights) for weight in weights]
    shares = [int(value // grain) * grain for value in exact]
    while sum(shares) < total:  # questions stay equal, if there are problems to take the rest
        shares[max(range(len(steps) or questions), key=lambda i: exact[i] - shares[i])] += grain
    return shares
