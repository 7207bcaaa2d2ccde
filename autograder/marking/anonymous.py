"""Answers as an assistant may see them: nothing says whose they are, not even a signature."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import pairwise

from autograder.aula.unit_marks import StudentWork
from autograder.base.accents import unaccented
from autograder.base.markup import PHOTO
from autograder.model.findings import Findings
from autograder.model.students import Student

_HIDDEN = "▒▒▒"
_WORD = r"[^\W\d_]+"
_NUMBER = r"\d{5,}"
_PIECE = re.compile(rf"{PHOTO.pattern}|[\w.+-]{{1,64}}@[\w-]+\.[\w.-]*\w|{_WORD}|{_NUMBER}")
_SENTENCE_START = re.compile(r"(?:^|[.!?¿¡])[\s*_-]*$")
_PARTICLES = {"del", "las", "los", "van", "von", "der", "dos", "das"}


class Anonymiser:
    def __init__(self, papers: Collection[StudentWork]) -> None:
        names = [_name_words(paper.student) for paper in papers]
        self._words = {word for name in names for word in name}
        self._pairs = {pair for name in names for pair in pairwise(name)}
        self._authors: dict[str, set[str]] = {}  # by hand-in, which a group shares
        for paper, name in zip(papers, names, strict=True):
            numbers = re.findall(_NUMBER, f"{paper.student.id} {paper.student.id_number}")
            self._authors.setdefault(paper.version, set()).update(name, numbers)

    def paper(self, paper: StudentWork, item: str, key: str) -> StudentWork:
        """That answer alone, by a student called `key`. Even a group's name may be people's."""
        found, answer = paper.findings, paper.answers[item]
        clean = partial(self._without_names, self._authors[paper.version])
        text = found.answers.get(item, "")
        findings = Findings(
            answers={item: clean(text)},
            helpers={item: clean(found.helpers.get(item, ""))},
            pictures={item: found.pictures.get(item, [])},
            evidence={item: clean(found.evidence.get(item, ""))},
            rest="" if text else clean(found.rest),
        )
        earlier = [
            (clean(old), replace(mark, comment=clean(mark.comment), detail={}))
            for old, mark in answer.earlier
        ]
        answers = {item: replace(answer, earlier=earlier)}
        return StudentWork(Student(key), paper.version, findings, [], answers)

    def _without_names(self, authors: set[str], text: str) -> str:
        """«Mayor» or «Blanco» may be part of the answer, so one word alone needs its capital."""
        text = unicodedata.normalize("NFC", text)
        pieces = list(_PIECE.finditer(text))
        words = ["", *(unaccented(piece[0][:80]) for piece in pieces), ""]

        def is_name(piece: re.Match[str], before: str, word: str, after: str) -> bool:
            if "@" in word or not self._pairs.isdisjoint([(before, word), (word, after)]):
                return True
            if piece[0].islower():
                return False
            lead = text[max(piece.start() - 20, 0) : piece.start()]
            return word in authors or (word in self._words and not _SENTENCE_START.search(lead))

        verdicts = map(is_name, pieces, words, words[1:], words[2:])
        return _PIECE.sub(lambda piece: _HIDDEN if next(verdicts) else piece[0], text)


def _name_words(student: Student) -> list[str]:
    words = re.findall(_WORD, unaccented(student.name or student.id.partition("@")[0]))
    return [word for word in words if len(word) > 2 and word not in _PARTICLES]
