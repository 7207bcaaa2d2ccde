"""Blackboard's zip of an assignment: each attempt's files, and a .txt receipt for it."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from autograder.campus.file_names import CampusName

_NAME = re.compile(
    r"(?P<head>[^_]*_.+?)_(?:attempt|intento)_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_WHO = re.compile(r"[^:\n]+: *(?P<name>.*?) *\((?P<username>[^()]+)\)\s*")
_LIST_OF_FILES = re.compile(r"[^:\n]+:\n\t")
# A heading, and Blackboard's own line for a field that was left empty.
_EMPTY_FIELD = re.compile(
    r"[^:\n]+:(\n(There (is|are) no|No (hay|existe))[^\n]*(student|estudiante|alumno)[^\n]*)?"
)


@dataclass(frozen=True)
class Receipt:
    name: str
    username: str
    text: str  # what the student typed in the page


def parse_name(title: str) -> CampusName | None:
    """Its sender is «assignment_username», as both may hold underscores."""
    match = _NAME.fullmatch(title)
    if not match:
        return None
    try:
        sent_at = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    return CampusName(match["head"], file=match["file"] or "", sent_at=sent_at)


def parse_receipt(text: str) -> Receipt | None:
    """Read a receipt in any language: who it is of, fields between blank lines, and the files."""
    heading, *paragraphs = re.split(r"\n\s*\n", "\n".join(text.strip().splitlines()))
    who = _WHO.fullmatch(heading.partition("\n")[0][:300])
    if not who:
        return None
    fields = takewhile(lambda paragraph: not _LIST_OF_FILES.match(paragraph), paragraphs)
    typed = [field for field in fields if not _EMPTY_FIELD.fullmatch(field.strip())]
    return Receipt(who["name"], who["username"], "\n\n".join(typed))


def usernames(
    senders: Collection[str], receipts: Mapping[str, Receipt], is_known: Callable[[str], bool]
) -> dict[str, str]:
    """Each sender's username: from their receipt, from the class, or what the rest do not share."""
    stated = [sender.removesuffix(receipt.username) for sender, receipt in receipts.items()]
    shared = os.path.commonprefix(stated or list(senders))
    assignment = shared[: shared.rfind("_") + 1]
    found = {sender: receipt.username for sender, receipt in receipts.items()}
    for sender in (sender for sender in senders if sender not in receipts):
        endings = (sender[cut.end() :] for cut in re.finditer("_", sender))
        known = None if stated else next(filter(is_known, endings), None)
        found[sender] = known or sender.removeprefix(assignment)
    return found
