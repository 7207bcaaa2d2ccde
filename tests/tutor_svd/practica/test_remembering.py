"""«Qué me toca» and «Simulacro», as a notebook calls them."""

import shutil
import time
from pathlib import Path

import pytest

from tests.helpers.problem_keys import key_of
from tutor_svd import _history, practica
from tutor_svd._history import DAY, Mistaken, Outcome, Practised
from tutor_svd.practica import page
from tutor_svd.practica.choosing import Reason, choose
from tutor_svd.practica.items import all_items, items_of, named_units
from tutor_svd.practica.problem import RequestError

UNIT = "01-svd"
LAYERS = "problema/capas"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A student's course folder, with no history."""
    monkeypatch.setattr(_history, "COURSE_FOLDER", tmp_path.resolve())
    monkeypatch.setattr(_history, "_in_memory", [])
    monkeypatch.chdir(tmp_path)
    return tmp_path


def right_answer(posed):
    return [posed.right_letter] if isinstance(posed, practica.Pregunta) else key_of(posed)


def outcomes():
    return [entry.outcome for entry in _history.entries(Practised)]


def all_right(moment):
    return [Practised(item.key, 0, Outcome.RIGHT, moment) for item in items_of([UNIT])]


def test_everything_comes_once_before_anything_comes_twice():
    seen = []
    for _ in items_of([UNIT]):
        posed = practica.que_me_toca(unidades=1)
        assert "✔" in repr(posed.comprobar(*right_answer(posed)))
        seen.append(posed.key)
    assert sorted(seen) == sorted(item.key for item in items_of([UNIT]))


def test_what_is_unanswered_stays_until_another_is_asked_for():
    first, again = practica.que_me_toca(), practica.que_me_toca()
    first.comprobar()
    assert (again.key, again.semilla) == (first.key, first.semilla)
    assert practica.que_me_toca(otro=True).key != first.key


def test_what_was_failed_comes_back_after_two_others():
    problem = practica.problema("capas", 7)
    problem.comprobar(capa=key_of(problem)[0] + 1)
    keys = [practica.que_me_toca(otro=True).key for _ in range(3)]
    assert keys.index(LAYERS) == 2


def test_only_the_first_real_outcome_counts():
    problem = practica.problema("capas", 7)
    layer, matrix = key_of(problem)
    problem.comprobar(capa="no sé")
    problem.comprobar(capa=layer)
    practica.problema("capas", 7, recordar=False).solucion()
    assert outcomes() == []
    problem.solucion()
    problem.comprobar(layer, matrix)
    assert outcomes() == [Outcome.WRONG]


@pytest.mark.parametrize(
    ("streak", "days", "reason"),
    [(1, 0.5, Reason.REVISION), (1, 1, Reason.DUE), (3, 6, Reason.REVISION), (3, 7, Reason.DUE)],
)
def test_each_right_answer_puts_off_the_next_longer(streak, days, reason):
    assert choose(items_of([UNIT]), all_right(0) * streak, [], days * DAY).reason is reason


def test_an_own_mistake_is_practised_until_it_is_made_up_for():
    section = min(all_items()[LAYERS].sections)
    mistakes, history = [Mistaken("un-error", "Un error", section, 10)], all_right(0)
    history += [Practised(f"pregunta/quitada/{n}", 0, Outcome.RIGHT, 5) for n in range(2)]
    choice = choose(items_of([UNIT]), history, mistakes, 20)
    assert choice.reason is Reason.OWN_MISTAKE and section in choice.item.sections
    history += [Practised(LAYERS, seed, Outcome.RIGHT, 15) for seed in (1, 2)]
    assert choose(items_of([UNIT]), history, mistakes, 20).reason is Reason.REVISION


def test_a_section_gives_something_that_bears_on_it():
    assert "2.4" in all_items()[practica.que_me_toca(seccion=2.4).key].sections


@pytest.mark.parametrize("typed", [[1, 2, 3], range(1, 4), "1, 2 y 3", "1 a 3", ["01-svd", "2-3"]])
def test_units_as_people_write_them(typed):
    assert [unit[:2] for unit in named_units(typed)] == ["01", "02", "03"]


@pytest.mark.parametrize("options", [{"unidades": 77}, {"unidades": []}, {"minutos": "mucho"}])
def test_a_mock_exam_that_cannot_be_made_says_why(options):
    with pytest.raises(RequestError):
        practica.simulacro(**options)


def test_a_mock_exam_is_mixed_and_marked_by_topic_only_at_the_end():
    exam = practica.simulacro([1, 2, 3], minutos=45, semilla=1)
    assert len({(task.item.unit, task.item.is_question) for task in exam.tasks}) == 6
    for number, task in enumerate(exam.tasks, 1):
        if task.item.unit != UNIT:
            said = repr(exam.responder(number, *right_answer(task.posed)))
            assert "Anotada" in said and "✔" not in said
    assert outcomes() == []
    result = repr(exam.entregar())
    assert "| 01-svd | 0 de " in result and result.count("| nada |") == 2
    assert "sección 1." in result and repr(exam.entregar()) == result
    assert len(outcomes()) == len(exam.tasks)


def test_an_answer_after_the_time_does_not_count(monkeypatch):
    exam, late = practica.simulacro(1, minutos=15), time.time() + 901
    monkeypatch.setattr(time, "time", lambda: late)
    assert "Se acabó" in repr(exam.responder(1, exam.tasks[0].posed.right_letter))
    assert "Nota: 0 de 10" in repr(exam.entregar()) and outcomes() == []


def test_on_the_page_an_unreadable_field_does_not_take_the_others_with_it():
    layer, _ = key_of(practica.problema("capas", 7))
    typed = {"capa": layer.astype(str).tolist(), "A": [["¿?", ""]]}
    assert page.unreadable(LAYERS, 7, typed) and not page.unreadable(LAYERS, 7, {})
    assert page.marked_paper([(LAYERS, 7, typed)])["mark"] == "5"


def test_a_stored_history_opens_whatever_has_been_added_to_it(folder):
    stored = Path(__file__).parents[2] / "stored" / "mi-progreso-1.jsonl"
    shutil.copy(stored, folder / _history.FILE_NAME)
    with open(folder / _history.FILE_NAME, "ab") as file:
        file.write(b'\n[]\n{"type": "practised", "item": 3}\n\xff{"type": "prac')
    practica.problema("normas", 1).solucion()
    assert [entry.item for entry in _history.entries(Practised)][:1] == [LAYERS]
    assert len(outcomes()) == 2
    assert [m.section for m in _history.entries(Mistaken)] == ["4.2"]
    assert [c.solved for c in _history.entries(_history.Checked)] == [False]
