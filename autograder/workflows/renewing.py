"""A new year's aula. It is made from a list of what may be carried over, which names nobody."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from autograder.aula.folder import Aula
from autograder.aula.gradebook import open_book
from autograder.aula.unit_marks import UnitMarks, open_marks
from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.model.setting_values import FILE_NAME, is_unit, parse_toml, read_text
from autograder.model.settings import default_settings_text
from autograder.workflows.term import TermReader

_LASTING_SETTINGS = (
    "nota_minima",
    "nota_maxima",
    "nota_aprobado",
    "exigencia",
    "descartar_peores",
    "zona_horaria",
    "penalizacion_por_dia",
    "penalizacion_maxima",
    "sin_entrega_es_nota_minima",
    "peso",
    "excluir",
    "tarea_canvas",
    "bloque",
    "acta",
)
_LASTING_MARKING = ("comments", "repriced")  # of `UnitMarks.shared`


@dataclass(frozen=True)
class Renewal:
    new: Path
    old: Path
    old_was_moved: bool
    comments: int
    deadlines: int  # left as comments, since last year's would make everybody late


def renew(aula: Aula, target: Path | None = None) -> Renewal:
    """Make the new aula at `target`; with none, in the place of this one, which is set aside."""
    aula.require()
    reader, root = TermReader(aula), aula.root.resolve()
    if not reader.roster.students:
        raise CourseError(f"«{aula.root}» ya es un aula nueva: no tiene ningún estudiante.")
    if aula.uses_a_copy and aula.course() is None:
        raise CourseError(
            f"No se encuentra la copia del curso con la que se calificó «{aula.root}»."
        )
    if target is None and Path.cwd().resolve().is_relative_to(root):
        raise CourseError(f"Ejecuta esta orden desde fuera de «{root}», que cambiará de nombre.")
    if target and (target.is_file() or any(target.glob("*")) or root in target.resolve().parents):
        raise CourseError(f"«{target}» debe ser una carpeta nueva, y fuera del aula actual.")
    if target:
        Aula(target).check_place()

    # Made beside its final place, so that an interruption leaves no half of an aula.
    place = (target or root).resolve()
    draft = Aula(place.with_name(f".{place.name}.parcial"))
    shutil.rmtree(draft.root, ignore_errors=True)
    with aula.locked("notas"), aula.locked("resultados"):
        draft.create(reader.course)
        values = parse_toml(read_text(root / FILE_NAME))
        write_atomically(draft.root / FILE_NAME, _settings_text(values))
        comments = sum(_copy_marking(aula, draft, unit) for unit in filter(is_unit, aula.units()))
    old = aula.root if target else root.rename(_archive_name(root))
    if place.exists():
        place.rmdir()
    draft.root.rename(place)
    deadlines = len(values.get("plazo", {}))
    return Renewal(target or aula.root, old, target is None, comments, deadlines)


def renewal_news(done: Renewal) -> Iterator[str]:
    if done.old_was_moved:
        yield f"El aula del curso que acaba está entera en «{done.old}»; ábrela con --aula."
    yield (
        f"«{done.new}» es el aula nueva, con tus ajustes, tus rúbricas y tus comentarios "
        f"compartidos ({done.comments}), y sin ningún estudiante."
    )
    if done.deadlines:
        yield f"Los plazos quedan comentados en su {FILE_NAME}: ponles las fechas nuevas."
    if not done.old_was_moved:
        yield f"Para usarla, añade a cada orden --aula «{done.new}»."


def _settings_text(values: dict[str, Any]) -> str:
    """Written anew from the values, since the old file's comments may name people."""
    kept = {key: values[key] for key in _LASTING_SETTINGS if key in values}
    # Next year's exam of the same name will have other tasks.
    kept["excluir"] = {unit: v for unit, v in values.get("excluir", {}).items() if is_unit(unit)}
    lines = [*_dotted(kept), *(f"# {line}" for line in _dotted(values.get("plazo", {}), "plazo"))]
    if not lines:
        return default_settings_text()
    return "\n".join(["## Del curso anterior.", *lines, "", default_settings_text()])


def _dotted(table: dict[str, Any], *path: str) -> Iterator[str]:
    """The table's lines with no [headers], which would capture whatever is written below them."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, *path, key)
        else:
            yield f"{tomlkit.key([*path, key]).as_string()} = {tomlkit.item(value).as_string()}"


def _copy_marking(old: Aula, new: Aula, unit: str) -> int:
    """Copy the unit's reusable comments and its rubrics' points. Says how many comments."""
    with open_marks(old, unit) as marks:
        shared = {part: marks.shared[part] for part in _LASTING_MARKING if part in marks.shared}
    if shared:
        with open_book(new.gradebook, old.template(unit)) as book:
            UnitMarks(new, book).share(shared)
    by_question = shared.get("comments", {}).values()
    return sum(bool(text) for comments in by_question for text in comments.values())


def _archive_name(root: Path) -> Path:
    stem = f"{root.name}-hasta-{date.today()}"
    names = (root.with_name(stem if n == 1 else f"{stem}-{n}") for n in count(1))
    return next(name for name in names if not name.exists())
