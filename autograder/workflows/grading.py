"""Grading a class, from the download to the results. Any step can be interrupted and repeated.

All the hand-ins are stored before any is run, so that any later command can finish the work.
"""

from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING

from autograder.aula import recovery
from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.build.memory import Memory
from autograder.intake.receiving import Intake, receive
from autograder.judge.opening import open_judges, tests_digest
from autograder.judge.proof import prove_unit
from autograder.model import stamp
from autograder.model.course import Course
from autograder.model.exam import Exam, ExamTemplate
from autograder.model.record import Record
from autograder.model.roster import Roster
from autograder.model.settings import load_settings, write_default_settings
from autograder.model.template import Template
from autograder.model.versions import Version
from autograder.workflows import wrong_download
from autograder.workflows.changed_tests import Consent, Fall, falls_from_new_points
from autograder.workflows.exam_grading import dealt_exam, review_whose_copies
from autograder.workflows.grading_request import GradingRequest
from autograder.workflows.known_copies import remember_copy
from autograder.workflows.running import run_what_is_due
from autograder.workflows.storing import Stored, store_handins

if TYPE_CHECKING:  # slow to import
    from autograder.workflows.exporting import Exported


@dataclass(frozen=True)
class Graded:
    run: int = 0
    unchanged: int = 0
    falls: list[Fall] = field(default_factory=list)  # marks that the present tests lower
    falls_accepted: bool = False  # or else the earlier marks are kept
    stored: Stored = field(default_factory=Stored)
    not_counting: dict[str, Version] = field(default_factory=dict)  # this download's, by student
    exported: "Exported | None" = None  # None if all waits for the falls to be accepted


def grade(request: GradingRequest, progress: Progress = unreported) -> Graded:
    """Store and grade the hand-ins, and write the unit's results."""
    course, aula = request.course, request.aula
    request = _without_own_folder(request)
    template = _template_for(request)
    # So that wrong settings are refused before any work is done.
    load_settings(aula.root, sorted({*course.units(), *aula.units(), *aula.exams()}))
    with ExitStack() as locks:
        if aula.exists:
            _lock(aula, locks)
        graded = _store_and_run(request, template, locks, progress)
        if graded.stored.is_done:
            from autograder.workflows.exporting import export_unit

            remember_copy(course, aula)
            exported = export_unit(aula, request.unit, progress=progress)
            graded = replace(graded, exported=exported)
    return graded


def _store_and_run(
    request: GradingRequest, template: Template, locks: ExitStack, progress: Progress
) -> Graded:
    course, aula = request.course, request.aula
    exam = template.exam if isinstance(template, ExamTemplate) else None
    secrets = [aula.root, *filter(None, [request.source])]
    with open_judges(course, template, secrets, request.isolation, progress=progress) as judges:
        roster, tests = Roster.load(aula.root), tests_digest(course, template)
        with _receive(request, roster, exam) as intake:
            judges.expect(wrong_download.sample(intake))
            import_module("autograder.workflows.exporting")  # slow, so while the judges start
            judges.wait_until_ready()
            wrong_download.refuse_another_unit(request, intake, judges)
            wrong_download.refuse_other_notebooks(request, intake, template)
            wrong_download.refuse_another_year(request, intake)

            consent = Consent.load(aula, request.unit, tests, request.accept_changes)
            falls = falls_from_new_points(aula, template, consent, judges, progress)
            if falls and not consent.accepted:
                consent.note_listed()
                return Graded(falls=falls)

            if not aula.exists:  # only now, so that a refusal leaves nothing behind
                aula.create(course)
                _lock(aula, locks)
            stored = store_handins(request, template, roster, intake, tests)
        write_default_settings(aula.root)
        run = run_what_is_due(aula, template, consent, judges, progress)
    if exam:
        review_whose_copies(aula, exam)
    if run.falls:
        consent.note_listed()
    with aula.book(request.unit) as book:
        records = book.records()
        recovery.write_list(aula, request.unit, recovery.turn_of(book), records)  # now, as judged
    not_counting = _not_counting(records, stored)
    falls = run.falls if falls is None else falls
    return Graded(run.done, run.unchanged, falls, consent.accepted, stored, not_counting)


def _without_own_folder(request: GradingRequest) -> GradingRequest:
    """To name the aula's own submitted/ is to name no download."""
    aula, source = request.aula, request.source
    if source and source.resolve() == (aula.root / "submitted").resolve():
        request = replace(request, source=None)
    if request.source is None and (request.class_lists or request.students):
        raise CourseError("--lista y --estudiante van con unas entregas: indica cuáles.")
    if request.source is None and request.unit not in aula.units():
        raise CourseError(
            f"En «{aula.root}» no hay entregas de {request.unit}: indica tras la unidad el zip, la "
            "carpeta o el cuaderno que quieres calificar."
        )
    return request


def _template_for(request: GradingRequest) -> Template:
    if request.unit in request.aula.exams():
        return dealt_exam(request.aula, request.unit).template()
    template = _built_template(request.course, request.unit)
    _prove_if_edited(request, template)
    return template


def _built_template(course: Course, unit: str) -> Template:
    if Memory.of(course).has_failed(course, unit):
        raise CourseError(
            f"La unidad {unit} no pasó la prueba de «curso construir», y no se calificaría bien: "
            "repite esa orden y corrige lo que te diga."
        )
    solution, assignment = course.solution(unit), course.assignment(unit)
    if solution.exists() and assignment.exists():
        template = Template.read(unit, solution, assignment)
        if stamp.is_built_from(template.source, solution.with_suffix(".py")):
            return template
    raise CourseError(f"La unidad {unit} tiene cambios sin construir: ejecuta «curso construir».")


def _prove_if_edited(request: GradingRequest, template: Template) -> None:
    """A check or a data file that is edited takes effect at once, with no build to prove it."""
    course, unit = request.course, request.unit
    if Memory.of(course).is_proved(course, unit):
        return
    if flaws := prove_unit(course, template, request.isolation):
        raise CourseError(
            f"La unidad {unit} tiene cambios con los que no se calificaría bien, y no se ha "
            f"tocado ninguna nota. {flaws[0].headline()} «curso construir» te dirá por qué."
        )


def _receive(
    request: GradingRequest, roster: Roster, exam: Exam | None
) -> AbstractContextManager[Intake]:
    if request.source is None:
        return nullcontext(Intake())
    return receive(
        request.source, request.unit, roster, request.class_lists, request.students, exam
    )


def _lock(aula: Aula, locks: ExitStack) -> None:
    locks.enter_context(aula.locked("notas"))
    locks.enter_context(aula.locked("resultados"))


def _not_counting(records: dict[str, Record], stored: Stored) -> dict[str, Version]:
    return {
        student: records[student].version_of(digest)
        for student, digest in stored.arrived.items()
        if digest != records[student].counting
    }
