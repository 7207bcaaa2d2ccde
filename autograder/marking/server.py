"""The routes of the lecturer's marking page, to be served by `loopback.serve`."""

import json
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError, URLSpec

from autograder.aula.editing import Editor, Refusal, Refused
from autograder.aula.folder import Aula
from autograder.aula.results_reader import unit_results
from autograder.aula.unit_marks import open_marks
from autograder.base.errors import CourseError
from autograder.marking.answer_view import lecturers_view
from autograder.marking.changes import Change, parse_change
from autograder.marking.loopback import Handler
from autograder.marking.messages import refusal_text
from autograder.marking.page import answer_html, page_html
from autograder.marking.page_data import alias, lecturers_data
from autograder.model.final_marks import mark_unit
from autograder.model.lateness import Timing
from autograder.model.roster import Roster
from autograder.model.settings import load_settings

LECTURER = "docente"


@dataclass(frozen=True)
class MarkingSite:
    """The marking page of one aula. `?unit=` chooses any of its graded units."""

    aula: Aula
    first_unit: str = ""  # shown when the address names none; by default, the last
    command: str = "curso revisar"  # what starts the server again
    home: str = ""  # the path of a page to link back to, such as "/"
    # The latest change of each series: see `_Changes._take`.
    taken: dict[str, Change] = field(default_factory=dict, init=False)

    def routes(self, prefix: str = "/") -> list[URLSpec]:
        """The page is at `prefix`, which ends in a slash."""
        handlers = {
            "": _Page,
            "data": _Data,
            "answer": _Answer,
            "file": _File,
            "changes": _Changes,
            "stamp": _Stamp,
        }
        return [URLSpec(prefix + path, kind, {"site": self}) for path, kind in handlers.items()]


class _MarkingHandler(Handler):
    def initialize(self, site: MarkingSite) -> None:
        self.site, self.aula = site, site.aula

    def prepare(self) -> None:
        super().prepare()
        self.units = self.aula.units()
        if not self.units:
            raise CourseError("Aún no se ha calificado nada.")
        self.unit = self.get_query_argument("unit", self.site.first_unit or self.units[-1])
        if self.unit not in self.units:
            raise HTTPError(404)

    def stamp(self) -> str:
        """A value that changes whenever anyone writes the marks."""
        return str(self.aula.gradebook.stat().st_mtime_ns)


class _Page(_MarkingHandler):
    def get(self) -> None:
        root = self.aula.root.resolve()
        start = {
            "scope": alias(str(root)),  # another aula may be served on this port tomorrow
            "by": LECTURER,
            "unit": self.unit,
            "units": self.units,
            "command": f'{self.site.command} --aula "{root}"',
            "home": f"{self.site.home}?token={self.token}" if self.site.home else "",
        }
        self.write(page_html(start))


class _Stamp(_MarkingHandler):
    def get(self) -> None:
        self.write({"stamp": self.stamp()})


class _Data(_MarkingHandler):
    def get(self) -> None:
        stamp = self.stamp()
        with open_marks(self.aula, self.unit) as marks:
            asked, works = list(Editor(marks).questions.values()), marks.enrolled_works()
        data = lecturers_data(marks.template, asked, works, self._remedies())
        self.write({"data": data, "stamp": stamp})

    def _remedies(self) -> dict[str, str]:
        """Why a row is in `revisar` for its lateness, which only the settings can settle."""
        root = self.aula.root
        try:
            settings = load_settings(root)
            if not settings.penalty_per_day:
                return {}
            marks = mark_unit(unit_results(self.aula, self.unit, Roster.load(root)), settings)
        except CourseError:  # an export says why, and marking need not wait for that
            return {}
        return {
            mark.student.id: f"{mark.lateness_note} {mark.lateness_remedy}"
            for mark in marks
            if mark.lateness.timing is Timing.DAYS_NEEDED
        }


class _Answer(_MarkingHandler):
    def get(self) -> None:
        student = self.get_query_argument("student", strip=False)
        with open_marks(self.aula, self.unit) as marks:
            question = Editor(marks).questions.get(self.get_query_argument("item"))
            works = marks.works(student)
        if not question or not works:
            raise HTTPError(404)
        handed_in, version = self.aula.handed_in(self.unit, student), works[0].version
        files, folder = sorted(handed_in.files(version)), handed_in.folders().get(version)
        view = lecturers_view(marks.template, works[0], question, files, str(folder or ""))
        self.write({"html": answer_html(view)})


class _File(_MarkingHandler):
    """A file of a hand-in. Always a download, so that a student's HTML or SVG never runs here."""

    def get(self) -> None:
        student = self.get_query_argument("student", strip=False)
        name = self.get_query_argument("name", strip=False)
        with open_marks(self.aula, self.unit) as marks:
            works = marks.works(student)
        files = self.aula.handed_in(self.unit, student).files(works[0].version) if works else {}
        if name not in files:
            raise HTTPError(404)
        saved_as = quote(PurePosixPath(name).name, safe="")
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{saved_as}")
        self.set_header("Content-Security-Policy", "sandbox; default-src 'none'")
        self.write(files[name])


class _Changes(_MarkingHandler):
    def post(self) -> None:
        """Store a list of changes in one transaction. The reply has each one's refusal, or null."""
        try:
            sent = list(json.loads(self.request.body))
        except (ValueError, TypeError):
            raise HTTPError(400) from None
        was, taken = self.stamp(), dict(self.site.taken)
        refusals: list[str | None] = []
        with open_marks(self.aula, self.unit) as marks:
            editor = Editor(marks)
            for change in sent:
                try:
                    self._take(editor, change, taken)
                    refusals.append(None)
                except Refused as refused:
                    refusals.append(refusal_text(refused.reason, refused.marked_by))
        self.site.taken.update(taken)
        self.write({"refusals": refusals, "was": was, "stamp": self.stamp()})

    def _take(self, editor: Editor, sent: object, taken: dict[str, Change]) -> None:
        """Store one change.

        The changes to one thing that share their `since` are a series, each in the place of the
        one before. One may come twice, late, or from a tab unaware that the one before arrived.
        """
        try:
            change = parse_change(sent)
        except ValueError:
            raise Refused(Refusal.INVALID) from None
        series = change.model_dump_json(exclude={"by", "at", "seen", "after"})
        if last := taken.get(series):
            if change.at <= last.at:
                return
            seen: list[Any] = change.seen
            seen.append(last.after)
        change.apply(editor)
        taken[series] = change
