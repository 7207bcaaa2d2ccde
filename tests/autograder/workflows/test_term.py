"""Marks from elsewhere, the term's files and the new year, on the stored aula."""

import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from autograder.base.errors import CourseError
from autograder.cli.terminal import show_sections
from autograder.model.hand_mark import HandMark
from autograder.model.roster import Roster
from autograder.model.settings import load_settings
from autograder.model.students import Student
from autograder.workflows import exporting
from autograder.workflows.history import term_history
from autograder.workflows.history_news import term_sections
from autograder.workflows.outside_marks import MarksRequest, import_marks, remove_marks
from autograder.workflows.outside_marks_news import import_news
from autograder.workflows.renewing import renew
from autograder.workflows.term import final_marks
from tests.autograder.export.invented import read_csv

STORED = Path(__file__).parents[2] / "stored"
UNIT, GRADED = "04-pca", "inventada-1"  # whose mark in it is 8.5
CLASS = [
    Student("ana", "Ana Pérez Soto", "ana@example.edu", "0042", listed=True),
    Student("eva-a", "Eva Ruiz", "eva.a@example.edu", "43", listed=True, group="A"),
    Student("eva-b", "Eva Ruiz", "eva.b@example.edu", "44", listed=True, group="B"),
]
ONLY_THE_EXAM = 'bloque.examen = { peso = 1, notas = ["parcial"] }\n'


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    aula = Aula(tmp_path_factory.mktemp("stored") / "aula")
    shutil.unpack_archive(STORED / "aula-2.zip", aula.root)
    aula.require()
    roster = Roster.load(aula.root)
    roster.students |= {who.id: who for who in CLASS}
    roster.save(aula.root)
    return aula


@pytest.fixture
def aula(migrated, tmp_path):
    aula = Aula(shutil.copytree(migrated.root, tmp_path / "aula"))
    configure(aula, ONLY_THE_EXAM)
    return aula


def configure(aula, text):
    (aula.root / "ajustes.toml").write_text(text, encoding="utf-8")


def take(aula, text, name="parcial", **options):
    path = aula.root.parent / "notas.csv"
    path.write_text(text, encoding="utf-8")
    return import_marks(aula, MarksRequest(name, path, **options))


def marks(aula, proposed=None):
    """The final marks that are known, by id; NP is the result's name."""
    finals = (f for f in final_marks(aula, proposed).finals if f.result.name != "INCOMPLETE")
    return {f.student.id: f.result.name if f.grade is None else f.grade for f in finals}


QUIZ = (
    'Apellido(s),Nombre,Dirección de correo,Estado,Duración,"Calificación/20,00","P. 1 /5,00"\n'
    'Pérez Soto,Ana,ana@example.edu,Finalizado,12 minutos,"15,00","5,00"\n'
    'Promedio general,,,,,"15,00","5,00"\n'
)
GRADEBOOK = (
    "Nombre,Apellido(s),Número de ID,Tarea:PCA (Real),Cuestionario:Parcial (Real),Total (Real)\n"
    "Ana,Pérez Soto,42,1.00,7.50,8.50\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Test (9021)\n"
    '    Points Possible,,,,,40.00\n"Pérez Soto, Ana",7,0042,,A,30\n'
)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Nº;Alumno;Nota\n1;PEREZ SOTO, Ana;7,5\n", {}),
        ("Examen de enero\n\nestudiante,resultado\nana,7'5\n", {}),
        ("ID,Nombre,Nota\n43,Ana Pérez Soto,7.5\n", {}),  # it counts rows, and 43 is Eva
        ("Estudiante,P1,P2\nANA@example.edu,1,7.5\n", {"column": "c"}),
        ("Correo;Nota\nana@example.edu;75,00 %\n", {"out_of": 100}),
        (QUIZ, {"out_of": 20}),
        (GRADEBOOK, {}),
        (GRADEBOOK, {"column": "cuestionario"}),
        (CANVAS, {"out_of": 40}),
    ],
)
def test_tables_as_they_come(aula, text, options):
    done = take(aula, text, **options)
    assert marks(aula) == {"ana": 7.5} and not done.strangers


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (QUIZ, {}, "--sobre 20"),
        (CANVAS, {}, "--sobre 40"),
        ("Correo,Nota\nana@example.edu,7 %\n", {}, "--sobre 100"),
        ("estudiante,Nota\nana,8\neva-a,15\neva-b,18\n", {}, "llega a 18"),
        ("estudiante,Nota\nana,0.8\neva-a,0.5\neva-b,1\n", {}, "llega a 1,"),
        ("estudiante,Nota,Nota revisada\nana,4,6\n", {}, "B «Nota», C «Nota revisada»"),
        (GRADEBOOK, {"column": "real"}, "puede ser"),
        (GRADEBOOK, {"column": "julio"}, "no tiene la columna"),
        ("Nombre,Nota\nAna Pérez Soto,7,5\n", {}, "fila 2"),
        ("Nombre,Nota\nOtra Persona,7\n", {}, "Nadie"),
        ("Nombre,Nota\nAna Pérez Soto,\n", {}, "ninguna columna"),
        (GRADEBOOK, {"name": "04"}, "no sirve de nombre"),
        (GRADEBOOK, {"out_of": 0}, "mayor que 0"),
    ],
)
def test_a_table_in_doubt_changes_nothing(aula, text, options, cause):
    with pytest.raises(CourseError, match=cause):
        take(aula, text, **options)
    assert not (aula.root / "notas-importadas.json").exists()


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Eva Ruiz,,5", "puede ser eva-a o eva-b"),
        ("Ana Pérez Soto,eva.a@example.edu,5", "puede ser eva-a o ana"),
        (",ana@example.edu,5\nAna Pérez Soto,,6", "ana se repite"),
        ("Ana Pérez Soto,,75", "fuera de la escala"),
        ("Ana Pérez Soto,,-1", "fuera de la escala"),
        ("Ana Pérez Soto,,Sin calificar aún", "no es una nota"),
    ],
)
def test_a_row_in_doubt_is_listed_and_is_neither_a_mark_nor_an_absence(aula, rows, said):
    done = take(aula, f"Nombre,Correo,Nota\n{GRADED},,9\n{rows}\n", others_absent=True)
    assert said in " ".join(import_news(done))
    known = marks(aula)
    assert known.pop(GRADED) == 9 and set(known.values()) == {"ABSENT"}
    assert ("eva-b" if rows.startswith("Eva") else "ana") not in known


def test_a_namesake_with_another_address_is_a_stranger(aula):
    done = take(aula, f"Nombre,Correo,Nota\n{GRADED},,9\nAna Pérez Soto,otra@example.edu,5\n")
    assert marks(aula) == {GRADED: 9} and len(done.strangers) == 1
    assert final_marks(aula).strangers == {"parcial": ["Ana Pérez Soto (otra@example.edu)"]}


def test_a_workbook_with_a_cover_and_a_sheet_for_each_group(aula, tmp_path):
    book = Workbook()
    book.active.append(["Notas del parcial"])
    for group, mark in (("A", 6.25), ("B", 3)):
        sheet = book.create_sheet(group)
        sheet.append(["Nombre", "Grupo", "Nota"])
        sheet.append(["Eva Ruiz", group, mark])
    book.save(tmp_path / "notas.xlsx")
    import_marks(aula, MarksRequest("Parcial", tmp_path / "notas.xlsx"))
    assert marks(aula) == {"eva-a": 6.25, "eva-b": 3}


def test_repeating_corrects_and_the_history_shows_it(aula, capsys):
    first = "estudiante,Nota\nana,4\neva-a,NP\neva-b,-\n"
    take(aula, first)
    assert not take(aula, first).changes
    assert [change.student for change in take(aula, "estudiante,Nota\nana,6\n").changes] == ["ana"]
    assert marks(aula) == {"ana": 6, "eva-a": "ABSENT", "eva-b": "ABSENT"}
    take(aula, "estudiante,Nota\nana,6\n", replace=True)
    assert marks(aula) == {"ana": 6}
    assert marks(aula, ONLY_THE_EXAM + "nota_maxima = 100") == {}  # 6 out of what?
    assert remove_marks(aula, "parcial") == 1 and marks(aula) == {}
    show_sections(term_sections(term_history(aula, "perez soto, ana")))
    assert "parcial: pasa de 4 a 6, en «notas.csv»" in capsys.readouterr().out


def test_proposed_settings_are_not_saved_and_a_new_mark_is_seen_at_once(aula):
    assert marks(aula, "nota_maxima = 20") == {GRADED: 17}
    assert load_settings(aula.root).highest == 10
    with open_marks(aula, UNIT) as unit:
        unit.put(GRADED, unit.template.items[0], HandMark(extra=1))
    assert marks(aula, "") == {GRADED: 9.5}


@pytest.mark.parametrize("typed", ["", UNIT])
def test_exporting_shows_progress_before_it_writes_and_reaches_the_end(aula, typed):
    table, steps = aula.results(UNIT) / "notas.csv", []
    aula.discard_results(UNIT)

    def note(task, done, total):
        steps.append((done == total, table.exists()))

    exporting.export(aula, typed, progress=note)
    assert (steps[0], steps[-1]) == ((False, False), (True, True))


def test_the_terms_files_agree_and_go_when_they_are_outdated(aula):
    scheme = "bloque.cuadernos.peso = 1\nsin_entrega_es_nota_minima = true\n" + ONLY_THE_EXAM
    configure(aula, scheme)
    take(aula, f"estudiante,Nota\n{GRADED},6\nana,NP\neva-a,4\n")
    exporting.export(aula)
    results = aula.results()
    table = {row["estudiante"]: row for row in read_csv(results / "notas-finales.csv")}
    assert [table[who]["nota_final"] for who in (GRADED, "ana", "eva-b")] == ["7.25", "NP", ""]
    assert "parcial: no figura" in table["eva-b"]["observaciones"]
    book = load_workbook(results / "notas-finales.xlsx")
    acta = {row[2]: row[4:] for row in book["Acta"].values}
    assert acta["uno@example.edu"] == (7.3, "Notable") and acta["ana@example.edu"][0] == "NP"
    assert ("Aprueban", 1) in [row[:2] for row in book["Resumen"].values]
    summary = (results / "resumenes" / f"{GRADED}.html").read_text(encoding="utf-8")
    assert "(8,5 + 6) / 2 = 7,25" in summary and "Eva" not in summary

    configure(aula, scheme + "acta.decimales = 0")
    exporting.refresh(aula)
    assert not [*results.glob("notas-finales.*"), *results.glob("resumenes/*")]
    assert (results / "seguimiento.html").exists()


def test_who_has_left_is_in_no_file_and_can_come_back(aula, tmp_path):
    book = tmp_path / "libro.csv"
    book.write_text(
        "Student,ID,SIS Login ID,Section\nUno,1,uno@example.edu,A\nAna,2,ana@example.edu,A\n",
        encoding="utf-8",
    )
    exporting.export(aula)
    configure(aula, 'baja = ["uno@example.edu"]\nsin_entrega_es_nota_minima = true')
    exporting.export(aula, sheets=exporting.CampusSheets(canvas=book))
    for path in (*aula.results().rglob("*.csv"), *aula.results().rglob("*.html")):
        text = path.name + path.read_text(encoding="utf-8")
        assert GRADED not in text and "uno@" not in text, path
    assert term_history(aula, GRADED).withdrawn
    assert marks(aula, "") == {GRADED: 8.5}


def test_a_new_year_keeps_settings_and_shared_comments_and_names_nobody(aula):
    configure(
        aula,
        '# Ana Pérez está de baja médica\nzona_horaria = "Europe/Madrid"\nplazo.04 = 2027-04-12\n'
        'baja = ["ana"]\nexento.04 = ["eva-a"]\nprorroga.04."eva-b" = "2027-04-15"\n'
        '[bloque."examen final"]\npeso = 8\nnotas = { parcial = 1, final = 2.5 }\n',
    )
    take(aula, "estudiante,Nota\neva-a,4\n")
    with open_marks(aula, UNIT) as unit:
        unit.share({"comments": {"centrar": {"c1": "Mira el eje."}}, "other": "Ana Pérez"})
    before = load_settings(aula.root)

    done = renew(aula)
    after = load_settings(aula.root)
    assert (after.blocks, after.zone, after.units) == (before.blocks, before.zone, {})
    kept = b"".join(path.read_bytes() for path in aula.root.rglob("*") if path.is_file())
    assert b"Mira el eje." in kept and done.comments == 1
    assert not [name for name in ("Pérez", "P\\u00e9rez", "eva-", GRADED) if name.encode() in kept]
    assert load_settings(done.old) == before and Aula(done.old).units() == [UNIT]
    with pytest.raises(CourseError, match="ya es un aula nueva"):
        renew(aula)
    with pytest.raises(CourseError, match="carpeta nueva"):
        renew(Aula(done.old), aula.root)
