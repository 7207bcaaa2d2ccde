"""Starting a unit of the lecturer's own."""

import re
import secrets
import shutil
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from autograder.base.accents import unaccented
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.base.progress import Progress, unreported
from autograder.build import building
from autograder.build.layout import check_layout
from autograder.build.outline import link_text, read_outline
from autograder.model.course import EXAM_FOLDER, Course, unit_number
from autograder.workflows.adapting import BuildReport, build_course

_FIRST_OWN_NUMBER = 10
_LONGEST_NAME = 40  # it is twice in a notebook's path, which Windows limits


@dataclass(frozen=True)
class NewUnit:
    name: str
    sources: list[Path]  # the files to edit
    build: BuildReport
    is_published: bool


def start_unit(course: Course, typed: str, progress: Progress = unreported) -> NewUnit:
    """Write a small unit that works, and build it."""
    unit = new_unit_name(course, typed)
    sources = starter_files(course, unit)
    for path, text in sources.items():
        write_atomically(path, text)
    report = build_course(course, [unit], progress=progress)
    return NewUnit(unit, list(sources), report, unit in course.published_units())


def import_unit(
    course: Course, typed: str, notebook: Path, progress: Progress = unreported
) -> NewUnit:
    """Make a unit of a plain nbgrader assignment, and build it. If that fails, nothing is left."""
    from autograder.build.importing import imported  # slow to import

    unit = new_unit_name(course, typed)
    number, _, topic = unit.partition("-")
    assignment = imported(notebook, f"{number} · {topic.replace('-', ' ').capitalize()}")
    folder = course.solutions / unit
    text = folder / f"{unit}-ejercicios.py"
    try:
        for name, content in assignment.files.items():
            write_atomically(folder / name, content)
        write_atomically(text, assignment.text)
        report = build_course(course, [unit], progress=progress)
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if not isinstance(error, CourseError):
            raise
        building.build(course, [])  # takes it off the map again
        raise CourseError(
            f"{error}\nNo se ha importado nada: corrige {notebook.name} y repite la orden."
        ) from None
    return NewUnit(unit, [text], report, unit in course.published_units())


def new_unit_name(course: Course, typed: str) -> str:
    """The folder's name for what was typed, "10-qr" for "10 QR", if its number is free."""
    check_layout(course)
    taken = _taken_numbers(course)
    free = next(number for number in range(_FIRST_OWN_NUMBER, 101) if str(number) not in taken)
    number, *words = re.findall("[a-z0-9]+", unaccented(typed)) or [""]
    name = "-".join([number.zfill(2), *words])
    if not re.fullmatch(r"\d\d?", number) or not words or len(name) > _LONGEST_NAME:
        raise CourseError(f"Nombra la unidad con un número y un tema breve, como «{free}-qr».")
    if owner := taken.get(unit_number(name)):
        raise CourseError(
            f"Ya existe {owner.relative_to(course.root).as_posix()}, que no se toca. Para otra "
            f"unidad, elige un número libre, como el {free}; su lugar se decide en curso.toml."
        )
    return name


def _taken_numbers(course: Course) -> dict[str, Path]:
    """Each number in use, with a folder that has it. A dropped unit leaves its checks behind."""
    checks = (course.released / "tutor_svd" / "unidades").glob("u[0-9][0-9]_*")
    units = course.solutions.glob("[0-9][0-9]-*")
    taken = {folder.name[1:3]: folder for folder in checks if any(folder.glob("*.py"))}
    return taken | {folder.name[:2]: folder for folder in units if any(folder.glob("[!.]*"))}


def starter_files(course: Course, unit: str) -> dict[Path, str]:
    """The sources of a new unit, by their paths in the course."""
    number, _, topic = unit.partition("-")
    last = list(read_outline(course).values())[-1:]
    values = {
        "unidad": unit,
        "numero": number,
        "seccion": str(int(number)),
        "titulo": topic.replace("-", " ").capitalize(),
        "semilla": str(100_000 + secrets.randbelow(900_000)),
        # The build makes it lead to whichever unit comes before.
        "anterior": "".join(f" · Antes: [{link_text(u)}](../{u.first_notebook})" for u in last),
    }

    def filled(name: str) -> str:
        text = (files("autograder.build") / "templates" / name).read_text(encoding="utf-8")
        return re.sub(r"\{\{(\w+)\}\}", lambda mark: values[mark[1]], text)

    folder = course.solutions / unit
    family = files("autograder.exams") / "templates" / "familia.py.txt"
    return {
        folder / f"{unit}-leccion.py": filled("leccion.txt"),
        folder / f"{unit}-ejercicios.py": filled("ejercicios.txt"),
        folder / f"{unit}-preguntas.md": filled("preguntas.txt"),
        folder / EXAM_FOLDER / f"longitudes_{number}.py": family.read_text(encoding="utf-8"),
        course.checks_folder(unit) / "normalizar.py": filled("comprobacion.txt"),
    }
