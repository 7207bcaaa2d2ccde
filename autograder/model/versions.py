"""A student's hand-ins of one unit, and which of them counts."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from autograder.model.remarks import Kind, Remark, remark, stored_remarks


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def digest_of(files: Mapping[str, bytes], refusal: str = "") -> str:
    """Of the contents alone, as a campus or a lecturer may rename the files."""
    parts = sorted(hashlib.sha256(data).digest() for data in files.values())
    return hashlib.sha256(b"".join(parts) + refusal.encode("utf-8", "replace")).hexdigest()[:24]


@dataclass
class Version:
    digest: str
    source: str = ""  # the name of the download that first brought it
    arrived: str = field(default_factory=now)
    sent_at: str = ""  # the campus's time
    flagged_late: bool = False
    team: str = ""  # the group that handed it in
    chosen_at: str = ""  # when the instructor said that it is the one
    assigned: bool = False  # nothing but the instructor's word says that it is this student's
    refusal: str = ""  # why the files could not even be taken in
    # These two depend on the download and the class list, not on the files.
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)
    doubt: Remark | None = None  # why it may not be the newest after all
    unreadable_by: str = ""  # digest of the grader that could not read it
    cause: str = ""
    other_unit: str = ""
    fingerprints: dict[str, str] = field(default_factory=dict)  # its answers', when it last counted

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Version":
        version = cls(**stored)
        version.notes = stored_remarks(stored["notes"])
        version.review = stored_remarks(stored["review"])
        version.doubt = Remark.from_stored(stored["doubt"]) if stored["doubt"] else None
        return version


def admit(versions: list[Version], arrival: Version, counting: str) -> bool:
    """Put an arrival in its place among `versions`, oldest first. Says whether it is new."""
    known = next((version for version in versions if version.digest == arrival.digest), None)
    last = versions[-1] if versions else arrival
    new_team = bool(arrival.team and last.team and arrival.team != last.team)
    if known is None:
        if new_team or (arrival.sent_at and any(v.sent_at == arrival.sent_at for v in versions)):
            arrival.doubt = remark(Kind.NEW_TEAM) if new_team else remark(Kind.SAME_TIME)
        elif last.chosen_at and not (arrival.chosen_at or arrival.sent_at):
            arrival.doubt = remark(Kind.OVER_A_CHOICE)
        later = (
            i for i, other in enumerate(versions) if _is_later(other, arrival) and not new_team
        )
        versions.insert(next(later, len(versions)), arrival)
        return True

    known.notes, known.review, known.team = arrival.notes, arrival.review, arrival.team
    known.assigned &= arrival.assigned
    sent_again = _precedes(last.sent_at, arrival.sent_at) and not _is_later(last, arrival)
    if arrival.chosen_at or sent_again or (new_team and known is not last):
        versions.remove(known)
        versions.append(known)
        known.chosen_at = arrival.chosen_at
        known.doubt = (
            None
            if arrival.chosen_at
            else remark(Kind.SENT_AGAIN)
            if sent_again
            else remark(Kind.NEW_TEAM)
        )
    if known is versions[-1] or known.digest == counting or not known.sent_at:
        if not known.sent_at or _precedes(known.sent_at, arrival.sent_at):  # or an older sheet
            known.sent_at = arrival.sent_at
        known.flagged_late |= arrival.flagged_late
    return False


def hear_of(versions: list[Version], sent_at: str) -> None:
    """The campus says when the student last handed in, and gives no files."""
    last = versions[-1]
    if last.chosen_at or any(v.sent_at and not _precedes(v.sent_at, sent_at) for v in versions):
        return
    if _precedes(last.sent_at or last.arrived, sent_at) and (
        last.sent_at or _precedes(sent_at, now())
    ):
        last.doubt = remark(Kind.NEWER_ON_CAMPUS)
    else:
        last.sent_at = last.sent_at or sent_at


def _is_later(known: Version, arrival: Version) -> bool:
    return _precedes(arrival.sent_at, known.sent_at) or _precedes(arrival.sent_at, known.chosen_at)


def _precedes(one: str, other: str) -> bool:
    moment = datetime.fromisoformat
    return bool(one and other) and moment(one).timestamp() < moment(other).timestamp()
