"""From the text in solutions/ to executed notebooks, and from those to a proved course/."""

import shutil
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.build import data_copies, releasing, sources, statements
from autograder.build.changes import Changes, all_or_nothing, remove
from autograder.build.layout import check_exercises_are_declared, check_layout
from autograder.build.memory import Memory, course_digest, grading_digest
from autograder.model.course import INSTALLED_ROOT, LIBRARY_LINK, Course
from autograder.model.template import Template


@dataclass
class Built:
    changed: list[Path] = field(default_factory=list)  # written, or removed
    proved: list[str] = field(default_factory=list)
    set_aside: list[Path] = field(default_factory=list)  # edited .ipynb, now in copias/


def build(
    course: Course,
    folders: Collection[str] | None = None,
    force: Collection[Path] = (),
    progress: Progress = unreported,
) -> Built:
    """Bring course/ up to date with these folders of solutions/, or all, and with the map.

    A notebook is run if it has changed or is in `force`, and a unit is proved if its marks could
    have changed. A notebook that fails leaves its files as they were.
    """
    check_layout(course)
    memory, built = Memory.of(course), Built()
    texts, digest = _texts(course, folders), course_digest(course)
    due = [t for t in texts if t in force or memory.current.get(_key(course, t)) != digest]
    if due:
        progress("Buscando qué ha cambiado", 0, len(due))
    try:
        for position, text in enumerate(due, 1):
            announce = partial(_announce, progress, position, len(due))
            _build_text(course, text, text in force, memory, built, announce)
        for path in _left_behind(course, memory):
            remove(path)
            built.changed.append(path)
        data_copies.forget_removed(course, memory)
        if built.changed:
            digest = course_digest(course)
        memory.current |= {_key(course, text): digest for text in texts}
    finally:
        memory.save(course)
    return built


def stale(course: Course, folders: Collection[str] | None = None) -> list[Path]:
    """The files that `build` would write, prove or remove. It runs and changes nothing."""
    check_layout(course)
    memory, digest = Memory.of(course), course_digest(course)
    found = []
    for text in _texts(course, folders):
        unit = _unit_to_prove(text)
        if memory.current.get(_key(course, text)) == digest:
            continue
        notebook = sources.current_notebook(text)
        if notebook is None or (unit and not memory.is_proved(course, unit)):
            found.append(text.with_suffix(".ipynb"))
        else:
            found += releasing.outdated_files(course, text, notebook)
            found += data_copies.outdated(course, course.folder_of(text))
    return list(dict.fromkeys([*found, *_left_behind(course, memory)]))


def require_built(course: Course, units: Collection[str]) -> None:
    """Refuse to hand out these units, and what goes with any, unless they are built and proved."""
    if course.is_installed_copy:
        return
    shared = {text.parent.name for text in course.texts()} - set(course.all_units())
    if outdated := stale(course, {*units, *shared}):
        raise CourseError(f"{outdated[0].name} no está al día: ejecuta antes «curso construir».")


def _announce(progress: Progress, position: int, total: int, task: str) -> None:
    progress(task, position, total)


def _build_text(
    course: Course,
    text: Path,
    forced: bool,
    memory: Memory,
    built: Built,
    announce: Callable[[str], None],
) -> None:
    with all_or_nothing() as changes:
        notebook = None if forced else sources.current_notebook(text)
        if notebook is None:
            announce(f"Ejecutando {text.stem}")
            notebook = _run(course, text, changes, built)
        changes.write(releasing.outdated_files(course, text, notebook))
        data_copies.renew(course, course.folder_of(text), changes, memory)
        unit = _unit_to_prove(text)
        if unit and (forced or _needs_proof(course, unit, memory)):
            announce(f"Probando {unit} con el corrector")
            _prove(course, unit, memory)
            built.proved.append(unit)
    built.changed += changes.paths


def _texts(course: Course, folders: Collection[str] | None) -> list[Path]:
    """A unit's exercises come last, so that they are proved with all its data in place."""
    texts = [t for t in course.texts() if folders is None or course.folder_of(t) in ("", *folders)]
    return sorted(texts, key=lambda text: (text.parent, text.stem.endswith("-ejercicios")))


def _key(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()


def _run(course: Course, text: Path, changes: Changes, built: Built) -> NotebookNode:
    if sources.has_unsaved_edits(text):
        built.set_aside.append(_set_aside(course, text))
    if _unit_to_prove(text):
        check_exercises_are_declared(course, text)
    notebook = sources.from_text(text)
    releasing.student_version(course, text, notebook)  # a badly marked-up notebook fails at once
    changes.write(statements.library_file(course, text, notebook))  # the checks read it
    sources.run(course, text, notebook)
    changes.write({text.with_suffix(".ipynb"): sources.serialised(notebook)})
    return notebook


def _set_aside(course: Course, text: Path) -> Path:
    """Back up an .ipynb that differs from its text, or stop if it is the later of the two."""
    notebook = text.with_suffix(".ipynb")
    if notebook.stat().st_mtime >= text.stat().st_mtime:
        raise CourseError(
            f"{notebook.name} tiene cambios que no están en {text.name}: pásalos con "
            f"«jupytext --to py:percent {notebook.name}», o borra el .ipynb para descartarlos."
        )
    backup = course.root / "copias" / f"{text.stem}-{datetime.now():%Y-%m-%d-%H%M%S}.ipynb"
    backup.parent.mkdir(exist_ok=True)
    shutil.copy(notebook, backup)
    return backup


def _unit_to_prove(text: Path) -> str | None:
    """The unit whose exercises the text is, if any."""
    return text.parent.name if text.stem.endswith("-ejercicios") else None


def _needs_proof(course: Course, unit: str, memory: Memory) -> bool:
    if course.root == INSTALLED_ROOT:  # a checkout, which is where our own units are proved
        return memory.proved.get(unit) != grading_digest(course, unit)
    return not memory.is_proved(course, unit)


def _prove(course: Course, unit: str, memory: Memory) -> None:
    # Slow to import, and an unchanged course does without them.
    from autograder.build.auditing import faults_in_checks
    from autograder.judge.proof import prove_unit

    memory.current.clear()
    memory.disproved[unit] = grading_digest(course, unit)  # until it passes
    template = Template.read(unit, course.solution(unit), course.assignment(unit))
    causes = faults_in_checks(course, template)
    causes = causes or [flaw.sentence() for flaw in prove_unit(course, template)]
    if causes:
        heading = f"La unidad {unit} no se calificaría bien, y no se construye."
        raise CourseError("\n".join([heading, *causes]))
    memory.disproved.pop(unit, None)
    memory.proved[unit] = grading_digest(course, unit)


def _left_behind(course: Course, memory: Memory) -> list[Path]:
    """What was built from a notebook, or copied from a file, that the lecturer has dropped."""
    found = data_copies.left_behind(course, memory)
    for link in sorted(course.released.glob(f"*/{LIBRARY_LINK}")):
        folder = course.solutions / link.parent.name
        names = (folder.name, f"{folder.name}-leccion", f"{folder.name}-ejercicios")
        dropped = [name for name in names if not (folder / f"{name}.py").exists()]
        found += [link.with_name(f"{name}.ipynb") for name in dropped]
        if not any(folder.glob("*.py")):
            found.append(link)
    return [path for path in found if path.exists()]
