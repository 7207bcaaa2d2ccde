"""`curso nueva --desde` takes in a plain nbgrader assignment as it is."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup

from autograder.base.errors import CourseError
from autograder.build.importing import imported
from autograder.model.course import Course
from autograder.site import pages
from autograder.site.browser import exercises, running
from autograder.site.contents import Contents
from autograder.site.rendering import Renderer
from tests.helpers.classroom import save
from tests.helpers.running import curso, rows

UNIT = "10-medias"
MEAN = "def media(x):\n    ### BEGIN SOLUTION\n    return x.mean()\n    ### END SOLUTION"
TEST = """assert media(datos) == 2
### BEGIN HIDDEN TESTS
assert media(np.loadtxt("secreto.csv")) == 70
### END HIDDEN TESTS"""
TASK = "Comenta el resultado.\n=== BEGIN MARK SCHEME ===\nDice que es dos.\n=== END MARK SCHEME ==="


def cell(source, kind="code", **nbgrader):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    metadata = {"nbgrader": nbgrader} if nbgrader else {}
    return {"cell_type": kind, "metadata": metadata, "source": source, **extra}


def assignment(folder, *more):
    """In nbgrader's first schema, with data, a warning, an error and a test far from its answer."""
    cells = [
        cell("%matplotlib inline\nimport os, warnings\nimport numpy as np\nwarnings.warn('ojo')"),
        cell("n = 1\ndatos = np.loadtxt(os.path.join('medidas', f'{n}.csv'))"),
        cell("1 / 0"),
        cell(MEAN, solution=True, grade_id="la media"),
        cell("auxiliar = 3", solution=True, grade_id="sin-prueba"),
        cell(TEST, grade=True, grade_id="prueba", points="2"),
        cell("assert auxiliar", grade=True, grade_id="sin-puntos", points=0),
        cell(TASK, "markdown", task=True, locked=True, grade_id="tarea", points=1),
        *more,
    ]
    save(folder / "medidas" / "1.csv", b"1\n2\n3")
    save(folder / "secreto.csv", b"60\n80")
    save(folder / "ajeno.txt", b"De otra cosa.")
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0}
    return save(folder / "Tarea.ipynb", notebook)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("importar")
    curso("iniciar", root / "copia")
    curso("nueva", UNIT, "--desde", assignment(root / "antigua"), cwd=root / "copia")
    return root / "copia"


@pytest.mark.slow
def test_students_get_the_data_and_nothing_secret(copy):
    folder = copy / "course" / UNIT
    given = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert given == {f"{UNIT}-ejercicios.ipynb", "medidas/1.csv", "tutor_svd.py"}
    text = (folder / f"{UNIT}-ejercicios.ipynb").read_text(encoding="utf-8")
    assert [word for word in ("secreto", "x.mean", "Dice que") if word in text] == []


@pytest.mark.slow
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:ojo")
def test_the_site_shows_and_checks_it(copy, tmp_path, monkeypatch):
    course = Course(copy)
    unit = course.units()[-1]
    contents = Contents(course, [unit])
    renderer = Renderer(tmp_path, f"{unit}/{unit}-ejercicios.ipynb", contents.links)
    page = BeautifulSoup(pages.body_of(contents, renderer), "html.parser")
    data = json.loads(page.select_one("#site-data").string)
    shutil.unpack_archive(tmp_path / data["archives"][-1], tmp_path)
    monkeypatch.setattr(running, "DATA_FOLDER", tmp_path / running.DATA_FOLDER.name)
    answer = data["outline"]["answers"][0]
    for source, passes in ((MEAN, True), ("def media(x):\n    return -7", False)):
        cells = [
            {"id": c["id"], "role": data["roles"][c["id"]], "source": c["source"]}
            | ({"source": source} if c["id"] == answer["id"] else {})
            for c in data["notebook"]["cells"]
            if c["cell_type"] == "code"
        ]
        runnable = [cell for cell in cells if cell["role"] != "omitted"]
        assert exercises.check(runnable, answer["id"], answer["tests"], [])["passed"] == passes


def test_a_class_is_graded(copy):
    answers = {"bien": MEAN, "mal": "def media(x):\n    return 2", "en-blanco": None}
    for student, answer in answers.items():
        nb = json.loads((copy / "course" / UNIT / f"{UNIT}-ejercicios.ipynb").read_bytes())
        if answer:
            next(each for each in nb["cells"] if each["id"] == "la-media")["source"] = answer
        save(copy / "entregas" / f"{student}.ipynb", nb)
    curso("calificar", "10", "entregas", cwd=copy)
    marks = {
        name: (row["estado"], row["la-media"]) for name, row in rows(copy / "aula", UNIT).items()
    }
    assert marks == {
        "bien": ("pendiente", "2"),
        "mal": ("pendiente", "0"),
        "en-blanco": ("calificada", "0"),
    }


@pytest.mark.slow
def test_a_refusal_names_the_cell_and_leaves_nothing(copy, tmp_path):
    draws = cell("def dibujar():\n    plt.plot([1])", solution=True, grade_id="dibujo")
    looks = cell("dibujar()\nassert plt.gca().lines", grade=True, grade_id="figura", points=1)
    path = assignment(tmp_path, cell("import matplotlib.pyplot as plt"), draws, looks)
    assert "«figura»" in curso("nueva", "11-x", "--desde", path, cwd=copy, ok=False).stderr
    assert not [path for path in copy.rglob("11*") if path.is_file() or any(path.iterdir())]
    assert "11-x" not in (copy / "course" / "inicio.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("added", "said"),
    [
        (cell(MEAN), "La celda 9, que empieza por «def media.*no está marcada como respuesta"),
        (cell("### BEGIN SOLUTION", solution=True, grade_id="r"), "«r», abre un BEGIN SOLUTION"),
        (cell("# INICIO OCULTAS\nassert 1", grade=True, grade_id="p"), "usa la marca"),
        (cell("assert 1", grade=True, grade_id="p", points="dos"), "no son un número"),
        (cell("a = 1\n# %%\nb = 2"), "cambiaría al guardarla"),
    ],
)
def test_what_cannot_be_handed_out_is_refused_by_cell(tmp_path, added, said):
    with pytest.raises(CourseError, match=said):
        imported(assignment(tmp_path, added), "Título")


@pytest.mark.parametrize("content", [b"", b"%PDF", b"[]", b'{"cells": 3}'])
def test_what_is_no_notebook_is_refused(tmp_path, content):
    with pytest.raises(CourseError, match="no es un cuaderno"):
        imported(save(tmp_path / "Tarea.ipynb", content), "Título")
