"""Filling in Moodle's offline grading worksheet."""

import html
import re
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.output import save
from autograder.base.spreadsheets import csv_text, inert
from autograder.base.tables import read_rows
from autograder.campus.columns import Header, find_header, title_key
from autograder.campus.moodle.columns import (
    MOODLE,
    MOODLE_NO,
    MOODLE_REQUIRED,
    group_key,
    participant_id,
)
from autograder.campus.moodle.dates import parse_date
from autograder.campus.moodle.known_marks import KnownMarks
from autograder.campus.upload import (
    Campus,
    GradeColumn,
    Incident,
    Line,
    Pairing,
    Upload,
    folder_name,
    lines_below,
    parse_number,
)
from autograder.model.final_marks import Mark, every_mark
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.unit_results import UnitResults

_BREAK = re.compile(r" ?(?:<|&lt;)br>")
_IMPORTED = ("identifier", "grade", "graded_at", "comments")  # Moodle ignores other columns


class UnconfirmedSheet(CourseError):
    """Nothing shows which assignment the worksheet is of, so the instructor has to say it."""


def fill_moodle(
    results: UnitResults,
    settings: Settings,
    sheet: Path,
    folder: Path,
    confirmed: bool = False,
    with_comments: bool = False,
    known: KnownMarks | None = None,
) -> Upload:
    """Write a copy of `sheet` with the unit's final marks, ready to upload.

    A mark that was changed on the campus after an earlier upload stays; `known` tells which, and
    learns those of this one.

    The column of comments is left out unless asked for. Moodle replaces the comment of every row
    that has one, and the download has no formatting, pictures or recordings: even an empty cell
    may stand for a comment that would be lost.
    """
    titles, header, lines = _read(sheet)
    upload = Upload(Campus.MOODLE, folder / "moodle-calificaciones.csv")
    upload.refuse_as_source(sheet)
    pairing = _pair(results, settings, lines, header, sheet, confirmed)
    grades = GradeColumn(results.unit, settings, upload)
    as_of = _latest_date(lines, header, settings)

    known = known or KnownMarks()
    filled = set()
    for index, line in enumerate(lines):
        mark, present = pairing.by_line.get(index), header.cell(line, "grade")
        if mark and mark.withdrawn:
            continue
        _make_safe_to_upload(line, header)
        locked = fold(header.cell(line, "can_change")) in MOODLE_NO
        if locked and mark and mark.state == "calificada":
            upload.note(results.unit, Incident.LOCKED, mark.student)
            continue
        who, before = participant_id(header.cell(line, "identifier")), parse_number(present)
        if mark and known.was_changed(who, before) and before != mark.grade:
            upload.note(results.unit, Incident.CHANGED_ON_CAMPUS, mark.student)
            continue
        # Somebody may have handed in since the class was graded.
        absent = pairing.is_absent(index) and not header.cell(line, "submitted_at").strip("-")
        if grade := grades.cell(mark, present, partial(_maximum, line, header, sheet), absent):
            # PHP takes "0" for false, and Moodle 5 then skips the row.
            line[header.columns["grade"]] = "0.00" if grade == "0" else grade
            if as_of:
                line[header.columns["graded_at"]] = as_of.isoformat(timespec="seconds")
            known.remember(who, before, float(grade))
            filled.add(index)
    grades.note_those_without_a_line(pairing)

    columns = [column for column, title in enumerate(titles) if title]
    left_out = {index for index, mark in pairing.by_line.items() if mark.withdrawn}
    if "comments" in header.columns:
        marks = {index: pairing.by_line[index] for index in filled & pairing.by_line.keys()}
        upload.has_comments = with_comments and _write_comments(
            lines, header, marks, results, upload
        )
        if upload.has_comments:
            left_out |= set(range(len(lines))) - filled
        else:
            columns.remove(header.columns["comments"])
    kept = [line for index, line in enumerate(lines) if index not in left_out]
    table = ([line[column] for column in columns] for line in [titles, *kept])
    save(upload.target, "\ufeff" + csv_text(table))
    return upload


def _latest_date(lines: Sequence[Line], header: Header, settings: Settings) -> datetime | None:
    """The last moment that the sheet mentions. It was downloaded no earlier.

    Moodle skips a row whose mark has changed since the row's date. It cannot parse its own Spanish
    dates, and would skip every regrade; given this one, it skips only what changed there later.
    """
    cells = (header.cell(line, name) for line in lines for name in ("graded_at", "submitted_at"))
    dates = [
        date.replace(tzinfo=date.tzinfo or settings.zone)
        for date in filter(None, map(parse_date, cells))
    ]
    return max(dates, key=datetime.timestamp, default=None)


def _read(sheet: Path) -> tuple[Line, Header, list[Line]]:
    rows = read_rows(sheet)
    header = find_header(rows, MOODLE, MOODLE_REQUIRED)
    if header is None:
        raise CourseError(
            f"«{sheet.name}» no es una hoja de calificaciones de Moodle, con «Identificador», "
            "«Calificación» y «Última modificación (calificación)»: descárgala desde la tarea."
        )
    if "scale" in header.columns and "maximum" not in header.columns:
        raise CourseError(
            f"La tarea de «{sheet.name}» se califica con una escala de etiquetas: "
            "cámbiala en Moodle a puntuación y descarga la hoja otra vez."
        )
    lines = lines_below(header, rows, sheet.name)
    lines = [line for line in lines if participant_id(header.cell(line, "identifier"))]
    if not lines:
        raise CourseError(f"«{sheet.name}» no tiene ninguna fila de participante.")
    return [title.strip() for title in rows[header.row]], header, lines


def _maximum(line: Line, header: Header, sheet: Path) -> float:
    if not (maximum := parse_number(header.cell(line, "maximum"))):
        raise CourseError(
            f"«{sheet.name}» no da la «Calificación máxima» de {header.cell(line, 'identifier')}, "
            "que hace falta para ajustar la nota: descarga la hoja otra vez."
        )
    return maximum


def _pair(
    results: UnitResults,
    settings: Settings,
    lines: list[Line],
    header: Header,
    sheet: Path,
    confirmed: bool,
) -> Pairing:
    """Find each student's line, and refuse a sheet that may be another assignment's."""

    def number(student: Student) -> str:
        return student.handin_of(results.unit).moodle_id

    def proved_number(student: Student) -> str:
        return student.handin_of(results.unit).proved_moodle_id

    def same_person(student: Student, line: Line) -> bool:
        same_email = student.email and fold(student.email) == fold(header.cell(line, "email"))
        return bool(same_email) or _may_be(student, header.cell(line, "name"))

    by_groups = "group" in header.columns
    pairing = Pairing(every_mark(results, settings), lines, header)
    pairing.join("group", lambda student: student.name, key=group_key, shared=True)
    paired_by_group = set(pairing.by_line)
    pairing.join("identifier", number, key=lambda t: participant_id(t) or t, fits=same_person)
    # Participants' numbers are all that differs from one assignment's sheet to another's.
    by_number = (mark for line, mark in pairing.by_line.items() if line not in paired_by_group)
    is_this_units = any(proved_number(mark.student) for mark in by_number)
    if not is_this_units:
        if other := _other_unit(results, lines, header):
            raise CourseError(f"«{sheet.name}» es la hoja de {other}, no la de {results.unit}.")
        handins = [mark.student.handin_of(results.unit) for mark in pairing.handed_in]
        # Without a worksheet, a group's hand-in has only the group's number.
        if any(h.proved_moodle_id and (h.on_worksheet or not by_groups) for h in handins):
            raise CourseError(
                f"«{sheet.name}» parece de otra tarea: ninguno de sus números de participante está "
                f"en las entregas de {results.unit}."
            )

    def fits(student: Student, _: Line) -> bool:
        # Somebody whose number is not in this sheet handed in to another assignment.
        return by_groups or not proved_number(student)

    pairing.join("email", lambda student: student.email or folder_name(student), fits=fits)
    pairing.join("id_number", lambda student: student.id_number or folder_name(student), fits=fits)
    pairing.join("username", lambda student: student.username or folder_name(student), fits=fits)
    if pairing.handed_in and not pairing.fits_anybody:
        raise CourseError(
            f"Nadie de «{sheet.name}» coincide con las entregas de {results.unit} por número de "
            "participante, correo ni número de ID: comprueba la tarea, o califica con --lista."
        )
    if not (is_this_units or confirmed or title_key(results.unit) in title_key(sheet.name)):
        raise UnconfirmedSheet(
            f"No se puede saber si «{sheet.name}» es la hoja de {results.unit} o la de otra tarea, "
            "porque las entregas no traen los números de participante de Moodle. Si es la suya, "
            "repite la orden con --confirmar."
        )
    return pairing


def _may_be(student: Student, name_in_sheet: str) -> bool:
    """A group's number can equal a participant's by chance, and then the names share no word."""
    ours, theirs = _words(student.name), _words(name_in_sheet)
    anonymous = any(participant_id(name) or participant_id(f"{name}0") for name in ours | theirs)
    return anonymous or not ours or not theirs or not ours.isdisjoint(theirs)


def _words(name: str) -> set[str]:
    return {title_key(word) for word in name.replace("_", " ").replace(",", " ").split()} - {""}


def _other_unit(results: UnitResults, lines: Sequence[Line], header: Header) -> str | None:
    """The unit whose participants' numbers the sheet has, if the aula knows it."""
    names = {
        participant_id(header.cell(line, "identifier")): header.cell(line, "name") for line in lines
    }
    for student in (row.student for row in results.rows):
        for unit, handin in student.handins.items():
            name = names.get(handin.proved_moodle_id)
            if unit != results.unit and name is not None and _may_be(student, name):
                return unit
    return None


def _make_safe_to_upload(line: Line, header: Header) -> None:
    """Mend the cells that would do harm if they went back as they came."""
    imported = {header.columns.get(column) for column in _IMPORTED}
    line[:] = [cell if column in imported else inert(cell) for column, cell in enumerate(line)]
    # Moodle reads "-" as 0, and "7,5" as 7 in some languages; an empty cell changes nothing.
    grade = header.cell(line, "grade")
    line[header.columns["grade"]] = "" if parse_number(grade) is None else grade.replace(",", ".")
    # Comments come down as text and go up as HTML, where "a<b" would hide the rest.
    if (column := header.columns.get("comments")) is not None:
        line[column] = line[column].replace("<", "&lt;")


def _write_comments(
    lines: Sequence[Line],
    header: Header,
    marks: dict[int, Mark],
    results: UnitResults,
    upload: Upload,
) -> bool:
    """Put our comments after those written on the campus. Says whether there was any to change."""
    column, changed, with_others = header.columns["comments"], False, []
    for index, mark in sorted(marks.items()):
        present = html.unescape(_BREAK.sub("\n", lines[index][column])).strip()
        comments = [
            (item.title or item.name, result.comment.strip())
            for item in results.items
            if (result := mark.result.items.get(item.name)) and result.comment.strip()
        ]
        ours = {*mark.result.past_comments, *(comment for _, comment in comments)}
        theirs = _without(ours, present)
        if theirs:
            with_others.append(mark.student)
        changed |= bool(comments) or theirs != present
        parts = [theirs, *(f"«{title}»: {comment}" for title, comment in comments)]
        text = html.escape("\n".join(filter(None, parts)), quote=False)
        # With a space, or the next download would glue two words.
        lines[index][column] = text.replace("\n", " <br>")
    if changed:
        for student in with_others:
            upload.note(results.unit, Incident.COMMENT_FLATTENED, student)
    return changed


def _without(ours: set[str], text: str) -> str:
    """What is left of a downloaded comment without those that we uploaded earlier."""
    title = r"\s*«[^«»]*(?:«[^«»]*»[^«»]*)*»:\s*"
    for comment in sorted(ours, key=len, reverse=True):
        # The download gives a comment back without its line breaks.
        letters = (re.escape(letter) for letter in comment if not letter.isspace())
        text = re.sub(title + r"\s*".join(letters), " ", text)
    return text.strip()
