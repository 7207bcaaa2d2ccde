"""The tutor with which the lesson shows how the real one works."""

from typing import Any

from tutor_svd._engine import display
from tutor_svd._engine.check import check
from tutor_svd._engine.door import LocalDoor
from tutor_svd._engine.patience import SECONDS
from tutor_svd.unidades import declared_in

from . import punto_medio


class TutorDeEnsayo:
    """Un tutor con un solo ejercicio, `punto_medio`, para aprender a usarlo."""

    def __init__(self) -> None:
        self._exercise = declared_in(punto_medio)

    def comprobar(self, nombre: Any = None, respuesta: Any = None) -> None:
        """Prueba tu función con varias entradas y, si falla, te explica por qué."""
        if self._is_known(nombre):
            display.show_verdict(check(self._exercise, LocalDoor(respuesta, SECONDS)))

    def pista(self, nombre: Any = None, numero: Any = 1) -> None:
        """Muestra una pista del ejercicio."""
        if self._is_known(nombre):
            display.show_hint(self._exercise, numero)

    def _is_known(self, name: Any) -> bool:
        if isinstance(name, str) and name == self._exercise.nombre:
            return True
        display.show_note(
            "En este ensayo solo está el ejercicio punto_medio.",
            'Por ejemplo: tutor.comprobar("punto_medio", punto_medio)',
        )
        return False
