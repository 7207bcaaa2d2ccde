"""The slides that a lesson's source holds, in its cells tagged «diapositivas»."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from autograder.base.errors import CourseError
from autograder.model.template import Cell, has_tag, is_code

SLIDES_TAG = "diapositivas"
_HEADING = re.compile(r"^## +(.+)$", re.MULTILINE)
_MINUTES = re.compile(r"\s*(\d+(?:[.,]\d+)?) *min\w*\.?")


@dataclass(frozen=True)
class Slide:
    section: str  # the lesson's heading above it
    title: str
    body: str
    minutes: float
    notes: str


def slides_in(cells: Iterable[Cell], unit: str) -> list[Slide]:
    slides, section = [], ""
    for cell in cells:
        source = "".join(cell["source"])
        if has_tag(cell, SLIDES_TAG):
            untitled, *parts = _HEADING.split(source)
            if untitled.strip():
                raise CourseError(f"En {unit}-leccion.py falta «## título» antes de «{untitled}».")
            for title, text in zip(parts[::2], parts[1::2], strict=True):
                body, _, notes = text.partition("@notas")
                timed = _MINUTES.match(notes)
                minutes = float(timed[1].replace(",", ".")) if timed else 0
                notes = notes[timed.end() if timed else 0 :].strip()
                slides.append(Slide(section, title, body, minutes, notes))
        elif not is_code(cell):
            section = [section, *_HEADING.findall(source)][-1]
    return slides
