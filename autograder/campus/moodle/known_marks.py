"""The marks that Moodle's worksheets have shown or been given. Any other was changed there."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from autograder.base.output import save


@dataclass
class KnownMarks:
    by_participant: dict[str, list[float]] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "KnownMarks":
        return cls(json.loads(path.read_bytes())) if path.exists() else cls()

    def save(self, path: Path) -> None:
        save(path, json.dumps(self.by_participant))

    def was_changed(self, participant: str, present: float | None) -> bool:
        """Whether somebody has given them `present` on the campus since we first sent a mark."""
        known = self.by_participant.get(participant)
        return known is not None and present is not None and present not in known

    def remember(self, participant: str, *marks: float | None) -> None:
        known = {*self.by_participant.get(participant, ()), *marks}
        self.by_participant[participant] = sorted(mark for mark in known if mark is not None)
