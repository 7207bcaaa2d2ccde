"""Adding a class list to the people already known."""

from collections import Counter

from autograder.campus.moodle.columns import group_key
from autograder.campus.moodle.dates import parse_date
from autograder.intake.class_list import IDENTIFIERS, Row, has_identifier, identifier_key
from autograder.intake.directory import Directory, Person, differing
from autograder.intake.names import alike, caseless
from autograder.model.students import Handin, Student

_FEWEST_TO_COMPARE = 3


def enrol(
    directory: Directory, rows: list[Row], with_numbers: bool, with_download: bool = False
) -> dict[Person, Row]:
    """Give each row its person.

    `with_numbers` takes Moodle's numbers for this unit's, which only `with_download` proves.
    """
    enrolled: dict[Person, Row] = {}
    by_name = []
    groups = {group_key(row.group) for row in rows if row.group}
    for row in rows:
        found = [
            p for p in _by_identifier(directory, row, with_numbers, groups) if p not in enrolled
        ]
        for other in found[1:]:
            directory.join(other, found[0])
        if any(person.facts.listed for person in found):
            enrolled[found[0]] = row
        else:
            by_name.append((row, found[0] if found else None))

    uses = Counter(caseless(row.facts.name) for row in rows)
    kinds = _comparable_kinds(directory, rows)
    taken = {person for _, person in by_name if person} | enrolled.keys()
    newcomers = []
    for row, person in by_name:
        namesakes = [
            namesake
            for namesake in directory.listed_as(row.facts.name)
            if namesake.facts.listed
            and namesake not in taken
            and not differing(namesake.facts, row.facts, kinds)
        ]
        unique = uses[caseless(row.facts.name)] == 1 and len(namesakes) <= 1
        if not unique:  # any will do, but only if one side has nothing to get wrong
            bare_row = not has_identifier(row.facts) and not row.moodle_id
            namesakes = [p for p in namesakes if bare_row or _is_only_a_name(p, row)]
        if namesakes and not (person and person.units & namesakes[0].units):
            if person:
                directory.join(person, namesakes[0])
            person = namesakes[0]
        if person is None:
            wish = f"Participante {row.moodle_id}" if row.facts.anonymous else ""
            person = Person(Student(wish, anonymous=row.facts.anonymous))
            newcomers.append(person)
        # With only Moodle's number to go by, nobody could find this person in another unit.
        traceable = has_identifier(row.facts) or not row.moodle_id
        person.facts.listed |= traceable or (unique and not row.facts.anonymous)
        taken.add(person)
        enrolled[person] = row

    for person in newcomers:
        directory.add(person)
    if with_numbers:
        _give_numbers(directory, enrolled, with_download)
    for person, row in enrolled.items():
        person.facts.group = person.facts.group or row.section
        directory.learn(person, row.facts)
    directory.just_listed.update(enrolled)
    return enrolled


def _by_identifier(
    directory: Directory, row: Row, with_numbers: bool, groups: set[str]
) -> list[Person]:
    found = []
    for kind in IDENTIFIERS:
        for person in directory.find(kind, identifier_key(getattr(row.facts, kind))):
            # A column called «ID» may only count the rows.
            if kind != "id_number" or alike(person.facts.name, row.facts.name):
                found.append(person)
    for person in directory.by_moodle_id(row.moodle_id) if with_numbers else ():
        facts = person.facts
        is_group = group_key(facts.name) in groups  # its number can equal a participant's
        plausible = alike(facts.name, row.facts.name) or not facts.listed
        # With the same number and name, another e-mail is one that has changed.
        vouched = person.handin(directory.unit).on_worksheet
        same_name = vouched and facts.name and caseless(facts.name) == caseless(row.facts.name)
        if plausible and not is_group and (same_name or not differing(facts, row.facts)):
            found.append(person)
    return sorted(dict.fromkeys(found), key=lambda person: not person.facts.listed)


def _comparable_kinds(directory: Directory, rows: list[Row]) -> list[str]:
    """The kinds of fact that tell two people of one name apart.

    One that differs for the whole class does not: one list's DNI from another's student number, or
    this week's pairs from last week's.
    """
    pairs = [
        (row.facts, namesakes[0].facts)
        for row in rows
        if len(namesakes := directory.listed_as(row.facts.name)) == 1
    ]
    kinds = []
    for kind in IDENTIFIERS:
        both = [(a, b) for a, b in pairs if getattr(a, kind) and getattr(b, kind)]
        if len(both) < _FEWEST_TO_COMPARE or not all(differing(a, b, [kind]) for a, b in both):
            kinds.append(kind)
    grouped = [differing(a, b, ["group"]) for a, b in pairs if a.group and b.group]
    if len(grouped) < _FEWEST_TO_COMPARE or 2 * sum(grouped) <= len(grouped):
        kinds.append("group")
    return kinds


def _give_numbers(directory: Directory, enrolled: dict[Person, Row], are_proved: bool) -> None:
    numbered = {person: row for person, row in enrolled.items() if row.moodle_id}
    for person, row in numbered.items():
        for other in directory.by_moodle_id(row.moodle_id):
            if other is not person and other.facts.listed:  # it went to them by name alone
                other.facts.handins[directory.unit] = Handin()
    for person, row in numbered.items():
        handin = person.handin(directory.unit)
        handin.number_is_unproved = not are_proved and handin.proved_moodle_id != row.moodle_id
        handin.moodle_id, handin.moodle_group = row.moodle_id, row.group
        handin.on_worksheet = True
        handin.submitted_at = handin.submitted_at or parse_date(row.date)
        handin.extend(row.due)


def _is_only_a_name(person: Person, row: Row) -> bool:
    return has_identifier(row.facts) and not has_identifier(person.facts) and not person.units
