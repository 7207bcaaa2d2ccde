"""Invented submissions, for the tests and the benchmark."""

import ast
import copy
import json
import random
import sys
from functools import cache
from pathlib import Path

from autograder.judge.libraries import imported_by
from autograder.model.template import grade_id, is_answer, is_code
from tests.answers.registry import answers_of
from tests.helpers.marking import reference_source, template

WRITTEN = "Respuesta inventada: lo que importa es $\\sigma_1$, no el signo. ¿Verdad, señora ñ?"


def notebook(unit, answers):
    """The released notebook with these sources in its answer cells."""
    filled = copy.deepcopy(template(unit).released)
    for cell in filled["cells"]:
        cell["source"] = answers.get(grade_id(cell), cell["source"])
    return filled


def references(unit):
    return {name: reference_source(unit, name) for name in template(unit).exercises}


def question(unit):
    return next(grade_id(c) for c in template(unit).cells if is_answer(c) and not is_code(c))


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()
    path.write_bytes(text)
    return path


@cache
def source_of(answer):
    """A stored answer as a student would type it, with the imports and helpers that it uses."""
    module = Path(sys.modules[answer.__module__].__file__).read_text(encoding="utf-8")
    statements = ast.parse(module).body
    function = next(s for s in statements if getattr(s, "name", "") == answer.__name__)
    needed, pending = [], [function]
    while pending:
        statement = pending.pop()
        needed.append(statement)
        statement.decorator_list = []
        used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)} - {"np"}
        pending += [s for s in statements if used & _bound(s) and s not in needed + pending]
    function.name = answer.exercise
    return "\n\n".join(ast.unparse(s) for s in statements if s in needed)


def _bound(statement):
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    if isinstance(statement, ast.Assign):
        return {n.id for t in statement.targets for n in ast.walk(t) if isinstance(n, ast.Name)}
    return {getattr(statement, "name", "")}


def invented_student(unit, number, numpy_only=False):
    """Mostly right answers, some wrong and some blank; no two students alike."""
    rng = random.Random(f"{unit} {number}")
    skill = rng.uniform(0.45, 1.0)
    answers = {}
    for name, reference in references(unit).items():
        is_right = rng.random() < skill
        sources = [
            source_of(a) for a in answers_of(unit) if (a.exercise, a.is_right) == (name, is_right)
        ]
        sources = [source for source in sources if not (numpy_only and imported_by(source))]
        if is_right or rng.random() < 0.8:
            source = rng.choice([reference, *sources] if is_right else sources)
            lines = [line for line in source.splitlines() if " SOLUTION" not in line]
            answers[name] = "\n".join([*lines, f"    # Entrega inventada {number}"])
    if rng.random() < 0.7:
        answers[question(unit)] = WRITTEN
    return notebook(unit, answers)


def write_class(unit, students, folder, numpy_only=False):
    for number in range(1, students + 1):
        path = folder / f"inventada-{number:03}" / f"{unit}-ejercicios.ipynb"
        save(path, invented_student(unit, number, numpy_only))
