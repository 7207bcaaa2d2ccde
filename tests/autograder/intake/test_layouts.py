import unicodedata
from datetime import datetime

import pytest

from autograder.base.errors import CourseError

ANA, LUIS = "Ana Inventada Pérez", "Luis Inventado Muñoz"
EXERCISES, LESSON = "04-pca-ejercicios.ipynb", "04-pca-leccion.ipynb"
FORMS = {
    "plain folders": (["ana/svd.ipynb", "luis/svd.ipynb"], ["ana", "luis"]),
    "moodle 4.1": (
        [f"{ANA}_11_assignsubmission_file/svd.ipynb", f"{LUIS}_12_assignsubmission_file/svd.ipynb"],
        [ANA, LUIS],
    ),
    "moodle 3.1": (
        [f"{ANA}_1_assignsubmission_file_/svd.ipynb", f"{LUIS}_2_assignsubmission_file_/svd.ipynb"],
        [ANA, LUIS],
    ),
    "moodle flat": (
        [f"{ANA}_11_assignsubmission_file_svd.ipynb", f"{LUIS}_12_assignsubmission_file_svd.ipynb"],
        [ANA, LUIS],
    ),
    "moodle blind": (
        [f"Participante_{n}_assignsubmission_file/svd.ipynb" for n in (11, 12)],
        ["Participante 11", "Participante 12"],
    ),
    "moodle groups": (
        [f"{g}_assignsubmission_file/svd.ipynb" for g in ("Equipo 3_58", "Grupo predeterminado")],
        ["Equipo 3", "Grupo predeterminado"],
    ),
    "canvas": (
        ["pérezana_1042_88311_svd.ipynb", "equipo_3_LATE_1043_88312_svd.ipynb"],
        ["equipo_3", "pérezana"],
    ),
    "canvas anonymous": (
        ["anon_Xk3pQ_88311_svd.ipynb", "LATE_anon_Z9a7b_88312_svd.ipynb"],
        ["anon_Xk3pQ", "anon_Z9a7b"],
    ),
    "blackboard": (
        [f"Practica_1_{u}_attempt_2025-03-03-10-15-00_svd.ipynb" for u in ("aperez", "l_munoz")],
        ["aperez", "l_munoz"],
    ),
}
PACKINGS = {
    "zip": lambda term, names: term.zip(names),
    "folder": lambda term, names: term.folder(names),
    "wrapped zip": lambda term, names: term.zip([f"grupo B/{name}" for name in names]),
    "wrapped twice": lambda term, names: term.folder([f"marzo/grupo B/{name}" for name in names]),
    "zip in a folder": lambda term, names: term.zip(names).parent,
    "zip in a zip": lambda term, names: term.zip({"b.zip": term.zip(names).read_bytes()}),
    "macOS": lambda term, names: term.zip(
        [unicodedata.normalize("NFD", f"B/{name}") for name in names]
        + [f"__MACOSX/B/._{name}" for name in names]
        + ["B/.DS_Store"]
    ),
    "backslashes": lambda term, names: term.zip([name.replace("/", "\\") for name in names]),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_in_every_packing_gives_the_same_students(term, form, packing):
    names, ids = FORMS[form]
    for _ in range(2):
        got = term.receive(PACKINGS[packing](term, names))
        assert got.files == {key: {"svd.ipynb": b"{}"} for key in ids}
        assert got.strays == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_without_the_utf8_flag(term, encoding):
    raw = "Íñigo Muñoz".encode(encoding)
    path = term.zip(["x" * len(raw) + "/svd.ipynb"])
    path.write_bytes(path.read_bytes().replace(b"x" * len(raw), raw))
    assert term.receive(path).ids == ["Íñigo Muñoz"]


@pytest.mark.parametrize("pack", ["zip", "folder"])
@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["ana/svd.ipynb"], ["ana"]),
        (["ana/cualquier cosa.ipynb"], ["ana"]),
        ([f"ana/{EXERCISES}", f"ana/{LESSON}"], ["ana"]),
        ([f"ana/{EXERCISES}", "ana/04-pca-ejercicios (1).ipynb", "ana/mío.ipynb"], ["ana"]),
        (["ana/intento1.ipynb", "ana/intento 2 final.ipynb"], ["ana"]),
        ([f"ana/04-pca/{EXERCISES}", "ana/01-svd/01-svd-ejercicios.ipynb"], ["ana"]),
        ([f"ana/mi-curso/04-pca/{EXERCISES}"], ["ana"]),
        (["entregas/ana/svd.ipynb"], ["ana"]),
        (["entregas/ana.ipynb"], ["ana"]),
        (["B/ana.ipynb", "B/luis.ipynb"], ["ana", "luis"]),
        (["B/01-ana.ipynb", "B/02-luis.ipynb"], ["01-ana", "02-luis"]),
        ([f"B/tarea{n}.ipynb" for n in range(6)], [f"tarea{n}" for n in range(6)]),
        (["B/1001.ipynb", "B/1002.ipynb"], ["1001", "1002"]),
        (["B/ana.ipynb", "B/luis.ipynb", f"B/{LESSON}"], ["ana", "luis"]),
        (["ana.pérez.ipynb", "luis.IPYNB"], ["ana.pérez", "luis"]),
        (["p_1_2025_ana.ipynb", "p_1_2025_luis.ipynb"], ["p_1_2025_ana", "p_1_2025_luis"]),
        (["ana/t_1_2025_a.ipynb", "luis/t_2_2025_b.ipynb"], ["ana", "luis"]),
        (["ana/x.ipynb", f"luis/{ANA}_11_assignsubmission_file_x.ipynb"], ["ana", "luis"]),
    ],
)
def test_a_wrapper_is_told_from_a_student(term, pack, names, ids):
    assert term.receive(getattr(term, pack)(names)).ids == ids


def test_the_class_list_settles_what_names_alone_cannot(term):
    names = ["ana/uno.ipynb", "ana/otro.ipynb"]
    assert term.receive(names, term.table("Usuario\nana\n")).ids == ["ana"]


@pytest.mark.parametrize(
    "name", [EXERCISES, "04-pca-ejercicios (2).ipynb", "Untitled1.ipynb", "Tarea 4 PCA final.ipynb"]
)
def test_a_name_that_names_nobody_is_refused_until_the_instructor_says_whose_it_is(term, name):
    for source in (term.folder([name], "de-ana") / name, term.folder([name], "de-ana")):
        with pytest.raises(CourseError, match="--estudiante"):
            term.receive(source)
        assert term.receive(source, student="ana").ids == ["ana"]


def test_the_student_named_must_be_one_of_the_list_and_the_source_one_hand_in(term):
    people = term.table("Nombre,Correo\nAna Uno,a1@example.edu\nAna Uno,a2@example.edu\n")
    assert term.receive([EXERCISES], people, student="A2@example.edu").ids == ["Ana Uno (a2)"]
    for source, who, said in (
        ([EXERCISES], "Ana Uno", "puede ser"),
        ([EXERCISES], "a3@example.edu", "no consta"),
        ([f"ana/{EXERCISES}", f"luis/{EXERCISES}"], "a1@example.edu", "una sola entrega"),
    ):
        with pytest.raises(CourseError, match=said):
            term.receive(source, student=who)


def test_downloads_of_several_groups_side_by_side(term):
    def download(*numbers):
        names = [f"Inventada {n}_{n}_assignsubmission_file/x.ipynb" for n in numbers]
        return term.zip(names).read_bytes()

    got = term.receive(term.folder({"A.zip": download(1, 2), "B.zip": download(3)}))
    assert got.ids == [f"Inventada {n}" for n in (1, 2, 3)]


def test_a_folder_for_each_group_of_a_known_class(term):
    names = ["A/ana.ipynb", "A/eva.ipynb", "B/luis/x.ipynb"]
    assert term.receive(names, term.table("Usuario\nana\nluis\neva\n")).ids == [
        "ana",
        "eva",
        "luis",
    ]


def test_one_loose_notebook_is_named_by_its_stem(term):
    got = term.receive(term.folder(["Ana Pérez.ipynb", "otro.ipynb"]) / "Ana Pérez.ipynb")
    assert got.files == {"Ana Pérez": {"Ana Pérez.ipynb": b"{}"}}


def test_one_students_own_zip_is_named_by_its_stem(term):
    for student, names in [("ana", [EXERCISES, LESSON]), ("luis", [f"04-pca/{EXERCISES}"])]:
        assert term.receive(term.zip(names, f"{student}.zip")).ids == [student]


def test_notebooks_that_a_browser_numbered_are_nobodys(term):
    got = term.receive([EXERCISES, "04-pca-ejercicios (1).ipynb", "ana.ipynb"])
    assert (got.ids, len(got.strays)) == (["ana"], 2)


def test_loose_files_go_to_a_known_student_or_to_nobody(term):
    names = ["ana.ipynb", "ana.pdf", "luis.pdf", "eva/tarea.pdf", "enunciado.pdf"]
    got = term.receive(names, term.table("Usuario\nana\nluis\neva\n"))
    assert {key: sorted(files) for key, files in got.files.items()} == {
        "ana": ["ana.ipynb", "ana.pdf"],
        "luis": ["luis.pdf"],
        "eva": ["tarea.pdf"],
    }
    assert got.strays == ["enunciado.pdf"]


def test_moodle_keeps_subfolders_and_online_text_and_lists_the_rest(term):
    got = term.receive(
        [
            f"{ANA}_11_assignsubmission_file/sub/svd.ipynb",
            f"{ANA}_11_assignsubmission_onlinetext/onlinetext.html",
            f"{LUIS}_lmunoz_12_assignsubmission_file/svd.ipynb",
            "suelto.ipynb",
        ]
    )
    assert got.files == {ANA: {"sub/svd.ipynb": b"{}", "onlinetext.html": b"{}"}}
    assert got.strays == [f"{LUIS}_lmunoz_12_assignsubmission_file/svd.ipynb", "suelto.ipynb"]
    assert got.by_id[ANA].student.handins["04-pca"].submitted_at is None


def test_a_sites_own_naming_needs_the_worksheet(term):
    names = [f"{LUIS}_lmunoz_12_assignsubmission_file/svd.ipynb"]
    with pytest.raises(CourseError, match="--lista"):
        term.receive(names)
    got = term.receive(names, term.worksheet((12, LUIS, "luis@example.edu")))
    assert (got.ids, got.to_review) == ([LUIS], {})


def test_canvas_gathers_attachments_and_flags_lateness(term):
    got = term.receive(
        [
            "pérezana_LATE_1042_88311_svd.ipynb",
            "pérezana_LATE_1042_88377_20251234_svd-1.ipynb",
            "muñozluis_1043_text.html",
        ]
    )
    assert sorted(got.files["pérezana"]) == ["20251234_svd-1.ipynb", "svd.ipynb"]
    assert list(got.files["muñozluis"]) == ["text.html"]
    late = {key: s.student.handins["04-pca"].flagged_late for key, s in got.by_id.items()}
    assert late == {"pérezana": True, "muñozluis": False}


def test_blackboard_counts_the_latest_attempt_and_reads_the_receipt(term):
    head = "Practica_1_a_perez_attempt_2025-03-0"
    got = term.receive(
        {
            f"{head}3-10-15-00_svd.ipynb": b"first",
            f"{head}4-09-00-30_svd.ipynb": b"second",
            f"{head}4-09-00-30.txt": f"Nombre: {ANA} (a_perez)\r\nActividad: 1\r\n".encode(),
        }
    )
    assert got.files == {"a_perez": {"svd.ipynb": b"second"}}
    submission = got.by_id["a_perez"]
    assert submission.student.name == ANA
    assert submission.student.handins["04-pca"].submitted_at == datetime(2025, 3, 4, 9, 0, 30)
    assert "2 intentos" in str(submission.notes[0])


def test_an_aula_and_an_empty_folder_among_the_submissions(term):
    folder = term.folder(
        ["ana.ipynb", "aula/gradebook.db", "aula/estudiantes.json", "aula/submitted/ana/x.ipynb"]
    )
    (folder / "luis").mkdir()
    got = term.receive(folder)
    assert got.ids == ["ana", "luis"]
    assert "ningún archivo" in got.files["luis"]


def test_every_file_in_a_students_zip_comes_too(term):
    names = [f"u/{EXERCISES}", "u/util.py", "u/foto.jpg", "u/tutor_svd.py", "otra/cosa.py"]
    files = term.receive({"ana.zip": term.zip(names).read_bytes(), "luis.ipynb": b"{}"}).files
    assert {name.rpartition("/")[2] for name in files["ana"]} == {
        "ana.zip",
        EXERCISES,
        "util.py",
        "foto.jpg",
        "tutor_svd.py",
        "cosa.py",
    }


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("There is no student submission text data for this assignment.", []),
        ("No hay correlación.\n\nDomina el precio.", ["texto de la entrega.txt"]),
    ],
)
def test_what_was_typed_in_blackboard_is_handed_over(term, typed, expected):
    attempt = "P1_ana_attempt_2025-03-03-10-15-00"
    receipt = (
        f"Name: Ana Inventada (ana)\nAssignment: P1\n\nSubmission Field:\n{typed}\n\n"
        "Comments:\nThere are no student comments for this assignment.\n\n"
        "Files:\n\tOriginal filename: x.ipynb\n\n\tOriginal filename: y.png\n"
    )
    files = term.receive({f"{attempt}_x.ipynb": b"{}", f"{attempt}.txt": receipt.encode()}).files
    assert sorted(files["ana"]) == [*expected, "x.ipynb"]


def test_text_typed_in_moodle_or_canvas_is_handed_over(term):
    moodle = [
        "Ana_7_assignsubmission_file/x.ipynb",
        "Ana_7_assignsubmission_onlinetext/onlinetext.html",
    ]
    assert sorted(term.receive(moodle).files["Ana"]) == ["onlinetext.html", "x.ipynb"]
    canvas = ["blas_1042_88311_x.ipynb", "blas_1042_text.html"]
    assert sorted(term.receive(canvas).files["blas"]) == ["text.html", "x.ipynb"]
