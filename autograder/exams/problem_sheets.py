"""A paper exam as pages to print: the students' sheets, and their key."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import cycle
from typing import NamedTuple

from markupsafe import Markup

from autograder.base.errors import CourseError
from autograder.base.markup import as_mathml, course_html
from autograder.base.pages import templates_of
from autograder.exams.pagination import Pages, paginate, result_height, work_height
from autograder.exams.paper import Paper
from autograder.exams.paper_points import points_by_step
from autograder.model.final_marks import spanish_number
from autograder.model.students import Student
from tutor_svd.practica.declaration import Step
from tutor_svd.practica.document import Formula, inline_html

LONGEST_HEADING = 100


class Sheet(NamedTuple):
    student: Student  # with no name, on a spare sheet
    paper: Paper
    pages: Pages


@dataclass(frozen=True)
class PaperExam:
    papers: list[Paper]
    students: list[Student]
    points: list[float]  # of each problem, and then of each question
    title: str
    date: str
    byline: str
    seed: int

    def __post_init__(self) -> None:
        if len(self.title + self.date) > LONGEST_HEADING:
            raise CourseError(f"El título y la fecha no caben: pasan de {LONGEST_HEADING} letras.")

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The papers take turns, so that neighbours in the list never have the same."""
        pages = paginate(self.papers, f"{self.byline}\n{self.title * 2}{self.date}")
        turns = cycle(zip(self.papers, pages, strict=True))
        return [Sheet(student, *next(turns)) for student in self.students]

    def owner(self, paper: Paper) -> str:
        """Whose the paper is, if there is one for each student."""
        if len(self.papers) < len(self.students):
            return ""
        return self.students[paper.number - 1].name


def sheets_page(exam: PaperExam) -> str:
    return _TEMPLATES.get_template("sheets.html.j2").render(exam=exam)


def key_page(exam: PaperExam) -> str:
    return _TEMPLATES.get_template("key.html.j2").render(exam=exam)


def _outcomes(step: Step) -> list[Markup]:
    """What a step arrives at, without the working: each `a = … = z` becomes `a = z`."""
    outcomes = []
    for formula in (block for block in step.working if isinstance(block, Formula)):
        for equation in formula.split(",  "):
            first, *others = equation.split(" = ")
            outcomes.append(Markup(inline_html(f"${' = '.join([first, *others[-1:]])}$")))
    return outcomes


def _points(value: float) -> str:
    return f"{spanish_number(value)} {'punto' if value == 1 else 'puntos'}"


@cache
def _prose(markdown: str) -> Markup:
    return Markup(course_html(markdown, as_mathml))


_TEMPLATES = templates_of(
    __package__,
    by_step=points_by_step,
    label=lambda ask: Markup(inline_html(ask.label)),
    number=spanish_number,
    outcomes=_outcomes,
    points=_points,
    prose=_prose,
    result_height=result_height,
    work_height=work_height,
)
