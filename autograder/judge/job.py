"""One hand-in, as a judge's process receives it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    student: str
    files: Mapping[str, bytes]
    refusal: str  # why it cannot be graded, if that is known already
