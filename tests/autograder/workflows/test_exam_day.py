"""A lab exam from `curso examen` to its marks."""

import shutil
from pathlib import Path

import pytest

from autograder.base.files import zipped
from tests.helpers.classroom import save
from tests.helpers.lab_exam import NAMES, deal, sat
from tests.helpers.running import curso, report, rows

pytestmark = pytest.mark.slow
ANA, INIGO, LUZ, NOA, RAUL = NAMES
STORED = Path(__file__).parents[2] / "stored"


def marks(aula, exam="parcial"):
    return {name: (row["estado"], row["nota"]) for name, row in rows(aula, exam).items()}


def test_an_exam_sat_in_a_shared_folder(tmp_path):
    dealt = deal(tmp_path, spares=3)
    exam, aula = dealt.exam, tmp_path / "aula"
    ana, inigo, luz, _, _, spare, *_ = exam.copies
    folder = shutil.copytree(dealt.notebooks, tmp_path / "compartida")
    untouched = curso("calificar", "parcial", folder, "--aula", aula, ok=False)
    assert "siguen como se repartieron" in untouched.stderr

    anas = exam.tasks[0].variants[ana.variants["normalizar_tabla"]].solution
    save(folder / f"{ANA}.ipynb", sat(exam, ana))
    save(folder / f"{INIGO}.ipynb", sat(exam, inigo, normalizar_tabla=anas))
    save(folder / f"{LUZ}.ipynb", sat(exam, ana))
    name = {"nombre-y-apellidos": 'NOMBRE = " noa ficticia"'}
    save(folder / "reserva-01.ipynb", sat(exam, spare, **name))
    curso("calificar", "Parcial", folder, "--aula", aula)
    assert marks(aula) == {
        ANA: ("calificada", "10"),
        INIGO: ("calificada", "5"),
        LUZ: ("revisar", "10"),
        NOA: ("calificada", "10"),
        RAUL: ("sin_entrega", ""),
    }
    shown = report(aula, INIGO, "parcial")
    assert all(text in shown for text in ("Tu enunciado", "otra variante", "Se esperaba"))
    assert "divisor =" not in report(aula, NOA, "parcial").partition("Tu respuesta")[0]
    page = (aula / "resultados" / "parcial" / "clase.html").read_text(encoding="utf-8")
    assert f"resuelve «{ana.variants['normalizar_tabla']}»" in page

    save(tmp_path / "suyo.ipynb", sat(exam, luz, operar_capas=None))
    curso("calificar", "parcial", tmp_path / "suyo.ipynb", "--estudiante", LUZ, "--aula", aula)
    assert marks(aula)[LUZ] == ("calificada", "5")
    assert "Cuenta la entrega" in curso("historial", "parcial", LUZ, "--aula", aula).stdout


def test_an_exam_handed_in_through_moodle_with_one_spare_sent_twice(tmp_path):
    exam, aula = deal(tmp_path, "parcial-1", question="¿Por qué?").exam, tmp_path / "aula"
    notebooks = {
        ANA: sat(exam, exam.copies[0], pregunta="Porque sí."),
        INIGO: sat(exam, exam.copies[-1]),
        LUZ: sat(exam, exam.copies[-1], operar_capas=None),
        NOA: sat(exam, exam.copies[-2]),
    }
    download = {
        f"{name}_{number}_assignsubmission_file/examen.ipynb": notebook
        for number, (name, notebook) in enumerate(notebooks.items(), 100)
    }
    save(tmp_path / "entregas.zip", zipped(download))
    for _ in range(2):
        curso("calificar", "Parcial 1", tmp_path / "entregas.zip", "--aula", aula)
        assert marks(aula, "parcial-1") == {
            ANA: ("pendiente", ""),
            INIGO: ("revisar", "8"),
            LUZ: ("revisar", "4"),
            NOA: ("calificada", "8"),
            RAUL: ("sin_entrega", ""),
        }
    assert (aula / "resultados" / "parcial-1" / "moodle-informes.zip").exists()
    curso("exportar", "parcial-1", "--aula", aula)


def test_namesakes_are_cleared_once_the_sheet_says_who_is_who(tmp_path):
    exam, aula = deal(tmp_path, names=[ANA, ANA]).exam, tmp_path / "aula"
    download = {
        f"{ANA}_{100 + number}_assignsubmission_file/examen.ipynb": sat(exam, exam.copies[number])
        for number in (0, 1)
    }
    sheet = ["Identificador,Nombre completo,Dirección de correo,Calificación"]
    sheet += [f"Participante{100 + n},{ANA},persona{n}@ejemplo.test," for n in (0, 1)]
    save(tmp_path / "entregas.zip", zipped(download))
    save(tmp_path / "hoja.csv", "\n".join(sheet).encode())
    for options, state in (([], "revisar"), (["--lista", "hoja.csv"], "calificada")):
        curso("calificar", "parcial", "entregas.zip", *options, cwd=tmp_path)
        assert list(marks(aula).values()) == [(state, "10")] * 2


def test_an_exam_of_format_1_is_graded_as_when_it_was_dealt(tmp_path):
    """Its families are in no course, so all that grades it is what it stored."""
    shutil.unpack_archive(STORED / "examen-1.zip", tmp_path)
    curso("calificar", "antiguo", "entregas", cwd=tmp_path)
    totals = {name: row["total"] for name, row in rows(tmp_path / "aula", "antiguo").items()}
    assert totals == {ANA: "8", INIGO: "7.2", LUZ: "8", NOA: "4", RAUL: ""}


def test_namesakes_are_told_apart_by_their_copies(tmp_path):
    lists = [
        save(tmp_path / f"{group}.csv", f"Nombre,Apellidos,Grupo\nEva,Sol,{group}".encode())
        for group in "AB"
    ]
    exam = deal(tmp_path, class_lists=lists, spares=0).exam
    first, second = exam.copies
    save(tmp_path / "compartida" / f"{first.file}.ipynb", sat(exam, first))
    save(tmp_path / "compartida" / f"{second.file}.ipynb", sat(exam, second, operar_capas=None))
    curso("calificar", "parcial", "compartida", cwd=tmp_path)
    assert marks(tmp_path / "aula") == {
        first.student: ("calificada", "10"),
        second.student: ("calificada", "5"),
    }
