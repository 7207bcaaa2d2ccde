"""Who the students are, and what the campus says about each of their hand-ins."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass
class Handin:
    """The campus's facts about one student in one unit."""

    moodle_id: str = ""  # participant or group number; it differs in each assignment
    submitted_at: datetime | None = None  # naive means the aula's time zone
    flagged_late: bool = False  # Canvas says that it is late, but not by how much


@dataclass
class Student:
    id: str  # the `estudiante` column, a gradebook key and a safe file name; never changes
    name: str = ""
    email: str = ""
    id_number: str = ""
    username: str = ""
    canvas_id: str = ""
    handins: dict[str, Handin] = field(default_factory=dict)  # by unit, such as "04-pca"
