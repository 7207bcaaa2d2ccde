"""Beginners' slips of indentation and operators, planted one at a time in right answers."""

import ast
import inspect
import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from tests.answers.registry import answers_of
from tests.helpers.cells import run_cell
from tests.helpers.marking import reference_source, run_after_setup
from tutor_svd import Tutor
from tutor_svd.unidades import ejercicios

# For each exercise and kind of slip, the ids that were read and found true (model-labelled).
REVIEWED = Path(__file__).parents[1] / "answers" / "planted_names.json"
INDENTATION = "indentation"
_ALWAYS_TRUE = {
    INDENTATION: {"sangria", "return-dentro-del-bucle", "falta-el-return"},
    "* for @": {"asterisco-por-arroba"},
    "= for +=": {"solo-la-ultima-vuelta"},
    "// for /": {"redondear"},
    "^ for **": {"circunflejo-en-lugar-de"},
}
_WRITTEN_INSTEAD = {
    ast.Add: ("+", ["-", "*"]),
    ast.Sub: ("-", ["+"]),
    ast.Mult: ("*", ["/", "@", "+"]),
    ast.Div: ("/", ["*", "//"]),
    ast.FloorDiv: ("//", ["/"]),
    ast.MatMult: ("@", ["*"]),
    ast.Pow: ("**", ["*", "^"]),
    ast.Lt: ("<", [">", "<="]),
    ast.LtE: ("<=", [">=", "<"]),
    ast.Gt: (">", ["<", ">="]),
    ast.GtE: (">=", ["<=", ">"]),
    ast.Eq: ("==", ["!="]),
    ast.NotEq: ("!=", ["=="]),
    ast.And: ("and", ["or"]),
    ast.Or: ("or", ["and"]),
}


@dataclass(frozen=True)
class Slip:
    unit: str
    exercise: str
    answer: str  # the name of the function that it is planted in
    kind: str  # INDENTATION, or what is written for what, as in "- for +"
    line: int
    text: str

    @property
    def written(self):
        return self.text.splitlines()[self.line - 1].strip()

    def verdict(self):
        stored = {answer.__name__: answer.__globals__ for answer in answers_of(self.unit)}
        namespace = dict(stored.get(self.answer) or run_after_setup(self.unit))
        function = run_cell(self.text, namespace)[self.answer]
        with mock.patch("tutor_svd.tutor.SECONDS", 1):  # some slips make a loop endless
            return Tutor(self.unit)._check(self.exercise, function)


def slips_of(unit):
    """Both kinds in each solution; and of indentation in the stored answers, which have loops."""
    found = []
    for name in (exercise.nombre for exercise in ejercicios(unit)):
        text = _without_comments(reference_source(unit, name))
        found += [Slip(unit, name, name, *slip) for slip in (*_operators(text), *_indents(text))]
    for answer in (answer for answer in answers_of(unit) if answer.is_right):
        text = _without_comments(inspect.getsource(answer))
        found += [Slip(unit, answer.exercise, answer.__name__, *slip) for slip in _indents(text)]
    return found


def true_names():
    return json.loads(REVIEWED.read_bytes())


def lines_blamed(verdict):
    """Those that the steps point at, or else the one where the answer stops."""
    incident = verdict.failed.registro.incident
    place = (verdict.clue and verdict.clue.place) or (incident and incident.place) or ""
    return {int(number) for number in re.findall(r"\b\d+\b", place)}


def objection(slip, verdict, reviewed):
    """What is wrong with the tutor's account of the slip, if anything."""
    mistake, clue = verdict.mistake, verdict.clue
    true = {*_ALWAYS_TRUE.get(slip.kind, ()), *reviewed.get(slip.exercise, {}).get(slip.kind, ())}
    if mistake and mistake.id not in true:
        return f"[{slip.kind}] is named «{mistake.nombre}», which has not been reviewed"
    if clue and clue.place and slip.line not in lines_blamed(verdict):
        return f"[{slip.kind}] is put down to the {clue.place}"
    return None


def _without_comments(source):
    """One statement a line, with no decorator or docstring."""
    tree = ast.parse(textwrap.dedent(source))
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        function.decorator_list = []
        if ast.get_docstring(function):
            function.body = function.body[1:]
    return "\n".join(line for line in ast.unparse(tree).splitlines() if line.strip())


def _operators(text):
    lines = text.splitlines()
    for node in ast.walk(ast.parse(text)):
        match node:
            case (
                ast.BinOp(left, op, right)
                | ast.Compare(left, [op], [right])
                | ast.BoolOp(op, [left, right])
                | ast.AugAssign(left, op, right)
            ):
                sign, others = _WRITTEN_INSTEAD.get(type(op), ("", []))
            case _:
                continue
        suffix = "=" if isinstance(node, ast.AugAssign) else ""
        line, start, end = lines[node.lineno - 1].encode(), left.end_col_offset, right.col_offset
        for other in [*others, ""] if suffix else others:
            between = line[start:end].replace(sign.encode(), other.encode())
            changed = (line[:start] + between + line[end:]).decode()
            kind = f"{other}{suffix} for {sign}{suffix}"
            yield kind, node.lineno, _with_lines(lines, node, [changed])


def _indents(text):
    lines = text.splitlines()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.stmt) and node.col_offset:
            own = lines[node.lineno - 1 : node.end_lineno]
            deeper, shallower = ["    " + line for line in own], [line[4:] for line in own]
            for moved in [deeper, shallower] if node.col_offset > 4 else [deeper]:
                changed = _with_lines(lines, node, moved)
                try:
                    compile(changed, "<celda>", "exec")
                except SyntaxError:
                    continue
                yield INDENTATION, node.lineno, changed


def _with_lines(lines, node, new):
    return "\n".join([*lines[: node.lineno - 1], *new, *lines[node.lineno - 1 + len(new) :]])
