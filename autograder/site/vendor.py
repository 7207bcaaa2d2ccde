"""Other people's code, copied into the site from the packages pinned in packages.json."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from autograder.base.files import write_atomically, zipped
from autograder.base.runtime import NUMPY, PYODIDE, NpmPackage, fetch
from autograder.base.user_cache import cache_folder
from autograder.site import bytecode

_PINS = json.loads(Path(__file__).with_name("packages.json").read_bytes())
_PACKING = 2  # goes up with any change to what `_python_zips` writes
# Named for its versions, so that a browser may keep it for ever.
PYTHON = f"_static/python/{PYODIDE.version}-{NUMPY.version}-{_PACKING}"
_MODULES = {
    name: f"_static/vendor/{name.lstrip('@')}/index.js"
    for name, pin in _PINS.items()
    if "module" in pin
}
# These come compiled, with all that they import. Any other module is compiled when it is used.
_COMMON_IMPORTS = (
    *("numpy", "numpy.linalg", "numpy.random", "ast", "base64", "csv", "dataclasses", "decimal"),
    *("difflib", "dis", "fractions", "hashlib", "html", "importlib.resources", "inspect", "json"),
    *("pickle", "pkgutil", "secrets", "shutil", "string", "symtable", "tempfile", "traceback"),
)
_NOT_NEEDED = re.compile(r"/tests/|/f2py/|/$|\.(pyi|pxd|h|a)$")


def import_map(root: str) -> dict[str, dict[str, str]]:
    """For a page from which `root` leads to the top of the site."""
    return {"imports": {name: root + address for name, address in _MODULES.items()}}


def copy_packages(site: Path) -> None:
    """The pages' scripts, styles and fonts."""
    pinned = (NpmPackage(name, pin["version"], pin["integrity"]) for name, pin in _PINS.items())
    for (name, pin), folder in zip(_PINS.items(), fetch(*pinned), strict=True):
        target = site / "_static/vendor" / name.lstrip("@")
        _copy(folder.glob("LICEN[CS]E*"), target)
        if name == "katex":
            _copy(folder.glob("dist/katex.min.*"), target)
            _copy(folder.glob("dist/fonts/*.woff2"), target / "fonts")
        else:
            shutil.copyfile(folder / pin["module"], target / "index.js")


def copy_python(site: Path) -> None:
    """Pyodide and NumPy."""
    pyodide, numpy = fetch(PYODIDE, NUMPY)
    python = site / PYTHON
    _copy([*pyodide.glob("*.wasm"), pyodide / "pyodide-lock.json"], python)
    for module in pyodide.glob("*.mjs"):  # nginx, for one, does not serve .mjs as JavaScript
        shutil.copyfile(module, python / module.with_suffix(".js").name)
    kept = [
        cache_folder() / "sitio" / python.name / name for name in ("python_stdlib.zip", "numpy.zip")
    ]
    if not all(path.exists() for path in kept):
        for path, content in zip(kept, _python_zips(pyodide, numpy), strict=True):
            write_atomically(path, content)
    _copy(kept, python)


def _python_zips(pyodide: Path, numpy: Path) -> tuple[bytes, bytes]:
    """The standard library and NumPy, each with the bytecode of what is commonly imported."""
    standard = _members(pyodide / "python_stdlib.zip")
    wheel = _members(next(numpy.glob("*.whl")))
    wheel = {name: content for name, content in wheel.items() if not _NOT_NEEDED.search(name)}
    for name, content in bytecode.compiled(wheel, _COMMON_IMPORTS).items():
        if name.startswith("stdlib/"):
            standard[name.removeprefix("stdlib/")] = content
        else:
            wheel[name] = content
    return zipped(standard), zipped(wheel)


def _members(archive: Path) -> dict[str, bytes]:
    with ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _copy(files: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
