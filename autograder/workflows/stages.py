"""Where each unit and exam stands, and which of them the lecturer should turn to next."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import Enum, auto

from autograder.aula.folder import Aula
from autograder.model.course import Course
from autograder.model.final_marks import Mark, State, mark_unit
from autograder.model.setting_values import is_unit
from autograder.model.template import Template
from autograder.workflows.campus_sheets import is_uploaded, kept_sheets
from autograder.workflows.term import TermReader


class Stage(Enum):
    """In the order of their urgency."""

    UNFINISHED = auto()  # its grading was interrupted
    TO_MARK = auto()
    TO_UPLOAD = auto()
    TO_GRADE = auto()  # its deadline has passed, or it is an exam that has been dealt
    TO_HAND_OUT = auto()
    DONE = auto()


@dataclass(frozen=True)
class UnitState:
    name: str
    title: str
    stage: Stage
    deadline: datetime | None = None
    counts: Counter[State] = field(default_factory=Counter)
    mean: float | None = None  # of the marks that are final
    has_sheet: bool = False  # of the campus, to be filled

    @property
    def is_exam(self) -> bool:
        return not is_unit(self.name)

    @property
    def is_graded(self) -> bool:
        return self.stage in (Stage.TO_MARK, Stage.TO_UPLOAD, Stage.DONE)

    @property
    def handed_in(self) -> int:
        return self.counts.total() - self.counts["sin_entrega"]

    @property
    def waiting(self) -> int:
        """The hand-ins whose mark waits for a person."""
        return self.counts["pendiente"] + self.counts["revisar"]


def unit_states(aula: Aula, course: Course, only: str | None = None) -> list[UnitState]:
    """The course's units in teaching order, and then the aula's exams; or the one named."""
    everything = dict.fromkeys([*course.units(), *aula.units(), *aula.exams()])
    names = [name for name in everything if only in (None, name)]
    if not aula.exists:
        return [UnitState(name, title_of(name, course), Stage.TO_HAND_OUT) for name in names]
    reader = TermReader(aula)
    return [_state(name, course, reader) for name in names]


def next_unit(states: Sequence[UnitState]) -> UnitState | None:
    """The one with the most urgent work; None when only the final marks are left.

    Units that were skipped, before the last one graded, are not waited for.
    """
    begun = [i for i, state in enumerate(states) if state.is_graded and not state.is_exam]
    waiting = [
        state
        for index, state in enumerate(states)
        if state.stage is not Stage.DONE
        and (state.stage is not Stage.TO_HAND_OUT or index > max(begun, default=-1))
    ]
    return min(waiting, key=lambda state: state.stage.value, default=None)


def title_of(name: str, course: Course) -> str:
    """Such as «04 · PCA»."""
    if not is_unit(name):
        return f"Examen «{name}»"
    solution, assignment = course.solution(name), course.assignment(name)
    if not (solution.exists() and assignment.exists()):
        return name
    return Template.read(name, solution, assignment).title.removesuffix(": ejercicios")


def _state(name: str, course: Course, reader: TermReader) -> UnitState:
    deadline = reader.settings.of_unit(name).deadline
    state = UnitState(name, title_of(name, course), Stage.TO_HAND_OUT, deadline)
    if name not in reader.units:
        is_due = state.is_exam or (deadline is not None and deadline < datetime.now(UTC))
        return replace(state, stage=Stage.TO_GRADE) if is_due else state
    summaries = reader.summaries([name])
    if not summaries:
        return replace(state, stage=Stage.UNFINISHED)
    if summaries[0].misfiled:
        return state
    marks = mark_unit(summaries[0], reader.settings)
    state = replace(state, counts=Counter(mark.state for mark in marks), mean=_mean(marks))
    state = replace(state, has_sheet=bool(kept_sheets(reader.aula, name)))
    if state.waiting:
        return replace(state, stage=Stage.TO_MARK)
    is_done = is_uploaded(reader.aula, name, marks)
    return replace(state, stage=Stage.DONE if is_done else Stage.TO_UPLOAD)


def _mean(marks: Sequence[Mark]) -> float | None:
    grades = [m.grade for m in marks if m.state == "calificada" and m.grade is not None]
    return statistics.fmean(grades) if grades else None
