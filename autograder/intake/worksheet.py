"""Whether a Moodle worksheet is that of the assignment being graded."""

import re
from datetime import datetime
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.campus.columns import group_key
from autograder.campus.moodle.dates import parse_date
from autograder.intake.class_list import Row, read_class_list
from autograder.intake.names import alike
from autograder.intake.parcels import Parcel
from autograder.model.roster import Roster

_MODULE_ID = re.compile(r".+-.+-(\d+)(?: ?\(\d+\))?")
_WORKSHEET_NAMES = ("Calificaciones-", "Grades-", "Qualificacions-", "Cualificacións-")


def check_worksheet(
    rows: list[Row], parcels: list[Parcel], sheet: Path, source: Path, roster: Roster, unit: str
) -> None:
    """Refuse another assignment's: its numbers and dates would go to the wrong work."""
    numbered = {row.moodle_id: row for row in rows if row.moodle_id}
    downloaded = [parcel for parcel in parcels if parcel.kind == "moodle"]
    if not numbered or not downloaded:
        return
    groups = {group_key(row.group) for row in rows if row.group}
    individual = [parcel for parcel in downloaded if group_key(parcel.name) not in groups]
    agreements = [
        parcel.anonymous or alike(parcel.name, numbered[parcel.key].facts.name)
        for parcel in individual
        if parcel.key in numbered
    ]
    if len(individual) == len(downloaded):
        fits = 2 * sum(agreements) > len(agreements)
    else:  # groups keep their names all term, so only the files' names and the dates can tell
        modules = [_MODULE_ID.fullmatch(path.stem) for path in (sheet, source)]
        numbers = {module[1] for module in modules if module}
        fits = len(numbers) < 2 or not sheet.name.startswith(_WORKSHEET_NAMES)
        dated = {(row.moodle_id, parse_date(row.date)) for row in rows if row.date}
        others = (h for s in roster.students.values() for u, h in s.handins.items() if u != unit)
        fits = fits and not (dated and dated <= {(h.moodle_id, h.submitted_at) for h in others})
    if not fits:
        raise CourseError(
            f"La hoja de calificaciones «{sheet.name}» es de otra tarea o grupo de Moodle que "
            f"«{source.name}»: descarga la hoja desde la misma tarea que las entregas."
        )


def numbers_belong_to(unit: str, rows: list[Row], parcels: list[Parcel], roster: Roster) -> bool:
    """False if another unit's worksheet serves as the class list for files from elsewhere."""
    if any(parcel.kind == "moodle" for parcel in parcels):
        return True
    numbers = {row.moodle_id for row in rows if row.moodle_id}
    units = {
        known_unit
        for student in roster.students.values()
        for known_unit, handin in student.handins.items()
        if handin.moodle_id in numbers
    }
    numbered = (student.handin_of(unit) for student in roster.students.values())
    return unit in units or not (units or any(handin.on_worksheet for handin in numbered))


def take_dates(roster: Roster, unit: str, sheet: Path) -> dict[str, datetime]:
    """Take in the extensions of a worksheet downloaded after grading, and give its times by id."""
    rows = {row.moodle_id: row for row in read_class_list(sheet) if row.moodle_id}
    times = {}
    for student in roster.students.values():
        handin = student.handins.get(unit)
        if not handin or not (row := rows.get(handin.moodle_id)):
            continue
        if student.anonymous or alike(student.name, row.facts.name):
            handin.extend(row.due)
            if time := parse_date(row.date):
                handin.submitted_at = times[student.id] = time
    return times
