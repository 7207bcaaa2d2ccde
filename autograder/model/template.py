"""The structure of an exercise notebook: its answers, tests, set-up and demonstrations."""

import ast
import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError
from autograder.model.definitions import parse
from autograder.model.stamp import cell_name
from autograder.model.statements import Statement, statements_of
from autograder.model.unfair_tests import why_unfair
from autograder.model.unit_results import Item

Cell = dict[str, Any]

SETUP_TAG = "preparacion"
DEMO_TAG = "demostracion"
IMPORTED_TAG = "importada"  # on any cell: the notebook is graded as nbgrader would run it
TASK_TAG = "tarea"  # a question whose work is done in other cells
EXAM_KEY = "examen"  # in the metadata of a lab exam's notebooks
# A link within the course: its text, its path and its anchor.
LINK = re.compile(r"\[([^\]\n]{1,200})\]\(([\w./-]{1,200}\.(?:ipynb|md))((?:#[^\s()]{1,200})?)\)")
_HIDDEN = re.compile(r"^(.*)BEGIN HIDDEN TESTS.*\n((?:.*\n)*?).*END HIDDEN TESTS.*$", re.MULTILINE)
_SOLUTION = re.compile(r"BEGIN SOLUTION.*\n((?:.*\n)*?).*END SOLUTION")
_DRAWS = re.compile(r"rand|shuffle|permutation|default_rng|\.rvs\(|\.sample\(")
_SEEDS = re.compile(r"\bseed\(")
SEEDING = """\
__import__("random").seed({0})
__import__("numpy").random.seed({0})
vars(__import__("numpy").random.bit_generator)["randbits"] = __import__("random").Random({0}).getrandbits
"""  # noqa: E501 (the last line seeds `default_rng()`)
_HEADING = re.compile(r"^#{1,3} +(.+?)[ ★☆]*$", re.MULTILINE)


@dataclass(frozen=True)
class TestCell:
    grade_id: str
    exercise: str
    points: float
    visible: str
    hidden: str
    whole: str  # both, in their order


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
    def is_imported(self) -> bool:
        return any(has_tag(cell, IMPORTED_TAG) for cell in self.cells)

    def is_set_up(self, cell: Cell) -> bool:
        """Whether it is given code that always runs. A demonstration runs only if it is needed."""
        is_given = is_code(cell) and not (
            is_answer(cell) or is_test(cell) or has_tag(cell, DEMO_TAG)
        )
        return has_tag(cell, SETUP_TAG) or (is_given and self.is_imported)

    @cached_property
    def setup(self) -> list[str]:
        return [cell["source"] for cell in self.cells if self.is_set_up(cell)]

    @cached_property
    def opening(self) -> list[str]:
        """The tagged set-up that comes before any answer."""
        cells = takewhile(lambda cell: not is_answer(cell), self.cells)
        return [cell["source"] for cell in cells if has_tag(cell, SETUP_TAG)]

    def seeding(self, cell: Cell) -> tuple[Statement, ...]:
        """What to run before a given cell that draws unseeded numbers.

        Judge and worker both run that cell, and must draw the same ones.
        """
        if not (self.is_set_up(cell) and _DRAWS.search(cell["source"])):
            return ()
        at = [each["id"] for each in self.cells].index(cell["id"])
        given = (each["source"] for each in self.cells[:at] if self.is_set_up(each))
        return () if any(map(_SEEDS.search, given)) else statements_of(SEEDING.format(at))

    @cached_property
    def tests(self) -> list[TestCell]:
        tests = []
        for at, cell in enumerate(self.source["cells"]):
            if is_test(cell):
                whole = cell["source"]
                hidden = "".join(match[2] for match in _HIDDEN.finditer(whole))
                visible, exercise = _HIDDEN.sub("", whole).strip(), self._exercise_tested(at)
                tests.append(
                    TestCell(grade_id(cell), exercise, _points(cell), visible, hidden, whole)
                )
        return tests

    def _exercise_tested(self, at: int) -> str:
        """A test belongs to the nearest answer above it.

        In an imported notebook, to the nearest that it uses; if that is marked by hand, or there
        is none, the test is an exercise of its own.
        """
        cells = self.source["cells"]
        answers = [cell for cell in reversed(cells[:at]) if is_answer(cell) and is_code(cell)]
        if not self.is_imported:
            return grade_id(answers[0]) if answers else ""
        used = self._names_used(at)
        owner = next((cell for cell in answers if used & _defined_in(cell["source"])), None)
        return grade_id(owner if owner and not is_marked_by_hand(owner) else cells[at])

    def _names_used(self, at: int) -> set[str]:
        """The names that a test reads, itself or through the given code above it."""
        used: set[str] = set()
        for statement in reversed(statements_of(self.source["cells"][at]["source"])):
            used = used - statement.binds | statement.reads
        above = self.source["cells"][:at] if self.is_imported else []
        answered: set[str] = set()
        for cell in filter(is_code, reversed(above)):
            if is_answer(cell):
                answered |= _defined_in(cell["source"])
                continue
            for statement in reversed(statements_of(cell["source"])):
                if statement.binds & used - answered:
                    used = used - (statement.binds - answered) | statement.reads
        return used

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """What is marked. In an imported notebook, an answer that no test uses is not."""
        items, title = [], ""
        tested = {test.exercise for test in self.tests}
        for cell in self.cells:
            name = grade_id(cell)
            if is_marked_by_hand(cell):
                items.append(Item(name, title, _points(cell), True, is_code(cell)))
            elif name and name in tested or is_answer(cell) and not self.is_imported:
                points = sum(test.points for test in self.tests if test.exercise == name)
                items.append(Item(name, title, points, False))
            elif not is_code(cell):
                title = [title, *_HEADING.findall(cell["source"])][-1]
        return tuple(items)

    @cached_property
    def exercises(self) -> list[str]:
        return [item.name for item in self.items if not item.written]

    @cached_property
    def tests_on_their_own(self) -> set[str]:
        """The exercises that are only a test, with no answer cell."""
        return {test.exercise for test in self.tests if test.exercise == test.grade_id}

    @cached_property
    def names(self) -> dict[str, set[str]]:
        """By exercise, the functions and values that its tests take from its answer cell."""
        places = {grade_id(cell): at for at, cell in enumerate(self.source["cells"])}
        names = {}
        for exercise in self.exercises:
            tests = (places[test.grade_id] for test in self.tests if test.exercise == exercise)
            used = {exercise}.union(*map(self._names_used, tests))
            is_a_test = exercise in self.tests_on_their_own
            names[exercise] = used & (
                self.answer_names if is_a_test else _defined_in(self.solution(exercise))
            )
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
        return {name for cell in cells for name in _defined_in(cell["source"])}

    @cached_property
    def kept_by_tests(self) -> set[str]:
        """Variables in which a test keeps something of an answer that a later answer changes.

        The worker sets them as it passes, since the judge only sees the notebook further down.
        """
        return {name for kept in self._keeping.values() for s in kept for name in s.binds}

    @cached_property
    def _keeping(self) -> dict[str, list[Statement]]:
        """By test, the statements that set those variables."""
        keeping = {}
        changed_below: set[str] = set()
        read_by_tests_below: set[str] = set()
        for cell in filter(is_code, reversed(self.source["cells"])):
            if is_answer(cell):
                changed_below |= _defined_in(cell["source"])
            elif is_test(cell):
                statements = statements_of(cell["source"])
                keeping[grade_id(cell)] = [
                    s
                    for s in statements
                    if s.reads & changed_below and s.binds & read_by_tests_below
                ]
                for statement in reversed(statements):
                    read_by_tests_below = read_by_tests_below - statement.binds | statement.reads
        return keeping

    @cached_property
    def printed_by_solution(self) -> str:
        """What the notebook printed or displayed when it was built."""
        outputs = (output for cell in self.source["cells"] for output in cell.get("outputs", ()))
        texts = (o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
        return "\n".join(map("".join, texts))

    def parameters(self, function: str) -> list[str]:
        """The names that the solution gives to a function's parameters."""
        tree = parse(self.solution(self.functions[function]))
        nodes = (node for node in (tree.body if tree else ()) if isinstance(node, ast.FunctionDef))
        arguments = next((node.args for node in nodes if node.name == function), None)
        return [each.arg for each in (*arguments.args, *arguments.kwonlyargs)] if arguments else []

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
                raise CourseError(
                    f"En la unidad {self.unit}, la celda {cell_name(cell)} {problem}."
                )

    @cached_property
    def imported_names(self) -> set[str]:
        statements = (
            s for c in self.source["cells"] if is_code(c) for s in statements_of(c["source"])
        )
        return {name for s in statements if s.kind == "import" for name in s.binds}

    def _problem(self, cell: Cell) -> str | None:
        name = grade_id(cell)
        if is_test(cell) and (unfair := why_unfair(cell["source"], self.imported_names)):
            return unfair
        visible = _HIDDEN.sub("", cell["source"])
        if any(statement.code not in visible for statement in self._keeping.get(name, ())):
            return (
                "guarda en su parte oculta algo que cambia una respuesta posterior, para usarlo en "
                "otra prueba: pasa esa línea a la parte visible"
            )
        if self.is_imported:  # its proof says whether it can be graded
            return None
        if is_test(cell):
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
        return None


def _read(path: Path) -> dict[str, Any]:
    # Plain JSON: judges read templates too, and importing nbformat would slow their start.
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def _defined_in(code: str) -> set[str]:
    """The names that it binds or changes, but for those that it imports, unless that is all."""
    statements = statements_of(code)
    imported = {name for s in statements if s.kind == "import" for name in s.binds}
    bound = {name for s in statements for name in s.binds}
    changed = {n for s in statements if not (s.defines_code or s.only_shows) for n in s.mutates}
    defined = (bound | changed - {"np", "numpy", "random"}) - imported
    return imported if all(s.kind == "import" for s in statements) else defined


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
