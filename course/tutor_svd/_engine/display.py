"""How verdicts, hints and progress look. Colours are borders only, so both themes read well."""

import base64
import io
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from enum import Enum, auto
from html import escape
from importlib.util import find_spec

from tutor_svd._engine.check import Verdict
from tutor_svd._engine.exercise import Exercise, Mistake
from tutor_svd._engine.incidents import describe_in_cell
from tutor_svd._engine.libraries import original_libraries
from tutor_svd._engine.message import Block, as_text, failure_blocks, incident_blocks, stale_blocks
from tutor_svd._engine.stale_cells import StaleCell

_GREEN, _RED, _GREY, _BLUE = "#009e73", "#d55e00", "#8a8a8a", "#3d8fd1"
_BOX = "padding:.5em .7em;border-radius:4px;background:rgba(128,128,128,.12)"
_TEMPLATES = {
    "prose": '<div style="margin-top:.45em">{}</div>',
    "advice": f'<div style="margin-top:.45em;{_BOX}">{{}}</div>',
    "code": '<pre style="margin:.3em 0 0 1.2em;background:none;color:inherit;overflow-x:auto;'
    'white-space:pre-wrap">{}</pre>',
}
_HOW_TO_RUN = (
    "«Sin ejecutar» quiere decir que esa celda no se ha ejecutado desde que abriste el cuaderno, "
    "o que no llega a definir su función. Lo que escribiste sigue ahí: en el menú Run, elige "
    "«Ejecutar todas las celdas»."
)


class Status(Enum):
    SOLVED = auto()
    FAILING = auto()
    UNTRIED = auto()
    NOT_RUN = auto()


# The grader reads «✔ name: resuelto» in saved notebooks, so that row is a stored format.
_LOOKS = {
    Status.SOLVED: ("✔", "resuelto", _GREEN),
    Status.FAILING: ("✘", "todavía falla", _RED),
    Status.UNTRIED: ("○", "sin intentar", _GREY),
    Status.NOT_RUN: ("…", "sin ejecutar", _GREY),
}


@dataclass(frozen=True)
class Shown:
    text: str
    html: str
    solved: bool | None = None  # these three are for a verdict
    exercise: str = ""
    mistake: Mistake | None = None


_collector: ContextVar[list[Shown] | None] = ContextVar("collector", default=None)


@contextmanager
def captured() -> Iterator[list[Shown]]:
    """For a page without IPython: collect what the tutor would show."""
    shown: list[Shown] = []
    token = _collector.set(shown)
    try:
        yield shown
    finally:
        _collector.reset(token)


def status(verdict: Verdict) -> Status:
    if verdict.solved:
        return Status.SOLVED
    return Status.FAILING if verdict.attempted else Status.UNTRIED


def heading(verdict: Verdict) -> str:
    part = f" ({verdict.part})" if verdict.part else ""
    return _row(verdict.exercise.nombre + part, status(verdict))


def show_verdict(verdict: Verdict) -> None:
    blocks = failure_blocks(verdict)
    if blocks and _collector.get() is None:
        request = f'tutor.pista("{verdict.exercise.nombre}", 1)'
        blocks.append(Block(f"Si quieres una pista, ejecuta en una celda nueva: {request}"))
    *_, colour = _LOOKS[status(verdict)]
    shown = _framed(heading(verdict), blocks, colour, _picture(verdict), verdict.solved)
    _show(replace(shown, exercise=verdict.exercise.nombre, mistake=verdict.mistake))


def show_stale(stale: StaleCell, exercise: str | None = None) -> None:
    """With an `exercise`, an older function of it exists. Without, there is none."""
    title = _row(exercise or stale.name, Status.NOT_RUN)
    _show(_framed(title, stale_blocks(stale, is_defined=exercise is not None), _RED, solved=False))


def show_hint(exercise: Exercise, asked: object) -> None:
    name, texts = exercise.nombre, exercise.pistas
    numbers = {str(number): number for number in range(1, len(texts) + 1)}
    number = numbers.get(str(asked).strip().removesuffix(".0"))
    if number is None:
        show_note(f"Las pistas de {name} van de la 1 a la {len(texts)}.")
        return
    paragraphs = [texts[number - 1]]
    if number < len(texts):
        paragraphs.append(f'Para ver la siguiente: tutor.pista("{name}", {number + 1})')
    show_note(f"Pista {number} de {len(texts)} para {name}", *paragraphs)


def show_note(title: str, *paragraphs: str) -> None:
    _show(_framed(title, [Block(paragraph) for paragraph in paragraphs], _BLUE))


def show_progress(statuses: Mapping[str, Status]) -> None:
    found = list(statuses.values())
    title = f"Has resuelto {found.count(Status.SOLVED)} de {len(found)} ejercicios"
    blocks = [Block(_row(*entry)) for entry in statuses.items()]
    if Status.NOT_RUN in found:
        title = f"{title}, y faltan celdas por ejecutar"
        blocks.append(Block(_HOW_TO_RUN, "advice"))
    if set(found) == {Status.NOT_RUN}:
        title = "Aún no has ejecutado las celdas de los ejercicios"
    blocks.append(Block("La pregunta escrita la corrige una persona. Guarda antes de entregar."))
    _show(_framed(title, blocks, _GREEN if set(found) == {Status.SOLVED} else _BLUE))


def error_html(error: BaseException) -> str:
    """An error raised while running a cell, explained."""
    blocks = incident_blocks(describe_in_cell(error))
    return _framed("✘ La celda se detiene con un error", blocks, _RED).html


def _row(name: str, status: Status) -> str:
    sign, word, _ = _LOOKS[status]
    return f"{sign} {name}: {word}"


def _framed(
    title: str, blocks: list[Block], colour: str, picture: str = "", solved: bool | None = None
) -> Shown:
    body = "".join(_TEMPLATES[block.style].format(_html(block)) for block in blocks)
    html = (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
        f'padding:.4em .9em;max-width:54em"><b>{escape(title)}</b>{body}{picture}</div>'
    )
    return Shown(as_text([Block(title), *blocks]), html, solved)


def _show(shown: Shown) -> None:
    ipython = sys.modules.get("IPython")
    if (collected := _collector.get()) is not None:
        collected.append(shown)
    elif ipython is None or ipython.get_ipython() is None:
        print(shown.text)
    else:
        ipython.display.display({"text/plain": shown.text, "text/html": shown.html}, raw=True)


def _html(block: Block) -> str:
    rest = escape(block.text.removeprefix(block.lead))
    return f"<b>{escape(block.lead)}</b>{rest}" if block.lead else rest


@original_libraries()
def _picture(verdict: Verdict) -> str:
    attempt, mistake = verdict.failed, verdict.mistake
    if not (attempt and mistake and mistake.dibujo) or attempt.registro.incident:
        return ""
    if not find_spec("matplotlib"):
        return ""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.2, 3.4), layout="constrained")
    image = io.BytesIO()
    case = attempt.caso
    with warnings.catch_warnings(action="ignore"):
        mistake.dibujo(
            figure.subplots(), attempt.registro.value, *case.argumentos, **case.reservado
        )
        figure.savefig(image, format="png", dpi=90, facecolor="white")
    source = "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()
    return f'<img style="margin-top:.6em" alt="{escape(mistake.nombre)}" src="{source}">'
