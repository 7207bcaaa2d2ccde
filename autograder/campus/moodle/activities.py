"""What a week has in Moodle: its zip, its assignment and its quiz."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from autograder.campus.moodle.questions import Category


@dataclass(frozen=True, kw_only=True)
class Activity:
    module: ClassVar[str]  # what Moodle calls this kind of activity

    name: str
    description: str  # HTML
    hidden: bool  # until the teacher shows it
    opens: datetime | None  # students cannot enter it any earlier


@dataclass(frozen=True, kw_only=True)
class Download(Activity):
    module = "resource"

    file_name: str
    content: bytes

    @property
    def content_hash(self) -> str:
        """The name under which Moodle stores the file."""
        return hashlib.sha1(self.content, usedforsecurity=False).hexdigest()


@dataclass(frozen=True, kw_only=True)
class Assignment(Activity):
    module = "assign"

    due: datetime | None
    maximum: int


@dataclass(frozen=True)
class Draw:
    """So many questions taken at random from a category."""

    category: Category
    count: int
    points_each: int


@dataclass(frozen=True, kw_only=True)
class Quiz(Activity):
    module = "quiz"

    closes: datetime | None
    maximum: float
    draws: list[Draw]

    @property
    def points(self) -> int:
        return sum(draw.count * draw.points_each for draw in self.draws)


@dataclass(frozen=True)
class Week:
    unit: str
    section: int  # its place on the course's page, from 1
    title: str
    download: Download
    assignment: Assignment | None
    quiz: Quiz | None

    @property
    def activities(self) -> list[Activity]:
        return [activity for activity in (self.download, self.assignment, self.quiz) if activity]
