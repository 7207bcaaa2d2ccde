"""Refusing, before anything is stored, a download that is of another unit or another year."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from statistics import median

from autograder.base.errors import CourseError
from autograder.intake.receiving import Intake
from autograder.judge.job import Job
from autograder.judge.pool import Judges
from autograder.model.roster import Roster
from autograder.model.template import Template
from autograder.model.versions import Version
from autograder.rebuild.choosing import holds_only_other_notebooks
from autograder.workflows.grading_request import GradingRequest

_SAMPLE = 20
_SECONDS_A_DAY = 24 * 60 * 60
_DAYS_TO_ANOTHER_YEAR = 300  # a resit comes sooner
_DAYS_TO_ANOTHER_CLASS = 120  # if most of the people are new as well
_FEWEST_OF_A_CLASS = 3


def sample(intake: Intake) -> Iterator[Job]:
    """The first few hand-ins."""
    for submission in intake.submissions[:_SAMPLE]:
        with suppress(CourseError):
            yield Job(submission.student.id, submission.files(), submission.refusal)


def refuse_another_unit(request: GradingRequest, intake: Intake, judges: Judges) -> None:
    """Refuse another unit's Moodle download, whose participants' numbers are not this unit's."""
    if not intake.is_from_moodle or len(intake.submissions) < 2:
        return
    units = []
    for job in sample(intake):
        ((_, findings),) = judges.grade([(None, job)])
        if findings is None or findings.readable:
            return
        if findings.other_unit:
            units.append(findings.other_unit)
    if units:
        raise CourseError(
            f"Las entregas de «{request.source}» son de la unidad {units[0]}, y no de "
            f"{request.unit}: no se ha cambiado nada."
        )


def refuse_other_notebooks(request: GradingRequest, intake: Intake, template: Template) -> None:
    """Refuse a class's notebooks of something else: whoever was absent would stay `ilegible`."""
    if request.students or len(intake.submissions) < _FEWEST_OF_A_CLASS:
        return
    others = (holds_only_other_notebooks(template, job.files) for job in sample(intake))
    if next(others, False) and all(others):
        raise CourseError(
            f"Los cuadernos de «{request.source}» no son de {request.unit}, sino de otra unidad, "
            "de un examen o de una lección: no se ha cambiado nada."
        )


def refuse_another_year(request: GradingRequest, intake: Intake) -> None:
    """Refuse hand-ins that are too far in time from the aula's to be of the same class."""
    aula = request.aula
    if request.students or not intake.submissions or not aula.units():
        return
    known = Roster.load(aula.root).students
    newcomers = sum(submission.student.id not in known for submission in intake.submissions)
    mostly_new = newcomers >= _FEWEST_OF_A_CLASS and 2 * newcomers > len(intake.submissions)
    with aula.book(request.unit if request.unit in aula.units() else aula.units()[-1]) as book:
        stored = [version for record in book.records().values() for version in record.versions]
    days = _days_apart(stored, intake, mostly_new)
    if days > (_DAYS_TO_ANOTHER_CLASS if mostly_new else _DAYS_TO_ANOTHER_YEAR):
        raise CourseError(
            f"Las entregas de «{request.source}» parecen de otro curso académico: distan {days} "
            f"días de las que hay en «{aula.root}». No se ha cambiado nada. Empieza un aula nueva "
            "con «curso renovar CARPETA_NUEVA», y califícalas con --aula CARPETA_NUEVA. Si de "
            "verdad son de esta clase, califica cada una con --estudiante."
        )


def _days_apart(stored: list[Version], intake: Intake, mostly_new: bool) -> int:
    """Between the middle hand-ins of the aula and of the download, by the best clock of both."""
    sent_before = _middle(version.sent_at for version in stored)
    sent = _middle(submission.sent_at for submission in intake.submissions)
    if sent and sent_before:
        return abs(sent - sent_before)
    sent_before = sent_before or _middle(version.file_date for version in stored)
    sent = sent or _middle(submission.file_date for submission in intake.submissions)
    if not (sent and sent_before) and not mostly_new:
        return 0  # the same people's files may be graded again at any time
    sent_before = sent_before or _middle(version.arrived for version in stored)
    return (sent or _middle([datetime.now()])) - sent_before if sent_before else 0


def _middle(moments: Iterable[datetime | str | None]) -> int:
    """The median of those that are known, in days since 1970; 0 if none is."""
    known = [datetime.fromisoformat(m) if isinstance(m, str) else m for m in moments if m]
    return round(median(moment.timestamp() for moment in known) / _SECONDS_A_DAY) if known else 0
