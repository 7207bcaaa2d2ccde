import os
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from autograder.base.errors import CourseError
from autograder.export.unit import write_unit
from autograder.model.settings import Settings
from autograder.model.students import Handin
from tests.autograder.export.invented import (
    WRONG_AXIS,
    absent,
    graded,
    read_csv,
    student,
    unit,
    unreadable,
)

CLASS = unit(
    graded(student(1), (0, 4, 0, 1.5), comment="¿Y σ₁?", answer="Mi respuesta, señor"),
    graded(student(2), (0, 4, 2, None)),
    graded(student(3), review=("Hay dos intentos",)),
    unreadable(student(4)),
    absent(student(5)),
    strays=("suelto.txt",),
)


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def words(tag):
    return " ".join(tag.get_text(" ").split())


def test_the_table_for_programs(tmp_path):
    summary = write_unit(CLASS, Settings(), tmp_path)
    assert (tmp_path / "notas.csv").read_text(encoding="utf-8").splitlines() == [
        "estudiante,nombre,estado,centrar,ajustar_pca,proyectar,interpretacion,"
        "total,maximo,nota,observaciones,grupo",
        "e01,Estudiante Inventada 01,calificada,0,4,0,1.5,5.5,10,5.5,,",
        "e02,Estudiante Inventada 02,pendiente,0,4,2,,6,10,,Falta puntuar: interpretacion.,",
        "e03,Estudiante Inventada 03,revisar,2,4,2,2,10,10,10,Hay dos intentos.,",
        "e04,Estudiante Inventada 04,ilegible,,,,,,10,,El archivo es un PDF.,",
        "e05,Estudiante Inventada 05,sin_entrega,,,,,,10,,,",
    ]
    assert (summary.pending, summary.missing) == (2, 2)
    assert all(path.exists() for path in summary.files)


def test_the_workbook_holds_numbers_and_empty_cells(tmp_path):
    write_unit(CLASS, Settings(), tmp_path)
    rows = list(load_workbook(tmp_path / "notas.xlsx").active.values)
    assert list(rows[0]) == list(read_csv(tmp_path / "notas.csv")[0])
    assert [row[9] for row in rows[1:]] == [5.5, None, 10, None, None]


def test_each_report_says_how_its_mark_stands(tmp_path):
    write_unit(CLASS, Settings(), tmp_path)
    reports = {path.stem: page(path) for path in (tmp_path / "informes").iterdir()}
    assert sorted(reports) == ["e01", "e02", "e03", "e04"]
    assert words(reports["e01"].select_one(".grade")) == "5,5 sobre 10"
    for text in ("Mi respuesta, señor", WRONG_AXIS.text, "¿Y σ₁?"):
        assert text in reports["e01"].get_text()
    assert "Nota pendiente" in words(reports["e02"])
    assert "Nota provisional" in words(reports["e03"])
    assert "El archivo es un PDF" in words(reports["e04"])


def test_the_class_page(tmp_path):
    write_unit(CLASS, Settings(), tmp_path)
    overview = page(tmp_path / "clase.html")
    text = words(overview)
    assert "media por filas centrar, proyectar sección 4.2 2 (67 %)" in text
    assert "Centrar los datos 1 2 33 % 0,67 / 2" in text
    assert "puntos automáticos Media 6 y mediana 6 , sobre 8" in text
    assert "suelto.txt" in text
    links = [link["href"] for link in overview.select(".people a")]
    assert links == ["informes/e03.html", "informes/e04.html"]


def test_the_distribution_counts_the_top_mark_in_the_last_bin(tmp_path):
    results = unit(graded(student(1)), graded(student(2), (0, 0, 0, 0)))
    write_unit(results, Settings(lowest=1, highest=7), tmp_path)
    bars = page(tmp_path / "clase.html").select(".histogram span")
    assert [bar.text for bar in bars] == ["1", "", "", "", "", "1"]


@pytest.mark.parametrize("rows", [(), (absent(student(1)),), (unreadable(student(1)),)])
def test_a_class_with_nothing_graded(tmp_path, rows):
    write_unit(unit(*rows), Settings(), tmp_path)
    assert len(read_csv(tmp_path / "notas.csv")) == len(rows)
    assert page(tmp_path / "clase.html").select(".histogram") == []


def test_names_and_answers_stay_text(tmp_path):
    text = "=1+1<script>alert(1)</script>"
    row = graded(student(1, name=text), answer=text, comment=text, review=(text + "\x00\ud800",))
    write_unit(unit(row, strays=(text,)), Settings(), tmp_path)
    (line,) = read_csv(tmp_path / "notas.csv")
    assert (line["nombre"], line["observaciones"][:2]) == ("'" + text, "'=")
    cell = load_workbook(tmp_path / "notas.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == (text, "s")
    for path in ("clase.html", "informes/e01.html"):
        assert page(tmp_path / path).select("script, link, [src]") == []
        assert text in page(tmp_path / path).get_text()


def test_the_feedback_zip_and_what_goes_stale(tmp_path):
    results = unit(
        graded(student(1, name=".Ana_Ñ/..", handin=Handin("4711"))),
        graded(student(2)),
        absent(student(3, handin=Handin("4713"))),
    )
    write_unit(results, Settings(), tmp_path)
    with ZipFile(tmp_path / "moodle-informes.zip") as archive:
        (entry,) = archive.namelist()
        assert entry == "Ana Ñ_4711_assignsubmission_file_/informe-04-pca.html"
        assert archive.read(entry) == (tmp_path / "informes/e01.html").read_bytes()
    write_unit(unit(graded(student(2))), Settings(), tmp_path)
    assert [path.name for path in (tmp_path / "informes").iterdir()] == ["e02.html"]
    assert not (tmp_path / "moodle-informes.zip").exists()


def test_a_file_that_excel_holds_open(tmp_path, monkeypatch):
    def refuse(source, target):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(CourseError, match="notas.xlsx.*Excel"):
        write_unit(CLASS, Settings(), tmp_path)
    assert list(tmp_path.iterdir()) == []
