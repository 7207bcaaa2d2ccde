"""The zip that students receive."""

import base64
import json
import posixpath
import re
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically, zipped
from autograder.model.course import Course
from autograder.model.template import without_links
from autograder.rebuild.notebook_file import BOOTSTRAP_LINE

FOLDER = "curso-svd"
_BOOTSTRAP = """{title}
import base64, sys, tempfile
with tempfile.NamedTemporaryFile(suffix=".zip", delete=False) as _biblioteca:
    _biblioteca.write(base64.b64decode("{library}"))
sys.path.insert(0, _biblioteca.name)"""
_WELCOME = """# Empieza aquí

Haz clic en la celda de abajo y pulsa **Mayús + Intro**: creará tus cuadernos. Repítelo cada vez \
que extraigas un zip del curso, con los demás cuadernos guardados y cerrados. Si se ha corregido \
algún enunciado, lo cambia y te dice cuál; tus respuestas nunca se tocan."""
_PREPARE = "from tutor_svd import cuadernos\n\ncuadernos.preparar()"
_NEXT = "Después, abre el [mapa del curso](inicio.ipynb), o la carpeta de tu unidad."
_NOT_RUN: dict[str, Any] = {"execution_count": None, "outputs": []}


def write_package(course: Course, unit: str, colab: bool, target: Path) -> None:
    if target.suffix.lower() != ".zip":
        raise CourseError(f"El nombre de la salida debe acabar en .zip, y es «{target.name}».")
    files = _for_colab(_released(course, unit)) if colab else student_files(course, unit)
    write_atomically(target, zipped({f"{FOLDER}/{name}": data for name, data in files.items()}))


def student_files(course: Course, unit: str = "") -> dict[str, bytes]:
    """No notebook is where students work: empezar.ipynb puts it there, or corrects theirs."""
    released = _released(course, unit)
    files = {
        f"tutor_svd/originales/{name}" if name.endswith(".ipynb") else name: data
        for name, data in released.items()
    }
    library = (name.partition("/")[2] for name in released if name.startswith("tutor_svd/"))
    files["tutor_svd/archivos.txt"] = "\n".join(sorted(library)).encode()
    cells = [
        {"id": "portada", "cell_type": "markdown", "source": _WELCOME},
        {"id": "preparar", "cell_type": "code", "source": _PREPARE} | _NOT_RUN,
        {"id": "mapa", "cell_type": "markdown", "source": _NEXT},
    ]
    start = json.loads(next(data for name, data in released.items() if name.endswith(".ipynb")))
    start["cells"] = [cell | {"metadata": {}} for cell in cells]
    return files | {"empezar.ipynb": json.dumps(start, indent=1).encode()}


def _released(course: Course, unit: str) -> dict[str, bytes]:
    others = {*course.units(), *course.lessons()} - {unit} if unit else set()
    paths = (path for path in course.released_files() if path.parts[0] not in others)
    return {path.as_posix(): (course.released / path).read_bytes() for path in paths}


def _for_colab(files: dict[str, bytes]) -> dict[str, bytes]:
    """Loose notebooks, each carrying the library, with no links to files that are not there."""
    packed = {"LEEME.md": files["LEEME.md"], "requirements.txt": files["requirements.txt"]}
    for name in filter(lambda name: name.endswith(".ipynb"), files):
        other_unit = rf"tutor_svd/(unidades/u|preguntas/)(?!{re.escape(name[:2])})\d\d"
        library = {
            path: data
            for path, data in files.items()
            if path.startswith("tutor_svd/")
            and not re.match(other_unit, path)
            and (not path.endswith(".npz") or Path(path).stem.encode() in files[name])
        }
        encoded = base64.b64encode(zipped(library)).decode()
        source = _BOOTSTRAP.format(title=BOOTSTRAP_LINE, library=encoded)
        packed[posixpath.basename(name)] = _standalone(files[name], source)
    return packed


def _standalone(data: bytes, bootstrap: str) -> bytes:
    notebook = json.loads(data)
    cells = notebook["cells"]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = without_links("".join(cell["source"]))
    code = [position for position, cell in enumerate(cells) if cell["cell_type"] == "code"]
    if code:
        folded = {"id": "arranque", "cellView": "form", "jupyter": {"source_hidden": True}}
        cell = {"cell_type": "code", "id": "arranque", "metadata": folded, "source": bootstrap}
        cells.insert(code[0], {**cell, **_NOT_RUN})
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode("utf-8")
