"""Reading a lesson in JupyterLab: unrun, reopened, in a small window, from the glossary."""

import re

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from tests.helpers.browser import chromium_page, serving
from tests.helpers.marking import COURSE

pytestmark = pytest.mark.slow
LESSON = "01-svd/01-svd-leccion.ipynb"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The student's folder, and a function that opens one of its notebooks."""
    folder = tmp_path_factory.mktemp("lab")
    with chromium_page() as page, serving("abrir", folder) as address:

        def opened(name, width=1280):
            page.set_viewport_size({"width": width, "height": 900})
            page.goto(address.replace(LESSON, name) + "&reset")
            page.get_by_role("button", name="Python 3 (ipykernel) | Idle").wait_for()
            return page

        yield folder / "mi-curso", opened
    assert "nbgrader" not in (folder / "abrir.log").read_text(encoding="utf-8")


def test_a_lesson_answers_before_it_is_run_and_explains_its_slider_when_reopened(lab):
    _, opened = lab
    page = opened(LESSON)
    question = page.locator(".pregunta").first
    question.locator("p").first.dblclick()
    expect(question.get_by_text("Correcto")).to_be_hidden()
    question.locator("summary").first.click()
    expect(question.get_by_text("están en sus filas")).to_be_visible()
    expect(question.get_by_text("Correcto")).to_be_hidden()
    expect(question.locator("mjx-container").first).to_be_visible()
    expect(question.locator(".mathml").first).to_be_hidden()
    expect(page.get_by_text("Validate")).to_have_count(0)

    page.locator('[data-command="notebook:restart-run-all"]').first.click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator(".noUi-base")).to_be_visible()
    expect(page.locator(".pregunta math").first).to_be_attached()  # only a trusted output has it
    page.keyboard.press("Control+s")
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    page.locator('[data-command="notebook:restart-kernel"]').first.click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator(".noUi-base")).to_be_hidden()

    page = opened(LESSON)
    error = page.get_by_text("Error displaying widget")
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    expect(page.get_by_text("Si no ves el deslizador")).to_be_visible()


def test_the_browser_searches_the_glossary_whose_links_reach_the_section(lab):
    page = lab[1]("glosario.ipynb")
    page.get_by_role("heading", name="Glosario").click()
    page.keyboard.press("Control+f")
    page.wait_for_function("find('comparte sus datos')")
    expect(page.locator(".jp-DocumentSearch-overlay")).to_have_count(0)
    page.locator("p", has_text="El cociente κ").get_by_role("link").click()
    expect(page.get_by_role("heading", name="6.4 La mejor tasa")).to_be_in_viewport()


def test_every_displayed_formula_fits_beside_the_file_browser_at_640_px(lab):
    folder, opened = lab
    sources = (path.read_text("utf-8") for path in COURSE.solutions.glob("*/*-leccion.py"))
    formulas = re.findall(r"^# ((?:> )?\$\$.+\$\$)$", "\n".join(sources), re.MULTILINE)
    notebook = nbformat.read(folder / LESSON, as_version=4)
    notebook.cells = [new_markdown_cell("\n\n".join(formulas))]
    nbformat.write(notebook, folder / "formulas.ipynb")
    typeset = opened("formulas.ipynb", width=640).locator("mjx-math")
    expect(typeset).to_have_count(len(formulas))
    spare = typeset.evaluate_all(
        "all => all.map(e => e.closest('p').clientWidth - e.getBoundingClientRect().width)"
    )
    assert len(spare) > 60
    assert [formula for formula, room in zip(formulas, spare, strict=True) if room < 0] == []


def test_questions_show_their_formulas_in_a_bare_frame_like_colabs(lab):
    page = lab[1]("inicio.ipynb")
    page.goto("about:blank")
    page.set_content((lab[0] / "tutor_svd/preguntas/03-eckart-young.html").read_text("utf-8"))
    page.locator("summary").nth(2).click()
    expect(page.locator("details[open] msqrt")).to_be_visible()
    assert "✔ Correcto" in page.inner_text("body") and "$" not in page.inner_text("body")
