"""Where each file of course/ is in the site, and links that go to the very section."""

import html
import posixpath
import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

SECTION = re.compile(r"\d+\.\d+")
_MENTION = re.compile(r"[Ss]ecci(?:ón|ones) \d+\.\d+(?:(?:,| y| a| o) \d+\.\d+)*")
_RENAMED = {"inicio": "index", "LEEME": "jupyterlab", "tutor_svd/datos/FUENTES": "fuentes"}


def page_name(source: str) -> str:
    """From "04-pca/04-pca-leccion.ipynb" to "04-pca/leccion"."""
    stem = posixpath.splitext(source)[0]
    folder, name = posixpath.split(stem)
    return _RENAMED.get(stem) or posixpath.join(folder, name.removeprefix(f"{folder}-"))


def anchor(heading: str) -> str:
    if number := SECTION.match(heading):
        return "seccion-" + number[0].replace(".", "-")
    words = "-".join(re.findall(r"\w+", heading.lower()))
    return f"n{words}" if words[:1].isdigit() else words  # the search uses it as a selector


@dataclass(frozen=True)
class Links:
    addresses: dict[str, str]  # of each file that the site holds, by its path in course/
    sections: dict[str, str]  # the address of each "4.3"

    def resolve(self, soup: BeautifulSoup, source: str) -> None:
        """Rewrite the links of `source`. One to something that the site lacks becomes text."""
        root = "../" * page_name(source).count("/")
        for tag, attribute in (("a", "href"), ("img", "src")):
            for link in soup.select(f"{tag}[{attribute}]"):
                parts = urlsplit(str(link[attribute]))
                if parts.scheme or parts.netloc:
                    continue
                if address := self._address(source, unquote(parts.path), parts.fragment):
                    link[attribute] = root + address
                else:
                    link.unwrap()
        self._link_mentions(soup, root)

    def _address(self, source: str, path: str, fragment: str) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
        address = self.addresses.get(target if path else source, "")
        place = anchor(unquote(fragment).removeprefix("cell-id="))
        return f"{address}#{place}" if address and place else address

    def _link_mentions(self, soup: BeautifulSoup, root: str) -> None:
        def link(number: re.Match[str]) -> str:
            address = self.sections.get(number[0])
            return f'<a href="{root}{address}">{number[0]}</a>' if address else number[0]

        for text in soup.find_all(string=_MENTION):
            if not text.find_parent(["a", "code", "pre", "summary", "h1", "h2", "h3"]):
                linked = _MENTION.sub(lambda found: SECTION.sub(link, found[0]), html.escape(text))
                text.replace_with(BeautifulSoup(linked, "html.parser"))
