"""The tables of `notas-finales.csv` and `notas-finales.xlsx`."""

import statistics
from collections import Counter

from autograder.base.accents import unaccented
from autograder.base.spreadsheets import Row, Value
from autograder.export import term_wording
from autograder.export.term_wording import NP
from autograder.model.acta import acta_labels
from autograder.model.parts import Part, Standing
from autograder.model.setting_values import is_unit
from autograder.model.term import BlockMark, FinalMark, Result, Term

_NO_FINAL_MARK = "Sin nota final"


def sheets(term: Term) -> dict[str, list[Row]]:
    return {
        "Notas finales": final_marks(term),
        "Acta": _acta(term),
        "Resumen": _summary(term),
        "Cálculo": _working(term),
        "Pesos": _weights(term),
    }


def final_marks(term: Term) -> list[Row]:
    """A row for each student, with each block's parts, resit and mark."""
    has_blocks = bool(term.settings.blocks)
    header = ["estudiante", "nombre", "correo", "numero_id"]
    for planned in term.plan:
        header += planned.weights
        if planned.block.resit:
            shared = sum(other.block.resit == planned.block.resit for other in term.plan) > 1
            resit = planned.block.resit
            header.append(f"{resit} ({planned.block.name})" if shared else resit)
        if has_blocks:
            header.append(f"bloque_{planned.block.name}")
    table: list[Row] = [[*header, "nota_final", "observaciones", "grupo"]]
    for final in term.finals:
        who = final.student
        row: list[Value] = [who.id, who.name, who.email, who.id_number]
        for mark in final.blocks:
            row += map(_part_cell, mark.parts)
            if mark.resit:
                row.append(_part_cell(mark.resit))
            if has_blocks:
                row.append(_mark_cell(mark))
        table.append([*row, _mark_cell(final), term_wording.observations(final), who.group])
    return table


def _part_cell(part: Part) -> Value:
    return NP if part.standing is Standing.ABSENT and not is_unit(part.name) else part.grade


def _mark_cell(mark: BlockMark | FinalMark) -> Value:
    return NP if mark.result is Result.ABSENT else mark.grade


def _acta(term: Term) -> list[Row]:
    table: list[Row] = [["numero_id", "nombre", "correo", "grupo", "nota_acta", "calificación"]]
    for final in sorted(term.finals, key=lambda f: unaccented(f.student.name or f.student.id)):
        who, entry = final.student, final.acta
        grade = entry.grade if entry else _mark_cell(final)
        label = None if final.result is Result.INCOMPLETE else _label(final, term)
        table.append([who.id_number, who.name or who.id, who.email, who.group, grade, label])
    return table


def _label(final: FinalMark, term: Term) -> str:
    if final.acta:
        return final.acta.label
    return term.settings.acta.absent_label if final.result is Result.ABSENT else _NO_FINAL_MARK


def _summary(term: Term) -> list[Row]:
    everybody, marked = len(term.finals), term.count(Result.MARKED)
    labels = Counter(final.acta.label for final in term.finals if final.acta)
    short = sum(any(b.is_under_minimum for b in f.blocks) for f in term.finals if f.acta)
    counts = [
        ("Estudiantes", everybody),
        ("Aprueban", term.passed),
        ("No aprueban", marked - term.passed),
        (term.settings.acta.absent_label, term.count(Result.ABSENT)),
        (_NO_FINAL_MARK, term.count(Result.INCOMPLETE)),
        *((f"Con «{label}»", labels[label]) for _, label in acta_labels(term.settings)),
        ("Sin el mínimo de algún bloque", short),
    ]
    table: list[Row] = [["dato", "valor", "% de la clase"]]
    table += [[title, n, round(100 * n / everybody, 1) if everybody else 0] for title, n in counts]
    if grades := [final.grade for final in term.finals if final.grade is not None]:
        table.append(["Nota final media", round(statistics.fmean(grades), 2), None])
    table.append(["Se aprueba con", term.settings.pass_mark, None])
    return table


def _working(term: Term) -> list[Row]:
    """How each mark is made, with its arithmetic written out."""
    blocks = term.settings.blocks
    table: list[Row] = [["estudiante", "nota_final", *(block.name for block in blocks), "cálculo"]]
    for final in term.finals:
        if final.result is Result.MARKED:
            working = term_wording.final_working(final)
        else:
            working = term_wording.observations(final)
        by_block = [
            term_wording.block_working(mark) if mark.result is Result.MARKED else _mark_cell(mark)
            for mark in final.blocks
        ]
        table.append([final.student.id, _mark_cell(final), *by_block[: len(blocks)], working])
    return table


def _weights(term: Term) -> list[Row]:
    if not term.settings.blocks:
        return [["unidad", "peso"], *term.plan[0].weights.items()]
    table: list[Row] = [
        ["bloque", "peso del bloque", "mínimo", "tope", "recuperación", "parte", "peso de la parte"]
    ]
    for planned in term.plan:
        block = planned.block
        rules = block.name, block.weight, block.minimum, block.cap, block.resit
        table += [[*rules, name, weight] for name, weight in planned.weights.items()]
    return table
