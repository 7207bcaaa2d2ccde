"""A lecturer's own copy of the course."""

import json
from importlib.resources import files
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model import course_settings, edition
from autograder.model.course import INSTALLED_ROOT, Course

# What commands write there, and what holds keys or students' work.
_NOT_FOR_GIT = (
    "__pycache__/ .ipynb_checkpoints/ banco*.xml hojas/ /copias/ /sitio/ /*.zip /aula/ /mi-curso/ "
    "/release/ /submitted/ /autograded/ /feedback/ /gradebook.db"
)


def make_copy(course: Course, target: Path) -> Course:
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise CourseError(f"«{target}» ya existe y no está vacía: elige una carpeta nueva.")
    paths = [course.root / name for name in (*course.source_files(), course_settings.FILE_NAME)]
    paths += [course.released / path for path in course.released_files()]
    paths += [text.with_suffix(".ipynb") for text in course.texts()]
    settings = (files(__package__) / "templates" / course_settings.FILE_NAME).read_bytes()
    write_atomically(target / course_settings.FILE_NAME, settings)
    for path in filter(Path.exists, set(paths)):
        write_atomically(target / path.relative_to(course.root), path.read_bytes())
    write_atomically(target / ".gitignore", "\n".join(_NOT_FOR_GIT.split()) + "\n")
    is_ours = course.root == INSTALLED_ROOT
    given = edition.of_files(course) if is_ours else edition.edition_of(course.root)
    write_atomically(target / edition.FILE_NAME, json.dumps(given, indent=0))
    return Course(target.resolve())
