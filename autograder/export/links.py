"""Where a page sends its reader to go over a section of the lessons."""

import json
from dataclasses import dataclass
from urllib.parse import quote

from autograder.model.course import Course, find_unit
from autograder.model.slides import Slide, slides_in

_COVER = 1  # slides before a deck's first own one


@dataclass(frozen=True)
class SlideLink:
    number: int  # as the deck shows it
    title: str
    address: str | None


class CourseLinks:
    """A course's titles and addresses. There are addresses only if curso.toml gives the site's."""

    def __init__(self, course: Course) -> None:
        self.settings = course.settings
        self.published = course.published_units()
        self._course, self._lessons = course, course.lessons()
        self._decks: dict[str, list[Slide]] = {}

    def lesson(self, section: str) -> str | None:
        if unit := self._on_the_site(section):
            anchor = quote(section.replace(".", "-"))
            return f"{self.settings.site}/{quote(unit)}/leccion.html#seccion-{anchor}"
        return None

    def practice(self, section: str) -> str | None:
        if self._on_the_site(section):
            return f"{self.settings.site}/practica/practica.html?seccion={quote(section)}"
        return None

    def slide(self, section: str) -> SlideLink | None:
        """The section's first slide."""
        unit = find_unit(section.partition(".")[0], self._lessons)
        if unit is None:
            return None
        for index, slide in enumerate(self._slides(unit), start=_COVER):
            if slide.section.startswith(f"{section} "):
                address = f"{self.settings.site}/{quote(unit)}/diapositivas.html#/{index}"
                return SlideLink(index + 1, slide.title, address if self.lesson(section) else None)
        return None

    def _slides(self, unit: str) -> list[Slide]:
        if unit not in self._decks:
            built = self._course.solutions / unit / f"{unit}-leccion.ipynb"
            cells = json.loads(built.read_bytes())["cells"] if built.exists() else []
            self._decks[unit] = slides_in(cells, unit)
        return self._decks[unit]

    def _on_the_site(self, section: str) -> str | None:
        return find_unit(section.partition(".")[0], self.published) if self.settings.site else None
