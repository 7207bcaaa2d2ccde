"""Moodle's zip of all the submissions: its names, and what its dates can tell."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import TypeVar

from autograder.base.accents import fold
from autograder.campus.file_names import CampusName

Key = TypeVar("Key")

_NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)
_BLIND = ("participant", "participante", "partaidea")
_WIDEST_ZONE = timedelta(hours=14)
_A_DAY_IN_ANY_ZONE = timedelta(hours=26)
_TIME_TO_CONFIRM = timedelta(hours=1)  # between uploading a file and pressing «Enviar tarea»


def parse_name(title: str) -> CampusName | None:
    """Read «Ana Pérez_4711_assignsubmission_file»; those in no group have no number."""
    match = _NAME.fullmatch(title)
    if not match:
        return None
    name = match["name"].strip()
    return CampusName(match["number"] or "", name, match["file"] or "", fold(name) in _BLIND)


def older_than_sheet(dates: Mapping[Key, tuple[datetime, datetime]]) -> set[Key]:
    """Those who may have handed in again after the zip was downloaded.

    Each has their newest file's date in the zip, and then their time in the worksheet. Neither
    says its zone, so the smallest gap in the class stands for the difference between the two.
    """
    now = datetime.now()
    gaps = {
        key: sent_at.replace(tzinfo=None) - file_date
        for key, (file_date, sent_at) in dates.items()
        if not file_date <= now < sent_at.replace(tzinfo=None) - _WIDEST_ZONE  # not one clock
    }
    if not gaps:
        return set()
    zone = min(max(min(gaps.values()), timedelta()), _WIDEST_ZONE)
    newest = max(file_date for file_date, _ in dates.values())
    return {
        key
        for key, gap in gaps.items()
        if gap > _A_DAY_IN_ANY_ZONE or dates[key][0] + gap - zone > newest + _TIME_TO_CONFIRM
    }
