"""The zips that students receive work with nothing else at hand."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from autograder.build import copies, student_zip
from autograder.model.template import grade_id
from tests.helpers.classroom import references, save
from tests.helpers.marking import COURSE
from tests.helpers.running import curso, rows

pytestmark = pytest.mark.slow

# Runs a notebook's cells where neither the checkout nor the instructor's tools can be imported.
STUDENTS_MACHINE = """
import json, os, sys
os.environ["MPLBACKEND"] = "Agg"
sys.path[:] = ["", *(entry for entry in sys.path if entry not in sys.argv[2:])]
sys.modules.update(dict.fromkeys(["autograder", "nbgrader", "jupytext", "openpyxl", "rich"]))
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        try:
            exec("".join(cell["source"]))
        except NotImplementedError:  # Jupyter runs on past a blank answer that has this tag
            assert "raises-exception" in cell["metadata"]["tags"]
print(sys.modules["tutor_svd"].__file__)
"""


def unpack(folder, *arguments):
    curso("empaquetar", *arguments, "--salida", folder / "paquete.zip")
    with zipfile.ZipFile(folder / "paquete.zip") as package:
        package.extractall(folder)
    if "--colab" not in arguments:
        run_as_a_student(folder / "curso-svd" / "empezar.ipynb")
    return folder / "curso-svd"


def solve(path, unit):
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = references(unit).get(grade_id(cell), cell["source"])
    return save(path, notebook)


def run_as_a_student(path):
    command = [sys.executable, "-Xutf8", "-c", STUDENTS_MACHINE, path, COURSE.root, COURSE.released]
    said = subprocess.check_output(command, cwd=path.parent, encoding="utf-8")
    assert str(COURSE.released) not in said
    return said


def test_no_zip_overwrites_any_work_and_the_notebooks_run(tmp_path):
    folder = unpack(tmp_path, "2")
    assert [path.name[:3] for path in folder.glob("tutor_svd/unidades/u*")] == ["u02"]
    work = {path: path.read_bytes() + b"\n" for path in folder.glob("*tica/*.ipynb")}
    assert len(work) == 3
    for path, content in work.items():
        path.write_bytes(content)
    unpack(tmp_path, "2")
    unpack(tmp_path, "04")
    assert sorted(path.name[:3] for path in folder.glob("tutor_svd/unidades/u*")) == ["u02", "u04"]
    assert "no tienes" in (folder / "01-svd" / "01-svd-leccion.ipynb").read_text("utf-8")
    assert "Has resuelto 0" in run_as_a_student(next(folder.glob("02-*/*-ejercicios.ipynb")))
    unpack(tmp_path)
    assert {path: path.read_bytes() for path in work} == work
    assert all((folder / path).exists() for path in COURSE.released_files())
    solved = solve(folder / "04-pca" / "04-pca-ejercicios.ipynb", "04-pca")
    assert "Has resuelto 8 de 8" in run_as_a_student(solved)
    for target in re.findall(r"\]\(([\w./-]+\.ipynb)", solved.read_text("utf-8")):
        assert (solved.parent / target).exists(), target


def test_a_zip_holds_only_what_the_course_declares(tmp_path):
    course = copies.make_copy(COURSE, tmp_path)
    declared = set(student_zip.student_files(course, ["04-pca"]))
    litter = ["notas.csv", "resuelto.ipynb", "aula/aula.json", "aula/source/x.py", "ana.pdf"]
    for folder in ("", "04-pca", "tutor_svd"):
        for name in litter:
            save(course.released / folder / name, b"{}")
    assert set(student_zip.student_files(course, ["04-pca"])) == declared

    solve(course.assignment("04-pca"), "04-pca")  # tried out in place
    assert "curso construir" in curso("empaquetar", "4", cwd=tmp_path, ok=False).stderr
    save(course.assignment("04-pca"), {"cells": [{"source": 'open("notas.csv")'}], "metadata": {}})
    assert set(student_zip.student_files(course, ["04-pca"])) - declared == {"04-pca/notas.csv"}


def test_every_colab_notebook_carries_all_that_it_imports(tmp_path):
    notebooks = sorted(unpack(tmp_path, "--colab").glob("*-ejercicios.ipynb"))
    assert len(notebooks) == len(COURSE.units())
    for path in notebooks:
        assert "Has resuelto 0 de" in run_as_a_student(path)


def test_a_colab_notebook_runs_alone_and_is_graded(tmp_path):
    unit = "01-svd"
    folder = unpack(tmp_path, unit, "--colab")
    lesson, exercises = (
        save(tmp_path / kind / "cuaderno.ipynb", (folder / f"{unit}-{kind}.ipynb").read_bytes())
        for kind in ("leccion", "ejercicios")
    )
    cells = json.loads(lesson.read_bytes())["cells"]
    (questions,) = (c["outputs"][0]["data"]["text/html"] for c in cells if c["id"] == "preguntas")
    assert "<math" in questions and "$" not in questions and "display:none" not in questions
    assert "Error medio: 0.48" in run_as_a_student(lesson)
    assert "Has resuelto 8 de 8" in run_as_a_student(solve(exercises, unit))
    curso("calificar", unit, exercises, "--estudiante", "ana", "--aula", tmp_path / "aula")
    row = rows(tmp_path / "aula", unit)["ana"]
    assert (row["estado"], row["total"]) == ("calificada", "9")
