"""Exact numbers, vectors and matrices, written in the notation that `typeset` reads."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

SUB = "₁₂₃"


def number(value: object) -> str:
    if isinstance(value, float):  # only terminating decimals get here
        value = f"{round(value, 6) + 0:.10g}"
    return str(value).replace("-", "−")


def ratio(top: int, bottom: int) -> str:
    return number(Fraction(int(top), int(bottom)))


def _split_square(square: int) -> tuple[int, int]:
    """(a, b) such that √square = a√b, with b as small as it can be."""
    outside = max(a for a in range(1, math.isqrt(square) + 1) if square % (a * a) == 0)
    return outside, int(square) // outside**2


def root(square: int) -> str:
    if square == 0:
        return "0"
    outside, inside = _split_square(square)
    return str(outside) if inside == 1 else f"{outside if outside > 1 else ''}√{inside}"


def over_root(top: int, square: int) -> str:
    """top/√square, in its shortest form."""
    outside, inside = _split_square(square)
    if top == 0 or inside == 1:
        return ratio(top, outside)
    if top * top % square == 0:
        return ("−" if top < 0 else "") + root(top * top // square)
    common = math.gcd(top, outside)
    bottom = root(square // common**2)
    return f"{number(top // common)}/{bottom if outside == common else f'({bottom})'}"


def vector(entries: Iterable[object]) -> str:
    return f"({', '.join(map(number, entries))})"


def matrix(rows: Iterable[Iterable[object]]) -> str:
    return f"[{'; '.join(', '.join(map(number, row)) for row in rows)}]"


def column(entries: Iterable[object]) -> str:
    return matrix([entry] for entry in entries)


def scaled(square: int, what: str) -> str:
    """`what` divided by √square, with the factor in front."""
    return what if square == 1 else f"{over_root(1, square)} · {what}"


def unit_vector(direction: np.ndarray) -> str:
    return scaled(direction @ direction, vector(direction))


def unit_entries(directions: np.ndarray) -> np.ndarray:
    """The entries of each row once it has length one."""
    return np.array([[over_root(entry, row @ row) for entry in row] for row in directions])


def fraction_matrix(top: np.ndarray, bottom: int) -> str:
    common = math.gcd(bottom, *top.flat)
    return scaled((bottom // common) ** 2, matrix(top // common))


def combination(*terms: tuple[int, str]) -> str:
    """A sum such as λ² − 5λ + 4, from (coefficient, symbol) pairs."""
    text = "".join(
        f" {'−' if factor < 0 else '+'} {'' if abs(factor) == 1 and name else abs(factor)}{name}"
        for factor, name in terms
        if factor
    )
    return ("−" if text.startswith(" −") else "") + text[3:]


def chain(*sides: str) -> str:
    """The sides joined by equals signs, without saying the same thing twice."""
    return " = ".join(dict.fromkeys(sides))
