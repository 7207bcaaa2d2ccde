"""Marking by hand, alone or with assistants."""

import contextlib
import re
import unicodedata
import webbrowser
from itertools import chain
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
    from autograder.marking.server import serve

    def announce(address: str) -> None:
        print(f"La página de revisión está en {address}")
        print("Todo se guarda solo. Al terminar, pulsa Ctrl-C y usa «curso exportar».", flush=True)
        if not sin_navegador:
            webbrowser.open(address)

    folder = graded_aula(aula)
    with contextlib.suppress(KeyboardInterrupt):
        serve(folder, graded_unit(folder, unidad), puerto, announce)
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
    from autograder.marking.handouts import deal

    folder = graded_aula(aula)
    unit = graded_unit(folder, unidad)
    parts = (part.strip() for name in nombres for part in name.split(","))
    markers = [unicodedata.normalize("NFC", part) for part in parts if part]
    handouts = deal(folder, unit, markers, por_grupo)
    if not any(handout.page for handout in handouts):
        print(f"En {unit} no queda ninguna respuesta por puntuar.")
        return
    for handout in handouts:
        groups = f" (grupos: {', '.join(handout.groups)})" if handout.groups else ""
        where = f" → {handout.page}" if handout.page else ""
        print(f"{handout.marker}: {handout.answers} por puntuar{groups}{where}")
    if moved := sum(handout.taken_over for handout in handouts):
        print(f"Cambian de manos respecto al reparto anterior: {moved}. Reenvía todas las páginas.")
    print("Envía a cada persona su página, que lleva la respuesta modelo. Te devolverá un .json:")
    print("pásalo a «curso importar».")


@command
def importar(
    archivos: Annotated[list[Path], Argument(help="Los .json que devuelven tus ayudantes.")],
    aula: AulaOption = Path("aula"),
) -> None:
    """Incorpora las notas de tus ayudantes, sin pisar ninguna otra."""
    from autograder.marking.returns import import_marks

    folder, pending, failed = graded_aula(aula), {}, False
    # Windows' shells leave «*.json» as typed.
    named = ([p] if p.exists() else sorted(p.parent.glob(p.name)) or [p] for p in archivos)
    for path in chain(*named):
        try:
            done = import_marks(folder, path)
        except CourseError as error:
            print(error)
            failed = True
            continue
        print(
            f"{done.marker}, {done.unit}: nuevas, {done.new}; ya estaban, {done.known}; "
            f"sin importar, {len(done.refused)}."
        )
        for line in done.refused:
            print("  -", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", line))
        pending[done.unit] = done.pending
    for unit, left in pending.items():
        print(f"Quedan por puntuar en {unit}: {left}.")
    _refresh(folder)
    if failed:
        raise Exit(1)


def _refresh(aula: Aula) -> None:
    from autograder.workflows import exporting

    try:
        for skipped in exporting.refresh(aula):
            print(skipped)
    except CourseError as error:
        print(f"Las notas están guardadas, pero falta «curso exportar». {error}")
