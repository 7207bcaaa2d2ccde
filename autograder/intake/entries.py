"""The files of a folder or a zip, listed without reading them or following a link."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from autograder.base.errors import CourseError
from autograder.base.files import any_length
from autograder.base.tables import decode
from autograder.intake import limits
from autograder.model.clutter import is_clutter

_LINK = "es un enlace, y los enlaces no se siguen"
DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_BYTES_PER_LISTED_ENTRY = 300
_YEAR_OF_NO_DATE = 1980  # the first that a zip can hold


@dataclass(frozen=True)
class Entry:
    """A file. A path that ends in "" only says that its folder exists."""

    origin: str  # the whole name, for messages
    path: tuple[str, ...]  # what is left of it as folders are understood
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None
    obstacle: str = ""  # why it cannot be opened, to follow its name in a sentence
    is_link: bool = False
    zipped: bool = False
    modified: datetime | None = None  # only of a zip's member, as copying changes a file's

    @classmethod
    def holding(cls, name: str, data: bytes) -> "Entry":
        return cls(name, tuple(name.split("/")), len(data), partial(io.BytesIO, data))

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def is_notebook(self) -> bool:
        return self.name.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_work(self) -> bool:
        return self.is_notebook or self.is_zip

    @property
    def escapes(self) -> bool:
        return ".." in self.path or re.match(r"/|[A-Za-z]:/", self.origin) is not None

    @property
    def problem(self) -> str:
        """Why it will not be read, as a sentence without its full stop, or ""."""
        if self.obstacle:
            return f"«{self.name}» {self.obstacle}"
        return self._too_large if self.size > limits.MAX_FILE_BYTES else ""

    @property
    def _too_large(self) -> str:
        return (
            f"«{self.name}» pasa de {limits.MAX_FILE_BYTES // limits.MB} MB, el límite por archivo"
        )

    def at(self, *path: str) -> "Entry":
        return replace(self, path=path)

    def read(self) -> bytes:
        """The bytes, counted as they come: a stated size may be a lie."""
        if self.problem or self.opener is None:
            raise CourseError(f"{self.problem}.")
        try:
            with self.opener() as file:
                data = file.read(self.size + 1)
        except DAMAGE as error:
            raise CourseError(f"«{self.name}» está dañado o no se puede leer.") from error
        if len(data) > self.size:
            raise CourseError(f"«{self.name}» ha cambiado mientras se leía.")
        return data


def file_entry(path: Path) -> Entry:
    """A file that the user named, which alone may be reached through a link."""
    name = readable_name(path.name)
    return Entry(name, (name,), path.stat().st_size, partial(_open_file, str(path.resolve())))


def folder_entries(root: Path, is_left_out: Callable[[Path], bool]) -> list[Entry]:
    """Everything under `root`, but for clutter and the folders that are left out."""
    entries: list[Entry] = []
    pending: list[tuple[str, tuple[str, ...]]] = [(str(any_length(root)), ())]
    while pending:
        folder, parents = pending.pop()
        try:
            with os.scandir(folder) as children:
                for child in children:
                    path = (*parents, readable_name(child.name))
                    is_folder = child.is_dir(follow_symlinks=False)
                    if is_clutter(path[-1]) or (is_folder and is_left_out(Path(child.path))):
                        continue
                    if is_folder and len(path) < limits.MAX_FOLDER_DEPTH:
                        pending.append((child.path, path))
                        entries.append(Entry("/".join(path) + "/", (*path, "")))
                    else:
                        entries.append(_disk_entry(child, path))
                    if len(entries) > limits.MAX_DOWNLOAD_ENTRIES:
                        raise _too_many(root.name, limits.MAX_DOWNLOAD_ENTRIES)
        except OSError as error:
            if not parents:
                raise CourseError(f"No se puede leer la carpeta «{root}».") from error
            unreadable = "es una carpeta que no se puede leer"
            entries.append(Entry("/".join(parents), (*parents, parents[-1]), obstacle=unreadable))
    return sorted(entries, key=lambda entry: entry.path)


def zip_entries(file: IO[bytes], name: str, max_entries: int) -> list[Entry]:
    """The members of a zip, which can be read while `file` is open."""
    try:
        # Listing millions of members takes minutes, and only this call tells their bulk first.
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
        if end and end[zipfile._ECD_SIZE] > max_entries * _BYTES_PER_LISTED_ENTRY:  # type: ignore[attr-defined]
            raise _too_many(name, max_entries)
        archive = zipfile.ZipFile(file)
    except DAMAGE as error:
        raise CourseError(f"«{name}» no es un zip o está dañado o incompleto.") from error
    if len(archive.infolist()) > max_entries:
        raise _too_many(name, max_entries)
    entries = (_zip_entry(archive, member) for member in archive.infolist())
    kept = (entry for entry in entries if any(entry.path) and not any(map(is_clutter, entry.path)))
    return sorted(kept, key=lambda entry: entry.path)


def readable_name(name: str) -> str:
    """A name on disk as composed text; unzipping may have left Windows's own bytes in it."""
    return name if name.isascii() else _decode_name(os.fsencode(name))


def _decode_name(raw: bytes) -> str:
    return unicodedata.normalize("NFC", decode(raw, legacy="cp850"))


def _too_many(name: str, limit: int) -> CourseError:
    return CourseError(f"«{name}» pasa del límite de {limit} archivos.")


def _open_file(path: str) -> IO[bytes]:
    no_link = getattr(os, "O_NOFOLLOW", 0)
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | no_link))


def _disk_entry(child: os.DirEntry[str], path: tuple[str, ...]) -> Entry:
    origin = "/".join(path)
    if child.is_symlink():
        return Entry(origin, path, obstacle=_LINK, is_link=True)
    if child.is_dir():
        return Entry(origin, path, obstacle=f"está a más de {len(path) - 1} carpetas de hondo")
    if not child.is_file():
        return Entry(origin, path, obstacle="no es un archivo normal")
    return Entry(origin, path, child.stat().st_size, partial(_open_file, child.path))


def _zip_entry(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Entry:
    name = member.orig_filename
    if not name.isascii() and not member.flag_bits & 0x800:  # no UTF-8 flag
        name = _decode_name(name.encode("cp437"))
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    *folders, last = name.split("/")
    path = (*(folder for folder in folders if folder not in ("", ".")), last)
    obstacle, is_link = "", stat.S_ISLNK(member.external_attr >> 16)
    if is_link:
        obstacle = _LINK
    elif member.flag_bits & 0x1:
        obstacle = "está protegido con contraseña"
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python expands the other methods with no bound on memory.
        obstacle = "usa un método de compresión que no es el habitual de los zip"
    elif len(path) > limits.MAX_FOLDER_DEPTH:
        obstacle = f"está a más de {limits.MAX_FOLDER_DEPTH - 1} carpetas de hondo"
        path = (*path[: limits.MAX_FOLDER_DEPTH], last)
    opener = partial(archive.open, member)
    return Entry(name, path, member.file_size, opener, obstacle, is_link, True, _date(member))


def _date(member: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*member.date_time) if member.date_time[0] > _YEAR_OF_NO_DATE else None
    except ValueError:
        return None
