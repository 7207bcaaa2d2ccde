"""What the unit's exercises share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor_svd import datos
from tutor_svd.ejercicio import Sintoma

Array = np.ndarray
Rng = np.random.Generator


def among(selected: Callable[..., Any], symptom: Sintoma) -> Sintoma:
    """The symptom, on the cases where no second mistake (say, with integers) can blur it."""
    return lambda attempts: symptom([a for a in attempts if selected(*a.caso.argumentos)])


def on_floats(symptom: Sintoma) -> Sintoma:
    return among(lambda first, *_: first.dtype.kind == "f", symptom)


def temperatures(rng: Rng, *shape: int) -> Array:
    return rng.uniform(15, 30, shape).round(1)


def some_years(rng: Rng, how_many: int) -> Array:
    return rng.permutation(datos.el_nino().valores)[:how_many]
