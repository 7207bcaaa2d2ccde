"""Por dónde vas en cada unidad: `progreso.mostrar()`. Nada de esto sale de tu ordenador."""

import sys
from datetime import datetime

from tutor_svd import _history
from tutor_svd._standing import Standing, State, standings

_NO_NOTEBOOKS = (
    "No encuentro tus cuadernos de ejercicios. Esta tabla solo funciona en la carpeta del curso, "
    "después de ejecutar `empezar.ipynb`; en Colab, mira el resumen del final de cada cuaderno."
)
_UNCHECKED = (
    "«Por comprobar» es lo que has escrito o cambiado desde su última comprobación: abre el "
    "cuaderno, ejecuta todas las celdas y guárdalo."
)


def mostrar() -> None:
    """Muestra lo que has resuelto y escrito en cada unidad, y por dónde seguir."""
    text = _report(standings(_history.COURSE_FOLDER))
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display({"text/markdown": text, "text/plain": text}, raw=True)
    else:
        print(text)


def _report(units: list[Standing]) -> str:
    if not units:
        return _NO_NOTEBOOKS
    table = ["| Unidad | Ejercicios | Respuesta escrita | Guardado |", "|:--|:--|:--|:--|"]
    paragraphs = [_where_to_go_on(units), "\n".join([*table, *map(_row, units)])]
    if any(State.UNCHECKED in unit.exercises.values() for unit in units):
        paragraphs.append(_UNCHECKED)
    return "\n\n".join(paragraphs)


def _where_to_go_on(units: list[Standing]) -> str:
    """The unfinished unit that was saved last; or else the one after the last finished."""
    if begun := [unit for unit in units if unit.is_started and not unit.is_finished]:
        unit = max(begun, key=lambda unit: unit.saved)
        what = f"`{unit.pending[0]}`" if unit.pending else "la respuesta escrita"
        return f"**Sigue con {what}, en {_link(unit)}.**"
    done = max((n for n, unit in enumerate(units) if unit.is_finished), default=-1)
    if left := [unit for unit in (*units[done + 1 :], *units) if not unit.is_finished]:
        return f"**Te toca la unidad {_link(left[0])}.** Empieza por su lección."
    return "**Lo tienes todo hecho.** Repasa en el [cuaderno de práctica](practica/practica.ipynb)."


def _row(unit: Standing) -> str:
    if not unit.is_readable:
        entries = ["El cuaderno no se puede leer", "", ""]
    elif not unit.is_started:
        entries = ["Sin empezar", "", ""]
    else:
        saved = f"{datetime.fromtimestamp(unit.saved):%d/%m/%Y %H:%M}"
        entries = [_exercises(unit), _written(unit), saved]
    return f"| {' | '.join([_link(unit), *entries])} |"


def _exercises(unit: Standing) -> str:
    states = list(unit.exercises.values())
    solved = f"{states.count(State.SOLVED)} de {len(states)}"
    if unchecked := states.count(State.UNCHECKED):
        return f"{solved}, y {unchecked} por comprobar"
    return solved if unit.pending else f"✔ {solved}"


def _written(unit: Standing) -> str:
    if not unit.written:
        return "No tiene"
    if all(unit.written):
        return "✔ Escrita"
    return f"{sum(unit.written)} de {len(unit.written)}" if any(unit.written) else "**Falta**"


def _link(unit: Standing) -> str:
    return f"[{unit.unit}]({unit.unit}/{unit.unit}-ejercicios.ipynb)"
