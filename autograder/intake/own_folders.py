"""The lecturer's own folders, an aula or a course, whose notebooks are no student's."""

import os
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.intake.entries import Entry
from autograder.model import edition, roster
from autograder.model.course import Course

_FILES_OF_AN_AULA = ("gradebook.db", roster.FILE_NAME)
_WITH_NO_HANDINS = ("source", "release", "resultados", "revision", "copias", "examenes")
_WITH_EVERY_UNIT = ("submitted", "anteriores")
_NAME_THE_DOWNLOAD = "indica el zip o la carpeta de las entregas"


def is_own_folder(folder: Path) -> bool:
    """Whether it is an aula, or a copy that `curso iniciar` made."""
    return _is_aula(folder) or ((folder / edition.FILE_NAME).exists() and Course(folder).exists)


def refuse_own_folder(source: Path) -> None:
    folder = source.resolve()
    for aula in filter(_is_aula, (folder, *folder.parents)):
        within = folder.relative_to(aula).parts
        is_all_handins = len(within) == 1 and within[0] in _WITH_EVERY_UNIT
        if not within or within[0] in _WITH_NO_HANDINS or is_all_handins:
            raise CourseError(
                f"«{source}» es del aula, y no una descarga: {_NAME_THE_DOWNLOAD} o, para "
                "calificar de nuevo las que ya tiene el aula, no indiques nada tras la unidad."
            )
    course = Course.around(folder)
    if course and (
        folder in (course.root, course.released) or folder.is_relative_to(course.solutions)
    ):
        raise CourseError(f"«{source}» es del curso, y no una descarga: {_NAME_THE_DOWNLOAD}.")
    if (folder / "nbgrader_config.py").exists() and (folder / "submitted").is_dir():
        raise CourseError(f"«{source}» es un curso de nbgrader: indica su carpeta submitted.")


def refuse_zipped_aula(source: Path, entries: list[Entry]) -> None:
    names = {entry.path[-1] for entry in entries if len(entry.path) <= 2}
    if names.issuperset(_FILES_OF_AN_AULA):
        raise CourseError(f"«{source}» es la copia de un aula, y no una descarga de entregas.")


def _is_aula(folder: Path) -> bool:
    return all(os.path.lexists(folder / name) for name in _FILES_OF_AN_AULA)
