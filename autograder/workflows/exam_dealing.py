"""Dealing a lab exam into an aula."""

import math
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.imported_marks import load_imported
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically, zipped
from autograder.base.progress import Progress
from autograder.base.spreadsheets import csv_table
from autograder.exams import dealing, wording, written_question
from autograder.exams.drawing import private_seed
from autograder.exams.families import Family, read_families
from autograder.exams.rehearsal import rehearsal
from autograder.intake.class_list import read_class_list
from autograder.intake.directory import Directory
from autograder.intake.enrolment import enrol
from autograder.model.course import Course, exam_name, find_unit
from autograder.model.exam import FILE_NAME, Exam
from autograder.model.people import withdrawn_ids
from autograder.model.roster import Roster, record_for
from autograder.model.students import Student

MOST_COPIES = 2000
USUAL_MINUTES = 90
USUAL_SPARES = 5
USUAL_QUESTION_POINTS = 2
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_QUARTER_HOUR = 15


@dataclass(frozen=True)
class ExamRequest:
    course: Course
    aula: Aula
    name: str
    topics: Sequence[str] = ()  # units, and families that must be in; none means every unit
    class_lists: Sequence[Path] = ()
    minutes: int | None = None
    tasks: int | None = None  # how many; if not given, as many as fit in the time
    title: str = ""
    date: str = ""
    spares: int | None = None
    question: str = ""  # Markdown, with its model answer and rubric if it has them
    question_points: float = USUAL_QUESTION_POINTS
    seed: int | None = None


@dataclass(frozen=True)
class DealtExam:
    exam: Exam
    folder: Path
    families: list[Family]
    minutes: int  # as the notebooks announce it
    estimated_minutes: int

    @property
    def notebooks(self) -> Path:
        return self.folder / "cuadernos"

    @property
    def keys(self) -> Path:
        return self.folder / "clave"

    @property
    def archive(self) -> Path:
        return self.folder / f"{self.exam.name}-cuadernos.zip"

    @property
    def table(self) -> Path:
        return self.folder / "reparto.csv"

    @property
    def rehearsal(self) -> Path:
        return self.folder / "ensayo.ipynb"


def deal_exam(request: ExamRequest, progress: Progress) -> DealtExam:
    """Write the exam in aula/examenes/NAME/, whole or not at all, and enrol the list."""
    aula = request.aula
    if aula.exists:
        aula.require()
    else:
        aula.check_place()
    name = _free_name(request)
    _refuse_impossible_numbers(request)
    offered, required = _families(request)
    sitting, estimate = _sitting(request, name, offered, required)
    roster_before, roster = Roster.load(aula.root), Roster.load(aula.root)
    listed = _enrolled(roster, name, request.class_lists)
    withdrawn = withdrawn_ids(aula.root, roster.people())
    students = [student for student in listed if student.id not in withdrawn]
    spares = USUAL_SPARES if request.spares is None else request.spares
    if not 1 <= len(students) + spares <= MOST_COPIES:
        raise CourseError(f"Un examen tiene de 1 a {MOST_COPIES} cuadernos.")
    exam = dealing.deal(sitting, students, spares, progress)
    dealt = DealtExam(exam, aula.exam_folder(name), sitting.families, sitting.minutes, estimate)
    # All the families of those units, so that the rehearsal does not tell which were drawn.
    units = {family.unit for family in (*offered, *required)}
    files = _files(dealt, read_families(request.course, units), progress)
    if not aula.exists:  # only now, so that a refusal leaves nothing behind
        aula.create(request.course)
    with aula.locked("notas"):
        if Roster.load(aula.root).students != roster_before.students:
            raise CourseError("Otra orden acaba de cambiar la lista del aula: repite esta.")
        _free_name(request)
        roster.save(aula.root)
        _write_folder(dealt.folder, files)
    return dealt


def _free_name(request: ExamRequest) -> str:
    name, aula = exam_name(request.name), request.aula
    if not _NAME.fullmatch(name):
        raise CourseError(
            f"«{request.name}» no sirve como nombre de un examen: debe empezar por una letra y "
            "tener hasta 40 letras, cifras y guiones. Va antes que las unidades, como en «curso "
            "examen parcial 03 04»."
        )
    if aula.exam_folder(name).exists() or name in aula.units():
        raise CourseError(
            f"Ya hay un examen «{name}» en «{aula.exam_folder(name)}», y no se toca: sin él no "
            "se podrían calificar sus cuadernos. Elige otro nombre."
        )
    if name in load_imported(aula.root).marks:
        raise CourseError(f"«{name}» ya es el nombre de unas notas importadas: elige otro.")
    return name


def _refuse_impossible_numbers(request: ExamRequest) -> None:
    if not request.class_lists and request.spares is None:
        raise CourseError(
            "Falta saber para quién es: añade --lista con la lista de clase, o --reservas con el "
            "número de cuadernos sin nombre."
        )
    if request.spares is not None and request.spares < 0:
        raise CourseError("El número de reservas no puede ser negativo.")
    if any(number is not None and number < 1 for number in (request.minutes, request.tasks)):
        raise CourseError("Los minutos y el número de ejercicios deben ser mayores que 0.")
    if not 0 < request.question_points <= dealing.POINTS - 1:
        raise CourseError(f"La pregunta escrita vale más de 0 y hasta {dealing.POINTS - 1} puntos.")


def _families(request: ExamRequest) -> tuple[list[Family], list[Family]]:
    """Those of the units named, and those named themselves."""
    course = request.course
    words = [word for text in request.topics for word in text.replace(",", " ").split()]
    families = read_families(course, course.published_units())
    required = [family for family in families if family.name in words]
    typed_units = [word for word in words if all(word != family.name for family in required)]
    if unknown := [word for word in typed_units if not find_unit(word, course.all_units())]:
        raise CourseError(
            f"«{unknown[0]}» no es una unidad ni una familia. Las unidades son "
            f"{', '.join(course.all_units())}; las familias, {', '.join(f.name for f in families)}."
        )
    units = course.published_units(typed_units) if typed_units or not words else []
    for unit in units if typed_units else ():
        if all(family.unit != unit for family in families):
            raise CourseError(
                f"La unidad {unit} no tiene familias de ejercicios en solutions/{unit}/examen/."
            )
    return [family for family in families if family.unit in units], required


def _sitting(
    request: ExamRequest, name: str, offered: list[Family], required: list[Family]
) -> tuple[dealing.Sitting, int]:
    """What the copies share, and the minutes that it should take."""
    seed = private_seed() if request.seed is None else request.seed
    for_question = written_question.MINUTES if request.question else 0
    available = (request.minutes or USUAL_MINUTES) - for_question
    chosen = dealing.choose_families(offered, required, available, request.tasks, seed)
    if not chosen:
        raise CourseError("No hay ningún ejercicio de esas unidades que quepa en ese tiempo.")
    if request.tasks and request.tasks != len(chosen):
        raise CourseError(
            f"Has pedido {request.tasks} ejercicios, y con esas unidades y familias salen "
            f"{len(chosen)}."
        )
    order = request.course.all_units()
    chosen.sort(key=lambda family: (order.index(family.unit), family.name))
    question = None
    if request.question:
        number = len(chosen) + 1
        question = written_question.written_question(
            request.question, number, request.question_points
        )
    estimate = dealing.minutes_for(chosen) + for_question
    minutes = request.minutes or math.ceil(estimate / _QUARTER_HOUR) * _QUARTER_HOUR
    title = " ".join(request.title.split()) or f"Examen «{name}»"
    settings = request.course.settings
    details = " · ".join(filter(None, [settings.byline, request.date]))
    return dealing.Sitting(name, title, details, minutes, seed, chosen, question), estimate


def _enrolled(roster: Roster, name: str, class_lists: Sequence[Path]) -> list[Student]:
    """Add the lists' people to the roster, in memory, and give them in the lists' order."""
    students: dict[str, Student] = {}
    for path in class_lists:
        rows, directory = read_class_list(path), Directory(roster, name)
        # Moodle's numbers belong to the assignment that the sheet came from, perhaps another.
        enrolled = enrol(directory, rows, with_numbers=False)
        directory.write()
        by_row = {row: record_for(one.current.records, name) for one, row in enrolled.items()}
        students |= {by_row[row].id: by_row[row] for row in rows if row in by_row}
    return list(students.values())


def _files(dealt: DealtExam, rehearsed: list[Family], progress: Progress) -> dict[Path, bytes]:
    exam, files, handed_out = dealt.exam, {}, {}
    for done, copy in enumerate(exam.copies, 1):
        template, name = exam.template(copy), f"{copy.file}.ipynb"
        handed_out[name] = wording.notebook_text(template.released).encode()
        files[dealt.notebooks / name] = handed_out[name]
        files[dealt.keys / name] = wording.notebook_text(template.source).encode()
        progress("Escribiendo los cuadernos", done, len(exam.copies))
    header = ["cuaderno", "nombre", "ejemplar", *(task.name for task in exam.tasks)]
    rows = [[copy.file, copy.name, copy.code, *copy.variants.values()] for copy in exam.copies]
    return files | {
        dealt.archive: zipped(handed_out),
        dealt.table: csv_table([header, *rows]).encode(),
        dealt.rehearsal: rehearsal(rehearsed, "Ensayo de examen").encode(),
        dealt.folder / FILE_NAME: exam.to_json().encode(),
    }


def _write_folder(folder: Path, files: dict[Path, bytes]) -> None:
    partial = folder.with_name(f".{folder.name}.parcial")
    shutil.rmtree(partial, ignore_errors=True)  # of a command that was interrupted
    for path, content in files.items():
        write_atomically(partial / path.relative_to(folder), content)
    partial.rename(folder)
