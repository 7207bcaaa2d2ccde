"""Taking in marks from elsewhere: a quiz's, a paper exam's, or any column of a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.imported_marks import load_imported, save_imported
from autograder.base.errors import CourseError
from autograder.intake.directory import Directory
from autograder.intake.mark_owners import owners_of
from autograder.intake.mark_table import MarkColumn, MarkRow, read_mark_columns
from autograder.model.final_marks import spanish_number
from autograder.model.imported import Change, ImportedMark, ImportedMarks, Reading
from autograder.model.people import as_one
from autograder.model.setting_values import is_unit, setting_key, suggestion
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.versions import now
from autograder.workflows.term import PeopleUnknown, TermReader

_LONGEST_NAME = 40
_MANY_TOO_HIGH = 1 / 5  # of the marks: they are then on another scale, and not slips


@dataclass(frozen=True)
class MarksRequest:
    name: str  # as typed
    file: Path
    column: str | None = None
    out_of: float | None = None  # None if the marks are on the aula's scale
    others_absent: bool = False  # whoever has no row did not sit it
    replace: bool = False  # forget the earlier marks of whoever has no row


@dataclass
class MarksImported:
    name: str
    column: str
    is_in_a_block: bool
    is_a_resit: bool
    marks: int = 0
    absences: int = 0
    changes: list[Change] = field(default_factory=list)  # of marks that were there before
    strangers: list[MarkRow] = field(default_factory=list)
    ambiguous: list[tuple[MarkRow, list[str]]] = field(default_factory=list)  # with the ids
    repeated: dict[str, list[MarkRow]] = field(default_factory=dict)  # by student id
    invalid: list[tuple[MarkRow, Reading]] = field(default_factory=list)
    kept: list[Student] = field(default_factory=list)  # no row, but an earlier mark
    missing: list[Student] = field(default_factory=list)  # no row and no mark


def import_marks(aula: Aula, request: MarksRequest) -> MarksImported:
    """Store a column of marks under a name. Repeating it corrects, and every change is logged."""
    name = _checked_name(request.name, aula)
    if request.out_of is not None and not 0 < request.out_of < float("inf"):
        raise CourseError("--sobre debe ser un número mayor que 0, como --sobre 20.")
    columns = read_mark_columns(request.file, name, request.column)
    with aula.locked("notas"):
        reader = TermReader(aula)
        if split := reader.roster.units_needing_a_sheet():
            raise PeopleUnknown(split)
        settings, imported = reader.settings, reader.imported
        for column in columns:
            _check_scale(column, request, settings)
        in_a_block = any(name in block.names for block in settings.blocks)
        is_a_resit = any(name == block.resit for block in settings.blocks)
        outcome = MarksImported(name, columns[0].title, in_a_block, is_a_resit)
        rows = _rows_by_student(columns, Directory(reader.roster, unit=""), request.file, outcome)

        marks = imported.marks.setdefault(name, {})
        doubted = {student for _, ids in outcome.ambiguous for student in ids}
        for records in reader.people:
            student = as_one(records)
            # Before two records were known to be one person's, either may have got the mark.
            earlier = [marks.pop(record.id) for record in records if record.id in marks]
            before = earlier[0] if earlier else None
            after: ImportedMark | None
            if student.id in rows:
                after = _mark_of(student.id, rows[student.id], request, settings, outcome)
            else:
                after = _without_a_row(before, request, student.id in doubted)
                if student.id not in settings.withdrawn and student.id not in doubted:
                    _note_without_a_row(student, before, after, outcome)
            if after:
                marks[student.id] = after
            if after != before:
                change = Change(now(), name, student.id, request.file.name, before, after)
                imported.changes.append(change)
                if before:
                    outcome.changes.append(change)
        unowned = [*outcome.strangers, *(row for row, _ in outcome.ambiguous)]
        imported.strangers[name] = [row_name(row) for row in unowned if not row.is_absent]
        _save(aula, imported)
    return outcome


def remove_marks(aula: Aula, typed: str) -> int:
    """Take the marks of that name out of the aula, leaving them in the log. Says how many."""
    name = setting_key(typed)
    with aula.locked("notas"):
        imported = load_imported(aula.root)
        if name not in imported.marks:
            hint = suggestion(name, imported.marks) or "."
            raise CourseError(f"No hay notas importadas con el nombre «{typed}»{hint}")
        marks = imported.marks.pop(name)
        imported.strangers.pop(name, None)
        imported.changes += [Change(now(), name, who, "", marks[who], None) for who in marks]
        _save(aula, imported)
    return len(marks)


def row_name(row: MarkRow) -> str:
    who = row.who
    identifier = who.email or who.id_number or who.username or who.canvas_id
    return f"{who.name} ({identifier})" if who.name and identifier else who.name or identifier


def _save(aula: Aula, imported: ImportedMarks) -> None:
    aula.discard_final_marks()
    save_imported(aula.root, imported)


def _checked_name(typed: str, aula: Aula) -> str:
    name = setting_key(typed)
    if Path(typed).suffix.lower() in (".csv", ".xlsx", ".xls", ".tsv", ".txt"):
        raise CourseError(
            f"Antes del archivo va el nombre de las notas: curso notas parcial {typed}"
        )
    if not name or is_unit(name) or len(name) > _LONGEST_NAME:
        raise CourseError(
            f"«{typed}» no sirve de nombre para unas notas: usa uno corto que no parezca el de una "
            "unidad, como «parcial» o «test-4»."
        )
    if name in (*aula.units(), *aula.exams()):
        raise CourseError(f"«{name}» ya es un examen de programación del aula: usa otro nombre.")
    return name


def _check_scale(column: MarkColumn, request: MarksRequest, settings: Settings) -> None:
    """Marks on another scale would pass for low marks on ours, so nothing is imported."""
    values = [row.value for row in column.rows if row.value is not None]
    top, stated = request.out_of or settings.highest, column.stated_maximum
    place = f"La columna «{column.title}» de «{request.file.name}»"
    if request.out_of is None and stated not in (None, top):
        raise CourseError(
            f"{place} va sobre {spanish_number(stated or 0)}, y el aula, sobre "
            f"{spanish_number(top)}: repite la orden con --sobre {stated:g}."
        )
    too_high = sum(value > top for value in values)
    all_fractions = request.out_of is None and stated is None and 0 < max(values) <= 1 < top
    if (too_high > 1 and too_high > _MANY_TOO_HIGH * len(values)) or (all_fractions and values[2:]):
        raise CourseError(
            f"{place} llega a {spanish_number(max(values))}, y no parece ir sobre "
            f"{spanish_number(top)}: di con --sobre cuál es su nota máxima."
        )


def _rows_by_student(
    columns: Sequence[MarkColumn], directory: Directory, file: Path, outcome: MarksImported
) -> dict[str, list[MarkRow]]:
    """The rows that are clearly somebody's. A workbook may have a sheet for each group."""
    rows: dict[str, list[MarkRow]] = {}
    for column in columns:
        in_sheet = defaultdict(list)
        owners = owners_of(directory, [row.who for row in column.rows])
        for row, people in zip(column.rows, owners, strict=True):
            ids = [person.records[0].id for person in people]
            if len(ids) == 1:
                in_sheet[ids[0]].append(row)
            elif ids:
                outcome.ambiguous.append((row, ids))
            else:
                outcome.strangers.append(row)
        if rows.keys() & in_sheet.keys() or column.title != columns[0].title:
            raise CourseError(
                f"«{file.name}» tiene notas distintas en varias hojas: elige con --columna, o "
                "guarda en un archivo aparte la hoja que quieras."
            )
        rows |= in_sheet
    if not rows:
        raise CourseError(
            f"Nadie de «{file.name}» consta en el aula, por su correo, su número de ID, su nombre "
            "ni su columna «estudiante»: comprueba el archivo, o carga la lista de clase con "
            "«curso calificar» y --lista."
        )
    return rows


def _mark_of(
    student: str,
    rows: list[MarkRow],
    request: MarksRequest,
    settings: Settings,
    outcome: MarksImported,
) -> ImportedMark:
    """What one student's rows say, counted in `outcome`."""
    mark, *others = {_reading(row, request.out_of, settings) for row in rows}
    if len(rows) > 1:
        outcome.repeated[student] = rows
    if others:
        return ImportedMark(Reading.REPEATED)
    if mark.reading is Reading.MARK:
        outcome.marks += 1
    elif mark.reading is Reading.ABSENT:
        outcome.absences += 1
    else:
        outcome.invalid.append((rows[0], mark.reading))
    return mark


def _reading(row: MarkRow, out_of: float | None, settings: Settings) -> ImportedMark:
    if row.is_absent:
        return ImportedMark(Reading.ABSENT)
    if row.value is None:
        return ImportedMark(Reading.NOT_A_NUMBER)
    lowest, highest = (0, out_of) if out_of else (settings.lowest, settings.highest)
    if not lowest <= round(row.value, 9) <= highest:
        return ImportedMark(Reading.OUT_OF_RANGE, row.value)
    return ImportedMark(Reading.MARK, row.value, out_of, None if out_of else settings.highest)


def _without_a_row(
    before: ImportedMark | None, request: MarksRequest, may_have_one: bool
) -> ImportedMark | None:
    if before and before.reading is not Reading.AMBIGUOUS and not request.replace:
        return before
    if may_have_one:
        return ImportedMark(Reading.AMBIGUOUS)
    return ImportedMark(Reading.ABSENT) if request.others_absent else None


def _note_without_a_row(
    student: Student,
    before: ImportedMark | None,
    after: ImportedMark | None,
    outcome: MarksImported,
) -> None:
    if after is None:
        outcome.missing.append(student)
    elif after is before:
        outcome.kept.append(student)
    else:
        outcome.absences += 1
