"""Each unit's stage, the next step, and the desktop shortcut."""

import shlex
import subprocess
import sys

import pytest

from autograder.aula.folder import Aula
from autograder.workflows.shortcut import write_shortcut
from autograder.workflows.stages import Stage, UnitState, next_unit, unit_states
from tests.helpers.marking import COURSE, UNITS


@pytest.mark.parametrize(
    ("stages", "expected"),
    [
        ("TO_HAND_OUT TO_HAND_OUT", "00"),
        ("TO_HAND_OUT DONE TO_HAND_OUT TO_HAND_OUT", "02"),
        ("TO_UPLOAD TO_MARK TO_MARK TO_GRADE", "01"),
        ("TO_MARK UNFINISHED", "01"),
        ("TO_GRADE DONE TO_HAND_OUT", "00"),
        ("TO_HAND_OUT DONE", None),
    ],
)
def test_the_next_unit(stages, expected):
    states = [UnitState(f"0{n}", "", Stage[name]) for n, name in enumerate(stages.split())]
    found = next_unit(states)
    assert (found and found.name) == expected


def test_a_unit_is_to_be_graded_once_its_deadline_has_passed(tmp_path):
    aula = Aula(tmp_path / "aula")
    assert [state.name for state in unit_states(aula, COURSE)] == UNITS and not aula.exists
    aula.create(COURSE)
    text = 'zona_horaria = "UTC"\nplazo.01 = "2001-01-01"\nplazo.02 = "2999-01-01"'
    (aula.root / "ajustes.toml").write_text(text, encoding="utf-8")
    due = [state.title for state in unit_states(aula, COURSE) if state.stage is Stage.TO_GRADE]
    assert due == ["01 · La SVD"]


def test_a_shortcut_replaces_no_other_aulas(tmp_path):
    first, second = Aula(tmp_path / "50% Álgebra"), Aula(tmp_path / "otra")
    paths = [write_shortcut(aula, tmp_path, "win32") for aula in (first, second, first)]
    assert paths[0] == paths[2] != paths[1]
    assert '50%% Álgebra"\r\n'.encode() in paths[0].read_bytes()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_shortcut_starts_the_panel_of_its_aula(tmp_path):
    taken = tmp_path / "Álgebra 'de' mañana"  # a file, which the panel refuses by its name
    taken.touch()
    script, entry = (write_shortcut(Aula(taken), tmp_path, s) for s in ("darwin", "linux"))
    lines = entry.read_text(encoding="utf-8").splitlines()
    command = shlex.split(next(line for line in lines if line.startswith("Exec="))[5:])
    for arguments in ([script], command):
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8")
        assert f"«{taken}» es un archivo" in done.stderr
