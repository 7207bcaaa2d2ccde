"""A unit's deck, from the cells tagged «diapositivas» in its lesson's source.

A slide is a `## title`, some Markdown, and lines that quote the lesson rather than retype it.
"""

import json
import re
from dataclasses import dataclass

import jupytext
from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.base.runtime import NpmPackage, fetch
from autograder.build.quiz import question_html
from autograder.model.course import Course
from autograder.model.questions import Question, read_questions
from autograder.model.slides import Slide, slides_in
from autograder.model.template import Cell, is_code
from autograder.site.highlighting import highlighted
from autograder.site.rendering import Renderer

REVEAL = NpmPackage(
    "reveal.js",
    "5.2.1",
    "sha512-r7//6mIM5p34hFiDMvYfXgyjXqGRta+/psd9YtytsgRlrpRzFv4RbH76TXd2qD+7ZPZEbpBDhdRhJaFgfQ7zNQ==",
)
_SPEAKER_VIEW = {  # it has no translations
    ">reveal.js - Speaker View<": ">Notas<",
    "Loading speaker view...": "Cargando…",
    ">Upcoming<": ">Siguiente<",
    ">Time <": ">Tiempo <",
    ">Click to Reset<": ">Pulsa para reiniciar<",
    ">Pacing – Time to finish current slide<": ">Tiempo que queda para esta diapositiva<",
    ">Notes<": ">Notas<",
    "'Layout'": "'Vista'",
    "'Default'": "'Normal'",
    "'Wide'": "'Ancha'",
    "'Tall'": "'Alta'",
    "'Notes only'": "'Solo las notas'",
}
_QUOTATION = re.compile(r"^@(\w+) *(.*?) *$", re.MULTILINE)


def read_slides(course: Course, unit: str) -> list[Slide]:
    source = (course.solutions / unit / f"{unit}-leccion.py").read_text(encoding="utf-8-sig")
    return slides_in(jupytext.reads(source, fmt="py:percent").cells, unit)


def write_deck(course: Course, unit: str, renderer: Renderer) -> bool:
    """Write UNIT/diapositivas.html, if the lesson has slides; `renderer` is the lesson's."""
    slides = read_slides(course, unit)
    if not slides:
        return False
    cells = json.loads((course.released / renderer.source).read_bytes())["cells"]
    questions = {q.id: q for q in read_questions(course, unit) if q.in_lesson}
    lesson = _Lesson({cell["id"]: cell for cell in cells}, questions, renderer)
    sections, start = [], 0.0
    for slide in slides:
        try:
            sections.append(lesson.section(slide, start))
        except LookupError as error:
            raise CourseError(
                f"En {unit}-leccion.py, la diapositiva «{slide.title}» {error.args[0]}."
            ) from None
        start += slide.minutes
    templates = Environment(loader=PackageLoader("autograder.site"), autoescape=True)
    page = templates.get_template("slides.html").render(
        title=[*re.findall(r"^# +(.+)", lesson.prose, re.MULTILINE), unit][0],
        credits=renderer.markdown(" ".join(re.findall(r"<small>.+?</small>", lesson.prose))),
        minutes=round(start),
        sections=sections,
    )
    write_atomically(renderer.site / unit / "diapositivas.html", page.replace(" %", "\u00a0%"))
    _copy_reveal(renderer)
    return True


@dataclass(frozen=True)
class _Lesson:
    cells: dict[str, Cell]
    questions: dict[str, Question]
    renderer: Renderer

    @property
    def prose(self) -> str:
        texts = ("".join(cell["source"]) for cell in self.cells.values() if not is_code(cell))
        return "\n\n".join(texts)

    def section(self, slide: Slide, start: float) -> str:
        markdown = self.renderer.markdown
        prose, *parts = _QUOTATION.split(slide.body)
        steps, notes = [markdown(prose)], markdown(slide.notes)
        for kind, name, prose in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if kind == "pausa":
                steps.append("")
            else:
                steps[-1] += self._quoted(kind, name)
            if kind == "pregunta":
                notes += markdown(_answers(self.questions[name]))
            steps[-1] += markdown(prose)
        label = "" if slide.section == slide.title else slide.section
        return (
            f'<section data-timing="{60 * slide.minutes:g}">'
            f"<header>{markdown(label)}{markdown('## ' + slide.title)}</header>"
            + steps[0]
            + "".join(f'<div class="fragment">{step}</div>' for step in steps[1:])
            + f'<aside class="notes"><p><b>{slide.minutes:g} min</b>, desde el minuto {start:g}.'
            f"</p>{notes}</aside></section>"
        )

    def _quoted(self, kind: str, name: str) -> str:
        if kind in ("texto", "formula"):
            return self.renderer.markdown(self._paragraph(name, kind == "formula"))
        if kind == "negrita":
            bold = re.findall(r"\*\*.+?\*\*", self._paragraph(name, formula=False))
            return self.renderer.markdown(" ".join(bold))
        if kind == "pregunta":
            if name not in self.questions:
                raise LookupError(f"cita «{name}», que no es una pregunta de la lección")
            return question_html(self.questions[name], self.renderer.markdown)
        if kind not in ("figura", "salida", "codigo"):
            raise LookupError(
                f"usa «@{kind}»; valen @texto, @negrita, @formula, @figura, @salida, @codigo, "
                "@pregunta, @pausa y @notas"
            )
        if name not in self.cells or not is_code(self.cells[name]):
            raise LookupError(f"cita «{name}», que no es el id de una celda de código")
        if kind == "codigo":
            return highlighted("".join(self.cells[name]["source"]))
        outputs = BeautifulSoup(self.renderer.outputs(self.cells[name]), "html.parser")
        wanted = outputs.select("figure" if kind == "figura" else ":not(figure, * *)")
        if not wanted:
            raise LookupError(f"cita la {kind} de «{name}», que no tiene ninguna")
        return "".join(map(str, wanted))

    def _paragraph(self, words: str, formula: bool) -> str:
        found = [
            paragraph
            for paragraph in self.prose.split("\n\n")
            if words in paragraph and (paragraph.startswith("$$") or not formula)
        ]
        if len(found) != 1:
            raise LookupError(
                f"cita «{words}», que debe estar en un solo párrafo y está en {len(found)}"
            )
        # On its own, a formula ends no sentence.
        return re.sub(r"[.,](\s*(?:\\end\{\w+\})?\$\$)$", r"\1", found[0]) if formula else found[0]


def _answers(question: Question) -> str:
    return "\n".join(
        f"- **{'Correcta' if option.right else 'Error'}:** {option.text}. {option.explanation}"
        for option in question.options
    )


def _copy_reveal(renderer: Renderer) -> None:
    (package,) = fetch(REVEAL)
    for name in ("dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js", "LICENSE"):
        text = (package / name).read_text(encoding="utf-8")
        if name.endswith("notes.js"):
            for english, spanish in _SPEAKER_VIEW.items():
                text = text.replace(english, spanish)
        write_atomically(renderer.site / "_static/diapositivas" / name.rpartition("/")[2], text)
