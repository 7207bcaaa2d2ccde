"""A class's way from the download to the gradebook. Every step can be interrupted and repeated."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from autograder import stamp
from autograder.aula.folder import Aula, digest_of
from autograder.aula.record import Record
from autograder.course import Course
from autograder.errors import CourseError
from autograder.files import write_atomically
from autograder.intake import Intake, Submission, receive
from autograder.roster import Roster
from autograder.run.launch import launcher
from autograder.run.pool import Graded, Judges, no_isolation
from autograder.settings import load_settings, write_default_settings
from autograder.template import Template

if TYPE_CHECKING:
    from autograder.aula.gradebook import UnitBook

Progress = Callable[[int, int], None]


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
                marker = _Marker(aula, template, book, _tests_digest(course, template))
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
    paths = [
        *library.glob("*.py"),
        *library.glob("datos/*.*"),
    ]
    paths += [*grader.glob("rebuild/*.py"), *grader.glob("run/*.py")]
    paths += library.glob(f"unidades/u{template.unit[:2]}_*.py")
    paths += library.glob(f"unidades/u{template.unit[:2]}_*/*.py")
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()


@dataclass
class _Marker:
    aula: Aula
    template: Template
    book: "UnitBook"
    tests: str

    def mark(self, intake: Intake, judges: Judges, progress: Progress) -> int:
        arrived = {submission.student.id: submission for submission in intake.submissions}
        # Corrected tests apply also to those who handed in earlier.
        students = sorted({*arrived, *self.aula.students(self.template.unit)})
        skipped = run = 0

        def jobs() -> Iterator[tuple[tuple[str, Record], Mapping[str, bytes], str]]:
            nonlocal skipped
            for student in students:
                if job := self._admit(student, arrived.get(student)):
                    yield job
                else:
                    skipped += 1
                    progress(skipped + run, len(students))

        for (student, arrival), graded in judges.grade(jobs()):
            self._store(student, arrival, graded or self._breakdown())
            run += 1
            progress(skipped + run, len(students))
        return run

    def _admit(
        self, student: str, submission: Submission | None
    ) -> tuple[tuple[str, Record], Mapping[str, bytes], str] | None:
        """Keep the files, and say what to grade unless that has been done already."""
        unit = self.template.unit
        path, before = self.aula.record_path(unit, student), self.aula.record(unit, student)
        if submission is None:
            assert before
            if before.tests == self.tests:
                return None
            files, refusal, arrival = self.aula.submitted(unit, student), before.refusal, before
        else:
            files, refusal = _files(submission)
            arrival = replace(
                before or Record(),
                files=digest_of(files),
                refusal=refusal,
                intake_notes=list(submission.notes),
                intake_review=list(submission.review),
            )
        if before and (before.files, before.refusal, before.tests) == (
            arrival.files,
            refusal,
            self.tests,
        ):
            if before.intake_review != arrival.intake_review:
                self.book.flag(student, bool(arrival.reasons_to_look))
            arrival.save(path)
            return None
        if before:  # from here on the aula may no longer match the record
            replace(before, tests="").save(path)
        self.aula.keep_submission(unit, student, files)
        return (student, arrival), files, refusal

    def _store(self, student: str, arrival: Record, graded: Graded) -> None:
        unit = self.template.unit
        before = self.aula.record(unit, student) or Record()
        record = replace(
            graded.record,
            files=arrival.files,
            refusal=arrival.refusal,
            tests="" if graded.faulty else self.tests,
            answers=graded.record.answers or before.answers,
            intake_notes=arrival.intake_notes,
            intake_review=arrival.intake_review,
        )
        handed_in_again = before.files != record.files
        record.earlier = before.earlier + [before.files] * (handed_in_again and bool(before.files))
        if record.files in record.earlier:  # most likely last week's download, graded again
            record.review.append(
                "Esta entrega sustituye a otra posterior, que queda en anteriores/."
            )
        # A mark by hand belongs to the answer that was read, not to its replacement.
        outdated = {
            cell
            for item in self.template.items
            if handed_in_again and before.answers.get(item.name) != record.answers.get(item.name)
            for cell in self.template.graded_cells(item)
        }
        same_reasons = before.reasons_to_look == record.reasons_to_look
        keeps_flag = same_reasons and not (handed_in_again and record.reasons_to_look)
        write_atomically(self.aula.marking_copy(unit, student), graded.marking_copy)
        withdrawn = self.book.save(
            student, graded.scores, outdated, None if keeps_flag else bool(record.reasons_to_look)
        )
        record.notes += [
            f"La respuesta ha cambiado: se retira la nota puesta a mano en {cell} ({mark:g})."
            for cell, mark in withdrawn.items()
        ]
        record.save(self.aula.record_path(unit, student))  # last: it marks where to resume

    def _breakdown(self) -> Graded:
        reason = "El corrector ha fallado con esta entrega: repite la orden o califícala a mano."
        cells = [cell for item in self.template.items for cell in self.template.graded_cells(item)]
        blank = json.dumps(self.template.released)
        return Graded(Record(review=[reason]), dict.fromkeys(cells), blank, faulty=True)


def _files(submission: Submission) -> tuple[dict[str, bytes], str]:
    try:
        return submission.files(), submission.refusal
    except CourseError as refusal:
        return {}, str(refusal)
