"""Start the judges for a unit, and say what their marks depend on."""

import hashlib
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.judge.launch import Launcher, NativeLauncher, Workshop
from autograder.judge.pool import MOST_JUDGES, Judges
from autograder.model.course import Course
from autograder.model.template import Template

_GRADER_PACKAGES = ("judge", "rebuild", "worker", "model")


@contextmanager
def open_judges(
    course: Course, template: Template, secrets: list[Path], isolation: str, most: int = MOST_JUDGES
) -> Iterator[Judges]:
    """`secrets` are folders that no submission may read, besides the solutions."""
    with tempfile.TemporaryDirectory(prefix="curso-", ignore_cleanup_errors=True) as home:
        hidden = [course.solutions, *secrets]
        workshop = Workshop(course.released, template.unit, hidden, Path(home))
        sandboxes = (kind.opened(workshop) for kind in _launchers(isolation))
        # The self-check needs a file that is there, and an exam has none in the course.
        solution = course.texts()[0] if template.is_exam else course.solution(template.unit)
        with closing(Judges(sandboxes, template, solution, most)) as judges:
            yield judges


def _launchers(isolation: str) -> Iterator[type[Launcher]]:
    """Those to try, in order. Having no isolation is never a fallback."""
    if isolation == "ninguno":
        yield Launcher
    if isolation == "nativo" and sys.platform != "linux":
        raise CourseError("El aislamiento nativo solo existe en Linux: quita --aislamiento.")
    if isolation in ("", "nativo") and sys.platform == "linux":
        yield NativeLauncher
    if isolation in ("", "portatil"):
        from autograder.judge.portable import PortableLauncher

        yield PortableLauncher


def tests_digest(course: Course, template: Template) -> str:
    """Changes with anything that could change a mark: the notebook, its checks or the grader."""
    cells = [(cell["source"], cell["metadata"]) for cell in template.source["cells"]]
    digest = hashlib.sha256(json.dumps(cells, sort_keys=True).encode())
    grader = Path(__file__).parents[1]
    for package in (course.released / "tutor_svd", *(grader / name for name in _GRADER_PACKAGES)):
        for path in sorted(package.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()
