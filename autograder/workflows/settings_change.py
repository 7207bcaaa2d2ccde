"""Trying other settings on the marks, and saving them."""

from dataclasses import dataclass, field

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.base.output import save
from autograder.model.course import Course
from autograder.model.people import with_ids
from autograder.model.setting_values import FILE_NAME, read_text
from autograder.model.settings import default_settings_text, load_settings, parse_settings
from autograder.model.students import Student
from autograder.model.term import FinalMark, Term
from autograder.workflows.term import TermReader


@dataclass(frozen=True)
class MarkChange:
    student: Student
    unit: str | None  # None for the final mark
    before: float | None
    after: float | None


@dataclass(frozen=True)
class Effect:
    changes: list[MarkChange] = field(default_factory=list)
    passed_before: int = 0
    passed_after: int = 0
    left_without: list[FinalMark] = field(default_factory=list)  # they had a final mark
    is_comparable: bool = True  # not if the saved settings are wrong, and give no marks


def saved_text(aula: Aula) -> str:
    return read_text(aula.root / FILE_NAME) or default_settings_text()


def effect_of(aula: Aula, course: Course, proposed: str) -> Effect:
    """Which marks would change. Wrong settings raise the error that an export would."""
    if not aula.exists:
        parse_settings(proposed, course.units())
        return Effect()
    reader = TermReader(aula, proposed)
    after = reader.term()
    try:
        reader.settings = with_ids(load_settings(aula.root), reader.people)
        before = reader.term()
    except CourseError:
        return Effect(passed_after=after.passed, is_comparable=False)
    old, new = _grades(before), _grades(after)
    students = {final.student.id: final.student for final in (*before.finals, *after.finals)}
    changes = [
        MarkChange(students[who], unit, old.get((who, unit)), new.get((who, unit)))
        for who, unit in old | new
        if old.get((who, unit)) != new.get((who, unit))
    ]
    left_without = [
        final
        for final in after.finals
        if final.grade is None and old.get((final.student.id, None)) is not None
    ]
    return Effect(changes, before.passed, after.passed, left_without)


def save_settings(aula: Aula, course: Course, started_from: str, proposed: str) -> None:
    """Save right settings, unless the file has changed since it read `started_from`."""
    effect_of(aula, course, proposed)
    if not aula.exists:
        aula.check_place()
        aula.create(course)
    with aula.locked("resultados"):
        if saved_text(aula) not in (started_from, proposed):
            raise CourseError(
                f"{FILE_NAME} ha cambiado desde que abriste esta página, y no se ha guardado nada. "
                "Abre otra vez los ajustes y repite tu cambio."
            )
        save(aula.root / FILE_NAME, proposed)


def _grades(term: Term) -> dict[tuple[str, str | None], float | None]:
    """By student and unit."""
    grades: dict[tuple[str, str | None], float | None] = {}
    for final in term.finals:
        for unit, marks in term.marks.items():
            for record in final.records:
                if record.id in marks and marks[record.id].grade is not None:
                    grades[final.student.id, unit] = marks[record.id].grade
        grades[final.student.id, None] = final.grade
    return grades
