"""A unit's week: its page, the files brought from the campus, the assistants and the upload."""

from dataclasses import replace
from pathlib import Path

from tornado.web import HTTPError

from autograder.base.errors import CourseError
from autograder.base.progress import Progress
from autograder.campus.moodle.grade_upload import UnconfirmedSheet
from autograder.marking.dealing import deal
from autograder.marking.importing import import_marks
from autograder.marking.messages import deal_lines, import_lines, pending_text
from autograder.model.people import as_one
from autograder.model.roster import Roster
from autograder.panel.handler import PanelHandler
from autograder.panel.jobs import Offer, Outcome, failure
from autograder.workflows import campus_sheets, exporting
from autograder.workflows.brought_files import SHEETS, downloads_in, grade_download
from autograder.workflows.export_news import export_news
from autograder.workflows.grading import Graded, grade
from autograder.workflows.grading_news import fall_news, grading_news
from autograder.workflows.grading_request import GradingRequest, course_and_unit
from autograder.workflows.places import graded_unit
from autograder.workflows.recognising import FileKind, Recognised, recognise
from autograder.workflows.stages import title_of, unit_states

_ACCEPT = Offer("Aceptar los cambios", "aceptar")
_CONFIRM = Offer("Sí, es su hoja", "confirmar")


def export_sentences(exported: exporting.Exported) -> list[str]:
    """Without the list of files, which the pages offer in their own order."""
    return [
        news for news in export_news(replace(exported, following=None)) if isinstance(news, str)
    ]


def _graded_outcome(all_graded: list[Graded]) -> Outcome:
    news = []
    for graded in all_graded:
        news += grading_news(graded)
        if graded.exported:
            news += export_sentences(graded.exported)
        news += fall_news(graded)
    if any(graded.falls and not graded.falls_accepted for graded in all_graded):
        return Outcome("Algunas notas bajarían", news, offer=_ACCEPT)
    return Outcome("Entregas calificadas", news)


class _WeekHandler(PanelHandler):
    def brought(self) -> list[Recognised]:
        return recognise(self.sent_files("lote"), self.panel.course(), self.aula)

    def unit_page(self, unit: str) -> str:
        return self.url("unidad", u=unit)

    def origin(self, unit: str) -> str:
        """The page of the files that the form is about, or else the unit's."""
        batch = self.text("lote")
        return self.url("recibidos", lote=batch) if batch else self.unit_page(unit)


class UnitPage(PanelHandler):
    def get(self) -> None:
        unit = self.text("u")
        states = unit_states(self.aula, self.panel.course(), only=unit)
        if not states:
            raise HTTPError(404)
        self.show(
            "unit.html",
            unit=states[0],
            results=self.aula.results(unit),
            exam_folder=self.aula.exam_folder(unit),
            sheets=campus_sheets.kept_sheets(self.aula, unit),
            assistants_pages=sorted((self.aula.root / "revision").glob(f"{unit}-*.html")),
        )


class Received(_WeekHandler):
    """Says what each file is, and offers what can be done with them."""

    def get(self) -> None:
        files, course = self.brought(), self.panel.course()
        self.show(
            "received.html",
            batch=self.text("lote"),
            files=files,
            downloads=downloads_in(files),
            sheets=[file for file in files if file.kind in SHEETS],
            tables=[file for file in files if file.kind in (*SHEETS, FileKind.TABLE)],
            has_marks=any(file.kind is FileKind.ASSISTANT_MARKS for file in files),
            titles={name: title_of(name, course) for name in (*course.units(), *self.aula.exams())},
            graded=self.aula.units(),
            students=[as_one(records) for records in Roster.load(self.aula.root).people()],
        )

    def post(self) -> None:
        self.panel.inbox.remove(self.text("lote"), self.get_argument("quitar", strip=False))
        self.redirect(self.url("recibidos", lote=self.text("lote")), status=303)


class Grade(_WeekHandler):
    async def post(self) -> None:
        downloads, units = downloads_in(self.brought()), self.get_arguments("unidad")
        if not downloads or len(units) != len(downloads) or not all(units):
            raise CourseError("Falta decir de qué unidad es cada descarga: vuelve atrás y elígela.")

        def work(progress: Progress) -> Outcome:
            graded = []
            for index, (download, unit) in enumerate(zip(downloads, units, strict=True)):
                typed = self.text(f"quien{index}").split(";")
                owners = [name.strip() for name in typed if name.strip()]
                options = owners, self.panel.isolation, self.flag(_ACCEPT.field)
                graded.append(grade_download(self.aula, download, unit, progress, *options))
            return _graded_outcome(graded)

        destination = self.unit_page(units[0]) if len(set(units)) == 1 else self.url()
        await self.start("Calificando", work, destination, self.origin(units[0]))


class GradeAgain(_WeekHandler):
    async def post(self) -> None:
        def work(progress: Progress) -> Outcome:
            course, unit = course_and_unit(self.aula, self.text("u"))
            request = GradingRequest(course, unit, None, self.aula, isolation=self.panel.isolation)
            request = replace(request, accept_changes=self.flag(_ACCEPT.field))
            return _graded_outcome([grade(request, progress)])

        await self.start("Calificando", work, self.unit_page(self.text("u")))


class Deal(_WeekHandler):
    async def post(self) -> None:
        unit = graded_unit(self.aula, self.text("u"))

        def work(progress: Progress) -> Outcome:
            dealt = deal(self.aula, unit, [self.text("nombres")], self.flag("por_grupo"), progress)
            by_name = [replace(h, page=h.page and Path(h.page.name)) for h in dealt.handouts]
            pages = [handout.page for handout in dealt.handouts if handout.page]
            return Outcome("Reparto hecho", [*deal_lines(replace(dealt, handouts=by_name)), *pages])

        await self.start("Repartiendo", work, self.unit_page(unit))


class TakeMarks(_WeekHandler):
    async def post(self) -> None:
        paths = [file.path for file in self.brought() if file.kind is FileKind.ASSISTANT_MARKS]

        def work(_: Progress) -> Outcome:
            news, last_by_unit = [], {}
            for path in paths:
                try:
                    done = import_marks(self.aula, path, path.name)
                except CourseError as error:
                    news.append(str(error))
                    continue
                news += import_lines(done)
                last_by_unit[done.unit] = done
            if not last_by_unit:
                return Outcome("No se ha incorporado nada", news, failed=True)
            news += map(pending_text, last_by_unit.values())
            return Outcome("Notas incorporadas", [*news, *map(str, self.panel.results.refresh())])

        await self.start("Incorporando las notas", work, self.url(), self.origin(""))


class PrepareUpload(_WeekHandler):
    async def post(self) -> None:
        unit = graded_unit(self.aula, self.text("u"))
        if self.text("lote"):
            sheets = [file for file in self.brought() if file.kind in SHEETS]
        else:
            sheets = [kept.file for kept in campus_sheets.kept_sheets(self.aula, unit)]
        sheet = next((s for s in sheets if self.text("hoja") in ("", s.path.name)), None)

        def work(progress: Progress) -> Outcome:
            confirmed = self.flag(_CONFIRM.field)
            try:
                exported = campus_sheets.prepare_upload(self.aula, unit, sheet, confirmed, progress)
            except UnconfirmedSheet as doubt:
                return failure(str(doubt), _CONFIRM)
            title = "La subida está preparada" if sheet else "Las notas están al día"
            return Outcome(title, export_sentences(exported))

        await self.start("Preparando la subida", work, self.unit_page(unit), self.origin(unit))


class NoteUploaded(PanelHandler):
    def post(self) -> None:
        campus_sheets.note_uploaded(self.aula, graded_unit(self.aula, self.text("u")))
        self.redirect(self.url(), status=303)
