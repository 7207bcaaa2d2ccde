"""A unit's results, put together from its records and the roster."""

from dataclasses import replace

from autograder.aula.folder import Aula
from autograder.aula.gradebook import UnitBook
from autograder.aula.recovery import is_behind
from autograder.base.errors import CourseError
from autograder.model.record import Record
from autograder.model.remarks import Kind, remark, sentences
from autograder.model.roster import Roster
from autograder.model.students import Student
from autograder.model.template import Template
from autograder.model.unit_results import Item, ItemResult, StudentResult, UnitResults


class Unfinished(CourseError):
    pass


def require_every_handin(aula: Aula, book: UnitBook) -> None:
    if is_behind(aula, book):
        unit = book.template.unit
        raise Unfinished(
            f"gradebook.db es anterior a las últimas entregas de {unit}: ejecuta "
            f"«curso calificar {unit}» para recuperarlas."
        )


def unit_results(aula: Aula, unit: str, roster: Roster) -> UnitResults:
    with aula.book(unit) as book:
        template, records, intake = book.template, book.records(), book.document("intake")
        digest = book.digest()
        require_every_handin(aula, book)
    left = {*intake.get("awaited", ()), *(who for who, record in records.items() if record.waiting)}
    if left or not intake:
        raise Unfinished(
            f"La calificación de {unit} quedó a medias (entregas sin calificar: {len(left)}): "
            "repite «curso calificar» con la descarga de toda la clase para acabarla."
        )
    rows = [
        _row(template, roster.students.get(who, Student(who)), record)
        for who, record in records.items()
    ]
    rows += [_absent(student.in_unit(unit), unit) for student in roster.absent(unit, records)]
    rows.sort(key=lambda row: row.student.id.casefold())
    strays = sorted({name for names in intake["strays"].values() for name in names})
    migrated = any(not (record.tests or record.findings.faulty) for record in records.values())
    misfiled = all(record.findings.other_unit for record in records.values())
    return UnitResults(
        unit, template.title, template.items, tuple(rows), tuple(strays), misfiled, migrated, digest
    )


def _absent(student: Student, unit: str) -> StudentResult:
    handin = student.handin_of(unit)
    missed = str(remark(Kind.NOT_DOWNLOADED))
    return StudentResult(student, "absent", review=(missed,) if handin.submitted_at else ())


def _row(template: Template, student: Student, record: Record) -> StudentResult:
    version, unit = record.version, template.unit
    handin = replace(
        student.handin_of(unit),
        submitted_at=record.sent_at,
        flagged_late=any(earlier.flagged_late for earlier in record.so_far),
    )
    student = replace(student, handins=student.handins | {unit: handin}).in_unit(unit)
    notes, review = record.notes, sentences(record.reasons(template))
    items = {item.name: _item(template, item, record) for item in template.items}
    row = StudentResult(
        student,
        "graded",
        items,
        notes,
        review,
        version.digest,
        record.change(template),
        tuple(record.comments),
        team=version.team,
        file_notes=sentences(record.findings.notes),
        readable=record.findings.readable,
    )
    if not record.findings.readable and any(item.score is None for item in items.values()):
        return replace(row, outcome="unreadable", items={}, notes=(*notes, *review), review=())
    return row


def _item(template: Template, item: Item, record: Record) -> ItemResult:
    found, answer, name = record.findings, record.answer(item, template), item.name
    failures = (found.failures.get(cell) for cell in template.graded_cells(item))
    task = found.tasks.get(name)
    return ItemResult(
        answer.score,
        found.answers.get(name, "") if found.readable else "",
        tuple(dict.fromkeys(filter(None, failures))),
        answer.mark,
        answer.automatic,
        found.helpers.get(name, ""),
        tuple(found.pictures.get(name, ())),
        tuple(found.carried.get(name, ())),
        variant=task.variant if task else "",
        statement=task.statement if task else "",
    )
