"""Values of library classes that travel to the judge as plain parts, and are built again there.

Then their methods and comparisons are the library's own, whatever the worker has redefined.
"""

from collections import Counter, OrderedDict, deque, namedtuple
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Any

import numpy as np

_POLYNOMIALS = ("Polynomial", "Chebyshev", "Legendre", "Laguerre", "Hermite", "HermiteE")
_SPARSE = [f"{f}_{k}" for f in ("csr", "csc", "coo", "dia", "lil") for k in ("matrix", "array")]
_SYMPY_MATRICES = ("MutableDenseMatrix", "ImmutableDenseMatrix")
_LONGEST = 10**7  # entries of what takes a few bytes to describe
# Their classes are built from other expressions, and can be told not to compute anything.
_SYMPY_MODULES = ("sympy.core.", "sympy.functions.")


def parts_of(value: Any) -> list[Any] | None:
    """The name of its kind and its parts; None if it is of no kind known here."""
    kind = type(value)
    library, name = kind.__module__.partition(".")[0], kind.__name__
    if isinstance(value, tuple) and hasattr(kind, "_fields") and library != "__main__":
        return ["namedtuple", name, list(kind._fields), list(value)]
    match library, name:
        case "builtins", "range":
            return [name, value.start, value.stop, value.step]
        case "builtins", "bytes":
            return [name, value.hex()]
        case "collections", "Counter" | "OrderedDict" | "defaultdict":
            return [name, dict(value)]
        case "collections", "deque":
            return [name, list(value)]
        case ("fractions", "Fraction") | ("decimal", "Decimal") | ("datetime", "date" | "datetime"):
            return [name, str(value)]
        case "datetime", "timedelta":
            return [name, value.days, value.seconds, value.microseconds]
        case "numpy", _:
            return _numpy_parts(value, name)
        case "scipy", _ if name in _SPARSE:
            entries = value.tocoo()
            return ["sparse", name, entries.data, entries.row, entries.col, value.shape]
        case "pandas", _:
            return _pandas_parts(value, name)
        case "sympy", _:
            return _sympy_parts(value, name)
    return None


def _numpy_parts(value: Any, name: str) -> list[Any] | None:
    if name in _POLYNOMIALS:
        return ["polynomial", name, value.coef, value.domain, value.window]
    if name in ("poly1d", "matrix"):
        return [name, np.asarray(value)]
    if name == "MaskedArray":
        return [name, np.asarray(value), np.ma.getmaskarray(value)]
    if isinstance(value, np.dtype):
        return ["dtype", value.str]
    if name == "ndarray" and value.dtype.kind in "OUSMmf":  # those of numbers go as bytes
        entries = value.astype(str) if value.dtype.kind in "Mmf" else value
        return ["entries", entries.ravel().tolist(), value.dtype.str, value.shape]
    return None


def _pandas_parts(value: Any, name: str) -> list[Any] | None:
    if name == "DataFrame":
        columns = [value.iloc[:, at] for at in range(value.shape[1])]
        return [name, [(c.to_numpy(), str(c.dtype)) for c in columns], value.index, value.columns]
    if name == "Series":
        return [name, value.to_numpy(), str(value.dtype), value.index, value.name]
    if name == "MultiIndex":
        return [name, value.tolist(), list(value.names)]
    if name in ("Index", "RangeIndex", "DatetimeIndex"):
        return ["Index", value.to_numpy(), str(value.dtype), value.name]
    return [name, value.isoformat()] if name == "Timestamp" else None


def _sympy_parts(value: Any, name: str) -> list[Any] | None:
    sympy = import_module("sympy")
    if name in _SYMPY_MATRICES:
        return ["sympy matrix", name, value.tolist()]
    if name == "Symbol":
        return ["sympy symbol", value.name, value.assumptions0]
    if isinstance(value, sympy.Rational):
        return ["sympy rational", value.p, value.q]
    if isinstance(value, sympy.Float):
        return ["sympy float", float(value)]
    if isinstance(value, sympy.Basic) and getattr(sympy.S, name, None) is value:
        return ["sympy constant", name]
    if isinstance(value, sympy.Basic) and _sympy_class(name) is type(value):
        return ["sympy", name, list(value.args)]
    return None


def built_from(kind: str, *parts: Any) -> Any:
    """The value again. The parts are untrusted, and wrong ones raise some Exception."""
    return _BUILDERS[kind](*parts)


def _one_of(module: str, name: str, names: Any) -> Any:
    if name not in names:
        raise ValueError(name)
    return getattr(import_module(module), name)


def _entries(entries: list[Any], dtype: str, shape: tuple[int, ...]) -> Any:
    array = np.empty(len(entries), _dtype(dtype))
    for position, entry in enumerate(entries):
        array[position] = entry
    return array.reshape(shape)


def _range(*limits: int) -> range:
    if len(range(*limits)) > _LONGEST:
        raise ValueError(limits)
    return range(*limits)


def _dtype(text: str) -> Any:
    dtype = np.dtype(str(text))
    if dtype.itemsize > 2**12:
        raise ValueError(text)
    return dtype


def _sparse(name: str, data: Any, rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
    if max(shape) > _LONGEST:
        raise ValueError(shape)
    entries = import_module("scipy.sparse").coo_array((data, (rows, columns)), shape)
    return _one_of("scipy.sparse", name, _SPARSE)(entries)


def _pandas(name: str, /, *arguments: Any, **keywords: Any) -> Any:
    return getattr(import_module("pandas"), name)(*arguments, **keywords)


def _data_frame(columns: list[tuple[Any, str]], index: Any, names: Any) -> Any:
    series = {at: _pandas("Series", data, dtype=kind) for at, (data, kind) in enumerate(columns)}
    frame = _pandas("DataFrame", series, index=range(len(index)))
    return frame.set_axis(index).set_axis(names, axis="columns")


def _sympy_class(name: str) -> Any:
    found = getattr(import_module("sympy"), name, None)
    return (
        found if isinstance(found, type) and found.__module__.startswith(_SYMPY_MODULES) else None
    )


def _expressions(entries: list[Any]) -> list[Any]:
    """SymPy would run a string as code."""
    if not all(isinstance(entry, import_module("sympy").Basic) for entry in entries):
        raise ValueError(entries)
    return entries


def _sympy(name: str, /, *arguments: Any, **keywords: Any) -> Any:
    return getattr(import_module("sympy"), name)(*arguments, **keywords)


def _sympy_constant(name: str) -> Any:
    return _expressions([getattr(import_module("sympy").S, name)])[0]


_BUILDERS: dict[str, Callable[..., Any]] = {
    "namedtuple": lambda name, fields, entries: namedtuple(name, fields)(*entries),
    "range": _range,
    "bytes": bytes.fromhex,
    "Counter": Counter,
    "OrderedDict": OrderedDict,
    "defaultdict": dict,
    "deque": deque,
    "Fraction": lambda text: Fraction(*map(int, text.split("/"))),
    "Decimal": Decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "timedelta": timedelta,
    "polynomial": lambda name, *parts: _one_of("numpy.polynomial", name, _POLYNOMIALS)(*parts),
    "poly1d": np.poly1d,
    "matrix": lambda array: np.asmatrix(np.asarray(array)),
    "MaskedArray": lambda data, mask: np.ma.masked_array(data, mask),
    "dtype": _dtype,
    "entries": _entries,
    "sparse": _sparse,
    "DataFrame": _data_frame,
    "Series": lambda data, kind, index, name: _pandas("Series", data, index, kind, name),
    "Index": lambda data, kind, name: _pandas("Index", data, kind, name=name),
    "MultiIndex": lambda rows, names: _pandas("Index", rows).set_names(names),
    "Timestamp": lambda text: _pandas("Timestamp", text),
    "sympy matrix": lambda name, rows: _one_of("sympy", name, _SYMPY_MATRICES)(
        list(map(_expressions, rows))
    ),
    "sympy symbol": lambda name, facts: _sympy("Symbol", name, **facts),
    "sympy rational": lambda p, q: _sympy("Rational", int(p), int(q)),
    "sympy float": lambda number: _sympy("Float", float(number)),
    "sympy constant": _sympy_constant,
    "sympy": lambda name, arguments: _sympy_class(name)(*_expressions(arguments), evaluate=False),
}
