"""An error in a student's code: where it happened and, if the scene shows it, why."""

import ast
import builtins
import linecache
import re
import traceback
from dataclasses import dataclass
from types import FrameType
from typing import Any

from tutor_svd._engine import source
from tutor_svd._engine.libraries import original_libraries, rebound
from tutor_svd._engine.patience import SECONDS, OutOfTime
from tutor_svd._engine.plain import MAX_TEXT

# The kinds of Incident that are no error of Python's; the message is then ours, in Spanish.
STOPPED = "detenida"
INTERRUPTED = "interrumpida"
_BY_THE_BUTTON = "Has interrumpido tu función antes de que terminara."
_TOO_SLOW = f"Tu función sigue sin terminar tras {SECONDS} segundos, el límite al calificar."
_ENDLESS = (
    "Si un bucle no termina, mira su condición: algo de lo que hay en ella debe cambiar en cada "
    "vuelta, hasta hacerla falsa."
)


@dataclass(frozen=True)
class Incident:
    kind: str  # the exception's class name, STOPPED or INTERRUPTED
    message: str
    line: str = ""  # the student's own line of code
    place: str = ""  # "línea 3 de la celda, en centrar"
    cause: str = ""  # what the message alone does not tell

    @property
    def is_stop(self) -> bool:
        return self.kind in (STOPPED, INTERRUPTED)

    @property
    def is_syntax_error(self) -> bool:
        return self.kind in ("SyntaxError", "IndentationError", "TabError")

    @property
    def is_stub(self) -> bool:
        """Whether the function is still as it was handed out. SciPy's error has a message."""
        return self.kind == "NotImplementedError" and not self.message and not self.cause


def place(number: int | str, function: str) -> str:
    return f"línea {number} de la celda" + ("" if function[0] == "<" else f", en {function}")


@original_libraries()
def describe(error: BaseException, namespace: dict[str, Any]) -> Incident:
    """The error, with the innermost line that the student wrote."""
    kind, message = type(error).__name__, str(error)[:MAX_TEXT]
    if isinstance(error, OutOfTime):
        kind, message = STOPPED, _TOO_SLOW
    elif isinstance(error, KeyboardInterrupt):
        kind, message = INTERRUPTED, _BY_THE_BUTTON
    own = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is namespace]
    if not own:
        return Incident(kind, message)
    frame, number = own[-1]
    number = number or frame.f_code.co_firstlineno
    line = linecache.getline(frame.f_code.co_filename, number).strip()[:MAX_TEXT]
    if kind in (STOPPED, INTERRUPTED):
        cause = _ENDLESS
    elif (kind, message) == ("NotImplementedError", ""):
        cause = _leftover_raise(frame, called=any(f.f_code.co_name[0] != "<" for f, _ in own[:-1]))
    else:
        cause = _rebinding(line, message, frame) or _entry_as_index(line, message, frame)
    return Incident(kind, message, line, place(number, frame.f_code.co_name), cause)


def describe_syntax_error(error: SyntaxError) -> Incident:
    where = place(error.lineno or 1, "<celda>")
    return Incident(type(error).__name__, error.msg, (error.text or "").strip(), where)


def describe_in_cell(error: BaseException) -> Incident:
    """For an error in running a cell, whose code has a file name in angle brackets."""
    if isinstance(error, SyntaxError):
        return describe_syntax_error(error)
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    in_cells = (frame.f_globals for frame in frames if frame.f_code.co_filename[0] == "<")
    return describe(error, next((g for g in in_cells if not g.get("__file__")), {}))


def _leftover_raise(frame: FrameType, called: bool) -> str:
    function = source.definition(frame.f_code)
    if function and any(map(_is_work, function.body)):
        advice = "Borra la línea raise NotImplementedError(): detiene la función al llegar a ella."
        if any(isinstance(node, ast.Return) for node in ast.walk(function)):
            return advice
        return f"{advice} En su lugar, entrega el resultado con return."
    name = frame.f_code.co_name
    return f"Llamas a {name}, que aún está sin escribir. Resuelve primero {name}." if called else ""


def _is_work(statement: ast.stmt) -> bool:
    """Whether the student wrote it: a function is handed out with a docstring and a raise."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_text and not isinstance(statement, ast.Raise | ast.Pass)


def _rebinding(line: str, message: str, frame: FrameType) -> str:
    for name in rebound():
        if re.search(rf"\b{name.partition('.')[2]}\b", line):
            return (
                f"{name} ya no es lo que trae la biblioteca: alguna celda le ha asignado otra "
                f"cosa, con «{name} = …». Corrige esa celda y reinicia el kernel."
            )
    for name in re.findall(r"(?<![\w.])(\w+)\(", line) if "not callable" in message else []:
        value = frame.f_locals.get(name, frame.f_globals.get(name, len))
        if hasattr(builtins, name) and not callable(value):
            restart = "" if name in frame.f_locals else " y reinicia el kernel"
            return (
                f"{name} ya no es la función de Python: has llamado así a una variable, con "
                f"«{name} = …». Cámbiale el nombre{restart}."
            )
    return ""


def _entry_as_index(line: str, message: str, frame: FrameType) -> str:
    if not re.search("integer|out of bounds", message):
        return ""
    loops = re.findall(r"for (\w+) in ([\w.]+) *[:\])]", source.text_of(frame.f_code))
    for name, sequence in loops:
        if re.search(rf"\w\[[^\[\]]*\b{name}\b", line) and not isinstance(
            frame.f_locals.get(name), int
        ):
            return (
                f"En «for {name} in {sequence}», {name} toma los valores de {sequence}, no sus "
                "posiciones, y luego lo usas como índice."
            )
    return ""
