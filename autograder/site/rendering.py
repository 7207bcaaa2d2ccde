"""The course's own cells as HTML, which static/lesson.js and content.css bring to life."""

import base64
import hashlib
import io
import json
import posixpath
import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from PIL import Image

from autograder.base.files import write_atomically
from autograder.base.markup import course_html
from autograder.model.template import Cell
from autograder.site.highlighting import highlighted
from autograder.site.links import Links, page_name

_NOTEBOOK_ONLY = re.compile(r"<!-- *cuaderno *-->.*?<!-- */cuaderno *-->", re.DOTALL)
_LINED_UP = re.compile(r"\S {2,}\S|^ *\[")  # as in a table or a matrix
_NAMED_VECTOR = re.compile(r".+ = \[[^\[\]]*\]")  # NumPy pads its entries, but it may wrap


@dataclass(frozen=True)
class Renderer:
    """For a page in the folder of `source`'s page. Figures are written there as they are met."""

    site: Path
    source: str  # the notebook's path in course/
    links: Links
    sliders: dict[str, Any] = field(default_factory=dict)

    def markdown(self, text: str) -> str:
        html = course_html(_NOTEBOOK_ONLY.sub("", text), allow_html=True)
        soup = BeautifulSoup(html, "html.parser")
        self.links.resolve(soup, self.source)
        for block in soup.select("pre:has(> code.language-python)"):
            block.replace_with(BeautifulSoup(highlighted(block.get_text()), "html.parser"))
        for table in soup.select("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "table-wrapper"}))
            for row in table.select("tbody tr"):
                for heading, entry in zip(table.select("th"), row.select("td"), strict=False):
                    entry["data-column"] = heading.get_text()
        for corner in soup.select("th:empty"):
            corner.name = "td"
        return str(soup)

    def outputs(self, cell: Cell) -> str:
        """What a code cell shows: its slider, or its figures and what it prints."""
        alt = cell["metadata"].get("alt", "Figura que dibuja el código anterior")
        if slider := self.sliders.get(cell["id"]):
            return self._slider(slider, alt)
        return "".join(self._output(output, alt) for output in cell["outputs"])

    def _output(self, output: dict[str, Any], alt: str) -> str:
        data = output.get("data", {"text/plain": output.get("text", "")})
        kinds = ("image/png", "text/html", "text/markdown", "text/latex", "text/plain")
        kind = next((kind for kind in kinds if kind in data), "")
        content = "".join(data.get(kind, ""))
        if kind == "image/png":
            return f"<figure>{self._image(content, alt)}</figure>"
        if kind == "text/plain":
            return _printed(content.rstrip())
        shown = content if kind == "text/html" else self.markdown(content)
        return f'<div class="shown">{shown}</div>'

    def _slider(self, slider: dict[str, Any], alt: str) -> str:
        drawn, start = slider["fotogramas"], slider["inicial"]
        frames = [
            {"value": frame["valor"], "src": self._saved(frame["png"]), "text": frame["texto"]}
            for frame in drawn
        ]
        return (
            f'<figure class="slider" data-frames="{escape(json.dumps(frames))}">'
            f"{self._image(drawn[start]['png'], alt)}"
            f'<pre class="printed">{escape(frames[start]["text"])}</pre>'
            f"<label><span>{escape(slider['etiqueta'])}: <b>{frames[start]['value']}</b></span>"
            f'<input type="range" max="{len(frames) - 1}" value="{start}"></label></figure>'
        )

    def _image(self, png: str, alt: str) -> str:
        width, height = Image.open(io.BytesIO(base64.b64decode(png))).size
        size = f'width="{width}" height="{height}"'
        return f'<img src="{self._saved(png)}" alt="{escape(alt)}" {size}>'

    def _saved(self, png: str) -> str:
        data = base64.b64decode(png)
        address = f"figuras/{hashlib.sha256(data).hexdigest()[:12]}.png"
        write_atomically(self.site / posixpath.dirname(page_name(self.source)) / address, data)
        return address


def _printed(text: str) -> str:
    """On a narrow screen sentences wrap, while what is lined up in columns shrinks to fit."""
    lines = text.splitlines()
    widths = [
        len(line) for line in lines if _LINED_UP.search(line) and not _NAMED_VECTOR.fullmatch(line)
    ]
    if len(lines) == 1 or not widths:
        return f'<pre class="printed">{escape(text)}</pre>'
    return f'<pre class="printed lined-up" style="--columns: {max(widths)}">{escape(text)}</pre>'
