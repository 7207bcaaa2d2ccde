"""From what IPython accepts to plain Python, line for line and without running anything."""

import re
from functools import lru_cache

from autograder.model.definitions import LONG_STRING, parse

_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)(.*)\n?")
# Long strings and comments are matched only to step over them.
_LINE = re.compile(
    rf"{LONG_STRING}|#.*"
    r"|^(?P<indent>[ \t]*+)(?P<target>\w[\w, ]*+=[ \t]*)?"
    r"(?:%(?P<magic>[a-z]\w*)[ \t]*(?P<rest>(?:.*\\\n)*.*)|(?P<shell>!(?!=)(?:.*\\\n)*.*))"
    r"|^(?P<help>[ \t]*+)(?P<question>\?+[\w.]+|[\w.]+\?+)[ \t]*$",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| +\.{3,}:)(?: |$)", re.MULTILINE)
_WRAPPERS = ("time", "capture", "prun")  # they run their code, and keep what it defines
_PYLAB = (
    "import numpy, numpy as np, matplotlib, pylab, matplotlib.pyplot as plt; "
    "from numpy.random import *; from numpy.linalg import *; from pylab import *; "
    "from numpy import *"
)
# Keeping the other names can do no harm, and the set-up has already run.
_RESET = "[globals().pop(_, 0) for _ in __import__('builtins').__dict__ if _[0] != '_']"


@lru_cache(maxsize=512)  # most cells are the same in every submission
def as_python(cell: str) -> str:
    """Magics that cannot change an answer become `pass`, and so do the system's commands."""
    if parse(cell):
        return cell
    if magic := _CELL_MAGIC.match(cell):
        body = cell[magic.end() :]
        if magic[2] in _WRAPPERS:
            return "\n" * magic[0].count("\n") + as_python(body)
        if written := written_file(cell):
            mode = "a" if "-a" in magic[3] else "w"
            path = f"__import__('pathlib').Path({written[0]!r})"
            return f"with {path}.open({mode!r}, encoding='utf-8') as _: _.write({written[1]!r})"
        return ""
    if re.match(r"\s*(>>>|In \[\d+\]:)", cell):
        cell = _PROMPT.sub("", cell)
    if indent := re.match(r"(?:[ \t]*\n)*+([ \t]+)", cell):
        cell = re.sub(rf"(?m)^{indent[1]}", "", cell)
    return _LINE.sub(_translated, cell)


def written_file(cell: str) -> tuple[str, str] | None:
    """The name and the text of what a `%%writefile` cell saves."""
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[2] in ("writefile", "file") and magic[3].strip():
        return magic[3].split()[-1].strip("\"'"), cell[magic.end() :] + "\n"
    return None


def foreign_body(cell: str) -> str | None:
    """What follows a cell magic that does not run it as Python, such as `%%markdown`."""
    magic = _CELL_MAGIC.match(cell)
    return cell[magic.end() :] if magic and magic[2] not in (*_WRAPPERS, "timeit") else None


def system_commands(cell: str) -> list[str]:
    if "!" not in cell:
        return []
    return [match["shell"] for match in _LINE.finditer(cell) if match["shell"]]


def help_requests(cell: str) -> list[str]:
    """The lines such as `np.mean?`, which ask IPython about a name."""
    if "?" not in cell:
        return []
    return [match["question"] for match in _LINE.finditer(cell) if match["question"]]


def _translated(match: re.Match[str]) -> str:
    if match["help"] is not None:
        return f"{match['help']}pass"
    if match["indent"] is None:
        return match[0]
    start, rest = match["indent"] + (match["target"] or ""), match["rest"]
    if match["magic"] in _WRAPPERS and rest:
        return start + rest
    if match["magic"] == "pylab":
        return start + _PYLAB
    if match["magic"] == "reset":
        return start + _RESET
    if match["magic"] in ("run", "load") or (match["magic"] == "store" and "-r" in rest):
        # Where there is no such file, as for %store, it fails and may leave any name undefined.
        name = re.search(r"([\w-]+)(\.\w+)?[\"']?\s*$", rest[-200:])
        file = name[1] + (name[2] or ".py") if name and match["magic"] != "store" else ""
        return f"{start}exec(open({file!r}, encoding='utf-8').read())"
    return start + ("None" if match["target"] else "pass") + "\n" * match[0].count("\n")
