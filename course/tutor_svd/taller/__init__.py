"""Todo el vocabulario del archivo de un ejercicio: `from tutor_svd.taller import *`."""

# ruff: noqa: F401, F403
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import det, eigh, eigvals, eigvalsh, inv, matrix_rank, norm, qr, solve, svd

from tutor_svd import datos
from tutor_svd._engine.exercise import Caso, Intento, Sintoma
from tutor_svd._engine.faults import Defecto, Fallo, exigir
from tutor_svd.errores import *
from tutor_svd.sintomas import *
from tutor_svd.sintomas.valores import Formula
from tutor_svd.taller import matrices
from tutor_svd.taller.propiedades import *

Array = np.ndarray
Azar = np.random.Generator
Casos = Iterable[Caso]
Resultado = Any  # whatever an answer may return

SIN_SVD = (
    *("svd", "svdvals", "svds", "pinv", "lstsq", "sklearn"),
    *("singular_values", "singular_value_decomposition"),  # SymPy's names for them
)
SIN_AUTOVALORES = (
    *("eig", "eigh", "eigvals", "eigvalsh", "eigs", "eigsh"),
    *("eigenvals", "eigenvects", "diagonalize"),
)
