"""One run of a plain test's dealings with the worker: values, objects, functions and globals.

An object is reached by reference only where the solution gives one too. Anywhere else it is
reduced to its data, so that it cannot answer for itself when the test compares it.
"""

import io
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from autograder.judge.program import Program
from autograder.judge.references import CallableReference, Reference, is_reference
from autograder.worker import wire
from tutor_svd._engine.entry import CallRecord, Clue, Door, Inspection, Opaque

# The worker has its own copy of these libraries' functions. Any other stays with the judge.
_LIBRARIES = ("builtins", "math", "cmath", "operator", "_operator", "functools", "numpy", "scipy")
_SELF_EVIDENT = ("iter", "reversed", "type", "copy", "deepcopy")  # they always give an object
_DATA_FILES = (".csv", ".tsv", ".txt", ".dat", ".json", ".npy", ".png", ".jpg", ".pdf", ".wav")
_MERSENNE_WORDS = 624


class Remote:
    def __init__(
        self, program: Program, namespace: dict[str, Any], object_labels: set[str] | None
    ) -> None:
        """`object_labels` say where the solution gave objects; None while it is the one running."""
        self.program, self.namespace, self._object_labels = program, namespace, object_labels
        self.labels_seen: set[str] = set()
        self.shared: set[str] = set()  # the test's globals that the answers are to see
        self.read_back: set[str] = set()  # globals that the answers change, for the test to see
        self.shares_random_state = False
        self._sent: dict[str, bytes | None] = {}  # each shared global, as the worker has it
        self._lent: set[Path] | None = None  # None unless the test reads files
        self._values: dict[int, Any] = {}  # fetched lists and arrays, so that `is` works on them
        self._fetched: set[str] = set()
        self._references: dict[int, Reference] = {}
        self._offered: dict[int, str] = {}  # by the function's id

    def function(self, name: str) -> "RemoteAnswer":
        self._fetched.add(name)
        return RemoteAnswer(self, (wire.Link.GLOBAL, name), name, None)

    def fetch(self, name: str) -> Any:
        """The value of one of the notebook's globals; NameError if it has none."""
        value = self._request("value", (self.function(name),), {}, name, about=name)
        if self._references and not callable(value):
            self.program.touched.add(name)
        return value

    @contextmanager
    def written_files(self) -> Iterator[None]:
        """Lend the test a copy of the files that the notebook has written, now and after each call.

        Only those that the solution writes too, and nothing that would be run on being read.
        """
        self._lent = set()
        try:
            self._copy_files()
            yield
        finally:
            for path in self._lent:
                path.unlink(missing_ok=True)

    def _copy_files(self) -> None:
        if self._lent is None:
            return
        for name, content in self.program.written_files().items():
            label, path = f"file {name}", Path(name)
            is_expected = self._object_labels is None or label in self._object_labels
            is_free = path in self._lent or not path.exists()
            if is_expected and is_free and not _may_hold_code(name, content):
                self.labels_seen.add(label)
                self._lent.add(path)
                path.write_bytes(content)

    def plain(self, reference: Reference) -> Any:
        """The data in an object, or an Opaque."""
        return self.operate("plain", (reference,))

    def operate(
        self,
        operation: str,
        operands: tuple[Any, ...],
        keywords: dict[str, Any] | None = None,
        label: str = "",
    ) -> Any:
        """Do one of `worker.objects.OPERATIONS` there, as if the notebook were here."""
        about = operands[0]._label_ if type(operands[0]) is RemoteAnswer else ""
        try:
            return self._request(operation, operands, keywords or {}, label or operation, about)
        finally:
            if operation == "call":
                self._copy_files()
                for name in sorted(self.read_back):
                    self._read_back(name)

    def _request(
        self,
        operation: str,
        operands: tuple[Any, ...],
        keywords: dict[str, Any],
        label: str,
        about: str,
    ) -> Any:
        state = (np.random.get_state(), random.getstate()) if self.shares_random_state else None
        request = wire.Operation(
            operation, self._pickled((operands, keywords)), self._news(), state
        )
        record = self.program.operate(request, about)
        if record.value is None:  # the worker has been stopped, or the answer could not be defined
            wire.returned(record)
        reply = wire.Operated(*record.value)
        sys.stdout.write(str(reply.printed))
        if self.shares_random_state:
            _set_random_state(*reply.random_state)
        given = dict(enumerate(operands)) | keywords
        for key, value in reply.changed.items():
            _overwrite(given[key], self._adopted(value, f"{label} argument"))
        if record.incident:
            raise wire.error_from(record.incident, self._error_class(reply.error_classes))
        if reply.same_as is not None:
            return given[reply.same_as]
        result = self._adopted(reply.result, label)
        if isinstance(result, Opaque) and operation != "plain":
            self.program.records.append(CallRecord(result))  # a reason to doubt a failure
        return result

    def _news(self) -> dict[str, bytes | None]:
        """The shared globals that the worker does not have as they now are. None deletes one."""
        news = {}
        for name in sorted(self.shared):
            pickled = self._pickled(self.namespace[name]) if name in self.namespace else None
            if pickled is None and name not in self._sent.keys() | self._fetched:
                continue  # the test has not set it yet
            if self._sent.get(name, b"") != pickled:
                news[name] = self._sent[name] = pickled
        return news

    def _read_back(self, name: str) -> None:
        self.program.touched.add(name)
        self._values.clear()
        try:
            value = self.fetch(name)
        except NameError:
            return
        if type(value) is type(self.namespace.get(name)) and isinstance(value, list | dict | set):
            _overwrite(self.namespace[name], value)
        else:
            self.namespace[name] = value
        self._sent[name] = self._pickled(self.namespace[name])

    def _adopted(self, value: Any, label: str) -> Any:
        """The value, with each handle in it replaced by a reference or by the object's data."""
        if type(value) is wire.Handle:
            return self._object(value, label)
        if type(value) is wire.Identified:
            return self._values.setdefault(value.number, self._adopted(value.value, label))
        if type(value) in (list, tuple, set, frozenset):
            return type(value)(self._adopted(entry, label) for entry in value)
        if type(value) is dict:
            return {self._adopted(k, label): self._adopted(v, label) for k, v in value.items()}
        if type(value) is np.ndarray and value.dtype == object:
            for position, entry in np.ndenumerate(value):
                value[position] = self._adopted(entry, label)
        return value

    def _object(self, handle: wire.Handle, label: str) -> Any:
        if handle.error_classes:  # `except` takes only real classes
            name, *bases = handle.error_classes
            known = self._error_class([name])
            if known.__name__ == name:
                return known
            return type(name, (self._error_class(bases),), {"__module__": "__main__"})
        if handle.number not in self._references:
            kind = CallableReference if handle.is_callable else Reference
            link = wire.Link.OBJECT, handle.number
            self._references[handle.number] = kind(self, link, label, handle)
        reference = self._references[handle.number]
        self.labels_seen.add(label)
        if self._object_labels is None or label in self._object_labels or label in _SELF_EVIDENT:
            return reference
        return self.plain(reference)

    def _error_class(self, names: list[str]) -> type[Exception]:
        """The nearest of these classes that the test could name."""
        for name in names:
            found: Any = self.namespace.get(name) or wire.KNOWN_ERRORS.get(name)
            if issubclass(type(found), type) and issubclass(found, Exception):
                return found
        return Exception

    def _pickled(self, value: Any) -> bytes:
        stream = io.BytesIO()
        pickler = _Pickler(stream)
        pickler.persistent_id = self._link  # type: ignore[method-assign]
        pickler.dump(value)
        return stream.getvalue()

    def _link(self, value: Any) -> tuple[wire.Link, Any] | None:
        """How the worker is to find what cannot be copied to it."""
        if is_reference(value):
            return value._link_
        if isinstance(value, ModuleType):
            return wire.Link.MODULE, value.__name__
        if isinstance(value, type):
            is_the_notebooks = value.__module__ == "__main__"
            return (wire.Link.GLOBAL, value.__name__) if is_the_notebooks else None
        if not callable(value) or _is_importable(value):
            return None
        name = self._offered.setdefault(id(value), f"<{len(self._offered)}>")
        self.program.offered[name] = self._for_the_worker(value)
        return wire.Link.FUNCTION, name

    def _for_the_worker(self, function: Callable[..., Any]) -> Callable[..., bytes]:
        def offered(*arguments: Any, **keywords: Any) -> bytes:
            arguments, keywords = self._adopted((arguments, keywords), "callback argument")
            return self._pickled(function(*arguments, **keywords))

        return offered


class RemoteAnswer(CallableReference, Door):
    """One of the notebook's functions: a test can call it, and the tutor takes it for a door."""

    _remote_: Remote

    def call(self, arguments: tuple[Any, ...], forbidden: tuple[str, ...]) -> CallRecord:
        return next(self.call_each([arguments], forbidden))

    def call_each(self, cases: Any, forbidden: tuple[str, ...]) -> Any:
        return self._remote_.program.call_each(self._label_, cases, forbidden)

    def inspect(self, request: Inspection) -> Clue | None:
        return self._remote_.program.inspect(self._label_, request)

    @property
    def __name__(self) -> str:
        return self._label_


RemoteAnswer.__doc__ = vars(Reference)["__doc__"]


class _Pickler(pickle.Pickler):
    """Unlike its base, it can be given a `persistent_id` in every version of Python."""


def _is_importable(function: Any) -> bool:
    module = getattr(function, "__module__", None) or type(function).__module__
    is_local = "<" in getattr(function, "__qualname__", "")
    is_bound = not isinstance(getattr(function, "__self__", sys), ModuleType)
    return module.partition(".")[0] in _LIBRARIES and not is_local and not is_bound


def _may_hold_code(name: str, content: bytes) -> bool:
    """A module does, and so does a pickle, alone or as an array of objects."""
    is_known_data = Path(name).suffix.lower() in _DATA_FILES
    return not is_known_data or content.startswith(b"\x80") or b"'|O'" in content[:200]


def _overwrite(ours: Any, changed: Any) -> None:
    """Make the test see what the answer changed in place."""
    if type(ours) in (dict, set):
        ours.clear()
        ours.update(changed)
    elif type(ours) is list:
        ours[:] = changed
    elif isinstance(ours, np.ndarray):
        if ours.shape != np.shape(changed):
            ours.shape = np.shape(changed)
        ours[...] = changed
    elif type(ours).__module__ == "__main__" and type(changed) is dict:
        vars(ours).update(changed)
    elif type(ours) is type(changed):  # a DataFrame, say
        vars(ours).update(vars(changed))


def _set_random_state(numpys: tuple[Any, ...], pythons: tuple[Any, ...]) -> None:
    if not 0 <= numpys[2] <= _MERSENNE_WORDS:  # NumPy would read from that position unchecked
        raise ValueError(numpys[2])
    np.random.set_state(numpys)
    random.setstate(pythons)
