"""From course/ to a static site."""

import json
import shutil
from html import escape
from pathlib import Path

from autograder.base.files import write_atomically
from autograder.base.progress import Progress
from autograder.site import archives, book, output, pages, slides, vendor
from autograder.site.contents import Contents
from autograder.site.frames import slider_frames
from autograder.site.links import page_name
from autograder.site.navigation import navigation
from autograder.site.rendering import Renderer
from autograder.site.search import search_index

_OWN_TITLES = {
    pages.PRACTICE: "Práctica",
    pages.MOCK_EXAM: "Simulacro",
    pages.OWN_DATA: "Tu foto y tu tabla",
    pages.SEARCH: "Buscar",
}
# Sphinx's own search and index, and maps that only a debugger reads.
_LITTER = (
    ".buildinfo",
    "objects.inv",
    "_static/*/*.map",
    "_static/searchtools.js",
    "_static/*-stemmer.js",
    "_static/language_data.js",
)


def build_site(contents: Contents, site: Path, progress: Progress) -> None:
    """Write the site to a new folder, whose parent is ours to litter."""
    steps = len(contents.notebooks) + 2
    progress("Preparando el Python del navegador", 0, steps)
    vendor.copy_packages(site)
    vendor.copy_python(site)
    archives.write_archives(contents, site)
    for name in contents.data_files:
        write_atomically(site / name, contents.read(name))
    cells = {source: notebook["cells"] for source, notebook in contents.notebooks.items()}
    sliders = slider_frames(contents.course, cells, progress)
    bodies, titles = {}, {}
    for done, source in enumerate(contents.notebooks, 1):
        progress("Escribiendo las páginas", done, steps)
        name, unit = page_name(source), source.partition("/")[0]
        renderer = Renderer(site, source, contents.links, sliders.get(source, {}))
        bodies[name] = pages.body_of(contents, renderer)
        titles[name] = _OWN_TITLES.get(name) or contents.title_of(source) or Path(source).stem
        if "<h1" not in bodies[name]:
            bodies[name] = f"<h1>{escape(titles[name])}</h1>{bodies[name]}"
        if name == f"{unit}/leccion" and slides.write_deck(contents.course, unit, renderer):
            titles[f"{unit}/diapositivas"] = "Diapositivas"
    progress("Encuadernando las páginas", steps - 1, steps)
    own = pages.own_pages(contents)
    titles |= {name: _OWN_TITLES[name] for name in own}
    settings = contents.course.settings
    context = {"navigation": navigation(contents.units, titles), "byline": settings.byline}
    book.bind(bodies | own, settings.title, context, site)
    searched = {name: body for name, body in (bodies | own).items() if name != pages.SEARCH}
    write_atomically(site / "_static/secciones.json", search_index(searched, titles))
    _prepare_for_hosts(site)
    progress("Encuadernando las páginas", steps, steps)


def _prepare_for_hosts(site: Path) -> None:
    shutil.move(site / "_static/service-worker.js", site)  # it only serves what lies below it
    for pattern in _LITTER:
        for path in site.glob(pattern):
            path.unlink()
    write_atomically(site / "archivos.json", json.dumps(output.files_in(site)))
    write_atomically(site / ".nojekyll", "")  # or GitHub Pages would hide _static/
