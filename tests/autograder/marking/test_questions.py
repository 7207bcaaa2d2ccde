"""Rubrics, the marks that they add up to, and the order of the answers."""

from copy import deepcopy
from dataclasses import replace

import pytest

from autograder.aula.unit_marks import StudentWork
from autograder.marking.alike import alike_order
from autograder.marking.answer_view import lecturers_view
from autograder.marking.changes import parse_change
from autograder.marking.page import answer_html
from autograder.model.choice import Choice
from autograder.model.findings import Findings
from autograder.model.hand_mark import Answer, HandMark
from autograder.model.marking_questions import questions
from autograder.model.rubric import Criterion, split_rubric
from autograder.model.students import Student
from autograder.model.template import Template
from autograder.model.unit_results import DealtTask, Failure
from tests.helpers.damage import QUESTION, UNIT
from tests.helpers.marking import UNITS, template

ASKED = replace(
    questions(template(UNIT), {})[QUESTION],
    authored=[Criterion("Uno", 0.4), Criterion("Dos", 0.6)],
)


@pytest.mark.parametrize("unit", UNITS)
def test_every_rubric_adds_up_to_its_question(unit):
    written = [q for q in questions(template(unit), {}).values() if q.item.written]
    assert written
    for question in written:
        assert sum(question.rubric.values()) == pytest.approx(question.item.points)
        assert question.statement and question.model and "Rúbrica" not in question.model


@pytest.mark.parametrize(
    "lines",
    [
        "**Rúbrica.**\n- 0.4: dice esto y aquello.\n- 0.6: σ₁ manda",
        "### Rubrica\n\n* **0,4**: dice esto\n  y aquello.\n* **0,6 puntos:** σ₁ manda\n",
        "# Rúbrica:\n# 1. .4: dice esto\n#    y aquello.\n# 2. 0.6 ptos.: σ₁ manda",
    ],
)
def test_a_rubric_is_read_as_authors_type_it(lines):
    model, rubric = split_rubric(f"Modelo.\n- 1997: un año.\n\n{lines}")
    assert model == "Modelo.\n- 1997: un año."
    assert rubric == [Criterion("Dice esto y aquello.", 0.4), Criterion("σ₁ manda", 0.6)]


def test_a_line_is_split_only_if_its_parts_add_up():
    _, rubric = split_rubric("Rúbrica\n- 0.5: dice A (0.3) y B (0.2).\n- 0.5: da (3) y (700).")
    assert rubric == [
        Criterion("Dice A", 0.3),
        Criterion("… y B", 0.2),
        Criterion("Da (3) y (700).", 0.5),
    ]


def test_a_rubric_in_prose_stays_with_the_model_answer():
    text = "Modelo.\n\n**Rúbrica.** Medio punto por cada idea."
    assert split_rubric(text) == (text, [])


@pytest.mark.parametrize(
    ("criteria", "ticks", "typed"),
    [
        ([("Dos", 0.6), ("Uno", 0.4)], ["Uno"], None),
        ([("Uno, mejor dicho", 0.4), ("Dos", 0.6)], ["Uno, mejor dicho"], None),
        ([("Uno", 0.2), ("Dos", 0.6), ("Tres", 0.2)], ["Uno"], 0.4),
        ([("Otro", 0.5), ("Dos", 0.5)], ["Otro"], 0.4),
        ([("Otro", 1)], None, 0.4),
    ],
)
def test_a_mark_keeps_its_points_when_the_author_edits_the_criteria(criteria, ticks, typed):
    edited = replace(ASKED, authored=[Criterion(*criterion) for criterion in criteria])
    choice = Choice.of(Choice(["Uno"]).mark(ASKED), edited)
    assert (choice.ticks, choice.typed, choice.mark(edited).points) == (ticks, typed, 0.4)


def test_a_sum_stays_between_zero_and_the_question():
    odd = replace(ASKED, authored=[Criterion("A", 0.8), Criterion("B", 0.8), Criterion("C", -0.2)])
    assert [Choice(ticks).mark(odd).points for ticks in (["A", "B"], ["C"], None)] == [1, 0, None]


def test_a_mark_from_nbgrader_shows_as_typed():
    choice = Choice.of(HandMark(0.75, "Bien.", extra=0.5), ASKED)
    assert choice == Choice(typed=0.75, extra=0.5, own="Bien.")


@pytest.mark.parametrize(
    "sent",
    [{"typed": float("nan")}, {"typed": -1}, {"typed": "uno"}, {"own": 3}, {"own": "\ud83d"}],
)
def test_a_damaged_choice_is_refused(sent):
    change = {"kind": "mark", "student": "ana", "item": QUESTION, "version": "1", "seen": []}
    change |= {"unit": UNIT, "by": "Olga", "at": 1, "since": 1}
    assert parse_change(change | {"after": {"typed": 1}}).after == Choice(typed=1)
    with pytest.raises(ValueError):
        parse_change(change | {"after": sent})


def test_alike_answers_are_neighbours():
    texts = [
        "Hay que estandarizar las columnas",
        "No lo sé",
        "El precio domina la varianza",
        "Yo estandarizaría cada columna",
        "",
        "La varianza del PRECIO es enorme y domina",
        "no lo se",
    ]
    order = alike_order(texts)
    assert sorted(order) == list(range(len(texts)))
    assert [abs(order.index(a) - order.index(b)) for a, b in ((0, 3), (2, 5), (1, 6))] == [1, 1, 1]
    assert sorted(alike_order(["", "", "?"])) == [0, 1, 2]


def test_code_marked_by_hand_shows_its_plot_and_has_its_rubric():
    adapted = Template(UNIT, deepcopy(template(UNIT).source), deepcopy(template(UNIT).released))
    solution = (
        "### BEGIN SOLUTION\nplt.plot(s)\n# Rúbrica\n# - 1: rotula los ejes\n### END SOLUTION"
    )
    for cell in (*adapted.source["cells"], *adapted.cells):
        if cell["id"] == QUESTION:
            cell.update(cell_type="code", source=solution)
    question = questions(adapted, {})[QUESTION]
    assert question.rubric == {"Rotula los ejes": 1} and "plt.plot(s)" in question.model

    plot = "data:image/png;base64,iVBORw0KGgo="
    found = Findings(answers={QUESTION: "# a<b\nplt.bar(s)"}, pictures={QUESTION: [plot]})
    work = StudentWork(
        Student("ana"), "1", found, [], {QUESTION: Answer("", None, HandMark(), None, [])}
    )
    html = answer_html(lecturers_view(adapted, work, question))
    assert "<pre># a&lt;b\nplt.bar(s)</pre>" in html and f'<img src="{plot}"' in html


def test_an_exams_answer_shows_its_own_task_and_each_failure_once():
    unit = template(UNIT)
    question = questions(unit, {})["ajustar_pca"]
    cells = unit.graded_cells(question.item)
    found = Findings(
        answers={"ajustar_pca": "pass"},
        failures=dict.fromkeys(cells, Failure("Falla con X = [[1]]")),
        tasks={"ajustar_pca": DealtTask("por filas", "Centra **cada fila**.", "return X - m")},
    )
    answers = {"ajustar_pca": Answer("", 0, HandMark(), 0, [])}
    work = StudentWork(Student("ana"), "1", found, [], answers)
    html = answer_html(lecturers_view(unit, work, question))
    assert len(cells) > 1 and html.count("X = [[1]]") == 1
    assert all(part in html for part in ("por filas", "<strong>cada fila</strong>", "return X - m"))
