"""Grading a class."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.aula.folder import Aula
from autograder.cli.app import AulaOption, Unit, command
from autograder.cli.isolation import Isolation, NoIsolation, chosen_isolation
from autograder.workflows.grading_request import GradingRequest, course_and_unit
from autograder.workflows.places import unused_copy


@command
def calificar(
    unidad: Unit,
    entregas: Annotated[
        Path | None,
        Argument(
            help="El zip de Moodle, Canvas o Blackboard, una carpeta o un cuaderno. Si no se da, "
            "las que ya tiene el aula."
        ),
    ] = None,
    aula: AulaOption = Path("aula"),
    lista: Annotated[
        list[Path] | None,
        Option(
            "--lista",
            metavar="ARCHIVO",
            help="La lista de clase: la hoja de Moodle, el libro de Canvas, o un CSV o xlsx tuyo. "
            "Se puede repetir.",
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
    aceptar_cambios: Annotated[
        bool,
        Option(
            "--aceptar-cambios",
            help="Baja las notas que la orden enumeró al ver que han cambiado las pruebas.",
        ),
    ] = False,
    aislamiento: Isolation = "",
    sin_aislamiento: NoIsolation = False,
) -> None:
    """Califica las entregas de una unidad y escribe los resultados.

    Puedes repetirla cuando quieras: solo ejecuta lo que ha cambiado y conserva tus notas.
    """
    from autograder.judge.launch import ONE_THREAD

    os.environ.update(ONE_THREAD)  # before NumPy loads, or its threads spin while the judges start
    from autograder.cli import terminal
    from autograder.workflows import grading_news

    folder = Aula(aula)
    course, unit = course_and_unit(folder, unidad, curso)
    if not curso and (copy := unused_copy(folder, course)):
        terminal.say(grading_news.unused_copy_notice(copy))
    request = GradingRequest(
        course,
        unit,
        entregas,
        folder,
        class_lists=lista or (),
        isolation=chosen_isolation(aislamiento, sin_aislamiento),
        students=[name for name in estudiante or () if name],
        accept_changes=aceptar_cambios,
    )
    grade_and_show(request)


def grade_and_show(request: GradingRequest) -> None:
    from autograder.cli import terminal
    from autograder.workflows import grading, grading_news

    with terminal.ProgressBar() as progress:
        graded = grading.grade(request, progress.show)
    for sentence in grading_news.grading_news(graded):
        terminal.say(sentence)
    if graded.exported:
        terminal.show_export(graded.exported)
    for sentence in grading_news.fall_news(graded):
        terminal.say(sentence)
