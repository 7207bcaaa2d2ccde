"""A first look at the grader, with a class that is made up on the spot."""

import json
import random
import re
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.files import write_atomically
from autograder.cli.app import command
from autograder.cli.commands.grading import grade_and_show
from autograder.cli.isolation import Isolation, NoIsolation, chosen_isolation
from autograder.model.course import exercises_name
from autograder.model.template import Template, grade_id, is_answer, is_code
from autograder.workflows.grading_request import GradingRequest, course_and_unit

_AULA = Path("aula-demo")  # not an option, so that nobody invented joins a real class
_STUDENTS = 12
# Usual mistakes in unit 04, as edits of its solutions.
_SLIPS = [
    ("X - media, media", "media, X - media"),
    ("X.mean(axis=0)", "X.mean()"),
    ("(X - media) @", "X @"),
    ("componentes + media", "componentes"),
    ("svd(X - media", "svd(X"),
    ("Vt[:k]", "Vt[:, :k]"),
    ("(len(X) - 1)", "len(X)"),
    ("compute_uv=False) ** 2", "compute_uv=False)"),
]
_WRITTEN = [
    "El precio domina por sus unidades: el primer componente es casi $(1, 0, 0)$. Al barajar "
    "saldría lo mismo, porque cada columna conserva su varianza. Yo estandarizaría antes.",
    "Sale tan alto porque el precio tiene números mucho mayores. Habría que estandarizar.",
    "Las tres variables están muy correlacionadas, así que basta con un componente.",
]


@command
def demo(aislamiento: Isolation = "", sin_aislamiento: NoIsolation = False) -> None:
    """Inventa una clase de doce y la califica en ./aula-demo."""
    aula = Aula(_AULA)
    course, unit = course_and_unit(aula, "04")
    template = Template.read(unit, course.solution(unit), course.assignment(unit))
    for number in range(1, _STUDENTS + 1):
        path = _AULA / "entregas" / f"inventada-{number:03}" / exercises_name(unit)
        write_atomically(path, _invented_notebook(template, random.Random(number)))
    isolation = chosen_isolation(aislamiento, sin_aislamiento)
    grade_and_show(GradingRequest(course, unit, _AULA / "entregas", aula, isolation=isolation))
    print(f"Para seguir con esta clase inventada: curso revisar --aula {_AULA}")


def _invented_notebook(template: Template, chance: random.Random) -> str:
    """Mostly right answers, some wrong and some blank."""
    skill = chance.uniform(0.4, 1)
    answers = {}
    for cell in filter(is_answer, template.source["cells"]):
        answer = re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", cell["source"])
        slips = [slip for slip in _SLIPS if slip[0] in answer]
        if not is_code(cell):
            answer = chance.choice(_WRITTEN)
        elif slips and chance.random() > skill:
            answer = answer.replace(*chance.choice(slips))
        if chance.random() < skill + 0.3:
            answers[grade_id(cell)] = answer
    cells = [c | {"source": answers.get(grade_id(c), c["source"])} for c in template.cells]
    return json.dumps(template.released | {"cells": cells}, indent=1)
