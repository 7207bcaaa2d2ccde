"""A lecturer's copy of each released version, with most of its units dropped, is updated."""

import json
import re
import shutil
import subprocess
import sys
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


CHECKS = "course/tutor_svd/unidades"
NEWEST = COURSE.all_units()[-1]


def stored(version, folder):
    """Those after the first hold unit 04 alone, without what is built or heavy."""
    shutil.unpack_archive(Path(__file__).with_name(f"copia-{version}.zip"), folder)
    return folder


@pytest.fixture
def copy(tmp_path):
    return stored(1, tmp_path / "copia")


def add_to(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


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
    positional = f"{CHECKS}/u04_pca/centring.py"
    hinted = edit(copy / positional, ("pistas=(", 'pistas=("Mía.", '))
    save(copy / "entregas" / "ana.ipynb", after(solved(), "centrar", "k90 = 3"))
    for command in (["calificar", "4", "entregas"], ["construir"], ["empaquetar"]):
        assert "curso actualizar" in curso(*command, cwd=copy, ok=False).stderr

    said = curso("actualizar", cwd=copy / "solutions").stdout
    assert f"Se conserva como lo editaste: {TEXT}" in said
    assert (copy / TEXT).read_text(encoding="utf-8") == mine
    assert f"lo conviertas (docs/adaptar.md): {positional}" in said
    assert (copy / positional).read_text(encoding="utf-8") == hinted
    lesson = f"solutions/{UNIT}/{UNIT}-leccion.py"
    assert (copy / lesson).read_bytes() == (COURSE.root / lesson).read_bytes()
    assert Course(copy).units()[:2] == ["00-numpy", UNIT] and dead_links(Course(copy)) == []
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
        add_to(copy / name, "\n# Mío.\n")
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
    kept = [f"{library}/datos/FUENTES.md", f"{library}/graficos/arrays.py"]
    outdated = [f"{library}/datos/__init__.py", f"{library}/graficos/pca.py"]
    (copy / kept[1]).write_bytes((COURSE.root / kept[1]).read_bytes())  # it lacks no function
    for name in kept + outdated:
        add_to(copy / name, "\n# Mío.\n")
    done = update(Course(copy), COURSE)
    assert (done.kept, done.overridden) == (kept, outdated)
    assert all("Mío" in (copy / name).read_text(encoding="utf-8") for name in kept)


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_copy_keeps_an_edited_statement_and_check(tmp_path, version):
    stored(version, tmp_path)
    check = f"{CHECKS}/u04_pca/centrar.py"
    mine = {
        check: edit(tmp_path / check, ("PISTAS = (", 'PISTAS = ("Mía.",')),
        TEXT: edit(tmp_path / TEXT, ("Escribe `centrar(X)`", "A mi manera, escribe `centrar(X)`")),
    }
    done = update(Course(tmp_path), COURSE)
    assert (done.kept, done.overridden, done.to_convert) == (list(mine), [], [])
    assert {name: (tmp_path / name).read_text(encoding="utf-8") for name in mine} == mine
    assert Course(tmp_path).usable().units()[0] == UNIT
    assert not (tmp_path / "solutions" / "01-svd").exists()
    hint = "from tutor_svd import Tutor; Tutor('04').pista('centrar', 1)"
    said = subprocess.check_output([sys.executable, "-Xutf8", "-c", hint], cwd=tmp_path / "course")
    assert "Mía." in said.decode()


def test_the_third_versions_settings(tmp_path):
    course = Course(stored(3, tmp_path))
    update(course, COURSE)
    assert course.settings.byline == "Universidad Inventada · Ana Ejemplo"
    assert (course.settings.title, course.published_units()) == ("Álgebra", [UNIT])


def test_exercises_declared_by_position_are_kept_and_named(tmp_path):
    stored(2, tmp_path)
    listing, own = f"{CHECKS}/u04_pca/__init__.py", f"{CHECKS}/u04_pca/_traza.py"
    add_to(tmp_path / listing, "EJERCICIOS += (TRAZA,)\n")
    add_to(tmp_path / own, 'TRAZA = Ejercicio("traza", casos, verificar, ("traza",), ())\n')
    done = update(Course(tmp_path), COURSE)
    assert done.to_convert == [f"{listing}.antiguo", own]
    assert all(b"TRAZA" in (tmp_path / name).read_bytes() for name in done.to_convert)
    assert not (tmp_path / listing).exists() or b"TRAZA" not in (tmp_path / listing).read_bytes()


@pytest.mark.parametrize("own", [f"{NEWEST[:2]}-mia", NEWEST])
def test_an_own_unit_stays_when_we_ship_a_new_one_with_its_number(tmp_path, own):
    listing, number = stored(2, tmp_path) / "edicion.json", NEWEST[:2]
    given = json.loads(listing.read_bytes()).items()
    earlier = {name: digest for name, digest in given if not re.search(f"/u?{number}[-_]", name)}
    save(listing, json.dumps(earlier).encode())
    checks = tmp_path / CHECKS / f"u{own.replace('-', '_')}"
    mine = [tmp_path / "solutions" / own / f"{own}-ejercicios.py", checks / "mio.py"]
    for path in mine:
        save(path, b"# %%\n")
    save(checks / "__init__.py", (tmp_path / CHECKS / "u04_pca" / "__init__.py").read_bytes())
    for _ in range(2):
        assert update(Course(tmp_path), COURSE).not_added == [NEWEST]
    folders = (f"solutions/{number}*", f"{CHECKS}/u{number}*")
    assert [path for folder in folders for path in tmp_path.glob(f"{folder}/[!_]*")] == mine
    assert all(path.read_bytes() == b"# %%\n" for path in mine)


def test_an_edited_nbgrader_configuration_gains_the_guards_once(tmp_path):
    config = stored(2, tmp_path) / "nbgrader_config.py"
    add_to(config, 'c.CourseDirectory.course_id = "algebra"')
    for _ in range(2):
        update(Course(tmp_path), COURSE)
    text = config.read_text(encoding="utf-8")
    assert '"algebra"\n' in text and text.count("AssignmentExporter") == 1
