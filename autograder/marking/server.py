"""The page and its data, on loopback and behind a token."""

import asyncio
import errno
import json
import secrets
import socket
from collections.abc import Callable
from threading import Thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from autograder.aula.editing import Editor, Refused
from autograder.aula.folder import Aula
from autograder.aula.results_reader import unit_results
from autograder.aula.unit_marks import open_marks
from autograder.base.errors import CourseError
from autograder.marking.page import answer_html, page_html
from autograder.marking.sheet import alias, sheet
from autograder.model.final_marks import mark_unit
from autograder.model.roster import Roster
from autograder.model.settings import load_settings

LECTURER = "docente"
_HOST = "127.0.0.1"
_PORTS_TRIED = 20
_MAX_REQUEST = 10_000_000  # bytes


def serve(aula: Aula, unit: str, port: int, announce: Callable[[str], None]) -> None:
    """Until interrupted. `announce` gets the address once it can be opened."""
    token, sockets = secrets.token_hex(24), _first_free(port)
    routes = {
        "/": _Page,
        "/sheet": _Sheet,
        "/answer": _Answer,
        "/change": _Change,
        "/stamp": _Stamp,
    }
    application = Application(
        list(routes.items()),
        aula=aula,
        unit=unit,
        token=token,
        taken={},
        log_function=lambda _: None,  # addresses hold the token
    )

    async def listen() -> None:
        HTTPServer(application, max_body_size=_MAX_REQUEST).add_sockets(sockets)
        address = f"http://{_HOST}:{sockets[0].getsockname()[1]}/?token={token}"
        Thread(target=announce, args=[address], daemon=True).start()  # a browser may not return
        await asyncio.Event().wait()

    asyncio.run(listen())


def _first_free(port: int) -> list[socket.socket]:
    for candidate in range(max(port, 0), min(port + _PORTS_TRIED, 2**16)):
        try:
            return bind_sockets(candidate, _HOST)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise CourseError(f"No se puede usar el puerto {port}: elige otro con --puerto.")


class _Handler(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Frame-Options", "DENY")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        token = self.get_query_argument("token", "").encode()
        if not secrets.compare_digest(token, self.settings["token"].encode()):
            raise HTTPError(403)
        self.aula: Aula = self.settings["aula"]
        self.unit = self.get_query_argument("unit", self.settings["unit"])
        if self.unit not in self.aula.units():
            raise HTTPError(404)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        if status_code == 403:
            self.write("Esta dirección no vale: abre la que muestra «curso revisar».")
        else:
            self.write(str(error) if isinstance(error, CourseError) else f"Error {status_code}.")

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError | CourseError):
            super().log_exception(kind, error, traceback)

    def stamp(self) -> str:
        """Changes whenever anyone writes the marks."""
        return str(self.aula.gradebook.stat().st_mtime_ns)


class _Page(_Handler):
    def get(self) -> None:
        scope = alias(
            str(self.aula.root.resolve())
        )  # another aula may be served on this port tomorrow
        units = self.aula.units()
        self.write(page_html({"scope": scope, "by": LECTURER, "unit": self.unit, "units": units}))


class _Stamp(_Handler):
    def get(self) -> None:
        self.write({"stamp": self.stamp()})


class _Sheet(_Handler):
    def get(self) -> None:
        stamp = self.stamp()
        with open_marks(self.aula, self.unit) as marks:
            template, asked, papers = marks.template, Editor(marks).questions, marks.works()
        content, remedies = sheet(template, list(asked.values()), papers), self._remedies()
        for paper in content["papers"]:
            paper["remedy"] = remedies.get(paper["id"], "")
        self.write({"sheet": content, "stamp": stamp})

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
            mark.student.id: f"{mark.lateness.note} {mark.lateness.remedy}"
            for mark in marks
            if mark.lateness.remedy
        }


class _Answer(_Handler):
    def get(self) -> None:
        with open_marks(self.aula, self.unit) as marks:
            question = Editor(marks).questions.get(self.get_query_argument("item"))
            papers = marks.works(self.get_query_argument("student", strip=False))
            if not question or not papers:
                raise HTTPError(404)
            self.write({"html": answer_html(marks.template, papers[0], question)})


class _Change(_Handler):
    def post(self) -> None:
        was, refused = self.stamp(), ""
        try:
            self._take(json.loads(self.request.body))
        except Refused as reason:
            refused = str(reason)
        except (KeyError, TypeError, ValueError):
            refused = "el cambio no es válido"
        self.write({"refused": refused, "was": was, "stamp": self.stamp()})

    def _take(self, change: dict[str, Any]) -> None:
        """A change may come twice, late, or from a tab unaware that its forerunner arrived."""
        series = (self.unit, *map(change.get, ("item", "student", "key", "since")))
        if last := self.settings["taken"].get(series):
            if change["at"] <= last["at"]:
                return
            change["seen"].append(last["after"])
        with open_marks(self.aula, self.unit) as marks:
            Editor(marks).apply(change)
        self.settings["taken"][series] = change
