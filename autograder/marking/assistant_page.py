"""An assistant's page. This module is the list of what they may have: nothing else goes in.

They get their questions, with the model answer, rubric and saved comments, and their students'
own words and pictures, masked. Students, files and groups are known only by tickets' keys.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from autograder.aula.unit_marks import StudentWork
from autograder.marking.answer_view import AnswerView, EarlierAnswer
from autograder.marking.masking import Masker
from autograder.marking.page import answer_html, page_html
from autograder.marking.page_data import (
    AnswerRow,
    WorkRow,
    alias,
    in_marking_order,
    opening_words,
    unit_data,
)
from autograder.marking.tickets import Tickets
from autograder.model.choice import Choice
from autograder.model.marking_questions import MarkingQuestion
from autograder.model.template import Template


def assistant_page(
    template: Template,
    asked: Mapping[str, MarkingQuestion],
    works: Mapping[str, StudentWork],
    tickets: Tickets,
    keys: Sequence[str],
    marker: str,
    masker: Masker,
) -> str:
    """The page with the answers of these tickets."""
    first_keys: dict[tuple[str, str], str] = {}
    work_rows, answer_rows, html = [], [], {}
    for key in sorted(keys):  # the aula's order is alphabetical by student
        ticket = tickets.by_key[key]
        work, question = works[ticket.student], asked[ticket.item]
        view = _view(work, question, masker)
        html[key] = answer_html(view)
        work_rows.append(
            WorkRow(
                id=key,
                alias=alias(key),
                person=first_keys.setdefault(("person", ticket.student), key),
                version=first_keys.setdefault(("file", work.version), key),
                team=first_keys.setdefault(("team", work.team), key) if work.team else "",
            )
        )
        stored = Choice.of(work.answers[ticket.item].mark, question)
        returned = tickets.last_returned(key, marker)
        answer_rows.append(
            AnswerRow(
                student=key,
                item=ticket.item,
                fingerprint=ticket.fingerprint,
                changed=bool(view.earlier),
                summary=opening_words(view.text),
                choice=Choice(**returned.after) if returned else _without_comment(stored),
            )
        )
    scope, items = tickets.scope(marker), {row.item for row in answer_rows}
    theirs = [_question(asked[item], scope, masker) for item in asked if item in items]
    data = unit_data(template, theirs, work_rows, in_marking_order(answer_rows))
    start = {"scope": scope, "by": marker, "unit": template.unit, "units": [template.unit]}
    return page_html(start | {"data": data, "html": html})


def _view(work: StudentWork, question: MarkingQuestion, masker: Masker) -> AnswerView:
    name, findings = question.item.name, work.findings
    masked = partial(masker.masked, version=work.version)
    return AnswerView(
        item=question.item,
        text=masked(findings.answers.get(name, "")),
        pictures=[masked(picture) for picture in findings.pictures.get(name, [])],
        printed=masked(findings.evidence.get(name, "")),
        helpers=masked(findings.helpers.get(name, "")),
        rest=masked(findings.rest),
        earlier=[
            EarlierAnswer(masked(text), mark.points, _without_comment(Choice.of(mark, question)))
            for text, mark in work.answers[name].earlier
        ],
    )


def _without_comment(choice: Choice) -> Choice:
    """Leave out the personal comment, which is between its writer and the student."""
    return Choice(choice.ticks, choice.typed, choice.extra, choice.shared)


def _question(question: MarkingQuestion, scope: str, masker: Masker) -> MarkingQuestion:
    """Mask the saved comments, but for their own, which they may edit and send back."""
    comments = {
        key: text if key.endswith(scope) else masker.masked(text)
        for key, text in question.comments.items()
    }
    return replace(question, comments=comments)
