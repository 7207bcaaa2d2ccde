"""What fits on each page of a paper exam.

Pages are broken here, not by the browser, so that each has its header and their number is known.
"""

import math
import re

from autograder.exams.paper import Paper
from autograder.model.questions import Question
from tutor_svd.practica import Problema

# In millimetres, a little above what the styles of templates/ take. The page is Letter's.
PAGE, HEADER, HEADING, LINE, MATRIX_ROW, GAP = 250, 34, 8, 5, 4.6, 3
WORK_A_STEP = 13
CHARACTERS_A_LINE = 110

Pages = list[list[int]]  # the positions of the problems and questions on each


def paginate(papers: list[Paper], heading: str) -> list[Pages]:
    """The pages of each paper. All get as many, so that printed sheets are easy to separate."""
    room = PAGE - HEADER - _text_height(heading)
    laid_out = [_pages(paper, room) for paper in papers]
    most = max(map(len, laid_out))
    return [pages + [[]] * (most - len(pages)) for pages in laid_out]


def work_height(problem: Problema) -> float:
    """The least room for the student's working. It grows to fill the page."""
    return WORK_A_STEP * min(len(problem.variant.steps), 9)


def result_height(problem: Problema) -> float:
    """That of the boxes for the results, which hold a label and the tallest matrix."""
    rows = max(len(ask.value) if ask.value.ndim == 2 else 1 for ask in problem.variant.asks)
    return 9 + 8 * rows


def _pages(paper: Paper, room: float) -> Pages:
    heights = [*map(_problem_height, paper.problems), *map(_question_height, paper.questions)]
    pages: Pages = [[]]
    for position, height in enumerate(heights):
        if pages[-1] and sum(heights[earlier] for earlier in pages[-1]) + height > room:
            pages.append([])
        pages[-1].append(position)
    return pages


def _problem_height(problem: Problema) -> float:
    statement, given = problem.enunciado().blocks
    rows = max((matrix.count(";") + 1 for matrix in re.findall(r"\[.*?\]", given)), default=1.3)
    printed = HEADING + _text_height(statement) + rows * MATRIX_ROW + GAP
    return printed + work_height(problem) + result_height(problem)


def _question_height(question: Question) -> float:
    indent = "a)    "
    options = sum(_text_height(indent + option.text) for option in question.options)
    return HEADING + _text_height(question.text) + options


def _text_height(markdown: str) -> float:
    height = 0.0
    for line in filter(None, markdown.splitlines()):
        printed = re.sub(r"[$_^{}*]", "", re.sub(r"\\[a-zA-Z]+", "xx", line))
        wider_as_code = sum(map(len, re.findall("`.*?`", line))) / 4
        height += LINE * math.ceil((len(printed) + wider_as_code) / CHARACTERS_A_LINE) + 0.3
        matrices = re.findall(r"\\begin.*?\\end", line)
        height += MATRIX_ROW * max((matrix.count(r"\\") for matrix in matrices), default=0)
        if re.search(r"\$\$|frac|\\sum|\\begin", line):
            height += GAP
    return height
