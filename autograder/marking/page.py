"""The marking page as one file, and each answer as HTML for it."""

import base64
import json
import re
import secrets
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from autograder.base.markup import PHOTO
from autograder.base.pages import templates_of
from autograder.marking.answer_view import AnswerView
from autograder.model.final_marks import spanish_number

_TEMPLATES = templates_of(
    __package__,
    number=spanish_number,
    without_photos=lambda text: PHOTO.sub("foto", text),
    count_photos=lambda text: len(PHOTO.findall(text)),
    as_json=lambda choice: json.dumps(asdict(choice)),
)


def page_html(start: dict[str, Any]) -> str:
    """The whole page. `start` is the `Start` of scripts/types.js."""
    page = _TEMPLATES.get_template("page.html")
    return page.render(start=start, modules=_modules(), nonce=secrets.token_urlsafe())


def answer_html(view: AnswerView) -> str:
    return _TEMPLATES.get_template("answer.html").render(vars(view))


@cache
def _modules() -> dict[str, str]:
    """An import map that holds the scripts themselves: a page opened from disk can load no file."""
    modules = {}
    for path in sorted(Path(__file__).with_name("scripts").glob("*.js")):
        source = re.sub(rb'from "\./', b'from "', path.read_bytes())
        modules[path.name] = f"data:text/javascript;base64,{base64.b64encode(source).decode()}"
    return modules
