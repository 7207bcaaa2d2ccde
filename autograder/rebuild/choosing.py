"""Among the files that a student handed in, find the attempt at this unit by its content."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from autograder.model.course import exercises_name
from autograder.model.definitions import defines
from autograder.model.remarks import Kind, remark
from autograder.model.template import Template, grade_id
from autograder.rebuild.attempt import Attempt, rebuild
from autograder.rebuild.enclosures import enclosures, files_beside
from autograder.rebuild.given import CourseFiles, digest
from autograder.rebuild.notebook_file import SubmittedCell, Unreadable, read_notebook

_CAUSES_NAMED = 3
_UNIT = re.compile(r"""\bTutor\(["'](\d\d)|^# (\d\d) · """, re.MULTILINE)


class NotThisUnit(Unreadable):
    def __init__(self, cause: str, unit: str = "") -> None:
        super().__init__(cause)
        self.unit = unit  # "03", if it is that unit's notebook


def find_attempt(
    template: Template,
    files: Mapping[str, bytes],
    student: str = "",
    course_files: CourseFiles | None = None,
) -> Attempt:
    """The fullest attempt among the files, with all else that the student wrote in any of them."""
    attempts: dict[str, Attempt] = {}
    causes, damaged, other_unit = [], [], ""
    for name in sorted(files, key=lambda name: (not _is_named_notebook(name), name)):
        try:
            attempts[name] = _attempt(template, name, files)
        except Unreadable as cause:
            if not name.lower().endswith(".zip"):  # its notebooks are listed too
                causes.append(str(cause))
            if isinstance(cause, NotThisUnit):
                other_unit = other_unit or cause.unit
            elif _is_named_notebook(name):
                damaged.append(str(cause))
    if not attempts:
        said = (
            "; ".join((damaged or causes)[:_CAUSES_NAMED]) or "la entrega no tiene ningún cuaderno"
        )
        raise Unreadable(said) if damaged else NotThisUnit(said, other_unit)
    chosen = max(attempts, key=lambda name: _fullness(attempts[name]))
    attempt = attempts[chosen]
    usual_names = (exercises_name(template.unit), f"{student}.ipynb")
    if rivals := [name for name, other in attempts.items() if _differs(other, attempt)]:
        attempt.review.append(remark(Kind.SEVERAL_ATTEMPTS, chosen, rivals[0]))
    elif len(files) > 1 or PurePosixPath(chosen).name not in usual_names:
        attempt.notes.insert(0, remark(Kind.FILE_GRADED, chosen))
    if damaged:
        attempt.review.append(remark(Kind.DAMAGED_NOTEBOOK, detail=damaged[0]))
    _leave_nothing_unread(template, attempt, chosen, files, course_files or CourseFiles())
    if not any(attempt.answers.values()):
        attempt.notes.append(remark(Kind.NO_ANSWERS))
    return attempt


def holds_only_other_notebooks(template: Template, files: Mapping[str, bytes]) -> bool:
    """Whether there are notebooks among the files, all of them readable and none of this unit."""
    notebooks = [name for name in files if _is_named_notebook(name)]
    for name in notebooks:
        try:
            _require_this_unit(template, name, read_notebook(name, files).cells)
        except NotThisUnit:
            continue
        except Unreadable:
            return False
        return False
    return bool(notebooks)


def _leave_nothing_unread(
    template: Template,
    attempt: Attempt,
    chosen: str,
    files: Mapping[str, bytes],
    course_files: CourseFiles,
) -> None:
    """Any text or file of the student's may be the answer to a question that they left blank."""
    shown = "\n".join([*attempt.answers.values(), *attempt.unread])
    enclosed = enclosures(template, files, chosen, course_files, shown)
    in_files = [each.markdown for each in enclosed]
    blank = [item for item in template.items if item.written and not attempt.answers[item.name]]
    unread = "\n\n".join(dict.fromkeys([*attempt.unread, *in_files]))
    for item in blank if unread else ():
        attempt.answers[item.name] = _as_comment(unread) if item.code else unread
        kind = Kind.ANSWER_IN_ANOTHER_CELL if attempt.unread else Kind.ANSWER_IN_A_FILE
        attempt.notes.append(remark(kind, item.name))
    if any(item.code for item in blank):
        attempt.rest = f"{attempt.rest}\n\n{unread}".strip()
    elif not blank:
        attempt.rest = "\n\n".join([attempt.rest, *in_files]).strip()
    code = "\n".join(attempt.script.cells)
    attempt.attachments = [
        each.name
        for each in enclosed
        if not each.is_whole and (blank or PurePosixPath(each.name).name not in code)
    ]


def _as_comment(unread: str) -> str:
    """For an item that is shown as code. The digest makes other writing another answer."""
    return f"# Su celda está en blanco: mira lo demás que escribió.\nescrito_{digest(unread)}"


def _is_named_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def _attempt(template: Template, name: str, files: Mapping[str, bytes]) -> Attempt:
    notebook = read_notebook(name, files)
    _require_this_unit(template, name, notebook.cells)
    attempt = rebuild(template, notebook.cells, files_beside(name, files))
    attempt.notes[:0] = notebook.notes
    return attempt


def _require_this_unit(template: Template, name: str, cells: list[SubmittedCell]) -> None:
    """Units share some grade ids and function names, so one of ours proves nothing."""
    ids = {cell.grade_id for cell in cells} - {""}
    present = ids.intersection(template.exercises)
    if 2 * len(present) > len(template.exercises):
        return
    text = "\n".join(cell.source for cell in cells)
    present |= {exercise for f, exercise in template.functions.items() if defines(text, f)}
    units = [tutor or title for tutor, title in _UNIT.findall(text) if tutor or ids]
    if 2 * len(present) > len(template.exercises) or template.unit.startswith(tuple(units)):
        return
    if units:
        raise NotThisUnit(f"{name} es el cuaderno de otra unidad, la {units[0]}", units[0])
    ours = ids & {grade_id(cell) for cell in template.cells}
    if (present or ours) and len(ids - ours) <= len(ours):
        return
    if any("-leccion" in name or "graficos" in cell.source for cell in cells):
        raise NotThisUnit(f"{name} es una lección, no el cuaderno de ejercicios")
    raise NotThisUnit(f"{name} no contiene ningún ejercicio de {template.unit}")


def _fullness(attempt: Attempt) -> tuple[int, int]:
    answers = attempt.answers.values()
    return sum(map(bool, answers)), sum(map(len, answers))


def _differs(other: Attempt, chosen: Attempt) -> bool:
    return any(other.answers.values()) and other.answers != chosen.answers
