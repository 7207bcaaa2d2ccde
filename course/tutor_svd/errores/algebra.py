"""What a rule can ask about a case in terms of linear algebra: the table, its spectra and bases.

It answers by value, so the names that a student gives to variables do not matter.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np

from tutor_svd._engine.exercise import Mistake
from tutor_svd._engine.steps.scene import Scene, ancestors, same
from tutor_svd._engine.steps.trace import TraceStep

EIGEN = ("eig", "eigh", "eigvals", "eigvalsh")
DECOMPOSITIONS = (*EIGEN, "svd", "svdvals")
FLIPS = ("flip", "flipud", "fliplr", "reversed", "reverse")
#: In a rule's `needs`: the exercise receives a matrix of data.
TABLE = "(table)"
_VECTORS_IN_COLUMNS, _VECTORS_IN_ROWS = ("U",), ("Vt", "componentes")
_NOT_DATA = (*_VECTORS_IN_COLUMNS, *_VECTORS_IN_ROWS, "Q", "Z", "W", "salidas")


class Layout(StrEnum):
    """Where a matrix holds its vectors."""

    COLUMNS = "columnas"
    ROWS = "filas"


@dataclass(frozen=True)
class Spectrum:
    """The values of a decomposition, or the argument `s`."""

    step: TraceStep
    values: np.ndarray
    squared: bool  # they come from a Gram or covariance matrix: σ², not σ

    def holds(self, step: TraceStep) -> bool:
        """Whether all the step's entries are among the values."""
        if step.ndim not in (0, 1) or not step.size or isinstance(step.value, int):
            return False
        gaps = abs(abs(step.array).reshape(-1, 1) - abs(self.values))
        return bool((gaps <= 1e-12 * abs(self.values)).any(axis=1).all())


def is_symmetric(M: Any) -> bool:
    return np.ndim(M) == 2 and same(M, M.T)


def is_diagonal(step: TraceStep) -> bool:
    M = step.array
    return step.ndim == 2 and bool(np.count_nonzero(M) == np.count_nonzero(M.diagonal()) > 1)


class MatrixScene(Scene):
    def has(self, name: str) -> bool:
        return self.table is not None if name == TABLE else super().has(name)

    def lists(self, mistake: Mistake) -> bool:
        """Whether the exercise has that mistake among its own."""
        return mistake.id in self.task.mistake_ids

    @cached_property
    def table_name(self) -> str | None:
        """The first argument that is a matrix, other than factors, weights and outputs."""
        matrices = (name for name, value in self.given.items() if value.ndim == 2)
        return next((name for name in matrices if name not in _NOT_DATA), None)

    @cached_property
    def table(self) -> Any:
        return self.given[self.table_name] if self.table_name else None

    @cached_property
    def centred(self) -> np.ndarray:
        return self.table - self.table.mean(axis=0)

    def side(self, step: TraceStep) -> int | None:
        """0 if the step is the table, centred or not; 1 if it is its transpose."""
        if step.ndim == 2 and self.table is not None:
            for side, array in enumerate((step.array, step.array.T)):
                tables = (self.table, self.centred) if array.shape == self.table.shape else ()
                if any(same(array, table) for table in tables):
                    return side
        return None

    @cached_property
    def spectra(self) -> list[Spectrum]:
        found = [Spectrum(self.arguments["s"], self.given["s"], False)] if self.has("s") else []
        for call in self.find(*DECOMPOSITIONS):
            values = next((s for s in [call, *self.parts(call)] if s.ndim == 1 and s.size), None)
            if values:
                made = {step.op for step in ancestors(call.inputs)}
                is_product = bool(made & {"MatMult", "cov", "corrcoef"})
                is_gram = is_product and is_symmetric(call.first.array)
                found.append(Spectrum(values, values.array, is_gram))
        return found

    @cached_property
    def bases(self) -> list[np.ndarray]:
        """Singular vectors and eigenvectors, given or computed, as columns."""
        found = [self.given[name].T for name in _VECTORS_IN_ROWS if name in self.given]
        found += [self.given[name] for name in _VECTORS_IN_COLUMNS if name in self.given]
        for call in self.find(*DECOMPOSITIONS):
            matrices = [part.array for part in self.parts(call) if part.ndim == 2]
            found += matrices[:1] + [Vt.T for Vt in matrices[1:]]
        return found

    @cached_property
    def _from_bases(self) -> set[TraceStep]:
        """Any other matrix that looks like them does so by chance, as a table of rank 1 may."""
        names = (*_VECTORS_IN_COLUMNS, *_VECTORS_IN_ROWS)
        given = [step for name, step in self.arguments.items() if name in names]
        return set(self.after(*given, *self.find(*DECOMPOSITIONS))) | set(given)

    def are_vectors(self, columns: np.ndarray) -> bool:
        """Whether each column is a multiple of a vector of `bases`."""
        lengths = np.linalg.norm(columns, axis=0)
        units = columns[:, lengths > 0] / lengths[lengths > 0]
        return len(units) > 1 < units.size and any(
            len(basis) == len(units) and (abs(basis.T @ units).max(axis=0) > 1 - 1e-10).all()
            for basis in self.bases
            if basis.size
        )

    def layout(self, step: TraceStep) -> Layout | None:
        """Where the step holds vectors of `bases`, unless it is in neither way or in both."""
        if step.ndim != 2 or self.side(step) is not None or step not in self._from_bases:
            return None
        # In the plane, shuffled entries can look like vectors by chance: trust only the original.
        whole = step.origin.first.origin if step.origin.op == "T" else step.origin
        if step.shape == (2, 2) and whole.op not in ("part", "argument"):
            return None
        if whole.op == "MatMult" and any(self.side(s) is not None for s in whole.inputs):
            return None  # with a table of rank 1, its rows and columns are both such vectors
        columns, rows = self.are_vectors(step.array), self.are_vectors(step.array.T)
        if columns == rows:
            return None
        return Layout.COLUMNS if columns else Layout.ROWS
