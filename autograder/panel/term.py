"""The term: its students, the marks from elsewhere, the final marks and the new year."""

from autograder.aula.imported_marks import load_imported
from autograder.base.errors import CourseError
from autograder.base.progress import Progress
from autograder.export import term_wording
from autograder.model.term import Result
from autograder.panel.handler import PanelHandler
from autograder.panel.jobs import Outcome
from autograder.panel.week import export_sentences
from autograder.workflows import exporting, history_news, outside_marks
from autograder.workflows.history import matching, term_history, unit_history
from autograder.workflows.outside_marks_news import import_news
from autograder.workflows.places import graded_unit
from autograder.workflows.renewing import renew, renewal_news
from autograder.workflows.term import final_marks, term_state


class Students(PanelHandler):
    def get(self) -> None:
        typed = self.text("q")
        found = matching(term_state(self.aula).students, typed) if self.aula.exists else []
        if typed and len(found) == 1:
            self.redirect(self.url("estudiante", id=found[0].student.id))
        else:
            self.show("students.html", typed=typed, found=found, words=term_wording, Result=Result)


class StudentPage(PanelHandler):
    def get(self) -> None:
        self.aula.require()
        if unit := self.text("u"):
            one = unit_history(self.aula, graded_unit(self.aula, unit), self.text("id"))
            self.show("handins.html", mark=one.mark, sections=history_news.unit_sections(one))
        else:
            history = term_history(self.aula, self.text("id"))
            self.show("student.html", history=history, news=history_news, words=term_wording)


class FinalMarks(PanelHandler):
    def get(self) -> None:
        self.show(
            "final.html",
            term=final_marks(self.aula) if self.aula.exists else None,
            imported=load_imported(self.aula.root).marks,
            results=self.aula.results(),
            Result=Result,
        )

    async def post(self) -> None:
        def work(_: Progress) -> Outcome:
            self.aula.require()
            exported = exporting.export_final_marks(self.aula)
            return Outcome("Las notas finales están preparadas", export_sentences(exported))

        await self.start("Preparando las notas finales", work, self.url("notas"))


class ImportMarks(PanelHandler):
    async def post(self) -> None:
        def work(_: Progress) -> Outcome:
            self.aula.require()
            files = [p for p in self.sent_files("lote") if self.text("archivo") in ("", p.name)]
            if not files:
                raise CourseError("Falta elegir el archivo con las notas.")
            request = outside_marks.MarksRequest(
                self.text("nombre"),
                files[0],
                self.text("columna") or None,
                self.decimal("sobre"),
                self.flag("resto_ausentes"),
                self.flag("sustituir"),
            )
            done = outside_marks.import_marks(self.aula, request)
            return Outcome("Notas importadas", import_news(done))

        await self.start("Importando las notas", work, self.url("notas"))


class RemoveMarks(PanelHandler):
    async def post(self) -> None:
        def work(_: Progress) -> Outcome:
            removed = outside_marks.remove_marks(self.aula, self.text("nombre"))
            return Outcome(f"Notas quitadas: {removed}", ["Siguen a la vista en «Estudiantes»."])

        await self.start("Quitando las notas", work, self.url("notas"))


class Renew(PanelHandler):
    async def post(self) -> None:
        def work(_: Progress) -> Outcome:
            if self.panel.is_demo:
                raise CourseError("La clase inventada no tiene otro curso: vuelve a tu aula.")
            return Outcome("Empieza un curso nuevo", renewal_news(renew(self.aula)))

        await self.start("Preparando el curso nuevo", work, self.url(), self.url("notas"))
