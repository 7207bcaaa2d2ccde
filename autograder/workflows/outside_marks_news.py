"""What importing marks tells the instructor, in Spanish, for the terminal and the panel alike."""

from collections.abc import Iterator, Sequence

from autograder.export.term_wording import imported_mark_text
from autograder.intake.mark_table import MarkRow
from autograder.model.imported import Reading
from autograder.model.setting_values import FILE_NAME
from autograder.model.students import Student
from autograder.workflows.outside_marks import MarksImported, row_name

_MOST_NAMES = 30


def import_news(done: MarksImported) -> Iterator[str]:
    yield f"{done.name} · columna «{done.column}» · notas: {done.marks}, ausentes: {done.absences}"
    for change in done.changes:
        before, after = imported_mark_text(change.before), imported_mark_text(change.after)
        yield f"  Cambia {change.student}: de {before} a {after}."
    if problems := list(_problems(done)):
        yield "Mira estas filas. Si hay que corregirlas, hazlo en el archivo y repite la orden:"
        yield from (f"  {problem}" for problem in problems)
    if done.kept:
        yield (
            f"No están en el archivo, y conservan lo que tenían (--sustituir lo quita): "
            f"{_names(done.kept)}."
        )
    if done.missing and done.is_a_resit:
        yield f"No están en el archivo, y se quedan con su nota del bloque: {len(done.missing)}."
    elif done.missing:
        yield f"No están en el archivo, y les falta esta nota: {_names(done.missing)}."
        yield "Si no se presentaron, repite la orden con --resto-ausentes."
    if not done.is_in_a_block:
        yield f"Para que cuenten en la nota final, ponlas en un bloque de {FILE_NAME}. Por ejemplo:"
        yield "  bloque.cuadernos.peso = 20"
        yield "  bloque.examen.peso = 80"
        yield f'  bloque.examen.notas = ["{done.name}"]'


def _problems(done: MarksImported) -> Iterator[str]:
    for row in done.strangers:
        yield f"{_place(row)}: no consta en el aula."
    for row, ids in done.ambiguous:
        yield f"{_place(row)}: puede ser {' o '.join(ids)}; pon su correo o su «estudiante»."
    for student, rows in done.repeated.items():
        cells = ", ".join(f"«{row.cell}» en la fila {row.number}" for row in rows)
        agree = len({(row.value, row.is_absent) for row in rows}) == 1
        yield f"{student} se repite: {cells}. {'Cuenta una vez' if agree else 'Queda sin nota'}."
    for row, reading in done.invalid:
        cause = "está fuera de la escala" if reading is Reading.OUT_OF_RANGE else "no es una nota"
        yield f"{_place(row)}: «{row.cell}» {cause}. Queda sin nota."


def _place(row: MarkRow) -> str:
    return f"Fila {row.number}, {row_name(row)}"


def _names(students: Sequence[Student]) -> str:
    names = "; ".join(student.id for student in students[:_MOST_NAMES])
    return f"{names} y {len(students) - _MOST_NAMES} más" if students[_MOST_NAMES:] else names
