"""Symptoms that the regression units share, most of them for answers that raise."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, ErrorTipico, Intento, Sintoma

Shape = tuple[int, ...]


def among(chosen: Callable[[Caso], Any], symptom: Sintoma) -> Sintoma:
    """The symptom, looking only at the cases in which the mistake has a definite outcome."""
    return lambda attempts: symptom([attempt for attempt in attempts if chosen(attempt.caso)])


def _message(attempt: Intento) -> str:
    return attempt.registro.incident.message if attempt.registro.incident else ""


def raising(pattern: str) -> Sintoma:
    """Most failures are errors worded like this."""

    def symptom(attempts: Sequence[Intento]) -> bool:
        worded = [bool(re.search(pattern, _message(a))) for a in attempts if a.fallo]
        return 2 * sum(worded) > len(worded)

    return symptom


def _reports(wordings: Callable[..., list[str]]) -> Sintoma:
    """Each failure that has wordings, and there are several, raises an error with one of them.

    NumPy's message gives the sizes that clash, and these tell which operation went wrong.
    """

    def symptom(attempts: Sequence[Intento]) -> bool:
        expected = [(_message(a), wordings(*a.caso.argumentos)) for a in attempts if a.fallo]
        found = [any(text in message for text in texts) for message, texts in expected if texts]
        return len(found) > 1 and all(found)

    return symptom


def product_clash(sizes: Callable[..., tuple[int, int]]) -> Sintoma:
    """A product whose left factor has the first size in columns, and right, the second in rows."""

    def wordings(*arguments: Any) -> list[str]:
        columns, rows = sizes(*arguments)
        by_matmul = f"(size {rows} is different from {columns})"
        by_dot = [f"aligned: {columns} (dim {axis}) != {rows} (" for axis in (0, 1)]
        return [by_matmul, *by_dot] if columns != rows else []

    return _reports(wordings)


def entrywise_clash(shapes: Callable[..., tuple[Shape, Shape]]) -> Sintoma:
    """An entry-by-entry operation between arrays of those two shapes."""

    def wordings(*arguments: Any) -> list[str]:
        pair = shapes(*arguments)
        try:
            np.broadcast_shapes(*pair)
        except ValueError:
            a, b = (str(shape).replace(" ", "") for shape in pair)
            return [f"shapes {a} {b}", f"shapes {b} {a}"]
        return []

    return _reports(wordings)


BARE_SHAPE = ErrorTipico(
    "La forma, sin sus paréntesis",
    "np.zeros y np.ones reciben la forma en un solo argumento: np.ones((3, 2)), y no "
    "np.ones(3, 2).",
    "0.2",
    raising(r"Cannot interpret '\d+' as a data type"),
)
