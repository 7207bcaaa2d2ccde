"""What the exercises page asks for: a check, a try-out, or hints.

Each is given the notebook's code cells as the download would have them. A try-out is not among
them, so it changes no verdict.
"""

import time
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from html import escape
from typing import Any

from autograder.site.browser.running import (
    Cell,
    Failure,
    Printed,
    Session,
    bound_by,
    fresh_session,
    needed_by,
    printing_to,
)
from autograder.site.browser.wide_integers import wide_integers
from tutor_svd._engine import entry

_TRY_OUT_SECONDS = 10
_SLOW_SECONDS = 5  # an answer that fails this slowly is not given its other tests
_ONLY_NUMPY = (
    "<p>En el navegador solo están NumPy y la biblioteca estándar. Para usar {}, descarga el "
    "cuaderno y ábrelo en JupyterLab.</p>"
)
_ONLY_IN_TRY_OUT = (
    "<p><b><code>{}</code> solo está definido en «Probar código»</b>, que no se entrega ni cuenta "
    "al comprobar. Cópialo a tu respuesta.</p>"
)

Data = dict[str, Any]


@dataclass(frozen=True)
class Report:
    printed: str
    html: str
    passed: bool
    verdict: str = ""  # the tutor's, as the text that a notebook would save


def check(cells: list[Data], answer_id: str, test_ids: list[str], try_outs: list[str]) -> Data:
    """Run all of an exercise's tests in one reading of the notebook: the better of two.

    They are the two that the grader always tries: as far as the tests, and to the end.
    """
    notebook = [Cell(**cell) for cell in cells]
    answer = next(cell for cell in notebook if cell.id == answer_id)
    tests = [cell for cell in notebook if cell.id in test_ids]
    end = notebook.index(tests[0] if tests else answer) + 1
    above, below = _without_tests(notebook[:end]), _without_tests(notebook[end:])
    needed = needed_by([answer, *tests], above + below)
    readings = [above]
    if bound_below := needed & bound_by(below):
        # The first reading is the one reported, so it is the one that lacks nothing.
        readings.insert(1 if bound_below <= bound_by(above) else 0, above + below)
    report = _judged(readings[0], answer, tests, needed)
    if not report.passed and len(readings) > 1:
        second = _judged(readings[1], answer, tests, needed)
        report = second if second.passed else report
    drafts = bound_by(Cell("", "try-out", source) for source in try_outs)
    if not report.passed and (stranded := (needed & drafts) - bound_by(notebook)):
        return asdict(report) | {"html": report.html + _ONLY_IN_TRY_OUT.format(min(stranded))}
    return asdict(report)


def try_out(cells: list[Data], cell: Data, test_ids: Collection[str] = ()) -> Data:
    """Run a cell after all the others, and print its last value as a notebook would.

    The try-out of an answer may also use what that answer's tests define, such as examples.
    """
    own, notebook = Cell(**cell), [Cell(**other) for other in cells]
    others = [other for other in _without_tests(notebook) if other.id != own.id]
    for test in (other for other in notebook if other.id in test_ids):
        definitions = (statement.code for statement in test.statements if statement.binds)
        others.append(Cell(test.id, test.role, "\n".join(definitions)))
    report, error = _tried(others, own, wide=True)
    if isinstance(error, TypeError):  # a few routines, such as np.bincount, refuse wide integers
        report, _ = _tried(others, own, wide=False)
    return asdict(report)


def hints(cells: list[Data], name: str) -> list[str]:
    with fresh_session() as session:
        for cell in cells:
            if cell["role"] == "setup":
                session.load(Cell(**cell))
        tutor = session.names.get("tutor")
    texts = entry.hints(tutor, name) if isinstance(tutor, entry.Tutor) else []
    return [f"<p><b>Pista {n} de {len(texts)}.</b> {text}</p>" for n, text in enumerate(texts, 1)]


def _without_tests(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.role != "test"]


def _judged(reading: list[Cell], answer: Cell, tests: list[Cell], needed: set[str]) -> Report:
    printed = Printed()
    with fresh_session() as session:
        for cell in reading:
            session.load(cell, printed if cell == answer else None)
        if own := [failure for failure in session.failures if failure.cell == answer]:
            html = _causes(session, needed, answer) + _explained(own[0].error)
            return Report(printed.getvalue(), html, passed=False)
        with entry.captured() as shown, printing_to(printed):
            passed = _pass_tests(session, tests, shown)
        html = "".join(message.html for message in shown)
        html += "".join(_explained(f.error) for f in session.failures if f.cell in tests)
        if not passed:
            html = _causes(session, needed, answer) + html
    return Report(printed.getvalue(), html, passed, "\n".join(message.text for message in shown))


def _pass_tests(session: Session, tests: list[Cell], shown: list[Any]) -> bool:
    """A test fails by raising, through the tutor, or with a value whose `resuelto` is false."""
    passed, began = True, time.monotonic()
    for test in tests:
        # The tutor times its own calls to an answer.
        is_timed = any(statement.kind == "check" for statement in test.statements)
        values = session.run(test, None if is_timed else _TRY_OUT_SECONDS)
        passed &= all(getattr(value, "resuelto", True) for value in values)
        passed &= all(message.solved is not False for message in shown)
        passed &= all(failure.cell != test for failure in session.failures)
        if not passed and time.monotonic() - began > _SLOW_SECONDS:
            break
    return passed


def _tried(others: list[Cell], own: Cell, wide: bool) -> tuple[Report, BaseException | None]:
    printed = Printed()
    with fresh_session() as session:
        for cell in others:
            session.load(cell)
        widening = wide_integers() if wide else nullcontext()
        with entry.captured() as shown, printing_to(printed), widening:
            values = session.run(own, _TRY_OUT_SECONDS)
        error = next((failure.error for failure in session.failures if failure.cell == own), None)
        if values and values[-1] is not None:
            print(repr(values[-1]), file=printed)
        html = "".join(message.html for message in shown)
        if error:
            html += _causes(session, needed_by([own], others), own) + _explained(error)
    return Report(printed.getvalue(), html, passed=error is None), error


def _causes(session: Session, needed: set[str], own: Cell) -> str:
    """The first failure in another cell that has left undefined something that this one uses."""
    for failure in session.failures:
        lost = failure.statement.binds & needed
        if lost and failure.cell != own:
            return _blaming(failure, min(lost))
    return ""


def _blaming(failure: Failure, name: str) -> str:
    where = f"la celda de {failure.cell.name}" if failure.cell.name else "otra celda"
    lead = f"<p><b>Usas <code>{escape(name)}</code>, que falla en {escape(where)}.</b></p>"
    return lead + _explained(failure.error)


def _explained(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return _ONLY_NUMPY.format(escape(str(error.name)))
    return entry.error_html(error)
