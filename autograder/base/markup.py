"""Markdown with maths as HTML: `course_html` for the course's text, `safe_html` for a student's."""

import html
import re
from collections.abc import Callable, Sequence
from functools import cache
from xml.etree import ElementTree

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_MARKDOWN = 50_000  # characters, images apart; a longer answer is shown whole as plain text
MAX_FORMULA = 2_000

_RASTER = r"data:image/(?:png|jpe?g|gif|webp|bmp);base64,"
PHOTO = re.compile(rf"({_RASTER})([A-Za-z0-9+/=]+)")
_RASTER_TAG = re.compile(rf"""<img\s[^<>]{{0,200}}?src=["']({_RASTER}\d+)["'][^<>]{{0,200}}>""")
_RASTER_SOURCE = re.compile(rf'(<img src="{_RASTER})(\d+)"')
_WEB_ADDRESS = re.compile("https?://|mailto:")
# Macros can expand without bound, and the others hide or link what they hold.
_UNTYPESET = re.compile(r"\\(def|(re)?new[a-z]+|DeclareMathOperator|href|[hv]?phantom)|(?<!\\)%")
# Words between stray dollar signs would lose their spaces as maths.
_PROSE = re.compile(r"(?<![\\\w])[^\W\d_]{2,}\s+[^\W\d_]{2,}")
_TEXT_COMMAND = re.compile(r"\\text[a-z]*\{[^{}]*\}")
# Signs that Markdown would take for markup, and drop.
_WORDS = r"[^$\\^_=+<>]{0,2000}"
_LITERAL = re.compile(
    rf"""\$(?=\s?\d[^$]{{0,2000}}\$\d)                        # $200 y $300
    | \$(?=\s?\d[\d.,]*[\s;:)]{_WORDS}(?<=[\s(])\$)         # $ 200 y $ 300
    | (?:(?<=\d)|(?<=\d\s))\$(?=[\s.,;)]{_WORDS}\d\s?\$)    # 200 $ y 300 $
    | (?<=[A-Z])\$(?=\s?\d)                                 # US$ 200
    | (?<=[^\W_]|[)\]|^'])\*{{1,9}}(?=[\w(\[|√])            # 5*3*2, x**2
    | (?<=\^)\*                                             # A^*
    | __[a-z]+__                                            # __init__
    """,
    re.VERBOSE,
)
# A bar inside a formula or code does not end a table's cell, so it travels as a noncharacter.
_SPAN = re.compile(r"\$[^\s$][^$\n]*(?<!\s)\$(?!\d)|`[^`\n]+`")
_BAR = "\ufdd0"

_TEXT_TAGS = "a blockquote br code div em h1 h2 h3 h4 h5 h6 hr img li ol p pre s span strong ul"
_TABLE_TAGS = "table tbody td th thead tr"
_MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mroot mrow mspace msqrt mstyle msub msubsup msup "
    "mtable mtd mtext mtr munder munderover"
)
_CLEANER = nh3.Cleaner(
    tags=set(f"{_TEXT_TAGS} {_TABLE_TAGS} {_MATH_TAGS}".split()),
    attributes={
        "a": {"href"},
        "img": {"src", "alt"},
        "li": {"value"},
        "math": {"display"},
        "mfrac": {"linethickness"},
        "mi": {"mathvariant"},
        "mo": {"stretchy", "fence", "form"},
        "mover": {"accent"},
    },
    tag_attribute_values={"mspace": {"width": {"0.167em", "0.222em", "0.278em", "1em", "2em"}}},
    url_schemes={"http", "https", "mailto", "data"},
)

# Gives the HTML of a formula, from its LaTeX and whether it is displayed on a line of its own.
FormulaRenderer = Callable[[str, bool], str]


def as_tex(latex: str, displayed: bool) -> str:
    """Leave a formula as LaTeX, for a script in the page to typeset."""
    return html.escape(latex)


def course_html(
    markdown: str,
    formula: FormulaRenderer = as_tex,
    *,
    inline: bool = False,
    allow_html: bool = False,
) -> str:
    """Render text that the course or its lecturer wrote. Prices and `5*3*2` stay as typed.

    Each formula goes in an element of class `math`. `inline` gives no paragraph around the text.
    """
    parser = _course_parser(formula, allow_html)
    return parser.renderInline(markdown) if inline else parser.render(markdown)


@cache
def _course_parser(formula: FormulaRenderer, allow_html: bool) -> MarkdownIt:
    return _with_maths(MarkdownIt("js-default", {"html": allow_html}), formula)


def _with_maths(parser: MarkdownIt, formula: FormulaRenderer) -> MarkdownIt:
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_blank_lines=False,
        double_inline=True,
        renderer=lambda latex, options: formula(latex, options["display_mode"]),
    )
    parser.inline.ruler.before("math_inline", "literal", _literal)
    return parser


def safe_html(markdown: str) -> str:
    """Render a student's text. HTML stays visible as text, and nothing remote is loaded."""
    # The parser takes seconds over a photo's megabytes, so each travels as a number.
    images: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        number = str(len(images))
        images[number] = match[2]
        return match[1] + number

    text = PHOTO.sub(set_aside, markdown.encode("utf-8", "replace").decode("utf-8"))
    text = _RASTER_TAG.sub(r"![](\1)", text)  # the usual way to resize a pasted photo
    if len(text) > MAX_MARKDOWN:
        photos = "".join(f'<img src="{match[0]}" alt="">' for match in PHOTO.finditer(text))
        rendered = f"<pre>{html.escape(text)}</pre>{photos}"
    else:
        text = _SPAN.sub(lambda span: span[0].replace("|", _BAR), text)
        rendered = _student_parser().render(text).replace(_BAR, "|")
    return _RASTER_SOURCE.sub(
        lambda match: f'{match[1]}{images.pop(match[2], "")}"', _CLEANER.clean(rendered)
    )


class _StudentParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other address leaves its link or image as the text that the student typed."""
        return bool(PHOTO.fullmatch(url) or _WEB_ADDRESS.match(url))


@cache
def _student_parser() -> MarkdownIt:
    parser = _StudentParser("js-default", {"html": False, "breaks": True})
    parser.disable("reference")  # it would swallow a citation such as "[1]: address"
    _with_maths(parser, _student_formula)
    parser.use(amsmath_plugin, renderer=lambda latex: _student_formula(latex, True))
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph"]})
    parser.add_render_rule("list_item_open", _list_item)
    parser.add_render_rule("fence", _fence)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    return parser


def _literal(state: StateInline, silent: bool) -> bool:
    """Take as text a sign that is not meant as markup."""
    match = _LITERAL.match(state.src, state.pos)
    if match:
        if not silent:
            state.pending += match[0]
        state.pos = match.end()
    return bool(match)


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Markdown drops the cells past the heading's last, so such a table is shown as typed."""
    first = len(state.tokens)
    found = table(state, start, end, silent)
    if found and not silent:
        typed = state.getLines(start, state.line, state.blkIndent, False)
        kept = "".join(token.content for token in state.tokens[first:])
        if re.sub(r"[\s|:\\-]", "", typed) != re.sub(r"[\s|:\\-]", "", kept):
            del state.tokens[first:]
            state.push("code_block", "code", 0).content = typed
    return found


def _list_item(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    number = tokens[index].info  # as typed: Markdown would renumber
    return f'<li value="{number}">' if number else "<li>"


def _fence(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    label, code = tokens[index].info.strip(), tokens[index].content
    if not re.fullmatch(r"[a-z]*", label):  # more than a language's name
        code = f"{label}\n{code}"
    return f"<pre><code>{html.escape(code)}</code></pre>"


def _image(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    source, description = str(tokens[index].attrs["src"]), tokens[index].content
    if PHOTO.fullmatch(source):
        return f'<img src="{source}" alt="{html.escape(description)}">'
    return html.escape(f"[imagen externa, no cargada: {description} {source}]")


def _link(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    address = str(tokens[index].attrs["href"])
    return f'<a href="{html.escape(address)}">' if _WEB_ADDRESS.match(address) else "<a>"


def _student_formula(latex: str, displayed: bool) -> str:
    latex = latex.replace(_BAR, "|")
    if len(latex) > MAX_FORMULA or _UNTYPESET.search(latex):
        return _as_typed(latex)
    if _PROSE.search(_TEXT_COMMAND.sub("", latex)):
        return html.escape(f"${latex}$")
    return as_mathml(latex, displayed)


def as_mathml(latex: str, displayed: bool) -> str:
    """MathML, which browsers typeset with no script; failing that, the LaTeX as typed."""
    try:
        math = convert_to_element(latex, display="block" if displayed else "inline")
    except Exception:  # the converter's errors share no base class
        return _as_typed(latex)
    for element in math.iter():
        # It leaves character references in its text, and its own serialiser escapes nothing.
        element.text = html.unescape(element.text or "")
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def _as_typed(latex: str) -> str:
    return f"<code>${html.escape(latex)}$</code>"
