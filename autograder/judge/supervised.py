"""The judge's hold on one worker: requests, and a watchdog that enforces the limits."""

import contextlib
import math
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import psutil

from autograder.judge.launch import Launcher
from autograder.worker import limits, wire

T = TypeVar("T")
_TICK = 0.05
_START_SECONDS = 120
# A light worker is given up once it has used this many times the processor time of its start.
_LIGHT_WORK = 7
_LEAST_COMPARABLE_SECONDS = 0.08  # on Linux, psutil counts processor time in hundredths


class Stop(Enum):
    """Why a worker was ended. Each value completes «La función …»."""

    TIME = "ha superado el límite de tiempo ({seconds:g} s)"
    MEMORY = f"ha agotado la memoria ({limits.MEMORY_BYTES // limits.MB} MB)"
    DISK = "ha escrito demasiado en el disco"
    THREADS = "ha creado demasiados hilos"
    PROCESSES = "ha creado demasiados procesos"
    CRASH = "ha cerrado Python de golpe"
    STAND_IN = "pide demasiado a un ejercicio anterior"


class Stopped(Exception):
    """The student's code ended its worker."""

    def __init__(self, why: Stop, seconds: float = 0) -> None:
        super().__init__(why.value.format(seconds=seconds))
        self.why = why

    @property
    def sentence(self) -> str:
        return f"La función {self}."


class GraderFault(Exception):
    """Something went wrong that is not the student's doing."""


class TooHeavy(BaseException):
    """The submission needs a worker that is not light. Not an Exception, so tests let it pass."""


class Worker:
    def __init__(self, launcher: Launcher, modules: list[str]) -> None:
        self._slowness, self._data = launcher.slowness, launcher.setup.data
        self._is_loose = launcher.kind == "ninguno"  # no other can start processes
        self._channel = launcher.start(modules)
        self._scratch = self._channel.scratch
        self._closed = threading.Event()
        self._cause: BaseException | None = None
        self._most_cpu = math.inf
        self._waiting = False
        self._disk_files, self._disk_bytes = limits.DISK_FILES, limits.DISK_BYTES
        try:
            self._process = psutil.Process(self._first_word())
            self._cpu_to_start = self._cpu_seconds()
        except (EOFError, OSError, psutil.Error) as error:
            raise GraderFault(
                "no se ha podido iniciar el proceso que ejecuta la entrega"
            ) from error
        self._memory = self._process.memory_info().rss + limits.MEMORY_BYTES
        self._threads = self._process.num_threads() + limits.THREADS
        self.allow(_START_SECONDS)
        threading.Thread(target=self._watch, daemon=True).start()

    def refuse_heavy_work(self) -> None:
        """If this worker is a light one, end it with TooHeavy long before any limit of time."""
        if self._channel.is_light:
            self._most_cpu = min(_LIGHT_WORK * self._cpu_to_start, limits.TEST_SECONDS)

    @property
    def is_too_heavy(self) -> bool:
        return isinstance(self._cause, TooHeavy)

    def give(self, students_files: Mapping[str, bytes]) -> None:
        """Put the unit's data beside the notebook, and those files that do not clash with it."""
        files = {name: path.read_bytes() for name, path in self._data.items()}
        if not files and not students_files:
            return
        folders = {folder for name in (*files, *students_files) for folder in Path(name).parents}
        for name, content in students_files.items():
            is_blocked = any(folder.as_posix() in files for folder in Path(name).parents)
            if name not in files and Path(name) not in folders and not is_blocked:
                files[name] = content
        for name in files:  # a worker in the native sandbox cannot make folders
            Path(self._scratch, name).parent.mkdir(parents=True, exist_ok=True)
        self._disk_files += len(files) + len(folders)
        self._disk_bytes += sum(map(len, files.values()))
        self.ask(bool, "write_files", files)

    def allow(self, seconds: float) -> None:
        """Start a new allowance of time, shared by the requests that follow."""
        self._allowance = _Allowance(seconds)

    def seconds_used(self) -> float:
        """Of the present allowance, to within one tick of the watchdog."""
        return self._allowance.used / self._slowness

    def ask(self, decode: Callable[[Any], T], *request: Any) -> T:
        self._waiting = True
        try:
            wire.send_request(self._channel.requests, *request)
            reply = decode(wire.receive_reply(self._channel.replies))
            cause = self._cause or self._disk_excess()
        except Exception:  # silence and nonsense are the same to us
            cause = self._cause or Stopped(Stop.CRASH)
        finally:
            self._waiting = False
        if cause:
            raise cause
        return reply

    def close(self) -> None:
        self._closed.set()
        self._kill()
        for stream in (self._channel.requests, self._channel.replies):
            with contextlib.suppress(OSError):
                stream.close()
        if self._channel.process:
            self._channel.process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _first_word(self) -> int:
        """Its id. It is sent before any of the student's code has run, so it can be believed."""
        process = self._channel.process
        if process is None:  # forked from one that has already started
            return wire.receive_reply(self._channel.replies)
        deadline = threading.Timer(_START_SECONDS * self._slowness, process.kill)
        deadline.start()
        try:
            return wire.receive_reply(self._channel.replies)
        finally:
            deadline.cancel()

    def _kill(self) -> None:
        doomed = [self._process]
        if self._is_loose:
            with contextlib.suppress(psutil.Error):
                doomed += self._process.children(recursive=True)
        for process in doomed:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2]) * _clock_correction()

    def _watch(self) -> None:
        cpu = self._cpu_to_start
        while not self._cause and not self._closed.wait(_TICK):
            try:
                before, cpu = cpu, self._cpu_seconds()
                if cpu > self._most_cpu:
                    self._cause = TooHeavy()
                else:
                    self._cause = self._time_excess(cpu - before) or self._size_excess()
            except psutil.Error:
                self._cause = Stopped(Stop.CRASH)
        if self._cause:
            self._kill()

    def _time_excess(self, cpu_in_tick: float) -> Exception | None:
        allowance = self._allowance
        allowance.used += cpu_in_tick
        status = self._process.status()
        if status == psutil.STATUS_ZOMBIE:
            return Stopped(Stop.CRASH)
        if not self._waiting:
            return None
        allowance.waited += _TICK
        # Waiting for a core is not the student's time, but only Linux tells it from sleeping.
        if not cpu_in_tick and (status == psutil.STATUS_SLEEPING or sys.platform != "linux"):
            allowance.used += _TICK
        if self.seconds_used() > allowance.seconds and allowance is self._allowance:
            return Stopped(Stop.TIME, allowance.seconds)
        if allowance.waited > allowance.seconds * self._slowness * limits.WALL_FACTOR:
            return GraderFault("el ordenador estaba demasiado ocupado para ejecutar la entrega")
        return None

    def _size_excess(self) -> Exception | None:
        if self._process.memory_info().rss > self._memory:
            return Stopped(Stop.MEMORY)
        if self._process.num_threads() > self._threads:
            return Stopped(Stop.THREADS)
        if self._is_loose and len(self._process.children(recursive=True)) > limits.PROCESSES:
            return Stopped(Stop.PROCESSES)
        return self._disk_excess()

    def _disk_excess(self) -> Exception | None:
        size = 0
        for count, entry in enumerate(_everything_in(self._scratch), 1):
            with contextlib.suppress(OSError):
                size += os.lstat(entry).st_size  # on Windows, the listing lags behind an open file
            if count > self._disk_files or size >= self._disk_bytes:
                return Stopped(Stop.DISK)
        return None


@cache
def _clock_correction() -> float:
    """What psutil's CPU times must be multiplied by: under Rosetta it counts a 42nd of them."""
    if time.process_time() < _LEAST_COMPARABLE_SECONDS:  # as in a judge that has just been forked
        return 1
    ratio = time.process_time() / max(sum(psutil.Process().cpu_times()[:2]), 1e-4)
    return ratio if ratio > 2 else 1


def _everything_in(folder: str) -> Iterator[os.DirEntry[str]]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            yield entry
            if entry.is_dir(follow_symlinks=False):
                yield from _everything_in(entry.path)


class _Allowance:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.used = 0.0  # computing or asleep
        self.waited = 0.0
