"""What is worth a look in a class's answers. Evidence counts by how rare it is in the class."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from autograder.export.coincidences_likeness import (
    Likeness,
    code_fragments,
    code_lines,
    compare,
    only_reworded,
    prose_fragments,
)
from autograder.model.template import Template, grade_id
from autograder.model.unit_results import Item, ItemResult, StudentResult

# Set with tests/tools/coincidences.py. Rarities are those of `Likeness`.
SAME_CODE = 0.85
RARE_PROSE, RARE_CODE = 20, 14
LONG_SOLUTION = 45  # tokens; a shorter one can be typed to the letter by chance
LEAST_WORK = 150  # characters of answers; with fewer, two files can be equal by chance
CHANCE = 0.02  # innocent pairs expected to agree in so many exercises
_MARKER = re.compile(r"(BEGIN|END) SOLUTION")


class Reason(StrEnum):
    """Why two submissions are shown together. The page words each value."""

    SAME_FILE = "file"
    IDENTICAL_ANSWERS = "identical"
    ALIKE_PROSE = "prose"
    SAME_WRONG_CODE = "wrong"
    SAME_CODE_OFTEN = "code"
    SOLUTION_MARKERS = "markers"
    VERBATIM_SOLUTION = "verbatim"
    SOLUTION_OFTEN = "solution"
    MODEL_ANSWER = "model"


@dataclass(frozen=True)
class Evidence:
    reason: Reason
    item: Item | None
    between: frozenset[int]  # positions of submissions; one past the last is the published one


def result(row: StudentResult, item: Item) -> ItemResult:
    return row.items.get(item.name, ItemResult(None))


def given(template: Template, item: Item) -> str:
    """The cell as everybody received it and, for prose, the question above it."""
    at = [grade_id(cell) for cell in template.cells].index(item.name)
    first = at if item.is_code else max(at - 1, 0)
    cells = template.cells[first : at + 1]
    return "\n".join(cell["source"] for cell in cells)


def published(template: Template, item: Item) -> str:
    return (template.solution if item.is_code else template.model_answer)(item.name)


def work(row: StudentResult, template: Template) -> int:
    """How many characters of the answers the student wrote."""
    count = 0
    for item in template.items:
        stub, lines = given(template, item), result(row, item).answer.splitlines()
        count += sum(len(line) for line in lines if line not in stub)
    return count


def _both(holds: np.ndarray) -> np.ndarray:
    """From a fact about each submission, whether it holds for both in each pair."""
    return holds & holds[:, None]


def _shares_by_chance(likeness: Likeness, pairs: np.ndarray) -> np.ndarray:
    """The share of prose that few pairs reach on their own, and the share that none does.

    Both are higher among many pairs, and where the question draws the same phrases from everybody.
    """
    usual, high = np.quantile(likeness.mutual[pairs], [0.5, 0.9])
    reach = (high - usual) * math.sqrt(math.log(pairs.sum() / 2))
    return np.clip(usual + reach * np.array([1.1, 1.5]), [0.35, 0.45], [0.6, 0.8])


class Search:
    """Looks for evidence in every pair of submissions at once.

    Its matrices have a row and a column for each submission, and a last for the published solution.
    """

    def __init__(self, rows: list[StudentResult], mates: list[list[int]], template: Template):
        self.rows, self.template, self.size = rows, template, len(rows)
        self.few = max(5, self.size // 20)  # what more people share is common, not copied
        self.is_published = np.arange(self.size + 1) == self.size
        self.strangers = ~np.eye(self.size + 1, dtype=bool)
        for team in mates:
            self.strangers[np.ix_(team, team)] = False

    def evidence(self) -> Iterator[Evidence]:
        agreements = {}
        for item in self.template.items:
            read = code_fragments if item.is_code else prose_fragments
            answers = [result(row, item).answer for row in self.rows]
            stub = read(given(self.template, item))
            fragments = [read(text) - stub for text in [*answers, published(self.template, item)]]
            # Code has few idioms, so a long answer made of infrequent ones is still not unusual.
            likeness = compare(fragments, steepness=2 if item.is_code else 1)
            if item.is_code:
                alike = (likeness.mutual >= SAME_CODE) & self.strangers
                agreements[item] = alike, likeness.answered
                yield from self._pasted(item, answers, alike[-1])
                yield from self._wrong_code(item, alike, likeness.rarity)
            else:
                yield from self._prose(item, answers, likeness)
        yield from self._many_exercises(agreements)
        yield from self._identical()

    def _pairs(self, reason: Reason, item: Item, chosen: np.ndarray) -> Iterator[Evidence]:
        for pair in np.argwhere(np.triu(chosen & self.strangers)):
            yield Evidence(reason, item, frozenset(pair.tolist()))

    def _uncommon(self, alike: np.ndarray) -> np.ndarray:
        """The alike pairs in which neither is also like many others."""
        return alike & _both((alike & self.strangers).sum(axis=1) < self.few)

    def _prose(self, item: Item, answers: list[str], likeness: Likeness) -> Iterator[Evidence]:
        """Written answers that follow the model answer, or each other."""
        contained = np.maximum(likeness.share, likeness.share.T)
        contained[likeness.rarity < 2 * RARE_PROSE] = 0
        model = (contained >= 0.5) & self.is_published
        yield from self._pairs(Reason.MODEL_ANSWER, item, model)
        if (own := _both(likeness.answered & ~model[:, -1]) & self.strangers).any():
            few, none = _shares_by_chance(likeness, own)
            alike = self._uncommon((likeness.mutual >= none) | (contained >= 0.85))
            rare = own & (likeness.rarity >= RARE_PROSE)
            for i, j in np.argwhere(self._uncommon(likeness.mutual >= few) & rare & ~alike):
                alike[i, j] = only_reworded(answers[i], answers[j])
            yield from self._pairs(Reason.ALIKE_PROSE, item, alike & rare)

    def _identical(self) -> Iterator[Evidence]:
        """Every answer the same to the letter, in files that differ: opened and saved again."""
        items = self.template.items
        answers = [tuple(result(row, item).answer for item in items) for row in self.rows]
        first = np.array([*map(answers.index, answers), -1])
        same = self._uncommon(first == first[:, None]) & self.strangers
        for i in np.flatnonzero(same.any(axis=1)):
            same[i] &= work(self.rows[i], self.template) >= 3 * LEAST_WORK
        for item in items:
            yield from self._pairs(Reason.IDENTICAL_ANSWERS, item, same)

    def _pasted(self, item: Item, answers: list[str], alike: np.ndarray) -> Iterator[Evidence]:
        """Code that was pasted from the published solution."""
        solution = code_lines(published(self.template, item))
        exact = [i for i in np.flatnonzero(alike).tolist() if code_lines(answers[i]) == solution]
        telling = (
            len(exact) <= max(2, self.size // 20) and sum(map(len, solution[1:])) >= LONG_SOLUTION
        )
        for i, answer in enumerate(answers):
            if _MARKER.search(answer):
                yield Evidence(Reason.SOLUTION_MARKERS, item, frozenset([i, self.size]))
            elif telling and i in exact:
                yield Evidence(Reason.VERBATIM_SOLUTION, item, frozenset([i, self.size]))

    def _wrong_code(self, item: Item, alike: np.ndarray, rarity: np.ndarray) -> Iterator[Evidence]:
        """The same wrong code, unless it is a mistake that people make on their own."""
        failures = [*(result(row, item).failures for row in self.rows), ()]
        wrong = np.array([bool(found) for found in failures])
        typical = np.array([any(failure.mistake for failure in found) for found in failures])
        same = alike & _both(wrong)
        # A known mistake repeats by itself, and more so where most wrong answers have a twin.
        repeating = same.any(axis=1).sum() > max(0.7 * wrong.sum(), self.few)
        unusual = rarity >= RARE_CODE * np.where(typical, 1.8 if repeating else 1.2, 1)
        yield from self._pairs(Reason.SAME_WRONG_CODE, item, self._uncommon(same) & unusual)

    def _many_exercises(
        self, agreements: dict[Item, tuple[np.ndarray, np.ndarray]]
    ) -> Iterator[Evidence]:
        """Agreeing in one exercise is ordinary; in several where few pairs agree, it is not."""
        chance, counts = np.ones(self.strangers.shape), np.zeros(self.strangers.shape, dtype=int)
        for alike, answered in agreements.values():
            rates = alike.sum(axis=1) / max(answered.sum() - 1, 1)
            floor = rates.sum() / max(answered.sum(), 1)
            chance *= np.where(alike, np.maximum(np.maximum(rates, rates[:, None]), floor), 1)
            counts += alike
        ways = np.array([math.comb(len(agreements), k) for k in range(len(agreements) + 1)])
        tries = np.where(_both(~self.is_published), math.comb(self.size, 2), self.size)
        unlikely = (counts >= 3) & (chance * ways[counts] * tries < CHANCE)
        own = _both(~unlikely[-1] & ~self.is_published)
        for item, (alike, _) in agreements.items():
            yield from self._pairs(
                Reason.SOLUTION_OFTEN, item, alike & unlikely & self.is_published
            )
            yield from self._pairs(Reason.SAME_CODE_OFTEN, item, alike & unlikely & own)
