"""From the text in solutions/ to executed notebooks, and from those to a proved course/."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from nbformat import NotebookNode

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.base.progress import Progress, unreported
from autograder.build import releasing, sources, statements
from autograder.build.layout import check_exercises_are_declared, check_layout
from autograder.build.memory import Memory, course_digest, grading_digest
from autograder.model import edition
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
    texts, before = _texts(course, folders), course_digest(course)
    try:
        for position, text in enumerate(texts, 1):
            if memory.current.get(_key(course, text)) == before and text not in force:
                continue
            unit = _unit_to_prove(text)
            with _all_or_nothing(built.changed) as files:
                notebook = None if text in force else sources.current_notebook(text)
                if notebook is None:
                    progress(f"Ejecutando {text.stem}", position, len(texts))
                    notebook = _run(course, text, files, built)
                files.write_all(releasing.outdated_files(course, text, notebook))
                _copy_data(course, text, files, memory)
                if unit and (text in force or _needs_proof(course, unit, memory)):
                    progress(f"Probando {unit} con el corrector", position, len(texts))
                    _prove(course, unit, memory)
                    built.proved.append(unit)
        for path in _left_behind(course, memory):
            memory.copied.pop(_key(course, path), None)
            _remove(path)
            built.changed.append(path)
        after = course_digest(course) if built.changed else before
        memory.current = {name: found for name, found in memory.current.items() if found == after}
        memory.current |= {_key(course, text): after for text in texts}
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
            found += _outdated_data(course, text)
    return list(dict.fromkeys([*found, *_left_behind(course, memory)]))


def require_built(course: Course, units: Collection[str]) -> None:
    """Refuse to hand out these units, and what goes with any, unless they are built and proved."""
    if course.is_installed_copy:
        return
    shared = {text.parent.name for text in course.texts()} - set(course.all_units())
    if outdated := stale(course, {*units, *shared}):
        raise CourseError(f"{outdated[0].name} no está al día: ejecuta antes «curso construir».")


class _Files:
    """Writes files, and remembers what they held."""

    def __init__(self) -> None:
        self.before: dict[Path, bytes | None] = {}

    def write(self, path: Path, content: str | bytes) -> None:
        old = path.read_bytes() if path.exists() else None
        write_atomically(path, content)
        if path.read_bytes() != old:
            self.before.setdefault(path, old)

    def write_all(self, contents: dict[Path, str]) -> None:
        for path, content in contents.items():
            self.write(path, content)

    def undo(self) -> None:
        for path, content in self.before.items():
            if content is None:
                _remove(path)
            else:
                write_atomically(path, content)


@contextmanager
def _all_or_nothing(changed: list[Path]) -> Iterator[_Files]:
    files = _Files()
    try:
        yield files
    except BaseException:  # Ctrl-C too
        files.undo()
        raise
    changed += files.before


def _remove(path: Path) -> None:
    path.unlink()
    with suppress(OSError):  # unless the folder is now empty
        path.parent.rmdir()


def _texts(course: Course, folders: Collection[str] | None) -> list[Path]:
    """A unit's exercises come last, so that they are proved with all its data in place."""
    texts = [t for t in course.texts() if folders is None or course.folder_of(t) in ("", *folders)]
    return sorted(texts, key=lambda text: (text.parent, text.stem.endswith("-ejercicios")))


def _key(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()


def _run(course: Course, text: Path, files: _Files, built: Built) -> NotebookNode:
    if sources.has_unsaved_edits(text):
        built.set_aside.append(_set_aside(course, text))
    if _unit_to_prove(text):
        check_exercises_are_declared(course, text)
    notebook = sources.from_text(text)
    releasing.student_version(course, text, notebook)  # a badly marked-up notebook fails at once
    files.write_all(statements.library_file(course, text, notebook))  # the checks read it
    sources.run(course, text, notebook)
    files.write(text.with_suffix(".ipynb"), sources.serialised(notebook))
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
    from autograder.judge.proof import prove_unit  # slow to import

    flaws = prove_unit(course, Template.read(unit, course.solution(unit), course.assignment(unit)))
    if flaws:
        memory.current.clear()
        memory.disproved[unit] = grading_digest(course, unit)
        causes = "\n".join(flaw.sentence() for flaw in flaws)
        raise CourseError(f"La unidad {unit} no se calificaría bien, y no se construye.\n{causes}")
    memory.disproved.pop(unit, None)
    memory.proved[unit] = grading_digest(course, unit)


def _outdated_data(course: Course, text: Path) -> dict[Path, bytes]:
    """The data in solutions/ that students need and course/ lacks, by its place in course/."""
    folder = course.folder_of(text)
    files = course.data_files(folder).items()
    data = {course.released / folder / name: source.read_bytes() for name, source in files}
    return {p: new for p, new in data.items() if not p.exists() or p.read_bytes() != new}


def _copy_data(course: Course, text: Path, files: _Files, memory: Memory) -> None:
    for path, content in _outdated_data(course, text).items():
        if path.exists() and not _is_our_copy(course, path, memory):
            name = path.relative_to(course.released).as_posix()
            raise CourseError(
                f"course/{name} y solutions/{name} son distintos. Deja solo el de solutions/, con "
                "lo que deban recibir los estudiantes."
            )
        files.write(path, content)
    folder = course.folder_of(text)
    for name, source in course.data_files(folder).items():
        if source.is_relative_to(course.solutions):
            key = _key(course, course.released / folder / name)
            versions = {*memory.copied.get(key, ()), edition.digest(source.read_bytes())}
            memory.copied[key] = sorted(versions)


def _is_our_copy(course: Course, path: Path, memory: Memory) -> bool:
    return edition.digest(path.read_bytes()) in memory.copied.get(_key(course, path), ())


def _left_behind(course: Course, memory: Memory) -> list[Path]:
    """What was built from a notebook, or copied from a file, that the lecturer has dropped."""
    found = []
    for name in memory.copied:
        copy = course.root / name
        original = course.solutions / copy.relative_to(course.released)
        if copy.exists() and not original.exists() and _is_our_copy(course, copy, memory):
            found.append(copy)
    for link in sorted(course.released.glob(f"*/{LIBRARY_LINK}")):
        folder = course.solutions / link.parent.name
        names = (folder.name, f"{folder.name}-leccion", f"{folder.name}-ejercicios")
        dropped = [name for name in names if not (folder / f"{name}.py").exists()]
        found += [link.with_name(f"{name}.ipynb") for name in dropped]
        if not any(folder.glob("*.py")):
            found.append(link)
    return [path for path in found if path.exists()]
