"""All that the aula knows of one student, in one unit or in the whole term."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.accents import unaccented
from autograder.base.errors import CourseError
from autograder.base.files import any_length
from autograder.intake.matching import find_student
from autograder.model.final_marks import Mark, every_mark
from autograder.model.following import StudentTerm, follow
from autograder.model.imported import Change
from autograder.model.record import Record
from autograder.model.setting_values import is_unit
from autograder.model.students import Student
from autograder.model.template import Template
from autograder.workflows.term import TermReader


@dataclass(frozen=True)
class UnitHistory:
    mark: Mark
    template: Template
    record: Record
    folders: dict[str, Path]  # where each hand-in is kept, by its digest


@dataclass(frozen=True)
class TermHistory:
    term: StudentTerm
    withdrawn: bool
    has_blocks: bool
    changes: list[Change]  # of the imported marks, the oldest first
    exams: list[Mark]  # the lab exams that they sat


def unit_history(aula: Aula, unit: str, typed: str) -> UnitHistory:
    """A student's hand-ins, marks and changes in one unit, as an appeal needs them."""
    reader = TermReader(aula)
    student = find_student(reader.roster, unit, typed)
    marks = every_mark(reader.results.full(unit), reader.settings)
    mark = next((mark for mark in marks if mark.student.id == student.id), None)
    if mark is None:
        raise CourseError(f"«{student.id}» no tiene ninguna entrega de {unit}.")
    with aula.book(unit) as book:
        template, record = book.template, book.record(student.id)
    folders = {
        digest: aula.root / folder.relative_to(any_length(aula.root))
        for digest, folder in aula.handed_in(unit, student.id).folders().items()
    }
    return UnitHistory(mark, template, record, folders)


def term_history(aula: Aula, typed: str) -> TermHistory:
    """One student's term, by their id or as the instructor names them. They may have left."""
    reader = TermReader(aula)
    student = reader.roster.students.get(typed) or find_student(reader.roster, "", typed)
    ids = next(({r.id for r in person} for person in reader.people if student in person), set())
    left = reader.settings.withdrawn
    reader.settings = replace(reader.settings, withdrawn=tuple(set(left) - ids))
    everybody = reader.term()
    term = next((one for one in follow(everybody).students if one.student.id in ids), None)
    if term is None:
        raise CourseError(f"«{typed}» era un grupo: pregunta por uno de sus miembros.")
    changes = [change for change in reader.imported.changes if change.student in ids]
    exams = [
        mark
        for name, marks in everybody.marks.items()
        for who, mark in marks.items()
        if who in ids and not is_unit(name) and mark.state != "sin_entrega"
    ]
    return TermHistory(term, student.id in left, bool(reader.settings.blocks), changes, exams)


def matching(students: Iterable[StudentTerm], typed: str) -> list[StudentTerm]:
    """Those with every word typed in their name, e-mail, number or group, in order of name."""

    def matches(student: Student) -> bool:
        known = (student.name, student.id, student.email, student.id_number, student.group)
        text = unaccented(" ".join(known))
        return all(word in text for word in unaccented(typed).replace(",", " ").split())

    found = (one for one in students if matches(one.student))
    return sorted(found, key=lambda one: unaccented(one.student.name or one.student.id))
