"""Writing several files so that a failure leaves them all as they were."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from autograder.base.files import write_atomically


class Changes:
    """Writes files, and remembers what they held."""

    def __init__(self) -> None:
        self._before: dict[Path, bytes | None] = {}

    @property
    def paths(self) -> list[Path]:
        return list(self._before)

    def write(self, contents: Mapping[Path, str | bytes]) -> None:
        for path, content in contents.items():
            old = path.read_bytes() if path.exists() else None
            write_atomically(path, content)
            if path.read_bytes() != old:
                self._before.setdefault(path, old)

    def undo(self) -> None:
        for path, content in self._before.items():
            if content is None:
                remove(path)
            else:
                write_atomically(path, content)


@contextmanager
def all_or_nothing() -> Iterator[Changes]:
    changes = Changes()
    try:
        yield changes
    except BaseException:  # Ctrl-C too
        changes.undo()
        raise


def remove(path: Path) -> None:
    """Remove the file, and its folder if that leaves it empty."""
    path.unlink()
    with suppress(OSError):
        path.parent.rmdir()
