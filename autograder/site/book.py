"""Pages of HTML bound into a book by Sphinx and Furo, which add contents and dark mode."""

import io
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser
from sphinx.util.docutils import docutils_namespace

from autograder.base.files import write_atomically
from autograder.site.highlighting import unfolded, with_code_folded
from autograder.site.links import anchor

_HERE = Path(__file__).parent
_SETTINGS = {
    "language": "es",
    "extensions": [__name__],
    "source_suffix": {".html": "html"},
    "templates_path": [str(_HERE / "theme")],
    "html_theme": "furo",
    "html_static_path": [str(_HERE / "static")],
    "html_css_files": ["content.css", "book.css"],
    "html_use_index": False,
    "html_copy_source": False,
    "html_permalinks": False,
    "smartquotes": False,
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "github-dark-high-contrast",
}
# Furo has no translations, and some of these it does not even mark for one.
_SPANISH = {
    "Skip to content": "Saltar al contenido",
    "Back to top": "Volver arriba",
    "On this page": "En esta página",
    "Toggle site navigation sidebar": "Mostrar u ocultar el índice del curso",
    "Toggle table of contents sidebar": "Mostrar u ocultar el índice de la página",
    "Toggle Light / Dark / Auto color theme": "Cambiar de tema: claro, oscuro o automático",
}


def bind(pages: dict[str, str], title: str, context: dict[str, Any], site: Path) -> None:
    """Write each page to `site`. Its parent folder is ours to litter."""
    sources = site.with_name("pages")
    for name, page in pages.items():
        write_atomically(sources / f"{name}.html", with_code_folded(page))
    settings = {**_SETTINGS, "project": title, "html_title": escape(title), "html_context": context}
    trees = site.with_name("doctrees")
    with docutils_namespace():
        Sphinx(sources, None, site, trees, "html", settings, None, io.StringIO()).build()
    for name in pages:
        path = site / f"{name}.html"
        page = unfolded(path.read_text(encoding="utf-8"))
        for english, spanish in _SPANISH.items():
            page = page.replace(english, spanish)
        write_atomically(path, page)


class _HtmlParser(Parser):
    """Headings become Sphinx's sections, and what lies between them passes through."""

    supported = ("html",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        title = nodes.section()  # what precedes the title goes under it
        document += title
        opened: list[nodes.Element] = [title]
        for element in BeautifulSoup(inputstring, "html.parser").contents:
            if not isinstance(element, Tag) or element.name not in ("h1", "h2", "h3"):
                markup = str(element) if isinstance(element, Tag) else escape(element.get_text())
                opened[-1] += nodes.raw("", markup, format="html")
                continue
            section = title
            if element.name != "h1" or title["ids"]:
                del opened[max(1, int(element.name[1]) - 1) :]
                section = nodes.section()
                opened[-1] += section
                opened.append(section)
            name = anchor(element.get_text())
            section["ids"] = [f"{name}-{len(document.ids)}" if name in document.ids else name]
            document.ids[section["ids"][0]] = section
            section.insert(0, nodes.title("", "", *map(_inline, element.contents)))


def _inline(element: Any) -> nodes.Node:
    if isinstance(element, Tag):
        return nodes.raw("", str(element), format="html")
    return nodes.Text(str(element))


def setup(app: Sphinx) -> None:
    """Sphinx calls this, since this module is one of its extensions."""
    app.add_source_parser(_HtmlParser)
    app.connect("builder-inited", _without_search)


def _without_search(app: Sphinx) -> None:
    """The site has its own, which knows Spanish and leads to the very section."""
    vars(app.builder)["search"] = False
