"""Numbers, vectors and matrices, written in the notation that `typeset` reads.

Every result of a problem is the root of a fraction, so kinds calculate with floats and the exact
form is recovered here.
"""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

SUB = "₁₂₃₄₅₆"
_REMEMBERED = 10_000  # numbers; the problems of a kind repeat a few hundred


@lru_cache(maxsize=_REMEMBERED)
def _square(value: float) -> Fraction:
    return Fraction(float(value) ** 2).limit_denominator(10**6)


def _split(square: int) -> tuple[int, int]:
    """(a, b) such that √square = a√b, with b as small as it can be."""
    outside = next(a for a in range(math.isqrt(square), 0, -1) if square % (a * a) == 0)
    return outside, square // outside**2


def _root(outside: int, inside: int) -> str:
    return str(outside) if inside == 1 else f"{outside if outside > 1 else ''}√{inside}"


@lru_cache(maxsize=_REMEMBERED)
def _exact_number(value: float) -> str:
    if not (square := _square(value)):
        return "0"
    (top, above), (bottom, below) = _split(square.numerator), _split(square.denominator)
    if above > 1 < below and square < 1:  # a single root: 2/√6 and √6/2, not √2/√3 and √3/√2
        top, above, below = top * above, 1, above * below
    elif above > 1:
        above, bottom, below = above * below, bottom * below, 1
    over = _root(bottom, below)
    over = "" if over == "1" else f"/({over})" if bottom > 1 and below > 1 else f"/{over}"
    sign = "−" if value < 0 else ""
    return sign + _root(top, above) + over


def _laid_out(value: Any, number: Callable[[float], str]) -> str:
    array = np.asarray(value, float)
    entries = array.tolist()
    if array.ndim == 0:
        return number(entries)
    if array.ndim == 1:
        return f"({', '.join(map(number, entries))})"
    return f"[{'; '.join(', '.join(map(number, row)) for row in entries)}]"


def exact(value: Any) -> str:
    """Entry by entry, with fractions and roots."""
    return _laid_out(value, _exact_number)


def decimal(value: Any) -> str:
    """Entry by entry, for decimals that end."""
    return _laid_out(value, lambda entry: f"{round(float(entry), 8) + 0:.12g}".replace("-", "−"))


def factored(value: np.ndarray) -> str:
    """Integers behind one factor, as in 1/√5 · (1, 2), where there is such a factor."""
    root = math.sqrt(math.lcm(*(_square(entry).denominator for entry in value.flat)))
    if root == 1 or abs(value * root - (value * root).round()).max() > 1e-6:
        return exact(value)
    return f"{exact(1 / root)} · {exact(value * root)}"


@lru_cache(maxsize=_REMEMBERED)
def _is_neat(value: float) -> bool:
    return _square(value).denominator <= 10**4 and abs(_square(value) - value**2) < 1e-11


def briefly(value: Any, look: Callable[[Any], str], decimals: int) -> str:
    """A wrong value need not be neat: then it is rounded."""
    neat = all(map(_is_neat, np.ravel(value).astype(float).tolist()))
    text = look(np.asarray(value)) if neat else ""
    return (
        text if text and not re.search(r"\d{4}", text) else decimal(np.round(value, decimals + 1))
    )


def column(vector: np.ndarray) -> str:
    return factored(vector[:, None])


def term(value: float) -> str:
    """A number fit to be squared or to follow a sign."""
    text = exact(value)
    return text if text.isdigit() else f"({text})"


def squares(values: Any) -> str:
    """3² + (−1)² + …"""
    return " + ".join(f"{term(value)}²" for value in np.ravel(values))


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
