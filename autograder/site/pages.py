"""The body of each kind of page. Only what `Contents` lists is read, so no solution can get in."""

import posixpath
import re
from dataclasses import dataclass
from typing import Any

from autograder.base.pages import templates_of
from autograder.build.lesson import QUESTIONS_CELL
from autograder.build.quiz import question_html
from autograder.model.course import exercises_name, unit_number
from autograder.model.questions import read_questions
from autograder.model.template import Cell, is_code
from autograder.site import archives, vendor
from autograder.site.contents import Contents
from autograder.site.highlighting import highlighted
from autograder.site.links import page_name
from autograder.site.outline import ANSWER_ROLES, Role, outline, roles_of
from autograder.site.rendering import Renderer

MAP = "index"
PRACTICE = "practica/practica"
MOCK_EXAM = "practica/simulacro"
OWN_DATA = "practica/tus-datos"
SEARCH = "search"
_PROGRESS_CELL = "progreso"  # of the map, which shows a table of its own in its place
_REHEARSAL = "ensayo"  # in a rehearsal exam's metadata
_TEMPLATES = templates_of("autograder.site")
_ATTACHMENT = re.compile(r"attachment:([^\s)\"']+)")


@dataclass(frozen=True)
class Block:
    """A cell of an exercise notebook, as its template shows it."""

    id: str
    role: Role
    html: str


def body_of(contents: Contents, renderer: Renderer) -> str:
    """The page for the notebook that `renderer` is for."""
    name, notebook = page_name(renderer.source), contents.notebooks[renderer.source]
    if name == MAP:
        return _map(contents, renderer)
    if name == PRACTICE:
        return _working_page(PRACTICE, "practice.html", contents, _practice_data(contents))
    if name.endswith("/ejercicios") or _REHEARSAL in notebook["metadata"]:
        return _exercises(contents, renderer)
    return "\n".join(_cell_html(cell, contents, renderer) for cell in notebook["cells"])


def own_pages(contents: Contents) -> dict[str, str]:
    """The pages that come from no notebook."""
    archives_for_tables = {"archives": [archives.LIBRARY_ZIP, archives.TABLES_ZIP]}
    return {
        MOCK_EXAM: _working_page(MOCK_EXAM, "mock_exam.html", contents, _practice_data(contents)),
        OWN_DATA: _working_page(OWN_DATA, "own_data.html", contents, archives_for_tables),
        SEARCH: _TEMPLATES.get_template("search.html").render(),
    }


def _cell_html(cell: Cell, contents: Contents, renderer: Renderer) -> str:
    """A cell of a lesson, or of any other notebook that is there to be read."""
    if cell["cell_type"] == "markdown":
        return renderer.markdown(_with_attachments(cell))
    if not is_code(cell):
        return ""
    if cell["id"] == QUESTIONS_CELL:
        questions = read_questions(contents.course, posixpath.dirname(renderer.source))
        asked = enumerate((question for question in questions if question.in_lesson), 1)
        return "\n".join(question_html(q, renderer.markdown, number) for number, q in asked)
    code = "" if cell["id"] in renderer.sliders else highlighted(cell["source"])
    return f'<div class="cell">{code}{renderer.outputs(cell)}</div>'


def _map(contents: Contents, renderer: Renderer) -> str:
    cells = contents.notebooks[renderer.source]["cells"]
    has_its_place = any(cell["id"] == _PROGRESS_CELL for cell in cells)
    data = {"outlines": _outlines(contents)}
    progress = _working_page(MAP, "progress.html", contents, data, needs_heading=not has_its_place)
    parts = [
        progress if cell["id"] == _PROGRESS_CELL else _cell_html(cell, contents, renderer)
        for cell in cells
    ]
    return "\n".join(parts if has_its_place else [*parts, progress])


def _exercises(contents: Contents, renderer: Renderer) -> str:
    """A unit's exercises, or a rehearsal exam."""
    name, notebook = page_name(renderer.source), contents.notebooks[renderer.source]
    folder, rehearsal = posixpath.dirname(name), notebook["metadata"].get(_REHEARSAL)
    roles = roles_of(notebook["cells"])
    blocks = [_block(cell, roles[cell["id"]], renderer) for cell in notebook["cells"]]
    data = {
        "outline": _outline(contents, renderer.source, name if rehearsal else folder),
        "file": posixpath.basename(renderer.source),
        "notebook": notebook,
        "roles": roles,
        "minutes": rehearsal["minutos"] if rehearsal else None,
        "archives": [
            archives.LIBRARY_ZIP,
            *archives.write_unit_data(contents, folder, renderer.site),
        ],
    }
    answers = [block.id for block in blocks if block.role in ANSWER_ROLES]
    return _working_page(name, "exercises.html", contents, data, blocks=blocks, answers=answers)


def _block(cell: Cell, role: Role, renderer: Renderer) -> Block:
    if role is Role.PROSE:
        return Block(cell["id"], role, renderer.markdown(_with_attachments(cell)))
    # A test that is not the tutor's may hold what a student needs to read, such as examples.
    is_shown = role is Role.SETUP or (
        role is Role.TEST and "tutor.comprobar(" not in cell["source"]
    )
    has_code = is_shown and cell["source"].strip()
    return Block(cell["id"], role, highlighted(cell["source"]) if has_code else "")


def _practice_data(contents: Contents) -> dict[str, Any]:
    titles = {unit: _unit_title(contents, unit) for unit in contents.units}
    return {"units": contents.units, "titles": titles, "outlines": _outlines(contents)}


def _outlines(contents: Contents) -> list[dict[str, Any]]:
    """Of each unit that has exercises."""
    sources = {unit: f"{unit}/{exercises_name(unit)}" for unit in contents.units}
    return [
        _outline(contents, source, unit)
        | {"title": _unit_title(contents, unit), "hasLesson": _lesson(unit) in contents.notebooks}
        for unit, source in sources.items()
        if source in contents.notebooks
    ]


def _outline(contents: Contents, source: str, folder: str) -> dict[str, Any]:
    number = unit_number(folder)
    own = (f"tutor_svd/unidades/u{number}_", f"tutor_svd/datos/enunciados/{number}.")
    checks = [contents.read(name) for name in contents.library if name.startswith(own)]
    return outline(folder, contents.notebooks[source]["cells"], checks)


def _unit_title(contents: Contents, unit: str) -> str:
    sources = (_lesson(unit), f"{unit}/{exercises_name(unit)}")
    titles = (contents.title_of(source) for source in sources if source in contents.notebooks)
    return next(filter(None, titles), unit)


def _lesson(unit: str) -> str:
    return f"{unit}/{unit}-leccion.ipynb"


def _working_page(
    name: str, template: str, contents: Contents, data: dict[str, Any], **values: Any
) -> str:
    """A page with scripts, which find `data` as page.js's SITE."""
    root = "../" * name.count("/") or "./"
    shared = {
        "python": vendor.PYTHON,
        "archives": [archives.LIBRARY_ZIP],
        "sections": contents.links.sections,
    }
    return _TEMPLATES.get_template(template).render(
        data=shared | data, root=root, import_map=vendor.import_map(root), **values
    )


def _with_attachments(cell: Cell) -> str:
    pasted = {
        name: f"data:{kind};base64,{''.join(content).strip()}"
        for name, bundle in cell.get("attachments", {}).items()
        for kind, content in bundle.items()
    }
    return _ATTACHMENT.sub(lambda match: pasted.get(match[1], match[0]), cell["source"])
