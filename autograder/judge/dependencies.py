"""What a test takes from the cells above it: the student's names, and the course's statements.

The judge runs those statements itself, so that nothing a student redefines changes a test's data.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from autograder.model.statements import Statement, statements_of
from autograder.model.template import (
    Cell,
    Template,
    TestCell,
    grade_id,
    is_answer,
    is_code,
    is_test,
)
from autograder.rebuild.magics import as_python

# Statements also reach each other through these, which are treated as variables.
_HIDDEN_STATE = {
    "<random state>": re.compile(r"rand|seed|shuffle|permutation|\.rvs\(|\.sample\("),
    "<files>": re.compile(r"\bopen\(|\.(save|load|read_|to_csv|genfromtxt)|\bimport\b|sys\.path"),
}


class Origin(Enum):
    ANSWER = auto()  # run by the worker, in the student's version
    GIVEN = auto()  # code that the notebook gives: run by the worker, and again by the judge
    VISIBLE_TEST = auto()
    HIDDEN_TEST = auto()


@dataclass(frozen=True)
class Line:
    """A top-level statement of the lecturer's notebook."""

    statement: Statement
    origin: Origin


@dataclass
class Dependencies:
    answers: set[str] = field(default_factory=set)  # names whose values come from the worker
    lines: list[Line] = field(default_factory=list)  # to run before the test's own


def lines_of_test(test: TestCell, hidden: bool) -> list[Line]:
    """Its visible statements or, if `hidden`, all of them."""
    visible = statements_of(as_python(test.visible))
    if not hidden:
        return [Line(statement, Origin.VISIBLE_TEST) for statement in visible]
    seen = {statement.code for statement in visible}
    return [
        Line(statement, Origin.VISIBLE_TEST if statement.code in seen else Origin.HIDDEN_TEST)
        for statement in statements_of(as_python(test.whole))
    ]


def dependencies(template: Template, test: TestCell, own: list[Line], hidden: bool) -> Dependencies:
    """Going up from the test, keep each statement that gives a value to something it needs."""
    above = list(_lines_above(template, test, hidden))
    opening = [s for source in template.opening for s in statements_of(as_python(source))]
    statements = opening + [line.statement for line in above + own]
    # Calling `np.mean(X)` does not change `np`.
    constant = {"tutor"}.union(*(s.binds for s in statements if s.kind in ("import", "def")))
    wanted = {"*"}  # what a star import binds
    functions = [
        line.statement
        for line in above + own
        if line.origin is not Origin.ANSWER and line.statement.defines_code
    ]
    for line in reversed(own):
        wanted = wanted - line.statement.binds | _reads(line.statement)
    wanted = _with_what_functions_read(wanted, functions)
    found = Dependencies(template.names[test.exercise] & template.functions.keys())
    changed_below: set[str] = set()  # by the worker, which so no longer has the earlier value
    for line, students in reversed(list(zip(above, _students_names(above, constant), strict=True))):
        statement = line.statement
        changes = statement.binds | statement.mutates - constant
        is_kept = line.origin is Origin.VISIBLE_TEST and statement.binds & template.kept_by_tests
        if is_kept or _is_left_to_the_worker(line, students, changed_below):
            taken = wanted & changes - {"*"}
            found.answers |= taken
            wanted -= taken
        elif wanted & (changes | statement.alters - constant | _hidden_state(statement)):
            found.lines.insert(0, line)
            if _always_binds(statement):
                wanted -= statement.binds - {"*"}
            wanted |= _with_what_functions_read(_reads(statement), functions)
        if line.origin in (Origin.ANSWER, Origin.GIVEN):
            changed_below |= changes
    return found


def _is_left_to_the_worker(line: Line, students: set[str], changed_below: set[str]) -> bool:
    """An answer is. So is given code that changes one, or whose input is no longer to be had."""
    statement = line.statement
    if line.origin is Origin.ANSWER:
        return statement.kind != "import"
    if line.origin is not Origin.GIVEN or statement.kind == "def":
        return False
    changed = changed_below | statement.binds | statement.mutates
    return bool(students & statement.reads & changed)


def _students_names(lines: list[Line], constant: set[str]) -> Iterator[set[str]]:
    """Before each line, the names that hold what an answer defined."""
    students: set[str] = set()
    for line in lines:
        yield students
        statement = line.statement
        if line.origin is Origin.ANSWER and statement.kind != "import":
            students = students | statement.binds | statement.mutates - constant
        elif students.isdisjoint(statement.reads & statement.binds):
            students = students - statement.binds


def _reads(statement: Statement) -> set[str]:
    return {*statement.reads, *_hidden_state(statement)}


def _hidden_state(statement: Statement) -> set[str]:
    if statement.kind == "check":
        return set()
    return {name for name, pattern in _HIDDEN_STATE.items() if pattern.search(statement.code)}


def _with_what_functions_read(wanted: set[str], functions: list[Statement]) -> set[str]:
    """A function looks its globals up when it is called, so they may be set below it."""
    while more := {n for f in functions if f.binds & wanted for n in _reads(f)} - wanted:
        wanted = wanted | more
    return wanted


def _always_binds(statement: Statement) -> bool:
    return not statement.code.startswith(("if ", "try:", "while "))


def _lines_above(template: Template, test: TestCell, hidden: bool) -> Iterator[Line]:
    """From the set-up to the test. Only a hidden check may use an earlier test's hidden code."""
    tests = {each.grade_id: each for each in template.tests}
    for cell in filter(is_code, template.source["cells"]):
        if grade_id(cell) == test.grade_id:
            return
        if is_test(cell):
            lines = lines_of_test(tests[grade_id(cell)], hidden)
        else:
            lines = [] if cell["source"] in template.opening else _lines_of_cell(template, cell)
        yield from (line for line in lines if _may_matter(line.statement))


def _lines_of_cell(template: Template, cell: Cell) -> list[Line]:
    origin = Origin.ANSWER if is_answer(cell) else Origin.GIVEN
    statements = [*template.seeding(cell), *statements_of(as_python(cell["source"]))]
    return [Line(statement, origin) for statement in statements]


def _may_matter(statement: Statement) -> bool:
    """Not a check, a drawing or an assertion, unless that one calls a method, as `s.pop()` does."""
    if statement.kind in ("check", "broken") or statement.only_shows:
        return False
    if statement.code.startswith("assert "):
        return bool(statement.alters)
    return bool(statement.binds) or "assert" not in statement.code.partition("(")[0]
