"""What a course for Moodle holds and how to restore it, for the terminal and the panel alike."""

from collections.abc import Iterator
from datetime import UTC, datetime

from autograder.campus.moodle.activities import Week
from autograder.workflows.moodle_course import WrittenCourse

RESTORE_STEPS = (
    "En tu curso de Moodle: Más → Reutilización de curso → Restaurar, y sube el archivo.",
    "Elige «Fusionar la copia de seguridad con este curso»: la otra opción borra lo que haya.",
    "Restaura cada semana una sola vez, o saldrá repetida.",
    "Si tu libro de calificaciones ya tiene categorías, elige en sus ajustes «Mostrar totales "
    "excluyendo ítems ocultos», o tu clase dejará de verlos.",
)


def course_news(written: WrittenCourse) -> Iterator[str]:
    weeks = written.weeks
    yield from map(_week_news, weeks)
    if any(week.download.hidden for week in weeks):
        yield (
            "Una semana sin plazo llega oculta, y la muestras tú en Moodle. Para que se abra sola, "
            f"pon su plazo en «{written.settings_file}» y repite la orden antes de restaurar."
        )
    if any(week.quiz for week in weeks):
        yield "Los cuestionarios llegan ocultos: muestra los que quieras usar."
    if any(week.quiz and not week.quiz.closes for week in weeks):
        yield "Un cuestionario no enseña notas ni soluciones hasta que tenga fecha de cierre."
    of_units = {week.unit: written.settings.of_unit(week.unit) for week in weeks}
    if units := [unit for unit, own in of_units.items() if own.group_deadlines or own.extensions]:
        yield (
            f"Las prórrogas y los plazos por grupo de {', '.join(units)} no pasan a Moodle, que "
            "solo muestra el plazo general. Sí cuentan al calificar."
        )


def _week_news(week: Week) -> str:
    parts = ["cuadernos"]
    if week.assignment:
        due = week.assignment.due
        parts.append(f"tarea hasta el {due:%d/%m/%Y a las %H:%M}" if due else "tarea sin plazo")
    if week.quiz:
        parts.append("cuestionario")
    opens = week.download.opens
    if week.download.hidden:
        when = "Oculta"
    elif opens and opens > datetime.now(UTC):
        when = f"Se abre el {opens:%d/%m/%Y}"
    else:
        when = "Abierta"
    return f"{week.unit}: {', '.join(parts)}. {when}."
