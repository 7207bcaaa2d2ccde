"""A unit's results without their texts: all that the term's marks need, and quick to read.

Parsing a large class's records takes seconds. A summary is only a cache, kept in the gradebook
under a digest of all that it was made from, so it is made again whenever it does not fit.
"""

import hashlib
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from autograder.aula.folder import Aula
from autograder.aula.results_reader import require_every_handin, unit_results
from autograder.model.hand_mark import HandMark
from autograder.model.roster import Roster
from autograder.model.students import Handin, Student
from autograder.model.unit_results import Failure, Item, ItemResult, StudentResult, UnitResults

_DOCUMENT = "summary"
_VERSION = 1  # part of the digest: raise it when what is kept changes
# By aula and unit, for the panel, which reads them all for every page.
_LAST_READ: dict[tuple[Path, str], UnitResults] = {}


class ResultsCache:
    """Reads each unit's results at most once, in full or as a summary."""

    def __init__(self, aula: Aula, roster: Roster) -> None:
        self._aula, self._roster = aula, roster
        self._full: dict[str, UnitResults] = {}
        self._summaries: dict[str, UnitResults] = {}

    def full(self, unit: str) -> UnitResults:
        if unit not in self._full:
            self._full[unit] = unit_results(self._aula, unit, self._roster)
        return self._full[unit]

    def summary(self, unit: str) -> UnitResults:
        """Its `digest` changes with the unit's marks, exercises or students."""
        if unit not in self._summaries:
            self._summaries[unit] = _LAST_READ[self._key(unit)] = self._read_summary(unit)
        return self._summaries[unit]

    def _key(self, unit: str) -> tuple[Path, str]:
        return self._aula.root.absolute(), unit

    def _read_summary(self, unit: str) -> UnitResults:
        with self._aula.book(unit) as book:
            require_every_handin(self._aula, book)
            title, items = book.template.title, book.template.items
            digest, last = self._digest(unit, book.digest(), items), _LAST_READ.get(self._key(unit))
            if last and (last.digest, last.title) == (digest, title):
                return last
            stored = book.document(_DOCUMENT)
        if stored.get("digest") != digest:
            results = self.full(unit)
            stored = {
                "digest": self._digest(unit, results.digest, items),
                "misfiled": results.misfiled,
                "rows": [_stored_row(row, unit) for row in results.rows],
            }
            with self._aula.book(unit) as book:
                book.save_document(_DOCUMENT, stored)
        rows = tuple(self._row(row, unit) for row in stored["rows"])
        return UnitResults(
            unit, title, items, rows, misfiled=stored["misfiled"], digest=stored["digest"]
        )

    def _digest(self, unit: str, of_marks: str, items: tuple[Item, ...]) -> str:
        students = [
            (*(vars(student) | {"handins": None}).values(), *vars(student.handin_of(unit)).values())
            for student in self._roster.students.values()
            if student.listed or unit in student.handins
        ]
        return hashlib.sha256(ascii((_VERSION, of_marks, items, students)).encode()).hexdigest()

    def _row(self, stored: dict[str, Any], unit: str) -> StudentResult:
        sent, due = (moment and datetime.fromisoformat(moment) for moment in stored["times"])
        handin = Handin(submitted_at=sent, due_at=due, flagged_late=stored["flagged_late"])
        known = self._roster.students.get(stored["id"]) or Student(stored["id"])
        student = replace(known, group=stored["group"], handins={unit: handin})
        results = {name: _scored(score) for name, score in stored["scores"].items()}
        for name, (extra, mistakes) in stored["mistakes"].items():
            failures = tuple(Failure("", True, *mistake) for mistake in mistakes)
            results[name] = ItemResult(results[name].score, "", failures, HandMark(extra=extra))
        return StudentResult(student, stored["outcome"], results, review=tuple(stored["review"]))


@cache
def _scored(score: float | None) -> ItemResult:
    return ItemResult(score)


def _stored_row(row: StudentResult, unit: str) -> dict[str, Any]:
    handin = row.student.handin_of(unit)
    mistakes = {}
    for name, result in row.items.items():
        if named := [(f.mistake, f.section, f.mistake_id) for f in result.failures if f.mistake_id]:
            mistakes[name] = result.hand.extra, named
    return {
        "id": row.student.id,
        "group": row.student.group,
        "times": [moment and moment.isoformat() for moment in (handin.submitted_at, handin.due_at)],
        "flagged_late": handin.flagged_late,
        "outcome": row.outcome,
        "review": row.review,
        "scores": {name: result.score for name, result in row.items.items()},
        "mistakes": mistakes,
    }
