"""The course is an nbgrader course: its default executor gives the marks that we give."""

import shutil
import sqlite3
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

import nbformat
import pytest
from alembic.script import ScriptDirectory
from nbclient import NotebookClient
from nbgrader.api import Base, Gradebook
from nbgrader.dbutil import ALEMBIC_DIR

from autograder.aula.gradebook import create_gradebook
from tests.answers.registry import answers_of
from tests.helpers.classroom import invented_student, notebook, references, save, source_of
from tests.helpers.marking import COURSE, UNITS, template
from tests.helpers.running import curso, rows
from tests.helpers.stock import nbgrader, stock_course

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("unit", UNITS)
def test_references_earn_everything_and_our_marks_equal_nbgraders(unit, tmp_path):
    students = {"referencia": notebook(unit, references(unit))}
    if unit[:2] in ("02", "04", "07"):  # nbgrader takes seconds over each notebook
        students["mezcla"] = invented_student(unit, 4)
    if unit == "04-pca":
        students |= {"vacio": notebook(unit, {}), "otra": invented_student(unit, 6)}
    for student, content in students.items():
        save(tmp_path / "entregas" / student / f"{unit}-ejercicios.ipynb", content)
    stock = stock_course(tmp_path / "stock", unit, tmp_path / "entregas")
    nbgrader("autograde", unit, cwd=stock)
    right = [answer for answer in answers_of(unit) if answer.is_right]
    styles = [[a for a in right if a.exercise == name] for name in template(unit).exercises]
    for number, answers in enumerate(zip_longest(*styles)):  # each must work in the sandbox too
        sources = references(unit) | {a.exercise: source_of(a) for a in answers if a}
        save(tmp_path / "entregas" / f"referencia-{number}.ipynb", notebook(unit, sources))
    curso("calificar", unit, tmp_path / "entregas", "--aula", tmp_path / "aula")

    def automatic(course):
        with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
            handins = book.assignment_submissions(unit)
            grades = (g for handin in handins for g in handin.notebooks[0].grades)
            return {(grade.student.id, grade.name): grade.auto_score for grade in grades}

    theirs = automatic(stock)
    assert automatic(tmp_path / "aula").items() >= theirs.items()
    for test in template(unit).tests:
        assert theirs["referencia", test.grade_id] == test.points
        assert theirs.get(("vacio", test.grade_id), 0) == 0
    full = sum(test.points for test in template(unit).tests)
    marks = rows(tmp_path / "aula", unit)
    assert marks["referencia"]["observaciones"] == ""
    for student, row in marks.items():
        if student.startswith("referencia"):
            # A helper's docstring may leave a blank written answer pending, but never in doubt.
            assert float(row["total"]) == full and row["estado"] != "revisar", row


def test_an_untouched_notebook_runs_to_the_end_but_does_not_validate(tmp_path):
    path = Path(shutil.copy(COURSE.assignment("01-svd"), tmp_path))
    executed = NotebookClient(nbformat.read(path, 4)).execute(cwd=str(tmp_path))
    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    texts = [output["data"]["text/plain"] for output in outputs]
    assert "Has resuelto 0 de 8" in texts.pop()
    assert len(texts) == 8 and all("sin intentar" in text for text in texts)
    assert "VALIDATION FAILED ON 9 CELL(S)" in nbgrader("validate", path.name, cwd=tmp_path).stdout


def test_in_an_aula_nbgraders_own_autograde_and_feedback_refuse(tmp_path):
    save(tmp_path / "entregas" / "ana" / "01-svd-ejercicios.ipynb", notebook("01-svd", {}))
    aula = tmp_path / "aula"
    curso("calificar", "01", tmp_path / "entregas", "--aula", aula)
    for command in ("autograde", "generate_feedback"):
        done = nbgrader(command, "01-svd", "--force", cwd=aula, check=False)
        assert done.returncode != 0
        assert (
            "curso calificar" in done.stderr or command == "generate_feedback"
        )  # it finds nothing
    assert not list(aula.glob("autograded/*/*/*.ipynb")) and not (aula / "feedback").exists()


def test_our_tables_have_nbgraders_columns_and_version(tmp_path):
    create_gradebook(tmp_path / "gradebook.db")
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as db:
        (version,) = db.execute("SELECT version_num FROM alembic_version").fetchone()
        ours = {
            name: {row[1] for row in db.execute(f"PRAGMA table_info({name})")}
            for name in Base.metadata.tables
        }
    theirs = {name: set(table.columns.keys()) for name, table in Base.metadata.tables.items()}
    assert {name for name in theirs if ours[name] != theirs[name]} == {"source_cell", "task_cells"}
    assert version == ScriptDirectory(ALEMBIC_DIR).get_current_head()
