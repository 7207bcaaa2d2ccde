"""The lecturer's panel."""

import contextlib
import signal
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.cli.app import AulaOption, NoBrowser, Port, command
from autograder.cli.isolation import Isolation, NoIsolation, chosen_isolation


@command
def panel(
    aula: AulaOption = Path("aula"),
    puerto: Port = 8890,
    sin_navegador: NoBrowser = False,
    aislamiento: Isolation = "",
    sin_aislamiento: NoIsolation = False,
) -> None:
    """Abre en el navegador el panel, desde el que se lleva todo el curso."""
    from autograder.marking.loopback import serve
    from autograder.panel.routes import panel_routes
    from autograder.workflows import exporting

    def announce(address: str) -> None:
        print(f"El panel está en {address}")
        print("Deja abierta esta ventana mientras lo uses. Al terminar, pulsa Ctrl-C.", flush=True)
        if not sin_navegador:
            webbrowser.open(address)

    folder, isolation = Aula(aula), chosen_isolation(aislamiento, sin_aislamiento)
    if folder.exists:
        folder.require()
    else:
        folder.check_place()
    for name in ("SIGHUP", "SIGTERM"):  # closing its window, too, must remove the inbox
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with (
        TemporaryDirectory(prefix="curso-panel-", ignore_cleanup_errors=True) as inbox,
        contextlib.suppress(KeyboardInterrupt),
    ):
        serve(panel_routes(folder, Path(inbox), isolation), puerto, announce)
    if folder.units():
        with contextlib.suppress(CourseError):  # the panel writes them when they are next opened
            exporting.refresh(folder)
