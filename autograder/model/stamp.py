"""The stamp that says which text a built notebook came from."""

import hashlib
import re
from pathlib import Path
from typing import Any

KEY = "curso_svd"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8")).hexdigest()[:16]


def cell_name(cell: dict[str, Any]) -> str:
    """How a message names a cell: by its id or, if the build made that up, by its first line."""
    if not re.fullmatch("[0-9a-f]{16}", cell["id"]):
        return f"«{cell['id']}»"
    first_line = cell["source"].strip().partition("\n")[0]
    return f"que empieza por «{first_line[:60]}»"


def is_built_from(notebook: dict[str, Any], text_file: Path) -> bool:
    stamp = notebook["metadata"].get(KEY, {})
    return stamp.get("texto") == digest(text_file.read_text(encoding="utf-8-sig"))
