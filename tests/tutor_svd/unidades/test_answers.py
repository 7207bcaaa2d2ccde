"""Every stored answer gets the verdict that it deserves, on the real seeds and on others."""

import os
from itertools import cycle

import pytest

from tests.answers.registry import answers_of
from tests.helpers.marking import UNITS, failures, reference, template
from tutor_svd._engine.check import VISIBLE_SEED, cases_for, check
from tutor_svd._engine.door import LocalDoor
from tutor_svd.unidades import ejercicios

OTHER_SEEDS = range(1, 1 + int(os.environ.get("OTHER_SEEDS", 2)))
EXERCISES = [pytest.param(u, e, id=f"{u}-{e.nombre}") for u in UNITS for e in ejercicios(u)]


def stored(unit, exercise, is_right):
    return [a for a in answers_of(unit) if (a.exercise, a.is_right) == (exercise.nombre, is_right)]


@pytest.mark.parametrize("unit", UNITS)
def test_notebook_library_and_answers_name_the_same_exercises(unit):
    assert [exercise.nombre for exercise in ejercicios(unit)] == template(unit).exercises
    assert {answer.exercise for answer in answers_of(unit)} == set(template(unit).exercises)


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "exercise"), EXERCISES)
def test_right_answers_earn_full_marks(unit, exercise):
    answers = stored(unit, exercise, True)
    assert len(answers) >= 2
    for answer in [reference(unit, exercise.nombre), *answers]:
        lost = failures(unit, exercise.nombre, answer)
        assert not lost, (answer.__name__, lost[0].failed.fallo, lost[0].failed.caso.tipo)
        for seed in OTHER_SEEDS:
            failed = check(exercise, LocalDoor(answer), seed=seed).failed
            assert not failed, (answer.__name__, seed, failed.fallo, failed.caso.tipo)


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "exercise"), EXERCISES)
def test_wrong_answers_lose_marks_and_get_their_diagnosis(unit, exercise):
    answers = stored(unit, exercise, False)
    assert {m.nombre for m in exercise.errores if m.sintoma} <= {a.diagnosis for a in answers}
    visible = cases_for(exercise, VISIBLE_SEED)
    for answer in answers:
        lost = failures(unit, exercise.nombre, answer)
        assert lost and lost[0].failed.caso in visible, f"{answer.__name__} does not fail in sight"
        told = lost[0].mistake
        if not (told and told.nombre == answer.diagnosis):
            # The steps may know better than the results, but they never leave it with no name.
            by_results = check(exercise, LocalDoor(answer), lost[0].part or None).mistake
            assert (by_results and by_results.nombre) == answer.diagnosis, answer.__name__
            assert told or not by_results, answer.__name__
        for seed in OTHER_SEEDS:
            assert not check(exercise, LocalDoor(answer), seed=seed).solved, (answer.__name__, seed)


@pytest.mark.parametrize(("unit", "exercise"), EXERCISES)
def test_replaying_the_visible_results_earns_nothing(unit, exercise):
    """Hidden cases come in the same order, so their results must differ, not only their inputs."""
    solve, cases = reference(unit, exercise.nombre), cases_for(exercise, VISIBLE_SEED)
    for part in {case.parte for case in cases if case.argumentos}:
        results = [solve(*case.argumentos) for case in cases if case.parte == part]

        def passes(seed, part=part, results=results):
            replay = cycle(results)
            return check(exercise, LocalDoor(lambda *_: next(replay)), part, seed).solved

        assert passes(VISIBLE_SEED)
        assert not any(map(passes, OTHER_SEEDS))
