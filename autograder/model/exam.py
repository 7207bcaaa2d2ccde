"""A lab exam as it was dealt: all that is needed to grade it, whatever becomes of the course.

It is stored whole, wording included, in aula/examenes/NAME/examen.json.
"""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from autograder.base.errors import CourseError
from autograder.model.template import EXAM_KEY, SETUP_TAG, Cell, Template

VERSION = 1
FILE_NAME = "examen.json"
QUESTION = "pregunta"  # the grade id of the written question
NAME_CELL = "nombre-y-apellidos"
CODE_PREFIX = "EX-"
_CODE = re.compile(rb"EX-[A-Z0-9]{6}")
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


@dataclass(frozen=True, eq=False)
class Case:
    edge: str  # what makes it an edge case, as plain text; empty for the others
    inputs: dict[str, Any]  # numbers and arrays, in the order of the function's arguments
    expected: np.ndarray

    @property
    def arguments(self) -> tuple[Any, ...]:
        return tuple(self.inputs.values())


@dataclass(frozen=True)
class Cases:
    examples: list[Case]  # the only ones that a student sees
    ordinary: list[Case]
    edges: list[Case]


@dataclass(frozen=True)
class DealtVariant:
    statement: str  # Markdown
    stub: str  # the answer cell
    check: str  # the cell that tries the examples
    solution: str
    cases: Cases


@dataclass(frozen=True)
class Task:
    name: str  # of its family, of the function that it asks for, and of its column of marks
    heading: str  # Markdown
    points: float  # for the ordinary cases
    edge_points: float  # for passing the edge cases as well
    variants: dict[str, DealtVariant]  # by label; all the family's, dealt or not

    @property
    def test_id(self) -> str:
        return f"{self.name}-prueba"

    @property
    def edge_test_id(self) -> str:
        return f"{self.name}-limites"


@dataclass(frozen=True)
class WrittenQuestion:
    statement: str  # Markdown
    stub: str
    model_answer: str  # with its rubric; it may be empty
    points: float


@dataclass(frozen=True)
class Copy:
    """One person's exam."""

    code: str  # printed in the notebook, and so recognised whatever its file is called
    file: str  # without ".ipynb"
    student: str  # their id in the aula; empty for a spare copy
    name: str
    heading: str  # Markdown
    variants: dict[str, str]  # the label for each task
    name_cell: str = ""  # in a spare copy, the code in which whoever sits it writes their name


@dataclass(frozen=True)
class Exam:
    name: str
    title: str
    seed: int
    instructions: str  # Markdown, as is `closing`
    setup: str
    tasks: list[Task]
    question: WrittenQuestion | None
    closing: str
    copies: list[Copy]

    def copies_in(self, file: bytes) -> list[Copy]:
        """The copies whose code appears in a handed-in file."""
        codes = {code.decode() for code in _CODE.findall(file)}
        return [copy for copy in self.copies if copy.code in codes]

    def template(self, copy: Copy | None = None) -> "ExamTemplate":
        """One copy's notebook, blank and solved; with no copy, what all have in common."""
        blank, solved = (self._notebook(copy, is_key) for is_key in (False, True))
        return ExamTemplate(self.name, solved, blank, self)

    def _notebook(self, copy: Copy | None, is_key: bool) -> dict[str, Any]:
        setup = _cell("code", "preparacion", self.setup)
        setup["metadata"] |= {"tags": [SETUP_TAG], "jupyter": {"source_hidden": True}}
        cells = [
            _cell("markdown", "portada", copy.heading if copy else f"# {self.title}"),
            _cell("markdown", "instrucciones", self.instructions),
            setup,
        ]
        if copy and copy.name_cell:
            name_cell = _cell("code", NAME_CELL, copy.name_cell)
            name_cell["metadata"]["editable"] = True
            cells.insert(1, name_cell)
        for task in self.tasks:
            cells += _task_cells(task, copy, is_key)
        if self.question:
            cells += _question_cells(self.question, is_key)
        cells.append(_cell("markdown", "entrega", self.closing))
        facts = {"nombre": self.name, "ejemplar": copy.code if copy else ""}
        metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}, EXAM_KEY: facts}
        return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}

    def to_json(self) -> str:
        stored = {"version": VERSION, **asdict(self)}
        return json.dumps(stored, ensure_ascii=False, default=_array_to_json)

    @classmethod
    def read(cls, path: Path) -> "Exam":
        try:
            stored = json.loads(path.read_bytes(), object_hook=_array_from_json)
            if stored.pop("version") > VERSION:
                raise CourseError(f"«{path}» es de una versión más reciente: actualiza el curso.")
            stored["tasks"] = [_stored_task(task) for task in stored["tasks"]]
            stored["question"] = stored["question"] and WrittenQuestion(**stored["question"])
            stored["copies"] = [Copy(**copy) for copy in stored["copies"]]
            return cls(**stored)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise CourseError(
                f"«{path}» está dañado o no se puede leer: recupéralo de una copia del aula."
            ) from error


@dataclass(frozen=True)
class ExamTemplate(Template):
    """A template that brings its exam along, which is how the exam reaches the judges."""

    exam: Exam


def _task_cells(task: Task, copy: Copy | None, is_key: bool) -> list[Cell]:
    if copy:
        variant = task.variants[copy.variants[task.name]]
        statement, check = f"{task.heading}\n\n{variant.statement}", variant.check
        answer = variant.solution if is_key else variant.stub
    else:
        statement, check = task.heading, f"comprobar({task.name}, [])"
        answer = f"def {task.name}():\n    raise NotImplementedError()"
    cells = [
        _cell("markdown", f"{task.name}-enunciado", statement),
        _graded_cell("code", task.name, answer, is_answer=True),
        _graded_cell("code", task.test_id, check, points=task.points),
    ]
    if is_key and task.edge_points:
        # The judge takes the cases from the exam; this cell gives their points a place.
        note = "# Al calificar se prueban además los casos límite."
        cells.append(_graded_cell("code", task.edge_test_id, note, points=task.edge_points))
    return cells


def _question_cells(question: WrittenQuestion, is_key: bool) -> list[Cell]:
    solved = f"### BEGIN SOLUTION\n{question.model_answer}\n### END SOLUTION"
    answer = solved if is_key else question.stub
    return [
        _cell("markdown", f"{QUESTION}-enunciado", question.statement),
        _graded_cell("markdown", QUESTION, answer, is_answer=True, points=question.points),
    ]


def _cell(kind: str, cell_id: str, source: str) -> Cell:
    # nbformat takes only ASCII in an id, and a lecturer's family may be called «tamaño».
    cell_id = cell_id.encode("ascii", "replace").decode().replace("?", "_")
    metadata = {"id": cell_id, "editable": False, "deletable": False}
    cell = {"cell_type": kind, "id": cell_id, "metadata": metadata, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _graded_cell(
    kind: str, grade_id: str, source: str, is_answer: bool = False, points: float | None = None
) -> Cell:
    nbgrader: dict[str, Any] = {
        "grade_id": grade_id,
        "grade": points is not None,
        "solution": is_answer,
        "locked": not is_answer,
        "schema_version": 3,
    }
    if points is not None:
        nbgrader["points"] = points
    cell = _cell(kind, grade_id, source)
    cell["metadata"] |= {"nbgrader": nbgrader, "editable": is_answer}
    return cell


def _stored_task(stored: dict[str, Any]) -> Task:
    for label, variant in stored["variants"].items():
        cases = {kind: [Case(**case) for case in own] for kind, own in variant["cases"].items()}
        stored["variants"][label] = DealtVariant(**variant | {"cases": Cases(**cases)})
    return Task(**stored)


def _array_to_json(array: np.ndarray) -> dict[str, Any]:
    return {"<dtype>": array.dtype.name, "values": array.tolist()}


def _array_from_json(stored: dict[str, Any]) -> Any:
    return np.array(stored["values"], stored["<dtype>"]) if "<dtype>" in stored else stored
