"""Estimate how long each lesson takes to study, by the rule in docs/diapositivas.md.

python -m tests.tools.lesson_times
"""

import re
from collections.abc import Iterator

import jupytext

from autograder.model.questions import read_questions
from autograder.model.slides import slides_in
from tests.helpers.marking import COURSE, UNITS

WORDS_A_MINUTE = 100
CODE_CELL_MINUTES = FORMULA_MINUTES = QUESTION_MINUTES = 2
PREDICTION_MINUTES = 1
_BEFORE_A_HEADING = re.compile(r"^(?=##+ )", re.MULTILINE)
_DISPLAYED = re.compile(r"\$\$.+?\$\$", re.DOTALL)


def _prose_minutes(text: str) -> float:
    prose, formulas = _DISPLAYED.subn("", text)
    words = re.sub(r"\$.+?\$", "x", prose).split()  # a formula in a sentence is one word
    predictions = text.count("**Predice.**")
    return (
        len(words) / WORDS_A_MINUTE + FORMULA_MINUTES * formulas + PREDICTION_MINUTES * predictions
    )


def _parts(cells: list) -> Iterator[tuple[float, bool]]:
    """The minutes of each piece of a lesson, and whether its heading calls it optional."""
    optional = False
    for cell in cells:
        if cell.cell_type == "code":
            yield CODE_CELL_MINUTES, optional
        elif cell.cell_type == "markdown":
            for text in _BEFORE_A_HEADING.split(cell.source):
                if text.startswith("##"):
                    optional = "(opcional" in text.splitlines()[0]
                yield _prose_minutes(text), optional


def main() -> None:
    print("unit, minutes of study, of which optional, minutes of slides")
    for unit in UNITS:
        cells = jupytext.read(COURSE.solutions / unit / f"{unit}-leccion.py").cells
        parts = list(_parts(cells))
        questions = sum(question.in_lesson for question in read_questions(COURSE, unit))
        study = sum(minutes for minutes, _ in parts) + QUESTION_MINUTES * questions
        optional = sum(minutes for minutes, is_optional in parts if is_optional)
        slides = sum(slide.minutes for slide in slides_in(cells, unit))
        print(f"{unit:24}{study:5.0f}{optional:5.0f}{slides:5.0f}")


if __name__ == "__main__":
    main()
