"""The whole way in: source and class list to submissions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.campus.moodle.dates import parse_date
from autograder.intake.class_list import Row, read_class_list
from autograder.intake.contents import inspect, read_files
from autograder.intake.directory import Directory, Person
from autograder.intake.enrolment import enrol
from autograder.intake.entries import Entry
from autograder.intake.layout import Layout
from autograder.intake.matching import (
    find_owners,
    may_be_named_by,
    members,
    named_student,
    unit_alias,
)
from autograder.intake.names import alike
from autograder.intake.parcels import Parcel
from autograder.intake.worksheet import check_worksheet, numbers_belong_to
from autograder.model.remarks import Kind, Remark, remark
from autograder.model.roster import Roster, record_for
from autograder.model.students import Handin, Student


@dataclass(frozen=True)
class Submission:
    student: Student
    notes: tuple[Remark, ...] = ()  # repairs
    review: tuple[Remark, ...] = ()  # reasons why a person should look
    refusal: str = ""  # why it cannot be graded, if that is known without reading it
    entries: tuple[Entry, ...] = field(default=(), repr=False)
    sent_at: datetime | None = None  # if the campus has said so for these very files
    flagged_late: bool = False
    team: str = ""
    fellows: tuple[str, ...] = ()  # the ids of their group's members

    def files(self) -> dict[str, bytes]:
        """Each file as it came, and the notebooks of `x.zip` under `x_zip/`; read on each call."""
        return read_files(self.entries)


@dataclass(frozen=True)
class Intake:
    submissions: list[Submission]
    strays: list[str]
    withdrawn: dict[str, list[str]]  # a row that proves to be others', such as a group's, and they
    is_from_moodle: bool


@contextmanager
def receive(
    source: Path,
    unit: str,
    roster: Roster,
    class_list: Path | None = None,
    students: Sequence[str] = (),
) -> Iterator[Intake]:
    """Find whose each file is. The roster changes only in memory, and not at all on an error."""
    rows = read_class_list(class_list) if class_list else []
    with ExitStack() as files:
        # Names help to tell a student's folder from the class's, before anything is settled.
        preview = Directory(roster, unit)
        enrol(preview, rows, with_numbers=False)
        layout = Layout(unit, lambda name: bool(may_be_named_by(preview, name)), files)
        parcels = [layout.whole(source)] if students else layout.parcels(source)
        if class_list:
            check_worksheet(rows, parcels, class_list, source, roster, unit)

        directory = Directory(roster, unit)
        enrolled = enrol(directory, rows, numbers_belong_to(unit, rows, parcels, roster))
        if students:
            owners = _named_owners(directory, parcels[0], students)
        else:
            owners = find_owners(directory, parcels)
        strays = layout.strays + [e for p in owners if not owners[p] for e in p.entries]
        if not any(owners.values()):
            raise CourseError(
                f"No se reconoce de quién es «{_listing(strays)[0]}» ni ninguna otra entrega: "
                "si vienen de Moodle, añade su hoja de calificaciones con --lista."
            )
        before = _received(roster, unit)
        submissions, withdrawn = _deliver(directory, owners, enrolled)
        after = _received(roster, unit)
        for student_id in before.keys() - after.keys() - withdrawn.keys():  # it was a namesake's
            withdrawn[student_id] = [
                who for who, n in after.items() if n and n == before[student_id]
            ]
        from_moodle = any(parcel.kind == "moodle" for parcel in parcels)
        yield Intake(submissions, _listing(strays), withdrawn, from_moodle)


def _named_owners(
    directory: Directory, parcel: Parcel, names: Sequence[str]
) -> dict[Parcel, list[Person]]:
    found = {name: named_student(directory, name) for name in names}
    owners = {replace(parcel): [person] for person in dict.fromkeys(found.values()) if person}
    newcomers = [replace(parcel, key=name) for name, person in found.items() if not person]
    return owners | (find_owners(directory, newcomers) if newcomers else {})


def _deliver(
    directory: Directory, owners: dict[Parcel, list[Person]], enrolled: dict[Person, Row]
) -> tuple[list[Submission], dict[str, list[str]]]:
    delivered: dict[Person, list[Parcel]] = {}
    groups = {parcel for parcel in owners if members(directory, parcel)}
    for parcel, people in owners.items():
        for person in people:
            delivered.setdefault(person, []).append(parcel)
    dissolved = {row: parcel for parcel in groups for row in _dissolve_group_row(directory, parcel)}

    has_list = any(person.on_a_list for person in directory)
    remarks = {}
    for person, parcels in delivered.items():
        notes = [note for parcel in parcels for note in parcel.notes]
        review = _doubts(directory, person, parcels, groups) if has_list else []
        if sum(not parcel.doubtful for parcel in parcels) > 1:
            review.append(remark(Kind.JOINED))
        team = ""
        for parcel in parcels:
            _record(directory, person, parcel, parcel in groups)
            if parcel in groups:
                team = person.handin(directory.unit).moodle_group or person.facts.group
                notes.append(remark(Kind.FROM_TEAM, team))
            if parcel.kind == "moodle" and not parcel.key:
                review.append(remark(Kind.NO_TEAM, parcel.name))
            if parcel.kind == "canvas" and parcel not in groups and _is_teams(parcel, person):
                review.append(remark(Kind.LOOKS_LIKE_TEAM, parcel.name))
        row, time = enrolled.get(person), parcels[0].submitted_at
        if row and row.moodle_id and any(parcel.kind == "moodle" for parcel in parcels):
            time = person.handin(directory.unit).submitted_at = parse_date(row.date)
            if row.date and not time:
                review.append(remark(Kind.UNCLEAR_DATE, row.date))
            if row.draft:
                notes.append(remark(Kind.DRAFT))
        remarks[person] = notes, review, time, team

    records = directory.write()
    submissions = []
    for person, (notes, review, time, team) in remarks.items():
        contents = inspect(entry for parcel in delivered[person] for entry in parcel.entries)
        submissions.append(
            Submission(
                records[person],
                (*notes, *contents.notes),
                (*review, *contents.review),
                contents.refusal,
                tuple(contents.entries),
                time,
                any(parcel.late for parcel in delivered[person]),
                team,
                tuple(records[p].id for parcel in delivered[person] for p in owners[parcel]),
            )
        )
    withdrawn = {row: [records[p].id for p in owners[parcel]] for row, parcel in dissolved.items()}
    return sorted(submissions, key=lambda submission: submission.student.id), withdrawn


def _is_teams(parcel: Parcel, person: Person) -> bool:
    """Canvas files a group's work under the group's name and one member's number."""
    if person.on_a_list:
        return not parcel.anonymous and not alike(parcel.name, person.facts.name)
    return bool(re.fullmatch(r"(equipo|grupo|grup|team|group|pareja)_?(\w?|\w*\d+)", parcel.name))


def _record(directory: Directory, person: Person, parcel: Parcel, of_group: bool) -> None:
    handin, facts = person.handin(directory.unit), person.facts
    handin.received = True
    if of_group:
        handin.moodle_group_id = parcel.key if parcel.kind == "moodle" else ""
        return
    if parcel.kind == "moodle":
        handin.moodle_id = parcel.key
    elif parcel.kind == "canvas":
        handin.flagged_late = parcel.late
    elif parcel.kind == "blackboard":
        handin.submitted_at, facts.username = parcel.submitted_at, facts.username or parcel.key
    if parcel.name and not parcel.anonymous and not facts.name:
        facts.name, facts.anonymous = parcel.name, False


def _doubts(
    directory: Directory, person: Person, parcels: list[Parcel], groups: set[Parcel]
) -> list[Remark]:
    """Why the instructor should check whose submission this is."""
    parcel, facts = parcels[0], person.facts
    if not person.on_a_list:
        if facts.anonymous:
            return [remark(Kind.ANONYMOUS)]
        if directory.listed_as(facts.name or parcel.key):
            return [remark(Kind.NAMESAKES_IN_MOODLE if parcel.kind == "moodle" else Kind.NAMESAKES)]
        return [remark(Kind.NOT_LISTED)]
    if parcel in groups or parcel.anonymous or alike(parcel.name, facts.name):
        return []
    return [remark(Kind.OTHER_NAME, parcel.name, facts.name)]


def _dissolve_group_row(directory: Directory, parcel: Parcel) -> list[str]:
    """Withdraw the row that a group had before a list named its members, and give its id."""
    rows = directory.find("label", unit_alias(parcel, directory.unit))
    if parcel.kind == "moodle":
        rows += directory.by_moodle_id(parcel.key)
    else:
        rows += directory.find("canvas_id", parcel.key)
    withdrawn = []
    for person in rows:
        if not person.on_a_list and directory.unit in person.units:
            withdrawn.append(record_for(person.records, directory.unit).id)
            person.facts.handins[directory.unit] = Handin()
    return withdrawn


def _received(roster: Roster, unit: str) -> dict[str, str]:
    """Moodle's number, if any, for each id that has handed the unit in."""
    handins = ((student.id, student.handins.get(unit)) for student in roster.students.values())
    return {who: handin.moodle_id for who, handin in handins if handin and handin.received}


def _listing(strays: list[Entry]) -> list[str]:
    return sorted({entry.origin for entry in strays if entry.name})
