"""The page as one file, and each answer as HTML for it."""

import base64
import json
import re
import secrets
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from autograder.aula.unit_marks import StudentWork
from autograder.base.markup import PHOTO
from autograder.base.pages import templates_of
from autograder.model.choice import Choice
from autograder.model.final_marks import spanish_number
from autograder.model.marking_questions import MarkingQuestion
from autograder.model.template import Template

_TEMPLATES = templates_of(
    __package__, number=spanish_number, without_photos=lambda text: PHOTO.sub("foto", text)
)


def page_html(start: dict[str, Any]) -> str:
    """`start` is the `Start` of scripts/types.js."""
    page = _TEMPLATES.get_template("page.html")
    return page.render(start=start, modules=_modules(), nonce=secrets.token_urlsafe())


def answer_html(template: Template, paper: StudentWork, question: MarkingQuestion) -> str:
    item, findings = question.item, paper.findings
    titles = {other.name: other.title or other.name for other in template.items}
    return _TEMPLATES.get_template("answer.html").render(
        item=item,
        prose=not item.is_code,
        findings=findings,
        notes=paper.notes,
        cells=template.graded_cells(item),
        carried=[titles.get(name, name) for name in findings.carried.get(item.name, [])],
        earlier=[
            (text, mark, json.dumps(asdict(Choice.of(replace(mark, extra=0), question))))
            for text, mark in paper.answers[item.name].earlier
        ],
    )


@cache
def _modules() -> dict[str, str]:
    """An import map that holds the scripts themselves: a page opened from disk can load no file."""
    modules = {}
    for path in sorted(Path(__file__).with_name("scripts").glob("*.js")):
        source = re.sub(rb'from "\./', b'from "', path.read_bytes())
        modules[path.name] = f"data:text/javascript;base64,{base64.b64encode(source).decode()}"
    return modules
