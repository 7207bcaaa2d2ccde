"""Where the course's files are, and which units it has."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.base.accents import unaccented
from autograder.base.errors import CourseError
from autograder.model import data_files
from autograder.model.course_settings import CourseSettings, read_settings, settings_error
from autograder.model.rehearsals import rehearsal_files

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the course inside this package; in a checkout it lies beside it.
INSTALLED_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
_GENERATED = ("preguntas", "enunciados")  # folders of the library that the build writes
_INSTRUCTIONS = ("LEEME.md", "requirements.txt")
LIBRARY_LINK = "tutor_svd.py"  # beside each notebook, so that it finds the library
EXAM_FOLDER = "examen"  # in a unit's folder of solutions/
_CELL_MARK = re.compile(rb"(?m)^(\xef\xbb\xbf)?# ?%%")
_HIDDEN_TESTS = re.compile(r"BEGIN HIDDEN TESTS.*?END HIDDEN TESTS", re.DOTALL)
_OF_ONE_UNIT = re.compile(r"tutor_svd/(?:unidades/u|preguntas/|datos/enunciados/)(\d+)")
_PRACTICE_OF_ONE_UNIT = re.compile(r"tutor_svd/practica/(?:\w+/)*u(\d+)_")


@dataclass(frozen=True)
class Course:
    """A folder with solutions/ and course/: the installed course, or a lecturer's copy."""

    root: Path

    @classmethod
    def find(cls) -> "Course":
        """The course that the current folder is in, or else the installed one."""
        return (cls.here() or cls(INSTALLED_ROOT)).usable()

    @classmethod
    def here(cls) -> "Course | None":
        return cls.around(Path.cwd().resolve())

    @classmethod
    def around(cls, path: Path) -> "Course | None":
        return next((c for c in map(cls, (path, *path.parents)) if c.exists), None)

    @property
    def exists(self) -> bool:
        return self.solutions.is_dir() and (self.released / "tutor_svd").is_dir()

    @property
    def library_version(self) -> int:
        entry = self.released / "tutor_svd" / "_engine" / "entry.py"
        found = re.search(rb"(?m)^VERSION = (\d+)", entry.read_bytes()) if entry.exists() else None
        return int(found[1]) if found else 1

    def usable(self) -> "Course":
        """Itself, if this program can work with its library."""
        ahead = self.library_version - Course(INSTALLED_ROOT).library_version
        if ahead < 0:
            raise CourseError(
                f"La copia del curso de «{self.root}» es de una versión anterior: ejecuta en ella "
                "«curso actualizar», que conserva tus cambios."
            )
        if ahead > 0:
            raise CourseError(f"«{self.root}» es más reciente que el programa: actualízalo.")
        return self

    @property
    def solutions(self) -> Path:
        return self.root / "solutions"

    @property
    def released(self) -> Path:
        return self.root / "course"

    @property
    def is_installed_copy(self) -> bool:
        return self.root == _PACKAGE / "bundled"

    @property
    def settings(self) -> CourseSettings:
        """What curso.toml says now, or the defaults if there is none."""
        return read_settings(self.root)

    def all_units(self) -> list[str]:
        """The units that have a lesson or exercises, in the order in which they are taught."""
        texts = [*self.solutions.glob("*/*-leccion.py"), *self.solutions.glob("*/*-ejercicios.py")]
        units = sorted({text.parent.name for text in texts})
        order = _listed("orden", self.settings.order, units)
        return order + [unit for unit in units if unit not in order]

    def units(self) -> list[str]:
        """Those of `all_units` that have exercises."""
        return [u for u in self.all_units() if any((self.solutions / u).glob("*-ejercicios.py"))]

    def lessons(self) -> list[str]:
        """Those of `all_units` that have a lesson."""
        return [u for u in self.all_units() if any((self.solutions / u).glob("*-leccion.py"))]

    def published_units(self, typed: Iterable[str] = ()) -> list[str]:
        """The units that students may have so far, in order; or, of those, the ones typed."""
        units, listed = self.all_units(), self.settings.published
        published = units if listed is None else _listed("publicadas", listed, units)
        named = [resolve_unit(word, units) for word in typed]
        for unit in named:
            if unit not in published:
                raise settings_error(
                    f"la unidad {unit} no está entre las «publicadas»: añádela, y ejecuta "
                    "«curso construir»"
                )
        return [unit for unit in units if unit in (named or published)]

    def solution(self, unit: str) -> Path:
        return self.solutions / unit / exercises_name(unit)

    def assignment(self, unit: str) -> Path:
        return self.released / unit / exercises_name(unit)

    def checks_folder(self, unit: str) -> Path:
        """Where a unit's checks are, or would go. The library finds it by the unit's number."""
        units = self.released / "tutor_svd" / "unidades"
        found = (path.parent for path in sorted(units.glob(f"u{unit_number(unit)}_*/*.py")))
        return next(found, units / f"u{unit.replace('-', '_')}")

    def texts(self) -> list[Path]:
        """The notebooks, as text. Any other .py in solutions/ is a module that they may import."""
        paths = (*self.solutions.glob("*.py"), *self.solutions.glob("[!.]*/*.py"))
        return _notebooks_among(paths)

    def _texts_in(self, folder: str) -> list[Path]:
        return _notebooks_among((self.solutions / folder).glob("*.py"))

    def release_of(self, text: Path) -> Path:
        """The student's notebook that is built from a text."""
        return (self.released / text.relative_to(self.solutions)).with_suffix(".ipynb")

    def folder_of(self, text: Path) -> str:
        """The folder of solutions/ that a text is in; "" for solutions/ itself."""
        return "" if text.parent == self.solutions else text.parent.name

    def data_files(self, folder: str) -> dict[str, Path]:
        """The data that students get with a unit, or another folder: all that its notebooks name.

        Each file comes by its path from the notebooks, such as "medidas/enero.csv". It is in
        solutions/, from where the build copies it to course/, or else in course/ alone.
        """
        texts = self._texts_in(folder)
        seen = "\n".join(data_files.notebook_text(self.release_of(text)) for text in texts)
        files = self._beside(self.released, folder) | self._beside(self.solutions, folder)
        chosen = data_files.named_in(seen, files)
        if whole_folders := data_files.in_named_folders(seen, files):
            # What a hidden test names stays behind, even in a folder that goes.
            written = "\n".join(text.read_text(encoding="utf-8-sig") for text in texts)
            hidden = "\n".join(_HIDDEN_TESTS.findall(written))
            chosen |= {
                name
                for name in whole_folders
                if not data_files.named_in(hidden, [name, Path(name).name])
            }
        return {name: files[name] for name in sorted(chosen)}

    def hidden_data_files(self, unit: str) -> dict[str, Path]:
        """The data that only a unit's hidden tests name: for the judge, and never for a student."""
        text = self.solution(unit).with_suffix(".py")
        written = text.read_text(encoding="utf-8-sig") if text.exists() else ""
        hidden, files = (
            "\n".join(_HIDDEN_TESTS.findall(written)),
            self._beside(self.solutions, unit),
        )
        named = data_files.named_in(hidden, files) | data_files.in_named_folders(hidden, files)
        return {name: files[name] for name in sorted(named - self.data_files(unit).keys())}

    def _beside(self, root: Path, folder: str) -> dict[str, Path]:
        """The files in a folder of solutions/ or course/ that are not the course's own sources."""
        ours = {LIBRARY_LINK, "jupytext.toml", f"{folder}-preguntas.md", *_INSTRUCTIONS}
        ours |= {text.name for text in self._texts_in(folder)}
        others = [EXAM_FOLDER]
        if not folder:
            others += ["tutor_svd", *(text.parent.name for text in self.texts())]
        return {
            name: root / folder / name
            for name in data_files.files_below(root / folder)
            if name not in ours and name.partition("/")[0] not in others
        }

    def source_files(self) -> list[str]:
        """What people write, as opposed to what is built from it; relative to the root."""
        paths = [self.solutions / name for name in data_files.files_below(self.solutions)]
        paths += [path for path in self._library() if not _is_generated(path)]
        paths += [self.released / name for name in _INSTRUCTIONS]
        paths += [self.root / "nbgrader_config.py", self.root / "LICENSE"]
        return sorted(path.relative_to(self.root).as_posix() for path in paths if path.is_file())

    def released_files(self, units: Collection[str] | None = None) -> list[Path]:
        """What a student may have of these units, or of all, relative to course/.

        Every zip, release and site is made from this list. Anything else in course/ may be private.
        """
        every_unit = self.all_units()
        chosen = every_unit if units is None else units
        texts = [
            t for t in self.texts() if t.parent.name in chosen or t.parent.name not in every_unit
        ]
        paths = [self.released / name for name in _INSTRUCTIONS]
        paths += map(self.release_of, texts)
        for folder in set(map(self.folder_of, texts)):
            names = (LIBRARY_LINK, *self.data_files(folder))
            paths += [self.released / folder / name for name in names]
        paths += rehearsal_files(self.released, units)
        numbers = set(map(unit_number, chosen))
        for path in self._library():
            owner = _unit_that_owns(path.relative_to(self.released).as_posix())
            if owner is None or owner in numbers:
                paths.append(path)
        return sorted({path.relative_to(self.released) for path in paths if path.is_file()})

    def _library(self) -> list[Path]:
        library = self.released / "tutor_svd"
        paths = (library / name for name in data_files.files_below(library))
        return [p for p in paths if p.suffix == ".py" or p.parent.name in ("datos", *_GENERATED)]


def _notebooks_among(paths: Iterable[Path]) -> list[Path]:
    return sorted(p for p in paths if _is_notebook(p) and not (p.parent / "aula.json").exists())


def _is_notebook(path: Path) -> bool:
    named_as_one = path.stem.endswith(("-leccion", "-ejercicios"))
    return named_as_one or bool(_CELL_MARK.search(path.read_bytes()))


def _is_generated(path: Path) -> bool:
    return path.parent.name in _GENERATED and path.suffix != ".py"


def _unit_that_owns(name: str) -> str | None:
    """The number of the one unit that a file of the library goes out with; None if with any."""
    match = _OF_ONE_UNIT.match(name)
    # The practice notebook goes in every zip, and uses all the kinds of problem that we ship.
    if not match and not (INSTALLED_ROOT / "course" / name).exists():
        match = _PRACTICE_OF_ONE_UNIT.match(name)
    return match[1] if match else None


def _listed(key: str, typed: Iterable[str], units: list[str]) -> list[str]:
    """The units that a list of curso.toml names."""
    listed = []
    for word in typed:
        unit = find_unit(word, units)
        if unit is None:
            raise settings_error(f"«{key}» nombra «{word}», y las unidades son {', '.join(units)}")
        if unit in listed:
            raise settings_error(f"«{key}» repite la unidad {unit}")
        listed.append(unit)
    return listed


def exercises_name(unit: str) -> str:
    return f"{unit}-ejercicios.ipynb"


def unit_number(unit: str) -> str:
    """What names a unit in the library: "04" for "04-pca"."""
    return unit.partition("-")[0]


def exam_name(typed: str) -> str:
    """The name under which an exam is stored: «Parcial 1» gives «parcial-1»."""
    return "-".join(unaccented(typed).split())


def find_unit(typed: str, units: list[str]) -> str | None:
    """The unit written as "04-pca", "04" or "4"; or the exam, "parcial-1" for "Parcial 1"."""
    wanted = typed.strip().rstrip("/\\").lower()
    for unit in units:
        is_its_number = wanted.isdigit() and unit_number(unit) == wanted.zfill(2)
        if is_its_number or unit in (wanted, exam_name(wanted)):
            return unit
    return None


def resolve_unit(typed: str, units: list[str]) -> str:
    """As `find_unit`, for a unit that must exist."""
    if unit := find_unit(typed, units):
        return unit
    raise CourseError(f"No existe la unidad «{typed}»; las que hay son {', '.join(units)}.")
