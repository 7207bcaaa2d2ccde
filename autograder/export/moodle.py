"""Filling in Moodle's offline grading worksheet."""

import html
import re
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import read_rows
from autograder.campus.columns import (
    MOODLE,
    MOODLE_NO,
    MOODLE_REQUIRED,
    Header,
    find_header,
    group_key,
    participant_id,
    title_key,
)
from autograder.export.output import save
from autograder.export.spreadsheets import csv_text, inert
from autograder.export.upload import Line, Pairing, Upload, body, folder_name, label, parse_number
from autograder.model.final_marks import Mark, mark_unit
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.unit_results import UnitResults

_BREAK = re.compile(r" ?(?:<|&lt;)br>")
_IMPORTED = ("identifier", "grade", "graded_at", "comments")  # Moodle ignores other columns


def fill_moodle(results: UnitResults, settings: Settings, sheet: Path, folder: Path) -> Upload:
    """Write a copy of `sheet` with the unit's final marks, ready to upload."""
    titles, header, lines = _read(sheet)
    upload = Upload(settings, sheet, folder / "moodle-calificaciones.csv")
    pairing = _pair(results, settings, lines, header, sheet.name)
    # Moodle cannot parse its own Spanish dates, and then skips every regrade as stale. With the
    # time of the download it skips only the marks that somebody changed there afterwards.
    downloaded = datetime.fromtimestamp(min(sheet.stat().st_mtime, time.time()), UTC)

    locked = []
    for index, line in enumerate(lines):
        present = header.cell(line, "grade")
        _make_safe_to_upload(line, header)
        mark = pairing.by_line.get(index)
        # Somebody may have handed in since the class was graded.
        absent = pairing.is_absent(index) and not header.cell(line, "submitted_at").strip("-")
        if (
            mark
            and mark.state == "calificada"
            and fold(header.cell(line, "can_change")) in MOODLE_NO
        ):
            locked.append(label(mark.student))
        elif grade := upload.cell(mark, present, partial(_maximum, line, header, sheet), absent):
            # PHP takes "0" for false, and Moodle 5 then skips the row.
            line[header.columns["grade"]] = "0.00" if grade == "0" else grade
            line[header.columns["graded_at"]] = downloaded.isoformat(timespec="seconds")
            if mark and (column := header.columns.get("comments")) is not None:
                line[column] = _with_comments(line[column], mark, results)

    upload.close_unit(results.unit, pairing)
    if locked:
        upload.messages.append(f"Moodle no deja cambiar la nota de: {'; '.join(locked)}.")
    upload.messages.append("En Moodle, sube primero esta hoja y después el zip de informes.")
    named = [column for column, title in enumerate(titles) if title]
    table = ([line[column] for column in named] for line in [titles, *lines])
    save(upload.target, "\ufeff" + csv_text(table))
    return upload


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
    lines = body(rows, header, sheet.name)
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
    results: UnitResults, settings: Settings, lines: list[Line], header: Header, name: str
) -> Pairing:
    def number(student: Student) -> str:
        return student.handin_of(results.unit).moodle_id

    def same_person(student: Student, line: Line) -> bool:
        same_email = student.email and fold(student.email) == fold(header.cell(line, "email"))
        return bool(same_email) or _may_be(student, header.cell(line, "name"))

    by_groups = "group" in header.columns
    pairing = Pairing(mark_unit(results, settings), lines, header)
    pairing.join("group", lambda student: student.name, key=group_key, shared=True)
    pairing.join("identifier", number, key=lambda t: participant_id(t) or t, fits=same_person)
    if not pairing.fits_anybody:
        if other := _other_unit(results, lines, header):
            raise CourseError(f"«{name}» es la hoja de {other}, no la de {results.unit}.")
        if not by_groups and any(number(mark.student) for mark in pairing.handed_in):
            raise CourseError(
                f"«{name}» parece de otra tarea: ninguno de sus números de participante está en "
                f"las entregas de {results.unit}."
            )

    def fits(student: Student, _: Line) -> bool:
        # Somebody whose number is not in this sheet handed in to another assignment.
        return by_groups or not number(student)

    pairing.join("email", lambda student: student.email or folder_name(student), fits=fits)
    pairing.join("id_number", lambda student: student.id_number or folder_name(student), fits=fits)
    pairing.join("username", lambda student: student.username or folder_name(student), fits=fits)
    if pairing.handed_in and not pairing.fits_anybody:
        raise CourseError(
            f"Nadie de «{name}» coincide con las entregas de {results.unit} por número de "
            "participante, correo ni número de ID: comprueba la tarea, o califica con --lista."
        )
    return pairing


def _may_be(student: Student, name_in_sheet: str) -> bool:
    """A group's number can equal a participant's by chance, and then the names share no word."""
    ours, theirs = _words(student.name), _words(name_in_sheet)
    anonymous = any(participant_id(name) or participant_id(f"{name}0") for name in ours | theirs)
    return anonymous or not ours or not theirs or not ours.isdisjoint(theirs)


def _words(name: str) -> set[str]:
    return {title_key(word) for word in name.replace("_", " ").replace(",", " ").split()} - {""}


def _other_unit(results: UnitResults, lines: Sequence[Line], header: Header) -> str:
    names = {
        participant_id(header.cell(line, "identifier")): header.cell(line, "name") for line in lines
    }
    for student in (row.student for row in results.rows):
        for unit, handin in student.handins.items():
            name = names.get(handin.moodle_id)
            if unit != results.unit and name is not None and _may_be(student, name):
                return unit
    return ""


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


def _with_comments(present: str, mark: Mark, results: UnitResults) -> str:
    """What others wrote on the campus, followed by our comments as they now stand."""
    text = html.unescape(_BREAK.sub("\n", present))
    current = [
        (item, result.comment.strip())
        for item in results.items
        if (result := mark.result.items.get(item.name)) and result.comment.strip()
    ]
    ours = {*mark.result.past_comments, *(comment for _, comment in current)}
    for comment in sorted(ours, key=len, reverse=True):
        # The download gives a comment back without its line breaks.
        letters = (re.escape(letter) for letter in comment if not letter.isspace())
        text = re.sub(r"\s*«[^«»]*(?:«[^«»]*»[^«»]*)*»:\s*" + r"\s*".join(letters), " ", text)
    parts = [
        text.strip(),
        *(f"«{item.title or item.name}»: {comment}" for item, comment in current),
    ]
    # With a space, or the next download would glue two words.
    return html.escape("\n".join(filter(None, parts)), quote=False).replace("\n", " <br>")
