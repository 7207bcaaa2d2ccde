"""Which of the files beside an nbgrader assignment belong to it."""

import re
from fnmatch import fnmatch
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.model.clutter import is_clutter
from autograder.model.data_files import files_below, named_in

_MOST_BYTES = 256 * 2**20
_SECRETS = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_QUOTED = re.compile(r"""["'](?:\./)?([^"'\n]{1,100})["']""")


def data_beside(notebook: Path, text: str) -> dict[str, bytes]:
    """In nbgrader's source/ASSIGNMENT/, all its files. Elsewhere, those that `text` names.

    A file that holds solutions, such as the notebook saved as a script, is never one of them.
    """
    folder = notebook.resolve().parent
    entries = [e for e in folder.iterdir() if not (e.name.startswith(".") or is_clutter(e.name))]
    takes_all = folder.parent.name == "source"
    files: dict[str, bytes] = {}
    while chosen := [entry for entry in entries if takes_all or _is_named(entry, text)]:
        for entry in chosen:
            entries.remove(entry)
            below = [f"{entry.name}/{name}" for name in files_below(entry)]
            for name in below if entry.is_dir() else [entry.name]:
                if (folder / name).stat().st_size + sum(map(len, files.values())) > _MOST_BYTES:
                    raise CourseError(f"Los datos que hay junto a {notebook.name} son demasiados.")
                content = (folder / name).read_bytes()
                if not (name.endswith(".ipynb") or _SECRETS.search(content)):
                    files[name] = content
                    if name.endswith(".py"):  # a module may use other files
                        text += f"\n{content.decode('utf-8', 'replace')}"
    return files


def _is_named(entry: Path, text: str) -> bool:
    """By its name, as a module, or by a pattern such as "datos_*.csv" or f"datos_{n}.csv"."""
    if entry.is_dir():
        in_a_path = re.search(rf"""["'(](\./)?{re.escape(entry.name)}["'/]""", text)
        return bool(in_a_path or named_in(text, [f"{entry.name}/__init__.py"]))
    patterns = (re.sub(r"\{[^{}]*\}|%\d*[ds]", "*", quoted) for quoted in _QUOTED.findall(text))
    specific = (p for p in patterns if "*" in p and re.search(r"\w\w.*\.\w+$", p))
    return bool(named_in(text, [entry.name])) or any(fnmatch(entry.name, p) for p in specific)
