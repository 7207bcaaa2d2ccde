"""The class page, for the instructor."""

import statistics
from collections import Counter
from collections.abc import Sequence

from autograder.export import overview, variants
from autograder.export.links import CourseLinks
from autograder.export.pages import render
from autograder.export.report import report_address
from autograder.model.final_marks import Mark, counted_items
from autograder.model.people import distinct_names
from autograder.model.settings import Settings
from autograder.model.unit_results import UnitResults


def class_page(
    results: UnitResults, marks: Sequence[Mark], settings: Settings, course: CourseLinks
) -> str:
    counted = counted_items(results, settings)
    graded = [mark for mark in marks if mark.result.outcome == "graded"]
    shown = [(mark.student.group, mark.grade) for mark in graded if mark.grade is not None]
    # Until the written answers are marked, the only marks are of those who left them blank.
    automatic = [item for item in counted if not item.written]
    automatic_points = sum(item.points for item in automatic)
    provisional = automatic_points > 0 and any(
        mark.score(item) is None for mark in graded for item in counted if item.written
    )
    if provisional:
        scores = ((m.student.group, [m.score(item) for item in automatic]) for m in graded)
        shown = [(group, sum(filter(None, row))) for group, row in scores if None not in row]
    values = [value for _, value in shown]
    span = (0, automatic_points) if provisional else (settings.lowest, settings.highest)
    markers = [(item, overview.markers(item, graded)) for item in results.items if item.written]
    return render(
        "class.html",
        unit=results,
        marks=marks,
        course=course,
        names=distinct_names(mark.student for mark in marks),
        report_address=report_address,
        counted=counted,
        graded=len(graded),
        states=Counter(mark.state for mark in marks),
        provisional=provisional,
        bins=overview.bins(values, *span),
        changed=[mark for mark in marks if mark.result.change],
        groups=overview.means(shown) if any(group for group, _ in shown) else [],
        markers=[(item, means) for item, means in markers if means],
        mean=statistics.fmean(values) if values else None,
        median=statistics.median(values) if values else None,
        successes=[overview.success(item, graded) for item in results.items],
        tasks=variants.task_results(results.items, graded),
        stray_answers=variants.stray_answers(results.items, graded),
        mistakes=overview.commonest_mistakes(results.items, graded),
    )
