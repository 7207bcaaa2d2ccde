"""The portable sandbox: each worker is a new Deno process, with no permissions, running Pyodide."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path, PurePosixPath

from deno import find_deno_bin

from autograder.base import runtime
from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.base.user_cache import cache_folder
from autograder.judge.image_cache import cached_image, mark_as_used
from autograder.judge.launch import DEAF_TO_CTRL_C, Channel, Launcher, WorkerSetup, bare_environment
from autograder.judge.libraries import OFFERED
from autograder.worker import limits

_GRADER = Path(__file__).parents[1]
_SCRIPT = _GRADER / "worker" / "wasm.js"
# Importing from source is slow here, so the image also holds what NumPy would import on first use.
_ALSO_IMPORTED = ["numpy.fft", "numpy.ma", "numpy.matlib", "numpy.polynomial", "fractions"]
_WASM_PAGES = (limits.MEMORY_BYTES + 64 * limits.MB) // 2**16
_DENO_SWITCHES = (
    "DENO_DISABLE_NODE_SHIM",
    "DENO_NO_PACKAGE_JSON",
    "DENO_NO_UPDATE_CHECK",
    "NO_COLOR",
)
_V8_FLAGS = [
    f"--wasm-max-mem-pages={_WASM_PAGES}",
    # In MB: starting Pyodide then collects no garbage.
    "--min-semi-space-size=32",
    "--initial-old-space-size=256",
    # Pyodide's JavaScript runs once: have all of it in Deno's cache, and optimise none.
    "--no-lazy",
    "--no-maglev",
    "--no-opt",
]
# Optimising Python's WebAssembly adds a fifth to what most submissions cost, and gains them
# nothing. Heavy linear algebra runs over twice as fast with it.
_V8_FLAGS_IF_LIGHT = ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering"]
_V8_FLAGS_IF_HEAVY = ["--wasm-tiering-budget=1000000000", "--no-wasm-inlining"]
_DENO_FLAGS = [
    "--allow-read",  # wasm.js gives it up before it takes any request
    "--no-prompt",
    # Modules are loaded under other rules than `fetch` and files.
    "--deny-import",
    "--no-remote",
    "--no-npm",
    "--no-config",
]
# What Deno has learnt of Pyodide's scripts while making a unit's image. Each worker gets a copy,
# which serves only under the same flags of V8's.
_DENO_CACHES = ("dep_analysis_cache*", "v8_code_cache*")
_PREPARING = "Preparando el aislamiento portátil (solo esta vez)"
_EARLY_WORKERS = 2  # of each judge: for the self-check, and for its first submission


@dataclass(frozen=True)
class _Plan:
    """What wasm.js is to do. It describes each field."""

    task: str
    pyodide: str
    image: str
    restore: bool = True
    unit: str = ""
    modules: list[str] = field(default_factory=list)
    wheels: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PortableLauncher(Launcher):
    kind = "portatil"
    slowness = limits.WASM_SLOWNESS
    is_portable = True
    pyodide: Path
    image: Path
    is_for_heavy_work: bool = False
    _early: list[Channel] = field(default_factory=list)  # started, and not yet asked anything

    @classmethod
    @contextmanager
    def opened(cls, setup: WorkerSetup, progress: Progress = unreported) -> Iterator[Launcher]:
        pyodide, numpy = runtime.fetch(runtime.PYODIDE, runtime.NUMPY)
        yield cls(setup, pyodide, _image_for(setup, pyodide, numpy, progress))

    def start_early(self) -> None:
        self._early.extend(self._start([]) for _ in range(_EARLY_WORKERS))

    def for_heavy_work(self) -> Launcher:
        return replace(self, is_for_heavy_work=True, _early=[])

    def start(self, modules: list[str]) -> Channel:
        if self._early and not modules:
            return self._early.pop(0)
        return self._start(modules)

    def _start(self, modules: list[str]) -> Channel:
        libraries = [module for module in modules if module in OFFERED]
        wheels = list(dict.fromkeys(wheel for library in libraries for wheel in _wheels(library)))
        scratch = self.setup.new_scratch()
        mark_as_used(self.image)
        for pattern in _DENO_CACHES:
            for path in self.image.glob(pattern):
                shutil.copyfile(path, Path(scratch, path.name))
        plan = _Plan("serve", str(self.pyodide), str(self.image), modules=modules, wheels=wheels)
        is_light = not (self.is_for_heavy_work or modules)  # importing those is heavy work
        return Channel.to(_deno(plan, scratch, is_light), scratch, is_light)


def _image_for(setup: WorkerSetup, pyodide: Path, numpy: Path, progress: Progress) -> Path:
    """The unit's image. It is made from one that all units share, which is the slow part."""
    files = dict(_own_files(setup.library))
    # This module holds Deno's flags, and the folders' names hold the versions.
    digest = hashlib.sha256(_SCRIPT.read_bytes() + Path(__file__).read_bytes())
    digest.update(f"{pyodide} {numpy} {_SCRIPT} {os.path.getsize(find_deno_bin())}".encode())
    for name, content in files.items():
        digest.update(f"{name} {len(content)} ".encode() + content)
    shared_name = digest.hexdigest()[:24]
    is_writable = os.access(cache_folder(), os.W_OK)
    images = (cache_folder() if is_writable else setup.home) / "imagenes"

    def make_shared(folder: Path) -> None:
        progress(_PREPARING, 1, 2)
        _write_files(folder, dict(_numpy_files(numpy)) | files)
        plan = _Plan("make", str(pyodide), str(folder), restore=False, modules=_ALSO_IMPORTED)
        _make(plan, is_light=False)

    def make_for_unit(folder: Path) -> None:
        shutil.copytree(cached_image(images, shared_name, make_shared), folder, dirs_exist_ok=True)
        progress(_PREPARING, 2, 2)
        _make(_Plan("make", str(pyodide), str(folder), unit=setup.unit), is_light=True)

    return cached_image(images, f"{shared_name}-{setup.unit}", make_for_unit)


def _write_files(image: Path, files: dict[str, bytes]) -> None:
    paths = {PurePosixPath(name): len(content) for name, content in files.items()}
    index = [(str(path.parent), path.name, size) for path, size in paths.items()]
    (image / "index.json").write_text(json.dumps(index), encoding="utf-8")
    (image / "files").write_bytes(b"".join(files.values()))


def _make(plan: _Plan, is_light: bool) -> None:
    with _deno(plan, plan.image, is_light) as maker:
        complaint = maker.communicate()[1].decode("utf-8", "replace")
    if maker.returncode:
        raise CourseError(
            "El aislamiento portátil no arranca en este ordenador, y no ha cambiado nada. "
            f"Borra la carpeta «{cache_folder()}» y repite la orden. Si sigue igual y confías "
            "en el código de tu clase, queda --sin-aislamiento.\nDetalle: "
            + (complaint.strip()[-600:] or f"Deno termina con el código {maker.returncode}")
        )


def _deno(plan: _Plan, folder: str, is_light: bool) -> "subprocess.Popen[bytes]":
    is_maker = plan.task == "make"
    v8_flags = _V8_FLAGS + (_V8_FLAGS_IF_LIGHT if is_light else _V8_FLAGS_IF_HEAVY)
    flags = [*_DENO_FLAGS, f"--v8-flags={','.join(v8_flags)}"]
    if is_maker:
        flags.append("--allow-write")
    # Deno's caches and web storage need no permission. They go where they are measured, and
    # deleted with the worker.
    settings = {"DENO_DIR": folder} | dict.fromkeys(_DENO_SWITCHES, "1")
    return subprocess.Popen(
        [find_deno_bin(), "run", *flags, _SCRIPT, json.dumps(asdict(plan))],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE if is_maker else subprocess.DEVNULL,
        cwd=folder,
        env=bare_environment(folder) | settings,
        creationflags=DEAF_TO_CTRL_C,
    )


def _numpy_files(numpy: Path) -> Iterator[tuple[str, bytes]]:
    unneeded = re.compile(r"/tests/|(?<!array)_tests\.|/$|\.(pyi|a|h|pxd)$")
    with zipfile.ZipFile(next(numpy.glob("*.whl"))) as wheel:
        for name in wheel.namelist():
            if name.startswith("numpy/") and not unneeded.search(name):
                yield name, wheel.read(name)


def _own_files(library: Path) -> Iterator[tuple[str, bytes]]:
    """All that a worker can read, besides the standard library and NumPy."""
    for path in sorted((library / "tutor_svd").rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield path.relative_to(library).as_posix(), path.read_bytes()
    for pattern in ("__init__.py", "base/*.py", "model/*.py", "worker/*.py"):
        for path in sorted(_GRADER.glob(pattern)):
            yield path.relative_to(_GRADER.parent).as_posix(), path.read_bytes()


@cache
def _wheels(library: str) -> list[str]:
    """The library's wheels, or none if they cannot be had: the answers that use it get no mark."""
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
