"""Links between the students' notebooks, once a lecturer has dropped, added or moved units."""

import re

from autograder.build.outline import Outline, link_text
from autograder.model.course import Course
from autograder.model.data_files import notebook_text
from autograder.model.rehearsals import REHEARSAL_FOLDER
from autograder.model.template import LINK

_UNIT_LINK = r"\[[^\]\n]*\]\((?:\.\./)?(?P<unit>\d\d-[\w-]+)/[^)\s]*\)"
_NEIGHBOUR = re.compile(
    rf"(?P<separator> · |)(?P<word>Antes|Siguiente unidad): {_UNIT_LINK}(?P<stop>\.?)"
)
_FORMULA_SHEET_BLOCK = re.compile(rf"^\*\*{_UNIT_LINK}\*\*\n(?:.+\n?)*\n?", re.MULTILINE)
_UNIT_NOTEBOOK = re.compile(r"(?:^|/)(\d\d-[^/]+)-(leccion|ejercicios)\.ipynb$")


def adjusted(outline: Outline, unit: str, markdown: str) -> str:
    """The text with this unit's true neighbours, and with no block of a dropped unit's formulas."""
    if unit in outline:
        markdown = _NEIGHBOUR.sub(lambda link: _neighbour(link, outline, unit), markdown)
    return _FORMULA_SHEET_BLOCK.sub(lambda old: old[0] if old["unit"] in outline else "", markdown)


def _neighbour(link: re.Match[str], outline: Outline, unit: str) -> str:
    units = list(outline)
    position = units.index(unit) + (-1 if link["word"] == "Antes" else 1)
    if not 0 <= position < len(units):
        return ""
    neighbour = outline[units[position]]
    if neighbour.name == link["unit"] and neighbour.has_lesson:
        return link[0]
    target = f"[{link_text(neighbour)}](../{neighbour.first_notebook})"
    return f"{link['separator']}{link['word']}: {target}{link['stop']}"


def without_links_to_dropped(course: Course, markdown: str) -> str:
    """The text of a link to a notebook that the lecturer has dropped stays, as plain text."""
    return LINK.sub(lambda link: link[1] if _is_dropped(course, link[2]) else link[0], markdown)


def _is_dropped(course: Course, target: str) -> bool:
    if target.startswith(f"{REHEARSAL_FOLDER}/"):
        return not (course.released / target).exists()
    if target.endswith("practica.ipynb"):
        return not (course.solutions / "practica" / "practica.py").exists()
    match = _UNIT_NOTEBOOK.search(target)
    return bool(match and not (course.solutions / match[1] / f"{match[1]}-{match[2]}.py").exists())


def dead_links(course: Course) -> list[tuple[str, str]]:
    """Each link in course/ that leads nowhere: the notebook's name, and the link's target."""
    found = []
    for notebook in map(course.release_of, course.texts()):
        targets = sorted({link[2] for link in LINK.finditer(notebook_text(notebook))})
        found += [(notebook.stem, t) for t in targets if not (notebook.parent / t).exists()]
    return found
