"""Properties of a student's vectors, judged up to sign, basis and rounding."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .exact import SUB
from .problem import listed
from .rounding import EXACT, Numbers


def is_image(result: Numbers, operator: np.ndarray, source: Numbers) -> bool:
    """Whether result = operator·source, allowing for the rounding of both."""
    allowed = result.slack + abs(operator) @ source.slack + EXACT
    return bool((abs(result.values - operator @ source.values) <= allowed).all())


def basis_faults(
    rows: Numbers, letter: str, known: np.ndarray, eigenvalues: np.ndarray, gram: str
) -> Iterator[str]:
    """Why `rows` are not orthonormal eigenvectors, given `known` ones and their eigenvalues."""
    eigenvalues = np.pad(eigenvalues, (0, len(known) - len(eigenvalues)))
    names = [f"${letter}{n}$" for n in SUB]
    for i in range(len(rows)):
        row = rows[i]
        others = known[eigenvalues != eigenvalues[i]]
        outside = others.T @ others
        if (abs(outside @ row.values) > abs(outside) @ row.slack + EXACT).any():
            yield f"{names[i]} no es un autovector de ${gram}$ con autovalor $λ{SUB[i]}$."
        elif abs(np.linalg.norm(row.values) - 1) > np.linalg.norm(row.slack):
            yield f"{names[i]} no tiene norma 1."
    for i, j in itertools.combinations(range(len(rows)), 2):
        a, b = rows[i], rows[j]
        if abs(a.values @ b.values) > abs(a.values) @ b.slack + abs(b.values) @ a.slack + EXACT:
            yield f"{names[i]} y {names[j]} no son ortogonales."


def normalised(rows: Numbers) -> Numbers:
    norms = np.linalg.norm(rows.values, axis=1, keepdims=True)
    return rows.times(1 / np.where(norms > 0, norms, 1))


def swapped(rows: Numbers) -> Numbers:
    """The first two rows in the other order."""
    return rows[[1, 0, 2][: len(rows)]] if len(rows) > 1 else rows


class Mistake(NamedTuple):
    section: str  # of the lesson that explains it
    message: str
    fits: bool


def diagnosis(section: str, failed_property: str, mistakes: list[Mistake]) -> str:
    """The one known mistake that fits, or else just what failed: a wrong guess would mislead."""
    fitting = [mistake for mistake in mistakes if mistake.fits]
    section, message = fitting[0][:2] if len(fitting) == 1 else (section, failed_property)
    return f"{message} Repasa la sección {section}."


def wrong_entries(name: str, wrong: np.ndarray) -> str:
    if wrong.all():
        return f"Ninguna entrada de {name} coincide."
    places = [f"({row + 1}, {column + 1})" for row, column in np.argwhere(wrong)]
    noun = "las entradas" if len(places) > 1 else "la entrada"
    return f"Revisa {noun} {listed(places)} de {name} (fila, columna); el resto está bien."
