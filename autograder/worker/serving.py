"""A worker: the only process that runs a student's code. It answers the judge until it is killed.

`fork_server` forks the native ones and `wasm.js` starts the portable ones. Run as a program, it is
a worker without isolation.
"""

import contextlib
import importlib
import os
import sys
import warnings
from typing import IO, Any, NoReturn

from autograder.base.drawings import postpone_drawings
from autograder.worker import wire
from autograder.worker.session import Session
from tutor_svd._engine.entry import VISIBLE_SEED, OutputSink, cases_for, ejercicios


def preload(modules: list[str]) -> None:
    postpone_drawings()
    for module in modules:
        with contextlib.suppress(ImportError):  # the answer that needs it will say so
            importlib.import_module(module)


def warm_up(unit: str) -> None:
    """Do once, before workers are copied from this process, what each of them would repeat."""
    preload(["numpy.ma"])
    with contextlib.suppress(Exception):  # the self-check or the judge will say what is wrong
        for exercise in ejercicios(unit.partition("-")[0]):  # as the notebook names it
            cases_for(exercise, VISIBLE_SEED)
            _ = exercise.rules, exercise.step_mistakes  # each is kept once it has been asked for


def serve(requests: IO[bytes], replies: IO[bytes], pid: int) -> NoReturn:
    def consult(question: Any) -> tuple[Any, ...]:
        wire.send_reply(replies, question)
        return wire.receive_request(requests)

    session = Session(consult)
    sys.stdout, sys.stderr = OutputSink(), OutputSink()
    warnings.simplefilter("ignore")
    leave = os._exit
    try:
        wire.send_reply(replies, pid)
        while True:
            method, *arguments = wire.receive_request(requests)
            answer = probe if method == "probe" else getattr(session, method)
            wire.send_reply(replies, answer(*arguments))
    finally:
        leave(0)


def serve_standard_streams(pid: int) -> NoReturn:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    detach_standard_streams()
    serve(requests, replies, pid)


def probe(source: str, names: dict[str, Any]) -> str:
    """For the self-check: the error that `source` raises, if any."""
    try:
        exec(source, names)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return ""


def detach_standard_streams() -> None:
    with open(os.devnull, "r+b", buffering=0) as nothing:
        for descriptor in (0, 1, 2):
            os.dup2(nothing.fileno(), descriptor)


if __name__ == "__main__":
    preload(sys.argv[1:])
    serve_standard_streams(os.getpid())
