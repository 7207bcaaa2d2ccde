"""The term's table: each unit's mark and their weighted mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.base.output import save
from autograder.base.spreadsheets import Row, csv_table, workbook
from autograder.model.final_marks import Mark, mark_unit, round_half_up
from autograder.model.settings import Settings, settings_error, unit_number
from autograder.model.students import Student
from autograder.model.unit_results import UnitResults

_ABSENT, _EXEMPT = "sin entrega", "exención"


@dataclass(frozen=True)
class TermExport:
    finals: list[float | None]
    files: list[Path]
    not_for_moodle: int  # people with no e-mail or number for its gradebook to know them by


def write_term(
    units: Sequence[UnitResults],
    people: Sequence[Sequence[Student]],
    settings: Settings,
    folder: Path,
) -> TermExport:
    """Write the term's table. Each entry of `people` holds the records that are one person."""
    marks = {
        results.unit: {mark.student.id: mark for mark in mark_unit(results, settings)}
        for results in units
    }
    weights = _weights(list(marks), settings)
    listed = {student.id for records in people for student in records}
    others = {row.student.id: [row.student] for results in units for row in results.rows}
    everybody = [*people, *(records for id_, records in others.items() if id_ not in listed)]

    who = ["estudiante", "nombre", "correo", "numero_id"]
    table: list[Row] = [[*who, *weights, "nota_final", "observaciones", "grupo"]]
    finals = []
    for records in everybody:
        facts = zip(*((r.id, r.name, r.email, r.id_number) for r in records), strict=True)
        known = [next(filter(None, values), "") for values in facts]
        grades, final, remarks = _outcome(records, marks, weights, settings)
        table.append([*known, *grades, final, remarks, records[0].group])
        finals.append(final)
    key: list[Row] = [["unidad", "peso"], *weights.items()]
    files = [
        save(folder / "notas-finales.xlsx", workbook({"Notas finales": table, "Pesos": key})),
        save(folder / "notas-finales.csv", csv_table(table)),
    ]
    gradebook = _moodle_gradebook(table)
    if len(gradebook) > 1:
        files.append(save(folder / "moodle-libro.csv", csv_table(gradebook)))
    left_out = len(table) - len(gradebook) if len(gradebook) > 1 else 0
    return TermExport(finals, files, left_out)


def _weights(graded: Sequence[str], settings: Settings) -> dict[str, float]:
    """Each graded unit's weight, and that of any unit that has one but is not graded yet."""
    if all(unit.weight is None for unit in settings.units.values()):
        return dict.fromkeys(sorted(graded), 1)
    weights = {}
    for name in graded:
        if (weight := settings.of_unit(name).weight) is None:
            raise settings_error(
                f"hay pesos, pero falta «peso.{name.partition('-')[0]}» (0 si no cuenta)"
            )
        weights[name] = weight
    numbers = {unit_number(name) for name in graded}
    for number, unit in settings.units.items():
        if unit.weight and number not in numbers:
            weights[f"{number:02}"] = unit.weight
    if not any(weights.values()):
        raise settings_error("todos los pesos son 0")
    return dict(sorted(weights.items()))


def _outcome(
    records: Sequence[Student],
    marks: dict[str, dict[str, Mark]],
    weights: dict[str, float],
    settings: Settings,
) -> tuple[list[float | None], float | None, str]:
    """One person's mark in each unit, their final mark and the remarks."""
    grades: dict[str, float | None] = {}
    remarks: dict[str, str] = {}
    for unit in weights:
        grades[unit], remarks[unit] = _grade(records, marks.get(unit), settings)
    counted = [unit for unit, weight in weights.items() if weight and remarks[unit] != _EXEMPT]
    absent = {unit for unit in counted if remarks[unit].startswith(_ABSENT)}
    # A mark that is not yet known could be the worst, so then nothing is dropped.
    if all(grades[unit] is not None or unit in absent for unit in counted):
        worst_first = sorted(
            counted, key=lambda u: (grades[u] is not None, grades[u] or 0, -weights[u])
        )
        for unit in worst_first[: min(settings.dropped, len(counted) - 1)]:
            counted.remove(unit)
            remarks[unit] = "sin entrega, se descarta" if unit in absent else "se descarta"
    # From the rounded marks, so that the row can be checked by hand.
    terms = [grade * weights[unit] for unit in counted if (grade := grades[unit]) is not None]
    complete = counted and len(terms) == len(counted)
    final = round_half_up(sum(terms) / sum(weights[u] for u in counted)) if complete else None
    observations = " ".join(f"{unit}: {remark}." for unit, remark in remarks.items() if remark)
    return list(grades.values()), final, observations


def _grade(
    records: Sequence[Student], marks: dict[str, Mark] | None, settings: Settings
) -> tuple[float | None, str]:
    if marks is None:
        return None, "unidad aún sin calificar"
    own = [marks[record.id] for record in records if record.id in marks]
    if any(mark.exempt for mark in own):
        return None, _EXEMPT
    handed_in = [mark for mark in own if mark.state != "sin_entrega"]
    if not handed_in and any(mark.result.review for mark in own):
        return None, "falta descargar su entrega"
    if not handed_in:
        if settings.absent_is_lowest:
            return settings.lowest, f"{_ABSENT}, cuenta como nota mínima"
        return None, _ABSENT
    if len(handed_in) > 1:
        return None, f"varias entregas ({', '.join(mark.student.id for mark in handed_in)})"
    (mark,) = handed_in
    return (mark.grade, "") if mark.state == "calificada" else (None, mark.state)


def _moodle_gradebook(table: list[Row]) -> list[Row]:
    """For Moodle's gradebook import, which stops at a row that names nobody."""
    header, *rows = table
    column = max(("correo", "numero_id"), key=lambda c: sum(bool(r[header.index(c)]) for r in rows))
    key = header.index(column)
    marks = slice(header.index("numero_id") + 1, header.index("observaciones"))
    return [[row[key], *row[marks]] for row in table if row[key]]
