"""Judge an answer on an exercise's cases. The verdict comes first; diagnosis follows a failure."""

import os
from dataclasses import dataclass, replace

from tutor_svd._engine.clues import THOROUGH_TIMES, Clue, Inspection, Search
from tutor_svd._engine.door import Door
from tutor_svd._engine.exercise import Exercise, Intento, Mistake
from tutor_svd._engine.faults import Defecto
from tutor_svd._engine.judging import VISIBLE_SEED, cases_for, judged
from tutor_svd._engine.naming import name_mistake
from tutor_svd._engine.patience import processor_time

# Of processor time: the search for a line stops there, so that a check stays quick.
_SECONDS = 0.35
_BEYOND_DIAGNOSIS = (Defecto.DETENIDA, Defecto.RUTINA_PROHIBIDA)


@dataclass(frozen=True)
class Verdict:
    exercise: Exercise
    part: str = ""
    failed: Intento | None = None
    mistake: Mistake | None = None
    is_guess: bool = False  # the mistake's symptom could have other causes, and no step confirms it
    clue: Clue | None = None
    attempted: bool = True

    @property
    def solved(self) -> bool:
        return self.failed is None


def check(
    exercise: Exercise,
    door: Door,
    part: str | None = None,
    seed: int = VISIBLE_SEED,
    diagnose: bool = True,
    unit: str | None = None,
) -> Verdict:
    """The verdict on one part of the exercise, or on all of it if `part` is None.

    The answer's steps are looked at only if its `unit` is given.
    """
    with door.checking():
        return _verdict(exercise, door, part, seed, diagnose, unit)


def _verdict(
    exercise: Exercise, door: Door, part: str | None, seed: int, diagnose: bool, unit: str | None
) -> Verdict:
    cases = [case for case in cases_for(exercise, seed) if part in (None, case.parte)]
    if not cases:
        raise ValueError(f"El ejercicio {exercise.nombre} no tiene la parte «{part}».")
    passing = Verdict(exercise, part or "")
    attempts: list[Intento] = []
    started = processor_time()
    records = door.call_each([case.argumentos for case in cases], exercise.prohibido)
    for case, record in zip(cases, records, strict=True):
        attempt = judged(exercise, case, record)
        attempts.append(attempt)
        if not attempt.fault:
            continue
        if record.incident and record.incident.is_stub and len(attempts) == 1:
            return replace(passing, failed=attempt, attempted=False)
        if not diagnose or seed != VISIBLE_SEED or attempt.fault.kind in _BEYOND_DIAGNOSIS:
            return replace(passing, failed=attempt)
    if not any(attempt.fault for attempt in attempts):
        return passing
    named = name_mistake(exercise, door, attempts)
    verdict = replace(passing, failed=named.shown, mistake=named.mistake, is_guess=named.is_guess)
    if unit is None or not _is_worth_inspecting(verdict, named.shown):
        return verdict
    # The case to be shown goes first.
    attempts.sort(key=lambda attempt: attempt.caso is not named.shown.caso)
    return _with_clue(verdict, door, attempts, unit, processor_time() - started)


def _is_worth_inspecting(verdict: Verdict, shown: Intento) -> bool:
    incident = shown.registro.incident
    if incident and (incident.cause or not incident.line):
        return False  # its cause is known already, or it is not in the student's code
    return verdict.mistake is not verdict.exercise.common.printed


def _with_clue(
    verdict: Verdict, door: Door, attempts: list[Intento], unit: str, spent: float
) -> Verdict:
    exercise, named = verdict.exercise, verdict.mistake
    search = _search_for(verdict)
    cases = cases_for(exercise, VISIBLE_SEED)
    tried = {cases.index(attempt.caso): attempt for attempt in attempts}
    request = Inspection(
        unit=unit,
        exercise=exercise.nombre,
        failures={position: a.fault for position, a in tried.items() if a.fault},
        passed=tuple(position for position, a in tried.items() if not a.fault),
        mistake_id=named.id if named else None,
        cited=named.cita if named else (),
        excluded=named.descarta if named else (),
        is_guess=verdict.is_guess,
        search=search,
        seconds=_SECONDS * (THOROUGH_TIMES if search is Search.THOROUGH else 1) - spent,
    )
    clue = door.inspect(request)
    if clue is None or clue.case not in request.failures:
        return verdict
    if clue.earlier or clue.refutes_name:
        named = None
    # The name comes from our own catalogue, whatever a worker says.
    from_steps = exercise.step_mistakes.get(clue.recogniser)
    if from_steps and not (named and named.id == from_steps.id):
        named = from_steps
    is_drawn = named is verdict.mistake and named is not None and named.dibujo
    return replace(
        verdict,
        failed=verdict.failed if is_drawn else tried[clue.case],
        mistake=named,
        is_guess=verdict.is_guess and named is not None and not from_steps,
        clue=clue,
    )


def _search_for(verdict: Verdict) -> Search:
    if verdict.mistake is verdict.exercise.common.no_return:
        return Search.INDENTATION
    # Searching is the dear part: a grader does not pay for it just to place a named mistake.
    if os.environ.get("NBGRADER_EXECUTION"):
        return Search.ONE_CASE if verdict.mistake else Search.FULL
    return Search.FULL if verdict.mistake else Search.THOROUGH
