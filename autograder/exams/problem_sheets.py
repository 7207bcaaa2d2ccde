"""An exam's sheets as pages to print, and their key."""

import itertools
import math
import re
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.base.markup import safe_html
from autograder.exams.paper import Sheet
from autograder.model.final_marks import spanish_number
from autograder.model.questions import Question
from tutor_svd.practica import Problema

LONGEST_HEADING = 100
# In millimetres, a little above what the template's styles take. Pages are broken here,
# not by the browser, so that their number is known.
PAGE, HEADER, HEADING, LINE, MATRIX_ROW, GAP = 267, 23, 8, 5, 4.6, 3
CHARACTERS_A_LINE = 110


@dataclass(frozen=True)
class Exam:
    sheets: list[Sheet]
    points: list[float]  # of each problem, and then of each question
    title: str
    date: str
    seed: int

    def __post_init__(self) -> None:
        if len(self.title + self.date) > LONGEST_HEADING:
            raise CourseError(f"El título y la fecha no caben: pasan de {LONGEST_HEADING} letras.")

    def pages(self) -> list[list[list[int]]]:
        """The positions of what goes on each page of each sheet. All get as many pages."""
        header = HEADER + LINE * (len(self.title + self.date) > LONGEST_HEADING * 0.7)
        laid_out = [_paginate(sheet, PAGE - header) for sheet in self.sheets]
        most = max(map(len, laid_out))
        return [pages + [[]] * (most - len(pages)) for pages in laid_out]


def _paginate(sheet: Sheet, room: float) -> list[list[int]]:
    heights = [*map(_problem_height, sheet.problems), *map(_question_height, sheet.questions)]
    pages: list[list[int]] = [[]]
    for position, height in enumerate(heights):
        if pages[-1] and sum(heights[earlier] for earlier in pages[-1]) + height > room:
            pages.append([])
        pages[-1].append(position)
    return pages


def _problem_height(problem: Problema) -> float:
    matrices = re.findall(r"\[.*?\]", problem.variant.given)
    rows = max((matrix.count(";") + 1 for matrix in matrices), default=1.3)
    return HEADING + _text_height(problem.variant.statement) + rows * MATRIX_ROW + GAP


def _question_height(question: Question) -> float:
    options = sum(_text_height("a) " * 2 + option.text) for option in question.options)
    return HEADING + _text_height(question.text) + options


def _text_height(markdown: str) -> float:
    height = 0.0
    for line in filter(None, markdown.splitlines()):
        printed = re.sub(r"[$_^{}*]", "", re.sub(r"\\[a-zA-Z]+", "xx", line))
        code = sum(map(len, re.findall("`.*?`", line))) / 4  # it is wider
        height += LINE * math.ceil((len(printed) + code) / CHARACTERS_A_LINE) + 0.3
        matrices = re.findall(r"\\begin.*?\\end", line)
        height += MATRIX_ROW * max((matrix.count(r"\\") for matrix in matrices), default=0)
        height += GAP * bool(re.search(r"\$\$|frac|\\sum|\\begin", line))
    return height


def write_sheets(exam: Exam, folder: Path) -> tuple[Path, Path]:
    """Return (sheets, key).

    The same exam gives the same files. An earlier set with other content is kept, since its
    sheets may be in students' hands: the new one becomes hojas-2.html and clave-2.html.
    """
    environment = Environment(
        loader=PackageLoader("autograder.exams"), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["markdown"] = lambda text: Markup(safe_html(text))
    environment.filters["points"] = lambda n: f"{spanish_number(n)} punto{'s' * (n != 1)}"
    pages = [environment.get_template(f"{n}.html.j2").render(exam=exam) for n in ("sheets", "key")]
    try:
        paths = _free_paths(folder, pages)
        for path, page in zip(paths, pages, strict=True):
            write_atomically(path, page)
    except OSError as error:
        raise CourseError(f"No se puede escribir en «{folder}»: {error.strerror}.") from error
    return paths


def _free_paths(folder: Path, pages: list[str]) -> tuple[Path, Path]:
    for number in itertools.count(1):
        suffix = f"-{number}" if number > 1 else ""
        paths = folder / f"hojas{suffix}.html", folder / f"clave{suffix}.html"
        if all(
            not path.exists() or path.read_bytes() == page.encode("utf-8")
            for path, page in zip(paths, pages, strict=True)
        ):
            break
    return paths
