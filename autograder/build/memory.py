"""What earlier builds established, so that it is not worked out again. Losing it only costs time.

It is kept in .curso/ at the course's root, as digests of the files that each fact depends on.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.base.files import write_atomically
from autograder.model import course_settings, edition
from autograder.model.course import INSTALLED_ROOT, Course
from autograder.model.data_files import files_below

_FILE = Path(".curso", "construido.json")


@dataclass
class Memory:
    proved: dict[str, str] = field(default_factory=dict)  # by unit, its `grading_digest`
    disproved: dict[str, str] = field(default_factory=dict)  # likewise
    current: dict[str, str] = field(default_factory=dict)  # by text, the `course_digest`
    copied: dict[str, list[str]] = field(default_factory=dict)  # by data file, each version's

    @classmethod
    def of(cls, course: Course) -> "Memory":
        try:
            return cls(**json.loads((course.root / _FILE).read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()

    def save(self, course: Course) -> None:
        write_atomically(course.root / _FILE.parent / ".gitignore", "*\n")
        write_atomically(course.root / _FILE, json.dumps(asdict(self), indent=1))

    def is_proved(self, course: Course, unit: str) -> bool:
        """Whether the judge has passed the unit as it stands. One just as we ship it has."""
        installed = Course(INSTALLED_ROOT)
        if course == installed:
            failed = self.disproved.get(unit)
            return failed is None or failed != grading_digest(course, unit)
        digest = grading_digest(course, unit)
        if digest == self.disproved.get(unit):
            return False
        if digest == self.proved.get(unit):
            return True
        return installed.solution(unit).exists() and digest == grading_digest(installed, unit)

    def has_failed(self, course: Course, unit: str) -> bool:
        """Whether its last proof failed, and it has not been put back as it was when it passed."""
        return unit in self.disproved and not self.is_proved(course, unit)


def grading_digest(course: Course, unit: str) -> str:
    """Changes with a unit's exercises, checks or data."""
    library = (path for path in course.released_files([unit]) if path.parts[0] == "tutor_svd")
    paths = [course.released / path for path in library if path.parent.name != "preguntas"]
    paths += [course.solution(unit).with_suffix(".py"), course.root / "nbgrader_config.py"]
    paths += [*course.data_files(unit).values(), *course.hidden_data_files(unit).values()]
    return _digest(course.root, paths)


def course_digest(course: Course) -> str:
    """Changes with anything that the build reads or writes, or with the build's own code."""
    paths = [course.root / course_settings.FILE_NAME, course.root / "nbgrader_config.py"]
    paths += [course.root / name for name in course.source_files()]
    for text in course.texts():
        paths += [text.with_suffix(".ipynb"), course.release_of(text)]
    paths += [course.released / name for name in files_below(course.released)]
    grader = Path(__file__).parents[1]
    return _digest(course.root, paths) + _digest(grader, grader.rglob("*.py"))


def _digest(root: Path, paths: Iterable[Path]) -> str:
    files = {
        path.relative_to(root).as_posix(): edition.digest(path.read_bytes())
        for path in set(paths)
        if path.is_file()
    }
    return hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:16]
