"""Writing a course backup (.mbz), which a teacher restores into their own Moodle course.

It is a zip of XML files in the format of Moodle 4.1. The ids in them only join one file to another.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from autograder.base.files import zipped
from autograder.base.pages import templates_of
from autograder.campus.moodle.activities import Activity, Download, Week
from autograder.campus.moodle.questions import TOP_CATEGORY, Category, Cloze
from autograder.model.settings import Settings

FINAL_ITEM = "Nota final"

_VERSION = 2022112800  # of Moodle 4.1
_COURSE_CONTEXT = 2  # 1 is the site's
_FIRST_MODULE = 10  # a module's id is also that of its context
_NULL = "$@NULL@$"
# Files that Moodle expects and that we have nothing for, with their root elements.
_EMPTY = {
    "groups.xml": "groups",
    "outcomes.xml": "outcomes_definition",
    "roles.xml": "roles_definition",
    "scales.xml": "scales_definition",
    "course/roles.xml": "roles",
}


@dataclass(frozen=True)
class _Module:
    """An activity, with its place in the backup."""

    id: int
    section: int
    activity: Activity

    @property
    def key(self) -> str:
        return f"{self.activity.module}_{self.id}"


@dataclass(frozen=True)
class _BankFolder:
    """A category of the question bank. Only those at the bottom hold questions."""

    id: int
    parent: int
    name: str
    stamp: str  # Moodle reuses a category that the course already has with this stamp
    category: Category | None = None


def course_backup(title: str, weeks: Sequence[Week], settings: Settings) -> bytes:
    placed = [(week.section, activity) for week in weeks for activity in week.activities]
    modules = [_Module(id, *place) for id, place in enumerate(placed, _FIRST_MODULE)]
    folders = _bank_folders(weeks)
    ids = count(1)
    templates = templates_of(__package__, seconds=_seconds)
    templates.tests["cloze"] = lambda question: isinstance(question, Cloze)
    templates.globals.update(
        NULL=_NULL,
        VERSION=_VERSION,
        COURSE_CONTEXT=_COURSE_CONTEXT,
        FINAL_ITEM=FINAL_ITEM,
        now=_seconds(datetime.now(UTC)),
        new_id=lambda: next(ids),
        new_ids=lambda things: [next(ids) for _ in things],
        title=title,
        weeks=weeks,
        modules=modules,
        folders=folders,
        settings=settings,
    )

    def xml(template: str, **values: object) -> bytes:
        return _document(templates.get_template(f"{template}.xml.j2").render(values))

    files = {name: _document(f"<{root}/>") for name, root in _EMPTY.items()}
    for name in ("moodle_backup", "files", "gradebook", "questions"):
        files[f"{name}.xml"] = xml(name)
    files["course/course.xml"] = xml("course")
    files["course/inforef.xml"] = xml("inforef", module=None)
    for week in weeks:
        folder = f"sections/section_{week.section}"
        files[f"{folder}/section.xml"] = xml("section", week=week)
        files[f"{folder}/inforef.xml"] = _document("<inforef/>")
    for module in modules:
        folder, activity = f"activities/{module.key}", module.activity
        for name in (activity.module, "module", "grades", "inforef"):
            files[f"{folder}/{name}.xml"] = xml(name, module=module, activity=activity)
        files[f"{folder}/roles.xml"] = _document("<roles/>")
        if isinstance(activity, Download):
            files[f"files/{activity.content_hash[:2]}/{activity.content_hash}"] = activity.content
    return zipped(files)


def _bank_folders(weeks: Sequence[Week]) -> list[_BankFolder]:
    """The categories that the quizzes draw from, under one for each unit."""
    folders: list[_BankFolder] = []

    def add(parent: int, name: str, category: Category | None = None) -> int:
        digest = hashlib.sha256(repr((name, category)).encode()).hexdigest()
        folders.append(_BankFolder(len(folders) + 1, parent, name, f"svd+{digest[:32]}", category))
        return folders[-1].id

    course = add(add(0, "top"), TOP_CATEGORY)
    for week in weeks:
        if week.quiz:
            unit = add(course, week.unit)
            for draw in week.quiz.draws:
                add(unit, draw.category.name, draw.category)
    return folders


def _seconds(moment: datetime | None) -> int:
    """Moodle's dates are Unix times, and 0 means that there is none."""
    return int(moment.timestamp()) if moment else 0


def _document(root: str) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'.encode()
