"""Un módulo o paquete por unidad, `uNN_tema`, con su tupla `EJERCICIOS`."""

import importlib
import pkgutil
from functools import cache

from tutor_svd.ejercicio import Ejercicio


@cache
def ejercicios(unidad: str) -> tuple[Ejercicio, ...]:
    """Los ejercicios de una unidad, que puede escribirse "04-pca", "04" o "4"."""
    prefix = f"u{str(unidad).partition('-')[0].zfill(2)}_"
    for module in pkgutil.iter_modules(__path__):
        if module.name.startswith(prefix):
            return tuple(importlib.import_module(f"{__name__}.{module.name}").EJERCICIOS)
    raise ValueError(f"El curso no tiene la unidad «{unidad}».")
