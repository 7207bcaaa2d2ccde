"""All that the page shows of one answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from autograder.aula.unit_marks import StudentWork
from autograder.model.choice import Choice
from autograder.model.findings import DealtTask
from autograder.model.marking_questions import MarkingQuestion
from autograder.model.template import Template
from autograder.model.unit_results import Item


@dataclass(frozen=True)
class EarlierAnswer:
    """An answer that was marked, and that a later hand-in replaced."""

    text: str
    points: float | None
    choice: Choice
    comment: str = ""


@dataclass(frozen=True)
class FailedTest:
    mistake: str  # its name, if it is a known one
    evidence: str  # the failing input, which may be a hidden one


@dataclass(frozen=True)
class AnswerView:
    item: Item
    text: str
    pictures: Sequence[str] = ()  # data URIs
    printed: str = ""
    helpers: str = ""  # their other code that it uses
    rest: str = ""  # Markdown: what else the hand-in holds
    earlier: Sequence[EarlierAnswer] = ()
    # The others are for the lecturer alone.
    readable: bool = True
    task: DealtTask | None = None  # in an exam, this student's own statement and solution
    failures: Sequence[FailedTest] = ()
    carried: Sequence[str] = ()  # titles of the wrong exercises that it calls
    notes: Sequence[str] = ()
    attachments: Sequence[str] = ()  # the files that cannot be shown in the page
    files: Sequence[str] = ()  # all the hand-in's
    folder: str = ""  # where they are


def lecturers_view(
    template: Template,
    work: StudentWork,
    question: MarkingQuestion,
    files: Sequence[str] = (),
    folder: str = "",
) -> AnswerView:
    item, findings = question.item, work.findings
    titles = {other.name: other.title or other.name for other in template.items}
    failures = [
        FailedTest(failure.mistake, findings.evidence.get(cell) or failure.text)
        for cell in template.graded_cells(item)
        if (failure := findings.failures.get(cell))
    ]
    return AnswerView(
        item=item,
        text=findings.answers.get(item.name, ""),
        pictures=findings.pictures.get(item.name, []),
        printed=findings.evidence.get(item.name, ""),
        helpers=findings.helpers.get(item.name, ""),
        rest=findings.rest,
        earlier=[
            EarlierAnswer(text, mark.points, Choice.of(mark, question), mark.comment)
            for text, mark in work.answers[item.name].earlier
        ],
        readable=findings.readable,
        task=findings.tasks.get(item.name),
        failures=list(dict.fromkeys(failures)),  # two tests may fail on the same input
        carried=[titles.get(name, name) for name in findings.carried.get(item.name, [])],
        notes=work.notes,
        attachments=findings.attachments if findings.readable else files,
        files=files,
        folder=folder,
    )
