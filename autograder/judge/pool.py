"""One judge's process for each core, fed by the one process that writes the aula."""

import contextlib
import multiprocessing
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack
from multiprocessing import reduction
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, TypeVar, cast

import psutil

from autograder.base.cores import usable_cores
from autograder.base.errors import CourseError
from autograder.judge.job import Job
from autograder.judge.launch import Launcher, NativeLauncher
from autograder.judge.libraries import glimpsed_in
from autograder.judge.process import JudgeSetup, be_a_judge, end, fork_judges
from autograder.model.findings import Findings
from autograder.model.template import Template

Key = TypeVar("Key")
MOST_JUDGES = 8  # beyond this, the one writer is what limits the speed


class Judges:
    def __init__(
        self,
        sandboxes: Iterator[AbstractContextManager[Launcher]],
        template: Template,
        secret: Path,
        most: int,
    ) -> None:
        """They work in the first of `sandboxes` that passes the self-check."""
        self._sandboxes, self._template, self._secret = sandboxes, template, secret
        self._most = min(usable_cores(), most)
        self._wanted = 1  # more are started only when there is work for them
        self._opened = ExitStack()
        self._open(next(sandboxes))

    def expect(self, jobs: Iterable[Job]) -> None:
        """Start the judges that these will keep busy, and load the libraries that they use."""
        jobs = list(jobs)
        self._want(len(jobs))
        files = (data for job in jobs for data in job.files.values())
        self._launcher.expect(sorted({name for data in files for name in glimpsed_in(data)}))

    def wait_until_ready(self) -> None:
        """Wait for the first judge's self-check. If it fails, go on to the next sandbox."""
        while problem := _problem_of(self._starting[0]):
            self.close()
            if (sandbox := next(self._sandboxes, None)) is None:
                raise CourseError(
                    f"No se puede calificar con el aislamiento «{self._launcher.kind}»: {problem}. "
                    "No ha cambiado nada. Si has elegido tú el aislamiento, quita esa opción."
                )
            self._open(sandbox)
        self._idle.append(self._starting.pop(0))

    def grade(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Findings | None]]:
        """Results as they come; None where the grader itself broke down."""
        waiting = iter(jobs)
        following = next(waiting, None)
        busy: dict[Connection, Key] = {}
        finished: list[tuple[Key, Findings | None]] = []
        while True:
            while following and self._idle:
                judge = self._idle.pop()
                busy[judge], job = following
                with contextlib.suppress(OSError):  # its death is noticed below
                    judge.send(job)
                following = next(waiting, None)
            if following:
                self._want(self._most)
            yield from finished  # only now, so that no judge waits while the aula is written
            if not (busy or following):
                return
            finished = []
            for judge in cast(list[Connection], wait([*busy, *self._starting])):
                if judge in busy:
                    finished.append((busy.pop(judge), self._collect(judge)))
                else:
                    self._admit(judge)

    def close(self) -> None:
        self._opened.close()

    def _open(self, sandbox: AbstractContextManager[Launcher]) -> None:
        self._launcher = self._opened.enter_context(sandbox)
        self._forker: Connection | None = None
        self._idle: list[Connection] = []
        self._starting = [self._start() for _ in range(self._wanted)]

    def _want(self, judges: int) -> None:
        while self._wanted < min(judges, self._most):
            self._starting.append(self._start())
            self._wanted += 1

    def _admit(self, judge: Connection) -> None:
        """No judge is given work before it has passed its own self-check."""
        if problem := _problem_of(judge):
            raise CourseError(f"El aislamiento ha dejado de funcionar: {problem}.")
        self._starting.remove(judge)
        self._idle.append(judge)

    def _collect(self, judge: Connection) -> Findings | None:
        try:
            findings = judge.recv()
        except (EOFError, OSError):
            self._starting.append(self._start())
            return None
        self._idle.append(judge)
        return findings

    def _start(self) -> Connection:
        """A new judge. In the native sandbox it is forked, which spares loading it all again."""
        if not isinstance(self._launcher, NativeLauncher):
            return self._process(be_a_judge, "spawn")
        if self._forker is None:
            self._forker = self._process(fork_judges, "fork" if _can_fork() else "spawn")
        ours, theirs = multiprocessing.Pipe()
        with theirs, contextlib.suppress(OSError):  # the judge's silence will tell
            reduction.send_handle(self._forker, theirs.fileno(), None)
        return ours

    def _process(self, target: Callable[[Connection, JudgeSetup], None], how: str) -> Connection:
        context: Any = multiprocessing.get_context(how)
        ours, theirs = context.Pipe()
        setup = JudgeSetup(self._launcher, self._template, self._secret)
        process = context.Process(target=target, args=(theirs, setup), daemon=True)
        process.start()
        theirs.close()
        self._opened.callback(process.join)
        self._opened.callback(end, psutil.Process(process.pid))
        return ours


def _can_fork() -> bool:
    """Not if this process has threads, or a `tutor_svd`, which may be another course's."""
    return psutil.Process().num_threads() == 1 and "tutor_svd" not in sys.modules


def _problem_of(judge: Connection) -> str | None:
    """A judge's first word: why it cannot work in its sandbox, if it cannot."""
    try:
        problem = judge.recv()
    except (EOFError, OSError):
        raise CourseError("El corrector no ha podido arrancar; no se ha perdido nada.") from None
    if isinstance(problem, CourseError):  # no other sandbox would do better
        raise problem
    return problem
