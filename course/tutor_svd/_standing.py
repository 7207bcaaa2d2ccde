"""How far a student has got in each unit, from their saved notebooks and the tutor's checks."""

import json
import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

from tutor_svd import _history

Cell = dict[str, Any]

_CODE_STUB = "raise NotImplementedError()"
_TEXT_STUB = "*Haz doble clic aquí y escribe tu respuesta en lugar de esta línea.*"
_UNIT_LINK = re.compile(r"\]\(([^/()]+)/\1-(?:leccion|ejercicios)\.ipynb")


class State(Enum):
    UNTRIED = auto()
    UNCHECKED = auto()  # written or changed since its last check
    FAILING = auto()
    SOLVED = auto()


@dataclass(frozen=True)
class Standing:
    """One unit, as it was last saved."""

    unit: str
    exercises: dict[str, State]
    written: list[bool]  # whether each answer that a person marks is there
    saved: float  # when
    is_readable: bool = True

    @property
    def is_started(self) -> bool:
        return any(self.written) or any(s is not State.UNTRIED for s in self.exercises.values())

    @property
    def pending(self) -> list[str]:
        return [name for name, state in self.exercises.items() if state is not State.SOLVED]

    @property
    def is_finished(self) -> bool:
        return self.is_readable and not self.pending and all(self.written)


def standings(folder: Path) -> list[Standing]:
    """Every unit whose exercises are in the student's folder, in the order of the course's map."""
    paths = {
        path.parent.name: path
        for path in sorted(folder.glob("*/*-ejercicios.ipynb"))
        if path.name == f"{path.parent.name}-ejercicios.ipynb"
    }
    on_the_map = _UNIT_LINK.findall("\n".join(map(_source, _cells(folder / "inicio.ipynb"))))
    checks = _history.entries(_history.Checked)
    units = [unit for unit in dict.fromkeys([*on_the_map, *paths]) if unit in paths]
    found = (_standing(unit, paths[unit], checks) for unit in units)
    # A notebook with no answers is the notice that stands in for a unit that has not arrived.
    return [unit for unit in found if unit.exercises or unit.written or not unit.is_readable]


def _standing(unit: str, path: Path, checks: list[_history.Checked]) -> Standing:
    cells = _cells(path)
    number = unit.partition("-")[0]
    saved_code = {_history.digest(_source(cell)) for cell in cells if cell["cell_type"] == "code"}
    exercises, written = {}, []
    for answer, tests in _answers(cells):
        name = _nbgrader(answer).get("grade_id", "")
        if _nbgrader(answer).get("grade") or answer["cell_type"] != "code":
            written.append(not _is_blank(answer))
            continue
        own = [check for check in checks if (check.unit, check.exercise) == (number, name)]
        current = [check for check in own if check.cell in saved_code]
        exercises[name] = _state(answer, tests, current)
    return Standing(unit, exercises, written, path.stat().st_mtime, is_readable=bool(cells))


def _state(answer: Cell, tests: list[Cell], checks: list[_history.Checked]) -> State:
    """`checks` are those of code that the notebook still holds, oldest first."""
    by_part: dict[str, bool] = {}
    for check in checks:
        if not check.part or check.cell != checks[-1].cell:
            by_part.clear()
        if check.cell == checks[-1].cell:
            by_part[check.part] = check.solved
    if by_part and all(by_part.values()) and ("" in by_part or len(by_part) >= len(tests)):
        return State.SOLVED
    if _is_blank(answer):
        return State.UNTRIED
    if not all(by_part.values()):
        return State.FAILING
    if tests and all(_is_plain_test(test) and _ran_after(test, answer) for test in tests):
        outputs = (output for test in tests for output in test.get("outputs", []))
        failed = any(output.get("output_type") == "error" for output in outputs)
        return State.FAILING if failed else State.SOLVED
    return State.UNCHECKED


def _is_plain_test(test: Cell) -> bool:
    """Whether it is a lecturer's own `assert`, of which the tutor hears nothing."""
    return "assert" in _source(test) and "tutor.comprobar" not in _source(test)


def _ran_after(test: Cell, answer: Cell) -> bool:
    return (test.get("execution_count") or 0) > (answer.get("execution_count") or float("inf"))


def _answers(cells: list[Cell]) -> list[tuple[Cell, list[Cell]]]:
    """Each answer cell, with the test cells below it."""
    answers: list[tuple[Cell, list[Cell]]] = []
    for cell in cells:
        if _nbgrader(cell).get("solution"):
            answers.append((cell, []))
        elif answers and _nbgrader(cell).get("grade"):
            answers[-1][1].append(cell)
    return answers


def _is_blank(answer: Cell) -> bool:
    if answer["cell_type"] != "code":
        return not _source(answer).replace(_TEXT_STUB, "").strip()
    lines = (line.strip() for line in _source(answer).splitlines())
    return all(not line or line.startswith(("def ", "#", _CODE_STUB)) for line in lines)


def _cells(path: Path) -> list[Cell]:
    """An empty list if the notebook is missing or damaged."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [cell for cell in cells if {"cell_type", "metadata", "source"} <= cell.keys()]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []


def _nbgrader(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def _source(cell: Cell) -> str:
    return "".join(cell["source"])
