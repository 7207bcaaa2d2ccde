"""A student's notebooks outlive any zip, and take in corrections."""

import json

import pytest

from tests.helpers.classroom import save
from tests.helpers.damage import CENTRAR, NAME, UNIT, after, cell, edited, position
from tests.helpers.marking import COURSE
from tutor_svd import cuadernos


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cuadernos, "_LIBRARY", tmp_path / "tutor_svd")
    return tmp_path


def released():
    return json.loads(COURSE.assignment(UNIT).read_bytes())


def extract(folder, notebook, packed_on="2027-02-01"):
    notebook["metadata"]["curso_svd_fecha"] = packed_on
    save(folder / "tutor_svd" / "originales" / UNIT / NAME, notebook)


@pytest.mark.parametrize("from_an_older_zip", [False, True])
def test_a_correction_is_announced_and_keeps_the_answers(folder, capsys, from_an_older_zip):
    extract(folder, released())
    cuadernos.preparar()
    path = folder / UNIT / NAME
    own = released() if from_an_older_zip else json.loads(path.read_bytes())
    after(edited(own, "centrar", source=CENTRAR), "centrar", "mio = 1")
    work = save(path, own).read_bytes()
    capsys.readouterr()
    cuadernos.avisar(folder / UNIT)
    cuadernos.preparar()
    assert capsys.readouterr().out == "Tus cuadernos están al día.\n" and path.read_bytes() == work

    corrected = edited(released(), "centrar-enunciado", source="## 1. Centrar ★\n\nAhora sí.")
    edited(corrected, "centrar", source="def centrar(X):  # otra plantilla\n    ...")
    extract(folder, after(corrected, "proyectar", cell("Nueva.", "markdown") | {"id": "nueva"}))
    cuadernos.avisar(folder / UNIT)
    assert "Hay una corrección" in capsys.readouterr().out
    cuadernos.preparar()
    assert "  - 1. Centrar\n" in capsys.readouterr().out
    merged = json.loads(path.read_bytes())
    at = position(merged, "centrar-enunciado")
    sources = [each["source"] for each in merged["cells"]]
    assert sources[at : at + 3] == ["## 1. Centrar ★\n\nAhora sí.", CENTRAR, "mio = 1"]
    assert sources[position(merged, "proyectar") + 1] == "Nueva."
    assert [backup.read_bytes() for backup in (folder / "copias").iterdir()] == [work]
    cuadernos.avisar(folder / UNIT)
    assert capsys.readouterr().out == ""


def test_words_typed_into_a_corrected_statement_stay(folder):
    extract(folder, released())
    cuadernos.preparar()
    path = folder / UNIT / NAME
    save(path, edited(json.loads(path.read_bytes()), "centrar-enunciado", source="Mis notas."))
    extract(folder, edited(released(), "centrar-enunciado", source="Corregido."))
    cuadernos.preparar()
    text = path.read_text(encoding="utf-8")
    assert text.index("Corregido.") < text.index("Mis notas.")


def test_an_older_zip_undoes_no_correction(folder, capsys):
    extract(folder, edited(released(), "centrar-enunciado", source="Corregido."))
    cuadernos.preparar()
    work = (folder / UNIT / NAME).read_bytes()
    extract(folder, released(), packed_on="2027-01-01")
    capsys.readouterr()
    cuadernos.avisar(folder / UNIT)
    cuadernos.preparar()
    assert capsys.readouterr().out.count("un zip más antiguo") == 2
    assert (folder / UNIT / NAME).read_bytes() == work


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"source": "def', b'{"cells": []}', b"\0\0"])
def test_an_empty_or_cut_notebook_is_made_again(folder, capsys, content):
    extract(folder, released())
    path = save(folder / UNIT / NAME, content)
    cuadernos.preparar()
    assert "vacío o dañado" in capsys.readouterr().out
    assert json.loads(path.read_bytes())["cells"] == released()["cells"]
    assert [backup.read_bytes() for backup in (folder / "copias").iterdir()] == [content]


def test_some_other_file_under_a_notebooks_name_is_named_and_left(folder, capsys):
    extract(folder, released())
    path = save(folder / UNIT / NAME, b"def centrar(X): ...")
    cuadernos.preparar()
    assert "no es un cuaderno" in capsys.readouterr().out
    assert path.read_bytes() == b"def centrar(X): ..."


def test_deleted_cells_come_back_but_no_stub_below_an_answer_of_the_students(folder, capsys):
    extract(folder, released())
    cuadernos.preparar()
    own = json.loads((folder / UNIT / NAME).read_bytes())
    own["cells"][position(own, "centrar") :] = [cell(CENTRAR) | {"id": "mia"}]
    save(folder / UNIT / NAME, own)
    cuadernos.preparar()
    assert "Repuestas las celdas" in capsys.readouterr().out
    ids = [each["id"] for each in json.loads((folder / UNIT / NAME).read_bytes())["cells"]]
    assert ids == [each["id"] if each["id"] != "centrar" else "mia" for each in released()["cells"]]


def test_a_link_to_a_unit_not_yet_received_says_so_until_it_arrives(folder):
    extract(folder, released())
    cuadernos.preparar()
    (notice,) = folder.glob("05-*/*-leccion.ipynb")
    assert "Aún no tienes" in json.loads(notice.read_bytes())["cells"][0]["source"]
    lesson = json.loads((COURSE.released / notice.relative_to(folder)).read_bytes())
    save(folder / "tutor_svd" / "originales" / notice.relative_to(folder), lesson)
    cuadernos.preparar()
    assert json.loads(notice.read_bytes())["cells"] == lesson["cells"]
    assert not (folder / "copias").exists()


def test_what_the_last_zip_did_not_bring_goes_to_the_backups_but_for_other_units(folder, capsys):
    stay = ["nuevo.py", "unidades/u04_pca/a.py", "unidades/u01_svd/a.py"]
    leave = ["mio.py", "unidades/u04_pca/viejo.py"]
    for name in stay + leave:
        save(folder / "tutor_svd" / name, name.encode())
    save(folder / "tutor_svd" / "archivos.txt", "\n".join(stay[:2]).encode())
    cuadernos.preparar()
    assert "mio.py" in capsys.readouterr().out
    for place, names in (("tutor_svd", stay), ("copias", leave)):
        assert {path.read_text("utf-8") for path in (folder / place).rglob("*.py")} == set(names)
