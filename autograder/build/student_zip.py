"""The forms in which students receive the course: a zip, loose notebooks, or one unit's folder."""

import base64
import json
import posixpath
import re
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from autograder.base.files import zipped
from autograder.build.sources import METADATA
from autograder.model.course import LIBRARY_LINK, Course
from autograder.model.template import LINK, without_links
from autograder.rebuild.notebook_file import BOOTSTRAP_LINE

Files = dict[str, bytes]  # by their paths, with forward slashes

FOLDER = "curso-svd"
_LIBRARY = "tutor_svd/"
_PACKED_ON = "curso_svd_fecha"  # in an original's metadata, for tutor_svd.cuadernos
_UNPACK_LIBRARY = """import base64, sys, tempfile
with tempfile.NamedTemporaryFile(suffix=".zip", delete=False) as _biblioteca:
    _biblioteca.write(base64.b64decode("{}"))
sys.path.insert(0, _biblioteca.name)"""
_UNPACK_DATA = """import io, zipfile
zipfile.ZipFile(io.BytesIO(base64.b64decode("{}"))).extractall()"""
# A question's formula, as build/lesson.py writes it, up to where its MathML starts.
_TEX_BEFORE_MATHML = re.compile(r'<span class="tex">[^<]*</span><span class="mathml"[^>]*>')
_WELCOME = """# Empieza aquí

Haz clic en la celda de abajo y pulsa **Mayús + Intro**: creará tus cuadernos. Repítelo cada vez \
que extraigas un zip del curso, con los demás cuadernos guardados y cerrados. Si se ha corregido \
algún enunciado, lo cambia y te dice cuál; tus respuestas nunca se tocan."""
_PREPARE = "from tutor_svd import cuadernos\n\ncuadernos.preparar()"
_NEXT = "Después, abre el [mapa del curso](inicio.ipynb), o la carpeta de tu unidad."
_NOT_RUN: dict[str, Any] = {"execution_count": None, "outputs": []}


def student_files(course: Course, units: Collection[str]) -> Files:
    """The zip's files. Its notebooks lie apart, so extracting it overwrites nobody's work.

    empezar.ipynb then puts each notebook in its place, or corrects the one that is there.
    """
    released, now = _released(course, units), datetime.now(UTC).isoformat()
    files = {name: data for name, data in released.items() if not name.endswith(".ipynb")}
    library = (name.removeprefix(_LIBRARY) for name in _library(released))
    files[f"{_LIBRARY}archivos.txt"] = "\n".join(sorted(library)).encode()
    for name in released.keys() - files.keys():
        notebook = json.loads(released[name])
        notebook["metadata"][_PACKED_ON] = now
        files[f"{_LIBRARY}originales/{name}"] = _serialised(notebook)
    return files | {"empezar.ipynb": _start_notebook()}


def colab_files(course: Course, units: Collection[str]) -> Files:
    """Loose notebooks, each carrying the library and its data, with no links to one another."""
    released = _released(course, units)
    files = {name: released[name] for name in ("LEEME.md", "requirements.txt")}
    for name, content in released.items():
        if not name.endswith(".ipynb"):
            continue
        folder = posixpath.dirname(name)
        library = _library(_released(course, [folder]) if folder in units else released)
        needed = {path: data for path, data in library.items() if _is_needed(path, name, content)}
        for path in filter(lambda path: path.endswith(".html"), needed):
            needed[path] = _in_mathml(needed[path].decode()).encode()
        source = [BOOTSTRAP_LINE, _UNPACK_LIBRARY.format(_encoded(needed))]
        if own := {file: path.read_bytes() for file, path in course.data_files(folder).items()}:
            source.append(_UNPACK_DATA.format(_encoded(own)))
        files[posixpath.basename(name)] = _standalone(content, "\n".join(source))
    return files


def unit_folder(course: Course, unit: str) -> Files:
    """One unit with its data and the library beside it, as nbgrader's exchange hands it out."""
    released = _released(course, [unit])
    files = _library(released)
    for path, content in released.items():
        folder, _, name = path.partition("/")
        if folder == unit and name != LIBRARY_LINK:
            files[name] = _without_links_out(content) if name.endswith(".ipynb") else content
    return files


def _released(course: Course, units: Collection[str]) -> Files:
    paths = course.released_files(units)
    return {path.as_posix(): (course.released / path).read_bytes() for path in paths}


def _library(files: Files) -> Files:
    return {name: data for name, data in files.items() if name.startswith(_LIBRARY)}


def _is_needed(library_file: str, name: str, notebook: bytes) -> bool:
    """Pictures are heavy, and checks are of use only to their own unit's notebooks."""
    if library_file.endswith(".npz"):
        return Path(library_file).stem.encode() in notebook
    unit = re.match(r"tutor_svd/unidades/u(\d+)", library_file)
    return not unit or name.startswith(unit[1])


def _in_mathml(questions: str) -> str:
    """Colab typesets no TeX in an output, but the browser itself shows MathML."""
    return _TEX_BEFORE_MATHML.sub("<span>", questions)


def _encoded(files: Files) -> str:
    return base64.b64encode(zipped(files)).decode()


def _start_notebook() -> bytes:
    cells = [
        {"id": "portada", "cell_type": "markdown", "source": _WELCOME},
        {"id": "preparar", "cell_type": "code", "source": _PREPARE} | _NOT_RUN,
        {"id": "mapa", "cell_type": "markdown", "source": _NEXT},
    ]
    notebook = {"metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return _serialised(notebook | {"cells": [cell | {"metadata": {}} for cell in cells]})


def _standalone(content: bytes, bootstrap: str) -> bytes:
    notebook = json.loads(content)
    cells = notebook["cells"]
    for cell in _prose(notebook):
        cell["source"] = without_links("".join(cell["source"]))
    for output in (output for cell in cells for output in cell.get("outputs", ())):
        if page := output.get("data", {}).get("text/html"):
            output["data"]["text/html"] = _in_mathml("".join(page))
    code = [position for position, cell in enumerate(cells) if cell["cell_type"] == "code"]
    if code:
        folded = {"id": "arranque", "cellView": "form", "jupyter": {"source_hidden": True}}
        cell = {"cell_type": "code", "id": "arranque", "metadata": folded, "source": bootstrap}
        cells.insert(code[0], cell | _NOT_RUN)
    return _serialised(notebook)


def _without_links_out(content: bytes) -> bytes:
    """The notebook, with each link that leaves its folder turned into plain text."""
    notebook = json.loads(content)
    for cell in _prose(notebook):
        text = "".join(cell["source"])
        cell["source"] = LINK.sub(lambda m: m[1] if m[2].startswith("../") else m[0], text)
    return _serialised(notebook)


def _prose(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def _serialised(notebook: dict[str, Any]) -> bytes:
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode("utf-8")
