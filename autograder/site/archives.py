"""The zips that the browser unpacks beside NumPy: the library, a unit's data, the table reader."""

import json
import re
from importlib import metadata
from pathlib import Path

from autograder.base.files import write_atomically, zipped
from autograder.site import bytecode
from autograder.site.contents import Contents
from autograder.site.rendering import Renderer

LIBRARY_ZIP = "_static/tutor.zip"
TABLES_ZIP = "_static/tablas.zip"
_DATA_FOLDER = "datos-de-la-unidad"  # where browser/running.py looks
_GRADER = Path(__file__).parents[1]
# All that site/browser/ may import of the grader. None of it knows of a solution or a seed.
_GRADER_FILES = (
    "base/accents.py",
    "base/errors.py",
    "base/tables.py",
    "model/definitions.py",
    "model/statements.py",
    "rebuild/magics.py",
    "site/browser/*.py",
)
# What base/tables.py imports. All are plain Python.
_TABLE_READERS = ("beautifulsoup4", "soupsieve", "typing_extensions", "openpyxl", "et_xmlfile")
_PRACTICE_QUESTIONS = re.compile(r"tutor_svd/preguntas/[^/]+\.json")


def write_archives(contents: Contents, site: Path) -> None:
    files = {name: contents.read(name) for name in contents.library if not name.endswith(".html")}
    renderer = Renderer(site, "practica/practica.ipynb", contents.links)
    for name in filter(_PRACTICE_QUESTIONS.fullmatch, contents.library):
        files[name] = _as_html(files[name], renderer)
    files |= grader_files()
    code = {name: content for name, content in files.items() if name.endswith(".py")}
    write_atomically(site / LIBRARY_ZIP, zipped(files | bytecode.compiled(code)))
    write_atomically(site / TABLES_ZIP, zipped(_table_readers()))


def write_unit_data(contents: Contents, folder: str, site: Path) -> list[str]:
    """Pack the files that lie beside a folder's notebooks, if any; give the zips' addresses."""
    files = {
        _DATA_FOLDER + name.removeprefix(folder): contents.read(name)
        for name in contents.data_files
        if name.startswith(f"{folder}/") and not name.lower().endswith(".pdf")
    }
    if not files:
        return []
    address = f"{folder}/{_DATA_FOLDER}.zip"
    write_atomically(site / address, zipped(files))
    return [address]


def grader_files() -> dict[str, bytes]:
    """With no `__init__.py` above them, since those may import the rest of the grader."""
    paths = (path for pattern in _GRADER_FILES for path in _GRADER.glob(pattern))
    return {path.relative_to(_GRADER.parent).as_posix(): path.read_bytes() for path in paths}


def _as_html(questions_file: bytes, renderer: Renderer) -> bytes:
    """The browser has no Markdown reader, so its copy of the questions comes rendered."""
    questions = json.loads(questions_file)
    for question in questions:
        question["text"] = renderer.markdown(question["text"])
        for option in question["options"]:
            option["text"] = renderer.markdown(option["text"])
            option["explanation"] = renderer.markdown(option["explanation"])
    return json.dumps(questions).encode()


def _table_readers() -> dict[str, bytes]:
    return {
        file.as_posix(): file.read_binary()
        for package in _TABLE_READERS
        for file in metadata.files(package) or ()
        if file.suffix == ".py" or file.name.upper().startswith("LICEN")
    }
