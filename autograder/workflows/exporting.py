"""Writing the results. What is in resultados/ is current, or gone."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.results_reader import Unfinished, unit_results
from autograder.base.errors import CourseError
from autograder.base.output import save
from autograder.base.progress import Progress, unreported
from autograder.campus.canvas.grade_upload import fill_canvas
from autograder.campus.moodle.grade_upload import fill_moodle
from autograder.campus.upload import Upload
from autograder.export.coincidences import coincidences_page
from autograder.export.term import TermExport, write_term
from autograder.export.unit import UnitExport, write_unit
from autograder.intake.worksheet import take_dates
from autograder.model.course import INSTALLED_ROOT, Course, resolve_unit
from autograder.model.roster import Roster
from autograder.model.settings import Settings, load_settings
from autograder.model.unit_results import UnitResults
from autograder.model.versions import hear_of


@dataclass(frozen=True)
class CampusSheets:
    """Files downloaded from a campus, to be filled with the marks."""

    moodle: Path | None = None
    canvas: Path | None = None
    confirmed: bool = False  # the instructor vouches that Moodle's sheet is this unit's


@dataclass(frozen=True)
class SkippedUnit:
    """A unit whose results could not be rewritten, and have been removed."""

    unit: str
    problem: CourseError

    def __str__(self) -> str:
        names_the_unit = isinstance(self.problem, Unfinished)
        return str(self.problem) if names_the_unit else f"{self.unit}: {self.problem}"


@dataclass(frozen=True)
class Exported:
    units: list[UnitExport]
    uploads: list[Upload]
    skipped: list[SkippedUnit]
    needing_a_sheet: list[str]  # units in which it is not known who is who
    term: TermExport | None = None  # only if no unit was named


class PeopleUnknown(CourseError):
    """The final marks need to know who is who in some units."""

    def __init__(self, units: list[str]) -> None:
        super().__init__(
            "Moodle numera a la clase de nuevo en cada tarea, y para la tabla final falta saber "
            f"quién es quién: repite «curso calificar» en {', '.join(units)} con --lista y la hoja "
            "de calificaciones de cada tarea."
        )


_NO_SHEETS = CampusSheets()


def export(
    aula: Aula, typed: str = "", sheets: CampusSheets = _NO_SHEETS, progress: Progress = unreported
) -> Exported:
    """Write the results of the unit typed or, with none, of all of them and the final marks."""
    with aula.locked("resultados"):
        if not typed:
            return _export_term(aula, sheets, progress)
        unit = resolve_unit(typed, _known_units(aula))
        if unit not in aula.units():
            raise CourseError(f"En «{aula.root}» no se ha calificado {typed}.")
        return export_unit(aula, unit, sheets)


def export_unit(aula: Aula, unit: str, sheets: CampusSheets = _NO_SHEETS) -> Exported:
    """Write one unit's results, and bring the others' up to date. The caller holds the lock."""
    settings, roster = load_settings(aula.root, _known_units(aula)), Roster.load(aula.root)
    if sheets.moodle:
        _learn_from(sheets.moodle, aula, unit, roster)
    skipped = _refresh(aula, [other for other in aula.units() if other != unit], settings, roster)
    results = unit_results(aula, unit, roster)
    written = _write(aula, results, settings, roster)
    uploads = _fill(sheets, aula, [results], settings, aula.results(unit))
    return Exported([written], uploads, skipped, roster.units_needing_a_sheet())


def refresh(aula: Aula) -> list[SkippedUnit]:
    """Rewrite the results of each unit whose marks have changed."""
    with aula.locked("resultados"):
        settings = load_settings(aula.root, _known_units(aula))
        return _refresh(aula, aula.units(), settings, Roster.load(aula.root))


def _export_term(aula: Aula, sheets: CampusSheets, progress: Progress) -> Exported:
    units = aula.units()
    if sheets.moodle and len(units) != 1:
        raise CourseError("Una hoja de Moodle es de una sola tarea: indica de qué unidad.")
    settings, roster = load_settings(aula.root, _known_units(aula)), Roster.load(aula.root)
    if sheets.moodle:
        _learn_from(sheets.moodle, aula, units[0], roster)
    results = [unit_results(aula, unit, roster) for unit in units]
    written = [_write(aula, unit, settings, roster) for unit in results]
    if not sheets.moodle:  # or a mistyped number would count as everybody's absence
        results = [unit for unit in results if not unit.misfiled]
    uploads = _fill(sheets, aula, results, settings, aula.results())
    if split := roster.units_needing_a_sheet():
        raise PeopleUnknown(split)
    term = write_term(results, roster.people(), settings, aula.results())
    return Exported(written, uploads, [], [], term)


def _fill(
    sheets: CampusSheets, aula: Aula, units: list[UnitResults], settings: Settings, folder: Path
) -> list[Upload]:
    uploads = []
    if sheets.moodle:
        (results,) = units
        own_folder = aula.results(results.unit)
        uploads.append(fill_moodle(results, settings, sheets.moodle, own_folder, sheets.confirmed))
    if sheets.canvas:
        uploads.append(fill_canvas(units, settings, sheets.canvas, folder))
    return uploads


def _learn_from(sheet: Path, aula: Aula, unit: str, roster: Roster) -> None:
    """The sheet to be filled is newer than the one that the class was graded with."""
    times = take_dates(roster, unit, sheet)
    roster.save(aula.root)
    with aula.book(unit) as book:
        for student, record in book.records().items():
            if student in times:
                hear_of(record.versions, times[student].isoformat())
            record.remember_comments(book.template)
            book.save(student, record)


def _known_units(aula: Aula) -> list[str]:
    courses = (aula.course() or Course.here(), Course(INSTALLED_ROOT))
    return sorted({*aula.units(), *(unit for c in filter(None, courses) for unit in c.units())})


def _refresh(aula: Aula, units: list[str], settings: Settings, roster: Roster) -> list[SkippedUnit]:
    skipped = []
    for unit in units:
        try:
            with aula.book(unit) as book:
                digest = book.digest()
            if _stamp(unit, digest, settings, roster) != _exported(aula, unit):
                _write(aula, unit_results(aula, unit, roster), settings, roster)
        except CourseError as problem:  # one unit's trouble does not hold up the others
            aula.discard_results(unit)
            skipped.append(SkippedUnit(unit, problem))
    return skipped


def _write(aula: Aula, results: UnitResults, settings: Settings, roster: Roster) -> UnitExport:
    stamp = _stamp(results.unit, results.digest, settings, roster)
    if stamp != _exported(aula, results.unit):
        aula.discard_uploads(results.unit)
    summary = write_unit(results, settings, aula.results(results.unit))
    page = coincidences_page(results, aula.template(results.unit))
    written = save(aula.results(results.unit) / "coincidencias.html", page)
    with aula.book(results.unit) as book:
        book.save_document("exported", {"stamp": stamp})
    return replace(summary, files=(*summary.files, written))


def _exported(aula: Aula, unit: str) -> str:
    if not (aula.results(unit) / "notas.csv").exists():
        return ""
    with aula.book(unit) as book:
        return book.document("exported").get("stamp", "")


def _stamp(unit: str, digest: str, settings: Settings, roster: Roster) -> str:
    """Changes with whatever this unit's results, or its part in the term's, depend on."""
    students = [
        (vars(student) | {"handins": student.handins.get(unit)})
        for student in roster.students.values()
        if student.listed or unit in student.handins
    ]
    weights = {number: own.weight for number, own in settings.units.items() if own.weight}
    rules = replace(settings, units={}), settings.of_unit(unit), weights
    return hashlib.sha256(ascii((digest, students, rules)).encode()).hexdigest()
