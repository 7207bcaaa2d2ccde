"""Run the real `curso` command and read what it leaves."""

import csv
import os
import subprocess
import sysconfig
from pathlib import Path

from tests.helpers.marking import COURSE

CURSO = str(Path(sysconfig.get_path("scripts"), "curso"))


def curso(*arguments, cwd=COURSE.root, env=None, ok=True, program=CURSO):
    done = subprocess.run(
        [program, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def rows(aula, unit="04-pca"):
    with open(aula / "resultados" / unit / "notas.csv", encoding="utf-8", newline="") as table:
        return {row["estudiante"]: row for row in csv.DictReader(table)}


def report(aula, student, unit="04-pca"):
    """Theirs, whether it may be handed out or is held back."""
    (path,) = (p for p in (aula / "resultados" / unit).glob("*/*.html") if p.stem == student)
    return path.read_text(encoding="utf-8")


def mark(aula, student, cell, score, comment=None, extra=None, unit="04-pca"):
    """A person's mark, written through nbgrader's API."""
    from nbgrader.api import Gradebook

    key = cell, f"{unit}-ejercicios", unit, student
    with Gradebook(f"sqlite:///{aula / 'gradebook.db'}") as book:
        grade = book.find_grade(*key)
        grade.manual_score, grade.extra_credit = score, extra
        if comment:
            book.find_comment(*key).manual_comment = comment
        book.db.commit()
