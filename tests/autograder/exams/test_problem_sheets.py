import csv
import re
import subprocess

import pytest

from autograder.base.errors import CourseError
from autograder.base.markup import as_mathml, course_html
from autograder.exams import drawing
from autograder.exams.paper import deal, read_syllabus
from autograder.exams.paper_points import share_points
from autograder.workflows.paper_exam import PaperRequest, write_paper_exam
from tests.helpers.browser import chromium_page
from tests.helpers.marking import COURSE, UNITS
from tests.helpers.running import curso
from tutor_svd import practica

NAMES = [f"Estudiante Inventada {number:02}" for number in range(1, 5)]
SEED = 918273


def dealt(typed, count=4, questions=None):
    return deal(count, read_syllabus(COURSE, typed, questions), SEED)


def write(folder, topics=("03", "pca"), names=NAMES, seed=SEED, title="Parcial", **options):
    with open(folder / "lista.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Nombre completo", "Grupo"), *((n, "B2") for n in names)])
    options |= {"title": title, "date": "15 de enero", "class_list": folder / "lista.csv"}
    request = PaperRequest(folder / "parcial", list(topics), seed=seed, **options)
    return write_paper_exam(COURSE, request)


def sections(path):
    return path.read_text(encoding="utf-8").split("<section")[1:]


def test_the_key_answers_each_students_own_sheet(tmp_path):
    written = write(tmp_path)
    tables, solutions = sections(written.key)[:4], sections(written.key)[4:]
    for name, paper, table, key in zip(NAMES, written.exam.papers, tables, solutions, strict=True):
        page = "".join(part for part in sections(written.sheets) if name in part)
        assert all(text in page for text in ("Parcial", "15 de enero", "10 puntos", "B2", "DNI"))
        assert name in table and name in key
        calls = re.findall(r'problema\("(.*?)", (\d+)\)', key)
        assert [kind for kind, _ in calls] == ["rango 1", "errores", "elegir k", "pca"]
        for kind, seed in calls:
            p = practica.problema(kind, int(seed))
            assert p.enunciado().html() in page and p.resultado().html() in table
            assert p.pasos().html() in key and p.errores().html() in key
        letters = re.findall(r"<b>[56]\.</b> (\w)</p>", table)
        options = [re.findall("<li>(.*?)</li>", part, re.S) for part in page.split("<ol>")[1:]]
        for letter, shown, question in zip(letters, options, paper.questions, strict=True):
            assert question.for_tests
            assert shown["abcd".index(letter)] == course_html(question.right.text, as_mathml)


def test_the_steps_of_the_key_add_up_to_each_problem(tmp_path):
    written = write(tmp_path, ["svd 2x3", "ridge", "04"], questions=0, points="7,35")
    table = sections(written.key)[0]
    assert "Comprobación" not in table
    for body, points in zip(table.split("<tbody>")[1:], written.exam.points, strict=True):
        total, *steps = (
            float(n.replace(",", ".")) for n in re.findall(r">([\d,]+)</t[hd]></tr>", body)
        )
        assert len(steps) > 1 and min(steps) > 0
        assert total == points == pytest.approx(sum(steps))


def test_a_few_versions_take_turns(tmp_path):
    written = write(tmp_path, ["ridge"], [f"Inventado {n}" for n in "ABCDEFG"], versions=3)
    versions = [re.search(r"Modelo (\d)", page)[1] for page in sections(written.sheets)]
    assert "".join(versions) == "1231231"
    assert len(sections(written.key)) == 2 * 3 and "Inventado" not in written.key.read_text("utf-8")
    with pytest.raises(CourseError, match="al menos un modelo"):
        write(tmp_path, versions=0)


def test_sheets_give_away_no_seed_or_result(tmp_path):
    page = "".join(sections(write(tmp_path, ["02", "pca"], questions=0).sheets))
    assert not re.search(r"\d{5}|semilla|msqrt|mfrac", page, re.IGNORECASE)


def test_pages_need_nothing_else_and_typed_text_stays_text(tmp_path):
    typed = "<b>Núñez</b> & {{ 7*7 }} $x$"
    written = write(tmp_path, names=[typed], title=typed)
    for page in (path.read_text(encoding="utf-8") for path in (written.sheets, written.key)):
        assert "<b>Núñez" not in page and "&lt;b&gt;Núñez&lt;/b&gt; &amp; {{ 7*7 }} $x$" in page
        assert not re.search(r'<script|<link|src=|href="[^#]|url\(|@import', page)


def test_a_class_shares_no_problem_and_gets_no_special_case():
    problems = [p for paper in dealt(["svd 2x2", "2×2"], 100) for p in paper.problems]
    assert len({str(problem.datos) for problem in problems}) == 200
    assert not any(problem.especial for problem in problems)


def test_a_late_student_changes_no_earlier_sheet():
    assert repr(dealt(["04"], 5)[:-1]) == repr(dealt(["04"]))


def test_an_earlier_key_is_never_overwritten(tmp_path):
    first = write(tmp_path, seed=1)
    key = first.key.read_bytes()
    assert write(tmp_path, seed=1).key == first.key
    second = write(tmp_path, seed=2)
    assert [second.sheets.name, second.key.name] == ["hojas-2.html", "clave-2.html"]
    assert first.key.read_bytes() == key != second.key.read_bytes()


def test_git_ignores_the_exam_and_nothing_else(tmp_path):
    (tmp_path / "parcial").mkdir()
    (tmp_path / "parcial" / ".gitignore").write_bytes(b"*.pdf")
    for name in ("notas.txt", "borrador.pdf"):
        (tmp_path / "parcial" / name).touch()
    for seed in (1, 2):
        write(tmp_path, ["ridge"], seed=seed)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=tmp_path)
    assert seen.split() == [b"lista.csv", b"parcial/.gitignore", b"parcial/notas.txt"]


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
    (sheet,) = dealt(typed, 1, asked)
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
    (sheet,) = dealt(["05"], 1)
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
    (tmp_path / "parcial").touch()
    with pytest.raises(CourseError, match="parcial"):
        write(tmp_path)


@pytest.mark.slow
def test_the_pages_announced_are_the_pages_printed(tmp_path):
    said = curso("hojas", *UNITS, "--copias", 3, "--preguntas", 50, "--semilla", 1, cwd=tmp_path)
    announced = int(re.search(r"Páginas por hoja: (\d+)", said.stdout)[1])
    with chromium_page() as page:
        page.goto((tmp_path / "hojas" / "hojas.html").as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3 * announced


@pytest.mark.slow
def test_the_table_of_an_ordinary_exam_takes_one_page(tmp_path):
    written = write(tmp_path, ["svd 3x2", "rango 1", "pca", "ridge"], NAMES[:2], questions=4)
    with chromium_page() as page:
        page.goto(written.key.as_uri())
        page.add_style_tag(content="[id^=solucion] { display: none }")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
