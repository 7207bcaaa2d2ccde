import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.base.markup import MAX_MARKDOWN, course_html, safe_html

PNG = "data:image/png;base64,iVBORw0KGgo="


def parsed(markdown):
    return BeautifulSoup(safe_html(markdown), "html.parser")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "si a<b y c>d, ¿σ₁ & ñ?",
        '<img src="https://example.edu/a.png" onerror="alert(1)">',
        "<!-- oculto -->",
        "[pulsa](javascript:alert(1))",
        "![x](data:image/svg+xml;base64,PHN2Zz4=)",
        "![x](foto.png)",
    ],
)
def test_html_and_unsafe_addresses_stay_visible_text(text):
    page = parsed(text)
    assert page.get_text().strip() == text
    assert [tag.name for tag in page.find_all()] == ["p"]


@pytest.mark.parametrize("text", [f"![foto]({PNG})", f'<img width="300" src="{PNG}" alt="foto">'])
def test_a_pasted_photo_is_shown(text):
    assert parsed(text).img["src"] == PNG


def test_a_remote_image_is_named_and_not_loaded():
    page = parsed("![gráfica](https://example.edu/a.png)")
    assert page.img is None
    assert "https://example.edu/a.png" in page.get_text()


def test_markdown_is_rendered_but_not_inside_maths():
    page = parsed(r"**Sí**: $a_1 * b_1 * c < \sigma_2$")
    assert page.strong.text == "Sí"
    assert page.em is None
    assert len(page.math.find_all("msub")) == 3
    assert page.math.text.replace("∗", "*") == "a1*b1*c<σ2"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (r"$\frac{$", r"\frac{"),
        (r"$\def\a{x}\a$", r"\def\a{x}\a"),
        ("$82% del total$", "82% del total"),
        (r"$\text{<b>uno</b>}$", "<b>uno</b>"),
        ("$a}b$", "b"),
        ("$$x$$ es la media\n\nOtro párrafo\n\n$$y$$", "es la media"),
        ("$$x = 1\n\nOlvidé cerrar\n\n$$y$$", "Olvidé cerrar"),
        ("Cuesta 5$ y el otro 7$.", "y el otro"),
        ("[1]: https://example.edu/fuente", "example.edu/fuente"),
    ],
)
def test_imperfect_markup_loses_no_text(text, kept):
    assert kept in parsed(text).get_text()


@pytest.mark.parametrize(
    "text",
    [
        "Una casa de $200000 y otra de $350000",
        "entre $200 y $300",
        "de $ 200.000 a $ 350.000",
        "US$200/US$300",
        "200 $ o 300 $",
        "5$ y 7$",
        "5*3*2",
        "U*S*Vt",
        "x**2 + y**2",
        "(a+b)*(c+d)*(e+f)",
        "A^*A y B^*B",
        "σ₁*u₁*v₁ᵀ",
        "el método __init__",
    ],
)
def test_prices_and_products_are_shown_as_typed(text):
    assert safe_html(text).strip() == f"<p>{text}</p>"


def test_a_price_does_not_spoil_the_markup_around_it():
    page = parsed(r"*Cuesta* $200 y $\sigma_1$ es **2*3**, o $2 x$, o 2$\pi$.")
    assert (page.em.text, page.strong.text) == ("Cuesta", "2*3")
    assert [math.text for math in page.find_all("math")] == ["σ1", "2x", "π"]
    assert "$200 y" in page.get_text()


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $|x|$ | fin |", ["|x|", "fin"]),
        (r"| $\|x\|$ | fin |", ["‖x‖", "fin"]),
        ("| `a|b` | $2|x| + 1$ |", ["a|b", "2|x|+1"]),
        ("| $2|x|$ | fin |", ["2|x|", "fin"]),
        ("| $200 | $300 |", ["$200", "$300"]),
        ("|$200|$300|", ["$200", "$300"]),
    ],
)
def test_a_bar_in_a_formula_does_not_end_a_cell(row, cells):
    assert [td.text for td in parsed(f"| a | b |\n|--|--|\n{row}").find_all("td")] == cells


def test_nothing_is_dropped_from_a_ragged_table_a_list_or_a_fence():
    assert "| |x| | fin |" in parsed("| a | b |\n|--|--|\n| |x| | fin |").get_text()
    assert [li["value"] for li in parsed("1. sí\n3. no").find_all("li")] == ["1", "3"]
    assert "A = U S" in parsed("```A = U S\nfin\n```").get_text()


def test_a_very_long_answer_is_whole_and_keeps_its_photo():
    page = parsed("*a* " * MAX_MARKDOWN + f"fin ![]({PNG})")
    assert "*a* fin" in page.pre.text
    assert page.img["src"] == PNG


PIECES = [
    *"$[]()<>{}`\"'\n &\ud800",
    *["$$", "![", "](", r"\text{", r"\style{", r"\begin{align}", r"\end{align}", "&lt;", PNG],
    *["<script>", "<img src=", " onerror=x", "javascript:", "https://example.edu", "</math>"],
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_nothing_runs_or_loads(text):
    for tag in parsed(text).find_all():
        assert tag.name not in ("script", "style", "iframe", "svg")
        assert not any(name.startswith("on") or name == "style" for name in tag.attrs)
        assert tag.get("src", PNG).startswith("data:image/png;base64,")
        assert tag.get("href", "https://").startswith("https://")


@pytest.mark.parametrize(
    "text", ["uno de $200000 y otro de $350000", "5*3*2", "de US$ 5 a US$ 7", "x**2 + y**2"]
)
def test_prices_and_products_in_the_courses_text_stay_as_typed(text):
    assert course_html(text, inline=True) == text


def test_the_caller_chooses_how_the_courses_formulas_and_html_go():
    text = "<b>Si</b> $a<b$, *así*:\n\n$$2x$$"
    page = course_html(text, lambda latex, displayed: f"[{latex} {displayed}]")
    assert "[a<b False]" in page and "[2x True]" in page and "&lt;b&gt;Si" in page
    page = course_html(text, allow_html=True)
    assert '<b>Si</b> <span class="math inline">a&lt;b</span>, <em>así</em>' in page
