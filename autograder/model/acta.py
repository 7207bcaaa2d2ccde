"""A final mark as the institution's official list has it."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from autograder.model.settings import Settings

_SPANISH_SCALE = (0, 5, 10)  # its lowest mark, pass and highest
_SPANISH_LABELS = ((0, "Suspenso"), (5, "Aprobado"), (7, "Notable"), (9, "Sobresaliente"))


@dataclass(frozen=True)
class ActaEntry:
    grade: float
    label: str
    passes: bool


def acta_entry(grade: float, settings: Settings, missed_a_minimum: bool) -> ActaEntry:
    rules = settings.acta
    rounded = _rounded(grade, rules.decimals, ROUND_DOWN if rules.truncates else ROUND_HALF_UP)
    if missed_a_minimum and grade < settings.pass_mark <= rounded:
        rounded = _rounded(grade, rules.decimals, ROUND_DOWN)  # rounding does not undo a minimum
    labels = acta_labels(settings)
    reached = [label for start, label in labels if start <= rounded]
    return ActaEntry(
        rounded, reached[-1] if reached else labels[0][1], rounded >= settings.pass_mark
    )


def acta_labels(settings: Settings) -> tuple[tuple[float, str], ...]:
    """Each label with the mark at which it starts, in rising order."""
    if settings.acta.labels:
        return settings.acta.labels
    if (settings.lowest, settings.pass_mark, settings.highest) == _SPANISH_SCALE:
        return _SPANISH_LABELS
    return (settings.lowest, "Suspenso"), (settings.pass_mark, "Aprobado")


def _rounded(grade: float, decimals: int, rule: str) -> float:
    return float(Decimal(f"{grade:.9f}").quantize(Decimal(10) ** -decimals, rule))
