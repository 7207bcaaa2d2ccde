"""Moodle's downloads as a running 4.5 writes them, through the real commands."""

import csv
import json
import zipfile

import pytest

from tests.helpers.classroom import notebook, save
from tests.helpers.damage import NAME, QUESTION, UNIT, WRONG_CENTRAR, solved
from tests.helpers.running import curso, mark, rows

pytestmark = pytest.mark.slow

ON_TIME = "domingo, 20 de diciembre de 2026, 22:59"
LATE = "martes, 22 de diciembre de 2026, 11:59"
EXTENDED = "Enviado - Plazo ampliado hasta: viernes, 25 de diciembre de 2026, 23:59 -  - "
SETTINGS = 'zona_horaria = "Europe/Madrid"\npenalizacion_por_dia = 10\nplazo.04 = "2026-12-20"\n'


def download(path, notebooks):
    with zipfile.ZipFile(path, "w") as archive:
        for folder, content in notebooks.items():
            archive.writestr(f"{folder}_assignsubmission_file/{NAME}", json.dumps(content))
    return path


def sheet(path, *people):
    """Each is a number, a name and the cells that differ from those of a punctual student."""
    lines = [
        {
            "Identificador": f"Participante{number}",
            "Nombre completo": name,
            "Dirección de correo": f"{name.split()[0].lower()}@example.edu",
            "Estado": "Enviado para calificar -  - ",
            "Fecha de entrega": "domingo, 20 de diciembre de 2026, 23:59",
            "Grupo": "",
            "Calificación": "",
            "Calificación máxima": "10,00",
            "Última modificación (entrega)": ON_TIME,
            "Última modificación (calificación)": "-",
            "Comentarios de retroalimentación": "",
        }
        | cells
        for number, name, cells in people
    ]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)
    return path


def uploaded(folder, column="Calificación"):
    path = folder / "aula" / "resultados" / UNIT / "moodle-calificaciones.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [line[column] for line in csv.DictReader(file)]


def test_extensions_absences_zeros_and_stale_uploads(tmp_path):
    late = {"Última modificación (entrega)": LATE}
    people = [
        (1, "Tarde Inventada", late),
        (2, "Prórroga Inventada", late | {"Estado": EXTENDED}),
        (
            3,
            "Excepción Inventada",
            late | {"Fecha de entrega": "miércoles, 23 de diciembre de 2026, 23:59"},
        ),
        (4, "Cero Inventado", {}),
        (5, "Nadie Inventado", {"Última modificación (entrega)": "-"}),
    ]
    handed_in = {f"{name}_{number}": solved() for number, name, _ in people[:3]}
    download(tmp_path / "e.zip", handed_in | {"Cero Inventado_4": notebook(UNIT, {})})
    curso("calificar", "04", "e.zip", "--lista", sheet(tmp_path / "h.csv", *people), cwd=tmp_path)
    by_mail = save(tmp_path / NAME, solved() | {"nbformat_minor": 4})  # it is no less late
    curso("calificar", "04", by_mail, "--estudiante", "tarde@example.edu", cwd=tmp_path)
    save(
        tmp_path / "aula" / "ajustes.toml", f"{SETTINGS}sin_entrega_es_nota_minima = true".encode()
    )
    curso("exportar", "--moodle", "h.csv", cwd=tmp_path)
    assert uploaded(tmp_path) == ["7.2", "9", "9", "0.00", "0.00"]

    curso("exportar", "04", cwd=tmp_path)  # nothing has changed, so nothing goes
    results = tmp_path / "aula" / "resultados"
    derived = [results / UNIT / "moodle-calificaciones.csv", results / "notas-finales.csv"]
    assert all(path.exists() for path in derived)
    mark(tmp_path / "aula", "Cero Inventado", QUESTION, 0.5)
    curso("exportar", "04", cwd=tmp_path)
    assert not any(path.exists() for path in derived)

    people[0] = (1, "Tarde Inventada", late | {"Estado": EXTENDED})  # granted after grading
    curso("exportar", "04", "--moodle", sheet(tmp_path / "h.csv", *people), cwd=tmp_path)
    assert uploaded(tmp_path)[:4] == ["9", "9", "9", "0.5"]

    # An older sheet takes no extension away, and a hand-in that the zip lacks is no absence.
    people[0], people[4] = (1, "Tarde Inventada", late), (5, "Nadie Inventado", late)
    curso("calificar", "04", "e.zip", "--lista", sheet(tmp_path / "h.csv", *people), cwd=tmp_path)
    curso("calificar", "05", by_mail, "--estudiante", "tarde@example.edu", cwd=tmp_path)  # a slip
    curso("exportar", cwd=tmp_path)
    book = (results / "moodle-libro.csv").read_text(encoding="utf-8").split()
    assert {"correo,04-pca,nota_final", "tarde@example.edu,9,9"} < set(book)
    assert not [line for line in book if "nadie" in line]


def test_groups_marked_before_the_sheet_came(tmp_path):
    teams = {
        "Ana amp; Blas_7": solved(**{QUESTION: "Entre dos."}),
        "Grupo 1.1_8": solved(centrar=WRONG_CENTRAR),
        "Grupo 11_9": notebook(UNIT, {}),
    }
    curso("calificar", "04", download(tmp_path / "e.zip", teams), cwd=tmp_path)
    (team,) = (who for who in rows(tmp_path / "aula") if "Blas" in who)
    mark(tmp_path / "aula", team, QUESTION, 0.5, "Buen equipo.")
    groups = {"Ana": "Ana & Blas", "Blas": "Ana & Blas", "Celia": "Grupo 1.1", "Dora": "Grupo 11"}
    people = [(30 + n, name, {"Grupo": groups[name]}) for n, name in enumerate(groups)]
    curso("calificar", "04", "e.zip", "--lista", sheet(tmp_path / "h.csv", *people), cwd=tmp_path)
    assert {who: row["grupo"] for who, row in rows(tmp_path / "aula").items()} == groups
    curso("exportar", "04", "--moodle", "h.csv", "--comentarios", cwd=tmp_path)
    assert uploaded(tmp_path) == ["9.5", "9.5", "8", "0.00"]
    comments = uploaded(tmp_path, "Comentarios de retroalimentación")
    assert ["Buen equipo." in comment for comment in comments] == [True, True, False, False]

    mark(tmp_path / "aula", "Ana", QUESTION, 0.5, "Mejor\ndicho.")
    people[0][2]["Comentarios de retroalimentación"] = f"Antes.{comments[0]}Después."
    sheet(tmp_path / "h.csv", *people)
    said = curso("exportar", "04", "--moodle", "h.csv", "--comentarios", cwd=tmp_path)
    with zipfile.ZipFile(
        tmp_path / "aula" / "resultados" / UNIT / "moodle-informes.zip"
    ) as reports:
        assert len(reports.namelist()) == 2 and "los de: Ana; Blas." in said.stdout
    comment = uploaded(tmp_path, "Comentarios de retroalimentación")[0]
    assert comment.startswith("Antes. Después. <br>«") and comment.endswith("»: Mejor <br>dicho.")


def test_the_wrong_unit_is_refused_and_two_units_need_their_sheets(tmp_path):
    def both(unit, first):
        names = {f"Ana Inventada_{first}": {}, f"Blas Inventado_{first + 1}": {}}
        return download(tmp_path / f"{unit}.zip", {name: notebook(unit, {}) for name in names})

    with zipfile.ZipFile(both("03-eckart-young", 1), "a") as archive:
        archive.writestr("Abel Inventado_3_assignsubmission_file/tarea.pdf", "%PDF")
    said = curso("calificar", "04", "03-eckart-young.zip", cwd=tmp_path, ok=False).stderr
    assert "unidad 03" in said and not (tmp_path / "aula").exists()
    curso("calificar", "03", both("03-eckart-young", 1), cwd=tmp_path)
    assert "--lista" in curso("calificar", "04", both(UNIT, 11), cwd=tmp_path).stdout
    assert "--lista" in curso("exportar", cwd=tmp_path, ok=False).stderr
    people = sheet(tmp_path / "h.csv", (11, "Ana Inventada", {}), (12, "Blas Inventado", {}))
    curso("calificar", "04", f"{UNIT}.zip", "--lista", people, cwd=tmp_path)
    assert "estudiantes: 2," in curso("exportar", cwd=tmp_path).stdout
    book = (tmp_path / "aula" / "resultados" / "moodle-libro.csv").read_text(encoding="utf-8")
    assert book.split()[:2] == ["correo,03-eckart-young,04-pca,nota_final", "ana@example.edu,0,0,0"]
