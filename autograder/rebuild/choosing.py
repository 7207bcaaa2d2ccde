"""Among the files that a student handed in, find the attempt at this unit by its content."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from autograder.model.course import exercises_name
from autograder.model.definitions import defines
from autograder.model.remarks import Kind, remark
from autograder.model.template import Template, grade_id
from autograder.rebuild.attempt import Attempt, rebuild
from autograder.rebuild.enclosures import documents, files_beside
from autograder.rebuild.notebook_file import SubmittedCell, Unreadable, read_notebook

_CAUSES_NAMED = 3
_UNIT = re.compile(r"""\bTutor\(["'](\d\d)|^# (\d\d) · """, re.MULTILINE)


class NotThisUnit(Unreadable):
    def __init__(self, cause: str, unit: str = "") -> None:
        super().__init__(cause)
        self.unit = unit  # "03", if it is that unit's notebook


def find_attempt(template: Template, files: Mapping[str, bytes], student: str = "") -> Attempt:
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
    _enclose(template, attempt, {n: data for n, data in files.items() if n not in attempts})
    if not any(attempt.answers.values()):
        attempt.notes.append(remark(Kind.NO_ANSWERS))
    return attempt


def _enclose(template: Template, attempt: Attempt, others: Mapping[str, bytes]) -> None:
    """A photo or a document beside the notebook may be the answer to a question left blank."""
    shown = "\n".join([*attempt.answers.values(), attempt.rest])
    if not (enclosed := documents(others, "\n".join(attempt.script.cells), shown)):
        return
    blank = [i.name for i in template.items if not i.is_code and not attempt.answers[i.name]]
    for name in blank:
        attempt.answers[name] = enclosed
        attempt.notes.append(remark(Kind.ANSWER_IN_A_FILE, name))
    if not blank:
        attempt.rest = f"{attempt.rest}\n\n{enclosed}".strip()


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
    text = "\n".join(cell.source for cell in cells)
    present = ids.intersection(template.exercises)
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
