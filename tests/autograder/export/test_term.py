import pytest
from openpyxl import load_workbook

from autograder.base.errors import CourseError
from autograder.export.term import write_term
from autograder.model.imported import ImportedMarks
from autograder.model.term import compute_term
from tests.autograder.export.invented import (
    LINKS,
    absent,
    graded,
    read_csv,
    settings_from,
    student,
    unit,
    unreadable,
)

UNITS = [
    unit(*(graded(student(number)) for number in range(1, 7)), name="01-svd"),
    unit(
        absent(student(1)),
        graded(student(11), (2, 0, 2, 0)),
        graded(student(2), (2, 4, 2, None)),
        graded(student(3), review=("Dos intentos",)),
        unreadable(student(4)),
        absent(student(5)),
    ),
]
PEOPLE = [[student(1), student(11)], *([student(number)] for number in range(2, 6))]


@pytest.fixture
def finals(tmp_path):
    def run(text="", people=PEOPLE):
        term = compute_term(UNITS, ImportedMarks(), people, settings_from(tmp_path, text))
        write_term(term, LINKS, tmp_path)
        return [row["nota_final"] for row in read_csv(tmp_path / "notas-finales.csv")]

    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ["7", "", "", "", "", ""]),
        ("peso.1 = 1\npeso.4 = 3", ["5.5", "", "", "", "", ""]),
        ("descartar_peores = 1", ["10", "", "", "", "10", "10"]),
        ("descartar_peores = 5", ["10", "", "", "", "10", "10"]),
        ('exento.4 = ["e02", "E05@example.edu"]', ["7", "10", "", "", "10", ""]),
        ("peso.1 = 1\npeso.4 = 0", ["10"] * 6),
        ("peso.1 = 1\npeso.4 = 1\npeso.5 = 1\nsin_entrega_es_nota_minima = true", [""] * 6),
        (
            "nota_minima = 1\nnota_maxima = 7\nsin_entrega_es_nota_minima = true",
            ["5.2", "", "", "", "4", "4"],
        ),
    ],
)
def test_final_marks(finals, text, expected):
    assert finals(text) == expected


def test_the_table_says_why_a_mark_is_empty(finals, tmp_path):
    finals()
    rows = list(load_workbook(tmp_path / "notas-finales.xlsx").active.values)
    assert rows[0][4:] == ("01-svd", "04-pca", "nota_final", "observaciones", "grupo")
    assert rows[1][4:] == (10, 4, 7, None, None)
    assert rows[2][4:] == (10, None, None, "04-pca: pendiente.", None)


def test_moodles_gradebook_gets_no_empty_cell_which_would_erase_a_mark(finals, tmp_path):
    finals("descartar_peores = 1")
    assert (tmp_path / "moodle-libro.csv").read_text(encoding="utf-8").split() == [
        "correo,01-svd,nota_final",
        *(f"e0{number}@example.edu,10,10" for number in (1, 5, 6)),
    ]
    finals("peso = {1 = 1, 4 = 1, 5 = 1}")
    assert not (tmp_path / "moodle-libro.csv").exists()


def test_one_person_with_two_hand_ins_gets_neither(finals, tmp_path):
    assert finals(people=[[student(6), student(11), student(1)]])[0] == ""
    assert "varias entregas" in read_csv(tmp_path / "notas-finales.csv")[0]["observaciones"]


@pytest.mark.parametrize(
    ("text", "cause"), [("peso.1 = 30", "falta «peso.04»"), ("peso = {1 = 0, 4 = 0}", "son 0")]
)
def test_weights_that_settle_nothing(finals, text, cause):
    with pytest.raises(CourseError, match=cause):
        finals(text)
