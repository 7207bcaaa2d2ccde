"""Bringing an aula of an earlier format up to date. Every step is safe to repeat."""

import shutil
from pathlib import Path

from autograder.aula import format_1, format_2
from autograder.aula.gradebook import create_gradebook, rewrite_records
from autograder.base.files import back_up
from autograder.model.template import Template


def backup_of(version: int) -> Path:
    """Where, within the aula, what a migration changes is kept as it was."""
    return Path("copias", f"formato-{version}.zip")


def migrate(root: Path, version: int, templates: list[Template]) -> None:
    if not (root / backup_of(version)).exists():
        _back_up(root, backup_of(version))
    create_gradebook(root / "gradebook.db")
    rewrite_records(root / "gradebook.db", format_2.upgrade_record)
    if version == 1:
        format_1.store_records(root, templates)


def tidy(root: Path) -> None:
    """Remove what the migration replaced, once the aula says that it is done."""
    for name in format_1.FOLDERS:
        shutil.rmtree(root / name, ignore_errors=True)


def _back_up(root: Path, target: Path) -> None:
    paths = [path for path in root.glob("[!.]*") if path.is_file()]
    for name in (*format_1.FOLDERS, "source", "release"):
        paths += (root / name).rglob("*")
    back_up(root, paths, root / target)
