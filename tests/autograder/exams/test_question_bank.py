"""The bank, read as Moodle reads it, and marked against NumPy."""

import html
import re
import shutil
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

from autograder.base.errors import CourseError
from autograder.exams.drawing import variants
from autograder.exams.question_bank import MOST_VARIANTS, bank_xml, draw_bank
from autograder.model.questions import read_questions
from tests.helpers.marking import COURSE, UNITS
from tests.helpers.problem_keys import key
from tests.helpers.running import curso
from tutor_svd import practica
from tutor_svd.practica.kinds import KINDS

FIELD = re.compile(r"\{1:NUMERICAL:([^{}]*)\}")
ANSWER = re.compile(r"(=|%0%)(-?\d+\.?\d*):(\d*\.\d+)(?:#([^#~\\]+))?")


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
    return read(bank_xml(draw_bank(COURSE, UNITS, 25, seed=1)))


def texts(kind):
    path = f"$course$/top/Curso de SVD/{KINDS[kind].unit}/{KINDS[kind].title}"
    return [question.findtext("questiontext/text") for question in whole_bank()[path]]


def fields(text):
    """(decimals that the statement asks for, answers) of each field."""
    for paragraph in text.split("<p>"):
        decimals = 3 if "tres decimales)" in paragraph else 4 if "cuatro dec" in paragraph else 2
        for field in FIELD.findall(paragraph):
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
    assert len(set(texts(kind))) == 25
    for text in texts(kind):
        for (decimals, answers), value in zip(fields(text), solved(kind, text), strict=True):
            unit = 10.0**-decimals
            for typed in (value, round(value, decimals), np.trunc(value / unit) * unit):
                assert mark(answers, typed)[0] == "="
            assert mark(answers, value + 2.5 * unit)[0] != "="
            ends = sorted((float(v) - float(t), float(v) + float(t)) for _, v, t, _ in answers)
            assert all(a[1] < b[0] for a, b in zip(ends, ends[1:], strict=False))
            assert all(feedback for _, _, _, feedback in answers[1:])
        assert "%0%" in text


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
    drawn = [p for p, _ in zip(variants(kind, 2, set()), range(MOST_VARIANTS), strict=False)]
    assert len({str(p.datos) for p in drawn}) == 200
    assert len({tuple(ask.value.size for ask in p.variant.asks) for p in drawn}) == 1
    assert len({len(p.variant.steps) for p in drawn}) == 1


@pytest.mark.parametrize("count", [0, 201])
def test_too_few_or_many_variants_are_refused(count):
    with pytest.raises(CourseError, match="de 1 a 200"):
        draw_bank(COURSE, UNITS, count, 1)


@pytest.mark.slow
def test_the_command_in_a_copy_that_drops_units(tmp_path):
    curso("iniciar", tmp_path)
    for unit in set(UNITS) - {"01-svd", "05-regresion-gradiente"}:
        shutil.rmtree(tmp_path / "solutions" / unit)
    (tmp_path / "solutions/01-svd/01-svd-preguntas.md").unlink()
    banks = []
    for _ in range(2):
        curso("cuestionario", "--variantes", 2, cwd=tmp_path)
        banks.append((tmp_path / "banco.xml").read_bytes())
    assert banks[0] != banks[1]
    assert [path.split("/")[3][:2] for path in read(banks[0])] == ["01"] * 3 + ["05"] * 3
    assert "«04»" in curso("cuestionario", "04", cwd=tmp_path, ok=False).stderr
    assert "respuestas" in curso("cuestionario", cwd=tmp_path / "course", ok=False).stderr
    said = curso("hojas", "--copias", 1, cwd=tmp_path).stdout
    assert "2. Un paso de descenso" in said and "3. " not in said and "Aviso" not in said
