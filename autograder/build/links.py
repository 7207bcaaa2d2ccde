"""Links in the students' notebooks, once a lecturer has dropped some units."""

import posixpath
import re
from pathlib import Path

from autograder.model.course import Course
from autograder.model.template import LINK

_UNIT_LINK = r"\[[^\]\n]*\]\((?:\.\./)?(\d\d-[\w-]+)/[^)\s]*\)"
_NEIGHBOUR = re.compile(rf"( · )?(Antes|Siguiente unidad): {_UNIT_LINK}(\.?)")
# A row of the map, and a unit's block of the formula sheet.
_OWN_PART = re.compile(rf"^\| {_UNIT_LINK}.*\n?|^\*\*{_UNIT_LINK}\*\*\n(?:.+\n?)*\n?", re.MULTILINE)


def without_dropped_units(course: Course, markdown: str) -> str:
    units = course.lessons()

    def neighbour(match: re.Match[str]) -> str:
        separator, word, unit, stop = match[1] or "", match[2], match[3], match[4]
        if unit in units:
            return match[0]
        others = (
            [u for u in units if u < unit][-1:]
            if word == "Antes"
            else [u for u in units if u > unit]
        )
        if not others:
            return ""
        target = f"../{others[0]}/{others[0]}-leccion.ipynb"
        return f"{separator}{word}: [{_title(course, others[0])}]({target}){stop}"

    dropped = [m[1] for m in _OWN_PART.finditer(markdown) if m[1] and m[1] not in units]
    markdown = _OWN_PART.sub(lambda m: m[0] if (m[1] or m[2]) in units else "", markdown)
    if dropped:
        numbers = ", ".join(unit[:2] for unit in dropped)
        which = f"las unidades {numbers}" if len(dropped) > 1 else f"la unidad {numbers}"
        note = f"\n*Este curso no incluye {which}, aunque el texto de otras pueda remitir allí.*\n"
        markdown = re.sub(r"(?m)(^\|.*\n)(?!\|)", lambda row: row[1] + note, markdown, count=1)
    markdown = _NEIGHBOUR.sub(neighbour, markdown)
    return LINK.sub(lambda link: link[1] if _is_dropped(course, link[2]) else link[0], markdown)


def dead_links(course: Course) -> list[str]:
    """Each link in course/ that leads nowhere, as a sentence."""
    found = []
    for notebook in (path for path in course.released_files() if path.suffix == ".ipynb"):
        text = (course.released / notebook).read_text(encoding="utf-8")
        for target in sorted({link[2] for link in LINK.finditer(text)}):
            if not (course.released / notebook.parent / target).exists():
                found.append(f"En {notebook.stem}, el enlace a «{target}» no lleva a nada.")
    return found


def _is_dropped(course: Course, target: str) -> bool:
    name = posixpath.basename(target).removesuffix(".ipynb")
    unit = re.fullmatch(r"(\d\d-.+)-(leccion|ejercicios)|(practica)", name)
    folder = Path(unit[1] or unit[3]) if unit else None
    if folder is None or posixpath.basename(posixpath.dirname(target)) not in ("", folder.name):
        return False
    return not (course.solutions / folder / f"{name}.py").exists()


def _title(course: Course, unit: str) -> str:
    text = (course.solutions / unit / f"{unit}-leccion.py").read_text(encoding="utf-8-sig")
    heading = re.search(r"(?m)^# # (.+)$", text)
    return heading[1] if heading else unit
