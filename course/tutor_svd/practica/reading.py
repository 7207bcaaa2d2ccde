"""From whatever a student passes to numbers of the shape that was asked for."""

import numbers
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np

from .expressions import COMMA_ADVICE, read_text
from .rounding import Numbers, Unreadable

LONGEST_TEXT = 1000
LONGEST_LIST = 12

# Gives numbers their standard shape, or raises WrongShape.
Shaper = Callable[[Numbers], Numbers]


class WrongShape(Unreadable):
    def __init__(self, given: Numbers, wanted: str, most: int) -> None:
        """`most` is how many numbers a right answer can hold: decimal commas make more."""
        match given.shape:
            case () | (1,):
                found = "un solo número"
            case (length,):
                found = f"una lista de {length} números"
            case (rows, columns):
                found = f"una matriz de {rows}×{columns}"
            case _:
                found = "una lista de matrices"
        advice = f"; {COMMA_ADVICE}" if given.values.size > most else ""
        super().__init__(f"esperaba {wanted} y he leído {found}{advice}")


def is_blank(typed: object) -> bool:
    return typed is None or typed is ... or isinstance(typed, str) and not typed.strip(" \n.…")


def read(typed: object, shaper: Shaper) -> Numbers:
    """Blanks may or may not separate entries: the reading with the wanted shape is the one."""
    readings, failures = [], []
    for blanks_separate in (False, True):
        try:
            found = _read(typed, blanks_separate, depth=0)
            if not (abs(found.values) < 1e12).all():
                raise Unreadable("hay un valor infinito, enorme o que no es un número (`nan`)")
            readings.append(shaper(found))
        except OverflowError:
            failures.append(Unreadable("hay un número demasiado grande"))
        except Unreadable as failure:
            failures.append(failure)
    if not readings:
        raise failures[-1]
    # `[1 -2; 3 -4]` is plainly a matrix, but `2 √3` can be a number or a list.
    if readings[-1].values.ndim == 1 and not np.array_equal(
        readings[0].values, readings[-1].values
    ):
        raise Unreadable("no sé si los espacios separan entradas; sepáralas con comas")
    return readings[-1]


def _read(typed: Any, blanks_separate: bool, depth: int) -> Numbers:
    if is_blank(typed):
        raise Unreadable("quedan entradas sin rellenar")
    if isinstance(typed, str):
        if len(typed) > LONGEST_TEXT:
            raise Unreadable(f"el texto pasa de {LONGEST_TEXT} caracteres")
        return read_text(typed, blanks_separate)
    if isinstance(typed, np.ndarray) and not typed.ndim:
        typed = typed.item()
    if not isinstance(typed, list | tuple | range) and not getattr(typed, "shape", ()):
        return _scalar(typed)
    if depth == 3 or max(getattr(typed, "shape", None) or [len(typed)]) > LONGEST_LIST:
        raise Unreadable("hay muchos más números o listas de los que pide el problema")
    rows = np.asarray(typed, dtype=object) if hasattr(typed, "shape") else typed
    return Numbers.stack([_read(row, blanks_separate, depth + 1) for row in rows])


def _scalar(typed: Any) -> Numbers:
    if isinstance(typed, numbers.Real | Decimal) and not isinstance(typed, bool):
        return Numbers.scalar(float(typed), exact=isinstance(typed, numbers.Rational))
    if isinstance(typed, complex | np.complexfloating):
        if abs(complex(typed).imag) > 1e-12:
            raise Unreadable("hay un número complejo, y aquí todos son reales")
        return Numbers.scalar(complex(typed).real, exact=False)
    import sympy  # slow to import, and already loaded if the answer uses it

    if not isinstance(typed, sympy.Expr):
        raise Unreadable("esperaba números, listas entre corchetes, un array o un texto")
    if not typed.is_number or not typed.is_real:
        raise Unreadable("hay una expresión de SymPy que no es un número real")
    return Numbers.scalar(float(typed), exact=not typed.has(sympy.Float))


def as_vector(*lengths: int) -> Shaper:
    """A list, a row or a column. The first length is the one that messages ask for."""

    def shaper(given: Numbers) -> Numbers:
        if given.values.squeeze().ndim > 1 or given.values.size not in lengths:
            wanted = "un número" if lengths[0] == 1 else f"una lista de {lengths[0]} números"
            raise WrongShape(given, wanted, lengths[0])
        return given.reshape(-1)

    return shaper


def as_matrix(*shapes: tuple[int, int], wanted: str = "") -> Shaper:
    """A matrix of one of the shapes; a plain list will do for a single row or column."""

    def shaper(given: Numbers) -> Numbers:
        for shape in shapes:
            if given.shape == shape or 1 in shape and given.values.squeeze().shape == (max(shape),):
                return given.reshape(*shape)
        rows, columns = shapes[0]
        most = max(rows * columns for rows, columns in shapes)
        raise WrongShape(given, wanted or f"una matriz de {rows}×{columns}", most)

    return shaper
