"""Name a mistake from an answer's results alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from tutor_svd._engine.door import Door
from tutor_svd._engine.exercise import Caso, Exercise, Intento, Match, Mistake
from tutor_svd._engine.judging import attempt

_CASES_COMPARED = 4


@dataclass(frozen=True)
class Naming:
    shown: Intento  # the failure to show
    mistake: Mistake | None = None
    is_guess: bool = False


def name_mistake(exercise: Exercise, door: Door, attempts: list[Intento]) -> Naming:
    """The first level that applies gives the name. None does if two mistakes of one level fit."""
    attempts = [replace(a, valores=exercise.values_of(exercise, a)) for a in attempts]
    return (
        _seen_at_the_door(exercise, attempts)
        or _due_to_integers(exercise, door, attempts)
        or _by_symptom(exercise, attempts)
    )


def _seen_at_the_door(exercise: Exercise, attempts: list[Intento]) -> Naming | None:
    common = exercise.common
    returned = [a for a in attempts if not a.registro.incident]
    if returned and all(a.registro.value is None for a in returned):
        prints = all(a.registro.printed for a in returned)
        return Naming(returned[0], common.printed if prints else common.no_return)
    changing = next((a for a in returned if a.registro.changed), None)
    return Naming(changing, common.mutation) if changing else None


def _due_to_integers(exercise: Exercise, door: Door, attempts: list[Intento]) -> Naming | None:
    """An experiment rather than a guess: the same numbers pass once they are floats."""
    failures = [a for a in attempts if a.fault]
    integers = [list(filter(_is_integer_array, a.caso.argumentos)) for a in failures]
    if not all(integers) or any(
        attempt(exercise, door, _in_floats(a.caso)).fault for a in failures
    ):
        return None
    has_bytes = all(any(array.itemsize == 1 for array in arrays) for arrays in integers)
    return Naming(failures[0], exercise.common.overflow if has_bytes else exercise.common.integers)


def _is_integer_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "iu"


def _in_floats(case: Caso) -> Caso:
    floats = [a.astype(float) if _is_integer_array(a) else a for a in case.argumentos]
    return Caso(case.tipo, *floats, parte=case.parte, **case.reservado)


def _by_symptom(exercise: Exercise, attempts: list[Intento]) -> Naming:
    failures = [a for a in attempts if a.fault]
    near_misses = exercise.common.near_misses(exercise.devuelve)
    fitting = _fitting(exercise.errores, attempts) or _fitting(near_misses, attempts)
    if len(fitting) != 1:
        return Naming(failures[0])
    ((mistake, match),) = fitting
    if match is Match.GUESS:
        return Naming(failures[0], mistake, is_guess=True)
    # The case to show is one that can be drawn, or one that tells this mistake from others.
    returned = [a for a in failures if not a.registro.incident][:_CASES_COMPARED]
    showing = [a for a in returned if _fitting([mistake], [a])]
    telling = (a for a in showing if mistake.dibujo or len(_fitting(exercise.errores, [a])) == 1)
    return Naming(next(chain(telling, showing, returned, failures)), mistake)


def _fitting(
    mistakes: Iterable[Mistake], attempts: Sequence[Intento]
) -> list[tuple[Mistake, Match]]:
    """The first two at most, which is enough to tell whether only one fits."""
    matches = ((mistake, mistake.sintoma(attempts)) for mistake in mistakes if mistake.sintoma)
    return list(islice(((mistake, match) for mistake, match in matches if match), 2))
