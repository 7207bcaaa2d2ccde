"""Copying to course/ the data that students need. A file that we did not put there is safe."""

from pathlib import Path

from autograder.base.errors import CourseError
from autograder.build.changes import Changes
from autograder.build.memory import Memory
from autograder.model import edition
from autograder.model.course import Course


def outdated(course: Course, folder: str) -> list[Path]:
    """The copies in a folder of course/ that are missing, or differ from solutions/."""
    originals = _originals(course, folder).items()
    return [copy for copy, data in originals if not copy.exists() or copy.read_bytes() != data]


def renew(course: Course, folder: str, changes: Changes, memory: Memory) -> None:
    for copy, data in _originals(course, folder).items():
        name = copy.relative_to(course.released).as_posix()
        memory.copied[name] = sorted({*memory.copied.get(name, ()), edition.digest(data)})
        if copy.exists() and not _is_ours(course, name, memory):
            raise CourseError(
                f"course/{name} y solutions/{name} son distintos. Deja solo el de solutions/, con "
                "lo que deban recibir los estudiantes."
            )
        changes.write({copy: data})


def left_behind(course: Course, memory: Memory) -> list[Path]:
    """Our copies of the files that the lecturer has since removed from solutions/."""
    gone = (name for name in memory.copied if not (course.solutions / name).exists())
    return [course.released / name for name in gone if _is_ours(course, name, memory)]


def forget_removed(course: Course, memory: Memory) -> None:
    copies = memory.copied.items()
    memory.copied = {name: known for name, known in copies if (course.released / name).exists()}


def _originals(course: Course, folder: str) -> dict[Path, bytes]:
    """What each copy should hold."""
    return {
        course.released / folder / name: source.read_bytes()
        for name, source in course.data_files(folder).items()
        if source.is_relative_to(course.solutions)
    }


def _is_ours(course: Course, name: str, memory: Memory) -> bool:
    """Whether the file in course/ is as the build wrote it, or as the copy was given it."""
    copy, given = course.released / name, edition.edition_of(course.root).get(f"solutions/{name}")
    return copy.exists() and edition.digest(copy.read_bytes()) in (given, *memory.copied[name])
