"""The application, and the options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from autograder.cli.spanish import Command, Group
from autograder.workflows.places import copies_below, locate_aula

app = typer.Typer(
    cls=Group,
    help="Curso de SVD, PCA y descenso de gradiente, con ejercicios que se corrigen solos.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
command = app.command(cls=Command)

AulaOption = Annotated[
    Path,
    Option(
        "--aula",
        metavar="DIR",
        callback=locate_aula,
        help="La carpeta de la clase; si no se da, ./aula.",
    ),
]
Port = Annotated[int, Option("--puerto", metavar="N", help="El puerto en localhost.")]
NoBrowser = Annotated[
    bool, Option("--sin-navegador", help="Muestra la dirección sin abrir el navegador.")
]
Unit = Annotated[str, Argument(help="04-pca, 04 o 4; o el nombre de un examen.")]
_HAND_OUT = ("abrir", "campus", "cuestionario", "empaquetar", "hojas", "sitio")


@app.callback()
def _say_which_course(context: typer.Context) -> None:
    if context.invoked_subcommand in _HAND_OUT and (copies := copies_below()):
        typer.echo(
            f"Se usa el curso original. Para usar tu copia, entra en «{copies[0]}».", err=True
        )
