import os
import tempfile
from pathlib import Path

import pytest

from tutor_svd._engine.strictness import strict_diagnosis

# No test contacts Pyodide's own distribution: those that need one serve it themselves.
os.environ["CURSO_PYODIDE_URL"] = (Path(__file__).parent / "sin-distribucion").as_uri()
# Nor do the copies that tests make reach the list of the user's own.
_STATE = tempfile.TemporaryDirectory(prefix="curso-estado-")
os.environ["CURSO_ESTADO"] = _STATE.name


@pytest.fixture(autouse=True)
def unhurried_diagnosis(monkeypatch):
    """Only its count of lines bounds the search for a faulty line, however slow the machine."""
    monkeypatch.setattr("tutor_svd._engine.check._SECONDS", 60)
    monkeypatch.setattr("tutor_svd._engine.steps.answer_copy._WALL_SECONDS", 60)


@pytest.fixture(autouse=True)
def broken_diagnosis_fails():
    """A symptom or a rule that raises is silent only in front of a student."""
    with strict_diagnosis():
        yield
