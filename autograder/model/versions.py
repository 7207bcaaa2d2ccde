"""A student's hand-ins of one unit, and which of them counts."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from autograder.model.remarks import Kind, Remark, remark, stored_remarks


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def digest_of(files: Mapping[str, bytes], unread: str = "") -> str:
    """Name a hand-in by its contents alone, as a campus or a lecturer may rename the files.

    `unread` stands for the files that could not be read, if that leaves nothing to grade.
    """
    parts = sorted(hashlib.sha256(data).digest() for data in files.values())
    return hashlib.sha256(b"".join(parts) + unread.encode("utf-8", "replace")).hexdigest()[:24]


@dataclass(frozen=True)
class ExchangeReceipt:
    """How nbgrader's exchange knows one submission, and so where its report goes."""

    user: str
    assignment: str
    notebook: str  # the one that gets the report, without its extension
    timestamp: str
    secret: str
    other_notebooks: list[str] = field(default_factory=list)


@dataclass
class Version:
    """One hand-in. Its times are in ISO 8601, and empty if they are not known."""

    digest: str
    source: str = ""  # the name of the download that first brought it
    arrived: str = field(default_factory=now)
    sent_at: str = ""  # the campus's time
    file_date: str = ""  # of its newest file, as the campus's download has it
    flagged_late: bool = False
    team: str = ""  # the group that handed it in
    receipt: ExchangeReceipt | None = None
    chosen_at: str = ""  # when the instructor said that it is the one
    assigned: bool = False  # nothing but the instructor's word says that it is this student's
    refusal: str = ""  # why the files could not even be taken in
    # These two depend on the download and the class list, not on the files.
    notes: list[Remark] = field(default_factory=list)
    review: list[Remark] = field(default_factory=list)
    doubt: Remark | None = None  # why it may not be the newest after all
    unreadable_by: str = ""  # digest of the grader that could not read it
    cause: str = ""  # why not, only to be shown
    other_unit: str = ""
    would_lower: bool = False  # it earns less than the one that counts, and may not be later
    compared_by: str = ""  # digest of the grader that found so
    fingerprints: dict[str, str] = field(default_factory=dict)  # its answers', when it last counted

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Version":
        version = cls(**stored)
        version.notes = stored_remarks(stored["notes"])
        version.review = stored_remarks(stored["review"])
        version.doubt = Remark.from_stored(stored["doubt"]) if stored["doubt"] else None
        if stored.get("receipt"):
            version.receipt = ExchangeReceipt(**stored["receipt"])
        return version

    @property
    def is_older_than_sheet(self) -> bool:
        return self.doubt is not None and self.doubt.kind is Kind.OLDER_THAN_SHEET


def admit(versions: list[Version], arrival: Version, counting: str) -> bool:
    """Put an arrival in its place among `versions`, the oldest first. Says whether it is new."""
    known = next((version for version in versions if version.digest == arrival.digest), None)
    if known is None:
        _insert(versions, arrival)
    else:
        _meet_again(versions, known, arrival, counting)
    return known is None


def hear_of(versions: list[Version], sent_at: str) -> None:
    """Take in the campus's time of the last hand-in, from a sheet that comes with no files."""
    last = versions[-1]
    if last.chosen_at or any(v.sent_at and not _precedes(v.sent_at, sent_at) for v in versions):
        return
    if last.sent_at or (_precedes(last.arrived, sent_at) and _precedes(sent_at, now())):
        last.doubt = remark(Kind.NEWER_ON_CAMPUS)
    else:
        last.sent_at = sent_at


def surely_replaces(later: Version, earlier: Version) -> bool:
    """Whether the campus or the lecturer says so, and not just the order in which they came."""
    if later.chosen_at or _teams_differ(later, earlier):
        return True
    return _precedes(earlier.chosen_at or earlier.sent_at or earlier.arrived, later.sent_at)


def _insert(versions: list[Version], arrival: Version) -> None:
    if versions and _teams_differ(arrival, versions[-1]):
        arrival.doubt = remark(Kind.NEW_TEAM)
        versions.append(arrival)
        return
    for known in versions:
        if arrival.sent_at and known.sent_at == arrival.sent_at:
            _share_out_time(known, arrival)
    if versions and versions[-1].chosen_at and not (arrival.chosen_at or arrival.sent_at):
        arrival.doubt = remark(Kind.OVER_A_CHOICE)
    later = (place for place, known in enumerate(versions) if _is_later(known, arrival))
    versions.insert(next(later, len(versions)), arrival)


def _share_out_time(known: Version, arrival: Version) -> None:
    """Two hand-ins have one time. If just one is older than its sheet, the time is the other's."""
    outdated = [version for version in (known, arrival) if version.is_older_than_sheet]
    if len(outdated) == 1:
        outdated[0].sent_at, outdated[0].doubt = outdated[0].file_date, None
    else:
        arrival.doubt = remark(Kind.SAME_TIME)


def _meet_again(versions: list[Version], known: Version, arrival: Version, counting: str) -> None:
    """Take in what a download says of files that are already known."""
    last = versions[-1]
    latest_time = next((version.sent_at for version in reversed(versions) if version.sent_at), "")
    sent_again = _precedes(latest_time, arrival.sent_at) and not _is_later(last, arrival)
    back_in_team = known is not last and _teams_differ(arrival, last)
    if arrival.chosen_at or sent_again or back_in_team:
        versions.remove(known)
        versions.append(known)
        known.chosen_at = arrival.chosen_at
        known.doubt = _doubt_of_return(arrival, sent_again)

    known.notes, known.review, known.team = arrival.notes, arrival.review, arrival.team
    known.assigned &= arrival.assigned
    known.file_date = known.file_date or arrival.file_date
    if known is versions[-1] or known.digest == counting or not known.sent_at:
        known.flagged_late |= arrival.flagged_late
        if not known.sent_at or _precedes(known.sent_at, arrival.sent_at):  # or an older sheet
            known.sent_at = arrival.sent_at
            known.doubt = arrival.doubt or known.doubt
        if known.sent_at == arrival.sent_at:
            known.receipt = arrival.receipt or known.receipt


def _doubt_of_return(arrival: Version, sent_again: bool) -> Remark | None:
    if arrival.chosen_at:
        return None
    if not sent_again:
        return remark(Kind.NEW_TEAM)
    came_with_its_time = arrival.file_date == arrival.sent_at
    return None if came_with_its_time else remark(Kind.SENT_AGAIN)


def _teams_differ(one: Version, other: Version) -> bool:
    return bool(one.team and other.team) and one.team != other.team


def _is_later(known: Version, arrival: Version) -> bool:
    if arrival.sent_at:
        return any(_precedes(arrival.sent_at, time) for time in (known.sent_at, known.chosen_at))
    # Copying a file can make its date later and never earlier, so an early one can be trusted.
    return not arrival.chosen_at and all(
        _precedes(arrival.file_date, time) for time in (known.sent_at, known.file_date)
    )


def _precedes(one: str, other: str) -> bool:
    moment = datetime.fromisoformat
    return bool(one and other) and moment(one).timestamp() < moment(other).timestamp()
