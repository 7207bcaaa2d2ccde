"""A class's way from the download to the gradebook. Every step can be interrupted and repeated.

All the hand-ins are stored before any is run, so that any later command can finish the work.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module

from autograder.aula.folder import Aula
from autograder.aula.gradebook import open_book
from autograder.base.errors import CourseError
from autograder.base.progress import Progress
from autograder.intake.receiving import Intake, receive
from autograder.judge.opening import open_judges, tests_digest
from autograder.judge.pool import Job, Judges
from autograder.model import stamp
from autograder.model.course import Course
from autograder.model.findings import Findings
from autograder.model.remarks import Kind, remark
from autograder.model.roster import Roster
from autograder.model.settings import load_settings, write_default_settings
from autograder.model.template import Template
from autograder.model.versions import Version
from autograder.workflows.storing import Request, store_handins

_SAMPLE = 20


@dataclass
class Outcome:
    run: int = 0
    unchanged: int = 0
    messages: list[str] = field(default_factory=list)


@contextmanager
def graded_class(request: Request, progress: Progress) -> Iterator[Outcome]:
    """Grade, and keep the aula locked meanwhile."""
    course, unit, aula = request.course, request.unit, request.aula
    template = _built_template(course, unit)
    load_settings(aula.root, sorted({*course.units(), *aula.units()}))
    with ExitStack() as locks:
        with open_judges(
            course, template, [aula.root, request.source], request.isolation
        ) as judges:
            if aula.exists:
                _lock(aula, locks)
            roster, tests = Roster.load(aula.root), tests_digest(course, template)
            with receive(
                request.source, unit, roster, request.class_list, request.students
            ) as intake:
                judges.expect(_sample(intake))
                import_module("autograder.workflows.exporting")  # slow, so while the judges start
                judges.wait_until_ready()
                if intake.is_from_moodle:
                    _refuse_another_assignment(request, intake, judges)
                if not aula.exists:  # only now, so that a refusal leaves nothing behind
                    aula.create(course)
                    _lock(aula, locks)
                arrived, messages = store_handins(request, template, roster, intake, tests)
            write_default_settings(aula.root)
            outcome = _run_what_is_due(aula, template, tests, judges, progress)
        outcome.messages = [*_not_counting(aula, template, arrived), *messages]
        yield outcome


def _lock(aula: Aula, locks: ExitStack) -> None:
    locks.enter_context(aula.locked("notas"))
    locks.enter_context(aula.locked("resultados"))


def _built_template(course: Course, unit: str) -> Template:
    solution, assignment = course.solution(unit), course.assignment(unit)
    if solution.exists() and assignment.exists():
        template = Template.read(unit, solution, assignment)
        if stamp.is_built_from(template.source, solution.with_suffix(".py")):
            return template
    raise CourseError(f"La unidad {unit} tiene cambios sin construir: ejecuta «curso construir».")


def _sample(intake: Intake) -> Iterator[Job]:
    for submission in intake.submissions[:_SAMPLE]:
        with suppress(CourseError):
            yield Job(submission.student.id, submission.files(), submission.refusal)


def _refuse_another_assignment(request: Request, intake: Intake, judges: Judges) -> None:
    """Before its participants' numbers are taken for this unit's."""
    units = []
    for job in _sample(intake):
        ((_, findings),) = judges.grade([(None, job)])
        if findings is None or findings.readable:
            return
        units += [findings.other_unit] if findings.other_unit else []
    if units and len(intake.submissions) > 1:
        raise CourseError(
            f"Las entregas de «{request.source}» son de la unidad {units[0]}, y no de "
            f"{request.unit}: no se ha cambiado nada."
        )


def _run_what_is_due(
    aula: Aula, template: Template, tests: str, judges: Judges, progress: Progress
) -> Outcome:
    with open_book(aula.gradebook, template) as book:
        everybody = {student: record.due(tests) for student, record in book.records().items()}
    due = {student: version for student, version in everybody.items() if version}
    outcome = Outcome(unchanged=len(everybody) - len(due))
    while due:  # an unreadable hand-in gives way to the one before it
        jobs = list(due.items())
        due = {}
        for (student, digest), graded in judges.grade(_job(aula, template, *job) for job in jobs):
            findings = graded or _breakdown(template)
            with open_book(aula.gradebook, template) as book:
                record = book.record(student)
                record.store(digest, findings, tests, template)
                following = None if findings.faulty else record.due(tests)
                if following:
                    due[student] = following
                else:
                    record.waiting = False
                    if len(record.versions) > 1:
                        aula.handed_in(template.unit, student).bring_forward(record.counting)
                book.save(student, record)
            if not following:
                outcome.run += 1
                progress("Calificando", outcome.run + outcome.unchanged, len(everybody))
    return outcome


def _job(
    aula: Aula, template: Template, student: str, version: Version
) -> tuple[tuple[str, str], Job]:
    key = student, version.digest
    files = aula.handed_in(template.unit, student).files(version.digest)
    missing = "sus archivos faltan o han cambiado en submitted/: califica su descarga otra vez"
    return key, Job(student, files, version.refusal or missing * (not files))


def _breakdown(template: Template) -> Findings:
    cells = [cell for item in template.items for cell in template.graded_cells(item)]
    reason = remark(Kind.GRADER_FAILED)
    return Findings(faulty=True, scores=dict.fromkeys(cells), review=[reason])


def _not_counting(aula: Aula, template: Template, arrived: dict[str, str]) -> list[str]:
    """Why some of this download's files are not the ones that count."""
    with open_book(aula.gradebook, template) as book:
        records = book.records()
    causes: dict[str, list[str]] = {}
    for student, digest in arrived.items():
        if digest != records[student].counting:
            version = next(v for v in records[student].versions if v.digest == digest)
            cause = "no se puede leer" if version.cause else "hay una entrega posterior"
            if version.other_unit:
                cause = f"es de la unidad {version.other_unit}"
            causes.setdefault(cause, []).append(student)
    return [
        f"No cuenta este archivo, porque {cause}: {', '.join(students)}."
        for cause, students in causes.items()
    ]
