"""What every problem does: show itself, take an answer, and give hints and its solution."""

from collections.abc import Iterable

import numpy as np

from .checking import DECIMALS, faults
from .declaration import USUAL_DECIMALS, Ask, Kind
from .dice import Dice
from .document import Document, Formula, listed, quoted
from .exact import briefly
from .reading import as_matrix, as_vector, is_blank, read
from .rounding import Numbers, Unreadable


class RequestError(ValueError):
    """No existe el problema que se ha pedido."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this instead of our code


class Veredicto(Document):
    """El resultado de `comprobar`.

    `correcta` dice si la respuesta está completa y bien, y `fallos`, qué partes hay que revisar.
    `corregidas` son las partes que se han corregido: ninguna, si alguna no se ha podido leer.
    """

    def __init__(
        self,
        blocks: Iterable[str],
        correcta: bool = False,
        fallos: Iterable[str] = (),
        corregidas: Iterable[str] = (),
    ) -> None:
        super().__init__(blocks)
        self.correcta, self.fallos, self.corregidas = correcta, list(fallos), list(corregidas)

    def __bool__(self) -> bool:
        return self.correcta


class Problema:
    """Un problema de práctica. Se crea con `practica.problema`.

    `datos` guarda por su nombre las matrices del enunciado, como `p.datos["A"]`, y `especial`
    dice si hay un valor singular nulo o repetido.
    """

    def __init__(self, kind: Kind, semilla: int, wide: bool = False) -> None:
        self.tipo, self.titulo, self.semilla = kind.name, kind.title, semilla
        self.variant = kind.draw(Dice(f"{kind.name}/{semilla}", wide))
        self.especial = self.variant.special

    @property
    def datos(self) -> dict[str, np.ndarray]:
        return {name: np.array(value) for name, value in self.variant.data.items()}

    def enunciado(self) -> Document:
        """El enunciado solo, sin la semilla."""
        variant = self.variant
        sentences = [variant.statement, variant.leeway]
        if variant.decimals > USUAL_DECIMALS:
            sentences.append(f"Si redondeas, deja {DECIMALS[variant.decimals]} decimales.")
        return Document([" ".join(filter(None, sentences)), Formula(variant.given)])

    def resultado(self) -> Document:
        """El resultado exacto, sin los pasos."""
        return Document(f"**{ask.label}:** ${ask.look(ask.value)}$" for ask in self.variant.asks)

    def errores(self) -> Document:
        """Los valores que dan los errores típicos, con su causa."""
        found: dict[tuple[str, str], str] = {}
        for ask in self.variant.asks:
            for wrong in ask.typical:
                value = briefly(wrong.value, ask.look, ask.decimals)
                text = f"**{ask.label}:** ${value}$. {wrong.message}"
                found.setdefault((ask.name, wrong.message), text)
        return Document(found.values())

    def pista(self, numero: int = 1) -> Document:
        """Cómo se da el paso `numero` de la solución, sin las cuentas."""
        steps = self.variant.steps
        if numero not in range(1, len(steps) + 1):
            raise RequestError(f"Este problema tiene las pistas de la 1 a la {len(steps)}.")
        step = steps[int(numero) - 1]
        return Document([f"**Pista {numero} de {len(steps)}. {step.title}.** {step.method}"])

    def pasos(self) -> Document:
        """Los pasos de la solución, sin la semilla."""
        return Document(
            block
            for number, step in enumerate(self.variant.steps, 1)
            for block in (f"**{number}. {step.title}.** {step.method}", *step.working)
        )

    def solucion(self) -> Document:
        """La solución exacta, paso a paso."""
        heading = f"**Solución: {self.titulo}** (semilla {self.semilla})"
        return Document([heading, *self.pasos().blocks])

    def comprobar(self, /, *respuesta: object, **partes: object) -> Veredicto:
        """Corrige tu respuesta, entera o por partes; el enunciado dice cómo se llama cada una.

        Valen listas, arrays, SymPy y textos como "[[1/√2, raiz(2)/2], [0.71, -0.71]]". Si
        redondeas, deja al menos dos decimales. Se acepta cualquier signo o base que sea válido.
        """
        answer, unread = {}, {}
        try:
            given = self._assigned(respuesta, partes)
        except Unreadable as failure:
            return Veredicto([f"**⚠ No puedo leer la respuesta:** {failure}.", self._usage()])
        for ask, name, typed in given:
            shape = ask.value.shape
            usual = as_matrix(shape) if len(shape) == 2 else as_vector(ask.value.size)
            try:
                form = ask.forms.get(name.lower()) or ask.forms.get(ask.name.lower(), usual)
                answer[ask.name] = read(typed, form)
            except Unreadable as failure:
                unread[ask.name] = f"**⚠ No puedo leer** `{name}`: {failure}."
        if unread:
            return Veredicto(unread.values(), fallos=unread)
        if not answer:
            return Veredicto(["**○ Aún no has respondido.**", self._usage()])
        return self._verdict(answer)

    def _assigned(
        self, in_order: tuple[object, ...], by_name: dict[str, object]
    ) -> list[tuple[Ask, str, object]]:
        """Each part that was given, with the name that the student used and what they typed."""
        asks = self.variant.asks
        if len(in_order) == 1 and isinstance(packed := in_order[0], tuple):
            in_order = packed if len(packed) == len(asks) > 2 else in_order  # (U, s, Vt)
        if len(in_order) > len(asks):
            raise Unreadable("hay más partes de las que se piden; cada matriz va entre corchetes")
        given = [(ask, ask.name, typed) for ask, typed in zip(asks, in_order, strict=False)]
        named = {name: ask for ask in asks for name in (ask.name.lower(), *ask.aliases, *ask.forms)}
        for name, typed in by_name.items():
            if name.lower() not in named:
                raise Unreadable(f"este problema no pide {quoted(name)}")
            given.append((named[name.lower()], name, typed))
        given = [entry for entry in given if not is_blank(entry[2])]
        for ask in asks:
            if sum(entry[0] is ask for entry in given) > 1:
                raise Unreadable(f"has dado `{ask.name}` dos veces")
        return given

    def _verdict(self, answer: dict[str, Numbers]) -> Veredicto:
        asks = self.variant.asks
        if found := faults(asks, answer):
            said = [f"**{ask.label}.** {found[ask.name]}" for ask in asks if ask.name in found]
            return Veredicto(["**✘ Todavía no.**", *said], fallos=found, corregidas=answer)
        if missing := [f"`{ask.name}`" for ask in asks if ask.name not in answer]:
            verb = "faltan" if len(missing) > 1 else "falta"
            so_far = f"**◐ Hasta aquí, bien.** Te {verb} {listed(missing)}."
            return Veredicto([so_far], corregidas=answer)
        return Veredicto(["**✔ Correcto.**"], correcta=True, corregidas=answer)

    def _usage(self) -> str:
        arguments = ", ".join(f"{ask.name}=..." for ask in self.variant.asks)
        return f"Escribe tu respuesta con `.comprobar({arguments})`."

    def _page(self) -> Document:
        heading = f"**{self.titulo}** (semilla {self.semilla})"
        return Document([heading, *self.enunciado().blocks, self._usage()])

    def __repr__(self) -> str:
        return repr(self._page())

    def _repr_markdown_(self) -> str:
        return self._page()._repr_markdown_()
