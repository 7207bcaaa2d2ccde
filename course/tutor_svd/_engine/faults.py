"""How a result fails a case: a kind, which code may test, and a sentence, which is only shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

Shape = tuple[int | None, ...]

_TWO_FIGURES = 0.03
_least_tolerance = ContextVar("least tolerance", default=0.0)


class Defecto(Enum):
    """La clase de propiedad que un resultado no cumple."""

    # An exercise gives these to `exigir`.
    VALOR = auto()
    VALOR_INICIAL = auto()
    ORDEN = auto()
    LONGITUD = auto()
    ORTONORMALIDAD = auto()
    # Reading a result as numbers finds these.
    FORMA = auto()
    PARTES_DESIGUALES = auto()
    NO_FINITO = auto()
    COMPLEJO = auto()
    # The check finds these before it looks at the numbers.
    NUMERO_DE_RESULTADOS = auto()
    SIN_RESULTADO = auto()
    EXCEPCION = auto()
    ARGUMENTO_CAMBIADO = auto()
    RUTINA_PROHIBIDA = auto()
    DETENIDA = auto()


@dataclass(frozen=True)
class WrongShape:
    part: str  # the result, or its part, as the exercise calls it
    asked: Shape
    found: tuple[int, ...]


@dataclass(frozen=True)
class Fault:
    kind: Defecto
    text: str
    shape: WrongShape | None = None


class Fallo(Exception):
    """Una propiedad que no se cumple, dicha en una frase."""

    def __init__(
        self, mensaje: str, defecto: Defecto = Defecto.VALOR, forma: WrongShape | None = None
    ) -> None:
        super().__init__(mensaje)
        self.fault = Fault(defecto, mensaje, forma)


def exigir(condicion: Any, mensaje: str, defecto: Defecto = Defecto.VALOR) -> None:
    if not condicion:
        raise Fallo(mensaje, defecto)


def least_tolerance() -> float:
    return _least_tolerance.get()


@contextmanager
def lenient() -> Iterator[None]:
    """Compare to two figures only. For diagnosing a failure, never for giving a verdict."""
    token = _least_tolerance.set(_TWO_FIGURES)
    try:
        yield
    finally:
        _least_tolerance.reset(token)
