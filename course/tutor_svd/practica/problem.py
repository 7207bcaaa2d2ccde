"""What every problem does: show itself, take an answer, and give its solution."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from .dice import Dice
from .document import Document, quoted
from .reading import Shaper, is_blank, read
from .rounding import Numbers, Unreadable

Answer = dict[str, Numbers]


class RequestError(ValueError):
    """No existe el problema que se ha pedido."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this instead of our code


class Veredicto(Document):
    """El resultado de `comprobar`. `correcta` dice si la respuesta está completa y bien."""

    def __init__(self, blocks: Iterable[str], correcta: bool = False) -> None:
        super().__init__(blocks)
        self.correcta = correcta

    def __bool__(self) -> bool:
        return self.correcta


@dataclass(frozen=True)
class Part:
    """One of the things that a problem asks for."""

    name: str
    shaper: Shaper
    aliases: tuple[str, ...] = ()  # in lower case
    other_forms: dict[str, Shaper] = field(default_factory=dict)  # V, where Vt is asked for

    def answers_to(self, name: str) -> bool:
        return name.lower() in (self.name.lower(), *self.aliases, *self.other_forms)

    def shaper_for(self, name: str) -> Shaper:
        return self.other_forms.get(name.lower(), self.shaper)


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} y {last}" if first else last


def step(title: str, text: str = "") -> str:
    """A paragraph that opens a step; `solucion` numbers it."""
    return f"**#. {title}.** {text}".strip()


class Problema(ABC):
    """Un problema de práctica. Se crea con `practica.problema`.

    `datos` guarda por su nombre las matrices del enunciado, como `p.datos["A"]`, y `especial`
    dice si hay un valor singular nulo o repetido.
    """

    titulo: str
    especial = False
    _givens: dict[str, np.ndarray]
    _parts: list[Part]

    def __init__(self, tipo: str, semilla: int) -> None:
        self.tipo = tipo
        self.semilla = semilla
        self._draw(Dice(f"{tipo}/{semilla}"))

    @abstractmethod
    def _draw(self, dice: Dice) -> None:
        """Choose the numbers, and set `titulo`, `_givens` and `_parts`."""

    @abstractmethod
    def _statement(self) -> Iterator[str]: ...

    @abstractmethod
    def _steps(self) -> Iterator[str]: ...

    @abstractmethod
    def _results(self) -> Iterator[str]: ...

    @abstractmethod
    def _faults(self, answer: Answer) -> Iterator[str]:
        """What is wrong with the parts that `answer` holds; nothing if they are right."""

    @property
    def datos(self) -> dict[str, np.ndarray]:
        return {name: value.copy() for name, value in self._givens.items()}

    def enunciado(self) -> Document:
        """El enunciado solo, sin la semilla."""
        return Document(self._statement())

    def resultado(self) -> Document:
        """El resultado exacto, sin los pasos."""
        return Document(self._results())

    def solucion(self) -> Document:
        """La solución exacta, paso a paso."""
        blocks, count = [f"**Solución: {self.titulo}** (semilla {self.semilla})"], 0
        for block in self._steps():
            if block.startswith("**#"):
                count += 1
                block = block.replace("#", str(count), 1)
            blocks.append(block)
        return Document(blocks)

    def comprobar(self, /, *respuesta: object, **partes: object) -> Veredicto:
        """Corrige tu respuesta, entera o por partes; el enunciado dice cómo se llama cada una.

        Valen listas, arrays, SymPy y textos como "[[1/√2, raiz(2)/2], [0.71, -0.71]]". Si
        redondeas, deja al menos dos decimales. Se acepta cualquier signo o base que sea válido.
        """
        answer, unread = {}, []
        try:
            given = self._assigned(respuesta, partes)
        except Unreadable as failure:
            return Veredicto([f"⚠ **No puedo leer la respuesta:** {failure}.", self._usage()])
        for part, name, typed in given:
            try:
                answer[part.name] = read(typed, part.shaper_for(name))
            except Unreadable as failure:
                unread.append(f"⚠ **No puedo leer** `{name}`: {failure}.")
        if unread:
            return Veredicto(unread)
        if not answer:
            return Veredicto(["○ **Aún no has respondido.** " + self._usage()])
        return self._verdict(answer)

    def _assigned(
        self, in_order: tuple[object, ...], by_name: dict[str, object]
    ) -> list[tuple[Part, str, object]]:
        """Each part that was given, with the name that the student used and what they typed."""
        if len(in_order) == 1 and isinstance(packed := in_order[0], tuple):
            in_order = packed if len(packed) == len(self._parts) > 2 else in_order  # (U, s, Vt)
        if len(in_order) > len(self._parts):
            raise Unreadable("hay más partes de las que se piden; cada matriz va entre corchetes")
        given = [(p, p.name, typed) for p, typed in zip(self._parts, in_order, strict=False)]
        for name, typed in by_name.items():
            for part in self._parts:
                if part.answers_to(name):
                    given.append((part, name, typed))
                    break
            else:
                raise Unreadable(f"este problema no pide {quoted(name)}")
        given = [entry for entry in given if not is_blank(entry[2])]
        for part in self._parts:
            if sum(entry[0] is part for entry in given) > 1:
                raise Unreadable(f"has dado `{part.name}` dos veces")
        return given

    def _verdict(self, answer: Answer) -> Veredicto:
        if faults := list(self._faults(answer)):
            if not list(self._faults({name: part.loosened() for name, part in answer.items()})):
                faults = [
                    "Tus números están cerca, pero no coinciden. Si has redondeado, deja al menos "
                    "dos decimales y hazlo solo al final, o escribe fracciones y raíces."
                ]
            return Veredicto(["✘ **Todavía no.**", *faults])
        if missing := [f"`{part.name}`" for part in self._parts if part.name not in answer]:
            verb = "faltan" if len(missing) > 1 else "falta"
            return Veredicto([f"◐ **Hasta aquí, bien.** Te {verb} {listed(missing)}."])
        return Veredicto(["✔ **Correcto.**"], correcta=True)

    def _usage(self) -> str:
        arguments = ", ".join(f"{part.name}=..." for part in self._parts)
        return f"Escribe tu respuesta con `.comprobar({arguments})`."

    def _page(self) -> Document:
        heading = f"**{self.titulo}** (semilla {self.semilla})"
        return Document([heading, *self._statement(), self._usage()])

    def __repr__(self) -> str:
        return repr(self._page())

    def _repr_markdown_(self) -> str:
        return self._page()._repr_markdown_()
