"""`seguimiento.html`: the class across the units, for the instructor."""

from autograder.export import term_wording
from autograder.export.links import CourseLinks
from autograder.export.pages import render
from autograder.export.report import report_address
from autograder.model.following import Following
from autograder.model.people import distinct_names


def following_page(following: Following, course: CourseLinks, needing_a_sheet: list[str]) -> str:
    return render(
        "following.html",
        following=following,
        course=course,
        needing_a_sheet=needing_a_sheet,
        names=distinct_names(one.student for one in following.students),
        reasons=term_wording.attention_reasons,
        report_address=report_address,
    )
