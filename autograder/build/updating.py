"""Bring a lecturer's copy up to the installed course, keeping what they changed.

A copy's notebooks, checks, figures and data are the lecturer's to edit. The rest of its library,
the engine, counts as generated, and always becomes ours.
"""

import ast
import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.files import back_up, write_atomically
from autograder.build.sources import has_unsaved_edits
from autograder.model import edition
from autograder.model.clutter import is_clutter
from autograder.model.course import Course, unit_number
from autograder.model.definitions import parse
from autograder.model.statements import statements_of

LIBRARY = "course/tutor_svd/"
_FIGURES_AND_DATA = (f"{LIBRARY}graficos/", f"{LIBRARY}datos/")
_CHECKS = re.compile(rf"{LIBRARY}unidades/u(\d+)_")
_UNIT_FOLDER = re.compile(r"solutions/((\d+)-[^/]+|practica)/")
# These lie among the checks, but are written for the engine and go with it.
_ENGINE_AMONG_CHECKS = ("/__init__.py", "/rehearsal.py", "/_ensayo.py", "/punto_medio.py")
# The way of declaring an exercise that the library no longer has.
_POSITIONAL = re.compile(rb"\bEjercicio\(|\bEJERCICIOS\b(?! = de_la_carpeta\(__name__\)\s*$)", re.M)
_OLD_SUFFIX = ".antiguo"
_NBGRADER_CONFIG = "nbgrader_config.py"


class Fate(Enum):
    """What becomes of a file in which the copy and the installed course differ."""

    LEFT = auto()  # as it is, with nothing to tell: they dropped it, or it goes with one of theirs
    RENEWED = auto()  # they had not touched it
    KEPT = auto()  # as they edited it
    OVERRIDDEN = auto()  # they edited it, but the course no longer works without ours
    OUTDATED = auto()  # theirs is kept, but declares exercises in a way that is no longer read


@dataclass
class Update:
    backup: Path | None = None
    renewed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    overridden: list[str] = field(default_factory=list)
    to_convert: list[str] = field(default_factory=list)  # where each `OUTDATED` file now is
    not_added: list[str] = field(default_factory=list)  # our units whose numbers theirs have


def update(copy: Course, installed: Course) -> Update:
    """Renew the copy's sources, after a backup. It is safe to repeat if it is interrupted."""
    if copy.root == installed.root or (copy.root / "autograder").is_dir():
        raise CourseError(
            "Ejecuta «curso actualizar» dentro de una copia hecha con «curso iniciar»."
        )
    if copy.library_version > installed.library_version:
        raise CourseError("Esta copia es más reciente que el programa: actualiza el programa.")
    comparison = _Comparison(copy, installed)
    fates = {name: comparison.fate(name) for name in comparison.differing}

    def those(fate: Fate) -> list[str]:
        return [name for name in fates if fates[name] is fate]

    done = Update(None, those(Fate.RENEWED), those(Fate.KEPT), those(Fate.OVERRIDDEN))
    done.not_added = [u for u in installed.all_units() if unit_number(u) in comparison.own_numbers]
    in_the_way = [n for n in those(Fate.OUTDATED) if n in comparison.ours or "/__init__." in n]
    to_replace = [*done.renewed, *done.overridden, *in_the_way]
    guards = _missing_guards(copy, installed) if _NBGRADER_CONFIG in done.kept else ""
    if to_replace or guards:
        done.backup = _back_up(copy)
    for name in in_the_way:
        write_atomically(copy.root / f"{name}{_OLD_SUFFIX}", (copy.root / name).read_bytes())
    done.to_convert = [n + _OLD_SUFFIX if n in in_the_way else n for n in those(Fate.OUTDATED)]
    if guards:
        with (copy.root / _NBGRADER_CONFIG).open("a", encoding="utf-8") as config:
            config.write(guards)
    # The entry point last: until it is there, other commands still ask for an update.
    for name in sorted(to_replace, key=lambda name: name.endswith("/entry.py")):
        _take_ours(name, copy, installed)
    now = edition.of_files(copy)
    given = {name: found for name, found in comparison.given.items() if name not in to_replace}
    given |= {name: found for name, found in comparison.ours.items() if now.get(name) == found}
    write_atomically(copy.root / edition.FILE_NAME, json.dumps(given, indent=0))
    return done


class _Comparison:
    """Three lists of files: as the copy was given them, as it has them, and as we have them."""

    def __init__(self, copy: Course, installed: Course) -> None:
        self.copy, self.installed = copy, installed
        self.given = edition.edition_of(copy.root)
        self.theirs, self.ours = edition.of_files(copy), edition.of_files(installed)
        self.edited = {
            name
            for name, digest in self.theirs.items()
            if digest not in (self.given.get(name), self.ours.get(name))
        }
        unsaved = filter(has_unsaved_edits, copy.texts())
        self.edited |= {text.relative_to(copy.root).as_posix() for text in unsaved}
        names = {*self.given, *self.ours, *filter(self._is_positional, self.theirs)}
        self.differing = sorted(n for n in names if self.theirs.get(n) != self.ours.get(n))

    def fate(self, name: str) -> Fate:
        if name in self.edited and self._is_outdated(name):
            return Fate.OUTDATED
        if _number(name) in self.own_numbers and name not in self.theirs.keys() - self.edited:
            return Fate.LEFT
        if _is_engine(name):
            return Fate.OVERRIDDEN if name in self.edited else Fate.RENEWED
        if name in self.edited:
            return Fate.KEPT if self._still_serves(name) else Fate.OVERRIDDEN
        if self._was_dropped(name) or self._goes_with_edited_checks(name):
            return Fate.LEFT
        return Fate.RENEWED

    @cached_property
    def own_numbers(self) -> set[str]:
        """The numbers of the units that the lecturer made, which none of ours may take."""
        own = (name for name in self.edited - self.given.keys() if name.startswith("solutions/"))
        numbers = {_number(name) for name in own if _folder(name) not in map(_folder, self.given)}
        return {number for number in numbers if number}

    def _was_dropped(self, name: str) -> bool:
        if name in self.theirs or name.startswith(LIBRARY):
            return False
        folder = _folder(name)
        if folder and folder in map(_folder, self.given):
            return name in self.given or not any((self.copy.solutions / folder).glob("*.py"))
        return name in self.given

    @cached_property
    def _units_with_edited_checks(self) -> set[str | None]:
        edited = self.edited & self.given.keys()
        return {_number(n) for n in edited if _CHECKS.match(n) and not _is_engine(n)}

    @cached_property
    def _positional_units(self) -> set[str | None]:
        """Those whose checks we gave in the positional way, which are all to be replaced."""
        given = (name for name in self.theirs.keys() & self.given.keys() if not _is_engine(name))
        return {_number(name) for name in given if self._is_positional(name)}

    def _goes_with_edited_checks(self, name: str) -> bool:
        """A unit's checks are written for one another and for its statements."""
        if not (_CHECKS.match(name) or name.endswith("-ejercicios.py")):
            return False
        return _number(name) in self._units_with_edited_checks - self._positional_units

    def _is_positional(self, name: str) -> bool:
        path = self.copy.root / name
        return bool(_CHECKS.match(name) and _POSITIONAL.search(path.read_bytes()))

    def _is_outdated(self, name: str) -> bool:
        if not _CHECKS.match(name):
            return False
        return self._is_positional(name) or _number(name) in self._positional_units

    def _still_serves(self, name: str) -> bool:
        """Whether our lessons can work with their file: a module must offer all that ours does."""
        theirs, ours = self.copy.root / name, self.installed.root / name
        if not (name.startswith(_FIGURES_AND_DATA) and ours.suffix == ".py" and ours.exists()):
            return True
        return self.given.get(name) == self.ours[name] or _offers(ours) <= _offers(theirs)


def _folder(name: str) -> str | None:
    """The unit's folder of solutions/ that a file is in."""
    match = _UNIT_FOLDER.match(name)
    return match[1] if match else None


def _number(name: str) -> str | None:
    """The number of the unit whose source or check the file is."""
    if checks := _CHECKS.match(name):
        return checks[1]
    match = _UNIT_FOLDER.match(name)
    return match[2] if match else None


def _is_engine(name: str) -> bool:
    if _CHECKS.match(name):
        return name.endswith(_ENGINE_AMONG_CHECKS)
    return name.startswith(LIBRARY) and not name.startswith(_FIGURES_AND_DATA)


def _offers(module: Path) -> set[str]:
    """Its public names, those that it imports included, and its functions' parameters."""
    source = module.read_text(encoding="utf-8-sig", errors="replace")
    names = {name for statement in statements_of(source) for name in statement.binds}
    for node in getattr(parse(source), "body", ()):
        if isinstance(node, ast.FunctionDef):
            names |= {f"{node.name} {a.arg}" for a in ast.walk(node.args) if isinstance(a, ast.arg)}
    return {name for name in names if not name.startswith("_")}


def _missing_guards(copy: Course, installed: Course) -> str:
    """The last paragraph of our nbgrader_config.py, which stops leaks, unless theirs has it."""
    ours = (installed.root / _NBGRADER_CONFIG).read_text(encoding="utf-8")
    if b"stock_nbgrader" in (copy.root / _NBGRADER_CONFIG).read_bytes():
        return ""
    return "\n\n" + ours.rpartition("\n\n")[2]


def _take_ours(name: str, copy: Course, installed: Course) -> None:
    """Make the file ours, or remove it if we have none. A text brings its executed notebook."""
    is_text = name.startswith("solutions/") and name.endswith(".py")
    for path in (Path(name).with_suffix(".ipynb"), name) if is_text else (name,):
        if (installed.root / path).exists():
            write_atomically(copy.root / path, (installed.root / path).read_bytes())
        else:
            (copy.root / path).unlink(missing_ok=True)


def _back_up(copy: Course) -> Path:
    paths = [path for path in copy.root.glob("[!.]*") if path.suffix in (".py", ".json", ".toml")]
    paths += [path for folder in (copy.solutions, copy.released) for path in folder.rglob("*")]
    kept = [p for p in paths if p.is_file() and not is_clutter(p.relative_to(copy.root).as_posix())]
    backup = copy.root / "copias" / f"antes-de-actualizar-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    back_up(copy.root, kept, backup)
    return backup
