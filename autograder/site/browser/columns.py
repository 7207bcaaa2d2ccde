"""From the rows of a table as people save it to named columns of numbers or of text."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from autograder.base.accents import fold

_MISSING = {"", "-", "--", "–", "—", "?", ".", "..", "...", "na", "n/a", "n.a.", "nan", "null"}
_MISSING |= {"none", "nd", "n/d", "n.d.", "s/d", "sindato", "sindatos", "#n/a", "#n/d"}
_SUMMARIES = {"total", "totales", "totalgeneral", "suma", "media", "promedio", "mean", "average"}
_IDENTIFIERS = re.compile(r"id|n[.o°]*|num\.?|numero|cod\.?|codigo|indice|index|fila|unnamed.*|")
_DECORATION = re.compile(r"[\s%€$£'’]")
_NUMBER_WITH = {  # by the decimal mark
    ".": re.compile(r"[-+]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"),
    ",": re.compile(r"[-+]?(([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d*)?|,\d+)([eE][-+]?\d+)?"),
}
_LEAST_NUMERIC = 0.8  # the share of a column's entries that make it one of numbers


@dataclass(frozen=True)
class Column:
    name: str
    texts: list[str]
    values: list[float] | None  # None for a column of text; nan where there is no number
    stray: str = ""  # an entry that is neither a number nor a gap
    ambiguous: str = ""  # an entry such as 1.234, where nothing tells which mark is the decimal
    is_identifier: bool = False


def columns_of(rows: list[list[str]], decimal_mark: str = "") -> list[Column]:
    """Titles above, notes and totals below, and empty rows and columns are left out.

    `decimal_mark` settles the entries that the table itself does not.
    """
    names, body = _header_and_body([[cell.strip() for cell in row] for row in rows])
    texts = [list(column) for column in zip_longest(*body, fillvalue="")]
    marks = [_decimal_mark(column) for column in texts]
    told = set(marks) - {""}
    usual = decimal_mark or (told.pop() if len(told) == 1 else "")
    return [
        _column(name, position, column, mark or usual)
        for position, (name, column, mark) in enumerate(zip_longest(names, texts, marks), 1)
        if column and any(column)
    ]


def _header_and_body(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    rows = [row for row in rows if any(row)]
    widths = Counter(_filled(row) for row in rows if _has_numbers(row))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    full = [n for n, row in enumerate(rows) if 2 * _filled(row) > usual]
    first = next((n for n in full if _has_numbers(rows[n])), None)
    if first is None:
        return [], rows
    # A row of years has numbers too, but it is a header.
    if _is_header(rows[first], rows[first + 1 : first + 20]):
        first += 1
    above = [n for n in full if n < first]
    names = rows[above[0]] if above else []
    if len(above) > 1 and _filled(rows[above[1]]) > _filled(names):
        names = rows[above[1]]  # under a title that spans several columns
    start = next(
        (n for n in range(first) if above and n > above[-1] and _has_numbers(rows[n])), first
    )
    body = [row for row in rows[start:] if row != names and _has_numbers(row)]
    while body and fold(next(filter(None, body[-1]))).rstrip(":") in _SUMMARIES:
        body.pop()
    return names, body


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row with numbers heads the table: they are years, or it has text over numbers."""
    numbers = [cell for cell in row if _is_number(cell)]
    years = [int(cell) for cell in numbers if re.fullmatch(r"(1[89]|20)\d\d", cell)]
    if len(years) == len(numbers) > 1 and years in (sorted({*years}), sorted({*years})[::-1]):
        return True
    over_numbers = [
        cell
        for position, cell in enumerate(row)
        if below and all(position < len(r) and _is_number(r[position]) for r in below)
    ]
    words = [cell for cell in over_numbers if not _is_number(cell) and not _is_gap(cell)]
    return 2 * len(words) >= len(over_numbers) > 0


def _column(name: str | None, position: int, texts: list[str], mark: str) -> Column:
    label = " ".join((name or "").split()) or f"columna {position}"
    present = [text for text in texts if not _is_gap(text)]
    if not present or sum(map(_is_number, present)) < _LEAST_NUMERIC * len(present):
        return Column(label, texts, None)
    values = [_number(text, mark or ".") for text in texts]
    strays = (text for text in present if math.isnan(_number(text, mark or ".")))
    doubtful = (text for text in present if _is_number(text) and re.search("[.,]", text))
    is_whole = all(value.is_integer() for value in values) and len({*values}) == len(values)
    is_named_so = name is not None and bool(_IDENTIFIERS.fullmatch(fold(name)))
    ambiguous = "" if mark else next(doubtful, "")
    return Column(label, texts, values, next(strays, ""), ambiguous, is_whole and is_named_so)


def _decimal_mark(texts: list[str]) -> str:
    """The mark that most of the column's unambiguous entries use; empty if it has none."""
    readings = (_marks_that_fit(text) for text in texts)
    votes = Counter(marks[0] for marks in readings if len(marks) == 1)
    return max(votes, key=votes.__getitem__, default="")


def _marks_that_fit(text: str) -> list[str]:
    return [mark for mark, pattern in _NUMBER_WITH.items() if pattern.fullmatch(_bare(text))]


def _number(text: str, mark: str) -> float:
    """An entry that can only be read with the other mark is read with it."""
    marks = _marks_that_fit(text)
    if not marks:
        return math.nan
    decimal = mark if mark in marks else marks[0]
    thousands = "," if decimal == "." else "."
    value = float(_bare(text).replace(thousands, "").replace(decimal, "."))
    return value if abs(value) < 1e150 else math.nan  # or its square would overflow


def _bare(text: str) -> str:
    bare = _DECORATION.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-")
    return f"-{bare[1:-1]}" if bare.startswith("(") and bare.endswith(")") else bare


def _is_number(text: str) -> bool:
    return bool(_marks_that_fit(text))


def _is_gap(text: str) -> bool:
    return not _is_number(text) and fold(text) in _MISSING


def _has_numbers(row: list[str]) -> bool:
    return any(map(_is_number, row))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))
