"""What an aula remembers of the answers that it has dealt to assistants.

An assistant's page knows an answer only by the random key of its ticket.
"""

import secrets
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from autograder.aula.unit_marks import UnitMarks
from autograder.marking.page_data import alias
from autograder.model.choice import Choice


@dataclass
class Ticket:
    student: str
    item: str
    fingerprint: str  # of the answer
    version: str  # digest of the hand-in
    marker: str = ""  # who has it now
    # By marker: somebody else's personal comment, which their page leaves out.
    withheld: dict[str, str] = field(default_factory=dict)

    def completed(self, choice: Choice, marker: str) -> Choice:
        """A choice from this marker's page, with the comment that was left out of it put back."""
        withheld = self.withheld.get(marker, "")
        if choice.own.startswith(withheld):
            return choice
        return replace(choice, own=f"{withheld}\n\n{choice.own}".strip())


@dataclass
class Returned:
    """The last change imported from one marker for one ticket or saved comment."""

    at: float
    after: Any  # as their page had it: a `Choice` as JSON, or a comment's text


@dataclass
class Tickets:
    secret: str  # tells this unit of this aula from any other
    by_key: dict[str, Ticket]
    returned: dict[str, dict[str, Returned]]  # by ticket's key or comment's id, and by marker
    markers: list[str]  # of the last deal, sorted
    groups: dict[str, str]  # the marker of each group, if the last deal was by groups

    @classmethod
    def load(cls, marks: UnitMarks) -> "Tickets":
        stored = marks.shared
        team = stored.get("team", {"markers": [], "groups": {}})
        return cls(
            secret=stored.get("scope") or secrets.token_hex(8),
            by_key={key: Ticket(**ticket) for key, ticket in stored.get("tickets", {}).items()},
            returned={
                key: {marker: Returned(**last) for marker, last in by_marker.items()}
                for key, by_marker in stored.get("returned", {}).items()
            },
            markers=team["markers"],
            groups=team["groups"],
        )

    def save(self, marks: UnitMarks) -> None:
        plain = asdict(self)
        marks.share(
            {
                "scope": self.secret,
                "tickets": plain["by_key"],
                "returned": plain["returned"],
                "team": {"markers": self.markers, "groups": self.groups},
            }
        )

    def scope(self, marker: str) -> str:
        """Names one marker's work, in their browser's storage and in their file."""
        return f"{self.secret}-{alias(marker)}"

    def last_returned(self, key: str, marker: str) -> Returned | None:
        return self.returned.get(key, {}).get(marker)

    def is_current(self, key: str, stored: Choice) -> bool:
        """Whether the aula still holds whatever has come back for this ticket."""
        return all(
            self.by_key[key].completed(Choice(**last.after), marker) == stored
            for marker, last in self.returned.get(key, {}).items()
        )
