"""What the lecturer hands out: the students' zips, quizzes and exams."""

from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.base.progress import Progress
from autograder.exams.written_question import read_points, read_question
from autograder.model.course import exam_name
from autograder.panel.handler import PanelHandler
from autograder.panel.jobs import Outcome
from autograder.workflows import material_news
from autograder.workflows.exam_dealing import ExamRequest, deal_exam
from autograder.workflows.moodle_course import write_moodle_course
from autograder.workflows.moodle_course_news import RESTORE_STEPS, course_news
from autograder.workflows.own_class_list import write_class_list
from autograder.workflows.packaging import write_zip
from autograder.workflows.paper_exam import (
    USUAL_COPIES,
    USUAL_TITLE,
    PaperRequest,
    write_paper_exam,
)
from autograder.workflows.question_bank import USUAL_VARIANTS, write_question_bank
from autograder.workflows.stages import title_of


class _MaterialHandler(PanelHandler):
    def show_forms(self, template: str) -> None:
        course = self.panel.course()
        written = [path for path in self.panel.material.glob("[!.]*") if path.is_file()]
        self.show(
            template,
            titles={unit: title_of(unit, course) for unit in course.all_units()},
            published=course.published_units(),
            written=sorted(written, key=lambda path: -path.stat().st_mtime),
            exams=self.aula.exams(),
        )

    def folder(self) -> Path:
        if not self.aula.exists:
            self.aula.check_place()
            self.aula.create(self.panel.course())
        self.panel.material.mkdir(exist_ok=True)
        return self.panel.material

    def class_lists(self, scratch: str) -> list[Path]:
        """Those that were sent or, with none, the aula's own students."""
        if sent := self.sent_files("lista"):
            return sent
        own = write_class_list(self.aula, Path(scratch, "lista.csv"))
        return [own] if own else []


class Material(_MaterialHandler):
    def get(self) -> None:
        self.show_forms("material.html")


class Exams(_MaterialHandler):
    def get(self) -> None:
        self.show_forms("exams.html")


class StudentZip(_MaterialHandler):
    async def post(self) -> None:
        def work(_: Progress) -> Outcome:
            units, colab = self.get_arguments("unidades"), self.flag("colab")
            package = write_zip(self.panel.course(), units, colab, self.folder())
            news = f"Unidades que lleva: {', '.join(package.units)}. No lleva ninguna solución."
            return Outcome("El zip está listo para subirlo al campus", [news, package.path])

        unit = self.text("u")
        page = self.url("unidad", u=unit) if unit else self.url("material")
        await self.start("Preparando el zip", work, page)


class MoodleCourse(_MaterialHandler):
    async def post(self) -> None:
        def work(progress: Progress) -> Outcome:
            course, units = self.panel.course(), self.get_arguments("unidades")
            written = write_moodle_course(
                course, self.aula, units, self.folder(), progress=progress
            )
            news = [*course_news(written), *RESTORE_STEPS, "Lleva respuestas: es solo para ti."]
            return Outcome("El curso para Moodle está listo", [*news, written.path])

        await self.start("Preparando el curso para Moodle", work, self.url("material"))


class Quiz(_MaterialHandler):
    async def post(self) -> None:
        def work(progress: Progress) -> Outcome:
            units, variants = self.get_arguments("unidades"), self.integer("variantes")
            bank = write_question_bank(
                self.panel.course(),
                units,
                self.folder(),
                USUAL_VARIANTS if variants is None else variants,
                progress=progress,
            )
            news = [*material_news.BANK_STEPS, *material_news.bank_news(bank)]
            return Outcome("El banco de preguntas está listo", [*news, bank.path])

        await self.start("Sorteando las preguntas", work, self.url("material"))


class PaperExam(_MaterialHandler):
    async def post(self) -> None:
        def work(progress: Progress) -> Outcome:
            with TemporaryDirectory(prefix="curso-") as scratch:
                copies = self.integer("copias")
                lists = self.class_lists(scratch) if copies is None else []
                request = PaperRequest(
                    self.folder(),
                    self.get_arguments("unidades"),
                    questions=self.integer("preguntas"),
                    title=self.text("titulo") or USUAL_TITLE,
                    date=self.text("fecha"),
                    class_list=lists[0] if lists else None,
                    copies=USUAL_COPIES if copies is None else copies,
                    versions=self.integer("modelos"),
                )
                written = write_paper_exam(self.panel.course(), request, progress)
            news = [*material_news.paper_news(written), "La clave es solo para ti."]
            return Outcome("El examen está listo", [*news, written.sheets, written.key])

        await self.start("Sorteando el examen", work, self.url("examenes"))


class LabExam(_MaterialHandler):
    async def post(self) -> None:
        def work(progress: Progress) -> Outcome:
            questions = self.sent_files("pregunta")
            with TemporaryDirectory(prefix="curso-") as scratch:
                request = ExamRequest(
                    self.panel.course(),
                    self.aula,
                    self.text("nombre"),
                    topics=self.get_arguments("unidades"),
                    class_lists=self.class_lists(scratch),
                    minutes=self.integer("minutos"),
                    title=self.text("titulo"),
                    date=self.text("fecha"),
                    spares=self.integer("reservas"),
                    question=read_question(questions[0]) if questions else "",
                    question_points=read_points(self.text("puntos_pregunta") or "2"),
                )
                dealt = deal_exam(request, progress)
            copies = f"Cuadernos: {material_news.copies_text(dealt)}."
            return Outcome("El examen está preparado", [*material_news.exam_news(dealt), copies])

        destination = self.url("unidad", u=exam_name(self.text("nombre")))
        await self.start("Preparando el examen", work, destination, self.url("examenes"))
