"""Opening the course as a student."""

from pathlib import Path

from autograder.cli.app import NoBrowser, Port, command
from autograder.model.course import Course


@command
def abrir(puerto: Port = 8888, sin_navegador: NoBrowser = False) -> None:
    """Abre el curso en JupyterLab, en tu copia mi-curso/.

    Añade a mi-curso/ los cuadernos que falten y nunca sobrescribe los que ya están.
    """
    from autograder.build import copies
    from autograder.workflows import lab

    around = (folder for folder in (Path.cwd(), *Path.cwd().parents) if folder.name == "mi-curso")
    folder = next(around, Path("mi-curso"))
    copies.student_copy(Course.find(), folder)
    lab.open_lab(folder, puerto, not sin_navegador)
