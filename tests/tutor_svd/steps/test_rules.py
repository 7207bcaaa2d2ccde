"""Each rule finds its mistake among others, at its line, and finds none in a right answer.

In messy_answers.txt, a comment gives the rules that must point at its line.
"""

import re
from pathlib import Path

import pytest

from tests.answers.registry import answers_of
from tests.helpers.cells import run_cell, said_of
from tests.helpers.marking import UNITS
from tutor_svd import errores
from tutor_svd._engine.door import LocalDoor, notebook_undisturbed
from tutor_svd._engine.inspection import scene_of, sightings
from tutor_svd._engine.judging import ROUNDS, VISIBLE_SEED, attempt, cases_for
from tutor_svd._engine.steps.answer_copy import AnswerCopy
from tutor_svd._engine.steps.rules import Rule
from tutor_svd._engine.steps.trace import Tracer
from tutor_svd.unidades import ejercicios

EXERCISES = {exercise.nombre: exercise for unit in UNITS for exercise in ejercicios(unit)}
RULES = {name for exercise in EXERCISES.values() for name in exercise.rules}
MESSY = (Path(__file__).parent / "messy_answers.txt").read_text(encoding="utf-8").split("\n\n")


def marked(cell):
    comments = enumerate((line.partition("  # ")[2] for line in cell.splitlines()), 1)
    return {(rule, number) for number, comment in comments for rule in comment.split()}


@notebook_undisturbed()
def seen(exercise, answer, every=1):
    """The rules and lines found on one case of each kind."""
    cases, found = cases_for(exercise, VISIBLE_SEED), set()
    for position in range(0, len(cases) // ROUNDS, every):
        fault = attempt(exercise, LocalDoor(answer), cases[position]).fault
        code = AnswerCopy.of(answer)
        for sighting in sightings(exercise, scene_of(exercise, Tracer(code), position, fault)):
            found |= {(sighting.rule.name, code.number(n)) for n in sighting.lines or [1]}
    return found


def test_every_rule_has_an_example():
    assert {rule for cell in MESSY for rule, _ in marked(cell)} == RULES


@pytest.mark.parametrize("cell", MESSY, ids=lambda cell: min(marked(cell))[0])
def test_a_rule_points_at_its_line(cell):
    name = re.findall(r"^def (\w+)", cell, re.M)[-1]
    assert marked(cell) <= seen(EXERCISES[name], run_cell(cell)[name])


@pytest.mark.slow
@pytest.mark.parametrize("unit", UNITS)
def test_no_rule_speaks_of_a_right_answer(unit):
    for answer in (answer for answer in answers_of(unit) if answer.is_right):
        assert not seen(EXERCISES[answer.exercise], answer, every=3), answer.__name__


def test_some_exercise_uses_each_rule_of_the_catalogue():
    assert {rule.name for rule in vars(errores).values() if isinstance(rule, Rule)} <= RULES


@pytest.mark.parametrize(
    ("cell", "innocent"),
    [
        (
            "def ajustar_pca(X, k):\n    N = (X - X.mean(0)) / np.std(X)\n"
            "    _, s, Vt = np.linalg.svd(N)\n    return X.mean(0), Vt[:k], s[:k] ** 2",
            "eje",
        ),
        (
            "def error_cuadratico_medio(X, Z, W):\n    total = 0.0\n    for x, z in zip(X, Z):\n"
            "        total += (z - x @ W) ** 2\n    return total / len(X)",
            "antes de elevar",
        ),
    ],
)
def test_a_slip_that_the_code_does_not_make_is_not_named(cell, innocent):
    name = re.findall(r"^def (\w+)", cell)[0]
    unit = next(unit for unit in UNITS if EXERCISES[name] in ejercicios(unit))
    said = said_of(unit, name, cell)
    assert "todavía falla" in said and innocent not in said
