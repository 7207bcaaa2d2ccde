"""Crea los cuadernos de trabajo a partir de los originales, y les lleva las correcciones.

Un zip del curso solo trae los originales, así que extraerlo nunca borra el trabajo de nadie.
"""

import hashlib
import json
import os
import re
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]

_LIBRARY = Path(__file__).parent
# Keys of a notebook's metadata.
_GIVEN = "curso_svd_original"  # each cell's digest, as we gave it
_PACKED_ON = "curso_svd_fecha"  # when the zip that it came in was made
_PLACEHOLDER = "curso_svd_aviso"  # it only stands for a notebook that has not arrived

_NOTEBOOK_LINK = re.compile(r"\]\((?:\.\./)?((?:\d\d-[\w-]+|ensayos)/[\w-]+\.ipynb)")
_OF_ONE_UNIT = re.compile(r".+/u\d+_")
_NOT_HERE_YET = """# Aún no tienes este cuaderno

{} llega en otro zip. Cuando lo tengas, extráelo en el mismo sitio que el anterior y \
ejecuta [empezar.ipynb](../empezar.ipynb): este aviso dejará su lugar al cuaderno.

Vuelve al [mapa del curso](../inicio.ipynb)."""
_OLDER_ZIP = (
    "Has extraído un zip más antiguo que el que ya tenías, y no se cambia {}. Vuelve a extraer el "
    "más reciente, para que las comprobaciones sean las suyas."
)


def preparar() -> None:
    """Crea los cuadernos que faltan y corrige los demás, sin tocar tus respuestas."""
    news, created = _set_leftovers_aside(), []
    originals = _originals()
    for name, original in originals.items():
        path = _LIBRARY.parent / name
        if path.exists() and not _is_placeholder(path):
            news += _bring_up_to_date(name, original)
        else:
            _write(path, original, original)
            created.append(name.partition("/")[0])
    for original in originals.values():
        _explain_absent_notebooks(original)
    if created:
        print(f"Cuadernos nuevos: {', '.join(dict.fromkeys(created))}.")
    print("\n".join(news) or "Tus cuadernos están al día.")


def avisar(carpeta: Path) -> None:
    """Dice si algún cuaderno de la carpeta tiene una corrección pendiente."""
    for line in _set_leftovers_aside():
        print(line)
    for name, original in _originals(carpeta.name).items():
        path = _LIBRARY.parent / name
        own = _read(path)
        if not own or not _corrected(own, original):
            continue
        if _is_older(original, own):
            print(_OLDER_ZIP.format(path.name))
        else:
            print(
                f"Hay una corrección de {path.name}. Guárdalo, ciérralo y ejecuta "
                "empezar.ipynb, en la carpeta del curso: tus respuestas se conservan."
            )


def _originals(folder: str = "") -> dict[str, Notebook]:
    """The notebooks that the zips have brought, by their paths in the course's folder."""
    root = _LIBRARY / "originales"
    paths = sorted((root / folder).rglob("*.ipynb"))
    return {
        path.relative_to(root).as_posix(): json.loads(path.read_bytes())
        for path in paths
        if path.parent.name != ".ipynb_checkpoints"
    }


def _set_leftovers_aside() -> list[str]:
    """Move to copias/ the modules that the last zip did not bring, as they could be imported.

    They are an older library's, or the student's. Other zips' units keep their checks.
    """
    listing = _LIBRARY / "archivos.txt"
    if not listing.exists():
        return []
    current = set(listing.read_text(encoding="utf-8").splitlines())
    units = {match[0] for match in map(_OF_ONE_UNIT.match, current) if match}
    backups, moved = _backup_of(_LIBRARY), []
    for path in sorted(_LIBRARY.rglob("*.py")):
        name = path.relative_to(_LIBRARY).as_posix()
        unit = _OF_ONE_UNIT.match(name)
        if name not in current and (not unit or unit[0] in units):
            (backups / name).parent.mkdir(parents=True, exist_ok=True)
            os.replace(path, backups / name)
            moved.append(name)
    if not moved:
        return []
    listed = ", ".join(moved) if len(moved) <= 3 else f"{len(moved)} archivos"
    return [f"Pasa a copias/{backups.name} lo que sobra en tutor_svd: {listed}."]


def _backup_of(path: Path) -> Path:
    return _LIBRARY.parent / "copias" / f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}{path.suffix}"


def _back_up(path: Path) -> None:
    backup = _backup_of(path)
    backup.parent.mkdir(exist_ok=True)
    shutil.copy(path, backup)


def _explain_absent_notebooks(original: Notebook) -> None:
    """Where a link leads to a notebook that has not arrived, leave one that says so."""
    for name in set(_NOTEBOOK_LINK.findall("\n".join(map(_source, original["cells"])))):
        path = _LIBRARY.parent / name
        if not path.exists():
            text = _NOT_HERE_YET.format(path.name)
            cell = {"id": "aviso", "cell_type": "markdown", "metadata": {}, "source": text}
            metadata = {"kernelspec": original["metadata"]["kernelspec"], _PLACEHOLDER: True}
            notice = original | {"cells": [cell], "metadata": metadata}
            _write(path, notice, notice)


def _is_placeholder(path: Path) -> bool:
    """Whether it is one of our notices, with nothing of the student's written in it."""
    own = _read(path)
    if not own or not own["metadata"].get(_PLACEHOLDER):
        return False
    return all(_is_untouched(cell, own) or not _source(cell) for cell in own["cells"])


def _bring_up_to_date(name: str, original: Notebook) -> list[str]:
    """Mend and correct a notebook that the student has, and say what was done."""
    path = _LIBRARY.parent / name
    own = _read(path)
    if not own and path.read_bytes().strip(b"\0 \r\n")[:1] not in (b"", b"{"):
        return [f"{name} no es un cuaderno. Cámbiale el nombre y repite, y se creará de nuevo."]
    if not own:
        _back_up(path)
        _write(path, original, original)
        return [
            f"{name} estaba vacío o dañado: se ha creado de nuevo, y el anterior queda en copias/. "
            "Si habías trabajado en él, busca su último guardado en la carpeta oculta "
            ".ipynb_checkpoints que hay a su lado."
        ]
    corrected = _corrected(own, original)
    if corrected and _is_older(original, own):
        return [_OLDER_ZIP.format(name)]
    lost = _lost(own, original) - corrected
    if not corrected and not lost:
        return []
    _back_up(path)
    _merge(own, original, corrected, lost)
    _write(path, own, original)
    news = []
    if lost:
        news += [f"Repuestas las celdas que faltaban en {name}:", *_sections(original, lost)]
    if corrected:
        news += [f"Corregido: {name} (el anterior queda en copias/). Relee:"]
        news += _sections(original, corrected)
    return news


def _sections(original: Notebook, ids: set[str]) -> list[str]:
    """A line for each heading under which one of these cells lies."""
    lines, title = [], "el principio"
    for cell in original["cells"]:
        if cell["cell_type"] == "markdown":
            title = [title, *re.findall(r"(?m)^#+ (.+?)[ ★]*$", _source(cell))][-1]
        if cell["id"] in ids:
            lines.append(f"  - {title}")
    return list(dict.fromkeys(lines))


def _is_older(original: Notebook, own: Notebook) -> bool:
    return original["metadata"].get(_PACKED_ON, "") < own["metadata"].get(_PACKED_ON, "")


def _corrected(own: Notebook, original: Notebook) -> set[str]:
    """The ids of the cells that the course has changed since the student got theirs."""
    given = own["metadata"].get(_GIVEN)
    if not given:  # then all that differs may be a correction, but for the answers
        answers = {cell["id"]: _digest(cell) for cell in original["cells"] if _is_answer(cell)}
        given = {_id(cell): answers.get(_id(cell), _digest(cell)) for cell in own["cells"]}
    return {cell["id"] for cell in original["cells"] if given.get(cell["id"]) != _digest(cell)}


def _lost(own: Notebook, original: Notebook) -> set[str]:
    """The ids of our cells that are gone from the student's notebook."""
    ids = {_id(cell) for cell in own["cells"]} | {c["metadata"].get("id") for c in own["cells"]}
    digests, text = set(map(_digest, own["cells"])), "\n".join(map(_source, own["cells"]))
    return {
        cell["id"]
        for cell in original["cells"]
        if cell["id"] not in ids
        and _digest(cell) not in digests
        # An empty answer would replace the function that they have written in another cell.
        and not (_is_answer(cell) and f"def {cell['id']}(" in text)
    }


def _merge(own: Notebook, original: Notebook, corrected: set[str], lost: set[str]) -> None:
    """Put the corrected and the lost cells in their places, keeping all that the student wrote."""
    ours = {cell["id"] for cell in original["cells"]}
    cells = [cell for cell in own["cells"] if _id(cell) in ours or not _is_untouched(cell, own)]
    place = -1
    for new in original["cells"]:
        found = next((i for i, cell in enumerate(cells) if _id(cell) == new["id"]), None)
        if found is None:
            if new["id"] in corrected | lost:
                place = _after_the_students_cells(cells, place, ours)
                cells.insert(place, new)
            continue
        place, old = found, cells[found]
        is_edited = not _is_untouched(old, own)
        if new["id"] not in corrected or (_is_answer(new) and is_edited):
            continue
        cells[place] = new
        if is_edited and _GIVEN in own["metadata"]:  # what they wrote in our cell stays below it
            cells.insert(place + 1, {**old, "id": f"tuya-{_digest(old)}", "metadata": {}})
    own["cells"] = cells


def _after_the_students_cells(cells: list[Cell], place: int, ours: set[str]) -> int:
    """The position of the first of our cells below `place`, or else the end."""
    below = range(place + 1, len(cells))
    return next((i for i in below if _id(cells[i]) in ours), len(cells))


def _is_untouched(cell: Cell, own: Notebook) -> bool:
    return own["metadata"].get(_GIVEN, {}).get(_id(cell)) == _digest(cell)


def _read(path: Path) -> Notebook | None:
    """The notebook, or None if it is missing, empty or cut."""
    try:
        notebook = json.loads(path.read_bytes())
        return notebook if notebook["cells"] and "metadata" in notebook else None
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return None


def _write(path: Path, notebook: Notebook, original: Notebook) -> None:
    notebook["metadata"][_GIVEN] = {cell["id"]: _digest(cell) for cell in original["cells"]}
    notebook["metadata"][_PACKED_ON] = original["metadata"].get(_PACKED_ON, "")
    path.parent.mkdir(exist_ok=True)
    partial = path.with_name(f".{path.name}.parcial")
    partial.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    os.replace(partial, path)


def _id(cell: Cell) -> str:
    return cell.get("id") or cell["metadata"].get("id", "")


def _is_answer(cell: Cell) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def _source(cell: Cell) -> str:
    return "".join(cell["source"])


def _digest(cell: Cell) -> str:
    return hashlib.sha256("".join(_source(cell).split()).encode("utf-8", "replace")).hexdigest()[:8]
