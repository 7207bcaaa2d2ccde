"""A web server for one person: on loopback, and behind a token that changes at each start."""

import asyncio
import errno
import secrets
import socket
from collections.abc import Callable, Sequence
from threading import Thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler, URLSpec

from autograder.base.errors import CourseError

_HOST = "127.0.0.1"
_PORTS_TRIED = 20
_MAX_REQUEST = 10_000_000  # bytes; a handler that streams its body can raise its own limit


class Handler(RequestHandler):
    """Refuses a request without `?token=`, and replies to a `CourseError` with its sentence."""

    @property
    def token(self) -> str:
        return self.settings["token"]

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Frame-Options", "DENY")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        given = self.get_query_argument("token", "")
        if not secrets.compare_digest(given.encode(), self.token.encode()):
            raise HTTPError(403)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        if status_code == 403:
            self.write("Esta dirección ya no vale: abre la que se muestra al arrancar la página.")
        elif isinstance(error, CourseError):
            self.write(str(error))
        else:
            self.write(f"Error {status_code}.")

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError | CourseError):
            super().log_exception(kind, error, traceback)


def serve(routes: Sequence[URLSpec], port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted, on the first free port from `port`.

    `announce` gets the address of `/`, with its token, once it can be opened.
    """
    token, sockets = secrets.token_hex(24), _first_free(port)
    # No log of requests, as their addresses hold the token.
    application = Application(list(routes), token=token, log_function=lambda _: None)

    async def listen() -> None:
        HTTPServer(application, max_body_size=_MAX_REQUEST).add_sockets(sockets)
        address = f"http://{_HOST}:{sockets[0].getsockname()[1]}/?token={token}"
        Thread(target=announce, args=[address], daemon=True).start()  # a browser may not return
        await asyncio.Event().wait()

    asyncio.run(listen())


def _first_free(port: int) -> list[socket.socket]:
    for candidate in range(max(port, 0), min(port + _PORTS_TRIED, 2**16)):
        try:
            return bind_sockets(candidate, _HOST)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise CourseError(f"No se puede usar el puerto {port}: elige otro con --puerto.")
