"""Every kind against NumPy, through the notebook's calls and the web page's."""

import importlib
import inspect
import json
import pkgutil
import re
from functools import cache

import numpy as np
import pytest

from tests.helpers.marking import COURSE, UNITS, failures, template
from tests.helpers.problem_keys import key_of
from tutor_svd import practica
from tutor_svd.practica import page
from tutor_svd.practica.document import plain_text
from tutor_svd.practica.kinds import KINDS

each_kind = pytest.mark.parametrize("kind", practica.TIPOS)


@cache
def ordinary(kind):
    return [p for p in (practica.problema(kind, seed) for seed in range(40)) if not p.especial]


def test_units_one_to_seven_have_problems():
    assert sorted({kind.unit for kind in KINDS.values()}) == UNITS[1:8]


@each_kind
def test_numpy_agrees_with_the_key_exact_or_rounded(kind):
    for p in ordinary(kind):
        key, asks = key_of(p), p.variant.asks
        for ask, expected in zip(asks, key, strict=True):
            np.testing.assert_allclose(ask.value, expected, atol=1e-9)
        assert p.comprobar(*(v.round(ask.decimals) for v, ask in zip(key, asks, strict=True)))
        assert p.comprobar(*re.findall(r"\*\* \$(.*)\$", "\n".join(p.resultado().blocks)))


@each_kind
def test_a_wrong_entry_fails_in_its_own_part(kind):
    rng = np.random.default_rng(2)
    for p in ordinary(kind):
        for ask, value in zip(p.variant.asks, key_of(p), strict=True):
            value.flat[rng.integers(value.size)] += rng.choice([-15, 15]) / 10**ask.decimals
            assert p.comprobar(**{ask.name: value}).fallos == [ask.name]


@each_kind
def test_typical_values_get_their_own_explanation(kind):
    named = {}
    for p in ordinary(kind):
        for ask in p.variant.asks:
            earlier = {"U": p.variant.asks[0].value} if ask.name == "Vt" else {}
            earlier |= {"componentes": key_of(p)[1]} if ask.name == "puntuaciones" else {}
            for wrong in ask.typical:
                verdict = p.comprobar(**earlier, **{ask.name: np.array(wrong.value, float)})
                said = {w.message for w in ask.wrong if plain_text(w.message) in repr(verdict)}
                assert said <= {wrong.message}, (p, wrong)
                named.setdefault((ask.name, wrong.message), []).append(bool(said))
    assert {name for name, _ in named} == {ask.name for ask in p.variant.asks}
    # Where two mistakes give one value, as transposing and reordering can, neither is named.
    assert all(np.mean(hits) > 0.3 for hits in named.values()), named


@each_kind
def test_cited_sections_exist(kind):
    asks = ordinary(kind)[0].variant.asks
    for section in {x.section for ask in asks for x in (ask, *ask.wrong)} - {""}:
        lesson = next(COURSE.solutions.glob(f"0{section[0]}-*/*-leccion.py"))
        assert f"## {section} " in lesson.read_text(encoding="utf-8")


@each_kind
def test_the_web_page_takes_a_cell_for_each_entry(kind):
    p = ordinary(kind)[0]
    shown = json.loads(json.dumps(page.of_kind(kind, p.semilla)))
    typed = {
        field["name"]: [
            [f"{entry:.4f}".replace(".", ",") for entry in row]
            for row in value.reshape(field["rows"], field["columns"])
        ]
        for field, value in zip(shown["fields"], key_of(p), strict=True)
    }
    assert page.check(shown["key"], p.semilla, typed)["correct"]
    assert len(shown["hints"]) >= 2 and "pmatrix" not in "".join(shown["hints"])
    name = shown["fields"][0]["name"]
    typed[name][0][0] = "<img>"
    verdict = page.check(shown["key"], p.semilla, typed)
    assert verdict["wrong"] == [name] and "&lt;" in verdict["html"]
    assert "no has respondido" in page.check(shown["key"], p.semilla, {name: [[" "]]})["html"]


def test_a_hint_that_does_not_exist_says_which_do():
    with pytest.raises(ValueError, match="de la 1 a la 2"):
        practica.problema("ridge", 1).pista(3)


@pytest.mark.slow
def test_no_function_here_solves_an_exercise():
    names = [
        module.name for module in pkgutil.walk_packages(practica.__path__, "tutor_svd.practica.")
    ]
    functions = [
        function
        for name in names
        for function in vars(importlib.import_module(name)).values()
        if inspect.isfunction(function) and function.__module__ == name
    ]
    # The others take dice or problems, and cannot even be called with an exercise's arrays.
    numeric = [f for f in functions if re.search("ndarray|Any|float", str(inspect.signature(f)))]
    numeric = [f for f in numeric if inspect.signature(f).return_annotation is not str]
    assert numeric
    for unit in UNITS:
        for cell in template(unit).cells:
            for exercise, arguments in re.findall(r"^def (\w+)\((.+)\)", cell["source"], re.M):
                for f in numeric:
                    if f.__code__.co_argcount == arguments.count(",") + 1:
                        assert exercise not in template(unit).exercises or failures(
                            unit, exercise, f
                        )
