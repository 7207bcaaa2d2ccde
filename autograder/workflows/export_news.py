"""What an export tells the instructor, in Spanish, for the terminal and the panel alike."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import get_args

from autograder.campus.canvas.grade_upload import assignment_setting
from autograder.campus.upload import Campus, Incident, Upload
from autograder.export.term import TermExport
from autograder.export.unit import UnitExport
from autograder.model.final_marks import State, spanish_number
from autograder.model.parts import Standing
from autograder.model.setting_values import FILE_NAME
from autograder.model.students import Student
from autograder.model.term import FinalMark, Result
from autograder.workflows.exporting import Exported
from autograder.workflows.term import PeopleUnknown

News = Iterator[str | Path]  # sentences, and the files that have been written

_MOST_STRAYS = 10
_INCIDENTS = {
    Incident.NO_LINE: "entregaron, pero no se les encontró una fila inequívoca",
    Incident.PENDING_KEPT: "la nota está pendiente y se conserva la del campus",
    Incident.EXEMPT: "no se sube nota, por su exención, a",
    Incident.EXCUSED_ON_CAMPUS: "se respeta la exención (EX) de",
    Incident.LOCKED: "Moodle no deja cambiar la nota de",
    Incident.CHANGED_ON_CAMPUS: (
        "se conserva la nota cambiada en Moodle, aunque la nota final usa la del aula (para subir "
        "esta, borra allí la otra y descarga la hoja de nuevo), de"
    ),
    Incident.COMMENT_FLATTENED: "queda como texto sin formato el comentario que ya tenían",
}


def export_news(exported: Exported) -> News:
    yield from map(str, exported.skipped)
    for unit in exported.units:
        yield from _unit_news(unit, in_detail=exported.term is None)
    if earlier := [u.results.unit for u in exported.units if u.results.from_earlier_grader]:
        yield (
            f"Las notas automáticas de {', '.join(earlier)} son de un corrector anterior, que leía "
            "peor algunos cuadernos: repite «curso calificar». Lo puesto a mano se conserva."
        )
    for upload in exported.uploads:
        yield from upload_news(upload)
    if exported.needing_a_sheet:
        yield str(PeopleUnknown(exported.needing_a_sheet))
    if exported.term:
        yield from _term_news(exported.term)
    if exported.following:
        yield f"Quién necesita atención, y qué errores persisten: {exported.following}"


def upload_news(upload: Upload) -> News:
    yield (
        f"{upload.campus} · notas escritas: {upload.filled}; vacías por estar pendientes: "
        f"{upload.pending}; vacías por no haber nada que calificar: {upload.missing}"
    )
    yield upload.target
    for unit in upload.new_assignments:
        yield (
            f"Canvas propondrá crear la tarea «{unit}». Si ya existe con otro nombre, escribe en "
            f"{FILE_NAME} «{assignment_setting(unit)}» y repite la orden."
        )
    for unit, replacements in groupby(upload.replacements, key=lambda change: change.unit):
        changes = (
            f"{_named([r.student])}, de {spanish_number(r.before)} a {spanish_number(r.after)}"
            for r in replacements
        )
        yield f"En {unit}, cambia la nota que había en el campus: {'; '.join(changes)}."
    for (unit, incident), students in upload.incidents.items():
        yield f"En {unit}, {_INCIDENTS[incident]}: {_named(students)}."
    if upload.has_comments:
        yield (
            "La hoja lleva comentarios, y sustituirán a los escritos en Moodle: estos perderán su "
            "formato, sus imágenes y su audio."
        )
    if upload.campus is Campus.MOODLE:
        yield "En Moodle, sube primero esta hoja y después el zip de informes."
        yield (
            "Moodle omite las notas que hayan cambiado allí desde que descargaste la hoja: para "
            "subir otra vez, descárgala de nuevo. Si aun así omite alguna, repite la subida con la "
            "casilla «Permitir la actualización de los registros…»."
        )


def _unit_news(unit: UnitExport, in_detail: bool) -> News:
    if in_detail:
        yield from (f"{m.student.id} · {m.result.change}" for m in unit.marks if m.result.change)
    states = Counter(mark.state for mark in unit.marks)
    counts = (f"{state}: {states[state]}" for state in get_args(State) if states[state])
    yield f"{unit.results.unit} · {', '.join(counts)}"
    if strays := unit.results.strays:
        listed = [*strays[:_MOST_STRAYS], "…"] if len(strays) > _MOST_STRAYS else strays
        yield f"Archivos que no son de nadie ({len(strays)}): {', '.join(listed)}"
    if in_detail:
        yield from unit.files
    if unit.pending or unit.missing:
        yield f"Notas pendientes: {unit.pending}. Sin nada que calificar: {unit.missing}."
    if in_detail and unit.pending:
        yield "Puntúa lo pendiente con «curso revisar» y prepara la subida con «curso exportar»."
    if in_detail and unit.held_back:
        yield f"Informes retenidos hasta que des su entrega por revisada: {unit.held_back}."
    if unit.group_reports_differ:
        names = "; ".join(mark.student.id for mark in unit.group_reports_differ)
        yield (
            "Moodle da el mismo informe a todo un grupo. Los de sus miembros difieren, así que "
            f"no van en el zip los de: {names}."
        )


def _term_news(written: TermExport) -> News:
    term = written.term
    incomplete, absent = term.count(Result.INCOMPLETE), term.count(Result.ABSENT)
    yield (
        f"Tabla del curso · estudiantes: {len(term.finals)}, aprueban: {term.passed}, "
        f"NP: {absent}, sin nota final: {incomplete}"
    )
    yield from written.files
    if incomplete:
        yield "La columna «observaciones» dice qué le falta a quien no tiene nota final."
    if any(_waits_on_a_missed_unit(final) for final in term.finals):
        yield (
            "Para que una unidad sin entregar cuente como la nota mínima, escribe en "
            f"{FILE_NAME} «sin_entrega_es_nota_minima = true»."
        )
    if term.awaited:
        yield f"Aún no hay notas de: {', '.join(term.awaited)}."
    if term.unused:
        yield (
            f"No cuentan en la nota final, porque ningún bloque de {FILE_NAME} las incluye: "
            f"{', '.join(term.unused)}."
        )
    for name, strangers in term.strangers.items():
        yield f"En las notas de «{name}» había filas que no son de nadie: {'; '.join(strangers)}."
    if written.not_for_moodle:
        yield f"Faltan en moodle-libro.csv, por no constar su correo: {written.not_for_moodle}."


def _waits_on_a_missed_unit(final: FinalMark) -> bool:
    parts = (part for block in final.blocks for part in block.parts if part.counts)
    missed = any(part.standing is Standing.ABSENT and part.grade is None for part in parts)
    return missed and final.result is Result.INCOMPLETE


def _named(students: Iterable[Student]) -> str:
    return "; ".join(
        student.id if student.name in ("", student.id) else f"{student.name} ({student.id})"
        for student in students
    )
