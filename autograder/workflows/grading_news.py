"""What grading has to tell the lecturer, in sentences, for a terminal or a page."""

from autograder.model.final_marks import spanish_number
from autograder.model.versions import Version
from autograder.workflows.changed_tests import Fall
from autograder.workflows.grading import Graded
from autograder.workflows.known_copies import KnownCopy


def unused_copy_notice(copy: KnownCopy) -> str:
    notice = f"Se usa el curso original, en un aula nueva. Tu copia está en «{copy.root}»"
    if copy.aula:
        return f"{notice}, y su aula, en «{copy.aula}»: para usarlas, añade --aula «{copy.aula}»."
    return f"{notice}: para usarla, entra en ella o añade --curso «{copy.root}»."


def grading_news(graded: Graded) -> list[str]:
    """About the hand-ins. `fall_news` tells of the marks that changed tests lower."""
    stored = graded.stored
    if not stored.is_done:
        return []
    news = [f"Entregas ejecutadas: {graded.run}. Sin cambios: {graded.unchanged}."]
    if stored.recovered:
        news.append(
            "Se recuperan de los archivos del aula las entregas que faltaban en gradebook.db: "
            f"{', '.join(stored.recovered)}."
        )
    students_by_cause: dict[str, list[str]] = {}
    for student, version in graded.not_counting.items():
        students_by_cause.setdefault(_why_not_counting(version), []).append(student)
    for cause, students in students_by_cause.items():
        news.append(f"No cuenta este archivo, porque {cause}: {', '.join(students)}.")
    if stored.partners:
        news.append(f"Si es de todo su grupo, repite la orden con: {'; '.join(stored.partners)}.")
    for student in stored.taken_from:
        news.append(
            f"Se retira este archivo a {student}, con lo puesto a mano en él. Si también es suyo, "
            "repite la orden con un --estudiante por persona."
        )
    return news


def fall_news(graded: Graded) -> list[str]:
    """The list of falls, between a heading and what to do about it."""
    if not graded.falls:
        return []
    lines = [f"  {_fall(fall)}" for fall in graded.falls]
    if graded.falls_accepted:
        return [f"Notas que bajan con los cambios aceptados: {len(lines)}.", *lines]
    heading = f"Han cambiado las pruebas o el corrector. Notas que bajarían: {len(lines)}."
    kept = "Se conservan las notas anteriores."
    if not graded.stored.is_done:
        heading = f"La unidad tiene otros ejercicios o puntos. Notas que bajarían: {len(lines)}."
        kept = "Se conservan las notas anteriores, y no se califica ninguna entrega nueva."
    return [heading, *lines, f"{kept} Si esta lista es justa, repite con --aceptar-cambios."]


def _why_not_counting(version: Version) -> str:
    if version.other_unit:
        return f"es de la unidad {version.other_unit}"
    if version.unreadable_by:
        return "no se puede leer"
    if version.would_lower:
        return "bajaría la nota y no consta que sea posterior"
    return "hay una entrega posterior"


def _fall(fall: Fall) -> str:
    before, after = (
        _out_of(fall.before, fall.maximum_before),
        _out_of(fall.after, fall.maximum_after),
    )
    items = f" ({', '.join(fall.items)})" if fall.items else ""
    return f"{fall.student}: de {before} a {after}{items}"


def _out_of(points: float | None, maximum: float) -> str:
    return "sin nota" if points is None else f"{spanish_number(points)}/{spanish_number(maximum)}"
