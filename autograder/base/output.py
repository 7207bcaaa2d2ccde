"""Writing result files, with a plain message when one cannot be replaced."""

import errno
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically


def encode(text: str) -> bytes:
    # A notebook's JSON can hold half a surrogate pair, which UTF-8 cannot.
    return text.encode("utf-8", "replace")


def save(path: Path, content: str | bytes) -> Path:
    with _explained(path):
        write_atomically(path, encode(content) if isinstance(content, str) else content)
    return path


def save_pages(folder: Path, pages: Mapping[str, str | bytes]) -> Path:
    """Leave in `folder` a NAME.html for each of `pages`, and no other page."""
    paths = {folder / f"{name}.html": page for name, page in pages.items()}
    for stale in set(folder.glob("*.html")) - paths.keys():
        remove(stale)
    for path, page in paths.items():
        save(path, page)
    return folder


def remove(path: Path) -> None:
    with _explained(path):
        path.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (
            "el disco está lleno; libera espacio"
            if error.errno == errno.ENOSPC
            else "si está abierto en Excel u otro programa, ciérralo; si no, revisa sus permisos,"
        )
        raise CourseError(f"No se puede escribir {path}: {cause} y repite la orden.") from error
