"""The body of each kind of page. Only course/ is read, so no solution can get in."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from autograder.build.lesson import QUESTIONS_CELL
from autograder.build.quiz import question_html
from autograder.model.questions import Question
from autograder.model.template import (
    SETUP_TAG,
    Cell,
    grade_id,
    has_tag,
    is_answer,
    is_code,
    is_test,
)
from autograder.site import vendor
from autograder.site.rendering import Renderer

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)
_TEMPLATES.globals.update(import_map={"imports": vendor.IMPORT_MAP}, python=vendor.PYTHON)
_ATTACHMENT = re.compile(r"attachment:([^\s)\"']+)")


def reading(cells: list[Cell], questions: list[Question], renderer: Renderer) -> str:
    """A lesson, or any other notebook that is there to be read."""
    parts = []
    for cell in cells:
        if cell["id"] == QUESTIONS_CELL and is_code(cell):
            parts += [question_html(q, renderer.markdown, n) for n, q in enumerate(questions, 1)]
        elif is_code(cell):
            code = "" if cell["id"] in renderer.sliders else renderer.code(cell["source"])
            parts.append(f'<div class="cell">{code}{renderer.outputs(cell)}</div>')
        elif cell["cell_type"] == "markdown":
            parts.append(renderer.markdown(_with_attachments(cell)))
    return "\n".join(parts)


def exercises(unit: str, notebook: dict[str, Any], renderer: Renderer) -> str:
    """Demonstrations are left out: they draw with matplotlib, which the browser lacks."""
    roles = {cell["id"]: _role(cell) for cell in notebook["cells"]}
    contents: dict[str, Callable[[Cell], str]] = {
        "prose": lambda cell: renderer.markdown(_with_attachments(cell)),
        "setup": lambda cell: renderer.code(cell["source"]),
    }
    blocks = [
        (cell["id"], role, contents.get(role, grade_id)(cell))
        for cell, role in zip(notebook["cells"], roles.values(), strict=True)
    ]
    data = {"unit": unit, "notebook": notebook, "roles": roles, "sections": renderer.links.sections}
    return _TEMPLATES.get_template("exercises.html").render(blocks=blocks, data=data)


def practice(units: list[str], renderer: Renderer) -> str:
    data = {"units": units, "sections": renderer.links.sections}
    return _TEMPLATES.get_template("practice.html").render(data=data)


def _role(cell: Cell) -> str:
    if is_answer(cell):
        return "answer" if is_code(cell) else "written"
    if is_test(cell):
        return "test"
    if has_tag(cell, SETUP_TAG):
        return "setup"
    return "prose" if cell["cell_type"] == "markdown" else "omitted"


def _with_attachments(cell: Cell) -> str:
    pasted = {
        name: f"data:{kind};base64,{''.join(content).strip()}"
        for name, bundle in cell.get("attachments", {}).items()
        for kind, content in bundle.items()
    }
    return _ATTACHMENT.sub(lambda match: pasted.get(match[1], match[0]), cell["source"])
