"""Tables as CSV for programs and as workbooks for people, in which text is never a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from autograder.base.output import encode

Value = str | float | None
Row = Sequence[Value]

_WIDEST_COLUMN = 80
_BOLD, _AS_A_NUMBER = Font(bold=True), Alignment(horizontal="right")
_STATE_FILLS = {
    state: PatternFill("solid", fgColor=colour)
    for state, colour in {
        "pendiente": "FFF2CC",
        "revisar": "FCE0C8",
        "ilegible": "F8D7DA",
        "sin_entrega": "E7E9EC",
    }.items()
}


def plain_number(value: float) -> str:
    """With a decimal point and no trailing zeros."""
    return f"{value:.6f}".rstrip("0").rstrip(".")


def inert(text: str) -> str:
    """Text that a spreadsheet will not run when it opens a CSV file."""
    stripped = text.strip()
    return f"'{text}" if len(stripped) > 1 and stripped[0] in "=+-@" else text


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()


def csv_table(rows: Iterable[Row]) -> str:
    return csv_text([_csv_cell(value) for value in row] for row in rows)


def _csv_cell(value: Value) -> str:
    if value is None:
        return ""
    return inert(_printable(value)) if isinstance(value, str) else plain_number(value)


def _printable(text: str) -> str:
    text = ILLEGAL_CHARACTERS_RE.sub("", encode(text).decode("utf-8"))
    return text.replace("\ufffe", "").replace("\uffff", "")  # XML forbids these too


def workbook(tables: Mapping[str, Sequence[Row]]) -> bytes:
    """One sheet for each table, whose first row is its header."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in tables.items():
        sheet = book.create_sheet(title)
        for column, values in enumerate(zip(*rows, strict=True), start=1):
            cells = [sheet.cell(line, column) for line in range(1, len(values) + 1)]
            for cell, value in zip(cells, values, strict=True):
                assert isinstance(cell, Cell)
                _fill(cell, value)
                if values[0] == "estado" and value in _STATE_FILLS:
                    cell.fill = _STATE_FILLS[str(value)]
                if values[0] in ("nota", "nota_final"):
                    cell.font, cell.number_format = _BOLD, "0.00"
                if value == "NP":
                    cell.alignment = _AS_A_NUMBER
            cells[0].font = Font(bold=True, color="FFFFFF")
            cells[0].fill = PatternFill("solid", fgColor="1F4E79")
            cells[0].alignment = Alignment(vertical="center")
            widest = max(len(_csv_cell(value)) for value in values)
            sheet.column_dimensions[get_column_letter(column)].width = min(
                round(1.1 * widest) + 4, _WIDEST_COLUMN
            )
        sheet.freeze_panes = "B2"
        sheet.auto_filter.ref = sheet.dimensions
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _fill(cell: Cell, value: Value) -> None:
    if not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value = _printable(value)
        cell.data_type = "s"  # openpyxl takes a leading "=" for a formula
        if inert(value) != value:
            cell.quotePrefix = True  # and so would Excel, once somebody edits the cell
