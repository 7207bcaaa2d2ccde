"""Recognise what the course itself gave a student, in this edition or an earlier one."""

import hashlib
import json
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

from autograder.model.course import Course
from autograder.model.template import without_links

_LONGEST_TEXT = 50_000
_LIBRARY = "tutor_svd"
_LIBRARY_LISTING = "archivos.txt"  # the zip writes it


def digest(text: str) -> str:
    """The same for texts that differ only in spacing. `tutor_svd.cuadernos` stores these."""
    return hashlib.sha256("".join(text.split()).encode("utf-8", "replace")).hexdigest()[:8]


def is_from_an_earlier_edition(text: str) -> bool:
    return len(text) < _LONGEST_TEXT and _was_released(text)


@lru_cache(maxsize=512)  # most cells are the same in every submission
def _was_released(text: str) -> bool:
    return digest(without_links(text)) in _earlier_editions()


@cache
def _earlier_editions() -> frozenset[str]:
    lines = (files(__package__) / "earlier_editions.txt").read_text("ascii").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


class CourseFiles:
    """The files and cells that students receive. Nothing is read until it is asked about."""

    def __init__(self, course: Course | None = None) -> None:
        self._course = course

    def has_file(self, name: str, content: bytes) -> bool:
        """Whether this file, which is no notebook, is the course's."""
        path = PurePosixPath(name)
        # The library is not for editing, and changes with each edition: its names are enough.
        if _LIBRARY in (*path.parts[:-1], path.stem) and (
            path.suffix == ".py" or path.name in (_LIBRARY_LISTING, *self._by_name)
        ):
            return True
        text = content.decode("utf-8-sig", "replace")
        ours = (own.read_bytes() for own in self._by_name.get(path.name, ()))
        return is_from_an_earlier_edition(text) or any(
            own.splitlines() == content.splitlines() for own in ours
        )

    def has_cell(self, source: str) -> bool:
        """Whether a cell of any of the course's notebooks has this text."""
        return digest(without_links(source)) in self._cells

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        if self._course:
            for path in self._course.released_files():
                found.setdefault(path.name, []).append(self._course.released / path)
        return found

    @cached_property
    def _cells(self) -> set[str]:
        paths = (p for same in self._by_name.values() for p in same if p.suffix == ".ipynb")
        cells = (cell for path in paths for cell in json.loads(path.read_bytes())["cells"])
        return {digest(without_links("".join(cell["source"]))) for cell in cells}
