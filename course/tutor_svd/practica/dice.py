"""Random choices that no machine or library version can change."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Dice:
    """SHA-256 of a label and a counter. NumPy and `random` do not promise stable streams."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._throws = 0

    def below(self, limit: int) -> int:
        self._throws += 1
        digest = hashlib.sha256(f"{self._label}/{self._throws}".encode()).digest()
        return int.from_bytes(digest, "big") % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def integers(self, low: int, high: int, *shape: int) -> np.ndarray:
        """An array with entries from `low` to `high`, both included."""
        entries = [low + self.below(high - low + 1) for _ in range(np.prod(shape))]
        return np.reshape(entries, shape)
