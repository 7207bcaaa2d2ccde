"""A student's history in Spanish, for the terminal and the panel alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from autograder.export import term_wording
from autograder.model.final_marks import spanish_number
from autograder.model.following import Week
from autograder.model.hand_mark import Answer, HandMark
from autograder.model.imported import Change
from autograder.model.record import points
from autograder.model.term import BlockMark, FinalMark, Result
from autograder.model.unit_results import Item
from autograder.workflows.history import TermHistory, UnitHistory

_WITHDRAWN = "Está de baja: no sale en las tablas ni en las subidas."


@dataclass(frozen=True)
class Section:
    title: str | None  # None for the opening lines
    lines: list[str]


def unit_sections(history: UnitHistory) -> list[Section]:
    mark, record, template = history.mark, history.record, history.template
    grade = "" if mark.grade is None else f", nota {spanish_number(mark.grade)}"
    opening = [f"{mark.student.name or mark.student.id} · {template.unit} · {mark.state}{grade}"]
    if mark.withdrawn:
        opening.append(_WITHDRAWN)
    if mark.observations:
        opening.append(mark.observations)
    if not record.versions:
        return [Section(None, opening)]
    answers = (_answer(item, record.answer(item, template)) for item in template.items)
    return [
        Section(None, opening),
        Section("Entregas, de la más antigua a la más reciente", list(_versions(history))),
        Section("Notas", [line for lines in answers for line in lines]),
        Section("Cambios", [f"{_moment(when)}  {event}" for when, event, _ in record.log]),
    ]


def term_sections(history: TermHistory) -> list[Section]:
    student = history.term.student
    who = " · ".join(filter(None, (student.name or student.id, student.email, student.group)))
    weeks = []
    for week in history.term.weeks:
        weeks.append(f"{week.unit}: {week_text(week)}")
        weeks += [f"    error: {failure.mistake}" for failure in week.mistakes.values()]
    opening = Section(None, [who, *standing(history)])
    return [opening, Section("Unidades", weeks), *scheme_sections(history)]


def standing(history: TermHistory) -> Iterator[str]:
    """Their final mark, and why they need attention."""
    if history.withdrawn:
        yield _WITHDRAWN
    yield _final_mark(history.term.final)
    yield from term_wording.attention_reasons(history.term)


def scheme_sections(history: TermHistory) -> Iterator[Section]:
    """Their blocks and imported marks, if the aula has any."""
    if history.has_blocks:
        yield Section("Bloques", [line for b in history.term.final.blocks for line in _block(b)])
    if history.changes:
        yield Section("Notas importadas", list(map(_imported_change, history.changes)))


def _versions(history: UnitHistory) -> Iterator[str]:
    for version in history.record.versions:
        facts = f"recibida el {_moment(version.arrived)} en «{version.source}»"
        if version.sent_at:
            facts += f", enviada al campus el {_moment(version.sent_at)}"
        counts = " (cuenta)" if version.digest == history.record.counting else ""
        yield f"{version.digest[:6]}{counts}: {facts}. {version.cause}".rstrip()
        if version.digest in history.folders:
            yield f"    {history.folders[version.digest]}"


def _imported_change(change: Change) -> str:
    before, after = map(term_wording.imported_mark_text, (change.before, change.after))
    event = f"pasa de {before} a {after}" if change.before else after
    source = f", en «{change.source}»" if change.source else ""
    return f"{_moment(change.when)}  {change.name}: {event}{source}."


def _final_mark(final: FinalMark) -> str:
    if final.acta:
        acta = f"{spanish_number(final.acta.grade)}, {final.acta.label}"
        return f"Nota final: {term_wording.final_working(final)}. En el acta, {acta}."
    if final.result is Result.ABSENT:
        return f"Nota final: {term_wording.NP}."
    return f"Sin nota final. {term_wording.observations(final)}"


def week_text(week: Week) -> str:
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


def _block(mark: BlockMark) -> Iterator[str]:
    words = {Result.ABSENT: term_wording.NP, Result.EXEMPT: "exención"}
    outcome = words.get(mark.result, "aún sin nota")
    if mark.result is Result.MARKED:
        outcome = term_wording.block_working(mark)
    yield f"{mark.block.name} (peso {spanish_number(mark.block.weight)}): {outcome}"
    if mark.block.parts and mark.result is not Result.ABSENT:
        for part in mark.parts:
            grade = None if part.grade is None else spanish_number(part.grade)
            facts = filter(None, (grade, term_wording.part_remark(part)))
            yield f"    {part.name}: {', '.join(facts)}"


def _answer(item: Item, answer: Answer) -> Iterator[str]:
    line = f"{item.name}: {points(answer.score)} de {spanish_number(item.points)}"
    if answer.mark.points is not None:
        automatic = "" if item.written else f"; el corrector da {points(answer.automatic)}"
        line += f" ({answer.mark.by or 'a mano'}{automatic})"
    yield line + _comment(answer.mark)
    for _, earlier in answer.earlier:
        extra = f" y {spanish_number(earlier.extra)} extra" if earlier.extra else ""
        yield f"    con otra respuesta: {points(earlier.points)}{extra}{_comment(earlier)}"


def _comment(mark: HandMark) -> str:
    return f" «{mark.comment}»" if mark.comment else ""


def _moment(iso: str) -> str:
    return f"{datetime.fromisoformat(iso):%Y-%m-%d %H:%M}"
