"""The dates of a Moodle worksheet, which come in the instructor's language."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.base.accents import unaccented

# English, Spanish, Catalan, Galician and Basque, whose months take a suffix.
_MONTHS = [
    re.compile(names)
    for names in (
        r"january|enero|gener|xaneiro|urtarril\w*",
        r"february|febrero?|febreiro|otsail\w*",
        r"march|marzo|marc|martxo\w*",
        r"april|d?abril|apiril\w*",
        r"mayo?|maig|maio|maiatz\w*",
        r"june|junio|juny|xuno|ekain\w*",
        r"july|juliol?|xullo|uztail\w*",
        r"august|d?agosto?|abuztu\w*",
        r"september|sep?tiembre|setembr[eo]|irail\w*",
        r"october|d?octubre|outubro|urri\w*",
        r"november|noviembre|novembr[eo]|azaro\w*",
        r"december|diciembre|desembre|decembro|abendu\w*",
    )
]
_TIME = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d))?(?:\s*([ap])\.?\s*m\b)?", re.IGNORECASE)


def parse_date(text: str) -> datetime | None:
    """The moment, or None unless it is certain: 03/04/2025 is March or April."""
    time = _TIME.search(text)
    if not time:
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    date = text[: time.start()] + " " + text[time.end() :]
    words = re.findall("[a-z]+", unaccented(date))
    months = [n for n, month in enumerate(_MONTHS, 1) if any(map(month.fullmatch, words))]
    numbers = sorted(re.findall(r"\d+", date), key=len)
    if len(months) != 1 or len(numbers) != 2 or len(numbers[1]) != 4:
        return None
    hour, minute, second = (int(part or 0) for part in time.groups()[:3])
    if time[4] and hour <= 12:
        hour = hour % 12 + (12 if time[4].lower() == "p" else 0)
    try:
        return datetime(int(numbers[1]), months[0], int(numbers[0]), hour, minute, second)
    except ValueError:
        return None
