"""A mark falls only if the campus's time or the lecturer says so, and no hand-in is lost."""

import json
import shutil
import zipfile
from datetime import datetime

import pytest

from autograder.aula.folder import Aula
from autograder.aula.results_reader import Unfinished, unit_results
from autograder.base.errors import CourseError
from autograder.campus.moodle.grade_upload import UnconfirmedSheet
from autograder.model.course import Course
from autograder.model.remarks import Kind
from autograder.model.roster import Roster
from autograder.workflows.exporting import CampusSheets, export
from autograder.workflows.grading_news import fall_news, unused_copy_notice
from autograder.workflows.grading_request import GradingRequest
from autograder.workflows.known_copies import remember_copy
from autograder.workflows.places import unused_copy
from tests.helpers.classroom import save
from tests.helpers.damage import QUESTION, UNIT
from tests.helpers.marking import COURSE
from tests.helpers.toy_judges import ToyJudges, grade_with

RIGHT = {"centrar": "x = 1", "remark": "", QUESTION: ""}
WRONG = RIGHT | {"centrar": "x = 2"}
SHEET = "Identificador,Nombre completo,Calificación,Última modificación (entrega)\n"


class Lecturer:
    def __init__(self, root):
        self.root, self.aula, self.judges = root, Aula(root / "aula"), ToyJudges()

    def grade(self, source=None, *lists, **options):
        request = GradingRequest(COURSE, UNIT, source, self.aula, lists, **options)
        return grade_with(self.judges, request)

    def folder(self, name, **notebooks):
        for who, notebook in notebooks.items():
            save(self.root / name / f"{who}.ipynb", notebook)
        return self.root / name

    def download(self, dated, **notebooks):
        """Moodle's zip, whose files have that date."""
        path = self.root / f"{len(list(self.root.iterdir()))}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for number, (who, notebook) in enumerate(notebooks.items(), 1):
                name = f"{who}_{number}_assignsubmission_file/e.ipynb"
                date = datetime.fromisoformat(dated).timetuple()[:6]
                archive.writestr(zipfile.ZipInfo(name, date), json.dumps(notebook))
        return path

    def sheet(self, **times):
        lines = (f"Participante{n},{who},,{time}" for n, (who, time) in enumerate(times.items(), 1))
        path = self.root / f"{len(list(self.root.iterdir()))}.csv"
        return save(path, (SHEET + "\n".join(lines)).encode())

    def marks(self):
        """Each student's score, and the kinds of their reasons for review."""
        with self.aula.book(UNIT) as book:
            return {
                who: (record.total(book.template), *(r.kind for r in record.reasons(book.template)))
                for who, record in book.records().items()
            }

    def results(self):
        return unit_results(self.aula, UNIT, Roster.load(self.aula.root))


@pytest.fixture
def lecturer(tmp_path):
    return Lecturer(tmp_path)


@pytest.mark.parametrize(
    ("dated", "review"), [("2025-04-11 10:00", ()), ("2025-04-30 10:00", (Kind.LATER_WOULD_LOWER,))]
)
def test_an_older_download_that_was_never_graded_lowers_nothing(lecturer, dated, review):
    new = lecturer.download("2025-04-12 10:00", Ana=RIGHT), lecturer.sheet(Ana="2025-04-12 10:00")
    for command in (new, [lecturer.download(dated, Ana=WRONG)], new):
        lecturer.grade(*command)
        assert lecturer.marks()["Ana"][0] == 1
    assert lecturer.marks() == {"Ana": (1, *review)}


@pytest.mark.parametrize("later", [WRONG | {QUESTION: "Sí."}, RIGHT])
def test_a_later_file_with_no_time_lowers_the_mark_only_when_chosen(lecturer, later):
    lecturer.grade(lecturer.folder("1", ana=RIGHT | {QUESTION: "Sí."}))
    graded = lecturer.grade(lecturer.folder("2", ana=later))
    assert lecturer.marks() == {"ana": (1, Kind.LATER_WOULD_LOWER)}
    assert graded.not_counting["ana"].would_lower and lecturer.grade().run == 0
    lecturer.grade(lecturer.root / "2" / "ana.ipynb", students=["ana"])
    assert lecturer.marks() == {"ana": (int(later == RIGHT),)}


def test_the_campus_time_lets_a_later_file_lower_the_mark(lecturer):
    lecturer.grade(
        lecturer.download("2025-04-12 10:00", Ana=RIGHT), lecturer.sheet(Ana="2025-04-12 10:00")
    )
    later = lecturer.download("2025-04-13 10:00", Ana=WRONG)
    lecturer.grade(later)
    assert lecturer.marks() == {"Ana": (1, Kind.LATER_WOULD_LOWER)}
    lecturer.grade(later, lecturer.sheet(Ana="2025-04-13 10:00"))
    assert lecturer.marks() == {"Ana": (0,)}


@pytest.mark.parametrize("said", ["2025-04-26 10:00", "2025-04-20 16:00"])
def test_a_zip_that_is_older_than_its_sheet(lecturer, said):
    sheet = lecturer.sheet(Ana=said, Blas="2025-04-20 12:00")  # two hours are the zone's
    lecturer.grade(lecturer.download("2025-04-20 10:00", Ana=RIGHT, Blas=RIGHT), sheet)
    assert lecturer.marks() == {"Ana": (1, Kind.OLDER_THAN_SHEET), "Blas": (1,)}
    lecturer.grade(lecturer.download(said, Ana=WRONG), sheet)
    assert lecturer.marks() == {"Ana": (0,), "Blas": (1,)}


def test_changed_tests_lower_marks_only_once_listed_and_accepted(lecturer):
    lecturer.grade(lecturer.folder("1", ana=RIGHT, blas=WRONG))
    lecturer.judges.right = WRONG["centrar"]
    graded = lecturer.grade(lecturer.folder("2", cloe=RIGHT), accept_changes=True)  # not yet seen
    assert lecturer.marks() == {"ana": (1,), "blas": (1,), "cloe": (0,)}
    assert "ana: de 1/10 a 0/10 (centrar)" in "".join(fall_news(graded))
    assert [fall.student for fall in lecturer.grade().falls] == ["ana"] and lecturer.results()
    assert lecturer.grade(accept_changes=True).falls_accepted and lecturer.marks()["ana"] == (0,)

    lecturer.judges.right = "x = 3"  # the consent was for the earlier change alone
    lecturer.grade(accept_changes=True)
    assert lecturer.marks()["blas"] == (1,)


def test_a_new_file_does_not_hide_a_fall_from_changed_tests(lecturer):
    lecturer.grade(lecturer.folder("1", ana=RIGHT))
    lecturer.judges.right = WRONG["centrar"]
    lecturer.grade(lecturer.folder("2", ana=RIGHT | {"remark": " # ya"}), students=["ana"])
    assert lecturer.marks() == {"ana": (0, Kind.TESTS_ALSO_CHANGED)}


def test_next_years_download_is_refused_and_a_resit_is_not(lecturer):
    def command(time):
        return lecturer.download(time, Ana=RIGHT | {"remark": f" # {time}"}), lecturer.sheet(
            Ana=time
        )

    lecturer.grade(*command("2024-10-01 10:00"))
    before = lecturer.results()
    for given in (command("2025-09-30 10:00"), command("2025-09-30 10:00")[:1]):
        with pytest.raises(CourseError, match="curso renovar"):
            lecturer.grade(*given)
    assert lecturer.results() == before
    assert lecturer.grade(*command("2025-06-20 10:00")).run == 1


def test_namesakes_on_the_lists_of_two_groups_are_two_people(lecturer):
    lists = [
        save(lecturer.root / f"{group}.csv", f"Nombre,Apellidos,Grupo\nAna,Ruiz,{group}".encode())
        for group in "AB"
    ]
    folders = [lecturer.folder(g, **{"Ana Ruiz": n}) for g, n in (("A", WRONG), ("B", RIGHT))]
    for folder, class_list in [*zip(folders, lists, strict=True)] * 2:
        lecturer.grade(folder, class_list)
    rows = lecturer.results().rows
    assert [(r.student.group, r.items["centrar"].score, r.review) for r in rows] == [
        ("A", 0, ()),
        ("B", 1, ()),
    ]


def test_every_list_counts(lecturer):
    lists = [
        save(lecturer.root / f"{who}.csv", f"Usuario\n{who}".encode()) for who in ("blas", "ana")
    ]
    lecturer.grade(lecturer.folder("1", ana=RIGHT), *lists)
    outcomes = {row.student.id: (row.outcome, row.review) for row in lecturer.results().rows}
    assert outcomes == {"ana": ("graded", ()), "blas": ("absent", ())}


@pytest.mark.parametrize("source", ["aula", "aula/source", "aula/anteriores", "aula.zip", "curso"])
def test_our_own_folders_are_no_download(lecturer, source):
    lecturer.grade(lecturer.folder("1", ana=RIGHT))
    (lecturer.aula.root / "anteriores").mkdir()
    shutil.make_archive(lecturer.aula.root, "zip", lecturer.aula.root)
    with pytest.raises(CourseError, match="no una descarga"):
        lecturer.grade(COURSE.root if source == "curso" else lecturer.root / source)


def test_work_that_a_restored_gradebook_does_not_know_is_taken_in_again(lecturer):
    lecturer.grade(lecturer.folder("1", ana=WRONG))
    old = lecturer.aula.gradebook.read_bytes()
    lecturer.grade(lecturer.folder("2", ana=RIGHT, tarde=RIGHT))
    lecturer.aula.gradebook.write_bytes(old)
    with pytest.raises(Unfinished, match=f"curso calificar {UNIT}"):
        lecturer.results()
    assert lecturer.grade(lecturer.root / "1").stored.recovered == ["ana", "tarde"]
    assert lecturer.marks() == {"ana": (1,), "tarde": (1,)} and lecturer.results()


def test_a_stored_file_that_the_lecturer_edits_is_no_new_hand_in(lecturer):
    lecturer.grade(lecturer.folder("1", ana=WRONG))
    save(lecturer.aula.root / "submitted" / "ana" / UNIT / "ana.ipynb", RIGHT)
    for _ in range(2):
        lecturer.grade(lecturer.root / "1")
    assert lecturer.marks() == {"ana": (0,)} and lecturer.results()


def test_a_refused_hand_in_stays_the_same_one_whatever_its_cause_says(lecturer, monkeypatch):
    folder = lecturer.folder("1", ana=RIGHT, blas=b" " * 200)
    monkeypatch.setattr("autograder.intake.limits.MAX_FILE_BYTES", 100)
    first = lecturer.grade(folder).stored.arrived
    monkeypatch.setattr("autograder.intake.entries.Entry._too_large", "otra frase")
    assert lecturer.grade(folder).stored.arrived == first


def test_a_new_aula_on_the_original_course_names_the_lecturers_copy(lecturer, monkeypatch):
    monkeypatch.setenv("CURSO_ESTADO", str(lecturer.root / "estado"))
    monkeypatch.chdir(lecturer.root)
    assert unused_copy(lecturer.aula, COURSE) is None
    copy = Course(lecturer.root / "lejos" / "mi-curso")
    for folder in (copy.solutions, copy.released / "tutor_svd"):
        folder.mkdir(parents=True)
    theirs = save(lecturer.root / "otra" / "aula.json", b"{}").parent
    remember_copy(copy, Aula(theirs))
    notice = unused_copy_notice(unused_copy(lecturer.aula, COURSE))
    assert str(copy.root) in notice and str(theirs) in notice


def test_a_sheet_given_with_an_own_folder_proves_nothing_about_its_assignment(lecturer):
    def sheet(name, number):
        titles = (
            "Identificador,Nombre completo,Dirección de correo,Calificación,Calificación máxima"
        )
        text = (
            f"{titles},Última modificación (calificación)\nParticipante{number},Ana,a@b.test,,10,-"
        )
        return save(lecturer.root / name, text.encode())

    another, its_own = sheet("otra.csv", 7), sheet("suya.csv", 8)
    lecturer.grade(lecturer.folder("propia", Ana=RIGHT), another)
    for unproved in (another, its_own):
        with pytest.raises(UnconfirmedSheet):
            export(lecturer.aula, UNIT, CampusSheets(unproved))
    (upload,) = export(lecturer.aula, UNIT, CampusSheets(its_own, confirmed=True)).uploads
    assert upload.filled == 1


@pytest.mark.parametrize("name", ["03-eckart-young-ejercicios", "04-pca-leccion"])
def test_a_folder_of_other_notebooks_leaves_nothing_behind(lecturer, name):
    other = next(COURSE.released.glob(f"*/{name}.ipynb")).read_bytes()
    with pytest.raises(CourseError, match="no son de 04-pca"):
        lecturer.grade(lecturer.folder("otra", ana=other, blas=other, cloe=other))
    assert not lecturer.aula.exists
