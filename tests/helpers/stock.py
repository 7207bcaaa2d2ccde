"""nbgrader as it comes, to compare marks and speed with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.helpers.marking import COURSE

NBGRADER = Path(sys.executable).parent / "nbgrader"


def nbgrader_environment():
    """It looks for `alembic` on PATH."""
    return os.environ | {"PATH": f"{NBGRADER.parent}{os.pathsep}{os.environ['PATH']}"}


def nbgrader(*arguments, cwd, check=True):
    done = subprocess.run(
        [NBGRADER, *arguments],
        cwd=cwd,
        env=nbgrader_environment(),
        capture_output=True,
        encoding="utf-8",
    )
    assert not check or done.returncode == 0, done.stderr
    return done


def stock_course(root, unit, submissions):
    """A course folder with the unit released and `<student>/<notebook>` handed in."""
    (root / "solutions" / unit).mkdir(parents=True)
    shutil.copy(COURSE.solution(unit), root / "solutions" / unit)
    shutil.copy(COURSE.root / "nbgrader_config.py", root)
    nbgrader("generate_assignment", unit, cwd=root)
    for student in submissions.iterdir():
        shutil.copytree(student, root / "submitted" / student.name / unit)
    return root
