"""nbgrader's exchange: the folders that `collect` leaves, and those that `release_feedback` takes.

Both are «USER/ASSIGNMENT/». The exchange knows a submission by two files that `submit` adds to it.
"""

import html
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from autograder.model.course import exercises_name, unit_number
from autograder.model.versions import ExchangeReceipt

TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"

_POINTER = (
    '<!doctype html><html lang="es"><meta charset="utf-8"><title>Informe</title>'
    "<p>Tu informe está en «{}.html», en esta misma carpeta.</p></html>"
)
_TIME = re.compile(r"(?P<time>\d{4}-\d\d-\d\d[ T][\d:.]+) ?(?P<zone>[A-Za-z]*|[+-][\d:]+)")


def parse_timestamp(text: str) -> datetime | None:
    """Read «2027-03-03 10:15:00.123456 UTC». A zone such as «CET» is taken for the aula's."""
    if match := _TIME.fullmatch(text.strip()):
        zone = "+00:00" if match["zone"] in ("UTC", "GMT", "Z", "") else match["zone"]
        with suppress(ValueError):
            return datetime.fromisoformat(match["time"] + ("" if zone.isalpha() else zone))
    return None


def assignment_for(unit: str, assignments: Collection[str]) -> str | None:
    """The assignment with the unit's name or number, or the only one if it has no number."""
    if unit in assignments:
        return unit
    numbered = [name for name in assignments if unit_number(name) == unit_number(unit)]
    if len(numbered) == 1 and unit[0].isdigit():
        return numbered[0]
    if len(assignments) == 1 and not (only := next(iter(assignments)))[0].isdigit():
        return only
    return None


def notebooks_among(unit: str, files: Collection[str]) -> list[str]:
    """The names under which the exchange looks for feedback, the likeliest exercises first."""
    usual = exercises_name(unit)
    notebooks = [name for name in files if name.endswith(".ipynb")] or [usual]
    notebooks.sort(key=lambda name: (name != usual, "-leccion" in name, name))
    return [name.removesuffix(".ipynb") for name in notebooks]


def feedback_files(receipt: ExchangeReceipt, report: bytes) -> dict[str, bytes]:
    """What `release_feedback` needs to deliver one report, by its path within feedback/.

    The student's list offers the feedback only if every notebook sent has a page, the lesson too.
    """
    folder = f"{receipt.user}/{receipt.assignment}"
    pointer = _POINTER.format(html.escape(receipt.notebook)).encode()
    return {
        **{f"{folder}/{name}.html": pointer for name in receipt.other_notebooks},
        f"{folder}/{receipt.notebook}.html": report,
        f"{folder}/{TIMESTAMP}": receipt.timestamp.encode(),
        f"{folder}/{SECRET}": receipt.secret.encode(),
    }
