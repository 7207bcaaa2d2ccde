"""Reading a CSV, TSV or xlsx file as people save it, into rows of text."""

import csv
import io
import re
import warnings
import zipfile
from itertools import groupby, islice
from pathlib import Path

from autograder.base.errors import CourseError

MAX_TABLE_BYTES = 20 * 2**20
MAX_WORKBOOK_BYTES = 100 * 2**20  # once unzipped
MAX_ROWS = 50_000
MAX_COLUMNS = 1_000

_SEPARATORS = "\t;,"  # on a tie, the rarest in running text wins
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_OTHER_FORMAT = re.compile(rb"\xd0\xcf\x11\xe0|%PDF|\s*<(!doctype|html|table|\?xml)", re.IGNORECASE)
_SAVE_AS = "guárdalo como CSV UTF-8 o como .xlsx"


def read_rows(path: Path) -> list[list[str]]:
    """The table's rows, with cells as written; empty rows stay, so that row numbers hold."""
    return read_sheets(path)[0]


def read_sheets(path: Path) -> list[list[list[str]]]:
    """The rows of each visible sheet that holds anything."""
    try:
        if not path.is_file():
            raise CourseError(f"No existe el archivo «{path}».")
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise CourseError(
                f"«{path.name}» pasa de {MAX_TABLE_BYTES // 2**20} MB, el límite para una tabla."
            )
        data = path.read_bytes()
    except OSError as error:
        raise CourseError(f"No se puede leer «{path}»: {error.strerror}.") from error
    is_workbook = data.startswith(b"PK\x03\x04")
    sheets = _workbook_sheets(data, path.name) if is_workbook else [_text_rows(data, path.name)]
    if sum(map(len, sheets)) > MAX_ROWS:
        raise CourseError(f"«{path.name}» pasa de {MAX_ROWS} filas, el límite para una tabla.")
    sheets = [rows for rows in sheets if any(cell.strip() for row in rows for cell in row)]
    if not sheets:
        raise CourseError(f"«{path.name}» está vacío.")
    return sheets


def decode(data: bytes, legacy: str = "windows-1252") -> str:
    """The text of a file saved as UTF-8, as UTF-16 with a BOM, or in the `legacy` encoding."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", legacy]).unicode_markup or ""


def _text_rows(data: bytes, name: str) -> list[list[str]]:
    if _OTHER_FORMAT.match(data) or "\0" in (text := decode(data)):
        raise CourseError(
            f"«{name}» no es una tabla que se pueda leer (¿un .xls antiguo, un PDF, un libro con "
            f"contraseña?): {_SAVE_AS}."
        )
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text)
    csv.field_size_limit(MAX_TABLE_BYTES)  # a Moodle worksheet holds whole online texts
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows: list[list[str]] = []
    try:
        for row in islice(reader, MAX_ROWS + 1):
            rows.append(row)
    except csv.Error as error:
        raise CourseError(
            f"«{name}» tiene unas comillas mal cerradas en la fila {len(rows) + 1}."
        ) from error
    return rows


def _separator(text: str) -> str:
    """The one found in the most lines running: a comma in «Pérez, Ana» is not in the header."""
    unquoted = re.sub(r'"[^"]*"', "_", text)
    lines = [line for line in unquoted.splitlines()[:MAX_ROWS] if line.strip()]

    def longest_run(separator: str) -> int:
        runs = groupby(separator in line for line in lines)
        return max((len(list(run)) for found, run in runs if found), default=0)

    return max(_SEPARATORS, key=longest_run)


def _workbook_sheets(data: bytes, name: str) -> list[list[list[str]]]:
    import openpyxl

    sheets: list[list[list[str]]] = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise CourseError(
                    f"«{name}» pasa de {MAX_WORKBOOK_BYTES // 2**20} MB una vez descomprimido, "
                    "el límite para un libro de Excel."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (s for s in book.worksheets if s.sheet_state == "visible"):
                sheet.reset_dimensions()  # some writers state a wrong size
                rows: list[list[str]] = []
                for number, values in enumerate(sheet.iter_rows(values_only=True)):
                    if any(value is not None for value in values):
                        rows += [[] for _ in range(min(number, MAX_ROWS) - len(rows))]
                        rows.append([_cell_text(value) for value in values[:MAX_COLUMNS]])
                    if len(rows) + sum(map(len, sheets)) > MAX_ROWS:
                        return [*sheets, rows]
                width = max(map(len, rows), default=0)
                sheets.append([row + [""] * (width - len(row)) for row in rows])
    except CourseError:
        raise
    except Exception as error:  # openpyxl has no single error for a damaged workbook
        raise CourseError(f"«{name}» no es un libro .xlsx o está dañado: {_SAVE_AS}.") from error
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
