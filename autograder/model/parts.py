"""How each person stands in one of the marks that make the final mark."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from autograder.model.final_marks import Mark, round_half_up
from autograder.model.imported import ImportedMark, Reading
from autograder.model.people import Records, as_one, find_ids
from autograder.model.setting_values import is_unit
from autograder.model.settings import Settings


class Standing(Enum):
    MARKED = auto()
    ABSENT = auto()
    EXEMPT = auto()
    NOT_GRADED_YET = auto()  # for anybody
    # Of a unit or a lab exam
    PENDING = auto()
    IN_REVIEW = auto()
    UNREADABLE = auto()
    NOT_DOWNLOADED = auto()
    SEVERAL_HANDINS = auto()  # under records that turned out to be one person's
    # Of imported marks
    NOT_IN_FILE = auto()
    DOUBTFUL_ROW = auto()
    SCALE_CHANGED = auto()


@dataclass(frozen=True)
class Part:
    name: str
    standing: Standing
    grade: float | None = None  # an absence has one only where it counts as the lowest mark
    weight: float = 1
    dropped: bool = False  # as one of the worst

    @property
    def counts(self) -> bool:
        return self.weight > 0 and self.standing is not Standing.EXEMPT and not self.dropped

    def weighing(self, weight: float) -> "Part":
        return Part(self.name, self.standing, self.grade, weight)


_NOT_FINAL = {
    "pendiente": Standing.PENDING,
    "revisar": Standing.IN_REVIEW,
    "ilegible": Standing.UNREADABLE,
}


def unit_parts(
    name: str, marks: Mapping[str, Mark] | None, people: Sequence[Records], settings: Settings
) -> list[Part]:
    """Each person's part in a unit or a lab exam, whose `marks` are None until it is graded."""
    if marks is None:
        return [Part(name, Standing.NOT_GRADED_YET)] * len(people)
    # A missed exam is always the lowest mark; a missed unit waits for the instructor to say so.
    if_absent = settings.lowest if settings.absent_is_lowest or not is_unit(name) else None
    return [
        _unit_part(name, [marks[record.id] for record in records if record.id in marks], if_absent)
        for records in people
    ]


def _unit_part(name: str, own: Sequence[Mark], if_absent: float | None) -> Part:
    if any(mark.exempt for mark in own):
        return Part(name, Standing.EXEMPT)
    handed_in = [mark for mark in own if mark.state != "sin_entrega"]
    if not handed_in and any(mark.result.review for mark in own):
        return Part(name, Standing.NOT_DOWNLOADED)
    if not handed_in:
        return Part(name, Standing.ABSENT, if_absent)
    if len(handed_in) > 1:
        return Part(name, Standing.SEVERAL_HANDINS)
    (mark,) = handed_in
    if mark.state in _NOT_FINAL:
        return Part(name, _NOT_FINAL[mark.state])
    return Part(name, Standing.MARKED, mark.grade)


def imported_parts(
    name: str, marks: Mapping[str, ImportedMark], people: Sequence[Records], settings: Settings
) -> list[Part]:
    """Each person's part in some imported marks."""
    exempt = find_ids(settings.of_unit(name).exempt, "exento", map(as_one, people), "el aula")
    return [
        Part(name, Standing.EXEMPT)
        if records[0].id in exempt
        else imported_part(name, marks, records, settings)
        for records in people
    ]


def imported_part(
    name: str, marks: Mapping[str, ImportedMark], records: Records, settings: Settings
) -> Part:
    own = {marks[record.id] for record in records if record.id in marks}
    if not own:
        return Part(name, Standing.NOT_IN_FILE)
    mark, *others = own
    if not others and mark.reading is Reading.ABSENT:
        return Part(name, Standing.ABSENT, settings.lowest)
    if others or mark.reading is not Reading.MARK or mark.value is None:
        return Part(name, Standing.DOUBTFUL_ROW)
    if mark.out_of:
        return Part(
            name, Standing.MARKED, round_half_up(settings.on_scale(mark.value / mark.out_of))
        )
    if mark.aula_highest != settings.highest or mark.value < settings.lowest:
        return Part(name, Standing.SCALE_CHANGED)
    return Part(name, Standing.MARKED, round_half_up(mark.value))
