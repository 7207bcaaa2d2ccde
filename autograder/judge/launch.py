"""Starting workers on this machine's Python: forked in the native sandbox, or with no isolation."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, ClassVar

from autograder.base.progress import Progress, unreported

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# What a program needs in order to start on some systems.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH")
# On Windows it reaches every process of the console, and would look like a student's crash.
DEAF_TO_CTRL_C = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


@dataclass(frozen=True)
class Channel:
    """The way to a worker that has just been started."""

    requests: IO[bytes]
    replies: IO[bytes]
    scratch: str  # the worker's own folder
    process: "subprocess.Popen[bytes] | None" = None
    is_light: bool = False  # the worker costs less to start, and is slower at heavy work

    @classmethod
    def to(
        cls, process: "subprocess.Popen[bytes]", scratch: str, is_light: bool = False
    ) -> "Channel":
        assert process.stdin and process.stdout
        return cls(process.stdin, process.stdout, scratch, process, is_light)


@dataclass(frozen=True)
class WorkerSetup:
    """What every kind of worker is made from."""

    library: Path  # the folder that holds tutor_svd
    unit: str
    secrets: list[Path]  # folders that none may read
    home: Path  # temporary
    data: dict[str, Path] = field(default_factory=dict)  # the unit's files, by relative path
    hidden_data: dict[str, Path] = field(default_factory=dict)  # those for the judge alone

    def new_scratch(self) -> str:
        return tempfile.mkdtemp(dir=self.home)


@dataclass(frozen=True)
class Launcher:
    """Starts workers with no isolation. Each judge's process gets a copy."""

    kind: ClassVar[str] = "ninguno"
    slowness: ClassVar[float] = 1
    is_portable: ClassVar[bool] = False  # then NumPy's integers are of 32 bits, among other things
    setup: WorkerSetup

    @classmethod
    @contextmanager
    def opened(cls, setup: WorkerSetup, progress: Progress = unreported) -> Iterator["Launcher"]:
        yield cls(setup)

    def expect(self, modules: list[str]) -> None:
        """A hint that some worker will be started with these."""

    def start_early(self) -> None:
        """If workers are slow to start, start a judge's first ones while it is still loading."""

    def for_heavy_work(self) -> "Launcher":
        """One that starts no light workers."""
        return self

    def start(self, modules: list[str]) -> Channel:
        """A new worker, which will have imported these."""
        scratch = self.setup.new_scratch()
        process = _python(self.setup, "serving", modules, subprocess.PIPE, scratch)
        return Channel.to(process, scratch)


@dataclass(frozen=True)
class NativeLauncher(Launcher):
    kind = "nativo"
    numpy_only: socket.socket  # to the fork server of workers that need only NumPy
    with_libraries: socket.socket  # to the other

    @classmethod
    @contextmanager
    def opened(cls, setup: WorkerSetup, progress: Progress = unreported) -> Iterator[Launcher]:
        numpy_only, with_libraries = (
            socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in range(2)
        )
        with numpy_only[1], with_libraries[1]:
            theirs = numpy_only[1].fileno(), with_libraries[1].fileno()
            secrets = [str(path.resolve()) for path in setup.secrets]
            plan = json.dumps([*theirs, setup.unit, secrets])
            server = _python(
                setup, "fork_server", [plan], subprocess.DEVNULL, str(setup.home), *theirs
            )
        try:
            with numpy_only[0], with_libraries[0]:
                yield cls(setup, numpy_only[0], with_libraries[0])
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()

    def expect(self, modules: list[str]) -> None:
        with suppress(OSError):  # the self-check will find that it has not started
            self.with_libraries.send(json.dumps(["", modules]).encode("ascii"))

    def start(self, modules: list[str]) -> Channel:
        scratch = self.setup.new_scratch()
        ours, theirs = socket.socketpair()
        with ours, theirs:
            message = json.dumps([scratch, modules]).encode("ascii")
            socket.send_fds(
                self.with_libraries if modules else self.numpy_only, [message], [theirs.fileno()]
            )
            return Channel(ours.makefile("wb"), ours.makefile("rb"), scratch)


def bare_environment(folder: str) -> dict[str, str]:
    """None of the instructor's variables, and `folder` for whatever a program wants to keep."""
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return inherited | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder)


def _python(
    setup: WorkerSetup, module: str, arguments: list[str], streams: int, folder: str, *keep: int
) -> "subprocess.Popen[bytes]":
    path = [str(setup.library), *(entry for entry in sys.path if _holds_packages(entry))]
    environment = {
        **bare_environment(folder),
        **ONE_THREAD,
        "MPLCONFIGDIR": str(setup.home / "matplotlib"),
        "MPLBACKEND": "Agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join(path),
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"autograder.worker.{module}", *arguments],
        stdin=streams,
        stdout=streams,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        pass_fds=keep,
        # The fork server is out of Ctrl-C's reach, and is killed as a group.
        start_new_session=module == "fork_server",
        creationflags=DEAF_TO_CTRL_C,
    )


def _holds_packages(entry: str) -> bool:
    return entry.endswith("-packages") or Path(entry) == Path(__file__).parents[2]
