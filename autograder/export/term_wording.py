"""How a final mark is explained, in Spanish, wherever it is shown."""

from collections.abc import Sequence

from autograder.model.final_marks import spanish_number
from autograder.model.following import StudentTerm
from autograder.model.imported import ImportedMark, Reading
from autograder.model.parts import Part, Standing
from autograder.model.setting_values import is_unit
from autograder.model.term import BlockMark, FinalMark, Result

NP = "NP"
_STANDINGS = {
    Standing.MARKED: "",
    Standing.EXEMPT: "exención",
    Standing.PENDING: "pendiente",
    Standing.IN_REVIEW: "revisar",
    Standing.UNREADABLE: "ilegible",
    Standing.NOT_DOWNLOADED: "falta descargar su entrega",
    Standing.SEVERAL_HANDINS: "varias entregas",
    Standing.NOT_IN_FILE: "no figura en las notas importadas",
    Standing.DOUBTFUL_ROW: "su fila de las notas importadas es dudosa",
    Standing.SCALE_CHANGED: "se importó con otra escala",
}


def part_remark(part: Part) -> str:
    """A few words on a part, if it has anything but an ordinary mark."""
    absence = "sin entrega" if is_unit(part.name) else "ausente"
    if part.standing is Standing.ABSENT and part.dropped:
        return f"{absence}, se descarta"
    if part.dropped:
        return "se descarta"
    if part.standing is Standing.ABSENT:
        return absence if part.grade is None else f"{absence}, cuenta como nota mínima"
    if part.standing is Standing.NOT_GRADED_YET:
        return "unidad aún sin calificar" if is_unit(part.name) else "aún sin notas"
    return _STANDINGS[part.standing]


def imported_mark_text(mark: ImportedMark | None) -> str:
    if mark is None:
        return "sin nota"
    if mark.reading is Reading.MARK:
        out_of = f" sobre {_number(mark.out_of)}" if mark.out_of else ""
        return _number(mark.value) + out_of
    return NP if mark.reading is Reading.ABSENT else "una fila dudosa"


def resit_remark(mark: BlockMark) -> str:
    if mark.resit is None or mark.resit.standing is Standing.NOT_GRADED_YET:
        return "aún sin notas"
    if mark.resit.standing in (Standing.ABSENT, Standing.NOT_IN_FILE):
        return "no se presenta"
    if mark.resit.standing is Standing.MARKED and mark.mean is not None:
        return "no mejora la nota" if mark.grade == mark.mean else "sustituye a la nota del bloque"
    return part_remark(mark.resit)


def observations(final: FinalMark) -> str:
    """All that is out of the ordinary in a final mark, and why there is none."""
    remarks = []
    for mark in final.blocks:
        name = mark.block.name
        if mark.result is Result.ABSENT:
            remarks.append(f"Bloque {name}: no presentado.")
            continue
        if not mark.parts and mark.counts:
            remarks.append(f"Bloque {name}: aún no hay ninguna unidad calificada.")
        for part in mark.parts:
            remark = part_remark(part)
            if part.standing is Standing.SEVERAL_HANDINS:
                remark += f" ({', '.join(record.id for record in final.records)})"
            if remark:
                remarks.append(f"{part.name}: {remark}.")
        if mark.resit and mark.sat_the_resit and (remark := resit_remark(mark)):
            remarks.append(f"{mark.resit.name}: {remark}.")
        if mark.is_under_minimum:
            remarks.append(f"Bloque {name}: no llega al mínimo de {_number(mark.block.minimum)}.")
    return " ".join(remarks)


def block_working(mark: BlockMark) -> str:
    """The arithmetic of a block that has its mean, such as «(6 + 8 × 3) / 4 = 7,5»."""
    terms = [(part.grade, part.weight) for part in mark.parts if part.counts]
    working = _mean_working(terms, mark.mean)
    if mark.resit and mark.resit.standing is Standing.MARKED:
        resit = f"{mark.resit.name} ({_number(mark.resit.grade)})"
        working += f"; la mejor entre esa y {resit} es {_number(mark.grade)}"
    return working


def final_working(final: FinalMark) -> str:
    """The arithmetic of a final mark that is known."""
    counted = [mark for mark in final.blocks if mark.counts]
    if len(final.blocks) == 1:
        working = block_working(final.blocks[0])
    else:
        working = _mean_working([(m.grade, m.block.weight) for m in counted], final.mean)
    if short := [mark.block.name for mark in counted if mark.is_under_minimum]:
        working += f"; sin el mínimo en {' ni en '.join(short)}, queda en {_number(final.grade)}"
    return working


def attention_reasons(student: StudentTerm) -> list[str]:
    reasons = []
    missed = ", ".join(student.missed_lately)
    if missed and not student.has_handed_in:
        reasons.append("No ha entregado ninguna unidad.")
    elif len(student.missed_lately) == 1:
        reasons.append(f"No ha entregado la última unidad, {missed}.")
    elif missed:
        reasons.append(f"Ha dejado de entregar: faltan {missed}.")
    if fall := student.fall:
        before, now = round(100 * fall.before), round(100 * fall.now)
        reasons.append(f"Va a menos: del {before} % de los puntos al {now} %.")
    for repetition in student.current_repetitions:
        units = ", ".join(repetition.units)
        reasons.append(f"Repite un error: {repetition.failure.mistake} ({units}).")
    return reasons


def _mean_working(terms: Sequence[tuple[float | None, float]], mean: float | None) -> str:
    if len(terms) == 1:
        return _number(mean)
    weighted = (
        _number(grade) if weight == 1 else f"{_number(grade)} × {_weight(weight)}"
        for grade, weight in terms
    )
    total = sum(weight for _, weight in terms)
    return f"({' + '.join(weighted)}) / {_weight(total)} = {_number(mean)}"


def _number(value: float | None) -> str:
    return "—" if value is None else spanish_number(value)


def _weight(weight: float) -> str:
    return f"{weight:g}".replace(".", ",")
