"""Read a submitted notebook without trusting anything about its structure."""

import base64
import codecs
import hashlib
import html
import json
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from autograder.model.remarks import Kind, Remark, remark
from autograder.rebuild.given import digest, is_from_an_earlier_edition

MAX_CELLS = 2_000
MAX_CODE_CHARACTERS = 1_000_000
MAX_TEXT_CHARACTERS = 60_000_000  # with the photos inlined
# The first line of the cell that unpacks tutor_svd in Colab; it is ours, not the student's.
BOOTSTRAP_LINE = "# @title Ejecuta esta celda antes que nada: prepara el tutor del curso"
PNG = "data:image/png;base64,"
_GIVEN = "curso_svd_original"  # in the metadata: each cell's digest, by id, as it was handed out
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_WIDGET = "application/vnd."  # state for Colab's or Jupyter's controls, always beside some text
_IMAGE = re.compile(
    r"""!\[[^\]\n]{0,300}\]\(<?([^\n]{1,300}?\.\w{3,4})>?(?: "[^"\n]{0,300}")?\)"""
    r"""|<img\s[^<>]{0,200}?src=["']([^"'<>]{1,300})["'][^<>]{0,200}>"""
)


class Unreadable(Exception):
    """Why there is nothing to grade, in Spanish."""


@dataclass(frozen=True)
class Output:
    """One thing that a cell printed or displayed."""

    texts: tuple[str, ...]  # in each of its formats
    is_html: bool = False  # one of which is HTML
    pictures: tuple[str, ...] = ()  # as data URIs
    unshowable: tuple[str, ...] = ()  # the media types of anything else
    plain: str = ""  # as a terminal would show it


@dataclass(frozen=True)
class Saved:
    """What a cell showed when the student last ran it. It may be stale or forged."""

    ran: bool = False
    error: str = ""  # the exception's name
    outputs: tuple[Output, ...] = ()  # errors and warnings aside

    @property
    def pictures(self) -> list[str]:
        return [picture for output in self.outputs for picture in output.pictures]

    @property
    def printed(self) -> str:
        """The text of its outputs, but for the captions that stand in for figures."""
        texts = (output.plain.rstrip() for output in self.outputs if not output.pictures)
        return "\n".join(filter(None, texts))


@dataclass(frozen=True)
class SubmittedCell:
    is_code: bool
    source: str  # of a text cell, with its photos inlined
    typed: str  # the same, but for the photos that it only links to
    grade_id: str
    ids: tuple[str, ...]  # `id`, then `metadata.id`
    as_released: bool = False  # by nbgrader's checksum, so in whichever edition
    as_given: bool = False  # it is as some edition of the course had it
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
    given = _mapping(_mapping(document.get("metadata")).get(_GIVEN))
    cells, size = [], 0
    for raw in document["cells"]:
        cell = _cell(_mapping(raw), files, given)
        size += len(cell.source)
        if size > MAX_TEXT_CHARACTERS:
            raise Unreadable(f"{name} pasa de {MAX_TEXT_CHARACTERS // 10**6} MB de texto y fotos")
        if cell.source.startswith(BOOTSTRAP_LINE):  # its code is ours, but not other comments
            cell = replace(cell, source="\n".join(re.findall(r"(?m)^#.*", cell.source)[1:]))
            if not cell.source:
                continue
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


def _cell(raw: dict[str, Any], files: Mapping[str, bytes], given: dict[str, Any]) -> SubmittedCell:
    metadata = _mapping(raw.get("metadata"))
    is_code = raw.get("cell_type") not in ("markdown", "raw")
    source = re.sub("\r\n?", "\n", _text(raw.get("source")))
    typed = source
    if not is_code:
        attachments = _mapping(raw.get("attachments"))
        source = _with_images(source, attachments, files)
        typed = source if attachments else typed
    nbgrader = _mapping(metadata.get("nbgrader"))
    ids = (_text(raw.get("id")), _text(metadata.get("id")))
    grade_id = _text(nbgrader.get("grade_id"))
    as_given = (
        is_from_an_earlier_edition(typed) or bool(given) and digest(typed) in map(given.get, ids)
    )
    return SubmittedCell(
        is_code,
        source,
        typed,
        grade_id,
        ids,
        _is_intact_test(source, nbgrader),
        as_given,
        _saved(raw),
    )


def _is_intact_test(source: str, nbgrader: dict[str, Any]) -> bool:
    """As `nbgrader.utils.compute_checksum`, which is slow to import."""
    points = nbgrader.get("points")
    if not isinstance(points, int | float) or abs(points) > 10**6:
        return False
    cell_type, is_graded, is_solution, is_locked = "code", True, False, True
    name = _text(nbgrader.get("grade_id"))
    signed = f"{source}{cell_type}{is_graded}{is_solution}{is_locked}{name}{float(points)}"
    checksum = hashlib.md5(signed.encode(), usedforsecurity=False).hexdigest()
    return checksum == nbgrader.get("checksum")


def _saved(raw: dict[str, Any]) -> Saved:
    listed = raw.get("outputs")
    outputs = [_mapping(output) for output in listed] if isinstance(listed, list) else []
    return Saved(
        bool(raw.get("execution_count")),
        "".join(_text(output.get("ename")) for output in outputs),
        tuple(_output(output) for output in outputs if output.get("name") != "stderr"),
    )


def _output(raw: dict[str, Any]) -> Output:
    texts, pictures, unshowable = [_text(raw.get("text"))], [], []
    bundle = _mapping(raw.get("data"))
    for kind, content in bundle.items():
        text = _text(content)
        if kind in _PICTURE_TYPES:
            encoded = "".join(text.split())
            if re.fullmatch(r"[A-Za-z0-9+/]+=*", encoded):
                pictures.append(f"data:{kind};base64,{encoded}")
        elif kind == "text/html":
            texts.append(html_text(text))
            is_a_drawing = "<svg" in text and not texts[-1]  # and not the icon of a Colab table
            if is_a_drawing or re.search(r"<(img|iframe|video|audio|embed|object)\b", text):
                unshowable.append(kind)
        elif kind.startswith("text/"):
            texts.append(text)
        elif not kind.startswith(_WIDGET):
            unshowable.append(re.sub(r"[^\w/+.-]", "", kind)[:60])
    plain = texts[0] or _text(bundle.get("text/plain"))
    return Output(tuple(texts), "text/html" in bundle, tuple(pictures), tuple(unshowable), plain)


def html_text(page: str) -> str:
    """What a reader would see of it, with a blank line between paragraphs."""
    import nh3  # few hand-ins need it

    spaced = re.sub(r"(?i)</(p|div|li|tr|h\d)>|<br\b", r"\n\n\g<0>", page)
    spaced = re.sub(r"(?i)</t[dh]>", " ", spaced)
    return re.sub(r"\n\s*\n", "\n\n", html.unescape(nh3.clean(spaced, tags=set()))).strip()


def _with_images(source: str, attachments: dict[str, Any], files: Mapping[str, bytes]) -> str:
    """Inline the photos pasted in the cell or handed in beside it, each of them once."""
    pasted = {
        name: f"data:{kind};base64,{''.join(_text(content).split())}"
        for name, bundle in attachments.items()
        for kind, content in _mapping(bundle).items()
        if re.fullmatch(r"image/\w+", kind)
    }
    others = [f"Adjunto que no se puede mostrar: {n}" for n in attachments if n not in pasted]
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
    return "\n\n".join([source, *others, *(f"![]({uri})" for uri in pasted.values())])


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode("utf-8", "replace").decode("utf-8")  # JSON admits lone surrogates
