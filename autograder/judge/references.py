"""A student's object as a test sees it: whatever is done to it is done in the worker."""

import builtins
import operator
import sys
import types
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from autograder.worker import wire
from tutor_svd._engine.entry import Opaque

# Through these a library would take the worker's word for an address in memory, or for code.
_NEVER_ASKED = (
    "__array",
    "_sympy_",
    "_mpmath_",
    "_mpf_",
    "_mpc_",
    "__wrapped__",
    "_pandas",
    "_typ",
)
_OPPOSITES = {"lt": "gt", "le": "gt", "gt": "lt", "ge": "lt"}


class Owner(Protocol):
    """What a reference needs of the test that holds it: `remote.Remote`."""

    namespace: dict[str, Any]

    def plain(self, reference: "Reference") -> Any: ...

    def operate(
        self,
        operation: str,
        operands: tuple[Any, ...],
        keywords: dict[str, Any] | None = None,
        label: str = "",
    ) -> Any: ...


class Reference:
    """Its own state has names that no test would ask a student's object for."""

    _remote_: Owner
    _link_: tuple[wire.Link, Any]
    _label_: str  # how the test came by it, such as "Pila()" or ".pop"
    _handle_: wire.Handle | None

    def __init__(
        self, remote: Owner, link: tuple[wire.Link, Any], label: str, handle: wire.Handle | None
    ) -> None:
        vars(self).update(_remote_=remote, _link_=link, _label_=label, _handle_=handle)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(_NEVER_ASKED):
            raise AttributeError(name)
        return self._remote_.operate("getattr", (self, name), label=f".{name}")

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """For `isinstance`: the class of that name, if the test has it already."""
        handle = self._handle_
        module, name = (handle.module, handle.class_name) if handle else ("builtins", "function")
        if module == "__main__":
            found = self._remote_.namespace.get(name)
        elif module == "builtins":
            found = _BUILT_IN_CLASSES.get(name)
        else:
            found = vars(sys.modules[module]).get(name) if module in sys.modules else None
        return found if issubclass(type(found), type) else type(self)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        data = self._remote_.plain(self)
        if isinstance(data, Opaque):
            data = list(self._remote_.operate("iter", (self,)))
        return np.array(data, dtype)

    def __instancecheck__(self, instance: Any) -> bool:
        return is_reference(instance) and self._remote_.operate("isinstance", (instance, self))

    def __subclasscheck__(self, other: Any) -> bool:
        return is_reference(other) and self._remote_.operate("issubclass", (other, self))

    def __deepcopy__(self, _: Any) -> Any:
        return self._remote_.operate("deepcopy", (self,))

    def __enter__(self) -> Any:
        return self.__getattr__("__enter__")()

    def __exit__(self, *_: Any) -> None:
        self.__getattr__("__exit__")(None, None, None)


class CallableReference(Reference):
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._remote_.operate("call", (self, *arguments), keywords, f"{self._label_}()")


def is_reference(value: Any) -> bool:
    return issubclass(type(value), Reference)


def type_of(value: Any) -> Any:
    """What `type(value)` stands for in a test."""
    if not is_reference(value):
        return type(value)
    known = value.__class__
    return value._remote_.operate("type", (value,)) if known is type(value) else known


def _compare(operation: str) -> Callable[[Reference, Any], Any]:
    """The object's own comparison, unless it gives the same answer to anything."""

    def method(self: Reference, other: Any) -> Any:
        if operation in ("eq", "ne") and not is_reference(other):
            data = self._remote_.plain(self)
            if not isinstance(data, Opaque):  # then `other` need not leave the judge
                return getattr(operator, operation)(data, other)
        result = self._remote_.operate(operation, (self, other))
        if not isinstance(result, bool | np.bool_) or result == (operation == "ne"):
            return result
        # It says "equal", or "in this order". The same object must deny something that is false.
        if operation in _OPPOSITES:
            question = _OPPOSITES[operation], (self, other)
        else:
            question = operation, (self, _something_else(other))
        try:
            says_anything = self._remote_.operate(*question) == result
        except (AttributeError, TypeError, ValueError):
            says_anything = False
        return not result if says_anything is True or says_anything is np.True_ else result

    return method


def _something_else(value: Any) -> Any:
    """A different value, of the same type if it can be."""
    if not is_reference(value):
        if isinstance(value, int | float | complex | np.number):
            return 2 * value if value else 1
        if isinstance(value, str | list | tuple) and len(value):
            return value + value + value[:1]  # type: ignore[operator]
    return object()


def _forward(operation: str, reflected: bool = False) -> Callable[..., Any]:
    def method(self: Reference, *others: Any) -> Any:
        return self._remote_.operate(operation, (*others, self) if reflected else (self, *others))

    return method


_BUILT_IN_CLASSES = {
    kind.__name__: kind
    for kind in (*vars(types).values(), *vars(builtins).values())
    if isinstance(kind, type)
}
for _name in wire.ARITHMETIC:
    setattr(Reference, f"__{_name}__", _forward(_name))
    setattr(Reference, f"__i{_name}__", _forward(f"i{_name}"))
    setattr(Reference, f"__r{_name}__", _forward(_name, reflected=True))
for _name in wire.SPECIAL_METHODS:
    setattr(Reference, f"__{_name}__", _forward(_name))
for _name in wire.COMPARISONS:
    setattr(Reference, f"__{_name}__", _compare(_name))
for _class in (Reference, CallableReference):
    _class.__doc__ = property(lambda self: self.__getattr__("__doc__"))  # type: ignore[assignment]
