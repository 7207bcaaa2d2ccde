"""The copies of the course that this user has made or graded with, and their aulas.

They are noted in the user's own folder, so that a command run from anywhere can name them.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_state_path

from autograder.aula.folder import Aula
from autograder.base.files import write_atomically
from autograder.model.course import INSTALLED_ROOT, Course

_MOST_NOTED = 20


@dataclass(frozen=True)
class KnownCopy:
    root: Path
    aula: Path | None  # its own, or else the last one graded with it


def remember_copy(course: Course, aula: Aula | None = None) -> None:
    if course.root == INSTALLED_ROOT:
        return
    others = [copy for copy in known_copies() if copy.root != course.root]
    latest = KnownCopy(course.root, aula.root.resolve() if aula else None)
    noted = [[str(copy.root), str(copy.aula or "")] for copy in (latest, *others)]
    with suppress(OSError):  # it only serves for a notice
        write_atomically(_file(), json.dumps(noted[:_MOST_NOTED]))


def known_copies() -> list[KnownCopy]:
    """Those that are still there, the last one used first."""
    try:
        return [
            KnownCopy(Path(root), _aula_of(Path(root), aula))
            for root, aula in json.loads(_file().read_bytes())
            if Course(Path(root)).exists
        ]
    except (OSError, ValueError, TypeError):
        return []


def _aula_of(root: Path, noted: str) -> Path | None:
    places = [root / "aula", Path(noted)] if noted else [root / "aula"]
    return next((place for place in places if Aula(place).exists), None)


def _file() -> Path:
    return Path(
        os.environ.get("CURSO_ESTADO") or user_state_path("curso-svd", False), "copias.json"
    )
