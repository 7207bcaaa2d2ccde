"""The folder that a site goes to. Only files that an earlier site put there are ever removed."""

import contextlib
import hashlib
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.course import Course

_INVENTORY = ".sitio-del-curso"
_STAMP = ".sitio-al-dia"


def refuse_unless_ours(course: Course, target: Path) -> None:
    if any(map(target.resolve().is_relative_to, (course.released, course.solutions))):
        raise CourseError("El sitio no puede ir dentro de course/ ni de solutions/.")
    visible = target.is_file() or any(target.glob("[!.]*"))
    if visible and not (target / _INVENTORY).is_file():
        raise CourseError(
            f"«{target}» ya existe y no es un sitio del curso: elige otra carpeta con --salida."
        )


def is_current(target: Path, sources: str) -> bool:
    """Whether the site there was made from sources with this digest, and is still as it was."""
    stamp = target / _STAMP
    return stamp.is_file() and stamp.read_bytes() == _stamp(target, sources)


def publish(built: Path, target: Path, sources: str) -> None:
    """Make `target` hold the files of `built`, whose sources have this digest."""
    inventory = target / _INVENTORY
    old, new = set(_listed(target)), set(files_in(built))
    write_atomically(inventory, "\n".join(sorted(old | new)))  # in case we are interrupted
    for name in new:
        write_atomically(target / name, (built / name).read_bytes())
    for name in (old - new) & set(files_in(target)):
        (target / name).unlink()
        for folder in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):  # unless it is empty
                (target / folder).rmdir()
    write_atomically(inventory, "\n".join(sorted(new)))
    write_atomically(target / _STAMP, _stamp(target, sources))


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _listed(target: Path) -> list[str]:
    """The files that a site has put there."""
    inventory = target / _INVENTORY
    return inventory.read_text(encoding="utf-8").splitlines() if inventory.exists() else []


def _stamp(target: Path, sources: str) -> bytes:
    digest = hashlib.sha256(sources.encode())
    for name in _listed(target):
        path = target / name
        digest.update(name.encode() + (path.read_bytes() if path.is_file() else b"missing"))
    return digest.hexdigest().encode()
