"""Marks from elsewhere, and the new year."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.cli.app import AulaOption, command


@command
def notas(
    nombre: Annotated[str, Argument(help="Cómo se llaman en ajustes.toml: parcial, julio…")],
    archivo: Annotated[
        Path | None, Argument(help="Un CSV o xlsx: de un cuestionario, del campus o tuyo.")
    ] = None,
    aula: AulaOption = Path("aula"),
    columna: Annotated[
        str | None,
        Option("--columna", metavar="C", help="La de las notas: su letra, o parte de su título."),
    ] = None,
    sobre: Annotated[
        str | None,
        Option("--sobre", metavar="N", help="Su nota máxima; si no se da, la del aula."),
    ] = None,
    resto_ausentes: Annotated[
        bool, Option("--resto-ausentes", help="Quien no esté en el archivo no se presentó.")
    ] = False,
    sustituir: Annotated[
        bool, Option("--sustituir", help="Quien no esté en el archivo pierde la nota que tenía.")
    ] = False,
    quitar: Annotated[
        bool, Option("--quitar", help="Quita del aula las notas con este nombre.")
    ] = False,
) -> None:
    """Incorpora las notas de un examen o un cuestionario, para la nota final.

    NP, un guion o una celda vacía son una ausencia. Repítela para corregir.
    """
    from autograder.cli import terminal
    from autograder.workflows import exporting, outside_marks
    from autograder.workflows.outside_marks_news import import_news

    folder = Aula(aula)
    folder.require()
    if quitar == bool(archivo):
        raise CourseError("Da un nombre y un archivo, como en «curso notas parcial notas.xlsx».")
    if archivo is None:
        removed = outside_marks.remove_marks(folder, nombre)
        terminal.say(f"Notas quitadas: {removed}. Siguen a la vista en «curso historial».")
        return
    request = outside_marks.MarksRequest(
        nombre, archivo, columna, _maximum(sobre), resto_ausentes, sustituir
    )
    done = outside_marks.import_marks(folder, request)
    terminal.say_all(import_news(done))
    if done.is_in_a_block:
        try:
            terminal.show_export(exporting.export_final_marks(folder))
        except CourseError as error:
            terminal.say(f"Las notas están guardadas, pero falta «curso exportar». {error}")


@command
def renovar(
    carpeta: Annotated[
        Path | None,
        Argument(help="Dónde crear el aula nueva. Si no se da, ocupa el sitio de la actual."),
    ] = None,
    aula: AulaOption = Path("aula"),
) -> None:
    """Empieza un curso nuevo con tus ajustes y comentarios, y sin ningún estudiante.

    El aula de este curso se conserva entera.
    """
    from autograder.cli import terminal
    from autograder.workflows.renewing import renew, renewal_news

    terminal.say_all(renewal_news(renew(Aula(aula), carpeta)))


def _maximum(typed: str | None) -> float | None:
    try:
        return None if typed is None else float(typed.replace(",", "."))
    except ValueError:
        raise CourseError(f"--sobre debe ser un número, como 20, y es «{typed}».") from None
