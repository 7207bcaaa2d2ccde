"""Copies of the course to work in: a student's and an instructor's."""

import json
import subprocess
import sys
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.build.student_zip import student_files
from autograder.model import edition
from autograder.model.course import INSTALLED_ROOT, Course

_PRIVATE = "__pycache__/\n.ipynb_checkpoints/\nbanco*.xml\nhojas/\n/copias/\n/sitio/\n/*.zip\n"


def student_copy(course: Course, target: Path) -> None:
    """As a student would: extract the zip, and run empezar.ipynb."""
    for name, data in student_files(course).items():
        write_atomically(target / name, data)
    start = "from tutor_svd import cuadernos; cuadernos.preparar()"
    subprocess.run([sys.executable, "-X", "utf8", "-c", start], cwd=target, check=True)


def instructor_copy(course: Course, target: Path) -> None:
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise CourseError(f"«{target}» ya existe y no está vacía: elige una carpeta nueva.")
    names = [*course.source_files(), *(f"course/{p.as_posix()}" for p in course.released_files())]
    names += [built for name in names if (course.root / (built := built_name(name))).exists()]
    for name in set(names):
        write_atomically(target / name, (course.root / name).read_bytes())
    write_atomically(target / ".gitignore", _PRIVATE)
    ours = course.root == INSTALLED_ROOT
    given = edition.of_files(course) if ours else edition.edition_of(course.root)
    write_atomically(target / edition.FILE_NAME, json.dumps(given, indent=0))


def built_name(name: str) -> str:
    """The executed notebook of a text in solutions/; any other file is its own."""
    is_text = name.startswith("solutions/") and name.endswith(".py")
    return f"{name.removesuffix('.py')}.ipynb" if is_text else name
