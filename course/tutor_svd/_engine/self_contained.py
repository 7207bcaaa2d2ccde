"""Tell from its code that a function only computes with NumPy. Most answers do.

Such a function draws no numbers, rebinds nothing in a library and cannot reach scikit-learn, so
the door need not guard against any of that. Whatever is not plainly so counts as unknown.
"""

import dis
import math
from types import CodeType, FunctionType

import numpy as np

from tutor_svd._engine.source import with_inner_code

_REACHING_OUT = {dis.opmap[name] for name in ("IMPORT_NAME", "STORE_ATTR", "DELETE_ATTR")}
_WAYS_OUT = {"random", "matlib", "eval", "exec", "globals", "vars", "getattr", "setattr", "delattr"}


def is_self_contained(function: object) -> bool:
    """Whether it and its helpers name nothing outside them but `np`, `math` and numbers."""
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
                if _may_reach_out(code):
                    return False
                pending += map(value.__globals__.get, code.co_names)
    return True


def _may_reach_out(code: CodeType) -> bool:
    operations = code.co_code[::2]
    return not _REACHING_OUT.isdisjoint(operations) or any(
        name in _WAYS_OUT or name.startswith("__") for name in code.co_names
    )
