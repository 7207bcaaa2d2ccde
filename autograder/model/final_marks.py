"""From points and the aula's settings to each student's state and mark."""

import math
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, TypeVar

from autograder.base.accents import fold
from autograder.model.people import find_ids
from autograder.model.setting_values import FILE_NAME, setting_key, settings_error, suggestion
from autograder.model.settings import Settings
from autograder.model.students import Student
from autograder.model.unit_results import Item, StudentResult, UnitResults

State = Literal["calificada", "pendiente", "revisar", "ilegible", "sin_entrega"]
Value = TypeVar("Value")

_MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True)
class Lateness:
    penalty: float = 0  # per cent of the points earned
    note: str = ""  # fit for the student to read
    remedy: str = ""  # what the instructor must do, if the mark cannot be settled without them


@dataclass(frozen=True)
class Mark:
    """One row of `notas.csv`."""

    result: StudentResult
    state: State
    total: float | None  # the points so far, before any penalty
    maximum: float
    grade: float | None  # `nota`, on the aula's scale
    share: float | None  # of the maximum, from 0 to 1, after any penalty and unrounded
    remarks: tuple[str, ...]
    lateness: Lateness = Lateness()
    exempt: bool = False
    withdrawn: bool = False  # named in `baja`

    @property
    def student(self) -> Student:
        return self.result.student

    @property
    def observations(self) -> str:
        return " ".join(_sentence(remark) for remark in self.remarks)

    def score(self, item: Item) -> float | None:
        return _score(self.result, item)


def round_half_up(value: float) -> float:
    """Two decimals as a teacher rounds them: 4.125 is 4.13, where `round` gives 4.12."""
    return float(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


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
        if deadline:
            due = student.handin_of(results.unit).due_at
            own = (
                extensions.get(student.id),
                due and due.replace(tzinfo=due.tzinfo or settings.zone),
            )
            # A deadline moved past an extension must not leave that student with less time.
            deadline = max([deadline, *filter(None, own)], key=datetime.timestamp)
        lateness = _lateness(student, results.unit, deadline, days_late.get(student.id), settings)
        mark = _mark(row, items, lateness, settings)
        if student.id in exempt:
            remarks = ("Tiene exención: la unidad no cuenta en su nota final.", *mark.remarks)
            mark = replace(mark, exempt=True, remarks=remarks)
        if student.id in settings.withdrawn:
            mark = replace(mark, withdrawn=True)
        marks.append(mark)
    return tuple(marks)


def _by_group(typed: dict[str, datetime], results: UnitResults) -> dict[str, datetime]:
    groups = sorted({row.student.group for row in results.rows} - {""})
    for group in typed:
        if fold(group) not in map(fold, groups):
            hint = f"; hay {', '.join(groups)}" if groups else "; pasa con --lista una con «Grupo»"
            raise settings_error(f"«plazo_grupo» nombra el grupo «{group}», que no existe{hint}")
    return {fold(group): deadline for group, deadline in typed.items()}


def _score(row: StudentResult, item: Item) -> float | None:
    result = row.items.get(item.name)
    return result.score if result else None


def _mark(
    row: StudentResult, items: tuple[Item, ...], lateness: Lateness, settings: Settings
) -> Mark:
    maximum = round(sum(item.points for item in items), 9)
    remarks = list(filter(None, [*row.review, row.change, *row.notes]))
    if row.outcome != "graded":
        state: State = "ilegible" if row.outcome == "unreadable" else "sin_entrega"
        return Mark(row, state, None, maximum, None, None, tuple(remarks))

    scores = {item.name: _score(row, item) for item in items}
    known = [score for score in scores.values() if score is not None]
    waiting = [name for name, score in scores.items() if score is None]
    extra = [item.name for item in items if (scores[item.name] or 0) > item.points + 1e-6]
    if extra:
        remarks.append(f"Tiene puntos extra en: {', '.join(extra)}.")
    remarks += [lateness.note, lateness.remedy]
    if waiting:
        remarks.append(f"Falta puntuar: {', '.join(waiting)}.")

    state = "pendiente" if waiting else "calificada"
    if row.review or lateness.remedy:
        state = "revisar"
    total = round(sum(known), 9) if known else None
    share = grade = None
    if total is not None and not waiting and maximum:
        share = min(total / maximum, 1) * (1 - lateness.penalty / 100)
        grade = round_half_up(settings.on_scale(share))
    return Mark(row, state, total, maximum, grade, share, tuple(filter(None, remarks)), lateness)


def _lateness(
    student: Student, unit: str, deadline: datetime | None, days: int | None, settings: Settings
) -> Lateness:
    handin = student.handin_of(unit)
    if days is None and deadline and handin.submitted_at:
        days = _days_after(deadline, handin.submitted_at)
    if days is not None:
        if days == 0:
            return Lateness()
        penalty = min(days * settings.penalty_per_day, settings.penalty_cap)
        delay = f"Entrega con {days} {'día' if days == 1 else 'días'} de retraso"
        cost = f"se resta el {spanish_number(penalty)} %" if penalty else "no se penaliza"
        return Lateness(penalty, f"{delay}: {cost}.")
    penalised = deadline is not None and settings.penalty_per_day > 0
    if handin.flagged_late and penalised:
        line = f'dias_de_retraso.{setting_key(unit)}."{student.id}" = 1'
        return Lateness(
            note="El campus marca la entrega como tardía, sin decir cuánto.",
            remedy=f"Anota los días en {FILE_NAME} (0 los perdona), así: «{line}».",
        )
    if handin.flagged_late:
        return Lateness(note="El campus marca la entrega como tardía: no se penaliza.")
    if penalised:
        return Lateness(note="No consta la hora de entrega: no se penaliza.")
    return Lateness()


def _days_after(deadline: datetime, submitted_at: datetime) -> int:
    """Started periods of 24 hours, counted in whole minutes: 23:59:40 meets a deadline of 23:59."""
    if submitted_at.tzinfo is None:
        submitted_at = submitted_at.replace(tzinfo=deadline.tzinfo)
    minutes = submitted_at.timestamp() // 60 - deadline.timestamp() // 60
    return max(0, math.ceil(minutes / _MINUTES_A_DAY))


def _by_student_id(typed: dict[str, Value], key: str, results: UnitResults) -> dict[str, Value]:
    """Re-key a setting by student id, whichever way the instructor named each student."""
    ids = find_ids(typed, key, (row.student for row in results.rows), results.unit)
    return dict(zip(ids, typed.values(), strict=True))


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "?", "!")) else f"{text}."
