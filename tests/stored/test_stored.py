"""What users stored with an earlier release still opens whole."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from autograder.aula.migration import backup_of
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
