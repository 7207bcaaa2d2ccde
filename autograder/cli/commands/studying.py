"""Opening the course as a student."""

from autograder.cli.app import NoBrowser, Port, command
from autograder.model.course import Course


@command
def abrir(puerto: Port = 8888, sin_navegador: NoBrowser = False) -> None:
    """Abre el curso en JupyterLab, en tu copia mi-curso/.

    Añade a mi-curso/ los cuadernos que falten y nunca toca tus respuestas.
    """
    from autograder.workflows import lab

    course, folder = Course.find(), lab.work_folder()
    print(lab.prepare_folder(course, folder))

    def say_where(address: str) -> None:
        print(f"JupyterLab está en {address}")
        print(
            f"Tu trabajo se guarda en {folder}. Para cerrarlo, pulsa Ctrl-C dos veces.", flush=True
        )

    lab.open_lab(course, folder, puerto, not sin_navegador, say_where)
