"""The portable sandbox: each worker is a new Deno process, with no permissions, running Pyodide."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from deno import find_deno_bin

from autograder.base import runtime
from autograder.base.errors import CourseError
from autograder.judge.launch import DEAF_TO_CTRL_C, Channel, Launcher, WorkerSetup, bare_environment
from autograder.judge.libraries import OFFERED
from autograder.worker import limits

_GRADER = Path(__file__).parents[1]
# Importing from source is slow here, so the image also holds what NumPy would import on first use.
_ALSO_IMPORTED = ["numpy.fft", "numpy.matlib", "numpy.polynomial", "fractions"]
_WASM_PAGES = (limits.MEMORY_BYTES + 64 * limits.MB) // 2**16
_DENO_SWITCHES = (
    "DENO_DISABLE_NODE_SHIM",
    "DENO_NO_PACKAGE_JSON",
    "DENO_NO_UPDATE_CHECK",
    "NO_COLOR",
)
_DENO_FLAGS = [
    "--allow-read",  # wasm.js gives it up before it takes any request
    "--no-prompt",
    # Modules are loaded under other rules than `fetch` and files.
    "--deny-import",
    "--no-remote",
    "--no-npm",
    "--no-config",
    "--no-code-cache",
    f"--v8-flags=--no-wasm-inlining,--wasm-max-mem-pages={_WASM_PAGES}",
]
# Optimising as early as V8 would, or with inlining, costs more than a submission takes to run.
_TASK_FLAGS = {"make": "--allow-write", "serve": "--v8-flags=--wasm-tiering-budget=1000000000"}


@dataclass(frozen=True)
class PortableLauncher(Launcher):
    kind = "portatil"
    slowness = limits.WASM_SLOWNESS
    is_portable = True
    pyodide: Path

    @classmethod
    @contextmanager
    def opened(cls, setup: WorkerSetup) -> Iterator[Launcher]:
        pyodide, numpy = runtime.fetch(runtime.PYODIDE, runtime.NUMPY)
        launcher = cls(setup, pyodide)
        launcher._make_image(dict(_files(setup.library, numpy)))
        yield launcher

    def start(self, scratch: str, modules: list[str]) -> Channel:
        libraries = [module for module in modules if module in OFFERED]
        wheels = dict.fromkeys(wheel for library in libraries for wheel in _wheels(library))
        # Deno's index of Pyodide's scripts, as making the image left it: a tenth of a second.
        for index in self.setup.home.glob("dep_analysis_cache*"):
            shutil.copy(index, scratch)
        return Channel.to(self._deno("serve", scratch, modules, list(wheels)))

    def _make_image(self, files: dict[str, bytes]) -> None:
        home = self.setup.home
        index = [(name, len(content)) for name, content in files.items()]
        (home / "index.json").write_text(json.dumps(index), encoding="utf-8")
        (home / "files").write_bytes(b"".join(files.values()))
        with self._deno("make", str(home), _ALSO_IMPORTED, []) as maker:
            complaint = maker.communicate()[1].decode("utf-8", "replace")
        if maker.returncode:
            raise CourseError(
                "El aislamiento portátil no arranca en este ordenador, y no ha cambiado nada. "
                f"Borra la carpeta «{runtime.cache()}» y repite la orden. Si sigue igual y confías "
                "en el código de tu clase, queda --sin-aislamiento.\nDetalle: "
                + (complaint.strip()[-600:] or f"Deno termina con el código {maker.returncode}")
            )

    def _deno(
        self, task: str, folder: str, modules: list[str], wheels: list[str]
    ) -> "subprocess.Popen[bytes]":
        plan = {
            "task": task,
            "pyodide": str(self.pyodide),
            "image": str(self.setup.home),
            "unit": self.setup.unit,
            "modules": modules,
            "wheels": wheels,
        }
        flags = [*_DENO_FLAGS, _TASK_FLAGS[task]]
        # Deno's caches and web storage need no permission. They go where they are measured, and
        # deleted with the worker.
        settings = {"DENO_DIR": folder} | dict.fromkeys(_DENO_SWITCHES, "1")
        return subprocess.Popen(
            [find_deno_bin(), "run", *flags, _GRADER / "worker" / "wasm.js", json.dumps(plan)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if task == "make" else subprocess.DEVNULL,
            cwd=folder,
            env=bare_environment(folder) | settings,
            creationflags=DEAF_TO_CTRL_C,
        )


def _files(library: Path, numpy: Path) -> Iterator[tuple[str, bytes]]:
    """All that a worker can read, besides the standard library."""
    with zipfile.ZipFile(next(numpy.glob("*.whl"))) as wheel:
        for name in wheel.namelist():
            if name.startswith("numpy/") and not re.search(
                r"/tests/|(?<!array)_tests\.|/$|\.pyi$", name
            ):
                yield name, wheel.read(name)
    for path in (library / "tutor_svd").rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            yield path.relative_to(library).as_posix(), path.read_bytes()
    for pattern in ("__init__.py", "base/*.py", "model/*.py", "worker/*.py"):
        for path in _GRADER.glob(pattern):
            yield path.relative_to(_GRADER.parent).as_posix(), path.read_bytes()


@cache
def _wheels(library: str) -> list[str]:
    """None if it cannot be had: the answers that need it are then left for a person."""
    try:
        folders = runtime.fetch(*runtime.wheels_for(library))
    except CourseError:
        print(
            f"No se ha podido descargar {library}: las respuestas que lo usan quedan sin nota. "
            "Repite la orden con conexión a internet, o puntúalas en «curso revisar».",
            file=sys.stderr,
        )
        return []
    return [wheel.as_posix() for folder in folders for wheel in folder.glob("*.whl")]
