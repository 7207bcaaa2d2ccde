"""What the unit's exercises share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, ErrorTipico, Intento, Sintoma
from tutor_svd.sintomas import encaja

Array = np.ndarray
Rng = np.random.Generator


def one_matrix(rng: Rng) -> Iterator[Caso]:
    return (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))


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
