import pytest

from autograder.base.errors import CourseError
from autograder.campus.canvas.grade_upload import fill_canvas
from autograder.campus.upload import Incident
from tests.autograder.export.invented import graded, settings_from, student, unit

BOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Examen 4 (9020),Práctica 04-PCA (9021),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,20.00,(read only)
"Inventada, Uno",1041,A1,uno,Grupo A,3,,30
"Inventada, Dos",1042,A2,dos,Grupo A,4,12,40
"Inventada, Tres",1043,A3,tres,Grupo A,5,EX,50
=1+1,1044,A4,e04@example.edu,Grupo A,6,,60
"Inventada, Cinco",1045,A5,cinco,Grupo A,7,,70
"""
ROWS = (
    graded(student(1, canvas_id="1041"), (2, 4, 0, 1.25)),
    graded(student(2, id_number="A2"), (2, 4, 0, None)),
    graded(student(3, canvas_id="1043")),
    graded(student(4)),
    graded(student(5, canvas_id="9999", id_number="A5")),
)


@pytest.fixture
def fill(tmp_path):
    def run(book=BOOK, text="", units=None):
        (tmp_path / "libro.csv").write_text(book, encoding="utf-8")
        settings = settings_from(tmp_path, text)
        summary = fill_canvas(units or [unit(*ROWS)], settings, tmp_path / "libro.csv", tmp_path)
        return summary.target.read_text(encoding="utf-8").splitlines(), summary

    return run


def test_only_the_units_final_marks_are_written(fill):
    lines, summary = fill()
    assert lines == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Práctica 04-PCA (9021)",
        "Points Possible,,,,,20",
        '"Inventada, Uno",1041,A1,uno,Grupo A,14.5',
        "'=1+1,1044,A4,e04@example.edu,Grupo A,20",
    ]
    assert (summary.filled, summary.pending, summary.missing) == (2, 1, 1)
    assert summary.incidents["04-pca", Incident.NO_LINE] == [ROWS[4].student]


def test_an_assignment_is_never_guessed_from_its_number(fill):
    lines, summary = fill(BOOK.replace("04-PCA", "4"), "nota_maxima = 100")
    assert [line.split(",")[-1] for line in lines[:3]] == ["04-pca", "100", "72.5"]
    assert summary.new_assignments == ["04-pca"]


@pytest.mark.parametrize("choice", ['"examen 4"', "9020", '"Examen 4 (9020)"'])
def test_the_settings_choose_the_assignment(fill, choice):
    lines, _ = fill(text=f"tarea_canvas.04 = {choice}")
    assert [line.split(",")[-1] for line in lines[:3]] == ["Examen 4 (9020)", "10", "7.25"]


@pytest.mark.parametrize(
    ("book", "text", "cause"),
    [
        (BOOK.replace("Examen 4", "Repaso 04-pca"), "", "Varias tareas"),
        (BOOK, 'tarea_canvas.04 = "Examen 5"', "querías decir «Examen 4»"),
        (BOOK.replace("20.00", "0.00"), "", "cuántos puntos"),
        (BOOK.replace("Section", "Grupo"), "", "no es un libro"),
        (BOOK + "Otra,1,2,3,4,5,6,7,8\n", "", "fila 9"),
        ("Student,ID,Section\nOtra,7,B\n", "", "Nadie"),
    ],
)
def test_a_book_that_cannot_be_filled(fill, book, text, cause):
    with pytest.raises(CourseError, match=cause):
        fill(book, text)


def test_several_units_each_take_their_own_column(fill):
    units = [unit(graded(ROWS[0].student), name="01-svd"), unit(*ROWS)]
    lines, _ = fill(units=units)
    assert lines[0].endswith("Section,01-svd,Práctica 04-PCA (9021)")
    assert lines[2].endswith("Grupo A,10,14.5")
    with pytest.raises(CourseError, match="dos unidades"):
        fill(text="tarea_canvas.01 = 9021", units=units)


def test_a_mark_on_the_campus_is_not_erased_by_another_units(fill):
    lines, _ = fill(units=[unit(graded(ROWS[1].student), name="01-svd"), unit(*ROWS)])
    assert '"Inventada, Dos",1042,A2,dos,Grupo A,10,12' in lines
