"""Start the judges for a unit, and say what their marks depend on."""

import hashlib
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.judge.launch import Launcher, NativeLauncher, WorkerSetup
from autograder.judge.pool import MOST_JUDGES, Judges
from autograder.model.course import Course
from autograder.model.template import Template
from autograder.worker import limits

_GRADER_PACKAGES = ("judge", "rebuild", "worker", "model")


@contextmanager
def open_judges(
    course: Course,
    template: Template,
    secrets: list[Path],
    isolation: str,
    most: int = MOST_JUDGES,
    progress: Progress = unreported,
) -> Iterator[Judges]:
    """`secrets` are folders that no submission may read, besides the solutions."""
    with tempfile.TemporaryDirectory(prefix="curso-", ignore_cleanup_errors=True) as home:
        hidden = [path.resolve() for path in (course.solutions, *secrets)]
        setup = WorkerSetup(
            course.released, template.unit, hidden, Path(home), *_data(course, template)
        )
        sandboxes = (kind.opened(setup, progress) for kind in _launchers(isolation))
        # The self-check needs any secret file that is there.
        solution = course.texts()[0]
        with closing(Judges(sandboxes, template, solution, most)) as judges:
            yield judges


def _data(course: Course, template: Template) -> tuple[dict[str, Path], dict[str, Path]]:
    """The unit's data files: those that students have, and those of the hidden tests."""
    if template.is_exam:
        return {}, {}
    data = course.data_files(template.unit)
    sizes = [path.stat().st_size for path in data.values()]
    too_large = max(sizes, default=0) >= limits.DISK_BYTES or sum(sizes) > limits.DATA_BYTES
    if too_large or len(data) > limits.DATA_FILES:
        raise CourseError(
            f"Los datos de {template.unit} pasan del límite del corrector: {limits.DATA_FILES} "
            f"archivos, de menos de {limits.DISK_BYTES // limits.MB} MB cada uno y "
            f"{limits.DATA_BYTES // limits.MB} MB en total."
        )
    return data, course.hidden_data_files(template.unit)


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
    """Changes with anything that could change a mark: the notebook, data, checks or grader."""
    cells = [(cell["source"], cell["metadata"]) for cell in template.source["cells"]]
    digest = hashlib.sha256(json.dumps(cells, sort_keys=True).encode())
    for data in _data(course, template):
        for name, path in data.items():
            digest.update(name.encode() + path.read_bytes())
    grader = Path(__file__).parents[1]
    for package in (course.released / "tutor_svd", *(grader / name for name in _GRADER_PACKAGES)):
        for path in sorted(package.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()
