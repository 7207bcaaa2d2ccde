"""JupyterLab for a student: in Spanish, on localhost, behind a token."""

import json
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

_FIRST_PAGE = "01-svd/01-svd-leccion.ipynb"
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


def server_options(folder: Path, port: int, browser: bool) -> list[str]:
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


def run(server: Any, name: str, advice: str) -> None:
    """Serve until interrupted, giving the address once the port is open."""
    server.io_loop.add_callback(
        lambda: print(f"{name} está en {_address(server)}\n{advice}", flush=True)
    )
    server.start()


def _address(server: Any) -> str:
    return (
        f"http://127.0.0.1:{server.port}{server.default_url}?token={server.identity_provider.token}"
    )


def open_lab(folder: Path, port: int, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    with tempfile.TemporaryDirectory() as settings:
        for name, content in _SETTINGS.items():
            Path(settings, name).write_text(json.dumps(content), encoding="utf-8")
        Path(settings, "custom.css").write_text(_STYLE, encoding="utf-8")
        server = LabApp.initialize_server(
            [
                *server_options(folder, port, browser),
                f"--LabApp.open_browser={browser}",
                f"--LabApp.app_settings_dir={settings}",
                f"--LabApp.default_url=/lab/tree/{_FIRST_PAGE}",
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
        advice = f"Tu trabajo se guarda en {folder}. Para cerrarlo, pulsa Ctrl-C dos veces."
        run(server, "JupyterLab", advice)
