"""What nbgrader_config.py gives to stock nbgrader, so that its commands leak nothing.

They are exporters because that is the one part of its converters that can stop them: a hook's
errors are only logged.
"""

from pathlib import Path
from typing import Any, NoReturn

from nbconvert.exporters import NotebookExporter
from nbgrader.converters.base import BaseConverter, NbGraderException
from nbgrader.utils import rmtree

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.build.building import require_built
from autograder.build.student_zip import Files, unit_folder
from autograder.model.course import Course


class AssignmentExporter(NotebookExporter):
    """Makes `generate_assignment` write our release of a unit, and not all its source folder."""

    def __init__(self, parent: BaseConverter, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        self._folders = parent.coursedir
        self._releases: dict[str, Files] = {}
        self._written: set[str] = set()
        course = Course(Path(self._folders.root).resolve())
        if not course.exists:  # some other folder of assignments, which only borrows our settings
            return
        try:
            units = course.usable().published_units(Path(path).name for path in parent.assignments)
            require_built(course, units)
        except CourseError as error:
            _refuse(parent, f"{error} Para repartir una unidad, usa «curso empaquetar».")
        self._releases = {unit: unit_folder(course, unit) for unit in units}

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **options: Any
    ) -> tuple[Any, dict[str, Any]]:
        unit, name = Path(filename).parts[-2:]
        if self._releases and unit not in self._written:
            self._replace_what_was_copied(unit)
        # This also enters the notebook's tests in the gradebook.
        converted, resources = super().from_filename(filename, resources, **options)
        if not self._releases:
            return converted, resources
        if name not in self._releases[unit]:
            raise CourseError(f"{name} no es un cuaderno del curso: sácalo de solutions/{unit}.")
        return self._releases[unit][name].decode("utf-8"), resources

    def _replace_what_was_copied(self, unit: str) -> None:
        release = Path(self._folders.format_path(self._folders.release_directory, ".", unit))
        if release.exists():
            rmtree(str(release))
        for name, content in self._releases[unit].items():
            write_atomically(release / name, content)
        self._written.add(unit)


class FeedbackExporter(NotebookExporter):
    """Stops `generate_feedback`, whose pages show the hidden tests."""

    def __init__(self, parent: BaseConverter, **options: Any) -> None:
        _refuse(
            parent,
            "Los informes de nbgrader muestran las pruebas ocultas: escribe los del curso con "
            "«curso calificar» y «curso exportar --nbgrader».",
        )


def _refuse(converter: BaseConverter, reason: str) -> NoReturn:
    converter.log.error(reason)
    raise NbGraderException(reason)
