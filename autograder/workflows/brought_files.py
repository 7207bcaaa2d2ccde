"""Grading from a heap of recognised files: which go together, and what is kept for the upload."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.aula.folder import Aula
from autograder.base.progress import Progress
from autograder.workflows.campus_sheets import keep_sheet, without_copy_number
from autograder.workflows.grading import Graded, grade
from autograder.workflows.grading_request import GradingRequest, course_and_unit
from autograder.workflows.recognising import FileKind, Recognised, most_of

SHEETS = (FileKind.MOODLE_SHEET, FileKind.CANVAS_GRADEBOOK)


@dataclass(frozen=True)
class Download:
    """Hand-ins that are graded in one go: a zip, a folder, or all the loose files."""

    paths: list[Path]
    unit: str | None  # None if the lecturer must say
    notebooks: int
    class_lists: list[Recognised]


def downloads_in(files: Sequence[Recognised]) -> list[Download]:
    """Each download with its lists. A sheet that Moodle named after one zip goes with it alone."""

    def of_kind(*kinds: FileKind) -> list[Recognised]:
        return [file for file in files if file.kind in kinds]

    archives, sheets = of_kind(FileKind.HAND_INS), of_kind(FileKind.MOODLE_SHEET)
    shared = of_kind(FileKind.CANVAS_GRADEBOOK, FileKind.TABLE)
    unclaimed = [s for s in sheets if not any(_named_after(s, archive) for archive in archives)]
    downloads = []
    for archive in archives:
        own = [sheet for sheet in sheets if _named_after(sheet, archive)] or unclaimed
        downloads.append(Download([archive.path], archive.unit, archive.count, own + shared))
    if notebooks := of_kind(FileKind.NOTEBOOK):
        paths = [file.path for file in notebooks + of_kind(FileKind.OTHER)]
        unit = most_of(notebook.unit for notebook in notebooks)
        downloads.append(Download(paths, unit, len(notebooks), unclaimed + shared))
    return downloads


def grade_download(
    aula: Aula,
    download: Download,
    typed_unit: str,
    progress: Progress,
    students: Sequence[str] = (),
    isolation: str = "",
    accept_changes: bool = False,
) -> Graded:
    """Grade it, and keep the campus's sheets that came with it, to fill them later."""
    course, unit = course_and_unit(aula, typed_unit)
    lists = [file.path for file in download.class_lists]
    with TemporaryDirectory(prefix="curso-") as scratch:
        source = _as_one_source(download.paths, Path(scratch, "entregas"))
        request = GradingRequest(
            course, unit, source, aula, lists, isolation, students, accept_changes
        )
        graded = grade(request, progress)
    if graded.stored.is_done:
        for file in download.class_lists:
            if file.kind in SHEETS:
                keep_sheet(aula, unit, file)
    return graded


def _named_after(sheet: Recognised, archive: Recognised) -> bool:
    stem = archive.path.name.removesuffix(".zip")
    return without_copy_number(sheet.path.stem).endswith(f"-{without_copy_number(stem)}")


def _as_one_source(paths: Sequence[Path], folder: Path) -> Path:
    if len(paths) == 1:
        return paths[0]
    folder.mkdir()
    for path in paths:
        shutil.copy(path, folder)
    return folder
