"""Following the class from unit to unit: who needs attention, and which mistakes persist."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from autograder.model.final_marks import Mark
from autograder.model.people import LARGEST_TEAM, Records
from autograder.model.setting_values import is_unit
from autograder.model.students import Student
from autograder.model.term import FinalMark, Term
from autograder.model.unit_results import Failure, UnitResults, usual_wording

# A fall is this much of the points below one's last few units, and this much more than the class's.
_FALL, _BEYOND_THE_CLASS, _UNITS_COMPARED = 0.2, 0.1, 3
_FEW = 1 / 4  # with fewer hand-ins than this share of the busiest unit's, a unit is still open

EarlierMistakes = dict[str, dict[str, list[str]]]  # by student id and mistake id, the units


@dataclass(frozen=True)
class Week:
    """One student in one weekly unit."""

    unit: str
    mark: Mark | None  # None if they handed nothing in
    share: float | None  # of the points scored so far, before any penalty
    missed: bool  # it was due from them, and has not come
    exempt: bool
    mistakes: dict[str, Failure]  # by id


@dataclass(frozen=True)
class Fall:
    before: float  # shares of the points
    now: float


@dataclass(frozen=True)
class Repetition:
    """A mistake that one student has made in several units."""

    failure: Failure  # the latest
    units: list[str]
    is_current: bool  # it is in their last hand-in


@dataclass(frozen=True)
class StudentTerm:
    final: FinalMark
    weeks: list[Week]
    missed_lately: list[str]  # the units missed since their last hand-in
    fall: Fall | None
    repetitions: list[Repetition]

    @property
    def student(self) -> Student:
        return self.final.student

    @property
    def has_handed_in(self) -> bool:
        return any(week.mark for week in self.weeks)

    @property
    def current_repetitions(self) -> list[Repetition]:
        return [repetition for repetition in self.repetitions if repetition.is_current]

    def repeats_in(self, week: Week) -> bool:
        return any(week.unit in repetition.units[1:] for repetition in self.repetitions)

    @property
    def needs_attention(self) -> bool:
        return bool(self.missed_lately or self.fall or self.current_repetitions)


@dataclass(frozen=True)
class PersistentMistake:
    id: str
    name: str
    section: str
    students: list[tuple[Student, Repetition]]


@dataclass(frozen=True)
class Following:
    term: Term
    units: list[UnitResults]  # the weekly ones
    students: list[StudentTerm]
    mistakes: list[PersistentMistake]  # the commonest first

    @property
    def needing_attention(self) -> list[StudentTerm]:
        """First who has stopped handing in, then who is falling; last, who never began."""
        return sorted(
            (one for one in self.students if one.needs_attention),
            key=lambda one: (
                not one.has_handed_in,
                -len(one.missed_lately),
                one.fall.now - one.fall.before if one.fall else 0,
                -len(one.current_repetitions),
            ),
        )


def follow(term: Term) -> Following:
    units = [unit for unit in term.units if is_unit(unit.unit)]
    by_unit = [_weeks(unit, term) for unit in units]
    class_shares = {
        unit.unit: statistics.median(shares)
        for unit, weeks in zip(units, by_unit, strict=True)
        if (shares := [week.share for week in weeks if week.share is not None])
    }
    students = []
    for index, final in enumerate(term.finals):
        weeks = [of_unit[index] for of_unit in by_unit]
        fall = _fall(weeks, class_shares)
        students.append(StudentTerm(final, weeks, _missed_lately(weeks), fall, _repetitions(weeks)))
    return Following(term, units, students, _persistent(students))


def earlier_mistakes(
    units: Iterable[UnitResults], people: Sequence[Records]
) -> dict[str, EarlierMistakes]:
    """For each of the units, given in order, where its students had made its mistakes before."""
    person_of = {record.id: records[0].id for records in people for record in records}
    made_in: dict[tuple[str, str], list[str]] = defaultdict(list)  # by person and mistake
    found: dict[str, EarlierMistakes] = {}
    for unit in units:
        in_unit = found.setdefault(unit.unit, {})
        for row in unit.rows:
            student = row.student.id
            for mistake in row.mistakes(unit.items):
                earlier = made_in[person_of.get(student, student), mistake]
                if earlier:
                    in_unit.setdefault(student, {})[mistake] = list(earlier)
                earlier.append(unit.unit)
    return found


def _weeks(unit: UnitResults, term: Term) -> list[Week]:
    """Each student's week, in the order of `term.finals`."""
    marks = term.marks[unit.unit]
    groups_not_due = _groups_not_due(unit, term)
    weeks = []
    for final in term.finals:
        own = [marks[record.id] for record in final.records if record.id in marks]
        mark = next((mark for mark in own if mark.state != "sin_entrega"), None)
        exempt = any(mark.exempt for mark in own)
        if mark:
            mistakes = mark.result.mistakes(unit.items)
            weeks.append(Week(unit.unit, mark, _share(mark), False, exempt, mistakes))
        else:
            not_downloaded = any(mark.result.review for mark in own)
            missed = not (exempt or not_downloaded or final.student.group in groups_not_due)
            weeks.append(Week(unit.unit, None, None, missed, exempt, {}))
    return weeks


def _groups_not_due(unit: UnitResults, term: Term) -> set[str]:
    """The groups in which no hand-in is missed: the unit is optional, or is not graded for them."""
    sizes = Counter(final.student.group for final in term.finals)
    busiest = max(len(_senders(other)) for other in term.units if is_unit(other.unit))
    senders = _senders(unit)
    if term.settings.of_unit(unit.unit).weight == 0 or len(senders) < _FEW * busiest:
        return set(sizes)
    timetable_groups = {group for group, size in sizes.items() if group and size > LARGEST_TEAM}
    return timetable_groups - {student.group for student in senders}


def _senders(unit: UnitResults) -> list[Student]:
    return [row.student for row in unit.rows if row.outcome != "absent"]


def _share(mark: Mark) -> float | None:
    scored = sum(item.points for item in mark.counted if mark.score(item) is not None)
    return min(mark.total / scored, 1) if scored and mark.total is not None else None


def _missed_lately(weeks: Sequence[Week]) -> list[str]:
    missed: list[str] = []
    for week in weeks:
        if week.mark:
            missed.clear()
        elif week.missed:
            missed.append(week.unit)
    return missed


def _fall(weeks: Sequence[Week], class_shares: dict[str, float]) -> Fall | None:
    """Whether the last hand-in is well below the student's own level, hard units allowed for."""
    shares = [(week.share, class_shares[week.unit]) for week in weeks if week.share is not None]
    if len(shares) < 2:
        return None
    *earlier, (now, class_now) = shares[-_UNITS_COMPARED - 1 :]
    before = statistics.fmean(own for own, _ in earlier)
    class_fall = statistics.fmean(theirs for _, theirs in earlier) - class_now
    is_falling = round(before - now, 9) >= max(_FALL, class_fall + _BEYOND_THE_CLASS)
    return Fall(before, now) if is_falling else None


def _repetitions(weeks: Sequence[Week]) -> list[Repetition]:
    graded = [week for week in weeks if week.share is not None]
    by_mistake: dict[str, list[Week]] = defaultdict(list)
    for week in graded:
        for mistake in week.mistakes:
            by_mistake[mistake].append(week)
    return [
        Repetition(own[-1].mistakes[mistake], [week.unit for week in own], own[-1] is graded[-1])
        for mistake, own in by_mistake.items()
        if len(own) > 1
    ]


def _persistent(students: Sequence[StudentTerm]) -> list[PersistentMistake]:
    by_mistake: dict[str, list[tuple[Student, Repetition]]] = defaultdict(list)
    for one in students:
        for repetition in one.repetitions:
            by_mistake[repetition.failure.mistake_id].append((one.student, repetition))
    mistakes = []
    for mistake, found in by_mistake.items():
        name, section = usual_wording(repetition.failure for _, repetition in found)
        mistakes.append(PersistentMistake(mistake, name, section, found))
    return sorted(mistakes, key=lambda mistake: (-len(mistake.students), mistake.name))
