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
    cell,
    centrar_that,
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


STATEMENT = solved()["cells"][position(solved(), QUESTION) - 1]
SUMMARY = solved()["cells"][position(solved(), "progreso")]["source"]
REMARK = "Primero se calcula la media de cada columna y luego se resta a todas las filas."
LONG = "Todo se debe a la escala del precio, que es mucho mayor que las otras."


@pytest.mark.parametrize(
    ("nb", "text"),
    [
        (edited(solved(), QUESTION, cell_type="code", source=f"# {WRITTEN}"), WRITTEN),
        *(
            (edited(solved(), STATEMENT["id"], source=source), WRITTEN)
            for source in (
                f"{STATEMENT['source']}\n\n{WRITTEN}",
                f"{STATEMENT['source']} {WRITTEN}",
                STATEMENT["source"].replace(" Di también", f" {WRITTEN} Di también"),
            )
        ),
        (edited(solved(), STATEMENT["id"], source=f"{STATEMENT['source']} Escala."), "Escala."),
        (after(solved(), STATEMENT["id"], cell(WRITTEN, "raw")), WRITTEN),
        *(
            (after(solved(), place, source.format(text)), text)
            for place, text in ((QUESTION, WRITTEN), ("siguiente", WRITTEN), ("centrar", LONG))
            for source in (
                "# {}",
                "# {}\nx = np.eye(2)",
                'print("{}")',
                'respuesta = """{}"""',
                "%%markdown\n{}",
                "{}",
            )
        ),
        (edited(solved(), "progreso", source=f"# {WRITTEN}\n{SUMMARY}"), WRITTEN),
        (after(solved(), "centrar", cell("Por la escala.", "markdown")), "Por la escala."),
    ],
)
def test_a_written_answer_is_found_where_students_put_it(nb, text):
    assert attempt_at(nb).answers[QUESTION] == text


def test_ordinary_comments_and_drafts_are_not_a_written_answer():
    nb = solved(centrar=centrar_that(f"# {REMARK}", f'"""{REMARK}"""'))
    nb = after(nb, "siguiente", "# print(centrar(la_tabla), otra_cosa)\nprint('media', 3)", "x = (")
    assert attempt_at(nb).answers[QUESTION] == ""


def test_text_that_the_instructor_has_since_cut_is_not_an_answer():
    nb = after(solved(), "centrar", cell(REMARK, "markdown") | {"id": "a", "metadata": {"id": "a"}})
    for name in ("portada", "centrar-enunciado", "entrega"):
        nb["cells"][position(nb, name)]["source"] += f" {REMARK}"
    assert attempt_at(nb).answers[QUESTION] == ""
    nb["cells"][position(nb, "entrega")]["source"] += f"\n{LONG}"
    assert LONG in attempt_at(nb).answers[QUESTION]


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("foto.JPG", b"\xff\xd8\xff", "data:image/jpeg;base64,/9j/"),
        ("todo_zip/respuesta.txt", WRITTEN.encode("utf-8-sig"), WRITTEN),
        ("nueve.pdf", b"%PDF", "nueve.pdf"),
        ("nueve.ipynb", json.dumps({"cells": [cell(WRITTEN, "markdown")]}).encode(), WRITTEN),
        ("l.ipynb", json.dumps({"cells": [cell("import tutor_svd")]}).encode(), ""),
        ("tabla.txt", b"1 2", ""),
        ("curso/LEEME.md", b"Curso", ""),
    ],
)
def test_a_document_beside_a_blank_question_is_its_answer(name, content, shown):
    nb = after(solved(), "centrar", "np.loadtxt('tabla.txt')")
    found = find_attempt(template(UNIT), {NAME: json.dumps(nb).encode(), name: content})
    assert shown in found.answers[QUESTION] and bool(shown) == bool(found.answers[QUESTION])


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


def test_a_name_or_a_corrected_statement_is_not_an_answer():
    nb = edited(solved(), STATEMENT["id"], source=STATEMENT["source"].replace("e ", "es ", 2))
    nb = after(nb, "portada", cell("Nombre: Estudiante Inventada", "markdown"))
    assert attempt_at(nb).answers[QUESTION] == ""
