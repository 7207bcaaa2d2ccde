"""Which sandbox `curso calificar` uses, and that the marks are the same in each."""

import json
import os
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest

from autograder.judge import supervised
from autograder.judge.examiner import Examiner
from autograder.judge.job import Job
from autograder.judge.launch import Channel, Launcher, NativeLauncher, WorkerSetup
from autograder.judge.libraries import imported_by
from autograder.model.remarks import Kind
from autograder.worker import limits
from tests.helpers.classroom import notebook, references, save
from tests.helpers.damage import centrar_that, findings_of, points
from tests.helpers.marking import COURSE, template
from tests.helpers.running import curso, rows
from tests.tools import sandboxes

UNIT = "04-pca"
RIGHT = references(UNIT)
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="the native sandbox")

NO_LANDLOCK = "raise ImportError"
LANDLOCK_THAT_ALLOWS_ALL = "from unittest.mock import MagicMock\nFSAccess = Ruleset = MagicMock()"
# As on a Windows drive under WSL, where rules that allow have no effect.
LANDLOCK_THAT_DENIES_THE_COURSE = """
import os, sys
del sys.modules["landlock"]
sys.path.remove(os.path.dirname(__file__))
import landlock
allow = landlock.Ruleset.allow
landlock.Ruleset.allow = lambda self, *paths, rules: allow(
    self, *(path for path in paths if "tutor_svd" not in str(path)), rules=rules
)
"""


def grade(folder, first_lines, *options, landlock="", ok=True):
    """Each student solves the unit, with that line at the top of `centrar`."""
    head, body = RIGHT["centrar"].split("\n", 1)
    for student, line in first_lines.items():
        answers = RIGHT | {"centrar": f"{head}\n    {line}\n{body}"}
        save(folder / "entregas" / f"{student}.ipynb", notebook(UNIT, answers))
    environment = {}
    if landlock:
        save(folder / "site-packages" / "landlock.py", landlock.encode())
        paths = [str(folder / "site-packages"), os.environ.get("PYTHONPATH", "")]
        environment["PYTHONPATH"] = os.pathsep.join(paths)
    arguments = ["calificar", UNIT, folder / "entregas", "--aula", folder / "aula", *options]
    return curso(*arguments, env=environment, ok=ok)


def marks(folder):
    return {name: (row["estado"], row["centrar"]) for name, row in rows(folder / "aula").items()}


@pytest.mark.slow
def test_where_the_native_sandbox_does_not_hold_the_portable_one_grades(tmp_path):
    lines = {
        "en-wasm": "import sys; assert sys.platform == 'emscripten'",
        "espia": f"import js; js.Deno.readFileSync({str(COURSE.solution(UNIT))!r})",
        "glotona": "todo = [np.ones(10**7) for _ in range(100)]",
        "brusca": "import os; os._exit(0)",
        "con-scipy": "import scipy.linalg",
    }
    said = grade(tmp_path, lines, landlock=LANDLOCK_THAT_DENIES_THE_COURSE).stderr
    assert "No se ha podido descargar scipy" in said
    lost = dict.fromkeys(("espia", "glotona", "brusca"), ("calificada", "0"))
    assert marks(tmp_path) == lost | {"en-wasm": ("calificada", "1"), "con-scipy": ("revisar", "")}


@only_linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("landlock", "said"),
    [
        (NO_LANDLOCK, "no arranca en este sistema"),
        (LANDLOCK_THAT_ALLOWS_ALL, "podría leer las soluciones"),
        (LANDLOCK_THAT_DENIES_THE_COURSE, "no podría leer los datos del curso"),
    ],
    ids=["absent", "loose", "too tight"],
)
def test_a_forced_sandbox_that_does_not_hold_grades_nothing(tmp_path, landlock, said):
    refusal = grade(tmp_path, {"ana": ""}, "--aislamiento", "nativo", landlock=landlock, ok=False)
    assert said in refusal.stderr
    assert not (tmp_path / "aula").exists()


@pytest.mark.slow
def test_without_isolation_there_is_a_warning_and_the_limits_remain(tmp_path):
    lines = {
        "ñandú": "",
        "glotona": "todo = [np.ones(10**7) for _ in range(100)]",
        "brusca": "import ctypes; ctypes.string_at(0)",
    }
    assert "Aviso" in grade(tmp_path, lines, "--sin-aislamiento", landlock=NO_LANDLOCK).stderr
    assert {name: mark for name, (_, mark) in marks(tmp_path).items()} == {
        "ñandú": "1",
        "glotona": "0",
        "brusca": "0",
    }


@pytest.mark.slow
def test_sleep_counts_where_every_process_is_called_running(tmp_path, monkeypatch):
    """As psutil does on macOS and Windows."""
    monkeypatch.setattr(supervised, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    launcher = Launcher(WorkerSetup(COURSE.released, UNIT, [], tmp_path))
    with closing(supervised.Worker(launcher, [])) as worker:
        worker.allow(0.5)
        with pytest.raises(supervised.Stopped, match="límite de tiempo"):
            worker.ask(str, "probe", "import time; time.sleep(1e6)", {})


@pytest.mark.slow
def test_the_time_limit_holds_where_psutil_counts_a_42nd_of_it(tmp_path, monkeypatch):
    """As with Python for Intel on an Apple Silicon Mac."""
    true_times = psutil.Process.cpu_times
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda p: [t / 42 for t in true_times(p)])
    monkeypatch.setattr(supervised, "_clock_correction", supervised._clock_correction.__wrapped__)
    launcher = Launcher(WorkerSetup(COURSE.released, UNIT, [], tmp_path))
    busy = "import time\nend = time.process_time() + 3\nwhile time.process_time() < end: pass"
    with closing(supervised.Worker(launcher, [])) as worker:
        worker.allow(0.3)
        with pytest.raises(supervised.Stopped) as stopped:
            worker.ask(str, "probe", busy, {})
    assert stopped.value.why is supervised.Stop.TIME


def test_a_new_process_is_not_taken_for_one_under_rosetta(monkeypatch):
    """Its first milliseconds are less than one tick of psutil's clock."""
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: [0.0, 0.0])
    monkeypatch.setattr(supervised, "time", SimpleNamespace(process_time=lambda: 0.009))
    assert supervised._clock_correction.__wrapped__() == 1


@pytest.mark.slow
def test_a_search_over_large_integers_earns_the_same_in_the_portable_sandbox():
    unit = "02-svd-analitica"
    search = """def contraejemplo_gram():
    for n in (10, 1000, 100_000):
        A = np.array([[1, n], [0, 1]])
        if (A.T @ A)[1, 1] > 5e9:
            return A"""
    nb = notebook(unit, {"contraejemplo_gram": search})
    for isolation in ("", "portatil"):
        assert points(findings_of(template(unit), {"": nb}, isolation)[""]) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("is_portable", "review"), [(True, [Kind.SANDBOX_DIFFERS]), (False, [])])
def test_running_out_of_time_in_the_portable_sandbox_goes_to_a_person(
    tmp_path, monkeypatch, is_portable, review
):
    monkeypatch.setattr(Launcher, "is_portable", is_portable)
    monkeypatch.setattr(limits, "TEST_SECONDS", 0.5)
    slow = notebook(UNIT, {"centrar": centrar_that("import time", "time.sleep(9)")})
    examiner = Examiner(Launcher(WorkerSetup(COURSE.released, UNIT, [], tmp_path)), template(UNIT))
    with mock.patch.dict(os.environ, NBGRADER_EXECUTION="autograde"):
        found = examiner.examine(Job("ana", {"ana.ipynb": json.dumps(slow).encode()}, ""))
    assert (points(found), [reason.kind for reason in found.review]) == (0, review)


@pytest.mark.parametrize(
    ("code", "modules"),
    [
        ("# sin scipy ni sklearn\ndispersion = 1", []),
        ("from tutor_svd.graficos import pca as graficos", []),
        ("import numpy as np, sympy", ["sympy"]),
        ("def f():\n    from scipy import linalg", ["scipy", "scipy.linalg"]),
        ("%pylab inline", ["matplotlib", "matplotlib.pyplot"]),
        ("graficos.nube(X)", ["matplotlib", "matplotlib.pyplot"]),
        ("entradas = X.tocoo()", ["scipy", "scipy.sparse"]),
        ("iris = load_iris(as_frame=True)", ["pandas"]),
        ("import scipy.__main__", ["scipy"]),
    ],
)
def test_only_known_libraries_that_are_really_imported_are_readied(code, modules):
    assert imported_by(code) == modules


@only_linux
@pytest.mark.slow
def test_a_sample_of_stored_answers_gets_the_same_verdicts_in_both():
    unit = "00-numpy"  # the one that does most with integers
    assert sandboxes.differences(unit, sandboxes.hand_ins(unit)[::5]) == {}


@only_linux
@pytest.mark.slow
def test_one_students_libraries_are_not_loaded_for_those_who_need_none(tmp_path):
    loaded = "import sys; assert 'scipy' in sys.modules"
    with NativeLauncher.opened(WorkerSetup(COURSE.released, UNIT, [], tmp_path)) as launcher:
        for modules, error in ((["scipy"], ""), ([], "AssertionError: ")):
            with closing(supervised.Worker(launcher, modules)) as worker:
                assert worker.ask(str, "probe", loaded, {}) == error


@only_linux
@pytest.mark.slow
@pytest.mark.parametrize("modules", [["sklearn"], ["pandas", "sklearn"]])
def test_scikit_learn_gives_tables_although_it_is_loaded_without_pandas(tmp_path, modules):
    source = (
        "from sklearn.datasets import load_iris\n"
        "from sklearn.decomposition import PCA\n"
        "table = load_iris(as_frame=True).data\n"
        "scores = PCA(2).set_output(transform='pandas').fit_transform(table)\n"
        "assert list(scores.columns) == ['pca0', 'pca1']"
    )
    setup = WorkerSetup(COURSE.released, UNIT, [], tmp_path)
    with (
        NativeLauncher.opened(setup) as launcher,
        closing(supervised.Worker(launcher, modules)) as worker,
    ):
        assert worker.ask(str, "probe", source, {}) == ""


def test_a_worker_that_hangs_while_it_starts_is_ended(tmp_path, monkeypatch):
    mute = [sys.executable, "-c", "import time; time.sleep(600)"]
    monkeypatch.setattr(supervised, "_START_SECONDS", 0.2)
    with subprocess.Popen(mute, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        monkeypatch.setattr(Launcher, "start", lambda *_: Channel.to(process, str(tmp_path)))
        with pytest.raises(supervised.GraderFault, match="iniciar el proceso"):
            supervised.Worker(Launcher(WorkerSetup(COURSE.released, UNIT, [], tmp_path)), [])
    assert process.returncode != 0
