"""The files of an aula. Each change is one rename or one transaction."""

import json
import os
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from importlib.resources import files as package_files
from pathlib import Path
from typing import Any, Literal

from autograder.aula.gradebook import UnitBook, create_gradebook, is_current, open_book
from autograder.aula.handed_in import HandedIn
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.course import INSTALLED_ROOT, Course, exercises_name
from autograder.model.template import Template

VERSION = 3
_UNIT_FILES = (
    "notas.xlsx",
    "notas.csv",
    "clase.html",
    "coincidencias.html",
    "moodle-informes.zip",
    "informes/*.html",
    "retenidos/*.html",
)
# What is written only when asked for, and does harm if it is used once the marks have changed.
_UNIT_UPLOADS = ("moodle-calificaciones.csv", "canvas-calificaciones.csv")
_FINAL_MARKS = ("moodle-libro.csv", "notas-finales.csv", "notas-finales.xlsx", "resumenes/*.html")
_OF_ALL_UNITS = ("canvas-calificaciones.csv", "seguimiento.html")


@dataclass(frozen=True)
class Aula:
    root: Path

    @property
    def exists(self) -> bool:
        return (self.root / "aula.json").exists()

    @property
    def gradebook(self) -> Path:
        return self.root / "gradebook.db"

    def results(self, unit: str = "") -> Path:
        return self.root / "resultados" / unit

    def require(self) -> None:
        """Refuse what is not an aula, and bring one of an earlier format up to date."""
        if not self.exists:
            raise CourseError(f"No hay un aula en «{self.root}»: se crea con «curso calificar».")
        version = self._facts()["version"]
        if version > VERSION:
            raise CourseError(f"«{self.root}» es de una versión más reciente: actualiza el curso.")
        if version > 1 and self.units() and not self.gradebook.exists():
            raise CourseError(
                f"Falta «{self.gradebook}», con las notas: recupéralo de una copia, y repite "
                "«curso calificar» en cada unidad para que entren las entregas posteriores."
            )
        if version == VERSION and self.gradebook.exists() and not is_current(self.gradebook):
            version = 2  # the gradebook was restored from an older copy
        if version < VERSION:
            from autograder.aula import migration  # slow, as it loads the students' library

            with self.locked("notas"):
                templates = [self.template(unit) for unit in self.units()]
                migration.migrate(self.root, version, templates)
                self._write_facts(self._facts() | {"version": VERSION})
                migration.tidy(self.root)

    def check_place(self) -> None:
        """Refuse a place for a new aula from which marks could reach students or git."""
        root = self.root.resolve()
        if root.is_file():
            raise CourseError(f"«{self.root}» es un archivo, y el aula debe ser una carpeta.")
        course = Course.around(root)
        if course and any(map(root.is_relative_to, (course.released, course.solutions))):
            raise CourseError(
                f"El aula no puede ir dentro de course/ ni de solutions/, que se reparten o se "
                f"publican: usa --aula «{course.root / 'aula'}»."
            )
        if any((root / name).exists() for name in ("gradebook.db", "nbgrader_config.py", ".git")):
            raise CourseError(f"«{self.root}» ya es otra cosa: elige una carpeta nueva con --aula.")

    def create(self, course: Course) -> None:
        """Make the aula if need be, and note that `course` is the one that grades it."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        ignored = self.root / ".gitignore"
        rules = ignored.read_bytes().splitlines() if ignored.exists() else []
        if b"*" not in rules:
            write_atomically(ignored, b"\n".join([*rules, b"*", b""]))
        places = []
        if course.root != INSTALLED_ROOT:
            places = [str(course.root)]
            with suppress(ValueError):  # on another drive
                places.insert(0, Path(os.path.relpath(course.root, self.root.resolve())).as_posix())
        self._write_facts({"version": VERSION, "course": places})
        create_gradebook(self.gradebook)
        config = package_files(__package__) / "nbgrader_config.txt"
        write_atomically(self.root / "nbgrader_config.py", config.read_bytes())

    def course(self) -> Course | None:
        """The course that it was graded with, if that is known and is still there."""
        places = self._facts().get("course")
        if places == []:
            return Course(INSTALLED_ROOT)
        # Relative to the aula first, as the two are often copied or moved together.
        courses = (Course((self.root / place).resolve()) for place in places or ())
        return next((course for course in courses if course.exists), None)

    @property
    def uses_a_copy(self) -> bool:
        return bool(self._facts().get("course"))

    def _facts(self) -> dict[str, Any]:
        return json.loads((self.root / "aula.json").read_bytes())

    def _write_facts(self, facts: dict[str, Any]) -> None:
        write_atomically(self.root / "aula.json", json.dumps(facts))

    def locked(self, what: Literal["notas", "resultados"]) -> AbstractContextManager[object]:
        from filelock import FileLock, Timeout  # slow to import

        try:
            return FileLock(self.root / f".cerrojo-{what}").acquire(timeout=0)
        except Timeout:
            raise CourseError(
                f"Otra orden está usando «{self.root}»: espera a que termine."
            ) from None

    def units(self) -> list[str]:
        folders = (path.name for path in self.root.glob("release/*"))
        return sorted(unit for unit in folders if self._template_paths(unit)[1].exists())

    def exams(self) -> list[str]:
        """The names of the lab exams that have been dealt; `units` has those already graded."""
        return sorted(path.parent.name for path in self.root.glob("examenes/[!.]*/examen.json"))

    def exam_folder(self, name: str) -> Path:
        return self.root / "examenes" / name

    def template(self, unit: str) -> Template:
        return Template.read(unit, *self._template_paths(unit))

    def keep_template(self, template: Template) -> None:
        notebooks = template.source, template.released
        for notebook, path in zip(notebooks, self._template_paths(template.unit), strict=True):
            write_atomically(path, json.dumps(notebook, ensure_ascii=False, indent=1) + "\n")

    def _template_paths(self, unit: str) -> tuple[Path, Path]:
        relative = Path(unit, exercises_name(unit))
        return self.root / "source" / relative, self.root / "release" / relative

    def book(self, unit: str) -> AbstractContextManager[UnitBook]:
        return open_book(self.gradebook, self.template(unit))

    def handed_in(self, unit: str, student: str) -> HandedIn:
        return HandedIn(self.root, unit, student)

    def discard_final_marks(self) -> None:
        _discard(self.results(), _FINAL_MARKS)

    def discard_uploads(self, unit: str) -> None:
        """Remove the uploads and the term's files, which a change in `unit` leaves out of date."""
        _discard(self.results(unit), _UNIT_UPLOADS)
        _discard(self.results(), _FINAL_MARKS + _OF_ALL_UNITS)

    def discard_results(self, unit: str) -> None:
        """Remove all that was exported for `unit`, now that it is out of date."""
        self.discard_uploads(unit)
        _discard(self.results(unit), _UNIT_FILES)


def _discard(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        with suppress(OSError):  # open in Excel: a mark must still be saved
            path.unlink()
