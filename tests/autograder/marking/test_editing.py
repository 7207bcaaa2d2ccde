"""A change to the rubric or to a shared comment reaches every mark that has it."""

import pytest

from autograder.aula.editing import Editor
from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from autograder.model.choice import Choice
from autograder.model.template import Template
from tests.helpers.damage import NAME, QUESTION, UNIT
from tests.helpers.running import curso, report, rows

pytestmark = pytest.mark.slow


@pytest.fixture
def criterion(folder):
    """The first one, which Blas meets, with a shared comment and extra credit; Cloe's is typed."""
    with open_marks(Aula(folder / "aula"), UNIT) as marks:
        editor = Editor(marks)
        first = editor.questions[QUESTION].authored[0]
        editor.reword(QUESTION, "k", [""], "Texto viejo.")
        for who, more in {"blas": {"shared": ["k"], "extra": 0.5}, "cloe": {"typed": 0.9}}.items():
            answer = marks.works(who)[0].answers[QUESTION]
            choice = Choice([first.text], **more)
            editor.mark(who, QUESTION, answer.fingerprint, [Choice()], choice)
    return first


def test_a_mark_that_was_set_aside_comes_back_up_to_date(folder, criterion, stored, hand_in_again):
    hand_in_again("blas", **{QUESTION: "Otra cosa."})
    with open_marks(Aula(folder / "aula"), UNIT) as marks:
        editor = Editor(marks)
        editor.reprice(QUESTION, criterion.text, [criterion.points], 0.125)
        editor.reword(QUESTION, "k", ["Texto viejo."], "Texto nuevo.")
    ((_, earlier),) = stored("blas").earlier
    assert (earlier.points, earlier.extra, earlier.comment) == (0.125, 0.5, "Texto nuevo.")

    curso("calificar", "04", folder / "entregas" / "blas", "--estudiante", "blas", cwd=folder)
    assert [rows(folder / "aula")[who][QUESTION] for who in ("blas", "cloe")] == ["0.625", "0.9"]
    assert "Texto nuevo." in report(folder / "aula", "blas")


def test_points_changed_in_solutions_move_the_marks(folder, criterion):
    curso("iniciar", folder / "mio")
    # In the built notebook, to spare a build.
    built = folder / "mio" / "solutions" / UNIT / NAME
    before = built.read_text(encoding="utf-8")
    built.write_text(before.replace(f"- {criterion.points}: ", "- 0.125: ", 1), encoding="utf-8")
    assert "0.125" in Template.read(UNIT, built, built).model_answer(QUESTION)

    curso("calificar", "04", "entregas", "--curso", "mio", cwd=folder)
    assert [rows(folder / "aula")[who][QUESTION] for who in ("blas", "cloe")] == ["0.625", "0.9"]
    assert "0,63 puntos" in curso("historial", "04", "blas", cwd=folder).stdout
