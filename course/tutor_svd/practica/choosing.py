"""«Qué me toca»: which problem or question a student should practise next, and why."""

import random
import re
import time
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import takewhile

from tutor_svd import _history
from tutor_svd._history import DAY, Mistaken, Outcome, Practised

from .items import Item, all_items, checked_seed, items_of, unit_of_section
from .posed import Pregunta, ProblemaPlanteado
from .problem import RequestError

_DAYS_TO_COME_BACK = (1, 3, 7, 14, 30)  # after one right answer, after two in a row...
_OTHERS_IN_BETWEEN = 2  # before an item is repeated
_RIGHT_ANSWERS_TO_MEND = 2  # a mistake, in items that bear on its section


class Reason(IntEnum):
    """From the most pressing to the least."""

    FAILED = auto()
    OWN_MISTAKE = auto()
    DUE = auto()
    NEW = auto()
    REVISION = auto()


@dataclass(frozen=True)
class Choice:
    item: Item
    reason: Reason
    last_seen: float  # 0 if never
    mistake: Mistaken | None = None


def pose_next(items: list[Item], another: bool) -> ProblemaPlanteado | Pregunta:
    """What comes next among these items. Unless `another`, that is the one left unanswered."""
    history = _history.entries(Practised)
    last = history[-1] if history else None
    if not another and last and last.outcome == Outcome.SEEN and time.time() - last.moment < DAY:
        for item in items:
            if item.key == last.item:
                return item.pose(last.seed, "Tenías esto a medias. Para saltarlo, usa `otro=True`.")
    choice = choose(items, history, _history.entries(Mistaken), time.time())
    posed = choice.item.pose(checked_seed(None), _explained(choice))
    _history.note(Practised(choice.item.key, posed.semilla, Outcome.SEEN))
    return posed


def choose(
    items: list[Item], history: list[Practised], mistakes: list[Mistaken], now: float
) -> Choice:
    """The most pressing item that has not just been seen. Histories come oldest first."""
    if not items:
        raise RequestError("Aún no hay nada que practicar de esas unidades.")
    recent = list(dict.fromkeys(entry.item for entry in reversed(history)))[:_OTHERS_IN_BETWEEN]
    pending = pending_mistakes(history, mistakes)
    choices = [_weighed(item, history, pending, now) for item in items]

    def precedence(choice: Choice) -> tuple[int, Reason, float, float]:
        key = choice.item.key
        just_seen = len(recent) - recent.index(key) if key in recent else 0
        return just_seen, choice.reason, choice.last_seen, random.random()

    return min(choices, key=precedence)


def pending_mistakes(history: list[Practised], mistakes: list[Mistaken]) -> list[Mistaken]:
    """The student's named mistakes that later practice has not yet made up for, latest first."""
    latest = {mistake.mistake: mistake for mistake in mistakes}
    right = [e for e in history if e.outcome == Outcome.RIGHT and e.item in all_items()]
    pending = []
    for mistake in sorted(latest.values(), key=lambda mistake: -mistake.moment):
        since = (all_items()[entry.item] for entry in right if entry.moment > mistake.moment)
        if sum(mistake.section in item.sections for item in since) < _RIGHT_ANSWERS_TO_MEND:
            pending.append(mistake)
    return pending


def items_for_section(typed: object, units: list[str]) -> list[Item]:
    """The items of these units that bear on a section; failing those, all of its unit's."""
    section = str(typed).strip().replace(",", ".")
    if not re.fullmatch(r"\d+\.\d+", section):
        raise RequestError('Escribe la sección con sus dos números: seccion="2.4".')
    items = items_of(units)
    on_it = [item for item in items if section in item.sections]
    found = on_it or [item for item in items if item.unit == unit_of_section(section)]
    if not found:
        raise RequestError(f"Aún no hay nada que practicar de la sección {section}.")
    return found


def _weighed(item: Item, history: list[Practised], pending: list[Mistaken], now: float) -> Choice:
    own = [entry for entry in history if entry.item == item.key]
    answers = [entry for entry in own if entry.outcome != Outcome.SEEN]
    last_seen = own[-1].moment if own else 0.0
    if answers and answers[-1].outcome == Outcome.WRONG:
        return Choice(item, Reason.FAILED, last_seen)
    for mistake in pending:
        # A problem comes with new numbers, but a question is not asked twice for one mistake.
        is_spent = item.is_question and answers and answers[-1].moment > mistake.moment
        if mistake.section in item.sections and not is_spent:
            return Choice(item, Reason.OWN_MISTAKE, last_seen, mistake)
    if not answers:
        return Choice(item, Reason.NEW, last_seen)
    streak = len(list(takewhile(lambda e: e.outcome == Outcome.RIGHT, reversed(answers))))
    days = _DAYS_TO_COME_BACK[min(streak, len(_DAYS_TO_COME_BACK)) - 1]
    is_due = now - answers[-1].moment >= days * DAY
    return Choice(item, Reason.DUE if is_due else Reason.REVISION, last_seen)


def _explained(choice: Choice) -> str:
    if choice.mistake:
        name = re.sub("[$`]", "", choice.mistake.name)
        where = f"Esto repasa su sección, la {choice.mistake.section}."
        return f"En un ejercicio tuviste este error: «{name}». {where}"
    return {
        Reason.FAILED: "La última vez no te salió a la primera.",
        Reason.DUE: "Ya te salió bien, pero toca ver si aún lo recuerdas.",
        Reason.NEW: "Esto aún no lo has practicado.",
        Reason.REVISION: "Lo llevas todo al día: esto es lo que hace más tiempo que no ves.",
    }[choice.reason]
