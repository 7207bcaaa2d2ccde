"""The result files of one unit."""

from dataclasses import dataclass
from pathlib import Path

from autograder.base.output import encode, remove, save, save_pages
from autograder.base.spreadsheets import Row, csv_table, workbook
from autograder.campus.moodle.feedback_zip import feedback_zip
from autograder.export.class_page import class_page
from autograder.export.links import CourseLinks
from autograder.export.report import HELD_BACK, REPORTS, report_folder, report_page, reports
from autograder.model.final_marks import Mark, counted_items, mark_unit
from autograder.model.following import EarlierMistakes
from autograder.model.settings import Settings
from autograder.model.unit_results import UnitResults


@dataclass(frozen=True)
class UnitExport:
    results: UnitResults
    marks: tuple[Mark, ...]
    files: tuple[Path, ...]  # the reports count as one entry, their folder
    group_reports_differ: tuple[Mark, ...]  # so they are not in Moodle's zip

    @property
    def pending(self) -> int:
        return sum(mark.state in ("pendiente", "revisar") for mark in self.marks)

    @property
    def held_back(self) -> int:
        return sum(report_folder(mark) == HELD_BACK for mark in self.marks)

    @property
    def missing(self) -> int:
        return sum(mark.state in ("sin_entrega", "ilegible") for mark in self.marks)


def write_unit(
    results: UnitResults,
    settings: Settings,
    folder: Path,
    course: CourseLinks,
    earlier: EarlierMistakes,
) -> UnitExport:
    """Rewrite `folder`'s tables, reports, class page and, for Moodle, its feedback zip."""
    marks = mark_unit(results, settings)
    table = _table(results, marks)
    files = [
        # First the files that Excel may hold open, so that a refusal comes before the long work.
        save(
            folder / "notas.xlsx", workbook({"Notas": table, "Ejercicios": _key(results, settings)})
        ),
        save(folder / "notas.csv", csv_table(table)),
        save(folder / "clase.html", class_page(results, marks, settings, course)),
    ]

    own = reports(results, marks, earlier)
    pages: dict[str, dict[str, bytes]] = {REPORTS: {}, HELD_BACK: {}}
    for mark in marks:
        if report := own.get(mark.student.id):
            page = report_page(report, settings, course)
            pages[report_folder(mark)][mark.student.id] = encode(page)
    save_pages(folder / HELD_BACK, pages[HELD_BACK])
    save_pages(folder / REPORTS, pages[REPORTS])
    if pages[REPORTS]:
        files.append(folder / REPORTS)

    zip_path = folder / "moodle-informes.zip"
    archive, left_out = feedback_zip(results.unit, marks, pages[REPORTS])
    if archive:
        files.append(save(zip_path, archive))
    else:
        remove(zip_path)
    return UnitExport(results, marks, tuple(files), tuple(left_out))


def _table(results: UnitResults, marks: tuple[Mark, ...]) -> list[Row]:
    names = [item.name for item in results.items]
    totals = ["total", "maximo", "nota", "observaciones", "grupo"]
    rows: list[Row] = [["estudiante", "nombre", "estado", *names, *totals]]
    for mark in marks:
        who, scores = mark.student, map(mark.score, results.items)
        outcome = mark.total, mark.maximum, mark.grade, mark.observations
        rows.append([who.id, who.name, mark.state, *scores, *outcome, who.group])
    return rows


def _key(results: UnitResults, settings: Settings) -> list[Row]:
    counted = counted_items(results, settings)
    rows: list[Row] = [["columna", "título", "puntos", "corrección", "cuenta para la nota"]]
    for item in results.items:
        kind = "a mano" if item.written else "automática"
        rows.append([item.name, item.title, item.points, kind, "sí" if item in counted else "no"])
    return rows
