"""The settings that say how the final mark is made and written down: blocks, and the acta."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from autograder.model import setting_values as typed
from autograder.model.setting_values import is_unit, setting_key, settings_error

_BLOCK_KEYS = (
    "peso",
    "notas",
    "minimo",
    "tope",
    "recuperacion",
    "descartar_peores",
    "ausente_es_np",
)
_ACTA_KEYS = ("decimales", "truncar", "etiquetas", "no_presentado")
_MOST_DECIMALS = 2  # what the final mark has


@dataclass(frozen=True)
class Block:
    """A weighted part of the final mark."""

    name: str
    weight: float
    # Each mark's weight, by `setting_key`. Empty for the block of the weekly units.
    parts: dict[str, float] = field(default_factory=dict)
    minimum: float | None = None
    cap: float | None = None  # on the final mark, under the minimum; else the block's own mark
    resit: str | None = None
    dropped: int | None = None  # if not given, the aula's for the weekly units and none for others
    absent_is_np: bool = True

    @property
    def names(self) -> list[str]:
        """All the marks that it uses by name."""
        return [*self.parts, self.resit] if self.resit else list(self.parts)

    @property
    def is_of_exams(self) -> bool:
        return bool(self.parts) and not any(map(is_unit, self.parts))

    @property
    def matters(self) -> bool:
        return self.weight > 0 or self.minimum is not None


@dataclass(frozen=True)
class Acta:
    """How the institution writes a final mark in its official list."""

    decimals: int = 1
    truncates: bool = False
    labels: tuple[tuple[float, str], ...] = ()  # each from its lowest mark, in rising order
    absent_label: str = "No presentado"


def read_blocks(tables: object, lowest: float, highest: float) -> tuple[Block, ...]:
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        raise settings_error("cada bloque lleva su nombre, como en [bloque.examen]")
    blocks = tuple(_block(name, table, lowest, highest) for name, table in tables.items())
    if blocks and not any(block.weight for block in blocks):
        raise settings_error("todos los bloques tienen peso 0")
    of_units = [block.name for block in blocks if not block.parts]
    if len(of_units) > 1:
        raise settings_error(
            f"solo un bloque, el de las unidades, puede ir sin «notas», y faltan en "
            f"«{of_units[0]}» y en «{of_units[1]}»"
        )
    for name, uses in Counter(name for block in blocks for name in block.parts).items():
        if uses > 1:
            raise settings_error(f"«{name}» está en las «notas» de dos bloques")
    return blocks


def _block(name: str, table: dict[str, Any], lowest: float, highest: float) -> Block:
    prefix = f"bloque.{name}."
    if "pesos" in table:
        raise settings_error(
            f"los pesos de «{name}» van con sus notas: notas = {{ parcial = 40, final = 60 }}"
        )
    typed.check_keys(table, _BLOCK_KEYS, prefix)
    if "peso" not in table:
        raise settings_error(f"falta «{prefix}peso»")
    if "tope" in table and "minimo" not in table:
        raise settings_error(f"hay «{prefix}tope», pero falta «{prefix}minimo»")
    marks = {
        key: _mark(prefix + key, table[key], lowest, highest)
        for key in table.keys() & {"minimo", "tope"}
    }
    parts = _parts(f"{prefix}notas", table["notas"]) if "notas" in table else {}
    resit = dropped = None
    if "recuperacion" in table:
        resit = _resit(f"{prefix}recuperacion", table["recuperacion"])
        if resit in parts:
            raise settings_error(f"«{resit}» no puede ser nota y recuperación de «{name}» a la vez")
    if "descartar_peores" in table:
        dropped = typed.count(f"{prefix}descartar_peores", table["descartar_peores"])
    return Block(
        name,
        weight=typed.number(f"{prefix}peso", table["peso"]),
        parts=parts,
        minimum=marks.get("minimo"),
        cap=marks.get("tope"),
        resit=resit,
        dropped=dropped,
        absent_is_np=typed.flag(f"{prefix}ausente_es_np", table.get("ausente_es_np", True)),
    )


def _parts(label: str, value: object) -> dict[str, float]:
    if isinstance(value, dict):
        given = [(name, typed.number(f"{label}.{name}", weight)) for name, weight in value.items()]
    else:
        given = [(name, 1) for name in typed.names(label, value, "parcial")]
    parts = {setting_key(name): weight for name, weight in given}
    if len(parts) < len(given):
        raise settings_error(f"«{label}» repite un nombre")
    if "" in parts or not any(parts.values()):
        raise settings_error(f'«{label}» necesita algún nombre con peso, como ["parcial"]')
    return parts


def _resit(label: str, value: object) -> str:
    if not isinstance(value, str) or not setting_key(value) or is_unit(value):
        raise settings_error(f'«{label}» debe ser el nombre de un solo examen, como "julio"')
    return setting_key(value)


def _mark(label: str, value: object, lowest: float, highest: float) -> float:
    mark = typed.number(label, value)
    if not lowest <= mark <= highest:
        raise settings_error(f"«{label}» debe ser una nota de {lowest:g} a {highest:g}")
    return mark


def read_acta(table: object, lowest: float, highest: float) -> Acta:
    if not isinstance(table, dict):
        raise settings_error("a «acta» le falta el ajuste, como en «acta.decimales»")
    typed.check_keys(table, _ACTA_KEYS, "acta.")
    decimals = typed.count("acta.decimales", table.get("decimales", Acta.decimals))
    if decimals > _MOST_DECIMALS:
        raise settings_error("«acta.decimales» debe ser 0, 1 o 2")
    given = typed.by_name("acta.etiquetas", table.get("etiquetas", {}), "la etiqueta", "Aprobado")
    labels = sorted(
        (_mark(f"acta.etiquetas.{label}", start, 0, highest), label)
        for label, start in given.items()
    )
    if labels and labels[0][0] > lowest:
        raise settings_error(f"falta en «acta.etiquetas» la que empieza en {lowest:g}")
    if len(dict(labels)) < len(labels):
        raise settings_error("dos «acta.etiquetas» empiezan en la misma nota")
    return Acta(
        decimals,
        typed.flag("acta.truncar", table.get("truncar", False)),
        tuple(labels),
        str(table.get("no_presentado", Acta.absent_label)),
    )
