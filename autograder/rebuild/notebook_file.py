"""Read a submitted notebook without trusting anything about its structure."""

import base64
import codecs
import hashlib
import json
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from autograder.model.remarks import Kind, Remark, remark

MAX_CELLS = 2_000
MAX_CODE_CHARACTERS = 1_000_000
MAX_TEXT_CHARACTERS = 60_000_000  # with the photos inlined
# The first line of the cell that unpacks tutor_svd in Colab; it is ours, not the student's.
BOOTSTRAP_LINE = "# @title Ejecuta esta celda antes que nada: prepara el tutor del curso"
PNG = "data:image/png;base64,"
_IMAGE = re.compile(
    r"""!\[[^\]\n]{0,300}\]\(<?([^\n]{1,300}?\.\w{3,4})>?(?: "[^"\n]{0,300}")?\)"""
    r"""|<img\s[^<>]{0,200}?src=["']([^"'<>]{1,300})["'][^<>]{0,200}>"""
)


class Unreadable(Exception):
    """Why there is nothing to grade, in Spanish."""


@dataclass(frozen=True)
class Saved:
    """What a cell showed when the student last ran it. It may be stale or forged."""

    ran: bool = False
    error: str = ""  # the exception's name
    text: str = ""
    pictures: tuple[str, ...] = ()  # as data URIs


@dataclass(frozen=True)
class SubmittedCell:
    is_code: bool
    source: str
    grade_id: str
    ids: tuple[str, ...]  # `id`, then `metadata.id`
    as_released: bool = False  # by nbgrader's checksum, so in whichever edition
    saved: Saved = field(default_factory=Saved)


@dataclass(frozen=True)
class SubmittedNotebook:
    cells: list[SubmittedCell]
    notes: list[Remark]


def read_notebook(name: str, files: Mapping[str, bytes]) -> SubmittedNotebook:
    data = files[name]
    document = _document(name, data)
    if len(document["cells"]) > MAX_CELLS:
        raise Unreadable(f"{name} tiene más de {MAX_CELLS} celdas")
    cells, size = [], 0
    for raw in document["cells"]:
        cell = _cell(_mapping(raw), files)
        size += len(cell.source)
        if size > MAX_TEXT_CHARACTERS:
            raise Unreadable(f"{name} pasa de {MAX_TEXT_CHARACTERS // 10**6} MB de texto y fotos")
        if not cell.source.startswith(BOOTSTRAP_LINE):
            cells.append(cell)
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        raise Unreadable(f"{name} tiene más de un millón de caracteres de código")
    notes = []
    if data.startswith(codecs.BOM_UTF8):
        notes.append(remark(Kind.BOM))
    if "colab" in _mapping(document.get("metadata")):
        notes.append(remark(Kind.COLAB))
    return SubmittedNotebook(cells, notes)


def _document(name: str, data: bytes) -> dict[str, Any]:
    if not data.strip():
        raise Unreadable(f"{name} está vacío")
    if data.startswith(b"%PDF"):
        raise Unreadable(f"{name} es un PDF, no un cuaderno")
    if b"{" not in data[:64]:
        raise Unreadable(f"{name} no es un cuaderno de Jupyter")
    try:
        document = json.loads(data)
    except RecursionError:
        raise Unreadable(f"{name} tiene demasiados niveles de anidamiento") from None
    except UnicodeDecodeError:
        raise Unreadable(f"{name} está cortado o no está guardado en UTF-8") from None
    except ValueError:
        raise Unreadable(f"{name} está cortado o dañado: no es JSON válido") from None
    if not isinstance(_mapping(document).get("cells"), list):
        raise Unreadable(f"{name} no es un cuaderno de Jupyter: no tiene celdas")
    return document


def _cell(raw: dict[str, Any], files: Mapping[str, bytes]) -> SubmittedCell:
    metadata = _mapping(raw.get("metadata"))
    is_code = raw.get("cell_type") not in ("markdown", "raw")
    source = re.sub("\r\n?", "\n", _text(raw.get("source")))
    if not is_code:
        source = _with_images(source, _mapping(raw.get("attachments")), files)
    nbgrader = _mapping(metadata.get("nbgrader"))
    ids = (_text(raw.get("id")), _text(metadata.get("id")))
    grade_id = _text(nbgrader.get("grade_id"))
    return SubmittedCell(
        is_code, source, grade_id, ids, _is_intact_test(source, nbgrader), _saved(raw)
    )


def _is_intact_test(source: str, nbgrader: dict[str, Any]) -> bool:
    """As `nbgrader.utils.compute_checksum`, which is slow to import."""
    points = nbgrader.get("points")
    if not isinstance(points, int | float) or abs(points) > 10**6:
        return False
    signed = f"{source}codeTrueFalseTrue{_text(nbgrader.get('grade_id'))}{float(points)}"
    digest = hashlib.md5(signed.encode(), usedforsecurity=False).hexdigest()
    return digest == nbgrader.get("checksum")


def _saved(raw: dict[str, Any]) -> Saved:
    listed = raw.get("outputs")
    outputs = [_mapping(output) for output in listed] if isinstance(listed, list) else []
    bundles = [_mapping(output.get("data")) for output in outputs]
    texts = [*(o.get("text") for o in outputs), *(b.get("text/plain") for b in bundles)]
    images = ("".join(_text(bundle.get("image/png")).split()) for bundle in bundles)
    return Saved(
        bool(raw.get("execution_count")),
        "".join(_text(output.get("ename")) for output in outputs),
        "\n".join(filter(None, map(_text, texts))),
        tuple(PNG + image for image in images if re.fullmatch(r"[A-Za-z0-9+/]+=*", image)),
    )


def _with_images(source: str, attachments: dict[str, Any], files: Mapping[str, bytes]) -> str:
    """Inline the photos pasted in the cell or handed in beside it, each of them once."""
    pasted = {
        name: f"data:{kind};base64,{''.join(_text(content).split())}"
        for name, bundle in attachments.items()
        for kind, content in _mapping(bundle).items()
        if re.fullmatch(r"image/\w+", kind)
    }
    beside = {PurePosixPath(path).name: path for path in files}

    def inline(match: re.Match[str]) -> str:
        target = (match[1] or match[2]).removeprefix("attachment:")
        name = PurePosixPath(unquote(target)).name
        uri = pasted.pop(target, "") or pasted.pop(name, "")
        kind = mimetypes.guess_type(name)[0] or ""
        if not uri and name in beside and kind.startswith("image/"):
            uri = f"data:{kind};base64,{base64.b64encode(files[beside.pop(name)]).decode()}"
        return f"![]({uri})" if uri else match[0]

    source = _IMAGE.sub(inline, source)
    return "\n\n".join([source, *(f"![]({uri})" for uri in pasted.values())])


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode("utf-8", "replace").decode("utf-8")  # JSON admits lone surrogates
