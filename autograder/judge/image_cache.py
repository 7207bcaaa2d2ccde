"""Keep the portable sandbox's images between commands.

An image is a folder named after all that went into it. It is made elsewhere and then renamed, so
that a kill, or two commands at once, never leave half of one under that name.
"""

import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

MOST_IMAGES = 6  # of some 70 MB each
IN_USE_SECONDS = 15 * 60  # since its last worker started; until then it is never pruned
_CHECKSUM = "checksum"


def cached_image(cache: Path, name: str, make: Callable[[Path], None]) -> Path:
    """The folder of the image. If it is missing or damaged, `make` first fills an empty folder."""
    image = cache / name
    mark_as_used(image)
    if not _is_whole(image):
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
            made = Path(scratch, "new")
            made.mkdir()
            make(made)
            (made / _CHECKSUM).write_bytes(_checksum(made))
            _put_in_place(made, image)
    _prune(cache)
    return image


def mark_as_used(image: Path) -> None:
    with suppress(OSError):
        os.utime(image)


def _put_in_place(made: Path, image: Path) -> None:
    if image.exists() and not _is_whole(image):
        shutil.rmtree(image, ignore_errors=True)
    try:
        made.rename(image)
    except OSError:
        if not _is_whole(image):  # or another command has just made it
            raise


def _is_whole(image: Path) -> bool:
    try:
        return (image / _CHECKSUM).read_bytes() == _checksum(image)
    except OSError:
        return False


def _checksum(image: Path) -> bytes:
    checksum = 0
    for path in sorted(image.iterdir()):
        if path.is_file() and path.name != _CHECKSUM:
            with path.open("rb") as file:
                while block := file.read(2**18):
                    checksum = zlib.crc32(block, checksum)
    return str(checksum).encode()


def _prune(cache: Path) -> None:
    """Delete all but the images used last, and whatever a killed command has left."""
    with suppress(OSError):  # another command is pruning too
        last_used = {path: path.stat().st_mtime for path in cache.iterdir()}
        images = [path for path in last_used if (path / _CHECKSUM).exists()]
        kept = sorted(images, key=last_used.__getitem__)[-MOST_IMAGES:]
        for path, moment in last_used.items():
            if path not in kept and time.time() - moment > IN_USE_SECONDS:
                shutil.rmtree(path, ignore_errors=True)
