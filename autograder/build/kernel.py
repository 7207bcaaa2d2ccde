"""Running one of the course's own notebooks in Jupyter's kernel."""

import os
import re
import warnings
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from autograder.base.errors import CourseError
from autograder.model.course import Course

_CELL_SECONDS = 600
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# The library's own exceptions, which need no traceback.
_OWN_ERRORS = {
    "EnunciadoInvalido": "{}",
    "EjercicioSinResolver": "La solución no pasa su comprobación. Si has cambiado los números del "
    "enunciado, cambia también los de la solución.\n{}",
}


def execute(
    course: Course,
    source: Path,
    notebook: NotebookNode,
    *,
    allow_errors: bool = False,
    **variables: str,
) -> None:
    """Fill in the outputs of `notebook`, run in the folder of `source` with these variables."""
    environment = {**os.environ, **variables, "PYTHONPATH": str(course.released)}
    environment.pop("MPLBACKEND", None)
    client = NotebookClient(
        notebook,
        timeout=_CELL_SECONDS,
        allow_errors=allow_errors,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    # On Windows, pyzmq says that it needs one more thread, and starts it.
    warnings.filterwarnings("ignore", "Proactor event loop")
    try:
        client.execute(cwd=str(source.parent), env=environment)
    except CellExecutionError as error:
        reason = _COLOUR.sub("", str(error))
        if error.ename in _OWN_ERRORS:
            reason = _OWN_ERRORS[error.ename].format(error.evalue)
        elif error.ename == "FileNotFoundError":
            reason += f"\nLos archivos que lee un cuaderno van en su carpeta: {source.parent}"
        raise CourseError(f"Una celda de {source.name} falla:\n{reason}") from None
    except (CellTimeoutError, DeadKernelError):
        raise CourseError(
            f"Una celda de {source.name} cierra Python o tarda más de {_CELL_SECONDS} s."
        ) from None
