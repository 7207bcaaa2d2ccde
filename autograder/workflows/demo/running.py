"""Taking the invented class through the same workflows as a real one. It can be repeated."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from autograder.base.files import write_atomically
from autograder.base.progress import Progress, unreported
from autograder.base.spreadsheets import csv_table
from autograder.campus.moodle.columns import MOODLE
from autograder.model.course import INSTALLED_ROOT, Course, resolve_unit
from autograder.model.exam import FILE_NAME as EXAM_FILE
from autograder.model.exam import Exam
from autograder.model.hand_mark import HandMark
from autograder.model.setting_values import FILE_NAME as SETTINGS_FILE
from autograder.model.settings import default_settings_text
from autograder.model.template import Template
from autograder.workflows import exporting
from autograder.workflows.campus_sheets import keep_sheet, note_uploaded
from autograder.workflows.demo.invented_class import (
    LAB_EXAM,
    PAPER_EXAM,
    SETTINGS,
    STUDENTS,
    WEEKS,
    exam_notebook,
    weekly_notebook,
)
from autograder.workflows.exam_dealing import ExamRequest, deal_exam
from autograder.workflows.exporting import Exported
from autograder.workflows.grading import grade
from autograder.workflows.grading_request import GradingRequest
from autograder.workflows.outside_marks import MarksRequest, import_marks
from autograder.workflows.recognising import FileKind, Recognised

_TASK = "Calificando la clase inventada"
_LEFT_TO_MARK = 4  # written answers of the last week, so that the marking page has work to show


@dataclass(frozen=True)
class Demo:
    aula: Aula
    last_unit: str
    exported: Exported


def run_demo(aula: Aula, isolation: str, progress: Progress) -> Demo:
    """Grade three weeks and a lab exam, import a paper exam, and export the final marks."""
    if aula.exists:
        aula.require()
    else:
        aula.check_place()
    course = Course(INSTALLED_ROOT)  # the invented mistakes are edits of its solutions
    files = aula.root / "entregas"
    class_list = files / "lista.csv"
    write_atomically(
        class_list, csv_table([("Nombre", "Correo"), *((s.name, s.email) for s in STUDENTS)])
    )
    if not (aula.root / SETTINGS_FILE).exists():
        write_atomically(aula.root / SETTINGS_FILE, SETTINGS + default_settings_text())

    def grade_folder(name: str) -> None:
        grade(GradingRequest(course, name, files / name, aula, [class_list], isolation))

    units = [resolve_unit(number, course.units()) for number in WEEKS]
    steps = len(units) + 1
    for week, unit in enumerate(units):
        progress(_TASK, week, steps)
        _hand_in_week(course, unit, week, files / unit)
        grade_folder(unit)
        _mark_written_answers(aula, unit, leave=_LEFT_TO_MARK if unit == units[-1] else 0)
    progress(_TASK, len(units), steps)
    _hand_in_exam(_dealt_exam(course, aula, class_list), files / LAB_EXAM)
    grade_folder(LAB_EXAM)
    progress(_TASK, steps, steps)
    paper = files / f"{PAPER_EXAM}.csv"
    rows = ((student.name, student.paper_mark) for student in STUDENTS)
    write_atomically(paper, csv_table([("Nombre", "Nota"), *rows]))
    import_marks(aula, MarksRequest(PAPER_EXAM, paper))
    _invent_campus(aula, units, files)
    return Demo(aula, units[-1], exporting.export(aula))


def demo_news(demo: Demo) -> Iterator[str | Path]:
    results, option = demo.aula.results(), f"--aula {demo.aula.root}"
    yield "Para ver la última semana, abre:"
    yield results / demo.last_unit / "clase.html"
    yield "Para seguir con esta clase inventada:"
    yield f"  curso revisar {demo.last_unit} {option}"
    yield f"  curso historial {STUDENTS[1].email} {option}"


def _hand_in_week(course: Course, unit: str, week: int, folder: Path) -> None:
    template = Template.read(unit, course.solution(unit), course.assignment(unit))
    for student in STUDENTS:
        if week < len(student.skill):
            notebook = weekly_notebook(student, week, template)
            write_atomically(folder / f"{student.email}.ipynb", notebook)


def _mark_written_answers(aula: Aula, unit: str, leave: int) -> None:
    with open_marks(aula, unit) as marks:
        works = marks.works()
        for index, work in enumerate(works[: len(works) - leave]):
            for item in marks.template.items:
                if item.written and work.answers[item.name].score is None:
                    points = item.points / 2 if index % 3 else item.points
                    marks.put(work.student.id, item, HandMark(points, by="Docente inventada"))


def _invent_campus(aula: Aula, units: list[str], folder: Path) -> None:
    """All is uploaded but the last week, which has a Moodle sheet to try the upload with."""
    columns = ("identifier", "name", "email", "grade", "maximum", "graded_at")
    rows = [
        (f"Participante{number}", student.name, student.email, "", "10,00", "")
        for number, student in enumerate(STUDENTS, 1)
    ]
    sheet = folder / f"Calificaciones-{units[-1]}.csv"
    write_atomically(sheet, csv_table([[MOODLE[column][1] for column in columns], *rows]))
    keep_sheet(aula, units[-1], Recognised(sheet, FileKind.MOODLE_SHEET))
    for name in (*units[:-1], LAB_EXAM):
        note_uploaded(aula, name)


def _dealt_exam(course: Course, aula: Aula, class_list: Path) -> Exam:
    if LAB_EXAM in aula.exams():
        return Exam.read(aula.exam_folder(LAB_EXAM) / EXAM_FILE)
    request = ExamRequest(course, aula, LAB_EXAM, WEEKS, [class_list], minutes=60, spares=0, seed=1)
    return deal_exam(request, unreported).exam


def _hand_in_exam(exam: Exam, folder: Path) -> None:
    students = {student.name: student for student in STUDENTS if student.sits_exams}
    for copy in exam.copies:
        if student := students.get(copy.name):
            write_atomically(folder / f"{copy.file}.ipynb", exam_notebook(student, exam, copy))
