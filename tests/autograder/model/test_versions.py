"""Which of a student's hand-ins counts, when the campus gives their times."""

import pytest

from autograder.model.remarks import Kind
from autograder.model.versions import Version, admit, digest_of, hear_of


def arrive(*arrivals):
    """Each is a name, then perhaps the day when the campus got it, or «!» if it is chosen."""
    versions = []
    for arrival in arrivals:
        day = arrival[1:].strip("!")
        sent = f"2027-04-{day}T10:00:00" if day else ""
        chosen = "2027-04-20T10:00:00+00:00" if "!" in arrival else ""
        counting = versions[-1].digest if versions else ""
        admit(versions, Version(arrival[0], sent_at=sent, chosen_at=chosen), counting)
    return versions[-1]


@pytest.mark.parametrize(
    ("arrivals", "counts", "day", "doubt"),
    [
        ("A B A", "B", "", False),
        ("B12 A11", "B", "12", False),
        ("A11 B A11", "B", "", False),
        ("A B A11", "B", "", False),
        ("A11 B12 A12", "B", "12", False),  # the old zip with the new sheet
        ("A11 B12 A13", "A", "13", True),
        ("B12 A12", "A", "12", True),
        ("A11 B12 A!", "A", "11", False),
        ("B! A11", "B", "", False),
        ("B! A", "A", "", True),
        ("B! A25", "A", "25", False),
        ("A A11", "A", "11", False),
        ("A11 B13 B11", "B", "13", False),  # the new zip with the old sheet
        ("A11 A13", "A", "13", True),  # perhaps the old zip with the new sheet
    ],
)
def test_the_newest_counts_with_its_own_time(arrivals, counts, day, doubt):
    version = arrive(*arrivals.split())
    assert (version.digest, version.sent_at[8:10], bool(version.doubt)) == (counts, day, doubt)


def test_a_renamed_file_is_the_same_hand_in():
    assert (
        digest_of({"a.ipynb": b"1"}) == digest_of({"b.ipynb": b"1"}) != digest_of({"a.ipynb": b"2"})
    )


@pytest.mark.parametrize(
    ("known", "heard", "time", "doubt"),
    [
        ("", "10", "10", False),
        ("", "13", "", True),
        ("10", "10", "10", False),
        ("10", "11", "10", True),
    ],
)
def test_a_sheet_that_comes_without_files(known, heard, time, doubt):
    version = Version("A", arrived="2025-04-12T10:00", sent_at=known and f"2025-04-{known}T10:00")
    hear_of([version], f"2025-04-{heard}T10:00")
    assert (version.sent_at[8:10], bool(version.doubt)) == (time, doubt)


def test_a_student_moved_to_another_group_gets_its_work_though_it_is_older():
    versions = [Version("A", sent_at="2025-04-12T10:00", team="Uno")]
    admit(versions, Version("B", sent_at="2025-04-11T10:00", team="Dos"), "A")
    assert versions[-1].digest == "B" and versions[-1].doubt.kind is Kind.NEW_TEAM
