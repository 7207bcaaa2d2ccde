"""Judge an answer on an exercise's cases. The result comes first; diagnosis follows a failure."""

import inspect
import os
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any

import numpy as np

from tutor_svd._engine import general_mistakes as general
from tutor_svd._engine import near_misses
from tutor_svd._engine.clues import Clue, Inspection
from tutor_svd._engine.door import CallRecord, Door, notebook_undisturbed
from tutor_svd._engine.incidents import STOPPED, Incident
from tutor_svd._engine.patience import processor_time
from tutor_svd._engine.steps.rules import RULES
from tutor_svd._engine.steps.rules.kinship import finds
from tutor_svd.ejercicio import INDICIO, Caso, Ejercicio, ErrorTipico, Intento
from tutor_svd.propiedades import Fallo, exigir
from tutor_svd.sintomas import encaja

VISIBLE_SEED = 0
# Each kind of case is drawn twice, so that a wrong answer does not pass by luck.
ROUNDS = 2
_CASES_COMPARED = 4
# Of processor time: the search for a line stops there, so that a check takes under half a second.
_SECONDS = 0.35
PASSED = (float("inf"),)


@dataclass(frozen=True)
class Verdict:
    exercise: Ejercicio
    part: str = ""
    failed: Intento | None = None
    recognised: ErrorTipico | None = None  # from the results alone
    is_guess: bool = False  # its symptom could have other causes, and no step confirms it
    clue: Clue | None = None
    attempted: bool = True

    @property
    def solved(self) -> bool:
        return self.failed is None

    @property
    def mistake(self) -> ErrorTipico | None:
        if self.recognised or not self.clue:
            return self.recognised
        return getattr(RULES.get(self.clue.rule), "mistake", None)


@cache
def cases_for(exercise: Ejercicio, seed: int) -> tuple[Caso, ...]:
    rng = np.random.default_rng([seed, *exercise.nombre.encode()])
    cases = [case for _ in range(ROUNDS) for case in exercise.casos(rng)]
    return tuple(cases if cases[0].argumentos else cases[:1])


def parameters(exercise: Ejercicio) -> list[str]:
    return list(inspect.signature(exercise.verificar).parameters)[1:]


@notebook_undisturbed()
def check(
    exercise: Ejercicio,
    door: Door,
    part: str | None = None,
    seed: int = VISIBLE_SEED,
    diagnose: bool = True,
    unit: str = "",
) -> Verdict:
    """The verdict on one part of the exercise, or on all of it if `part` is None.

    The answer's steps are looked at only if its `unit` is given.
    """
    cases = [case for case in cases_for(exercise, seed) if part in (None, case.parte)]
    if not cases:
        raise ValueError(f"El ejercicio {exercise.nombre} no tiene la parte «{part}».")
    attempts: list[Intento] = []
    deadline = processor_time() + _SECONDS
    records = door.call_each([case.argumentos for case in cases], exercise.prohibido)
    for case, record in zip(cases, records, strict=True):
        attempt = _judged(exercise, case, record)
        attempts.append(attempt)
        incident = attempt.registro.incident or Incident("", "")
        if incident.is_stub and len(attempts) == 1:
            return Verdict(exercise, part or "", attempt, attempted=False)
        nothing_to_diagnose = incident.kind == STOPPED or attempt.registro.forbidden
        if nothing_to_diagnose or (attempt.fallo and not (diagnose and seed == VISIBLE_SEED)):
            return Verdict(exercise, part or "", attempt)
    if not any(attempt.fallo for attempt in attempts):
        return Verdict(exercise, part or "")
    verdict = Verdict(exercise, part or "", *_diagnose(exercise, door, attempts))
    return _with_clue(verdict, door, attempts, unit, deadline) if unit else verdict


def _attempt(exercise: Ejercicio, door: Door, case: Caso) -> Intento:
    return _judged(exercise, case, door.call(case.argumentos, exercise.prohibido))


def _judged(exercise: Ejercicio, case: Caso, record: CallRecord) -> Intento:
    try:
        _judge(exercise, case, record)
    except Fallo as failure:
        return Intento(case, record, str(failure))
    return Intento(case, record, "")


def passes(exercise: Ejercicio, case: Caso, value: Any) -> bool:
    return progress(exercise, case, value) == PASSED


def progress(exercise: Ejercicio, case: Caso, value: Any) -> tuple[float, ...]:
    """How far a result gets through the properties, as lines of our code: more is further."""
    try:
        _judge(exercise, case, CallRecord(value))
    except Fallo as failure:
        return tuple(line for _, line in traceback.walk_tb(failure.__traceback__))
    return PASSED


def _judge(exercise: Ejercicio, case: Caso, record: CallRecord) -> None:
    if record.incident and record.incident.kind == STOPPED:
        raise Fallo(record.incident.message)
    if record.forbidden:
        routines = ", ".join(record.forbidden).replace("sklearn", "scikit-learn")
        raise Fallo(
            f"Tu función llama a {routines}, directamente o a través de otra operación, y el "
            "enunciado no lo permite."
        )
    exigir(record.incident is None, "Tu función se detiene con un error.")
    exigir(record.value is not None, "Tu función termina sin devolver nada: su resultado es None.")
    if record.changed:
        names = ", ".join(parameters(exercise)[position] for position in record.changed)
        raise Fallo(f"Tu función modifica lo que recibe: tras llamarla, ha cambiado {names}.")
    exercise.verificar(_unpacked(exercise, record.value), *case.argumentos, **case.reservado)


def _unpacked(exercise: Ejercicio, value: Any) -> Any:
    names = exercise.devuelve
    if len(names) == 1:
        return value
    sequence = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
    exigir(
        sequence and len(value) == len(names),
        f"Tu función debe devolver {len(names)} resultados, en este orden: {', '.join(names)}.",
    )
    return tuple(value)


def _diagnose(
    exercise: Ejercicio, door: Door, attempts: list[Intento]
) -> tuple[Intento, ErrorTipico | None, bool]:
    """The failure to show, its cause if exactly one is known to fit, and whether it is a guess."""
    failures = [attempt for attempt in attempts if attempt.fallo]
    for mistake in (general.PRINT, general.NO_RETURN):
        if mistake.sintoma([a for a in attempts if not a.registro.incident] or attempts):
            return next(a for a in failures if not a.registro.incident), mistake, False
    for attempt in failures:
        if general.MUTATION.sintoma([attempt]):
            return attempt, general.MUTATION, False
    # An experiment rather than a guess: the same numbers pass once they are floats.
    as_floats = (general.with_floats(attempt.caso) for attempt in failures)
    if all(case and not _attempt(exercise, door, case).fallo for case in as_floats):
        overflows = general.OVERFLOW.sintoma(failures)
        return failures[0], general.OVERFLOW if overflows else general.INTEGERS, False
    near = near_misses.candidates(exercise, partial(passes, exercise))
    fitting = _fitting(exercise.errores, attempts) or _fitting(near, attempts)
    if len(fitting) != 1:
        return failures[0], None, False
    ((mistake, fit),) = fitting
    if fit == INDICIO:
        return failures[0], mistake, True
    # The case to show is the one that can be drawn, or one that tells this mistake from others.
    returned = [a for a in failures if not a.registro.incident][:_CASES_COMPARED]
    showing = [a for a in returned if encaja(mistake.sintoma, [a])]
    telling = (a for a in showing if mistake.dibujo or len(_fitting(exercise.errores, [a])) == 1)
    return [*islice(telling, 1), *showing, *returned, *failures][0], mistake, False


def _fitting(mistakes: Iterable[ErrorTipico], attempts: list[Intento]) -> list[tuple[Any, float]]:
    return [(mistake, fit) for mistake in mistakes if (fit := encaja(mistake.sintoma, attempts))]


def _with_clue(
    verdict: Verdict, door: Door, attempts: list[Intento], unit: str, deadline: float
) -> Verdict:
    exercise, shown, named = verdict.exercise, verdict.failed, verdict.recognised
    incident = shown.registro.incident if shown else None
    is_explained = incident and (incident.cause or not incident.line)
    if is_explained or named in (general.PRINT, general.NO_RETURN):
        return verdict
    cases = cases_for(exercise, VISIBLE_SEED)
    tried = {cases.index(a.caso): a for a in sorted(attempts, key=lambda a: a is not shown)}
    failures = tuple((position, a.fallo) for position, a in tried.items() if a.fallo)
    passed = tuple(position for position, a in tried.items() if not a.fallo)
    # Searching is the dear part: a grader does not pay for it just to place a named mistake.
    search = not named or not os.environ.get("NBGRADER_EXECUTION")
    seconds = max(deadline - processor_time(), 0) if search else 0
    name = named.nombre if named else ""
    request = Inspection(unit, exercise.nombre, failures, passed, name, verdict.is_guess, seconds)
    clue = door.inspect(request)
    if clue is None or clue.case not in dict(failures):
        return verdict
    position = clue.case
    ruled = getattr(RULES.get(clue.rule), "mistake", None)
    if clue.earlier or ruled and not finds(clue.rule, name):
        named = None
    shown = shown if named and named.dibujo else tried[position]  # it was chosen for the drawing
    return Verdict(exercise, verdict.part, shown, named, verdict.is_guess and not ruled, clue)
