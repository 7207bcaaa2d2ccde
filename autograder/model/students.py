"""Who the students are, and what the campus says about each of their hand-ins."""

from dataclasses import dataclass, field, replace
from datetime import datetime


@dataclass
class Handin:
    """The campus's facts about one student in one unit."""

    moodle_id: str = ""  # participant or group number; it differs in each assignment
    submitted_at: datetime | None = None  # naive means the aula's time zone
    flagged_late: bool = False  # Canvas says that it is late, but not by how much
    moodle_group: str = ""  # the group's name, if the worksheet says that groups hand in
    moodle_group_id: str = ""  # where feedback goes in that case; `moodle_id` stays the member's
    due_at: datetime | None = None  # their own deadline or extension, from Moodle's sheet
    on_worksheet: bool = False
    received: bool = False  # a submission has come in
    # `moodle_id` came in a sheet given without its download, which may be another assignment's.
    number_is_unproved: bool = False

    @property
    def proved_moodle_id(self) -> str:
        return "" if self.number_is_unproved else self.moodle_id

    def extend(self, due: datetime | None) -> None:
        """An older sheet, passed again, takes no extension away."""
        self.due_at = max(filter(None, (self.due_at, due)), key=datetime.timestamp, default=None)


@dataclass
class Student:
    id: str  # the `estudiante` column, a gradebook key and a safe file name; never changes
    name: str = ""
    email: str = ""
    id_number: str = ""
    username: str = ""
    canvas_id: str = ""
    handins: dict[str, Handin] = field(default_factory=dict)  # by unit, such as "04-pca"
    aliases: list[str] = field(default_factory=list)  # file names and former identifiers
    listed: bool = False  # on a class list, and so expected in every unit
    anonymous: bool = False  # the campus hides who it is
    same_as: str = ""  # id of the first record of this person, if this is a later one
    group: str = ""  # as the class list has it

    def handin_of(self, unit: str) -> Handin:
        return self.handins.get(unit, Handin())

    def in_unit(self, unit: str) -> "Student":
        """With the group that they handed this unit in with, if the list gives none."""
        return replace(self, group=self.group or self.handin_of(unit).moodle_group)
