"""What the library learns from an exercise notebook: its order, and the numbers given by hand.

The statement is the only home of a by-hand exercise's numbers. They are read from its LaTeX.
"""

import json
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from nbformat import NotebookNode

from autograder.model.course import Course, unit_number
from autograder.model.template import grade_id, is_answer, is_code

_SYMBOL = r"(?<![\w^\\])\\?([A-Za-z]+)(?:_\{?(\d)\}?)?\s*=\s*"
_MATRIX = r"\\begin\{[pb]matrix\}(.*?)\\end\{[pb]matrix\}"
_GIVEN = re.compile(rf"{_SYMBOL}(?:{_MATRIX}|([^$=]+?))\s*[.,;]?\s*(?=\$|\\q?quad|\\text)", re.S)
_POINT = re.compile(r"\(([^()]+)\)")


def library_file(course: Course, text_file: Path, notebook: NotebookNode) -> dict[Path, str]:
    """What `tutor_svd.datos.del_enunciado` reads, if this is an exercise notebook."""
    if not text_file.stem.endswith("-ejercicios"):
        return {}
    given, statement = {}, ""
    for cell in notebook.cells:
        if is_answer(cell) and is_code(cell):
            takes_nothing = re.search(rf"def {grade_id(cell)}\(\s*\)", cell.source)
            given[grade_id(cell)] = _numbers(statement) if takes_nothing else {}
        if is_answer(cell):
            statement = ""
        elif not is_code(cell):
            statement += f"{cell.source}\n"
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(data)}" for name, data in given.items())
    folder = course.released / "tutor_svd" / "datos" / "enunciados"
    return {folder / f"{unit_number(text_file.stem)}.json": f"{{\n{lines}\n}}\n"}


def _numbers(statement: str) -> dict[str, Any]:
    """Each `M = matrix` or `\\eta = number`, and as `puntos` a displayed list of pairs.

    What is ambiguous, or not plain numbers, is left out: the exercise says so if it needs it.
    """
    texts: list[tuple[str, Any]] = []
    for match in _GIVEN.finditer(statement):
        rows = [row.split("&") for row in (match[3] or "").split(r"\\") if row.strip()]
        is_column = all(len(row) == 1 for row in rows)
        value = match[4] or ([row[0] for row in rows] if is_column else rows)
        texts.append((match[1] + (match[2] or ""), value))
    for display in statement.split("$$")[1::2]:
        points = [re.split(";" if ";" in p else r"(?<!\{),", p) for p in _POINT.findall(display)]
        if len(points) > 1:
            texts.append(("puntos", points))
    found = []
    for name, text in texts:
        with suppress(ValueError, ZeroDivisionError):
            found.append((name, np.vectorize(_number)(np.array(text)).tolist()))
    return {name: x for name, x in found if all(y == x for other, y in found if other == name)}


def _number(text: str) -> float:
    text = re.sub(r"\\[dt]?frac(\{[^{}]+\}|\d)(\{[^{}]+\}|\d)", r"\1/\2", text)
    text = re.sub(r"\\[ ,;!]|[\s{}~]", "", text)
    return float(Fraction(text.replace(",", ".").replace("−", "-")))
