"""The first screen, a job's progress, and what a first run offers."""

from tornado.web import HTTPError

from autograder.base.progress import Progress
from autograder.panel.handler import PanelHandler
from autograder.panel.jobs import Outcome
from autograder.panel.state import DEMO_PREFIX
from autograder.workflows.demo.running import run_demo
from autograder.workflows.grading_news import unused_copy_notice
from autograder.workflows.places import unused_copy
from autograder.workflows.shortcut import write_shortcut
from autograder.workflows.stages import next_unit, unit_states


class Home(PanelHandler):
    def get(self) -> None:
        course = self.panel.course()
        states = unit_states(self.aula, course)
        copy = None if self.panel.is_demo else unused_copy(self.aula, course)
        self.show(
            "home.html",
            course=course.settings,
            states=states,
            next=next_unit(states),
            is_first_run=not self.aula.units() and not self.aula.exams(),
            notice=unused_copy_notice(copy) if copy else None,
        )


class JobPage(PanelHandler):
    """Shows a job's progress, and once it has ended leads to the page with its outcome."""

    def get(self) -> None:
        job = self.panel.jobs.numbered(self.text("n"))
        if job is None:
            raise HTTPError(404)
        if self.flag("json"):
            ended = job.outcome is not None
            self.write({"task": job.task, "done": job.done, "total": job.total, "ended": ended})
        elif job.outcome is None:
            self.show("job.html", job=job)
        else:
            address = job.origin if job.outcome.failed else job.destination
            self.redirect(f"{address}&hecho={job.number}")


class Demo(PanelHandler):
    async def post(self) -> None:
        def work(progress: Progress) -> Outcome:
            run_demo(self.panel.demo, self.panel.isolation, progress)
            news = "Lleva tres semanas y dos exámenes. Prueba lo que quieras: no toca tu aula."
            return Outcome("La clase inventada está lista", [news])

        await self.start("Preparando la clase inventada", work, self.url(DEMO_PREFIX), self.url())


class Shortcut(PanelHandler):
    async def post(self) -> None:
        def work(_: Progress) -> Outcome:
            path = write_shortcut(self.aula)
            news = (
                f"«{path.stem}» abre este panel con un doble clic. Con él se abre una ventana de "
                "texto: déjala abierta mientras trabajes, y ciérrala al terminar."
            )
            return Outcome("El acceso directo está en tu escritorio", [news])

        await self.start("Creando el acceso directo", work, self.url())
