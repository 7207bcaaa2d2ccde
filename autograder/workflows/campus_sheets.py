"""The campus's sheets that an aula keeps, so that a unit's upload needs no second download.

They are in aula/campus/UNIT/, with a note of the marks that the lecturer last uploaded.
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.output import remove, save
from autograder.base.progress import Progress
from autograder.model.final_marks import Mark
from autograder.workflows.exporting import CampusSheets, Exported, export
from autograder.workflows.recognising import FileKind, Recognised
from autograder.workflows.term import final_marks

_FOLDERS = {FileKind.MOODLE_SHEET: "moodle", FileKind.CANVAS_GRADEBOOK: "canvas"}
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")  # what a browser adds to a second download


@dataclass(frozen=True)
class KeptSheet:
    file: Recognised
    kept_at: datetime


def without_copy_number(stem: str) -> str:
    return _COPY_NUMBER.sub("", stem)


def keep_sheet(aula: Aula, unit: str, sheet: Recognised) -> None:
    """A later download of the same sheet takes the place of the earlier one."""
    name = without_copy_number(sheet.path.stem) + sheet.path.suffix
    kept = save(_folder(aula, unit) / _FOLDERS[sheet.kind] / name, sheet.path.read_bytes())
    kept.touch()


def kept_sheets(aula: Aula, unit: str) -> list[KeptSheet]:
    """The newest first. A unit has several if each group hands in to its own assignment."""
    sheets = [
        KeptSheet(Recognised(path, kind, unit), datetime.fromtimestamp(path.stat().st_mtime))
        for kind, folder in _FOLDERS.items()
        for path in (_folder(aula, unit) / folder).glob("[!.]*")
    ]
    return sorted(sheets, key=lambda sheet: sheet.kept_at, reverse=True)


def prepare_upload(
    aula: Aula, unit: str, sheet: Recognised | None, confirmed: bool, progress: Progress
) -> Exported:
    """Write the unit's results, and fill the sheet with its marks."""
    sheets = CampusSheets()
    if sheet and sheet.kind is FileKind.MOODLE_SHEET:
        sheets = CampusSheets(moodle=sheet.path, confirmed=confirmed)
    elif sheet:
        sheets = CampusSheets(canvas=sheet.path)
    exported = export(aula, unit, sheets, progress)
    if sheet and not sheet.path.is_relative_to(_folder(aula, unit)):
        keep_sheet(aula, unit, sheet)
    return exported


def note_uploaded(aula: Aula, unit: str) -> None:
    """The lecturer says that the campus has the unit's present marks.

    Its sheets are now spent: Moodle skips any mark that has changed there since the download.
    """
    marks = final_marks(aula).marks.get(unit, {})
    save(_note(aula, unit), _digest(marks.values()))
    for sheet in kept_sheets(aula, unit):
        remove(sheet.file.path)


def is_uploaded(aula: Aula, unit: str, marks: Iterable[Mark]) -> bool:
    """Whether no mark has changed since `note_uploaded`."""
    note = _note(aula, unit)
    return note.exists() and note.read_text(encoding="ascii") == _digest(marks)


def _folder(aula: Aula, unit: str) -> Path:
    return aula.root / "campus" / unit


def _note(aula: Aula, unit: str) -> Path:
    return _folder(aula, unit) / "subida.txt"


def _digest(marks: Iterable[Mark]) -> str:
    final = sorted((mark.student.id, mark.grade) for mark in marks if mark.state == "calificada")
    return hashlib.sha256(ascii(final).encode()).hexdigest()
