"""What each problem, step and question of a paper exam is worth."""

import re

from autograder.base.errors import CourseError
from autograder.exams.paper import Paper
from tutor_svd.practica import Problema
from tutor_svd.practica.declaration import Step

_ROUND_VALUES = (25, 10, 5)  # in hundredths of a point, the roundest first


def share_points(typed: str, paper: Paper) -> list[float]:
    """What each problem and then each question is worth, from a total or from a list."""
    words = re.split(r"[\s+;]+|,\s+", typed.strip())
    if not all(re.fullmatch(r"\d{1,3}([.,]\d\d?)?", word) for word in words):
        raise CourseError(
            f"No entiendo los puntos «{typed[:40]}». Da el total, como 10 o 2,5, o los de cada "
            "problema, como 3+3+4."
        )
    cents = [round(100 * float(word.replace(",", "."))) for word in words]
    problems, questions = len(paper.problems), len(paper.questions)
    expected = problems + 1 if questions else problems
    if len(cents) == 1:
        # A question is worth about one step. Questions stay equal, if problems can take the rest.
        weights = [len(_marked_steps(problem)) for problem in paper.problems] + [1] * questions
        cents = _shared(cents[0], weights, takers=problems or questions)
    elif len(cents) == expected:
        cents = cents[:problems] + cents[problems:] * questions
    else:
        last = ", y al final lo que vale cada pregunta" if questions else ""
        raise CourseError(
            f"Has dado {len(cents)} puntuaciones, y hacen falta {expected}: una por problema{last}."
        )
    if min(cents) <= 0:
        raise CourseError(f"Con «{typed}» puntos, alguna parte de la hoja no valdría nada.")
    return [value / 100 for value in cents]


def points_by_step(problem: Problema, points: float) -> list[tuple[Step, float]]:
    """The steps that are marked, each with its part of the problem's points."""
    steps = _marked_steps(problem)
    cents = _shared(round(100 * points), [1] * len(steps), takers=len(steps))
    # The later steps give the results, so they take what is left over.
    return [(step, value / 100) for step, value in zip(steps, sorted(cents), strict=True)]


def _marked_steps(problem: Problema) -> list[Step]:
    return [step for step in problem.variant.steps if not step.optional]


def _shared(total: int, weights: list[int], takers: int) -> list[int]:
    """Split `total` by weight into values as round as can be. The first `takers` get the rest."""
    fitting = (v for v in _ROUND_VALUES if not total % v and v * sum(weights) <= total)
    grain = next(fitting, 1)
    exact = [total * weight / sum(weights) for weight in weights]
    shares = [int(value // grain) * grain for value in exact]
    while sum(shares) < total:
        shares[max(range(takers), key=lambda i: exact[i] - shares[i])] += grain
    return shares
