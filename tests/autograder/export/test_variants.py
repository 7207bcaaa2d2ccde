"""The class page flags a variant of a lab exam only if it is clearly harder than the others."""

import random
from types import SimpleNamespace

from autograder.export.variants import task_results
from autograder.model.unit_results import Item, ItemResult

ITEM = Item("tarea", "1. Tarea", 2, written=False)


def flagged(solved_by_variant):
    results = [
        ItemResult(2.0 * solved, automatic=2.0 * solved, variant=label)
        for label, outcomes in solved_by_variant.items()
        for solved in outcomes
    ]
    marks = [SimpleNamespace(result=SimpleNamespace(items={"tarea": one})) for one in results]
    (task,) = task_results([ITEM], marks)
    return [variant.label for variant in task.variants if variant.is_harder]


def test_a_variant_that_almost_nobody_solves_is_flagged():
    even = {f"v{number}": [True] * 7 + [False] * 3 for number in range(13)}
    assert flagged(even | {"dura": [True] + [False] * 9}) == ["dura"]
    assert flagged(even | {"floja": [True] * 5 + [False] * 5}) == []
    assert flagged(even | {"escasa": [False] * 2}) == []


def test_even_variants_are_seldom_flagged():
    chance = random.Random(0)
    classes = (
        {f"v{number}": [chance.random() < 0.6 for _ in range(10)] for number in range(14)}
        for _ in range(200)
    )
    assert sum(bool(flagged(one)) for one in classes) <= 10
