"""Bring a lecturer's copy up to the installed course, keeping what they changed."""

import ast
import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import back_up, write_atomically
from autograder.build.building import has_unsaved_edits
from autograder.build.copies import built_name
from autograder.model import edition
from autograder.model.clutter import is_clutter
from autograder.model.course import Course
from autograder.model.definitions import parse
from autograder.model.statements import statements_of

# Not the first lesson's rehearsal, which is written for the engine and goes with it.
_CHECKS = re.compile(r"course/tutor_svd/unidades/u(\d\d)_(?!numpy/rehearsal)")
_THEIRS_TO_EDIT = ("course/tutor_svd/graficos/", "course/tutor_svd/datos/")


@dataclass
class Update:
    backup: Path | None = None
    renewed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # edited by the lecturer
    overridden: list[str] = field(default_factory=list)  # theirs, but the library needs ours


def update(copy: Course, installed: Course) -> Update:
    """Safe to repeat if it is interrupted."""
    if copy.root == installed.root or (copy.root / "autograder").is_dir():
        raise CourseError(
            "Ejecuta «curso actualizar» dentro de una copia hecha con «curso iniciar»."
        )
    if copy.library_version > installed.library_version:
        raise CourseError("Esta copia es más reciente que el programa: actualiza el programa.")
    given, ours = edition.edition_of(copy.root), edition.of_files(installed)
    theirs = edition.of_files(copy)
    edited = {
        name for name, found in theirs.items() if found not in (given.get(name), ours.get(name))
    }
    edited |= {n for n in theirs if built_name(n) != n and has_unsaved_edits(copy.root / n)}
    # A unit's checks are written for one another and for its statements, so they stay together.
    own_checks = {match[1] for name in edited & given.keys() if (match := _CHECKS.match(name))}
    dropped = {
        Path(name).parent
        for name in given.keys() - theirs.keys()
        if built_name(name) != name and not any((copy.root / name).parent.glob("*.py"))
    }

    done = Update()
    for name in sorted(given.keys() | ours.keys()):
        if theirs.get(name) == ours.get(name):
            continue
        in_library = name.startswith("course/tutor_svd/")
        if (
            not in_library
            and name not in theirs
            and (name in given or Path(name).parent in dropped)
        ):
            continue  # they deleted it
        if _unit_of(name) in own_checks or (name in edited and not in_library):
            done.kept += [name] * (name in edited)
        elif name not in edited:
            done.renewed.append(name)
        elif given.get(name) != ours.get(name) and not _still_serves(name, copy, installed):
            done.overridden.append(name)
        else:
            done.kept.append(name)

    changes = [*done.renewed, *done.overridden]
    if changes:
        done.backup = _back_up(copy)
    # The entry point last: until it is there, other commands still ask for an update.
    for name in sorted(changes, key=lambda name: name.endswith("/entry.py")):
        for path in dict.fromkeys((built_name(name), name)):
            if (installed.root / path).exists():
                write_atomically(copy.root / path, (installed.root / path).read_bytes())
            else:
                (copy.root / path).unlink(missing_ok=True)
    now = edition.of_files(copy)
    given = {name: found for name, found in given.items() if name not in changes}
    given |= {name: found for name, found in ours.items() if now.get(name) == found}
    write_atomically(copy.root / edition.FILE_NAME, json.dumps(given, indent=0))
    return done


def _unit_of(name: str) -> str:
    """The number of the unit whose checks or exercises the file is."""
    match = _CHECKS.match(name) or re.fullmatch(r"solutions/(\d\d)-.*-ejercicios\.py", name)
    return match[1] if match else ""


def _still_serves(name: str, copy: Course, installed: Course) -> bool:
    """Their data does, and a module of theirs with all that the new lessons may ask of it."""
    theirs, ours = copy.root / name, installed.root / name
    return name.startswith(_THEIRS_TO_EDIT) and (
        ours.suffix != ".py" or not ours.exists() or _offers(ours) <= _offers(theirs)
    )


def _offers(module: Path) -> set[str]:
    """Its public names, those that it imports included, and its functions' parameters."""
    source = module.read_text(encoding="utf-8-sig", errors="replace")
    names = {name for statement in statements_of(source) for name in statement.binds}
    for node in getattr(parse(source), "body", ()):
        if isinstance(node, ast.FunctionDef):
            names |= {f"{node.name} {a.arg}" for a in ast.walk(node.args) if isinstance(a, ast.arg)}
    return {name for name in names if not name.startswith("_")}


def _back_up(copy: Course) -> Path:
    paths = [path for path in copy.root.glob("[!.]*") if path.suffix in (".py", ".json")]
    paths += [path for folder in (copy.solutions, copy.released) for path in folder.rglob("*")]
    kept = [p for p in paths if p.is_file() and not is_clutter(p.relative_to(copy.root).as_posix())]
    backup = copy.root / "copias" / f"antes-de-actualizar-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    back_up(copy.root, kept, backup)
    return backup
