"""The course's map, as curso.toml and the lecturer's own units make it.

solutions/inicio.py has a table with a row for each unit. The build puts the rows in order, leaves
out the units that are dropped or not yet published, and writes a row for a unit that has none.
"""

import re

from nbformat import NotebookNode

from autograder.build.outline import Outline, UnitOutline, link_text
from autograder.model.course import Course, unit_number
from autograder.model.course_settings import DEFAULT_TITLE, CourseSettings

TEXT = "inicio.py"
_ROW = r"^\| *\[[^\]\n]*\]\(([^/\s]+)/[^)\s]*\).*\n?"
_ROWS = re.compile(rf"(?:{_ROW})+", re.MULTILINE)
_HEADING = re.compile(r"^# .+$", re.MULTILINE)
_MARKUP_SIGN = re.compile(r"[\\`*_\[\]<>|$&~#]")


def arrange(course: Course, outline: Outline, notebook: NotebookNode) -> None:
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    settings, published = course.settings, course.published_units()
    if cover := next((cell for cell in prose if _HEADING.search(cell.source)), None):
        cover.source = _HEADING.sub(lambda old: _heading(old[0], settings), cover.source, count=1)
    if table := next((cell for cell in prose if _ROWS.search(cell.source)), None):
        table.source = _ROWS.sub(lambda old: _rows(old[0], outline, published), table.source, 1)


def _heading(written: str, settings: CourseSettings) -> str:
    heading = written if settings.title == DEFAULT_TITLE else f"# {as_markdown(settings.title)}"
    if settings.byline:
        return f"{heading}\n\n*{as_markdown(settings.byline)}*"
    return heading


def as_markdown(text: str) -> str:
    """The Markdown that shows this text as it is."""
    return _MARKUP_SIGN.sub(r"\\\g<0>", text)


def _rows(table: str, outline: Outline, published: list[str]) -> str:
    written = {row[1]: row[0].rstrip() for row in re.finditer(_ROW, table, re.MULTILINE)}
    lines = [written.get(unit) or _row(outline[unit]) for unit in published]
    taught = set(map(unit_number, outline))
    if dropped := [number for number in map(unit_number, written) if number not in taught]:
        which = "las unidades" if len(dropped) > 1 else "la unidad"
        lines.append(
            f"\n*Este curso no incluye {which} {', '.join(dropped)}, aunque el texto de otras "
            "pueda remitir allí.*"
        )
    if len(published) < len(outline):
        lines.append("\n*Las demás unidades se publicarán más adelante.*")
    return "".join(f"{line}\n" for line in lines)


def _row(unit: UnitOutline) -> str:
    aim, needs = (_as_cell(text) for text in (unit.aim, unit.needs))
    exercises = ""
    if unit.has_exercises:
        exercises = f"[Ejercicios]({unit.name}/{unit.name}-ejercicios.ipynb)"
    return f"| [{link_text(unit)}]({unit.first_notebook}) | {aim} | {needs} | {exercises} |"


def _as_cell(text: str) -> str:
    """The end of a lesson's sentence, as a cell of the map, which lies one folder above."""
    text = text.replace("](../", "](").replace("|", "&#124;")
    return text[:1].upper() + text[1:]
