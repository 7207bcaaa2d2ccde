"""JupyterLab for a student: in Spanish, on localhost, behind a token."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.base.files import write_atomically
from autograder.build.student_zip import student_files
from autograder.model.course import Course

_WORK_FOLDER = "mi-curso"
_FIRST_LESSON, _MAP = "01-svd/01-svd-leccion.ipynb", "inicio.ipynb"
_NBGRADER_SERVICES = ("formgrader", "validate_assignment", "assignment_list", "course_list")
_SETTINGS = {
    "overrides.json": {
        "@jupyterlab/translation-extension:plugin": {"locale": "es_ES"},
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        # JupyterLab's own search turns the text that it finds into raw Markdown; the browser's
        # takes over Ctrl+F, and needs every cell in the page.
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
        "@jupyterlab/shortcuts-extension:shortcuts": {
            "shortcuts": [
                {
                    "command": "documentsearch:start",
                    "keys": ["Accel F"],
                    "selector": ".jp-mod-searchable",
                    "disabled": True,
                }
            ]
        },
    },
    # The tutor checks a student's work; nbgrader's panels and Validate button would only puzzle.
    "page_config.json": {"disabledExtensions": {"@jupyter/nbgrader": True}},
}
# Beside the file browser, a small window leaves less than the 20 em of the widest formulas.
_STYLE = """.jp-RenderedMarkdown p:has(> mjx-container[display]) { container-type: inline-size }
.jp-RenderedMarkdown p > mjx-container[display] > mjx-math { font-size: min(100%, 5cqi) }
"""


def work_folder() -> Path:
    """The mi-curso/ that we are in, or else one in the current folder."""
    around = (folder for folder in (Path.cwd(), *Path.cwd().parents) if folder.name == _WORK_FOLDER)
    return next(around, Path(_WORK_FOLDER))


def prepare_folder(course: Course, folder: Path) -> str:
    """Do as a student would: extract the zip and run empezar.ipynb. Returns what that says."""
    for name, data in student_files(course, course.published_units()).items():
        write_atomically(folder / name, data)
    start = "from tutor_svd import cuadernos; cuadernos.preparar()"
    command = [sys.executable, "-X", "utf8", "-c", start]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8").strip()


def _server_options(folder: Path, port: int, browser: bool) -> list[str]:
    """Given in the process, where they beat the user's configuration and `ps` cannot see them."""
    return [
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.log_level=ERROR",
        f"--ServerApp.port={port}",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.open_browser={browser}",
        f"--ServerApp.allow_root={hasattr(os, 'geteuid') and os.geteuid() == 0}",
        f"--IdentityProvider.token={secrets.token_hex(24)}",
    ]


def _address(server: Any) -> str:
    return (
        f"http://127.0.0.1:{server.port}{server.default_url}?token={server.identity_provider.token}"
    )


def open_lab(
    course: Course, folder: Path, port: int, browser: bool, on_open: Callable[[str], None]
) -> None:
    """Serve until interrupted. `on_open` gets the address once the port is open."""
    from jupyterlab.labapp import LabApp

    has_first_lesson = _FIRST_LESSON.partition("/")[0] in course.published_units()
    first_page = _FIRST_LESSON if has_first_lesson else _MAP
    with tempfile.TemporaryDirectory() as settings:
        for name, content in _SETTINGS.items():
            Path(settings, name).write_text(json.dumps(content), encoding="utf-8")
        Path(settings, "custom.css").write_text(_STYLE, encoding="utf-8")
        server = LabApp.initialize_server(
            [
                *_server_options(folder, port, browser),
                f"--LabApp.open_browser={browser}",
                f"--LabApp.app_settings_dir={settings}",
                f"--LabApp.default_url=/lab/tree/{first_page}",
                "--LabApp.custom_css=True",
                "--LabApp.log_level=ERROR",
                "--LabApp.extension_manager=readonly",
                *(
                    f"--ServerApp.jpserver_extensions=nbgrader.server_extensions.{name}=False"
                    for name in _NBGRADER_SERVICES
                ),
            ]
        )
        server.web_app.settings["static_custom_path"].insert(0, settings)
        server.io_loop.add_callback(lambda: on_open(_address(server)))
        server.start()
