"""A week through nbgrader's own exchange, with its own classes on each side."""

import json
import os
import sysconfig
from datetime import UTC, datetime
from pathlib import Path

import pytest
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default as exchange
from nbgrader.validator import Validator
from traitlets.config import Config

from autograder.campus.exchange import assignment_for, parse_timestamp
from tests.helpers.classroom import references, save
from tests.helpers.damage import NAME, QUESTION, UNIT, WRONG_CENTRAR
from tests.helpers.running import curso, rows

needs_the_exchange = pytest.mark.skipif(os.name == "nt", reason="nbgrader has none on Windows")


def do(action, home, student="*", **options):
    """One of nbgrader's exchange commands, run from a user's home."""
    settings = Config({"Exchange": {"root": str(home.parent / "exchange")}})
    settings.Exchange.update(cache=str(home / ".cache"), assignment_dir=str(home))
    settings.CourseDirectory.update(
        root=str(home), course_id="svd", assignment_id=UNIT, student_id=student
    )
    folders, users = CourseDirectory(config=settings), Authenticator(config=settings)
    return action(coursedir=folders, authenticator=users, config=settings, **options).start()


def answer(home, **answers):
    path = home / UNIT / NAME
    notebook, answers = json.loads(path.read_bytes()), references(UNIT) | answers
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], cell["source"])
    return save(path, notebook)


def feedback(home):
    """The reports that the student's list of assignments offers."""
    do(exchange.ExchangeFetchFeedback, home, home.name)
    (listed,) = do(exchange.ExchangeList, home, home.name, cached=True)
    offered = [
        sent["local_feedback_path"] for sent in listed["submissions"] if sent["has_local_feedback"]
    ]
    return [
        Path(folder, NAME).with_suffix(".html").read_text(encoding="utf-8") for folder in offered
    ]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The lecturer's home and three students', who have fetched the unit."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), os.pathsep)  # nbgrader runs alembic
    homes = [tmp_path / name for name in ("profe", "ana", "blas", "cloe")]
    for folder in (*homes, tmp_path / "exchange"):
        folder.mkdir()
    curso("empaquetar", "04", "--nbgrader", cwd=homes[0])
    do(exchange.ExchangeReleaseAssignment, homes[0])
    for home in homes[1:]:
        do(exchange.ExchangeFetchAssignment, home)
    return homes


@pytest.mark.slow
@needs_the_exchange
def test_from_release_to_feedback(hub):
    profe, ana, blas, cloe = hub
    answer(ana)
    answer(blas, centrar=WRONG_CENTRAR, **{QUESTION: "Lo de Blas."})
    answer(cloe).rename(cloe / UNIT / "mío.ipynb")
    save(cloe / UNIT / "roto.ipynb", b"{")
    for home in (ana, blas, cloe):
        do(exchange.ExchangeSubmit, home, home.name)
    do(exchange.ExchangeCollect, profe, check_owner=False)
    save(
        profe / "submitted" / "ana" / "03-eckart-young" / "timestamp.txt",
        b"2020-01-01 10:00:00 UTC",
    )
    curso("calificar", "04", "submitted", cwd=profe)
    marks = {who: (row["estado"], row["total"]) for who, row in rows(profe / "aula").items()}
    # The lesson and the library came back too, and are not taken for Ana's written answer.
    assert marks == {
        "ana": ("calificada", "9"),
        "blas": ("pendiente", "8"),
        "cloe": ("revisar", "9"),
    }

    said = curso("exportar", "04", "--nbgrader", cwd=profe / "aula").stdout
    assert "en revisión: cloe" in said
    do(exchange.ExchangeReleaseFeedback, profe)
    assert [["Lo de Blas." in page for page in feedback(h)] for h in hub[1:]] == [
        [False],
        [True],
        [],
    ]

    # The exchange's time says that this one is later, so it lowers the mark, and is late.
    answer(ana, centrar=WRONG_CENTRAR)
    do(exchange.ExchangeSubmit, ana, "ana")
    do(exchange.ExchangeSubmit, blas, "blas")  # the same files again
    do(exchange.ExchangeCollect, profe, check_owner=False, update=True)
    save(profe / "aula" / "ajustes.toml", b'zona_horaria = "UTC"\nplazo.04 = "2020-01-01"\n')
    curso("calificar", "04", "submitted", cwd=profe)
    again = rows(profe / "aula")
    assert (again["ana"]["estado"], again["ana"]["total"]) == ("calificada", "8")
    assert "de retraso" in again["ana"]["observaciones"] and again["blas"]["estado"] == "pendiente"
    curso("exportar", "04", "--nbgrader", cwd=profe)
    do(exchange.ExchangeReleaseFeedback, profe)
    assert len(feedback(ana)) == len(feedback(blas)) == 2


@pytest.mark.slow
@needs_the_exchange
def test_validate_fails_only_the_wrong_answer(hub):
    """nbgrader takes anything on stderr for a failure, so a warning must not get there."""
    warns = references(UNIT)["centrar"].replace(":\n", ":\n    np.float64(1) / 0\n", 1)
    wrong = "def varianza_explicada(X):\n    return X"
    notebook = answer(hub[1], centrar=warns, varianza_explicada=wrong, **{QUESTION: "Sí."})
    result = Validator().validate(str(notebook))
    assert list(result) == ["failed"]
    assert ["varianza_explicada" in failed["raw_error"] for failed in result["failed"]] == [True]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027-03-03 10:15:00.000001 UTC\n", datetime(2027, 3, 3, 10, 15, 0, 1, UTC)),
        ("2027-03-03 07:15:00 -03", datetime(2027, 3, 3, 10, 15, tzinfo=UTC)),
        ("2027-03-03 10:15:00 CET", datetime(2027, 3, 3, 10, 15)),
        ("2027-13-03 10:15:00 UTC", None),
        ("ayer", None),
    ],
)
def test_timestamps(text, moment):
    assert parse_timestamp(text) == moment


@pytest.mark.parametrize(
    ("collected", "chosen"),
    [([UNIT, "04"], UNIT), (["03-x", "04"], "04"), (["pca"], "pca"), (["03-x"], None)],
)
def test_which_assignment_is_the_unit(collected, chosen):
    assert assignment_for(UNIT, collected) == chosen
