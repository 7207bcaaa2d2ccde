"""Reading families of exam tasks: one file each, in solutions/UNIT/examen/.

templates/familia.py.txt shows the format. A variant is one choice for each of a family's options.
"""

import ast
import itertools
import keyword
import re
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from autograder.base.errors import CourseError
from autograder.model import exam_check
from autograder.model.course import EXAM_FOLDER, Course
from autograder.model.exam import QUESTION

_MARK = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_SIGNATURE = "firma"
_CHOICES = "variante"  # the argument through which a family's functions learn the variant
_RESERVED = {*vars(exam_check), "ejemplos", "pruebas", QUESTION}  # the notebook's own names


class _Declaration(BaseModel):
    """The names that a family's file must define."""

    title: str = Field(alias="TITULO")
    minutes: int = Field(alias="MINUTOS", gt=0)
    statement: str = Field(alias="ENUNCIADO")
    options: dict[str, dict[str, str]] = Field(alias="OPCIONES")
    edges: dict[str, str] = Field(alias="LIMITES", default={})
    solution: Callable[..., Any] = Field(alias="solucion")
    inputs: Callable[..., dict[str, Any] | None] = Field(alias="entradas")


class Family:
    def __init__(self, path: Path) -> None:
        self.path, self.name, self.unit = path, path.stem, path.parents[1].name
        if not self.name.isidentifier() or keyword.iskeyword(self.name) or self.name in _RESERVED:
            raise self.error("tiene un nombre que no sirve para la función que pide: cámbialo")
        namespace: dict[str, Any] = {}
        with self.blamed():
            self.source = path.read_text(encoding="utf-8-sig")
            exec(compile(self.source, path, "exec"), namespace)
        try:
            self.declared = _Declaration.model_validate(namespace)
        except ValidationError as error:
            raise self.error(f"no define bien {error.errors()[0]['loc'][0]}") from None
        options = self.declared.options
        self.variants = [
            TaskVariant(self, dict(zip(options, values, strict=True)))
            for values in itertools.product(*options.values())
        ]
        if len(self.variants) < 2:
            raise self.error("necesita al menos dos variantes en OPCIONES")
        if unsaid := options.keys() - _MARK.findall(self.declared.statement):
            raise self.error(f"no lleva {{{{{min(unsaid)}}}}} en su ENUNCIADO")

    def error(self, problem: str) -> CourseError:
        return CourseError(f"La familia «{self.unit}/{EXAM_FOLDER}/{self.path.name}» {problem}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an error in the lecturer's code into a message that gives its line."""
        try:
            yield
        except CourseError:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            place = f" en la línea {lines[-1]}" if lines else ""
            raise self.error(f"falla{place} ({type(error).__name__}: {error})") from None


@dataclass(frozen=True, eq=False)
class TaskVariant:
    family: Family
    choices: dict[str, str]  # by option

    @property
    def label(self) -> str:
        return ", ".join(self.choices.values())

    @property
    def signature(self) -> str:
        return f"{self.family.name}({', '.join(self.arguments)})"

    @property
    def arguments(self) -> list[str]:
        return [argument.arg for argument in self._definition.args.args]

    @property
    def statement(self) -> str:
        return self._filled(self.family.declared.statement).strip()

    @property
    def edges(self) -> dict[str, str]:
        """What each edge case is, in the statement's words."""
        return {name: self._filled(text) for name, text in self.family.declared.edges.items()}

    @property
    def solution(self) -> str:
        """The source of a function that solves this variant and no other."""
        return ast.unparse(self._definition)

    @cached_property
    def solve(self) -> Callable[..., Any]:
        """`solution`, compiled beside nothing but NumPy, as it will be in a notebook."""
        namespace: dict[str, Any] = {"np": np}
        exec(compile(ast.Module([self._definition], []), self.family.path, "exec"), namespace)
        return namespace[self.family.name]

    def draw_inputs(self, chance: np.random.Generator, kind: str) -> dict[str, Any] | None:
        """Its arguments in order, or None if the family turned this draw down."""
        drawn = self.family.declared.inputs(chance, SimpleNamespace(**self.choices), kind)
        if drawn is None:
            return None
        if missing := [name for name in self.arguments if name not in drawn]:
            raise self.family.error(f"no da «{missing[0]}» en sus entradas")
        return {name: drawn[name] for name in self.arguments}

    def _filled(self, text: str) -> str:
        options = self.family.declared.options
        words = {option: options[option][value] for option, value in self.choices.items()}
        words[_SIGNATURE] = f"`{self.signature}`"
        return _MARK.sub(lambda mark: words.get(mark[1], mark[0]), text)

    @cached_property
    def _definition(self) -> ast.FunctionDef:
        """`solucion` without the other variants' branches, or the arguments that only they use."""
        functions = (n for n in ast.parse(self.family.source).body if type(n) is ast.FunctionDef)
        function = next((each for each in functions if each.name == "solucion"), None)
        if function is None:
            raise self.family.error("tiene que definir solucion con «def»")
        if ast.get_docstring(function):
            del function.body[0]
        with self.family.blamed():
            _BranchPruner(self.choices).visit(function)
        used = _names_in(function)
        function.name, function.args.defaults = self.family.name, []
        function.args.args = [argument for argument in function.args.args if argument.arg in used]
        return ast.fix_missing_locations(function)


class _BranchPruner(ast.NodeTransformer):
    """Settles every `if` that depends on the variant alone."""

    def __init__(self, choices: dict[str, str]) -> None:
        self._scope = {_CHOICES: SimpleNamespace(**choices)}

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        if _names_in(node.test) != {_CHOICES}:
            return self.generic_visit(node)
        branch = ast.Module(node.body if self._value(node.test) else node.orelse, [])
        self.generic_visit(branch)
        return branch.body

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if _names_in(node.test) != {_CHOICES}:
            return self.generic_visit(node)
        return self.visit(node.body if self._value(node.test) else node.orelse)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if _names_in(node) == {_CHOICES} and isinstance(node.value, ast.Name):
            return ast.Constant(self._value(node))
        return self.generic_visit(node)

    def _value(self, expression: ast.expr) -> Any:
        return eval(ast.unparse(expression), dict(self._scope))


def _names_in(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def read_families(course: Course, units: Collection[str] | None = None) -> list[Family]:
    """The families of those units, or of all, in the order in which they are taught."""
    families: dict[str, Family] = {}
    for unit in course.all_units():
        if units is None or unit in units:
            for path in sorted((course.solutions / unit / EXAM_FOLDER).glob("[!._]*.py")):
                if path.stem in families:
                    raise families[path.stem].error("se llama igual que la de otra unidad")
                families[path.stem] = Family(path)
    return list(families.values())
