"""Looking up one student."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from autograder.cli.app import AulaOption, Unit, command
from autograder.workflows.places import graded_aula, graded_unit


@command
def historial(
    unidad: Unit,
    quien: Annotated[str, Argument(help="Su nombre, su correo o su columna «estudiante».")],
    aula: AulaOption = Path("aula"),
) -> None:
    """Muestra las entregas, las notas y los cambios de un estudiante."""
    from autograder.cli.history import show_history

    folder = graded_aula(aula)
    show_history(folder, graded_unit(folder, unidad), quien)
