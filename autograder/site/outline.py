"""What each cell of an exercise notebook is to the site, and a unit's outline for the map."""

import hashlib
from enum import StrEnum
from typing import Any

from autograder.model.statements import statements_of
from autograder.model.template import (
    Cell,
    Template,
    grade_id,
    is_answer,
    is_code,
    is_marked_by_hand,
    is_test,
)


class Role(StrEnum):
    """The scripts in static/ and browser/ know these by their values."""

    PROSE = "prose"
    SETUP = "setup"
    ANSWER = "answer"  # code that tests mark
    WRITTEN = "written"  # text that a person marks
    SHOWN = "shown"  # code that a person marks, by what it shows
    TEST = "test"
    OMITTED = "omitted"  # a demonstration: it draws with matplotlib, which the browser lacks


ANSWER_ROLES = (Role.ANSWER, Role.WRITTEN, Role.SHOWN)


def roles_of(cells: list[Cell]) -> dict[str, Role]:
    """By the id of each cell of a released notebook."""
    template = _template(cells)
    return {cell["id"]: _role(cell, template) for cell in cells}


def _role(cell: Cell, template: Template) -> Role:
    if is_marked_by_hand(cell):
        return Role.SHOWN if is_code(cell) else Role.WRITTEN
    if is_answer(cell):
        return Role.ANSWER
    if is_test(cell):
        return Role.TEST
    if template.is_set_up(cell):
        return Role.SETUP
    return Role.PROSE if cell["cell_type"] == "markdown" else Role.OMITTED


def outline(folder: str, cells: list[Cell], checks: list[bytes]) -> dict[str, Any]:
    """All that static/standing.js needs to say how far a student has got.

    `checks` are the library's files for this unit. A verdict is out of date once they, the tests
    or the set-up have changed.
    """
    answers: list[dict[str, Any]] = []
    edition = hashlib.sha256(b"".join(checks))
    roles = roles_of(cells)
    template = _template(cells)
    owners = {test.grade_id: test.exercise for test in template.tests}
    titles = {item.name: item.title for item in template.items}
    for cell in cells:
        role = roles[cell["id"]]
        if role in ANSWER_ROLES:
            answers.append(_answer(cell, role, titles.get(grade_id(cell), "")))
        elif role in (Role.SETUP, Role.TEST):
            edition.update(cell["source"].encode())
        # A test that is all hidden is released with no statement.
        above = [answer for answer in answers if answer["role"] is Role.ANSWER]
        if role is Role.TEST and above and (statements := statements_of(cell["source"])):
            # One that is an exercise of its own for the grader goes with the nearest answer here.
            exercise = next((a for a in above if a["name"] == owners[grade_id(cell)]), above[-1])
            exercise["tests"].append(cell["id"])
            exercise["tested"] += sorted({name for each in statements for name in each.reads})
    return {"folder": folder, "answers": answers, "edition": edition.hexdigest()[:12]}


def _answer(cell: Cell, role: Role, title: str) -> dict[str, Any]:
    return {
        "id": cell["id"],
        "name": grade_id(cell),
        "label": f"«{title}»" if title and role is not Role.ANSWER else grade_id(cell),
        "role": role,
        "blank": "" if role is Role.WRITTEN else cell["source"],
        "tests": [],
        "tested": [],
    }


def _template(cells: list[Cell]) -> Template:
    """From the released notebook alone, so that nothing of the solutions can reach a page."""
    return Template("", {"cells": cells}, {"cells": cells})
