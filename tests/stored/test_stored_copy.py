"""A lecturer's copy of the first edition, with all units but 00 and 04 dropped, is updated."""

import shutil
import zipfile
from pathlib import Path

import pytest

from autograder.build.links import dead_links
from autograder.build.updating import update
from autograder.model.course import Course
from tests.helpers.classroom import save
from tests.helpers.damage import NAME, UNIT, after, solved
from tests.helpers.marking import COURSE
from tests.helpers.running import curso, rows

TEXT = f"solutions/{UNIT}/{UNIT}-ejercicios.py"
ADDED = """
# %% id="k90" nbgrader={"grade": false, "grade_id": "k90", "locked": false, "schema_version": 3, "solution": true}
### BEGIN SOLUTION
k90 = 3
### END SOLUTION

# %% id="k90-prueba" nbgrader={"grade": true, "grade_id": "k90-prueba", "locked": true, "points": 2, "schema_version": 3, "solution": false}
assert k90 == 3

# %% [markdown] id="entrega"
"""  # noqa: E501


@pytest.fixture
def copy(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("copia-1.zip"), tmp_path / "copia")
    return tmp_path / "copia"


def edit(path, *changes):
    text = path.read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, encoding="utf-8")
    return text


@pytest.mark.slow
def test_an_edited_statement_edited_points_and_an_added_exercise(copy):
    mine = edit(
        copy / TEXT,
        ("Escribe `centrar(X)`", "A mi manera, escribe `centrar(X)`"),
        ('"points": 1,', '"points": 3,'),
        ('\n# %% [markdown] id="entrega"\n', ADDED),
    )
    edit(copy / "course/tutor_svd/unidades/u04_pca/centring.py", ("pistas=(", 'pistas=("Mía.", '))
    save(copy / "entregas" / "ana.ipynb", after(solved(), "centrar", "k90 = 3"))
    for command in (["calificar", "4", "entregas"], ["construir"], ["empaquetar"]):
        assert "curso actualizar" in curso(*command, cwd=copy, ok=False).stderr

    said = curso("actualizar", cwd=copy / "solutions").stdout
    assert f"Se conserva como lo editaste: {TEXT}" in said
    assert (copy / TEXT).read_text(encoding="utf-8") == mine
    lesson = f"solutions/{UNIT}/{UNIT}-leccion.py"
    assert (copy / lesson).read_bytes() == (COURSE.root / lesson).read_bytes()
    assert Course(copy).units() == ["00-numpy", UNIT] and dead_links(Course(copy)) == []
    assert not (copy / "course/tutor_svd/call.py").exists()
    with zipfile.ZipFile(next((copy / "copias").iterdir())) as backup:
        assert "course/tutor_svd/call.py" in backup.namelist()
    released = (copy / "course" / UNIT / NAME).read_text(encoding="utf-8")
    assert "A mi manera" in released and "pruebas=" in released

    assert "ya estaba al día" in curso("actualizar", cwd=copy).stdout
    curso("calificar", "4", "entregas", cwd=copy)
    ana = rows(copy / "aula")["ana"]
    assert (ana["centrar"], ana["k90"], ana["total"], ana["maximo"]) == ("3", "2", "13", "14")


def test_what_is_kept_and_what_the_library_cannot_do_without(copy):
    for name in ("course/LEEME.md", "course/tutor_svd/tutor.py", "course/tutor_svd/mio.py"):
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write("\n# Mío.\n")
    windows = copy / "solutions" / "inicio.py"
    windows.write_bytes(b"\xef\xbb\xbf" + windows.read_bytes().replace(b"\n", b"\r\n"))
    done = update(Course(copy), COURSE)
    assert (done.kept, done.overridden) == (["course/LEEME.md"], ["course/tutor_svd/tutor.py"])
    assert "solutions/inicio.py" in done.renewed and (copy / "course/tutor_svd/mio.py").exists()
    assert not (copy / "solutions" / "01-svd").exists()
    again = update(Course(copy), COURSE)
    assert (again.backup, again.kept) == (None, ["course/LEEME.md"])


def test_edited_data_and_figures_stay_while_the_lessons_can_use_them(copy):
    library = "course/tutor_svd"
    kept = [f"{library}/datos/FUENTES.md", f"{library}/graficos/estilo.py"]
    outdated = [f"{library}/datos/__init__.py", f"{library}/graficos/pca.py"]
    for name in kept + outdated:
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write("\n# Mío.\n")
    done = update(Course(copy), COURSE)
    assert (done.kept, done.overridden) == (kept, outdated)
    assert all("Mío" in (copy / name).read_text(encoding="utf-8") for name in kept)


def test_a_copy_of_the_second_edition(tmp_path):
    """Stored with unit 04 alone, and without what is built or heavy."""
    shutil.unpack_archive(Path(__file__).with_name("copia-2.zip"), tmp_path)
    mine = edit(tmp_path / TEXT, ("Escribe `centrar(X)`", "A mi manera, escribe `centrar(X)`"))
    done = update(Course(tmp_path), COURSE)
    assert (done.kept, done.overridden) == ([TEXT], [])
    assert (tmp_path / TEXT).read_text(encoding="utf-8") == mine
    assert Course(tmp_path).usable().units() == [UNIT]
