"""`gradebook.db`: nbgrader's tables with the current marks, and our records beside them.

One file makes each change one transaction. Reading a record takes in whatever was written through
nbgrader's API, and saving it rewrites nbgrader's rows. Plain SQL, as importing nbgrader takes
longer than grading a small class, and its objects make saving a large one quadratic.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any
from uuid import uuid4

from autograder.base.errors import CourseError
from autograder.model.hand_mark import HandMark
from autograder.model.record import Judged, Record
from autograder.model.remarks import Remark
from autograder.model.students import Student
from autograder.model.template import Template, grade_id, is_answer
from autograder.model.unit_results import Item

_OUR_TABLES = """
CREATE TABLE IF NOT EXISTS curso_record (unit, student, json, PRIMARY KEY (unit, student));
CREATE TABLE IF NOT EXISTS curso_document (unit, name, json, PRIMARY KEY (unit, name));
"""
_CELLS = "cell_id IN (SELECT id FROM base_cell WHERE notebook_id = :notebook)"
# All that a unit's marks are read from, besides its records.
_CONTENTS = (
    "SELECT json_extract(json, '$.awaited') FROM curso_document"
    " WHERE unit = :unit AND name = 'intake'",
    "SELECT id, manual_score, extra_credit FROM grade"
    f" WHERE {_CELLS} AND coalesce(manual_score, extra_credit) IS NOT NULL",
    f"SELECT id, manual_comment FROM comment WHERE {_CELLS} AND manual_comment IS NOT NULL",
    "SELECT flagged FROM submitted_notebook WHERE notebook_id = :notebook",
)
_SECONDS_TO_WAIT = 60
_RECORDS_FORMAT = 3  # kept as SQLite's user_version, so that it travels with the file


def create_gradebook(path: Path) -> None:
    """Make the file, or add our tables to one of nbgrader's."""
    with _connected(path) as db:
        is_new = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
        script = _OUR_TABLES
        if is_new:
            schema = (files(__package__) / "schema.sql").read_text(encoding="utf-8")
            script = f"{schema} {script} PRAGMA user_version = {_RECORDS_FORMAT};"
        db.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")


def is_current(path: Path) -> bool:
    """Whether its records are in the present format."""
    with _connected(path) as db:
        return db.execute("PRAGMA user_version").fetchone() == (_RECORDS_FORMAT,)


def rewrite_records(path: Path, upgrade: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """Bring every record to the present format, in one transaction, unless that is done."""
    if is_current(path):
        return
    with _connected(path) as db:
        db.execute("BEGIN IMMEDIATE")
        for row, stored in db.execute("SELECT rowid, json FROM curso_record").fetchall():
            upgraded = json.dumps(upgrade(json.loads(stored)))
            db.execute("UPDATE curso_record SET json = ? WHERE rowid = ?", (upgraded, row))
        db.execute(f"PRAGMA user_version = {_RECORDS_FORMAT}")
        db.execute("COMMIT")


@contextmanager
def open_book(path: Path, template: Template) -> Iterator["UnitBook"]:
    """One transaction, which other commands wait for."""
    with _connected(path) as db:
        db.execute("BEGIN IMMEDIATE")
        yield UnitBook(db, template)
        db.execute("COMMIT")


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None)) as db:
            yield db
    except sqlite3.DatabaseError as error:
        raise CourseError(
            f"No se puede usar «{path}» ({error}). Si el disco está lleno, libera espacio y "
            "repite la orden: seguirá donde lo dejó."
        ) from error


class UnitBook:
    def __init__(self, db: sqlite3.Connection, template: Template) -> None:
        self._db, self.template, self._unit = db, template, template.unit
        self._assignment = self._id("assignment", name=self._unit, course_id="default_course")
        name = f"{self._unit}-ejercicios"
        self._notebook = self._id("notebook", name=name, assignment_id=self._assignment)
        self._graded, self._answers = self._cells("GradeCell"), self._cells("SolutionCell")
        self._sheets: dict[str, tuple[str, str]] = {}

    def digest(self) -> str:
        """Changes with any mark, and is much quicker than reading the records."""
        digest = hashlib.sha256()
        key = {"unit": self._unit, "notebook": self._notebook}
        records = "SELECT student, CAST(json AS BLOB) FROM curso_record WHERE unit = :unit"
        for student, stored in self._db.execute(f"{records} ORDER BY student", key):
            digest.update(ascii(student).encode() + stored)
        for query in _CONTENTS:
            digest.update(ascii(self._db.execute(query, key).fetchall()).encode())
        return digest.hexdigest()

    def document(self, name: str) -> dict[str, Any]:
        query = "SELECT json FROM curso_document WHERE unit = ? AND name = ?"
        row = self._db.execute(query, (self._unit, name)).fetchone()
        return json.loads(row[0]) if row else {}

    def save_document(self, name: str, content: dict[str, Any]) -> None:
        query = "REPLACE INTO curso_document VALUES (?, ?, ?)"
        self._db.execute(query, (self._unit, name, json.dumps(content)))

    def records(self, student: str | None = None) -> dict[str, Record]:
        query, key = "SELECT student, json FROM curso_record WHERE unit = ?", [self._unit]
        if student is not None:
            query, key = f"{query} AND student = ?", [*key, student]
        rows = self._db.execute(f"{query} ORDER BY student", key).fetchall()
        records = {who: Record.from_stored(json.loads(stored)) for who, stored in rows}
        for who, record in records.items():
            if self.take_in_changes(who, record):
                self.save(who, record)
        return records

    def record(self, student: str) -> Record:
        return self.records(student).get(student) or Record()

    def save(self, student: str, record: Record) -> None:
        if record.counting:
            self._write_rows(student, record)
        stored = as_json(record)
        self._db.execute("REPLACE INTO curso_record VALUES (?,?,?)", (self._unit, student, stored))

    def remove(self, student: str) -> None:
        handin, sheet = self._sheet(student)
        del self._sheets[student]
        for table in ("grade", "comment"):
            self._db.execute(f"DELETE FROM {table} WHERE notebook_id = ?", (sheet,))
        self._db.execute("DELETE FROM submitted_notebook WHERE id = ?", (sheet,))
        self._db.execute("DELETE FROM submitted_assignment WHERE id = ?", (handin,))
        query = "DELETE FROM curso_record WHERE unit = ? AND student = ?"
        self._db.execute(query, (self._unit, student))

    def enrol(self, students: Iterable[Student]) -> None:
        self._db.executemany(
            "INSERT INTO student (id, last_name, email) VALUES (?, ?, ?) ON CONFLICT (id) "
            "DO UPDATE SET last_name = excluded.last_name, email = excluded.email",
            [(student.id, student.name or None, student.email or None) for student in students],
        )

    def adopt_template(self) -> None:
        """Make the gradebook's cells the template's. The records keep the marks of any other."""
        source = self.template.source
        kernel = json.dumps(source["metadata"]["kernelspec"])
        self._db.execute("UPDATE notebook SET kernelspec=? WHERE id=?", (kernel, self._notebook))
        cells = {grade_id(cell): cell for cell in source["cells"] if grade_id(cell)}
        graded = {n: cell for n, cell in cells.items() if cell["metadata"]["nbgrader"].get("grade")}
        answers = {name for name, cell in cells.items() if is_answer(cell)}
        gone = [(cell,) for name, cell in self._graded.items() if name not in graded]
        gone += [(cell,) for name, cell in self._answers.items() if name not in answers]
        for table in ("grade", "comment"):
            self._db.executemany(f"DELETE FROM {table} WHERE cell_id = ?", gone)
        for table in ("base_cell", "grade_cells", "solution_cells"):
            self._db.executemany(f"DELETE FROM {table} WHERE id = ?", gone)
        for name, cell in graded.items():
            row = self._id("base_cell", name=name, notebook_id=self._notebook, type="GradeCell")
            facts = (row, cell["metadata"]["nbgrader"]["points"], cell["cell_type"])
            self._db.execute("REPLACE INTO grade_cells VALUES (?, ?, ?)", facts)
        for name in answers:
            row = self._id("base_cell", name=name, notebook_id=self._notebook, type="SolutionCell")
            self._db.execute("REPLACE INTO solution_cells VALUES (?)", (row,))
        self._graded, self._answers = self._cells("GradeCell"), self._cells("SolutionCell")

    def grades(self, student: str) -> dict[str, tuple[float | None, float | None, float | None]]:
        """Each cell's automatic score, manual score and extra credit."""
        return self._read("grade", "auto_score, manual_score, extra_credit", self._graded, student)

    def take_in_changes(self, student: str, record: Record) -> bool:
        """File what has been written through nbgrader's API, and say whether there was any."""
        if not record.counting:
            return False
        changed = False
        grades = self.grades(student)
        comments = self._read("comment", "manual_comment", self._answers, student)
        for item in self.template.items:
            judged = record.present(item)
            manual: dict[str, Any] = dict(judged.manual)
            extra: dict[str, Any] = dict(judged.extra)
            for cell in grades.keys() & self.template.graded_cells(item):
                manual[cell], extra[cell] = grades[cell][1], grades[cell][2] or None
            manual, extra = _given(manual), _given(extra)
            comment = comments.get(item.name, (judged.mark.comment,))[0] or ""
            if (manual, extra, comment) != (judged.manual, judged.extra, judged.mark.comment):
                mark = judged.mark
                if manual != judged.manual:
                    mark = HandMark(comment=comment)
                elif comment != mark.comment:
                    mark = replace(mark, comment=comment, detail={})
                record.file(item, Judged("", mark, manual, extra), self.template)
                changed = True
        query = "SELECT flagged FROM submitted_notebook WHERE id = ?"
        (flagged,) = self._db.execute(query, self._sheet(student)[1:]).fetchone()
        if flagged is not None and flagged != record.flagged:
            record.settle(not flagged, "", self.template)
            changed = True
        return changed

    def _write_rows(self, student: str, record: Record) -> None:
        sheet = self._sheet(student)[1]
        for item in self.template.items:
            judged = record.present(item)
            if judged.mark.points is not None:
                judged.manual = self._spread(judged.mark.points, item)
            for cell in self._graded.keys() & self.template.graded_cells(item):
                automatic, manual = record.automatic(item, cell), judged.manual.get(cell)
                self._write(
                    "grade",
                    sheet,
                    self._graded[cell],
                    auto_score=automatic,
                    manual_score=manual,
                    extra_credit=judged.extra.get(cell),
                    needs_manual_grade=record.findings.readable and automatic is manual is None,
                )
            if cell_id := self._answers.get(item.name):
                self._write("comment", sheet, cell_id, manual_comment=judged.mark.comment or None)
        record.flagged = bool(record.reasons(self.template))
        query = "UPDATE submitted_notebook SET flagged = ? WHERE id = ?"
        self._db.execute(query, (record.flagged, sheet))

    def _spread(self, points: float, item: Item) -> dict[str, float]:
        """An item's points over its cells, each filled in turn."""
        *first, last = self.template.graded_cells(item)
        most = {test.grade_id: test.points for test in self.template.tests}
        shares = {}
        for cell in first:
            shares[cell] = min(points, most.get(cell, points))
            points = round(points - shares[cell], 9)
        return shares | {last: points}

    def _read(
        self, table: str, columns: str, cells: dict[str, str], student: str
    ) -> dict[str, Any]:
        query = (
            f"SELECT cell_id, {columns} FROM {table} "
            f"WHERE notebook_id = ? AND cell_id IN ({', '.join('?' * len(cells))})"
        )
        found = self._db.execute(query, (self._sheet(student)[1], *cells.values()))
        rows = {row[0]: row[1:] for row in found}
        return {name: rows[cell] for name, cell in cells.items() if cell in rows}

    def _write(self, table: str, sheet: str, cell: str, **values: object) -> None:
        self._db.execute(
            f"INSERT INTO {table} (id, notebook_id, cell_id, {', '.join(values)}) "
            f"VALUES (?, ?, ?{', ?' * len(values)}) ON CONFLICT (cell_id, notebook_id) "
            f"DO UPDATE SET {', '.join(f'{column} = excluded.{column}' for column in values)}",
            (uuid4().hex, sheet, cell, *values.values()),
        )

    def _cells(self, kind: str) -> dict[str, str]:
        query = "SELECT name, id FROM base_cell WHERE notebook_id = ? AND type = ?"
        return dict(self._db.execute(query, (self._notebook, kind)))

    def _sheet(self, student: str) -> tuple[str, str]:
        """The ids of their submitted assignment and notebook."""
        if student not in self._sheets:
            key = {"assignment_id": self._assignment, "student_id": student}
            handin = self._id("submitted_assignment", **key)
            sheet = self._id("submitted_notebook", notebook_id=self._notebook, assignment_id=handin)
            self._sheets[student] = handin, sheet
        return self._sheets[student]

    def _id(self, table: str, **key: str) -> str:
        """The id of the row with these values, which is added if there is none."""
        query = f"SELECT id FROM {table} WHERE {' AND '.join(f'{column} = ?' for column in key)}"
        if row := self._db.execute(query, tuple(key.values())).fetchone():
            return row[0]
        query = f"INSERT INTO {table} (id, {', '.join(key)}) VALUES (?{', ?' * len(key)})"
        self._db.execute(query, (new := uuid4().hex, *key.values()))
        return new


def as_json(value: object) -> str:
    """A record, or any part of one, as it is stored."""
    return json.dumps(value, default=_stored)


def _stored(value: object) -> dict[str, Any]:
    return value.stored() if isinstance(value, Remark) else vars(value)


def _given(scores: dict[str, Any]) -> dict[str, float]:
    return {cell: score for cell, score in scores.items() if score is not None}
