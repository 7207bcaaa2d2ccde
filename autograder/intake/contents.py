"""One student's files: which can be read, and what is inside their zips."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from autograder.base.errors import CourseError
from autograder.intake import limits
from autograder.intake.entries import Entry, zip_entries
from autograder.intake.names import Namespace, safe_file_name, split_extension
from autograder.model.remarks import Kind, Remark, remark

_MOST_REMARKS = 5
_MOST_FOLDERS = 5  # of a file's path, the innermost are kept, so that it stays short


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)  # those that can be read
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)
    refusal: str = ""  # why there is nothing to grade


@dataclass
class Files:
    """A hand-in's files, under safe names."""

    sent: dict[str, bytes] = field(default_factory=dict)  # as they came
    unzipped: dict[str, bytes] = field(default_factory=dict)  # those of «x.zip», under «x_zip/»
    left_in_zips: dict[str, str] = field(default_factory=dict)  # by zip, the first that stayed
    broken_zips: dict[str, CourseError] = field(default_factory=dict)
    has_notebook: bool = False

    @property
    def every(self) -> dict[str, bytes]:
        return self.sent | self.unzipped


def inspect(entries: Iterable[Entry]) -> Contents:
    """Set aside what cannot be read. That is a refusal only if no notebook or zip is left."""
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
    for entry in unread[:_MOST_REMARKS]:
        contents.review.append(remark(Kind.FILE_NOT_READ, entry.name, detail=entry.problem))

    if zips := [entry for entry in contents.entries if entry.is_zip]:
        contents.notes.append(remark(Kind.ZIP_SEARCHED, zips[0].name))
        contents.review += _trouble_in_zips(contents.entries)[:_MOST_REMARKS]
    return contents


def _trouble_in_zips(entries: list[Entry]) -> list[Remark]:
    """Grading goes on without what cannot be taken out, which may have been an answer."""
    try:
        files = read_files(entries)
    except CourseError:
        return []  # it will be the cause of the whole hand-in's refusal
    broken = files.broken_zips.items()
    return [
        *(remark(Kind.ZIP_NOT_OPENED, name, detail=str(error)) for name, error in broken),
        *(remark(Kind.LEFT_IN_ZIP, name, file) for name, file in files.left_in_zips.items()),
    ]


def read_files(entries: Sequence[Entry]) -> Files:
    files = _Reader().read(entries)
    if files.broken_zips and not files.has_notebook:
        raise next(iter(files.broken_zips.values()))
    return files


def with_zips_opened(stored: Mapping[str, bytes]) -> dict[str, bytes]:
    """A stored hand-in, with the files that formats 1 and 2 left inside its zips."""
    entries = (Entry.holding(name, data) for name, data in stored.items())
    unzipped = _Reader().read([entry for entry in entries if entry.is_zip]).unzipped
    present = set(stored.values()) if unzipped else set()
    return {name: data for name, data in unzipped.items() if data not in present} | dict(stored)


def holds_notebook(entry: Entry) -> bool:
    """Whether it is a notebook, or a zip with one inside."""
    if not entry.is_zip:
        return entry.is_notebook
    try:
        return read_files([entry]).has_notebook
    except CourseError:
        return True  # it may, and the student's row will name the trouble


class _Reader:
    """Gathers files under safe names, within the limits of one submission."""

    def __init__(self) -> None:
        self._files = Files()
        self._bytes = 0
        self._count = 0
        self._names = Namespace()
        self._folders: dict[tuple[str, ...], str] = {}

    def read(self, entries: Sequence[Entry]) -> Files:
        zips = []
        for entry in sorted(entries, key=lambda entry: entry.is_zip):
            data = self._take(entry)
            self._keep(entry, data, self._files.sent)
            if entry.is_zip:
                zips.append((entry, data))
        for entry, data in zips:
            try:
                members = self._unzip(entry, data, depth=1)
            except CourseError as error:
                self._files.broken_zips[entry.name] = error
                continue
            for member, content in members:
                self._keep(member, content, self._files.unzipped)
        return self._files

    def _unzip(self, archive: Entry, data: bytes, depth: int) -> list[tuple[Entry, bytes]]:
        """Its notebooks, or else an error; and as many of its other files as can be read."""
        if depth > limits.MAX_ZIP_DEPTH:
            raise CourseError(
                f"«{archive.name}» pasa del límite de {limits.MAX_ZIP_DEPTH} zips anidados."
            )
        members = _members(archive, data)
        found = [(member, self._take(member)) for member in members if member.is_notebook]
        has_notebook = bool(found)
        for member in sorted(members, key=lambda member: (not member.is_zip, len(member.path))):
            if member.is_notebook:
                continue
            try:
                content = self._take(member)
                found.append((member, content))
                if member.is_zip:
                    found += self._unzip(member, content, depth + 1)
            except CourseError:
                if member.is_zip and not has_notebook:
                    raise
                self._files.left_in_zips.setdefault(archive.name, member.name)
        return found

    def _take(self, entry: Entry) -> bytes:
        if not entry.problem and self._bytes + entry.size > limits.MAX_SUBMISSION_BYTES:
            raise CourseError(_too_large())
        if self._count >= limits.MAX_SUBMISSION_FILES:
            raise CourseError(_too_many_files())
        self._count += 1
        self._bytes += 0 if entry.problem else entry.size
        return entry.read()

    def _keep(self, entry: Entry, data: bytes, kept: dict[str, bytes]) -> None:
        stem, extension = split_extension(safe_file_name(entry.name))
        folder = self._folder(entry.path[:-1][-_MOST_FOLDERS:])
        kept[self._names.take(folder + stem, extension)] = data
        self._files.has_notebook |= entry.is_notebook

    def _folder(self, path: tuple[str, ...]) -> str:
        if path and path not in self._folders:
            wanted = self._folder(path[:-1]) + safe_file_name(path[-1])
            self._folders[path] = self._names.take(wanted) + "/"
        return self._folders.get(path, "")


def _members(archive: Entry, data: bytes) -> list[Entry]:
    """A zip's files, but for those of a Python environment, as if it were a folder."""
    members = zip_entries(io.BytesIO(data), archive.name, limits.MAX_INNER_ZIP_ENTRIES)
    environments = {m.path[:-1] for m in members if m.name == "pyvenv.cfg" and len(m.path) > 1}
    folder = (*archive.path[:-1], f"{archive.name[:-4]}_zip")
    return [
        member.at(*folder, *(part for part in member.path if part != ".."))
        for member in members
        if member.name and not any(member.path[: len(root)] == root for root in environments)
    ]


def _too_large() -> str:
    return f"La entrega pasa del límite de {limits.MAX_SUBMISSION_BYTES // limits.MB} MB."


def _too_many_files() -> str:
    return f"La entrega pasa del límite de {limits.MAX_SUBMISSION_FILES} archivos."
