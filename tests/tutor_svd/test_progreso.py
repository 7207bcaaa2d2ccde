"""The table of progress in the course's map, from a student's saved notebooks."""

import json
import linecache

import pytest

from tests.helpers.marking import COURSE
from tutor_svd import Tutor, _history, progreso

UNIT = "04-pca"
RIGHT = "def centrar(X):\n    return X - X.mean(axis=0), X.mean(axis=0)"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(_history, "COURSE_FOLDER", tmp_path.resolve())
    monkeypatch.chdir(tmp_path)
    for unit in ("03-eckart-young", UNIT):
        save(tmp_path, unit)
    return tmp_path


def save(folder, unit=UNIT, **answers):
    notebook = json.loads(COURSE.assignment(unit).read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], cell["source"])
    (folder / unit).mkdir(exist_ok=True)
    (folder / unit / f"{unit}-ejercicios.ipynb").write_text(json.dumps(notebook), encoding="utf-8")


def check(source):
    names = {}
    linecache.cache["<mi celda>"] = (0, None, f"{source}\n".splitlines(True), "<mi celda>")
    exec(compile(source, "<mi celda>", "exec"), names)
    Tutor("04").comprobar("centrar", names["centrar"])


def shown(capsys):
    capsys.readouterr()
    progreso.mostrar()
    return capsys.readouterr().out


def test_an_exercise_is_solved_while_the_saved_code_is_the_one_that_passed(folder, capsys):
    assert "Te toca la unidad [03-eckart-young]" in shown(capsys)
    save(folder, centrar=RIGHT)
    assert "| 0 de 8, y 1 por comprobar | **Falta** |" in shown(capsys)
    check(RIGHT)
    save(folder, centrar=RIGHT, pregunta_informe="Por las unidades.")
    assert "| 1 de 8 | ✔ Escrita |" in shown(capsys)
    assert "Sigue con `proyectar`, en [04-pca]" in shown(capsys)
    wrong = RIGHT.replace("X - ", "X + ")
    save(folder, centrar=wrong)
    assert "0 de 8, y 1 por comprobar" in shown(capsys)
    check(wrong)
    assert "| 0 de 8 |" in shown(capsys)


def test_the_order_is_the_maps_and_a_damaged_notebook_is_named(folder, capsys):
    link = f"[PCA]({UNIT}/{UNIT}-leccion.ipynb)"
    cells = [{"cell_type": "markdown", "metadata": {}, "source": link}]
    (folder / "inicio.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    (folder / "03-eckart-young/03-eckart-young-ejercicios.ipynb").write_bytes(b'{"cells": [')
    *_, first, second = shown(capsys).splitlines()
    assert UNIT in first and "no se puede leer" in second


def test_the_notice_for_a_unit_that_has_not_arrived_is_no_unit(folder, capsys):
    notice = {"cells": [{"cell_type": "markdown", "metadata": {}, "source": "Aún no la tienes."}]}
    (folder / UNIT / f"{UNIT}-ejercicios.ipynb").write_text(json.dumps(notice), encoding="utf-8")
    assert UNIT not in shown(capsys)


def test_nothing_is_written_while_grading_or_from_another_folder(folder, monkeypatch):
    with monkeypatch.context() as grading:
        grading.setenv("NBGRADER_EXECUTION", "autograde")
        check(RIGHT)
    monkeypatch.chdir(folder.parent)
    check(RIGHT)
    assert not (folder / _history.FILE_NAME).exists()
