"""Síntomas de las respuestas que se detienen con un error.

Leen los mensajes de NumPy: si cambian de redacción se pierde un diagnóstico, nunca un punto.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tutor_svd._engine.exercise import Intento, Sintoma
from tutor_svd.sintomas.resultados import (
    INDICIO,
    alguno,
    evaluar,
    imita,
    keeps_formulas,
    report_if_ours,
)

__all__ = [
    "actua_como",
    "alguna_vez_lanza",
    "choca_en_producto",
    "choca_por_entradas",
    "lanza",
    "lanza_justo_si",
    "siempre_lanza",
]

Shape = tuple[int, ...]


def lanza(patron: str) -> Sintoma:
    """La mayoría de los fallos son errores cuyo mensaje tiene ese patrón."""

    def symptom(attempts: Sequence[Intento]) -> Any:
        worded = [bool(re.search(patron, _message(a))) for a in attempts if a.fault]
        return 2 * sum(worded) > len(worded) and INDICIO

    return symptom


def siempre_lanza(patron: str) -> Sintoma:
    """Todos los fallos son errores, y el mensaje de la mayoría tiene ese patrón."""
    return lambda attempts: (
        all(a.registro.incident for a in attempts if a.fault) and lanza(patron)(attempts)
    )


def alguna_vez_lanza(patron: str) -> Sintoma:
    """Algún caso se detiene con un error cuyo mensaje tiene ese patrón."""
    return lambda attempts: any(re.search(patron, _message(a)) for a in attempts) and INDICIO


@keeps_formulas
def lanza_justo_si(tipo: str, condicion: Callable[..., Any]) -> Sintoma:
    """Salta esa excepción en los casos en que vale la condición, y en ningún otro."""

    def symptom(attempts: Sequence[Intento]) -> Any:
        raised = [getattr(a.registro.incident, "kind", "") == tipo for a in attempts]
        return any(raised) and raised == [bool(evaluar(condicion, a)) for a in attempts] and INDICIO

    return symptom


@keeps_formulas
def actua_como(*equivocadas: Callable[..., Any]) -> Sintoma:
    """Como `imita` con alguna de ellas, o da siempre su mismo mensaje de error."""

    def stops_alike(wrong: Callable[..., Any], attempt: Intento) -> bool:
        try:
            evaluar(wrong, attempt)
        except Exception as error:
            report_if_ours(error)
            return _message(attempt) == str(error)
        return False

    def always_stops(attempts: Sequence[Intento]) -> bool:
        return any(all(stops_alike(wrong, a) for a in attempts) for wrong in equivocadas)

    return alguno(always_stops, *map(imita, equivocadas))


@keeps_formulas
def choca_en_producto(tamanos: Callable[..., tuple[int, int]]) -> Sintoma:
    """Un producto imposible: `tamanos` da las columnas de un factor y las filas del siguiente."""

    def wordings(attempt: Intento) -> list[str]:
        columns, rows = evaluar(tamanos, attempt)
        by_matmul = f"->(n?,m?) (size {rows} is different from {columns})"
        by_dot = [f"aligned: {columns} (dim {axis}) != {rows} (" for axis in (0, 1)]
        return [by_matmul, *by_dot] if columns != rows else []

    return _reports(wordings)


@keeps_formulas
def choca_por_entradas(formas: Callable[..., tuple[Shape, Shape]]) -> Sintoma:
    """Una operación entrada a entrada entre arrays de esas dos formas."""

    def wordings(attempt: Intento) -> list[str]:
        pair = evaluar(formas, attempt)
        try:
            np.broadcast_shapes(*pair)
        except ValueError:
            a, b = (str(shape).replace(" ", "") for shape in pair)
            return [f"shapes {a} {b}", f"shapes {b} {a}"]
        return []

    return _reports(wordings)


def _message(attempt: Intento) -> str:
    return attempt.registro.incident.message if attempt.registro.incident else ""


def _reports(wordings: Callable[..., list[str]]) -> Sintoma:
    """Each failure that has wordings, and there are several, raises an error with one of them."""

    def symptom(attempts: Sequence[Intento]) -> Any:
        expected = [(_message(a), wordings(a)) for a in attempts if a.fault]
        found = [any(text in message for text in texts) for message, texts in expected if texts]
        return len(found) > 1 and all(found) and INDICIO

    return symptom
