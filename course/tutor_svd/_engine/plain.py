"""Reduce what an answer returns to plain data, which cannot lie when it is compared."""

import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np

MAX_ENTRIES = 1_000_000
MAX_DEPTH = 6
MAX_TEXT = 1_000


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not data, such as a function."""

    description: str


def to_plain(value: Any) -> Any:
    """None, bool, int, float, complex, str, numeric arrays, and lists or tuples of them."""
    room = MAX_ENTRIES

    def convert(item: Any, depth: int) -> Any:
        nonlocal room
        room -= item.size if isinstance(item, np.ndarray) else 1
        if room < 0 or depth > MAX_DEPTH:
            raise OverflowError
        if item is None:
            return None
        if type(item) is np.ndarray:
            return _numeric(item)
        if isinstance(item, list | tuple):
            entries = [convert(entry, depth + 1) for entry in item]
            return tuple(entries) if isinstance(item, tuple) else entries
        if isinstance(item, str):
            return str(item)[:MAX_TEXT]
        if isinstance(item, bool | np.bool_):
            return bool(item)
        if isinstance(item, numbers.Integral):
            return int(item) if abs(int(item)) < 2**63 else float(int(item))
        if isinstance(item, numbers.Real):
            return float(item)
        if hasattr(item, "toarray"):  # sparse
            return convert(np.asarray(item.toarray()), depth + 1)
        try:
            if hasattr(item, "__array__"):  # np.matrix, pandas, SymPy matrices
                return convert(np.asarray(item), depth + 1)
            number = complex(item)  # Decimal, SymPy's roots
            return number if number.imag else number.real
        except (TypeError, ValueError):
            return Opaque(f"un objeto de tipo {type(item).__name__[:60]}")

    try:
        return convert(value, 0)
    except OverflowError:
        return Opaque("un resultado desmesuradamente grande")


def _numeric(array: np.ndarray) -> np.ndarray | Opaque:
    if array.dtype.kind in "biu":
        return array.copy()
    if array.dtype.kind == "f":
        return array.astype(float)
    if array.dtype.kind in "cO":
        try:
            converted = array.astype(complex)
            return converted if converted.imag.any() else converted.real.copy()
        except (TypeError, ValueError):
            pass
    return Opaque("un array cuyas entradas no son números")
