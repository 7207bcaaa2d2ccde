"""Python for WebAssembly, and other pinned packages, fetched once into the user's cache.

They come through the ordinary clients, Deno and pip, so the user's mirror and proxy apply.
"""

import hashlib
import json
import os
import ssl
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

import certifi
from deno import find_deno_bin

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.base.user_cache import cache_folder


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    digest: str

    @property
    def folder(self) -> Path:
        """Exists only once it is whole and checked."""
        pin = hashlib.sha256(self.digest.encode()).hexdigest()[:8]
        return cache_folder() / f"{self.name.rpartition('/')[2]}-{self.version}-{pin}"

    def download(self, scratch: Path) -> Path:
        """Return a folder under `scratch` that holds the package, checked against the digest."""
        raise NotImplementedError


class NpmPackage(Package):
    """Unpacked, without its dependencies. The digest is `npm view NAME@VERSION dist.integrity`."""

    def download(self, scratch: Path) -> Path:
        pinned = f"{self.name}@{self.version}"
        lock = {
            "version": "5",
            "specifiers": {f"npm:{pinned}": self.version},
            "npm": {pinned: {"integrity": self.digest}},
            "workspace": {"packageJson": {"dependencies": [f"npm:{pinned}"]}},
        }
        manifest = {"dependencies": {self.name: self.version}}
        (scratch / "deno.lock").write_text(json.dumps(lock), encoding="utf-8")
        (scratch / "package.json").write_text(json.dumps(manifest), encoding="utf-8")
        _run([find_deno_bin(), "install", "--frozen", "--quiet"], scratch)
        return (scratch / "node_modules" / self.name).resolve()


class WasmWheel(Package):
    """A folder with the one `.whl` built for our Pyodide. The digest is its SHA-256."""

    def download(self, scratch: Path) -> Path:
        pinned = f"{self.name}=={self.version} --hash=sha256:{self.digest}"
        (scratch / "pinned.txt").write_text(pinned, encoding="utf-8")
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        target = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
        _run([*pip, *target, "--requirement=pinned.txt", "--dest=wheel"], scratch)
        return scratch / "wheel"


@dataclass(frozen=True)
class PyodideWheel(Package):
    """A folder with one `.whl` that only Pyodide's own distribution has."""

    file_name: str

    def download(self, scratch: Path) -> Path:
        official = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE.version}/full"
        address = f"{os.environ.get('CURSO_PYODIDE_URL', official).rstrip('/')}/{self.file_name}"
        trusted = ssl.create_default_context()
        trusted.load_verify_locations(certifi.where())  # python.org's build for macOS has none
        with urllib.request.urlopen(address, timeout=30, context=trusted) as response:
            wheel = response.read()
        if hashlib.sha256(wheel).hexdigest() != self.digest:
            raise OSError(f"{address} no es el archivo esperado")
        write_atomically(scratch / "wheel" / self.file_name, wheel)
        return scratch / "wheel"


PYODIDE = NpmPackage(
    "pyodide",
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
NUMPY = WasmWheel(
    "numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
)


def fetch(*packages: Package) -> list[Path]:
    """The folder of each package, downloading those that the cache lacks."""
    missing = [package for package in packages if not package.folder.is_dir()]
    if missing:
        # Slow to import, and every portable judge imports this module.
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

        columns = (SpinnerColumn("line"), "{task.description}", BarColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True)) as progress:
            task = progress.add_task("", total=len(missing))
            for package in missing:
                progress.update(task, description=f"Descargando {package.name} (solo esta vez)")
                _install(package)
                progress.advance(task)
    return [package.folder for package in packages]


def wheels_for(module: str) -> list[Package]:
    """What gives Pyodide a top-level module, dependencies first. NumPy is always there."""
    (pyodide,) = fetch(PYODIDE)
    index = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]

    def needed(name: str) -> Iterator[Package]:
        if name != NUMPY.name:
            entry = index[name]
            for dependency in entry["depends"]:
                yield from needed(dependency)
            yield PyodideWheel(name, entry["version"], entry["sha256"], entry["file_name"])

    name = next(name for name, entry in index.items() if module in entry["imports"])
    return list(dict.fromkeys(needed(name)))


def _install(package: Package) -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder(), ignore_cleanup_errors=True) as scratch:
        try:
            package.download(Path(scratch)).rename(package.folder)
        except (OSError, HTTPException) as error:
            if not package.folder.is_dir():  # Or another command has just fetched it.
                raise CourseError(
                    f"No se ha podido descargar {package.name} {package.version}, y no ha "
                    "cambiado nada. Conéctate a internet (si tu red usa un proxy, indícalo en "
                    "HTTPS_PROXY) y repite la orden. También puedes copiar la carpeta "
                    f"«{cache_folder()}» de otro ordenador donde ya funcione.\nDetalle: {error}"
                ) from None


def _run(command: list[str], scratch: Path) -> None:
    quiet = {"DENO_DIR": str(scratch / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    client = subprocess.run(
        command,
        cwd=scratch,
        env=os.environ | quiet,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if client.returncode:
        raise OSError(" ".join(client.stderr.split())[-300:] or f"{command[0]} no arranca")
