"""Make a worker's Python behave like the one in which the student wrote the notebook."""

import builtins
import io
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from tutor_svd._engine.entry import Tutor

_DISPLAYS = """Audio HTML IFrame Image Javascript Latex Markdown Math SVG Video YouTubeVideo
    clear_output set_matplotlib_formats"""
_ARRAY_MAKERS = """array asarray arange zeros ones empty full eye identity diag outer
    stack hstack vstack column_stack concatenate"""


def imitate_jupyter() -> None:
    """Offer enough of IPython for a notebook to run, whether or not it is installed."""

    class Ignored:
        def __call__(self, *_: Any, **__: Any) -> "Ignored":
            return self

        def __getattr__(self, name: str) -> "Ignored":
            return self

    def display(*shown: Any, **_: Any) -> None:
        print(*shown, sep="\n")

    ignored = Ignored()
    offered = dict.fromkeys(_DISPLAYS.split(), ignored)
    ipython, displays = ModuleType("IPython"), ModuleType("IPython.display")
    vars(displays).update(offered, display=display)
    vars(ipython).update(display=displays, get_ipython=lambda: None, version_info=(9, 0))
    sys.modules.update({"IPython": ipython, "IPython.display": displays})
    sys.modules.update({"IPython.core": ipython, "IPython.core.display": displays})
    vars(builtins).update(display=display, get_ipython=ignored, exit=sys.exit, quit=sys.exit)
    sys.stdin = io.StringIO()
    sys.dont_write_bytecode = True
    for method in ("comprobar", "pista", "progreso"):
        setattr(Tutor, method, ignored)


def widen_integers() -> None:
    """Have NumPy make integers of 64 bits, as it does anywhere but in WebAssembly."""

    def widened(make: Callable[..., Any]) -> Callable[..., Any]:
        def wide(*arguments: Any, **keywords: Any) -> Any:
            if keywords.get("dtype") is int:
                keywords["dtype"] = np.int64
            array = make(*arguments, **keywords)
            return array.astype(np.int64) if array.dtype == np.int32 else array

        return wide

    for name in _ARRAY_MAKERS.split():
        setattr(np, name, widened(getattr(np, name)))
