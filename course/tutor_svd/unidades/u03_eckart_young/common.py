"""What makes a matrix a best approximation, and ways of combining symptoms."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd.ejercicio import Intento, Sintoma
from tutor_svd.propiedades import cerca, exigir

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
