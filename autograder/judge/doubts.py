"""What did not run, and whether that may be why an answer failed."""

import re
from dataclasses import dataclass
from typing import Any

from autograder.judge.libraries import OFFERED
from autograder.judge.program import Program
from autograder.model.remarks import Kind, Remark, remark
from tutor_svd._engine.entry import STOPPED, CallRecord, Opaque

# These may well not happen on the student's computer.
_OURS = {STOPPED, "ModuleNotFoundError", "ImportError", "FileNotFoundError", "PermissionError"}
_OURS |= {"OSError", "URLError", "EOFError"}
# Without SciPy, unit 07 hands over a Dispersa, which does less than a sparse array.
_LACKS_A_LIBRARY = re.compile(rf"(No module named|The module) '({'|'.join(OFFERED)})'|'Dispersa'")
_UNREMARKABLE = ("SyntaxError", "NotImplementedError")
# Code that could overflow 32 bits makes an array, and has a large number or a way to reach one.
_MAKES_AN_ARRAY = re.compile(r"\b(array|arange|diag|full|\w*stack|int)\b")
_GROWS = re.compile(r"\d{4}|\de\d|\*\*(?! *(2|0?\.5)\b)|<<|\*=|\b10\b|\bwhile\b|prod|power")
# WebAssembly has no threads, and does not signal a division by zero or an overflow.
_NOT_IN_WEBASSEMBLY = re.compile(
    r"threading|concurrent|FloatingPointError|RuntimeWarning|(errstate|seterr)\(.*raise"
)
_NOTED_STATEMENTS = 3
_NOTED_CHARACTERS = 60


def skipped(program: Program) -> list[Remark]:
    """Notes on the student's own statements that failed."""
    steps = program.script.steps
    return [
        remark(Kind.STATEMENT_SKIPPED, _line(program, index), detail=_cause(program, index))
        for index, incident in sorted(program.failed.items())
        if steps[index].is_students
        and incident.kind not in _UNREMARKABLE
        and not _is_hand_marked_and_ran(program, index)
    ][:_NOTED_STATEMENTS]


def _is_hand_marked_and_ran(program: Program, index: int) -> bool:
    """Such code may read the student's own files, and is marked by what it saved."""
    if not program.script.steps[index].shows:
        return False
    saved = program.script.origin(index).cell.saved
    return saved.ran and not saved.error


def abandoned_by_jupyter(program: Program) -> frozenset[int]:
    """Steps that ran here, though an error of the student's own had ended their cell."""
    steps = program.script.steps
    missing: set[str] = set()
    ended: dict[int, int] = {}
    for index, incident in sorted(program.failed.items()):
        statement = steps[index].statement
        is_ours = incident.kind in _OURS and not _student_saw(program, index)
        if is_ours or missing & statement.reads:
            missing |= statement.binds
        else:
            ended.setdefault(steps[index].cell, index)
            if incident.kind == "SyntaxError":
                ended[steps[index].cell] = -1
    later = (i for i, step in enumerate(steps) if i > ended.get(step.cell, i))
    return frozenset(later).difference(program.failed)


def may_overflow(code: str) -> bool:
    """Whether it is worth trying again with integers of 64 bits."""
    return bool(_MAKES_AN_ARRAY.search(code) and _GROWS.search(code))


def may_differ_in_the_portable_sandbox(code: str) -> bool:
    """In a way that no reading makes up for: `astype(int)` and `np.matrix` stay at 32 bits."""
    stays_narrow = re.search(r"astype\(int\)|\bmatrix\(", code) and _GROWS.search(code)
    return bool(stays_narrow or _NOT_IN_WEBASSEMBLY.search(code))


def about_the_notebook(program: Program) -> list[Remark]:
    if why := program.skipping.unrunnable:
        return [remark(Kind.UNRUNNABLE, detail=str(why))]
    if program.skipping.only_definitions_from is not None:
        return [remark(Kind.ONLY_DEFINITIONS)]
    return []


@dataclass(frozen=True)
class Suspect:
    """A lost test: the names that its answer needs, and the calls made while it failed."""

    program: Program
    needed: set[str]
    records: list[CallRecord]

    @property
    def answered(self) -> set[str]:
        """The names that the student's own statements give a value to, or that follow from them."""
        names: set[str] = set()
        for step in self.program.script.steps:
            if step.is_students or step.statement.reads & names:
                names |= step.statement.binds
        return names

    def lacks_a_course_library(self) -> bool:
        in_steps = map(self.program.failed.get, self.program.script.writers(self.needed))
        incidents = filter(None, [*in_steps, *(record.incident for record in self.records)])
        return any(_LACKS_A_LIBRARY.search(incident.message) for incident in incidents)

    def reason(self, exercise: str, names: set[str], is_plain: bool) -> Remark | None:
        """Why a person should look. It never quotes a record, which may follow a hidden input."""
        program = self.program
        for index in program.script.writers(self.needed):
            incident = program.failed.get(index)
            if incident and incident.kind not in _UNREMARKABLE and not _student_saw(program, index):
                step = program.script.steps[index]
                # Given code that fails on a wrong answer is no news, nor is the answer's own error.
                is_given = not step.is_students and step.statement.reads & self.answered
                if incident.kind in _OURS or not (is_given or names & step.statement.binds):
                    line, cause = _line(program, index), _cause(program, index)
                    return remark(Kind.NEEDS_STATEMENT, exercise, line, detail=cause)
        if shared := sorted(self.needed & program.script.overwritten):
            return remark(Kind.SHARES_A_VARIABLE, exercise, shared[0])
        incidents = [record.incident for record in self.records if record.incident]
        if any(i.kind in ("ModuleNotFoundError", "ImportError") for i in incidents):
            return remark(Kind.NEEDS_PACKAGE, exercise)
        if any(i.kind == "FileNotFoundError" for i in incidents):
            return remark(Kind.NEEDS_FILE, exercise)
        if any(i.kind == "EOFError" for i in incidents):
            return remark(Kind.NEEDS_KEYBOARD, exercise)
        if is_plain and any(_holds_an_object(record.value) for record in self.records):
            return remark(Kind.GIVES_AN_OBJECT, exercise)
        return None


def _student_saw(program: Program, index: int) -> bool:
    return program.script.origin(index).cell.saved.error == program.failed[index].kind


def _cause(program: Program, index: int) -> str:
    incident = program.failed[index]
    what = f"falla ({incident.kind[:_NOTED_CHARACTERS]})"
    if incident.kind == STOPPED:
        what = incident.message
    elif incident.kind == "ModuleNotFoundError":
        what = "pide un paquete o un módulo que el corrector no tiene"
    return what


def _line(program: Program, index: int) -> str:
    typed = program.script.origin(index).cell.source.split("\n")
    line = typed[min(program.script.steps[index].statement.line, len(typed)) - 1].strip()
    return line[:_NOTED_CHARACTERS]


def _holds_an_object(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(_holds_an_object, value))
    return isinstance(value, Opaque)
