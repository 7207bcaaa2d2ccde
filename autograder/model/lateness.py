"""Whether a hand-in is late, and what that costs."""

import math
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from autograder.model.settings import Settings
from autograder.model.students import Handin

_MINUTES_A_DAY = 24 * 60


class Timing(Enum):
    ON_TIME = auto()
    LATE = auto()
    FLAGGED = auto()  # the campus says that it is late, and nothing is taken off for that
    DAYS_NEEDED = auto()  # it says so, and the penalty depends on days that only a person knows
    UNKNOWN = auto()  # there is a penalty, but no time to apply it to


@dataclass(frozen=True)
class Lateness:
    timing: Timing = Timing.ON_TIME
    days: int = 0
    penalty: float = 0  # per cent of the points earned


ON_TIME = Lateness()


def own_deadline(
    common: datetime, extension: datetime | None, handin: Handin, settings: Settings
) -> datetime:
    """The latest that applies: a deadline moved past an extension leaves nobody less time."""
    on_campus = handin.due_at and handin.due_at.replace(
        tzinfo=handin.due_at.tzinfo or settings.zone
    )
    return max(filter(None, (common, extension, on_campus)), key=datetime.timestamp)


def lateness_of(
    handin: Handin, deadline: datetime | None, days: int | None, settings: Settings
) -> Lateness:
    """`days` is the instructor's word, which prevails over the campus's."""
    if days is None and deadline and handin.submitted_at:
        days = _days_after(deadline, handin.submitted_at)
    if days == 0:
        return ON_TIME
    if days is not None:
        penalty = min(days * settings.penalty_per_day, settings.penalty_cap)
        return Lateness(Timing.LATE, days, penalty)
    penalised = deadline is not None and settings.penalty_per_day > 0
    if handin.flagged_late:
        return Lateness(Timing.DAYS_NEEDED if penalised else Timing.FLAGGED)
    return Lateness(Timing.UNKNOWN) if penalised else ON_TIME


def _days_after(deadline: datetime, submitted_at: datetime) -> int:
    """Started periods of 24 hours, counted in whole minutes: 23:59:40 meets a deadline of 23:59."""
    if submitted_at.tzinfo is None:
        submitted_at = submitted_at.replace(tzinfo=deadline.tzinfo)
    minutes = submitted_at.timestamp() // 60 - deadline.timestamp() // 60
    return max(0, math.ceil(minutes / _MINUTES_A_DAY))
