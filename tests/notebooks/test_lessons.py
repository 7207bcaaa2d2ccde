"""What every lesson must have, and what it must agree with."""

import json
import re

import pytest

from autograder.build.lesson import QUESTIONS_CELL, SLIDER_TAG
from autograder.model.questions import read_questions
from autograder.model.slides import SLIDES_TAG
from autograder.model.template import has_tag, is_code
from tests.helpers.marking import COURSE, UNITS


def cells(path):
    return json.loads((COURSE.released / path).read_bytes())["cells"]


def lesson(unit):
    return cells(f"{unit}/{unit}-leccion.ipynb")


def prose(notebook):
    return "\n\n".join("".join(cell["source"]) for cell in notebook if not is_code(cell))


@pytest.mark.parametrize("unit", UNITS)
def test_every_figure_and_the_slider_are_described(unit):
    assert sum(has_tag(cell, SLIDER_TAG) for cell in lesson(unit)) == 1
    for cell in filter(is_code, lesson(unit)):
        figures = sum("image/png" in output.get("data", {}) for output in cell["outputs"])
        described = len(cell["metadata"].get("alt", "")) > 80
        assert figures + has_tag(cell, SLIDER_TAG) == described, cell["id"]


@pytest.mark.parametrize("unit", UNITS)
def test_questions_answer_from_the_saved_output_and_no_source_gives_them_away(unit):
    (cell,) = (cell for cell in lesson(unit) if cell["id"] == QUESTIONS_CELL)
    shown = "".join(cell["outputs"][0]["data"]["text/html"])
    assert shown == (COURSE.released / f"tutor_svd/preguntas/{unit}.html").read_text("utf-8")
    assert f'preguntas("{unit}")' in cell["source"]
    asked = [question for question in read_questions(COURSE, unit) if question.in_lesson]
    assert shown.count("✔") == len(asked) >= 3
    assert shown.count("<details") == sum(len(question.options) for question in asked)
    assert shown.count("<math") == shown.count('class="tex"')
    assert not any(question.right.explanation in prose(lesson(unit)) for question in asked)


def test_test_questions_and_slides_are_not_released():
    paths = (COURSE.released / path for path in COURSE.released_files())
    readable = (".html", ".ipynb", ".md", ".json")
    texts = [path.read_text("utf-8") for path in paths if path.suffix in readable]
    released = "\n".join(texts)
    assert "@notas" not in released and f'"{SLIDES_TAG}"' not in released
    for unit in UNITS:
        for question in read_questions(COURSE, unit):
            plain = re.split(r"[$`*\"]", question.text + "$" + question.right.explanation)
            assert (max(plain, key=len).strip() in released) != question.for_tests, question.id


@pytest.mark.parametrize("unit", UNITS)
def test_the_map_and_the_lesson_ask_for_the_same_units(unit):
    (row,) = re.findall(rf"^\|.*{unit}-leccion.*", prose(cells("inicio.ipynb")), re.MULTILINE)
    needs = row.split("|")[3].strip()
    assert f"necesitas {needs}".lower() in prose(lesson(unit)[:1]).lower()


@pytest.mark.parametrize("unit", UNITS)
def test_a_lesson_links_to_the_formula_sheet_and_the_glossary(unit):
    opening = prose(lesson(unit)[:1])
    assert "(../formulario.ipynb)" in opening and "(../glosario.ipynb)" in opening


def test_a_link_that_names_a_section_leads_to_its_heading():
    """By cell id, as JupyterLab does not find a heading that has an accent."""
    headings = {
        f"{unit}-leccion.ipynb#cell-id={cell['id']}": "".join(cell["source"])
        for unit in UNITS
        for cell in lesson(unit)
    }
    pages = [cells("glosario.ipynb"), cells("formulario.ipynb"), *map(lesson, UNITS)]
    links = re.findall(r"\[(?:[Ss]ección )?(\d\.\d)\]\(.*?([^/]+?)\)", "".join(map(prose, pages)))
    assert len(links) > 200
    for number, target in links:
        assert headings[target].startswith(f"## {number} ")


def test_a_glossary_entry_reads_well_as_source():
    """JupyterLab's search shows the source of the cell that holds a match."""
    for cell in cells("glosario.ipynb"):
        source = "".join(cell["source"])
        assert not re.search(r"[$|\\]", source) and len(re.findall(r"^\*\*", source, re.M)) <= 1
