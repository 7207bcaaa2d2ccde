"""Writing the results and saying where they are. What is in resultados/ is current, or gone."""

import hashlib
from dataclasses import replace
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.results_reader import Unfinished, unit_results
from autograder.base.errors import CourseError
from autograder.cli import terminal
from autograder.export.canvas import fill_canvas
from autograder.export.coincidences import coincidences_page
from autograder.export.moodle import fill_moodle
from autograder.export.output import save
from autograder.export.term import export_term
from autograder.export.unit import ExportSummary, export_unit
from autograder.intake.worksheet import take_dates
from autograder.model.course import INSTALLED_ROOT, Course, resolve_unit
from autograder.model.roster import Roster
from autograder.model.settings import Settings, load_settings
from autograder.model.unit_results import UnitResults
from autograder.model.versions import hear_of


def export(aula: Aula, typed: str, moodle: Path | None = None, canvas: Path | None = None) -> None:
    """One unit or, with none, all of them and the term's table. The caller holds the lock."""
    units, known = aula.units(), _known_units(aula)
    if typed:
        units = [unit for unit in units if unit == resolve_unit(typed, known)]
    if not units:
        raise CourseError(f"En «{aula.root}» no se ha calificado {typed or 'ninguna unidad'}.")
    if moodle and len(units) > 1:
        raise CourseError("Una hoja de Moodle es de una sola tarea: indica de qué unidad.")
    settings, roster = load_settings(aula.root, known), Roster.load(aula.root)
    if moodle:
        _learn_from(moodle, aula, units[0], roster)
    _refresh(aula, [unit for unit in aula.units() if unit not in units], settings, roster)
    results = [unit_results(aula, unit, roster) for unit in units]
    for unit in results:
        terminal.show_unit(
            unit.unit, _write(aula, unit, settings, roster), unit.strays, table=bool(typed)
        )
    if earlier := [unit.unit for unit in results if unit.from_earlier_grader]:
        terminal.say(
            f"Las notas automáticas de {', '.join(earlier)} son de un corrector anterior, que leía "
            "peor algunos cuadernos: repite «curso calificar». Lo puesto a mano se conserva."
        )
    if not typed and not moodle:  # or a mistyped number would count as everybody's absence
        results = [unit for unit in results if not unit.misfiled]
    if moodle:
        filled = fill_moodle(results[0], settings, moodle, aula.results(units[0]))
        terminal.show_upload("Moodle", filled)
    if canvas:
        folder = aula.results(units[0] if typed else "")
        terminal.show_upload("Canvas", fill_canvas(results, settings, canvas, folder))
    if split := roster.units_needing_a_sheet():
        request = (
            "Moodle numera a la clase de nuevo en cada tarea, y para la tabla final falta saber "
            f"quién es quién: repite «curso calificar» en {', '.join(split)} con --lista y la hoja "
            "de calificaciones de cada tarea."
        )
        if not typed:
            raise CourseError(request)
        terminal.say(request)
    elif not typed:
        terminal.show_term(export_term(results, roster.people(), settings, aula.results()))


def refresh(aula: Aula) -> None:
    """Rewrite the results of each unit whose marks have changed."""
    with aula.locked("resultados"):
        settings = load_settings(aula.root, _known_units(aula))
        _refresh(aula, aula.units(), settings, Roster.load(aula.root))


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


def _refresh(aula: Aula, units: list[str], settings: Settings, roster: Roster) -> None:
    for unit in units:
        try:
            with aula.book(unit) as book:
                digest = book.digest()
            if _stamp(unit, digest, settings, roster) != _exported(aula, unit):
                _write(aula, unit_results(aula, unit, roster), settings, roster)
        except CourseError as problem:  # one unit's trouble does not hold up the others
            aula.discard_results(unit)
            terminal.say(str(problem) if isinstance(problem, Unfinished) else f"{unit}: {problem}")


def _write(aula: Aula, results: UnitResults, settings: Settings, roster: Roster) -> ExportSummary:
    stamp = _stamp(results.unit, results.digest, settings, roster)
    if stamp != _exported(aula, results.unit):
        aula.discard_uploads(results.unit)
    summary = export_unit(results, settings, aula.results(results.unit))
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
