"""Whatever an instructor does, in whatever order, the marks are those of a small model.

The commands' own code runs, with a toy judge in place of the sandbox.
"""

import contextlib
import json
import shutil
import sqlite3
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from autograder.aula import gradebook, handed_in
from autograder.aula.folder import Aula
from autograder.aula.results_reader import Unfinished, unit_results
from autograder.aula.unit_marks import open_marks
from autograder.model.roster import Roster
from autograder.workflows import exporting
from autograder.workflows.grading_request import GradingRequest
from tests.helpers.classroom import save
from tests.helpers.damage import QUESTION, UNIT
from tests.helpers.marking import COURSE
from tests.helpers.running import rows
from tests.helpers.toy_judges import ToyJudges, grade_with

pytestmark = pytest.mark.slow

STUDENTS = st.sampled_from(["ana", "blas"])
ITEMS = st.sampled_from(["centrar", QUESTION])
NOTEBOOKS = st.one_of(
    *[
        st.fixed_dictionaries(
            {
                "centrar": st.sampled_from(["x = 1", "x = 2"]),
                "remark": st.sampled_from(["", "  # revisado"]),
                QUESTION: st.sampled_from(["", "Primera.", "Segunda."]),
            }
        )
    ]
    * 3,
    st.sampled_from([{"unit": "03"}, {"pdf": True}]),
)
DOWNLOADS = st.dictionaries(STUDENTS, NOTEBOOKS, min_size=1)


def points(notebook, right):
    """From the test, and at best."""
    tested = notebook["centrar"] == right
    return tested, tested + bool(notebook[QUESTION])


class Killed(BaseException):
    pass


class Instructor(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.aula, self.judges = Aula(self.root / "aula"), ToyJudges()
        self.downloads = []
        self.versions = {}  # each student's notebooks, the one that counts last
        self.chosen, self.assigned, self.doubted = [], [], []  # students and notebooks
        self.current = {}  # each student's notebook that counts, and the test that graded it
        self.counted = []  # likewise: those that have counted at some time
        self.marks, self.comments = {}, {}  # by student, item and answer

    def teardown(self):
        shutil.rmtree(self.root)

    def calificar(self, download, student="", accept=False):
        folder = Path(tempfile.mkdtemp(dir=self.root)) / "entregas"
        for who, notebook in download.items():
            save(folder / f"{who}.ipynb", dict(sorted(notebook.items())))
        request = GradingRequest(
            COURSE,
            UNIT,
            folder,
            self.aula,
            students=[student] if student else [],
            accept_changes=accept,
        )
        grade_with(self.judges, request)
        for who, notebook in download.items():
            versions = self.versions.setdefault(who, [])
            if not student and notebook not in versions and [who, *versions[-1:]] in self.chosen:
                self.doubted.append([who, notebook])
            if not student:
                self.assigned = [pair for pair in self.assigned if pair != [who, notebook]]
            else:
                self.assigned += [[who, notebook]] * (notebook not in versions)
                for other, _ in [p for p in self.assigned if p[0] != who and p[1] == notebook]:
                    self.hand_over(other, who, notebook)
                self.doubted = [pair for pair in self.doubted if pair != [who, notebook]]
                self.doubted += [p for p in self.chosen if p[0] != who and p[1] == notebook]
                self.chosen.append([who, notebook])
                versions[:] = [version for version in versions if version != notebook]
            versions += [notebook] * (notebook not in versions)
        for who in self.versions:
            self.choose_what_counts(who)
        self.counted += [[who, v] for who in self.versions if (v := self.counting(who))]

    def hand_over(self, loser, heir, notebook):
        counted = self.counting(loser) == notebook
        self.versions[loser].remove(notebook)
        if counted:
            del self.current[loser]
        for pairs in (self.chosen, self.assigned, self.doubted):
            pairs[:] = [pair for pair in pairs if pair != [loser, notebook]]
        self.doubted += [[loser, version] for version in self.versions[loser] if counted]
        own = [v for v in self.versions[loser] if [loser, v] in self.counted]
        for item in ("centrar", QUESTION) if "centrar" in notebook else ():
            old, new = ((who, item, notebook[item]) for who in (loser, heir))
            if [loser, notebook] in self.counted and all(v[item] != notebook[item] for v in own):
                is_free = new not in self.marks and new not in self.comments
                for said in (self.marks, self.comments):
                    if (value := said.pop(old, None)) is not None and is_free:
                        said[new] = value
        self.counted = [pair for pair in self.counted if pair != [loser, notebook]]
        if not self.versions[loser]:
            del self.versions[loser]

    def counting(self, student):
        return self.current.get(student, [None])[0]

    def choose_what_counts(self, student):
        """The newest readable notebook that was chosen, or that earns no less."""
        right = self.judges.right
        for notebook in (v for v in reversed(self.versions[student]) if "centrar" in v):
            earlier = self.current.get(student)
            if earlier and notebook != earlier[0] and [student, notebook] not in self.chosen:
                (tested, at_best), before = points(notebook, right), points(*earlier)
                if tested < before[0] or at_best < before[1]:
                    continue
            self.current[student] = notebook, right
            if earlier and earlier[0] == notebook and earlier[1] != right:
                self.choose_what_counts(student)
            return

    @initialize(download=DOWNLOADS)
    def start(self, download):
        self.grade(download)

    @rule(download=DOWNLOADS)
    def grade(self, download):
        self.downloads.append(download)
        self.calificar(download)

    @rule(which=st.integers(0, 9))
    def repeat_an_earlier_command(self, which):
        self.calificar(self.downloads[which % len(self.downloads)])

    @rule(student=STUDENTS, notebook=NOTEBOOKS)
    def choose_a_file(self, student, notebook):
        self.calificar({student: notebook}, student)

    @precondition(lambda self: self.assigned)
    @rule(student=STUDENTS)
    def give_a_file_to_somebody_else(self, student):
        self.calificar({student: self.assigned[-1][1]}, student)

    @rule(right=st.sampled_from(["x = 1", "x = 2"]))
    def change_a_test(self, right):
        self.judges.right, before = right, self.scores()
        self.calificar(self.downloads[0])
        assert all(score >= before.get(key, 0) for key, score in self.scores().items())
        self.calificar(self.downloads[0], accept=True)

    def scores(self):
        results = unit_results(self.aula, UNIT, Roster.load(self.aula.root))
        graded = (row for row in results.rows if row.items)
        return {(row.student.id, row.version): row.items["centrar"].score for row in graded}

    @rule(download=DOWNLOADS, steps=st.integers(0, 9))
    def kill_then_grade_a_late_file(self, download, steps):
        countdown = iter(range(steps))

        def dying(function):
            def step(*arguments):
                if next(countdown, None) is None:
                    raise Killed
                return function(*arguments)

            return step

        with (
            mock.patch.object(gradebook.UnitBook, "save", dying(gradebook.UnitBook.save)),
            mock.patch.object(handed_in, "_move", dying(handed_in._move)),
            mock.patch.object(Roster, "save", dying(Roster.save)),
            contextlib.suppress(Killed),
        ):
            self.calificar(download)
        self.calificar({"tardía": {"centrar": "x = 1", "remark": "", QUESTION: ""}})
        with contextlib.suppress(Unfinished):
            results = unit_results(self.aula, UNIT, Roster.load(self.aula.root))
            known = Roster.load(self.aula.root).students
            assert known.keys() == {
                row.student.id for row in results.rows if row.outcome != "absent"
            }
        self.grade(download)

    @rule(student=STUDENTS, item=ITEMS, points=st.sampled_from([0, 0.3]), in_sql=st.booleans())
    def mark(self, student, item, points, in_sql):
        if not self.counting(student):
            return
        self.marks[student, item, self.counting(student)[item]] = points
        if not in_sql:
            return self.put(student, item, points=points)
        with contextlib.closing(sqlite3.connect(self.aula.gradebook)) as db, db:
            db.execute(  # as nbgrader's API would
                "UPDATE grade SET manual_score = ? WHERE cell_id IN "
                "(SELECT id FROM base_cell WHERE name IN (?, ?)) AND notebook_id = "
                "(SELECT n.id FROM submitted_notebook n JOIN submitted_assignment a "
                "ON a.id = n.assignment_id WHERE student_id = ?)",
                (points, item, f"{item}-prueba", student),
            )

    @rule(student=STUDENTS, item=ITEMS, comment=st.sampled_from(["Bien.", "Ojo."]))
    def comment(self, student, item, comment):
        if self.counting(student):
            self.comments[student, item, self.counting(student)[item]] = comment
            self.put(student, item, comment=comment)

    def put(self, student, item, **change):
        with open_marks(self.aula, UNIT) as marks:
            (asked,) = (known for known in marks.template.items if known.name == item)
            marks.put(student, asked, replace(marks.works(student)[0].answers[item].mark, **change))

    def expected(self, student, item):
        """The score, the comment, and whether a person's earlier word holds the row up."""
        answer = self.counting(student)[item]
        key = student, item, answer
        judged = {k for k in (*self.marks, *self.comments) if k[:2] == key[:2]}
        automatic = int(answer == self.judges.right)
        if item == QUESTION:
            automatic = None if answer or judged - {key} else 0
        waits = item != QUESTION and bool(judged) and key not in judged
        return self.marks.get(key, automatic), self.comments.get(key, ""), waits

    def state(self, student):
        if not self.counting(student):
            return "ilegible"
        versions = self.versions[student]
        later = versions[versions.index(self.counting(student)) + 1 :]
        doubted = [student, self.counting(student)] in self.doubted
        passed_over = any("unit" not in notebook for notebook in later)
        if self.expected(student, "centrar")[2] or passed_over or doubted:
            return "revisar"
        return "pendiente" if self.expected(student, QUESTION)[0] is None else "calificada"

    @rule()
    def export(self):
        exporting.export(self.aula, "")
        states = {student: row["estado"] for student, row in rows(self.aula.root).items()}
        assert states == {student: self.state(student) for student in self.versions}

    @invariant()
    def the_marks_are_the_models_and_no_file_is_lost(self):
        results = unit_results(self.aula, UNIT, Roster.load(self.aula.root))
        assert {row.student.id for row in results.rows} == self.versions.keys()
        for row in results.rows:
            student = row.student.id
            assert len(self.aula.handed_in(UNIT, student).folders()) == len(self.versions[student])
            assert (row.outcome == "graded") == bool(self.counting(student))
            assert bool(row.review) == (self.state(student) == "revisar")
            for item in ("centrar", QUESTION) if row.items else ():
                found = row.items[item]
                assert (found.score, found.comment) == self.expected(student, item)[:2]
            if row.items:
                (kept,) = (self.aula.root / "submitted" / student / UNIT).iterdir()
                assert json.loads(kept.read_bytes()) == self.counting(student)


TestAnyOrder = Instructor.TestCase
TestAnyOrder.settings = settings(
    max_examples=15,
    stateful_step_count=20,
    deadline=None,
    derandomize=True,
    database=None,
    phases=[Phase.generate],
)
