"""The site's table of contents."""

from dataclasses import dataclass, field

from autograder.site.pages import MAP, MOCK_EXAM, OWN_DATA, PRACTICE, SEARCH

_OWN_DATA_UNIT = "09-tus-datos"
_UNIT_PAGES = {"leccion": "Lección", "ejercicios": "Ejercicios", "diapositivas": "Diapositivas"}
_RENAMED = {MAP: "Mapa del curso", "jupyterlab": "El curso en JupyterLab"}


@dataclass(frozen=True)
class Entry:
    page: str
    label: str
    children: list["Entry"] = field(default_factory=list)


def navigation(units: list[str], titles: dict[str, str]) -> dict[str, list[Entry]]:
    """The groups of entries, by their captions. `titles` has every page of the site."""
    labels = {page: _RENAMED.get(page, title) for page, title in titles.items() if page != SEARCH}
    course = [Entry(MAP, labels.pop(MAP))] if MAP in labels else []
    for unit in units:
        pages = [f"{unit}/{kind}" for kind in _UNIT_PAGES if f"{unit}/{kind}" in labels]
        pages += [page for page in labels if page.startswith(f"{unit}/") and page not in pages]
        if unit == _OWN_DATA_UNIT:
            pages.append(OWN_DATA)
        children = [
            Entry(page, _UNIT_PAGES.get(page.partition("/")[2], labels[page])) for page in pages[1:]
        ]
        course.append(Entry(pages[0], labels[pages[0]], children))
        labels = {page: label for page, label in labels.items() if page not in pages}
    practice = [page for page in (PRACTICE, MOCK_EXAM) if page in labels]
    practice += [page for page in sorted(labels) if page.startswith("ensayos/") or page == OWN_DATA]
    rest = [page for page in sorted(labels) if page not in practice]
    return {
        "": course,
        "Para practicar": [Entry(page, labels[page]) for page in practice],
        "Para tener a mano": [Entry(page, labels[page]) for page in rest],
    }
