"""A class's way from the download to the gradebook. Every step can be interrupted and repeated."""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from autograder import stamp
from autograder.aula.folder import Aula
from autograder.aula.marker import Marker, Progress
from autograder.course import Course
from autograder.errors import CourseError
from autograder.intake import receive
from autograder.roster import Roster
from autograder.run.launch import launcher
from autograder.run.pool import Judges, no_isolation
from autograder.settings import load_settings, write_default_settings
from autograder.template import Template


@dataclass(frozen=True)
class Request:
    course: Course
    unit: str
    source: Path
    aula: Aula
    class_list: Path | None = None
    isolated: bool = True


@contextmanager
def graded_class(request: Request, progress: Progress) -> Iterator[int]:
    """Grade, and keep the aula locked meanwhile. Gives how many submissions had to be run."""
    course, unit, aula = request.course, request.unit, request.aula
    template = _built_template(course, unit)
    if not aula.exists:  # refuse a bad source before there is anything to leave behind
        with receive(request.source, unit, Roster(), request.class_list):
            pass
    load_settings(aula.root, course.units())
    with ExitStack() as locks:
        with _judges(request, template) as judges:
            from autograder.aula import gradebook  # a second of imports, while the judges start

            judges.wait_until_ready()
            aula.create()
            locks.enter_context(aula.locked("notas"))
            locks.enter_context(aula.locked("resultados"))
            roster = Roster.load(aula.root)
            with (
                receive(request.source, unit, roster, request.class_list) as intake,
                gradebook.opened(aula.gradebook, template) as book,
            ):
                write_default_settings(aula.root)
                aula.keep_template(unit, course.solution(unit), course.assignment(unit))
                aula.set_state(unit, False, intake.strays)
                for student in intake.withdrawn:
                    aula.record_path(unit, student).unlink(missing_ok=True)
                    aula.marking_copy(unit, student).unlink(missing_ok=True)
                roster.save(aula.root)
                book.adopt_template()
                book.enrol(roster.students.values())
                marker = Marker(aula, template, book, _tests_digest(course, template))
                run = marker.mark(intake, judges, progress)
                aula.set_state(unit, True, intake.strays)
        yield run


def _built_template(course: Course, unit: str) -> Template:
    solution, assignment = course.solution(unit), course.assignment(unit)
    if solution.exists() and assignment.exists():
        template = Template.read(unit, solution, assignment)
        if stamp.is_built_from(template.source, solution.with_suffix(".py")):
            return template
    raise CourseError(f"La unidad {unit} tiene cambios sin construir: ejecuta «curso construir».")


@contextmanager
def _judges(request: Request, template: Template) -> Iterator[Judges]:
    if request.isolated and sys.platform != "linux":
        raise no_isolation("el aislamiento solo existe en Linux")
    course = request.course
    secrets = [course.solutions, request.aula.root, request.source]
    with (
        launcher(course.released, secrets, request.isolated) as started,
        closing(Judges(started, template, course.solution(request.unit))) as judges,
    ):
        yield judges


def _tests_digest(course: Course, template: Template) -> str:
    """Changes with anything that could change a mark: the notebook, its checks or the grader."""
    cells = [(cell["source"], cell["metadata"]) for cell in template.source["cells"]]
    digest = hashlib.sha256(json.dumps(cells, sort_keys=True).encode())
    library, grader = course.released / "tutor_svd", Path(__file__).parent
    paths = [*library.glob("*.py"), *library.glob("datos/*.*")]
    paths += [grader / "definitions.py", grader / "template.py"]
    paths += [*grader.glob("rebuild/*.py"), *grader.glob("run/*.py")]
    paths += library.glob(f"unidades/u{template.unit[:2]}_*.py")
    paths += library.glob(f"unidades/u{template.unit[:2]}_*/*.py")
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()
