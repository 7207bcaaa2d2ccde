"""The `curso` command. Each command imports what it needs, so that all of them start quickly."""

import sys
from typing import Annotated

import typer

from autograder.course import Course, resolve_unit
from autograder.errors import CourseError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def curso() -> None:
    """Curso de SVD, PCA y descenso de gradiente."""


@app.command()
def construir(
    unidad: Annotated[str, typer.Argument()] = "",
    comprobar: bool = False,
    forzar: bool = False,
) -> None:
    """Ejecuta solutions/ y regenera course/."""
    from autograder import build

    course = Course.find()
    folders = sorted(path.name for path in course.solutions.iterdir() if path.is_dir())
    only = resolve_unit(unidad, folders) if unidad else ""
    paths = build.stale(course, only) if comprobar else build.build(course, only, forzar)
    for path in paths:
        print(path.relative_to(course.root))


def main() -> None:
    try:
        app()
    except CourseError as error:
        sys.exit(str(error))
