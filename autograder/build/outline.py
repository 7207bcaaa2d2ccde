"""What each unit says of itself in its opening: its title, its aim and the units that it needs."""

import re
from dataclasses import dataclass

from autograder.model.course import Course, unit_number

_TITLE = re.compile(r"(?m)^# #+ +(.+)$")
_REST_OF_SENTENCE = r" (.+?)(?:\.(?=\s|<)|$)"
_AIM = re.compile(rf"Cuando termines sabrás{_REST_OF_SENTENCE}", re.MULTILINE)
_NEEDS = re.compile(rf"Necesitas(?= las? (?:unidad|secci)){_REST_OF_SENTENCE}", re.MULTILINE)
_UNITS = re.compile(r"(?<![\d.])(\d\d)(?: a (?:la )?(\d\d))?(?!\.?\d)")  # "01", or "01 a 03"
_SECTION = re.compile(r"(\d+)\.\d")


@dataclass(frozen=True)
class UnitOutline:
    """Its texts are Markdown."""

    name: str
    title: str  # "04 · PCA: la SVD de los datos centrados"
    aim: str  # what follows «Cuando termines sabrás»
    needs: str  # what follows «Necesitas»
    has_lesson: bool
    has_exercises: bool

    @property
    def first_notebook(self) -> str:
        """Its path in course/."""
        kind = "leccion" if self.has_lesson else "ejercicios"
        return f"{self.name}/{self.name}-{kind}.ipynb"

    @property
    def needed_numbers(self) -> set[str]:
        """The units that it names as needed. After a semicolon come those that only help."""
        needed = self.needs.partition(";")[0]
        numbers = {int(unit) for unit in _SECTION.findall(needed)}
        for first, last in _UNITS.findall(needed):
            numbers.update(range(int(first), int(last or first) + 1))
        return {f"{number:02}" for number in numbers}


# The course's units by name, in the order in which they are taught.
Outline = dict[str, UnitOutline]


def read_outline(course: Course) -> Outline:
    return {unit: _read_unit(course, unit) for unit in course.all_units()}


def _read_unit(course: Course, unit: str) -> UnitOutline:
    folder = course.solutions / unit
    lesson, exercises = folder / f"{unit}-leccion.py", folder / f"{unit}-ejercicios.py"
    text = (lesson if lesson.exists() else exercises).read_text(encoding="utf-8-sig")
    # Nothing from a solution may reach the map.
    text = re.split('BEGIN (?:SOLUTION|HIDDEN|MARK)|"solution": true', text)[0]
    title, aim, needs = (_first(pattern, text) for pattern in (_TITLE, _AIM, _NEEDS))
    if not title.startswith(unit_number(unit)):
        title = f"{unit_number(unit)} · {title}" if title else unit
    return UnitOutline(unit, title, aim, needs, lesson.exists(), exercises.exists())


def _first(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[1].strip() if match else ""


def taught_too_soon(outline: Outline) -> dict[str, list[str]]:
    """Each unit that comes before some that it needs, with those."""
    units = list(outline)
    found = {}
    for position, unit in enumerate(units):
        needed = outline[unit].needed_numbers
        if later := [other for other in units[position + 1 :] if unit_number(other) in needed]:
            found[unit] = later
    return found


def link_text(unit: UnitOutline) -> str:
    """The title, without the signs that would end a link or a table's cell."""
    return unit.title.translate(str.maketrans("[]|", "()/"))
