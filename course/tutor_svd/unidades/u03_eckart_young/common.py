"""What makes a matrix a best approximation, and ways of combining symptoms."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd.ejercicio import Intento, Sintoma
from tutor_svd.propiedades import cerca, exigir
from tutor_svd.sintomas import alguno, encaja, imita

Array = np.ndarray
Rng = np.random.Generator
ACCURACY = 1e-6  # relative; going through AᵀA still gives 1e-8


def sigmas(A: Any) -> Array:
    return svd(np.asarray(A), compute_uv=False)


def rank_of(B: Any, A: Array) -> int:
    """The rank of B, on the scale of A."""
    return int(np.sum(sigmas(B) > ACCURACY * norm(A)))


def is_sum_of_layers(B: Any, A: Array) -> bool:
    """Whether B and A − B share no direction on either side, in whatever basis σ's ties allow."""
    B = np.asarray(B)
    return B.shape == A.shape and (
        max(norm(B.T @ (A - B)), norm((A - B) @ B.T)) <= ACCURACY * norm(A) ** 2
    )


def is_best(B: Any, A: Array, k: int) -> bool:
    """Rank at most k and the least Frobenius error: true of every best approximation."""
    return (
        is_sum_of_layers(B, A)
        and rank_of(B, A) <= k
        and cerca(norm(A - B), norm(sigmas(A)[k:]), ACCURACY, float(norm(A)))
    )


def require_best(B: Array, A: Array, k: int, name: str) -> None:
    if is_best(B, A, k):
        return
    rank, error, least = rank_of(B, A), norm(A - B), norm(sigmas(A)[k:])
    exigir(rank <= k, f"{name} tiene rango {rank}, y no debe pasar de {k}.")
    exigir(
        error <= least + 1e-4 * norm(A),
        f"{name} tiene un error de Frobenius de {error:.5g}, y con rango {k} se puede bajar "
        f"a {round(least, 9):.5g}.",
    )
    exigir(False, f"{name} se acerca a la mejor aproximación, pero le falta precisión.")


def always(condition: Callable[..., Any]) -> Sintoma:
    """Like `cumple`, but on the cases that pass too: a slip on one case is not a habit."""

    def symptom(attempts: Sequence[Intento]) -> bool:
        returned = [a for a in attempts if a.registro.incident is None]
        return any(a.fallo for a in returned) and all(
            condition(a.registro.value, *a.caso.argumentos) for a in returned
        )

    return symptom


def among(condition: Callable[..., Any], symptom: Sintoma) -> Sintoma:
    """The symptom on the cases that meet the condition, of which at least one must fail.

    Edge cases are left out this way, since a wrong answer often has a second fault there.
    """

    def restricted(attempts: Sequence[Intento]) -> bool:
        chosen = [a for a in attempts if condition(*a.caso.argumentos)]
        return any(a.fallo for a in chosen) and symptom(chosen)

    return restricted


def fails_only_within(condition: Callable[..., Any]) -> Sintoma:
    """Every failure meets the condition; whether each such case fails may hang on round-off."""
    return lambda attempts: all(condition(*a.caso.argumentos) for a in attempts if a.fallo)


def unless(other: Sintoma, symptom: Sintoma) -> Sintoma:
    """A broad symptom that gives way to a more precise one."""
    return lambda attempts: symptom(attempts) and not encaja(other, attempts)


def acts_like(*wrongs: Callable[..., Any]) -> Sintoma:
    """`imita` for any of these, or the same error message every time: it quotes the shapes."""

    def stops_alike(wrong: Callable[..., Any], attempt: Intento) -> bool:
        incident = attempt.registro.incident
        try:
            wrong(*attempt.caso.argumentos)
        except Exception as error:
            return incident is not None and incident.message == str(error)
        return False

    def always_stops(attempts: Sequence[Intento]) -> bool:
        return any(all(stops_alike(wrong, a) for a in attempts) for wrong in wrongs)

    return alguno(always_stops, *map(imita, wrongs))


def stops_with(pattern: str) -> Sintoma:
    """Every failure is an error whose message has this pattern."""
    return lambda attempts: all(
        a.registro.incident and re.search(pattern, a.registro.incident.message)
        for a in attempts
        if a.fallo
    )
