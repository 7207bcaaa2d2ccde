"""What a student has checked, practised and got wrong. It never leaves their device.

In a notebook it is a file in the course's folder, with one entry a line. Lines are only ever added,
so two kernels can write at once and a damaged line costs nothing else. The site keeps the same
entries in the browser. They must open in every later release: only add fields, with a default.
"""

import hashlib
import json
import linecache
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

COURSE_FOLDER = Path(__file__).resolve().parents[1]
FILE_NAME = "mi-progreso.jsonl"
_HOUR = 3600
DAY = 24 * _HOUR
_FORMAT = 1
_MAGICS = ("%", "!", "get_ipython()")


class Outcome(StrEnum):
    SEEN = "seen"
    RIGHT = "right"
    WRONG = "wrong"


def _now() -> float:
    return time.time()


@dataclass(frozen=True)
class Practised:
    """A practice problem or a concept question was posed, or answered."""

    item: str
    seed: int
    outcome: str  # an Outcome
    moment: float = field(default_factory=_now)


@dataclass(frozen=True)
class Mistaken:
    """The tutor named a mistake in an exercise."""

    mistake: str  # its stable id
    name: str
    section: str
    moment: float = field(default_factory=_now)


@dataclass(frozen=True)
class Checked:
    """The tutor checked an exercise, or one part of it."""

    unit: str  # its number
    exercise: str
    part: str  # empty for the whole
    solved: bool
    cell: str  # `digest` of the cell that defined the answer
    moment: float = field(default_factory=_now)


Entry = Practised | Mistaken | Checked
_E = TypeVar("_E", Practised, Mistaken, Checked)
_TYPES: dict[str, type[Entry]] = {"practised": Practised, "mistaken": Mistaken, "checked": Checked}
# All there is where no file can be used, as in Colab.
_in_memory: list[Entry] = []
_is_kept_by_caller = False


def entries(kind: type[_E]) -> list[_E]:
    """Those of one kind, oldest first."""
    found = (entry for entry in (*_from_file(), *_in_memory) if isinstance(entry, kind))
    return sorted(found, key=lambda entry: entry.moment)


def note(entry: Entry) -> None:
    if path := _file():
        with suppress(OSError):  # a folder that cannot be written must not break a check
            with path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(as_data(entry)))  # even after half a line
            return
    _in_memory.append(entry)


def note_check(unit: str, exercise: str, part: str, solved: bool, answer: Any) -> None:
    """Note a check, unless the exercise's last one said the same."""
    if _file() is None:  # nothing else would read it
        return
    file_name = getattr(getattr(answer, "__code__", None), "co_filename", "")
    cell = digest("".join(linecache.getlines(file_name)))
    check = Checked(str(unit).partition("-")[0].zfill(2), exercise, part, solved, cell)
    earlier = [c for c in entries(Checked) if (c.unit, c.exercise) == (check.unit, exercise)]
    if not earlier or replace(earlier[-1], moment=check.moment) != check:
        note(check)


def note_mistake(mistake: str, name: str, section: str) -> None:
    """Note a named mistake, unless it was noted within the hour."""
    if all(m.mistake != mistake or _now() - m.moment > _HOUR for m in entries(Mistaken)):
        note(Mistaken(mistake, name, section))


def digest(source: str) -> str:
    """The same for a cell as it was saved and as it was run, with IPython's magics translated."""
    written = (line.rstrip() for line in source.splitlines() if line.strip())
    lines = (line for line in written if not line.lstrip().startswith(_MAGICS))
    return hashlib.sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest()[:12]


@contextmanager
def kept_by_caller(stored: Iterable[Any]) -> Iterator[list[dict[str, Any]]]:
    """For the site: work from these entries, and at the end fill the list with the new ones."""
    global _in_memory, _is_kept_by_caller
    before = _in_memory, _is_kept_by_caller
    _in_memory, _is_kept_by_caller = list(filter(None, map(_from_data, stored))), True
    known = len(_in_memory)
    added: list[dict[str, Any]] = []
    try:
        yield added
    finally:
        added += map(as_data, _in_memory[known:])
        _in_memory, _is_kept_by_caller = before


def as_data(entry: Entry) -> dict[str, Any]:
    return {"format": _FORMAT, "type": type(entry).__name__.lower(), **asdict(entry)}


def _from_data(data: Any) -> Entry | None:
    """None for what is damaged, or of a kind that this release does not know."""
    with suppress(KeyError, TypeError):
        kind = _TYPES[data["type"]]
        values = {each.name: data[each.name] for each in fields(kind)}
        types: dict[str, Any] = {each.name: each.type for each in fields(kind)}
        types["moment"] = int | float  # JavaScript drops a «.0»
        if all(isinstance(value, types[name]) for name, value in values.items()):
            return kind(**values)
    return None


def _file() -> Path | None:
    """None but for a student who is working inside their course's folder."""
    if _is_kept_by_caller or os.environ.get("NBGRADER_EXECUTION"):
        return None
    with suppress(OSError):
        if Path.cwd().resolve().is_relative_to(COURSE_FOLDER):
            return COURSE_FOLDER / FILE_NAME
    return None


def _from_file() -> list[Entry]:
    path, found = _file(), []
    with suppress(OSError):
        for line in path.read_bytes().splitlines() if path else []:
            with suppress(ValueError):
                found.append(_from_data(json.loads(line)))
    return list(filter(None, found))
