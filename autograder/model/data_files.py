"""Which of the files beside a notebook it uses: those whose names appear in its text."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from autograder.model.clutter import is_clutter

_NAME_START = r"(?<![\w.-])"
_NAME_END = r"(?![\w-]|\.\w)"
_QUOTE = "[\"'`«»]"


def files_below(folder: Path) -> list[str]:
    """The files that could be data, relative to the folder: no notebook, clutter or aula."""
    found = []
    for parent, subfolders, files in os.walk(folder):
        if "aula.json" in files:
            subfolders.clear()
            continue
        subfolders[:] = [name for name in subfolders if _is_wanted(name)]
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        for name in files:
            is_data = _is_wanted(name) and not name.endswith(".ipynb")
            if is_data and os.path.isfile(os.path.join(parent, name)):
                found.append(prefix + name)
    return sorted(found)


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and not is_clutter(name)


def notebook_text(path: Path) -> str:
    """The text and code of all its cells; nothing if it has not been built."""
    if not path.exists():
        return ""
    return "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])


def named_in(text: str, files: Iterable[str]) -> set[str]:
    """The files that the text names one by one, or imports."""
    return {name for name in files if _is_named(name, text) or _is_imported(name, text)}


def in_named_folders(text: str, files: Iterable[str]) -> set[str]:
    """The files of each folder that the text names as a whole: "fotos", or "fotos/*.png"."""
    names = list(files)
    folders = {folder.as_posix() for name in names for folder in Path(name).parents[:-1]}
    whole = tuple(f"{folder}/" for folder in folders if _is_folder_named(folder, text))
    return {name for name in names if name.startswith(whole)}


def _is_named(name: str, text: str) -> bool:
    if not Path(name).suffix:  # or any word of the prose could be taken for it
        return bool(re.search(f"{_QUOTE}(\\./)?{re.escape(name)}{_QUOTE}", text))
    spellings = "|".join(map(re.escape, {name, name.replace(" ", "%20")}))
    return bool(re.search(f"{_NAME_START}({spellings}){_NAME_END}", text))


def _is_imported(name: str, text: str) -> bool:
    """A module is, if it or its package is."""
    package = re.escape(name.removesuffix(".py").partition("/")[0])
    statement = rf"(?m)^\s*(from|import( +[\w. ]+,)*) +{package}\b"
    return name.endswith(".py") and bool(re.search(statement, text))


def _is_folder_named(folder: str, text: str) -> bool:
    """Prose needs the slash, as it may quote the bare word with some other meaning."""
    as_a_string, with_a_slash, with_a_pattern = "[\"']", f"/{_QUOTE}", r"/[\w.-]*[*?{%]"
    end = "|".join((as_a_string, with_a_slash, with_a_pattern))
    return bool(re.search(rf"{_QUOTE}(\./)?{re.escape(folder)}({end})", text))
