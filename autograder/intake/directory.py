"""The roster as people who can be looked up and joined, written back only when all went well."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from autograder.base.accents import fold
from autograder.campus.canvas.columns import canvas_name
from autograder.campus.moodle.columns import group_key
from autograder.intake.class_list import IDENTIFIERS, identifier_key
from autograder.intake.names import Namespace, caseless, safe_id, spellings
from autograder.model.roster import Roster, record_for
from autograder.model.students import Handin, Student

Key = tuple[str, str]  # kind and value


@dataclass(eq=False)
class Person:
    facts: Student  # all that is known; its id is the file name that they would like, if any
    records: list[Student] = field(default_factory=list)  # none until first written
    joined_to: "Person | None" = None

    @property
    def current(self) -> "Person":
        return self.joined_to.current if self.joined_to else self

    @property
    def units(self) -> set[str]:
        return {unit for unit, handin in self.facts.handins.items() if handin.received}

    @property
    def on_a_list(self) -> bool:
        return self.facts.listed or any(h.on_worksheet for h in self.facts.handins.values())

    def handin(self, unit: str) -> Handin:
        return self.facts.handins.setdefault(unit, Handin())


class Directory:
    def __init__(self, roster: Roster, unit: str) -> None:
        self.unit = unit
        self.just_listed: set[Person] = set()  # on the lists that came with this download
        self._roster = roster
        self._people: list[Person] = []
        self._index: defaultdict[Key, dict[Person, None]] = defaultdict(dict)
        for records in roster.people():
            facts = deepcopy(records[0])
            for other in {unit for record in records for unit in record.handins}:
                holders = [record for record in records if other in record.handins]
                facts.handins[other] = deepcopy(record_for(holders, other).handins[other])
            self.add(Person(facts, records))

    def __iter__(self) -> Iterator[Person]:
        return (person for person in self._people if not person.joined_to)

    def add(self, person: Person) -> Person:
        self._people.append(person)
        self.index(person)
        return person

    def index(self, person: Person) -> None:
        """Make the person findable by what is now known of them."""
        facts = person.facts
        keys = [(kind, identifier_key(getattr(facts, kind))) for kind in IDENTIFIERS]
        keys += [("identifier", key) for key in identifiers(facts)]
        keys.append(("canvas group", canvas_name(facts.group)))
        keys += [("name", spelling) for spelling in spellings(facts.name)]
        for label in (*facts.aliases, *(record.id for record in person.records)):
            keys += [("label", label), ("caseless label", caseless(label))]
        if handin := facts.handins.get(self.unit):
            keys += [("moodle", handin.moodle_id), ("group", group_key(handin.moodle_group))]
        for key in keys:
            if key[1]:
                self._index[key][person] = None

    def find(self, kind: str, *values: str) -> list[Person]:
        found = (person for value in values for person in self._index.get((kind, value), ()))
        return list(dict.fromkeys(person.current for person in found))

    def by_moodle_id(self, number: str) -> list[Person]:
        found = self.find("moodle", number)
        return [person for person in found if person.handin(self.unit).moodle_id == number]

    def members(self, group: str) -> list[Person]:
        key = group_key(group)
        found = self.find("group", key)
        return [p for p in found if group_key(p.handin(self.unit).moodle_group) == key]

    def canvas_members(self, group: str) -> list[Person]:
        found = self.find("canvas group", group)
        return [person for person in found if canvas_name(person.facts.group) == group]

    def listed_as(self, name: str) -> list[Person]:
        """Those on a list with this name; exact spelling tells Peña from Pena."""
        found = [person for person in self.find("name", *spellings(name)) if person.on_a_list]
        return [
            person for person in found if caseless(person.facts.name) == caseless(name)
        ] or found

    def just_listed_as(self, name: str) -> list[Person]:
        return [person for person in self.listed_as(name) if person in self.just_listed]

    def learn(self, person: Person, facts: Student) -> None:
        """Add `facts` to what is known; where they differ, they prevail."""
        known = person.facts
        aliases = [*known.aliases, *facts.aliases]
        for kind in IDENTIFIERS:
            old, new = getattr(known, kind), getattr(facts, kind)
            if old and new and identifier_key(old) != identifier_key(new):
                aliases.append(old)
            setattr(known, kind, new or old)
        known.aliases = list(dict.fromkeys(aliases))
        known.id = known.id or facts.id
        known.name = facts.name or known.name
        known.group = facts.group or known.group
        known.listed |= facts.listed
        known.anonymous &= facts.anonymous
        self.index(person)

    def join(self, person: Person, listed: Person) -> None:
        """Make one person of two, under the facts of the one who is on a list."""
        prevailing = deepcopy(listed.facts)
        self.learn(listed, person.facts)
        self.learn(listed, prevailing)
        for unit, handin in person.facts.handins.items():
            kept = listed.handin(unit)
            for name, value in vars(handin).items():
                setattr(kept, name, getattr(kept, name) or value)
        listed.records += person.records
        person.joined_to = listed
        self.index(listed)

    def write(self) -> dict[Person, Student]:
        """Update the roster, and say which record stands for each person in this unit."""
        self._name_newcomers()
        order = {student_id: place for place, student_id in enumerate(self._roster.students)}
        standing = {}
        for person in self:
            records = sorted(person.records, key=lambda record: order[record.id])
            for record in records:
                for name in ("name", "group", *IDENTIFIERS, "aliases", "listed", "anonymous"):
                    setattr(record, name, deepcopy(getattr(person.facts, name)))
                record.same_as = "" if record is records[0] else records[0].id
            for unit, handin in person.facts.handins.items():
                holder = record_for(records, unit)
                for record in records:
                    if not record.handin_of(unit).received:
                        record.handins.pop(unit, None)
                holder.handins[unit] = handin
                if unit == self.unit:
                    standing[person] = holder
        return standing

    def _name_newcomers(self) -> None:
        ids = Namespace()
        for student_id in self._roster.students:
            ids.take(student_id)
        wishes = {person: _wished_id(person.facts) for person in self if not person.records}
        demand = Counter(map(caseless, wishes.values()))
        # Whoever came in a file of that very name chooses first.
        for person in sorted(wishes, key=lambda person: wishes[person] != person.facts.id):
            wish, facts = wishes[person], person.facts
            if not facts.id and (wish in ids or demand[caseless(wish)] > 1):
                number = facts.handin_of(self.unit).moodle_id
                marks = (facts.username, facts.email.partition("@")[0], facts.id_number)
                mark = next(filter(None, (*marks, facts.canvas_id, number)), "")
                wish = safe_id(f"{wish} ({mark})") if mark else wish
                if not mark and wish not in ids:
                    ids.take(wish)  # the bare name would seem to be any of the namesakes
            record = Student(ids.take(wish))
            self._roster.students[record.id] = record
            person.records.append(record)


def identifiers(facts: Student) -> set[str]:
    """The keys of all that names this person alone, and so may name their file."""
    values = [getattr(facts, kind) for kind in IDENTIFIERS]
    values += [facts.email.partition("@")[0], *facts.aliases]
    return {key for value in values if (key := identifier_key(value))}


def differing(one: Student, other: Student, kinds: Iterable[str] = IDENTIFIERS) -> bool:
    """Whether a fact of these kinds, which both have, shows them to be two people."""
    pairs = ((getattr(one, kind), getattr(other, kind)) for kind in kinds)
    return any(a and b and identifier_key(a) != identifier_key(b) for a, b in pairs)


def _wished_id(facts: Student) -> str:
    names = (facts.id, facts.name, facts.username, facts.email, facts.id_number, facts.canvas_id)
    return safe_id(next(filter(fold, names), ""))
