"""What the pages of one panel share."""

import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.intake.names import safe_file_name
from autograder.model.course import INSTALLED_ROOT, Course
from autograder.panel.jobs import Jobs
from autograder.workflows.fresh_results import FreshResults
from autograder.workflows.places import course_for

DEMO_PREFIX = "/demo/"
_BATCH = re.compile(r"[0-9a-f-]{36}")


@dataclass(frozen=True)
class Inbox:
    """Copies of the files that the browser sends, in one folder for each batch of them."""

    root: Path

    def folder(self, batch: str) -> Path:
        if not _BATCH.fullmatch(batch):
            raise CourseError("Falta elegir algún archivo.")
        return self.root / batch

    def place(self, batch: str, name: str) -> Path:
        """Where a file goes. Its name has slashes if it was in a folder."""
        return self.folder(batch).joinpath(*map(safe_file_name, name.split("/")))

    def files(self, batch: str) -> list[Path]:
        return sorted(self.folder(batch).glob("*")) if batch else []

    def remove(self, batch: str, name: str) -> None:
        path = self.place(batch, name)
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Panel:
    aula: Aula
    prefix: str  # of its addresses
    demo: Aula  # the invented class, which has a panel of its own
    inbox: Inbox
    jobs: Jobs
    isolation: str

    @cached_property
    def results(self) -> FreshResults:
        return FreshResults(self.aula)

    @property
    def is_demo(self) -> bool:
        return self.aula == self.demo

    @property
    def material(self) -> Path:
        """Where the zips, quizzes and paper exams are written."""
        return self.aula.root / "material"

    def course(self) -> Course:
        return Course(INSTALLED_ROOT) if self.is_demo else course_for(self.aula, None).usable()
