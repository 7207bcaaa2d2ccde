"""An invented class, and downloads of it in every shape."""

import csv
import itertools
import zipfile
from dataclasses import dataclass

import pytest

from autograder.base.errors import CourseError
from autograder.intake.receiving import receive
from autograder.model.roster import Roster


@dataclass
class Received:
    by_id: dict
    files: dict  # by id: the files, or why they could not be read
    strays: list
    withdrawn: list
    absent: list

    @property
    def ids(self):
        return sorted(self.by_id)

    @property
    def to_review(self):
        return {key: " ".join(map(str, s.review)) for key, s in self.by_id.items() if s.review}


class Term:
    """Receives downloads one after another, storing the roster in between as the command does."""

    def __init__(self, root):
        self.root = root
        self._numbers = itertools.count()

    @property
    def roster(self):
        return Roster.load(self.root / "aula")

    def path(self, name):
        folder = self.root / str(next(self._numbers))
        folder.mkdir()
        return folder / name

    def zip(self, files, name="bajada.zip"):
        path = self.path(name)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in _with_contents(files):
                archive.writestr(member, content)
        return path

    def folder(self, files, name="bajada"):
        path = self.path(name)
        path.mkdir()
        for member, content in _with_contents(files):
            (path / member).parent.mkdir(parents=True, exist_ok=True)
            (path / member).write_bytes(content)
        return path

    def table(self, text, name="lista.csv"):
        path = self.path(name)
        path.write_text(text, encoding="utf-8")
        return path

    def worksheet(self, *people, name="hoja.csv", without=()):
        """Each person is (number, name, e-mail[, date[, group]])."""
        columns = ["Identificador", "Nombre completo", "Dirección de correo"]
        columns += ["Última modificación (entrega)", "Grupo", "Calificación"]
        columns += ["Última modificación (calificación)"]
        path = self.path(name)
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            kept = [column for column in columns if column not in without]
            writer = csv.DictWriter(file, kept, extrasaction="ignore")
            writer.writeheader()
            for number, *rest in people:
                writer.writerow(dict(zip(columns, [f"Participante{number}", *rest], strict=False)))
        return path

    def receive(self, source, class_list=None, unit="04-pca", student=""):
        if isinstance(source, list | dict):
            source = self.zip(source)
        roster = self.roster
        lists = class_list if isinstance(class_list, list) else list(filter(None, [class_list]))
        with receive(source, unit, roster, lists, [student] if student else []) as intake:
            by_id = {s.student.id: s for s in intake.submissions}
            assert len(by_id) == len(intake.submissions)
            files = {key: _files(submission) for key, submission in by_id.items()}
        roster.save(self.root / "aula")
        absent = sorted(student.id for student in roster.absent(unit, by_id))
        return Received(by_id, files, intake.strays, intake.withdrawn, absent)


def _with_contents(files):
    return files.items() if isinstance(files, dict) else ((name, b"{}") for name in files)


def _files(submission):
    try:
        return submission.refusal or submission.files()
    except CourseError as error:
        return str(error)


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)
