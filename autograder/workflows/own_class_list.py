"""The aula's own students as a class list, for an exam that is given no other."""

from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.output import save
from autograder.base.spreadsheets import csv_table
from autograder.model.people import as_one
from autograder.workflows.term import TermReader

_TITLES = ("Estudiante", "Nombre", "Correo", "Número de ID", "Usuario")


def write_class_list(aula: Aula, target: Path) -> Path | None:
    """Without those who have left. None if the aula has nobody."""
    if not aula.exists:
        return None
    reader = TermReader(aula)
    rows = [
        (student.id, student.name or student.id, student.email, student.id_number, student.username)
        for student in map(as_one, reader.people)
        if student.id not in reader.settings.withdrawn and not student.anonymous
    ]
    return save(target, csv_table([_TITLES, *rows])) if rows else None
