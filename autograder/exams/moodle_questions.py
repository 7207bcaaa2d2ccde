"""Problems and concept questions in the shape of Moodle's questions. All their text is HTML."""

import html
import re
from collections.abc import Iterator
from itertools import count

import numpy as np

from autograder.base.markup import course_html
from autograder.campus.moodle.questions import Box, Cloze, MultipleChoice, NumericAnswer
from autograder.model.questions import Option, Question
from tutor_svd.practica import Problema
from tutor_svd.practica.checking import DECIMALS
from tutor_svd.practica.declaration import Ask, Wrong
from tutor_svd.practica.document import Document, Formula, inline_html, latex_between, plain_text
from tutor_svd.practica.rounding import tolerance

HOW_TO_TYPE = (
    "Escribe un número en cada casilla, con coma o con punto, sin fracciones ni raíces. Si no es "
    "exacto, redondea solo al final y deja al menos {} decimales."
)
OTHER_SIGN = (
    "Tiene el signo contrario. Revisa la regla de signos del enunciado, y que cada vector vaya "
    "emparejado con lo que calculas a partir de él."
)
_MATH = latex_between(r"\(", r"\)")
_WRAPPING = (
    '<div style="display:flex;flex-wrap:wrap;align-items:center;gap:.5em 1.5em;margin:1em 0">'
)
_BRACKET = '<div style="flex:none;width:.4em;border:2px solid;border-{}:0"></div>'
# Moodle sizes a box by its longest answer. No other is longer than this one, which nobody types.
_WIDEST = NumericAnswer("-9876543", "0")
# Moodle then widens some boxes at random, so each is held to a little less than that.
_BOX_WIDTH = "6.5em"


def cloze(problem: Problema, number: int, weights: list[int]) -> Cloze:
    """The problem with a box for each number. `weights` has that of the boxes of each ask."""
    variant = problem.variant
    rules = f"{variant.strict} {HOW_TO_TYPE.format(DECIMALS[variant.decimals])}".strip()
    text = _html(Document([variant.statement, Formula(variant.given), rules]))
    marks = (f"{{#{position}}}" for position in count(1))
    boxes = []
    for ask, weight in zip(variant.asks, weights, strict=True):
        mistakes = ask.typical
        if ask.judge and variant.strict:
            mistakes = [Wrong(-ask.value, OTHER_SIGN), *mistakes]
        boxes += [Box(weight, _answers(ask, mistakes, at)) for at in np.ndindex(ask.value.shape)]
        text += _laid_out(ask, marks)
    return Cloze(f"{problem.tipo} · {number}", text, _html(problem.pasos()), boxes)


def _html(document: Document) -> str:
    return document.html(_MATH).replace('<div class="formula">', _WRAPPING)


def _laid_out(ask: Ask, marks: Iterator[str]) -> str:
    """The label and its boxes, which for an array go between brackets and can shrink."""
    label = inline_html(ask.label, _MATH)
    if not ask.value.ndim:
        style = f"display:inline-block;width:{_BOX_WIDTH};white-space:nowrap"
        return f'\n<p>{label}: <span style="{style}">{next(marks)}</span></p>'
    columns = ask.value.shape[-1]
    cells = "".join(f"<div>{next(marks)}</div>" for _ in range(ask.value.size))
    grid = f"display:grid;grid-template-columns:repeat({columns},minmax(0,{_BOX_WIDTH}));gap:.3em"
    return (
        f'\n<p>{label}:</p><div style="display:flex;margin-bottom:1em">{_BRACKET.format("right")}'
        f'<div style="{grid};padding:.3em 0">{cells}</div>{_BRACKET.format("left")}</div>'
    )


def _answers(ask: Ask, mistakes: list[Wrong], place: tuple[int, ...]) -> list[NumericAnswer]:
    """The right value of a box, and each wrong one that is clear of it and of the others."""
    key = float(ask.value[place])
    values = [key, *(float(np.asarray(wrong.value)[place]) for wrong in mistakes)]
    margins = tolerance(values, ask.decimals)
    overlaps = abs(np.subtract.outer(values, values)) <= 1.1 * np.add.outer(margins, margins)

    def interval(position: int) -> tuple[str, str]:
        return _fitted(values[position], ask.decimals), _fitted(margins[position], ask.decimals)

    answers, taken = [NumericAnswer(*interval(0), right=True)], [0]
    for position, wrong in enumerate(mistakes, 1):
        rivals = zip(mistakes, overlaps[position, 1:], strict=True)
        causes = {rival.message for rival, overlapping in rivals if overlapping}
        is_clear = len(causes) == 1 or wrong.message == OTHER_SIGN
        if is_clear and not overlaps[position, taken].any():
            taken.append(position)
            answers.append(NumericAnswer(*interval(position), feedback=_advice(wrong, ask)))
    return [*answers, _WIDEST]


def _fitted(number: float, decimals: int) -> str:
    """The number with two more decimals than are asked for, or as many as fit in a box."""
    room = len(_WIDEST.value) - len(f"{number:.0f}.")
    return np.format_float_positional(round(number, min(decimals + 2, max(room, 0))) + 0, trim="-")


def _advice(wrong: Wrong, ask: Ask) -> str:
    """Moodle shows it in a pop-up, so it has no LaTeX."""
    text = f"{plain_text(wrong.message)} Repasa la sección {wrong.section or ask.section}."
    if ask.value.size > 1:  # a single entry can match by chance
        text = f"Puede ser esto. {text}"
    return re.sub(r"_(\w)", r"<sub>\1</sub>", html.escape(text, quote=False))


def multiple_choice(question: Question) -> MultipleChoice:
    def inline(text: str) -> str:
        return course_html(text, _latex, inline=True)

    solution = question.right.explanation
    if question.section:
        solution += f" Repasa la sección {question.section}."
    return MultipleChoice(
        question.id,
        course_html(question.text, _latex),
        course_html(solution, _latex),
        [Option(inline(o.text), inline(o.explanation), o.right) for o in question.options],
    )


def _latex(formula: str, displayed: bool) -> str:
    return (r"\[%s\]" if displayed else r"\(%s\)") % html.escape(formula)
