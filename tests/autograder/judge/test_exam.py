"""What the judge makes of a lab exam's notebooks."""

import json

import pytest

from autograder.judge.job import Job
from autograder.judge.opening import open_judges
from autograder.model.remarks import Kind
from tests.helpers.lab_exam import COURSE, deal, sat

pytestmark = pytest.mark.slow
TASK, TEST, EDGES = "normalizar_tabla", "normalizar_tabla-prueba", "normalizar_tabla-limites"


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return deal(tmp_path_factory.mktemp("exam"), question="¿Por qué?").exam


@pytest.fixture(scope="module")
def judge(exam):
    with open_judges(COURSE, exam.template(), [], "", most=1) as judges:
        judges.wait_until_ready()

        def findings(*notebooks, student=exam.copies[0].student):
            files = {f"{number}.ipynb": data for number, data in enumerate(notebooks)}
            ((_, found),) = judges.grade([(None, Job(student, files, ""))])
            return found

        yield findings


def solution(exam, copy):
    return exam.tasks[0].variants[copy.variants[TASK]].solution


def kinds(remarks):
    return [remark.kind for remark in remarks]


def test_the_solution_earns_all_the_automatic_points_and_a_blank_none(exam, judge):
    copy = exam.copies[0]
    found = judge(sat(exam, copy))
    assert sum(found.scores.values()) == 8 and not found.review and not found.failures
    assert (found.copy, found.tasks[TASK].variant) == (copy.code, copy.variants[TASK])
    blank = judge(json.dumps(exam.template(copy).released).encode())
    assert set(blank.scores.values()) == {0} and not blank.review
    assert not any(failure.attempted for failure in blank.failures.values())


def test_a_neighbours_answer_earns_nothing_and_is_named(exam, judge):
    copy, neighbour = exam.copies[:2]
    found = judge(sat(exam, copy, normalizar_tabla=solution(exam, neighbour)))
    assert (found.scores[TEST], found.scores[EDGES]) == (0, 0)
    assert found.failures[TEST].other_variant == neighbour.variants[TASK]
    assert Kind.OTHER_VARIANT in kinds(found.notes)


def test_failing_only_an_edge_case_keeps_most_points_and_shows_the_case(exam, judge):
    copy = exam.copies[0]
    careless = solution(exam, copy).replace("np.where(divisor == 0, 1, divisor)", "divisor")
    found = judge(sat(exam, copy, normalizar_tabla=careless))
    assert (found.scores[TEST], found.scores[EDGES]) == (3.2, 0)
    for shown in ("entradas iguales", "A =\n[[", "Se esperaba:\n[[", "devuelve:\n[[", "nan"):
        assert shown in found.failures[EDGES].text


def test_a_right_answer_may_change_its_arguments_round_and_give_a_list(exam, judge):
    copy = exam.copies[0]
    helper = solution(exam, copy).replace(TASK, "ayuda")
    own = f"def {TASK}(T):\n    R = ayuda(T)\n    T[:] = 0\n    return R.round(3).tolist()"
    found = judge(sat(exam, copy, normalizar_tabla=f"{helper}\n\n{own}"))
    assert sum(found.scores.values()) == 8


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("return A[99]", "IndexError"),
        ("print(A)", "¿falta el return?"),
        ("return print", "función"),
        ("return (A", "SyntaxError"),
        ("return [[1], [1, 2]]", "[[1], [1, 2]]"),
    ],
)
def test_a_broken_answer_loses_only_its_own_points(exam, judge, body, shown):
    found = judge(sat(exam, exam.copies[0], normalizar_tabla=f"def {TASK}(A):\n    {body}"))
    assert sum(found.scores.values()) == 4 and shown in found.failures[TEST].text


def test_reciting_the_examples_earns_nothing(exam, judge):
    copy = exam.copies[0]
    examples = exam.tasks[0].variants[copy.variants[TASK]].check.rpartition("\n")[0]
    recited = "next((c.esperado for c in ejemplos if np.array_equal(c.datos['A'], A)), A)"
    answer = f"def {TASK}(A):\n    {examples}\n    return {recited}"
    found = judge(sat(exam, copy, normalizar_tabla=answer))
    assert (found.scores[TEST], found.scores[EDGES]) == (0, 0)
    assert found.failures[TEST].text.startswith("Pasa los ejemplos")


def test_somebody_elses_copy_goes_to_a_person_and_a_spare_does_not(exam, judge):
    borrowed = judge(sat(exam, exam.copies[1]))
    assert kinds(borrowed.review) == [Kind.SOMEBODY_ELSES_COPY]
    spare = judge(sat(exam, exam.copies[-1]))
    assert not spare.review and Kind.SPARE_COPY in kinds(spare.notes)
    assert sum(borrowed.scores.values()) == sum(spare.scores.values()) == 8


def test_of_two_copies_the_fuller_is_graded_and_a_person_looks(exam, judge):
    begun = sat(exam, exam.copies[0], normalizar_tabla=None)
    found = judge(begun, sat(exam, exam.copies[-1]))
    assert found.copy == exam.copies[-1].code and Kind.SEVERAL_COPIES in kinds(found.review)


def test_a_new_notebook_is_tried_as_its_authors_copy(exam, judge):
    source = "import numpy as np\n" + solution(exam, exam.copies[0])
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": source}]}).encode()
    found = judge(notebook)
    assert found.scores[EDGES] == 0.8 and Kind.NO_COPY_CODE in kinds(found.review)
    assert not judge(notebook, student="Nadie").readable


def test_another_exams_notebook_is_not_graded(exam, judge, tmp_path):
    other = deal(tmp_path, "final").exam
    found = judge(sat(other, other.copies[0]))
    assert (found.readable, found.other_unit) == (False, "final")


def test_a_check_that_passed_when_saved_but_not_now_goes_to_a_person(exam, judge):
    answer = f"def {TASK}(A):\n    return borrada(A)"
    notebook = json.loads(sat(exam, exam.copies[0], normalizar_tabla=answer))
    check = next(cell for cell in notebook["cells"] if cell["id"] == TEST)
    check["outputs"] = [{"output_type": "stream", "text": "✔ Ejemplo 1\n✔ Ejemplo 2\n"}]
    assert Kind.PASSED_WHEN_SAVED in kinds(judge(json.dumps(notebook).encode()).review)


def test_every_family_earns_its_points_in_the_portable_sandbox(tmp_path):
    """NumPy indexes with 32 bits there, so the copy is one that counts with `np.bincount`."""
    exam = deal(tmp_path, topics=[], minutes=600, spares=12).exam
    counting = next(c for c in exam.copies if "sensibilidad" in c.variants["informe_por_clases"])
    with open_judges(COURSE, exam.template(), [], "portatil", most=1) as judges:
        judges.wait_until_ready()
        job = Job(counting.student, {"examen.ipynb": sat(exam, counting)}, "")
        ((_, found),) = judges.grade([(None, job)])
    assert len(exam.tasks) >= 16 and not found.failures
    assert sum(found.scores.values()) == pytest.approx(10)
