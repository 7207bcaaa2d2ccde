"""A cell can rebind what a library holds (`np.sqrt = 3`). We work with the originals."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
import numpy.random

Bindings = dict[tuple[str, str], Any]

_MODULES = {"np": np, "np.linalg": np.linalg, "np.random": np.random, "random": random}
_SPACES = {label: vars(module) for label, module in (_MODULES | {"math": math}).items()}
_ORIGINALS = {label: dict(space) for label, space in _SPACES.items()}
# This slip is common enough to come before the tutor is imported.
_ORIGINALS["np.random"]["seed"] = np.random.mtrand.seed
_ORIGINALS["random"]["seed"] = vars(random)["_inst"].seed
_errstate, _geterr = np.errstate, np.geterr
_last_seen: dict[str, list[Any]] = {}  # each module's values, when they were the originals

# What the notebook had set, for each `original_libraries` that is open.
_set_aside: list[tuple[Bindings, Any]] = []
_are_original = ContextVar("the libraries are the original ones", default=False)


def _restore() -> Bindings:
    """Put the originals back, and return what was in their place."""
    found = {}
    for label, originals in _ORIGINALS.items():
        space = _SPACES[label]
        if _is_as_last_seen(label):
            continue
        for name, original in originals.items():
            if space.get(name) is not original and name[0] != "_":
                found[label, name], space[name] = space.get(name), original
        _last_seen[label] = list(space.values())
    return found


def _is_as_last_seen(label: str) -> bool:
    """A hundred times faster than looking name by name."""
    try:
        return list(_SPACES[label].values()) == _last_seen.get(label)
    except Exception:  # an array is in the way
        return False


def _bind(bindings: Bindings) -> None:
    for (label, name), value in bindings.items():
        _SPACES[label][name] = value


@contextmanager
def original_libraries() -> Iterator[None]:
    """NumPy, `random` and `math` as they were imported, with floating-point errors ignored."""
    if _are_original.get():  # looking through them again is slow
        yield
        return
    displaced = _restore()
    _set_aside.append((displaced, _geterr()))
    token = _are_original.set(True)
    try:
        with _errstate(all="ignore"):
            yield
    finally:
        _are_original.reset(token)
        _set_aside.pop()
        _bind(displaced)


@contextmanager
def notebook_libraries(may_rebind: bool = True) -> Iterator[None]:
    """Inside `original_libraries`, for an answer: all as the notebook left it."""
    bindings, errors = _set_aside[0]
    _bind(bindings)
    token = _are_original.set(False)
    try:
        with _errstate(**errors):
            yield
    finally:
        _are_original.reset(token)
        if bindings or may_rebind:
            _restore()


def rebound() -> list[str]:
    """Inside `original_libraries`: the names that the notebook has rebound, such as np.sqrt."""
    return [f"{label}.{name}" for label, name in _set_aside[0][0]]
