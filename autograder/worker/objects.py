"""The student's objects that a test is using. They stay here, and the judge holds their numbers."""

import builtins
import copy
import inspect
import io
import math
import operator
import pickle
from collections.abc import Callable
from importlib import import_module
from typing import Any

from numpy import ndarray

from autograder.worker import wire
from tutor_svd._engine.entry import to_plain

_LEVELS_IDENTIFIED = 1
# All that a test can do to an object, by name.
OPERATIONS: dict[str, Callable[..., Any]] = {
    **{
        name: (vars(math) | vars(operator) | vars(builtins) | vars(copy))[name]
        for name in (*wire.SPECIAL_METHODS, "getattr", "type", "isinstance", "issubclass")
    },
    **{name: getattr(operator, f"__{name}__") for name in (*wire.ARITHMETIC, *wire.COMPARISONS)},
    **{f"i{name}": getattr(operator, f"__i{name}__") for name in wire.ARITHMETIC},
    "call": operator.call,
    "value": lambda value: _identified(value, _LEVELS_IDENTIFIED),
    "plain": lambda value: _as_plain(value),
    "deepcopy": copy.deepcopy,
    "source": inspect.getsource,
}


class Objects:
    def __init__(self, find: Callable[[str], Any], call_judge: Callable[[str], Any]) -> None:
        """`find` gives a global of the notebook, and `call_judge` a function of the judge's."""
        self._find, self._call_judge = find, call_judge
        self._kept: dict[int, Any] = {}

    def keep(self, value: Any) -> wire.Handle:
        self._kept[id(value)] = value
        kind = type(value)
        is_error = isinstance(value, type) and issubclass(value, Exception)
        bases = class_names(value) if is_error else ()
        return wire.Handle(id(value), kind.__module__, kind.__name__, callable(value), bases)

    def copies_among(self, operands: dict[Any, Any]) -> dict[Any, Any]:
        """Those that are copies of something that the judge has, and that a call could change."""
        return {
            key: value
            for key, value in operands.items()
            if id(value) not in self._kept and not callable(value)
            if not isinstance(value, int | float | complex | str | None)
        }

    def loads(self, pickled: bytes) -> Any:
        """What the judge has sent, with our objects in the place of their numbers."""
        unpickler = _Unpickler(io.BytesIO(pickled))
        unpickler.persistent_load = self._resolve  # type: ignore[method-assign]
        return unpickler.load()

    def _resolve(self, link: tuple[wire.Link, Any]) -> Any:
        match link:
            case wire.Link.OBJECT, number:
                return self._kept[number]
            case wire.Link.GLOBAL, name:
                return self._find(name)
            case wire.Link.MODULE, name:
                return import_module(name)
        return self._call_judge(link[1])


def contents(value: Any) -> Any:
    """The value or, for an object of a class that the notebook defines, its attributes."""
    return getattr(value, "__dict__", value) if type(value).__module__ == "__main__" else value


def class_names(kind: type) -> tuple[str, ...]:
    """Its name and those of its bases, the nearest first."""
    return tuple(base.__name__ for base in kind.__mro__)


def _identified(value: Any, levels: int) -> Any:
    """With the identity of its lists, dicts and arrays, which two globals may have in common."""
    inner = value
    if levels and type(value) in (list, tuple):
        inner = type(value)(_identified(entry, levels - 1) for entry in value)
    elif levels and type(value) is dict:
        inner = {key: _identified(entry, levels - 1) for key, entry in value.items()}
    return wire.Identified(id(value), inner) if type(value) in (list, dict, ndarray) else inner


def _as_plain(value: Any) -> Any:
    """The data in an object, such as the entries of a subclass of list."""
    is_container = isinstance(value, dict | set | frozenset | list | tuple)
    return value if is_container else to_plain(value)


class _Unpickler(pickle.Unpickler):
    """Unlike its base, it can be given a `persistent_load` in every version of Python."""
