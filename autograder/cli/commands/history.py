"""Looking up one student."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.cli.app import AulaOption, command
from autograder.model.setting_values import is_unit, setting_key
from autograder.workflows.places import graded_unit


@command
def historial(
    quien: Annotated[
        list[str],
        Argument(
            metavar="[UNIDAD] QUIEN",
            help="Su nombre, su correo o su columna «estudiante». Delante puede ir una unidad.",
        ),
    ],
    aula: AulaOption = Path("aula"),
) -> None:
    """Muestra el curso de un estudiante o, con una unidad, sus entregas, notas y cambios."""
    from autograder.aula.imported_marks import load_imported
    from autograder.cli.terminal import show_sections
    from autograder.workflows.history import term_history, unit_history
    from autograder.workflows.history_news import term_sections, unit_sections

    folder = Aula(aula)
    folder.require()
    first, *rest = quien
    if rest and (is_unit(first) or first.lower() in folder.units()):
        show_sections(
            unit_sections(unit_history(folder, graded_unit(folder, first), " ".join(rest)))
        )
    elif rest and setting_key(first) in load_imported(folder.root).marks:
        show_sections(term_sections(term_history(folder, " ".join(rest))))
    elif setting_key(first) in map(setting_key, folder.units()):
        raise CourseError(f"Falta decir de quién: curso historial {first} ana@example.edu")
    else:
        show_sections(term_sections(term_history(folder, " ".join(quien))))
