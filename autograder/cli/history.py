"""Printing a student's history."""

from datetime import datetime

from autograder.cli.terminal import say
from autograder.export import term_wording
from autograder.model.final_marks import spanish_number
from autograder.model.following import Week
from autograder.model.hand_mark import Answer, HandMark
from autograder.model.record import points
from autograder.model.term import BlockMark, FinalMark, Result
from autograder.model.unit_results import Item
from autograder.workflows.history import TermHistory, UnitHistory

_WITHDRAWN = "Está de baja: no sale en las tablas ni en las subidas."


def show_unit_history(history: UnitHistory) -> None:
    mark, record, template = history.mark, history.record, history.template
    grade = "" if mark.grade is None else f", nota {spanish_number(mark.grade)}"
    say(f"{mark.student.name or mark.student.id} · {template.unit} · {mark.state}{grade}")
    if mark.withdrawn:
        say(_WITHDRAWN)
    if mark.observations:
        say(mark.observations)
    if not record.versions:
        return

    _heading("Entregas, de la más antigua a la más reciente")
    for version in record.versions:
        facts = f"recibida el {_moment(version.arrived)} en «{version.source}»"
        if version.sent_at:
            facts += f", enviada al campus el {_moment(version.sent_at)}"
        counts = " (cuenta)" if version.digest == record.counting else ""
        say(f"  {version.digest[:6]}{counts}: {facts}. {version.cause}".rstrip())
        if version.digest in history.folders:
            say(f"      {history.folders[version.digest]}")

    _heading("Notas")
    for item in template.items:
        _show_answer(item, record.answer(item, template))

    _heading("Cambios")
    for when, event, _ in record.log:
        say(f"  {_moment(when)}  {event}")


def show_term_history(history: TermHistory) -> None:
    term, student = history.term, history.term.student
    say(" · ".join(filter(None, (student.name or student.id, student.email, student.group))))
    if history.withdrawn:
        say(_WITHDRAWN)
    say(_final_mark(term.final))
    for reason in term_wording.attention_reasons(term):
        say(reason)

    _heading("Unidades")
    for week in term.weeks:
        say(f"  {week.unit}: {_week(week)}")
        for failure in week.mistakes.values():
            say(f"      error: {failure.mistake}")
    if history.has_blocks:
        _heading("Bloques")
        for block in term.final.blocks:
            _show_block(block)
    if history.changes:
        _heading("Notas importadas")
    for change in history.changes:
        before, after = map(term_wording.imported_mark_text, (change.before, change.after))
        event = f"pasa de {before} a {after}" if change.before else after
        source = f", en «{change.source}»" if change.source else ""
        say(f"  {_moment(change.when)}  {change.name}: {event}{source}.")


def _final_mark(final: FinalMark) -> str:
    if final.acta:
        acta = f"{spanish_number(final.acta.grade)}, {final.acta.label}"
        return f"Nota final: {term_wording.final_working(final)}. En el acta, {acta}."
    if final.result is Result.ABSENT:
        return f"Nota final: {term_wording.NP}."
    return f"Sin nota final. {term_wording.observations(final)}"


def _week(week: Week) -> str:
    if week.mark is None:
        return "exención" if week.exempt else "sin entrega"
    mark, facts = week.mark, [str(week.mark.state)]
    if mark.total is not None:
        facts.append(f"{spanish_number(mark.total)} de {points(mark.maximum)}")
    if mark.grade is not None:
        facts.append(f"nota {spanish_number(mark.grade)}")
    if week.exempt:
        facts.append("con exención")
    return f"{', '.join(facts)}. {mark.lateness_note}".rstrip()


def _show_block(mark: BlockMark) -> None:
    words = {Result.ABSENT: term_wording.NP, Result.EXEMPT: "exención"}
    outcome = words.get(mark.result, "aún sin nota")
    if mark.result is Result.MARKED:
        outcome = term_wording.block_working(mark)
    say(f"  {mark.block.name} (peso {spanish_number(mark.block.weight)}): {outcome}")
    if mark.block.parts and mark.result is not Result.ABSENT:
        for part in mark.parts:
            grade = None if part.grade is None else spanish_number(part.grade)
            facts = filter(None, (grade, term_wording.part_remark(part)))
            say(f"      {part.name}: {', '.join(facts)}")


def _show_answer(item: Item, answer: Answer) -> None:
    line = f"  {item.name}: {points(answer.score)} de {spanish_number(item.points)}"
    if answer.mark.points is not None:
        automatic = "" if item.written else f"; el corrector da {points(answer.automatic)}"
        line += f" ({answer.mark.by or 'a mano'}{automatic})"
    say(line + _comment(answer.mark))
    for _, earlier in answer.earlier:
        extra = f" y {spanish_number(earlier.extra)} extra" if earlier.extra else ""
        say(f"      con otra respuesta: {points(earlier.points)}{extra}{_comment(earlier)}")


def _comment(mark: HandMark) -> str:
    return f" «{mark.comment}»" if mark.comment else ""


def _heading(title: str) -> None:
    say()
    say(title)


def _moment(iso: str) -> str:
    return f"{datetime.fromisoformat(iso):%Y-%m-%d %H:%M}"
