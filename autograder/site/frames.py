"""A lesson's sliders, drawn once at each position and kept in the user's cache."""

import hashlib
import json
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import nbformat

from autograder.base.files import write_atomically
from autograder.base.user_cache import cache_folder
from autograder.build import kernel
from autograder.build.lesson import SLIDER_TAG
from autograder.model.course import Course
from autograder.model.template import Cell, has_tag, is_code

# The library's folders for checking and practice, which no slider draws on.
_UNRELATED_FOLDERS = {"unidades", "_engine", "errores", "practica", "preguntas", "enunciados"}


def slider_frames(
    course: Course, source: str, cells: list[Cell], announce: Callable[[str], None]
) -> dict[str, Any]:
    """What `graficos.deslizador` hands over in each slider's cell, by the cell's id."""
    code = [cell for cell in cells if is_code(cell)]
    while code and not has_tag(code[-1], SLIDER_TAG):
        code.pop()
    if not code:
        return {}
    digest = hashlib.sha256(json.dumps([(cell["id"], cell["source"]) for cell in code]).encode())
    for path in course.released_files():
        if _may_change_a_figure(path):
            digest.update((course.released / path).read_bytes())
    kept = cache_folder() / "fotogramas" / f"{digest.hexdigest()}.json"
    if not kept.exists():
        announce(f"Dibujando los deslizadores de {source} (solo esta vez)…")
        write_atomically(kept, json.dumps(_draw(course, source, code)))
    return json.loads(kept.read_bytes())


def _may_change_a_figure(path: PurePath) -> bool:
    return path.suffix not in (".ipynb", ".md") and _UNRELATED_FOLDERS.isdisjoint(path.parts)


def _draw(course: Course, source: str, code: list[Cell]) -> dict[str, Any]:
    cells = [nbformat.v4.new_code_cell(cell["source"], id=cell["id"]) for cell in code]
    notebook = nbformat.v4.new_notebook(cells=cells)
    kernel.execute(course, course.released / source, notebook, TUTOR_SVD_FOTOGRAMAS="1")
    return {
        cell.id: output.data["application/json"]
        for cell in notebook.cells
        for output in cell.outputs
        if "fotogramas" in output.get("data", {}).get("application/json", ())
    }
