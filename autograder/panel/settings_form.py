"""Between the values of ajustes.toml and the fields of its form.

A field of an existing setting is named by its key, as JSON. The blank rows that add an extension or
a block have plain names. Only what the lecturer has changed is written.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from autograder.base.errors import CourseError
from autograder.workflows.settings_text import Key

BLOCK_FIELDS = ("peso", "notas", "minimo", "recuperacion")
NEW_BLOCKS = 2
_EXCEPTIONS = {
    "prorroga": "Una prórroga necesita la unidad, el estudiante y la fecha.",
    "plazo_grupo": "El plazo de un grupo necesita la unidad, el grupo y la fecha.",
    "dias_de_retraso": "Un retraso necesita la unidad, el estudiante y los días.",
}
_DATES = ("plazo", "plazo_grupo", "prorroga")
_LISTS = ("baja", "exento", "excluir")


def field_name(*key: str) -> str:
    return json.dumps(key)


def shown(key: Key, value: Any) -> str:
    """A value as its field holds it."""
    if value is None or value is False:
        return ""
    if value is True:
        return "sí"
    if key[0] in _DATES:
        text = str(value).strip().replace(" ", "T")
        return text[:16] if "T" in text else f"{text}T23:59"
    if isinstance(value, dict):
        return "; ".join(f"{name} = {shown(key, weight)}" for name, weight in value.items())
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return str(value).replace(".", ",") if isinstance(value, float) else str(value)


def changes_in(form: Mapping[str, str], values: Mapping[Key, Any]) -> dict[Key, Any]:
    """The settings that the form gives another value; None for those that it removes."""
    typed = {tuple(json.loads(name)): text for name, text in form.items() if name.startswith("[")}
    typed |= _new_exceptions(form) | _new_blocks(form, values)
    changes = {
        key: _parser(key)(text) if text else None
        for key, text in typed.items()
        if text != shown(key, values.get(key))
    }
    for key, value in list(changes.items()):
        if key[0] == "bloque" and key[2] == "peso" and value is None:  # the whole block goes
            changes |= {other: None for other in (*values, *changes) if other[:2] == key[:2]}
    return changes


def _new_exceptions(form: Mapping[str, str]) -> dict[Key, str]:
    typed: dict[Key, str] = {}
    for setting, needs in _EXCEPTIONS.items():
        unit, who, value = (form.get(f"{setting}_{p}", "") for p in ("unidad", "quien", "valor"))
        if unit and who and value:
            typed[setting, unit, who] = value
        elif who or value:
            raise CourseError(needs)
    return typed


def _new_blocks(form: Mapping[str, str], values: Mapping[Key, Any]) -> dict[Key, str]:
    typed: dict[Key, str] = {}
    for row in range(NEW_BLOCKS):
        name = form.get(f"bloque{row}_nombre", "")
        fields = {field: form.get(f"bloque{row}_{field}", "") for field in BLOCK_FIELDS}
        if not name and not any(fields.values()):
            continue
        if not name or not fields["peso"]:
            raise CourseError("Un bloque nuevo necesita un nombre y un peso.")
        if any(key[:2] == ("bloque", name) for key in (*values, *typed)):
            raise CourseError(f"Ya hay un bloque «{name}».")
        typed |= {("bloque", name, field): text for field, text in fields.items()}
    return typed


def _parser(key: Key) -> Callable[[str], Any]:
    if key[0] == "sin_entrega_es_nota_minima":
        return bool
    if key[0] in _DATES:
        return lambda text: text.replace("T", " ")
    if key[0] in _LISTS:
        return lambda text: [name.strip() for name in text.split(";") if name.strip()]
    if key[0] == "zona_horaria" or key[2:] == ("recuperacion",):
        return str
    return _marks if key[2:] == ("notas",) else _number


def _number(text: str) -> float | str:
    """What is no number stays as text, for the settings' own check to name it."""
    plain = text.removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"\d{1,9}(\.\d+)?", plain):
        return text
    return float(plain) if "." in plain else int(plain)


def _marks(text: str) -> list[str] | dict[str, float | str]:
    """«parcial; final», or with weights «parcial = 40; final = 60». Commas separate them too."""
    parts = [part.partition("=") for part in re.split(r";|,(?!\d)", text) if part.strip()]
    if not any(weight for _, _, weight in parts):
        return [name.strip() for name, _, _ in parts]
    return {name.strip(): _number(weight.strip()) for name, _, weight in parts}
