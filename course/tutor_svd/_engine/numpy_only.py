"""Tell from its code that a function can reach no library but NumPy and `math`.

Only what is plainly so counts: any import, closure or global of another kind makes it unknown.
"""

import dis
import math
from types import FunctionType

import numpy as np

from tutor_svd._engine.source import with_inner_code

_IMPORT = dis.opmap["IMPORT_NAME"]
_WAYS_OUT = {"__import__", "eval", "exec", "getattr", "globals", "vars"}


def uses_only_numpy(function: object) -> bool:
    """Whether it and its helpers name nothing outside them but those modules and numbers."""
    pending, seen = [function], set()
    while pending:
        value = pending.pop()
        if value is np or value is math or value is None or type(value) in (int, float, bool):
            continue
        if not isinstance(value, FunctionType) or value.__closure__ or vars(value):
            return False
        if value not in seen:
            seen.add(value)
            pending += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
            for code in with_inner_code(value.__code__):
                if _IMPORT in code.co_code[::2] or not _WAYS_OUT.isdisjoint(code.co_names):
                    return False
                pending += map(value.__globals__.get, code.co_names)
    return True
