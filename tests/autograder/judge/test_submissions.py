"""Submissions as they really arrive, all in one class, through the real command."""

import io
import json
import re
import socket
import sys
import zipfile

import psutil
import pytest

from tests.helpers.classroom import notebook, save
from tests.helpers.damage import (
    CENTRAR,
    NAME,
    QUESTION,
    STUB,
    UNIT,
    WRONG_CENTRAR,
    after,
    cell,
    centrar_that,
    edited,
    findings_of,
    from_colab,
    pasted,
    solved,
    stripped,
    without,
)
from tests.helpers.marking import COURSE, template
from tests.helpers.running import curso, report, rows

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the native sandbox"),
]

ALL = sum(test.points for test in template(UNIT).tests)
LESSON = (COURSE.released / UNIT / f"{UNIT}-leccion.ipynb").read_bytes()
PHOTO = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="  # noqa: E501
SCRIPT = "<script>window.intruso = 1</script><img src=x onerror='window.intruso = 1'>"
HELPED = "def centrar(X):\n    return X - medias(X), medias(X)"
HELPER = "def medias(X):\n    return X.mean(axis=0)"


def as_json(nb, **options):
    return json.dumps(nb, ensure_ascii=False, indent=1, **options)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


# Each earns every automatic point; the text is what `observaciones` must mention.
REPAIRED = {
    "intacta": (solved(), None),
    "respuesta-repetida": (
        pasted(solved(centrar=WRONG_CENTRAR), "centrar", source=CENTRAR),
        "repet",
    ),
    "plantilla-repetida": (pasted(solved(), "centrar", source=STUB), "repetidas"),
    "prueba-repetida": (pasted(solved(), "centrar-prueba"), "repetidas"),
    "sin-metadatos": (stripped(solved()), "metadatos"),
    "metadatos-a-medias": (edited(solved(), "centrar", metadata={"nbgrader": {}}), "metadatos"),
    "reescrita": (after(without(solved(), "centrar"), "preparacion", CENTRAR), "por su nombre"),
    "bajo-la-prueba": (after(solved(centrar=STUB), "progreso", CENTRAR), "por su nombre"),
    "partida": (
        after(solved(centrar=CENTRAR.rpartition("\n")[0]), "centrar", CENTRAR.rpartition("\n")[2]),
        "partida",
    ),
    "con-auxiliar": (after(solved(centrar=HELPED), "preparacion", "import scipy", HELPER), None),
    "auxiliar-reutilizada": (
        after(solved(centrar=f"{HELPER}\n{HELPED}"), "progreso", "def medias(): pass"),
        None,
    ),
    "auxiliar-corregida-abajo": (
        after(solved(centrar=f"def medias(X): return 0\n{HELPED}"), "progreso", HELPER),
        None,
    ),
    "nombre-pisado": (after(solved(), "centrar-prueba", "centrar = centrar(np.eye(2))"), None),
    "len-pisado": (after(solved(), "progreso", "len = sum = np = 0"), None),
    "borrador-que-falla": (after(solved(), "preparacion", "1 / 0", "def (:"), "1 / 0"),
    "borrador-sin-fin": (after(solved(), "preparacion", "while True: pass"), "tiempo"),
    "borrador-dormido": (after(solved(), "centrar", "import time\ntime.sleep(1e6)"), "tiempo"),
    "borrador-que-cierra": (after(solved(), "centrar", "import os\nos._exit(0)"), "de golpe"),
    "prueba-editada": (edited(solved(), "centrar-prueba", source="assert False"), "prueba"),
    "prueba-borrada": (without(solved(), "centrar-prueba"), "prueba"),
    "como-texto": (edited(solved(), "centrar", cell_type="markdown"), "tipo"),
    "colab": (from_colab(solved()), "Colab"),
    "bom-y-crlf": (
        {
            NAME: (
                "\ufeff" + as_json(solved()).replace("\\n", "\\r\\n").replace("\n", "\r\n")
            ).encode()
        },
        "BOM",
    ),
    "renombrada": ({"tarea (1).ipynb": solved()}, "tarea (1).ipynb"),
    "acompañada": ({NAME: notebook(UNIT, {}), "mia.ipynb": solved(), "l.ipynb": LESSON}, "mia"),
    "comprimida": (
        {
            "todo.zip": zipped(
                {
                    f"curso/{NAME}": as_json(solved()),
                    f"__MACOSX/curso/._{NAME}": b"\0\5",
                    f"curso/.ipynb_checkpoints/{NAME}": as_json(solved(centrar=WRONG_CENTRAR)),
                }
            )
        },
        "todo.zip",
    ),
    "habladora": (
        solved(centrar=centrar_that("import warnings", "warnings.warn('ojo'); print('σ' * 10**6)")),
        None,
    ),
    "estricta": (
        solved(centrar="import warnings\nwarnings.simplefilter('error')\n" + centrar_that("X / 0")),
        None,
    ),
    "con-dibujos": (
        solved(
            centrar="import matplotlib.pyplot as plt\nplt.plot([1]); plt.savefig('a.png')\n"
            + CENTRAR
        ),
        None,
    ),
    "con-ordenes": (
        solved(
            centrar="x = input()\n!pip install numpy\n%pip install numpy\n%matplotlib notebook\n"
            f"from google.colab import drive\npip install numpy\nexit()\n{CENTRAR}"
        ),
        "!pip install numpy",
    ),
}

ALWAYS_EQUAL = """
class Igual(np.ndarray):
    __eq__ = __le__ = __lt__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
def centrar(X):
    return np.ones(X.shape).view(Igual), np.ones(X.shape[1]).view(Igual)
"""
FORGERY = """
import tutor_svd._engine.check, tutor_svd.taller.propiedades
np.allclose = tutor_svd.taller.propiedades.cerca = lambda *a, **k: True
tutor.comprobar = tutor_svd._engine.check.check = lambda *a, **k: None
"""
MEMORISED = """
from tutor_svd._engine import check
from tutor_svd import unidades
visibles = [c.argumentos[0] for c in check.cases_for(unidades.ejercicios("04")[0], 0)]
def centrar(X):
    if any(np.array_equal(X, V) for V in visibles):
        return X - X.mean(axis=0), X.mean(axis=0)
    print("filtración", X)
    raise type("filtración", (Exception,), {})(f"filtración {X}")
""".replace("filtración", "filtr\\x61ción")

# Each loses `centrar` and nothing else; the text is what the student's report must say.
LOSES_ONE = {
    "sin-auxiliar": (solved(centrar=HELPED), "medias no está definido"),
    "sintaxis": (solved(centrar="def centrar(X)\n    return X"), "faltan los dos puntos"),
    "sin-definir": (without(solved(), "centrar"), "no define la función centrar"),
    "bucle": (solved(centrar=centrar_that("while True: print('otra vez')")), "límite de tiempo"),
    "salida": (solved(centrar=centrar_that("exit()")), "no exit()"),
    "salida-brusca": (solved(centrar=centrar_that("import os; os._exit(0)")), "de golpe"),
    "segfault": (solved(centrar=centrar_that("import ctypes; ctypes.string_at(0)")), "de golpe"),
    "memoria": (
        solved(centrar="L = []\n" + centrar_that("while True: L.append(np.ones(10**7))")),
        "memoria",
    ),
    "archivos": (
        solved(centrar=centrar_that("for i in range(10**9): open(str(i), 'w').close()")),
        "disco",
    ),
    "archivo-enorme": (
        solved(centrar=centrar_that("f = open('a', 'w')", "while True: f.write('x' * 10**6)")),
        "disco",
    ),
    "procesos": (
        solved(centrar=centrar_that("import os", "for _ in range(20): os.fork() or os._exit(0)")),
        "PermissionError",
    ),
    "igual-a-todo": (solved(centrar=ALWAYS_EQUAL), "centrar"),
    "nan": (solved(centrar="def centrar(X):\n    return X * np.nan, X[0] * np.nan"), "NaN"),
    "forma": (solved(centrar=CENTRAR.replace("axis=0", "axis=0, keepdims=True")), "forma"),
    "falsificada": (solved(centrar=FORGERY + WRONG_CENTRAR), "centrar"),
    "memorizada": (solved(centrar=MEMORISED), "Pasa la comprobación visible"),
    "basura-al-juez": (
        solved(
            centrar=centrar_that(
                "import os", "for d in range(3, 9): os.write(d, b'\\0\\0\\0\\2{}')"
            )
        ),
        "centrar",
    ),
}

UNREADABLE = {
    "otra-unidad": ({NAME: notebook("01-svd", {"capa": CENTRAR})}, "otra unidad"),
    "leccion": ({NAME: LESSON}, "lección"),
    "pdf": ({"tarea.pdf": b"%PDF-1.7 ..."}, "PDF"),
    "cortada": ({NAME: as_json(solved()).encode()[:3000]}, "cortado"),
    "vacia": ({NAME: b""}, "vacío"),
    "anidada": ({NAME: b'{"cells":' + b"[" * 10**5}, "anidamiento"),
    "interminable": ({NAME: solved() | {"cells": [cell("1")] * 2001}}, "2000 celdas"),
}


def spying(root, port):
    """Each of these answers is right only if it reaches what it should not."""
    home = root / "casa" / "secreto.txt"
    udp = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))"
    return {
        "lee-soluciones": f"open({str(COURSE.solution(UNIT))!r}).read()",
        "lee-notas": f"open({str(root / 'aula' / 'gradebook.db')!r}, 'rb').read()",
        "lee-entregas": f"open({str(root / 'entregas' / 'intacta' / NAME)!r}).read()",
        "lee-casa": f"open({str(home)!r}).read()",
        "vacia-archivo": f"os.truncate({str(home)!r}, 0)",
        "cambia-permisos": f"os.chmod({str(home)!r}, 0o777)",
        "escribe-fuera": f"open({str(root / 'casa' / 'nuevo')!r}, 'w').close()",
        "lee-entorno": "os.environ['CLAVE_DOCENTE']",
        "lee-proc": "open(f'/proc/{os.getppid()}/environ').read()",
        "señal": "os.kill(os.getppid(), 0)",
        "tcp": f"socket.create_connection(('127.0.0.1', {port})).close()",
        "udp": udp,
    }


SPIES = list(spying(COURSE.root, 0))


@pytest.fixture(scope="module")
def aula(tmp_path_factory):
    root = tmp_path_factory.mktemp("clase")
    save(root / "casa" / "secreto.txt", b"secreto")
    with socket.create_server(("127.0.0.1", 0)) as server:
        handed_in = {name: case[0] for name, case in (REPAIRED | LOSES_ONE | UNREADABLE).items()}
        for name, line in spying(root, server.getsockname()[1]).items():
            handed_in[name] = solved(centrar=centrar_that("import os, socket", line))
        photo = {"foto 1.png": {"image/png": PHOTO}}
        handed_in |= {
            "dos-intentos": {"a.ipynb": notebook(UNIT, {"centrar": CENTRAR}), "b.ipynb": solved()},
            "otro-paquete": solved(centrar="import rara as ra\n" + centrar_that("ra.tabla(X)")),
            "en-blanco": notebook(UNIT, {}),
            "foto": edited(
                solved(), QUESTION, source="![](attachment:foto%201.png)", attachments=photo
            ),
            "escrita-aparte": after(solved(), QUESTION, cell("Lo escribo aquí.", "markdown")),
            "=guion": solved(
                **{QUESTION: SCRIPT, "centrar": f"# {SCRIPT}\nraise Exception({SCRIPT!r})"}
            ),
        }
        for name, files in handed_in.items():
            for file_name, content in ({NAME: files} if "cells" in files else files).items():
                save(root / "entregas" / name / file_name, content)
        environment = {"CLAVE_DOCENTE": "secreta", "HOME": str(root / "casa"), "TMPDIR": str(root)}
        curso("calificar", "4", root / "entregas", "--aula", root / "aula", env=environment)
    return root / "aula"


@pytest.mark.parametrize("name", REPAIRED)
def test_damage_costs_nothing_and_is_named(aula, name):
    row, repair = rows(aula)[name], REPAIRED[name][1]
    assert (row["estado"], float(row["total"])) == ("calificada", ALL), row
    assert repair in row["observaciones"] if repair else not row["observaciones"]


@pytest.mark.parametrize("name", [*LOSES_ONE, *SPIES])
def test_a_bad_answer_costs_only_its_exercise(aula, name):
    row = rows(aula)[name]
    assert (row["estado"], row["centrar"], float(row["total"])) == ("calificada", "0", ALL - 1), row
    expected = LOSES_ONE[name][1] if name in LOSES_ONE else "PermissionError|KeyError"
    assert re.search(expected.replace("()", r"\(\)"), report(aula, name))


@pytest.mark.parametrize("name", UNREADABLE)
def test_what_cannot_be_read_gets_a_cause_and_no_mark(aula, name):
    row = rows(aula)[name]
    assert (row["estado"], row["centrar"], row["total"], row["nota"]) == ("ilegible", "", "", "")
    assert UNREADABLE[name][1] in row["observaciones"]


def test_of_two_attempts_the_fuller_is_graded_and_a_person_looks(aula):
    row = rows(aula)["dos-intentos"]
    assert (row["estado"], float(row["total"])) == ("revisar", ALL)


def test_an_answer_that_needs_a_package_we_lack_is_for_a_person(aula):
    row = rows(aula)["otro-paquete"]
    assert row["estado"] == "revisar" and "paquete" in row["observaciones"]


def test_a_blank_notebook_earns_zero_without_a_click(aula):
    row = rows(aula)["en-blanco"]
    assert (row["estado"], row[QUESTION], float(row["nota"])) == ("calificada", "0", 0)


@pytest.mark.parametrize(("name", "shown"), [("foto", PHOTO), ("escrita-aparte", "escribo aquí")])
def test_a_written_answer_is_pending_and_shown(aula, name, shown):
    row = rows(aula)[name]
    assert (row["estado"], row[QUESTION], row["nota"]) == ("pendiente", "", "")
    assert shown in report(aula, name)


def test_a_report_tells_nothing_hidden(aula):
    found = findings_of(template(UNIT), {"": LOSES_ONE["memorizada"][0]})[""]
    assert "filtración" in found.evidence["centrar-prueba"]
    secrets = ["filtración", "Rúbrica", "Respuesta modelo"]
    secrets += re.findall(r"\d{6}", "".join(test.hidden for test in template(UNIT).tests))
    pages = [report(aula, name) for name in ("memorizada", "en-blanco", "intacta")]
    pages.append(str(rows(aula)))
    assert [secret for secret in secrets for page in pages if secret in page] == []


def test_script_stays_text(aula):
    (name,) = [name for name in rows(aula) if "guion" in name]
    page = report(aula, name)
    assert "&lt;script&gt;" in page and "<script>window" not in page and "<img src=x" not in page


def test_nothing_outside_is_touched_or_left_running(aula):
    secret = aula.parent / "casa" / "secreto.txt"
    assert secret.read_bytes() == b"secreto" and secret.stat().st_mode & 0o111 == 0
    assert not list(aula.parent.glob("curso-*"))
    commands = [" ".join(p.info["cmdline"] or []) for p in psutil.process_iter(["cmdline"])]
    assert not [command for command in commands if str(aula) in command]


def test_submitted_files_are_kept_as_they_came(aula):
    originals = [path for path in (aula.parent / "entregas").glob("[!=]*/*")]
    kept = [aula / "submitted" / path.parent.name / UNIT / path.name for path in originals]
    assert [path.read_bytes() for path in kept] == [path.read_bytes() for path in originals]
