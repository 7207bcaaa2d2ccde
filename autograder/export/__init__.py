"""Everything that leaves the aula: tables of marks, pages, and files to upload to a campus."""

from autograder.export.summary import ExportSummary
from autograder.export.unit import export_unit

__all__ = ["ExportSummary", "export_unit"]
