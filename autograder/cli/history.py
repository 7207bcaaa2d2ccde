"""A student's hand-ins, marks and changes in one unit, as an appeal needs them."""

from datetime import datetime

from autograder.aula.folder import Aula
from autograder.aula.results_reader import unit_results
from autograder.base.errors import CourseError
from autograder.base.files import any_length
from autograder.cli.terminal import say
from autograder.intake.matching import find_student
from autograder.model.final_marks import mark_unit, spanish_number
from autograder.model.record import points
from autograder.model.roster import Roster
from autograder.model.settings import load_settings


def show_history(aula: Aula, unit: str, typed: str) -> None:
    roster = Roster.load(aula.root)
    student = find_student(roster, unit, typed)
    marks = mark_unit(unit_results(aula, unit, roster), load_settings(aula.root))
    mark = next((mark for mark in marks if mark.student.id == student.id), None)
    if mark is None:
        raise CourseError(f"«{student.id}» no tiene ninguna entrega de {unit}.")
    with aula.book(unit) as book:
        template, record = book.template, book.record(student.id)
    grade = "" if mark.grade is None else f", nota {spanish_number(mark.grade)}"
    say(f"{student.name or student.id} · {template.unit} · {mark.state}{grade}")
    if mark.observations:
        say(mark.observations)
    if not record.versions:
        return

    say()
    say("Entregas, de la más antigua a la más reciente")
    folders = aula.handed_in(template.unit, student.id).folders()
    for version in record.versions:
        facts = [f"recibida el {_moment(version.arrived)} en «{version.source}»"]
        facts += [f"enviada al campus el {_moment(version.sent_at)}"] if version.sent_at else []
        counts = " (cuenta)" * (version.digest == record.counting)
        say(f"  {version.digest[:6]}{counts}: {', '.join(facts)}. {version.cause}".rstrip())
        if version.digest in folders:
            say(f"      {aula.root / folders[version.digest].relative_to(any_length(aula.root))}")

    say()
    say("Notas")
    for item in template.items:
        answer = record.answer(item, template)
        line = f"  {item.name}: {points(answer.score)} de {spanish_number(item.points)}"
        if answer.mark.points is not None:
            automatic = "" if item.written else f"; el corrector da {points(answer.automatic)}"
            line += f" ({answer.mark.by or 'a mano'}{automatic})"
        say(line + f" «{answer.mark.comment}»" * bool(answer.mark.comment))
        for _, earlier in answer.earlier:
            comment = f" «{earlier.comment}»" * bool(earlier.comment)
            extra = f" y {spanish_number(earlier.extra)} extra" if earlier.extra else ""
            say(f"      con otra respuesta: {points(earlier.points)}{extra}{comment}")

    say()
    say("Cambios")
    for when, event, _ in record.log:
        say(f"  {_moment(when)}  {event}")


def _moment(iso: str) -> str:
    return f"{datetime.fromisoformat(iso):%Y-%m-%d %H:%M}"
