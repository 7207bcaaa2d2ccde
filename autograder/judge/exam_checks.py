"""The tests of a lab exam's task: its stored cases, put to the student's function."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.judge.checks import UNATTEMPTED, Outcome
from autograder.judge.program import Program, Reading
from autograder.judge.supervised import GraderFault
from autograder.model.exam import Case, Task
from autograder.model.exam_check import coincide, describir
from autograder.model.unit_results import Failure
from tutor_svd._engine.entry import STOPPED, CallRecord, Opaque

_SHOWN_CHARACTERS = 1500


@dataclass(frozen=True)
class Miss:
    """The first case that an answer gets wrong."""

    case: Case
    record: CallRecord


class ExamCheck:
    """Takes the place of a test cell's visible or hidden check.

    The visible one tries the examples. The hidden one tries the ordinary cases and, in the
    test that has their points, the edge cases too: so those earn nothing on their own.
    """

    is_plain = False

    def __init__(self, task: Task, label: str, with_edges: bool, hidden: bool) -> None:
        self._task, self._label = task, label
        self.answers = {task.name}
        self._points = task.edge_points if with_edges else task.points
        cases = task.variants[label].cases
        self._cases = cases.ordinary if hidden else cases.examples
        self._edges = cases.edges if hidden and with_edges else []
        self._hidden = hidden

    def run(self, program: Program, reading: Reading) -> Outcome:
        try:
            program.begin(reading)
            miss = self._first_miss(program, [*self._cases, *self._edges])
            if miss is None:
                return Outcome(self._points)
            stopped = program.last_stop
            failure = self._failure(program, miss)
            return Outcome(0, failure, failure.text, stopped)
        except GraderFault:
            program.close()  # it may be half loaded
            return Outcome(None, evidence=traceback.format_exc())

    def _first_miss(self, program: Program, cases: Sequence[Case]) -> Miss | None:
        records = program.call_each(self._task.name, [case.arguments for case in cases], ())
        for case, record in zip(cases, records, strict=False):
            if not _is_right(record, case):
                return Miss(case, record)
        return None

    def _failure(self, program: Program, miss: Miss) -> Failure:
        incident = miss.record.incident
        if incident and incident.is_stub:
            return UNATTEMPTED
        if miss.case.edge:
            text = f"Lo demás está bien, pero falla si {miss.case.edge}.\n\n{_comparison(miss)}"
            return Failure(text, mistake="falla solo en un caso límite", mistake_id="caso-limite")
        was_stopped = incident and incident.kind == STOPPED
        if not was_stopped and (label := self._other_variant_solved(program)):
            text = (
                f"Tu función resuelve otra variante del ejercicio, «{label}», y tu enunciado "
                f"pedía «{self._label}».\n\n{_comparison(miss)}"
            )
            mistake = "resuelve otra variante"
            return Failure(text, mistake=mistake, mistake_id="otra-variante", other_variant=label)
        opening = "Pasa los ejemplos, pero no otros datos.\n\n" if self._hidden else ""
        return Failure(opening + _comparison(miss))

    def _other_variant_solved(self, program: Program) -> str | None:
        """One case of each of the other variants rules out most; the rest get all of theirs."""
        others = {
            label: variant.cases.ordinary
            for label, variant in self._task.variants.items()
            if label != self._label
        }
        firsts = [cases[0].arguments for cases in others.values()]
        records = list(program.call_each(self._task.name, firsts, ()))
        for (label, cases), record in zip(others.items(), records, strict=False):
            if _is_right(record, cases[0]) and not self._first_miss(program, cases):
                return label
        return None


def _is_right(record: CallRecord, case: Case) -> bool:
    return record.incident is None and coincide(record.value, case.expected)


def _comparison(miss: Miss) -> str:
    """The input, the expected result and the student's."""
    incident = miss.record.incident
    if incident is None:
        theirs = f"Tu función devuelve:\n{_shown(miss.record.value)}"
    elif incident.kind == STOPPED:
        theirs = incident.message
    else:
        theirs = f"Tu función da un error:\n{incident.kind}: {incident.message}"
        if incident.line:
            theirs += f"\nOcurre en la {incident.place}:\n    {incident.line}"
    with np.printoptions(precision=10, suppress=True, linewidth=100):
        inputs = describir(miss.case.inputs)
    return f"Con estos datos:\n{inputs}\n\nSe esperaba:\n{_shown(miss.case.expected)}\n\n{theirs}"


def _shown(value: Any) -> str:
    if isinstance(value, Opaque):
        return value.description
    if value is None:
        return "None (¿falta el return?)"
    with np.printoptions(precision=6, suppress=True, linewidth=100):
        is_number = isinstance(value, float) or (isinstance(value, np.ndarray) and not value.ndim)
        return (f"{value:.7g}" if is_number else str(value))[:_SHOWN_CHARACTERS]
