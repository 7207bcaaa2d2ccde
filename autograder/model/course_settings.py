"""A course's optional `curso.toml`: whose course it is, its order, and what is published."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError

from autograder.base.accents import fold
from autograder.base.errors import CourseError

FILE_NAME = "curso.toml"
DEFAULT_TITLE = "La SVD, de la geometría a los datos"
_TEXT_KEYS = ("titulo", "institucion", "docente", "sitio")
_LIST_KEYS = ("orden", "publicadas")


@dataclass(frozen=True)
class CourseSettings:
    """The texts are plain text, to be escaped wherever they are shown."""

    title: str = DEFAULT_TITLE
    institution: str = ""
    lecturer: str = ""
    site: str = ""  # the published site's address, with no final slash
    order: tuple[str, ...] = ()  # as typed: `Course` finds the units that they name
    published: tuple[str, ...] | None = None  # None if all are

    @property
    def byline(self) -> str:
        """The institution and the lecturer, for a line under the title."""
        return " · ".join(filter(None, (self.institution, self.lecturer)))


def read_settings(root: Path) -> CourseSettings:
    path = root / FILE_NAME
    if not path.exists():
        return CourseSettings()
    values = _values(path)
    site = _text(values, "sitio").removesuffix("index.html").rstrip("/")
    if site and not site.startswith(("https://", "http://")):
        raise settings_error("«sitio» debe ser una dirección que empiece por https://")
    return CourseSettings(
        title=_text(values, "titulo") or DEFAULT_TITLE,
        institution=_text(values, "institucion"),
        lecturer=_text(values, "docente"),
        site=site,
        order=_units(values, "orden") or (),
        published=_units(values, "publicadas"),
    )


def settings_error(problem: str) -> CourseError:
    return CourseError(f"En {FILE_NAME}, {problem}.")


def _values(path: Path) -> dict[str, Any]:
    """The file's values, under keys that are known to be ours."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        typed = tomlkit.parse(text).unwrap()
    except UnicodeDecodeError:
        raise CourseError(f"Guarda {FILE_NAME} con la codificación UTF-8.") from None
    except ParseError as error:
        raise settings_error(
            f"no se entiende la línea {error.line}. Cada ajuste va una sola vez, sin tildes en su "
            'nombre y con comillas rectas: titulo = "Álgebra", orden = ["01", "03", "02"]'
        ) from None
    known = (*_TEXT_KEYS, *_LIST_KEYS)
    for key in typed:
        if fold(key) not in known:
            meant = get_close_matches(fold(key), known, n=1) or known
            raise settings_error(f"no existe el ajuste «{key}»; prueba con {', '.join(meant)}")
    return {fold(key): value for key, value in typed.items()}


def _text(values: dict[str, Any], key: str) -> str:
    value = values.get(key, "")
    if not isinstance(value, str):
        raise settings_error(f"«{key}» debe ser un texto entre comillas")
    return " ".join(value.split())


def _units(values: dict[str, Any], key: str) -> tuple[str, ...] | None:
    if key not in values:
        return None
    if not isinstance(values[key], list):
        raise settings_error(f'«{key}» debe ser una lista de unidades, como ["01", "02"]')
    return tuple(map(str, values[key]))
