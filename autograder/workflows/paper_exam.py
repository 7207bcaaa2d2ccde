"""Writing an exam to print, and its key."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.exams.drawing import private_seed
from autograder.exams.paper import deal, read_syllabus
from autograder.exams.paper_points import share_points
from autograder.exams.private_files import refuse_public, write_private
from autograder.exams.problem_sheets import PaperExam, key_page, sheets_page
from autograder.intake.class_list import read_class_list
from autograder.model.course import Course
from autograder.model.students import Student

MOST_SHEETS = 1000
USUAL_COPIES = 30
USUAL_TITLE = "Hoja de problemas"
_STEPS = 3


@dataclass(frozen=True)
class PaperRequest:
    folder: Path
    topics: list[str] = field(default_factory=list)  # units and kinds of problem, as typed
    questions: int | None = None
    title: str = USUAL_TITLE
    date: str = ""
    points: str = "10"  # as typed: the total, or those of each problem
    class_list: Path | None = None
    copies: int = USUAL_COPIES  # if there is no list
    versions: int | None = None  # None gives each student their own
    seed: int | None = None


@dataclass(frozen=True)
class WrittenPaperExam:
    exam: PaperExam
    sheets: Path
    key: Path


def write_paper_exam(
    course: Course, request: PaperRequest, progress: Progress = unreported
) -> WrittenPaperExam:
    refuse_public(course, request.folder)
    syllabus = read_syllabus(course, request.topics, request.questions)
    students = _students(request)
    versions = len(students) if request.versions is None else request.versions
    if versions < 1:
        raise CourseError(f"Hace falta al menos un modelo, y has pedido {versions}.")
    seed = private_seed() if request.seed is None else request.seed
    points = share_points(request.points, deal(1, syllabus, seed)[0])  # a slip shows at once
    progress("Sorteando los problemas", 1, _STEPS)
    papers = deal(min(versions, len(students)), syllabus, seed)
    byline = course.settings.byline
    exam = PaperExam(papers, students, points, request.title, request.date, byline, seed)
    progress("Escribiendo las hojas", 2, _STEPS)
    pages = {"hojas.html": sheets_page(exam).encode()}
    progress("Escribiendo la clave", 3, _STEPS)
    pages["clave.html"] = key_page(exam).encode()
    return WrittenPaperExam(exam, *write_private(request.folder, pages))


def _students(request: PaperRequest) -> list[Student]:
    listed = read_class_list(request.class_list) if request.class_list else []
    count = len(listed) if request.class_list else request.copies
    if not 1 <= count <= MOST_SHEETS:
        raise CourseError(f"Se pueden hacer de 1 a {MOST_SHEETS} hojas, y has pedido {count}.")
    return [row.facts for row in listed] or [Student("")] * count
