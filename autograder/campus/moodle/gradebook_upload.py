"""The final marks, as Moodle's gradebook imports them."""

from collections.abc import Mapping, Sequence

from autograder.base.spreadsheets import Row
from autograder.model.students import Student


def gradebook_table(students: Sequence[tuple[Student, Mapping[str, float | None]]]) -> list[Row]:
    """A header, and a row for each student whom Moodle can recognise. Empty if there is none.

    An empty cell would erase the mark that Moodle has, so a column that has one is left out.
    """
    by_email = [(student.email, marks) for student, marks in students if student.email]
    by_number = [(student.id_number, marks) for student, marks in students if student.id_number]
    key, rows = ("numero_id", by_number) if len(by_number) > len(by_email) else ("correo", by_email)
    if not rows:
        return []
    columns = [name for name in rows[0][1] if all(marks[name] is not None for _, marks in rows)]
    return [[key, *columns], *([who, *(marks[name] for name in columns)] for who, marks in rows)]
