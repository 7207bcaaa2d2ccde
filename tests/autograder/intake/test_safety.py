import os
import random
import re
import stat
import struct
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.base.errors import CourseError
from autograder.intake import limits
from autograder.intake.names import safe_file_name, safe_id
from autograder.intake.receiving import receive
from autograder.model.roster import Roster

GOOD = {"ana.ipynb": b"{}"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def luis_beside_ana(term, files):
    """Luis's files or refusal, having checked that Ana is unharmed."""
    got = term.receive(GOOD | files)
    assert got.files["ana"] == GOOD
    return got.files["luis"]


def patch_member(data, offset, value):
    """A zip with one field of its last member's directory record changed."""
    start = data.rindex(b"PK\x01\x02") + offset
    return data[:start] + value + data[start + len(value) :]


def test_a_students_zip_is_kept_and_all_its_files_listed(term):
    inner = term.zip(
        {
            "curso/04-pca/e.ipynb": b"mine",
            "curso/04-pca/.ipynb_checkpoints/e-checkpoint.ipynb": b"old",
            "curso/datos.zip": b"broken",
            "curso/LEEME.md": b"",
            "curso/entorno/pyvenv.cfg": b"",
            "curso/entorno/bin/pip": b"",
            "../../fuera.ipynb": b"out",
        }
    ).read_bytes()
    got = term.receive(GOOD | {"luis.zip": inner})
    assert got.files["luis"] == {
        "luis.zip": inner,
        "luis_zip/curso/04-pca/e.ipynb": b"mine",
        "luis_zip/curso/datos.zip": b"broken",
        "luis_zip/curso/LEEME.md": b"",
        "luis_zip/fuera.ipynb": b"out",
    }
    assert "luis.zip" in str(got.by_id["luis"].notes[0])


def test_nesting_is_followed_up_to_the_limit(term):
    data = term.zip({"x.ipynb": b"deep"}).read_bytes()
    for _ in range(limits.MAX_ZIP_DEPTH - 1):
        data = term.zip({"z.zip": data}).read_bytes()
    assert b"deep" in luis_beside_ana(term, {"luis.zip": data}).values()
    deeper = term.zip({"z.zip": data}).read_bytes()
    assert "anidados" in luis_beside_ana(term, {"luis.zip": deeper})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:40], "dañado"),
        (lambda data: patch_member(data, 8, b"\x01"), "contraseña"),
        (lambda data: patch_member(data, 10, b"\x0c"), "compresión"),
        (lambda data: patch_member(data, 24, struct.pack("<I", 10)), "dañado"),  # a bomb that lies
        (lambda data: patch_member(data, 24, struct.pack("<I", 2**31)), "100 MB"),
    ],
)
def test_a_bad_zip_costs_only_its_student(term, damage, cause):
    data = damage(term.zip({"x.ipynb": b" " * 10**6}).read_bytes())
    assert cause in luis_beside_ana(term, {"luis.zip": data})


def test_a_broken_zip_beside_a_notebook_asks_for_a_look(term):
    got = term.receive(GOOD | {"luis/x.ipynb": b"{}", "luis/bueno.zip": b"PK"})
    assert got.files["luis"]["x.ipynb"] == b"{}"
    assert "bueno.zip" in got.to_review["luis"]


def test_limits_on_one_student(term, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_SUBMISSION_BYTES", 2500)
    monkeypatch.setattr(limits, "MAX_SUBMISSION_FILES", 4)
    monkeypatch.setattr(limits, "MAX_INNER_ZIP_ENTRIES", 6)
    full = b" " * 1000
    assert luis_beside_ana(term, {"luis.ipynb": full}) == {"luis.ipynb": full}
    assert "límite por archivo" in luis_beside_ana(term, {"luis.ipynb": full + b" "})
    video = {"luis/x.ipynb": b"{}", "luis/video.mp4": full * 9}
    assert luis_beside_ana(term, video) == {"x.ipynb": b"{}"}
    for files, cause in [
        ({f"luis/{n}.ipynb": full for n in range(3)}, "MB"),
        ({f"luis/{n}.ipynb": b"" for n in range(5)}, "4 archivos"),
    ]:
        assert cause in luis_beside_ana(term, files)
        assert cause in luis_beside_ana(term, {"luis.zip": term.zip(files).read_bytes()})
    many = term.zip([str(n) for n in range(7)]).read_bytes()
    assert "6 archivos" in luis_beside_ana(term, {"luis.zip": many})


@pytest.mark.parametrize("pack", ["zip", "folder"])
@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_DOWNLOAD_ENTRIES", "2 archivos"),
        ("MAX_SUBMISSIONS", "2 entregas"),
        ("MAX_DOWNLOAD_BYTES", "GB"),
    ],
)
def test_limits_on_the_whole_download(term, monkeypatch, pack, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(CourseError, match=f"bajada.*{cause}"):
        term.receive(getattr(term, pack)(["ana.ipynb", "luis.ipynb", "eva.ipynb"]))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda term: term.root / "nada", "No existe .*nada"),
        (lambda term: term.folder([]), "ningún cuaderno"),
        (lambda term: term.folder(["ana/x.pdf", "ana/.ipynb_checkpoints/x.ipynb"]), "ningún cua"),
        (lambda term: term.zip({"a.zip": term.zip(["x.pdf"]).read_bytes()}), "ningún cuaderno"),
        (lambda term: term.table("PK", "cortado.zip"), "cortado.zip.*dañado"),
        (lambda term: term.table("Rar!", "e.rar"), "e.rar.*no es un zip"),
    ],
)
def test_a_source_with_nothing_to_grade(term, source, cause):
    with pytest.raises(CourseError, match=cause):
        term.receive(source(term))


@posix_only
def test_links_and_pipes_in_a_folder_are_never_opened(term):
    private = term.folder({"x.ipynb": b"private"})
    folder = term.folder(GOOD | {"sara/x.ipynb": b"{}"})
    (folder / "luis.ipynb").symlink_to(private / "x.ipynb")
    (folder / "eva").symlink_to(private)
    (folder / "sara/otro.ipynb").symlink_to(private / "x.ipynb")
    os.mkfifo(folder / "pau.ipynb")
    got = term.receive(folder)
    assert "enlace" in got.files["luis"] and "enlace" in got.files["eva"]
    assert "no es un archivo normal" in got.files["pau"]
    assert got.files["sara"] == {"x.ipynb": b"{}"} and "enlace" in got.to_review["sara"]


def test_links_and_escaping_names_in_a_zip(term):
    link = zipfile.ZipInfo("luis/x.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = ["../eva.ipynb", "/abs/x.ipynb", "C:/x.ipynb", "ana/../../x.ipynb"]
    got = term.receive(GOOD | {link: b"../ana.ipynb"} | dict.fromkeys(outside, b""))
    assert got.ids == ["ana", "luis"] and "enlace" in got.files["luis"]
    assert got.strays == sorted(outside)


def test_file_names_can_all_be_stored_side_by_side(term):
    names = [
        "x.ipynb",
        "X.ipynb",
        "a",
        "a/b.ipynb",
        "con.ipynb",
        "¿qué?.ipynb",
        "ñ" * 300 + ".ipynb",
    ]
    files = luis_beside_ana(term, {f"luis/{name}": name.encode() for name in names})
    assert len({name.lower() for name in files}) == len(names)
    assert sum(name.endswith(".ipynb") for name in files) == len(names) - 1
    stored = term.folder(files)
    assert sorted((stored / name).read_bytes().decode() for name in files) == sorted(names)


def test_ids_differ_by_more_than_case_and_stay_put(term):
    names = ["Ana", "ana", "=1+1", "a*b", "a?b", "a_b", "NUL", "Ana María O'Neill"]
    files = {f"{name}/x.ipynb": name.encode() for name in names}
    got = term.receive(files)
    assert len({key.lower() for key in got.ids}) == len(names)
    assert got.files["a_b"] == {"x.ipynb": b"a_b"} and "Ana María O'Neill" in got.ids
    assert term.receive(files, unit="05-regresion").files == got.files


def test_a_newcomer_named_like_anothers_id_is_not_them(term):
    assert term.receive(["a*b.ipynb"], unit="01-svd").ids == ["a_b"]
    for _ in range(2):
        got = term.receive({"a*b/x.ipynb": b"1", "a_b/x.ipynb": b"2"})
        assert got.files == {"a_b": {"x.ipynb": b"1"}, "a_b (2)": {"x.ipynb": b"2"}}


def test_random_damage_to_a_students_zip_never_reaches_the_class(term):
    whole = term.zip({"c/ñ.ipynb": b"{}" * 50, "c/x.txt": b"x"}).read_bytes()
    chance = random.Random(0)
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice([0, 255, chance.randrange(256)])
        assert luis_beside_ana(term, {"luis.zip": bytes(data)})


@given(st.text())
@settings(derandomize=True, deadline=None)
def test_any_text_gives_a_safe_id_and_file_name(text):
    made = safe_id(text)
    assert not re.search(r'^[=+\-@. ]|[. ]$|[<>:"/\\|?*\[\]{}%#&\x00-\x1f]', made)
    assert 0 < len(made.encode()) <= 81
    assert safe_file_name(text) not in ("", ".", "..") and "/" not in safe_file_name(text)


def test_files_are_read_only_when_asked_for_and_nothing_is_written(term):
    folder = term.folder(GOOD)
    before = sorted(term.root.rglob("*"))
    with receive(folder, "04-pca", Roster()) as intake:
        (folder / "ana.ipynb").write_bytes(b"[]")
        assert intake.submissions[0].files() == {"ana.ipynb": b"[]"}
    assert sorted(term.root.rglob("*")) == before


def test_importing_loads_no_heavy_library():
    heavy = "{'numpy', 'nbgrader', 'openpyxl', 'bs4'}"
    code = f"import sys, autograder.intake; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
