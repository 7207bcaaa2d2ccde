"""The `curso` command."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys


def main() -> None:
    # Imports leave no garbage worth looking for, and at exit none is worth collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or Typer has it search every package
    # Imported here because each judge's process starts by importing this package again.
    import typer

    from autograder.base.errors import CourseError, system_problem
    from autograder.cli import commands
    from autograder.cli.app import app
    from autograder.cli.spanish import usage_problem

    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")
    # jsonschema spends over a second building this optional IRI parser, which nothing here uses.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = app(sys.argv[1:] or ["--help"], prog_name="curso", standalone_mode=False)
    except CourseError as error:
        sys.exit(str(error))
    except typer.TyperException as error:
        print(usage_problem(error), file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        sys.exit(system_problem(error))
    if status == 130:
        print("Interrumpido. Si repites la orden, seguirá donde iba.", file=sys.stderr)
    sys.exit(status)
