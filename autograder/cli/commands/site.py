"""The course as a web site."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.cli.app import NoBrowser, Port, command
from autograder.model.course import Course, resolve_unit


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
    from autograder.build import building
    from autograder.site.building import build_site
    from autograder.site.preview import serve

    course = Course.find()
    units = sorted({resolve_unit(unit, course.units()) for unit in unidades or course.units()})
    building.require_built(course, units)
    build_site(course, units, salida)
    print(f"El sitio está en {salida}: copia esa carpeta a un servidor de páginas, o usa --servir.")
    if servir:
        serve(salida, puerto, not sin_navegador)
