"""What a site holds: the course's list of what students may have of some units, and no more."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from autograder.model.course import LIBRARY_LINK, Course
from autograder.model.template import is_code
from autograder.site.links import Links, anchor, page_name

Notebook = dict[str, Any]

LIBRARY = "tutor_svd/"
_CREDITS = "tutor_svd/datos/FUENTES.md"
_INSTRUCTIONS = "LEEME.md"
_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
_NUMBERED = re.compile(r"^#{2,3} +(\d+\.\d+)", re.MULTILINE)


@dataclass(frozen=True)
class Contents:
    """Files are known by their paths in course/."""

    course: Course
    units: list[str]  # in the order in which they are taught

    @cached_property
    def files(self) -> list[str]:
        return [path.as_posix() for path in self.course.released_files(self.units)]

    def read(self, name: str) -> bytes:
        return (self.course.released / name).read_bytes()

    @cached_property
    def notebooks(self) -> dict[str, Notebook]:
        """All that becomes a page. A Markdown file is a notebook of one cell."""
        texts = [name for name in self.files if name in (_INSTRUCTIONS, _CREDITS)]
        names = [name for name in self.files if name.endswith(".ipynb")]
        return {name: self._notebook(name) for name in (*names, *texts)}

    @cached_property
    def library(self) -> list[str]:
        return [name for name in self.files if name.startswith(LIBRARY)]

    @cached_property
    def data_files(self) -> list[str]:
        """What the notebooks name and lies beside them, such as a picture, a PDF or a table."""
        ours = {*self.notebooks, *self.library, "requirements.txt"}
        return [n for n in self.files if n not in ours and n.rpartition("/")[2] != LIBRARY_LINK]

    @cached_property
    def links(self) -> Links:
        addresses = {source: f"{page_name(source)}.html" for source in self.notebooks}
        sections = {
            number: f"{addresses[source]}#{anchor(number)}"
            for source, notebook in self.notebooks.items()
            if page_name(source).endswith("/leccion")
            for number in _NUMBERED.findall(_prose(notebook))
        }
        return Links(addresses | {name: name for name in self.data_files}, sections)

    def title_of(self, source: str) -> str | None:
        """A notebook's first heading."""
        return next(iter(_TITLE.findall(_prose(self.notebooks[source]))), None)

    def _notebook(self, name: str) -> Notebook:
        text = self.read(name).decode("utf-8-sig")
        if name.endswith(".md"):
            cell = {"id": "texto", "cell_type": "markdown", "metadata": {}, "source": text}
            return {"cells": [cell], "metadata": {}}
        notebook = json.loads(text)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook


def _prose(notebook: Notebook) -> str:
    return "\n".join(cell["source"] for cell in notebook["cells"] if not is_code(cell))
