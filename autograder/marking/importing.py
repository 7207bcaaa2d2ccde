"""Taking in the files of marks that assistants send back."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from autograder.aula.editing import Editor, Refusal, Refused
from autograder.aula.folder import Aula
from autograder.aula.unit_marks import UnitMarks, open_marks
from autograder.base.errors import CourseError
from autograder.marking.changes import CommentChange, MarkChange, Text
from autograder.marking.page_data import awaits_a_mark
from autograder.marking.tickets import Returned, Ticket, Tickets
from autograder.model.choice import Choice

MAX_BYTES = 20_000_000


class _FileOfMarks(BaseModel):
    format: Literal["curso-svd-notas-1"]
    scope: Text
    unit: Text
    by: Text
    changes: list[Annotated[MarkChange | CommentChange, Field(discriminator="kind")]]


@dataclass(frozen=True)
class LeftOut:
    """A change that was not imported, with what it said, so that the lecturer can choose."""

    reason: Refusal
    item: str
    comment: str
    points: float | None = None
    student: str | None = None  # None for a saved comment, or an unknown ticket
    marked_by: str = ""  # whose mark was there already


@dataclass
class Imported:
    unit: str
    marker: str
    new: int = 0
    known: int = 0  # marks that the aula had already
    left_out: list[LeftOut] = field(default_factory=list)
    pending: int = 0  # answers of the unit that still have no mark


def import_marks(aula: Aula, path: Path, shown_as: str = "") -> Imported:
    """Store the file's marks, but for those that would overwrite another.

    A damaged file changes nothing. Errors call it `shown_as`, if `path` is a temporary copy.
    """
    name = shown_as or str(path)
    sent = _read(path, name)
    elsewhere = CourseError(
        f"«{name}» no se repartió desde «{aula.root}»: elige el aula con --aula."
    )
    if sent.unit not in aula.units():
        raise elsewhere
    result = Imported(sent.unit, sent.by)
    with open_marks(aula, sent.unit) as marks:
        editor, tickets = Editor(marks), Tickets.load(marks)
        if sent.scope != tickets.scope(sent.by):
            raise elsewhere
        for change in sent.changes:
            try:
                if isinstance(change, CommentChange):
                    _take_comment(editor, tickets, change, sent.by)
                elif _take_mark(editor, tickets, change, sent.by):
                    result.new += 1
                else:
                    result.known += 1
            except Refused as refused:
                result.left_out.append(_left_out(editor, tickets, change, refused))
        tickets.save(marks)
        works = marks.enrolled_works()
    result.pending = sum(awaits_a_mark(work, item) for work in works for item in work.answers)
    return result


def _read(path: Path, name: str) -> _FileOfMarks:
    if not path.exists():
        raise CourseError(f"No existe «{name}».")
    not_marks = CourseError(
        f"«{name}» no es un archivo de notas, o está dañado: hace falta el .json que da el botón "
        "«Descargar notas» de la página."
    )
    if path.is_dir() or path.stat().st_size > MAX_BYTES:
        raise not_marks
    try:
        return _FileOfMarks.model_validate(json.loads(path.read_bytes()))
    except (ValueError, RecursionError):
        raise not_marks from None


def _take_mark(editor: Editor, tickets: Tickets, change: MarkChange, marker: str) -> bool:
    """Store one mark, and say whether it is new.

    A marker may correct what they sent before, but an older file undoes nothing.
    """
    key = change.student
    if key not in tickets.by_key:
        raise Refused(Refusal.UNKNOWN_TICKET)
    ticket, last = tickets.by_key[key], tickets.last_returned(key, marker)
    seen = [Choice(**last.after)] if last else change.seen
    if (last and change.at <= last.at) or change.after in seen:
        return False
    seen = [ticket.completed(choice, marker) for choice in seen]
    signed = replace(ticket.completed(change.after, marker), by=marker)
    stored = [
        editor.mark(student, ticket.item, ticket.fingerprint, seen, signed)
        for student in _owners(editor.marks, ticket)
    ]
    tickets.returned.setdefault(key, {})[marker] = Returned(change.at, asdict(change.after))
    return any(stored)


def _take_comment(editor: Editor, tickets: Tickets, change: CommentChange, marker: str) -> None:
    if not change.key.endswith(tickets.scope(marker)):
        raise Refused(Refusal.NOT_ALLOWED)
    last = tickets.last_returned(change.key, marker)
    if last and change.at <= last.at:
        return
    editor.reword(change.item, change.key, [last.after] if last else change.seen, change.after)
    tickets.returned.setdefault(change.key, {})[marker] = Returned(change.at, change.after)


def _owners(marks: UnitMarks, ticket: Ticket) -> list[str]:
    """Whose answer it is now: since the deal, its file may have proved to be somebody else's."""
    if marks.works(ticket.student):
        return [ticket.student]
    heirs = [work.student.id for work in marks.works() if work.version == ticket.version]
    return heirs or [ticket.student]


def _left_out(
    editor: Editor, tickets: Tickets, change: MarkChange | CommentChange, refused: Refused
) -> LeftOut:
    if isinstance(change, CommentChange):
        return LeftOut(refused.reason, change.item, change.after)
    comment, points = change.after.own, change.after.typed
    if question := editor.questions.get(change.item):
        mark = change.after.mark(question)
        comment, points = mark.comment, mark.points
    if points is not None:
        points += change.after.extra
    ticket = tickets.by_key.get(change.student)
    student = ticket.student if ticket else None
    return LeftOut(refused.reason, change.item, comment, points, student, refused.marked_by)
