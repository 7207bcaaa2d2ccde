"""From the id of a mistake to what is worth reviewing: its section, and problems to practise."""

import pkgutil
from dataclasses import dataclass
from functools import cache

from tutor_svd import unidades


@dataclass(frozen=True)
class KnownMistake:
    id: str
    name: str
    section: str  # empty if no lesson is about it


def known_mistake(mistake_id: str) -> KnownMistake | None:
    """The mistake with that id, or None if this copy of the course does not declare it."""
    return _known_mistakes().get(mistake_id)


@cache
def _known_mistakes() -> dict[str, KnownMistake]:
    units = [module.name[1:3] for module in pkgutil.iter_modules(unidades.__path__)]
    listed = [m for unit in units for e in unidades.ejercicios(unit) for m in e.errores]
    return {m.id: KnownMistake(m.id, m.nombre, m.seccion) for m in reversed(listed)}


def practice_for(section: str) -> list[str]:
    """The names of the kinds of problem that ask for something from that section of a lesson."""
    return [kind for kind, sections in _sections_of_kinds().items() if section in sections]


@cache
def _sections_of_kinds() -> dict[str, set[str]]:
    # Imported here because a worker and an exercise page never need the problems.
    from tutor_svd.practica.dice import Dice
    from tutor_svd.practica.kinds import KINDS

    found: dict[str, set[str]] = {}
    for name, kind in KINDS.items():
        asks = kind.draw(Dice(name)).asks
        of_mistakes = {wrong.section for ask in asks for wrong in ask.wrong if wrong.section}
        found[name] = {ask.section for ask in asks} | of_mistakes
    return found
