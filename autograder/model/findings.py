"""What a judge finds in one hand-in. All its text is the student's, and so untrusted."""

from dataclasses import dataclass, field
from typing import Any

from autograder.model.remarks import Remark, stored_remarks
from autograder.model.unit_results import DealtTask, Failure


@dataclass
class Findings:
    """Stored in the aula, so a new field needs a default."""

    readable: bool = True
    other_unit: str = ""  # "03", if it is unreadable for being that unit's notebook
    faulty: bool = False  # the grader failed, so it is worth trying again
    scores: dict[str, float | None] = field(default_factory=dict)  # by cell; None awaits a person
    answers: dict[str, str] = field(default_factory=dict)  # by item; empty if not attempted
    helpers: dict[str, str] = field(default_factory=dict)  # by item: their other code that it uses
    pictures: dict[str, list[str]] = field(default_factory=dict)  # by item: plots, as data URIs
    carried: dict[str, list[str]] = field(default_factory=dict)  # by item: wrong exercises it calls
    failures: dict[str, Failure] = field(default_factory=dict)  # by test cell
    evidence: dict[str, str] = field(default_factory=dict)  # by test cell; may show hidden inputs
    rest: str = ""  # Markdown: what else they wrote, for whoever reviews the row
    attachments: list[str] = field(default_factory=list)  # their files that cannot be shown whole
    notes: list[Remark] = field(default_factory=list)  # repairs, or the cause if unreadable
    review: list[Remark] = field(default_factory=list)  # reasons why a person should look
    copy: str = ""  # in a lab exam, the code of the copy that was graded
    tasks: dict[str, DealtTask] = field(default_factory=dict)  # and, by item, what it asked

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Findings":
        failures = {cell: Failure(**failure) for cell, failure in stored["failures"].items()}
        fields: dict[str, Any] = stored | {
            "failures": failures,
            "tasks": {name: DealtTask(**task) for name, task in stored.get("tasks", {}).items()},
            "notes": stored_remarks(stored["notes"]),
            "review": stored_remarks(stored["review"]),
        }
        return cls(**fields)
