import os
from dataclasses import replace
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from autograder.base.errors import CourseError
from autograder.export.unit import write_unit
from autograder.model.settings import Settings
from autograder.model.students import Handin
from tests.autograder.export.invented import (
    LINKS,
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


def write(results, settings, folder, earlier=None):
    return write_unit(results, settings, folder, LINKS, earlier or {})


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def words(tag):
    return " ".join(tag.get_text(" ").split())


def test_the_table_for_programs(tmp_path):
    summary = write(CLASS, Settings(), tmp_path)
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
    write(CLASS, Settings(), tmp_path)
    rows = list(load_workbook(tmp_path / "notas.xlsx").active.values)
    assert list(rows[0]) == list(read_csv(tmp_path / "notas.csv")[0])
    assert [row[9] for row in rows[1:]] == [5.5, None, 10, None, None]


def test_each_report_says_how_its_mark_stands(tmp_path):
    write(CLASS, Settings(), tmp_path)
    reports = {path.stem: page(path) for path in tmp_path.glob("*/*.html")}
    assert sorted(reports) == ["e01", "e02", "e03", "e04"]
    assert words(reports["e01"].select_one(".grade")) == "5,5 sobre 10"
    for text in ("Mi respuesta, señor", WRONG_AXIS.text, "¿Y σ₁?"):
        assert text in reports["e01"].get_text()
    assert "Nota pendiente" in words(reports["e02"])
    assert "Nota provisional" in words(reports["e03"])
    assert "El archivo es un PDF" in words(reports["e04"])


def test_the_class_page(tmp_path):
    write(CLASS, Settings(), tmp_path)
    overview = page(tmp_path / "clase.html")
    text = words(overview)
    assert "media por filas centrar, proyectar sección 4.2 2 (67 %)" in text
    assert "Centrar los datos 1 2 33 % 0,67 / 2" in text
    assert "puntos automáticos Media 6 y mediana 6 , sobre 8" in text
    assert "suelto.txt" in text
    links = [link["href"] for link in overview.select(".people a")]
    assert links == ["retenidos/e03.html", "informes/e04.html"]


def test_the_distribution_counts_the_top_mark_in_the_last_bin(tmp_path):
    results = unit(graded(student(1)), graded(student(2), (0, 0, 0, 0)))
    write(results, Settings(lowest=1, highest=7), tmp_path)
    bars = page(tmp_path / "clase.html").select(".histogram span")
    assert [bar.text for bar in bars] == ["1", "", "", "", "", "1"]


@pytest.mark.parametrize("rows", [(), (absent(student(1)),), (unreadable(student(1)),)])
def test_a_class_with_nothing_graded(tmp_path, rows):
    write(unit(*rows), Settings(), tmp_path)
    assert len(read_csv(tmp_path / "notas.csv")) == len(rows)
    assert page(tmp_path / "clase.html").select(".histogram") == []


def test_names_and_answers_stay_text(tmp_path):
    text = "=1+1<script>alert(1)</script>"
    row = graded(student(1, name=text), answer=text, comment=text, review=(text + "\x00\ud800",))
    write(unit(row, strays=(text,)), Settings(), tmp_path)
    (line,) = read_csv(tmp_path / "notas.csv")
    assert (line["nombre"], line["observaciones"][:2]) == ("'" + text, "'=")
    cell = load_workbook(tmp_path / "notas.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == (text, "s")
    for path in ("clase.html", "retenidos/e01.html"):
        assert page(tmp_path / path).select("script, link, [src]") == []
        assert text in page(tmp_path / path).get_text()


def test_the_feedback_zip_and_what_goes_stale(tmp_path):
    results = unit(
        graded(student(1, name=".Ana_Ñ/..", handin=Handin("4711"))),
        graded(student(2)),
        absent(student(3, handin=Handin("4713"))),
    )
    write(results, Settings(), tmp_path)
    with ZipFile(tmp_path / "moodle-informes.zip") as archive:
        (entry,) = archive.namelist()
        assert entry == "Ana Ñ_4711_assignsubmission_file_/informe-04-pca.html"
        assert archive.read(entry) == (tmp_path / "informes/e01.html").read_bytes()
    write(unit(graded(student(2))), Settings(), tmp_path)
    assert [path.name for path in (tmp_path / "informes").iterdir()] == ["e02.html"]
    assert not (tmp_path / "moodle-informes.zip").exists()


def zipped_reports(folder):
    with ZipFile(folder / "moodle-informes.zip") as archive:
        return {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}


def test_nothing_for_the_instructor_and_no_row_in_review_goes_out(tmp_path):
    private = {"notes": ("SECRETO",), "change": "SECRETO", "past_comments": ("SECRETO",)}
    results = unit(
        graded(student(1, handin=Handin("1")), **private),
        graded(student(2, handin=Handin("2")), review=("SECRETO",)),
        replace(unreadable(student(3, handin=Handin("3"))), **private),
    )
    assert write(results, Settings(), tmp_path).held_back == 1
    assert sorted(zipped_reports(tmp_path)) == ["1", "3"]
    assert sorted(path.stem for path in (tmp_path / "informes").iterdir()) == ["e01", "e03"]
    assert not [path for path in tmp_path.glob("*/*.html") if "SECRETO" in page(path).text]


@pytest.mark.parametrize("second", [{}, {"review": ("Duda",)}, {"comment": "Solo para ti"}])
def test_a_groups_report_is_the_groups_and_goes_only_if_it_suits_all(tmp_path, second):
    handin, wrong = Handin(moodle_group_id="7"), (0, 4, 2, 2)
    results = unit(
        graded(student(1, handin=handin), wrong, team="Equipo 3"),
        graded(student(2, handin=handin), wrong, team="Equipo 3", **second),
        graded(student(3, handin=Handin("3"))),
    )
    written = write(results, Settings(), tmp_path, {"e01": {WRONG_AXIS.mistake_id: ["01-svd"]}})
    report = zipped_reports(tmp_path).get("7", "")
    assert ("Equipo 3: Estudiante Inventada 01, Estudiante Inventada 02" in report) == (not second)
    assert len(written.group_reports_differ) == (2 if second else 0)
    assert "ha vuelto" not in report


def test_namesakes_can_be_told_apart(tmp_path):
    rows = graded(student(1, name="Eva Ruiz")), absent(student(2, name="Eva Ruíz", email=""))
    write(unit(*rows), Settings(), tmp_path)
    text = words(page(tmp_path / "clase.html"))
    assert "Eva Ruiz (e01@example.edu)" in text and "Eva Ruíz (e02)" in text


def test_an_unreadable_hand_in_that_was_marked_by_hand(tmp_path):
    row = graded(student(1), answer="", readable=False, file_notes=("No se puede calificar.",))
    write(unit(row), Settings(), tmp_path)
    text = words(page(tmp_path / "informes/e01.html"))
    assert "corregido a mano" in text and "No se puede calificar" not in text


def test_a_file_that_excel_holds_open(tmp_path, monkeypatch):
    def refuse(source, target):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(CourseError, match="notas.xlsx.*Excel"):
        write(CLASS, Settings(), tmp_path)
    assert list(tmp_path.iterdir()) == []
