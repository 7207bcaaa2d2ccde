"""Whether a Moodle worksheet is that of the assignment being graded."""

import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.campus.moodle.columns import group_key
from autograder.campus.moodle.dates import parse_date
from autograder.intake.class_list import Row, read_class_list
from autograder.intake.deliveries import Delivery
from autograder.intake.names import alike
from autograder.model.roster import Roster

_MODULE_ID = re.compile(r".+-.+-(\d+)(?: ?\(\d+\))?")
_WORKSHEET_NAMES = ("Calificaciones-", "Grades-", "Qualificacions-", "Cualificacións-")


def check_worksheets(
    lists: Mapping[Path, list[Row]],
    deliveries: list[Delivery],
    source: Path,
    roster: Roster,
    unit: str,
) -> None:
    """Refuse another assignment's worksheet: its numbers and dates would go to the wrong work."""
    downloaded = [delivery for delivery in deliveries if delivery.kind == "moodle"]
    sheets = {path: rows for path, rows in lists.items() if any(row.moodle_id for row in rows)}
    if not downloaded:
        return
    # Beside the right one, a sheet with none of these people is another group's list.
    concerned = [path for path, rows in sheets.items() if _names_any(rows, downloaded)]
    for sheet in concerned or sheets:
        if not _fits(sheet, sheets[sheet], downloaded, source, roster, unit):
            raise CourseError(
                f"La hoja de calificaciones «{sheet.name}» es de otra tarea o grupo de Moodle que "
                f"«{source.name}»: descarga la hoja desde la misma tarea que las entregas."
            )


def _names_any(rows: list[Row], downloaded: list[Delivery]) -> bool:
    names = {group_key(name) for row in rows for name in (row.facts.name, row.group)}
    numbers = {row.moodle_id for row in rows}
    return any(group_key(d.name) in names or d.key in numbers for d in downloaded)


def _fits(
    sheet: Path,
    rows: list[Row],
    downloaded: list[Delivery],
    source: Path,
    roster: Roster,
    unit: str,
) -> bool:
    groups = {group_key(row.group) for row in rows if row.group}
    if not any(group_key(delivery.name) in groups for delivery in downloaded):
        names = {row.moodle_id: row.facts.name for row in rows if row.moodle_id}
        agreements = [
            d.anonymous or alike(d.name, names[d.key]) for d in downloaded if d.key in names
        ]
        return 2 * sum(agreements) > len(agreements)

    # Groups keep their names all term, so only the files' names and the dates can tell.
    modules = [_MODULE_ID.fullmatch(path.stem) for path in (sheet, source)]
    if sheet.name.startswith(_WORKSHEET_NAMES) and len({m[1] for m in modules if m}) > 1:
        return False
    dated = {(row.moodle_id, parse_date(row.date)) for row in rows if row.date}
    others = (h for s in roster.students.values() for u, h in s.handins.items() if u != unit)
    return not (dated and dated <= {(h.moodle_id, h.submitted_at) for h in others})


def numbers_belong_to(
    unit: str, rows: list[Row], deliveries: list[Delivery], roster: Roster
) -> bool:
    """False if another unit's worksheet serves as the class list for files from elsewhere."""
    if any(delivery.kind == "moodle" for delivery in deliveries):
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


def take_dates(roster: Roster, unit: str, sheet: Path, confirmed: bool) -> dict[str, datetime]:
    """Take in the extensions of a worksheet downloaded after grading, and give its times by id.

    `confirmed` is the lecturer's word that the sheet is this unit's.
    """
    rows = {row.moodle_id: row for row in read_class_list(sheet) if row.moodle_id}
    times = {}
    for student in roster.students.values():
        handin = student.handins.get(unit)
        if not handin or not (row := rows.get(handin.moodle_id)):
            continue
        if handin.number_is_unproved and not confirmed:
            continue
        if student.anonymous or alike(student.name, row.facts.name):
            handin.extend(row.due)
            if time := parse_date(row.date):
                handin.submitted_at = times[student.id] = time
    return times
