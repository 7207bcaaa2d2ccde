"""A judge that runs nothing, for tests of what is done with its findings.

A toy notebook is {"centrar": code, "remark": a comment in it, QUESTION: text}.
"""

import contextlib
import json
from unittest import mock

from autograder.model.findings import Findings
from autograder.model.remarks import Kind, remark
from autograder.workflows import exporting, grading
from tests.helpers.damage import QUESTION, UNIT
from tests.helpers.marking import template


class ToyJudges:
    right = "x = 1"

    def expect(self, jobs):
        pass

    def wait_until_ready(self):
        pass

    def grade(self, jobs):
        for key, job in jobs:
            yield key, self._findings({} if job.refusal else json.loads(*job.files.values()))

    def _findings(self, notebook):
        if "centrar" not in notebook:
            return Findings(
                readable=False, other_unit=notebook.get("unit", ""), notes=[remark(Kind.UNREADABLE)]
            )
        answers = dict.fromkeys((item.name for item in template(UNIT).items), "")
        answers |= {
            "centrar": notebook["centrar"] + notebook["remark"],
            QUESTION: notebook[QUESTION],
        }
        scores = {test.grade_id: 0 for test in template(UNIT).tests}
        scores["centrar-prueba"] = int(notebook["centrar"] == self.right)
        scores[QUESTION] = None if notebook[QUESTION] else 0
        return Findings(answers=answers, scores=scores)


def grade_with(judges, request):
    """Run the grading workflow, but for its export."""
    toys = {
        "open_judges": lambda *_, **__: contextlib.nullcontext(judges),
        "tests_digest": lambda *_: judges.right,
    }
    with mock.patch.object(exporting, "export_unit"), mock.patch.multiple(grading, **toys):
        return grading.grade(request)
