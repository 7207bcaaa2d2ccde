"""A submitted notebook as a list of statements: what to run, and what each answer depends on."""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from autograder.model.definitions import parse
from autograder.model.statements import Statement, statements_of
from autograder.model.template import Template, is_answer
from autograder.rebuild.magics import as_python
from autograder.rebuild.placing import Placed

_CHECK = re.compile(r"""\.comprobar\(\s*(?:nombre\s*=\s*)?["']?(\w+)|\.progreso\(""")
_BUILTINS = frozenset(dir(builtins))
_DEMONSTRATION = "if tutor.resuelto("
_MOST_CHECKS = 3  # of one answer, counted from each end of the notebook


@dataclass(frozen=True)
class Step:
    statement: Statement
    cell: int  # in Script.cells
    is_students: bool = True  # rather than in one of the course's own cells
    shows: str = ""  # the hand-marked item that its output belongs to


@dataclass
class Script:
    """A position is a number of steps that have run."""

    placed: list[Placed]  # the code cells
    cells: list[str]  # the same, as plain Python
    opening: list[Statement]  # the course's, which runs first
    files: dict[str, bytes]  # handed in beside the notebook
    steps: list[Step] = field(default_factory=list)
    checks: dict[str, list[int]] = field(default_factory=dict)  # positions, by exercise
    tests_at: dict[str, int] = field(default_factory=dict)  # where each test cell stands
    # The student's variables that, in Jupyter, a demonstration which is not run here may overwrite.
    overwritten: set[str] = field(default_factory=set)

    def origin(self, index: int) -> Placed:
        return self.placed[self.steps[index].cell]

    def needs(self, names: Iterable[str], ignoring: Collection[str] = ()) -> set[str]:
        """These names, and all that go into computing them."""
        needed, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in needed and name not in ignoring:
                needed.add(name)
                for index in self._writers.get(name, ()):
                    pending += self.steps[index].statement.reads
        unknown = needed.difference(self._writers, _BUILTINS, *(s.binds for s in self.opening))
        return needed | {"*"} if unknown else needed

    def writers(self, names: Iterable[str]) -> list[int]:
        """The steps that bind or may alter any of these names."""
        return sorted({index for name in names for index in self._writers.get(name, ())})

    def students_code(self, names: Iterable[str]) -> str:
        """The student's own statements among those."""
        steps = (self.steps[index] for index in self.writers(names))
        return "\n".join(step.statement.code for step in steps if step.is_students)

    def definitions(self, names: Collection[str]) -> list[int]:
        """The steps that bind any of these names, stubs aside."""
        found = ((index, self.steps[index].statement) for index in self.writers(names))
        return [i for i, s in found if s.kind != "stub" and not s.binds.isdisjoint(names)]

    def positions(self, exercise: str, needed: set[str]) -> list[int]:
        """Where it was checked, and the end; only those that may give different results."""
        found = {len(self.steps)}
        checks = self.checks.get(exercise, [])
        for position in checks[:_MOST_CHECKS] + checks[-_MOST_CHECKS:]:
            while position < len(self.steps) and not self.may_affect(position, needed):
                position += 1
            found.add(position)
        return sorted(found)

    def may_affect(self, index: int, needed: set[str]) -> bool:
        statement = self.steps[index].statement
        does_anything = statement.kind in ("other", "broken") or "*" in statement.binds
        return does_anything or not needed.isdisjoint(statement.binds)

    @cached_property
    def read_by_functions(self) -> set[str]:
        """The globals that its functions look up when they are called."""
        statements = (step.statement for step in self.steps if step.statement.defines_code)
        return {name for statement in statements for name in statement.reads}

    @cached_property
    def _writers(self) -> dict[str, list[int]]:
        statements = [step.statement for step in self.steps]
        # Calling `np.mean(X)` or passing a function around changes neither.
        unalterable = {"tutor"}.union(
            *(s.binds for s in self.opening + statements if s.kind in ("import", "def"))
        )
        effects = {n: s.alters for s in statements if s.kind == "def" for n in s.binds}
        writers = defaultdict(list)
        for index, statement in enumerate(statements):
            altered: set[str] = set()
            if statement.kind == "other":
                altered = altered.union(
                    statement.alters, *(effects.get(n, ()) for n in statement.reads)
                )
            for name in statement.binds | (altered - unalterable):
                writers[name].append(index)
        return dict(writers)


def script_of(
    template: Template, placed: list[Placed], shows: dict[Placed, str], files: dict[str, bytes]
) -> Script:
    """`shows` has the cells that answer a hand-marked item."""
    code = [p for p in placed if p.cell.is_code]
    opening = [statement for source in template.opening for statement in statements_of(source)]
    script = Script(code, [as_python(p.cell.source) for p in code], opening, files)
    cells = list(zip(code, map(statements_of, script.cells), strict=True))
    borrowed = _borrowed(template, cells)
    tested = {test.grade_id: test.exercise for test in template.tests}
    with_tests = {tested.get(p.grade_id) for p in placed}
    attempted: set[str] = set()
    for number, (p, statements) in enumerate(cells):
        item = shows.get(p, "")
        if p.origin and p.origin["source"] not in template.opening:
            script.steps += [Step(seed, number, False) for seed in template.seeding(p.origin)]
        for statement in _until_the_stub(statements) if p.untouched else statements:
            for check in _CHECK.finditer(statement.code):
                for exercise in [check[1]] if check[1] else template.exercises:
                    script.checks.setdefault(exercise, []).append(len(script.steps))
            is_pasted_stub = statement.kind == "stub" and statement.binds <= attempted
            if statement.kind == "check" or is_pasted_stub:
                continue
            if _is_set_up(template, p, statement):
                if statement.only_shows:
                    continue
                if not script.steps and p.origin and p.origin["source"] in template.opening:
                    continue  # the worker begins with it
            elif _is_courses(p, statement):
                if borrowed.isdisjoint(statement.binds):
                    if statement.code.startswith(_DEMONSTRATION):
                        script.overwritten |= statement.binds & attempted
                    continue
                statement = _without_figures(statement)
            if item and statement is statements[-1]:
                statement = _displayed(statement)
            if statement.kind != "stub":
                attempted |= statement.binds
                script.overwritten -= statement.binds
            script.steps.append(Step(statement, number, not _in_courses_cell(p), item))
        if p.grade_id in tested:
            script.tests_at.setdefault(p.grade_id, len(script.steps))
        # An answer whose test cells are gone is checked where they were.
        if exercise := tested.get(p.grade_id, "" if p.grade_id in with_tests else p.grade_id):
            script.checks.setdefault(exercise, []).append(len(script.steps))
    script.checks = {name: sorted(set(found)) for name, found in script.checks.items()}
    return script


def _in_courses_cell(placed: Placed) -> bool:
    """A cell with a grade id that we do not know is a test of another edition."""
    return not is_answer(placed.origin) if placed.origin else bool(placed.cell.grade_id)


def _until_the_stub(statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """In a cell left blank, what follows its `raise` must not pass for an answer."""
    stub = next((i for i, s in enumerate(statements) if s.code.startswith("raise ")), None)
    return statements if stub is None else statements[: stub + 1]


def _is_set_up(template: Template, placed: Placed, statement: Statement) -> bool:
    origin = placed.origin
    return origin is not None and template.is_set_up(origin) and _is_courses(placed, statement)


def _is_courses(placed: Placed, statement: Statement) -> bool:
    if not _in_courses_cell(placed):
        return False
    original = statements_of(as_python(placed.origin["source"])) if placed.origin else ()
    return statement.code.startswith(("assert ", _DEMONSTRATION)) or any(
        statement.code == own.code for own in original
    )


def _borrowed(template: Template, cells: list[tuple[Placed, tuple[Statement, ...]]]) -> set[str]:
    """Names that the student takes from demonstrations and tests, which otherwise do not run."""
    borrowed = set(template.kept_by_tests)
    bound: set[str] = set()
    courses = []
    for p, statements in cells:
        for statement in statements:
            if _is_courses(p, statement) and not _is_set_up(template, p, statement):
                courses.append(statement)
            elif statement.kind != "check":
                borrowed |= statement.reads - bound
                bound |= statement.binds
    for statement in reversed(courses):
        if not borrowed.isdisjoint(statement.binds):
            borrowed |= statement.reads - statement.binds
    return borrowed


def _displayed(statement: Statement) -> Statement:
    """Jupyter shows the value of a cell's last expression."""
    tree = parse(statement.code)
    if tree and isinstance(tree.body[0], ast.Expr):
        return replace(statement, code=f"__import__('sys').displayhook(({statement.code}\n))")
    return statement


@lru_cache(maxsize=64)
def _without_figures(statement: Statement) -> Statement:
    class Eraser(ast.NodeTransformer):
        def visit_Expr(self, node: ast.Expr) -> ast.stmt:
            return ast.Pass() if re.match(r"_?graficos\.", ast.unparse(node)) else node

    if statement.kind != "other":
        return statement
    return replace(statement, code=ast.unparse(Eraser().visit(ast.parse(statement.code))))
