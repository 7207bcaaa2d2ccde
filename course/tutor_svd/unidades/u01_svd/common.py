"""What the unit's exercises share."""

from collections.abc import Iterator

import numpy as np

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso

Array = np.ndarray
Rng = np.random.Generator


def one_matrix(rng: Rng) -> Iterator[Caso]:
    return (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))
