"""Match a student's cells with the course's, and undo what editing has done to them."""

import ast
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from autograder.model.definitions import defines, parse, really_defines
from autograder.model.remarks import Kind, Remark, remark
from autograder.model.template import (
    Cell,
    Template,
    grade_id,
    is_answer,
    is_code,
    is_test,
    without_links,
)
from autograder.rebuild.notebook_file import SubmittedCell


@dataclass(frozen=True, eq=False)
class Placed:
    """A submitted cell, the template cell that it is, and the last such cell up to it."""

    cell: SubmittedCell
    origin: Cell | None
    after: int  # in Template.cells
    untouched: bool

    @cached_property
    def grade_id(self) -> str:
        return grade_id(self.origin) if self.origin else ""


def place(template: Template, cells: list[SubmittedCell]) -> tuple[list[Placed], list[Remark]]:
    """The cells, and notes on what was repaired."""
    placed = matched(template, cells)
    notes = _damage(template, placed)
    return _rejoined(_retyped(template, placed, notes), notes), notes


@lru_cache(maxsize=512)  # the course's cells, for every submission
def _squeezed(source: str) -> str:
    """Without what editors and `curso empaquetar` change: spacing and links."""
    return "".join(without_links(source).split())


def matched(template: Template, cells: list[SubmittedCell]) -> list[Placed]:
    """Each cell with the course's cell that it is, by grade id, id or text."""
    ours = list(enumerate(template.cells))
    texts = [_squeezed(cell["source"]) for cell in template.cells]
    by_grade_id = {grade_id(cell): i for i, cell in ours if grade_id(cell)}
    by_id = {cell["id"]: i for i, cell in ours}
    by_text = {text: i for i, text in enumerate(texts)}
    placed, after = [], 0
    for cell in cells:
        text = _squeezed(cell.typed)
        candidates = (by_grade_id.get(cell.grade_id), *map(by_id.get, cell.ids), by_text.get(text))
        if found := [i for i in candidates if i is not None]:
            after = found[0]
            placed.append(Placed(cell, template.cells[after], after, text == texts[after]))
        else:
            placed.append(Placed(cell, None, after, False))
    return placed


def _damage(template: Template, placed: list[Placed]) -> list[Remark]:
    notes = []
    graded = [p for p in placed if p.grade_id]
    copies = Counter(p.grade_id for p in graded)
    if repeated := [name for name, count in copies.items() if count > 1]:
        notes.append(remark(Kind.CELLS_REPEATED, ", ".join(repeated)))
    if any(p.cell.grade_id != p.grade_id and copies[p.grade_id] == 1 for p in graded):
        notes.append(remark(Kind.METADATA_RESTORED))
    # The instructor may have added or changed a test since this notebook was handed out.
    tests = [p for p in graded if p.origin and is_test(p.origin)]
    tested = {test.exercise for test in template.tests if test.grade_id in copies}
    deleted = any(name in copies and name not in tested for name in template.exercises)
    if deleted or not all(p.untouched or p.cell.as_released for p in tests):
        notes.append(remark(Kind.TESTS_RESTORED))
    if any(p.origin and p.cell.is_code != is_code(p.origin) for p in graded):
        notes.append(remark(Kind.CELL_RETYPED))
    return notes


def _retyped(template: Template, placed: list[Placed], notes: list[Remark]) -> list[Placed]:
    """Code that sits in a text cell is code, unless a code cell holds that answer too."""
    code = [p.cell.source for p in placed if p.cell.is_code]
    result = []
    for p in placed:
        source, is_an_answer = p.cell.source, p.origin is not None and is_answer(p.origin)
        if p.origin and is_an_answer and not is_code(p.origin):
            if p.cell.is_code and not any(defines(source, name) for name in template.functions):
                prose = re.sub(r"(?m)^(?:#+ ?|%%\w+$)", "", source)  # or they would be headings
                p = replace(p, cell=replace(p.cell, is_code=False, source=prose))
        elif not p.cell.is_code and not p.untouched:
            source = re.sub(r"(?m)^```.*$", "", source)
            holds_values = is_an_answer and p.grade_id not in template.functions.values()
            held = (name for name in template.functions if really_defines(source, name))
            if holds_values or any(not any(really_defines(s, n) for s in code) for n in held):
                notes.append(remark(Kind.CELL_RETYPED))
                p = replace(p, cell=replace(p.cell, is_code=True, source=source))
        result.append(p)
    return result


def _rejoined(placed: list[Placed], notes: list[Remark]) -> list[Placed]:
    """Put together a function that was split in the middle."""
    result: list[Placed] = []
    for p in placed:
        last = result[-1] if result else None
        if last and last.cell.is_code and p.cell.is_code and _continues(last.cell, p.cell):
            source = f"{last.cell.source}\n{p.cell.source}"
            result[-1] = replace(last, cell=replace(last.cell, source=source), untouched=False)
            notes.append(remark(Kind.FUNCTION_REJOINED))
        else:
            result.append(p)
    return result


def _continues(first: SubmittedCell, second: SubmittedCell) -> bool:
    start = re.search(r"^([ \t]*)[^#\s]", second.source, re.MULTILINE)
    if not (start and start[1]) or parse(f"{first.source}\n{second.source}") is None:
        return False
    tree = parse(first.source)
    if tree is None:
        return True
    function = tree.body[-1] if tree.body else None
    return isinstance(function, ast.FunctionDef) and not isinstance(
        function.body[-1], ast.Return | ast.Raise
    )
