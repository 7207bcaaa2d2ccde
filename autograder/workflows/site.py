"""Writing the course as a web site."""

import hashlib
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.base.progress import Progress, unreported
from autograder.model.course import Course
from autograder.site import output

_GRADER = Path(__file__).parents[1]
_DRAWING_CODE = ("base", "build", "model", "rebuild", "site")  # the grader's packages that count


@dataclass(frozen=True)
class WrittenSite:
    folder: Path
    units: list[str]
    was_current: bool  # so nothing was written


def write_site(
    course: Course, typed_units: Iterable[str], target: Path, progress: Progress = unreported
) -> WrittenSite:
    """Make `target` a site with the units named, or with all the published ones, and no others."""
    units = course.published_units(typed_units)
    output.refuse_unless_ours(course, target)
    sources = _digest_of_sources(course, units)
    if output.is_current(target, sources):
        return WrittenSite(target, units, was_current=True)
    # These take seconds to import, which a site that is current need not wait for.
    from autograder.build.building import require_built
    from autograder.site.building import build_site
    from autograder.site.contents import Contents

    require_built(course, units)
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch) / "site"
        build_site(Contents(course, units), built, progress)
        output.publish(built, target, sources)
    return WrittenSite(target, units, was_current=False)


def _digest_of_sources(course: Course, units: list[str]) -> str:
    """Of all that a site depends on: the course, its settings, and the code that draws it."""
    paths = [course.root / name for name in course.source_files()]
    paths += [course.released / name for name in course.released_files(units)]
    code = (path for package in _DRAWING_CODE for path in (_GRADER / package).rglob("*.*"))
    paths += sorted(path for path in code if path.is_file() and path.suffix != ".pyc")
    digest = hashlib.sha256(repr((units, course.settings)).encode())
    for path in paths:
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
