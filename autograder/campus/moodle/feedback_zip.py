"""The reports, packed as Moodle's «subir varios archivos de retroalimentación» expects."""

import re
from pathlib import Path

from autograder.base.files import zipped
from autograder.model.final_marks import Mark


def feedback_zip(unit: str, reports: dict[Path, Mark]) -> tuple[bytes, list[Mark]]:
    """The zip, empty if nobody handed in through Moodle, and those who are left out of it.

    Moodle takes one file for a group and gives it to every member, so their marks must agree.
    """
    by_number: dict[str, list[Path]] = {}
    for path, mark in reports.items():
        handin = mark.student.handin_of(unit)
        if number := handin.moodle_group_id or handin.moodle_id:
            by_number.setdefault(number, []).append(path)
    files, left_out = {}, []
    for number, paths in by_number.items():
        first, *others = marks = [reports[path] for path in paths]
        if any(_content(other) != _content(first) for other in others):
            left_out += marks
            continue
        # Moodle splits on "_", and skips a name that starts with "." or "~".
        name = " ".join(re.findall(r"[^\W_]+", first.student.name))[:80] or "Participante"
        files[f"{name}_{number}_assignsubmission_file_/informe-{unit}.html"] = paths[0].read_bytes()
    return zipped(files) if files else b"", left_out


def _content(mark: Mark) -> object:
    return mark.grade, mark.exempt, [(i.score, i.comment) for i in mark.result.items.values()]
