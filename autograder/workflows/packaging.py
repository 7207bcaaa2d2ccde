"""Packing the course for its students."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically, zipped
from autograder.build.building import require_built
from autograder.build.student_zip import FOLDER, colab_files, student_files
from autograder.model.course import Course, unit_number


@dataclass(frozen=True)
class Package:
    path: Path
    units: list[str]


def write_zip(
    course: Course, typed: Sequence[str] = (), colab: bool = False, target: Path | None = None
) -> Package:
    """Pack the units typed, or all those published. `target` is a .zip, or its folder."""
    units = course.published_units(typed)
    if target is None or target.is_dir():
        target = (target or Path()) / zip_name(units if typed else [], colab)
    if target.suffix.lower() != ".zip":
        raise CourseError(f"El nombre de la salida debe acabar en .zip, y es «{target.name}».")
    if target.exists() and target.stat().st_size and not _is_a_package(target):
        raise CourseError(f"«{target}» ya existe y no es un zip del curso: elige otro nombre.")
    require_built(course, units)
    write_atomically(target, zip_content(course, units, colab))
    return Package(target, units)


def zip_content(course: Course, units: list[str], colab: bool = False) -> bytes:
    """Of units that `require_built` has passed."""
    files = colab_files(course, units) if colab else student_files(course, units)
    return zipped({f"{FOLDER}/{name}": data for name, data in files.items()})


def zip_name(units: list[str], colab: bool = False) -> str:
    parts = [FOLDER, *(units if len(units) == 1 else map(unit_number, units))]
    if colab:
        parts.append("colab")
    return "-".join(parts) + ".zip"


def _is_a_package(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return f"{FOLDER}/requirements.txt" in archive.namelist()
