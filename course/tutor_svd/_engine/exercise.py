"""An exercise as the engine sees it: cases, a check, and the mistakes that apply to it.

The names are Spanish where an exercise's file uses them.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any

import numpy as np

from tutor_svd._engine.door import CallRecord
from tutor_svd._engine.faults import Fault
from tutor_svd._engine.steps.rules import Landmarks, Rule
from tutor_svd._engine.steps.scene import Scene


class Caso:
    """Una entrada con la que se llama a la respuesta.

    `tipo` la describe sin dar sus números («una matriz ancha de rango deficiente»): es lo único
    que se cuenta de un caso oculto. `parte` reparte los casos entre varias celdas de prueba. Lo
    que va en `reservado` no llega a la respuesta, solo a `verificar` y a los síntomas.
    """

    def __init__(self, tipo: str, *argumentos: Any, parte: str = "", **reservado: Any) -> None:
        self.tipo = tipo
        self.argumentos = tuple(map(_with_64_bits, argumentos))
        self.parte = parte
        self.reservado = reservado


def _with_64_bits(value: Any) -> Any:
    """In WebAssembly the default integer has 32 bits, and cases must be the same everywhere."""
    is_default = isinstance(value, np.ndarray) and value.dtype == int
    return value.astype(np.int64, copy=False) if is_default else value


@dataclass(frozen=True, eq=False)
class Intento:
    """Lo que ocurrió con un caso."""

    caso: Caso
    registro: CallRecord
    fault: Fault | None
    valores: Any = field(default=None, repr=False)  # what a symptom can ask for by name

    @property
    def fallo(self) -> str:
        """La frase de la propiedad incumplida; vacía si todo fue bien."""
        return self.fault.text if self.fault else ""


class Match(IntEnum):
    """How well a symptom fits. A guess could have other causes, so it is told as possible."""

    NO = 0
    GUESS = 1
    SURE = 2


Sintoma = Callable[[Sequence[Intento]], Any]  # gives a Match, or else true or false


@dataclass(frozen=True, eq=False)
class Mistake:
    """A known mistake in one wording. Wordings of the same mistake share its `id`."""

    nombre: str
    consejo: str = ""
    seccion: str = ""
    #: Recognises it from the results.
    sintoma: Sintoma | None = None
    #: `dibujo(axes, result, *arguments)` illustrates it with the case that is shown.
    dibujo: Callable[..., None] | None = None
    _: KW_ONLY
    #: Stored with the marks. It is made from the name if it is not given.
    id: str = ""
    #: Recognise it from the steps.
    reglas: tuple[Rule, ...] = ()
    #: The answer's code must hold one of these for the name to be told: see `source.words`.
    cita: tuple[str, ...] = ()
    #: And it must hold none of these.
    descarta: tuple[str, ...] = ()
    #: The wording that was declared with the rules, if this is another.
    declared_as: "Mistake | None" = None
    #: False for another wording of a mistake that was declared before.
    is_general: bool = True

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", mistake_id_from(self.nombre))


def mistake_id_from(name: str) -> str:
    """The id of a mistake that does not declare one: «Sin centrar» gives "sin-centrar"."""
    letters = unicodedata.normalize("NFKD", name.lower())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[^\W_]+", plain)) or plain


class TellingEdit(StrEnum):
    """An edit that names the mistake, when it is enough to make the answer pass."""

    INDENTATION = "indentation"
    RETURN_OUT_OF_LOOP = "return out of its loop"
    STAR_TO_MATMUL = "* to @"
    TRUE_DIVISION = "// to /"
    ACCUMULATE = "= to +="
    CARET_TO_POWER = "^ to **"


@dataclass(frozen=True)
class CommonMistakes:
    """The mistakes of Python and NumPy, which any exercise admits. The catalogue words them."""

    printed: Mistake
    no_return: Mistake
    mutation: Mistake
    overflow: Mistake
    integers: Mistake
    by_edit: dict[TellingEdit, Mistake]
    by_rule: tuple[Mistake, ...]
    #: Rules that name nothing and only point at a line.
    pointers: tuple[Rule, ...]
    #: Results that are one step from right, given the names of the result's parts.
    near_misses: Callable[[tuple[str, ...]], Iterable[Mistake]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """What an exercise's file declares; docs/exercises.md describes each part."""

    nombre: str
    casos: Callable[[np.random.Generator], Iterable[Caso]]
    verificar: Callable[..., None]
    devuelve: tuple[str, ...]
    pistas: tuple[str, ...]
    prohibido: tuple[str, ...]
    seccion: str
    errores: tuple[Mistake, ...]
    hitos: Landmarks | None
    prescindibles: tuple[str, ...]
    common: CommonMistakes
    #: Makes `Intento.valores`.
    values_of: Callable[["Exercise", Intento], Any]
    #: What its rules can ask about a case.
    scene_class: type[Scene]

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """Those that apply, by name."""
        named = [rule for mistake in self._with_rules for rule in mistake.reglas]
        pointers = [*self.common.pointers, *(self.hitos.pointers if self.hitos else ())]
        return {rule.name: rule for rule in (*named, *pointers)}

    @cached_property
    def step_mistakes(self) -> dict[str, Mistake]:
        """The mistake that each rule or telling edit names."""
        found = {str(edit): mistake for edit, mistake in self.common.by_edit.items()}
        for listed in self._with_rules:
            found |= {rule.name: listed.declared_as or listed for rule in listed.reglas}
        return {key: replace(m, seccion=m.seccion or self.seccion) for key, m in found.items()}

    @property
    def _with_rules(self) -> tuple[Mistake, ...]:
        return (*self.common.by_rule, *self.errores)
