"""Right and wrong student answers: one module a unit, named like its module in tutor_svd."""

import importlib
from pathlib import Path


def right(exercise):
    return _mark(exercise, True, None)


def wrong(exercise, diagnosis):
    """`diagnosis` is the name of the mistake that it must get, or None for no name at all."""
    return _mark(exercise, False, diagnosis)


def _mark(exercise, is_right, diagnosis):
    def decorate(function):
        function.exercise, function.is_right, function.diagnosis = exercise, is_right, diagnosis
        return function

    return decorate


def module_of(unit):
    (path,) = Path(__file__).parent.glob(f"u{unit[:2]}_*.py")
    return importlib.import_module(f"tests.answers.{path.stem}")


def answers_of(unit):
    return [value for value in vars(module_of(unit)).values() if hasattr(value, "is_right")]
