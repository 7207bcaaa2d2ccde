"""From points and the aula's settings to each student's state and mark."""

from dataclasses import dataclass, replace
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, TypeVar

from autograder.base.accents import fold
from autograder.model.lateness import ON_TIME, Lateness, Timing, lateness_of, own_deadline
from autograder.model.people import find_ids
from autograder.model.setting_values import FILE_NAME, setting_key, settings_error, suggestion
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.unit_results import Item, StudentResult, UnitResults

State = Literal["calificada", "pendiente", "revisar", "ilegible", "sin_entrega"]
Value = TypeVar("Value")

_HUNDREDTH = Decimal("0.01")
_TIMING_NOTES = {
    Timing.ON_TIME: "",
    Timing.FLAGGED: "El campus marca la entrega como tardía: no se penaliza.",
    Timing.DAYS_NEEDED: "El campus marca la entrega como tardía, sin decir cuánto.",
    Timing.UNKNOWN: "No consta la hora de entrega: no se penaliza.",
}


@dataclass(frozen=True)
class Mark:
    """One row of `notas.csv`."""

    unit: str
    result: StudentResult
    counted: tuple[Item, ...]
    state: State
    total: float | None = None  # the points so far, before any penalty
    grade: float | None = None  # `nota`, on the aula's scale
    share: float | None = None  # of the maximum, from 0 to 1, after any penalty and unrounded
    lateness: Lateness = ON_TIME
    exempt: bool = False
    withdrawn: bool = False  # named in `baja`

    @property
    def student(self) -> Student:
        return self.result.student

    @property
    def maximum(self) -> float:
        return _points_of(self.counted)

    def score(self, item: Item) -> float | None:
        result = self.result.items.get(item.name)
        return result.score if result else None

    @property
    def lateness_note(self) -> str:
        """A sentence that the student may read, if there is anything to say."""
        days, penalty = self.lateness.days, self.lateness.penalty
        if self.lateness.timing is not Timing.LATE:
            return _TIMING_NOTES[self.lateness.timing]
        cost = f"se resta el {spanish_number(penalty)} %" if penalty else "no se penaliza"
        return f"Entrega con {days} {'día' if days == 1 else 'días'} de retraso: {cost}."

    @property
    def lateness_remedy(self) -> str:
        """What the instructor must do about it, if anything."""
        if self.lateness.timing is not Timing.DAYS_NEEDED:
            return ""
        line = f'dias_de_retraso.{setting_key(self.unit)}."{self.student.id}" = 1'
        return f"Anota los días en {FILE_NAME} (0 los perdona), así: «{line}»."

    @property
    def observations(self) -> str:
        """All that the instructor should know about it."""
        row = self.result
        remarks = ["Tiene exención: la unidad no cuenta en su nota final."] if self.exempt else []
        remarks += [*row.review, row.change, *row.notes]
        scores = {item: self.score(item) for item in self.counted if row.items}
        if extra := [i.name for i, score in scores.items() if (score or 0) > i.points + 1e-6]:
            remarks.append(f"Tiene puntos extra en: {', '.join(extra)}.")
        remarks += [self.lateness_note, self.lateness_remedy]
        if waiting := [item.name for item, score in scores.items() if score is None]:
            remarks.append(f"Falta puntuar: {', '.join(waiting)}.")
        return " ".join(_sentence(remark) for remark in remarks if remark)


def round_half_up(value: float) -> float:
    """Two decimals as a teacher rounds them: 4.125 is 4.13, where `round` gives 4.12."""
    return float(Decimal(f"{value:.9f}").quantize(_HUNDREDTH, ROUND_HALF_UP))


def spanish_number(value: float) -> str:
    return f"{round_half_up(value):g}".replace(".", ",")


def counted_items(results: UnitResults, settings: Settings) -> tuple[Item, ...]:
    """The exercises and written questions that the settings do not leave out."""
    left_out = settings.of_unit(results.unit).left_out
    names = [item.name for item in results.items]
    for name in left_out:
        if name not in names:
            hint = suggestion(name, names) or f"; tiene {', '.join(names)}"
            raise settings_error(f"se excluye «{name}», que no está en {results.unit}{hint}")
    counted = tuple(item for item in results.items if item.name not in left_out)
    if left_out and not any(item.points for item in counted):
        raise settings_error(
            f"se excluye todo lo que puntúa en {results.unit}; para que no cuente, dale peso 0"
        )
    return counted


def mark_unit(results: UnitResults, settings: Settings) -> tuple[Mark, ...]:
    """The mark of each student who is still in the class, in the order of `results.rows`."""
    return tuple(mark for mark in every_mark(results, settings) if not mark.withdrawn)


def every_mark(results: UnitResults, settings: Settings) -> tuple[Mark, ...]:
    """As `mark_unit`, and also for those who have left, whose lines an upload must recognise."""
    unit = settings.of_unit(results.unit)
    items = counted_items(results, settings)
    extensions = _by_student_id(unit.extensions, "prorroga", results)
    days_late = _by_student_id(unit.days_late, "dias_de_retraso", results)
    exempt = _by_student_id(dict.fromkeys(unit.exempt, True), "exento", results)
    by_group = _by_group(unit.group_deadlines, results)
    marks = []
    for row in results.rows:
        student = row.student
        deadline = by_group.get(fold(student.group), unit.deadline) if by_group else unit.deadline
        handin = student.handin_of(results.unit)
        if deadline:
            deadline = own_deadline(deadline, extensions.get(student.id), handin, settings)
        lateness = lateness_of(handin, deadline, days_late.get(student.id), settings)
        mark = _mark(results.unit, row, items, lateness, settings)
        if student.id in exempt or student.id in settings.withdrawn:
            left = student.id in settings.withdrawn
            mark = replace(mark, exempt=student.id in exempt, withdrawn=left)
        marks.append(mark)
    return tuple(marks)


def _by_group(typed: dict[str, datetime], results: UnitResults) -> dict[str, datetime]:
    groups = sorted({row.student.group for row in results.rows} - {""})
    for group in typed:
        if fold(group) not in map(fold, groups):
            hint = f"; hay {', '.join(groups)}" if groups else "; pasa con --lista una con «Grupo»"
            raise settings_error(f"«plazo_grupo» nombra el grupo «{group}», que no existe{hint}")
    return {fold(group): deadline for group, deadline in typed.items()}


def _mark(
    unit: str, row: StudentResult, items: tuple[Item, ...], lateness: Lateness, settings: Settings
) -> Mark:
    if row.outcome != "graded":
        return Mark(unit, row, items, "ilegible" if row.outcome == "unreadable" else "sin_entrega")
    scores = [score for item in items if (score := row.items[item.name].score) is not None]
    is_complete, maximum = len(scores) == len(items), _points_of(items)
    state: State = "calificada" if is_complete else "pendiente"
    if row.review or lateness.timing is Timing.DAYS_NEEDED:
        state = "revisar"
    total = round(sum(scores), 9) if scores else None
    share = grade = None
    if total is not None and is_complete and maximum:
        share = min(total / maximum, 1) * (1 - lateness.penalty / 100)
        grade = round_half_up(settings.on_scale(share))
    return Mark(unit, row, items, state, total, grade, share, lateness)


def _points_of(items: tuple[Item, ...]) -> float:
    return round(sum(item.points for item in items), 9)


def _by_student_id(typed: dict[str, Value], key: str, results: UnitResults) -> dict[str, Value]:
    """Re-key a setting by student id, whichever way the instructor named each student."""
    ids = find_ids(typed, key, (row.student for row in results.rows), results.unit)
    return dict(zip(ids, typed.values(), strict=True))


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "?", "!")) else f"{text}."
