"""Progress and results in the terminal."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Self

from autograder.model.final_marks import Mark, spanish_number

if TYPE_CHECKING:  # slow to import
    from rich.progress import Progress

    from autograder.workflows.exporting import Exported
    from autograder.workflows.history_news import Section

_MOST_ROWS = 40


def say(text: str = "") -> None:
    print(_printable(text))


def say_all(lines: Iterable[str | Path]) -> None:
    """Sentences, and indented under them the files that they speak of."""
    for line in lines:
        say(f"  {line}" if isinstance(line, Path) else line)


def show_sections(sections: Iterable["Section"]) -> None:
    for section in sections:
        if section.title:
            say()
            say(section.title)
        for line in section.lines:
            say(f"  {line}" if section.title else line)


def _printable(text: str) -> str:
    """Students choose their files' names, which must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


class ProgressBar:
    """Shows the progress that a workflow reports to `show`."""

    def __init__(self) -> None:
        self._bar: Progress | None = None  # until there is something to show

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()

    def finish(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()

    def show(self, task: str, done: int, total: int) -> None:
        bar = self._bar = self._bar or _new_bar()
        if bar.console.is_terminal:
            bar.update(bar.task_ids[0], description=task, completed=done, total=total)
            bar.start()
        elif done * 10 // total > (done - 1) * 10 // total:
            bar.console.print(f"{task} {done}/{total}")


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, console=Console(stderr=True))
    bar.add_task("")
    return bar


def show_export(exported: "Exported") -> None:
    from autograder.workflows.export_news import export_news

    if exported.term is None:
        for unit in exported.units:
            marks = unit.marks
            doubtful = [m for m in marks if m.state in ("ilegible", "revisar") or m.result.review]
            _table(marks if len(marks) <= _MOST_ROWS else doubtful[:_MOST_ROWS])
    say_all(export_news(exported))


def _table(marks: Sequence[Mark]) -> None:
    if not marks:
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table("estudiante", "estado", "puntos", "nota", box=box.SIMPLE)
    table.add_column("observaciones", overflow="fold")
    for mark in marks:
        points = "" if mark.total is None else f"{spanish_number(mark.total)}/{mark.maximum:g}"
        grade = "" if mark.grade is None else spanish_number(mark.grade)
        remarks = shorten(" ".join(mark.result.review or mark.result.notes), 140, placeholder="…")
        table.add_row(*map(_printable, (mark.student.id, mark.state, points, grade, remarks)))
    Console(markup=False, emoji=False, highlight=False).print(table)
