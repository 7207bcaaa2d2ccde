"""Files that programs leave in a folder, and that are nobody's work."""

_CLUTTER = {"__macosx", ".ds_store", ".ipynb_checkpoints", "thumbs.db", "desktop.ini"}
_CLUTTER |= {".git", ".venv", "site-packages", "__pycache__", ".virtual_documents"}
_CLUTTER |= {".vscode", ".idea", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
_CLUTTER |= {"mi-progreso.jsonl"}  # the tutor's record of a student's checks
_DOWNLOAD_MARK = "zone.identifier"  # Windows's, which becomes a file of its own under WSL


def is_clutter(path: str) -> bool:
    return any(
        part in _CLUTTER or part.startswith("._") or part.endswith(_DOWNLOAD_MARK)
        for part in path.lower().split("/")
    )
