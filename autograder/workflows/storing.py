"""Putting a download's hand-ins into the aula, before any of them is run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.aula.editing import follow_rubrics
from autograder.aula.folder import Aula
from autograder.aula.gradebook import open_book
from autograder.aula.unit_marks import UnitMarks
from autograder.base.errors import CourseError
from autograder.intake.receiving import Intake, Submission
from autograder.model.course import Course
from autograder.model.record import Record
from autograder.model.remarks import Kind, remark
from autograder.model.roster import Roster
from autograder.model.students import Student
from autograder.model.template import Template
from autograder.model.versions import Version, digest_of, now


@dataclass(frozen=True)
class Request:
    course: Course
    unit: str
    source: Path
    aula: Aula
    class_list: Path | None = None
    isolation: str = ""
    students: Sequence[str] = ()  # whose the source is, if its name does not say


def store_handins(
    request: Request, template: Template, roster: Roster, intake: Intake, tests: str
) -> tuple[dict[str, str], list[str]]:
    """Store each hand-in and mark what is due. Gives the digests by student, and any news."""
    aula, course, unit = request.aula, request.course, request.unit
    aula.create(course)
    graded_before = unit in aula.units()
    state = _expect(request, aula.template(unit) if graded_before else template, roster, intake)
    roster.save(aula.root)
    aula.keep_template(unit, course.solution(unit), course.assignment(unit))

    kept = {s.student.id: _keep_files(request, s) for s in intake.submissions}
    arrived = {student: version for student, (version, _) in kept.items()}
    partners = _partners(arrived, roster, unit) if request.students else []
    with open_book(aula.gradebook, template) as book:
        book.adopt_template()
        book.enrol(roster.students.values())
        records = book.records()
        for group in state["withdrawn"].keys() & records.keys():
            for member in state["withdrawn"][group]:
                _inherit(aula, unit, records, group, member)
            del records[group]
            book.remove(group)
        graded = {(who, record.counting) for who, record in records.items()}
        for submission in intake.submissions:
            student = submission.student.id
            for fellow in submission.fellows:
                if student not in records and (fellow, arrived[student].digest) in graded:
                    _inherit(aula, unit, records, fellow, student)
            records.setdefault(student, Record()).receive(*kept[student])
        taken = _take_back(records, arrived, partners) if request.students else {}
        for student, record in records.items():
            if not record.versions:
                book.remove(student)
                roster.withdraw(student, unit)
                roster.save(aula.root)
                continue
            team = roster.students.get(student, Student(student)).handin_of(unit).moodle_group
            if team and record.versions[-1].team not in ("", team):
                record.versions[-1].doubt = remark(Kind.FORMER_TEAM)
            record.waiting = record.due(tests) is not None
            book.save(student, record)
        awaited = sorted(set(state["awaited"]) - arrived.keys())
        book.save_document("intake", {"awaited": awaited, "strays": state["strays"]})
        if graded_before:
            follow_rubrics(UnitMarks(aula, book))
        if any(record.waiting for record in records.values()):
            aula.discard_results(unit)

    news = [f"Si es de todo su grupo, repite la orden con: {'; '.join(partners)}."] * bool(partners)
    for student, digest in taken.items():  # only now that no record needs these files
        files, record = aula.handed_in(unit, student), records[student]
        files.remove(digest)
        if record.versions:
            files.bring_forward(record.counting or record.versions[-1].digest)
        news.append(
            f"Se retira este archivo a {student}, con lo puesto a mano en él. Si también es suyo, "
            "repite la orden con un --estudiante por persona."
        )
    return {student: version.digest for student, version in arrived.items()}, news


def _expect(request: Request, earlier: Template, roster: Roster, intake: Intake) -> dict[str, Any]:
    """Say first who is coming, so that an interruption is known to have left somebody out."""
    with open_book(request.aula.gradebook, earlier) as book:
        book.records()  # takes in marks written through nbgrader, before any cell goes
        state = book.document("intake")
        withdrawn = state.get("withdrawn", {}) | intake.withdrawn
        awaited = {*state.get("awaited", ()), *(s.student.id for s in intake.submissions)}
        state = {
            "awaited": sorted(awaited & roster.students.keys() - withdrawn.keys()),
            "withdrawn": withdrawn,
            "strays": state.get("strays", {}) | {request.source.absolute().name: intake.strays},
        }
        book.save_document("intake", state)
    return state


def _keep_files(request: Request, submission: Submission) -> tuple[Version, bool]:
    try:
        files, refusal = submission.files(), submission.refusal
    except CourseError as error:
        files, refusal = {}, str(error)
    written = request.aula.handed_in(request.unit, submission.student.id).keep(files)
    version = Version(
        digest_of(files, refusal),
        request.source.absolute().name,
        sent_at=submission.sent_at.isoformat() if submission.sent_at else "",
        flagged_late=submission.flagged_late,
        team=submission.team,
        chosen_at=now() if request.students else "",
        assigned=bool(request.students),
        refusal=refusal,
        notes=list(submission.notes),
        review=list(submission.review),
    )
    return version, written


def _partners(named: Collection[str], roster: Roster, unit: str) -> list[str]:
    teams = {
        who: student.handin_of(unit).moodle_group_id for who, student in roster.students.items()
    }
    theirs = {teams[who] for who in named} - {""}
    return [who for who, team in teams.items() if team in theirs and who not in named]


def _take_back(
    records: dict[str, Record], named: dict[str, Version], partners: list[str]
) -> dict[str, str]:
    """A file given with --estudiante is of those last named. Gives who loses it, and its digest."""
    file, taken = next(iter(named.values())), {}
    for who in sorted(records.keys() - {*named, *partners}):
        for version in [v for v in records[who].versions if v.digest == file.digest]:
            # Under another name, it may be a copy that they sent themselves.
            if version.assigned and version.source == file.source:
                records[who].hand_over(version, [records[heir] for heir in named])
                taken[who] = file.digest
            elif version.chosen_at:
                version.doubt = remark(Kind.GIVEN_AGAIN)
    return taken


def _inherit(aula: Aula, unit: str, records: dict[str, Record], group: str, member: str) -> None:
    """What was stored and marked for a group before its members were known reaches each."""
    theirs, ours = aula.handed_in(unit, group), aula.handed_in(unit, member)
    for digest in theirs.folders():
        ours.keep(theirs.files(digest))
    records.setdefault(member, Record()).inherit(records[group])
