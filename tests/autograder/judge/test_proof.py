"""A unit is proved with the real judge before it is handed out."""

import copy

import pytest

from autograder.judge.proof import Problem, prove_unit
from autograder.model.template import Template
from tests.helpers.damage import UNIT, WRONG_CENTRAR, edited
from tests.helpers.marking import COURSE, template

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("cell", "source", "problems"),
    [
        ("portada", "# Otra portada", []),
        ("centrar", WRONG_CENTRAR, [Problem.SOLUTION_LOSES]),
        ("centrar-prueba", "assert callable(centrar)", [Problem.BLANK_EARNS]),
    ],
)
def test_anything_but_full_marks_and_zero_is_a_flaw(cell, source, problems):
    changed = edited(copy.deepcopy(template(UNIT).source), cell, source=source)
    flaws = prove_unit(COURSE, Template(UNIT, changed, template(UNIT).released))
    assert [flaw.problem for flaw in flaws] == problems
    assert all("«centrar-prueba»" in flaw.sentence() for flaw in flaws)
