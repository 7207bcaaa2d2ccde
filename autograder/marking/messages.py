"""The outcomes of marking, dealing and importing, in Spanish, for a terminal or a page."""

import re

from autograder.aula.editing import Refusal
from autograder.marking.dealing import Deal
from autograder.marking.importing import Imported, LeftOut
from autograder.model.final_marks import spanish_number

_REFUSALS = {
    Refusal.NEW_HAND_IN: "ha llegado otra entrega",
    Refusal.ANSWER_CHANGED: "la respuesta ha cambiado",
    Refusal.ALREADY_MARKED: "ya tiene otra corrección",
    Refusal.RUBRIC_CHANGED: "la rúbrica ha cambiado",
    Refusal.COMMENT_CHANGED: "alguien ha cambiado ese comentario",
    Refusal.UNKNOWN_COMMENT: "usa un comentario que no se ha guardado",
    Refusal.UNKNOWN_QUESTION: "esa pregunta ya no está en la unidad",
    Refusal.UNKNOWN_TICKET: "el aula no recuerda haber repartido esa respuesta; repite el reparto",
    Refusal.TOO_MANY_POINTS: "la pregunta vale menos puntos",
    Refusal.NOT_ALLOWED: "ese comentario es de otra persona",
    Refusal.INVALID: "el cambio no es válido",
}
_BLANKS_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def refusal_text(reason: Refusal, marked_by: str = "") -> str:
    """Why a change was not stored, to follow a colon."""
    return f"{_REFUSALS[reason]}, de {marked_by}" if marked_by else _REFUSALS[reason]


def deal_lines(deal: Deal) -> list[str]:
    has_pages = any(handout.page for handout in deal.handouts)
    if not has_pages and not deal.kept_back:
        return [f"En {deal.unit} no queda ninguna respuesta por puntuar."]
    lines = []
    for handout in deal.handouts:
        groups = f" (grupos: {', '.join(handout.groups)})" if handout.groups else ""
        where = f" → {handout.page}" if handout.page else ""
        lines.append(f"{handout.marker}: {handout.answers} por puntuar{groups}{where}")
    if deal.kept_back:
        lines.append(
            f"Quedan para ti, en la página de revisión: {deal.kept_back}. Vienen con archivos "
            "en los que no se pueden tapar los nombres."
        )
    if deal.reassigned:
        lines.append(
            f"Cambian de manos respecto al reparto anterior: {deal.reassigned}. "
            "Reenvía todas las páginas."
        )
    if has_pages:
        lines.append(
            "Envía a cada persona su página, que lleva la respuesta modelo. "
            "Te devolverá un archivo .json con sus notas."
        )
    return lines


def import_lines(done: Imported) -> list[str]:
    """The counts, and then a line for each change that was left out."""
    counts = (
        f"{done.marker}, {done.unit}: nuevas, {done.new}; ya estaban, {done.known}; "
        f"sin importar, {len(done.left_out)}."
    )
    return [counts, *(f"  - {_left_out_text(change)}" for change in done.left_out)]


def pending_text(done: Imported) -> str:
    return f"Quedan por puntuar en {done.unit}: {done.pending}."


def _left_out_text(change: LeftOut) -> str:
    where = f"{change.student}, {change.item}" if change.student else change.item
    said = ["sin puntuar" if change.points is None else spanish_number(change.points)]
    if change.comment:
        said.append(f"«{change.comment}»")
    reason = refusal_text(change.reason, change.marked_by)
    return _BLANKS_AND_CONTROLS.sub(" ", f"{where}: {reason}. En el archivo: {', '.join(said)}.")
