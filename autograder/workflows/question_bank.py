"""Writing a question bank for a Moodle quiz."""

from dataclasses import dataclass
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.campus.moodle.questions import Category
from autograder.exams.drawing import private_seed
from autograder.exams.private_files import refuse_public, write_private
from autograder.exams.question_bank import bank_xml, draw_bank
from autograder.model.course import Course, resolve_unit

USUAL_VARIANTS = 30


@dataclass(frozen=True)
class WrittenBank:
    path: Path
    units: list[str]
    categories: list[Category]
    seed: int


def write_question_bank(
    course: Course,
    typed_units: list[str],
    target: Path,
    variants: int = USUAL_VARIANTS,
    seed: int | None = None,
    progress: Progress = unreported,
) -> WrittenBank:
    """The bank of those units, or of the published ones. `target` may be a folder."""
    known = course.all_units()
    words = [word for text in typed_units for word in text.replace(",", " ").split()]
    named = {resolve_unit(word, known) for word in words}
    units = [unit for unit in known if unit in named] or course.published_units()
    if target.is_dir():
        target /= "banco.xml"
    elif target.suffix.lower() != ".xml":
        target = target.with_name(target.name + ".xml")
    refuse_public(course, target)
    seed = private_seed() if seed is None else seed
    categories = draw_bank(course, units, variants, seed, progress)
    if not categories:
        raise CourseError(f"No hay problemas ni preguntas de prueba en {', '.join(units)}.")
    (path,) = write_private(target.parent, {target.name: bank_xml(categories).encode()})
    return WrittenBank(path, units, categories, seed)
