"""From the text in solutions/ to executed notebooks, and from those to course/."""

import copy
import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.nbgraderformat import ValidationError
from traitlets.config.loader import PyFileConfigLoader

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.build import kernel, lesson, links, statements
from autograder.model import stamp
from autograder.model.course import Course
from autograder.model.template import Template, grade_id, has_tag, is_code

_UNSTABLE_OUTPUT = "nbval-ignore-output"
_SUMMARY = re.compile(r"tutor\.progreso\((globals\(\))?\)")
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_LIBRARY_LINK = '''"""Hace que `import tutor_svd` encuentre la biblioteca de la carpeta superior."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
del sys.modules[__name__]
importlib.import_module("tutor_svd.cuadernos").avisar(Path(__file__).resolve().parent)
'''


def build(
    course: Course,
    only: str = "",
    force: Collection[Path] = (),
    announce: Callable[[str], None] = print,
) -> list[Path]:
    """Run the notebooks changed or in `force`, regenerate course/ and return what was written."""
    written = []
    for text_file in _texts(course, only):
        if text_file in force or not _is_current(text_file):
            _refuse_to_lose_edits(text_file)
            notebook = _from_text(text_file)
            _release(course, text_file, notebook)  # a badly marked-up notebook fails at once
            announce(f"Ejecutando {text_file.stem}…")
            with statements.on_trial(course, text_file, notebook):
                _execute(course, text_file, notebook)
            write_atomically(text_file.with_suffix(".ipynb"), _serialised(notebook))
            written.append(text_file.with_suffix(".ipynb"))
        for path, content in _outdated_releases(course, text_file):
            write_atomically(path, content)
            written.append(path)
    for path in _left_behind(course):
        path.unlink()
        written.append(path)
        with suppress(OSError):  # the lecturer has something of their own there
            path.parent.rmdir()
    return written


def stale(course: Course, only: str = "") -> list[Path]:
    """What `build` would write or remove; runs nothing."""
    found = []
    for text_file in _texts(course, only):
        if _is_current(text_file):
            found += [path for path, _ in _outdated_releases(course, text_file)]
        else:
            found.append(text_file.with_suffix(".ipynb"))
    return list(dict.fromkeys([*found, *_left_behind(course)]))


def has_unsaved_edits(text_file: Path) -> bool:
    """Whether its notebook was edited in a way that the text does not have."""
    built = _read_built(text_file)
    if built is None or _is_as_built(built):
        return False
    return _cells_digest(built) != _cells_digest(_from_text(text_file))


def _texts(course: Course, only: str) -> list[Path]:
    return [text for text in course.texts() if not only or text.parent.name == only]


def _left_behind(course: Course) -> list[Path]:
    """What was built from a notebook that the lecturer has dropped."""
    found = []
    for link in sorted(course.released.glob("*/tutor_svd.py")):
        unit = link.parent.name
        names = (unit, f"{unit}-leccion", f"{unit}-ejercicios")
        kept = {name for name in names if (course.solutions / unit / f"{name}.py").exists()}
        found += [link.with_name(f"{name}.ipynb") for name in names if name not in kept]
        found += [link] * (not _texts(course, unit))
    return [path for path in found if path.exists()]


def _read_built(text_file: Path) -> NotebookNode | None:
    path = text_file.with_suffix(".ipynb")
    return nbformat.read(path, as_version=4) if path.exists() else None


def _cells_digest(notebook: NotebookNode) -> str:
    cells = [(c.cell_type, c.source.strip(), c.metadata.get("nbgrader")) for c in notebook.cells]
    return stamp.digest(json.dumps(cells, sort_keys=True))


def _is_as_built(notebook: NotebookNode) -> bool:
    return notebook.metadata.get(stamp.KEY, {}).get("celdas") == _cells_digest(notebook)


def _is_current(text_file: Path) -> bool:
    built = _read_built(text_file)
    return (
        built is not None
        and stamp.is_built_from(built, text_file)
        and _is_as_built(built)
        # nbval compares nothing in a cell that has no execution count.
        and all(cell.execution_count for cell in built.cells if is_code(cell) and cell.source)
    )


def _refuse_to_lose_edits(text_file: Path) -> None:
    if has_unsaved_edits(text_file):
        name = text_file.with_suffix(".ipynb").name
        raise CourseError(
            f"{name} tiene cambios que no están en {text_file.name}: pásalos con "
            f"«jupytext --to py:percent {name}», o borra {name} para descartarlos."
        )


def _from_text(text_file: Path) -> NotebookNode:
    text = text_file.read_text(encoding="utf-8-sig")
    notebook = jupytext.reads(text, fmt="py:percent")
    for position, cell in enumerate(notebook.cells):
        kept = {k: v for k, v in cell.metadata.items() if k in ("tags", "nbgrader", "alt")}
        declared = cell.metadata.get("id") or grade_id(cell)
        cell.id = declared or stamp.digest(f"{position} {cell.source}")
        cell.metadata = nbformat.from_dict({"id": cell.id, **kept})
    for cell_id, count in Counter(cell.id for cell in notebook.cells).items():
        if count > 1:
            raise CourseError(f"En {text_file.name} hay {count} celdas con el id «{cell_id}».")
    origin = {"texto": stamp.digest(text), "celdas": _cells_digest(notebook)}
    notebook.metadata = nbformat.from_dict({**_METADATA, stamp.KEY: origin})
    notebook.nbformat_minor = 5
    return notebook


def _execute(course: Course, text_file: Path, notebook: NotebookNode) -> None:
    if not any(map(is_code, notebook.cells)):
        return
    metadata = copy.deepcopy(notebook.metadata)
    kernel.execute(course, text_file, notebook, NBGRADER_EXECUTION="build")
    notebook.metadata = metadata
    for cell in filter(is_code, notebook.cells):
        if has_tag(cell, _UNSTABLE_OUTPUT):
            cell.outputs = []
        for output in cell.outputs:
            if output.get("name") == "stderr":  # warnings carry this machine's paths
                raise CourseError(
                    f"La celda «{cell.id}» de {text_file.name} emite un aviso:\n{output.text}"
                )


def _outdated_releases(course: Course, text_file: Path) -> Iterator[tuple[Path, str]]:
    built = _read_built(text_file)
    assert built is not None
    target = (course.released / text_file.relative_to(course.solutions)).with_suffix(".ipynb")
    files = {target: _serialised(_release(course, text_file, built))}
    if target.parent != course.released and any(map(is_code, built.cells)):
        files[target.parent / "tutor_svd.py"] = _LIBRARY_LINK
    if text_file.stem.endswith("-leccion"):
        files |= lesson.question_file(course, text_file.parent.name)
    if text_file.stem.endswith(("-leccion", "-ejercicios")):
        files |= lesson.practice_file(course, text_file.parent.name)
    files |= statements.library_file(course, text_file, built)
    for path, content in files.items():
        if not path.exists() or path.read_text(encoding="utf-8") != content:
            yield path, content


def _release(course: Course, text_file: Path, notebook: NotebookNode) -> NotebookNode:
    """The student's version: a lesson without slides, exercises as nbgrader releases them."""
    released = copy.deepcopy(notebook)
    released.metadata = nbformat.from_dict(_METADATA)
    for cell in released.cells:
        if cell.cell_type == "markdown":
            cell.source = links.without_dropped_units(course, cell.source)
    released.cells = [cell for cell in released.cells if cell.source or grade_id(cell)]
    if not text_file.stem.endswith("-ejercicios"):
        lesson.release(course, text_file.parent.name, released)
        return released
    config = PyFileConfigLoader("nbgrader_config.py", str(course.root)).load_config()
    for step in ("SaveCells", "InstantiateTests", "IncludeHeaderFooter"):
        config[step].enabled = False
    resources: dict[str, dict] = {"nbgrader": {}}
    try:
        for step_class in GenerateAssignment.class_traits()["preprocessors"].default():
            released, resources = step_class(config=config)(released, resources)
    except (RuntimeError, ValidationError) as error:
        raise CourseError(f"nbgrader no acepta {text_file.name}: {error}") from None
    template = Template(text_file.parent.name, notebook, released)
    template.validate()
    _summarise_own_tests(template)
    return released


def _summarise_own_tests(template: Template) -> None:
    """Tell the summary of the tests that do not go through the tutor, such as an `assert`."""
    own: dict[str, str] = {}
    for test in template.tests:
        if "tutor.comprobar(" not in test.visible:
            own[test.exercise] = f"{own.get(test.exercise, '')}\n{test.visible}".strip()
    for cell in template.cells if own else ():
        if is_code(cell) and not grade_id(cell):
            call = f"tutor.progreso(globals(), pruebas={own!r})"
            cell["source"] = _SUMMARY.sub(call.replace("\\", r"\\"), cell["source"])


def _serialised(notebook: NotebookNode) -> str:
    return nbformat.writes(notebook) + "\n"
