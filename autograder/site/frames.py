"""A lesson's sliders, drawn once at each position and kept in the user's cache."""

import hashlib
import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path, PurePath
from typing import Any

import nbformat

from autograder.base.cores import usable_cores
from autograder.base.files import write_atomically
from autograder.base.progress import Progress
from autograder.base.user_cache import cache_folder
from autograder.build import kernel
from autograder.build.lesson import SLIDER_TAG
from autograder.model.course import Course
from autograder.model.template import Cell, has_tag, is_code

# The library's folders for checking and practice, which no slider draws on.
_UNRELATED_FOLDERS = {
    "unidades",
    "_engine",
    "errores",
    "sintomas",
    "taller",
    "practica",
    "preguntas",
    "enunciados",
}
_MOST_KERNELS = 4  # at once; each takes some hundreds of MB
_DRAWING = "Dibujando los deslizadores (solo esta vez)"


def slider_frames(
    course: Course, notebooks: Mapping[str, list[Cell]], progress: Progress
) -> dict[str, dict[str, Any]]:
    """For each notebook with sliders, what `graficos.deslizador` hands over, by the cell's id."""
    code = {source: _up_to_the_last_slider(cells) for source, cells in notebooks.items()}
    library = _digest_of_library(course)
    kept = {source: _cache_file(library, cells) for source, cells in code.items() if cells}
    missing = [source for source, path in kept.items() if not path.exists()]

    def draw(source: str) -> None:
        write_atomically(kept[source], json.dumps(_draw(course, source, code[source])))

    kernels = ThreadPoolExecutor(min(usable_cores(), _MOST_KERNELS))
    try:
        drawings = [kernels.submit(draw, source) for source in missing]
        if drawings:
            progress(_DRAWING, 0, len(drawings))
        for done, drawing in enumerate(as_completed(drawings), 1):
            drawing.result()
            progress(_DRAWING, done, len(drawings))
    finally:
        kernels.shutdown(cancel_futures=True)
    return {source: json.loads(path.read_bytes()) for source, path in kept.items()}


def _up_to_the_last_slider(cells: list[Cell]) -> list[Cell]:
    code = [cell for cell in cells if is_code(cell)]
    while code and not has_tag(code[-1], SLIDER_TAG):
        code.pop()
    return code


def _digest_of_library(course: Course) -> bytes:
    digest = hashlib.sha256()
    for path in filter(_may_change_a_figure, course.released_files()):
        digest.update((course.released / path).read_bytes())
    return digest.digest()


def _cache_file(library: bytes, code: list[Cell]) -> Path:
    sources = json.dumps([(cell["id"], cell["source"]) for cell in code]).encode()
    return cache_folder() / "fotogramas" / f"{hashlib.sha256(library + sources).hexdigest()}.json"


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
