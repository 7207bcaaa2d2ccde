"""How alike the answers to one question are, whatever was renamed, moved or reworded."""

import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np

from autograder.base.accents import unaccented

Fragments = frozenset[tuple[str, ...]]

LONGEST_ANSWER = 20_000  # characters; the rest is not compared
UNSEEN_STUDENTS = 30  # in a small class everything is rare, which proves little
_SHORTEST_PHRASE = 3  # words
_OWN_PHRASES_IN_A_COPY = 0.17  # at most, as a share of its words

_IMAGE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_IDLE = re.compile(r"(?s:\"{3}.*?\"{3}|'{3}.*?'{3})|#.*|^[ \t]*(?:print\(|import |from ).*", re.M)
# Formatters add and remove what is left out.
_TOKEN = re.compile(r"[0-9]+\.?[0-9]*(?:e-?[0-9]+)?|\.?\w+|[^\s(),]")
_KEPT = {*keyword.kwlist, *dir(builtins), "np"} - {"_"}


def _runs(tokens: Sequence[str], length: int) -> Iterable[tuple[str, ...]]:
    return zip(*(tokens[start:] for start in range(length)), strict=False)


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", unaccented(_IMAGE.sub("", text)[:LONGEST_ANSWER]))


def prose_fragments(text: str) -> Fragments:
    """Pairs of words, also across a third that may be a synonym. No accents or punctuation."""
    words = _words(text)
    return frozenset([*_runs(words, 2), *((first, "", last) for first, _, last in _runs(words, 3))])


def only_reworded(one: str, other: str) -> bool:
    """Whether they differ in odd words. Independent texts differ in whole phrases."""

    def own_phrases(words: list[str], theirs: list[str]) -> float:
        """The share of `words` that is in phrases which the other text lacks."""
        shared = set(_runs(theirs, 2))
        stretches = groupby(_runs(["", *words, ""], 2), key=lambda pair: pair not in shared)
        lengths = [len(list(pairs)) - 1 for is_own, pairs in stretches if is_own]
        return sum(length for length in lengths if length >= _SHORTEST_PHRASE) / len(words)

    a, b = _words(one), _words(other)
    return max(own_phrases(a, b), own_phrases(b, a)) <= _OWN_PHRASES_IN_A_COPY


def code_lines(source: str) -> list[list[str]]:
    """The tokens of each line that does something: no comments, prints or unused variables."""
    lines = [_TOKEN.findall(line) for line in _IDLE.sub("", source[:LONGEST_ANSWER]).splitlines()]
    uses = Counter(token for line in lines for token in line)
    return [line for line in lines if line and (line[1:2] != ["="] or uses[line[0]] > 1)]


@lru_cache(maxsize=4096)
def _anonymous(token: str) -> str:
    if token[0] in "0123456789":
        return str(float(token))
    return "v" if token.isidentifier() and token not in _KEPT else token


def code_fragments(source: str) -> Fragments:
    """Runs of three tokens within a line, with every variable called the same."""
    found: set[tuple[str, ...]] = set()
    for line in code_lines(source):
        found.update(_runs(["^", *map(_anonymous, line), "$"], 3))
    return frozenset(found)


@dataclass(frozen=True)
class Likeness:
    """Entry (i, j) compares answer i with answer j."""

    share: np.ndarray  # how much of i is in j, from 0 to 1
    rarity: np.ndarray  # their common fragments, counting as 1 each that nobody else has

    @property
    def answered(self) -> np.ndarray:
        return self.share.diagonal() > 0

    @cached_property
    def mutual(self) -> np.ndarray:
        return np.minimum(self.share, self.share.T)


def compare(answers: Sequence[Fragments], steepness: int) -> Likeness:
    """The greater `steepness`, the less a fragment counts when some others have it too."""
    numbers: dict[tuple[str, ...], int] = {}
    held = [[numbers.setdefault(part, len(numbers)) for part in answer] for answer in answers]
    holders = np.zeros((len(numbers), len(answers)), dtype=bool)  # by fragment and answer
    for answer, own in enumerate(held):
        holders[own, answer] = True
    crowd = sum(map(bool, answers)) + UNSEEN_STUDENTS
    weights = (np.log(crowd / holders.sum(axis=1)) / np.log(crowd / 2)) ** steepness
    share = [holders[own].sum(axis=0) / max(len(own), 1) for own in held]
    rarity = [weights[own] @ holders[own] for own in held]
    return Likeness(np.array(share), np.array(rarity))
