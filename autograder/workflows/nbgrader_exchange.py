"""Writing what nbgrader's exchange hands to students: a unit, and the reports on it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.build.building import require_built
from autograder.build.student_zip import unit_folder
from autograder.campus.exchange import SECRET, feedback_files
from autograder.export.report import REPORTS, report_folder
from autograder.export.unit import UnitExport
from autograder.model.course import Course
from autograder.model.versions import ExchangeReceipt


@dataclass
class Feedback:
    """One unit's reports for the exchange. Each list is of students."""

    unit: str
    folder: Path
    assignment: str = ""  # what nbgrader calls the unit; empty if nothing came through it
    written: list[str] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)
    not_from_exchange: list[str] = field(default_factory=list)


def nbgrader_folder(start: Path) -> Path:
    """Where nbgrader's commands are run: the nearest folder with its settings, or else `start`.

    An aula has such settings too, but its release/ and submitted/ are not for the exchange.
    """
    start = start.resolve()
    for folder in (start, *start.parents):
        if Aula(folder).exists:
            start = folder.parent
        elif (folder / "nbgrader_config.py").exists():
            return folder
    return start


def write_releases(course: Course, typed: Sequence[str], root: Path) -> list[Path]:
    """Write root/release/UNIT/ for the units typed, or all those published that have exercises."""
    units = [unit for unit in course.published_units(typed) if typed or unit in course.units()]
    require_built(course, units)
    folders = [root / "release" / unit for unit in units]
    for folder in folders:
        if any(folder.glob("*")) and not (folder / "tutor_svd").is_dir():
            raise CourseError(f"«{folder}» ya existe y no es de esta orden: apártala o bórrala.")
    for folder in folders:
        files = unit_folder(course, folder.name)
        if folder.exists():
            shutil.rmtree(folder)
        for name, content in files.items():
            write_atomically(folder / name, content)
    return folders


def write_feedback(aula: Aula, exported: Sequence[UnitExport], root: Path) -> list[Feedback]:
    """Copy to root/feedback/ the reports just exported, but for those of rows in review."""
    units = (_write_unit(aula, unit, root / "feedback") for unit in exported)
    written = [feedback for feedback in units if feedback.assignment]
    if not written:
        raise CourseError(
            "Ninguna de estas entregas ha llegado por nbgrader, así que no puede devolverles el "
            "informe: recógelas con «nbgrader collect» y califica la carpeta submitted."
        )
    return written


def _write_unit(aula: Aula, exported: UnitExport, folder: Path) -> Feedback:
    unit = exported.results.unit
    feedback, receipts = Feedback(unit, folder), _latest_receipts(aula, unit)
    for receipt in receipts.values():
        feedback.assignment = receipt.assignment
        _remove_report(folder / receipt.user / receipt.assignment)
    if receipts:
        write_atomically(folder / ".gitignore", "*\n")
    for mark in (mark for mark in exported.marks if mark.state != "sin_entrega"):
        student = mark.student.id
        if student not in receipts:
            feedback.not_from_exchange.append(student)
        elif report_folder(mark) != REPORTS:
            feedback.held_back.append(student)
        else:
            report = (aula.results(unit) / REPORTS / f"{student}.html").read_bytes()
            for name, content in feedback_files(receipts[student], report).items():
                write_atomically(folder / name, content)
            feedback.written.append(student)
    return feedback


def _latest_receipts(aula: Aula, unit: str) -> dict[str, ExchangeReceipt]:
    """Students look for their report under the last thing that they sent, whichever counts."""
    with aula.book(unit) as book:
        records = book.records()
    receipts = {who: [v.receipt for v in r.versions if v.receipt] for who, r in records.items()}
    return {who: max(own, key=lambda r: r.timestamp) for who, own in receipts.items() if own}


def _remove_report(folder: Path) -> None:
    """An earlier one would be released again, though its row may be in review by now."""
    if (folder / SECRET).exists():
        for page in folder.glob("*.html"):
            page.unlink()


def release_news(folders: Sequence[Path]) -> list[str]:
    return [
        f"Escrita {folder}. Repártela con «nbgrader release_assignment {folder.name}»."
        for folder in folders
    ]


def feedback_news(feedback: Feedback) -> list[str]:
    news = [f"nbgrader · informes de {feedback.unit} en {feedback.folder}: {len(feedback.written)}"]
    if feedback.held_back:
        news.append(f"Se retienen, por estar en revisión: {'; '.join(feedback.held_back)}.")
    if feedback.not_from_exchange:
        students = "; ".join(feedback.not_from_exchange)
        news.append(f"No entregaron por nbgrader, y su informe no puede ir por ahí: {students}.")
    if feedback.written:
        news.append(f"Publícalos con «nbgrader release_feedback {feedback.assignment}».")
    return news
