"""What the unit's exercises share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tutor_svd import datos
from tutor_svd.ejercicio import ErrorTipico, Intento, Sintoma
from tutor_svd.sintomas import encaja

Array = np.ndarray
Rng = np.random.Generator


def among(selected: Callable[..., Any], symptom: Sintoma) -> Sintoma:
    """The symptom, on the cases where no second mistake (say, with integers) can blur it."""
    return lambda attempts: symptom([a for a in attempts if selected(*a.caso.argumentos)])


def on_floats(symptom: Sintoma) -> Sintoma:
    return among(lambda first, *_: first.dtype.kind == "f", symptom)


def temperatures(rng: Rng, *shape: int) -> Array:
    return rng.uniform(15, 30, shape).round(1)


def some_years(rng: Rng, how_many: int) -> Array:
    return rng.permutation(datos.el_nino().valores)[:how_many]


def raising(pattern: str) -> Sintoma:
    """Every failure is an error, and most of them are worded like this."""

    def symptom(attempts: Sequence[Intento]) -> bool:
        incidents = [a.registro.incident for a in attempts if a.fallo]
        worded = [i for i in incidents if i and re.search(pattern, i.message)]
        return all(incidents) and 2 * len(worded) > len(incidents)

    return symptom


def in_order(*mistakes: ErrorTipico) -> tuple[ErrorTipico, ...]:
    """From specific to general: each mistake gives way to the ones before it."""

    def is_first(position: int, attempts: Sequence[Intento]) -> bool:
        return mistakes[position].sintoma(attempts) and not any(
            encaja(earlier.sintoma, attempts) for earlier in mistakes[:position]
        )

    return tuple(replace(m, sintoma=partial(is_first, i)) for i, m in enumerate(mistakes))
