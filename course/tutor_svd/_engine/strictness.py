"""A broken symptom or rule is an error for whoever wrote it, and only silence for a student."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_strict = ContextVar("strict diagnosis", default=False)


class BrokenDiagnosis(Exception):
    """A symptom or a rule raised. The original error is its `__cause__`."""


@contextmanager
def strict_diagnosis() -> Iterator[None]:
    """For the build and the tests: a symptom or a rule that raises stops the check."""
    token = _strict.set(True)
    try:
        yield
    finally:
        _strict.reset(token)


def report_broken(error: Exception) -> None:
    """Raise BrokenDiagnosis under `strict_diagnosis`, and do nothing otherwise."""
    if not _strict.get():
        return
    if isinstance(error, BrokenDiagnosis):
        raise error
    raise BrokenDiagnosis(f"{type(error).__name__}: {error}") from error
