"""Tell from its code how far a call to a function can reach. Most answers only compute.

The door drops the guards that such an answer cannot need. What is not plainly so is UNKNOWN.
"""

import dis
import math
from enum import Enum, auto
from types import CodeType, FunctionType

import numpy as np

from tutor_svd._engine.source import with_inner_code

_REACHING_OUT = {dis.opmap[name] for name in ("IMPORT_NAME", "STORE_ATTR", "DELETE_ATTR")}
_WAYS_OUT = {"eval", "exec", "globals", "vars", "getattr", "setattr", "delattr"}
_WAYS_TO_DRAW = {"random", "matlib"}


class Footprint(Enum):
    COMPUTES = auto()  # with `np` and `math`: it reaches no other library, and rebinds nothing
    DRAWS = auto()  # the same, but it may use NumPy's random numbers
    UNKNOWN = auto()


def footprint(function: object) -> Footprint:
    """That of the function, its helpers, and whatever else they name outside themselves."""
    pending, seen = [function], set()
    names: set[str] = set()
    while pending:
        value = pending.pop()
        if value is np or value is math or value is None or type(value) in (int, float, bool):
            continue
        if not isinstance(value, FunctionType) or value.__closure__ or vars(value):
            return Footprint.UNKNOWN
        if value not in seen:
            seen.add(value)
            pending += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
            for code in with_inner_code(value.__code__):
                if _may_reach_out(code):
                    return Footprint.UNKNOWN
                names.update(code.co_names)
                pending += map(value.__globals__.get, code.co_names)
    return Footprint.DRAWS if names & _WAYS_TO_DRAW else Footprint.COMPUTES


def _may_reach_out(code: CodeType) -> bool:
    operations = code.co_code[::2]
    return not _REACHING_OUT.isdisjoint(operations) or any(
        name in _WAYS_OUT or name.startswith("__") for name in code.co_names
    )
