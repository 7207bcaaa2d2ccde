"""What the name of a downloaded file or folder says about who sent it."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class CampusName:
    sender: str  # what the campus calls them: a number, or a text that ends in their username
    name: str = ""  # the person's or the group's
    file: str = ""  # as the student named it; empty for a folder or a receipt
    anonymous: bool = False
    late: bool = False
    sent_at: datetime | None = None
