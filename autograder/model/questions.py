"""A unit's concept questions, read from solutions/UNIT/UNIT-preguntas.md."""

import re
from dataclasses import dataclass
from enum import Enum

from autograder.base.accents import unaccented
from autograder.base.errors import CourseError
from autograder.model.course import Course

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_HEADING = re.compile(r"^ *#{2,} *(.*?) *$", re.MULTILINE)
_TITLE = re.compile(
    r"(?P<name>[\w-]+) *\( *(?P<use>lecci[oó]n|pr[aá]ctica|prueba) *"
    r"(?:, *(?P<section>\d+[.,]\d+) *)?\)",
    re.IGNORECASE,
)
_OPTION = re.compile(r"^ *[-*] *\[ ?([xX]?) ?\] *", re.MULTILINE)


class Use(Enum):
    """Where a question appears. The value is the word in its heading, without accents."""

    LESSON = "leccion"  # in the lesson and its slides, and in practice
    PRACTICE = "practica"  # only in practice
    TEST = "prueba"  # only in quizzes and exams: never in course/, the site or the slides


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str  # never says "right" or "wrong", nor names another option by its letter
    right: bool


@dataclass(frozen=True)
class Question:
    """Every text is Markdown with `$maths$`. The options may be shuffled."""

    id: str
    section: str  # "1.3", or empty
    use: Use
    text: str
    options: tuple[Option, ...]

    @property
    def in_lesson(self) -> bool:
        return self.use is Use.LESSON

    @property
    def for_practice(self) -> bool:
        return self.use in (Use.LESSON, Use.PRACTICE)

    @property
    def for_tests(self) -> bool:
        return self.use is Use.TEST

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.right)


def read_questions(course: Course, unit: str) -> list[Question]:
    path = course.solutions / unit / f"{unit}-preguntas.md"
    if not path.exists():
        return []
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"Guarda {path.name} con la codificación UTF-8.") from None
    _, *parts = _HEADING.split(_COMMENT.sub("", text))
    questions: dict[str, Question] = {}
    for title, body in zip(parts[::2], parts[1::2], strict=True):
        try:
            question = _question(title, body)
            if questions.setdefault(question.id, question) is not question:
                raise ValueError("tiene el mismo nombre que otra")
        except ValueError as problem:
            raise CourseError(f"En {path.name}, la pregunta «{title}» {problem}.") from None
    return list(questions.values())


def _question(title: str, body: str) -> Question:
    heading = _TITLE.fullmatch(title)
    if not heading:
        raise ValueError(
            "debe titularse «## nombre (lección, 1.3)», «## nombre (práctica, 1.3)» o "
            "«## nombre (prueba, 1.3)»"
        )
    text, *parts = _OPTION.split(body)
    options = tuple(map(_option, parts[::2], parts[1::2]))
    if not text.strip():
        raise ValueError("no tiene enunciado")
    if len(options) < 2 or sum(option.right for option in options) != 1:
        raise ValueError("necesita una sola opción correcta, «- [x]», y alguna incorrecta, «- [ ]»")
    if len({option.text for option in options}) < len(options):
        raise ValueError("repite una opción")
    section = (heading["section"] or "").replace(",", ".")
    use = Use(unaccented(heading["use"]))
    return Question(heading["name"], section, use, text.strip(), options)


def _option(mark: str, body: str) -> Option:
    text, _, explanation = body.strip().partition("\n")
    if not explanation:
        raise ValueError(f"no explica la opción «{text}»: hazlo en la línea siguiente")
    return Option(text.strip(), " ".join(explanation.split()), bool(mark))
