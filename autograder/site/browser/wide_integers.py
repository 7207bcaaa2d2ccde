"""In the browser NumPy's integers have 32 bits, and overflow in silence. A try-out gets 64."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

_MAKERS = ("array", "asarray", "arange", "diag", "eye", "full", "ones", "outer", "zeros")


@contextmanager
def wide_integers() -> Iterator[None]:
    """Make arrays of integers as a computer would, unless a size is asked for."""
    originals = {name: getattr(np, name) for name in _MAKERS}
    vars(np).update({name: _widening(maker) for name, maker in originals.items()})
    try:
        yield
    finally:
        vars(np).update(originals)


def _widening(maker: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    def make(*arguments: Any, **keywords: Any) -> np.ndarray:
        made = maker(*arguments, **keywords)
        given = (*arguments, *keywords.values())
        is_sized = any(isinstance(g, np.ndarray | np.dtype | str) or g is np.int32 for g in given)
        return made.astype(np.int64) if made.dtype == np.int32 and not is_sized else made

    return make
