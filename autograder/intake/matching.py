"""Deciding whose each delivery is. Two people are joined on evidence, never on a likeness."""

from collections import Counter
from collections.abc import Callable

from autograder.base.errors import CourseError
from autograder.intake.class_list import identifier_key
from autograder.intake.deliveries import Delivery
from autograder.intake.directory import Directory, Person, differing, identifiers
from autograder.intake.names import alike, caseless, spellings
from autograder.model.roster import Roster, record_for
from autograder.model.setting_values import suggestion
from autograder.model.students import Handin, Student


def find_owners(directory: Directory, deliveries: list[Delivery]) -> dict[Delivery, list[Person]]:
    """Each delivery's owner, or owners if it is a group's. Doubtful ones may have none."""
    labels = {
        delivery.key
        for delivery in deliveries
        if delivery.kind == "plain" and not delivery.doubtful
    }
    spelled = Counter(map(caseless, labels))
    owners = {}
    for delivery in deliveries:
        owners[delivery] = _recognise(directory, delivery, spelled[caseless(delivery.key)] <= 1)
    for delivery, found in owners.items():
        # «a_b» is not the student whose id that is, if their own «a*b» has come too.
        aliases = found[0].facts.aliases if found and delivery.kind == "plain" else []
        if not delivery.doubtful and delivery.key not in aliases and labels.intersection(aliases):
            found.clear()
    renumbered = _is_another_assignment(directory, owners)
    for delivery, found in owners.items():
        if not found and not delivery.doubtful:
            found.append(directory.add(Person(_newcomer(delivery, directory.unit))))

    present = {
        person for delivery in deliveries if not delivery.doubtful for person in owners[delivery]
    }
    for candidates in (_listed_by_identifier, _listed_by_name):
        _join_to_list(directory, present, candidates, renumbered)
    return {delivery: [person.current for person in found] for delivery, found in owners.items()}


def named_by(directory: Directory, label: str, any_case: bool = True) -> list[Person]:
    """The one known person whom a file of this name belongs to, if there is one."""
    exact = directory.find("label", label)
    exact = [person for person in exact if label in person.facts.aliases] or exact
    if not exact and any_case:
        exact = directory.find("caseless label", caseless(label))
    namesakes = directory.listed_as(label)
    if len(namesakes) > 1:  # an id given before the namesake was known does not settle it
        earlier = [person for person in exact if label in person.facts.aliases][:1]
        meant = directory.just_listed_as(label)
        return meant if len(meant) == 1 and all(p.on_a_list for p in earlier) else earlier
    if len(exact) == 1 and (exact[0].facts.listed or directory.unit in exact[0].units):
        return exact
    in_unit = [p for p in directory.find("name", *spellings(label)) if directory.unit in p.units]
    found = in_unit if in_unit and not namesakes else exact
    return found if len(found) == 1 else []


def may_be_named_by(directory: Directory, label: str) -> list[Person]:
    """As `named_by`, and also by what a class list says of a person."""
    return (
        named_by(directory, label)
        or [p for p in directory.find("identifier", identifier_key(label)) if p.facts.listed]
        or directory.listed_as(label)
    )


def members(directory: Directory, delivery: Delivery) -> list[Person]:
    """Those of the group whose name the delivery bears; none if it is one person's."""
    if delivery.kind == "canvas" and delivery.name:
        found = directory.canvas_members(delivery.name)
        senders = [
            p for p in directory.find("canvas_id", identifier_key(delivery.key)) if p.on_a_list
        ]
        same_group = len({caseless(person.facts.group) for person in found}) == 1
        if senders and not same_group:  # «Grupo 1.1» and «Grupo 11» are one name to Canvas
            found = [p for p in found if p.facts.group == senders[0].facts.group]
        return found if (senders[0] in found if senders else same_group) else []
    if delivery.kind != "moodle" or any(
        p.on_a_list and spellings(p.facts.name) & spellings(delivery.name)
        for p in directory.by_moodle_id(delivery.key)
    ):
        return []
    return directory.members(delivery.name)


def named_student(directory: Directory, typed: str) -> Person | None:
    """Whom the instructor means; None for somebody new, in a class of loose files."""
    found = may_be_named_by(directory, typed) or directory.find("identifier", identifier_key(typed))
    found = found or directory.find("name", *spellings(typed))
    if len(found) > 1:
        known = (f"«{p.records[0].id if p.records else p.facts.email}»" for p in found)
        raise CourseError(f"«{typed}» puede ser {' o '.join(known)}: usa uno de esos nombres.")
    # Somebody new would be a second row for a person whom the campus knows by a number.
    numbered = (
        p.facts.canvas_id or any(h.moodle_id for h in p.facts.handins.values()) for p in directory
    )
    if not found and (any(person.on_a_list for person in directory) or any(numbered)):
        raise unknown_student(directory, typed)
    return found[0] if found else None


def unknown_student(directory: Directory, typed: str) -> CourseError:
    names = {name for p in directory for name in (p.facts.name, p.facts.email, p.facts.id) if name}
    hint = (
        suggestion(typed, names) or "; usa su columna «estudiante», o añade --lista con la clase."
    )
    return CourseError(f"«{typed}» no consta en el aula{hint}")


def _recognise(directory: Directory, delivery: Delivery, any_case: bool) -> list[Person]:
    if delivery.dealt_to:
        named = directory.find("label", delivery.dealt_to)
        if found := [p for p in named if any(r.id == delivery.dealt_to for r in p.records)]:
            return found
    if delivery.kind == "plain":
        if delivery.doubtful:
            found = may_be_named_by(directory, delivery.key)
            return found if len(found) == 1 else []
        return named_by(directory, delivery.key, any_case)
    if found := members(directory, delivery):
        return found
    if delivery.kind == "moodle" and delivery.key:
        found = directory.by_moodle_id(delivery.key)
        vouched = [p for p in found if p.handin(directory.unit).on_worksheet]
        if delivery.anonymous:
            return (vouched or found)[:1]
        same_name = [p for p in found if alike(p.facts.name, delivery.name)]
        by_worksheet = [p for p in vouched if not p.handin(directory.unit).moodle_group]
        return (same_name or by_worksheet)[:1]
    if delivery.kind == "moodle" or delivery.anonymous:
        return directory.find("label", unit_alias(delivery, directory.unit))[:1]
    if delivery.kind == "canvas":
        return directory.find("canvas_id", identifier_key(delivery.key))[:1]
    found = directory.find("username", identifier_key(delivery.key))
    labelled = (p for p in directory.find("label", delivery.key) if not p.facts.username)
    return (found or list(labelled))[:1]


def unit_alias(delivery: Delivery, unit: str) -> str:
    """A name for senders who are only themselves within one unit; no file can have it."""
    return f"{unit}/{delivery.key or delivery.name}"


def _newcomer(delivery: Delivery, unit: str) -> Student:
    facts = Student("", "" if delivery.anonymous else delivery.name, anonymous=delivery.anonymous)
    if delivery.kind == "plain":
        facts.id, facts.aliases = delivery.key, [delivery.key]
    elif delivery.is_by_username:
        facts.id = facts.username = delivery.key
    elif delivery.kind == "canvas" and not delivery.anonymous:
        facts.canvas_id = delivery.key
    elif delivery.kind == "moodle" and delivery.key:
        facts.id = f"{delivery.name} {delivery.key}" if delivery.anonymous else ""
        facts.handins[unit] = Handin(moodle_id=delivery.key)
    else:
        facts.id, facts.aliases = delivery.key, [unit_alias(delivery, unit)]
    return facts


def _is_another_assignment(directory: Directory, owners: dict[Delivery, list[Person]]) -> bool:
    """Whether all Moodle's numbers are new, as when the unit is handed in again elsewhere."""
    moodle = [delivery for delivery in owners if delivery.kind == "moodle"]
    renumbered = [
        person
        for delivery in moodle
        for person in directory.listed_as(delivery.name)
        if person.facts.handin_of(directory.unit).moodle_id
    ]
    return len(set(renumbered)) >= 3 and not any(owners[delivery] for delivery in moodle)


def _listed_by_identifier(directory: Directory, facts: Student) -> list[Person]:
    keys = identifiers(Student("", username=facts.username, aliases=facts.aliases))
    return [person for person in directory.find("identifier", *keys) if person.facts.listed]


def _listed_by_name(directory: Directory, facts: Student) -> list[Person]:
    names = [facts.name] if facts.name else facts.aliases
    return list({person: None for name in names for person in directory.listed_as(name)})


def _join_to_list(
    directory: Directory,
    present: set[Person],
    candidates: Callable[[Directory, Student], list[Person]],
    renumbered: bool,
) -> None:
    """Join those on no list, from this download or an earlier one, to whom they must be."""
    present = {person.current for person in present}
    claims: dict[Person, list[Person]] = {}
    for person in directory:
        if not person.on_a_list and not person.facts.anonymous:
            found = candidates(directory, person.facts)
            if len(found) == 1 and found[0].facts.listed:
                claims.setdefault(found[0], []).append(person)

    now = {directory.unit}
    for listed, claimants in claims.items():
        claimants = [p for p in claimants if not differing(p.facts, listed.facts)]
        units = Counter(u for p in claimants for u in p.units | (now if p in present else set()))
        if any(count > 1 for count in units.values()):
            continue  # two who hand in the same unit are two people, whatever the list says
        for person in claimants:
            both_present = person in present and listed in present
            if both_present or person.units & listed.units or differing(person.facts, listed.facts):
                continue
            if renumbered or not _numbers_differ(person.facts, listed.facts):
                directory.join(person, listed)


def _numbers_differ(one: Student, other: Student) -> bool:
    pairs = (
        (one.handins[unit].moodle_id, other.handins[unit].moodle_id)
        for unit in one.handins.keys() & other.handins.keys()
    )
    return any(a and b and a != b for a, b in pairs)


def find_student(roster: Roster, unit: str, typed: str) -> Student:
    directory = Directory(roster, unit)
    if person := named_student(directory, typed):
        return record_for(person.records, unit)
    raise unknown_student(directory, typed)
