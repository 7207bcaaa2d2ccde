"""`notas-importadas.json`: the marks that `curso notas` has taken in, and their history."""

import json
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.imported import Change, ImportedMark, ImportedMarks, Reading

FILE_NAME = "notas-importadas.json"
VERSION = 1


def load_imported(aula_dir: Path) -> ImportedMarks:
    path = aula_dir / FILE_NAME
    if not path.exists():
        return ImportedMarks()
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise CourseError(f"«{path}» es de una versión más reciente: actualiza el curso.")
        marks = {
            name: {student: _mark(mark) for student, mark in column.items()}
            for name, column in stored["marks"].items()
        }
        return ImportedMarks(marks, stored["strangers"], list(map(_change, stored["changes"])))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CourseError(f"«{path}» está dañado: recupéralo de una copia del aula.") from error


def save_imported(aula_dir: Path, imported: ImportedMarks) -> None:
    stored = {"version": VERSION} | vars(imported)
    write_atomically(aula_dir / FILE_NAME, json.dumps(stored, default=vars))


def _mark(stored: dict[str, Any]) -> ImportedMark:
    reading = Reading(stored["reading"])
    return ImportedMark(reading, stored["value"], stored["out_of"], stored["aula_highest"])


def _change(stored: dict[str, Any]) -> Change:
    before, after = (stored[side] and _mark(stored[side]) for side in ("before", "after"))
    return Change(
        stored["when"], stored["name"], stored["student"], stored["source"], before, after
    )
