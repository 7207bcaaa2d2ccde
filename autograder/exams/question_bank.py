"""A Moodle XML question bank, with a category for each unit and kind."""

import html
import itertools
import re

import numpy as np
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.base.errors import CourseError
from autograder.exams.drawing import kinds_of, reserved_questions, variants
from autograder.model.course import Course
from autograder.model.questions import Question
from tutor_svd.practica import Problema
from tutor_svd.practica.checking import DECIMALS
from tutor_svd.practica.declaration import Ask, Wrong
from tutor_svd.practica.document import Document, inline_html, latex_between, plain_text
from tutor_svd.practica.rounding import tolerance

MOST_VARIANTS = 200
TOP = "$course$/top/Curso de SVD"
HOW_TO_TYPE = (
    "Escribe un número en cada casilla, con coma o con punto, sin fracciones ni raíces. Si no es "
    "exacto, redondea solo al final y deja al menos dos decimales, o los que se indiquen."
)
OTHER_SIGN = (
    "Tiene el signo contrario. Revisa la regla de signos del enunciado, y que cada vector vaya "
    "emparejado con lo que calculas a partir de él."
)
_MATH = latex_between(r"\(", r"\)")
_FORMULA = '<div style="display:flex;flex-wrap:wrap;align-items:center;gap:.5em 2em;margin:1em">'
_MATRIX = '<table style="border:solid;border-width:0 2px;margin:0 0 1em 1em">'

Bank = dict[tuple[str, str], list[str]]  # the questions' XML, by unit and category


def draw_bank(course: Course, units: list[str], count: int, seed: int) -> Bank:
    if not 1 <= count <= MOST_VARIANTS:
        raise CourseError(
            f"Se pueden pedir de 1 a {MOST_VARIANTS} variantes, y has pedido {count}."
        )
    bank: Bank = {}
    for unit in units:
        for kind in kinds_of(unit):
            problems = itertools.islice(variants(kind, seed, set()), count)
            bank[unit, kind.title] = [_cloze(p, number) for number, p in enumerate(problems, 1)]
        if questions := reserved_questions(course, unit):
            bank[unit, "Conceptos"] = [_multichoice(question) for question in questions]
    if not bank:
        raise CourseError(f"No hay problemas ni preguntas de prueba en {', '.join(units)}.")
    return bank


def bank_xml(bank: Bank) -> str:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    for (unit, name), questions in bank.items():
        category = f"<category>{_text(f'{TOP}/{unit}/{name}')}</category>"
        lines += [f'<question type="category">{category}</question>', *questions]
    return "\n".join([*lines, "</quiz>\n"])


def _text(text: str) -> str:
    # Not entities: Moodle's parser drops a blank that lies between two of them.
    return f"<text><![CDATA[{text.replace(']]>', ']]&gt;')}]]></text>"


def _question(kind: str, name: str, text: str, solution: str, rest: str = "") -> str:
    return (
        f'<question type="{kind}"><name>{_text(name)}</name>\n'
        f'<questiontext format="html">{_text(text)}</questiontext>\n'
        f'<generalfeedback format="html">{_text(solution)}</generalfeedback>\n{rest}</question>'
    )


def _cloze(problem: Problema, number: int) -> str:
    variant = problem.variant
    rules = f"{variant.signs} {HOW_TO_TYPE}".strip()
    text = _html(Document([*problem.enunciado().blocks, rules]))
    text += "".join(_fields(ask, signed=bool(ask.judge and variant.signs)) for ask in variant.asks)
    return _question("cloze", f"{problem.tipo} · {number}", text, _html(problem.pasos()))


def _html(document: Document) -> str:
    return document.html(_MATH).replace('<div class="formula">', _FORMULA)


def _fields(ask: Ask, signed: bool) -> str:
    label = inline_html(ask.label, _MATH)
    if ask.decimals > 2:
        label += f" (si redondeas, {DECIMALS[ask.decimals]} decimales)"
    mistakes = [Wrong(-ask.value, OTHER_SIGN)] * signed + ask.typical
    cells = [_field(ask, mistakes, place) for place in np.ndindex(ask.value.shape)]
    if not ask.value.ndim:
        return f"\n<p>{label}: {cells[0]}</p>"
    rows = np.reshape(cells, np.atleast_2d(ask.value).shape)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"\n<p>{label}:</p>{_MATRIX}{body}</table>"


def _field(ask: Ask, mistakes: list[Wrong], place: tuple[int, ...]) -> str:
    """A numerical field. A wrong value is kept if it is clear of the key and of the others."""

    def interval(value: float) -> str:
        numbers = value, float(tolerance(value, ask.decimals))
        return ":".join(f"{round(number, ask.decimals + 2) + 0:.10g}" for number in numbers)

    def overlap(a: float, b: float) -> bool:
        return abs(a - b) <= 1.1 * tolerance([a, b], ask.decimals).sum()

    key = float(ask.value[place])
    values = [(float(np.asarray(wrong.value)[place]), wrong) for wrong in mistakes]
    answers, taken = [f"={interval(key)}"], [key]
    for value, wrong in values:
        rivals = {other.message for rival, other in values if overlap(value, rival)}
        clear = len(rivals) == 1 or wrong.message == OTHER_SIGN
        if clear and not any(overlap(value, earlier) for earlier in taken):
            taken.append(value)
            answers.append(f"%0%{interval(value)}#{_advice(wrong, ask)}")
    return f"{{1:NUMERICAL:{'~'.join(answers)}}}"


def _advice(wrong: Wrong, ask: Ask) -> str:
    """Moodle shows it in a pop-up, so it has no LaTeX: nor, then, any brace to escape."""
    text = f"{plain_text(wrong.message)} Repasa la sección {wrong.section or ask.section}."
    if ask.value.size > 1:  # a single entry can match by chance
        text = f"Puede ser esto. {text}"
    return re.sub(r"_(\w)", r"<sub>\1</sub>", html.escape(text, quote=False))


def _latex(formula: str, options: dict[str, bool]) -> str:
    return (r"\[%s\]" if options["display_mode"] else r"\(%s\)") % html.escape(formula)


def _multichoice(question: Question) -> str:
    markdown = MarkdownIt("js-default").use(dollarmath_plugin, double_inline=True, renderer=_latex)
    rest = "<single>true</single><shuffleanswers>true</shuffleanswers>\n"
    for option in question.options:
        text, why = (_text(markdown.renderInline(t)) for t in (option.text, option.explanation))
        rest += f'<answer fraction="{100 * option.right}" format="html">{text}'
        rest += f'<feedback format="html">{why}</feedback></answer>\n'
    solution = question.right.explanation
    solution += f" Repasa la sección {question.section}." * bool(question.section)
    text, solution = map(markdown.render, (question.text, solution))
    return _question("multichoice", question.id, text, solution, rest)
