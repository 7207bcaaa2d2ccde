"""What the unit's exercises share."""

import numpy as np

from tutor_svd import datos
from tutor_svd.ejercicio import Sintoma
from tutor_svd.sintomas import entre

Array = np.ndarray
Rng = np.random.Generator


def on_floats(symptom: Sintoma) -> Sintoma:
    return entre(lambda first, *_: first.dtype.kind == "f", symptom)


def temperatures(rng: Rng, *shape: int) -> Array:
    return rng.uniform(15, 30, shape).round(1)


def some_years(rng: Rng, how_many: int) -> Array:
    return rng.permutation(datos.el_nino().valores)[:how_many]
