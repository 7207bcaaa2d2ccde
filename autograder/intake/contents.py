"""One student's files: which can be read, and the notebooks inside their zips."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from autograder.base.errors import CourseError
from autograder.intake import limits
from autograder.intake.entries import Entry, zip_entries
from autograder.intake.names import Namespace, safe_file_name, split_extension
from autograder.model.remarks import Kind, Remark, remark


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)  # those worth reading
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)
    refusal: str = ""


def inspect(entries: Iterable[Entry]) -> Contents:
    """Set aside what cannot be read; that is a refusal only if no notebook or zip is left."""
    files = [entry for entry in entries if entry.name]
    if not files:
        return Contents(refusal="La entrega no contiene ningún archivo.")
    if len(files) > limits.MAX_SUBMISSION_FILES:
        return Contents(refusal=_too_many_files())
    contents = Contents([entry for entry in files if not entry.problem])
    if sum(entry.size for entry in contents.entries) > limits.MAX_SUBMISSION_BYTES:
        return Contents(refusal=_too_large())

    unread = sorted((e for e in files if e.problem), key=lambda entry: not entry.is_work)
    if unread and not any(entry.is_work for entry in contents.entries):
        contents.refusal = f"{unread[0].problem}."
        return contents
    for entry in unread[:5]:
        remarks = contents.review if entry.is_work else contents.notes
        remarks.append(remark(Kind.FILE_NOT_READ, entry.name, detail=entry.problem))

    zips = [entry for entry in contents.entries if entry.is_zip]
    if zips:
        contents.notes.append(remark(Kind.ZIP_SEARCHED, zips[0].name))
    if zips and sum(entry.is_work for entry in contents.entries) > 1:
        # Reading will go on without a broken zip, which may have held the real answers.
        reader = _Reader()
        try:
            reader.read(zips)
        except CourseError as error:
            reader.failures[zips[0].name] = error
        contents.review += [
            remark(Kind.ZIP_NOT_OPENED, name, detail=str(error))
            for name, error in list(reader.failures.items())[:5]
        ]
    return contents


def read_files(entries: Sequence[Entry]) -> dict[str, bytes]:
    reader = _Reader()
    reader.read(entries)
    if reader.failures and not reader.notebooks:
        raise next(iter(reader.failures.values()))
    return reader.files


def holds_notebook(entry: Entry) -> bool:
    """Whether it is a notebook, or a zip with one inside."""
    if not entry.is_zip:
        return entry.is_notebook
    try:
        return len(read_files([entry])) > 1
    except CourseError:
        return True  # it may, and the student's row will name the trouble


class _Reader:
    """Gathers files under safe names, within the limits of one submission."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.failures: dict[str, CourseError] = {}  # zips that could not be opened
        self.notebooks = 0
        self._bytes = 0
        self._count = 0
        self._names = Namespace()
        self._folders: dict[tuple[str, ...], str] = {}

    def read(self, entries: Sequence[Entry]) -> None:
        for entry in sorted(entries, key=lambda entry: entry.is_zip):
            data = self._take(entry)
            self._keep(entry, data)
            if entry.is_zip:
                try:
                    found = self._notebooks_in(entry, data, depth=1)
                except CourseError as error:
                    self.failures[entry.name] = error
                    continue
                for member, content in found:
                    self._keep(member, content)

    def _notebooks_in(self, archive: Entry, data: bytes, depth: int) -> list[tuple[Entry, bytes]]:
        if depth > limits.MAX_ZIP_DEPTH:
            raise CourseError(
                f"«{archive.name}» pasa del límite de {limits.MAX_ZIP_DEPTH} zips anidados."
            )
        folder = (*archive.path[:-1], f"{archive.name[:-4]}_zip")
        members = [
            member.at(*folder, *(part for part in member.path if part != ".."))
            for member in zip_entries(io.BytesIO(data), archive.name, limits.MAX_INNER_ZIP_ENTRIES)
        ]
        found = [(member, self._take(member)) for member in members if member.is_notebook]
        folders = {member.path[:-1] for member, _ in found}
        beside = [m for m in members if m.path[:-1] in folders and _may_be_needed(m)]
        found += [(member, self._take(member)) for member in beside[: limits.MAX_FILES_BESIDE]]
        for member in members:
            if member.is_zip:
                try:
                    found += self._notebooks_in(member, self._take(member), depth + 1)
                except CourseError:
                    if not found:  # beside a notebook, it is data of the course folder
                        raise
        return found

    def _take(self, entry: Entry) -> bytes:
        if not entry.problem:
            self._bytes += entry.size
        self._count += 1
        if self._bytes > limits.MAX_SUBMISSION_BYTES:
            raise CourseError(_too_large())
        if self._count > limits.MAX_SUBMISSION_FILES:
            raise CourseError(_too_many_files())
        return entry.read()

    def _keep(self, entry: Entry, data: bytes) -> None:
        stem, extension = split_extension(safe_file_name(entry.name))
        folders = entry.path[:-1][-5:]  # the innermost ones, so that the path stays short
        self.files[self._names.take(self._folder(folders) + stem, extension)] = data
        self.notebooks += entry.is_notebook

    def _folder(self, path: tuple[str, ...]) -> str:
        if path and path not in self._folders:
            wanted = self._folder(path[:-1]) + safe_file_name(path[-1])
            self._folders[path] = self._names.take(wanted) + "/"
        return self._folders.get(path, "")


def _may_be_needed(member: Entry) -> bool:
    """A helper module, some data or a photo of an answer; not what came with the course."""
    ours = member.name in ("", "tutor_svd.py", "LEEME.md", "requirements.txt")
    return not (ours or member.is_work or member.problem) and member.size <= limits.MAX_BYTES_BESIDE


def _too_large() -> str:
    return f"La entrega pasa del límite de {limits.MAX_SUBMISSION_BYTES // limits.MB} MB."


def _too_many_files() -> str:
    return f"La entrega pasa del límite de {limits.MAX_SUBMISSION_FILES} archivos."
