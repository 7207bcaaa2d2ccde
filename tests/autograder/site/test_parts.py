"""The site's parts that need no browser."""

import pytest

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.course import Course
from autograder.site import in_browser, output
from autograder.site.links import Links
from autograder.site.rendering import Renderer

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
    output.publish(tmp_path / "vieja", site)
    write_atomically(site / "CNAME", "mío")
    output.refuse_unless_ours(Course(tmp_path), site)
    output.publish(tmp_path / "nueva", site)
    assert output.files_in(site) == [".git/HEAD", ".sitio-del-curso", "CNAME", "index.html"]
    assert (site / "index.html").read_bytes() == b"nueva/index.html"
    assert not (site / "04").exists()


def run_last(*sources):
    setup = {"id": "0", "role": "setup", "source": "import no_instalada\nimport numpy as np"}
    cells = [{"id": str(n), "role": "added", "source": text} for n, text in enumerate(sources, 1)]
    return in_browser.run([setup, *cells], [cells[-1]["id"]])


def test_only_the_cells_that_define_what_is_used_are_run():
    helper = "def doble(x):\n    return 2 * x\nprint('no se ve')\n1 / 0"
    result = run_last(helper, "x = 1\nexit()", "def f(x):\n    return doble(x)\nf(np.ones(1))")
    assert result == {"printed": "array([2.])\n", "html": "", "solved": True}


@pytest.mark.parametrize(
    ("sources", "said"),
    [
        (["valor = 3", "assert valor == 4"], "AssertionError"),
        (["def f(x)\n    return x", "f(1)"], "SyntaxError"),
        (["import no_instalada"], "solo están NumPy"),
        (["raise SystemExit"], "SystemExit"),
    ],
)
def test_an_error_is_explained(sources, said):
    result = run_last(*sources)
    assert not result["solved"] and said in result["html"]


def test_a_flood_of_printing_is_cut():
    printed = run_last("for i in range(20_000): print(i)")["printed"]
    assert printed.endswith("[…]") and len(printed) < in_browser.MAX_PRINTED + 10
