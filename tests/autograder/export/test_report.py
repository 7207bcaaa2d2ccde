"""What a report says about one exercise."""

import pytest
from bs4 import BeautifulSoup

from autograder.export.links import CourseLinks
from autograder.export.report import report_page, reports
from autograder.model.course import Course
from autograder.model.final_marks import mark_unit
from autograder.model.hand_mark import HandMark
from autograder.model.settings import load_settings
from autograder.model.unit_results import ItemResult
from tests.autograder.export.invented import LINKS, WRONG_AXIS, graded, student, unit

RUBRIC = [
    {"text": "Habla de $\\sigma_1$", "points": 1.5, "met": True},
    {"text": "Propone <b>algo</b>", "points": 0.5, "met": False},
]


@pytest.fixture
def section(tmp_path):
    def of(item, result, course=LINKS, earlier=None):
        row, settings = graded(student(1)), load_settings(tmp_path)
        row.items[item] = result
        results = unit(row)
        own = reports(results, mark_unit(results, settings), {"e01": earlier or {}})
        page = report_page(own["e01"], settings, course)
        found = BeautifulSoup(page, "html.parser").select(".item")[list(row.items).index(item)]
        return found, " ".join(found.get_text().split())

    return of


def test_criteria_met_and_missed_and_a_typeset_comment(section):
    hand = HandMark(1.5, "**Bien**, $\\sigma_1$ <i>sí</i>", detail={"rubric": RUBRIC})
    found, text = section("interpretacion", ItemResult(1.5, "Texto.", hand=hand))
    assert "✓ Cumple Habla de σ1 1,5 / 1,5 ✗ Falta Propone <b>algo</b> 0 / 0,5" in text
    assert found.select_one(".comment strong").text == "Bien" and found.select(".comment msub")
    assert not found.select("i, b") and "En lugar de la suma" not in text


def test_a_typed_mark_says_that_it_is_not_the_sum(section):
    hand = HandMark(1.75, detail={"rubric": RUBRIC})
    assert "queda en 1,75" in section("interpretacion", ItemResult(1.75, "Texto.", hand=hand))[1]


@pytest.mark.parametrize(("points", "verdict"), [(2, "Correcto"), (1, "En parte")])
def test_a_mark_raised_by_hand_is_one_account(section, points, verdict):
    result = ItemResult(points, "def centrar", (WRONG_AXIS,), HandMark(points), automatic=0)
    text = section("centrar", result)[1]
    assert verdict in text and f"daba 0; tu docente la ha revisado y te pone {points}" in text
    assert "Qué falla" not in text and ("media cero" in text) == (points < 2)


def test_an_extra_point_does_not_make_a_failed_exercise_right(section):
    result = ItemResult(2, "def centrar", (WRONG_AXIS,), HandMark(extra=2), automatic=0)
    text = section("centrar", result)[1]
    assert "✗ Incorrecto · 2 / 2 Puntos extra, ya incluidos: 2." in text and "Qué falla" in text


def test_a_mistake_that_comes_back_says_so_and_links_to_what_is_published(section, tmp_path):
    result = ItemResult(0, "def centrar", (WRONG_AXIS,), automatic=0)
    earlier = {WRONG_AXIS.mistake_id: ["00-numpy"]}
    assert "ha vuelto" not in section("centrar", result)[1]
    text = section("centrar", result, earlier=earlier)[1]
    assert "ya lo tuviste en 00-numpy" in text and 'que_me_toca(seccion="4.2")' in text

    (tmp_path / "solutions" / "04-pca").mkdir(parents=True)
    (tmp_path / "solutions" / "04-pca" / "04-pca-leccion.py").touch()
    site = "https://example.edu/svd"
    links = [
        f"{site}/04-pca/leccion.html#seccion-4-2",
        f"{site}/practica/practica.html?seccion=4.2",
    ]
    for published, expected in (('["04"]', links), ("[]", [])):
        text = f'sitio = "{site}/"\npublicadas = {published}'
        (tmp_path / "curso.toml").write_text(text, encoding="utf-8")
        found, _ = section("centrar", result, CourseLinks(Course(tmp_path)), earlier)
        assert [link["href"] for link in found.select("a")] == expected


def test_helpers_and_a_carried_mistake_are_shown(section):
    result = ItemResult(2, "def proyectar", helpers="def mia(X): ...", carried=("centrar",))
    text = section("proyectar", result)[1]
    assert "def mia(X)" in text and "Llama a centrar, que tiene un fallo" in text
