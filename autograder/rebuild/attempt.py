"""Find a student's answers in one notebook, with their helpers and what else they wrote."""

import re
from dataclasses import dataclass, field

from autograder.model.remarks import Kind, Remark, remark
from autograder.model.template import (
    TASK_TAG,
    Template,
    TestCell,
    grade_id,
    has_tag,
    is_code,
    is_marked_by_hand,
)
from autograder.rebuild.magics import system_commands, written_file
from autograder.rebuild.notebook_file import SubmittedCell
from autograder.rebuild.placing import Placed, place
from autograder.rebuild.script import Script, script_of
from autograder.rebuild.writing import Reader, added_text

# How the tutor has always said it. Students' saved notebooks hold it, so it is a stored format.
_SOLVED = re.compile(r"^✔ (\w+)(?: \((.+)\))?: resuelto", re.MULTILINE)


@dataclass
class Attempt:
    script: Script
    answers: dict[str, str] = field(default_factory=dict)  # by item; empty if not attempted
    helpers: dict[str, str] = field(default_factory=dict)  # by item
    pictures: dict[str, list[str]] = field(default_factory=dict)  # by item, as they were saved
    printed: dict[str, str] = field(default_factory=dict)  # by item, as it was saved
    passed: set[str] = field(default_factory=set)  # test cells that its saved outputs show passing
    rest: str = ""  # Markdown: all else that they wrote, code too
    unread: list[str] = field(default_factory=list)  # Markdown: writing outside the answers' cells
    attachments: list[str] = field(default_factory=list)  # files that cannot be shown whole
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)


def rebuild(template: Template, cells: list[SubmittedCell], files: dict[str, bytes]) -> Attempt:
    placed, notes = place(template, cells)
    shown = _hand_marked_code(template, placed)
    attempt = Attempt(script_of(template, placed, shown, files), notes=notes)
    reader = Reader(template, [p.cell.source for p in placed if p.cell.is_code])
    writing = {p: reader.in_cell(p) for p in placed}
    used: set[Placed] = set()
    for item in template.items:
        if item.written and not item.code:
            texts = _written_answer(template, item.name, writing)
            texts |= _work_for_a_task(template, item.name, writing)
            used.update(p for p in texts if not p.cell.is_code)
        else:
            if item.written:
                found = [p for p, name in shown.items() if name == item.name and not p.untouched]
                attempt.pictures[item.name] = [uri for p in found for uri in p.cell.saved.pictures]
                attempt.printed[item.name] = "\n".join(p.cell.saved.printed for p in found).strip()
            else:
                found = _exercise_cells(template, item.name, placed, attempt)
            texts = {p: p.cell.source.strip("\n") for p in found}
            attempt.helpers[item.name] = _helpers(template, attempt.script, found, item.name)
            used.update(found)
        attempt.answers[item.name] = "\n\n".join(dict.fromkeys(texts.values()))
        its_cells = {item.name, *template.graded_cells(item)}
        if not texts and not any(p.grade_id in its_cells for p in placed):
            notes.append(remark(Kind.EXERCISE_MISSING, item.name))
    attempt.passed = _seen_passing(template.tests, placed)
    rest = (_as_markdown(p, writing[p]) for p in placed if p not in used)
    attempt.rest = "\n\n".join(filter(None, rest))
    marked_by_hand = {item.name for item in template.items if item.written}
    attempt.unread = [
        text
        for p, text in writing.items()
        if text and not (p in used and p.grade_id in marked_by_hand)
    ]
    commands = [c for p in placed if p.cell.is_code for c in system_commands(p.cell.source)]
    notes += [remark(Kind.COMMAND_SKIPPED, command[:60]) for command in commands[:1]]
    attempt.notes = list(dict.fromkeys(notes))
    return attempt


def _written_answer(template: Template, item: str, writing: dict[Placed, str]) -> dict[Placed, str]:
    """The text in its own cell and, if there is some, in its statement and the cells next to it."""
    at = next(i for i, cell in enumerate(template.cells) if grade_id(cell) == item)
    texts = {
        p: added_text(p) if p.grade_id == item and not p.cell.is_code else text
        for p, text in writing.items()
        if p.after in (at - 1, at) and p.grade_id in ("", item)
    }
    texts = {p: text for p, text in texts.items() if text}
    return texts if any(p.grade_id == item for p in texts) else {}


def _work_for_a_task(
    template: Template, item: str, writing: dict[Placed, str]
) -> dict[Placed, str]:
    """An nbgrader task is done in any cell: those down to the next task or, failing that, all."""
    tasks = [at for at, cell in enumerate(template.cells) if has_tag(cell, TASK_TAG)]
    start = next((at for at in tasks if grade_id(template.cells[at]) == item), None)
    if start is None:
        return {}
    end = next((at - 1 for at in tasks if at > start), len(template.cells))
    work = {p: text for p in writing if (text := _as_markdown(p, writing[p]))}
    return {p: text for p, text in work.items() if start - 1 <= p.after < end} or work


def _hand_marked_code(template: Template, placed: list[Placed]) -> dict[Placed, str]:
    """Each such item's own cell, and the code cells added just above or below it."""
    items = {}
    for at, cell in enumerate(template.cells):
        if is_marked_by_hand(cell) and is_code(cell):
            name = grade_id(cell)
            for p in placed:
                is_added = p.origin is None and p.after in (at - 1, at) and p not in items
                if p.cell.is_code and (p.grade_id == name or is_added):
                    items[p] = name
    return {p: items[p] for p in placed if p in items}


def _exercise_cells(
    template: Template, exercise: str, placed: list[Placed], attempt: Attempt
) -> list[Placed]:
    """Where each of its names was last defined, before its first check and in all."""
    script = attempt.script
    own = [p for p in placed if p.grade_id == exercise and p.cell.is_code and not p.untouched]
    checked = script.checks.get(exercise, [0])[0]
    found: set[Placed] = set()
    for name in template.names[exercise]:
        cells = [(i, script.origin(i)) for i in script.definitions([name])]
        cells = [(i, p) for i, p in cells if script.steps[i].is_students and not p.untouched]
        # Another exercise may use the same name for an answer of its own.
        cells = [(i, p) for i, p in cells if name not in _asked_elsewhere(template, exercise, p)]
        if name in template.functions:  # rather than a later result with its name
            cells = [(i, p) for i, p in cells if _defines_function(script, i, name)] or cells
        elif any(p in own for _, p in cells):  # a variable's name is easily used again
            cells = [(i, p) for i, p in cells if p in own]
        found.update([p for i, p in cells if i < checked][-1:], [p for _, p in cells][-1:])
    if found and found.isdisjoint(own):
        attempt.notes.append(remark(Kind.ANSWER_FOUND_BY_NAME, exercise))
    return [p for p in placed if p in found] or own


def _asked_elsewhere(template: Template, exercise: str, placed: Placed) -> set[str]:
    is_anothers = placed.grade_id != exercise and exercise not in template.tests_on_their_own
    return template.names.get(placed.grade_id, set()) if is_anothers else set()


def _defines_function(script: Script, index: int, name: str) -> bool:
    statement = script.steps[index].statement
    return statement.kind in ("constant", "import") or f"def {name}" in statement.code


def _helpers(template: Template, script: Script, cells: list[Placed], item: str) -> str:
    own = [step.statement for i, step in enumerate(script.steps) if script.origin(i) in cells]
    others = [name for name, exercise in template.functions.items() if exercise != item]
    roots = template.names.get(item) or {name for statement in own for name in statement.reads}
    indices = script.writers(script.needs(roots, ignoring=others))
    modules = {name: data.decode("utf-8", "replace") for name, data in script.files.items()}
    modules.update(filter(None, (written_file(p.cell.source) for p in script.placed)))
    texts = []
    for index in indices:
        step = script.steps[index]
        code = step.statement.code
        if step.statement.kind == "import":
            file = f"{code.split()[1]}.py"
            texts.append(f"# {file}\n{modules[file].strip()}" if file in modules else "")
        elif (
            step.is_students
            and script.origin(index) not in cells
            and not script.origin(index).untouched
            and not step.statement.binds & template.names.get(item, set())
        ):
            texts.append(code)
    return "\n\n".join(dict.fromkeys(filter(None, texts))) if cells else ""


def _seen_passing(tests: list[TestCell], placed: list[Placed]) -> set[str]:
    shown = (text for p in placed for output in p.cell.saved.outputs for text in output.texts)
    solved = {found for text in shown for found in _SOLVED.findall(text)}
    passed = {
        test.grade_id
        for test in tests
        for name, part in solved
        if name == test.exercise and part in test.visible
    }
    # Plain assertions pass in silence.
    intact = [p for p in placed if p.untouched or p.cell.as_released]
    silent = [p for p in intact if p.cell.saved.ran and not p.cell.saved.error]
    plain = {
        test.grade_id for test in tests if "assert" in test.visible and "tutor" not in test.visible
    }
    return passed | plain.intersection(p.grade_id for p in silent)


def _as_markdown(placed: Placed, writing: str) -> str:
    cell = placed.cell
    if not cell.is_code:
        return writing
    if placed.untouched or cell.as_released or cell.as_given or not cell.source.strip():
        return ""
    source = cell.source.strip("\n")
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", source)), default=0))
    pictures = [f"![]({picture})" for picture in cell.saved.pictures]
    return "\n\n".join([f"{fence}python\n{source}\n{fence}", *pictures])
