"""Reading `ajustes.toml` and checking its values, with messages that name each mistake's cause."""

import math
import re
import tomllib
from collections.abc import Collection, Iterable
from datetime import date, datetime, time
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from autograder.base.accents import unaccented
from autograder.base.errors import CourseError

FILE_NAME = "ajustes.toml"

_UNIT_NAME = re.compile(r"([0-9]{1,2})(-.+)?")
_MOMENT = re.compile(
    r"\d{4}-\d\d-\d\d(?P<time>[ T]\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?", flags=re.ASCII
)
_END_OF_DAY = time(23, 59)


def is_unit(name: str) -> bool:
    """Whether the name is a weekly unit's, which starts with its number, and not an exam's."""
    return bool(_UNIT_NAME.fullmatch(name))


def setting_key(name: str) -> str:
    """One spelling for all: "04" for "4" or "04-pca", and "parcial-1" for «Parcial 1»."""
    if unit := _UNIT_NAME.fullmatch(name):
        return unit[1].zfill(2)
    return "-".join(re.findall(r"\w+", unaccented(name)))


def settings_error(problem: str) -> CourseError:
    return CourseError(f"En {FILE_NAME}, {problem}{'' if problem.endswith('?') else '.'}")


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known word, or nothing."""
    nearest = get_close_matches(word, sorted(known), n=1, cutoff=0.7)
    return f"; ¿querías decir «{nearest[0]}»?" if nearest else ""


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise CourseError(f"{path} no está en UTF-8: guárdalo con esa codificación.") from None
    except OSError as error:
        raise CourseError(f"No se puede leer {path} ({error.strerror}).") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        position = min(int(place[1]), len(lines)) if place else len(lines)
        line = lines[position - 1].strip()
        cause = _syntax_cause(line, str(error))
        raise settings_error(f"no se entiende la línea {position} («{line}»): {cause}") from None


def _syntax_cause(line: str, error: str) -> str:
    key, _, value = line.partition("=")
    if re.search("overwrite|twice|redefine|Duplicate", error):
        return "ese ajuste está repetido"
    if re.search("[“”‘’«»]", line):
        return 'usa comillas rectas (")'
    if re.match(r"\s*\d+,\d", value):
        return "los decimales llevan punto, no coma"
    if re.match(r"\s*[\d.]+\s*%", value):
        return "escribe el número sin el signo %"
    if re.match(r"\s*\d+[-/]\d+[-/]", value):
        return 'las fechas van entre comillas, como "2027-04-12 23:59"'
    if "@" in key and '"' not in key:
        return "el correo va entre comillas"
    if value and not key.isascii() and '"' not in key:
        return "los ajustes se escriben sin tildes, y los estudiantes, entre comillas"
    return "debe ser «ajuste = valor», con los textos entre comillas y true o false para sí o no"


def check_keys(values: dict[str, Any], known: Collection[str], prefix: str = "") -> None:
    for key in values:
        if key not in known:
            hint = suggestion(key.lower(), known)
            if prefix and not hint:
                hint = (
                    f"; ahí caben {', '.join(known)}, y los demás van antes de la primera [tabla]"
                )
            raise settings_error(f"no existe el ajuste «{prefix}{key}»{hint}")


def flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise settings_error(f"«{key}» debe ser true o false, sin comillas")
    return value


def number(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise settings_error(
            f"«{key}» debe ser un número no negativo, sin comillas y con punto decimal, "
            f"y es «{value}»"
        )
    return value


def percentage(key: str, value: object) -> float:
    given = number(key, value)
    # 0.1 nearly always means 10 %, and taking it at its word would go unnoticed.
    if 0 < given < 1 or given > 100:
        raise settings_error(
            f"«{key}» es un porcentaje, 0 o de 1 a 100 (10 es el 10 %), y no puede ser {value}"
        )
    return given


def count(key: str, value: object) -> int:
    if number(key, value) % 1:
        raise settings_error(f"«{key}» debe ser un número entero, y es {value}")
    return int(number(key, value))


def time_zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError):
        hint = suggestion(str(name), available_timezones())
        raise settings_error(
            f"no existe la zona horaria «{name}»"
            + (hint or '; usa un nombre como "Europe/Madrid" o "America/Mexico_City"')
        ) from None


def moment(key: str, value: object, zone: ZoneInfo | None) -> datetime:
    if zone is None:
        raise settings_error(
            f'«{key}» necesita una zona horaria, como zona_horaria = "Europe/Madrid"'
        )
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    try:
        if not (match := _MOMENT.fullmatch(text)):
            raise ValueError
        when = datetime.fromisoformat(text)
    except ValueError:
        raise settings_error(
            f'«{key}» debe ser una fecha con el año delante, como "2027-04-12 23:59", y es «{text}»'
        ) from None
    if not match["time"]:
        when = datetime.combine(when, _END_OF_DAY)
    if when.tzinfo:
        return when.astimezone(zone)
    # When the clocks go back an hour happens twice; the later one favours the student.
    return max((when.replace(tzinfo=zone, fold=fold) for fold in (0, 1)), key=datetime.timestamp)


def names(label: str, value: object, example: str) -> tuple[str, ...]:
    given = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in given):
        raise settings_error(f'«{label}» debe ser una lista de nombres, como ["{example}"]')
    return tuple(str(name).strip() for name in given)


def by_name(
    label: str, value: object, what: str = "el estudiante", example: str = "ana@example.edu"
) -> dict[str, object]:
    if not isinstance(value, dict) or any(isinstance(entry, dict) for entry in value.values()):
        raise settings_error(
            f'tras «{label}» va {what} entre comillas, como en {label}."{example}"'
        )
    return value
