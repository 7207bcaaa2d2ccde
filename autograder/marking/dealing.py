"""Dealing a unit's unmarked answers out to assistants, as one page each."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.aula.unit_marks import StudentWork, open_marks
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.base.progress import Progress, unreported
from autograder.marking.assistant_page import assistant_page
from autograder.marking.masking import Masker
from autograder.marking.page_data import awaits_a_mark
from autograder.marking.tickets import Ticket, Tickets
from autograder.model.choice import Choice
from autograder.model.marking_questions import MarkingQuestion, questions
from autograder.model.roster import Roster

_MARKER = re.compile(r"\w[\w .@'-]{0,59}")
# A table of data that is too long to show whole is not where an answer is written.
_DATA_SUFFIXES = (".csv", ".tsv", ".dat", ".data", ".npy", ".npz")

Works = dict[str, StudentWork]  # by student


@dataclass(frozen=True)
class Handout:
    """What one marker gets."""

    marker: str
    page: Path | None  # None if nothing is left for them
    answers: int
    groups: list[str]


@dataclass(frozen=True)
class Deal:
    unit: str
    handouts: list[Handout]
    reassigned: int  # answers that another marker's page already had
    kept_back: int  # answers left to the lecturer, as they come with files that cannot be masked


def deal(
    aula: Aula,
    unit: str,
    names: Iterable[str],
    by_group: bool = False,
    progress: Progress = unreported,
) -> Deal:
    """Write a page for each marker. Commas within `names` separate markers too."""
    markers = _markers(names)
    with open_marks(aula, unit) as marks:
        template, tickets = marks.template, Tickets.load(marks)
        asked = questions(template, marks.shared)
        works = {work.student.id: work for work in marks.enrolled_works()}
        unmarked = [
            (work, question)
            for work in works.values()
            for question in asked.values()
            if question.item.written and awaits_a_mark(work, question.item.name)
        ]
        dealt = _issue(tickets, [(w, q) for w, q in unmarked if _fits_in_a_page(w)])
        earlier_markers = tickets.markers
        earlier_holders = {key: ticket.marker for key, ticket in dealt.items()}
        _share_out(tickets, list(dealt.values()), works, markers, by_group)
        for key, ticket in dealt.items():
            if not tickets.last_returned(key, ticket.marker):
                mark = works[ticket.student].answers[ticket.item].mark
                ticket.withheld[ticket.marker] = Choice.of(mark, asked[ticket.item]).own
        tickets.save(marks)

    for marker in {*earlier_markers, *markers}:
        _page_path(aula, unit, marker).unlink(missing_ok=True)
    masker = Masker(Roster.load(aula.root).students.values(), works.values(), template)
    handouts = []
    for done, marker in enumerate(markers, 1):
        keys = [key for key, ticket in dealt.items() if ticket.marker == marker]
        page = _page_path(aula, unit, marker) if keys else None
        if page:
            html = assistant_page(template, asked, works, tickets, keys, marker, masker)
            write_atomically(page, html)
        groups = sorted(group for group, whose in tickets.groups.items() if whose == marker)
        handouts.append(Handout(marker, page, len(keys), groups))
        progress("Repartiendo", done, len(markers))
    reassigned = sum(earlier_holders[key] not in ("", t.marker) for key, t in dealt.items())
    return Deal(unit, handouts, reassigned, kept_back=len(unmarked) - len(dealt))


def _page_path(aula: Aula, unit: str, marker: str) -> Path:
    return aula.root / "revision" / f"{unit}-{marker}.html"


def _fits_in_a_page(work: StudentWork) -> bool:
    """Whether an assistant would see all that may be an answer, though they get no file."""
    return all(name.lower().endswith(_DATA_SUFFIXES) for name in work.findings.attachments)


def _markers(names: Iterable[str]) -> list[str]:
    parts = unicodedata.normalize("NFC", ",".join(names)).split(",")
    markers = [part.strip() for part in parts if part.strip()]
    if not markers:
        raise CourseError("Falta el nombre de quien corrige.")
    for marker in markers:
        if not _MARKER.fullmatch(marker):
            raise CourseError(f"«{marker}» no vale como nombre: usa hasta 60 letras o cifras.")
    for name, times in Counter(marker.casefold() for marker in markers).items():
        if times > 1:
            raise CourseError(f"El nombre «{name}» está repetido: añade un apellido.")
    return markers


def _issue(
    tickets: Tickets, answers: Sequence[tuple[StudentWork, MarkingQuestion]]
) -> dict[str, Ticket]:
    """A ticket for each answer, by key.

    An answer keeps its ticket, so that a new page shows the work done in the old one. It gets
    another only if what came back for it has since been changed in the aula.
    """
    latest = {(t.student, t.item, t.fingerprint): key for key, t in tickets.by_key.items()}
    issued = {}
    for work, question in answers:
        student, item = work.student.id, question.item.name
        answer = work.answers[item]
        key = latest.get((student, item, answer.fingerprint))
        if key is None or not tickets.is_current(key, Choice.of(answer.mark, question)):
            key = secrets.token_hex(8)
            tickets.by_key[key] = Ticket(student, item, answer.fingerprint, work.version)
        issued[key] = tickets.by_key[key]
    return issued


def _share_out(
    tickets: Tickets, dealt: list[Ticket], works: Works, markers: list[str], by_group: bool
) -> None:
    """Give each ticket a marker, moving as few as possible from the last deal."""
    same_markers = tickets.markers == sorted(markers)
    same_deal = same_markers and bool(tickets.groups) == by_group
    earlier_groups = tickets.groups if same_markers else {}
    tickets.markers = sorted(markers)
    tickets.groups = _whole_groups(dealt, works, markers, earlier_groups) if by_group else {}

    # Those who handed in the same file have one marker. Digests give a random order, which makes
    # the markers' means comparable.
    by_file: dict[str, list[Ticket]] = {}
    for ticket in sorted(dealt, key=lambda ticket: works[ticket.student].version):
        by_file.setdefault(works[ticket.student].version, []).append(ticket)
    load, fair_share = dict.fromkeys(markers, 0), len(dealt) // len(markers)

    def give(together: list[Ticket], marker: str) -> None:
        load[marker] += len(together)
        for ticket in together:
            ticket.marker = marker

    unassigned = []
    for together in by_file.values():
        holder, group = together[0].marker, works[together[0].student].student.group
        if group in tickets.groups:
            give(together, tickets.groups[group])
        elif holder in load and (same_deal or load[holder] < fair_share):
            give(together, holder)
        else:
            unassigned.append(together)
    for together in unassigned:
        give(together, min(load, key=load.__getitem__))


def _whole_groups(
    dealt: list[Ticket], works: Works, markers: list[str], earlier: dict[str, str]
) -> dict[str, str]:
    """Each group's marker: in order if there are as many of each, or else balanced by work."""
    groups = sorted({work.student.group for work in works.values()} - {""})
    if not groups:
        raise CourseError(
            "No consta el grupo de nadie: pasa a «curso calificar», con --lista, una lista de "
            "clase con la columna «grupo»."
        )
    if len(groups) == len(markers):
        return dict(zip(groups, markers, strict=True))
    answers = Counter(works[ticket.student].student.group for ticket in dealt)
    load, owners = dict.fromkeys(markers, 0), {}
    for group in sorted(groups, key=lambda group: (group not in earlier, -answers[group])):
        owners[group] = earlier.get(group) or min(load, key=load.__getitem__)
        load[owners[group]] += answers[group]
    return owners
