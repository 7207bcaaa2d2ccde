"""Where the grader keeps, between commands, what can be downloaded or made again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("CURSO_CACHE") or user_cache_path("curso-svd", False)).resolve()
