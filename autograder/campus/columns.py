"""Finding columns in a table by their titles."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from autograder.base.accents import fold

Headers = Mapping[str, Sequence[str]]  # our name for a column -> its titles, the best first

_NUMBERS = ("canvas_id", "id_number", "username")


@dataclass(frozen=True)
class Header:
    row: int  # index of the header among the table's rows
    columns: dict[str, int]  # our name for a column -> its index

    def cell(self, row: Sequence[str], column: str) -> str:
        """The trimmed cell, or "" if the table or this row lacks the column."""
        index = self.columns.get(column, len(row))
        cell = row[index].strip() if index < len(row) else ""
        # A spreadsheet saves the identifier 1044 as 1044.0.
        return re.sub(r"^(\d+)[.,]00?$", r"\1", cell) if column in _NUMBERS else cell


def title_key(title: str) -> str:
    """A column title without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(title)))


def find_header(
    rows: Sequence[Sequence[str]], headers: Headers, required: Collection[str]
) -> Header | None:
    """The first row that has all the required columns, wherever they are."""
    keys = {column: [title_key(title) for title in titles] for column, titles in headers.items()}
    for number, row in enumerate(rows[:50]):
        found = {title_key(cell): index for index, cell in reversed(list(enumerate(row)))}
        columns = {
            column: next(found[key] for key in titles if key in found)
            for column, titles in keys.items()
            if not found.keys().isdisjoint(titles)
        }
        if columns and all(column in columns for column in required):
            return Header(number, columns)
    return None
