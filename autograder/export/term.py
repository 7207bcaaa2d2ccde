"""The term's result files: the final marks as tables, and each student's summary."""

from dataclasses import dataclass
from pathlib import Path

from autograder.base.output import remove, save, save_pages
from autograder.base.spreadsheets import csv_table, workbook
from autograder.campus.moodle.gradebook_upload import gradebook_table
from autograder.export import term_tables, term_wording
from autograder.export.links import CourseLinks
from autograder.export.pages import render
from autograder.model.term import FinalMark, Result, Term


@dataclass(frozen=True)
class TermExport:
    term: Term
    files: list[Path]
    not_for_moodle: int  # with a final mark, but no e-mail or number for Moodle to know them by


def write_term(term: Term, course: CourseLinks, folder: Path) -> TermExport:
    files = [
        save(folder / "notas-finales.xlsx", workbook(term_tables.sheets(term))),
        save(folder / "notas-finales.csv", csv_table(term_tables.final_marks(term))),
    ]
    marked = [final for final in term.finals if final.result is Result.MARKED]
    gradebook = gradebook_table([(final.student, _grades(final)) for final in marked])
    not_for_moodle = 0
    if gradebook:
        files.append(save(folder / "moodle-libro.csv", csv_table(gradebook)))
        not_for_moodle = len(marked) - len(gradebook[1:])
    else:
        remove(folder / "moodle-libro.csv")
    summaries = {final.student.id: summary_page(final, term, course) for final in term.finals}
    files.append(save_pages(folder / "resumenes", summaries))
    return TermExport(term, files, not_for_moodle)


def summary_page(final: FinalMark, term: Term, course: CourseLinks) -> str:
    """The page that explains one student's final mark to them."""
    settings = term.settings
    return render(
        "summary.html",
        final=final,
        scale=(settings.lowest, settings.highest),
        has_blocks=bool(settings.blocks),
        absent_label=settings.acta.absent_label,
        titles={unit.unit: unit.title for unit in term.units},
        course=course,
        wording=term_wording,
        Result=Result,
    )


def _grades(final: FinalMark) -> dict[str, float | None]:
    parts = {part.name: part.grade for block in final.blocks for part in block.parts}
    return parts | {"nota_final": final.grade}
