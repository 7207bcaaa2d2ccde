"""Long work, one piece at a time, on a thread of its own so that it outlives the tab."""

import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock, Thread

from autograder.base.errors import CourseError, system_problem
from autograder.base.progress import Progress

_UNEXPECTED = (
    "El programa ha fallado, y lo que ya estaba guardado sigue igual. El detalle está en la "
    "ventana desde la que se abrió el panel."
)


@dataclass(frozen=True)
class Offer:
    """A button that sends the same form again, with one more field set."""

    label: str
    field: str


@dataclass(frozen=True)
class Outcome:
    title: str
    news: Iterable[str | Path] = ()  # sentences, and files to download
    failed: bool = False
    offer: Offer | None = None


Work = Callable[[Progress], Outcome]


@dataclass
class Job:
    title: str
    action: str  # the address that the form was sent to
    form: Mapping[str, list[str]]  # what was typed, to show it again after a failure
    origin: str  # the address of the form's page
    destination: str  # of the page that shows a success
    number: int = 0
    task: str = ""
    done: int = 0
    total: int = 0
    outcome: Outcome | None = None
    was_seen: bool = False
    ended: Event = field(default_factory=Event)

    def run(self, work: Work) -> None:
        try:
            outcome = work(self._report)
            self.outcome = Outcome(outcome.title, list(outcome.news), outcome.failed, outcome.offer)
        except CourseError as error:
            self.outcome = failure(str(error))
        except OSError as error:
            self.outcome = failure(system_problem(error))
        except Exception:
            traceback.print_exc()
            self.outcome = failure(_UNEXPECTED)
        self.ended.set()

    def _report(self, task: str, done: int, total: int) -> None:
        self.task, self.done, self.total = task, done, total


def failure(sentence: str, offer: Offer | None = None) -> Outcome:
    return Outcome("No se ha podido hacer", [sentence], failed=True, offer=offer)


class Jobs:
    """Those of one run of the panel."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self.turn = Lock()  # held by whichever thread is writing, as the aula's locks do not wait

    @property
    def running(self) -> Job | None:
        return next((job for job in self._jobs if job.outcome is None), None)

    @property
    def unseen(self) -> Job | None:
        """One that ended while no tab was watching."""
        return next((job for job in self._jobs if job.outcome and not job.was_seen), None)

    def numbered(self, number: str) -> Job | None:
        return next((job for job in self._jobs if str(job.number) == number), None)

    def start(self, job: Job, work: Work) -> Job:
        """Start it, and give the job to follow: after a double click, the first of the two."""
        other = self.running
        if other and (other.action, other.form) == (job.action, job.form):
            return other
        self._jobs.append(job)
        job.number = len(self._jobs)
        if other:
            job.outcome = failure("Hay otra tarea en marcha: repite esta cuando acabe.")
            job.ended.set()
        else:
            # Every workflow can be interrupted, so Ctrl-C need not wait for this thread.
            Thread(target=self._run, args=[job, work], daemon=True).start()
        return job

    def _run(self, job: Job, work: Work) -> None:
        with self.turn:
            job.run(work)
