"""A blank written answer is final only if the hand-in holds nothing of the student's but code."""

import copy
import json
import re
from base64 import b64encode
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.build.student_zip import student_files
from autograder.model.template import grade_id, is_code, is_marked_by_hand
from autograder.rebuild import CourseFiles, find_attempt
from autograder.rebuild.given import digest
from tests.helpers.damage import (
    QUESTION,
    UNIT,
    after,
    cell,
    centrar_that,
    edited,
    from_colab,
    position,
    solved,
)
from tests.helpers.marking import COURSE, UNITS, template
from tutor_svd._history import FILE_NAME as HISTORY_FILE

COURSE_FILES = CourseFiles(COURSE)
LESSON = f"{UNIT}-leccion.ipynb"
PNG = b"\x89PNG\r\n\x1a\n"


def attempt_at(nb, beside=None, unit=UNIT):
    files = {f"{unit}-ejercicios.ipynb": json.dumps(nb).encode()} | (beside or {})
    return find_attempt(template(unit), files, "", COURSE_FILES)


def as_run(unit):
    """Solved but for the written answers, with every output that Jupyter saved."""
    nb = copy.deepcopy(template(unit).released)
    built = {each["id"]: each for each in template(unit).source["cells"]}
    for each in filter(is_code, nb["cells"]):
        if is_marked_by_hand(each):
            continue
        each["outputs"] = copy.deepcopy(built[each["id"]]["outputs"])
        if grade_id(each) in template(unit).exercises:
            each["source"] = re.sub(r".* SOLUTION\n?", "", built[each["id"]]["source"])
    return nb


IN_CODE = [
    "# {}",
    "x = 1  # {}",
    '"""{}"""',
    "x = (\n'''{}'''",
    "{}",
    "respuesta = '{}'",
    "print('{}')",
    "print(f'{{1}} es {}')",
    "def ayuda():\n    # {}\n    return 1",
    "!echo {}",
    "respuesta = ['{}', 1]",
    "respuesta: dict = {{'causa': '{}'}}",
    "def respuesta():\n    return '{}'",
]
AS_A_CELL = ["%%markdown\n{}", "%%writefile r.txt\n{}", "%%writefile u.py\n# {}"]
FILE_NAMES = "r.txt r.html r.jfif r.heif r.pptx r LEEME.md onlinetext.html tutor_svd/r.md r.zip"


@st.composite
def hand_ins_with_a_marker(draw):
    """The notebook, the files beside it, and the marker as the person who marks must find it."""
    rng = draw(st.randoms(use_true_random=True))
    marker = rng.choice(["Zafiro", "zafiro azul", "El zafiro es azul y no se parece al rubí"])
    nb, beside = as_run(UNIT), {}
    lesson = json.loads((COURSE.released / UNIT / LESSON).read_bytes())
    cells = nb["cells"]
    picture = b64encode(PNG + marker.encode()).decode()
    place = rng.choice(["cell", "new cell", "output", "picture", "attachment", "file", "lesson"])
    if place == "lesson":
        cells, place = lesson["cells"], rng.choice(["cell", "new cell"])
    if place == "cell":
        target = rng.choice(cells)
        text = rng.choice(IN_CODE).format(marker) if is_code(target) else marker
        words = "".join(target["source"]).split(" ")
        if is_code(target):
            target["source"] = f"{' '.join(words)}\n{text}"
        else:
            words.insert(rng.randrange(len(words) + 1), text)
            target["source"] = " ".join(words)
    elif place == "new cell":
        kind = rng.choice(["code", "markdown", "raw"])
        text = rng.choice(IN_CODE + AS_A_CELL).format(marker) if kind == "code" else marker
        cells.insert(rng.randrange(len(cells) + 1), cell(text, kind))
    elif place == "output":
        target = rng.choice([c for c in cells if is_code(c) and "import" not in c["source"]])
        kind = rng.choice(["text/plain", "text/markdown", "text/latex"])
        target["outputs"].append(rng.choice([{"text": marker}, {"data": {kind: marker}}]))
    elif place == "picture":
        output = {"data": {rng.choice(["image/png", "image/jpeg"]): picture}}
        cells.insert(rng.randrange(len(cells)), cell("Image('r.png')") | {"outputs": [output]})
        marker = picture
    elif place == "attachment":
        rng.choice([c for c in cells if not is_code(c)])["attachments"] = {
            "a": {"image/png": picture}
        }
        marker = picture
    else:
        name = rng.choice(FILE_NAMES.split())
        beside[name] = rng.choice([b"", b"\0\1", PNG]) + marker.encode()
        after(nb, "centrar", rng.choice(["pass", f"open({name!r})"]))
        if not beside[name].startswith(marker.encode()):
            marker = f"`{Path(name).name}`"
    return nb, beside | {LESSON: json.dumps(lesson).encode()}, marker


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(hand_ins_with_a_marker())
def test_a_marker_anywhere_but_in_code_is_shown(hand_in):
    nb, beside, marker = hand_in
    shown = attempt_at(nb, beside).answers[QUESTION]
    assert set(marker.split()) <= set(re.findall(r"`\S+`|[\w+/=]+", shown)) or marker in shown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("No?", "No?"),
        ("?Escala", "?Escala"),
        ("np.linalg.svd?", ""),
        ("centrar??", ""),
        ("len?", ""),
    ],
)
def test_a_word_with_a_question_mark_is_code_only_if_it_names_something(typed, shown):
    answer = attempt_at(after(as_run(UNIT), "centrar", typed)).answers[QUESTION]
    assert shown in answer and bool(answer) == bool(shown)


@pytest.mark.parametrize("unit", UNITS)
def test_an_ordinary_notebook_that_was_run_has_nothing_to_read(unit):
    written = [item.name for item in template(unit).items if item.written]
    for nb in (as_run(unit), from_colab(as_run(unit))):
        answers = attempt_at(nb, unit=unit).answers
        assert [answers[name] for name in written] == [""] * len(written)


def test_the_whole_course_folder_has_nothing_to_read():
    files = student_files(COURSE, COURSE.units())
    files |= {n.removeprefix("tutor_svd/originales/"): data for n, data in files.items()}
    lesson = json.loads(files[f"{UNIT}/{LESSON}"])
    for each in filter(is_code, lesson["cells"]):
        each["outputs"] = [{"text": "Una frase de la lección"}, {"data": {"image/png": "AAAA"}}]
    files[f"{UNIT}/{LESSON}"] = json.dumps(lesson).encode()
    files = {f"todo_zip/{name}": data for name, data in files.items()}
    files |= {"todo.zip": b"PK", "onlinetext.html": b"<html><body><p></p></body></html>"}
    attempt = attempt_at(as_run(UNIT), files | {"util.py": b"def f(x):\n    return x"})
    assert (attempt.answers[QUESTION], attempt.attachments) == ("", [])


def test_code_and_its_results_are_not_an_answer():
    nb = solved(
        centrar=centrar_that("# Resto la media.", '"""Centra la tabla."""', "print('ya está')")
    )
    draft = cell("X = np.eye(2)\nprint('media', centrar(X))\nX")
    draft["outputs"] = [{"text": "ya está\nmedia (array([[ 5.e-01, nan]]), np.float64(2))"}]
    hint = cell("tutor.pista('centrar', 1)")
    hint["outputs"] = [{"data": {"text/plain": "Pista", "text/html": "<p>Pista</p>"}}]
    nb = after(
        nb,
        "centrar",
        draft,
        hint,
        "%pip install numpy",
        "pip install numpy",
        "def (:",
        "np.loadtxt('tabla.txt')",
        "",
    )
    assert attempt_at(nb).answers[QUESTION] == ""


def test_text_that_the_lecturer_has_since_changed_is_not_an_answer():
    nb = edited(solved(), "centrar-enunciado", source="Otro enunciado, ya corregido.")
    assert attempt_at(nb).answers[QUESTION] == "Otro enunciado, ya corregido."
    nb["metadata"]["curso_svd_original"] = {c["id"]: digest(c["source"]) for c in nb["cells"]}
    assert attempt_at(nb).answers[QUESTION] == ""


def test_a_notebook_of_an_earlier_edition_has_nothing_to_read():
    as_it_was = (
        "Siguiente unidad: [05 · Regresión por descenso de gradiente]"
        "(../05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb)."
    )
    assert attempt_at(edited(solved(), "portada", source=as_it_was)).answers[QUESTION] == ""


def test_an_answer_in_its_cell_is_kept_apart_from_the_rest():
    nb = after(solved(**{QUESTION: "Por la escala."}), "portada", cell("Mi nombre", "markdown"))
    statement = nb["cells"][position(nb, QUESTION) - 1]
    statement["source"] += " Empiezo aquí."
    attempt = attempt_at(nb, {"r.pdf": b"%PDF", "r.txt": b"Y sigo."})
    assert attempt.answers[QUESTION] == "Empiezo aquí.\n\nPor la escala."
    assert "Mi nombre" in attempt.rest and "Y sigo." in attempt.rest
    assert attempt.attachments == ["r.pdf"]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("Respuesta: estandarizar", "estandarizar"),
        ("Respuesta = estandarizar", "estandarizar"),
        ("estandarizar", "estandarizar"),
        ("def respuesta():\n    El precio domina", "El precio domina"),
        ("Image(url='https://example.edu/r.png')", "https://example.edu/r.png"),
    ],
)
def test_what_only_looks_like_code_under_the_question_is_shown(source, shown):
    assert shown in attempt_at(after(solved(), QUESTION, source)).answers[QUESTION]


def test_code_under_the_question_is_still_code():
    nb = after(solved(), QUESTION, "A = np.eye(2)", "print(len(centrar(A)))\nA")
    assert attempt_at(nb).answers[QUESTION] == ""


def test_an_installation_hides_its_messages_but_no_picture():
    picture = b64encode(PNG).decode()
    outputs = [{"text": "Successfully installed"}, {"data": {"image/png": picture}}]
    nb = after(solved(), "centrar", cell("!pip install pillow") | {"outputs": outputs})
    assert attempt_at(nb).answers[QUESTION] == f"![](data:image/png;base64,{picture})"


@pytest.mark.parametrize("page", [b"<svg><path d='M0 0'/></svg>", b"<embed src='r.pdf'>"])
def test_a_page_with_more_than_text_is_offered(page):
    attempt = attempt_at(solved(), {"r.html": page})
    assert "r.html" in attempt.answers[QUESTION] and attempt.attachments == ["r.html"]


def test_what_editors_colab_and_the_tutor_leave_is_not_an_answer():
    mounted = cell("drive.mount('/content/drive')") | {"outputs": [{"text": "Mounted at /content"}]}
    names = [".vscode/settings.json", ".idea/misc.xml", HISTORY_FILE, "a.ipynb:Zone.Identifier"]
    attempt = attempt_at(after(solved(), "portada", mounted), dict.fromkeys(names, b"Palabras"))
    assert attempt.answers[QUESTION] == ""


@pytest.mark.parametrize(("page", "is_shown"), [("<svg></svg>", True), ("1 2<svg></svg>", False)])
def test_a_saved_drawing_is_shown_but_not_the_icon_of_a_table(page, is_shown):
    nb = after(solved(), "centrar", cell("np") | {"outputs": [{"data": {"text/html": page}}]})
    assert bool(attempt_at(nb).answers[QUESTION]) == is_shown
