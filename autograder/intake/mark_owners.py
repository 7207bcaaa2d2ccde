"""Whose each row of a table of marks is. Nobody is added to the aula, and nobody is guessed."""

from collections.abc import Sequence

from autograder.intake.class_list import IDENTIFIERS, identifier_key
from autograder.intake.directory import Directory, Person, differing
from autograder.intake.names import alike, caseless, spellings
from autograder.model.students import Student


def owners_of(directory: Directory, rows: Sequence[Student]) -> list[list[Person]]:
    """For each row, all the people whom it may mean: none for a stranger, one if it is clear."""
    # A column called «ID» that finds nobody counts the rows, or holds another kind of number.
    kinds = [
        kind
        for kind in IDENTIFIERS
        if kind == "email" or any(_by_identifier(directory, row, kind) for row in rows)
    ]
    return [_owners(directory, row, kinds) for row in rows]


def _owners(directory: Directory, row: Student, kinds: Sequence[str]) -> list[Person]:
    identified = directory.find("label", *row.aliases)
    identified += [person for kind in kinds for person in _by_identifier(directory, row, kind)]
    named = _by_name(directory, row)
    if not identified:
        return [person for person in named if not differing(person.facts, row, kinds)]
    # The name may be a nickname, but if it is somebody else's the row has slipped.
    if set(named).isdisjoint(identified):
        identified += [p for p in named if not alike(identified[0].facts.name, row.name)]
    return list(dict.fromkeys(identified))


def _by_identifier(directory: Directory, row: Student, kind: str) -> list[Person]:
    if not (value := getattr(row, kind)):
        return []
    found = directory.find(kind, identifier_key(value))
    found = found or directory.find("identifier", identifier_key(value))
    return [p for p in found if kind != "id_number" or alike(p.facts.name, row.name)]


def _by_name(directory: Directory, row: Student) -> list[Person]:
    """The cell of a name may also hold an `estudiante`, an e-mail or a number."""
    if not row.name:
        return []
    found = directory.find("name", *spellings(row.name))
    found += [p for p in directory.find("caseless label", caseless(row.name)) if p not in found]
    found = found or directory.find("identifier", identifier_key(row.name))
    # Exact spelling tells Peña from Pena, and the group tells namesakes apart.
    found = [p for p in found if caseless(p.facts.name) == caseless(row.name)] or found
    in_group = [p for p in found if row.group and caseless(p.facts.group) == caseless(row.group)]
    return in_group or found
