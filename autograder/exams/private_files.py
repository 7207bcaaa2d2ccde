"""Writing files that hold answers: away from students and from git, and over no other file."""

import re
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.course import Course


def refuse_public(course: Course, path: Path) -> None:
    if path.resolve().is_relative_to(course.released.resolve()):
        raise CourseError(
            f"«{path}» quedaría dentro de course/, que es lo que recibe tu clase, y lleva las "
            "respuestas. Elige otro sitio con --salida."
        )


def write_private(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """Write the files, and say where. If a name has other content, all become NAME-2, NAME-3…

    An earlier key may belong to sheets that are already in students' hands.
    """
    try:
        paths = _free_paths(folder, files)
        _hide_from_git(folder, [path.name for path in paths])
        for path, content in zip(paths, files.values(), strict=True):
            write_atomically(path, content)
    except OSError as error:
        raise CourseError(f"No se puede escribir en «{folder}»: {error.strerror}.") from error
    return paths


def _free_paths(folder: Path, files: dict[str, bytes]) -> list[Path]:
    paths = asked_for = [folder / name for name in files]
    numbers = count(2)
    while any(map(_holds_something_else, paths, files.values())):
        number = next(numbers)
        paths = [path.with_stem(f"{path.stem}-{number}") for path in asked_for]
    return paths


def _holds_something_else(path: Path, content: bytes) -> bool:
    return path.is_dir() or path.exists() and path.read_bytes() != content


def _hide_from_git(folder: Path, names: list[str]) -> None:
    """Add the names to the folder's .gitignore, unless it covers them."""
    path = folder / ".gitignore"
    before = path.read_bytes() if path.exists() else b""
    patterns = [line.removeprefix(b"/") for line in before.splitlines()]
    lines = []
    for name in (name.encode() for name in names):
        literal = re.sub(rb"[][*?\\]", rb"\\\g<0>", name)
        if literal not in patterns and not any(fnmatchcase(name, glob) for glob in patterns):
            lines.append(b"/" + literal + b"\n")
    if lines:
        unfinished_line = before and not before.endswith(b"\n")
        write_atomically(path, before + (b"\n" if unfinished_line else b"") + b"".join(lines))
