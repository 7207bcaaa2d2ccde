"""The list of a unit's hand-ins that is kept outside the gradebook, in case an old one is restored.

Each command that stores hand-ins numbers its turn in both places, so an old gradebook shows.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from autograder.aula.folder import Aula
from autograder.aula.gradebook import UnitBook, as_json
from autograder.base.files import write_atomically
from autograder.model.record import Record
from autograder.model.roster import Roster
from autograder.model.versions import Version

_DOCUMENT = "turn"


def next_turn(book: UnitBook) -> int:
    turn = turn_of(book) + 1
    book.save_document(_DOCUMENT, {"turn": turn})
    return turn


def write_list(aula: Aula, unit: str, turn: int, records: Mapping[str, Record]) -> None:
    """To be called once the gradebook has these records, so that it is never ahead of them."""
    versions = {who: record.versions for who, record in records.items() if record.versions}
    write_atomically(_path(aula, unit), as_json({"turn": turn, "versions": versions}))


def is_behind(aula: Aula, book: UnitBook) -> bool:
    """Whether the gradebook is older than the unit's last hand-ins."""
    return _read_list(aula, book.template.unit)["turn"] > turn_of(book)


def recover(aula: Aula, book: UnitBook) -> list[str]:
    """Give each record the hand-ins that the list has, to be graded. Says whose have changed."""
    if not is_behind(aula, book):
        return []
    listed, records = _read_list(aula, book.template.unit), book.records()
    book.enrol(Roster.load(aula.root).students.values())
    for who in records.keys() - listed["versions"].keys():  # their files went to somebody else
        book.remove(who)
    changed = []
    for who, stored in sorted(listed["versions"].items()):
        record, versions = records.get(who, Record()), list(map(Version.from_stored, stored))
        digests = [version.digest for version in versions]
        if digests != [version.digest for version in record.versions]:
            record.note("Se recuperan las entregas que faltaban en gradebook.db.")
            changed.append(who)
        record.versions, record.waiting = versions, True
        if record.counting not in digests:
            record.counting = ""
        book.save(who, record)
    book.save_document(_DOCUMENT, {"turn": listed["turn"]})
    return changed


def turn_of(book: UnitBook) -> int:
    return book.document(_DOCUMENT).get("turn", 0)


def _read_list(aula: Aula, unit: str) -> dict[str, Any]:
    path = _path(aula, unit)
    return json.loads(path.read_bytes()) if path.exists() else {"turn": 0, "versions": {}}


def _path(aula: Aula, unit: str) -> Path:
    return aula.root / "recibidas" / f"{unit}.json"
