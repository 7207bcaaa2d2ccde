"""From the id of a mistake to what is worth reviewing: its section, and problems to practise."""

from dataclasses import dataclass, replace
from functools import cache

from tutor_svd import errores, unidades
from tutor_svd._engine.exercise import Mistake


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
    """The first wording of each: the catalogue's general one, or else its exercise's."""
    catalogue = [entry for entry in vars(errores).values() if isinstance(entry, Mistake)]
    listed = [
        m for unit in unidades.folders() for e in unidades.ejercicios(unit) for m in e.errores
    ]
    known: dict[str, KnownMistake] = {}
    for mistake in [*(entry for entry in catalogue if entry.is_general), *listed]:
        first = known.get(mistake.id, KnownMistake(mistake.id, mistake.nombre, ""))
        known[mistake.id] = replace(first, section=first.section or mistake.seccion)
    return known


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
