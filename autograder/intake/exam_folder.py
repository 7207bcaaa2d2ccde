"""A lab exam that comes back in the shared folder in which it was handed out."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from autograder.base.errors import CourseError
from autograder.intake.deliveries import Delivery
from autograder.model.exam import NAME_CELL, Exam

_TYPED_NAME = re.compile(r"""^NOMBRE\s*=\s*["']*(.*?)["']*\s*$""", re.MULTILINE)
_LONGEST_NAME = 120


def sat_notebooks(exam: Exam, deliveries: list[Delivery]) -> list[Delivery]:
    """Leave out the notebooks that nobody touched, and name each spare after whoever sat it.

    Otherwise an absent student would get a 0, and each unused spare a row.
    """
    copies, sat = {copy.file: copy for copy in exam.copies}, []
    for delivery in deliveries:
        copy = copies.get(delivery.key) if delivery.kind == "plain" else None
        cells = _cells(delivery) if copy else None
        if copy is None or cells is None:
            sat.append(delivery)
        elif cells != [(cell["id"], cell["source"]) for cell in exam.template(copy).cells]:
            name = _typed_name(dict(cells).get(NAME_CELL, "")) if copy.name_cell else ""
            has_its_code = any(copy.code in source for _, source in cells)
            owner = copy.student if has_its_code else ""  # it tells namesakes apart
            sat.append(replace(delivery, key=name or delivery.key, dealt_to=owner))
    if deliveries and not sat:
        raise CourseError("Todos esos cuadernos siguen como se repartieron: no son las entregas.")
    return sat


def _cells(delivery: Delivery) -> list[tuple[str, str]] | None:
    """Each cell's id and text, if the hand-in is one readable notebook."""
    with suppress(CourseError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        (entry,) = delivery.entries
        cells = json.loads(entry.read())["cells"]
        return [(str(cell.get("id")), "".join(cell["source"])) for cell in cells]
    return None


def _typed_name(source: str) -> str:
    typed = _TYPED_NAME.search(source)
    return " ".join(typed[1].split())[:_LONGEST_NAME] if typed else ""
