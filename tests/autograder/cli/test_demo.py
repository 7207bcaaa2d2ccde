import pytest

from tests.autograder.export.invented import read_csv
from tests.helpers.running import curso, report, rows


@pytest.mark.slow
def test_the_demo_shows_a_term_can_be_repeated_and_leads_to_a_new_year(tmp_path):
    aula = tmp_path / "aula-demo"
    curso("demo", cwd=tmp_path)
    units = ("01-svd", "03-eckart-young", "04-pca", "parcial")
    states = {row["estado"] for unit in units for row in rows(aula, unit).values()}
    assert states == {"calificada", "pendiente", "sin_entrega"}
    assert "ya lo tuviste en 01-svd y en 03" in report(aula, "inventada02@example.edu")
    following = (aula / "resultados" / "seguimiento.html").read_text(encoding="utf-8")
    for reason in ("Ha dejado de entregar", "Va a menos", "Repite un error"):
        assert reason in following
    finals = read_csv(aula / "resultados" / "notas-finales.csv")
    assert {"9.8", "NP", ""} < {row["nota_final"] for row in finals}
    curso("demo", cwd=tmp_path)
    assert read_csv(aula / "resultados" / "notas-finales.csv") == finals

    (tmp_path / "revisión.csv").write_text("Nombre;Nota\nInventada 01;19,5\n", encoding="utf-8")
    said = curso("notas", "Final", "revisión.csv", "--sobre", "20", "--aula", aula, cwd=tmp_path)
    assert "de 9,5 a 19,5 sobre 20" in said.stdout and "aprueban" in said.stdout
    assert "= 9,9. En el acta" in curso("historial", "Inventada", "01", "--aula", aula).stdout

    curso("renovar", tmp_path / "aula", "--aula", aula)
    handed_in = aula / "entregas" / "04-pca" / "inventada01@example.edu.ipynb"
    curso("calificar", "04", handed_in, cwd=tmp_path)
    assert len(rows(tmp_path / "aula")) == 1
    assert "Aún no hay notas de: parcial, final" in curso("exportar", cwd=tmp_path).stdout
