"""The bank, read as Moodle reads it, and marked against NumPy."""

import html
import re
import shutil
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

from autograder.base.errors import CourseError
from autograder.exams.guessing import varied_problems
from autograder.exams.moodle_questions import multiple_choice
from autograder.exams.question_bank import MOST_VARIANTS, bank_xml, draw_bank
from autograder.model.questions import Option, Question, Use, read_questions
from tests.helpers.marking import COURSE, UNITS
from tests.helpers.problem_keys import key
from tests.helpers.running import curso
from tutor_svd import practica
from tutor_svd.practica.kinds import KINDS

VARIANTS = 30
FIELD = re.compile(r"\{(\d):NUMERICAL:([^{}]*)\}")
ANSWER = re.compile(r"(=|%0%)(-?\d+\.?\d*):(\d*\.?\d+)(?:#([^#~\\]+))?")
OWN_KIND = """
from ..taller import *


def traza(dados):
    A = enteros(dados, -9, 9, 3, 3)
    return Variante(
        "Calcula la traza de $A$.",
        f"A = {exacto(A)}",
        {"A": A},
        [Incognita("t", "Traza", A.trace(), "5.1", [Descuido(A.sum(), "Solo va la diagonal.")])],
        [Paso("La diagonal", "Sumamos sus entradas.", f"t = {exacto(A.trace())}")],
    )


TIPOS = [Tipo("traza", "05-regresion-gradiente", "La traza", traza)]
"""


def read(xml):
    found = {}
    for question in ElementTree.fromstring(xml):
        if question.get("type") == "category":
            category = found.setdefault(question.findtext("category/text"), [])
        else:
            category.append(question)
    return found


@cache
def whole_bank():
    return read(bank_xml(draw_bank(COURSE, UNITS, VARIANTS, seed=1)))


def texts(kind):
    path = f"$course$/top/Curso de SVD/{KINDS[kind].unit}/{KINDS[kind].title}"
    return [question.findtext("questiontext/text") for question in whole_bank()[path]]


def fields(text):
    """(decimals that the statement asks for, answers) of each field."""
    (asked,) = re.findall(r"(\w+) decimales", text)
    decimals = {"dos": 2, "tres": 3, "cuatro": 4}[asked]
    for _, field in FIELD.findall(text):
        yield decimals, [ANSWER.fullmatch(answer).groups() for answer in field.split("~")]


def mark(answers, typed):
    """Moodle takes the first answer whose interval holds the number."""
    hits = (a for a in answers if abs(float(a[1]) - typed) <= float(a[2]) + 1e-14)
    return next(((sign, feedback) for sign, _, _, feedback in hits), ("", None))


def solved(kind, text):
    given = re.findall(r"\\\((\\displaystyle .*?)\\\)", html.unescape(text))
    return np.concatenate([part.ravel() for part in key(kind, "\n".join(given))])


@pytest.mark.slow
@pytest.mark.parametrize("kind", practica.TIPOS)
def test_numpys_answer_is_accepted_and_no_wrong_value_is(kind):
    assert len(set(texts(kind))) == VARIANTS
    for text in texts(kind):
        for (decimals, answers), value in zip(fields(text), solved(kind, text), strict=True):
            unit = 10.0**-decimals
            for typed in (value, round(value, decimals), np.trunc(value / unit) * unit):
                assert mark(answers, typed)[0] == "="
            assert mark(answers, value + 0.025)[0] != "="
            ends = sorted((float(v) - float(t), float(v) + float(t)) for _, v, t, _ in answers)
            assert all(a[1] < b[0] for a, b in zip(ends, ends[1:], strict=False))
            assert all(feedback for _, _, _, feedback in answers[1:-1])
        assert "#" in text


@pytest.mark.slow
@pytest.mark.parametrize("kind", practica.TIPOS)
def test_no_fixed_guess_earns_over_a_tenth(kind):
    boxes = list(zip(*([answers for _, answers in fields(t)] for t in texts(kind)), strict=True))
    weights = [int(weight) for weight, _ in FIELD.findall(texts(kind)[0])]
    best = []
    for box in boxes:
        keys = [(float(answers[0][1]), float(answers[0][2])) for answers in box]
        guesses = [value + side * margin for value, margin in keys for side in (-1, 0, 1)]
        best.append(max(sum(mark(answers, g)[0] == "=" for answers in box) for g in guesses))
        assert all(mark(answers, 0)[0] != "=" for answers in box)
    assert np.average(best, weights=weights) / VARIANTS <= 0.1


@pytest.mark.slow
@pytest.mark.parametrize("kind", practica.TIPOS)
def test_boxes_are_equally_wide_and_the_rules_are_given_once(kind):
    for text in texts(kind):
        assert {max(len(answer[1]) for answer in answers) for _, answers in fields(text)} == {8}
        assert text.count("reducida") <= 1 and "completa" not in text


def test_prices_and_products_in_a_question_stay_as_typed():
    text = "Un piso de $200000 y otro de $350000: ¿vale 5*3*2 más que $x^2$?"
    options = (Option(text, text, True), Option("No", "No", False))
    question = multiple_choice(Question("pisos", "", Use.TEST, text, options))
    for shown in (question.text, question.solution, question.options[0].text):
        assert "$200000 y otro de $350000: ¿vale 5*3*2" in shown and r"\(x^2\)" in shown


@pytest.mark.slow
def test_an_eigenvalue_or_the_other_sign_gets_its_explanation():
    for text in texts("svd 2x2"):
        answers, values = [a for _, a in fields(text)], solved("svd 2x2", text)
        assert "primera entrada positiva" in text
        assert "σ = √λ" in mark(answers[4], values[4] ** 2)[1]
        assert "signo contrario" in mark(answers[6], -values[6])[1]


@pytest.mark.slow
def test_every_question_has_its_solution_whole_maths_and_no_seed():
    for questions in whole_bank().values():
        for question in questions:
            assert len(question.findtext("generalfeedback/text")) > 30
            for text in question.itertext():
                assert text.count(r"\(") == text.count(r"\)")
                assert text.count(r"\[") == text.count(r"\]")
                assert not re.search(r"\$|semilla \d|\d{9}", text)


@pytest.mark.slow
@pytest.mark.parametrize("unit", UNITS)
def test_concept_questions_are_those_that_no_lesson_answers(unit):
    reserved = {q.id: q for q in read_questions(COURSE, unit) if q.for_tests}
    written = whole_bank()[f"$course$/top/Curso de SVD/{unit}/Conceptos"]
    assert [question.findtext("name/text") for question in written] == list(reserved)
    for question, source in zip(written, reserved.values(), strict=True):
        answers = question.findall("answer")
        assert [a.get("fraction") == "100" for a in answers] == [o.right for o in source.options]
        assert all(answer.findtext("feedback/text") for answer in answers)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS.values(), ids=practica.TIPOS)
def test_each_kind_has_two_hundred_variants_of_one_size(kind):
    drawn, _ = varied_problems(kind, MOST_VARIANTS, 2)
    assert len({str(p.datos) for p in drawn}) == 200
    assert len({tuple(ask.value.size for ask in p.variant.asks) for p in drawn}) == 1
    assert len({len(p.variant.steps) for p in drawn}) == 1


@pytest.mark.parametrize("count", [0, 201])
def test_too_few_or_many_variants_are_refused(count):
    with pytest.raises(CourseError, match="de 1 a 200"):
        draw_bank(COURSE, UNITS, count, 1)


@pytest.mark.slow
def test_the_commands_in_a_copy_that_drops_units_and_adds_a_kind_of_problem(tmp_path):
    curso("iniciar", tmp_path)
    for unit in set(UNITS) - {"01-svd", "05-regresion-gradiente"}:
        shutil.rmtree(tmp_path / "solutions" / unit)
    (tmp_path / "solutions/01-svd/01-svd-preguntas.md").unlink()
    (tmp_path / "course/tutor_svd/practica/kinds/u05_traza.py").write_text(OWN_KIND, "utf-8")
    for _ in range(2):
        curso("cuestionario", "--variantes", 2, "--salida", "quiz[1].xml", cwd=tmp_path)
    banks = [(tmp_path / name).read_bytes() for name in ("quiz[1].xml", "quiz[1]-2.xml")]
    assert "/quiz\\[1\\]-2.xml" in (tmp_path / ".gitignore").read_text("utf-8")
    assert banks[0] != banks[1]
    assert [path.split("/")[3][:2] for path in read(banks[0])] == ["01"] * 3 + ["05"] * 4
    assert "«04»" in curso("cuestionario", "04", cwd=tmp_path, ok=False).stderr
    assert "respuestas" in curso("cuestionario", cwd=tmp_path / "course", ok=False).stderr
    said = curso("hojas", "--copias", 1, cwd=tmp_path).stdout
    assert "2. Un paso de descenso" in said and "3. " not in said
    assert "1. La traza" in curso("hojas", "traza", "--copias", 1, cwd=tmp_path).stdout
