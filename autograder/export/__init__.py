"""Everything that leaves the aula: tables of marks, pages, and files to upload to a campus."""

from autograder.export.canvas import fill_canvas
from autograder.export.moodle import fill_moodle
from autograder.export.summary import ExportSummary, UploadSummary
from autograder.export.term import TermRow, TermSummary, export_term
from autograder.export.unit import export_unit

__all__ = [
    "ExportSummary",
    "TermRow",
    "TermSummary",
    "UploadSummary",
    "export_term",
    "export_unit",
    "fill_canvas",
    "fill_moodle",
]
