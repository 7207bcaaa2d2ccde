"""Judging the parts of an answer, and naming the mistake behind a wrong one."""

from collections.abc import Mapping

import numpy as np

from .declaration import Ask, Wrong
from .document import listed
from .rounding import Numbers

DECIMALS = {2: "dos", 3: "tres", 4: "cuatro"}


def faults(asks: list[Ask], answer: Mapping[str, Numbers]) -> dict[str, str]:
    """What to say of each wrong part, by its name."""
    right: dict[str, Numbers] = {}
    found = {}
    for ask in asks:
        if (given := answer.get(ask.name)) is None:
            continue
        if fault := _fault(ask, given, right):
            found[ask.name] = _diagnosis(ask, given, right, fault)
        else:
            right[ask.name] = given
    return found


def _fault(ask: Ask, given: Numbers, right: Mapping[str, Numbers]) -> str:
    if ask.judge:
        return ask.judge(given, right)
    wrong = given.differs(ask.value, ask.decimals)
    if not wrong.any():
        return ""
    if wrong.all():
        return "Ninguna entrada coincide." if wrong.size > 1 else "No es ese valor."
    places = [", ".join(map(str, place + 1)) for place in np.argwhere(wrong)]
    where = listed(f"({place})" for place in places) if wrong.ndim == 2 else listed(places)
    noun = "las entradas" if len(places) > 1 else "la entrada"
    legend = " (fila, columna)" if wrong.ndim == 2 else ""
    return f"Revisa {noun} {where}{legend}; el resto está bien."


def _diagnosis(ask: Ask, given: Numbers, right: Mapping[str, Numbers], fault: str) -> str:
    """The one known mistake that fits, or else just what failed: a wrong guess would mislead."""

    def fits(wrong: Wrong) -> bool:
        if wrong.undo:
            return not _fault(ask, wrong.undo(given), right)
        value = np.atleast_1d(wrong.value)
        return value.shape == given.shape and given.equals(value, ask.decimals)

    fitting = {(wrong.message, wrong.section) for wrong in ask.wrong if fits(wrong)}
    message, section = fitting.pop() if len(fitting) == 1 else (fault, "")
    if message == fault and _is_coarse(ask, given, right):
        return (
            f"{fault} Estás cerca: si has redondeado, deja al menos {DECIMALS[ask.decimals]} "
            "decimales y hazlo solo al final, o escribe fracciones y raíces."
        )
    cited = "" if "Repasa" in message else f" Repasa la sección {section or ask.section}."
    return message + cited


def _is_coarse(ask: Ask, given: Numbers, right: Mapping[str, Numbers]) -> bool:
    """Whether decimals that were rounded too much or too early would explain the fault."""
    loose = given.loosened()
    if ask.judge:
        return not ask.judge(loose, right)
    return bool((abs(given.values - ask.value) <= loose.slack).all())
