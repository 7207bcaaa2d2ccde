"""Symptoms and properties that several exercises of the unit share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Intento, Sintoma
from tutor_svd.graficos.estilo import subindice
from tutor_svd.propiedades import cerca
from tutor_svd.sintomas import cumple, encaja

Array = np.ndarray
Rng = np.random.Generator

ACCURACY = 1e-6


def _failed_with_result(attempts: Sequence[Intento]) -> list[Intento]:
    return [a for a in attempts if a.fallo and a.registro.incident is None]


def in_shown_case(condition: Callable[..., Any]) -> Sintoma:
    """Holds in the failure that the student sees, for a mistake that one result proves.

    An answer with several mistakes then hears of them one at a time.
    """
    return lambda attempts: cumple(condition)(_failed_with_result(attempts)[:1])


def in_some_case(condition: Callable[..., Any]) -> Sintoma:
    """Holds in some failure, for a mistake that the smallest cases cannot tell from others."""
    return lambda attempts: any(
        encaja(cumple(condition), [attempt]) for attempt in _failed_with_result(attempts)
    )


def refuses_a_root(attempts: Sequence[Intento]) -> bool:
    """Whether `math.sqrt` met a negative number, and nothing came back that could be shown."""
    incidents = [a.registro.incident for a in attempts if a.fallo]
    wordings = ("math domain error", "expected a nonnegative input")  # the second from Python 3.14
    return all(incident and incident.message.startswith(wordings) for incident in incidents)


def both(first: Sintoma, second: Sintoma) -> Sintoma:
    return lambda attempts: first(attempts) and second(attempts)


def is_tall(A: Array, *_: Any) -> bool:
    return len(A) > A.shape[1]


def is_wide(A: Array, *_: Any) -> bool:
    return len(A) < A.shape[1]


def is_oblong(A: Array, *_: Any) -> bool:
    return len(A) != A.shape[1]


def sigmas(A: Array) -> Array:
    return np.linalg.svd(A, compute_uv=False)


def descending(values: Any) -> Array:
    return np.sort(np.real(values))[::-1]


def are_eigenvectors(columns: Array, S: Array, tolerance: float = ACCURACY) -> bool:
    """Whether S keeps the direction of every column, and each has length 1."""
    images = S @ columns
    along = columns * np.sum(columns.conj() * images, axis=0)
    lengths = np.linalg.norm(columns, axis=0)
    return cerca(lengths, np.ones_like(lengths), tolerance) and cerca(
        images, along, tolerance, abs(S).max()
    )


def are_misread_eigenvectors(columns: Array, S: Array) -> bool:
    """Whether this is a matrix of eigenvectors that was transposed or had its rows reordered."""
    if columns.shape != S.shape or len(S) < 3 or are_eigenvectors(columns, S):
        return False
    # Reordering coordinates leaves each vector's magnitudes, in another order.
    magnitudes = np.sort(abs(np.linalg.eigh(S)[1]), axis=0)
    return any(
        all(
            any(cerca(np.sort(abs(vector)), known, ACCURACY) for known in magnitudes.T)
            for vector in vectors
        )
        for vectors in (columns, columns.T)
    )


def unpaired_text(indices: Iterable[int]) -> str:
    """«los signos de u₂ y v₂ no están emparejados», for indices that count from zero."""
    first, *others = (f"u{subindice(i + 1)} y v{subindice(i + 1)}" for i in indices)
    return f"los signos de {first} no están emparejados" + "".join(
        f", ni los de {pair}" for pair in others
    )


def raises_just_where(kind: str, condition: Callable[..., Any]) -> Sintoma:
    """That exception is raised in the cases of this shape, and in no other."""

    def raised(attempt: Intento) -> bool:
        return attempt.registro.incident is not None and attempt.registro.incident.kind == kind

    return lambda attempts: (
        any(map(raised, attempts))
        and all(raised(a) == bool(condition(*a.caso.argumentos)) for a in attempts)
    )
