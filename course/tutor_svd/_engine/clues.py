"""What a check asks about the steps of an answer, and what comes back through the door."""

from dataclasses import dataclass, fields
from typing import Any

from tutor_svd._engine.plain import MAX_TEXT


@dataclass(frozen=True)
class Inspection:
    """A request to look at the steps of an answer. Cases go by position among the visible ones."""

    unit: str
    exercise: str
    failures: tuple[tuple[int, Any], ...]  # first the one to be shown
    passed: tuple[int, ...]
    mistake: str
    is_guess: bool
    seconds: float


@dataclass(frozen=True)
class Clue:
    """What the steps of an answer show. Under the grader, this is the worker's word."""

    case: int
    rule: str = ""
    place: str = ""
    line: str = ""
    fact: str = ""
    so_far: str = ""  # what is right before that line
    earlier: str = ""  # an exercise that the answer calls, and that fails its own check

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
