"""What the aula knows about a graded unit, as plain data for the exports.

Nothing here holds a hidden test, a hidden input, or a model answer. Some of it is only for the
instructor: export/report.py lists what a student gets. All text is untrusted and unescaped.
"""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from autograder.model.hand_mark import HandMark
from autograder.model.students import Student

Verdict = Literal["full", "partial", "wrong", "blank", "pending"]


@dataclass(frozen=True)
class Item:
    """An exercise or a written question: one column of `notas.csv`."""

    name: str
    title: str
    points: float
    written: bool  # marked by hand
    code: bool = False  # marked by hand, though it is Python

    @property
    def is_code(self) -> bool:
        return self.code or not self.written


@dataclass(frozen=True)
class Failure:
    """Why one test cell gave no points."""

    text: str  # several lines of plain text with aligned matrices; includes the advice
    attempted: bool = True
    mistake: str = ""  # short name of the known mistake, if one was recognised
    section: str = ""  # where the lesson explains it, such as "4.2"
    mistake_id: str = ""  # stable, and the same in every unit: see entry.known_mistake
    other_variant: str = ""  # in a lab exam, the label of the variant that it solves instead


@dataclass(frozen=True)
class DealtTask:
    """The variant of a lab exam's task that one student had."""

    variant: str  # its label
    statement: str  # Markdown
    solution: str  # for markers alone


def usual_wording(failures: Iterable[Failure]) -> tuple[str, str]:
    """The commonest name and section of one mistake, which each exercise may word its own way."""
    return statistics.mode((failure.mistake, failure.section) for failure in failures)


@dataclass(frozen=True)
class ItemResult:
    score: float | None  # None while it awaits a person's mark
    answer: str = ""  # Python for an exercise; Markdown, with images as data URIs, if written
    failures: tuple[Failure, ...] = ()
    hand: HandMark = field(default_factory=HandMark)
    automatic: float | None = None
    helpers: str = ""  # the student's other code that the answer uses
    pictures: tuple[str, ...] = ()  # its plots, as data URIs
    carried: tuple[str, ...] = ()  # wrong exercises that it calls, and was not charged for
    variant: str = ""  # in a lab exam, the label of the one that they had
    statement: str = ""  # and its Markdown

    @property
    def comment(self) -> str:
        return self.hand.comment

    def verdict(self, item: Item) -> Verdict:
        """How right the answer is. Extra points do not make it any more so."""
        if self.score is None:
            return "pending"
        earned = round(self.score - self.hand.extra, 9)
        if earned >= round(item.points, 9):
            return "full"
        if earned > 0:
            return "partial"
        if self.failures:
            return "wrong" if any(failure.attempted for failure in self.failures) else "blank"
        return "wrong" if self.answer.strip() else "blank"


@dataclass(frozen=True)
class StudentResult:
    student: Student
    outcome: Literal["graded", "unreadable", "absent"]
    items: dict[str, ItemResult] = field(default_factory=dict)  # by name; empty unless graded
    notes: tuple[str, ...] = ()  # repairs, or the cause if unreadable
    review: tuple[str, ...] = ()  # reasons why a person should look; any makes it `revisar`
    version: str = ""  # digest of the files
    change: str = ""  # what their last hand-in changed, if they made several
    past_comments: tuple[str, ...] = ()  # sent to the campus, which may still hold them
    team: str = ""  # the group that handed it in
    file_notes: tuple[str, ...] = ()  # those of `notes` that are about the student's own files
    readable: bool = True  # a person may have graded a hand-in that is not

    def mistakes(self, items: Iterable[Item]) -> dict[str, Failure]:
        """The known mistakes in their answers, by id. One that a person overruled is none."""
        return {
            failure.mistake_id: failure
            for item in items
            if (result := self.items.get(item.name)) and result.failures
            for failure in result.failures
            if failure.mistake_id and result.verdict(item) != "full"
        }


@dataclass(frozen=True)
class UnitResults:
    unit: str  # "04-pca"
    title: str
    items: tuple[Item, ...]
    rows: tuple[StudentResult, ...]
    strays: tuple[str, ...] = ()  # entries of the download that belong to nobody
    misfiled: bool = False  # all that it got were another unit's notebooks
    from_earlier_grader: bool = False
    digest: str = ""  # of the stored marks that it was read from
