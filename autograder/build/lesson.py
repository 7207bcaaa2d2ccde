"""A lesson as students receive it: with its questions, and without its slides."""

import json
import re
from dataclasses import asdict
from html import escape
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output

from autograder.base.markup import course_html, safe_html
from autograder.build.quiz import question_html
from autograder.model.course import Course
from autograder.model.questions import read_questions
from autograder.model.slides import SLIDES_TAG
from autograder.model.template import has_tag

SLIDER_TAG = "deslizador"
QUESTIONS_CELL = "preguntas"
_NO_SLIDER_YET = (
    "<small>El deslizador aparece aquí al ejecutar la lección hasta esta celda.</small>"
)
# Colab typesets no TeX in an output, and an untrusted JupyterLab drops MathML: each gets its own.
_STYLE = """<style>
.pregunta .mathml:not(.jp-RenderedHTML *) { display: inline !important }
.pregunta .tex:not(.jp-RenderedHTML *) { display: none }
.pregunta summary { cursor: pointer }
</style>
"""
_FORMULA_OR_DOLLAR = re.compile(r'(?P<formula><span class="tex">.*?</span>)|\$', re.DOTALL)


def release(course: Course, unit: str, notebook: NotebookNode) -> None:
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, SLIDES_TAG)]
    for cell in notebook.cells:
        if cell.id == QUESTIONS_CELL:
            cell.outputs = [new_output("display_data", {"text/html": _questions(course, unit)})]
        elif has_tag(cell, SLIDER_TAG):
            cell.outputs = [new_output("display_data", {"text/html": _NO_SLIDER_YET})]


def question_file(course: Course, unit: str) -> dict[Path, str]:
    """What the questions' cell shows when a student runs it."""
    folder = course.released / "tutor_svd" / "preguntas"  # an older copy of the course has none
    return {folder / f"{unit}.html": _questions(course, unit)} if folder.is_dir() else {}


def practice_file(course: Course, unit: str) -> dict[Path, str]:
    """The questions that students may practise, as `tutor_svd.practica.questions` reads them."""
    questions = [
        {
            "id": question.id,
            "section": question.section,
            "text": question.text,
            "options": [asdict(option) for option in question.options],
        }
        for question in read_questions(course, unit)
        if question.for_practice
    ]
    path = course.released / "tutor_svd" / "preguntas" / f"{unit}.json"
    return {path: json.dumps(questions, ensure_ascii=False, indent=1) + "\n"} if questions else {}


def _questions(course: Course, unit: str) -> str:
    shown = [question for question in read_questions(course, unit) if question.in_lesson]
    return _STYLE + "".join(question_html(q, _html, n) for n, q in enumerate(shown, 1))


def _html(markdown: str) -> str:
    """Each price's sign gets an element of its own, or JupyterLab would typeset between two."""
    page = course_html(markdown, _formula)
    return _FORMULA_OR_DOLLAR.sub(lambda match: match["formula"] or "<span>$</span>", page)


def _formula(latex: str, _displayed: bool) -> str:
    mathml = safe_html(f"${latex}$").strip().removeprefix("<p>").removesuffix("</p>")
    return (
        f'<span class="tex">${escape(latex)}$</span>'
        f'<span class="mathml" style="display:none">{mathml}</span>'
    )
