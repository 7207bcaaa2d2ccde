"""Handing stored hand-ins to the judges."""

from collections.abc import Iterator, Mapping

from autograder.aula.folder import Aula
from autograder.intake.contents import with_zips_opened
from autograder.judge.job import Job
from autograder.judge.pool import Judges
from autograder.model.findings import Findings
from autograder.model.remarks import Kind, remark
from autograder.model.template import Template
from autograder.model.versions import Version

_FILES_MISSING = "sus archivos faltan o han cambiado en submitted/: califica su descarga otra vez"


def judge_versions(
    aula: Aula, template: Template, versions: Mapping[str, Version], judges: Judges
) -> Iterator[tuple[str, Findings]]:
    """The findings for one version of each student, as they come."""
    jobs = ((who, _job(aula, template.unit, who, version)) for who, version in versions.items())
    for student, findings in judges.grade(jobs):
        yield student, findings or _breakdown(template)


def _job(aula: Aula, unit: str, student: str, version: Version) -> Job:
    files = aula.handed_in(unit, student).files(version.digest)
    if version.refusal or not files:
        return Job(student, files, version.refusal or _FILES_MISSING)
    return Job(student, with_zips_opened(files), "")


def _breakdown(template: Template) -> Findings:
    cells = [cell for item in template.items for cell in template.graded_cells(item)]
    return Findings(faulty=True, scores=dict.fromkeys(cells), review=[remark(Kind.GRADER_FAILED)])
