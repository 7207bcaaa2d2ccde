"""How a kind of problem is declared: once, for the notebook, the site, paper and Moodle."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from .dice import Dice
from .document import Formula
from .exact import exact
from .reading import Shaper
from .rounding import Numbers

USUAL_DECIMALS = 2
# Says what is wrong with an answer, if anything, given the earlier answers that were right.
Judge = Callable[[Numbers, Mapping[str, Numbers]], str]


class Wrong(NamedTuple):
    """The value that a typical mistake gives, and what to tell whoever makes it."""

    value: Any
    message: str
    section: str = ""  # of the lessons, if not that of the Ask
    # Where many answers are right, the mistake is known by undoing it and getting one of them.
    undo: Callable[[Numbers], Numbers] | None = None


class Step:
    """A step of the solution. Its title and method, without the working, serve as a hint.

    An `optional` step earns no points in a paper exam.
    """

    def __init__(
        self, title: str, method: str, *working: str, note: str = "", optional: bool = False
    ) -> None:
        self.title, self.method, self.optional = title, method, optional
        self.working = [*map(Formula, working), *filter(None, [note])]


@dataclass
class Ask:
    """A number, vector or matrix that a problem asks for."""

    name: str  # the argument of `comprobar`
    label: str
    value: Any
    section: str
    wrong: Sequence[Wrong]
    _: KW_ONLY
    look: Callable[[Any], str] = exact
    decimals: int = USUAL_DECIMALS  # that a rounded answer needs
    aliases: tuple[str, ...] = ()  # in lower case
    forms: Mapping[str, Shaper] = field(default_factory=dict)  # by name, to admit other shapes
    judge: Judge | None = None  # where `value` is not the only right answer

    def __post_init__(self) -> None:
        self.value = np.asarray(self.value, dtype=float)

    @property
    def typical(self) -> list[Wrong]:
        """The mistakes that these numbers show up."""
        return [
            wrong
            for wrong in self.wrong
            if np.shape(wrong.value) == self.value.shape
            and abs(wrong.value - self.value).max() > 1e-6
        ]


@dataclass
class Variant:
    """One problem. Prose and formulas are in the notation of `document` and `typeset`."""

    statement: str
    given: str  # the formula that holds all the numbers
    data: dict[str, Any]
    asks: list[Ask]
    steps: list[Step]
    leeway: str = ""  # what the student may choose, where any right answer can be marked
    strict: str = ""  # for a quiz, in its place: the rule that leaves only `value` right
    special: bool = False  # has a zero or repeated σ
    odd_size: bool = False  # longer or shorter than the kind's usual problem

    @property
    def decimals(self) -> int:
        """Those that are enough for every rounded answer."""
        return max(ask.decimals for ask in self.asks)


class Kind(NamedTuple):
    name: str  # it seeds the problems, so renaming a kind would change them all
    unit: str
    title: str
    draw: Callable[[Dice], Variant]
    keywords: str = ""  # other words that people call it by
