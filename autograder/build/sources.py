"""A notebook's text in solutions/, and the executed .ipynb that is built beside it."""

import copy
import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from autograder.base.errors import CourseError
from autograder.model import stamp
from autograder.model.course import Course
from autograder.model.template import IMPORTED_TAG, grade_id, has_tag, is_code, is_test

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_CELL_METADATA = ("tags", "nbgrader", "alt")
_UNSTABLE_OUTPUT = "nbval-ignore-output"


def from_text(text_file: Path) -> NotebookNode:
    """The notebook, not yet run, with a stamp of the text that it comes from."""
    import jupytext  # slow to import, and an unchanged course does without it

    text = text_file.read_text(encoding="utf-8-sig")
    notebook = jupytext.reads(text, fmt="py:percent")
    for position, cell in enumerate(notebook.cells):
        kept = {key: value for key, value in cell.metadata.items() if key in _CELL_METADATA}
        declared = cell.metadata.get("id") or grade_id(cell)
        cell.id = declared or stamp.digest(f"{position} {cell.source}")
        cell.metadata = nbformat.from_dict({"id": cell.id, **kept})
    for cell_id, count in Counter(cell.id for cell in notebook.cells).items():
        if count > 1:
            raise CourseError(f"En {text_file.name} hay {count} celdas con el id «{cell_id}».")
    origin = {"texto": stamp.digest(text), "celdas": _cells_digest(notebook)}
    notebook.metadata = nbformat.from_dict({**METADATA, stamp.KEY: origin})
    notebook.nbformat_minor = 5
    return notebook


def run(course: Course, text_file: Path, notebook: NotebookNode) -> None:
    """Fill in the outputs. A check that fails, or a warning, is an error."""
    if not any(map(is_code, notebook.cells)):
        return
    from autograder.build import kernel  # as slow as jupytext

    metadata = copy.deepcopy(notebook.metadata)
    if any(has_tag(cell, IMPORTED_TAG) for cell in notebook.cells):
        _run_imported(course, text_file, notebook)
    else:
        kernel.execute(course, text_file, notebook, NBGRADER_EXECUTION="build")
    notebook.metadata = metadata
    for cell in filter(is_code, notebook.cells):
        if has_tag(cell, _UNSTABLE_OUTPUT):
            cell.outputs = []
        for output in cell.outputs:
            if output.get("name") == "stderr":  # warnings carry this machine's paths
                raise CourseError(
                    f"En {text_file.name}, la celda {stamp.cell_name(cell)} emite un aviso:\n"
                    f"{output.text}"
                )


def _run_imported(course: Course, text_file: Path, notebook: NotebookNode) -> None:
    """As in nbgrader, only a test must not fail. What the solution writes stays out of the unit."""
    from autograder.build import kernel

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(shutil.copytree(text_file.parent, Path(scratch, "unidad")))
        kernel.execute(
            course, folder / text_file.name, notebook, allow_errors=True, NBGRADER_EXECUTION="build"
        )
    errors = []
    for cell in filter(is_code, notebook.cells):
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.outputs:
            if output.output_type == "error":
                output.traceback = []  # it carries this machine's paths
                said = f"{output.ename}: {output.evalue.strip()[:300]}"
                errors.append(f"  En la celda {stamp.cell_name(cell)}, {said}")
                if is_test(cell):
                    opening = f"La solución de {text_file.name} no pasa una de sus pruebas."
                    raise CourseError("\n".join([opening, *errors[:-1][:3], errors[-1]]))


def serialised(notebook: NotebookNode) -> str:
    return nbformat.writes(notebook) + "\n"


def current_notebook(text_file: Path) -> NotebookNode | None:
    """The executed notebook, unless it or its text has changed since the build."""
    built = _read_built(text_file)
    if built is None or not stamp.is_built_from(built, text_file) or not _is_as_built(built):
        return None
    # nbval compares nothing in a cell that has no execution count.
    has_run = all(cell.execution_count for cell in built.cells if is_code(cell) and cell.source)
    return built if has_run else None


def has_unsaved_edits(text_file: Path) -> bool:
    """Whether the .ipynb is neither what the build wrote nor what the text says."""
    built = _read_built(text_file)
    if built is None or _is_as_built(built):
        return False
    return _cells_digest(built) != _cells_digest(from_text(text_file))


def _read_built(text_file: Path) -> NotebookNode | None:
    path = text_file.with_suffix(".ipynb")
    if not path.exists():
        return None
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError):
        raise CourseError(
            f"{path.name} está dañado. Bórralo de solutions/: se rehace con {text_file.name}."
        ) from None


def _cells_digest(notebook: NotebookNode) -> str:
    cells = [(c.cell_type, c.source.strip(), c.metadata.get("nbgrader")) for c in notebook.cells]
    return stamp.digest(json.dumps(cells, sort_keys=True))


def _is_as_built(notebook: NotebookNode) -> bool:
    return notebook.metadata.get(stamp.KEY, {}).get("celdas") == _cells_digest(notebook)
