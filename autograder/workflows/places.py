"""Which aula and which course a command means, wherever it is run from."""

from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.model import edition, stamp
from autograder.model.course import INSTALLED_ROOT, Course, resolve_unit
from autograder.workflows.known_copies import KnownCopy, known_copies


def locate_aula(typed: Path) -> Path:
    """The aula meant by `--aula`.

    If none is given it is ./aula, unless the command runs inside an aula, inside a course's own
    folders, or just above a copy that has one.
    """
    here = Path.cwd().resolve()
    if typed != Path("aula") or (typed / "aula.json").exists():
        return typed
    for folder in (here, *here.parents):
        if (folder / "aula.json").exists():
            return folder
    course = Course.around(here)
    inside = course and any(map(here.is_relative_to, (course.released, course.solutions)))
    if course and inside:
        return course.root / "aula"
    below = [copy / "aula" for copy in copies_below() if (copy / "aula" / "aula.json").exists()]
    return below[0] if len(below) == 1 else typed


def graded_aula(root: Path) -> Aula:
    aula = Aula(root)
    aula.require()
    if not aula.units():
        raise CourseError(f"En «{root}» no se ha calificado nada: usa antes «curso calificar».")
    return aula


def graded_unit(aula: Aula, typed: str) -> str:
    """The graded unit that was typed, or the last one if none was."""
    try:
        return resolve_unit(typed, aula.units()) if typed else _last_unit(aula)
    except CourseError:
        graded = ", ".join(aula.units())
        raise CourseError(f"«{typed}» no es una unidad calificada; lo están: {graded}.") from None


def _last_unit(aula: Aula) -> str:
    """The last weekly unit, unless an exam has been graded since the newest of them began."""
    units, exams = aula.units(), aula.exams()
    newest = max(units, key=lambda unit: (aula.root / "release" / unit).stat().st_mtime)
    return newest if newest in exams else [unit for unit in units if unit not in exams][-1]


def copies_below() -> list[Path]:
    """The copies of the course in the current folder, which a lecturer may forget to enter."""
    if Course.here():
        return []
    return sorted(path.parent for path in Path().glob(f"*/{edition.FILE_NAME}"))


def course_for(aula: Aula, chosen: Path | None) -> Course:
    """The course that grades this aula. Another must be chosen, as it regrades everybody."""
    here = Course.here() or Course(INSTALLED_ROOT)
    if chosen:
        if course := Course.around(chosen.resolve()):
            return course
        raise CourseError(f"«{chosen}» no es una copia del curso, con solutions/ y course/.")
    own = aula.course() if aula.exists else None
    if not aula.exists or not aula.units():  # a renewed aula has no units, but knows its copy
        return own if own and here.root == INSTALLED_ROOT else here
    if own and here.root in (own.root, INSTALLED_ROOT):
        return own
    if own is None and _graded_with(aula, here):
        return here
    was = "otra copia del curso" if own is None else f"«{own.root}»"
    if own and own.root == INSTALLED_ROOT:
        was = "el curso original"
    raise CourseError(
        f"«{aula.root}» se calificó con {was}. Ejecuta la orden desde allí o, para calificarla "
        "desde ahora con otra copia, añade --curso y su carpeta."
    )


def unused_copy(aula: Aula, course: Course) -> KnownCopy | None:
    """The lecturer's own copy, if a new aula is about to be graded with the original instead."""
    if course.root != INSTALLED_ROOT or aula.units():
        return None
    below = (KnownCopy(copy, None) for copy in copies_below())
    return next(below, None) or next(iter(known_copies()), None)


def _graded_with(aula: Aula, course: Course) -> bool:
    """Whether it seems to have graded an aula that does not say, or whose course has moved."""
    if course.root != INSTALLED_ROOT and aula.root.resolve().is_relative_to(course.root):
        return True
    if aula.uses_a_copy:  # its checks may have been edited, which the notebooks do not show
        return False
    for unit in set(aula.units()) - set(aula.exams()):
        source, text = aula.template(unit).source, course.solution(unit).with_suffix(".py")
        same = text.exists() and stamp.is_built_from(source, text)
        original = edition.first_edition().get(text.relative_to(course.root).as_posix())
        unedited = source["metadata"].get(stamp.KEY, {}).get("texto") == original
        if not same and not (unedited and course.root == INSTALLED_ROOT):
            return False
    return True
