"""Prose with formulas, which a notebook typesets and a terminal prints."""

import html
import re
from collections.abc import Callable, Iterable

from . import typeset

SPAN = re.compile(r"(`[^`]+`|\$[^$]+\$)")


class Formula(str):
    """A formula on a line of its own. Any other block is a paragraph."""


def _paragraph(text: str, math: Callable[[str], str], prose: Callable[[str], str]) -> str:
    return "".join(
        math(span[1:-1]) if span.startswith("$") else prose(span) for span in SPAN.split(text)
    )


def _plain_prose(span: str) -> str:
    return span[1:-1] if span.startswith("`") else span.replace("**", "")


def _html_prose(span: str) -> str:
    return html.escape(_plain_prose(span))


def quoted(typed: str) -> str:
    """What a student typed, fit to go in a paragraph as text."""
    return "`" + (re.sub(r"[`\s]+", " ", typed[:30]).strip() or "´") + "`"


class Document:
    """Paragraphs may hold **bold**, `code` and $formulas$ in the notation of `typeset`."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = list(blocks)

    def __repr__(self) -> str:
        return "\n\n".join(
            typeset.plain(block)
            if isinstance(block, Formula)
            else _paragraph(block, lambda formula: formula.replace("_c", "c"), _plain_prose)
            for block in self._blocks
        )

    def _repr_markdown_(self) -> str:
        return "\n\n".join(
            f"$${typeset.latex(block)}$$"
            if isinstance(block, Formula)
            else _paragraph(block, lambda formula: f"${typeset.latex(formula)}$", str)
            for block in self._blocks
        )

    def __html__(self) -> str:
        """HTML with MathML, under the name that Jinja looks for."""
        return "\n".join(
            f'<div class="formula">{typeset.mathml(block)}</div>'
            if isinstance(block, Formula)
            else f"<p>{_paragraph(block, typeset.mathml, _html_prose)}</p>"
            for block in self._blocks
        )
