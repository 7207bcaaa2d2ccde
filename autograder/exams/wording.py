"""The text and the code of an exam notebook's cells."""

import ast
import inspect
import itertools
import json
import math
from typing import Any

import numpy as np

from autograder.build.course_map import as_markdown
from autograder.exams.families import Family, TaskVariant
from autograder.model import exam_check
from autograder.model.exam import Case, Cases, DealtVariant
from autograder.model.final_marks import spanish_number

EDGE_SHARE = 0.2  # of a task's points
_EXAMPLE_DIGITS = 6
_POINT_STEP = 0.25
_READY = 'print("Todo listo. NumPy ya está importado como np.")'

HOW_TO_RUN = """\
Ejecuta primero la celda de preparación, que está plegada justo debajo: haz clic en ella y \
pulsa Mayús + Intro. Si más tarde ves `name 'Caso' is not defined`, vuelve a ejecutarla. \
Después, en cada ejercicio, sustituye `raise NotImplementedError()` por tu código, ejecuta esa \
celda y ejecuta la siguiente, que lo comprueba. Los ejercicios son independientes, y puedes \
añadir celdas."""

HOW_TO_ANSWER = """\
- Usa NumPy, con el método que prefieras. No cambies el nombre de la función ni el orden de sus \
argumentos.
- Las matrices y los vectores llegan como arrays de NumPy, de cualquier tamaño que admita el \
enunciado. Entrega el resultado con `return`, sin redondearlo.
- Para hacer pruebas, `ejemplos[0].datos` es un diccionario con los argumentos del primer ejemplo \
de la última comprobación que hayas ejecutado: `ejemplos[0].datos["X"]` es su `X`."""

INSTRUCTIONS = f"""\
{HOW_TO_RUN}

{HOW_TO_ANSWER}
- **No basta con pasar los ejemplos**: al calificar, tu función debe acertar también con otros \
datos. Cada ejercicio anuncia sus casos límite, que no salen en los ejemplos; fallar solo en \
ellos cuesta el {EDGE_SHARE * 100:.0f} % de sus puntos.
- Cada persona tiene enunciados distintos, aunque se parezcan. Lee el tuyo con atención, y guarda \
a menudo con Ctrl+S."""

CLOSING = """\
## Antes de entregar

En el menú **Kernel**, elige la opción que reinicia el intérprete y ejecuta todas las celdas, y \
mira que tus comprobaciones siguen saliendo bien. Guarda y entrega este archivo."""

NAME_CELL = '''\
# Este cuaderno es de reserva. Escribe entre las comillas tu nombre y apellidos, o tu correo.
NOMBRE = ""'''

WRITTEN_STUB = "*Escribe aquí tu respuesta: haz doble clic en esta celda.*"


def exam_heading(title: str, date: str, minutes: int, points: float, who: str, code: str) -> str:
    """The top of one copy. `who` is plain text."""
    facts = " · ".join(filter(None, [as_markdown(date), f"{minutes} minutos", points_text(points)]))
    return (
        f"# {as_markdown(title)}\n\n**{as_markdown(who)}** · Ejemplar {code}\n\n{facts}\n\n"
        "Si este cuaderno no es el que te corresponde, avisa antes de empezar."
    )


def task_heading(number: int, title: str, points: float) -> str:
    return f"## {number}. {title}\n\n*{points_text(points)}*"


def share_points(families: list[Family], total: float) -> list[float]:
    """Each task's points, in proportion to its minutes and, where possible, in round steps."""
    minutes = [family.declared.minutes for family in families]
    exact = [total * own / sum(minutes) for own in minutes]
    step = _POINT_STEP if min(exact) >= 2 * _POINT_STEP else 0.01
    ends = [round(end / step) * step for end in itertools.accumulate(exact[:-1])]
    return [round(end - start, 6) for start, end in itertools.pairwise([0, *ends, total])]


def points_text(points: float) -> str:
    return "1 punto" if points == 1 else f"{spanish_number(points)} puntos"


def notebook_text(notebook: dict[str, Any]) -> str:
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    whole = notebook | {"cells": cells}
    return json.dumps(whole, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def setup_cell() -> str:
    source = inspect.getsource(exam_check)
    docstring_end = ast.parse(source).body[0].end_lineno
    code = "\n".join(source.splitlines()[docstring_end:]).strip()
    return f"# Preparación: ejecuta esta celda antes que nada.\n{code}\n\n\n{_READY}"


def dealt_variant(variant: TaskVariant, cases: Cases) -> DealtVariant:
    statement = variant.statement
    if variant.edges:
        edges = ", o si ".join(variant.edges.values())
        statement += f"\n\n*Casos límite:* también debe funcionar si {edges}."
    stub = (
        f"def {variant.signature}:\n    # Escribe aquí tu código\n    raise NotImplementedError()"
    )
    check = f"{examples_code(cases.examples)}\ncomprobar({variant.family.name}, ejemplos)"
    return DealtVariant(statement, stub, check, variant.solution, cases)


def examples_code(examples: list[Case]) -> str:
    calls = [case_code(f"Ejemplo {number}", case) for number, case in enumerate(examples, 1)]
    return "\n".join(["ejemplos = [", *calls, "]"])


def case_code(name: str, case: Case) -> str:
    """A call to `Caso`, as an entry of a list."""
    quoted = json.dumps(name, ensure_ascii=False)
    values = case.inputs | {"esperado": _shortened(case.expected)}
    lines = [_assignment(f"        {argument}=", value) for argument, value in values.items()]
    return "\n".join(["    Caso(", f"        {quoted},", *lines, "    ),"])


def _shortened(result: np.ndarray) -> Any:
    if result.dtype.kind == "f":
        magnitude = math.ceil(math.log10(max(np.abs(result).max(), 0.1)))
        result = result.round(_EXAMPLE_DIGITS - magnitude) + 0.0  # and no "-0.0"
    return result if result.ndim else result.item()


def _assignment(start: str, value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return f"{start}{value!r},"
    start += "np.array("
    width = max(len(repr(entry)) for entry in value.ravel().tolist())

    def written(entry: Any) -> str:
        return repr(entry.item()).rjust(width if value.ndim > 1 else 0)

    entries = np.array2string(
        value,
        separator=", ",
        prefix=start,
        max_line_width=100,
        threshold=value.size,
        formatter={"all": written},
    )
    is_usual = value.dtype.name in ("float64", "int64", "bool")
    return f"{start}{entries})," if is_usual else f"{start}{entries}, dtype=np.{value.dtype}),"
