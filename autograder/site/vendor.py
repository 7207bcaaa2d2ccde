"""Other people's code, copied into the site from the packages pinned in packages.json."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from autograder.base.runtime import NUMPY, PYODIDE, NpmPackage, fetch

_PINS = json.loads(Path(__file__).with_name("packages.json").read_bytes())
# Named for its versions, so that a browser may keep it for ever.
PYTHON = f"_static/python/{PYODIDE.version}-{NUMPY.version}"
IMPORT_MAP = {
    name: f"../_static/vendor/{name.lstrip('@')}/index.js"
    for name, pin in _PINS.items()
    if "module" in pin
}


def copy_packages(site: Path) -> None:
    pinned = (NpmPackage(name, pin["version"], pin["integrity"]) for name, pin in _PINS.items())
    pyodide, numpy, *folders = fetch(PYODIDE, NUMPY, *pinned)
    for (name, pin), folder in zip(_PINS.items(), folders, strict=True):
        target = site / "_static/vendor" / name.lstrip("@")
        _copy(folder.glob("LICEN[CS]E*"), target)
        if name == "katex":
            _copy(folder.glob("dist/katex.min.*"), target)
            _copy(folder.glob("dist/fonts/*.woff2"), target / "fonts")
        else:
            shutil.copyfile(folder / pin["module"], target / "index.js")
    python = site / PYTHON
    _copy([*pyodide.glob("*.wasm"), *pyodide.glob("*.zip"), pyodide / "pyodide-lock.json"], python)
    for module in pyodide.glob("*.mjs"):  # nginx, for one, does not serve .mjs as JavaScript
        shutil.copyfile(module, python / module.with_suffix(".js").name)
    shutil.copyfile(next(numpy.glob("*.whl")), python / "numpy.zip")


def _copy(files: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
