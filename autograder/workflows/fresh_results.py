"""Keeping resultados/ current in a process that stays open, at no cost while nothing changes."""

from autograder.aula.folder import Aula
from autograder.model.course_settings import FILE_NAME as COURSE_SETTINGS
from autograder.workflows.exporting import Skipped, refresh

_SOURCES = (
    "gradebook.db",
    "*.json",
    "*.toml",
    "notas/*",
    "resultados/*/*.html",
    "resultados/*.html",
)


class FreshResults:
    def __init__(self, aula: Aula) -> None:
        self._aula = aula
        self._checked: list[tuple[str, int]] | None = None  # the files, at the last refresh

    def refresh(self) -> list[Skipped]:
        """As `exporting.refresh`, which takes a second to find a large aula up to date."""
        files = self._files()  # taken first, as a mark may be saved during the refresh
        if files == self._checked:
            return []
        skipped = refresh(self._aula)
        self._checked = None if skipped else files
        return skipped

    def _files(self) -> list[tuple[str, int]]:
        """When each was last written. The pages count too, since marking removes them."""
        paths = [path for pattern in _SOURCES for path in self._aula.root.glob(pattern)]
        if course := self._aula.course():
            paths += course.root.glob(COURSE_SETTINGS)
        return sorted((str(path), path.stat().st_mtime_ns) for path in paths)
