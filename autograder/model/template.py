"""The structure of an exercise notebook: its answers, tests, set-up and demonstrations."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError
from autograder.model.statements import statements_of
from autograder.model.unit_results import Item

Cell = dict[str, Any]

SETUP_TAG = "preparacion"
DEMO_TAG = "demostracion"
EXAM_KEY = "examen"  # in the metadata of a lab exam's notebooks
# A link within the course: its text, its path and its anchor.
LINK = re.compile(r"\[([^\]\n]{1,200})\]\(([\w./-]{1,200}\.(?:ipynb|md))((?:#[^\s()]{1,200})?)\)")
_HIDDEN = re.compile(r"^(.*)BEGIN HIDDEN TESTS.*\n((?:.*\n)*?).*END HIDDEN TESTS.*$", re.MULTILINE)
_SOLUTION = re.compile(r"BEGIN SOLUTION.*\n((?:.*\n)*?).*END SOLUTION")
_HEADING = re.compile(r"^#{1,3} +(.+?)[ ★☆]*$", re.MULTILINE)


@dataclass(frozen=True)
class TestCell:
    grade_id: str
    exercise: str
    points: float
    visible: str
    hidden: str


@dataclass(frozen=True)
class Template:
    """One unit's exercise notebook, as the instructor wrote it and as students receive it."""

    unit: str
    source: dict[str, Any]
    released: dict[str, Any]

    @classmethod
    def read(cls, unit: str, source: Path, released: Path) -> "Template":
        return cls(unit, _read(source), _read(released))

    @cached_property
    def title(self) -> str:
        headings = (_HEADING.search(c["source"]) for c in self.cells if not is_code(c))
        return next((match[1] for match in headings if match), self.unit)

    @property
    def is_exam(self) -> bool:
        return EXAM_KEY in self.source.get("metadata", {})

    @property
    def cells(self) -> list[Cell]:
        """What students receive."""
        return self.released["cells"]

    @property
    def solved_cells(self) -> list[Cell]:
        """What students receive, with the solutions in its answer cells."""
        return [
            cell | {"source": self.solution(grade_id(cell))} if is_answer(cell) else cell
            for cell in self.cells
        ]

    @cached_property
    def setup(self) -> list[str]:
        return [cell["source"] for cell in self.cells if has_tag(cell, SETUP_TAG)]

    @cached_property
    def opening(self) -> list[str]:
        """The set-up that comes before any answer."""
        cells = takewhile(lambda cell: not is_answer(cell), self.cells)
        return [cell["source"] for cell in cells if has_tag(cell, SETUP_TAG)]

    @cached_property
    def tests(self) -> list[TestCell]:
        """A test cell belongs to the nearest answer cell above it."""
        tests, exercise = [], ""
        for cell in self.source["cells"]:
            if is_answer(cell) and is_code(cell):
                exercise = grade_id(cell)
            elif is_test(cell):
                hidden = "".join(match[2] for match in _HIDDEN.finditer(cell["source"]))
                visible = _HIDDEN.sub("", cell["source"]).strip()
                tests.append(TestCell(grade_id(cell), exercise, _points(cell), visible, hidden))
        return tests

    @cached_property
    def items(self) -> tuple[Item, ...]:
        items, title = [], ""
        for cell in self.cells:
            if is_answer(cell):
                name, written = grade_id(cell), is_marked_by_hand(cell)
                tested = sum(test.points for test in self.tests if test.exercise == name)
                points = _points(cell) if written else tested
                items.append(Item(name, title, points, written, written and is_code(cell)))
            elif not is_code(cell):
                title = [title, *_HEADING.findall(cell["source"])][-1]
        return tuple(items)

    @cached_property
    def exercises(self) -> list[str]:
        return [item.name for item in self.items if not item.written]

    @cached_property
    def names(self) -> dict[str, set[str]]:
        """By exercise, the functions and values that its tests take from its answer cell."""
        names = {}
        for exercise in self.exercises:
            tests = (f"{t.visible}\n{t.hidden}" for t in self.tests if t.exercise == exercise)
            read = {name for test in tests for s in statements_of(test) for name in s.reads}
            solution = [s for s in statements_of(self.solution(exercise)) if s.kind != "import"]
            names[exercise] = (read | {exercise}) & {
                name for statement in solution for name in statement.binds
            }
        return names

    @cached_property
    def functions(self) -> dict[str, str]:
        """Those of `names` that are functions, each with its exercise."""
        return {
            name: exercise
            for exercise, names in self.names.items()
            for name in sorted(names)
            if re.search(rf"^def {name}\(", self.solution(exercise), re.MULTILINE)
        }

    @cached_property
    def answer_names(self) -> set[str]:
        """All that the solutions define, in any answer cell."""
        cells = (cell for cell in self.source["cells"] if is_answer(cell) and is_code(cell))
        return {name for cell in cells for s in statements_of(cell["source"]) for name in s.binds}

    @cached_property
    def printed_by_solution(self) -> str:
        """What the notebook printed or displayed when it was built."""
        outputs = (output for cell in self.source["cells"] for output in cell.get("outputs", ()))
        texts = (o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
        return "\n".join(map("".join, texts))

    def solution(self, item: str) -> str:
        return next(cell["source"] for cell in self.source["cells"] if grade_id(cell) == item)

    def graded_cells(self, item: Item) -> list[str]:
        """The grade ids whose scores add up to the item's."""
        if item.written:
            return [item.name]
        return [test.grade_id for test in self.tests if test.exercise == item.name]

    def model_answer(self, question: str) -> str:
        return "".join(_SOLUTION.findall(self.solution(question)))

    def validate(self) -> None:
        """Refuse a notebook that the grader would mark differently from what its author meant."""
        for cell in self.source["cells"]:
            if problem := self._problem(cell):
                raise CourseError(f"En la unidad {self.unit}, la celda «{cell['id']}» {problem}.")

    def _problem(self, cell: Cell) -> str:
        name = grade_id(cell)
        if is_test(cell):
            if any(match[1][:1].isspace() for match in _HIDDEN.finditer(cell["source"])):
                return "tiene pruebas ocultas dentro de un bloque; ponlas sin sangría"
            if any(t.grade_id == name and t.exercise not in self.exercises for t in self.tests):
                return "es una prueba sin una celda de respuesta automática justo antes"
        elif is_answer(cell):
            if name in self.exercises and not any(test.exercise == name for test in self.tests):
                return "es una respuesta sin una celda de prueba después"
            if name in self.exercises and not self.names[name]:
                return "no define ninguna función ni variable que usen sus pruebas"
        elif _nbgrader(cell).get("task"):
            return "es una tarea de nbgrader; usa una respuesta que se puntúe a mano"
        elif is_code(cell) and not (has_tag(cell, SETUP_TAG) or has_tag(cell, DEMO_TAG)):
            return f"necesita la etiqueta {SETUP_TAG} o {DEMO_TAG}"
        return ""


def _read(path: Path) -> dict[str, Any]:
    # Plain JSON: judges read templates too, and importing nbformat would slow their start.
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def _nbgrader(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def _points(cell: Cell) -> float:
    return float(_nbgrader(cell).get("points", 0))


def without_links(markdown: str) -> str:
    return LINK.sub(r"\1", markdown)


def grade_id(cell: Cell) -> str:
    return _nbgrader(cell).get("grade_id", "")


def is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code"


def is_answer(cell: Cell) -> bool:
    return bool(_nbgrader(cell).get("solution"))


def is_marked_by_hand(cell: Cell) -> bool:
    return is_answer(cell) and (bool(_nbgrader(cell).get("grade")) or not is_code(cell))


def is_test(cell: Cell) -> bool:
    return bool(_nbgrader(cell).get("grade")) and not is_answer(cell)


def has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())
