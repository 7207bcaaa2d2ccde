"""All that a student can practise: each kind of problem, and each concept question."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from tutor_svd import _history
from tutor_svd._history import Outcome, Practised
from tutor_svd._standing import standings

from .concept import Question, questions
from .declaration import Kind
from .kinds import KINDS
from .posed import Pregunta, ProblemaPlanteado, problem_key, question_key
from .problem import Problema, RequestError


@dataclass(frozen=True, eq=False)
class Item:
    key: str  # in the history
    source: Kind | Question

    @property
    def unit(self) -> str:
        return self.source.unit

    @property
    def is_question(self) -> bool:
        return isinstance(self.source, Question)

    @cached_property
    def sections(self) -> set[str]:
        """The sections of the lessons that it bears on."""
        if isinstance(self.source, Question):
            return {self.source.section} - {""}
        asks = Problema(self.source, 0).variant.asks
        of_mistakes = {wrong.section for ask in asks for wrong in ask.wrong}
        return ({ask.section for ask in asks} | of_mistakes) - {""}

    def pose(self, seed: int, reason: str = "") -> ProblemaPlanteado | Pregunta:
        if isinstance(self.source, Question):
            return Pregunta(self.source, seed, reason)
        return ProblemaPlanteado(self.source, seed, reason)


@cache
def all_items() -> dict[str, Item]:
    """By key, and in the order of their units."""
    items = [Item(question_key(question), question) for question in questions()]
    items += [Item(problem_key(kind), kind) for kind in KINDS.values()]
    return {item.key: item for item in sorted(items, key=lambda item: item.unit)}


def items_of(units: Iterable[str]) -> list[Item]:
    return [item for unit in units for item in all_items().values() if item.unit == unit]


def all_units() -> list[str]:
    return list(dict.fromkeys(item.unit for item in all_items().values()))


def unit_of_section(section: str) -> str | None:
    """The unit "04-pca" for "4.3", if it has anything to practise."""
    return _unit_numbered(section.partition(".")[0])


def named_units(typed: object) -> list[str]:
    """The units written as 4, "04-pca", [1, 2], range(1, 5), "1, 2 y 3" or "1 a 4"."""
    words = [typed] if isinstance(typed, str) or not isinstance(typed, Iterable) else list(typed)
    numbers: list[str] = []
    for word in map(str, words):
        if word in all_units():
            numbers.append(word.partition("-")[0])
            continue
        for first, last in re.findall(r"(\d{1,3})(?: *(?:-|–|a|a la) *(\d{1,3}))?", word):
            numbers += map(str, range(int(first), int(last or first) + 1))
    units = [_unit_numbered(number) for number in numbers]
    if not units or None in units:
        available = ", ".join(unit.partition("-")[0] for unit in all_units())
        raise RequestError(f"Elige las unidades entre estas: {available}. Así: unidades=[1, 2].")
    return list(dict.fromkeys(filter(None, units)))


def studied_units(
    started: Iterable[str] | None = None, among: list[str] | None = None
) -> list[str]:
    """The units whose exercises or practice the student has begun; for a newcomer, the first.

    The site says which have been `started`, and `among` which to choose. In a notebook, the
    course's folder tells.
    """
    if started is None:
        saved = standings(_history.COURSE_FOLDER)
        started = [standing.unit for standing in saved if standing.is_started]
        among = [standing.unit for standing in saved] or None
    answered = (e.item for e in _history.entries(Practised) if e.outcome != Outcome.SEEN)
    begun = {*started, *(all_items()[key].unit for key in answered if key in all_items())}
    available = [unit for unit in among or all_units() if unit in all_units()]
    return [unit for unit in available if unit in begun] or available[:1]


def checked_seed(typed: object) -> int:
    """The seed that was given, or a new one for None."""
    if typed is None:
        return secrets.randbelow(1_000_000)
    if not re.fullmatch(r"[0-9]{1,30}", str(typed).strip()):
        raise RequestError("La semilla es un número entero, de 0 en adelante: semilla=7.")
    return int(str(typed))


def _unit_numbered(number: str) -> str | None:
    wanted = number.lstrip("0").zfill(2)
    return next((unit for unit in all_units() if unit.partition("-")[0] == wanted), None)
