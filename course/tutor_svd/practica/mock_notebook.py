"""A «Simulacro» as it is sat in a notebook."""

import math
import time
from collections.abc import Mapping

from .concept import Texto, letter_in
from .mock_exam import Marked, Result, Task, draw_paper, mark_paper, short_number, what_to_reread
from .posed import Pregunta
from .problem import RequestError, Veredicto


class Simulacro:
    """Un examen de prueba con el tiempo contado. Se crea con `practica.simulacro`."""

    def __init__(self, units: list[str], minutos: float, semilla: int) -> None:
        self.minutos, self.semilla = minutos, semilla
        self.tasks = draw_paper(units, minutos, semilla)
        self._deadline = time.time() + 60 * minutos
        self._answers: dict[int, str | Veredicto] = {}
        self._parts: dict[int, Mapping[str, object]] = {}  # of each problem, as given so far
        self._result: Result | None = None

    def responder(self, numero: int, /, *respuesta: object, **partes: object) -> Texto:
        """Anota una respuesta, sin corregirla: `responder(1, "b")` o `responder(7, s=[3, 1])`."""
        if numero not in range(1, len(self.tasks) + 1):
            raise RequestError(
                f"Di primero el número, del 1 al {len(self.tasks)}: responder(1, …)."
            )
        if self._result:
            return Texto("Este simulacro ya está entregado. Crea otro con `practica.simulacro()`.")
        if time.time() > self._deadline:
            return Texto("**Se acabó el tiempo**: esta respuesta no cuenta. Usa `.entregar()`.")
        posed = self.tasks[int(numero) - 1].posed
        if isinstance(posed, Pregunta):
            letter = letter_in(respuesta[0]) if respuesta else ""
            if letter not in posed.options:
                return Texto(f'**○ Falta la letra**, entre comillas: `.responder({numero}, "a")`.')
            self._answers[numero] = letter
        else:
            given = partes if respuesta else {**self._parts.get(numero, {}), **partes}
            verdict = posed.comprobar(*respuesta, **given)
            if not verdict.corregidas:  # blank or unreadable, which gives nothing away
                return Texto(verdict._repr_markdown_())
            self._answers[numero], self._parts[numero] = verdict, given
        so_far = f"Llevas {len(self._answers)} de {len(self.tasks)}."
        return Texto(f"**Anotada la {numero}.** {so_far} {self._time_left()}")

    def entregar(self) -> Texto:
        """Corrige el simulacro: la nota por temas, qué repasar y todas las soluciones."""
        numbers = range(1, len(self.tasks) + 1)
        self._result = self._result or mark_paper(self.tasks, map(self._answers.get, numbers))
        table = ["| Tema | Puntos | Para repasar |", "|:--|:--|:--|"]
        for topic in self._result.topics:
            points = f"{short_number(topic.points)} de {short_number(topic.out_of)}"
            table.append(f"| {topic.unit} | {points} | {what_to_reread(topic)} |")
        paragraphs = [f"## Nota: {short_number(self._result.out_of_ten)} de 10", "\n".join(table)]
        for number, task, mark in zip(numbers, self.tasks, self._result.marked, strict=True):
            paragraphs += [
                f"### {number}. {task.title}: tienes {short_number(mark.points)}",
                task.posed.enunciado()._repr_markdown_(),
                _comment(task, mark),
                task.posed.pasos()._repr_markdown_(),
            ]
        return Texto(*paragraphs)

    def _time_left(self) -> str:
        minutes = math.ceil((self._deadline - time.time()) / 60)
        return f"Te quedan {minutes} min." if minutes > 0 else "Se acabó el tiempo."

    def __repr__(self) -> str:
        paragraphs = [
            f"**Simulacro de {self.minutos:g} minutos** (semilla {self.semilla}). "
            f"{self._time_left()} Nada se corrige hasta que uses `.entregar()`."
        ]
        for number, task in enumerate(self.tasks, 1):
            if isinstance(task.posed, Pregunta):
                usage = '"a"'
            else:
                usage = ", ".join(f"{ask.name}=..." for ask in task.posed.variant.asks)
            paragraphs += [
                f"### {number}. {task.title}",
                task.posed.enunciado()._repr_markdown_(),
                f"Se responde así: `.responder({number}, {usage})`",
            ]
        return Texto(*paragraphs).markdown

    _repr_markdown_ = __repr__


def _comment(task: Task, mark: Marked) -> str:
    if isinstance(task.posed, Pregunta) and mark.letter:
        if mark.points:
            return "**✔ Correcto.**"
        return f"**✘ Elegiste la ({mark.letter}).** {task.posed.options[mark.letter].explanation}"
    if mark.verdict is None or mark.is_blank:
        return "**○ Sin responder.**"
    return mark.verdict._repr_markdown_()
