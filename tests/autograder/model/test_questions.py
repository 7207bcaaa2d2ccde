from collections import Counter

import pytest

from autograder.base.errors import CourseError
from autograder.model.course import Course
from autograder.model.questions import Option, Question, Use, read_questions
from tests.helpers.marking import COURSE, UNITS

CLEAN = """# Título
<!-- ## ejemplo (prueba) -->
## suma (lección, 1.3)
¿Cuánto es $2 + 2$?

- [ ] 5
  Sobra uno.
- [x] 4
  Dos y dos.
"""


def read(folder, text, encoding="utf-8"):
    (folder / "solutions/u").mkdir(parents=True, exist_ok=True)
    (folder / "solutions/u/u-preguntas.md").write_bytes(text.encode(encoding))
    return read_questions(Course(folder), "u")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("(lección, 1.3)", "( Leccion,1,3 ) "),
        CLEAN.replace("## suma", "###suma"),
        CLEAN.replace("- [ ]", "* []").replace("[x]", "[X]"),
        CLEAN.replace("  Dos y dos.", "\nDos\n\ty dos.\n\n"),
    ],
)
def test_a_question_as_a_lecturer_types_it(tmp_path, text):
    options = (Option("5", "Sobra uno.", False), Option("4", "Dos y dos.", True))
    expected = Question("suma", "1.3", Use.LESSON, "¿Cuánto es $2 + 2$?", options)
    assert read(tmp_path, text) == [expected]


@pytest.mark.parametrize("word", ["práctica", "Practica"])
def test_a_practice_question_is_neither_in_the_lesson_nor_in_tests(tmp_path, word):
    (question,) = read(tmp_path, CLEAN.replace("lección", word))
    assert (question.in_lesson, question.for_practice, question.for_tests) == (False, True, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("lección", "examen"), "debe titularse"),
        (CLEAN.replace("[ ]", "[x]"), "una sola opción correcta"),
        (CLEAN.replace("[x]", "[ ]"), "una sola opción correcta"),
        (CLEAN.replace("  Sobra uno.\n", ""), "no explica la opción «5»"),
        (CLEAN.replace("] 5", "] 4"), "repite una opción"),
        (CLEAN.replace("¿Cuánto es $2 + 2$?", ""), "no tiene enunciado"),
        (CLEAN + CLEAN.partition("-->")[2], "el mismo nombre"),
    ],
)
def test_a_slip_is_named(tmp_path, text, cause):
    with pytest.raises(CourseError, match=f"u-preguntas.md.*{cause}"):
        read(tmp_path, text)


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(CourseError, match="UTF-8"):
        read(tmp_path, CLEAN, "cp1252")


@pytest.mark.parametrize("unit", UNITS)
def test_a_quiz_has_questions_to_draw_from_real_sections(unit):
    questions = read_questions(COURSE, unit)
    lesson = (COURSE.solutions / unit / f"{unit}-leccion.py").read_text("utf-8")
    assert len(questions) >= 8 and sum(question.for_tests for question in questions) >= 6
    assert all(f"## {question.section} " in lesson for question in questions)


def test_neither_position_nor_length_gives_the_answer_away():
    questions = [question for unit in UNITS for question in read_questions(COURSE, unit)]
    positions = Counter(question.options.index(question.right) for question in questions)
    assert max(positions.values()) < len(questions) / 3
    for extreme in (max, min):
        guesses = [extreme(q.options, key=lambda option: len(option.text)) for q in questions]
        assert sum(option.right for option in guesses) < len(questions) / 3
