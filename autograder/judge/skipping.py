"""Which statements are not run again, once they have ended a worker or the time has run out."""

from dataclasses import dataclass, field

from autograder.judge.supervised import Stop, Stopped
from autograder.model.statements import Statement
from autograder.worker import limits


@dataclass
class Skipping:
    unrunnable: Stopped | None = None  # why, if the whole notebook has been given up
    only_definitions_from: int | None = None
    _left_out: set[int] = field(default_factory=set)
    _crashed_once: set[int] = field(default_factory=set)

    def allows(self, index: int, statement: Statement, seconds_so_far: float) -> bool:
        if seconds_so_far > limits.NOTEBOOK_SECONDS:
            self._cut_at(index)
        is_cut = self.only_definitions_from is not None and index >= self.only_definitions_from
        is_definition = statement.kind in ("def", "stub", "import")
        return index not in self._left_out and (is_definition or not is_cut)

    def blame(self, index: int, cause: Stopped) -> bool:
        """Whether that step is now left out. It must crash twice: a kill may come from outside."""
        if cause.why is Stop.CRASH and index not in self._crashed_once:
            self._crashed_once.add(index)
            return False
        if index in self._left_out or len(self._left_out) >= 2 * limits.STOPPED_STATEMENTS:
            self.unrunnable = cause
        self._left_out.add(index)
        if len(self._left_out) >= limits.STOPPED_STATEMENTS:
            self._cut_at(index)
        return True

    def _cut_at(self, index: int) -> None:
        if self.only_definitions_from is None:
            self.only_definitions_from = index
