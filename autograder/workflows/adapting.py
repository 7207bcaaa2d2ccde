"""Building a lecturer's copy of the course, and bringing it up to date."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.build import building, layout, links, outline, updating
from autograder.exams.rehearsal import outdated_rehearsals, write_rehearsals
from autograder.model import edition
from autograder.model.course import INSTALLED_ROOT, Course, resolve_unit


@dataclass(frozen=True)
class BuildReport:
    changed: list[Path]  # written, or removed
    proved: list[str]
    warnings: list[str]


def editable_course() -> Course:
    """The copy or checkout that the current folder is in."""
    course = Course.here()
    if course is None or course.is_installed_copy:
        raise CourseError(
            "Aquí no hay un curso que editar: entra en tu copia, o créala con «curso iniciar»."
        )
    return course.usable()


def build_course(
    course: Course, typed: Sequence[str] = (), force: bool = False, progress: Progress = unreported
) -> BuildReport:
    """Build the units typed, or all. With `force`, what has not changed is run too."""
    return _build(course, _folders(course, typed), course.texts() if force else (), progress)


def outdated_files(course: Course, typed: Sequence[str] = ()) -> list[Path]:
    """What `build_course` would change or prove."""
    return building.stale(course, _folders(course, typed)) + list(outdated_rehearsals(course))


def update_copy(copy: Course) -> updating.Update:
    """Renew the copy's sources from the installed course. `rebuild_copy` comes next."""
    return updating.update(copy, Course(INSTALLED_ROOT))


def rebuild_copy(
    copy: Course, update: updating.Update, progress: Progress = unreported
) -> BuildReport:
    """Build an updated copy. The lecturer's own notebooks have yet to run with a new library."""
    force = []
    if any(name.startswith(updating.LIBRARY) for name in update.renewed):
        ours, theirs = edition.of_files(Course(INSTALLED_ROOT)), edition.of_files(copy)
        force = [copy.root / name for name in theirs if theirs[name] != ours.get(name)]
    return _build(copy, None, force, progress)


def _folders(course: Course, typed: Sequence[str]) -> list[str] | None:
    """The folders of solutions/ that were typed; None for all."""
    known = {course.folder_of(text) for text in course.texts()}
    alone = [
        path for path in layout.notebooks_without_text(course) if path.parent != course.solutions
    ]
    alone = [path for path in alone if path.parent.name not in known]
    names = sorted({*known, *(path.parent.name for path in alone)} - {""})
    folders = [resolve_unit(word, names) for word in typed] or None
    for path in alone:
        if folders is None or path.parent.name in folders:
            raise CourseError(
                f"En solutions/{path.parent.name} hay un cuaderno, {path.name}, sin su texto .py. "
                f"Saca esa carpeta de solutions/ y ejecuta «curso nueva {path.parent.name} --desde "
                "CUADERNO»."
            )
    return folders


def _build(
    course: Course, folders: list[str] | None, force: Collection[Path], progress: Progress
) -> BuildReport:
    rehearsals = write_rehearsals(course)
    built = building.build(course, folders, force, progress)
    warnings = [
        f"Un .ipynb no coincidía con su .py, que es posterior y es el que vale. Queda en {backup}."
        for backup in built.set_aside
    ]
    return BuildReport(built.changed + rehearsals, built.proved, warnings + course_warnings(course))


def course_warnings(course: Course) -> list[str]:
    """What does not stop a build, but that the lecturer would want to know."""
    warnings = [
        f"La unidad {unit} va antes de lo que necesita: {', '.join(needed)}."
        for unit, needed in outline.taught_too_soon(outline.read_outline(course)).items()
    ]
    warnings += [
        f"{path.relative_to(course.root).as_posix()} no tiene un .py, y no se construye ni reparte."
        for path in layout.notebooks_without_text(course)
    ]
    return warnings + [
        f"En {notebook}, el enlace a «{target}» no lleva a nada."
        for notebook, target in links.dead_links(course)
    ]
