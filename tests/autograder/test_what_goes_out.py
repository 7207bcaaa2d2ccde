"""No command hands students anything that they may not have.

A copy of the course gets a marker in each kind of secret, and in all parts of a later unit. To try
another command, add it to COMMANDS.
"""

import base64
import io
import random
import re
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest

from autograder.build.copies import make_copy
from autograder.workflows import lab
from autograder.workflows.adapting import build_course
from autograder.workflows.new_unit import starter_files
from tests.helpers.classroom import save
from tests.helpers.marking import COURSE
from tests.helpers.running import curso
from tests.helpers.stock import nbgrader

pytestmark = pytest.mark.slow

UNIT, LATER = "10-hoy", "11-luego"
RANDOM = random.Random(18)

# Each kind of text: the end of its file's name, and a line after which a marker may be put.
PLACES = {
    "statement": ("-ejercicios.py", r"# (?:Escribe|Explica) .*"),
    "lesson": ("-leccion.py", r"# (?:La \*\*norma|Decide) .*"),
    "slides": ("-leccion.py", r"# @notas .*"),
    "lesson question": ("-preguntas.md", r"Si \$.*"),
    "checks": ("normalizar.py", r"SECCION = .*"),
    "solution": ("-ejercicios.py", r"    return v / .*"),
    "hidden test": ("-ejercicios.py", r"tutor.comprobar.*semilla.*"),
    "model answer": ("-ejercicios.py", r"# \*\*Respuesta modelo.*"),
    "rubric": ("-ejercicios.py", r"# - 0.5: .*"),
    "test question": ("-preguntas.md", r"¿Qué le ocurre .*"),
    "exam family": (r"longitudes_\d+.py", r" +return np.*"),
}
FILES = {"data": "medidas/enero.csv", "hidden data": "medidas/clave.csv", "stray": "notas.csv"}
READ_DATA = 'import numpy as np\nfrom glob import glob\nglob("medidas/*.csv")\n'
READ_HIDDEN_DATA = '### BEGIN HIDDEN TESTS\nglob("medidas/clave.csv")\n'
HANDOUT = frozenset({"statement", "lesson", "lesson question", "checks", "data"})


@dataclass(frozen=True)
class Command:
    """`run(course, out)` writes for the students of UNIT, under `out`."""

    run: Callable
    must_have: frozenset = HANDOUT
    may_have: frozenset = frozenset()


def writing(*arguments):
    return lambda course, out: curso(*arguments, "--salida", out, cwd=course.root)


def through_the_exchange(course, out):
    nbgrader("generate_assignment", UNIT, "--force", cwd=course.root)
    where = f"--Exchange.root={out}", "--CourseDirectory.course_id=svd"
    nbgrader("release_assignment", UNIT, *where, cwd=course.root)


def packed_for_the_exchange(course, out):
    shutil.rmtree(course.root / "release", ignore_errors=True)
    curso("empaquetar", "10", "--nbgrader", cwd=course.root)
    shutil.move(course.root / "release", out)


def lab_exam(course, out):
    aula = out.with_name(f"{out.name}-aula")
    curso("examen", "parcial", "10", "--reservas", "2", "--aula", aula, cwd=course.root)
    for name in ("cuadernos", "parcial-cuadernos.zip", "ensayo.ipynb"):
        shutil.move(aula / "examenes" / "parcial" / name, out)


def paper_exam(course, out):
    curso("hojas", "10", "--copias", "2", "--salida", out, cwd=course.root)
    (out / "clave.html").unlink()


def moodle_downloads(course, out):
    """The files that the backup lets students download."""
    aula = out.with_name(f"{out.name}-aula")
    curso("campus", "10", "--salida", aula / "curso.mbz", "--aula", aula, cwd=course.root)
    with zipfile.ZipFile(aula / "curso.mbz") as backup:
        backup.extractall(out, [name for name in backup.namelist() if name.startswith("files/")])


COMMANDS = {
    "campus": Command(moodle_downloads),
    "hojas": Command(paper_exam, must_have=frozenset({"test question"})),
    "examen": Command(lab_exam, must_have=frozenset()),
    "zip": Command(writing("empaquetar", "10")),
    "colab": Command(writing("empaquetar", "10", "--colab")),
    "exchange": Command(packed_for_the_exchange),
    "nbgrader": Command(through_the_exchange),
    "site": Command(writing("sitio", "10"), may_have=frozenset({"slides"})),
}
# These name no unit, and are run with only UNIT published.
FOLLOWING_THE_SETTINGS = {
    "zip": Command(writing("empaquetar")),
    "colab": Command(writing("empaquetar", "--colab")),
    "abrir": Command(lab.prepare_folder),
    "site": Command(writing("sitio"), may_have=frozenset({"slides"})),
}


def plant(course, unit):
    """Write the unit with its markers, and give each marker by the kind of text that holds it."""
    markers = {kind: f"marca{RANDOM.getrandbits(64):x}" for kind in (*PLACES, *FILES)}
    for path, text in starter_files(course, unit).items():
        for kind, (name, line) in PLACES.items():
            if re.search(f"{name}$", path.name):
                end = RANDOM.choice(list(re.finditer(f"(?m)^{line}$", text))).end()
                text = f"{text[:end]}  # {markers[kind]}{text[end:]}"
        if path.name.endswith("-ejercicios.py"):
            markers["seed"] = re.search(r"semilla=\d+", text)[0]
            text = text.replace("import numpy as np\n", READ_DATA)
            text = text.replace("### BEGIN HIDDEN TESTS\n", READ_HIDDEN_DATA)
        save(path, text.encode())
    for kind, name in FILES.items():
        save(course.solutions / unit / name, markers[kind].encode())
    save(course.released / unit / FILES["stray"], markers["stray"].encode())
    return markers


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    course = make_copy(COURSE, tmp_path_factory.mktemp("copia"))
    for unit in course.all_units():
        shutil.rmtree(course.solutions / unit)
    markers = {unit: plant(course, unit) for unit in (UNIT, LATER)}
    build_course(course)
    return course, markers


def publish(course, settings):
    save(course.root / "curso.toml", settings.encode())
    build_course(course)


def unpacked(content):
    """The bytes, and those of any zip that they are or that they carry in base 64."""
    yield content
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    for encoded in re.findall(rb"UEsDB[\w+/]{40,}=*", content):
        yield from unpacked(base64.b64decode(encoded))


def check(command, planted, out):
    course, markers = planted
    command.run(course, out)
    files = filter(Path.is_file, out.rglob("*"))
    everything = b"\n".join(part for path in files for part in unpacked(path.read_bytes()))
    found = {
        unit: {kind for kind, marker in markers[unit].items() if marker.encode() in everything}
        for unit in markers
    }
    assert found[LATER] == set()
    assert found[UNIT] - command.may_have == command.must_have


@pytest.mark.parametrize("name", COMMANDS)
def test_a_unit_goes_out_alone_and_without_its_secrets(planted, name, tmp_path):
    publish(planted[0], "")
    check(COMMANDS[name], planted, tmp_path)


@pytest.mark.parametrize("name", FOLLOWING_THE_SETTINGS)
def test_only_what_is_published_goes_out(planted, name, tmp_path):
    publish(planted[0], 'publicadas = ["10"]')
    check(FOLLOWING_THE_SETTINGS[name], planted, tmp_path)


def test_nbgrader_refuses_an_unpublished_unit_and_its_feedback_pages(planted):
    course, _ = planted
    publish(course, 'publicadas = ["10"]')
    refused = nbgrader("generate_assignment", LATER, cwd=course.root, check=False)
    assert "publicadas" in refused.stderr and not (course.root / "release" / LATER).exists()
    solved = course.solution(UNIT)
    save(course.root / "autograded" / "ana" / UNIT / solved.name, solved.read_bytes())
    refused = nbgrader("generate_feedback", UNIT, cwd=course.root, check=False)
    assert "curso exportar" in refused.stderr and not (course.root / "feedback").exists()
