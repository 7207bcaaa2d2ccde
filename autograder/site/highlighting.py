"""Code in colours. Its spans are most of a page's tags, so a page is parsed without them."""

import re

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_SPAN = re.compile(r'<span(?: class="\w+")?>|</span>')
_CODE = re.compile(rf'(?<=<div class="highlight"><pre>)(?:[^<>]++|{_SPAN.pattern})*+(?=</pre>)')
_FOLD, _END_OF_FOLD = "<!--folded ", " folded-->"


def highlighted(source: str) -> str:
    return pygments.highlight(source, PythonLexer(), HtmlFormatter())


def without_colours(html: str) -> str:
    return _CODE.sub(lambda code: _SPAN.sub("", code[0]), html)


def with_code_folded(html: str) -> str:
    """Each block's code goes in a comment, which a parser takes whole."""
    return _CODE.sub(lambda code: _FOLD + code[0] + _END_OF_FOLD, html)


def unfolded(html: str) -> str:
    return html.replace(_FOLD, "").replace(_END_OF_FOLD, "")
