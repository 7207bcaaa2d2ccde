"""The built site, served to this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError


class _Files(SimpleHTTPRequestHandler):
    # Windows' registry may say otherwise, and browsers refuse a module of the wrong type.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def preview_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that is listening, and answers once it is told to `serve_forever`."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=str(folder)))
    except (OSError, OverflowError):
        raise CourseError(f"No se puede usar el puerto {port}: elige otro con --puerto.") from None
