"""Python's bytecode for the browser, which otherwise spends most of its start compiling.

Only the browser's own Python can write it, so Pyodide does, under Deno.
"""

import hashlib
import os
import subprocess
import tempfile
from pathlib import Path
from zipfile import ZipFile

from deno import find_deno_bin

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically, zipped
from autograder.base.runtime import PYODIDE, fetch
from autograder.base.user_cache import cache_folder

_SCRIPT = Path(__file__).with_name("bytecode.js")
_KEPT_IN_CACHE = 12


def compiled(files: dict[str, bytes], imports: tuple[str, ...] = ()) -> dict[str, bytes]:
    """The `.pyc` of each of these Python files, by the path that Python looks for it in.

    With `imports`, only of the modules that those bring in. The standard library's then come
    too, under `stdlib/`.
    """
    archive = zipped(files)
    recipe = f"{PYODIDE.version} {imports}".encode() + _SCRIPT.read_bytes()
    kept = cache_folder() / "bytecode" / f"{hashlib.sha256(recipe + archive).hexdigest()[:24]}.zip"
    if not kept.exists():
        write_atomically(kept, _compile(archive, imports))
    kept.touch()
    with ZipFile(kept) as result:
        bytecode = {name: result.read(name) for name in result.namelist()}
    for old in sorted(kept.parent.glob("*.zip"), key=os.path.getmtime)[:-_KEPT_IN_CACHE]:
        old.unlink(missing_ok=True)
    return bytecode


def _compile(archive: bytes, imports: tuple[str, ...]) -> bytes:
    (pyodide,) = fetch(PYODIDE)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "sources.zip").write_bytes(archive)
        permissions = ["--allow-read", "--allow-write=.", "--no-remote", "--no-npm", "--no-config"]
        deno = subprocess.run(
            [find_deno_bin(), "run", *permissions, _SCRIPT, pyodide, *imports],
            cwd=folder,
            env=os.environ | {"DENO_DIR": folder, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if deno.returncode:
            detail = deno.stderr.decode("utf-8", "replace").strip()[-600:]
            raise CourseError(
                "No se ha podido preparar el Python del sitio, y no ha cambiado nada. Borra la "
                f"carpeta «{cache_folder()}» y repite la orden.\nDetalle: {detail}"
            )
        return (Path(folder) / "bytecode.zip").read_bytes()
