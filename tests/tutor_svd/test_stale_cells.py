"""In a real IPython, a check never speaks of a function that is not the one on screen."""

import json
import os
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

from tutor_svd._engine import stale_cells
from tutor_svd._engine.display import captured

RIGHT = "def centrar(X):\n    media = X.mean(axis=0)\n    return X - media, media"
CHECK = 'tutor.comprobar("centrar", centrar)'


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a cell in a notebook of unit 04, and gives what the tutor shows."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setattr(stale_cells, "_watch", None)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance()
    shell.user_ns["__session__"] = "curso/04-pca/mio.ipynb"

    def run_cell(text, cell_id="otra"):
        with captured() as shown:
            shell.run_cell(text, cell_id=cell_id)
        return "\n".join(message.text for message in shown)

    run_cell("import numpy as np\nfrom tutor_svd import Tutor\ntutor = Tutor('04')")
    yield run_cell
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    "before",
    [RIGHT, RIGHT.replace("axis=0", ""), "def centrar(X):\n    raise NotImplementedError()"],
)
@pytest.mark.parametrize(
    ("wrong", "right", "told"),
    [
        ("X - media", "X – media", ["línea 3", "–", "signo menos", "no ha cambiado"]),
        ("axis=0", "axis=“0”", ["línea 2", "comillas"]),
        ("(X):", "(X)", ["línea 1", "dos puntos"]),
        ("def", "df", ["línea 1"]),
        ("    return", "  return", ["línea 3", "sangría"]),
        ("    return", "return", ["línea 3", "fuera de la función", "a medias"]),
    ],
)
def test_a_cell_with_a_syntax_error_is_told_instead_of_a_verdict(run, before, wrong, right, told):
    run(before, "centrar")
    run(RIGHT.replace(wrong, right), "centrar")
    said = run(CHECK)
    assert "✔" not in said and "sin intentar" not in said and "Repasa" not in said
    assert all(text in said for text in ["error de sintaxis", *told]), said
    assert "… centrar: sin ejecutar" in run("tutor.progreso()")
    run(RIGHT, "centrar")
    assert "✔ centrar" in run(CHECK)


def test_a_cell_that_stops_before_its_def_and_one_that_stops_after(run):
    run(RIGHT)
    run(f"1 / 0\n{RIGHT}")
    assert "se detiene con un error, así que la función no ha cambiado" in run(CHECK)
    run(f"{RIGHT}\n1 / 0")
    assert "✔ centrar" in run(CHECK)


def test_a_broken_helper_is_named(run):
    run("def promedio(X):\n    return X.mean(axis=0)", "ayuda")
    run(RIGHT.replace("X.mean(axis=0)", "promedio(X)"), "centrar")
    run("def promedio(X):\n    return X.mean(axis=1", "ayuda")
    assert "La celda de promedio tiene un error de sintaxis" in run(CHECK)


def test_a_function_that_was_never_defined(run):
    assert "La celda de centrar aún no se ha ejecutado" in run(CHECK)
    run(RIGHT.replace(":", "", 1), "centrar")
    assert "error de sintaxis, así que la función no se ha definido" in run(CHECK)


def test_a_cell_that_was_edited_and_saved_but_not_run(run, tmp_path):
    def save(text, when):
        path = tmp_path / "mio.ipynb"
        path.write_text(json.dumps({"cells": [{"id": "centrar", "source": [text]}]}), "utf-8")
        os.utime(path, (when, when))

    save("def centrar(X):\n    raise NotImplementedError()", 1)
    run(RIGHT, "centrar")
    assert "✔" in run(CHECK), "what was saved before it ran is no edit"
    save(f"{RIGHT}  # ¡ya está!", 2)
    assert "✔" in run(CHECK)
    save(RIGHT.replace("-", "+"), 3)
    assert "ha cambiado desde que la ejecutaste" in run(CHECK)
