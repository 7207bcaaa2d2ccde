"""Putting a download's hand-ins into the aula, before any of them is run."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from autograder.aula import recovery
from autograder.aula.editing import follow_rubrics
from autograder.aula.folder import Aula
from autograder.aula.gradebook import UnitBook, open_book
from autograder.aula.unit_marks import UnitMarks
from autograder.base.errors import CourseError
from autograder.intake.contents import Files
from autograder.intake.receiving import Intake, Submission
from autograder.model.record import Record
from autograder.model.remarks import Kind, remark
from autograder.model.roster import Roster
from autograder.model.students import Student
from autograder.model.template import Template
from autograder.model.versions import Version, digest_of, now
from autograder.workflows.grading_request import GradingRequest


@dataclass(frozen=True)
class Stored:
    is_done: bool = False
    arrived: dict[str, str] = field(default_factory=dict)  # each student's digest
    recovered: list[str] = field(default_factory=list)  # whose files the gradebook did not know
    # Only for a file that the lecturer says whose it is:
    partners: list[str] = field(default_factory=list)  # in their Moodle group, and not named
    taken_from: list[str] = field(default_factory=list)  # to whom it had been given before


@dataclass(frozen=True)
class _Arrival:
    version: Version
    files_are_new: bool
    former_digest: str = ""  # what format 2 called it, if that differs


def store_handins(
    request: GradingRequest, template: Template, roster: Roster, intake: Intake, tests: str
) -> Stored:
    """Store each hand-in, and mark as waiting those that have to be run."""
    aula, unit = request.aula, request.unit
    aula.create(request.course)
    graded_before = unit in aula.units()
    with open_book(aula.gradebook, aula.template(unit) if graded_before else template) as book:
        book.records()  # takes in the marks written through nbgrader, before any cell goes
        recovered = recovery.recover(aula, book)
        state = _announce(book, request, roster, intake)
    roster.save(aula.root)
    aula.keep_template(template)

    arrivals = {s.student.id: _keep_files(request, s) for s in intake.submissions}
    partners = _partners(arrivals, roster, unit) if request.students else []
    with open_book(aula.gradebook, template) as book:
        book.adopt_template()
        book.enrol(roster.students.values())
        records = book.records()
        for group in state["withdrawn"].keys() & records.keys():
            for member in state["withdrawn"][group]:
                _inherit(aula, unit, records, group, member)
            del records[group]
            book.remove(group)
        _add_arrivals(aula, unit, records, intake, arrivals)
        taken = _take_back(records, arrivals, partners) if request.students else {}
        _save(aula, book, records, roster, tests)
        awaited = sorted(set(state["awaited"]) - arrivals.keys())
        book.save_document("intake", {"awaited": awaited, "strays": state["strays"]})
        if graded_before:
            follow_rubrics(UnitMarks(aula, book))
        if any(record.waiting for record in records.values()):
            aula.discard_results(unit)
        turn = recovery.next_turn(book)
    recovery.write_list(aula, unit, turn, records)

    for student, digest in taken.items():  # only now that no record needs these files
        files, record = aula.handed_in(unit, student), records[student]
        files.remove(digest)
        if record.versions:
            files.bring_forward(record.counting or record.versions[-1].digest)
    arrived = {student: arrival.version.digest for student, arrival in arrivals.items()}
    return Stored(True, arrived, recovered, partners, list(taken))


def _announce(
    book: UnitBook, request: GradingRequest, roster: Roster, intake: Intake
) -> dict[str, Any]:
    """Note first who is coming, so that an interruption is known to have left somebody out."""
    earlier = book.document("intake")
    withdrawn = earlier.get("withdrawn", {}) | intake.withdrawn
    awaited = {*earlier.get("awaited", ()), *(s.student.id for s in intake.submissions)}
    state = {
        "awaited": sorted(awaited & roster.students.keys() - withdrawn.keys()),
        "withdrawn": withdrawn,
        "strays": earlier.get("strays", {}),
    }
    if request.source:
        state["strays"][request.source_name] = intake.strays
    book.save_document("intake", state)
    return state


def _keep_files(request: GradingRequest, submission: Submission) -> _Arrival:
    try:
        files, refusal = submission.read(), submission.refusal
    except CourseError as error:
        files, refusal = Files(), str(error)
    stored = request.aula.handed_in(request.unit, submission.student.id)
    if refusal:
        version = _version(request, submission, digest_of(files.every, str(submission.sizes)))
        version.refusal = refusal
        return _Arrival(version, stored.keep(files.every), digest_of(files.every, refusal))
    if files.unzipped and (known := stored.digest_with(files.sent, files.every)):
        return _Arrival(_version(request, submission, known), files_are_new=False)
    return _Arrival(_version(request, submission, digest_of(files.every)), stored.keep(files.every))


def _version(request: GradingRequest, submission: Submission, digest: str) -> Version:
    version = Version(
        digest,
        request.source_name,
        sent_at=_iso(submission.sent_at),
        file_date=_iso(submission.file_date),
        flagged_late=submission.flagged_late,
        team=submission.team,
        chosen_at=now() if request.students else "",
        assigned=bool(request.students),
        notes=list(submission.notes),
        review=list(submission.review),
        receipt=submission.receipt,
    )
    if submission.older_than_sheet:
        times = (f"{time:%d/%m/%Y %H:%M}" for time in (submission.file_date, submission.sent_at))
        version.doubt = remark(Kind.OLDER_THAN_SHEET, *times)
    return version


def _iso(moment: datetime | None) -> str:
    return moment.isoformat() if moment else ""


def _add_arrivals(
    aula: Aula, unit: str, records: dict[str, Record], intake: Intake, arrivals: dict[str, _Arrival]
) -> None:
    graded = {(who, record.counting) for who, record in records.items()}
    for submission in intake.submissions:
        student = submission.student.id
        arrival = arrivals[student]
        for fellow in submission.fellows:
            if student not in records and (fellow, arrival.version.digest) in graded:
                _inherit(aula, unit, records, fellow, student)
        record = records.setdefault(student, Record())
        if any(version.digest == arrival.former_digest for version in record.versions):
            arrival.version.digest = arrival.former_digest
        record.receive(arrival.version, arrival.files_are_new)


def _save(
    aula: Aula, book: UnitBook, records: dict[str, Record], roster: Roster, tests: str
) -> None:
    unit = book.template.unit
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


def _partners(named: Collection[str], roster: Roster, unit: str) -> list[str]:
    teams = {
        who: student.handin_of(unit).moodle_group_id for who, student in roster.students.items()
    }
    theirs = {teams[who] for who in named} - {""}
    return [who for who, team in teams.items() if team in theirs and who not in named]


def _take_back(
    records: dict[str, Record], named: dict[str, _Arrival], partners: list[str]
) -> dict[str, str]:
    """Take a file given with --estudiante from those whom it was given to before.

    Gives each one who loses it, with its digest.
    """
    file, taken = next(iter(named.values())).version, {}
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
    """Give a member what was stored and marked for their group before they were known."""
    theirs, ours = aula.handed_in(unit, group), aula.handed_in(unit, member)
    for digest in theirs.folders():
        ours.keep(theirs.files(digest))
    records.setdefault(member, Record()).inherit(records[group])
