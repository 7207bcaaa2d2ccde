"""The files of marks that assistants send back."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.aula.editing import Editor, Refused
from autograder.aula.folder import Aula
from autograder.aula.unit_marks import UnitMarks, open_marks
from autograder.base.errors import CourseError
from autograder.marking.handouts import Ticket, scope
from autograder.marking.sheet import awaits_a_mark
from autograder.model.choice import Choice, checked_text
from autograder.model.final_marks import spanish_number

FORMAT = "curso-svd-notas-1"
MAX_BYTES = 20_000_000


@dataclass
class Imported:
    unit: str
    marker: str
    new: int = 0
    known: int = 0
    refused: list[str] = field(default_factory=list)
    pending: int = 0  # answers of the unit that still have no mark


def import_marks(aula: Aula, path: Path) -> Imported:
    """All of the file or, if it is damaged, nothing."""
    if not path.exists():
        raise CourseError(f"No existe «{path}».")
    if path.is_dir() or path.stat().st_size > MAX_BYTES:
        raise _not_marks(path)
    try:
        sent = json.loads(path.read_bytes())
        if sent["format"] != FORMAT:
            raise _not_marks(path)
        return _take(aula, path, sent)
    except (KeyError, TypeError, ValueError, RecursionError):
        raise _not_marks(path) from None


def _not_marks(path: Path) -> CourseError:
    return CourseError(
        f"«{path}» no es un archivo de notas, o está dañado: hace falta el .json que da el botón "
        "«Descargar notas» de la página."
    )


def _take(aula: Aula, path: Path, sent: dict[str, Any]) -> Imported:
    result = Imported(checked_text(sent["unit"]), checked_text(sent["by"]))
    elsewhere = CourseError(
        f"«{path}» no se repartió desde «{aula.root}»: elige el aula con --aula."
    )
    if result.unit not in aula.units():
        raise elsewhere
    with open_marks(aula, result.unit) as marks:
        editor = Editor(marks)
        if sent["scope"] != scope(editor.shared, result.marker):
            raise elsewhere
        for change in sent["changes"]:
            try:
                is_new = _apply(editor, change, result.marker)
            except Refused as reason:
                result.refused.append(_refusal(editor, change, reason))
                continue
            if change["kind"] == "mark":
                result.new += is_new
                result.known += not is_new
        if editor.shared != marks.shared:
            marks.share(editor.shared)
        papers = marks.works()
        result.pending = sum(awaits_a_mark(p, item) for p in papers for item in p.answers)
    return result


def _apply(editor: Editor, change: dict[str, Any], marker: str) -> bool:
    """A marker may correct what they sent before, but an older file undoes nothing."""
    is_mark = change["kind"] == "mark"
    key, seen, after = change["student" if is_mark else "key"], change["seen"], change["after"]
    returned = editor.shared.setdefault("returned", {})
    if last := returned.get(key, {}).get(marker):
        if change["at"] <= last["at"]:
            return False
        seen = [last["after"]]
    if is_mark:
        ticket = editor.shared["tickets"][key]
        if Choice.from_json(after) in map(Choice.from_json, seen):
            return False
        signed = after | {"by": marker}
        is_new = False
        for student in _owners(editor.marks, ticket):
            is_new |= editor.mark(student, ticket["item"], ticket["fingerprint"], seen, signed)
    else:
        is_new = editor.reword(change["item"], key, seen, after)
    returned.setdefault(key, {})[marker] = {"at": float(change["at"]), "after": after}
    return is_new


def _owners(marks: UnitMarks, ticket: Ticket) -> list[str]:
    """Since it was dealt, a row may have proved to be somebody else's, or a group's."""
    others = [] if marks.works(ticket["student"]) else marks.works()
    return [p.student.id for p in others if p.version == ticket["version"]] or [ticket["student"]]


def _refusal(editor: Editor, change: dict[str, Any], reason: Refused) -> str:
    """With what the assistant put, so that the lecturer can choose."""
    if change["kind"] != "mark":
        return f"Comentario «{change['after']}»: {reason}."
    student, item = editor.shared["tickets"][change["student"]]["student"], change["item"]
    line = f"{student}, {item}: {reason}."
    if item in editor.questions:
        mark = Choice.from_json(change["after"]).mark(editor.questions[item])
        points = "sin puntuar" if mark.points is None else spanish_number(mark.points + mark.extra)
        line += f" En el archivo: {points}{f', «{mark.comment}»' if mark.comment else ''}."
    return line
