"""Draw an exercise's cases, and judge what an answer did with one of them."""

import inspect
import pickle
import traceback
from functools import cache
from hashlib import blake2b
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from tutor_svd._engine.door import CallRecord, Door
from tutor_svd._engine.exercise import Caso, Exercise, Intento
from tutor_svd._engine.faults import Defecto, Fallo, Fault, exigir

VISIBLE_SEED = 0
# Each kind of case is drawn twice, so that a wrong answer does not pass by luck.
ROUNDS = 2

#: How far a result gets through the properties, as lines of the check: more is further.
Reach = tuple[float, ...]
PASSED: Reach = (float("inf"),)

# For each case, the fault of each result seen, by its digest. Answers that take the same steps
# agree to the last bit, and so does one answer each time that it is checked.
_known_faults = WeakKeyDictionary[Caso, dict[bytes, Fault | None]]()


@cache
def cases_for(exercise: Exercise, seed: int) -> tuple[Caso, ...]:
    rng = np.random.default_rng([seed, *exercise.nombre.encode()])
    cases = [case for _ in range(ROUNDS) for case in exercise.casos(rng)]
    return tuple(cases if cases[0].argumentos else cases[:1])


@cache
def parameters(exercise: Exercise) -> tuple[str, ...]:
    return tuple(inspect.signature(exercise.verificar).parameters)[1:]


def attempt(exercise: Exercise, door: Door, case: Caso) -> Intento:
    return judged(exercise, case, door.call(case.argumentos, exercise.prohibido))


def judged(exercise: Exercise, case: Caso, record: CallRecord) -> Intento:
    known = _known_faults.setdefault(case, {})
    digest = _digest(record)
    if digest not in known:
        known[digest] = _fault_of(exercise, case, record)
    return Intento(case, record, known[digest])


def _digest(record: CallRecord) -> bytes:
    """Equal only for records that are the same, to the last bit."""

    def tagged(value: Any) -> tuple[Any, ...]:
        if type(value) is np.ndarray and not value.dtype.hasobject:  # slow to pickle as it is
            return "array", value.dtype.str, value.shape, value.tobytes()
        if type(value) in (list, tuple):
            return type(value).__name__, *map(tagged, value)
        return "other", value

    fields = vars(record) | {"value": tagged(record.value)}
    return blake2b(pickle.dumps(fields)).digest()


def _fault_of(exercise: Exercise, case: Caso, record: CallRecord) -> Fault | None:
    try:
        _judge(exercise, case, record)
    except Fallo as failure:
        return failure.fault
    return None


def reach(exercise: Exercise, case: Caso, value: Any) -> Reach:
    try:
        _judge(exercise, case, CallRecord(value))
    except Fallo as failure:
        return tuple(line for _, line in traceback.walk_tb(failure.__traceback__))
    return PASSED


def _judge(exercise: Exercise, case: Caso, record: CallRecord) -> None:
    if record.incident and record.incident.is_stop:
        raise Fallo(record.incident.message, Defecto.DETENIDA)
    if record.forbidden:
        routines = ", ".join(record.forbidden).replace("sklearn", "scikit-learn")
        raise Fallo(
            f"Tu función llama a {routines}, directamente o a través de otra operación, y el "
            "enunciado no lo permite.",
            Defecto.RUTINA_PROHIBIDA,
        )
    if record.incident:
        raise Fallo("Tu función se detiene con un error.", Defecto.EXCEPCION)
    if record.value is None:
        raise Fallo(
            "Tu función termina sin devolver nada: su resultado es None.", Defecto.SIN_RESULTADO
        )
    if record.changed:
        names = ", ".join(parameters(exercise)[position] for position in record.changed)
        raise Fallo(
            f"Tu función modifica lo que recibe: tras llamarla, ha cambiado {names}.",
            Defecto.ARGUMENTO_CAMBIADO,
        )
    exercise.verificar(_unpacked(exercise, record.value), *case.argumentos, **case.reservado)


def _unpacked(exercise: Exercise, value: Any) -> Any:
    names = exercise.devuelve
    if len(names) == 1:
        return value
    is_sequence = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
    exigir(
        is_sequence and len(value) == len(names),
        f"Tu función debe devolver {len(names)} resultados, en este orden: {', '.join(names)}.",
        Defecto.NUMERO_DE_RESULTADOS,
    )
    return tuple(value)
