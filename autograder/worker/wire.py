"""Messages between judge and worker. Requests are pickled; replies are JSON and never trusted."""

import builtins
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cache
from json import dumps as to_json
from json import loads as from_json
from pickle import dumps as pickled
from pickle import loads as unpickled
from typing import IO, Any

from numpy import asarray, dtype, frombuffer, generic, ndarray
from numpy.linalg import LinAlgError

from autograder.worker.limits import REPLY_BYTES
from tutor_svd._engine.entry import MAX_DEPTH, MAX_TEXT, CallRecord, Incident, Opaque

RESULT = "result"  # the request that answers a worker's Call
FUNCTION = Opaque("una función")
_DTYPES = frozenset(dtype(code).name for code in "?bhiqBHIQfdFD")
_DEPTH = MAX_DEPTH + 2
_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}


@dataclass(frozen=True)
class Call:
    """Either side may ask the other to call one of its functions."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


@dataclass(frozen=True)
class JudgesFunction:
    """Stands for a function that a test passes to an answer; it stays with the judge."""

    name: str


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


def encode_record(record: CallRecord) -> dict[str, Any]:
    incident = vars(record.incident) if record.incident else None
    return {**vars(record), "value": _encode(record.value, 0), "incident": incident}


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


def encode_call(call: Call) -> dict[str, Any]:
    return {"call": [call.name, _encode(call.arguments, 0), _encode(call.keywords, 0)]}


def decode_call(reply: Any) -> Call | None:
    match reply:
        case {"call": [str(name), arguments, keywords]}:
            return Call(name, tuple(_decode(arguments, 0)), dict(_decode(keywords, 0)))
    return None


def returned(record: CallRecord) -> Any:
    """The value, or the error raised again on this side, of the same class if it is a known one."""
    if not (incident := record.incident):
        return record.value
    kind = (vars(builtins) | {"LinAlgError": LinAlgError}).get(incident.kind)
    known = (
        isinstance(kind, type) and issubclass(kind, Exception) and "Unicode" not in incident.kind
    )
    error = (kind if kind and known else Exception)(incident.message)
    if incident.line:
        error.add_note(f"Ocurre en la {incident.place}:\n    {incident.line}")
    raise error


def text(value: Any) -> str:
    return str(value)[:MAX_TEXT].encode("utf-8", "replace").decode("utf-8")


def _encode(value: Any, depth: int) -> Any:
    if depth < _DEPTH:
        if isinstance(value, ndarray | generic) and _dtype_name(value.dtype) in _DTYPES:
            if value.nbytes > REPLY_BYTES // 2:
                return {"opaque": "un resultado desmesuradamente grande"}
            name = _dtype_name(value.dtype)
            data = b64encode(asarray(value, name).tobytes()).decode("ascii")
            return {"array" if isinstance(value, ndarray) else "scalar": [name, value.shape, data]}
        if isinstance(value, list):
            return [_encode(entry, depth + 1) for entry in value]
        if isinstance(value, dict):
            return {"dict": [[_encode(x, depth + 1) for x in pair] for pair in value.items()]}
        for name, collection in _COLLECTIONS.items():
            if isinstance(value, collection):
                return {name: [_encode(entry, depth + 1) for entry in value]}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, int | float | None) or (isinstance(value, str) and len(value) <= MAX_TEXT):
        return value
    if not isinstance(value, Opaque):
        value = FUNCTION if callable(value) else Opaque(f"un objeto de tipo {type(value).__name__}")
    return {"opaque": value.description}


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
        return _COLLECTIONS[tag](_decode(entry, depth + 1) for entry in content)
    if isinstance(value, list):
        return [_decode(entry, depth + 1) for entry in value]
    return text(value) if isinstance(value, str) else value
