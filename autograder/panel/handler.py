"""What every page does: make addresses, read forms, start jobs, and render."""

import asyncio
import os
import re
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from autograder.base.errors import CourseError, system_problem
from autograder.base.pages import templates_of
from autograder.intake.limits import MAX_DOWNLOAD_BYTES
from autograder.marking.loopback import Handler
from autograder.model.setting_values import FILE_NAME
from autograder.panel import wording
from autograder.panel.jobs import Job, Work
from autograder.panel.state import Panel
from autograder.workflows.stages import Stage

_TEMPLATES = templates_of(
    __package__,
    number=wording.number,
    mean=wording.mean,
    counted=wording.counted,
    moment=wording.moment,
)
_POLICY = (
    "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
_QUICK_JOB_SECONDS = 0.7  # one that ends sooner shows no progress page


class PanelHandler(Handler):
    def initialize(self, panel: Panel) -> None:
        self.panel, self.aula = panel, panel.aula
        self.shown_job: Job | None = None

    def prepare(self) -> None:
        super().prepare()
        if self.aula.exists:
            self.aula.require()

    def url(self, page: str = "", **query: object) -> str:
        """The address of a page of this panel or, if it starts with a slash, of any."""
        path = page if page.startswith("/") else self.panel.prefix + page
        return f"{path}?{urlencode({'token': self.token, **query})}"

    def download_url(self, path: Path) -> str:
        return self.url("descargar", ruta=path.relative_to(self.aula.root).as_posix())

    def text(self, name: str) -> str:
        return self.get_argument(name, "")

    def flag(self, name: str) -> bool:
        return bool(self.text(name))

    def integer(self, name: str) -> int | None:
        if not re.fullmatch(r"\d{0,18}", typed := self.text(name)):
            raise CourseError(f"«{typed}» no es un número entero.")
        return int(typed) if typed else None

    def decimal(self, name: str) -> float | None:
        if not re.fullmatch(r"(\d+([.,]\d+)?)?", typed := self.text(name)):
            raise CourseError(f"«{typed}» no es un número.")
        return float(typed.replace(",", ".")) if typed else None

    def sent_files(self, name: str) -> list[Path]:
        """Those of the batch that the field names. No real person joins the invented class."""
        files = self.panel.inbox.files(self.text(name))
        if self.panel.is_demo and any(path.suffix not in (".json", ".md") for path in files):
            raise CourseError("La clase inventada no admite tus archivos: vuelve antes a tu aula.")
        return files

    async def start(self, title: str, work: Work, destination: str, origin: str = "") -> None:
        """Run `work` in the background, and send the browser to follow it."""
        form = {name: self.get_body_arguments(name) for name in self.request.body_arguments}
        job = Job(title, self.request.uri or "", form, origin or destination, destination)
        job = self.panel.jobs.start(job, work)
        await asyncio.to_thread(job.ended.wait, _QUICK_JOB_SECONDS)
        self.redirect(self.url("tarea", n=job.number), status=303)

    def typed(self, action: str, name: str, default: str = "") -> list[str]:
        """What a field of the form for `action` held when it failed, or else its default."""
        job = self.shown_job
        if job and job.outcome and job.outcome.failed and job.action == action:
            return job.form.get(name) or [""]
        return [default]

    def sentence(self, text: object) -> str:
        """A workflow's sentence, with the panel's controls and without its temporary folders."""
        batches = re.escape(str(self.panel.inbox.root) + os.sep) + r"[0-9a-f-]{36}."
        short = re.sub(batches, "", str(text)).replace(
            f"«{self.aula.root / FILE_NAME}»", "«Ajustes»"
        )
        return wording.with_controls(short)

    def show(self, template: str, **values: Any) -> None:
        jobs, nonce = self.panel.jobs, secrets.token_urlsafe()
        self.shown_job = jobs.numbered(self.get_query_argument("hecho", ""))
        if self.shown_job:
            self.shown_job.was_seen = True
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Content-Security-Policy", _POLICY.format(nonce))
        shared = {"page": self, "url": self.url, "panel": self.panel, "nonce": nonce}
        constants = {"Stage": Stage, "wording": wording, "most_bytes": MAX_DOWNLOAD_BYTES}
        self.write(_TEMPLATES.get_template(template).render(shared | constants | values))

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        if isinstance(error, CourseError | OSError):
            self.set_status(409)
            problem = system_problem(error) if isinstance(error, OSError) else str(error)
            self.show_problem(self.sentence(problem))
        elif status_code == 404:
            self.show_problem("Esta página no existe.")
        else:
            super().write_error(status_code, **details)

    def show_problem(self, sentence: str) -> None:
        self.show("problem.html", problem=sentence)
