"""The check that goes inside every exam notebook, so its source is Spanish and needs only NumPy.

The judge compares results with the same `coincide`.
"""

from collections.abc import Callable
from copy import deepcopy
from traceback import format_exc
from typing import Any

import numpy as np


def coincide(obtenido: Any, esperado: Any) -> bool:
    """Compara sin exigir el tipo exacto, y admite un redondeo a dos decimales o más."""
    try:
        obtenido = np.squeeze(np.asarray(obtenido, dtype=complex))
    except (TypeError, ValueError, OverflowError):
        return False
    esperado = np.squeeze(np.asarray(esperado, dtype=float))
    if obtenido.shape != esperado.shape or not np.isfinite(obtenido).all():
        return False
    margen = 1e-6 + 1e-4 * np.abs(esperado).max()
    for decimales in range(2, 7):
        if np.array_equal(obtenido, obtenido.round(decimales)):
            margen += 0.5 * 10.0**-decimales
            break
    return bool(np.abs(obtenido - esperado).max() <= margen)


class Caso:
    """Unos argumentos, que quedan en `datos`, y el resultado que deben dar."""

    def __init__(self, nombre: str, /, esperado: Any, **datos: Any) -> None:
        self.nombre, self.datos, self.esperado = nombre, datos, esperado


class Comprobacion:
    def __init__(self, resuelto: bool) -> None:
        self.resuelto = resuelto

    def _ipython_display_(self) -> None:
        """Jupyter no añade nada a lo que ya se ha escrito."""


def comprobar(funcion: Callable[..., Any], casos: list[Caso]) -> Comprobacion:
    """Prueba tu función con cada caso, y muestra el primero en el que falla."""
    for caso in casos:
        try:
            obtenido = funcion(*deepcopy(list(caso.datos.values())))
        except NotImplementedError:
            print("○ Sin hacer: escribe tu función, ejecuta su celda y vuelve a ejecutar esta.")
            return Comprobacion(False)
        except Exception:
            print(f"✘ {caso.nombre}: tu función da un error.\n{describir(caso.datos)}")
            print(format_exc())
            return Comprobacion(False)
        if not coincide(obtenido, caso.esperado):
            print(f"✘ {caso.nombre}: el resultado no coincide.\n{describir(caso.datos)}")
            print(f"Se esperaba:\n{caso.esperado}\nTu función devuelve:\n{obtenido}")
            if obtenido is None:
                print("¿Falta el return?")
            return Comprobacion(False)
        print(f"✔ {caso.nombre}")
    return Comprobacion(True)


def describir(datos: dict[str, Any]) -> str:
    return "\n".join(
        f"{nombre} =\n{valor}" if np.ndim(valor) > 1 else f"{nombre} = {valor}"
        for nombre, valor in datos.items()
    )
