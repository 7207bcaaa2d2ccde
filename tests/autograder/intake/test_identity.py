from datetime import datetime

import pytest

from autograder.base.errors import CourseError
from autograder.intake.receiving import receive

ANA, LUIS, EVA = "Ana Inventada Pérez", "Luis Inventado Muñoz", "Eva Inventada Soto"
OWN_LIST = (
    "Apellidos;Nombre;Correo;NIA\n"
    "Inventada Pérez;Ana;aperez@example.edu;00101\n"
    "Inventado Muñoz;Luis;lmunoz@example.edu;00102\n"
)
TWO_ANAS = f"Nombre,Correo\n{ANA},a1@example.edu\n{ANA},a2@example.edu\n"


def moodle(*people):
    return {
        f"{name}_{number}_assignsubmission_file/x.ipynb": str(number).encode()
        for number, name in people
    }


def people(term):
    return sorted(sorted(record.id for record in records) for records in term.roster.people())


def test_a_worksheet_gives_address_time_and_absences(term):
    sheet = term.worksheet(
        (11, ANA, "ana@example.edu", "lunes, 3 de marzo de 2025, 10:15"),
        (12, LUIS, "luis@example.edu", "-"),
    )
    got = term.receive(moodle((11, ANA), (13, EVA)), sheet)
    ana = got.by_id[ANA].student
    assert ana.email == "ana@example.edu"
    assert ana.handins["04-pca"].submitted_at == datetime(2025, 3, 3, 10, 15)
    assert got.absent == [LUIS]
    assert got.to_review == {EVA: "No figura en la lista de clase."}
    again = term.receive(moodle((11, ANA)))
    assert again.by_id[ANA].student == ana


def test_an_unreadable_date_is_named(term):
    got = term.receive(moodle((11, ANA)), term.worksheet((11, ANA, "", "03/04/2025 10:15")))
    assert "03/04/2025 10:15" in got.to_review[ANA]
    assert got.by_id[ANA].student.handins["04-pca"].submitted_at is None


@pytest.mark.parametrize(
    "file",
    [
        "aperez.ipynb",
        "APerez@example.edu.ipynb",
        "101/x.ipynb",
        "inventada_perez_ana.ipynb",
        "AnaInventadaPerez/x.ipynb",
        f"{ANA}_11_assignsubmission_file/x.ipynb",
        "inventadapérezana_1042_88311_x.ipynb",
        "P1_aperez_attempt_2025-03-03-10-15-00_x.ipynb",
    ],
)
@pytest.mark.parametrize("first_without_list", [False, True])
def test_a_file_finds_its_row_and_the_list_is_remembered(term, file, first_without_list):
    before = term.receive([file]).ids if first_without_list else None
    got = term.receive([file], term.table(OWN_LIST))
    assert got.ids == (before or got.ids)
    assert got.by_id[got.ids[0]].student.email == "aperez@example.edu"
    assert (got.absent, got.to_review) == ([LUIS], {})
    later = term.receive([file.replace("_11_", "_21_")], unit="05-regresion")
    assert (later.ids, later.absent, later.to_review) == (got.ids, [LUIS], {})
    assert len(term.roster.students) == 2


def test_a_plain_name_is_the_id_even_with_a_list(term):
    assert term.receive(["aperez.ipynb"], term.table(OWN_LIST)).ids == ["aperez"]


def test_swapped_surnames_are_another_person(term):
    got = term.receive(["Ana Pérez Inventada.ipynb"], term.table(OWN_LIST))
    assert got.absent == [ANA, LUIS]
    assert "No figura" in got.to_review["Ana Pérez Inventada"]


def test_namesakes_follow_their_address_through_changing_numbers(term):
    one, two = (ANA, "a1@example.edu"), (ANA, "a2@example.edu")
    download = moodle((1, ANA), (2, ANA))
    first = term.receive(download, term.worksheet((1, *one), (2, *two)), "01-svd")
    second = term.receive(download, term.worksheet((2, *one), (1, *two)))
    assert first.ids == second.ids == [f"{ANA} (a1)", f"{ANA} (a2)"]
    assert first.files[f"{ANA} (a1)"] == {"x.ipynb": b"1"}
    assert second.files[f"{ANA} (a1)"] == {"x.ipynb": b"2"}


def test_namesakes_wait_for_the_worksheet_and_are_then_linked(term):
    got = term.receive(moodle((1, ANA), (2, ANA)), term.table(TWO_ANAS))
    assert got.ids == sorted(got.to_review) == [f"{ANA} (1)", f"{ANA} (2)"]
    assert got.absent == []
    sheet = term.worksheet((1, ANA, "a2@example.edu"), (2, ANA, "a1@example.edu"))
    again = term.receive(moodle((1, ANA), (2, ANA)), sheet)
    assert (again.ids, again.to_review, again.absent) == (got.ids, {}, [])
    assert people(term) == [[f"{ANA} (1)", f"{ANA} (a2)"], [f"{ANA} (2)", f"{ANA} (a1)"]]


def test_a_name_that_two_share_claims_neither(term):
    got = term.receive([f"{ANA}.ipynb"], term.table(TWO_ANAS))
    assert "más de una persona" in got.to_review[ANA]
    assert got.by_id[ANA].student.email == ""


def test_two_submissions_never_share_the_one_name_on_the_list(term):
    got = term.receive(moodle((1, ANA), (2, ANA)), term.table(OWN_LIST))
    assert len(got.to_review) == 2


def test_a_late_namesake_does_not_replace_the_first(term):
    term.receive(moodle((1, ANA)), term.table(OWN_LIST))
    assert term.receive(moodle((2, ANA))).ids == [f"{ANA} (2)"]


def test_units_without_a_list_stay_apart_until_a_list_joins_them(term):
    term.receive(moodle((1, ANA)), unit="01-svd")
    term.receive(moodle((7, ANA)))
    assert people(term) == [[ANA], [f"{ANA} (7)"]]
    assert term.receive([f"{ANA}.ipynb"]).ids == [f"{ANA} (7)"]
    got = term.receive(moodle((7, ANA)), term.worksheet((7, ANA, "ana@example.edu")))
    assert got.ids == [f"{ANA} (7)"]
    assert people(term) == [[ANA, f"{ANA} (7)"]]
    assert term.roster.absent("01-svd", [ANA]) == []
    assert [s.id for s in term.roster.absent("05-regresion", [])] == [ANA]


def test_a_worksheet_corrects_what_a_name_alone_had_joined(term):
    term.receive(moodle((1, ANA)), term.table(f"Nombre,Correo\n{ANA},a1@example.edu\n"))
    sheet = term.worksheet((1, ANA, "a2@example.edu"), (2, ANA, "a1@example.edu"))
    got = term.receive(moodle((1, ANA)), sheet)
    assert (got.ids, got.withdrawn, got.absent) == ([f"{ANA} (a2)"], {ANA: [f"{ANA} (a2)"]}, [ANA])


def test_namesakes_on_worksheets_without_addresses_add_no_absences(term):
    for unit, (a, b, c) in {"01-svd": (1, 2, 3), "04-pca": (4, 5, 6)}.items():
        sheet = term.worksheet((a, ANA, ""), (b, ANA, ""), (c, LUIS, ""))
        for _ in range(2):
            got = term.receive(moodle((a, ANA), (c, LUIS)), sheet, unit)
            assert (got.ids, got.absent) == ([f"{ANA} ({a})", LUIS], [f"{ANA} ({b})"])


@pytest.mark.parametrize("text", [OWN_LIST, TWO_ANAS, f"Nombre\n{ANA}\n{ANA}\n{LUIS}\n"])
def test_giving_the_list_again_changes_nothing(term, text):
    term.receive(["eva.ipynb"], term.table(text))
    before = term.roster
    term.receive(["eva.ipynb"], term.table(text))
    assert term.roster == before


@pytest.mark.parametrize(
    "path",
    [
        f"{ANA}_11_assignsubmission_file",
        f"{ANA}_11_assignsubmission_file/x.ipynb",
        f"{ANA}_11_assignsubmission_file_x.ipynb",
        f"{ANA}.ipynb",
        "ana inventada perez.ipynb",
        f"{ANA}/04-pca-ejercicios.ipynb",
        ANA,
    ],
)
@pytest.mark.parametrize("listed", [False, True])
def test_one_late_file_lands_on_the_same_student(term, path, listed):
    term.receive(moodle((11, ANA), (12, LUIS)), term.table(OWN_LIST) if listed else None)
    file = path if path.endswith(".ipynb") else f"{path}/04-pca-ejercicios.ipynb"
    assert term.receive(term.folder([file]) / path).ids == [ANA]
    assert len(term.roster.students) == 2


def test_an_absent_students_late_file_takes_their_row(term):
    assert term.receive(["aperez.ipynb"], term.table(OWN_LIST)).absent == [LUIS]
    assert term.receive(term.folder(["lmunoz.ipynb"]) / "lmunoz.ipynb").ids == [LUIS]


@pytest.mark.parametrize("numbers", [(21, 22), (12, 11)])
def test_another_assignments_worksheet_is_refused_and_changes_nothing(term, numbers):
    sheet = term.worksheet((numbers[0], ANA, "a@example.edu"), (numbers[1], LUIS, "l@example.edu"))
    roster, source = term.roster, term.zip(moodle((11, ANA), (12, LUIS)))
    with pytest.raises(CourseError, match="otra tarea"), receive(source, "04-pca", roster, [sheet]):
        pass
    assert roster.students == {}


def test_another_units_worksheet_is_only_a_list_for_plain_files(term):
    sheet = term.worksheet((11, ANA, "ana@example.edu", "3 de marzo de 2025, 10:15"))
    term.receive(moodle((11, ANA)), sheet, "01-svd")
    handin = term.receive(["ana.ipynb"], sheet).by_id[ANA].student.handins["04-pca"]
    assert (handin.moodle_id, handin.submitted_at) == ("", None)


def test_the_right_download_after_a_wrong_one_keeps_the_rows(term):
    names = [ANA, LUIS, EVA]
    first = term.receive(moodle(*enumerate(names, 1)), term.table("Nombre\n" + "\n".join(names)))
    second = term.receive(moodle(*enumerate(names, 11)))
    assert (second.ids, second.to_review) == (first.ids, {})
    assert second.by_id[ANA].student.handins["04-pca"].moodle_id == "11"


def test_each_member_gets_the_groups_submission(term):
    rows = [(58, EVA, "e@example.edu", "", "Equipo 4")]  # a participant with the group's number
    rows += [(1, ANA, "a@example.edu", "", "Equipo 3"), (2, LUIS, "l@example.edu", "", "Equipo 3")]
    download = moodle((58, "Equipo 3"))
    assert term.receive(download).ids == ["Equipo 3"]
    got = term.receive(download, term.worksheet(*rows))
    assert got.files == {ANA: {"x.ipynb": b"58"}, LUIS: {"x.ipynb": b"58"}}
    assert (got.withdrawn, got.absent, got.to_review) == ({"Equipo 3": got.ids}, [EVA], {})
    handin = got.by_id[ANA].student.handins["04-pca"]
    assert (handin.moodle_id, handin.moodle_group_id) == ("1", "58")
    assert term.receive(download).ids == [ANA, LUIS]
    assert people(term) == [[ANA], [EVA], [LUIS]]


def test_older_group_folders_are_one_for_each_member(term):
    sheet = term.worksheet((1, ANA, "", "", "Equipo 3"), (2, LUIS, "", "", "Equipo 3"))
    got = term.receive(moodle((1, f"Equipo 3-{ANA}"), (2, f"Equipo 3-{LUIS}")), sheet)
    assert (got.ids, got.to_review) == ([ANA, LUIS], {})


def test_a_group_worksheet_of_another_assignment_shows_in_its_name(term):
    sheet = term.worksheet((1, ANA, "", "", "Equipo 3"), name="Calificaciones-ALG-SVD-71.csv")
    with pytest.raises(CourseError, match="otra tarea"):
        term.receive(term.zip(moodle((58, "Equipo 3")), "ALG-PCA-74.zip"), sheet)
    assert term.receive(term.zip(moodle((58, "Equipo 3")), "ALG-SVD-71.zip"), sheet).ids == [ANA]


def test_blind_marking_calls_nobody_absent_until_identities_are_revealed(term):
    term.receive(["aperez.ipynb"], term.table(OWN_LIST), "01-svd")
    download = moodle((11, "Participante"))
    blind = term.worksheet((11,), (12,), without=("Nombre completo", "Dirección de correo"))
    got = term.receive(download, blind)
    assert (got.ids, got.absent, got.to_review) == (["Participante 11"], ["Participante 12"], {})
    revealed = term.worksheet((11, ANA, "aperez@example.edu"), (12, LUIS, "lmunoz@example.edu"))
    got = term.receive(download, revealed)
    assert (got.ids, got.absent) == (["Participante 11"], [LUIS])
    assert people(term) == [[LUIS, "Participante 12"], ["Participante 11", "aperez"]]


def test_canvas_joins_by_user_id_and_notices_a_group(term):
    gradebook = term.table(
        "Student,ID,SIS User ID,SIS Login ID,Section,PCA (9021)\n"
        "    Points Possible,,,,,10\n"
        '"Inventada, Ana",1042,A1,a1,A,\n"Inventada, Ana",1043,A2,a2,A,\n'
        '"Inventado, Luis",1044,A3,luis,A,\n"Student, Test",1099,,abc,A,\n'
    )
    got = term.receive(["inventadaana_1043_883_x.ipynb", "equipo3_1044_884_x.ipynb"], gradebook)
    assert got.ids == ["Inventada, Ana (a2)", "Inventado, Luis"]
    assert got.absent == ["Inventada, Ana (a1)"]
    assert list(got.to_review) == ["Inventado, Luis"]


def test_lists_of_two_groups_add_up_even_if_both_count_their_rows(term):
    term.receive(["x.ipynb"], term.table(f"ID,Nombre\n1,{ANA}\n"))
    assert term.receive(["x.ipynb"], term.table(f"ID,Nombre\n1,{LUIS}\n")).absent == [ANA, LUIS]


def test_lists_with_different_kinds_of_number_are_one_class(term):
    names = [ANA, LUIS, EVA]
    for title, start in [("DNI", 7000), ("NIA", 100)]:
        rows = "".join(f"{n},{name}\n" for n, name in enumerate(names, start))
        got = term.receive(["7000.ipynb"], term.table(f"{title},Nombre\n{rows}"))
        assert (got.absent, got.to_review) == ([EVA, LUIS], {})


def test_a_changed_email_is_the_same_student(term):
    files = ["Ana Inventada_7_assignsubmission_file/a.ipynb"]
    for email in ("vieja@example.edu", "nueva@example.edu"):
        got = term.receive(files, term.worksheet((7, "Ana Inventada", email)))
    assert (got.ids, got.absent) == (["Ana Inventada"], [])
    assert [student.email for student in term.roster.students.values()] == ["nueva@example.edu"]


def test_next_weeks_sheet_beside_a_loose_file_keeps_this_weeks_numbers(term):
    files = ["Ana Inventada_7_assignsubmission_file/a.ipynb"]
    term.receive(files, term.worksheet((7, "Ana Inventada", "ana@example.edu")))
    term.receive(
        ["ana@example.edu.ipynb"], term.worksheet((70, "Ana Inventada", "ana@example.edu"))
    )
    assert term.roster.students["Ana Inventada"].handins["04-pca"].moodle_id == "7"


def test_last_units_group_sheet_is_refused(term):
    files = ["Equipo 3_58_assignsubmission_file/a.ipynb"]
    people = [(7, "Ana Inventada", "ana@example.edu", "2027-03-03 10:15", "Equipo 3")]
    term.receive(files, term.worksheet(*people), unit="03-eckart-young")
    with pytest.raises(CourseError, match="otra tarea"):
        term.receive(files, term.worksheet(*people))


def test_a_loose_file_makes_no_second_row_for_somebody_from_moodle(term):
    term.receive(["Ana Inventada_7_assignsubmission_file/a.ipynb"])
    with pytest.raises(CourseError, match="--lista"):
        term.receive(["tarea.ipynb"], student="ana@example.edu")
    assert term.receive(["tarea.ipynb"], student="ana inventada").ids == ["Ana Inventada"]


def test_a_stray_that_bears_a_students_name_asks_for_a_look(term):
    got = term.receive(["ana.ipynb", "luis.ipynb", "foto_Ana.jpg", "enunciado.pdf"])
    assert list(got.to_review) == ["ana"] and "foto_Ana.jpg" in got.to_review["ana"]
