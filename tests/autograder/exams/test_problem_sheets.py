import re

import pytest

from autograder.base.errors import CourseError
from autograder.base.markup import safe_html
from autograder.exams import drawing
from autograder.exams.paper import deal, read_syllabus, share_points
from autograder.exams.problem_sheets import Exam, write_sheets
from tests.helpers.browser import chromium_page
from tests.helpers.marking import COURSE, UNITS
from tests.helpers.running import curso
from tutor_svd import practica

NAMES = [f"Estudiante Inventada {number:02}" for number in range(1, 5)]
SEED = 918273


def dealt(typed, names=NAMES, questions=None, seed=SEED):
    return deal(names, read_syllabus(COURSE, typed, questions), seed)


def exam(typed=("03", "pca"), names=NAMES, questions=None, seed=SEED, title="Parcial"):
    sheets = dealt(list(typed), names, questions, seed)
    return Exam(sheets, share_points("10", sheets[0]), title, "15 de enero", seed)


def written(folder, exam):
    return [path.read_text(encoding="utf-8") for path in write_sheets(exam, folder)]


def test_the_key_answers_each_students_own_sheet(tmp_path):
    pages, keys = written(tmp_path, made := exam())
    for sheet, key in zip(made.sheets, keys.split("<section")[1:], strict=True):
        page = "".join(part for part in pages.split("<section") if sheet.name in part)
        assert all(text in page for text in ("Parcial", "15 de enero", "10 puntos"))
        calls = re.findall(r'problema\("(.*?)", (\d+)\)', key)
        assert [kind for kind, _ in calls] == ["rango 1", "errores", "elegir k", "pca"]
        for kind, seed in calls:
            p = practica.problema(kind, int(seed))
            assert p.enunciado().html() in page
            assert all(part.html() in key for part in (p.resultado(), p.pasos(), p.errores()))
        letters = re.findall(r"<b>[56]\.</b> (\w)</p>", key)
        options = [re.findall("<li>(.*?)</li>", part, re.S) for part in page.split("<ol>")[1:]]
        for letter, shown, question in zip(letters, options, sheet.questions, strict=True):
            assert question.for_tests
            assert shown["abcd".index(letter)] == safe_html(question.right.text)


def test_sheets_give_away_no_seed_or_result(tmp_path):
    page, _ = written(tmp_path, exam(["02", "pca"], questions=0))
    assert not re.search(r"\d{5}|semilla|msqrt|mfrac", page, re.IGNORECASE)


def test_pages_need_nothing_else_and_typed_text_stays_text(tmp_path):
    typed = "<b>Núñez</b> & {{ 7*7 }} $x$"
    for page in written(tmp_path, exam(names=[typed], title=typed)):
        assert "<b>Núñez" not in page and "&lt;b&gt;Núñez&lt;/b&gt; &amp; {{ 7*7 }} $x$" in page
        assert not re.search(r'<script|<link|src=|href="[^#]|url\(|@import', page)


def test_a_class_shares_no_problem_and_gets_no_special_case():
    problems = [p for sheet in dealt(["svd 2x2", "2×2"], [""] * 100) for p in sheet.problems]
    assert len({str(problem.datos) for problem in problems}) == 200
    assert not any(problem.especial for problem in problems)


def test_a_late_student_changes_no_earlier_sheet():
    assert repr(dealt(["04"], [*NAMES, "Otra"])[:-1]) == repr(dealt(["04"]))


def test_an_earlier_key_is_never_overwritten(tmp_path):
    first = write_sheets(exam(seed=1), tmp_path)
    key = first[1].read_bytes()
    assert write_sheets(exam(seed=1), tmp_path) == first
    second = write_sheets(exam(seed=2), tmp_path)
    assert [path.name for path in second] == ["hojas-2.html", "clave-2.html"]
    assert first[1].read_bytes() == key != second[1].read_bytes()


@pytest.mark.parametrize(
    ("typed", "asked", "problems", "questions"),
    [
        ([], None, 7, 0),
        (["pca"], None, 1, 0),
        (["pca", "ridge"], 3, 2, 3),
        (["4", "07-svd-a-gran-escala/"], None, 5, 4),
        (["05,", "7"], 0, 4, 0),
        (["05,07"], None, 4, 4),
        (["00"], None, 0, 2),
        (["2x3", "Girar, estirar, girar", "pca,ridge"], None, 4, 0),
    ],
)
def test_what_is_typed_is_understood(typed, asked, problems, questions):
    (sheet,) = dealt(typed, [""], asked)
    assert (len(sheet.problems), len(sheet.questions)) == (problems, questions)


@pytest.mark.parametrize(
    ("typed", "questions", "cause"),
    [
        (["svd 4x4"], None, "«svd 4x4»"),
        (["svd", "2x2"], None, "entre comillas"),
        (["12"], None, "No existe la unidad"),
        (["pca"] * 25, None, "hasta 24 problemas"),
        (["pca"], 50, "has pedido 50"),
        (["00"], 0, "ningún problema"),
    ],
)
def test_a_bad_request_names_its_cause(typed, questions, cause):
    with pytest.raises(CourseError, match=cause):
        read_syllabus(COURSE, typed, questions)


def test_points_add_up_or_are_as_given():
    (sheet,) = dealt(["05"], [""])
    for typed in ("10", "2,5", "7.33", "100"):
        points = share_points(typed, sheet)
        assert sum(points) == pytest.approx(float(typed.replace(",", ".")))
        assert points[0] > points[2] == points[3]
    for typed in ("4+5+0,5", "4 5 0.5", "4; 5; 0,5", "4, 5, 0.5"):
        assert share_points(typed, sheet) == [4, 5, 0.5, 0.5]
    for typed, cause in [("4+6", "falta"), ("4,5,1", "No entiendo"), ("-1", "No e"), ("0", "nada")]:
        with pytest.raises(CourseError, match=cause):
            share_points(typed, sheet)


def test_running_out_of_sheets_is_refused(monkeypatch):
    monkeypatch.setattr(drawing, "SEEDS", 3)
    with pytest.raises(CourseError, match="hojas distintas"):
        dealt(["ridge"])


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "archivo").touch()
    with pytest.raises(CourseError, match="archivo"):
        write_sheets(exam(), tmp_path / "archivo")


@pytest.mark.slow
def test_the_pages_announced_are_the_pages_printed(tmp_path):
    said = curso("hojas", *UNITS, "--copias", 3, "--preguntas", 50, "--semilla", 1, cwd=tmp_path)
    announced = int(re.search(r"pasa de una página; ocupa (\d+)", said.stdout)[1])
    with chromium_page() as page:
        page.goto((tmp_path / "hojas" / "hojas.html").as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3 * announced
