"""What a check asks about the steps of an answer, and what comes back through the door."""

from dataclasses import dataclass, fields
from enum import Enum, auto
from typing import Any

from tutor_svd._engine.faults import Fault
from tutor_svd._engine.plain import MAX_TEXT

#: A thorough search gets this many times the time and the effort.
THOROUGH_TIMES = 4


class Search(Enum):
    """How far to look."""

    INDENTATION = auto()
    ONE_CASE = auto()  # also the operators, and the rules on the case that is shown
    FULL = auto()  # also other cases, and small edits
    THOROUGH = auto()  # the same for longer, as there is nothing else to tell a student


@dataclass(frozen=True, kw_only=True)
class Inspection:
    """A request to look at the steps of an answer. Cases go by position among the visible ones."""

    unit: str
    exercise: str
    failures: dict[int, Fault]  # first the one to be shown
    passed: tuple[int, ...]
    mistake_id: str | None  # what the results have named
    cited: tuple[str, ...]  # that name holds only if the code has one of these
    excluded: tuple[str, ...]  # and none of these
    is_guess: bool
    search: Search
    seconds: float  # of processor time, for a full search


@dataclass(frozen=True)
class Clue:
    """What the steps of an answer show. Under the grader, this is the worker's word."""

    case: int
    recogniser: str = ""  # the rule or the telling edit that found it
    place: str = ""
    line: str = ""
    fact: str = ""
    so_far: str = ""  # what is right before that line
    earlier: str = ""  # an exercise that the answer calls, and that fails its own check
    refutes_name: bool = False  # the name from the results does not go with the code

    def as_plain(self) -> dict[str, Any]:
        """The clue as data that can leave a worker."""
        return {k: v[:MAX_TEXT] if isinstance(v, str) else v for k, v in vars(self).items()}

    @classmethod
    def from_plain(cls, data: Any) -> "Clue | None":
        """The clue that `as_plain` wrote, or None for anything else."""
        expected = {field.name: field.type for field in fields(cls)}
        if isinstance(data, dict) and {k: type(v) for k, v in data.items()} == expected:
            return cls(**data)
        return None
