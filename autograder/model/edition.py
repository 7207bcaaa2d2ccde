"""What a lecturer's copy was given by us, so that what they changed can be told apart."""

import codecs
import hashlib
import json
from importlib.resources import files
from pathlib import Path

from autograder.model.course import Course

FILE_NAME = "edicion.json"
Edition = dict[str, str]  # each file's digest, by its path in the copy


def digest(data: bytes) -> str:
    """Identify a file's content, ignoring the BOM and line ends that a Windows editor adds."""
    plain = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return hashlib.sha256(plain).hexdigest()[:16]


def of_files(course: Course) -> Edition:
    """What a course holds now."""
    return {name: digest((course.root / name).read_bytes()) for name in course.source_files()}


def first_edition() -> Edition:
    return json.loads((files(__package__) / "edition-1.json").read_bytes())


def edition_of(root: Path) -> Edition:
    """What a copy was given. Those of the first edition carry no list of their own."""
    path = root / FILE_NAME
    return json.loads(path.read_bytes()) if path.exists() else first_edition()
