"""Turn a plain nbgrader assignment into the text of a unit's exercise notebook."""

import re
import warnings
from base64 import b64decode
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.base.accents import unaccented
from autograder.base.errors import CourseError
from autograder.build.imported_data import data_beside
from autograder.model.data_files import in_named_folders, named_in
from autograder.model.template import IMPORTED_TAG, TASK_TAG, is_answer, is_code, is_test

_HIDDEN = re.compile(r"(?s)BEGIN HIDDEN TESTS.*?END HIDDEN TESTS")
_MARK_SCHEME = re.compile(r"(?s)[^\n]*BEGIN MARK SCHEME[^\n]*\n(.*?)[^\n]*END MARK SCHEME[^\n]*")
# A comment that seems to open a secret part, in words that nbgrader's defaults do not know.
_OTHER_MARKER = re.compile(
    r"(?im)^\s*#+ *(begin|start|inicio|comienzo|d[eé]but)\b.*(hidden|ocult|cach|solu).*"
)
_LONGEST_ID = 50


@dataclass(frozen=True)
class Imported:
    text: str  # the exercise notebook, as it is kept in solutions/
    files: dict[str, bytes]  # its data, by path from the notebook


def imported(path: Path, title: str) -> Imported:
    """Its code and its tests stay as they are. `title` is used if it has none of its own."""
    originals = _read(path).cells
    cells: list[NotebookNode] = []
    files: dict[str, bytes] = {}
    problems = []
    for number, original in enumerate(originals, 1):
        if problem := _problem(original):
            problems.append(f"  La celda {number}, {_named(original)}, {problem}.")
        elif original.source.strip() or _role(original):
            files |= _detached(original, number)
            cells += _converted(original, number, {cell.id for cell in cells})
    if problems:
        raise CourseError("\n".join([f"No se puede importar {path.name}:", *problems]))
    if not any(cell.metadata.get("nbgrader", {}).get("grade") for cell in cells):
        raise CourseError(f"{path.name} no tiene celdas con puntos: no es una tarea de nbgrader.")
    if (
        is_code(cells[0])
        or "nbgrader" in cells[0].metadata
        or not re.search("(?m)^#", cells[0].source)
    ):
        cells.insert(0, _cell(new_markdown_cell, "titulo-de-la-unidad", f"# {title}"))
    cells[0].metadata["tags"] = [IMPORTED_TAG]
    data = data_beside(path, "\n".join(cell.source for cell in cells))
    cells += _list_of_files(cells, data)
    return Imported(_as_text(cells), files | data)


def _read(path: Path) -> NotebookNode:
    try:
        with warnings.catch_warnings(action="ignore"):  # of old formats, which it upgrades
            notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except OSError:
        raise CourseError(f"No se puede abrir «{path}»: indica el cuaderno .ipynb.") from None
    except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError):
        raise CourseError(f"«{path}» no es un cuaderno de Jupyter, o está dañado.") from None
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise CourseError(f"{path.name} está en {language}, y solo se puede calificar Python.")
    answers = [cell.source for cell in notebook.cells if is_answer(cell) and is_code(cell)]
    if answers and all("raise NotImplementedError" in s and "SOLUTION" not in s for s in answers):
        raise CourseError(
            f"{path.name} es la versión de los estudiantes: indica la que tiene las soluciones, "
            "que nbgrader guarda en source/."
        )
    return notebook


def _role(cell: NotebookNode) -> set[str]:
    """Which of nbgrader's flags it has. They mean the same in every version of its schema."""
    metadata = cell.metadata.get("nbgrader", {})
    return {flag for flag in ("grade", "solution", "locked", "task") if metadata.get(flag)}


def _named(cell: NotebookNode) -> str:
    if name := cell.metadata.get("nbgrader", {}).get("grade_id"):
        return f"«{name}»"
    first_line = cell.source.strip().partition("\n")[0]
    return f"que empieza por «{first_line[:50]}»"


def _problem(cell: NotebookNode) -> str | None:
    """Why it cannot be handed out as it is."""
    source = cell.source
    for region in ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME"):
        if source.count(f"BEGIN {region}") > source.count(f"END {region}"):
            return f"abre un BEGIN {region} que no cierra"
    if "BEGIN SOLUTION" in source and not is_answer(cell):
        return "tiene una solución, pero no está marcada como respuesta"
    if "BEGIN HIDDEN TESTS" in source and "grade" not in _role(cell):
        return "tiene pruebas ocultas, pero no está marcada como prueba"
    markers = [m[0] for m in _OTHER_MARKER.finditer(source)] if is_code(cell) else []
    strange = [m for m in markers if not re.search("BEGIN (SOLUTION|HIDDEN TESTS)", m)]
    if strange and is_test(cell):
        return f"usa la marca «{strange[0].strip()}»: cámbiala por «### BEGIN HIDDEN TESTS»"
    if _points(cell) is None:
        return "tiene unos puntos que no son un número positivo"
    return None


def _points(cell: NotebookNode) -> float | None:
    try:
        points = float(cell.metadata.get("nbgrader", {}).get("points") or 0)
    except (TypeError, ValueError):
        return None
    return points if 0 <= points < 10**6 else None


def _converted(original: NotebookNode, number: int, taken: set[str]) -> list[NotebookNode]:
    """The cell in today's schema. A task becomes its statement and a place to answer it."""
    role, source = _role(original), original.source.replace("\r\n", "\n").strip("\n")
    new = new_code_cell if is_code(original) else new_markdown_cell
    if not role:
        return [_cell(new, f"celda-{number}", source)]
    name = str(original.metadata["nbgrader"].get("grade_id") or f"celda-{number}")
    if not re.fullmatch(r"[\w-]+", name, re.ASCII):
        name = re.sub(r"[^\w-]+", "-", unaccented(name), flags=re.ASCII)
    name = name[:_LONGEST_ID]
    if name in taken:
        name = f"{name}-{number}"
    points = _points(original)
    if "task" in role or (role >= {"grade"} and "solution" not in role and not is_code(original)):
        scheme = "\n".join(_MARK_SCHEME.findall(source)).strip()
        statement = _cell(new, f"{name}-enunciado", _MARK_SCHEME.sub("", source).strip())
        model = f"### BEGIN SOLUTION\n{scheme}\n### END SOLUTION"
        answer = _cell(new_markdown_cell, name, model, {"grade", "solution"}, points)
        answer.metadata["tags"] = [TASK_TAG]
        return [statement, answer]
    if "solution" in role:
        role = role - {"locked"} if is_code(original) else {"grade", "solution"}
    return [_cell(new, name, source, role, points)]


def _cell(
    new: Any, name: str, source: str, role: set[str] | None = None, points: float | None = None
) -> NotebookNode:
    metadata: dict[str, Any] = {"id": name}
    if role:
        flags = {flag: flag in role for flag in ("grade", "locked", "solution")}
        metadata["nbgrader"] = {"grade_id": name, "schema_version": 3, **flags}
        if "grade" in role:
            metadata["nbgrader"]["points"] = points
    return new(source, id=name, metadata=metadata)


def _detached(cell: NotebookNode, number: int) -> dict[str, bytes]:
    """The pictures pasted in a cell, which now links to them as files: text cannot hold them."""
    files = {}
    for position, (name, bundle) in enumerate(cell.get("attachments", {}).items(), 1):
        for kind, content in list(bundle.items())[:1]:
            extension = re.sub(r"\W.*", "", kind.partition("/")[2])
            path = f"imagenes/celda-{number}-{position}.{extension}"
            cell.source = cell.source.replace(f"attachment:{name}", path)
            files[path] = b64decode("".join(content))
    return files


def _list_of_files(cells: list[NotebookNode], data: dict[str, bytes]) -> list[NotebookNode]:
    """A last cell that names the data, as students get only the files that a notebook names."""
    text = "\n".join(cell.source for cell in cells)
    hidden, seen = "\n".join(_HIDDEN.findall(text)), _HIDDEN.sub("", text)
    secret = named_in(hidden, data) | in_named_folders(hidden, data)
    secret -= named_in(seen, data) | in_named_folders(seen, data)
    names = ", ".join(f"`{name}`" for name in sorted(data.keys() - secret))
    listed = f"Archivos de esta tarea: {names}."
    return [_cell(new_markdown_cell, "archivos-de-la-tarea", listed)] if names else []


def _as_text(cells: list[NotebookNode]) -> str:
    options = {"notebook_metadata_filter": "-all", "cell_metadata_filter": "id,tags,nbgrader,-all"}
    text = jupytext.writes(new_notebook(cells=cells, metadata={"jupytext": options}), "py:percent")
    for cell, read_back in zip(cells, jupytext.reads(text, "py:percent").cells, strict=False):
        is_same = read_back.metadata.get("id") == cell.id
        if not is_same or (is_code(cell) and read_back.source.split() != cell.source.split()):
            raise CourseError(
                f"La celda {_named(cell)} cambiaría al guardarla como texto: quítale las líneas "
                "que empiezan por «# %%» y las comillas triples sin cerrar."
            )
    return text
