"""The files of one student's hand-ins of a unit.

The one that counts is in submitted/, and the others are in anteriores/. They are found by content,
so an interruption between two renames loses none.
"""

import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from autograder.base.files import any_length
from autograder.model.clutter import is_clutter
from autograder.model.versions import digest_of


class HandedIn:
    def __init__(self, root: Path, unit: str, student: str) -> None:
        root = any_length(root)
        self._incoming = root / ".entrante"
        self._counting = root / "submitted" / student / unit
        self._others = root / "anteriores" / student / unit

    def folders(self) -> dict[str, Path]:
        """By digest, with the one that counts last."""
        return {digest_of(files): folder for folder in self._paths() if (files := _read(folder))}

    def _paths(self) -> list[Path]:
        numbered = sorted(self._others.glob("[0-9]*"), key=lambda p: (len(p.name), p.name))
        return [folder for folder in (*numbered, self._counting) if folder.is_dir()]

    def digest_with(self, sent: Mapping[str, bytes], files: Mapping[str, bytes]) -> str:
        """The digest of a stored hand-in that has all of `sent`, and nothing but `files`.

        Formats 1 and 2 took only some of the files out of a student's zip.
        """
        for stored in map(_read, self._paths()):
            if set(sent.values()) <= set(stored.values()) <= set(files.values()):
                return digest_of(stored)
        return ""

    def files(self, digest: str) -> dict[str, bytes]:
        folder = self.folders().get(digest)
        return _read(folder) if folder else {}

    def keep(self, files: Mapping[str, bytes]) -> bool:
        """Store them, and say whether they were not there yet."""
        if not files or digest_of(files) in self.folders():
            return False
        shutil.rmtree(self._incoming, ignore_errors=True)
        for name, data in files.items():
            (self._incoming / name).parent.mkdir(parents=True, exist_ok=True)
            (self._incoming / name).write_bytes(data)
        _move(self._incoming, self._free() if self._counting.exists() else self._counting)
        return True

    def remove(self, digest: str) -> None:
        if folder := self.folders().get(digest):
            shutil.rmtree(folder)

    def bring_forward(self, digest: str) -> None:
        folder = self.folders().get(digest, self._counting)
        if folder != self._counting:
            if self._counting.exists():
                _move(self._counting, self._free())
            _move(folder, self._counting)

    def _free(self) -> Path:
        return next(self._others / str(n) for n in count(1) if not (self._others / str(n)).exists())


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _read(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if not is_clutter(name)}
