"""From each unit's marks and the imported ones to the final mark.

A part is one mark of one student: a unit, a lab exam or an imported mark. Parts make a block, and
blocks make the final mark. Each level is rounded before the next, so that a person can check it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from autograder.model.acta import ActaEntry, acta_entry
from autograder.model.final_marks import Mark, mark_unit, round_half_up
from autograder.model.imported import ImportedMarks
from autograder.model.parts import Part, Standing, imported_parts, unit_parts
from autograder.model.people import Records, as_one
from autograder.model.scheme import Block
from autograder.model.setting_values import is_unit, setting_key, settings_error
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.unit_results import UnitResults

_ONLY_BLOCK = Block("unidades", weight=1)  # of an aula that declares none
_RESIT_NOT_SAT = (Standing.ABSENT, Standing.EXEMPT, Standing.NOT_GRADED_YET, Standing.NOT_IN_FILE)


class Result(Enum):
    """How a block or the whole term has ended for one student."""

    MARKED = auto()
    ABSENT = auto()  # NP
    INCOMPLETE = auto()  # some mark is missing so far
    EXEMPT = auto()


@dataclass(frozen=True)
class BlockMark:
    block: Block
    result: Result
    parts: tuple[Part, ...]
    mean: float | None = None  # of its parts
    resit: Part | None = None
    grade: float | None = None  # the better of the two

    @property
    def counts(self) -> bool:
        return self.block.matters and self.result is not Result.EXEMPT

    @property
    def sat_the_resit(self) -> bool:
        return _was_sat(self.resit)

    @property
    def is_under_minimum(self) -> bool:
        minimum = self.block.minimum
        return self.grade is not None and minimum is not None and self.grade < minimum


@dataclass(frozen=True)
class FinalMark:
    student: Student
    records: Records
    result: Result
    blocks: tuple[BlockMark, ...]
    mean: float | None = None  # of the blocks
    grade: float | None = None  # after the cap of any minimum
    acta: ActaEntry | None = None


@dataclass(frozen=True)
class PlannedBlock:
    block: Block
    weights: dict[str, float]  # by each part's full name


@dataclass(frozen=True)
class Term:
    """The whole class's marks. Those who have left are not in it."""

    settings: Settings
    units: Sequence[UnitResults]  # weekly units and lab exams, in teaching order
    marks: dict[str, dict[str, Mark]]  # by unit and student id
    plan: list[PlannedBlock]
    finals: list[FinalMark]
    unused: list[str]  # exams and imported marks that no block names
    awaited: list[str]  # what a block names, and has no marks yet
    strangers: dict[str, list[str]]  # rows of imported marks that were nobody's, by name

    def count(self, result: Result) -> int:
        return sum(final.result is result for final in self.finals)

    @property
    def passed(self) -> int:
        return sum(final.acta.passes for final in self.finals if final.acta)


def compute_term(
    units: Sequence[UnitResults],
    imported: ImportedMarks,
    people: Sequence[Records],
    settings: Settings,
    unfinished: Sequence[str] = (),
) -> Term:
    """Everybody's final mark. `settings.withdrawn` must hold ids, as `people.with_ids` leaves.

    The `unfinished` units are those whose grading was interrupted, which count as not graded yet.
    """
    marks = {unit.unit: {m.student.id: m for m in mark_unit(unit, settings)} for unit in units}
    for name in marks.keys() & imported.marks.keys():
        raise settings_error(
            f"«{name}» es a la vez un examen del aula y unas notas importadas: quita estas con "
            f"«curso notas {name} --quitar», e impórtalas con otro nombre"
        )
    everybody = _everybody(people, units)
    plan = _plan([*marks, *unfinished], settings)
    resits = [planned.block.resit for planned in plan if planned.block.resit]
    names = list(dict.fromkeys([*(name for planned in plan for name in planned.weights), *resits]))
    parts = {
        name: imported_parts(name, imported.marks[name], everybody, settings)
        if name in imported.marks
        else unit_parts(name, marks.get(name), everybody, settings)
        for name in names
    }
    finals = []
    for index, records in enumerate(everybody):
        if records[0].id not in settings.withdrawn:
            own = {name: column[index] for name, column in parts.items()}
            blocks = tuple(_block_mark(planned, own, settings) for planned in plan)
            finals.append(_final_mark(records, blocks, settings))
    available = [*marks, *imported.marks]
    unused = [name for name in available if name not in parts]
    awaited = [name for name in names if name not in available]
    strangers = {name: rows for name, rows in imported.strangers.items() if rows}
    return Term(settings, units, marks, plan, finals, unused, awaited, strangers)


def _everybody(people: Sequence[Records], units: Sequence[UnitResults]) -> list[Records]:
    """The roster's people, and anybody who has marks but is missing from it."""
    listed = {record.id for records in people for record in records}
    others = {row.student.id: row.student for unit in units for row in unit.rows}
    return [*people, *([student] for student in others.values() if student.id not in listed)]


def _plan(graded: Sequence[str], settings: Settings) -> list[PlannedBlock]:
    """Which marks make each block, and their weights."""
    full_names = {setting_key(name): name for name in graded}
    named = {key for block in settings.blocks for key in block.parts}
    plan = []
    for block in settings.blocks or (_ONLY_BLOCK,):
        if block.parts:
            weights = {full_names.get(key, key): weight for key, weight in block.parts.items()}
        else:
            weights = _weights_of_units(full_names, named, settings)
        plan.append(PlannedBlock(block, weights))
    return plan


def _weights_of_units(
    graded: Mapping[str, str], in_other_blocks: set[str], settings: Settings
) -> dict[str, float]:
    """Each graded unit's weight, and that of any unit that has one but is not graded yet."""
    keys = [key for key in graded if is_unit(key) and key not in in_other_blocks]
    given = {
        key: unit.weight
        for key, unit in sorted(settings.units.items())
        if unit.weight is not None and key not in in_other_blocks
    }
    if not given:
        return {graded[key]: 1 for key in keys}
    for key in keys:
        if key not in given:
            raise settings_error(f"hay pesos, pero falta «peso.{key}» (0 si no cuenta)")
    if not any(given.values()):
        raise settings_error("todos los pesos son 0")
    still_to_come = {key: weight for key, weight in given.items() if weight and key not in graded}
    return {graded[key]: given[key] for key in keys} | still_to_come


def _block_mark(planned: PlannedBlock, own: Mapping[str, Part], settings: Settings) -> BlockMark:
    block = planned.block
    dropped = block.dropped
    if dropped is None:
        dropped = 0 if block.parts else settings.dropped
    weighted = [own[name].weighing(weight) for name, weight in planned.weights.items()]
    parts = _dropping_the_worst(weighted, dropped)
    resit = own[block.resit] if block.resit else None
    due = [part for part in parts if part.weight and part.standing is not Standing.EXEMPT]
    if parts and not due:
        return BlockMark(block, Result.EXEMPT, parts, resit=resit)
    absent = block.is_of_exams and all(part.standing is Standing.ABSENT for part in due)
    if absent and block.absent_is_np and not _was_sat(resit):
        return BlockMark(block, Result.ABSENT, parts, resit=resit)

    mean = _weighted_mean([(part.grade, part.weight) for part in parts if part.counts])
    grade = mean
    if mean is not None and resit and _was_sat(resit):
        grade = None if resit.grade is None else max(mean, resit.grade)
    result = Result.INCOMPLETE if grade is None else Result.MARKED
    return BlockMark(block, result, parts, mean, resit, grade)


def _was_sat(resit: Part | None) -> bool:
    return resit is not None and resit.standing not in _RESIT_NOT_SAT


def _dropping_the_worst(parts: list[Part], how_many: int) -> tuple[Part, ...]:
    """An absence is the worst of all. One part always stays."""
    counted = [part for part in parts if part.counts]
    # A mark that is not yet known could be the worst, so then nothing is dropped.
    if any(part.grade is None and part.standing is not Standing.ABSENT for part in counted):
        return tuple(parts)
    counted.sort(key=lambda part: (part.grade is not None, part.grade or 0, -part.weight))
    worst = {part.name for part in counted[: min(how_many, len(counted) - 1)]}
    return tuple(replace(part, dropped=True) if part.name in worst else part for part in parts)


def _final_mark(records: Records, blocks: tuple[BlockMark, ...], settings: Settings) -> FinalMark:
    student, counted = as_one(records), [mark for mark in blocks if mark.counts]
    if any(mark.result is Result.ABSENT for mark in counted):
        return FinalMark(student, records, Result.ABSENT, blocks)
    mean = _weighted_mean([(mark.grade, mark.block.weight) for mark in counted])
    if mean is None:
        return FinalMark(student, records, Result.INCOMPLETE, blocks)
    caps = [
        mark.grade if mark.block.cap is None else mark.block.cap
        for mark in counted
        if mark.is_under_minimum and mark.grade is not None
    ]
    grade = min([mean, *caps])
    acta = acta_entry(grade, settings, missed_a_minimum=bool(caps))
    return FinalMark(student, records, Result.MARKED, blocks, mean, grade, acta)


def _weighted_mean(terms: Sequence[tuple[float | None, float]]) -> float | None:
    """None if any mark is missing, or none has weight."""
    known = [grade * weight for grade, weight in terms if grade is not None]
    total = sum(weight for _, weight in terms)
    return round_half_up(sum(known) / total) if total and len(known) == len(terms) else None
