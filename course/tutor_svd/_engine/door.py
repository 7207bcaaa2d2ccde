"""The door to a student's answer: call it on copies and write down what happened."""

import copy
import io
import pickle
import random
import sys
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tutor_svd._engine.clues import Clue, Inspection
from tutor_svd._engine.footprint import Footprint, footprint
from tutor_svd._engine.forbidden import watching, within_reach
from tutor_svd._engine.incidents import STOPPED, Incident, describe
from tutor_svd._engine.libraries import notebook_libraries, original_libraries, rebound
from tutor_svd._engine.patience import OutOfTime, stopwatch, until
from tutor_svd._engine.plain import MAX_TEXT, to_plain
from tutor_svd._engine.precomputed import replay_globals


@dataclass(frozen=True)
class CallRecord:
    value: Any = None
    changed: tuple[int, ...] = ()  # positions of the arguments that the call modified
    forbidden: tuple[str, ...] = ()
    printed: str = ""
    incident: Incident | None = None


class Door(ABC):
    @abstractmethod
    def call(self, arguments: tuple[Any, ...], forbidden: tuple[str, ...]) -> CallRecord: ...

    def call_each(
        self, cases: Sequence[tuple[Any, ...]], forbidden: tuple[str, ...]
    ) -> Iterator[CallRecord]:
        """Lazy here; a distant door may ask for them all at once."""
        return (self.call(arguments, forbidden) for arguments in cases)

    def inspect(self, request: Inspection) -> Clue | None:
        """What the answer's steps show, if they can be read through this door."""
        return None

    def checking(self) -> AbstractContextManager[None]:
        """Around a whole check. An answer that runs in another process draws no numbers here."""
        return _unwarned_with_originals()


class LocalDoor(Door):
    """The door to a function in this process. `seconds` is for all the calls through it."""

    def __init__(self, function: Any, seconds: float | None = None) -> None:
        self.function = function
        self._seconds, self._clock = seconds, stopwatch()

    def checking(self) -> AbstractContextManager[None]:
        return notebook_undisturbed()

    @original_libraries()
    def call(self, arguments: tuple[Any, ...], forbidden: tuple[str, ...]) -> CallRecord:
        if not callable(self.function):
            reason = (
                "Lo que se comprueba no es una función. Pasa solo su nombre, sin paréntesis; y si "
                "le has asignado otra cosa, vuelve a ejecutar la celda que la define."
            )
            return CallRecord(incident=Incident(STOPPED, reason))
        copies = copy.deepcopy(arguments)
        namespace = getattr(self.function, "__globals__", {})
        printed = OutputSink()
        value, incident = None, None
        in_time = until(self._seconds, namespace, self._clock)
        watched = within_reach(forbidden, self._footprint)
        called: set[str] = set()
        seeded = nullcontext() if self._footprint is Footprint.COMPUTES else _seeded(namespace)
        with _silenced(printed), seeded:
            try:
                with notebook_libraries(may_rebind=self._footprint is Footprint.UNKNOWN), in_time:
                    with watching(watched, called):
                        returned = self.function(*copies)
                    if not arguments:
                        replay_globals(self.function, forbidden, called)
                value = to_plain(returned)
            except (Exception, SystemExit, KeyboardInterrupt, OutOfTime) as error:
                incident = describe(error, namespace)
        changed = [i for i, before in enumerate(arguments) if _differs(before, copies[i])]
        return CallRecord(value, tuple(changed), tuple(sorted(called)), printed.text, incident)

    @cached_property
    def _footprint(self) -> Footprint:
        return Footprint.UNKNOWN if rebound() else footprint(self.function)


class OutputSink(io.TextIOBase):
    """Keeps the beginning of what is printed and drops the rest."""

    encoding = "utf-8"
    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MAX_TEXT:
            self.text = (self.text + text)[:MAX_TEXT]
        return len(text)


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return (before.shape, before.tobytes()) != (after.shape, after.tobytes())
    if hasattr(before, "toarray"):  # sparse: products may reorder the storage harmlessly
        return not np.array_equal(before.toarray(), after.toarray(), equal_nan=True)
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(_differs, before, after))
    return isinstance(before, dict | set) and pickle.dumps(before) != pickle.dumps(after)


@contextmanager
def _silenced(printed: OutputSink) -> Iterator[None]:
    """An answer that prints, warns or draws is called many times, and nbgrader fails stderr."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    open_figures = set(pyplot.get_fignums()) if pyplot else set()
    with redirect_stdout(printed), redirect_stderr(OutputSink()):
        yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in set(pyplot.get_fignums()) - open_figures:
            pyplot.close(number)


@contextmanager
def _seeded(namespace: dict[str, Any]) -> Iterator[None]:
    """Every call draws the same numbers, and the student's own generators do not advance."""
    generators = [v.bit_generator for v in namespace.values() if type(v) is np.random.Generator]
    states = [generator.state for generator in generators]
    np.random.seed(0)
    random.seed(0)
    try:
        yield
    finally:
        for generator, state in zip(generators, states, strict=True):
            generator.state = state


@contextmanager
def seeded_and_silent(namespace: dict[str, Any]) -> Iterator[None]:
    """For running copies of an answer in the same conditions as the answer itself."""
    with _silenced(OutputSink()), _seeded(namespace):
        yield


@contextmanager
def _unwarned_with_originals() -> Iterator[None]:
    with original_libraries(), warnings.catch_warnings(action="ignore"):
        yield


@contextmanager
def notebook_undisturbed() -> Iterator[None]:
    """Around a whole check: nothing is displayed, and the global random states are put back."""
    with _unwarned_with_originals(), ExitStack() as stack:
        stack.callback(np.random.set_state, np.random.get_state(legacy=False))
        stack.callback(random.setstate, random.getstate())
        if capture := sys.modules.get("IPython.utils.capture"):
            stack.enter_context(capture.capture_output(stdout=False, stderr=False))
        yield
