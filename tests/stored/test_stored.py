"""What users stored with an earlier release still opens whole."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from autograder.aula.folder import Aula
from autograder.aula.migration import backup_of
from autograder.model.remarks import Kind, remark
from autograder.model.template import grade_id
from tests.helpers.marking import UNITS, template
from tests.helpers.running import curso, report, rows

HERE = Path(__file__).parent


def test_released_ids_are_still_there():
    cells = [(unit, cell) for unit in UNITS for cell in template(unit).cells]
    released = (HERE / "ids-1.txt").read_text(encoding="utf-8").splitlines()
    assert set(released) <= {f"{unit} {cell['id']}" for unit, cell in cells}
    assert all(grade_id(cell) in ("", cell["id"]) for _, cell in cells)


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_aula_exports_and_regrades(tmp_path, version):
    aula = tmp_path / "aula"
    shutil.unpack_archive(HERE / f"aula-{version}.zip", aula)
    again = shutil.copytree(aula / "submitted" / "inventada-1" / "04-pca", tmp_path / "entregas")
    for command in (["exportar"], ["calificar", "04", again]):
        curso(*command, "--aula", aula)
        marks = [(row["estado"], row["nota"]) for row in rows(aula).values()]
        dealt = [("pendiente", "")] * (version == 2)
        assert marks == [*dealt, ("calificada", "8.5"), ("ilegible", ""), ("sin_entrega", "")]
        assert "Añade σ₂." in report(aula, "inventada-1")
    if version == 1:
        assert "registros/04-pca/inventada-1.json" in ZipFile(aula / backup_of(1)).namelist()
    else:  # an earlier answer comes back with its mark
        (earlier,) = aula.glob("anteriores/inventada-1/04-pca/*/*.ipynb")
        curso("calificar", "04", earlier, "--estudiante", "uno@example.edu", "--aula", aula)
        assert rows(aula)["inventada-1"]["nota"] == "9.3"


@pytest.mark.slow
def test_a_stored_file_of_marks_imports(tmp_path):
    """Downloaded from the page that the stored aula dealt to an assistant."""
    aula = tmp_path / "aula"
    shutil.unpack_archive(HERE / "aula-2.zip", aula)
    said = curso("importar", HERE / "notas-1.json", "--aula", aula).stdout
    assert "Olga, 04-pca: nuevas, 1;" in said and rows(aula)["Cuarta Inventada"]["nota"] == "9.7"
    assert "Falta estandarizar." in report(aula, "Cuarta Inventada")


@pytest.mark.slow
def test_a_stored_aula_of_format_3_keeps_its_reviews_and_its_way_back(tmp_path):
    """Three handed in through the exchange; two then sent a blank notebook, and one was settled."""
    aula = tmp_path / "aula"
    shutil.unpack_archive(HERE / "aula-3.zip", aula)
    for command in (["exportar", "04", "--nbgrader"], ["calificar", "04"]):
        curso(*command, cwd=tmp_path)
        marks = [(row["estado"], row["nota"]) for row in rows(aula).values()]
        assert marks == [
            ("calificada", "8.5"),
            ("calificada", "9"),
            ("revisar", "9"),
            ("sin_entrega", ""),
        ]
        assert "Añade σ₂." in report(aula, "inventada-1")
        with Aula(aula).book("04-pca") as book:
            failures = book.record("inventada-1").findings.failures
        assert failures["centrar-prueba"].mistake_id == "eje-equivocado"
    secrets = sorted(path.read_text() for path in tmp_path.glob("feedback/*/04-pca/*secret.txt"))
    assert secrets == ["secreto-de-inventada-1", "secreto-de-inventada-2"]


@pytest.mark.parametrize(
    ("sentence", "today"),
    [
        ("No figura en la lista de clase.", remark(Kind.NOT_LISTED)),
        (
            "centrar necesita la instrucción «import x», que falla (OSError).",
            remark(Kind.NEEDS_STATEMENT, "centrar", "import x"),
        ),
        ("«b.zip» no es un zip o está dañado o incompleto.", remark(Kind.ZIP_NOT_OPENED, "b.zip")),
        ("Algo que ya no se dice.", remark(Kind.EARLIER, "Algo que ya no se dice.")),
    ],
)
def test_a_review_settled_in_format_2_is_the_one_that_is_given_today(tmp_path, sentence, today):
    aula = Aula(tmp_path)
    shutil.unpack_archive(HERE / "aula-2.zip", tmp_path)
    with closing(sqlite3.connect(aula.gradebook)) as db, db:
        db.execute(
            "UPDATE curso_record SET json = json_set(json, '$.settled', json_array(:said), "
            "'$.findings.review', json_array(:said))",
            {"said": sentence},
        )
    old = aula.gradebook.read_bytes()
    for _ in ("as it was stored", "restored into the migrated aula"):
        aula.require()
        with aula.book("04-pca") as book:
            record = book.record("inventada-1")
            assert record.settled == [today] and not record.reasons(book.template)
        assert str(record.findings.review[0]) == sentence
        aula.gradebook.write_bytes(old)
