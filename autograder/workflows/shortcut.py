"""A shortcut on the desktop that opens the panel of one aula."""

import re
import shlex
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from platformdirs import user_desktop_path

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.base.output import save

_NAME = "Panel del curso"


def write_shortcut(aula: Aula, desktop: Path | None = None, platform: str = sys.platform) -> Path:
    """It starts in the current folder, which decides the course. No other file is replaced."""
    desktop = desktop or user_desktop_path()
    if not desktop.is_dir():
        raise CourseError(f"No se encuentra la carpeta del escritorio, «{desktop}».")
    # -P keeps the current folder's files from being imported.
    program = [sys.executable, "-P", "-m", "autograder.cli"]
    command, folder = [*program, "panel", "--aula", str(aula.root.resolve())], str(Path.cwd())
    if platform == "win32":
        suffix, text = ".cmd", _batch_file(command, folder)
    elif platform == "darwin":
        suffix, text = ".command", f"#!/bin/sh\ncd {shlex.quote(folder)}\n{shlex.join(command)}\n"
    else:
        suffix, text = ".desktop", _desktop_entry(command, folder)
    names = (_NAME if number == 1 else f"{_NAME} {number}" for number in count(1))
    paths = (desktop / (name + suffix) for name in names)
    path = next(path for path in paths if not path.exists() or path.read_bytes() == text.encode())
    save(path, text).chmod(0o755)
    return path


def _batch_file(command: Sequence[str], folder: str) -> str:
    def quoted(word: str) -> str:
        return '"' + word.replace("%", "%%") + '"'

    lines = [
        "@echo off",
        "chcp 65001 >nul",  # the rest of the file is UTF-8
        f"pushd {quoted(folder)}",
        " ".join(map(quoted, command)),
        "if errorlevel 1 pause",
    ]
    return "\r\n".join([*lines, ""])


def _desktop_entry(command: Sequence[str], folder: str) -> str:
    def quoted(word: str) -> str:
        return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'

    values = {
        "Type": "Application",
        "Name": _NAME,
        "Exec": " ".join(map(quoted, command)),
        "Path": folder,
        "Terminal": "true",
        "Icon": "applications-science",
    }
    lines = (f"{key}={value}".replace("\\", "\\\\") for key, value in values.items())
    return "\n".join(["[Desktop Entry]", *lines, ""])
