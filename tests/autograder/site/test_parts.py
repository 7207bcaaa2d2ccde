"""The site's parts that need no browser."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.course import Course
from autograder.site import archives, output
from autograder.site.contents import Contents
from autograder.site.highlighting import highlighted, unfolded, with_code_folded, without_colours
from autograder.site.links import Links
from autograder.site.navigation import Entry, navigation
from autograder.site.rendering import Renderer
from tests.helpers.marking import COURSE

LESSON = "01-svd/01-svd-leccion.ipynb"
LINKS = Links(
    {LESSON: "01-svd/leccion.html", "inicio.ipynb": "index.html"},
    {"1.2": "01-svd/leccion.html#seccion-1-2"},
)
TO_SECTION = '<a href="../01-svd/leccion.html#seccion-1-2">'


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("[mapa](../inicio.ipynb)", '<a href="../index.html">mapa</a>'),
        ("[1.2](01-svd-leccion.ipynb#cell-id=seccion-1-2)", f"{TO_SECTION}1.2</a>"),
        ("[aquí](01-svd-leccion.ipynb#1.2-Girar,-estirar)", f"{TO_SECTION}aquí</a>"),
        ("a < b: secciones 1.2 y 9.9", f"a &lt; b: secciones {TO_SECTION}1.2</a> y 9.9"),
        ("mide (1.2)", "mide (1.2)"),
        ("[quitada](../04-pca/04-pca-leccion.ipynb)", "quitada"),
        ("Lee<!-- cuaderno --> y ejecuta<!-- /cuaderno -->.", "Lee."),
        ("$a<b_1 * c_2$", '<span class="math inline">a&lt;b_1 * c_2</span>'),
    ],
)
def test_markdown(tmp_path, markdown, html):
    assert Renderer(tmp_path, LESSON, LINKS).markdown(markdown) == f"<p>{html}</p>\n"


@pytest.mark.parametrize(
    "source", ["U, s, Vt = svd(A)", "x = '<!-- folded--> </pre></div><h2>' # -->", "a<b --\n>c & d"]
)
def test_a_page_is_parsed_without_the_spans_of_its_code_and_loses_nothing(source):
    page = f'{highlighted(source)}<h2>Sigue</h2><span class="math">x</span>{highlighted("y")}'
    whole = BeautifulSoup(page, "html.parser")
    plain = BeautifulSoup(without_colours(page), "html.parser")
    folded = BeautifulSoup(with_code_folded(page), "html.parser")
    for soup in (plain, folded):
        assert [tag.name for tag in soup.find_all()] == ["div", "pre", "h2", "span", "div", "pre"]
    assert plain.get_text() == whole.get_text()
    assert BeautifulSoup(unfolded(str(folded)), "html.parser") == whole


@pytest.mark.parametrize("name", ["tesis", "tesis/index.html", "course/web", "solutions"])
def test_a_folder_that_is_not_a_site_is_refused(tmp_path, name):
    write_atomically(tmp_path / "tesis/index.html", "mía")
    with pytest.raises(CourseError):
        output.refuse_unless_ours(Course(tmp_path), tmp_path / name)


def test_rebuilding_removes_only_what_the_last_site_put_there(tmp_path):
    site = tmp_path / "sitio"
    for name in (
        "vieja/index.html",
        "vieja/04/leccion.html",
        "nueva/index.html",
        "sitio/.git/HEAD",
    ):
        write_atomically(tmp_path / name, name)
    output.refuse_unless_ours(Course(tmp_path), site)
    output.publish(tmp_path / "vieja", site, "a")
    write_atomically(site / "CNAME", "mío")
    output.refuse_unless_ours(Course(tmp_path), site)
    output.publish(tmp_path / "nueva", site, "b")
    assert output.files_in(site) == [
        ".git/HEAD",
        ".sitio-al-dia",
        ".sitio-del-curso",
        "CNAME",
        "index.html",
    ]
    assert (site / "index.html").read_bytes() == b"nueva/index.html"
    assert not (site / "04").exists()


def test_a_site_is_current_until_its_sources_or_its_files_change(tmp_path):
    site = tmp_path / "sitio"
    write_atomically(tmp_path / "nueva/index.html", "hola")
    assert not output.is_current(site, "a")
    for damage in (lambda path: path.unlink(), lambda path: path.write_bytes(b"hila")):
        output.publish(tmp_path / "nueva", site, "a")
        assert output.is_current(site, "a") and not output.is_current(site, "b")
        damage(site / "index.html")
        assert not output.is_current(site, "a")


def test_only_the_named_units_and_their_rehearsals_are_in_a_site():
    contents = Contents(COURSE, ["01-svd"])
    numbers = re.findall(
        r"(?:^|unidades/u|preguntas/|enunciados/)(\d\d)", "\n".join(contents.files), re.M
    )
    assert set(numbers) == {"01"}
    assert not any("ensayo" in name for name in contents.notebooks)
    assert "ensayos/ensayo-1.ipynb" in Contents(COURSE, COURSE.units()[:4]).notebooks


def test_every_button_has_its_words_before_any_script_runs():
    templates = (Path(output.__file__).parent / "templates").glob("*.html")
    pages = [BeautifulSoup(path.read_bytes(), "html.parser") for path in templates]
    buttons = [button for page in pages for button in page.select("button")]
    assert buttons
    assert [button for button in buttons if not button.text.strip()] == []


def test_the_contents_follow_the_order_and_suit_a_unit_with_no_lesson():
    titles = {"index": "C", "01-a/leccion": "A", "01-a/ejercicios": "", "10-b/ejercicios": "B"}
    _, first, second = navigation(["10-b", "01-a"], titles)[""]
    assert first == Entry("10-b/ejercicios", "B")
    assert second == Entry("01-a/leccion", "A", [Entry("01-a/ejercicios", "Ejercicios")])


def test_the_browser_is_given_all_that_it_imports_of_the_grader():
    files = archives.grader_files()
    modules = {name.removesuffix(".py").replace("/", ".") for name in files}
    for name, code in files.items():
        assert set(re.findall(r"from (autograder\S*) import", code.decode())) <= modules, name
