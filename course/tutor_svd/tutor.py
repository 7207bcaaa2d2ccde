"""Lo que se usa desde un cuaderno de ejercicios."""

import os
import sys
from collections.abc import Mapping
from html import escape
from types import FunctionType
from typing import Any

from tutor_svd import _history, unidades
from tutor_svd._engine import display
from tutor_svd._engine.check import Verdict, check
from tutor_svd._engine.clues import Clue, Inspection
from tutor_svd._engine.display import Status
from tutor_svd._engine.door import Door, LocalDoor, notebook_undisturbed
from tutor_svd._engine.incidents import INTERRUPTED
from tutor_svd._engine.inspection import inspect
from tutor_svd._engine.judging import VISIBLE_SEED, cases_for
from tutor_svd._engine.libraries import original_libraries
from tutor_svd._engine.message import as_text, failure_blocks
from tutor_svd._engine.patience import SECONDS
from tutor_svd._engine.stale_cells import stale_cell, watch_cells

_ABSENT: Any = object()


class EjercicioSinResolver(AssertionError):
    """Así sabe nbgrader que una celda de prueba no ha pasado."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__()
        self.verdict = verdict

    def __str__(self) -> str:
        return f"{display.heading(self.verdict)}\n{as_text(failure_blocks(self.verdict))}"

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines instead of a traceback through the tutor.
        return str(self).splitlines()


class _Interruption(KeyboardInterrupt):
    """After ■ the cells in the queue must not run, and there is nothing more to show."""

    def _render_traceback_(self) -> list[str]:
        return ["Ejecución interrumpida."]


class _NotebookDoor(LocalDoor):
    def inspect(self, request: Inspection) -> Clue | None:
        return inspect_answer(self.function, request)


class Tutor:
    """El tutor de una unidad: `tutor = Tutor("04")`."""

    def __init__(self, unidad: str) -> None:
        self._unit = unidad
        with original_libraries():
            self._exercises = {e.nombre: e for e in unidades.ejercicios(unidad)}
        watch_cells(self._exercises, display.show_stale)

    def comprobar(
        self,
        nombre: Any = None,
        respuesta: Any = _ABSENT,
        parte: str | None = None,
        semilla: int = VISIBLE_SEED,
    ) -> None:
        """Prueba tu función y, si falla, te dice por qué: `tutor.comprobar("centrar", centrar)`."""
        grading = os.environ.get("NBGRADER_EXECUTION")
        nombre = getattr(nombre, "__name__", nombre)
        if self._is_unknown(nombre, 'tutor.comprobar("{0}", {0})') or self._lacks(nombre, parte):
            if grading:
                raise KeyError(nombre, parte)
            return
        if respuesta is _ABSENT:
            respuesta = sys._getframe(1).f_globals.get(nombre)
        if not grading and (stale := stale_cell(nombre, respuesta)):
            if semilla == VISIBLE_SEED:
                display.show_stale(stale, None if respuesta is None else nombre)
            return
        other = getattr(respuesta, "__name__", nombre)
        verdict = self._check(nombre, respuesta, parte, semilla)
        if not verdict.solved and grading:
            raise EjercicioSinResolver(verdict)
        if not verdict.solved and other != nombre and other in self._exercises:
            display.show_note(
                f"Estás comprobando la función {other} con las pruebas de {nombre}.",
                f'Los dos nombres deben coincidir: tutor.comprobar("{other}", {other})',
            )
        elif semilla == VISIBLE_SEED or not verdict.solved:
            display.show_verdict(verdict)

    def resuelto(self, nombre: str, respuesta: Any, parte: str | None = None) -> bool:
        """Dice, sin mostrar nada, si tu función pasa la comprobación."""
        if self._is_unknown(nombre, 'tutor.resuelto("{0}", {0})'):
            return False
        return self._check(nombre, respuesta, parte, diagnose=False).solved

    def pista(self, nombre: Any = None, numero: Any = 1) -> None:
        """Muestra una pista del ejercicio: `tutor.pista("centrar", 1)`."""
        nombre = getattr(nombre, "__name__", nombre)
        if not self._is_unknown(nombre):
            display.show_hint(self._exercises[nombre], numero)

    def progreso(
        self, respuestas: Mapping[str, Any] | None = None, pruebas: Mapping[str, str] | None = None
    ) -> None:
        """Comprueba de nuevo todos los ejercicios y los resume: `tutor.progreso()`.

        `pruebas` añade ejercicios propios, con su código: `{"k90": "assert k90 == 3"}`.
        """
        answers = respuestas if isinstance(respuestas, Mapping) else sys._getframe(1).f_globals
        statuses = dict.fromkeys(self._exercises, Status.NOT_RUN)
        for name in self._exercises:
            if name in answers and not stale_cell(name, answers[name]):
                statuses[name] = display.status(self._check(name, answers[name], diagnose=False))
        # A value that is not yet written leaves no name behind, even if its cell has run.
        missing = Status.NOT_RUN if Status.NOT_RUN in statuses.values() else Status.UNTRIED
        for name, test in (pruebas or {}).items():
            if statuses.get(name, Status.SOLVED) == Status.SOLVED:
                statuses[name] = _own_test(name, test, answers, missing)
        display.show_progress(statuses)

    def _check(
        self,
        name: str,
        answer: Any,
        part: str | None = None,
        seed: int = VISIBLE_SEED,
        diagnose: bool = True,
    ) -> Verdict:
        door = answer if isinstance(answer, Door) else _NotebookDoor(answer, SECONDS)
        verdict = check(self._exercises[name], door, part, seed, diagnose, self._unit)
        incident = verdict.failed.registro.incident if verdict.failed else None
        if incident and incident.kind == INTERRUPTED and door is not answer:
            display.show_verdict(verdict)
            raise _Interruption
        if door is not answer and seed == VISIBLE_SEED and verdict.attempted:
            self._remember(verdict, answer)
        return verdict

    def _remember(self, verdict: Verdict, answer: Any) -> None:
        """For the student's own table of progress, and for «Qué me toca»."""
        name, part, mistake = verdict.exercise.nombre, verdict.part or "", verdict.mistake
        _history.note_check(self._unit, name, part, verdict.solved, answer)
        if mistake and not verdict.is_guess:
            _history.note_mistake(mistake.id, mistake.nombre, mistake.seccion)

    def _is_unknown(self, name: Any, usage: str = 'tutor.pista("{0}", 1)') -> bool:
        if isinstance(name, str) and name in self._exercises:
            return False
        display.show_note(
            f"No hay ningún ejercicio llamado {name}."
            if isinstance(name, str)
            else "Falta el nombre del ejercicio, entre comillas.",
            f"Los de esta unidad son: {', '.join(self._exercises)}.",
            f"Por ejemplo: {usage.format(next(iter(self._exercises)))}",
        )
        return True

    @original_libraries()
    def _lacks(self, name: str, part: str | None) -> bool:
        if part is None or any(
            part == case.parte for case in cases_for(self._exercises[name], VISIBLE_SEED)
        ):
            return False
        display.show_note(f"El ejercicio {name} no tiene la parte «{part}».")
        return True


def inspect_answer(function: Any, request: Inspection) -> Clue | None:
    """Look at the steps of an answer that lives in this process."""
    return inspect(function, unidades.ejercicios(request.unit), request)


def hints(tutor: Tutor, name: str) -> list[str]:
    """An exercise's hints as HTML, for a page that shows them its own way."""
    exercise = tutor._exercises.get(name)
    return [escape(hint) for hint in exercise.pistas] if exercise else []


@notebook_undisturbed()
def _own_test(name: str, test: str, answers: Mapping[str, Any], missing: Status) -> Status:
    """The status of an exercise whose test is plain code."""
    namespace = answers if isinstance(answers, dict) else dict(answers)
    cell = FunctionType(compile(test, "<prueba>", "exec"), namespace)
    incident = LocalDoor(cell, SECONDS).call((), ()).incident
    if incident is None:
        return Status.SOLVED
    if incident.kind == INTERRUPTED:
        raise _Interruption
    if incident.kind == "NameError" and name not in answers:
        return missing
    return Status.UNTRIED if incident.is_stub else Status.FAILING
