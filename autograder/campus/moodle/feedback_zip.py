"""The reports, packed as Moodle's «subir varios archivos de retroalimentación» expects."""

import re
from collections.abc import Mapping, Sequence

from autograder.base.files import zipped
from autograder.model.final_marks import Mark

_LONGEST_NAME = 80


def feedback_zip(
    unit: str, marks: Sequence[Mark], pages: Mapping[str, bytes]
) -> tuple[bytes | None, list[Mark]]:
    """The zip of `pages`, the reports that may go out by student id, and who has been left out.

    Moodle takes one file for a group and gives it to every member, so all must have the same one.
    """
    by_number: dict[str, list[Mark]] = {}
    for mark in marks:
        handin = mark.student.handin_of(unit)
        number = handin.moodle_group_id or handin.moodle_id
        if number and mark.state != "sin_entrega":
            by_number.setdefault(number, []).append(mark)
    files, left_out = {}, []
    for number, readers in by_number.items():
        page, *others = {pages.get(mark.student.id) for mark in readers}
        if others:
            left_out += readers
        elif page is not None:
            # Moodle splits on "_", and skips a name that starts with "." or "~".
            words = re.findall(r"[^\W_]+", readers[0].result.team or readers[0].student.name)
            name = " ".join(words)[:_LONGEST_NAME] or "Participante"
            files[f"{name}_{number}_assignsubmission_file_/informe-{unit}.html"] = page
    return zipped(files) if files else None, left_out
