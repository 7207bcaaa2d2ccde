"""Notice calls to routines that a statement forbids, by whatever route they are reached."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from tutor_svd._engine.footprint import Footprint

_SKLEARN = "sklearn"  # forbids the whole library
_SVD_WITH_VECTORS = "svd con vectores"  # forbids `svd` unless `compute_uv` is false
_LIBRARIES = ("numpy", "scipy", "sklearn", "sympy", "mpmath", "tutor_svd.dispersa")
# These give one number, so what they use inside is their own business: `norm(A, 2)` uses the SVD.
_SELF_CONTAINED = {"norm", "matrix_norm", "cond", "condition_number", "matrix_rank", "rank", "det"}
_IMPORTING = "_find_and_load"
# Routines that do a forbidden one's job without calling it.
_SAME_JOB = {
    "svd": ("svd_r", "svd_c"),
    "lstsq": ("lsqr", "lsmr", "lsq_linear"),
    "eig": ("schur", "qz"),
    "eigh": ("eig_banded", "eigh_tridiagonal", "lobpcg", "eigsy"),
    "solve": ("lu_solve", "cho_solve", "tensorsolve", "spsolve"),
    "cholesky": ("cho_factor", "ldl"),
    "qr": ("rq", "qr_multiply"),
    "null_space": ("nullspace",),
}
# LAPACK's names for them. It is compiled, so no hook hears of a call: we look for its name.
_LAPACK = {
    "svd": "gesvd|gesdd|gejsv|gesvj",
    _SVD_WITH_VECTORS: "gesvd|gesdd|gejsv|gesvj",
    "lstsq": "gels[dsy]?",
    "eig": "geev|ggev|gees",
    "eigh": "(sy|he|st|sb|hb)[eg]v[drx]?",
    "solve": "(ge|po|sy)svx?|getrs|potrs",
    "inv": "getri|potri",
    "cholesky": "potrf",
    "qr": "geqrf|geqp3|geqrt",
}


def within_reach(forbidden: tuple[str, ...], footprint: Footprint) -> tuple[str, ...]:
    """Those worth watching for, as being watched can double the time that a function takes."""
    # If this call is the one that imports scikit-learn, the next will be seen.
    reaches_sklearn = footprint is Footprint.UNKNOWN and _SKLEARN in sys.modules
    return () if forbidden == (_SKLEARN,) and not reaches_sklearn else forbidden


@contextmanager
def watching(forbidden: tuple[str, ...], called: set[str]) -> Iterator[None]:
    """Add to `called` those of `forbidden` that get called: names of library functions."""
    if not forbidden:
        yield
        return
    routines = {other: name for name in forbidden for other in (*_SAME_JOB.get(name, ()), name)}
    bars_sklearn, bars_vectors = _SKLEARN in forbidden, _SVD_WITH_VECTORS in forbidden
    settled: dict[int, CodeType] = {}  # by id, code that has nothing more to show

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if id(frame.f_code) in settled or event != "call":
            return
        code, module = frame.f_code, _module(frame)
        if not module.startswith(_LIBRARIES):  # the student's own function may be called `svd`
            settled[id(code)] = code
            called.update(_lapack_named(frame, forbidden))
            return
        name = routines.get(code.co_name)
        if bars_sklearn and module.startswith(_SKLEARN):
            name = _SKLEARN
        elif bars_vectors and code.co_name == "svd":
            name = _SVD_WITH_VECTORS if frame.f_locals.get("compute_uv", True) else name
        elif name is None:
            settled[id(code)] = code
        if name and name not in called and not _is_incidental(frame):
            called.add(name)

    # The trace hook hears only of calls, so it is the cheaper one; but `patience` may hold it.
    install = sys.setprofile if sys.gettrace() else sys.settrace
    previous: Any = sys.getprofile() if sys.gettrace() else None
    install(on_event)
    try:
        yield
    finally:
        install(previous)


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def _is_incidental(frame: FrameType) -> bool:
    """Whether a library made this call while being imported, or inside a self-contained routine."""
    caller = frame.f_back
    while caller is not None and not _module(caller).startswith("tutor_svd._engine"):
        name = caller.f_code.co_name
        if name == _IMPORTING or name in _SELF_CONTAINED and _module(caller).startswith(_LIBRARIES):
            return True
        caller = caller.f_back
    return False


def _lapack_named(frame: FrameType, forbidden: tuple[str, ...]) -> list[str]:
    """The forbidden routines whose LAPACK names are in this function of the student's."""
    if "scipy.linalg" not in sys.modules or _module(frame).startswith("tutor_svd"):
        return []
    code = frame.f_code
    values = (frame.f_globals.get(name) for name in code.co_names)
    renamed = [repr(value) for value in values if type(value).__name__ == "fortran"]
    constants = [c for each in code.co_consts for c in (each if type(each) is tuple else [each])]
    asked_for = [c for c in constants if isinstance(c, str) and c.isalnum()]  # get_lapack_funcs
    words = " ".join([*code.co_names, *renamed, *asked_for])
    return [
        name
        for name in forbidden
        if name in _LAPACK and re.search(rf"\b[sdcz]?({_LAPACK[name]})\b", words)
    ]
