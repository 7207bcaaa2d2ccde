"""Writing the whole course for Moodle: a section for each week, in one file to restore."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.imported_marks import load_imported
from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.build.building import require_built
from autograder.build.outline import UnitOutline, read_outline
from autograder.campus.moodle.activities import Assignment, Download, Draw, Quiz, Week
from autograder.campus.moodle.backup import course_backup
from autograder.campus.moodle.questions import Category
from autograder.exams.drawing import private_seed
from autograder.exams.private_files import refuse_public, write_private
from autograder.exams.question_bank import CONCEPTS, draw_bank
from autograder.model.course import Course, exercises_name, unit_number
from autograder.model.setting_values import FILE_NAME
from autograder.model.settings import Settings, UnitSettings, load_settings, write_default_settings
from autograder.workflows.packaging import zip_content, zip_name
from autograder.workflows.question_bank import USUAL_VARIANTS

TIME_TO_WORK = timedelta(days=7)
_PROBLEM_POINTS, _CONCEPT_POINTS = 3, 1
_CONCEPTS_PER_QUIZ = 2
_PERCENT = 100

_HOW_TO_START = (
    "<p>Extrae el zip siempre en el mismo sitio, abre <b>empezar.ipynb</b> en JupyterLab y ejecuta "
    "su celda. Si es la primera vez, empieza por <b>LEEME.md</b>.</p>"
)
_HOW_TO_HAND_IN = (
    "<p>Guarda y sube tu cuaderno <b>{}</b>. Si has contestado a mano la pregunta escrita, sube "
    "también su foto.</p>"
)
_QUIZ_RULES = (
    "<p>Tienes un solo intento. Ten a mano papel y calculadora. Verás tu nota y las soluciones "
    "cuando se cierre el cuestionario.</p>"
)


@dataclass(frozen=True)
class WrittenCourse:
    path: Path
    weeks: list[Week]
    settings: Settings
    settings_file: Path
    seed: int


def write_moodle_course(
    course: Course,
    aula: Aula,
    typed_units: Sequence[str],
    target: Path,
    variants: int = USUAL_VARIANTS,
    seed: int | None = None,
    progress: Progress = unreported,
) -> WrittenCourse:
    """The backup of those units, or of the published ones. `target` may be a folder.

    The aula gives the dates and the scale. If there is none it is made, to have where to set them.
    """
    words = [word for text in typed_units for word in text.replace(",", " ").split()]
    units = course.published_units(words)
    if not units:
        raise CourseError("No hay ninguna unidad entre las «publicadas» de curso.toml.")
    if target.is_dir():
        target /= "curso.mbz"
    elif target.suffix.lower() != ".mbz":
        target = target.with_name(target.name + ".mbz")
    refuse_public(course, target)
    require_built(course, units)
    settings, outline = _settings(aula, course), read_outline(course)
    seed = private_seed() if seed is None else seed
    bank = draw_bank(course, units, variants, seed, progress)
    weeks = []
    for done, unit in enumerate(units, 1):
        categories = [category for category in bank if category.unit == unit]
        weeks.append(_week(course, outline[unit], categories, settings))
        progress("Preparando las semanas", done, len(units))
    backup = course_backup(course.settings.title, weeks, settings)
    (path,) = write_private(target.parent, {target.name: backup})
    return WrittenCourse(path, weeks, settings, aula.root / FILE_NAME, seed)


def _settings(aula: Aula, course: Course) -> Settings:
    if not aula.exists:
        aula.check_place()
        aula.create(course)
    aula.require()
    write_default_settings(aula.root)
    others = [*aula.units(), *aula.exams(), *load_imported(aula.root).marks]
    return load_settings(aula.root, list(dict.fromkeys([*course.all_units(), *others])))


def _week(course: Course, unit: UnitOutline, bank: list[Category], settings: Settings) -> Week:
    """A week opens by its deadline. One that has none waits hidden, unless it is the first."""
    section = course.all_units().index(unit.name) + 1
    of_unit = settings.of_unit(unit.name)
    deadlines = _deadlines(of_unit)
    opens = (deadlines[0] - TIME_TO_WORK).replace(hour=0, minute=0, second=0) if deadlines else None
    hidden = not opens and section > 1
    download = Download(
        name=f"Cuadernos {unit.name}",
        description=_HOW_TO_START,
        hidden=hidden,
        opens=opens,
        file_name=zip_name([unit.name]),
        content=zip_content(course, [unit.name]),
    )
    assignment = Assignment(
        name=f"Ejercicios {unit.name}",  # it names the downloads, which then show their unit
        description=_HOW_TO_HAND_IN.format(html.escape(exercises_name(unit.name))),
        hidden=hidden,
        opens=opens,
        due=of_unit.deadline,
        maximum=int(settings.highest) if settings.highest % 1 == 0 else _PERCENT,
    )
    quiz = Quiz(
        name=f"Cuestionario {unit_number(unit.name)}",
        description=_QUIZ_RULES,
        hidden=True,
        opens=opens,
        closes=deadlines[-1] if deadlines else None,
        maximum=_quiz_maximum(settings),
        draws=list(map(_draw, bank)),
    )
    return Week(
        unit.name,
        section,
        unit.title,
        download,
        assignment if unit.has_exercises else None,
        quiz if bank else None,
    )


def _deadlines(of_unit: UnitSettings) -> list[datetime]:
    """The class's and each group's, from the earliest."""
    return sorted(filter(None, (of_unit.deadline, *of_unit.group_deadlines.values())))


def _quiz_maximum(settings: Settings) -> float:
    """Moodle's marks are proportional to the points, and must not pass for those of another scale.

    Out of 100, `curso notas` asks for --sobre and converts them.
    """
    is_proportional = settings.lowest == 0 and not settings.passing_share
    return settings.highest if is_proportional else _PERCENT


def _draw(category: Category) -> Draw:
    if category.name == CONCEPTS:
        return Draw(category, min(_CONCEPTS_PER_QUIZ, len(category.questions)), _CONCEPT_POINTS)
    return Draw(category, 1, _PROBLEM_POINTS)
