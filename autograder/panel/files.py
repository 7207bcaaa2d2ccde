"""Files in and out: streamed uploads, downloads, and the result pages."""

import asyncio
import hmac
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from tornado.web import HTTPError, stream_request_body

from autograder.base.errors import CourseError, system_problem
from autograder.base.files import zipped
from autograder.intake.limits import MAX_DOWNLOAD_BYTES, MB
from autograder.panel.handler import PanelHandler
from autograder.workflows.exporting import Skipped

_OUTPUTS = ("resultados", "revision", "material", "examenes")  # of the aula's folders
# No scripts and no origin: whatever a student wrote in it, a page cannot act on the panel.
_INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_SECONDS_UNANNOUNCED = 1.5  # after these, a page says that the results are being written


@stream_request_body
class Upload(PanelHandler):
    """Takes one file as the request's body, and writes it as it comes."""

    _partial: IO[bytes] | None = None
    _error: OSError | None = None

    def prepare(self) -> None:
        super().prepare()
        inbox, name = self.panel.inbox, self.get_query_argument("nombre")
        self._target = inbox.place(self.get_query_argument("lote"), name)
        size = int(self.request.headers.get("Content-Length", 0))
        if size > MAX_DOWNLOAD_BYTES:
            raise CourseError(f"«{name}» pasa del límite de {MAX_DOWNLOAD_BYTES // MB // 1024} GB.")
        if size > shutil.disk_usage(inbox.root).free:
            raise CourseError(f"«{name}» no cabe en el disco: libera espacio.")
        connection: Any = self.request.connection
        connection.set_max_body_size(MAX_DOWNLOAD_BYTES)
        self._partial = NamedTemporaryFile(dir=inbox.root, delete=False)  # noqa: SIM115

    def data_received(self, chunk: bytes) -> None:
        try:
            if self._partial and not self._error:
                self._partial.write(chunk)
        except OSError as error:  # raised here, it would close the connection with no reply
            self._error = error

    def put(self) -> None:
        assert self._partial
        if self._error:
            raise CourseError(system_problem(self._error))
        self._partial.close()
        self._target.parent.mkdir(parents=True, exist_ok=True)
        Path(self._partial.name).replace(self._target)

    def on_finish(self) -> None:
        if self._partial:
            with suppress(OSError):
                self._partial.close()
            Path(self._partial.name).unlink(missing_ok=True)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self.on_finish()

    def show_problem(self, sentence: str) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write(sentence)


class _Output(PanelHandler):
    @property
    def reading_key(self) -> str:
        """Opens the result pages and nothing else. It is in their path, so their links work."""
        return hmac.new(self.token.encode(), b"resultados", "sha256").hexdigest()

    def inside(self, relative: str) -> Path:
        """A path in one of the aula's folders of outputs."""
        path = self.aula.root / relative
        folders = ((self.aula.root / name).resolve() for name in _OUTPUTS)
        if "\0" in relative or not any(map(path.resolve().is_relative_to, folders)):
            raise HTTPError(404)
        return path

    async def current(self, relative: str) -> Path:
        """The output, after writing again the results that marking has left out of date."""
        path = self.inside(relative)
        if path.is_relative_to(self.aula.results()) and self.aula.exists:
            if self.panel.jobs.running:
                raise CourseError("Las notas están cambiando: espera a que acabe la tarea.")
            skipped = await asyncio.to_thread(self._refresh)
            if skipped and not path.exists():
                raise CourseError(str(skipped[0]))
        if not path.exists():
            raise CourseError(
                f"«{path.name}» no está, o se ha retirado porque han cambiado las notas: "
                "vuelve atrás y prepáralo otra vez."
            )
        return path

    def _refresh(self) -> list[Skipped]:
        with self.panel.jobs.turn:
            return self.panel.results.refresh()


class Download(_Output):
    """A file, or a folder as a zip. A unit's files carry its name, so that weeks do not mix."""

    async def get(self) -> None:
        path = await self.current(self.get_query_argument("ruta"))
        name = path.name
        if path.parent.parent in (self.aula.results(), self.aula.root / "examenes"):
            name = f"{path.parent.name}-{name.removeprefix(f'{path.parent.name}-')}"
        if path.is_dir():
            name += ".zip"
            content = zipped({f.name: f.read_bytes() for f in path.iterdir() if f.is_file()})
        else:
            content = path.read_bytes()
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name, '')}")
        self.set_header("Content-Security-Policy", _INERT)
        self.write(content)


class Open(_Output):
    """Leads to a result page, at an address without the token."""

    async def get(self) -> None:
        names = self.get_query_arguments("ruta")  # a report is in one of two folders
        refreshing = asyncio.ensure_future(self.current("resultados"))
        await asyncio.wait([refreshing], timeout=_SECONDS_UNANNOUNCED)
        if not refreshing.done() and not self.flag("avisado"):
            # The browser shows this while it asks again, and that request tells of any problem.
            refreshing.cancel()
            self.set_header("Refresh", f"0; url={self.request.uri}&avisado=1")
            self.show("waiting.html")
            return
        await refreshing
        name = next((n for n in names if self.inside(f"resultados/{n}").exists()), None)
        if name is None:
            raise CourseError("Esa página aún no existe: se escribe al calificar.")
        self.redirect(f"{self.panel.prefix}ver/{self.reading_key}/{quote(name)}")


class ResultPage(_Output):
    def prepare(self) -> None:
        if not hmac.compare_digest(self.path_args[0].encode(), self.reading_key.encode()):
            raise HTTPError(403)

    def get(self, _key: str, relative: str) -> None:
        path = self.inside(f"resultados/{relative}").resolve()
        is_a_page = path.suffix == ".html" and path.is_relative_to(self.aula.results().resolve())
        if not is_a_page or not path.is_file():
            raise HTTPError(404)
        self.set_header("Content-Security-Policy", _INERT)
        self.write(path.read_bytes())

    def show_problem(self, sentence: str) -> None:
        """In plain text, as the panel's own pages hold the token."""
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write("Esta página ha cambiado o ya no existe: ábrela otra vez desde el panel.")
