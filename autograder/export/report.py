"""A student's report on one unit. `Report` is the list of all that its page can show."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from autograder.export.links import CourseLinks
from autograder.export.pages import render
from autograder.model.final_marks import Mark, State
from autograder.model.following import EarlierMistakes
from autograder.model.settings import Settings
from autograder.model.unit_results import Item, ItemResult, UnitResults

REPORTS, HELD_BACK = "informes", "retenidos"  # folders


@dataclass(frozen=True)
class Report:
    unit: str
    title: str
    owner: str  # the student, or their group
    members: tuple[str, ...]  # of the group
    state: State
    grade: float | None
    total: float | None
    maximum: float
    lateness: str
    readable: bool
    file_notes: tuple[str, ...]
    items: list[tuple[Item, ItemResult]]
    counted: tuple[Item, ...]
    made_before: Mapping[str, list[str]]  # by mistake id, the earlier units


def reports(
    results: UnitResults, marks: Sequence[Mark], earlier: EarlierMistakes
) -> dict[str, Report]:
    """The report of each student who handed in, by id."""
    handed_in = [mark for mark in marks if mark.state != "sin_entrega"]
    teams: dict[tuple[str, str], list[str]] = defaultdict(list)
    for mark in handed_in:
        teams[mark.result.team, mark.result.version].append(mark.student.name or mark.student.id)

    def report(mark: Mark) -> Report:
        row, name = mark.result, mark.student.name or mark.student.id
        is_a_groups = row.team not in ("", name)
        return Report(
            unit=results.unit,
            title=results.title,
            owner=row.team or name,
            members=tuple(teams[row.team, row.version]) if is_a_groups else (),
            state=mark.state,
            grade=mark.grade,
            total=mark.total,
            maximum=mark.maximum,
            lateness=mark.lateness_note,
            readable=row.readable,
            file_notes=row.file_notes,
            items=[(item, row.items[item.name]) for item in results.items if row.items],
            counted=mark.counted,
            # A group shares its report, and one member's past is not for the others.
            made_before={} if is_a_groups else earlier.get(mark.student.id, {}),
        )

    return {mark.student.id: report(mark) for mark in handed_in}


def report_folder(mark: Mark) -> str:
    """A report that is still to be reviewed is kept apart from those that may be handed out."""
    return HELD_BACK if mark.state == "revisar" else REPORTS


def report_address(mark: Mark) -> str:
    return f"{report_folder(mark)}/{quote(mark.student.id)}.html"


def report_page(report: Report, settings: Settings, course: CourseLinks) -> str:
    scale = settings.lowest, settings.highest
    return render("report.html", report=report, scale=scale, course=course)
