"""Progress and results in the terminal."""

from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING, Self, get_args

from rich import box, progress
from rich.console import Console
from rich.table import Table

from autograder.model.final_marks import Mark, State, spanish_number

if TYPE_CHECKING:  # slow to import
    from autograder.export.term import TermSummary
    from autograder.export.unit import ExportSummary
    from autograder.export.upload import Upload

_MOST_ROWS = 40


def say(text: str = "") -> None:
    print(_printable(text))


def _printable(text: str) -> str:
    """Students choose their files' names, which must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


class ProgressBar:
    """Shows the progress that a workflow reports to `show`."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._bar = progress.Progress(
            "{task.description}",
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            console=self._console,
        )
        self._task = self._bar.add_task("")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()

    def finish(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    def show(self, task: str, done: int, total: int) -> None:
        if self._console.is_terminal:
            self._bar.update(self._task, description=task, completed=done, total=total)
            self._bar.start()
        elif done * 10 // total > (done - 1) * 10 // total:
            self._console.print(f"{task} {done}/{total}")


def show_unit(unit: str, summary: "ExportSummary", strays: Sequence[str], table: bool) -> None:
    marks = summary.marks
    if table:
        doubtful = [m for m in marks if m.state in ("ilegible", "revisar") or m.result.review]
        _table(marks if len(marks) <= _MOST_ROWS else doubtful[:_MOST_ROWS])
        for mark in marks:
            if mark.result.change:
                say(f"{mark.student.id} · {mark.result.change}")
    counts = {state: sum(mark.state == state for mark in marks) for state in get_args(State)}
    say(f"{unit} · " + ", ".join(f"{state}: {n}" for state, n in counts.items() if n))
    if strays:
        listed = ", ".join(strays[:10]) + (", …" if len(strays) > 10 else "")
        say(f"Archivos que no son de nadie ({len(strays)}): {listed}")
    if table:
        _files(summary.files)
    if summary.pending or summary.missing:
        say(f"Notas pendientes: {summary.pending}. Sin nada que calificar: {summary.missing}.")
    if table and summary.pending:
        say("Puntúa lo pendiente con «curso revisar» y prepara la subida con «curso exportar».")
    for message in summary.messages:
        say(message)


def show_term(summary: "TermSummary") -> None:
    finals = summary.finals
    say(f"Tabla del curso · estudiantes: {len(finals)}, sin nota final: {finals.count(None)}")
    _files(summary.files)
    if summary.not_for_moodle:
        say(f"Faltan en moodle-libro.csv, por no constar su correo: {summary.not_for_moodle}.")


def show_upload(campus: str, summary: "Upload") -> None:
    say(
        f"{campus} · notas escritas: {summary.filled}; vacías por estar pendientes: "
        f"{summary.pending}; vacías por no haber nada que calificar: {summary.missing}"
    )
    _files([summary.target])
    for message in summary.messages:
        say(message)


def _files(paths: Iterable[object]) -> None:
    for path in paths:
        say(f"  {path}")


def _table(marks: Sequence[Mark]) -> None:
    if not marks:
        return
    table = Table("estudiante", "estado", "puntos", "nota", box=box.SIMPLE)
    table.add_column("observaciones", overflow="fold")
    for mark in marks:
        points = "" if mark.total is None else f"{spanish_number(mark.total)}/{mark.maximum:g}"
        grade = "" if mark.grade is None else spanish_number(mark.grade)
        remarks = shorten(" ".join(mark.result.review or mark.result.notes), 140, placeholder="…")
        table.add_row(*map(_printable, (mark.student.id, mark.state, points, grade, remarks)))
    Console(markup=False, emoji=False, highlight=False).print(table)
