"""Concept questions, which `curso construir` writes to preguntas/UNIT.json."""

import json
import random
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import ascii_lowercase


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str
    right: bool


@dataclass(frozen=True)
class Question:
    """Its texts are Markdown; in the site's copy of the library, they are already HTML."""

    unit: str
    id: str
    section: str
    text: str
    options: tuple[Option, ...]


class Texto:
    """Markdown, que un cuaderno muestra compuesto."""

    def __init__(self, *paragraphs: str) -> None:
        self.markdown = "\n\n".join(filter(None, paragraphs))

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self.markdown


@cache
def questions() -> tuple[Question, ...]:
    """Those of every unit that the student has."""
    found = []
    for file in sorted(files("tutor_svd.preguntas").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".json") and not file.name.startswith("."):
            for data in json.loads(file.read_bytes()):
                options = tuple(Option(**option) for option in data["options"])
                unit = file.name.removesuffix(".json")
                found.append(Question(unit, data["id"], data["section"], data["text"], options))
    return tuple(found)


def lettered(question: Question, seed: int) -> dict[str, Option]:
    """The options by their letters, in an order that changes with the seed."""
    dice = random.Random(f"{question.id}/{seed}")
    shuffled = sorted(question.options, key=lambda _: dice.random())
    return dict(zip(ascii_lowercase, shuffled, strict=False))


def letter_in(typed: object) -> str:
    """The "b" of "B", "(b)" or " b) "."""
    return re.sub(r"[\s().]", "", str(typed)).lower()
