"""Random choices that no machine or library version can change."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")
_WIDENING = 3


class Dice:
    """SHA-256 of a label and a counter. NumPy and `random` do not promise stable streams.

    `wide` asks a kind for more varied numbers, which need a calculator. A quiz that marks only
    results needs them, or a fixed guess would often be right.
    """

    def __init__(self, label: str, wide: bool = False) -> None:
        self.wide = wide
        self._label = label
        self._throws = 0

    def bound(self, by_hand: int) -> int:
        """The largest number to draw, given the largest that is comfortable by hand."""
        return _WIDENING * by_hand if self.wide else by_hand

    def below(self, limit: int) -> int:
        self._throws += 1
        digest = hashlib.sha256(f"{self._label}/{self._throws}".encode()).digest()
        return int.from_bytes(digest, "big") % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.below(2**64))

    def signed(self, largest: int, count: int) -> np.ndarray:
        """Integers of either sign, none of them zero."""
        return self.integers(1, largest, count) * (2 * self.integers(0, 1, count) - 1)

    def descending(self, largest: int, count: int) -> np.ndarray:
        """Distinct positive integers."""
        return np.sort(self.shuffled(range(1, largest + 1))[:count])[::-1]

    def orthogonal(self, size: int) -> np.ndarray:
        """A matrix of fifths (2×2) or thirds (3×3) with orthonormal rows, never symmetric."""
        base = [[3, 4], [-4, 3]] if size == 2 else [[1, 2, 2], [2, 1, -2], [2, -2, 1]]
        while True:
            Q = np.array(self.shuffled(base)) * self.signed(1, size) * self.signed(1, size)[:, None]
            if (Q != Q.T).any():
                return Q / np.linalg.norm(Q[0])

    def integers(self, low: int, high: int, *shape: int) -> np.ndarray:
        """An array with entries from `low` to `high`, both included."""
        entries = [low + self.below(high - low + 1) for _ in range(math.prod(shape))]
        return np.reshape(entries, shape)
