"""Keeping a quiz from paying for a guess, though each of its boxes is marked alone."""

from itertools import islice

import numpy as np

from autograder.exams.drawing import variants
from tutor_svd.practica import Problema
from tutor_svd.practica.declaration import Ask, Kind
from tutor_svd.practica.rounding import tolerance

USUAL_WEIGHT, GUESSABLE_WEIGHT = 4, 1
MOST_EARNED_BY_GUESSING = 0.1
_CANDIDATES_A_ROUND, _ROUNDS = 40, 8
# A sample of this size, at least, tells a box with few possible values from an unlucky draw.
_SAMPLE = 30


def varied_problems(kind: Kind, count: int, seed: int) -> tuple[list[Problema], list[int]]:
    """Problems whose results are least alike, and the weight of the boxes of each of their asks.

    An ask that still has few values, as a rank does, weighs less.
    """
    wanted, drawn = max(count, _SAMPLE), variants(kind, seed, set(), wide=True)
    candidates = list(islice(drawn, wanted))
    for _ in range(_ROUNDS):
        candidates += islice(drawn, _CANDIDATES_A_ROUND)
        chosen = _least_alike(_of_the_usual_size(candidates), wanted)
        by_ask = zip(*(problem.variant.asks for problem in chosen), strict=True)
        shares = np.array([_share_guessed(asks) for asks in by_ask])
        weights = np.where(shares > MOST_EARNED_BY_GUESSING, GUESSABLE_WEIGHT, USUAL_WEIGHT)
        earned = np.average(shares, weights=weights * _sizes(chosen[0]))
        if earned < MOST_EARNED_BY_GUESSING and not any(map(_has_a_zero, chosen)):
            break
    return chosen[:count], weights.tolist()


def _sizes(problem: Problema) -> list[int]:
    return [ask.value.size for ask in problem.variant.asks]


def _of_the_usual_size(problems: list[Problema]) -> list[Problema]:
    sizes = [_sizes(problem) for problem in problems]
    usual = max(sizes, key=sizes.count)
    return [problem for problem in problems if _sizes(problem) == usual]


def _has_a_zero(problem: Problema) -> bool:
    values, margins = _boxes([problem.variant.asks])
    return bool((abs(values) <= margins).any())


def _least_alike(candidates: list[Problema], count: int) -> list[Problema]:
    """Take, each time, the problem that repeats the fewest results. Those with zeros go last."""
    values, margins = _boxes([problem.variant.asks for problem in candidates])
    repeats = np.where(abs(values) <= margins, float(len(candidates)), 0)
    chosen = []
    for _ in range(min(count, len(candidates))):
        best = int((repeats**2).sum(axis=1).argmin())
        chosen.append(candidates[best])
        repeats += abs(values - values[best]) <= margins + margins[best]
        repeats[best] = np.inf
    return chosen


def _share_guessed(asks: tuple[Ask, ...]) -> float:
    """The share of these boxes that are right if each gets the one number that suits it best."""
    values, margins = _boxes([[ask] for ask in asks])
    guesses = (values + margins)[:, None]
    hits = abs(guesses - values) <= margins * (1 + 1e-9)
    return float(hits.mean(axis=1).max(axis=0).mean().round(9))


def _boxes(problems: list[list[Ask]]) -> tuple[np.ndarray, np.ndarray]:
    """The right value and the tolerance of each box, with one row for each problem."""
    values = [np.hstack([ask.value.ravel() for ask in asks]) for asks in problems]
    margins = [
        np.hstack([tolerance(ask.value.ravel(), ask.decimals) for ask in asks]) for asks in problems
    ]
    return np.array(values), np.array(margins)
