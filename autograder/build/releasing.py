"""From an executed notebook to the files that it gives in course/."""

import copy
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from autograder.base.errors import CourseError
from autograder.build import course_map, lesson, links, sources, statements
from autograder.build.outline import read_outline
from autograder.model.course import LIBRARY_LINK, Course
from autograder.model.template import Template, grade_id, is_code

_SUMMARY = re.compile(r"tutor\.progreso\((globals\(\))?\)")
_LIBRARY_LINK_CODE = '''"""Hace que `import tutor_svd` encuentre la biblioteca de la carpeta superior."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
del sys.modules[__name__]
importlib.import_module("tutor_svd.cuadernos").avisar(Path(__file__).resolve().parent)
'''  # noqa: E501


def outdated_files(course: Course, text_file: Path, built: NotebookNode) -> dict[Path, str]:
    """The files of course/ that do not yet say what this notebook says, with their new content."""
    target = course.release_of(text_file)
    files = {target: sources.serialised(student_version(course, text_file, built))}
    if target.parent != course.released and any(map(is_code, built.cells)):
        files[target.parent / LIBRARY_LINK] = _LIBRARY_LINK_CODE
    if text_file.stem.endswith("-leccion"):
        files |= lesson.question_file(course, text_file.parent.name)
        files |= lesson.practice_file(course, text_file.parent.name)
    if text_file.stem.endswith("-ejercicios"):
        files |= _package_file(course, text_file.parent.name)
    files |= statements.library_file(course, text_file, built)
    return {
        path: content
        for path, content in files.items()
        if not path.exists() or path.read_text(encoding="utf-8") != content
    }


def _package_file(course: Course, unit: str) -> dict[Path, str]:
    """Inside a zip, as in Colab, Python finds a unit's checks only if they have an __init__.py."""
    path = course.checks_folder(unit) / "__init__.py"
    is_missing = path.parent.is_dir() and not path.exists()
    return {path: f'"""Las comprobaciones de la unidad {unit}."""\n'} if is_missing else {}


def student_version(course: Course, text_file: Path, notebook: NotebookNode) -> NotebookNode:
    """A lesson without its slides, or exercises as nbgrader releases them."""
    released = copy.deepcopy(notebook)
    released.metadata = nbformat.from_dict(sources.METADATA)
    units = read_outline(course)
    if text_file == course.solutions / course_map.TEXT:
        course_map.arrange(course, units, released)
    for cell in released.cells:
        if cell.cell_type == "markdown":
            text = links.adjusted(units, text_file.parent.name, cell.source)
            cell.source = links.without_links_to_dropped(course, text)
    released.cells = [cell for cell in released.cells if cell.source or grade_id(cell)]
    if not text_file.stem.endswith("-ejercicios"):
        lesson.release(course, text_file.parent.name, released)
        return released
    released = _without_solutions(course, text_file, released)
    template = Template(text_file.parent.name, notebook, released)
    template.validate()
    _summarise_own_tests(template)
    return released


def _without_solutions(course: Course, text_file: Path, notebook: NotebookNode) -> NotebookNode:
    """Take the steps of `nbgrader generate_assignment` that need no gradebook."""
    # Slow to import, and an unchanged course does without them.
    from nbgrader.converters import GenerateAssignment
    from nbgrader.nbgraderformat import ValidationError
    from traitlets.config.loader import PyFileConfigLoader

    config = PyFileConfigLoader("nbgrader_config.py", str(course.root)).load_config()
    for step in ("SaveCells", "InstantiateTests", "IncludeHeaderFooter"):
        config[step].enabled = False
    resources: dict[str, dict] = {"nbgrader": {}}
    try:
        for step_class in GenerateAssignment.class_traits()["preprocessors"].default():
            notebook, resources = step_class(config=config)(notebook, resources)
    except (RuntimeError, ValidationError) as error:
        raise CourseError(f"nbgrader no acepta {text_file.name}: {error}") from None
    return notebook


def _summarise_own_tests(template: Template) -> None:
    """Tell the summary of the tests that do not go through the tutor, such as an `assert`."""
    own: dict[str, str] = {}
    for test in template.tests:
        if "tutor.comprobar(" not in test.visible:
            own[test.exercise] = f"{own.get(test.exercise, '')}\n{test.visible}".strip()
    if not own:
        return
    call = f"tutor.progreso(globals(), pruebas={own!r})"
    for cell in template.cells:
        if is_code(cell) and not grade_id(cell):
            cell["source"] = _SUMMARY.sub(lambda _: call, cell["source"])
