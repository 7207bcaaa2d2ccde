"""A question bank for Moodle, with a category for each unit and kind of problem."""

from autograder.base.errors import CourseError
from autograder.base.progress import Progress, unreported
from autograder.campus.moodle.questions import TOP_CATEGORY, Category, Cloze, MultipleChoice
from autograder.exams.drawing import kinds_of, reserved_questions
from autograder.exams.guessing import varied_problems
from autograder.exams.moodle_questions import cloze, multiple_choice
from autograder.model.course import Course

MOST_VARIANTS = 200
CONCEPTS = "Conceptos"


def draw_bank(
    course: Course, units: list[str], count: int, seed: int, progress: Progress = unreported
) -> list[Category]:
    if not 1 <= count <= MOST_VARIANTS:
        raise CourseError(
            f"Se pueden pedir de 1 a {MOST_VARIANTS} variantes, y has pedido {count}."
        )
    bank = []
    for done, unit in enumerate(units, 1):
        for kind in kinds_of(course, unit):
            problems, weights = varied_problems(kind, count, seed)
            clozes = [cloze(problem, number, weights) for number, problem in enumerate(problems, 1)]
            bank.append(Category(unit, kind.title, clozes))
        if questions := reserved_questions(course, unit):
            bank.append(Category(unit, CONCEPTS, list(map(multiple_choice, questions))))
        progress("Sorteando preguntas", done, len(units))
    return bank


def bank_xml(bank: list[Category]) -> str:
    """The bank in the format that Moodle calls «Moodle XML»."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    for category in bank:
        name = category.name.replace("/", "//")  # a single slash would start a subcategory
        path = _text(f"$course$/top/{TOP_CATEGORY}/{category.unit}/{name}")
        lines.append(f'<question type="category"><category>{path}</category></question>')
        lines += [_question_xml(question) for question in category.questions]
    return "\n".join([*lines, "</quiz>\n"])


def _question_xml(question: Cloze | MultipleChoice) -> str:
    if isinstance(question, Cloze):
        kind, text, options = "cloze", question.with_embedded_answers(), ""
    else:
        kind, text, options = "multichoice", question.text, _options_xml(question)
    return (
        f'<question type="{kind}"><name>{_text(question.name)}</name>\n'
        f'<questiontext format="html">{_text(text)}</questiontext>\n'
        f'<generalfeedback format="html">{_text(question.solution)}</generalfeedback>\n'
        f"{options}</question>"
    )


def _options_xml(question: MultipleChoice) -> str:
    lines = ["<single>true</single><shuffleanswers>true</shuffleanswers>\n"]
    for option in question.options:
        lines.append(
            f'<answer fraction="{100 if option.right else 0}" format="html">{_text(option.text)}'
            f'<feedback format="html">{_text(option.explanation)}</feedback></answer>\n'
        )
    return "".join(lines)


def _text(text: str) -> str:
    # Not entities: Moodle's parser drops a blank that lies between two of them.
    return f"<text><![CDATA[{text.replace(']]>', ']]&gt;')}]]></text>"
