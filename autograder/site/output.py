"""The folder that a site goes to. Only files that an earlier site put there are ever removed."""

import contextlib
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.course import Course

_INVENTORY = ".sitio-del-curso"


def refuse_unless_ours(course: Course, target: Path) -> None:
    if any(map(target.resolve().is_relative_to, (course.released, course.solutions))):
        raise CourseError("El sitio no puede ir dentro de course/ ni de solutions/.")
    visible = target.is_file() or any(target.glob("[!.]*"))
    if visible and not (target / _INVENTORY).is_file():
        raise CourseError(
            f"«{target}» ya existe y no es un sitio del curso: elige otra carpeta con --salida."
        )


def publish(built: Path, target: Path) -> None:
    inventory = target / _INVENTORY
    old = set(inventory.read_text(encoding="utf-8").splitlines()) if inventory.exists() else set()
    new = set(files_in(built))
    write_atomically(inventory, "\n".join(sorted(old | new)))  # in case we are interrupted
    for name in new:
        write_atomically(target / name, (built / name).read_bytes())
    for name in (old - new) & set(files_in(target)):
        (target / name).unlink()
        for folder in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):  # unless it is empty
                (target / folder).rmdir()
    write_atomically(inventory, "\n".join(sorted(new)))


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)
