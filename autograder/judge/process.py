"""What runs in a judge's process: it loads, checks its sandbox, and grades each job that it gets.

Its first word to the parent is why it cannot work, or None. Then it answers each job with findings.
"""

import contextlib
import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import traceback
import warnings
from dataclasses import dataclass
from multiprocessing import reduction
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from autograder.base.drawings import postpone_drawings
from autograder.base.errors import CourseError
from autograder.judge.launch import ONE_THREAD, Launcher, WorkerSetup
from autograder.model.template import Template

if TYPE_CHECKING:  # it imports the library, whose folder is known only once the process has started
    from autograder.judge.examiner import Examiner


@dataclass(frozen=True)
class JudgeSetup:
    launcher: Launcher
    template: Template
    secret: Path  # a file that the self-check tries to read


def be_a_judge(parent: Connection, setup: JudgeSetup) -> None:
    _serve(parent, setup, _load(setup))


def fork_judges(parent: Connection, setup: JudgeSetup) -> None:
    """Load once, and fork a judge for each connection that the parent sends."""
    examiner = _load(setup)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with contextlib.suppress(EOFError, OSError):
        while True:
            with Connection(reduction.recv_handle(parent)) as connection:
                if os.fork() == 0:
                    try:
                        parent.close()
                        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                        _move_beside_the_data(setup.launcher.setup)
                        _serve(connection, setup, examiner)
                    finally:
                        os._exit(0)


def end(judge: psutil.Process) -> None:
    """Its worker too, which in an endless loop would never notice that it is alone."""
    with contextlib.suppress(psutil.Error):
        for process in [*judge.children(recursive=True), judge]:
            with contextlib.suppress(psutil.Error):
                process.kill()


def _load(setup: JudgeSetup) -> "Examiner | CourseError":
    launcher, template = setup.launcher, setup.template
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # imports leave no garbage worth looking for
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    launcher.start_early()
    os.environ.update(ONE_THREAD, NBGRADER_EXECUTION="autograde", MPLBACKEND="Agg")
    sys.path.insert(0, str(launcher.setup.library))  # an instructor's own tutor_svd wins
    from autograder.judge.examiner import Examiner

    postpone_drawings()
    warnings.simplefilter("ignore")  # a test's, which would otherwise reach the lecturer's terminal
    _move_beside_the_data(launcher.setup)
    try:
        return Examiner(launcher, template)
    except Exception as error:
        said = "".join(traceback.format_exception_only(error)).strip()
        return CourseError(f"En el corrector falla la preparación de {template.unit}: {said}")
    finally:
        gc.freeze()
        gc.set_threshold(20_000)  # a check makes many small objects, and few cycles
        gc.enable()


def _serve(parent: Connection, setup: JudgeSetup, examiner: "Examiner | CourseError") -> None:
    from autograder.judge.selfcheck import isolation_problem

    with contextlib.suppress(EOFError, OSError):
        if isinstance(examiner, CourseError):
            parent.send(examiner)
            parent.recv()  # until the parent ends this process
            return
        parent.send(isolation_problem(setup.launcher, setup.template.opening, str(setup.secret)))
        while True:
            job = parent.recv()
            try:
                graded = examiner.examine(job)
            except Exception:
                traceback.print_exc()
                graded = None
            parent.send(graded)


def _move_beside_the_data(setup: WorkerSetup) -> None:
    """Tests read the unit's files, and may write others, in a folder of this judge's own."""
    folder = Path(tempfile.mkdtemp(dir=setup.home))
    for name, path in (setup.data | setup.hidden_data).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
    os.chdir(folder)
    sys.path.append(str(folder))


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    end(psutil.Process())
