"""A lecturer adds a unit as docs/adaptar.md says, and slips on the way."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.build.copies import make_copy
from autograder.build.student_zip import colab_files
from autograder.model.course import Course
from autograder.model.data_files import notebook_text
from autograder.workflows.adapting import build_course, outdated_files
from autograder.workflows.grading import grade
from autograder.workflows.grading_request import GradingRequest
from autograder.workflows.new_unit import start_unit
from autograder.workflows.packaging import write_zip
from tests.helpers.classroom import save
from tests.helpers.marking import COURSE
from tests.helpers.running import curso, report, rows

pytestmark = pytest.mark.slow

UNIT = "10-qr"
TEXT = f"solutions/{UNIT}/{UNIT}-ejercicios.py"
CHECKS = "course/tutor_svd/unidades/u10_qr"
WRITTEN = '# %% [markdown] id="pregunta_nulo-enunciado"'


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    course = make_copy(COURSE, tmp_path_factory.mktemp("copia"))
    for unit in course.all_units():
        shutil.rmtree(course.solutions / unit)
    start_unit(course, "10 QR")
    build_course(course)
    return course


@pytest.fixture
def course(started, tmp_path):
    return Course(shutil.copytree(started.root, tmp_path / "copia"))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def example(words):
    page = (COURSE.root / "docs" / "adaptar.md").read_text(encoding="utf-8")
    (block,) = (code for code in re.findall(r"```python\n(.*?)```", page, re.S) if words in code)
    return block


def test_the_pages_examples_are_built_mapped_and_graded(course):
    assert "| [10 · Qr](10-qr/10-qr-leccion.ipynb) | Normalizar un vector |" in notebook_text(
        course.released / "inicio.ipynb"
    )
    cells = example("def quitar_sombra") + "\n" + example("k90 = 3")
    edit(course.root / TEXT, WRITTEN, f"{cells}\n{WRITTEN}")
    with pytest.raises(CourseError, match=f"escríbelas en {CHECKS}/quitar_sombra.py"):
        build_course(course)
    save(course.root / CHECKS / "quitar_sombra.py", example("def verificar").encode())
    assert build_course(course).proved == [UNIT]
    assert build_course(course).proved == outdated_files(course) == []

    solved = course.solution(UNIT).read_bytes()
    save(course.root / "entregas" / "ana.ipynb", solved)
    wrong = solved.replace(b" / (a @ a)", b"").replace(b"np.linalg.norm(v)", b"(v @ v)")
    save(course.root / "entregas" / "blas.ipynb", wrong)
    curso("calificar", "10", "entregas", cwd=course.root)
    marks = rows(course.root / "aula", UNIT)
    assert (marks["ana"]["total"], marks["blas"]["total"]) == ("12", "1")
    told = report(course.root / "aula", "blas", UNIT)
    assert "Como si a midiera 1" in told and "Falta la raíz" in told


def test_a_test_that_a_blank_passes_stops_the_build_and_changes_nothing(course):
    cells = re.sub(r"assert .*", "assert True or k90", example("k90 = 3"))
    edit(course.root / TEXT, WRITTEN, f"{cells}\n{WRITTEN}")
    before = course.assignment(UNIT).read_bytes()
    with pytest.raises(CourseError, match="en blanco gana puntos en «k90-prueba»"):
        build_course(course)
    assert course.assignment(UNIT).read_bytes() == before
    assert outdated_files(course) == [course.solution(UNIT)]


def test_checks_that_the_solution_no_longer_passes_are_not_handed_out(course):
    edit(course.root / CHECKS / "normalizar.py", "cerca(u @ u, 1)", "cerca(u @ u, 2)")
    with pytest.raises(CourseError, match="tu solución no pasa"):
        build_course(course)
    with pytest.raises(CourseError, match="curso construir"):
        write_zip(course, target=course.root)


def test_checks_that_failed_their_proof_grade_nobody_until_they_are_put_back(course):
    checks = course.root / CHECKS / "normalizar.py"
    handin = save(course.root / "entregas" / "ana.ipynb", course.solution(UNIT).read_bytes())
    request = GradingRequest(course, UNIT, handin.parent, Aula(course.root / "aula"))
    edit(checks, "cerca(u @ u, 1)", "cerca(u @ u, 2)")
    with pytest.raises(CourseError, match="tu solución no pasa"):
        build_course(course)
    edit(checks, "cerca(u @ u, 2)", "cerca(u @ u, 3)")
    with pytest.raises(CourseError, match="no pasó la prueba"):
        grade(request)
    edit(checks, "cerca(u @ u, 3)", "cerca(u @ u, 1)")
    assert grade(request).run == 1


def test_checks_edited_and_never_built_grade_only_if_the_solution_passes_them(course):
    checks = course.root / CHECKS / "normalizar.py"
    handin = save(course.root / "entregas" / "ana.ipynb", course.solution(UNIT).read_bytes())
    request = GradingRequest(course, UNIT, handin.parent, Aula(course.root / "aula"))
    edit(checks, "cerca(u @ u, 1)", "cerca(u @ u, 2)")
    with pytest.raises(CourseError, match="tu solución no pasa"):
        grade(request)
    assert not request.aula.exists
    edit(checks, "cerca(u @ u, 2)", "cerca(u @ u, 1.0)")
    assert grade(request).run == 1


def test_a_symptom_that_could_never_fire_stops_the_build(course):
    edit(course.root / CHECKS / "normalizar.py", "v / (v @ v)", "v / eigval(v)")
    with pytest.raises(CourseError, match="usa eigval, que no está definido"):
        build_course(course)


def test_the_checks_are_found_inside_colabs_zip(course, tmp_path):
    cells = json.loads(colab_files(course, [UNIT])[f"{UNIT}-ejercicios.ipynb"])["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    command = [sys.executable, "-Xutf8", save(tmp_path / "colab.py", code.encode())]
    assert "Has resuelto 0 de 1" in subprocess.check_output(command, encoding="utf-8")


def test_data_follows_its_file_in_solutions_and_the_lecturers_other_copy_is_safe(course):
    lesson = course.solutions / UNIT / f"{UNIT}-leccion.py"
    edit(lesson, "# Continúa con", "# Abre tabla.csv. Continúa con")
    source, copy = (root / UNIT / "tabla.csv" for root in (course.solutions, course.released))
    for content in (b"1", b"2"):
        save(source, content)
        build_course(course)
        assert copy.read_bytes() == content
    colab = json.loads(colab_files(course, [UNIT])[f"{UNIT}-leccion.ipynb"])
    (start,) = (cell["source"] for cell in colab["cells"] if cell["id"] == "arranque")
    subprocess.run(
        [sys.executable, save(course.root / "colab.py", start.encode())], cwd=course.root
    )
    assert (course.root / "tabla.csv").read_bytes() == b"2"
    save(copy, b"sin las respuestas")
    with pytest.raises(CourseError, match="son distintos"):
        build_course(course)
    save(copy, b"2")
    source.unlink()
    build_course(course)
    assert not copy.exists()


def test_editing_only_the_text_of_a_converted_notebook(course):
    notebook = save(course.solutions / UNIT / "extra.ipynb", course.assignment(UNIT).read_bytes())
    os.utime(notebook, (0, 0))
    text = save(notebook.with_suffix(".py"), b"# %%\nimport warnings\nwarnings.warn('ojo')\n")
    with pytest.raises(CourseError, match="la celda que empieza por «import warnings» emite"):
        build_course(course)
    save(text, b"# %% [markdown]\n# Nuevo.\n")
    assert "que es posterior" in build_course(course).warnings[0]
    assert notebook_text(course.release_of(text)) == "Nuevo."
    assert "normalizar" in notebook_text(next((course.root / "copias").iterdir()))
