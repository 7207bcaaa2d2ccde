"""Setting up the course on the campus."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autograder.aula.folder import Aula
from autograder.cli.app import AulaOption, command
from autograder.cli.commands.assessing import DEFAULT_VARIANTS, QuizUnits, Seed, Variants


@command
def campus(
    unidades: QuizUnits = None,
    salida: Annotated[
        Path, Option("--salida", metavar="ARCHIVO", help="Si no se da, ./curso.mbz.")
    ] = Path("curso.mbz"),
    aula: AulaOption = Path("aula"),
    variantes: Variants = DEFAULT_VARIANTS,
    semilla: Seed = None,
) -> None:
    """Escribe el curso para restaurarlo en Moodle: cada semana con su zip, tarea y cuestionario."""
    from autograder.cli.terminal import ProgressBar
    from autograder.workflows.moodle_course import write_moodle_course
    from autograder.workflows.moodle_course_news import RESTORE_STEPS, course_news
    from autograder.workflows.places import course_for

    folder = Aula(aula)
    course = course_for(folder, None).usable()
    with ProgressBar() as bar:
        written = write_moodle_course(
            course, folder, unidades or [], salida, variantes, semilla, bar.show
        )
    print("\n".join(course_news(written)))
    print(f"\nCurso para Moodle, solo para ti: {written.path} (semilla {written.seed})")
    print("\n".join(RESTORE_STEPS))
