import unicodedata

import openpyxl
import pytest

from autograder.base import tables
from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import read_rows

ROWS = [["Nombre", "Nota"], ["Muñoz, Íñigo", "7,5"], [" Pérez, Ana", "007"]]


def rows_of(tmp_path, data):
    path = tmp_path / "lista.csv"
    path.write_bytes(data)
    return read_rows(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("separator", "quote"), [(",", '"'), (";", ""), (";", '"'), ("\t", "")])
def test_the_same_table_however_it_is_saved(tmp_path, encoding, newline, separator, quote):
    text = "".join(separator.join(quote + c + quote for c in row) + newline for row in ROWS)
    assert rows_of(tmp_path, text.encode(encoding)) == ROWS


def test_a_declared_separator_and_empty_rows_keep_row_numbers(tmp_path):
    assert rows_of(tmp_path, b"sep=|\r\na|b,c\r\n\r\nd|e") == [[], ["a", "b,c"], [], ["d", "e"]]


def test_a_long_cell_of_several_lines_is_unchanged(tmp_path):
    comment = "uno; dos\r\n" * 20_000
    assert rows_of(tmp_path, f'a,b\n1,"{comment}"\n'.encode())[1] == ["1", comment]


def test_a_workbook_gives_its_first_visible_sheet_with_whole_numbers(tmp_path):
    book = openpyxl.Workbook()
    hidden = book.create_sheet()
    hidden.append(["oculta"])
    hidden.sheet_state = "hidden"
    sheet = book.create_sheet()
    for row in (["Título"], [], ["Muñoz", 20251234.0, 7.5]):
        sheet.append(row)
    book.save(tmp_path / "lista.xlsx")
    assert read_rows(tmp_path / "lista.xlsx") == [
        ["Título", "", ""],
        ["", "", ""],
        ["Muñoz", "20251234", "7.5"],
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "vacío"),
        (b";;\n", "vacío"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xls antiguo"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04roto", "dañado"),
        (b'a,b\n1,2\n"3,4\n5,6\n', "comillas mal cerradas en la fila 3"),
        (b'a\n"b\nc\n', "comillas mal cerradas en la fila 2"),
        (b"a\n" * 50_001, "50000 filas"),
    ],
    ids=range(8),
)
def test_what_is_not_a_table_is_refused_by_name(tmp_path, data, cause):
    with pytest.raises(CourseError, match=f"lista.csv.*{cause}"):
        rows_of(tmp_path, data)


@pytest.mark.parametrize("limit", ["MAX_TABLE_BYTES", "MAX_WORKBOOK_BYTES"])
def test_size_limits(tmp_path, monkeypatch, limit):
    openpyxl.Workbook().save(tmp_path / "lista.xlsx")
    monkeypatch.setattr(tables, limit, 100)
    with pytest.raises(CourseError, match="límite"):
        read_rows(tmp_path / "lista.xlsx")


def test_a_missing_file(tmp_path):
    with pytest.raises(CourseError, match="No existe"):
        read_rows(tmp_path / "lista.csv")


def test_fold():
    assert fold(unicodedata.normalize("NFD", " ÍÑIGO\u00a0 Pérez\u200b")) == "inigoperez"
