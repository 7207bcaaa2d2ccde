"""Prose with formulas, which a notebook typesets and a terminal prints."""

import html
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from . import typeset

SPAN = re.compile(r"(`[^`]+`|\$[^$]+\$)")
Math = Callable[[str, bool], str]  # from a formula, and whether it is on display, to HTML


class Formula(str):
    """A formula on a line of its own. Any other block is a paragraph."""


def _paragraph(text: str, math: Callable[[str], str], prose: Callable[[str], str]) -> str:
    return "".join(
        math(span[1:-1]) if span.startswith("$") else prose(span) for span in SPAN.split(text)
    )


def _plain_prose(span: str) -> str:
    return span[1:-1] if span.startswith("`") else span.replace("**", "")


def _html_prose(span: str) -> str:
    return f"<code>{html.escape(span[1:-1])}</code>" if span.startswith("`") else html.escape(span)


def plain_text(text: str) -> str:
    return _paragraph(text, lambda formula: formula.replace("_c", "c"), _plain_prose)


@lru_cache(maxsize=5_000)  # the prose of a kind comes back in every problem
def inline_html(text: str, math: Math = typeset.mathml) -> str:
    marked = _paragraph(text, lambda formula: math(formula, False), _html_prose)
    return re.sub(r"^\*\*(.*?)\*\*", r"<b>\1</b>", marked)


def latex_between(opening: str, closing: str) -> Math:
    """For pages that typeset LaTeX themselves."""

    def math(formula: str, display: bool) -> str:
        style = r"\displaystyle " if display else ""
        return opening + style + html.escape(typeset.latex(formula)) + closing

    return math


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} y {last}" if first else last


def quoted(typed: str) -> str:
    """What a student typed, fit to go in a paragraph as text."""
    return "`" + (re.sub(r"[`\s]+", " ", typed[:30]).strip() or "´") + "`"


class Document:
    """Paragraphs may open in **bold**, and hold `code` and $formulas$ as `typeset` reads them."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self.blocks = list(blocks)

    def __repr__(self) -> str:
        return "\n\n".join(
            typeset.plain(block) if isinstance(block, Formula) else plain_text(block)
            for block in self.blocks
        )

    def _repr_markdown_(self) -> str:
        return "\n\n".join(
            f"$${typeset.latex(block)}$$"
            if isinstance(block, Formula)
            else _paragraph(block, lambda formula: f"${typeset.latex(formula)}$", str)
            for block in self.blocks
        )

    def html(self, math: Math = typeset.mathml) -> str:
        """Equations that share a line are separate elements, so that the line can wrap."""
        return "\n".join(
            f'<div class="formula">{" ".join(math(one, True) for one in block.split(",  "))}</div>'
            if isinstance(block, Formula)
            else f"<p>{inline_html(block, math)}</p>"
            for block in self.blocks
        )

    __html__ = html  # the name that Jinja looks for
