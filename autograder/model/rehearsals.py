"""Where the rehearsal exams are, and which of them go out with which units."""

import json
from collections.abc import Collection
from pathlib import Path

REHEARSAL_FOLDER = "ensayos"  # in course/
REHEARSAL_KEY = "ensayo"  # in a rehearsal's metadata


def rehearsal_files(released: Path, units: Collection[str] | None = None) -> list[Path]:
    """Those in course/ that need no other units than these; with no units given, all."""
    found = []
    for path in sorted((released / REHEARSAL_FOLDER).glob("ensayo-*.ipynb")):
        facts = json.loads(path.read_bytes())["metadata"].get(REHEARSAL_KEY)
        if facts and (units is None or set(facts["unidades"]) <= set(units)):
            found.append(path)
    return found
