"""What paper exams and quizzes are drawn from: a course's problems and its test questions."""

import hashlib
import importlib.util
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from autograder.base.errors import CourseError
from autograder.model.course import Course
from autograder.model.questions import Question, read_questions
from tutor_svd.practica import Problema, kinds
from tutor_svd.practica.declaration import Kind
from tutor_svd.practica.dice import Dice
from tutor_svd.practica.problem import RequestError

# Far beyond the seeds that students practise with, or could count up to.
SEEDS = 10**15
REPEATS_BEFORE_GIVING_UP = 100


def private_seed() -> int:
    return secrets.randbelow(SEEDS)


def kinds_of(course: Course, unit: str) -> list[Kind]:
    return [kind for kind in _kinds_package(course).KINDS.values() if kind.unit == unit]


def kind_named(course: Course, typed: str) -> Kind:
    try:
        return _kinds_package(course).kind_named(typed)
    except RequestError as error:
        raise CourseError(
            f"{error} También vale una unidad, como 04. Un nombre con espacios va entre comillas."
        ) from error


def _kinds_package(course: Course) -> ModuleType:
    """The course's own `practica.kinds`, which in a lecturer's copy is not the installed one.

    It is imported beside the installed one, under a name that changes when its files do.
    """
    folder = course.released / "tutor_svd" / "practica" / "kinds"
    if folder.samefile(Path(kinds.__file__).parent):
        return kinds
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    name = f"{kinds.__name__}_{hashlib.sha256(sources).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except Exception as error:  # the lecturer's own code
            del sys.modules[name]
            raise CourseError(f"Falla un tipo de problema de «{folder}»: {error!r}") from error
    return sys.modules[name]


def reserved_questions(course: Course, unit: str) -> list[Question]:
    """Those that students have never seen."""
    return [question for question in read_questions(course, unit) if question.for_tests]


def variants(kind: Kind, seed: int, seen: set[str], wide: bool = False) -> Iterator[Problema]:
    """Problems whose numbers are not in `seen`, until the kind runs out of them.

    A zero or repeated σ, or another size, changes the work, and everyone should have the same.
    """
    dice, repeats = Dice(f"prueba/{seed}/{kind.name}"), 0
    while repeats < REPEATS_BEFORE_GIVING_UP:
        try:
            problem = Problema(kind, dice.below(SEEDS), wide)
        except Exception as error:  # it may be the lecturer's own code
            raise CourseError(f"Falla el tipo de problema «{kind.name}»: {error!r}") from error
        if problem.variant.given in seen:
            repeats += 1
        elif not (problem.variant.special or problem.variant.odd_size):
            seen.add(problem.variant.given)
            repeats = 0
            yield problem
