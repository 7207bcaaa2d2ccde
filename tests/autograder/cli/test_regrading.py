"""The instructor's side: interruptions, corrections and second submissions lose nothing."""

import os
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

from autograder.aula.folder import Aula
from autograder.build.memory import Memory, grading_digest
from autograder.model.course import Course
from tests.helpers.classroom import notebook, save, write_class
from tests.helpers.damage import CENTRAR, NAME, QUESTION, UNIT, WRONG_CENTRAR, solved
from tests.helpers.running import CURSO, curso, mark, report, rows

pytestmark = pytest.mark.slow

NOTEBOOK = NAME.removesuffix(".ipynb")
NEW_EXERCISE = """

# %% [markdown] id="doble-enunciado"
# ## 10. El doble


# %% id="doble" nbgrader={"grade": false, "grade_id": "doble", "locked": false, "schema_version": 3, "solution": true}
def doble(x):
    ### BEGIN SOLUTION
    return 2 * x
    ### END SOLUTION


# %% id="doble-prueba" nbgrader={"grade": true, "grade_id": "doble-prueba", "locked": true, "points": 2, "schema_version": 3, "solution": false}
assert doble(2) == 4
### BEGIN HIDDEN TESTS
assert doble(987) == 1974
### END HIDDEN TESTS
"""  # noqa: E501


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    root = tmp_path_factory.mktemp("entera")
    write_class(UNIT, 10, root / "entregas")
    curso("calificar", "04", root / "entregas", "--aula", root / "aula")
    return root


@pytest.mark.skipif(os.name == "nt", reason="signals to a process group")
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_resumes(unbroken, tmp_path, blow):
    aula = tmp_path / "aula"
    arguments = ["calificar", "04", str(unbroken / "entregas"), "--aula", str(aula)]
    process = subprocess.Popen(
        [CURSO, *arguments],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    next(line for line in process.stderr if b"Calificando 2/" in line)
    os.killpg(process.pid, getattr(signal, blow))
    assert b"Traceback" not in process.communicate()[1] and process.returncode != 0
    assert "a medias" in curso("exportar", "--aula", aula, ok=False).stderr
    # Any later command finishes the work, even one for a single file.
    arguments[2] = unbroken / "entregas" / "inventada-001"
    assert "Sin cambios: 0." not in curso(*arguments).stdout
    assert rows(aula) == rows(unbroken / "aula")


def test_a_full_disk_is_named_and_the_run_resumes(unbroken, tmp_path):
    aula = tmp_path / "aula"
    arguments = ["calificar", "04", unbroken / "entregas", "--aula", aula]
    # The write that stores the unit's notebook meets a device with no space.
    trap = aula / "release" / UNIT / f".{NAME}.parcial"
    trap.parent.mkdir(parents=True)
    trap.symlink_to("/dev/full")
    assert "disco está lleno" in curso(*arguments, ok=False).stderr
    curso(*arguments)
    assert rows(aula) == rows(unbroken / "aula")


def test_unchanged_submissions_are_not_run_again(unbroken, tmp_path):
    aula = shutil.copytree(unbroken / "aula", tmp_path / "aula")
    said = curso("calificar", "04", unbroken / "entregas", "--aula", aula).stdout
    assert "ejecutadas: 0." in said and rows(aula) == rows(unbroken / "aula")


def test_another_units_results_are_rewritten_only_if_they_have_changed(unbroken, tmp_path):
    aula = shutil.copytree(unbroken / "aula", tmp_path / "aula")
    other = save(tmp_path / "otra.ipynb", notebook("03-eckart-young", {}))
    upload = save(aula / "resultados" / UNIT / "moodle-calificaciones.csv", b"")
    (aula / "ajustes.toml").write_bytes(b'zona_horaria = "UTC"\n')
    curso("exportar", "04", "--aula", aula)
    assert not upload.exists()

    save(upload, b"")
    (aula / "ajustes.toml").write_bytes(b'zona_horaria = "UTC"\nplazo.03 = "2027-04-12"\n')
    curso("calificar", "03", other, "--aula", aula)
    assert upload.exists()
    mark(aula, "inventada-001", QUESTION, 0.125)
    curso("exportar", "03", "--aula", aula)
    assert rows(aula)["inventada-001"][QUESTION] == "0.125" and not upload.exists()


def test_a_second_command_is_refused(unbroken):
    with Aula(unbroken / "aula").locked("notas"):
        arguments = ["calificar", "04", unbroken / "entregas", "--aula", unbroken / "aula"]
        assert "Otra orden" in curso(*arguments, ok=False).stderr


@pytest.mark.parametrize(
    ("unit", "source", "said"),
    [("12", ".", "No existe la unidad"), ("04", "nada", "nada"), ("04", "vacía", "cuaderno")],
)
def test_a_bad_request_gets_one_sentence_and_changes_nothing(tmp_path, unit, source, said):
    (tmp_path / "vacía").mkdir()
    refusal = curso("calificar", unit, source, cwd=tmp_path, ok=False).stderr
    assert said in refusal and refusal.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["vacía"]


def test_handing_in_again(tmp_path):
    folder, aula = tmp_path / "entregas", tmp_path / "aula"
    for student in ("cambia", "igual"):
        save(folder / f"{student}.ipynb", solved(**{QUESTION: "Primera."}))
    first = shutil.copytree(folder, tmp_path / "primeras")
    curso("calificar", "04", folder, "--aula", aula)
    for student in ("cambia", "igual"):
        mark(aula, student, QUESTION, 0.75, "Sobre la primera.")
    mark(aula, "igual", "centrar-prueba", 0)
    mark(aula, "igual", "proyectar-prueba", None, extra=0.5)
    save(folder / "cambia.ipynb", solved(**{QUESTION: "Segunda."}))
    save(folder / "igual.ipynb", solved(centrar=f"{CENTRAR}  # ok", **{QUESTION: "Primera. "}))
    for source in (folder, first):  # the old download changes nothing
        said = curso("calificar", "04", source, "--aula", aula).stdout
        changed, same = rows(aula)["cambia"], rows(aula)["igual"]
        assert (changed["estado"], changed[QUESTION]) == ("pendiente", "")
        assert (same["estado"], same["centrar"], same["total"]) == ("calificada", "0", "9.25")
        assert "Sobre la primera." not in report(aula, "cambia")
        page = (aula / "resultados" / UNIT / "clase.html").read_text(encoding="utf-8")
        assert all("de 9,75 puntos a 9 puntos" in text for text in (said, page))
    kept = aula / "anteriores" / "cambia" / UNIT
    assert [p.read_bytes() for p in kept.glob("*/*")] == [(first / "cambia.ipynb").read_bytes()]

    save(folder / "cambia.ipynb", notebook("03-eckart-young", {}))
    assert "unidad 03" in curso("calificar", "04", folder, "--aula", aula).stdout
    assert rows(aula)["cambia"] == changed

    curso("calificar", "04", first / "cambia.ipynb", "--estudiante", "cambia", "--aula", aula)
    assert rows(aula)["cambia"]["nota"] == "9.75" and "Sobre la primera." in report(aula, "cambia")
    history = curso("historial", "4", "Cambia", "--aula", aula).stdout
    assert history.count("recibida el") == 3 and "se aparta" in history and "vuelve" in history
    curso("calificar", "04", first / "cambia.ipynb", "--estudiante", "otra", "--aula", aula)
    assert rows(aula)["cambia"]["estado"] == "revisar"
    assert "no consta" in curso("historial", "4", "cambio", "--aula", aula, ok=False).stderr


def test_a_file_given_to_the_wrong_person(tmp_path):
    aula, listed = tmp_path / "aula", save(tmp_path / "l.csv", b"usuario\nana\nblas\ncloe")
    save(tmp_path / "entregas" / "cloe.ipynb", solved(**{QUESTION: "La de Cloe."}))
    file = save(tmp_path / NAME, solved(**{QUESTION: "La de Ana."}))

    def give(*people):
        names = [word for who in people for word in ("--estudiante", who)]
        said = curso("calificar", "04", file, *names, cwd=tmp_path).stdout
        return said, [(row["estado"], row["nota"]) for row in rows(aula).values()]

    curso("calificar", "04", "entregas", "--lista", listed, cwd=tmp_path)
    mark(aula, "cloe", QUESTION, 0.25)
    give("blas")
    mark(aula, "blas", QUESTION, 0.75, "Bien visto.")
    absent, anas = ("sin_entrega", ""), ("calificada", "9.75")
    assert give("cloe")[1] == [absent, absent, anas]  # a second slip
    said, marks = give("ana")
    assert "Se retira este archivo a cloe" in said and marks == [anas, absent, ("revisar", "9.25")]
    assert "Bien visto." in report(aula, "ana") and "La de Ana." not in report(aula, "cloe")
    assert [p.parts[-3] for p in sorted(aula.glob("[sa]*/*/04-pca/**/*.ipynb"))] == ["ana", "cloe"]
    assert give("ana", "blas")[1][:2] == [anas, ("pendiente", "")]


def test_no_aula_is_made_where_students_or_git_would_get_it(tmp_path):
    curso("iniciar", tmp_path / "mio")
    inside = tmp_path / "mio" / "course" / UNIT
    source = save(inside / "ana.ipynb", solved())
    assert "course/" in curso("calificar", "4", source, "--aula", "x", cwd=inside, ok=False).stderr
    curso("calificar", "4", source, cwd=inside)
    assert (tmp_path / "mio" / "aula" / ".gitignore").read_bytes() == b"*\n"
    curso("exportar", cwd=tmp_path / "mio" / "aula" / "resultados")
    curso("empaquetar", "4", cwd=inside)
    with zipfile.ZipFile(next(tmp_path.rglob("curso-svd*.zip"))) as package:
        notebooks = [name for name in package.namelist() if name.endswith(".ipynb")]
        assert not any(b"BEGIN SOLUTION" in package.read(name) for name in notebooks)
        assert not any(
            "aula" in name or "ana" in Path(name).stem.split() for name in package.namelist()
        )


def test_an_instructor_changes_their_copy_after_marking_began(tmp_path):
    """All in a legacy encoding, as on Windows."""
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    root, aula = tmp_path / "mio", tmp_path / "mio" / "aula"

    def run(*arguments, **options):
        return curso(*arguments, cwd=root, env=legacy, **options)

    curso("iniciar", root, env=legacy)
    written = {QUESTION: "¿Es σ₁ pequeño?"}
    save(root / "entregas" / "ana.ipynb", solved(centrar=WRONG_CENTRAR, **written))
    extra = solved()["cells"][2]["source"] + "\ndef doble(x): return 4"
    save(root / "entregas" / "eva.ipynb", solved(**{QUESTION: ""}, pca_a_mano=extra))
    run("calificar", "04", "entregas")
    mark(aula, "ana", QUESTION, 0.5, "Añade σ₂.")
    mark(aula, "ana", "centrar-prueba", 0.25)

    text = root / "solutions" / UNIT / f"{NOTEBOOK}.py"
    text.write_text(text.read_text(encoding="utf-8") + NEW_EXERCISE, encoding="utf-8")
    assert "sin construir" in run("calificar", "04", "entregas", ok=False).stderr
    run("construir", "04")
    # From another folder: the aula knows its course. Ana is regraded from the aula's own copy.
    elsewhere = ("calificar", "04", root / "entregas" / "eva.ipynb", "--aula", aula)
    before = rows(aula)["ana"]["maximo"]
    assert "ana: de 8,75/10 a 8,75/12" in curso(*elsewhere, cwd=tmp_path).stdout
    assert rows(aula)["ana"]["maximo"] == before
    curso(*elsewhere, "--aceptar-cambios", cwd=tmp_path)
    ana = rows(aula)["ana"]
    assert (ana["centrar"], ana[QUESTION], ana["doble"], ana["maximo"]) == (
        "0.25",
        "0.5",
        "0",
        "12",
    )
    assert "Añade σ₂." in report(aula, "ana") and "¿Es σ₁ pequeño?" in report(aula, "ana")
    assert "prueba oculta" in report(aula, "eva") and "987" not in report(aula, "eva")

    assert "editadas" not in report(aula, "ana")
    curso("iniciar", tmp_path / "otra")
    elsewhere = ("calificar", "04", root / "entregas", "--aula", aula)
    assert "--curso" in curso(*elsewhere, cwd=tmp_path / "otra", ok=False).stderr

    # A fault in the instructor's own checks is never the student's 0.
    checks = root / "course" / "tutor_svd" / "taller" / "propiedades.py"
    checks.write_bytes(checks.read_bytes() + b"\ndef como_array(*_): return 1 / 0\n")
    before = rows(aula)
    assert "no se calificaría bien" in run("calificar", "04", ok=False).stderr
    # Nor is one that the proof has missed.
    Memory(proved={UNIT: grading_digest(Course(root), UNIT)}).save(Course(root))
    assert "bajarían: 2" in run("calificar", "04").stdout and rows(aula) == before
    run("calificar", "04", "--aceptar-cambios")
    eva = rows(aula)["eva"]
    assert (eva["estado"], eva["centrar"], eva["nota"]) == ("revisar", "", "")
