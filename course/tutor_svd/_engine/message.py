"""The words of a verdict, as blocks that can be shown as HTML or as plain text."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from tutor_svd._engine.check import Verdict
from tutor_svd._engine.clues import Clue
from tutor_svd._engine.exercise import Intento, Mistake
from tutor_svd._engine.explain import explain
from tutor_svd._engine.incidents import Incident
from tutor_svd._engine.judging import parameters
from tutor_svd._engine.libraries import original_libraries
from tutor_svd._engine.plain import Opaque
from tutor_svd._engine.stale_cells import StaleCell

_PRINTED_LINES = 6
_ENTRIES_SHOWN = 8


@dataclass(frozen=True)
class Block:
    text: str
    style: Literal["prose", "code", "advice"] = "prose"
    lead: str = ""  # how `text` begins, to be stressed


def as_text(blocks: list[Block]) -> str:
    return "\n".join(
        "\n".join(f"    {line}" for line in block.text.splitlines())
        if block.style == "code"
        else block.text
        for block in blocks
    )


@original_libraries()
def failure_blocks(verdict: Verdict) -> list[Block]:
    """What failed, why if we know, on which input, and what came out."""
    attempt = verdict.failed
    if attempt is None:
        return []
    if not verdict.attempted:
        return [Block("Escribe tu código en lugar de la línea raise NotImplementedError().")]
    blocks = [Block(attempt.fallo)]
    record, clue = attempt.registro, verdict.clue or Clue(0)
    if record.forbidden:
        return blocks
    if clue.earlier:
        lead = f"Arregla primero {clue.earlier}"
        advice = f"{lead}. Tu función la llama, y {clue.earlier} aún no pasa su comprobación."
        return [*blocks, Block(advice, "advice", lead)]
    if verdict.mistake:
        blocks.append(_advice(verdict.mistake, verdict.is_guess))
    if clue.so_far:
        blocks.append(Block(f"Lo que va bien: {clue.so_far}."))
    incident = record.incident
    if incident and incident.line == clue.line:  # the line is shown once, with its error
        blocks += incident_blocks(incident, not verdict.mistake, clue.fact)
    else:
        blocks += _clue_blocks(clue)
        blocks += incident_blocks(incident, not verdict.mistake) if incident else []
    return blocks + _evidence(verdict, attempt)


def _clue_blocks(clue: Clue) -> list[Block]:
    blocks = [Block(f"Mira la {clue.place}:"), Block(clue.line, "code")] if clue.line else []
    return [*blocks, Block(clue.fact)] if clue.fact else blocks


def stale_blocks(stale: StaleCell, is_defined: bool) -> list[Block]:
    """Why the function in the kernel is not the one in its cell."""
    name, incident = stale.name, stale.incident
    if incident is None:
        state = "ha cambiado desde que la ejecutaste" if is_defined else "aún no se ha ejecutado"
        return [Block(f"La celda de {name} {state}. Ejecútala, y vuelve a comprobar.")]
    error = "tiene un error de sintaxis" if incident.is_syntax_error else "se detiene con un error"
    outcome = "no ha cambiado" if is_defined else "no se ha definido"
    if stale.is_cut_short:
        outcome = "ha quedado a medias"
    return [
        Block(f"La celda de {name} {error}, así que la función {outcome}."),
        *incident_blocks(incident),
        Block("Corrige esa celda y ejecútala antes de volver a comprobar."),
    ]


def incident_blocks(incident: Incident, stressed: bool = True, fact: str = "") -> list[Block]:
    blocks = []
    if incident.line:
        verb = "Iba por" if incident.is_stop else "Se detiene en"
        blocks += [Block(f"{verb} la {incident.place}:"), Block(incident.line, "code")]
    if explanation := f"{explain(incident)} {fact}".strip():
        blocks.append(Block(explanation, "advice" if stressed else "prose"))
    if not incident.is_stop:
        said = f"{incident.kind}: {incident.message}".strip(": ")
        blocks += [Block("El mensaje de Python es:"), Block(said, "code")]
    return blocks


def _advice(mistake: Mistake, is_guess: bool) -> Block:
    where = f"Repasa la sección {mistake.seccion}" if mistake.seccion else "Relee el enunciado"
    lead = f"Posible causa: {mistake.nombre}" if is_guess else mistake.nombre
    return Block(f"{lead}. {mistake.consejo} {where}.", "advice", lead)


def _evidence(verdict: Verdict, attempt: Intento) -> list[Block]:
    blocks = []
    case, record = attempt.caso, attempt.registro
    if case.argumentos:
        given = _assignments(parameters(verdict.exercise), case.argumentos)
        blocks += [Block(f"Se ha probado con {case.tipo}:"), Block(given, "code")]
    if record.value is not None:
        names, values = verdict.exercise.devuelve, record.value
        if len(names) == 1:
            values = [values]
        elif not isinstance(values, list | tuple) or len(values) != len(names):
            names, values = ("resultado",), [values]
        blocks += [Block("Tu función devuelve:"), Block(_assignments(names, values), "code")]
    if record.printed.strip():
        beginning = "\n".join(record.printed.splitlines()[:_PRINTED_LINES])
        blocks += [Block("Lo que imprime empieza así:"), Block(beginning, "code")]
    return blocks


def _assignments(names: Any, values: Any) -> str:
    lines = []
    for name, value in zip(names, values, strict=False):
        first, *rest = _value_text(value).split("\n")
        lines += [f"{name} = {first}", *(" " * (len(name) + 3) + line for line in rest)]
    return "\n".join(lines)


def _value_text(value: Any) -> str:
    if isinstance(value, Opaque):
        return f"({value.description})"
    if hasattr(value, "toarray"):
        return f"{_value_text(value.toarray())}  (guardada como matriz dispersa)"
    if isinstance(value, np.ndarray):
        tiny = 0 < np.abs(value * 1.0).max(initial=0) < 1e-3
        text = np.array2string(
            value, 90, precision=4, suppress_small=not tiny, separator=", ", threshold=60
        )
        return text + (f"  (forma {value.shape})" if "..." in text or not value.size else "")
    if isinstance(value, list | tuple):
        shown = [_value_text(entry) for entry in value[:_ENTRIES_SHOWN]]
        if len(value) > _ENTRIES_SHOWN:
            shown.append("...")
        separator = ",\n " if any("[" in entry for entry in shown) else ", "
        inside = separator.join(entry.replace("\n", "\n ") for entry in shown)[:2000]
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    return f"{value:.6g}" if isinstance(value, float) else str(value)
