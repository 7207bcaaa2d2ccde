"""The course as a web site."""

import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.cli.app import NoBrowser, Port, command
from autograder.cli.terminal import ProgressBar, say
from autograder.model.course import Course


@command
def sitio(
    unidades: Annotated[
        list[str] | None, Argument(metavar="[UNIDAD…]", help="Solo estas unidades: 04-pca, 04 o 4.")
    ] = None,
    salida: Annotated[
        Path, Option("--salida", metavar="CARPETA", help="Dónde se escribe; si no se da, ./sitio.")
    ] = Path("sitio"),
    servir: Annotated[bool, Option("--servir", help="Después lo muestra en este equipo.")] = False,
    puerto: Port = 8000,
    sin_navegador: NoBrowser = False,
) -> None:
    """Escribe el curso como un sitio web: lecciones, ejercicios, práctica y diapositivas."""
    from autograder.site.preview import preview_server
    from autograder.workflows.site import write_site

    with ProgressBar() as bar:
        site = write_site(Course.find(), unidades or [], salida, bar.show)
    state = "ya estaba al día" if site.was_current else "está"
    say(
        f"El sitio {state} en {salida}: copia esa carpeta a un servidor de páginas, o usa --servir."
    )
    if servir:
        with preview_server(salida, puerto) as server, suppress(KeyboardInterrupt):
            address = f"http://127.0.0.1:{server.server_port}/"
            print(f"Míralo en {address} (Ctrl + C para terminar).", flush=True)
            if not sin_navegador:
                webbrowser.open(address)
            server.serve_forever()
