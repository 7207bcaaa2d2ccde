"""From course/ to a static site."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.base.files import write_atomically, zipped
from autograder.model.course import Course
from autograder.model.questions import read_questions
from autograder.model.template import is_code
from autograder.site import book, output, pages, slides, vendor
from autograder.site.frames import slider_frames
from autograder.site.links import Links, anchor, page_name
from autograder.site.rendering import Renderer

_HERE = Path(__file__).parent
_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
_NUMBERED = re.compile(r"^#{2,3} +(\d+\.\d+)", re.MULTILINE)
_PRACTICE = "practica/practica"

Notebook = dict[str, Any]


def build_site(
    course: Course, units: list[str], target: Path, announce: Callable[[str], None] = print
) -> None:
    """Make `target` a site with these units and no others."""
    output.refuse_unless_ours(course, target)
    files = _files(course, units)
    notebooks = {
        name: _read(course.released / name)
        for name in files
        if name.endswith((".ipynb", ".md")) and not page_name(name).startswith("tutor_svd/")
    }
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        vendor.copy_packages(site)
        links = _links(notebooks, _copy_other_files(course, files, site))
        bodies, titles = {}, {}
        for source, notebook in notebooks.items():
            name, unit = page_name(source), source.partition("/")[0]
            sliders = slider_frames(course, source, notebook["cells"], announce)
            renderer = Renderer(site, source, links, sliders)
            bodies[name] = _body(course, units, notebook, renderer)
            titles[name] = "Práctica a mano" if name == _PRACTICE else _title(name, notebook)
            if name == f"{unit}/leccion" and slides.write_deck(course, unit, renderer):
                titles[f"{unit}/diapositivas"] = "Diapositivas"
        context = {"units": units, "titles": titles}
        book.bind(bodies, titles["index"], context, site)
        _pack_library(course, files, site)
        _prepare_for_hosts(site)
        output.publish(site, target)


def _files(course: Course, units: list[str]) -> list[str]:
    """course/ without the other units, nor their part of the library."""
    others = {path.parent.name for path in course.released.glob("*/*-ejercicios.ipynb")} - {*units}
    left_out = [f"{unit}/" for unit in others]
    left_out += [f"tutor_svd/unidades/u{unit.partition('-')[0]}_" for unit in others]
    names = (path.as_posix() for path in course.released_files())
    return [name for name in names if not name.startswith(tuple(left_out))]


def _read(path: Path) -> Notebook:
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".md":
        return {"cells": [{"id": "texto", "cell_type": "markdown", "source": text}]}
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def _prose(notebook: Notebook) -> str:
    return "\n".join(cell["source"] for cell in notebook["cells"] if not is_code(cell))


def _title(name: str, notebook: Notebook) -> str:
    return next(iter(_TITLE.findall(_prose(notebook))), name)


def _copy_other_files(course: Course, files: list[str], site: Path) -> list[str]:
    """What a lecturer has put beside the notebooks, such as a picture or a PDF."""
    ours = (".ipynb", ".md", "tutor_svd.py", "requirements.txt")
    others = [name for name in files if not (name.endswith(ours) or name.startswith("tutor_svd/"))]
    for name in others:
        write_atomically(site / name, (course.released / name).read_bytes())
    return others


def _links(notebooks: dict[str, Notebook], other_files: list[str]) -> Links:
    addresses = {source: f"{page_name(source)}.html" for source in notebooks}
    sections = {
        number: f"{addresses[source]}#{anchor(number)}"
        for source, notebook in notebooks.items()
        if page_name(source).endswith("/leccion")
        for number in _NUMBERED.findall(_prose(notebook))
    }
    return Links(addresses | {name: name for name in other_files}, sections)


def _body(course: Course, units: list[str], notebook: Notebook, renderer: Renderer) -> str:
    name = page_name(renderer.source)
    unit, _, kind = name.rpartition("/")
    if name == _PRACTICE:
        return pages.practice(units, renderer)
    if kind == "ejercicios":
        return pages.exercises(unit, notebook, renderer)
    questions = read_questions(course, unit) if kind == "leccion" else []
    return pages.reading(notebook["cells"], [q for q in questions if q.in_lesson], renderer)


def _pack_library(course: Course, files: list[str], site: Path) -> None:
    members = {name: course.released / name for name in files if name.startswith("tutor_svd/")}
    members["in_browser.py"] = _HERE / "in_browser.py"
    library = zipped({name: path.read_bytes() for name, path in members.items()})
    write_atomically(site / "_static/tutor.zip", library)


def _prepare_for_hosts(site: Path) -> None:
    shutil.move(site / "_static/service-worker.js", site)  # it only serves what lies below it
    for litter in (*site.glob("_static/*/*.map"), site / ".buildinfo", site / "objects.inv"):
        litter.unlink()
    write_atomically(site / "archivos.json", json.dumps(output.files_in(site)))
    write_atomically(site / ".nojekyll", "")  # or GitHub Pages would hide _static/
