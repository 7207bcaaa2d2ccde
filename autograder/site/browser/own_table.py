"""The PCA of a student's own table. The file travels in base64, and only to this worker."""

import base64
import math
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.base.tables import read_rows
from autograder.site.browser.columns import Column, columns_of

_MOST_COLUMNS = 200
_MOST_GROUPS = 8
_MOST_POINTS = 2000  # that are drawn
_SHOWN_COMPONENTS = 10
_FEWEST_ROWS = 3
_DATE_NAMES = ("fecha", "date", "timestamp")  # a spreadsheet may save a date as a number

Data = dict[str, Any]


def describe(name: str, content: str, decimal_mark: str) -> Data:
    """The table's columns: which can enter the PCA, and which can colour its points."""
    columns = _columns(name, content, decimal_mark)
    numeric = [(n, column) for n, column in enumerate(columns) if column.values is not None]
    if len(numeric) < 2:
        found = f"solo veo una, «{numeric[0][1].name}»" if numeric else "no veo ninguna"
        raise CourseError(f"Un PCA necesita dos columnas de números, y en «{name}» {found}.")
    if len(numeric) > _MOST_COLUMNS:
        raise CourseError(f"«{name}» pasa de {_MOST_COLUMNS} columnas de números, el límite aquí.")
    doubtful = next((column for _, column in numeric if column.ambiguous), None)
    return {
        "rows": len(columns[0].texts),
        "numeric": [{"position": n, "name": c.name, "reason": _why_not(c)} for n, c in numeric],
        "groups": [
            {"position": position, "name": column.name}
            for position, column in enumerate(columns)
            if column.values is None and 1 < len({*column.texts}) <= _MOST_GROUPS
        ],
        "ambiguous": doubtful and {"column": doubtful.name, "text": doubtful.ambiguous},
    }


def analyse(
    name: str, content: str, decimal_mark: str, chosen: list[int], scale: bool, group: int | None
) -> Data:
    """The PCA of the `chosen` columns, on the rows that have all of them."""
    columns = _columns(name, content, decimal_mark)
    used = [columns[position] for position in chosen]
    if len(used) < 2:
        raise CourseError("Marca al menos dos columnas.")
    table = np.array([column.values for column in used], dtype=float).T
    rows = np.flatnonzero(~np.isnan(table).any(axis=1))
    if len(rows) < _FEWEST_ROWS:
        raise CourseError(
            f"Solo hay {len(rows)} filas con datos en todas las columnas marcadas, y hacen falta "
            f"{_FEWEST_ROWS}. Si alguna columna tiene muchos huecos, desmárcala."
        )
    table = table[rows]
    if constant := [c.name for c, x in zip(used, table.T, strict=True) if x.min() == x.max()]:
        raise CourseError(f"«{constant[0]}» vale lo mismo en todas las filas que quedan: quítala.")
    centred = table - table.mean(axis=0)
    U, s, Vt = np.linalg.svd(centred / centred.std(axis=0) if scale else centred, False)
    signs = np.sign(Vt[np.arange(len(Vt)), abs(Vt).argmax(axis=1)])  # the largest weight positive
    scores, weights = (U * s * signs)[:, :2], Vt[:2] * signs[:2, None]
    drawn = np.unique(np.linspace(0, len(rows) - 1, _MOST_POINTS).round().astype(int))
    labels = _labels(columns)
    return {
        "rows": len(rows),
        "notes": _notes(used, len(rows), len(drawn)),
        "shares": (s**2 / (s**2).sum())[:_SHOWN_COMPONENTS].tolist(),
        "weights": [[c.name, *pair] for c, pair in zip(used, weights.T.tolist(), strict=True)],
        "points": [
            {
                "x": float(scores[n, 0]),
                "y": float(scores[n, 1]),
                "label": labels[rows[n]],
                "group": "" if group is None else columns[group].texts[rows[n]] or "(sin dato)",
            }
            for n in drawn
        ],
    }


@lru_cache(maxsize=1)
def _columns(name: str, content: str, decimal_mark: str) -> list[Column]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / (Path(name).name[-60:] or "tabla")
        path.write_bytes(base64.b64decode(content))
        return columns_of(read_rows(path), decimal_mark)


def _why_not(column: Column) -> str:
    """Why a column of numbers is not chosen at first, if it is not."""
    present = [value for value in column.values or () if not math.isnan(value)]
    if column.is_identifier:
        return "parece un identificador"
    if fold(column.name).startswith(_DATE_NAMES):
        return "parece una fecha"
    if len({*present}) < 2:
        return "es constante"
    return "le falta más de la mitad" if 2 * len(present) < len(column.texts) else ""


def _labels(columns: list[Column]) -> list[str]:
    """What names each row: the first column with no two entries alike, or else its number."""
    for column in columns:
        is_a_name = column.values is None or column.is_identifier
        if is_a_name and len({*column.texts}) == len(column.texts):
            return column.texts
    return [f"fila {number} de los datos" for number in range(1, len(columns[0].texts) + 1)]


def _notes(used: list[Column], rows: int, drawn: int) -> list[str]:
    notes = [
        f"En «{column.name}», «{column.stray[:30]}» no es un número: cuenta como un hueco."
        for column in used
        if column.stray
    ]
    if left_out := len(used[0].texts) - rows:
        notes.append(f"Filas que se dejan fuera por tener algún hueco: {left_out}.")
    if drawn < rows:
        notes.append(f"El dibujo muestra {drawn} filas, repartidas por toda la tabla.")
    return notes
