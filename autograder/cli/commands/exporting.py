"""Exporting marks."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.aula.folder import Aula
from autograder.cli.app import AulaOption, command


@command
def exportar(
    unidad: Annotated[str, Argument(help="Si no se da, todas y la tabla del curso.")] = "",
    aula: AulaOption = Path("aula"),
    moodle: Annotated[
        Path | None,
        Option("--moodle", metavar="HOJA.csv", help="Rellena la hoja de calificaciones."),
    ] = None,
    canvas: Annotated[
        Path | None,
        Option("--canvas", metavar="LIBRO.csv", help="Rellena el libro de calificaciones."),
    ] = None,
    nbgrader: Annotated[
        bool,
        Option(
            "--nbgrader", help="Deja los informes en feedback/, para nbgrader release_feedback."
        ),
    ] = False,
    confirmar: Annotated[
        bool,
        Option(
            "--confirmar", help="La hoja de Moodle es de esta unidad, aunque no se pueda saber."
        ),
    ] = False,
    comentarios: Annotated[
        bool,
        Option(
            "--comentarios",
            help="Añade tus comentarios a la hoja de Moodle. Los de allí conservan el texto, pero "
            "pierden el formato, las imágenes y el audio.",
        ),
    ] = False,
) -> None:
    """Reescribe notas e informes con lo puntuado, y prepara la subida al campus."""
    from autograder.cli import terminal
    from autograder.workflows import exporting

    folder = Aula(aula)
    folder.require()
    sheets = exporting.CampusSheets(moodle, canvas, confirmar, comentarios)
    with terminal.ProgressBar() as progress:
        exported = exporting.export(folder, unidad, sheets, progress.show)
    terminal.show_export(exported)
    if nbgrader:
        from autograder.workflows import nbgrader_exchange as exchange

        root = exchange.nbgrader_folder(Path())
        for feedback in exchange.write_feedback(folder, exported.units, root):
            for sentence in exchange.feedback_news(feedback):
                terminal.say(sentence)
