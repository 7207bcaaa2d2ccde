"""The aula's `ajustes.toml`: marking scale, deadlines, weights and who or what is left out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from autograder.base.files import write_atomically
from autograder.model import setting_values as typed
from autograder.model.scheme import Acta, Block, read_acta, read_blocks
from autograder.model.setting_values import (
    FILE_NAME,
    is_unit,
    setting_key,
    settings_error,
    suggestion,
)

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
    "baja",
    "bloque",
    "acta",
)
UNIT_KEYS = (
    "peso",
    "plazo",
    "plazo_grupo",
    "exento",
    "prorroga",
    "dias_de_retraso",
    "excluir",
    "tarea_canvas",
)


@dataclass
class UnitSettings:
    """What the settings say of one unit or exam."""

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
    passing: float | None = None  # the mark, if it is not the middle of the scale
    passing_share: float | None = None  # of the points, if the scale bends at the pass mark
    dropped: int = 0  # each student's worst units
    zone: ZoneInfo | None = None
    penalty_per_day: float = 0  # per cent of the points earned
    penalty_cap: float = 100
    absent_is_lowest: bool = False
    units: dict[str, UnitSettings] = field(default_factory=dict)  # by `setting_key`
    blocks: tuple[Block, ...] = ()
    acta: Acta = Acta()
    withdrawn: tuple[str, ...] = ()  # students as typed; their ids after `people.with_ids`

    @property
    def pass_mark(self) -> float:
        return (self.lowest + self.highest) / 2 if self.passing is None else self.passing

    def on_scale(self, share: float) -> float:
        """The mark for a share of the points: one straight line, or two that meet at a pass."""
        start, low, end, high = 0.0, self.lowest, 1.0, self.highest
        if self.passing_share and share < self.passing_share:
            end, high = self.passing_share, self.pass_mark
        elif self.passing_share:
            start, low = self.passing_share, self.pass_mark
        return low + (high - low) * (share - start) / (end - start)

    def of_unit(self, unit: str) -> UnitSettings:
        """The settings of a unit or exam given by its full name, such as "04-pca"."""
        found = self.units.get(setting_key(unit), UnitSettings())
        for spelling in sorted(filter(is_unit, found.spellings)):
            if not spelling.isdigit() and spelling.partition("-")[2] != unit.partition("-")[2]:
                raise settings_error(f"no existe la unidad «{spelling}»; ¿querías decir «{unit}»?")
        return found


def write_default_settings(aula_dir: Path) -> None:
    """Give the aula a settings file with everything commented out, unless it has one."""
    if not (aula_dir / FILE_NAME).exists():
        write_atomically(aula_dir / FILE_NAME, default_settings_text())


def default_settings_text() -> str:
    # It has dotted keys and no [tables], so that any line can be uncommented alone.
    return (files(__package__) / FILE_NAME).read_text(encoding="utf-8")


def load_settings(aula_dir: Path, course_units: Sequence[str] = ()) -> Settings:
    """Read the aula's settings. Given `course_units`, refuse those of any other unit or exam."""
    return parse_settings(typed.read_text(aula_dir / FILE_NAME), course_units)


def parse_settings(text: str, course_units: Sequence[str] = ()) -> Settings:
    """As `load_settings`, from the text of a file that need not have been saved."""
    values = typed.parse_toml(text)
    if values.get("version", VERSION) != VERSION:
        raise settings_error(f"«version» debe ser {VERSION}, la única que este programa conoce")
    typed.check_keys(values, _GENERAL_KEYS + UNIT_KEYS)

    def given(key: str, default: object) -> tuple[str, object]:
        return key, values.get(key, default)

    lowest = typed.number(*given("nota_minima", 0))
    highest = typed.number(*given("nota_maxima", 10))
    if lowest >= highest:
        raise settings_error("«nota_minima» debe ser menor que «nota_maxima»")
    if "penalizacion_maxima" in values and "penalizacion_por_dia" not in values:
        raise settings_error("hay «penalizacion_maxima», pero falta «penalizacion_por_dia»")
    zone = typed.time_zone(values["zona_horaria"]) if "zona_horaria" in values else None
    settings = Settings(
        lowest=lowest,
        highest=highest,
        passing=_pass_mark(values, lowest, highest),
        passing_share=_passing_share(values),
        dropped=typed.count(*given("descartar_peores", 0)),
        zone=zone,
        penalty_per_day=typed.percentage(*given("penalizacion_por_dia", 0)),
        penalty_cap=typed.percentage(*given("penalizacion_maxima", 100)),
        absent_is_lowest=typed.flag(*given("sin_entrega_es_nota_minima", False)),
        units=_units(values, zone),
        blocks=read_blocks(values.get("bloque", {}), lowest, highest),
        acta=read_acta(values.get("acta", {}), lowest, highest),
        withdrawn=typed.names(*given("baja", []), "ana@example.edu"),
    )
    if course_units:
        _check_units_exist(settings, course_units)
    return settings


def _pass_mark(values: dict[str, Any], lowest: float, highest: float) -> float | None:
    if "nota_aprobado" not in values:
        return None
    mark = typed.number("nota_aprobado", values["nota_aprobado"])
    if not lowest < mark < highest:
        raise settings_error("«nota_aprobado» debe estar entre «nota_minima» y «nota_maxima»")
    return mark


def _passing_share(values: dict[str, Any]) -> float | None:
    if "exigencia" not in values:
        return None
    if "nota_aprobado" not in values:
        raise settings_error("hay «exigencia», pero falta «nota_aprobado»")
    if not 1 <= typed.number("exigencia", values["exigencia"]) < 100:
        raise settings_error("«exigencia» es un porcentaje, de 1 a 99 (60 es el 60 %)")
    return values["exigencia"] / 100


def _units(values: dict[str, Any], zone: ZoneInfo | None) -> dict[str, UnitSettings]:
    units: dict[str, UnitSettings] = {}
    for key in UNIT_KEYS:
        by_unit = values.get(key, {})
        if not isinstance(by_unit, dict):
            raise settings_error(f"a «{key}» le falta la unidad, como en «{key}.04»")
        seen: dict[str, str] = {}
        for spelling, value in by_unit.items():
            _check_spelling(key, spelling)
            name = setting_key(spelling)
            if seen.setdefault(name, spelling) != spelling:
                raise settings_error(
                    f"«{key}.{seen[name]}» y «{key}.{spelling}» son la misma unidad: "
                    "escríbela de una sola forma"
                )
            unit = units.setdefault(name, UnitSettings())
            unit.spellings.add(spelling.lower())
            _set(unit, key, f"{key}.{spelling}", value, zone)
    for name, unit in units.items():
        if unit.extensions and unit.deadline is None and not unit.group_deadlines:
            raise settings_error(f"hay una prórroga, pero falta «plazo.{name}»")
    return units


def _check_spelling(key: str, spelling: str) -> None:
    problem = f"tras «{key}» debe ir una unidad (04-pca, 04 o 4), y no «{spelling}»"
    if spelling in _GENERAL_KEYS + UNIT_KEYS:
        raise settings_error(f"{problem}, que va antes de la primera [tabla]")
    if key == "peso" and not is_unit(spelling):
        raise settings_error(
            f"{problem}; un examen se pesa en su bloque: notas = {{ parcial = 40, final = 60 }}"
        )


def _set(unit: UnitSettings, key: str, label: str, value: Any, zone: ZoneInfo | None) -> None:
    match key:
        case "peso":
            unit.weight = typed.number(label, value)
        case "plazo":
            unit.deadline = typed.moment(label, value, zone)
        case "prorroga":
            for who, until in typed.by_name(label, value).items():
                unit.extensions[who] = typed.moment(f"{label}.{who}", until, zone)
        case "plazo_grupo":
            for group, until in typed.by_name(label, value, "el grupo", "Grupo B").items():
                unit.group_deadlines[group] = typed.moment(f"{label}.{group}", until, zone)
        case "exento":
            unit.exempt = typed.names(label, value, "ana@example.edu")
        case "dias_de_retraso":
            for who, days in typed.by_name(label, value).items():
                unit.days_late[who] = math.ceil(typed.number(f"{label}.{who}", days))
        case "excluir":
            unit.left_out = typed.names(label, value, "centrar")
        case "tarea_canvas":
            unit.canvas_assignment = str(value).strip()


def _check_units_exist(settings: Settings, course_units: Sequence[str]) -> None:
    """An exam that a block names may be still to come, but a unit must be in the course."""
    for unit in course_units:
        settings.of_unit(unit)
    in_blocks = {name for block in settings.blocks for name in block.names}
    known = {*map(setting_key, course_units), *(name for name in in_blocks if not is_unit(name))}
    for name in sorted((settings.units.keys() | in_blocks) - known):
        spelling = min(settings.units[name].spellings) if name in settings.units else name
        hint = suggestion(name, known) or f"; las del curso son {', '.join(course_units)}"
        raise settings_error(f"no existe la unidad «{spelling}»{hint}")
