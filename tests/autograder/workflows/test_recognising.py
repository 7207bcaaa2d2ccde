"""Telling what each file is, and which files go together."""

import json

import pytest

from autograder.aula.folder import Aula
from autograder.base.files import zipped
from autograder.workflows.brought_files import downloads_in
from autograder.workflows.recognising import FileKind, recognise
from tests.helpers import lab_exam
from tests.helpers.classroom import notebook, save
from tests.helpers.marking import COURSE, UNITS
from tests.helpers.moodle_week import download


def recognised(*paths):
    return recognise(paths, COURSE, Aula(paths[0].parent / "aula"))


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("escaped", [True, False])
def test_a_notebook_is_known_by_its_content_whatever_its_name(tmp_path, unit, escaped):
    content = json.dumps(notebook(unit, {}), ensure_ascii=escaped).encode()
    (file,) = recognised(save(tmp_path / "01-svd-ejercicios.ipynb", content))
    assert (file.kind, file.unit) == (FileKind.NOTEBOOK, unit)


def test_most_notebooks_decide_and_a_tie_is_left_to_the_lecturer(tmp_path):
    def zip_of(name, *units):
        files = {f"{n}/a.ipynb": json.dumps(notebook(u, {})).encode() for n, u in enumerate(units)}
        return save(tmp_path / name, zipped(files))

    clear, tied = recognised(zip_of("a.zip", *UNITS[:2], UNITS[1]), zip_of("b.zip", *UNITS[:2]))
    assert (clear.unit, clear.count, tied.unit) == (UNITS[1], 3, None)


def test_an_exam_is_known_by_its_copies_codes(tmp_path):
    exam = lab_exam.deal(tmp_path, names=["Ana Prueba"], spares=0).exam
    save(tmp_path / "recogido" / "x.ipynb", lab_exam.sat(exam, exam.copies[0]))
    (folder,) = recognised(tmp_path / "recogido")
    assert (folder.kind, folder.unit) == (FileKind.HAND_INS, "parcial")


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("libro.csv", b"Student,ID,Section\nAna,1,A", FileKind.CANVAS_GRADEBOOK),
        ("LISTA.CSV", b"Nombre;Correo\nAna;ana@example.edu", FileKind.TABLE),
        ("notas-Ana.json", b"{}", FileKind.ASSISTANT_MARKS),
        ("respuesta.pdf", b"%PDF", FileKind.OTHER),
        ("gastos.csv", b"mes,euros\nenero,3", FileKind.UNUSABLE),
        ("cortado.zip", b"PK\x03\x04", FileKind.UNUSABLE),
        ("fotos.zip", zipped({"a.png": b"x"}), FileKind.UNUSABLE),
        ("04-pca-moodle-calificaciones.csv", b"Nombre\nAna", FileKind.UNUSABLE),
    ],
)
def test_other_files(tmp_path, name, content, kind):
    (file,) = recognised(save(tmp_path / name, content))
    assert file.kind is kind
    assert (name in str(file.problem)) == (kind is FileKind.UNUSABLE)


def test_each_zip_takes_its_own_sheet_even_if_downloaded_twice(tmp_path):
    (zip_7, sheet_7), (zip_8, sheet_8) = download(tmp_path, 7), download(tmp_path, 8)
    sheet_8 = sheet_8.rename(sheet_8.with_stem(f"{sheet_8.stem} (1)"))
    downloads = downloads_in(recognised(zip_7, zip_8, sheet_8, sheet_7))
    pairs = [(*one.paths, *(file.path for file in one.class_lists)) for one in downloads]
    assert pairs == [(zip_7, sheet_7), (zip_8, sheet_8)]
