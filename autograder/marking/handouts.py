"""Pending answers dealt out to assistants, as one page each."""

import re
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.aula.editing import Editor
from autograder.aula.folder import Aula
from autograder.aula.unit_marks import StudentWork, open_marks
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.marking.anonymous import Anonymiser
from autograder.marking.page import answer_html, page_html
from autograder.marking.sheet import alias, awaits_a_mark, sheet
from autograder.model.marking_questions import MarkingQuestion

# Whose answer it is, and who has it. It stays in the aula: a page knows only its random key.
Ticket = dict[str, str]
_MARKER = re.compile(r"\w[\w .@'-]{0,59}")


@dataclass(frozen=True)
class Handout:
    marker: str
    page: Path | None  # None if nothing is left for them
    answers: int
    groups: list[str]
    taken_over: int  # answers that another marker's page already had


def deal(aula: Aula, unit: str, markers: Sequence[str], by_group: bool) -> list[Handout]:
    _check_names(markers)
    with open_marks(aula, unit) as marks:
        editor, papers = Editor(marks), {paper.student.id: paper for paper in marks.works()}
        tickets = _pending_tickets(editor.shared, editor.questions, papers)
        held = {key: ticket["marker"] for key, ticket in tickets.items()}
        last = editor.shared.get("team", {})
        same_team = last.get("markers") == sorted(markers)
        kept = last["groups"] if same_team else {}
        groups = _whole_groups(tickets, papers, markers, kept) if by_group else {}
        _assign(tickets, papers, markers, groups, same_team and bool(kept) == by_group)
        editor.shared["team"] = {"markers": sorted(markers), "groups": groups}
        editor.shared.setdefault("scope", secrets.token_hex(8))
        marks.share(editor.shared)

    folder, handouts = aula.root / "revision", []
    for marker in markers:
        theirs = {key: ticket for key, ticket in tickets.items() if ticket["marker"] == marker}
        page = folder / f"{unit}-{marker}.html" if theirs else None
        if page:
            write_atomically(page, page_html(_start(editor, papers, theirs, marker)))
        their_groups = sorted(group for group, whose in groups.items() if whose == marker)
        taken_over = sum(held[key] not in ("", marker) for key in theirs)
        handouts.append(Handout(marker, page, len(theirs), their_groups, taken_over))
    # By identity: «ana» may have replaced the page of «Ana» where case does not count.
    current = [handout.page for handout in handouts if handout.page]
    for page in folder.glob(f"{unit}-*.html"):
        if not any(map(page.samefile, current)):
            page.unlink()
    return handouts


def scope(shared: dict[str, Any], marker: str) -> str:
    """Tells one marker's work in one unit of one aula from any other."""
    return f"{shared.get('scope')}-{alias(marker)}"


def _check_names(markers: Sequence[str]) -> None:
    for marker in markers or [""]:
        if not _MARKER.fullmatch(marker):
            raise CourseError(f"«{marker}» no vale como nombre: usa hasta 60 letras o cifras.")
    for name, times in Counter(marker.casefold() for marker in markers).items():
        if times > 1:
            raise CourseError(f"El nombre «{name}» está repetido: añade un apellido.")


def _pending_tickets(
    shared: dict[str, Any], asked: dict[str, MarkingQuestion], papers: dict[str, StudentWork]
) -> dict[str, Ticket]:
    """An answer keeps its ticket until a mark comes back, so a new page keeps the work done."""
    known = shared.setdefault("tickets", {})
    keys = {
        (ticket["student"], ticket["item"], ticket["fingerprint"]): key
        for key, ticket in known.items()
        if key not in shared.get("returned", {})
    }
    pending = {}
    for student, paper in papers.items():
        for item, question in asked.items():
            if question.item.written and awaits_a_mark(paper, item):
                fingerprint = paper.answers[item].fingerprint
                key = keys.get((student, item, fingerprint)) or secrets.token_hex(8)
                new = {"student": student, "item": item, "fingerprint": fingerprint, "marker": ""}
                pending[key] = known.setdefault(key, new | {"version": paper.version})
    return pending


def _whole_groups(
    tickets: dict[str, Ticket],
    papers: dict[str, StudentWork],
    markers: Sequence[str],
    kept: dict[str, str],
) -> dict[str, str]:
    """One each, in order, if there are as many groups as markers; or else balanced by work."""
    groups = sorted({paper.student.group for paper in papers.values()} - {""})
    if not groups:
        raise CourseError(
            "No consta el grupo de nadie: pasa a «curso calificar», con --lista, una lista de "
            "clase con la columna «grupo»."
        )
    if len(groups) == len(markers):
        return dict(zip(groups, markers, strict=True))
    work = Counter(papers[ticket["student"]].student.group for ticket in tickets.values())
    load, owners = dict.fromkeys(markers, 0), {}
    for group in sorted(groups, key=lambda group: (group not in kept, -work[group])):
        owners[group] = kept.get(group) or min(load, key=load.__getitem__)
        load[owners[group]] += work[group]
    return owners


def _assign(
    tickets: dict[str, Ticket],
    papers: dict[str, StudentWork],
    markers: Sequence[str],
    groups: dict[str, str],
    same_team: bool,
) -> None:
    """In the order of the files' digests, which is random: the markers' means are comparable."""
    bundles: dict[str, list[Ticket]] = {}  # those who handed in together have one marker
    for ticket in sorted(tickets.values(), key=lambda ticket: papers[ticket["student"]].version):
        bundles.setdefault(papers[ticket["student"]].version, []).append(ticket)
    load, free = dict.fromkeys(markers, 0), []

    def give(bundle: list[Ticket], marker: str) -> None:
        load[marker] += len(bundle)
        for ticket in bundle:
            ticket["marker"] = marker

    for bundle in bundles.values():
        holder, group = bundle[0]["marker"], papers[bundle[0]["student"]].student.group
        if group in groups:
            give(bundle, groups[group])
        elif holder in load and (same_team or load[holder] < len(tickets) // len(markers)):
            give(bundle, holder)
        else:
            free.append(bundle)
    for bundle in free:
        give(bundle, min(load, key=load.__getitem__))


def _start(
    editor: Editor, papers: dict[str, StudentWork], tickets: dict[str, Ticket], marker: str
) -> dict[str, Any]:
    template, nameless = editor.marks.template, Anonymiser(papers.values()).paper
    theirs = [nameless(papers[t["student"]], t["item"], key) for key, t in tickets.items()]
    items = {ticket["item"] for ticket in tickets.values()}
    asked = [question for item, question in editor.questions.items() if item in items]
    return {
        "scope": scope(editor.shared, marker),
        "by": marker,
        "unit": template.unit,
        "units": [],
        "sheet": sheet(template, asked, theirs),
        "html": {
            paper.student.id: answer_html(template, paper, editor.questions[item])
            for paper in theirs
            for item in paper.answers
        },
    }
