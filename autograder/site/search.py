"""The index that static/search.js looks through: the text of each section of each page."""

import json
from dataclasses import asdict, dataclass, field

from bs4 import BeautifulSoup, Tag

from autograder.site.highlighting import without_colours
from autograder.site.links import anchor

_HEADINGS = ("h1", "h2", "h3")
_NOT_TEXT = "script, style, template, noscript, figure, .printed, .opcion, [data-unsearched]"


@dataclass
class Section:
    address: str
    page: str  # its title
    title: str
    terms: str = ""  # what it has in bold, which is what it defines
    # Formulas are LaTeX between \( and \).
    paragraphs: list[str] = field(default_factory=list)


def search_index(bodies: dict[str, str], titles: dict[str, str]) -> str:
    sections = [s for name, body in bodies.items() for s in _sections(name, titles[name], body)]
    return json.dumps([asdict(section) for section in sections], ensure_ascii=False)


def _sections(name: str, title: str, body: str) -> list[Section]:
    soup = BeautifulSoup(without_colours(body), "html.parser")
    for element in soup.select(_NOT_TEXT):
        element.extract()
    addresses = {id(h): anchor(h.get_text()) for h in soup.find_all(_HEADINGS, recursive=False)}
    for formula in soup.select(".math"):
        formula.string = rf"\({formula.get_text().strip()}\)"
    sections = [Section(f"{name}.html", title, title)]
    for element in soup.find_all(recursive=False):
        if element.name in _HEADINGS[1:]:
            address = f"{name}.html#{addresses[id(element)]}"
            sections.append(Section(address, title, _text(element)))
        elif element.name != "h1":
            parts = element.select("tr, li") or [element]
            sections[-1].terms += "".join(f"{_text(bold)}. " for bold in element.select("strong"))
            sections[-1].paragraphs += filter(None, map(_text, parts))
    return sections


def _text(element: Tag) -> str:
    return " ".join(element.get_text().split())
