"""The files that come with a notebook: for its code to use, or for a person to read."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from autograder.model.clutter import is_clutter
from autograder.model.template import Template
from autograder.rebuild.given import CourseFiles
from autograder.rebuild.notebook_file import SubmittedCell, Unreadable, html_text, read_notebook
from autograder.rebuild.placing import matched
from autograder.rebuild.writing import Reader

_FILES_BESIDE, _BYTES_BESIDE = 50, 8 * 2**20
_CHARACTERS_SHOWN = 20_000  # of each text
_BYTES_READ = 2**20  # of each text, which markup or code may shrink
_BYTES_SHOWN = 16 * 2**20  # of all the pictures and texts
_PICTURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}  # by their first bytes
# A page made only of these says nothing that is not in its text.
_TEXT_TAGS = {"html", "head", "meta", "title", "body", "div", "span", "p", "br", "ul", "ol", "li"}
_TEXT_TAGS |= {"b", "i", "u", "em", "strong", "code", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_TEXT_TAGS |= {"sub", "sup", "blockquote", "table", "thead", "tbody", "tr", "th", "td", "hr"}


@dataclass(frozen=True)
class Enclosure:
    """A file with something of the student's in it."""

    name: str
    content: str = ""  # Markdown: as much of it as can be shown
    is_whole: bool = False

    @property
    def markdown(self) -> str:
        name = PurePosixPath(self.name).name.replace("`", "")
        return f"Archivo entregado: `{name}`\n\n{self.content}".strip()


def files_beside(notebook: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files that its code may read, while they fit, the smallest first.

    Each goes by its path from the notebook and by its bare name, as a campus flattens folders.
    """
    folder = PurePosixPath(notebook).parent
    paths = [PurePosixPath(name) for name in files if not name.lower().endswith((".ipynb", ".zip"))]
    paths = [
        path for path in paths if {"tutor_svd", "..", "/"}.isdisjoint((*path.parts, path.stem))
    ]
    beside: dict[str, bytes] = {}
    room = _BYTES_BESIDE
    for path in sorted(paths, key=lambda path: (path.parent != folder, len(files[str(path)]))):
        content = files[str(path)]
        nested = [str(path.relative_to(folder))] if path.is_relative_to(folder) else []
        for name in [*nested, path.name]:
            if name not in beside and len(content) <= room and len(beside) < _FILES_BESIDE:
                beside[name] = content
                room -= len(content)
    return beside


def enclosures(
    template: Template,
    files: Mapping[str, bytes],
    graded: str,
    course_files: CourseFiles,
    shown: str,
) -> list[Enclosure]:
    """All but the graded notebook, the course's files, clutter, code, and what `shown` has."""
    found, room = [], _BYTES_SHOWN
    for name, data in sorted(files.items()):
        is_opened_zip = any(other.startswith(f"{name[:-4]}_zip/") for other in files)
        if name == graded or is_opened_zip or is_clutter(name) or not data.strip():
            continue
        enclosure = _read(template, name, data, course_files)
        if enclosure.is_whole and (not enclosure.content or enclosure.content in shown):
            continue
        if len(enclosure.content) > room:
            enclosure = Enclosure(name)
        room -= len(enclosure.content)
        found.append(enclosure)
    return found


def _read(template: Template, name: str, data: bytes, course_files: CourseFiles) -> Enclosure:
    try:
        cells = read_notebook(name, {name: data}).cells
    except Unreadable:
        pass
    else:
        return Enclosure(name, _in_notebook(template, cells, course_files), is_whole=True)
    if course_files.has_file(name, data):
        return Enclosure(name, is_whole=True)
    for start, kind in _PICTURES.items():
        if data.startswith(start):
            return Enclosure(
                name, f"![](data:image/{kind};base64,{b64encode(data).decode()})", True
            )
    text = data[:_BYTES_READ].decode("utf-8-sig", "replace")
    if "\0" in text or text.startswith("%PDF"):
        return Enclosure(name)
    is_whole = len(data) <= _BYTES_READ and "\ufffd" not in text
    match mimetypes.guess_type(name)[0]:
        case "text/x-python":
            text = "\n\n".join(filter(None, Reader(template, [text]).in_code(text)))
        case "text/html":
            is_whole &= _TEXT_TAGS.issuperset(re.findall(r"<(\w+)", text.lower()))
            text = html_text(text)
    return Enclosure(
        name, text[:_CHARACTERS_SHOWN].strip(), is_whole and len(text) <= _CHARACTERS_SHOWN
    )


def _in_notebook(template: Template, cells: list[SubmittedCell], course_files: CourseFiles) -> str:
    """What the student wrote in another notebook, such as the lesson or an earlier copy."""
    cells = [replace(c, as_given=c.as_given or course_files.has_cell(c.source)) for c in cells]
    reader = Reader(template, [cell.source for cell in cells if cell.is_code])
    return "\n\n".join(filter(None, map(reader.in_cell, matched(template, cells))))
