"""Marking by hand, alone or with assistants."""

import contextlib
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.cli.app import AulaOption, NoBrowser, Port, Unit, command
from autograder.workflows.places import graded_aula, graded_unit


@command
def revisar(
    unidad: Annotated[str, Argument(help="Por cuál empezar; si no se da, la última.")] = "",
    aula: AulaOption = Path("aula"),
    puerto: Port = 8890,
    sin_navegador: NoBrowser = False,
) -> None:
    """Abre la página para puntuar respuestas escritas y revisar entregas."""
    from autograder.marking.loopback import serve
    from autograder.marking.server import MarkingSite

    def announce(address: str) -> None:
        print(f"La página de revisión está en {address}")
        print("Todo se guarda solo. Al terminar, pulsa Ctrl-C y usa «curso exportar».", flush=True)
        if not sin_navegador:
            webbrowser.open(address)

    folder = graded_aula(aula)
    site = MarkingSite(folder, graded_unit(folder, unidad))
    with contextlib.suppress(KeyboardInterrupt):
        serve(site.routes(), puerto, announce)
    _refresh(folder)


@command
def repartir(
    unidad: Unit,
    nombres: Annotated[list[str], Argument(help='Quiénes corrigen: Ana Blas "Eva Sanz".')],
    aula: AulaOption = Path("aula"),
    por_grupo: Annotated[
        bool, Option("--por-grupo", help="Da grupos enteros, en vez de partes iguales.")
    ] = False,
) -> None:
    """Reparte las respuestas sin puntuar en una página por ayudante."""
    from autograder.marking.dealing import deal
    from autograder.marking.messages import deal_lines

    folder = graded_aula(aula)
    dealt = deal(folder, graded_unit(folder, unidad), nombres, por_grupo)
    print("\n".join(deal_lines(dealt)))
    if any(handout.page for handout in dealt.handouts):
        print("Pásalo a «curso importar».")


@command
def importar(
    archivos: Annotated[list[Path], Argument(help="Los .json que devuelven tus ayudantes.")],
    aula: AulaOption = Path("aula"),
) -> None:
    """Incorpora las notas de tus ayudantes, sin pisar ninguna otra."""
    from autograder.marking.importing import import_marks
    from autograder.marking.messages import import_lines, pending_text

    folder, last_by_unit, failed = graded_aula(aula), {}, False
    for path in (path for typed in archivos for path in _matching(typed)):
        try:
            done = import_marks(folder, path)
        except CourseError as error:
            print(error)
            failed = True
            continue
        print("\n".join(import_lines(done)))
        last_by_unit[done.unit] = done
    for done in last_by_unit.values():
        print(pending_text(done))
    _refresh(folder)
    if failed:
        raise Exit(1)


def _matching(typed: Path) -> list[Path]:
    """Expand «*.json», which Windows' shells leave as typed."""
    if typed.exists():
        return [typed]
    return sorted(typed.parent.glob(typed.name)) or [typed]


def _refresh(aula: Aula) -> None:
    from autograder.workflows import exporting

    try:
        for skipped in exporting.refresh(aula):
            print(skipped)
    except CourseError as error:
        print(f"Las notas están guardadas, pero falta «curso exportar». {error}")
