"""Refuse a course whose folders and names do not agree, before anything is built from it."""

import json
import re
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.model import stamp
from autograder.model.course import Course, unit_number
from autograder.model.edition import edition_of

_KINDS = ("-leccion", "-ejercicios")
_TUTOR = re.compile(r"""(?m)^\w+ = Tutor\(["'](\d+)""")
_CHECKED = re.compile(r"""(?m)^tutor\.comprobar\(["'](\w+)""")
_HOW_TO_REORDER = (
    "El número de una unidad no se cambia: devuélvele el suyo y, para darla en otro momento, "
    "usa «orden» en curso.toml."
)


def check_layout(course: Course) -> None:
    for text in course.texts():
        _check_text(text)
    # Sections, problems and the map know our units by their numbers.
    given = {Path(name).parent.name for name in edition_of(course.root) if "-leccion." in name}
    missing = {_topic(unit): unit for unit in given if not (course.solutions / unit).is_dir()}
    numbered: dict[str, str] = {}
    for unit in course.all_units():
        other = numbered.setdefault(unit_number(unit), unit)
        if other != unit:
            raise CourseError(f"Las unidades {other} y {unit} no pueden tener el mismo número.")
        if _topic(unit) in missing and unit_number(unit) in map(unit_number, given):
            raise CourseError(f"{unit} era la unidad {missing[_topic(unit)]}. {_HOW_TO_REORDER}")


def _topic(unit: str) -> str:
    return unit.partition("-")[2]


def _check_text(text: Path) -> None:
    folder = text.parent.name
    try:
        content = text.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"Guarda {text.name} con la codificación UTF-8.") from None
    kind = next((kind for kind in _KINDS if text.stem.endswith(kind)), None)
    if kind and text.stem != folder + kind:
        raise CourseError(
            f"{text.name} está en {folder}/, donde debería llamarse {folder}{kind}.py. Si es una "
            f"copia, sácala de solutions/. {_HOW_TO_REORDER}"
        )
    if kind != "-ejercicios" and re.search("BEGIN (SOLUTION|HIDDEN TESTS)", content):
        raise CourseError(
            f"{text.name} tiene soluciones, que solo se quitan del cuaderno de ejercicios de cada "
            "unidad: pásalas a él o, si es una copia, sácala de solutions/."
        )
    tutor = _TUTOR.search(content)
    if kind == "-ejercicios" and tutor and tutor[1].zfill(2) != unit_number(folder):
        raise CourseError(
            f"{text.name} usa el tutor de la unidad {tutor[1]}, y no el de la suya. "
            f"{_HOW_TO_REORDER}"
        )


def check_exercises_are_declared(course: Course, text: Path) -> None:
    """Each exercise that the notebook has the tutor check needs its file in the library."""
    folder = course.checks_folder(text.parent.name)
    for name in _CHECKED.findall(text.read_text(encoding="utf-8-sig")):
        path = folder / f"{name}.py"
        if not path.exists() or b"verificar" not in path.read_bytes():
            raise CourseError(
                f"{text.name} comprueba «{name}», pero faltan sus comprobaciones: escríbelas en "
                f"{path.relative_to(course.root).as_posix()}, como explica docs/adaptar.md."
            )


def notebooks_without_text(course: Course) -> list[Path]:
    """The .ipynb that a lecturer has put in solutions/, and from which nothing can be built."""
    notebooks = (*course.solutions.glob("[!.]*.ipynb"), *course.solutions.glob("[!.]*/[!.]*.ipynb"))
    alone = (path for path in notebooks if not path.with_suffix(".py").exists())
    # One with our stamp is only what is left of a text that has been dropped.
    return sorted(path for path in alone if json.dumps(stamp.KEY).encode() not in path.read_bytes())
