"""A submission as the judge sees it: answers that can be called, whatever happens to workers."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autograder.judge.launch import Launcher
from autograder.judge.libraries import imported_by
from autograder.judge.skipping import Skipping
from autograder.judge.supervised import GraderFault, Stop, Stopped, Worker
from autograder.model.template import Template, TestCell
from autograder.rebuild.magics import as_python
from autograder.rebuild.script import Script
from autograder.worker import limits, wire
from tutor_svd._engine.entry import STOPPED, CallRecord, Clue, Incident, Inspection

# A check's calls go in one request. If that takes longer, they are made again one by one.
_BATCH_SECONDS = 2


@dataclass(frozen=True)
class Reading:
    """One state of the notebook, in which answers can be tried."""

    position: int  # in the script
    without: frozenset[int] = frozenset()  # steps that are not run
    stand_ins: frozenset[str] = frozenset()  # functions that the reference answers instead
    forbidden: tuple[str, ...] = ()  # routines that those may not use either
    wide_integers: bool = False  # of 64 bits, in a sandbox where they are of 32


class Program:
    """One notebook, run in as many workers as it takes. `reference` is the solution's."""

    def __init__(
        self, launcher: Launcher, template: Template, script: Script, reference: "Program | None"
    ) -> None:
        self._launcher, self._template, self._reference = launcher, template, reference
        self.script, self.is_portable = script, launcher.is_portable
        self.end = Reading(len(script.steps))
        self._worker: Worker | None = None
        self._wanted = self._reached = self.end
        self._loading_seconds = 0.0
        self._used_by_stand_ins: set[str] = set()  # forbidden routines, in this worker
        self._in_batches = True
        self._sealed = False
        self.seconds = 0.0  # spent in statements, or in calls that had to be stopped
        self.was_too_heavy = False  # for a light worker; then nothing that it gave counts
        self.skipping = Skipping()
        self.failed: dict[int, Incident] = {}  # by step
        self.outputs: dict[str, CallRecord] = {}  # by hand-marked item: figures and prints
        self.forbidden: dict[str, tuple[str, ...]] = {}  # by function, as its tests have said
        self.consulted: set[str] = set()  # stand-ins
        self.touched: set[str] = set()  # globals that tests may have changed, in this worker
        self._has_tests_globals = False
        # In the current test:
        self.offered: dict[str, Callable[..., Any]] = {}  # its functions, for the worker to call
        self.last_stop: Stopped | None = None  # unlike a CallRecord, never the worker's word
        self.records: list[CallRecord] = []

    def reading_at(self, test: TestCell) -> Reading:
        """The notebook where that test cell stands."""
        return Reading(self.script.tests_at.get(test.grade_id, self.end.position))

    def begin(self, reading: Reading, names: Collection[str] = ()) -> None:
        """Start a test that uses these globals, with its own allowance of time."""
        if not self.touched.isdisjoint(names):
            self.close()
        if self._has_tests_globals and self._worker:
            self._worker.allow(limits.TEST_SECONDS)
            self._insist("forget_test")
        self._has_tests_globals = False
        self._wanted, self.last_stop, self.records, self.offered = reading, None, [], {}
        if self._reference and reading.stand_ins:
            self._reference.begin(self._reference.end)
        self._ready()

    def seal(self) -> None:
        """An answer can remember its inputs. Before a hidden one, take all that will be told."""
        self.begin(self.end)
        self._sealed = True

    def close(self) -> None:
        if self._worker:
            self.was_too_heavy |= self._worker.is_too_heavy
            self._worker.close()
        self._worker = None

    def inspect(self, name: str, request: Inspection) -> Clue | None:
        """What an answer's steps show. It only words the diagnosis, so a stop here is not kept."""
        if self._sealed:
            return None
        stop = self.last_stop
        record = self._insist("inspect", name, request)
        self.last_stop = stop
        return Clue.from_plain(record.value)

    def call_each(
        self, name: str, cases: Sequence[tuple[Any, ...]], forbidden: tuple[str, ...]
    ) -> Iterator[CallRecord]:
        self.forbidden[name] = forbidden
        while cases:
            records = self._batch(name, cases, forbidden)
            records = records or [self._insist("call", name, cases[:1], forbidden)]
            cases = cases[len(records) :]
            yield from (self._explained(name, record) for record in records)

    def operate(self, operation: wire.Operation, about: str) -> CallRecord:
        """One step of a plain test. `about` is the global that it works on, if it is one."""
        self._has_tests_globals |= bool(operation.new_globals)
        record = self._insist("operate", operation)
        if record.incident:  # the rest would only fill the memory, in a test that loops
            record = self._explained(about, record)
        return record

    def written_files(self) -> dict[str, bytes]:
        """Those that the notebook has made in its folder, by bare name."""
        files = self._insist("written_files").value
        pairs = files.items() if isinstance(files, dict) else ()
        return {n: data for n, data in pairs if isinstance(n, str) and isinstance(data, bytes)}

    def stand_in(self, call: wire.Call, forbidden: tuple[str, ...]) -> CallRecord:
        """The solution's reply to a call of the student's, which may pass lists for arrays."""
        record = self._insist("apply", call, forbidden)
        if record.incident and record.incident.kind != STOPPED:
            arguments = tuple(map(_as_array, call.arguments))
            keywords = {name: _as_array(value) for name, value in call.keywords.items()}
            record = self._insist("apply", wire.Call(call.name, arguments, keywords), forbidden)
        return record

    def _explained(self, name: str, record: CallRecord) -> CallRecord:
        """Where no definition of a name could run, the reason says more than its absence."""
        if record.incident and record.incident.kind in (
            STOPPED,
            "NotImplementedError",
            "NameError",
        ):
            causes = [self.failed.get(index) for index in self.script.definitions([name])]
            if causes and all(cause and cause.kind != STOPPED for cause in causes):
                record = CallRecord(incident=causes[-1])
        self.records.append(record)
        return record

    def _batch(
        self, name: str, cases: Sequence[tuple[Any, ...]], forbidden: tuple[str, ...]
    ) -> list[CallRecord]:
        if not self._in_batches or len(cases) == 1 or self._worker is None:
            return []
        try:
            self._worker.allow(_BATCH_SECONDS)
            records = self._ask("call", name, cases, forbidden)
            self._worker.allow(limits.TEST_SECONDS)  # for the diagnosis
            return records[: len(cases)]
        except Stopped:
            self.close()
            self._in_batches = False
            return []

    def _insist(self, *request: Any) -> CallRecord:
        """A crash must happen twice, in case something outside killed the worker."""
        stop = self.last_stop
        for _ in range(0 if stop else 2):
            if self._worker is None:
                self._ready()
            if why := self.skipping.unrunnable:
                return CallRecord(incident=Incident(STOPPED, f"El cuaderno {why}."))
            try:
                return self._ask(*request)[0]
            except Stopped as stopped:
                self.close()
                self.seconds += limits.TEST_SECONDS
                stop = stopped
                if stop.why is not Stop.CRASH:
                    break
        assert stop
        self.last_stop = stop
        return CallRecord(incident=Incident(STOPPED, stop.sentence))

    def _ask(self, *request: Any) -> list[CallRecord]:
        """The reply, once the calls that the worker makes in the meantime have been answered."""
        arguments = max(map(len, request[2])) if request[0] == "call" else 0

        def decode(reply: Any) -> wire.Call | list[CallRecord]:
            replies = reply if isinstance(reply, list) and reply else [reply]
            return wire.decode_call(reply) or [wire.decode_record(r, arguments) for r in replies]

        while self._worker and isinstance(reply := self._worker.ask(decode, *request), wire.Call):
            request = (wire.RESULT, self._answer(reply))
        if self._worker is None:
            raise Stopped(Stop.CRASH)
        assert isinstance(reply, list)
        if any(
            record.incident and record.incident.kind.endswith("MemoryError") for record in reply
        ):
            raise Stopped(Stop.MEMORY)  # it may still be holding all of it
        used = tuple(self._used_by_stand_ins)
        return [replace(record, forbidden=used) for record in reply] if used else reply

    def _answer(self, call: wire.Call) -> CallRecord:
        if call.name in self.offered:
            try:
                return CallRecord(self.offered[call.name](*call.arguments, **call.keywords))
            except GraderFault:
                raise
            except Exception as error:
                return CallRecord(incident=Incident(type(error).__name__, ""))
        if self._reference is None or call.name not in self._wanted.stand_ins:
            raise Stopped(Stop.CRASH)
        self.consulted.add(call.name)
        record = self._reference.stand_in(call, self._wanted.forbidden)
        self._used_by_stand_ins.update(record.forbidden)
        if record.incident and record.incident.kind == STOPPED:
            raise Stopped(Stop.STAND_IN)
        if record.incident:  # whose line and message would quote the solution
            return CallRecord(incident=Incident(record.incident.kind, ""))
        return CallRecord(record.value)

    def _ready(self) -> None:
        """Bring a worker to the reading wanted. One that is past it is replaced."""
        wanted, reached = self._wanted, self._reached
        is_same_run = replace(reached, position=wanted.position) == wanted
        if not is_same_run or reached.position > wanted.position:
            self.close()
        while not self.skipping.unrunnable and (self._worker is None or self._reached != wanted):
            if self._worker is None:
                self._start()
            self._advance()
        if self._worker:
            self._worker.allow(limits.TEST_SECONDS)

    def _start(self) -> None:
        script, opening = self.script, list(map(as_python, self._template.opening))
        modules = (
            data.decode("utf-8", "replace") for n, data in script.files.items() if n.endswith(".py")
        )
        code = "\n".join([*opening, *(step.statement.code for step in script.steps), *modules])
        self._worker = Worker(self._launcher, imported_by(code))
        self._worker.refuse_heavy_work()
        self._reached, self._loading_seconds = replace(self._wanted, position=0), 0.0
        self._used_by_stand_ins.clear()
        self.touched.clear()
        functions = list(self._template.functions)
        stand_ins = {name: self._template.parameters(name) for name in self._wanted.stand_ins}
        try:
            self._worker.give(script.files)
            self._worker.ask(
                bool,
                "prepare",
                opening,
                script.cells,
                functions,
                stand_ins,
                self._wanted.wide_integers,
            )
        except Stopped as stop:
            self.close()
            raise GraderFault("falla la celda de preparación del curso") from stop

    def _advance(self) -> None:
        """Run the steps up to the reading; if one ends the worker, leave it out next time."""
        steps, wanted = self.script.steps, self._wanted
        batch: list[int] = []
        index = -1
        try:
            for index in range(self._reached.position, wanted.position):
                statement = steps[index].statement
                shows = "" if self._sealed else steps[index].shows
                if shows and (index == 0 or steps[index - 1].shows != shows):
                    self._ask("output", True)
                allowed = self.skipping.allows(index, statement, self._loading_seconds)
                if allowed and index not in wanted.without:
                    batch.append(index)
                # Defining a function cannot hang, so it travels with the next step.
                can_wait = statement.kind in ("def", "stub") and index + 1 < wanted.position
                if batch and (shows or not can_wait):
                    self._run(batch)
                    batch = []
                if shows and [step.shows for step in steps[index + 1 : index + 2]] != [shows]:
                    self.outputs[shows] = self._ask("output", False)[0]
            self._reached = wanted
        except Stopped as stop:
            self.close()
            self.seconds += limits.STATEMENT_SECONDS
            if self.skipping.blame(index, stop) and not self._sealed:
                self.failed[index] = Incident(STOPPED, str(stop))

    def _run(self, batch: list[int]) -> None:
        assert self._worker
        steps = [self.script.steps[index] for index in batch]
        self._worker.allow(limits.STATEMENT_SECONDS)
        records = self._ask("run", [(s.cell, s.statement.line, s.statement.code) for s in steps])
        seconds = self._worker.seconds_used()
        self._loading_seconds += seconds
        self.seconds += seconds
        for index, record in zip(batch, records, strict=False):
            if record.incident and not self._sealed:
                self.failed[index] = record.incident


def _as_array(value: Any) -> Any:
    if isinstance(value, list | tuple):
        with suppress(ValueError):  # its rows are of different lengths
            return np.array(value)
    return value
