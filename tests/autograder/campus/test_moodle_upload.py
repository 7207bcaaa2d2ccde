import csv
from dataclasses import replace
from pathlib import Path

import pytest

from autograder.base.errors import CourseError
from autograder.campus.moodle.grade_upload import UnconfirmedSheet, fill_moodle
from autograder.campus.moodle.known_marks import KnownMarks
from autograder.campus.upload import Incident
from autograder.model.settings import Settings
from autograder.model.students import Handin, Student
from autograder.workflows.export_news import upload_news
from tests.autograder.export.invented import UNIT, absent, graded, read_csv, student, unit

GRADE, DATE = "Calificación", "Última modificación (calificación)"
COMMENTS = "Comentarios de retroalimentación"


def line(number, **changes):
    return {
        "Identificador": f"Participante{4700 + number}",
        "Nombre completo": f"Estudiante Inventada {number:02}",
        "Dirección de correo": f"e{number:02}@example.edu",
        GRADE: "",
        "Calificación máxima": "10,00",
        "La calificación puede ser cambiada": "Sí",
        DATE: "-",
        COMMENTS: "",
    } | changes


def without(row, *titles):
    return {title: cell for title, cell in row.items() if title not in titles}


def participant(number):
    return student(number, handin=Handin(str(4700 + number)))


def said(upload):
    return " ".join(map(str, upload_news(upload)))


def without_a_line(upload):
    return [who.id for who in upload.incidents[UNIT, Incident.NO_LINE]]


@pytest.fixture
def fill(tmp_path):
    def run(rows, lines, settings=None, delimiter=",", **options):
        sheet = tmp_path / "hoja.csv"
        with sheet.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(lines[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(lines)
        before = sheet.read_bytes()
        summary = fill_moodle(unit(*rows), settings or Settings(), sheet, tmp_path, **options)
        assert sheet.read_bytes() == before
        return read_csv(summary.target), summary

    return run


@pytest.mark.parametrize("delimiter", ",;\t")
def test_only_final_marks_are_written_and_other_cells_are_unchanged(fill, delimiter):
    rows = [
        graded(participant(1), (2, 4, 0, 1.5)),
        graded(participant(2), (2, 4, 0, None)),
        graded(participant(3), review=("Dos intentos",)),
        absent(participant(4)),
        graded(participant(9)),
    ]
    lines = [line(number) for number in range(1, 6)]
    filled, summary = fill(rows, lines, delimiter=delimiter)
    expected = [line(1, **{GRADE: "7.5"}), *lines[1:]]
    assert filled == [without(row, COMMENTS) for row in expected]  # there is none to send
    assert (summary.filled, summary.pending, summary.missing) == (1, 2, 2)
    assert without_a_line(summary) == ["e09"]


@pytest.mark.parametrize(("maximum", "expected"), [("7,00", "5.8"), ("100.00", "80")])
def test_marks_fit_the_sheets_maximum(fill, maximum, expected):
    rows, lines = [graded(participant(1), (2, 4, 2, 0))], [line(1)]
    lines[0]["Calificación máxima"] = maximum
    assert fill(rows, lines, Settings(lowest=1, highest=7))[0][0][GRADE] == expected


def test_marks_already_on_the_campus(fill):
    rows = [graded(participant(1)), graded(participant(2), (2, 4, 0, None)), graded(participant(3))]
    lines = [line(number, **{GRADE: "6,50"}) for number in (1, 2, 3)] + [line(4, **{GRADE: "-"})]
    lines[2]["La calificación puede ser cambiada"] = "No"
    filled, summary = fill(rows, lines)
    assert [row[GRADE] for row in filled] == ["10", "6.50", "6.50", ""]
    for news in ("(e01), de 6,5 a 10", "campus: Estudiante Inventada 02", "no deja cambiar"):
        assert news in said(summary)


def test_a_mark_changed_on_the_campus_after_an_upload_stays(fill):
    def upload(points, on_campus):
        rows = [graded(participant(number), (2, 4, 0, points)) for number in (1, 2, 3, 4)]
        lines = [line(n, **{GRADE: grade}) for n, grade in enumerate(on_campus, start=1)]
        filled, summary = fill(rows, lines, known=known)
        return [row[GRADE] for row in filled], summary

    known = KnownMarks()
    assert upload(1, ["", "", "5,00", ""])[0] == ["7"] * 4
    for _ in range(2):  # ours, changed there, never uploaded, and erased there
        grades, summary = upload(2, ["7,00", "3,00", "5,00", ""])
        assert grades == ["8", "3.00", "8", "8"]
        assert [who.id for who in summary.incidents[UNIT, Incident.CHANGED_ON_CAMPUS]] == ["e02"]


def test_stored_known_marks_are_read():
    known = KnownMarks.load(Path(__file__).parents[2] / "stored" / "notas-conocidas-1.json")
    assert known.was_changed("4701", 3) and not known.was_changed("4701", 9.5)


@pytest.mark.parametrize("on_campus", ["Habla conmigo", ""], ids=["formatted", "only a recording"])
def test_no_comment_on_the_campus_is_touched_by_default(fill, on_campus):
    rows = [graded(participant(1), comment="Bien visto.")]
    (row,), summary = fill(rows, [line(1, **{COMMENTS: on_campus})])
    assert row[GRADE] == "10" and COMMENTS not in row
    assert "comentario" not in said(summary)


def test_comments_that_are_asked_for_are_kept_escaped_and_not_repeated(fill):
    ours = "«¿Qué dice la primera componente?»: "
    rows = [graded(participant(number), comment="a<b\n& c") for number in (1, 2)]
    old = ["Habla conmigo", ours + "a<b\n& c", "Sin entrega, ¿qué pasó?", ""]
    lines = [line(n, **{COMMENTS: text}) for n, text in enumerate(old, start=1)]
    filled, summary = fill(rows, lines, with_comments=True)
    assert "sustituirán a los escritos en Moodle" in said(summary)
    assert [row[COMMENTS] for row in filled] == [
        f"Habla conmigo <br>{ours}a&lt;b <br>&amp; c",
        ours + "a&lt;b <br>&amp; c",
    ]  # the others get no mark, and could only lose something


def test_rows_take_the_sheets_own_last_date_and_never_the_files(fill):
    dates = ["lunes, 3 de marzo de 2025, 10:15", "martes, 4 de marzo de 2025, 08:00", "-"]
    lines = [line(number, **{DATE: date}) for number, date in enumerate(dates, start=1)]
    filled, _ = fill([graded(participant(1)), graded(participant(3))], lines)
    assert [row[DATE] for row in filled] == ["2025-03-04T08:00:00", dates[1], "2025-03-04T08:00:00"]


def test_an_english_sheet_with_hidden_identities(fill):
    row = graded(Student("p1", "Participant", handins={UNIT: Handin("4701")}))
    english = {"Identifier": "Participant 4701", "Grade": "", "Maximum Grade": "20.00"}
    (filled,), _ = fill([row], [english | {"Last modified (grade)": "-"}])
    assert (filled["Identifier"], filled["Grade"]) == ("Participant 4701", "20")


def test_a_plain_folder_is_joined_by_email_and_never_by_name(fill):
    rows = [
        graded(student(1, email="E01@example.edu")),
        graded(student(2, email="")),
        graded(Student("e03@example.edu")),
        graded(student(4)),
    ]
    lines = [line(1), line(2), line(3), line(4), line(4, Identificador="Participante4705")]
    with pytest.raises(UnconfirmedSheet):  # any assignment's sheet would fit
        fill(rows, lines)
    filled, summary = fill(rows, lines, confirmed=True)
    assert [row[GRADE] for row in filled] == ["10", "", "10", "", ""]
    assert without_a_line(summary) == ["e02", "e04"]


def test_a_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_number(fill):
    rows = [
        graded(Student("equipo-3", "Equipo 3", handins={UNIT: Handin("4703")})),
        graded(Student("equipo-9", "Equipo 9", handins={UNIT: Handin("4704")})),
    ]
    groups = ["Equipo 3", "Equipo_3", "Equipo 4", "Equipo 4"]
    lines = [line(n, Grupo=name) for n, name in enumerate(groups, start=1)]
    with pytest.raises(UnconfirmedSheet):  # groups keep their names all term
        fill(rows, lines)
    filled, summary = fill(rows, lines, confirmed=True)
    assert [row[GRADE] for row in filled] == ["10", "10", "", ""]
    assert without_a_line(summary) == ["equipo-9"]


def test_a_student_who_changed_their_name(fill):
    (filled,), _ = fill([graded(participant(1))], [line(1, **{"Nombre completo": "Otro Nombre"})])
    assert filled[GRADE] == "10"


def test_a_formula_for_a_name_stays_text(fill):
    row = graded(student(1, name="=1+1", handin=Handin("4701")))
    (filled,), _ = fill([row], [line(1, **{"Nombre completo": "=1+1"})])
    assert (filled["Nombre completo"], filled[GRADE]) == ("'=1+1", "10")


@pytest.mark.parametrize(
    ("who", "row", "cause"),
    [
        (participant(1), line(1, Identificador="Participante9001"), "otra tarea"),
        (replace(student(1), handins={"01-svd": Handin("4701")}), line(1), "hoja de 01-svd"),
        (student(2), line(1), "Nadie"),
        (student(1, handin=Handin("9", on_worksheet=True)), line(1, Grupo="A"), "otra tarea"),
        (participant(1), without(line(1, Escala="No\nApto"), "Calificación máxima"), "escala"),
        (participant(1), without(line(1), "Calificación máxima"), "Calificación máxima"),
        (participant(1), without(line(1), DATE), "no es una hoja"),
    ],
)
def test_a_sheet_that_cannot_be_filled(fill, tmp_path, who, row, cause):
    with pytest.raises(CourseError, match=cause):
        fill([graded(who)], [row])
    assert [path.name for path in tmp_path.iterdir()] == ["hoja.csv"]


def test_the_input_is_never_overwritten(fill, tmp_path):
    rows = [graded(participant(1))]
    _, summary = fill(rows, [line(1)])
    with pytest.raises(CourseError, match="recién descargado"):
        fill_moodle(unit(*rows), Settings(), summary.target, tmp_path)


@pytest.mark.parametrize(
    ("title", "no"),
    [
        ("Es pot canviar la qualificació", "No"),
        ("A cualificación pode ser cambiada", "Non"),
        ("Kalifikazioa alda daiteke", "Ez"),
    ],
)
def test_a_locked_mark_is_left_alone_in_any_language(fill, title, no):
    locked = without(line(1), "La calificación puede ser cambiada") | {title: no}
    (filled,), summary = fill([graded(participant(1))], [locked])
    assert filled[GRADE] == "" and "no deja cambiar" in said(summary)


def test_the_minimum_for_an_absence_replaces_no_mark_and_no_late_work(fill):
    handed = "Última modificación (entrega)"
    lines = [line(n, **{handed: "-"}) for n in (1, 2, 3, 4)]
    lines[2][GRADE], lines[3][handed] = "6,00", "lunes, 3 de marzo de 2025, 10:15"
    rows = [graded(participant(1)), *(absent(participant(n)) for n in (2, 3, 4))]
    filled, _ = fill(rows, lines, Settings(lowest=1, absent_is_lowest=True))
    assert [row[GRADE] for row in filled] == ["10", "1", "6.00", ""]
