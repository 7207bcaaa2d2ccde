"""The settings' page. A draft travels in the form, and is saved only once its effect was shown."""

import difflib
from collections.abc import Mapping
from contextlib import suppress
from zoneinfo import available_timezones

from autograder.base.errors import CourseError
from autograder.base.progress import Progress
from autograder.export.term_wording import observations
from autograder.model.people import as_one
from autograder.model.roster import Roster
from autograder.model.setting_values import setting_key
from autograder.panel import settings_form
from autograder.panel.handler import PanelHandler
from autograder.panel.jobs import Outcome
from autograder.workflows.settings_change import Effect, effect_of, save_settings, saved_text
from autograder.workflows.settings_text import edited, values_of
from autograder.workflows.stages import title_of

_MOST_CHANGES = 300
_USUAL_ZONES = ("America/", "Europe/", "Atlantic/Canary", "Africa/Malabo", "Africa/Ceuta")


class Settings(PanelHandler):
    def get(self) -> None:
        saved = saved_text(self.aula)
        self._show(saved, saved)

    async def post(self) -> None:
        course = self.panel.course()
        base, draft = self._file_text("base"), self._file_text("borrador")
        form = {name: self.get_body_argument(name) for name in self.request.body_arguments}
        proposed = self._file_text("texto") if "texto" in form else draft
        try:
            if "texto" not in form:
                proposed = edited(draft, settings_form.changes_in(form, values_of(draft)))
                form = {}  # all that it said is now in the text
            if not self.flag("guardar") or proposed != draft:
                self._show(base, proposed, effect_of(self.aula, course, proposed))
                return
            save_settings(self.aula, course, base, proposed)
        except CourseError as error:
            self._show(base, proposed, problem=self.sentence(error), form=form)
            return
        await self.start("Actualizando las notas", self._refresh, self.url("ajustes"))

    def _refresh(self, _: Progress) -> Outcome:
        news = "Si alguna nota ya estaba en el campus y ha cambiado, su unidad queda «Por subir»."
        return Outcome("Ajustes guardados", [news, *map(str, self.panel.results.refresh())])

    def _file_text(self, name: str) -> str:
        """Straight from the body, as `get_argument` drops control characters."""
        sent = self.request.body_arguments.get(name, [b""])[0]
        return sent.decode(errors="replace").replace("\r\n", "\n")

    def _show(
        self,
        base: str,
        draft: str,
        effect: Effect | None = None,
        problem: str | None = None,
        form: Mapping[str, str] | None = None,
    ) -> None:
        course, values = self.panel.course(), None
        try:
            values = values_of(draft)
        except CourseError as error:
            problem = problem or str(error)
        as_text = values is None or self.flag("como_texto")
        names = (*course.units(), *self.aula.exams())
        students = []
        with suppress(CourseError):  # they are only suggestions
            students = [as_one(records) for records in Roster.load(self.aula.root).people()]
        lines = difflib.unified_diff(base.splitlines(), draft.splitlines(), n=0, lineterm="")

        def field(*key: str) -> tuple[str, str]:
            name = settings_form.field_name(*key)
            return name, (form or {}).get(name, settings_form.shown(key, (values or {}).get(key)))

        self.show(
            "settings_text.html" if as_text else "settings.html",
            base=base,
            draft=draft,
            effect=effect,
            problem=problem,
            changed_lines=[line for line in list(lines)[2:] if not line.startswith("@@")],
            keys=list(values or ()),
            field=field,
            form=form or {},
            titles={setting_key(name): title_of(name, course) for name in names},
            students=students,
            zones=sorted(z for z in available_timezones() if z.startswith(_USUAL_ZONES)),
            observations=observations,
            most_changes=_MOST_CHANGES,
            new_blocks=settings_form.NEW_BLOCKS,
        )
