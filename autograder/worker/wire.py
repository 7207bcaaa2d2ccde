"""Messages between judge and worker. Requests are pickled; replies are JSON and never trusted."""

import builtins
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from json import dumps as to_json
from json import loads as from_json
from pickle import dumps as pickled
from pickle import loads as unpickled
from typing import IO, Any, NamedTuple

from numpy import asarray, dtype, frombuffer, generic, ndarray
from numpy.linalg import LinAlgError

from autograder.worker import library_values
from autograder.worker.limits import REPLY_BYTES
from tutor_svd._engine.entry import MAX_TEXT, CallRecord, Incident, Opaque

RESULT = "result"  # the request that answers a worker's Call
KNOWN_ERRORS: dict[str, type[Exception]] = {
    name: kind
    for name, kind in (vars(builtins) | {"LinAlgError": LinAlgError}).items()
    # Those left out need more than a message.
    if isinstance(kind, type) and issubclass(kind, Exception)
    if not name.startswith(("Unicode", "ExceptionGroup"))
}
# The special methods of an object that a test can use from the judge, without their underscores.
ARITHMETIC = (
    "add",
    "sub",
    "mul",
    "matmul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "and",
    "or",
    "xor",
)
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
SPECIAL_METHODS = (
    *("neg", "pos", "abs", "invert", "round", "floor", "ceil"),
    *("bool", "int", "index", "float", "complex", "str", "repr", "format", "hash"),
    *("len", "iter", "next", "reversed", "contains", "getitem", "setitem", "delitem"),
    *("setattr", "delattr", "dir", "copy"),
)
_DTYPES = frozenset(dtype(code).name for code in "?bhiqBHIQefdFD")
_DEPTH = 30
_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}
_DATA = (list, dict, tuple, set, frozenset, ndarray, bool, int, float, complex, str, type(None))


@dataclass(frozen=True)
class Call:
    """Either side may ask the other to call one of its functions."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


@dataclass(frozen=True)
class Handle:
    """Stands, in a reply, for an object that stays in the worker."""

    number: int
    module: str  # of its class
    class_name: str
    is_callable: bool
    error_classes: tuple[str, ...]  # if it is a class of exceptions, its name and its bases'


@dataclass(frozen=True)
class Identified:
    """A copy of a value, and a number that is the same for every copy of that same value."""

    number: int
    value: Any


Keep = Callable[[Any], Handle]


class Link(Enum):
    """What stands, in a request, for something that cannot be copied to the worker."""

    OBJECT = auto()  # by its handle's number
    GLOBAL = auto()  # of the notebook, by name
    MODULE = auto()
    FUNCTION = auto()  # of the judge's, which the worker calls by name


@dataclass(frozen=True)
class Operation:
    """Something that a plain test does with the notebook's functions or objects."""

    name: str
    operands: bytes  # positional and by keyword, pickled with links
    new_globals: dict[str, bytes | None]  # pickled likewise; None deletes one
    random_state: Any  # NumPy's and Python's, if the answer is to draw from the test's


class Operated(NamedTuple):
    """The value of the record that answers an Operation."""

    result: Any
    same_as: int | str | None  # the operand that the result is, if it is one
    changed: dict[int | str, Any]  # the operands that were changed in place
    printed: str
    error_classes: list[str]
    random_state: Any


def send_request(stream: IO[bytes], *request: Any) -> None:
    _send(stream, pickled(request))


def receive_request(stream: IO[bytes]) -> tuple[Any, ...]:
    return unpickled(_receive(stream, 2**32))


def send_reply(stream: IO[bytes], reply: Any) -> None:
    _send(stream, to_json(reply).encode("ascii"))


def receive_reply(stream: IO[bytes]) -> Any:
    return from_json(_receive(stream, REPLY_BYTES))


def _send(stream: IO[bytes], payload: bytes) -> None:
    stream.write(len(payload).to_bytes(4, "big") + payload)
    stream.flush()


def _receive(stream: IO[bytes], limit: int) -> bytes:
    header = stream.read(4)
    size = int.from_bytes(header, "big")
    if len(header) < 4 or size > limit or len(payload := stream.read(size)) < size:
        raise EOFError
    return payload


def encode_record(record: CallRecord, keep: Keep | None = None) -> dict[str, Any]:
    """Without `keep`, an object in its value goes as the data that it holds, or as an Opaque."""
    incident = vars(record.incident) if record.incident else None
    return {**vars(record), "value": encode(record.value, keep), "incident": incident}


def decode_record(reply: Any, arguments: int = 0) -> CallRecord:
    """Raises some Exception if the reply is not what `encode_record` writes."""
    incident = reply["incident"]
    return CallRecord(
        _decode(reply["value"], 0),
        tuple(position for position in range(arguments) if position in reply["changed"]),
        tuple(map(text, reply["forbidden"][:10])),
        text(reply["printed"]),
        Incident(**{key: text(value) for key, value in incident.items()}) if incident else None,
    )


def encode_call(call: Call, keep: Keep | None = None) -> dict[str, Any]:
    return {"call": [call.name, encode(call.arguments, keep), encode(call.keywords, keep)]}


def decode_call(reply: Any) -> Call | None:
    match reply:
        case {"call": [str(name), arguments, keywords]}:
            return Call(name, tuple(_decode(arguments, 0)), dict(_decode(keywords, 0)))
    return None


def returned(record: CallRecord) -> Any:
    """The value, or the error raised again on this side, of the same class if it is a known one."""
    if record.incident:
        raise error_from(record.incident, KNOWN_ERRORS.get(record.incident.kind, Exception))
    return record.value


def error_from(incident: Incident, kind: type[Exception]) -> Exception:
    error = kind.__new__(kind)  # a class of the notebook's may take other arguments
    error.args = (incident.message,)
    if incident.line:
        error.add_note(f"Ocurre en la {incident.place}:\n    {incident.line}")
    return error


def text(value: Any) -> str:
    return str(value)[:MAX_TEXT].encode("utf-8", "replace").decode("utf-8")


def encode(value: Any, keep: Keep | None = None, depth: int = 0) -> Any:
    """As JSON can hold it."""

    def inner(entry: Any) -> Any:
        return encode(entry, keep, depth + 1)

    if depth >= _DEPTH:
        return {"opaque": "un resultado con demasiados niveles"}
    if type(value) is Identified:
        return {"identified": [value.number, inner(value.value)]}
    is_numeric = isinstance(value, ndarray | generic) and _dtype_name(value.dtype) in _DTYPES
    if type(value) not in _DATA or (type(value) is ndarray and not is_numeric):
        if parts := library_values.parts_of(value):
            return {"library": [inner(part) for part in parts]}
        is_scalar = isinstance(value, generic) and (is_numeric or isinstance(value, str))
        if keep and not is_scalar and not isinstance(value, Opaque):
            return {"handle": list(vars(keep(value)).values())}
    if is_numeric:
        if value.nbytes > REPLY_BYTES // 2:
            return {"opaque": "un resultado desmesuradamente grande"}
        name = _dtype_name(value.dtype)
        data = b64encode(asarray(value, name).tobytes()).decode("ascii")
        return {"array" if isinstance(value, ndarray) else "scalar": [name, value.shape, data]}
    if isinstance(value, int | float | str | None):
        return value
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, list):
        return list(map(inner, value))
    if isinstance(value, dict):
        return {"dict": [list(map(inner, pair)) for pair in value.items()]}
    for name, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return {name: list(map(inner, value))}
    if isinstance(value, Opaque):
        return {"opaque": value.description}
    return {"opaque": f"un objeto de tipo {type(value).__name__}"}


@cache  # NumPy works it out anew each time
def _dtype_name(kind: dtype[Any]) -> str:
    return kind.name


def _decode(value: Any, depth: int) -> Any:
    if depth > _DEPTH:
        raise ValueError("nested too deeply")
    if isinstance(value, dict):
        ((tag, content),) = value.items()
        if tag in ("array", "scalar") and content[0] in _DTYPES:
            array = frombuffer(b64decode(content[2]), content[0]).reshape(content[1]).copy()
            return array if tag == "array" else array[()]
        if tag == "dict":
            return {_decode(key, depth + 1): _decode(entry, depth + 1) for key, entry in content}
        if tag == "complex":
            return complex(*content)
        if tag == "opaque":
            return Opaque(text(content))
        if tag == "library":
            return library_values.built_from(*_decode(content, depth))
        if tag == "identified":
            return Identified(int(content[0]), _decode(content[1], depth + 1))
        if tag == "handle":
            number, module, name, is_callable, errors = content
            names = tuple(map(text, errors))
            return Handle(int(number), text(module), text(name), bool(is_callable), names)
        return _COLLECTIONS[tag](_decode(entry, depth + 1) for entry in content)
    if isinstance(value, list):
        return [_decode(entry, depth + 1) for entry in value]
    return value.encode("utf-8", "replace").decode("utf-8") if isinstance(value, str) else value
