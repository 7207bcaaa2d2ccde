"""Stop an endless loop. A trace function needs no signal or thread: it works in any Python."""

import dis
import linecache
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

import numpy as np

# The grader's limit for one check.
SECONDS = 10
_GRACE = 0.05
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# WebAssembly has only the wall clock.
processor_time = time.thread_time if sys.platform != "emscripten" else float


class OutOfTime(BaseException):
    """Not an Exception, so that an answer's `except Exception` lets it through."""


def stopwatch() -> Callable[[], float]:
    """Seconds from now. A pause between readings counts as one at most: it may be an import."""
    elapsed, last = 0.0, time.monotonic()

    def read() -> float:
        nonlocal elapsed, last
        now = time.monotonic()
        elapsed, last = elapsed + min(now - last, 1), now
        return elapsed

    return read


@contextmanager
def until(
    deadline: float | None, namespace: dict[str, Any], clock: Callable[[], float]
) -> Iterator[None]:
    """Raise OutOfTime in the code of `namespace` once the clock passes the deadline."""
    if deadline is None:
        yield
        return
    noticed = None

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal noticed
        if event in ("line", "opcode") and (now := clock()) > deadline:
            noticed = noticed or now
            # Wait a moment for the `while`: it is the line to show, and is outside any `try`.
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
            if line.lstrip().startswith("while") or now > noticed + _GRACE:
                raise OutOfTime
        return on_line

    def on_call(frame: FrameType, *_: object) -> Any:
        if frame.f_globals is not namespace:
            if _is_svd_of_an_infinity(frame):
                raise np.linalg.LinAlgError("SVD cannot converge: the matrix has an infinity")
            return None
        watch_self_jumps(frame)
        return on_line

    with tracing(on_call):
        yield


def _is_svd_of_an_infinity(frame: FrameType) -> bool:
    """LAPACK may never return from that call, and not even an interruption would stop it."""
    if frame.f_code.co_name != "svd" or frame.f_globals.get("svd") is not np.linalg.svd:
        return False
    matrix = frame.f_locals.get("a")
    if not isinstance(matrix, np.ndarray) or matrix.dtype.kind != "f":
        return False
    return bool(np.isinf(matrix).any())


def watch_self_jumps(frame: FrameType) -> None:
    """`while True: pass` never starts a new line in Python 3.11."""
    frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code


@contextmanager
def tracing(on_call: Callable[..., Any]) -> Iterator[None]:
    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
