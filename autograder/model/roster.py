"""Every student that an aula has met, kept in `estudiantes.json`."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.students import Handin, Student

FILE_NAME = "estudiantes.json"
VERSION = 2


@dataclass
class Roster:
    """Records by id. As ids never change, two records found to be one person are only linked."""

    students: dict[str, Student] = field(default_factory=dict)

    @classmethod
    def load(cls, aula_dir: Path) -> "Roster":
        path = aula_dir / FILE_NAME
        if not path.exists():
            return cls()
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] > VERSION:
                raise CourseError(
                    f"«{path}» es de una versión más reciente del curso: actualiza el programa."
                )
            return cls({record["id"]: _student(record) for record in stored["students"]})
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise CourseError(
                f"«{path}» está dañado o no se puede leer: recupéralo de una copia del aula."
            ) from error

    def save(self, aula_dir: Path) -> None:
        stored = {"version": VERSION, "students": [asdict(s) for s in self.students.values()]}
        text = json.dumps(stored, ensure_ascii=False, indent=1, default=datetime.isoformat)
        write_atomically(aula_dir / FILE_NAME, text + "\n")

    def withdraw(self, student_id: str, unit: str) -> None:
        """They handed nothing in after all; a name that only that file brought is forgotten."""
        student = self.students[student_id]
        student.handins[unit].received = False
        if _is_withdrawn(student):
            del self.students[student_id]

    def people(self) -> list[list[Student]]:
        """The records of each person, the earliest first."""
        people: dict[str, list[Student]] = {}
        for student in self.students.values():
            people.setdefault(student.same_as or student.id, []).append(student)
        return [records for records in people.values() if not all(map(_is_withdrawn, records))]

    def units_needing_a_sheet(self) -> list[str]:
        """Moodle renumbers the class in each unit: without its sheet, one person has many rows."""
        units: dict[str, list[set[str]]] = {}
        for records in self.people():
            numbered = {
                u for r in records for u, h in r.handins.items() if h.moodle_id and h.received
            }
            handins = [handin for record in records for handin in record.handins.values()]
            known = (
                records[0].listed or records[0].anonymous or any(h.on_worksheet for h in handins)
            )
            if numbered and not known:
                units.setdefault(fold(records[0].name), []).append(numbered)
        split = (set().union(*rows) for rows in units.values() if len(rows) > 1)
        return sorted({unit for found in split if len(found) > 1 for unit in found})

    def absent(self, unit: str, submitted_ids: Iterable[str]) -> list[Student]:
        """One record for each person on a class list who handed nothing in for `unit`."""
        submitted = set(submitted_ids)
        missing: list[Student] = []
        unidentified: list[Student] = []
        for records in self.people():
            student = record_for(records, unit)
            handed_in = any(record.id in submitted for record in records)
            on_worksheet = student.handin_of(unit).on_worksheet
            if not handed_in and (student.listed or on_worksheet):
                missing.append(student)
            if not student.listed and (handed_in or on_worksheet):
                unidentified.append(student)

        # Nobody is called absent whose work may well be in a row that could not be identified.
        blind = any(student.anonymous for student in unidentified)
        rows = Counter(fold(student.name) for student in unidentified if student.name)
        namesakes = Counter(fold(student.name) for student in missing if student.listed)
        return [
            student
            for student in missing
            if student.handin_of(unit).on_worksheet
            or (not blind and rows[fold(student.name)] < namesakes[fold(student.name)])
        ]


def record_for(records: list[Student], unit: str) -> Student:
    """Which of one person's records stands for them in `unit`."""
    return max(records, key=lambda s: unit in s.handins and s.handins[unit].received)


def _is_withdrawn(student: Student) -> bool:
    """A group whose row went to its members; the record stays so that its id is not reused."""
    handins = student.handins.values()
    return bool(handins) and not student.listed and all(h == Handin() for h in handins)


def _student(record: dict[str, Any]) -> Student:
    handins = {}
    for unit, facts in record["handins"].items():
        given = (name for name in ("submitted_at", "due_at") if facts.get(name))
        handins[unit] = Handin(**facts | {n: datetime.fromisoformat(facts[n]) for n in given})
    student = Student(**record)
    student.handins = handins
    return student
