"""Downloads from a campus, through the real commands."""

import json
import stat
import zipfile

import pytest

from tests.helpers.classroom import save
from tests.helpers.damage import NAME, QUESTION, UNIT, WRONG_CENTRAR, solved
from tests.helpers.running import curso, mark, rows

pytestmark = pytest.mark.slow

RIGHT, ONE_WRONG = json.dumps(solved()), json.dumps(solved(centrar=WRONG_CENTRAR))


def download(path, entries):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def test_canvas_with_namesakes_from_the_zip_to_the_gradebook(tmp_path):
    book = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Práctica 04-pca (9021)\n"
        "Points Possible,,,,,20\n"
        '"Inventada, Ana",1042,A1,ana1,A,\n"Inventada, Ana",1043,A2,ana2,A,\n'
        '"=Inventado(1), Blas",1044,A3,blas,A,\n'
    )
    save(tmp_path / "libro.csv", book.encode())
    entries = {
        f"inventadaana_1042_88311_{NAME}": RIGHT,
        f"inventadaana_1043_88312_{NAME}": ONE_WRONG,
    }
    download(tmp_path / "canvas.zip", entries)
    curso("calificar", "04", "canvas.zip", "--lista", "libro.csv", cwd=tmp_path)
    assert not any(row["nombre"].startswith("=") for row in rows(tmp_path / "aula").values())
    curso("exportar", "--canvas", "libro.csv", cwd=tmp_path)
    filled = (tmp_path / "aula" / "resultados" / "canvas-calificaciones.csv").read_text("utf-8-sig")
    assert [line.rpartition(",")[2] for line in filled.splitlines()[-2:]] == ["18", "16"]
    assert "Blas" not in filled  # he has no mark, and a blank would erase Canvas's


def test_a_canvas_group_reaches_its_members_once_a_list_names_them(tmp_path):
    download(tmp_path / "canvas.zip", {f"equipo3_1042_88311_{NAME}": RIGHT})
    curso("calificar", "04", "canvas.zip", cwd=tmp_path)
    (row,) = rows(tmp_path / "aula").values()
    assert row["estado"] == "revisar" and "«Grupo»" in row["observaciones"]
    mark(tmp_path / "aula", row["estudiante"], QUESTION, 0.5)
    people = "name,canvas_user_id,group_name\nAna,1042.0,Equipo 3\nBlas,1043,Equipo 3\nEva,1044,B"
    save(tmp_path / "grupos.csv", people.encode())
    curso("calificar", "04", "canvas.zip", "--lista", "grupos.csv", cwd=tmp_path)
    marks = {
        row["nombre"]: (row["estado"], row["nota"]) for row in rows(tmp_path / "aula").values()
    }
    final = ("calificada", "9.5")
    assert marks == {"Ana": final, "Blas": final, "Eva": ("sin_entrega", "")}
    book = "Student,ID,Section,04-pca (9)\nPoints Possible,,,10\nAna,1042.0,A,\nBlas,1043.0,A,"
    curso("exportar", "--canvas", save(tmp_path / "libro.csv", book.encode()), cwd=tmp_path)
    filled = (tmp_path / "aula" / "resultados" / "canvas-calificaciones.csv").read_text("utf-8-sig")
    assert filled.splitlines()[-2:] == ["Ana,1042,A,9.5", "Blas,1043,A,9.5"]


def test_blackboard_lateness_follows_the_deadline_when_it_moves(tmp_path):
    entries = {f"Practica_ana_attempt_2027-04-13-00-30-00_{NAME}": RIGHT}
    curso("calificar", "04", download(tmp_path / "blackboard.zip", entries), cwd=tmp_path)
    assert rows(tmp_path / "aula")["ana"]["nota"] == "9"
    for deadline, grade in (("2027-04-12", "8.1"), ("2027-04-13", "9")):
        settings = (
            f'zona_horaria = "America/Lima"\npenalizacion_por_dia = 10\nplazo.4 = "{deadline}"'
        )
        save(tmp_path / "aula" / "ajustes.toml", settings.encode())
        curso("exportar", UNIT, cwd=tmp_path)
        assert rows(tmp_path / "aula")["ana"]["nota"] == grade


def test_a_zip_cannot_write_or_read_outside_the_aula(tmp_path):
    work = tmp_path / "a" / "¿grupo 50%41?"
    secret = save(work / "ajeno.ipynb", solved())
    link = zipfile.ZipInfo(f"enlace/{NAME}")
    link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
    entries = {f"ana/{NAME}": RIGHT, link: str(secret), "ana/../../../../../fuera.txt": "x"}
    download(work / "entregas.zip", entries | {f"{tmp_path}/absoluta.txt": "x"})
    before = set(tmp_path.rglob("*"))
    curso("calificar", "04", "entregas.zip", cwd=work)
    assert all(path.is_relative_to(work / "aula") for path in set(tmp_path.rglob("*")) - before)
    table = rows(work / "aula")
    assert (table["ana"]["total"], table["enlace"]["estado"]) == ("9", "ilegible")
