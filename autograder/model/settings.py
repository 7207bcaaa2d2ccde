"""The aula's `ajustes.toml`: marking scale, weights, deadlines and what is left out."""

import math
import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically

FILE_NAME = "ajustes.toml"
VERSION = 1

_GENERAL_KEYS = (
    "version",
    "nota_minima",
    "nota_maxima",
    "nota_aprobado",
    "exigencia",
    "descartar_peores",
    "zona_horaria",
    "penalizacion_por_dia",
    "penalizacion_maxima",
    "sin_entrega_es_nota_minima",
)
_UNIT_KEYS = (
    "peso",
    "plazo",
    "plazo_grupo",
    "exento",
    "prorroga",
    "dias_de_retraso",
    "excluir",
    "tarea_canvas",
)
_UNIT_NAME = re.compile(r"([0-9]{1,2})(-.+)?")
_MOMENT = re.compile(
    r"\d{4}-\d\d-\d\d(?P<time>[ T]\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?", flags=re.ASCII
)
_END_OF_DAY = time(23, 59)


@dataclass
class UnitSettings:
    spellings: set[str] = field(default_factory=set, repr=False)  # how the file names the unit
    weight: float | None = None
    deadline: datetime | None = None
    extensions: dict[str, datetime] = field(default_factory=dict)  # by student, as typed
    group_deadlines: dict[str, datetime] = field(default_factory=dict)
    exempt: tuple[str, ...] = ()  # students, as typed
    days_late: dict[str, int] = field(default_factory=dict)  # the instructor's word
    left_out: tuple[str, ...] = ()
    canvas_assignment: str = ""


@dataclass(frozen=True)
class Settings:
    lowest: float = 0
    highest: float = 10
    passing: tuple[float, float] | None = None  # a share of the points, and the mark it earns
    dropped: int = 0  # each student's worst units
    zone: ZoneInfo | None = None
    penalty_per_day: float = 0  # per cent of the points earned
    penalty_cap: float = 100
    absent_is_lowest: bool = False
    units: dict[int, UnitSettings] = field(default_factory=dict)  # by unit number

    def on_scale(self, share: float) -> float:
        """The mark for a share of the points: one straight line, or two that meet at a pass."""
        start, low, end, high = 0.0, self.lowest, 1.0, self.highest
        if self.passing and share < self.passing[0]:
            end, high = self.passing
        elif self.passing:
            start, low = self.passing
        return low + (high - low) * (share - start) / (end - start)

    def of_unit(self, unit: str) -> UnitSettings:
        """The settings of a unit given by its full name, such as "04-pca"."""
        number = unit_number(unit)
        found = UnitSettings() if number is None else self.units.get(number, UnitSettings())
        for spelling in sorted(found.spellings):
            if not spelling.isdigit() and spelling.partition("-")[2] != unit.partition("-")[2]:
                raise settings_error(f"no existe la unidad «{spelling}»; ¿querías decir «{unit}»?")
        return found


def unit_number(name: str) -> int | None:
    match = _UNIT_NAME.fullmatch(name)
    return int(match[1]) if match else None


def setting_key(unit: str) -> str:
    """How a setting names the unit: "04" for "04-pca", and an exam by its whole name."""
    return unit if unit_number(unit) is None else unit.partition("-")[0]


def settings_error(problem: str) -> CourseError:
    return CourseError(f"En {FILE_NAME}, {problem}{'' if problem.endswith('?') else '.'}")


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known word, or nothing."""
    nearest = get_close_matches(word, sorted(known), n=1, cutoff=0.7)
    return f"; ¿querías decir «{nearest[0]}»?" if nearest else ""


def write_default_settings(aula_dir: Path) -> None:
    """Give the aula a settings file with everything commented out, unless it has one."""
    if not (aula_dir / FILE_NAME).exists():
        # It has dotted keys and no [tables], so that any line can be uncommented alone.
        write_atomically(aula_dir / FILE_NAME, (files(__package__) / FILE_NAME).read_bytes())


def load_settings(aula_dir: Path, course_units: Sequence[str] = ()) -> Settings:
    """Read the aula's settings. Given `course_units`, refuse those of any other unit."""
    values = _read(aula_dir / FILE_NAME)
    if values.get("version", VERSION) != VERSION:
        raise settings_error(f"«version» debe ser {VERSION}, la única que este programa conoce")
    for key in values:
        if key not in _GENERAL_KEYS + _UNIT_KEYS:
            hint = suggestion(key.lower(), _GENERAL_KEYS + _UNIT_KEYS)
            raise settings_error(f"no existe el ajuste «{key}»{hint}")
    zone = _zone(values["zona_horaria"]) if "zona_horaria" in values else None
    absent_is_lowest = values.get("sin_entrega_es_nota_minima", False)
    if not isinstance(absent_is_lowest, bool):
        raise settings_error("«sin_entrega_es_nota_minima» debe ser true o false, sin comillas")
    settings = Settings(
        lowest=_number("nota_minima", values.get("nota_minima", 0)),
        highest=_number("nota_maxima", values.get("nota_maxima", 10)),
        passing=_passing(values),
        dropped=_count("descartar_peores", values.get("descartar_peores", 0)),
        zone=zone,
        penalty_per_day=_percentage("penalizacion_por_dia", values.get("penalizacion_por_dia", 0)),
        penalty_cap=_percentage("penalizacion_maxima", values.get("penalizacion_maxima", 100)),
        absent_is_lowest=absent_is_lowest,
        units=_units(values, zone),
    )
    if settings.lowest >= settings.highest:
        raise settings_error("«nota_minima» debe ser menor que «nota_maxima»")
    if settings.passing and not settings.lowest < settings.passing[1] < settings.highest:
        raise settings_error("«nota_aprobado» debe estar entre «nota_minima» y «nota_maxima»")
    if "penalizacion_maxima" in values and "penalizacion_por_dia" not in values:
        raise settings_error("hay «penalizacion_maxima», pero falta «penalizacion_por_dia»")
    if course_units:
        _check_units_exist(settings, course_units)
    return settings


def _read(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise CourseError(f"{path} no está en UTF-8: guárdalo con esa codificación.") from None
    except OSError as error:
        raise CourseError(f"No se puede leer {path} ({error.strerror}).") from None
    try:
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line = lines[number - 1].strip()
        cause = _syntax_cause(line, str(error))
        raise settings_error(f"no se entiende la línea {number} («{line}»): {cause}") from None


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


def _number(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise settings_error(
            f"«{key}» debe ser un número no negativo, sin comillas y con punto decimal, "
            f"y es «{value}»"
        )
    return value


def _percentage(key: str, value: object) -> float:
    percentage = _number(key, value)
    # 0.1 nearly always means 10 %, and taking it at its word would go unnoticed.
    if 0 < percentage < 1 or percentage > 100:
        raise settings_error(
            f"«{key}» es un porcentaje, 0 o de 1 a 100 (10 es el 10 %), y no puede ser {value}"
        )
    return percentage


def _count(key: str, value: object) -> int:
    if _number(key, value) % 1:
        raise settings_error(f"«{key}» debe ser un número entero, y es {value}")
    return int(_number(key, value))


def _passing(values: dict[str, Any]) -> tuple[float, float] | None:
    given = values.keys() & {"nota_aprobado", "exigencia"}
    if len(given) == 1:
        raise settings_error("«nota_aprobado» y «exigencia» van juntos, y falta uno de los dos")
    if not given:
        return None
    if not 1 <= _number("exigencia", values["exigencia"]) < 100:
        raise settings_error("«exigencia» es un porcentaje, de 1 a 99 (60 es el 60 %)")
    return values["exigencia"] / 100, _number("nota_aprobado", values["nota_aprobado"])


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError):
        hint = suggestion(str(name), available_timezones())
        raise settings_error(
            f"no existe la zona horaria «{name}»"
            + (hint or '; usa un nombre como "Europe/Madrid" o "America/Mexico_City"')
        ) from None


def _moment(key: str, value: object, zone: ZoneInfo | None) -> datetime:
    if zone is None:
        raise settings_error(
            f'«{key}» necesita una zona horaria, como zona_horaria = "Europe/Madrid"'
        )
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    try:
        if not (match := _MOMENT.fullmatch(text)):
            raise ValueError
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise settings_error(
            f'«{key}» debe ser una fecha con el año delante, como "2027-04-12 23:59", y es «{text}»'
        ) from None
    if not match["time"]:
        moment = datetime.combine(moment, _END_OF_DAY)
    if moment.tzinfo:
        return moment.astimezone(zone)
    # When the clocks go back an hour happens twice; the later one favours the student.
    return max((moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1)), key=datetime.timestamp)


def _units(values: dict[str, Any], zone: ZoneInfo | None) -> dict[int, UnitSettings]:
    units: dict[int, UnitSettings] = {}
    for key in _UNIT_KEYS:
        by_unit = values.get(key, {})
        if not isinstance(by_unit, dict):
            raise settings_error(f"a «{key}» le falta la unidad, como en «{key}.04»")
        seen: dict[int, str] = {}
        for spelling, value in by_unit.items():
            number = unit_number(spelling)
            if number is None:
                raise settings_error(
                    f"tras «{key}» debe ir una unidad (04-pca, 04 o 4), y no «{spelling}»"
                )
            if seen.setdefault(number, spelling) != spelling:
                raise settings_error(
                    f"«{key}.{seen[number]}» y «{key}.{spelling}» son la misma unidad: "
                    "escríbela de una sola forma"
                )
            unit = units.setdefault(number, UnitSettings())
            unit.spellings.add(spelling.lower())
            _set(unit, key, f"{key}.{spelling}", value, zone)
    for number, unit in units.items():
        if unit.extensions and unit.deadline is None and not unit.group_deadlines:
            raise settings_error(f"hay una prórroga, pero falta «plazo.{number:02}»")
    return units


def _set(unit: UnitSettings, key: str, label: str, value: Any, zone: ZoneInfo | None) -> None:
    match key:
        case "peso":
            unit.weight = _number(label, value)
        case "plazo":
            unit.deadline = _moment(label, value, zone)
        case "prorroga":
            for who, until in _by_name(label, value).items():
                unit.extensions[who] = _moment(f"{label}.{who}", until, zone)
        case "plazo_grupo":
            for group, until in _by_name(label, value, "el grupo", "Grupo B").items():
                unit.group_deadlines[group] = _moment(f"{label}.{group}", until, zone)
        case "exento":
            unit.exempt = _names(label, value, "ana@example.edu")
        case "dias_de_retraso":
            for who, days in _by_name(label, value).items():
                unit.days_late[who] = math.ceil(_number(f"{label}.{who}", days))
        case "excluir":
            unit.left_out = _names(label, value, "centrar")
        case "tarea_canvas":
            unit.canvas_assignment = str(value).strip()


def _names(label: str, value: object, example: str) -> tuple[str, ...]:
    names = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in names):
        raise settings_error(f'«{label}» debe ser una lista de nombres, como ["{example}"]')
    return tuple(str(name).strip() for name in names)


def _by_name(
    label: str, value: object, what: str = "el estudiante", example: str = "ana@example.edu"
) -> dict[str, object]:
    if not isinstance(value, dict) or any(isinstance(entry, dict) for entry in value.values()):
        raise settings_error(
            f'tras «{label}» va {what} entre comillas, como en {label}."{example}"'
        )
    return value


def _check_units_exist(settings: Settings, course_units: Sequence[str]) -> None:
    for unit in course_units:
        settings.of_unit(unit)
    for number in sorted(settings.units.keys() - {unit_number(unit) for unit in course_units}):
        raise settings_error(
            f"no existe la unidad «{min(settings.units[number].spellings)}»; "
            f"las del curso son {', '.join(course_units)}"
        )
