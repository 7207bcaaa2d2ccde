"""Writing the results. What is in resultados/ is current, or gone."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.results_reader import Unfinished
from autograder.base.errors import CourseError
from autograder.base.output import remove, save
from autograder.base.progress import Progress, unreported
from autograder.campus.canvas.grade_upload import fill_canvas
from autograder.campus.moodle.grade_upload import fill_moodle
from autograder.campus.moodle.known_marks import KnownMarks
from autograder.campus.upload import Upload
from autograder.export.coincidences import coincidences_page
from autograder.export.following_page import following_page
from autograder.export.links import CourseLinks
from autograder.export.term import TermExport, write_term
from autograder.export.unit import UnitExport, write_unit
from autograder.intake.worksheet import take_dates
from autograder.model.course import resolve_unit
from autograder.model.following import EarlierMistakes, earlier_mistakes, follow
from autograder.model.roster import Roster
from autograder.model.scheme import Acta
from autograder.model.setting_values import is_unit
from autograder.model.unit_results import UnitResults
from autograder.model.versions import hear_of
from autograder.workflows.term import PeopleUnknown, TermReader

FOLLOWING_PAGE = "seguimiento.html"
_WRITING = "Escribiendo los resultados"
_STAMPS = "exported"  # the gradebook's document with what a unit's files were written from
_TERM_STAMP = ".sello"  # the same for the term's files, beside them


@dataclass(frozen=True)
class CampusSheets:
    """Files downloaded from a campus, to be filled with the marks."""

    moodle: Path | None = None
    canvas: Path | None = None
    confirmed: bool = False  # the instructor vouches that Moodle's sheet is this unit's
    with_comments: bool = False  # in Moodle's sheet, besides the reports


@dataclass(frozen=True)
class Skipped:
    """Results that could not be rewritten, and have been removed."""

    name: str  # a unit's, or a file's
    problem: CourseError

    def __str__(self) -> str:
        names_the_unit = isinstance(self.problem, Unfinished)
        return str(self.problem) if names_the_unit else f"{self.name}: {self.problem}"


@dataclass
class Exported:
    units: list[UnitExport] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    needing_a_sheet: list[str] = field(default_factory=list)  # units: who is who is not known
    following: Path | None = None
    term: TermExport | None = None  # only if no unit was named


_NO_SHEETS = CampusSheets()


def export(
    aula: Aula, typed: str = "", sheets: CampusSheets = _NO_SHEETS, progress: Progress = unreported
) -> Exported:
    """Write the results of the unit typed or, with none, of all of them and the final marks."""
    with aula.locked("resultados"):
        if not typed:
            return _export_all(aula, sheets, progress)
        unit = resolve_unit(typed, TermReader(aula).known_units)
        if unit not in aula.units():
            raise CourseError(f"En «{aula.root}» no se ha calificado {typed}.")
        return export_unit(aula, unit, sheets, progress)


def export_unit(
    aula: Aula, unit: str, sheets: CampusSheets = _NO_SHEETS, progress: Progress = unreported
) -> Exported:
    """Write one unit's results, and bring the others' up to date. The caller holds the lock."""
    if sheets.moodle:
        _learn_from(sheets.moodle, aula, unit, sheets.confirmed)
    progress(_WRITING, 0, 1)
    writer = _Writer(aula)
    writer.write_outdated(other for other in writer.reader.units if other != unit)
    writer.write_unit(unit)
    writer.write_following()
    writer.fill(sheets, [writer.reader.results.full(unit)], aula.results(unit))
    progress(_WRITING, 1, 1)
    return writer.done


def export_final_marks(aula: Aula) -> Exported:
    """Write the final marks, and of the units only those that have changed."""
    with aula.locked("resultados"):
        writer = _Writer(aula)
        writer.write_outdated(writer.reader.units)
        writer.write_following()
        writer.write_final_marks()
        return writer.done


def refresh(aula: Aula) -> list[Skipped]:
    """Rewrite the results of each unit whose marks have changed."""
    with aula.locked("resultados"):
        writer = _Writer(aula)
        writer.write_outdated(writer.reader.units)
        writer.write_following()
        return writer.done.skipped


def _export_all(aula: Aula, sheets: CampusSheets, progress: Progress) -> Exported:
    if sheets.moodle:
        if len(aula.units()) != 1:
            raise CourseError("Una hoja de Moodle es de una sola tarea: indica de qué unidad.")
        _learn_from(sheets.moodle, aula, aula.units()[0], sheets.confirmed)
    writer = _Writer(aula)
    units = writer.reader.units
    if not units and not writer.reader.imported.marks:
        raise CourseError(
            f"En «{aula.root}» no se ha calificado nada: usa antes «curso calificar»."
        )
    steps = len(units) + 1  # the last is the term's own files
    progress(_WRITING, 0, steps)
    results = [writer.reader.results.full(unit) for unit in units]
    for done, unit in enumerate(units, start=1):
        writer.write_unit(unit)
        progress(_WRITING, done, steps)
    writer.write_following()
    writer.fill(sheets, [r for r in results if sheets.moodle or not r.misfiled], aula.results())
    writer.write_final_marks()
    progress(_WRITING, steps, steps)
    return writer.done


def _learn_from(sheet: Path, aula: Aula, unit: str, confirmed: bool) -> None:
    """The sheet to be filled is newer than the one that the class was graded with."""
    roster = Roster.load(aula.root)
    times = take_dates(roster, unit, sheet, confirmed)
    roster.save(aula.root)
    with aula.book(unit) as book:
        for student, record in book.records().items():
            if student in times:
                hear_of(record.versions, times[student].isoformat())
            record.remember_comments(book.template)
            book.save(student, record)


class _Writer:
    """Writes result files, and notes in `done` which. It first removes the term's, if outdated."""

    def __init__(self, aula: Aula) -> None:
        self.aula, self.reader = aula, TermReader(aula)
        self.done = Exported(needing_a_sheet=self.reader.roster.units_needing_a_sheet())
        self._course = CourseLinks(self.reader.course)
        self._discard_outdated_term()

    def write_unit(self, unit: str) -> None:
        self.done.units.append(self._write(unit))

    def write_outdated(self, units: Iterable[str]) -> None:
        for unit in units:
            try:
                if self._stamps(unit) != self._stored_stamps(unit):
                    self._write(unit)
            except CourseError as problem:  # one unit's trouble does not hold up the others
                self.aula.discard_results(unit)
                self.done.skipped.append(Skipped(unit, problem))

    def write_following(self) -> None:
        path = self.aula.results() / FOLLOWING_PAGE
        try:
            following = follow(self.reader.term())
        except CourseError as problem:
            remove(path)
            if not self.done.skipped:  # or it is the same trouble
                self.done.skipped.append(Skipped(FOLLOWING_PAGE, problem))
            return
        page = following_page(following, self._course, self.done.needing_a_sheet)
        self.done.following = save(path, page)

    def write_final_marks(self) -> None:
        if self.done.needing_a_sheet:
            raise PeopleUnknown(self.done.needing_a_sheet)
        self.done.term = write_term(self.reader.term(), self._course, self.aula.results())

    def fill(self, sheets: CampusSheets, units: list[UnitResults], canvas_folder: Path) -> None:
        settings, uploads = self.reader.settings, self.done.uploads
        if sheets.moodle:
            (results,) = units
            uploads.append(self._fill_moodle(results, sheets.moodle, sheets))
        if sheets.canvas:
            uploads.append(fill_canvas(units, settings, sheets.canvas, canvas_folder))

    def _fill_moodle(self, results: UnitResults, sheet: Path, sheets: CampusSheets) -> Upload:
        known_file = self.aula.root / "campus" / results.unit / "notas-conocidas.json"
        known, folder = KnownMarks.load(known_file), self.aula.results(results.unit)
        settings = self.reader.settings
        upload = fill_moodle(
            results, settings, sheet, folder, sheets.confirmed, sheets.with_comments, known
        )
        known.save(known_file)
        return upload

    def _write(self, unit: str) -> UnitExport:
        aula, settings, stamps = self.aula, self.reader.settings, self._stamps(unit)
        if stamps["marks"] != self._stored_stamps(unit).get("marks"):
            aula.discard_uploads(unit)
        results, folder = self.reader.results.full(unit), aula.results(unit)
        written = write_unit(
            results, settings, folder, self._course, self._earlier_mistakes.get(unit, {})
        )
        enrolled = replace(results, rows=tuple(mark.result for mark in written.marks))
        page = save(folder / "coincidencias.html", coincidences_page(enrolled, aula.template(unit)))
        with aula.book(unit) as book:
            book.save_document(_STAMPS, stamps)
        return replace(written, files=(*written.files, page))

    @cached_property
    def _earlier_mistakes(self) -> dict[str, EarlierMistakes]:
        weekly = self.reader.summaries(filter(is_unit, self.reader.units))
        return earlier_mistakes(weekly, self.reader.people)

    def _stamps(self, unit: str) -> dict[str, str]:
        """Digests of what the unit's marks depend on, and of what else its pages say."""
        settings = self.reader.settings
        rules = replace(settings, units={}, blocks=(), acta=Acta(), dropped=0)
        return {
            "marks": _digest(
                self.reader.results.summary(unit).digest, rules, settings.of_unit(unit)
            ),
            "pages": _digest(
                self._course.settings, self._course.published, self._earlier_mistakes.get(unit, {})
            ),
        }

    def _stored_stamps(self, unit: str) -> dict[str, str]:
        if not (self.aula.results(unit) / "notas.csv").exists():
            return {}
        with self.aula.book(unit) as book:
            return book.document(_STAMPS)

    def _discard_outdated_term(self) -> None:
        """For what no unit's stamp covers. A change in a unit's marks discards these files too."""
        reader, path = self.reader, self.aula.results() / _TERM_STAMP
        stamp = _digest(reader.settings, reader.imported.marks, self._course.settings)
        if not path.exists() or path.read_text(encoding="ascii") != stamp:
            self.aula.discard_final_marks()
            save(path, stamp)


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()
