"""Grading a class."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.aula.folder import Aula
from autograder.cli.app import AulaOption, Unit, command
from autograder.cli.isolation import Isolation, NoIsolation, chosen_isolation
from autograder.model.course import resolve_unit
from autograder.workflows.places import course_for


@command
def calificar(
    unidad: Unit,
    entregas: Annotated[
        Path, Argument(help="El zip de Moodle, Canvas o Blackboard, una carpeta o un cuaderno.")
    ],
    aula: AulaOption = Path("aula"),
    lista: Annotated[
        Path | None,
        Option(
            "--lista",
            metavar="ARCHIVO",
            help="La lista de clase: la hoja de Moodle, el libro de Canvas, o un CSV o xlsx tuyo.",
        ),
    ] = None,
    estudiante: Annotated[
        list[str] | None,
        Option(
            "--estudiante",
            metavar="QUIEN",
            help="De quién es un archivo suelto; pasa a ser el que cuenta. Se puede repetir.",
        ),
    ] = None,
    curso: Annotated[
        Path | None,
        Option(
            "--curso", metavar="DIR", help="Califica el aula desde ahora con esta copia del curso."
        ),
    ] = None,
    aislamiento: Isolation = "",
    sin_aislamiento: NoIsolation = False,
) -> None:
    """Califica las entregas de una unidad y escribe los resultados.

    Puedes repetirla cuando quieras: solo ejecuta lo que ha cambiado y conserva tus notas.
    """
    from autograder.cli import terminal
    from autograder.workflows import grading
    from autograder.workflows.storing import Request

    folder = Aula(aula)
    if folder.exists:
        folder.require()
    else:
        folder.check_place()
    course = course_for(folder, curso).usable()
    unit = resolve_unit(unidad, course.units())
    isolation = chosen_isolation(aislamiento, sin_aislamiento)
    students = [name for name in estudiante or () if name]
    request = Request(course, unit, entregas, folder, lista, isolation, students)
    with (
        terminal.ProgressBar() as progress,
        grading.graded_class(request, progress.show) as outcome,
    ):
        progress.finish()
        terminal.say(f"Entregas ejecutadas: {outcome.run}. Sin cambios: {outcome.unchanged}.")
        for message in outcome.messages:
            terminal.say(message)
        from autograder.workflows import exporting

        terminal.show_export(exporting.export_unit(folder, unit))
