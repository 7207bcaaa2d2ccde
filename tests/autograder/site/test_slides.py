import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pygments.formatters import HtmlFormatter

from autograder.base.errors import CourseError
from autograder.build.lesson import SLIDER_TAG
from autograder.model.course import Course
from autograder.model.questions import read_questions
from autograder.model.template import has_tag
from autograder.site import slides, vendor
from autograder.site.links import Links
from autograder.site.rendering import Renderer
from tests.helpers.browser import chromium_page
from tests.helpers.marking import COURSE, UNITS
from tests.helpers.site import DESKTOP, faults_of, hosting, visitor

# What sticks out of each slide, at full size, with each option of its question open in turn.
OVERFLOWING = """() => [...document.querySelectorAll('.slides > section')].flatMap((slide, i) => {
  Reveal.slide(i);
  const box = slide.getBoundingClientRect(), title = slide.querySelector('header');
  const sticksOut = (part) => {
    const own = part.getBoundingClientRect();
    const top = title && !title.contains(part) ? title.getBoundingClientRect().bottom : box.top;
    return own.height && (own.top < top - 1 || own.bottom > box.bottom || own.right > box.right
      || part.scrollWidth > part.clientWidth + 2 && part.matches('div, pre'));
  };
  const parts = [...slide.querySelectorAll('h2, p, li, div, pre, table, img, label, details')];
  const bad = [{}, ...slide.querySelectorAll('details')].some((option) => {
    option.open = true;
    return slide.style.fontSize || parts.some((p) => !p.closest('aside') && sticksOut(p));
  });
  return bad ? [i] : [];
})"""
# The slides whose figure has labels under 18 px. They are 10 pt in a picture of 140 dots an inch.
SMALL_LABELS = """() => [...document.querySelectorAll('.slides > section')].flatMap((slide, i) => {
  Reveal.slide(i);
  return [...slide.querySelectorAll('img')].flatMap((image) => {
    const box = image.getBoundingClientRect();
    const scale = Math.min(box.width / image.naturalWidth, box.height / image.naturalHeight);
    const pixels = scale * 10 * 140 / 72;
    return pixels >= 18 ? [] : [[i, pixels]];
  });
})"""
WIDE_SCREEN = {"width": 1280, "height": 720}  # where a slide has least room
PROJECTOR = {"width": 1024, "height": 768}


def released_cells(unit):
    return json.loads((COURSE.released / unit / f"{unit}-leccion.ipynb").read_bytes())["cells"]


def renderer(site, unit):
    """Drawing every frame takes minutes, so two of the lesson's figures stand in for them."""
    cells = released_cells(unit)
    shown = (output.get("data", {}) for cell in cells for output in cell.get("outputs", ()))
    pictures = [data["image/png"] for data in shown if "image/png" in data]
    frames = [{"valor": str(i), "png": pictures[i], "texto": "σ"} for i in range(2)]
    slider = {"etiqueta": "k", "inicial": 0, "fotogramas": frames}
    sliders = {cell["id"]: slider for cell in cells if has_tag(cell, SLIDER_TAG)}
    return Renderer(site, f"{unit}/{unit}-leccion.ipynb", Links({}, {}), sliders)


def write_decks(site):
    shutil.copytree(Path(slides.__file__).with_name("static"), site / "_static")
    vendor.copy_packages(site)
    colours = HtmlFormatter(style="a11y-high-contrast-light").get_style_defs(".highlight")
    (site / "_static/pygments.css").write_text(colours, encoding="utf-8")
    for unit in UNITS:
        assert slides.write_deck(COURSE, unit, renderer(site, unit))


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    site = tmp_path_factory.mktemp("sitio")
    write_decks(site)
    with (
        hosting(site) as host,
        chromium_page() as first,
        visitor(first.context.browser, host, DESKTOP) as page,
    ):

        def opened(unit, screen=WIDE_SCREEN):
            page.set_viewport_size(screen)
            page.goto(f"{host.address}{unit}/diapositivas.html")
            page.wait_for_selector(".reveal.ready")
            return page

        yield opened


@pytest.mark.slow
@pytest.mark.parametrize("unit", UNITS)
def test_no_slide_overflows(deck, unit):
    page = deck(unit)
    page.evaluate("Promise.allSettled([...document.fonts].map((font) => font.load()))")
    assert page.evaluate(OVERFLOWING) == []
    assert page.locator(".katex-error").count() == 0


@pytest.mark.slow
@pytest.mark.parametrize("unit", UNITS)
def test_figures_can_be_read_on_an_old_projector(deck, unit):
    page = deck(unit, PROJECTOR)
    assert page.evaluate(SMALL_LABELS) == []


@pytest.mark.slow
def test_the_track_stays_still_whatever_the_frame_and_its_label(deck):
    slider = deck("02-svd-analitica").locator(".slider")
    slider.evaluate("figure => Reveal.slide(Reveal.getIndices(figure.closest('section')).h)")
    track = slider.locator("input")
    before = track.bounding_box()
    track.fill("1")
    slider.locator("b").evaluate("value => value.textContent = '116.57'")
    slider.locator("img").evaluate("image => image.decode()")
    assert track.bounding_box() == before


@pytest.mark.slow
def test_what_is_done_in_the_speakers_window_reaches_the_projector(deck):
    page = deck("01-svd")
    page.locator("input").evaluate("input => input.value = 1")  # before that window opens
    page.evaluate("Reveal.slide(3)")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    preview = popup.value.frame_locator("#current-slide iframe").locator("section.present")
    expect(preview.locator(".slider b")).to_have_text("1", timeout=30_000)
    preview.locator("input").fill("0")
    expect(page.locator("input")).to_have_value("0")
    expect(page.locator(".slider b")).to_have_text("0")
    vote = page.locator("section:has(.pregunta)").first
    vote.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h)")
    preview.locator("summary").nth(1).click()
    expect(vote.get_by_text("Correcto")).to_be_visible()
    popup.value.close()


@pytest.mark.slow
def test_a_slide_that_is_too_full_is_noticed_and_shrinks_to_fit(deck):
    page = deck("01-svd")
    summary = page.locator(".slides > section").last
    summary.locator("ul").first.evaluate("list => list.innerHTML += list.innerHTML")
    assert len(page.evaluate(OVERFLOWING)) == 1
    assert summary.evaluate("slide => slide.scrollHeight === slide.clientHeight")


@pytest.mark.slow
def test_a_lecturer_moves_a_slider_takes_a_vote_and_reads_the_notes(deck):
    page = deck("01-svd")
    slide = page.locator("section.present")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    before = slide.locator("img").get_attribute("src")
    slide.locator("input").click(position={"x": 400, "y": 20})
    expect(slide.locator("img")).not_to_have_attribute("src", before)
    expect(slide.locator("input")).not_to_be_focused()
    while not slide.locator(".pregunta").count():
        page.keyboard.press("PageDown")
    expect(slide.get_by_text("Correcto")).to_be_hidden()
    slide.locator("summary").nth(1).click()
    expect(slide.get_by_text("Correcto")).to_be_visible()
    assert faults_of(page) == []
    page.keyboard.press("n")
    expect(page.locator(".speaker-notes")).to_contain_text("3 min, desde el minuto")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    expect(popup.value.locator(".speaker-controls-notes")).to_contain_text("Notas")
    expect(popup.value.locator(".speaker-controls-notes")).to_contain_text("Correcta:")
    expect(popup.value.locator(".speaker-controls-notes math").first).to_be_visible()
    popup.value.close()


@pytest.mark.parametrize("unit", UNITS)
def test_a_deck_fills_two_classes_with_the_lessons_slider_questions_and_numbers(unit):
    deck = slides.read_slides(COURSE, unit)
    assert all(slide.minutes for slide in deck)
    assert 80 <= sum(slide.minutes for slide in deck) <= 100
    text = "\n".join(slide.title + slide.body + slide.notes for slide in deck)
    asked = {question.id for question in read_questions(COURSE, unit) if question.in_lesson}
    assert set(re.findall(r"@pregunta (.+)", text)) == asked
    assert re.search(r"@figura .*deslizador", text)
    lesson = re.sub(r'"image/png": ".*?"', "", json.dumps(released_cells(unit), ensure_ascii=False))
    number = r"\d+\.\d+|\d\d+"
    assert set(re.findall(number, text)) <= set(re.findall(number, lesson))


@pytest.mark.parametrize(
    ("slide", "cause"),
    [
        ("## T\n# @texto Ya no está", "«T» cita «Ya no está», que debe estar en un solo párrafo"),
        ("## T\n# @formula A", "y está en [2-9]"),
        ("## T\n# @figura no-existe", "no es el id de una celda de código"),
        ("## T\n# @figura capas-exterior", "no tiene ninguna"),
        ("## T\n# @pregunta formas-reducida", "no es una pregunta de la lección"),
        ("## T\n# @dibujo preparacion", "valen @texto"),
        ("@figura preparacion", "falta «## título»"),
    ],
)
def test_a_slide_that_has_drifted_from_its_lesson_is_refused(tmp_path, slide, cause):
    for folder in ("solutions", "course"):
        shutil.copytree(COURSE.root / folder / "01-svd", tmp_path / folder / "01-svd")
    source = f'# %% [raw] tags=["diapositivas"]\n# {slide}\n'
    (tmp_path / "solutions/01-svd/01-svd-leccion.py").write_text(source, encoding="utf-8")
    with pytest.raises(CourseError, match=cause):
        slides.write_deck(Course(tmp_path), "01-svd", renderer(tmp_path, "01-svd"))
