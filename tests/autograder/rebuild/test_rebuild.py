"""Whatever happens to cell order and metadata, an answer that is there is found."""

import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.model.remarks import Kind, remark
from autograder.model.template import Template
from autograder.rebuild import NotThisUnit, Unreadable, find_attempt
from tests.helpers.classroom import notebook, references
from tests.helpers.damage import (
    NAME,
    QUESTION,
    UNIT,
    after,
    edited,
    position,
    solved,
    stripped,
    without,
)
from tests.helpers.marking import UNITS, template

WRITTEN = "Mi explicación, con σ₁ y una ñ."
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["nbgrader", "grade_id", "id", "source", "cell_type", "attachments"]),
            inner,
        )
    ),
    max_leaves=6,
)
SEEDED = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def attempt_at(nb):
    return find_attempt(template(UNIT), {NAME: json.dumps(nb).encode()})


@st.composite
def mangled(draw, original):
    rng = draw(st.randoms(use_true_random=True))
    junk = draw(st.lists(JUNK, min_size=1, max_size=3))
    cells = original["cells"] + rng.sample(original["cells"], 3)
    cells += rng.sample(template(UNIT).cells, 8)  # stubs and statements, pasted again
    cells = [dict(each) for each in cells]
    for each in cells:
        for key in ("metadata", "id"):
            match rng.choice(["keep", "drop", "junk"]):
                case "drop":
                    del each[key]
                case "junk":
                    each[key] = rng.choice(junk)
    rng.shuffle(cells)
    return original | {"cells": cells}


@SEEDED
@given(mangled(solved(**{QUESTION: WRITTEN})))
def test_every_answer_is_found(nb):
    expected = attempt_at(solved(**{QUESTION: WRITTEN})).answers
    attempt = attempt_at(nb)
    assert attempt.answers == expected and all(expected.values())
    assert all(expected[name] in attempt.script.cells for name in template(UNIT).exercises)


@SEEDED
@given(mangled(notebook(UNIT, {})))
def test_no_answer_is_invented(nb):
    assert not any(attempt_at(nb).answers.values())


@SEEDED
@given(st.lists(JUNK, max_size=5))
def test_any_json_is_read_or_refused_by_name(junk):
    assert attempt_at({"cells": junk + solved()["cells"], "metadata": junk}).answers["centrar"]
    with contextlib.suppress(Unreadable):
        attempt_at({"cells": junk})


def test_an_exercise_that_the_notebook_never_had_is_noted():
    nb = without(without(solved(), "centrar"), "centrar-prueba")
    assert attempt_at(nb).notes == [remark(Kind.EXERCISE_MISSING, "centrar")]


def test_tests_added_or_changed_by_the_instructor_are_not_the_students_edits():
    source, released = (
        copy.deepcopy(nb) for nb in (template(UNIT).source, template(UNIT).released)
    )
    for nb in (source, released):
        added = copy.deepcopy(nb["cells"][position(nb, "centrar-prueba")]) | {"id": "otra"}
        added["metadata"]["nbgrader"]["grade_id"] = "otra"
        edited(after(nb, "centrar-prueba", added), "proyectar-prueba", source="assert proyectar")
    files = {NAME: json.dumps(solved()).encode()}
    assert find_attempt(Template(UNIT, source, released), files).notes == []


@pytest.mark.parametrize("damage", [dict, stripped, lambda nb: without(nb, "preparacion")])
@pytest.mark.parametrize("unit", [unit for unit in UNITS if unit != UNIT])
def test_another_units_notebook_is_recognised(unit, damage):
    with pytest.raises(NotThisUnit) as refusal:
        attempt_at(damage(notebook(unit, references(unit))))
    assert refusal.value.unit == unit[:2]


def test_a_slip_in_the_set_up_does_not_make_it_another_units():
    assert attempt_at(edited(solved(), "preparacion", source='Tutor("03")')).answers["centrar"]
