"""Reading and writing one unit's hand marks, within one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from autograder.aula.folder import Aula
from autograder.aula.gradebook import UnitBook
from autograder.model.findings import Findings
from autograder.model.hand_mark import Answer, HandMark
from autograder.model.people import withdrawn_ids
from autograder.model.record import Judged, Record
from autograder.model.remarks import Remark
from autograder.model.roster import Roster
from autograder.model.students import Student
from autograder.model.unit_results import Item

_SHARED = "marking"


@dataclass(frozen=True)
class StudentWork:
    """One student's hand-in of a unit, with its marks."""

    student: Student
    version: str  # digest of the hand-in that counts; a group's members share it
    findings: Findings
    reasons: list[Remark]  # why it is in `revisar`
    answers: dict[str, Answer]  # by item
    change: str = ""  # what their last hand-in changed, if they made several
    notes: tuple[str, ...] = ()
    team: str = ""  # the group that handed it in together, which a class list's group is not


class UnitMarks:
    """Stores what it is given. `editing.Editor` checks first that nothing is overwritten."""

    def __init__(self, aula: Aula, book: UnitBook) -> None:
        self._aula, self._book = aula, book
        self.template = book.template

    def works(self, student: str | None = None) -> list[StudentWork]:
        template, students = self.template, Roster.load(self._aula.root).students
        return [
            StudentWork(
                students.get(who, Student(who)).in_unit(template.unit),
                record.counting,
                record.findings,
                record.reasons(template),
                {item.name: record.answer(item, template) for item in template.items},
                record.change(template),
                record.notes,
                record.version.team,
            )
            for who, record in self._book.records(student).items()
            if record.counting
        ]

    def enrolled_works(self) -> list[StudentWork]:
        """The hand-ins that are worth marking: all but those of the students in `baja`."""
        root = self._aula.root
        withdrawn = withdrawn_ids(root, Roster.load(root).people())
        return [work for work in self.works() if work.student.id not in withdrawn]

    def put(self, student: str, item: Item, mark: HandMark) -> None:
        record = self._book.record(student)
        extra = {self.template.graded_cells(item)[-1]: mark.extra} if mark.extra else {}
        record.file(item, Judged(mark=replace(mark, extra=0), extra=extra), self.template)
        self._save({student: record})

    def restate(self, item: Item, restated: Callable[[HandMark], HandMark]) -> None:
        """Pass every mark of an item through `restated`, those set aside too."""
        records = self._book.records().items()
        self._save({who: r for who, r in records if r.restate(item, restated, self.template)})

    def settle(self, student: str, version: str, settled: bool, by: str = "") -> bool:
        """False if `version` no longer counts."""
        record = self._book.record(student)
        if not version or record.counting != version:
            return False
        record.settle(settled, by, self.template)
        self._save({student: record})
        return True

    def _save(self, records: dict[str, Record]) -> None:
        for student, record in records.items():
            self._book.save(student, record)
        if records:
            self._aula.discard_results(self.template.unit)

    @property
    def shared(self) -> dict[str, Any]:
        """What the unit's markers have in common, such as the rubric's points."""
        return self._book.document(_SHARED)

    def share(self, parts: dict[str, Any]) -> None:
        """Replace these parts of `shared`, and keep the others."""
        self._book.save_document(_SHARED, self.shared | parts)


@contextmanager
def open_marks(aula: Aula, unit: str) -> Iterator[UnitMarks]:
    """One transaction: a `calificar` that is running waits for it."""
    with aula.book(unit) as book:
        yield UnitMarks(aula, book)
