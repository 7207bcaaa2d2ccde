"""What a lecturer asks to have graded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.model.course import Course, find_unit, resolve_unit
from autograder.workflows.places import course_for


@dataclass(frozen=True)
class GradingRequest:
    course: Course
    unit: str
    source: Path | None  # a download, a folder or a file; None grades again what the aula has
    aula: Aula
    class_lists: Sequence[Path] = ()
    isolation: str = ""
    students: Sequence[str] = ()  # whose the source is, if its name does not say
    accept_changes: bool = False  # let changed tests lower the marks that were listed

    @property
    def source_name(self) -> str:
        return self.source.absolute().name if self.source else ""


def course_and_unit(aula: Aula, typed: str, copy: Path | None = None) -> tuple[Course, str]:
    """The course that grades this aula, or the copy chosen, and the unit or exam typed.

    It also refuses an aula that cannot be opened, or made in that place.
    """
    if aula.exists:
        aula.require()
    else:
        aula.check_place()
    course = course_for(aula, copy).usable()
    if not aula.exams() and typed[:1].isalpha() and not find_unit(typed, course.units()):
        raise CourseError(
            f"«{typed}» no es una unidad, y en «{aula.root}» no hay ningún examen. Un examen se "
            "califica en el aula en la que se sorteó: si es otra, indícala con --aula. Las "
            f"unidades son {', '.join(course.units())}."
        )
    return course, resolve_unit(typed, [*course.units(), *aula.exams()])
