"""The servers that fork isolated workers, with the libraries already imported.

They never hold a submission, a hidden test or a solution: a judge sends only a socket, a scratch
folder and the names of the libraries to have ready. One serves the workers that need only NumPy,
which SciPy and the rest would slow down just by being there.
"""

import gc
import json
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import numpy

from autograder.worker import serving
from autograder.worker.linux_sandbox import Sandbox


def main(numpy_only: int, with_libraries: int, unit: str, secrets: list[str]) -> None:
    gc.disable()  # imports leave no garbage worth looking for
    sandbox = Sandbox(map(Path, secrets))
    serving.warm_up(unit)
    if "tutor_svd.dispersa" in sys.modules:  # its matrices reach an answer as SciPy's
        serving.preload(["scipy.sparse"])
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    ours, other = (numpy_only, with_libraries) if os.fork() else (with_libraries, numpy_only)
    os.close(other)
    control = socket.socket(fileno=ours)
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 2**16, 1)
        if not message:
            return
        scratch, modules = json.loads(message)
        if "sklearn" in modules:
            _load_sklearn()
        serving.preload(modules)
        gc.freeze()  # or each child's collector would touch, and so copy, every page
        for channel in descriptors:  # none, if the message only says what to expect
            if os.fork() == 0:
                _become_worker(sandbox, control, channel, scratch)
            os.close(channel)


@cache
def _load_sklearn() -> None:
    """Its first fit takes as long as a whole submission, as it then looks for plug-ins."""
    with suppress(Exception):
        with _as_if_missing("pandas"):  # optional, and slow; it is found later if it is needed
            import_module("sklearn")
        import_module("sklearn.preprocessing").StandardScaler().fit_transform(numpy.eye(2))


@contextmanager
def _as_if_missing(module: str) -> Iterator[None]:
    """Unless it has been imported already."""
    sys.modules.setdefault(module, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules[module] is None:
            del sys.modules[module]


def _become_worker(
    sandbox: Sandbox, control: socket.socket, channel: int, scratch: str
) -> NoReturn:
    try:
        control.close()
        gc.enable()
        serving.detach_standard_streams()
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
        os.closerange(3, channel)
        os.closerange(channel + 1, 2**16)
        sandbox.enter(scratch)
        serving.serve(os.fdopen(channel, "rb"), os.fdopen(os.dup(channel), "wb"), os.getpid())
    finally:
        os._exit(1)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
