"""The whole way in: from a source and its class lists to each student's submission."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.campus.moodle.dates import parse_date
from autograder.campus.moodle.download import older_than_sheet
from autograder.intake.class_list import Row, read_class_list
from autograder.intake.contents import Files, inspect, read_files
from autograder.intake.deliveries import Delivery
from autograder.intake.directory import Directory, Person
from autograder.intake.enrolment import enrol
from autograder.intake.entries import Entry
from autograder.intake.exam_folder import sat_notebooks
from autograder.intake.identity_doubts import doubt_over_strays, identity_doubts
from autograder.intake.layout import Layout
from autograder.intake.matching import (
    find_owners,
    may_be_named_by,
    members,
    named_student,
    unit_alias,
)
from autograder.intake.worksheet import check_worksheets, numbers_belong_to
from autograder.model.exam import Exam
from autograder.model.remarks import Kind, Remark, remark
from autograder.model.roster import Roster, record_for
from autograder.model.students import Handin, Student
from autograder.model.versions import ExchangeReceipt

Owners = dict[Delivery, list[Person]]


@dataclass(frozen=True)
class Submission:
    student: Student
    notes: tuple[Remark, ...] = ()  # repairs
    review: tuple[Remark, ...] = ()  # reasons why a person should look
    refusal: str = ""  # why it cannot be graded, if that is known without reading it
    entries: tuple[Entry, ...] = field(default=(), repr=False)  # those that can be read
    sizes: tuple[int, ...] = ()  # of all its files, which is all that is known of unread ones
    sent_at: datetime | None = None  # if the campus has said so for these very files
    file_date: datetime | None = None
    older_than_sheet: bool = False
    flagged_late: bool = False
    team: str = ""
    fellows: tuple[str, ...] = ()  # the ids of their group's members
    receipt: ExchangeReceipt | None = None

    def read(self) -> Files:
        """Its files, read anew on each call."""
        return read_files(self.entries)

    def files(self) -> dict[str, bytes]:
        return self.read().every


@dataclass(frozen=True)
class Intake:
    submissions: list[Submission] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # files that are nobody's
    # Each row that proves to be other people's, such as a group's, and who they are.
    withdrawn: dict[str, list[str]] = field(default_factory=dict)
    is_from_moodle: bool = False


@contextmanager
def receive(
    source: Path,
    unit: str,
    roster: Roster,
    class_lists: Sequence[Path] = (),
    students: Sequence[str] = (),
    exam: Exam | None = None,
) -> Iterator[Intake]:
    """Find whose each file is. The roster changes only in memory, and not at all on an error."""
    lists = {path: read_class_list(path) for path in class_lists}
    with ExitStack() as files:
        # Names help to tell a student's folder from the class's, before anything is settled.
        preview = Directory(roster, unit)
        for rows in lists.values():
            enrol(preview, rows, with_numbers=False)
        layout = Layout(unit, lambda name: bool(may_be_named_by(preview, name)), files)
        deliveries = [layout.whole(source)] if students else layout.deliveries(source)
        if exam and not students:
            deliveries = sat_notebooks(exam, deliveries)
        check_worksheets(lists, deliveries, source, roster, unit)

        directory = Directory(roster, unit)
        from_moodle = any(delivery.kind == "moodle" for delivery in deliveries)
        enrolled: dict[Person, Row] = {}
        for rows in sorted(lists.values(), key=_is_worksheet):  # its times come last, and stay
            with_numbers = numbers_belong_to(unit, rows, deliveries, roster)
            enrolled |= enrol(directory, rows, with_numbers, from_moodle)
        if students:
            owners = _named_owners(directory, deliveries[0], students)
        else:
            owners = find_owners(directory, deliveries)
        strays = layout.strays + [e for d in owners if not owners[d] for e in d.entries]
        if not any(owners.values()):
            raise CourseError(
                f"No se reconoce de quién es «{_listing(strays)[0]}» ni ninguna otra entrega: "
                "si vienen de Moodle, añade su hoja de calificaciones con --lista."
            )
        doubt_over_strays(owners)
        submissions, withdrawn = _deliver(roster, directory, owners, enrolled)
        yield Intake(submissions, _listing(strays), withdrawn, from_moodle)


def _is_worksheet(rows: list[Row]) -> bool:
    return any(row.moodle_id for row in rows)


def _named_owners(directory: Directory, delivery: Delivery, names: Sequence[str]) -> Owners:
    found = {name: named_student(directory, name) for name in names}
    owners = {replace(delivery): [person] for person in dict.fromkeys(found.values()) if person}
    newcomers = [replace(delivery, key=name) for name, person in found.items() if not person]
    return owners | (find_owners(directory, newcomers) if newcomers else {})


def _deliver(
    roster: Roster, directory: Directory, owners: Owners, enrolled: dict[Person, Row]
) -> tuple[list[Submission], dict[str, list[str]]]:
    """Note each hand-in in the roster. Gives the submissions, and the rows that are withdrawn."""
    before = _received(roster, directory.unit)
    delivered: dict[Person, list[Delivery]] = {}
    for delivery, people in owners.items():
        for person in people:
            delivered.setdefault(person, []).append(delivery)
    groups = {delivery for delivery in owners if members(directory, delivery)}
    dissolved = {row: group for group in groups for row in _dissolve_group_row(directory, group)}

    has_list = any(person.on_a_list for person in directory)
    rows = {person.current: row for person, row in enrolled.items()}
    drafts = {}
    for person, deliveries in delivered.items():
        doubts = identity_doubts(directory, person, deliveries, groups, has_list)
        for delivery in deliveries:
            _note_in_roster(person, delivery, directory.unit, delivery in groups)
        draft = _submission(person, deliveries, directory.unit, groups, doubts)
        row = rows.get(person)
        if row and row.moodle_id and any(delivery.kind == "moodle" for delivery in deliveries):
            draft = _with_worksheet(draft, row)
            person.handin(directory.unit).submitted_at = draft.sent_at
        drafts[person] = draft

    in_moodle = ((p, draft) for p, draft in drafts.items() if delivered[p][0].kind == "moodle")
    dates = {p: (d.file_date, d.sent_at) for p, d in in_moodle if d.file_date and d.sent_at}
    outdated = older_than_sheet(dates)
    records = directory.write()
    submissions = [
        replace(
            draft,
            student=records[person],
            older_than_sheet=person in outdated,
            fellows=tuple(records[p].id for d in delivered[person] for p in owners[d]),
        )
        for person, draft in drafts.items()
    ]

    withdrawn = {row: [records[p].id for p in owners[group]] for row, group in dissolved.items()}
    after = _received(roster, directory.unit)
    for lost in before.keys() - after.keys() - withdrawn.keys():  # it was a namesake's
        withdrawn[lost] = [who for who, number in after.items() if number == before[lost] != ""]
    return sorted(submissions, key=lambda submission: submission.student.id), withdrawn


def _submission(
    person: Person,
    deliveries: list[Delivery],
    unit: str,
    groups: set[Delivery],
    doubts: list[Remark],
) -> Submission:
    """What the download itself says of one person's files."""
    entries = [entry for delivery in deliveries for entry in delivery.entries]
    contents = inspect(entries)
    notes = [note for delivery in deliveries for note in delivery.notes]
    review = [reason for delivery in deliveries for reason in delivery.review]
    team = ""
    if groups.intersection(deliveries):
        team = person.handin(unit).moodle_group or person.facts.group
        notes.append(remark(Kind.FROM_TEAM, team))
    return Submission(
        person.facts,
        notes=(*notes, *contents.notes),
        review=(*doubts, *review, *contents.review),
        refusal=contents.refusal,
        entries=tuple(contents.entries),
        sizes=tuple(sorted(entry.size for entry in entries)),
        sent_at=deliveries[0].submitted_at,
        file_date=deliveries[0].file_date,
        flagged_late=any(delivery.late for delivery in deliveries),
        team=team,
        receipt=deliveries[0].receipt,
    )


def _with_worksheet(submission: Submission, row: Row) -> Submission:
    sent_at, notes, review = parse_date(row.date), submission.notes, submission.review
    if row.date and not sent_at:
        review += (remark(Kind.UNCLEAR_DATE, row.date),)
    if row.draft:
        notes += (remark(Kind.DRAFT),)
    return replace(submission, sent_at=sent_at, notes=notes, review=review)


def _note_in_roster(person: Person, delivery: Delivery, unit: str, of_group: bool) -> None:
    handin, facts = person.handin(unit), person.facts
    handin.received = True
    if of_group:
        handin.moodle_group_id = delivery.key if delivery.kind == "moodle" else ""
        return
    if delivery.kind == "moodle":
        handin.moodle_id, handin.number_is_unproved = delivery.key, False
    elif delivery.kind == "canvas":
        handin.flagged_late = delivery.late
    elif delivery.is_by_username:
        handin.submitted_at, facts.username = delivery.submitted_at, facts.username or delivery.key
    if delivery.name and not delivery.anonymous and not facts.name:
        facts.name, facts.anonymous = delivery.name, False


def _dissolve_group_row(directory: Directory, delivery: Delivery) -> list[str]:
    """Withdraw the row that a group had before a list named its members, and give its id."""
    rows = directory.find("label", unit_alias(delivery, directory.unit))
    if delivery.kind == "moodle":
        rows += directory.by_moodle_id(delivery.key)
    else:
        rows += directory.find("canvas_id", delivery.key)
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
