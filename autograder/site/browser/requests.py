"""The one function that the pages call, and what they may ask of it."""

import json
from importlib import import_module
from typing import Any

from autograder.base.errors import CourseError
from tutor_svd._engine import entry

# Imported on first use, since each page needs only one.
_MODULES = {
    "exercises": "autograder.site.browser.exercises",
    "practice": "tutor_svd.practica.page",
    "photo": "autograder.site.browser.own_photo",
    "table": "autograder.site.browser.own_table",
}


def answer(request: str) -> str:
    """Call a function such as "exercises.check". Request and reply are JSON.

    The request brings the student's history, and the reply says what has been added to it. It has
    either a `result`, or a `refusal` to show to the student.
    """
    asked = json.loads(request)
    module, function = asked["call"].split(".")
    reply: dict[str, Any]
    with entry.history_kept_by_caller(asked["history"]) as added:
        try:
            reply = {"result": getattr(import_module(_MODULES[module]), function)(*asked["with"])}
        except _refusals(module) as refusal:
            reply = {"refusal": str(refusal)}
    return json.dumps({**reply, "history": added})


def prepare(module: str) -> None:
    """Import what a page will need, while the student is still reading it."""
    import_module(_MODULES[module])


def _refusals(module: str) -> type[Exception]:
    if module == "practice":
        from tutor_svd.practica.problem import RequestError

        return RequestError
    return CourseError
